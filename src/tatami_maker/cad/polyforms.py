"""Polyform pieces and their tray. They lie as the pictures show them, seen from above, so y is minus the row."""

from collections.abc import Iterable

import cadquery as cq
import shapely
from shapely.geometry.base import BaseGeometry

from tatami_maker.polyforms.outlines import Dimensions, piece_outline, tray_outlines
from tatami_maker.polyforms.pieces import Cell
from tatami_maker.solids.kernel import combined, prism

_CHAMFER = 0.3  # More than a first layer bulges. It is on both faces, as a piece may be turned over.
_FLOOR = 1.6
_WALL = 0.6  # Of a piece's thickness, which leaves the rest for fingers.


def _from_above(area: BaseGeometry) -> BaseGeometry:
    return shapely.transform(area, lambda points: points * (1, -1))


def piece(squares: Iterable[Cell], sizes: Dimensions) -> cq.Solid:
    """A piece of W and F moves, standing on z = 0."""
    top = sizes.thickness
    levels = (0, _CHAMFER), (_CHAMFER, 0), (top - _CHAMFER, 0), (top, _CHAMFER)
    return prism(_from_above(piece_outline(squares, sizes)), *levels)


def tray(squares: Iterable[Cell], sizes: Dimensions) -> cq.Solid:
    """A tray for a region, with the top of its floor at z = 0."""
    base, opening = map(_from_above, tray_outlines(squares, sizes))
    top = _WALL * sizes.thickness
    slab = prism(base, (-_FLOOR, _CHAMFER), (_CHAMFER - _FLOOR, 0), (top, 0))
    return combined(
        "tray", slab, cut=[prism(part, (0, 0), (top + 1, 0)) for part in shapely.get_parts(opening)]
    )
