"""A test strip that measures a laser's kerf in one material."""

from dataclasses import replace
from pathlib import Path

import shapely

from tatami_maker.drawing import Drawing, Font
from tatami_maker.drawing.formats import LASER_FORMATS
from tatami_maker.errors import InputError
from tatami_maker.fabrication.laser import Laser, laser_bytes, laser_drawing
from tatami_maker.fabrication.marks import marks_of
from tatami_maker.support.files import check_suffix, write_file

_SLOTS = 9
_KEY = 12.0  # Drawn width of the key.
_TOOTH = 6.0
_SLOT_DEPTH = 12.0
_HEIGHT = 36.0
_ADVICE = (
    "KERF STRIP. Cut it with no kerf offset in the laser's software. "
    "Find the narrowest slot that takes the key by hand. Its number is your kerf, in mm."
)


def write_kerf_strip(
    path: str | Path, *, step: float = 0.04, laser: Laser | None = None, overwrite: bool = False
) -> Path:
    """Write a comb and a key as .svg or .dxf. The slots are labelled 0, `step`, 2 x `step` and so on.

    The beam takes one kerf off the key and adds one to a slot. So the slot labelled k is drawn 2k narrower
    than the key, and the two fit exactly when the kerf is k. `laser` gives the colours; its kerf is ignored.
    """
    suffix = check_suffix(path, LASER_FORMATS)
    if not 0.005 <= step <= 0.25:
        raise InputError(f"the step is {step:g} mm", "use 0.005 to 0.25", field="step")
    width = _SLOTS * (_KEY + _TOOTH) + _TOOTH
    comb, ink = shapely.box(0, 0, width, _HEIGHT), Drawing(width, _HEIGHT)
    for index in range(_SLOTS):
        middle, half = (index + 0.5) * (_KEY + _TOOTH) + _TOOTH / 2, _KEY / 2 - index * step
        comb -= shapely.box(middle - half, -1, middle + half, _SLOT_DEPTH)
        ink.text(
            middle, _SLOT_DEPTH + 5.5, f"{index * step:.3f}".removesuffix("0"), Font(5, "bold"), "middle"
        )
    ink.paragraph(_TOOTH, _SLOT_DEPTH + 9, width - 2 * _TOOTH, _ADVICE, Font(4))
    key = shapely.box(width + 4, 0, width + 4 + _KEY, _HEIGHT)
    ink.label(key.centroid.x, key.centroid.y, "KEY", Font(5, "bold"))
    drawing = laser_drawing([comb, key], marks_of(ink), replace(laser or Laser(), kerf=0))
    return write_file(
        path,
        laser_bytes(drawing, suffix, "Kerf strip", f"step {step:g} mm"),
        overwrite=overwrite,
        kind="kerf strip",
    )
