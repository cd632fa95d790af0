"""The tiles: slabs with a finger hole. A monomino's top has a socket for each foot of a second one."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
import shapely

from tatami_maker import solids
from tatami_maker.boards.classic.layout import THIN_WALL
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.parameters import MIN_WALL
from tatami_maker.boards.part import Piece
from tatami_maker.boards.tile import Tiles, squares_of
from tatami_maker.solids.geometry import BED_INSET, BED_RISE, Point2

_LIP = 1.0  # Thickness of the rim of the finger hole, under which a fingernail hooks.
_ROUND = 12  # Sides of a quarter circle in the finger hole: within 0.02 mm of the arc.
_WALLS, _SOLID_LAYERS, _INFILL = 3, 6, 0.15  # How a slicer fills a tile; half the solid layers are on top.


def _finger_hole(design: ClassicDesign, squares: int) -> solids.Solid:
    """Wider underneath, so that a fingernail hooks under the lip."""
    tile, middle = design.tile, design.pitch / 2
    spine = shapely.MultiPoint([(middle, middle), ((2 * squares - 1) * middle, middle)]).convex_hull
    area = spine.buffer(tile.grip / 2, quad_segs=_ROUND)
    top = tile.thickness
    return solids.prism(area, (0, -tile.undercut), (top - _LIP, 0), (top - BED_RISE, 0), (top, -BED_INSET))


def tile_conflicts(design: ClassicDesign) -> Iterator[Conflict]:
    """Feet, finger hole and sockets that do not fit in the tile."""
    tile = design.tile
    if tile.gap / 2 > design.foot_span[0] + 1e-9:
        yield Conflict(
            f"tile.gap {tile.gap:g} mm leaves the feet hanging over the tile's edge",
            less("tile.gap"),
            more("lid.rib"),
            more("clearance.rib"),
        )
    to_foot = (design.pitch / 2 - design.foot_span[1]) * math.sqrt(2)
    if tile.grip > 2 * (min(to_foot, (design.pitch - tile.gap) / 2) - MIN_WALL - tile.undercut):
        yield Conflict(
            f"tile.grip {tile.grip:g} mm cuts into the feet or the rim",
            less("tile.grip"),
            more("pitch"),
            less("tile.undercut"),
        )
    if tile.socket_depth > tile.thickness - THIN_WALL + 1e-9:
        yield Conflict(
            f"tile.socket_depth {tile.socket_depth:g} mm goes through a tile {tile.thickness:g} mm thick",
            less("tile.socket_depth"),
            more("tile.thickness"),
        )


class HoledTiles(Tiles[ClassicDesign]):
    ignores = (*Tiles.ignores, "peg.", "clearance.peg")

    def solid(self, piece: Piece) -> solids.Solid:
        design, squares, mechanism = self.design, squares_of(piece), ClassicMechanism(self.design)
        top, inset, length = design.tile.thickness, design.tile.gap / 2, squares * design.pitch
        area = shapely.box(inset, inset, length - inset, design.pitch - inset)
        body = solids.prism(area, (0, 0), (top - BED_RISE, 0), (top, BED_INSET))
        feet = solids.at_corners(solids.hull(mechanism.foot_corners()), length, design.pitch)
        cuts = [_finger_hole(design, squares)]
        if squares == 1:
            socket = solids.hull(np.add(mechanism.socket_corners(design.tile.socket_depth), (0, 0, top)))
            cuts += solids.at_corners(socket, design.pitch, design.pitch)
        return solids.combined(piece.role, body, add=feet, cut=cuts)

    def holds(self, squares: int) -> list[tuple[Point2, ...]]:
        """One nail, anywhere round the rim of the finger hole."""
        lip, headings = self.design.tile.grip / 2, map(math.radians, range(0, 360, 15))
        return [((lip * math.cos(heading), lip * math.sin(heading)),) for heading in headings]

    def body_volume(self, squares: int) -> float:
        """A slab with a finger hole."""
        design, tile = self.design, self.design.tile
        spine = shapely.MultiPoint([(0, 0), ((squares - 1) * design.pitch, 0)]).convex_hull
        slab = spine.buffer((design.pitch - tile.gap) / 2, cap_style="square")
        area = slab - spine.buffer((tile.grip + tile.undercut) / 2)
        skins = min(_SOLID_LAYERS * design.layer_height, tile.thickness)
        hollow = area.buffer(-_WALLS * design.line_width).area * (tile.thickness - skins)
        return float(area.area * tile.thickness - (1 - _INFILL) * hollow)
