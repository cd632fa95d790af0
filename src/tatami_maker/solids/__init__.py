"""Geometry and CadQuery helpers that know no board.

CadQuery takes seconds to import, so it loads only when one of the names below is first used. `solids.geometry`
does without it.
"""

from typing import TYPE_CHECKING

from tatami_maker.support.lazy import lazy_imports

if TYPE_CHECKING:
    from tatami_maker.solids.kernel import *  # noqa: F403

_NAMES = """Assembly Inlay Printable Solid assembly_of assembly_step at_corners ball bar bridged combined glued hull
inlaid loft prism revolved terraced turned"""
__getattr__ = lazy_imports(__name__, {"tatami_maker.solids.kernel": _NAMES.split()})
