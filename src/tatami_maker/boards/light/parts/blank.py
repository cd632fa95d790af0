"""The blank: a plain plate that masks a square. Its studs stay within the lid, so it never moves a ball."""

from __future__ import annotations

import math

import shapely
from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.light.cups import window_edges
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.tile import MatBody, Mats, mat_solid
from tatami_maker.boards.part import Game, Need, Part, Piece, Size
from tatami_maker.solids.geometry import APART

_BLANK_PLAY = 0.15  # Round a blank's studs in their windows.
_STUD = 2.7  # Side of a stud: three lines each way from the middle.
_STUD_TAPER = 0.3  # Leads a blank's studs into their windows.
_SQUARES_TO_A_BLANK = 6


def blank_body(design: LightDesign) -> MatBody:
    """A blank's body: lower than a tile and without borders, but with room for a nail under its top."""
    return MatBody(
        design, 1, design.in_layers(design.mat.skin) + max(design.in_layers(0.8), design.relief), 0.0
    )


def stud_depth(design: LightDesign) -> float:
    """How far a blank's studs go into the lid. The upper half is upright, and bears on the window's flare."""
    return design.lid.thickness - design.layer_height


def stud_outline(design: LightDesign) -> Polygon:
    """Q1's stud under a blank. It stands in the window's outer corner, out of the ball's way."""
    start, end = window_edges(design)
    far = end + design.flare_at(stud_depth(design) / 2) - _BLANK_PLAY
    near = max(far - _STUD, start + _BLANK_PLAY, design.tile.gap / 2 + APART)
    return shapely.box(near, near, far, far)


def stud_solid(design: LightDesign, area: Polygon) -> solids.Solid:
    """A stud over this area, under the board's top."""
    depth = stud_depth(design)
    return solids.prism(area, (-depth, _STUD_TAPER), (-depth / 2, 0), (0, 0))


class Blank(Part[LightDesign]):
    kinds = (("blank", ""),)
    ignores = Mats.ignores

    def footprint(self, piece: Piece) -> Size:
        return Mats(self.design).footprint(piece)

    def needs(self, game: Game) -> list[Need]:
        count = math.prod(game.rectangles[0]) // _SQUARES_TO_A_BLANK
        return [Need(Piece("blank"), "frame" if game.frame else "board", count)] if count else []

    def solid(self, piece: Piece) -> solids.Solid:
        design = self.design
        area = stud_outline(design)
        return mat_solid(
            blank_body(design), stud_solid(design, area), area.buffer(design.line_width / 10), []
        )
