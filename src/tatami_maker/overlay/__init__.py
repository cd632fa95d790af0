"""Puzzles for the board: overlays, clue strips and cards, for paper, laser and printer.

The names load on first use, so that a command imports only what it needs.
"""

from typing import TYPE_CHECKING

from tatami_maker.support.lazy import lazy_imports

if TYPE_CHECKING:
    from tatami_maker.fabrication.laser import Laser, write_kerf_strip
    from tatami_maker.fabrication.manifest import read_inventory
    from tatami_maker.overlay.deck.files import kit_overlays
    from tatami_maker.overlay.export import overlay_files, write_overlay
    from tatami_maker.overlay.settings import OverlayOptions

__all__ = [
    "Laser",
    "OverlayOptions",
    "kit_overlays",
    "overlay_files",
    "read_inventory",
    "write_kerf_strip",
    "write_overlay",
]

__getattr__ = lazy_imports(
    __name__,
    {
        "tatami_maker.fabrication.laser": ("Laser", "write_kerf_strip"),
        "tatami_maker.overlay.export": ("overlay_files", "write_overlay"),
        "tatami_maker.fabrication.manifest": ("read_inventory",),
        "tatami_maker.overlay.deck.files": ("kit_overlays",),
        "tatami_maker.overlay.settings": ("OverlayOptions",),
    },
)
