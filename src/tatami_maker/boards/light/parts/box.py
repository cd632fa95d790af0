"""The box for the tiles: a tub in which they lie in layers, and a cover that slips over it."""

from __future__ import annotations

import math
from dataclasses import dataclass

import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.tile import Mats
from tatami_maker.boards.part import Game, Need, Orientation, Part, Piece, Size
from tatami_maker.boards.tile import squares_of
from tatami_maker.solids.geometry import BED_INSET, BED_RISE, four_ways

MAX_BOX = (10, 6)
"""The most squares along a box's floor, and the most layers of tiles in it."""

_RADIUS = 2.0  # Of the inside corners; the gap round the tiles allows it.
_SLIP = 0.2  # Round the tub in its cover.
_HEADROOM = 1.0
_COVER_DEPTH = 10.0


@dataclass(frozen=True)
class TileBox:
    """A box whose floor is `side` x `side` squares, centred on the origin, with the floor's top at z = 0."""

    design: LightDesign
    side: int
    layers: int = 1

    @property
    def wall(self) -> float:
        return 3 * self.design.line_width

    @property
    def floor(self) -> float:
        """Thickness of the tub's floor and of the cover's top."""
        return self.design.in_layers(self.design.mat.skin)

    @property
    def depth(self) -> float:
        """Of the tub, inside."""
        return self.design.in_layers(
            self.layers * (self.design.tile.thickness + self.design.foot.depth) + _HEADROOM
        )

    @property
    def cover_depth(self) -> float:
        """Of the cover, inside."""
        return self.design.in_layers(min(_COVER_DEPTH, self.design.foot.depth))

    def inside(self, *, cover: bool = False) -> Polygon:
        """The outline of the tub's inside, or the cover's."""
        half = self.side * self.design.pitch / 2 + _RADIUS / 4 - _RADIUS
        grown = self.wall + _SLIP if cover else 0
        return shapely.box(-half, -half, half, half).buffer(_RADIUS + grown, quad_segs=4)

    def outside(self, *, cover: bool = False) -> Polygon:
        """The outline of the tub, or of the cover."""
        return self.inside(cover=cover).buffer(self.wall, join_style="mitre")

    def emblem(self) -> list[Polygon]:
        """The grooves in the cover: the outlines of a tea room's mats, four dominoes round a monomino."""
        unit, groove = self.side * self.design.pitch / 4, self.design.wall * 1.5
        square = shapely.box(-unit / 2, -unit / 2, unit / 2, unit / 2)
        domino = affinity.translate(affinity.scale(square, 2, 1), -unit / 2, unit)
        mats = [mat.buffer(-groove / 2) for mat in (square, *four_ways(domino))]
        return [mat - mat.buffer(-groove) for mat in mats]


class Box(Part[LightDesign]):
    """A tub's size is its side in squares and its layers of tiles. A cover has only a side."""

    kinds = (("box", ""), ("box", "cover"))

    def footprint(self, piece: Piece) -> Size:
        side = 2 * TileBox(self.design, piece.size[0]).outside(cover=piece.variant == "cover").bounds[2]
        return side, side

    def orientation(self, piece: Piece) -> Orientation:
        return "top down" if piece.variant == "cover" else "upright"

    def size_limits(self, piece: Piece) -> tuple[int, ...]:
        return MAX_BOX[:1] if piece.variant == "cover" else MAX_BOX

    def needs(self, game: Game) -> list[Need]:
        """The fewest boxes that hold the game's tiles, and of those the lightest."""
        if not game.box:
            return []
        squares = sum(need.quantity * squares_of(need.piece) for need in Mats(self.design).needs(game))
        # An even side, so that dominoes fill a layer.
        covers = [Piece("box", "cover", (side,)) for side in range(2, MAX_BOX[0] + 1, 2)]
        options = []
        for cover in (cover for cover in covers if self.fits(cover, game.room)):
            side = cover.size[0]
            count = max(1, math.ceil(squares / side**2 / MAX_BOX[1]))
            layers = max(1, math.ceil(squares / side**2 / count))
            width = side * self.design.pitch
            surface = 2 * width**2 + 4 * width * TileBox(self.design, side, layers).depth
            options.append((count, surface, (Piece("box", "", (side, layers)), cover)))
        if not options:
            raise self.too_big(covers[0])
        count, _, pieces = min(options, key=lambda option: option[:2])
        return [Need(piece, "box", count) for piece in pieces]

    def solid(self, piece: Piece) -> solids.Solid:
        """A tub's floor, or the rim that a cover rests on, is at z = 0."""
        box = TileBox(self.design, *piece.size)
        if piece.variant == "cover":
            rim, top = -box.cover_depth, box.floor
            outside = solids.prism(box.outside(cover=True), (rim, 0), (top - BED_RISE, 0), (top, BED_INSET))
            cuts = [solids.prism(box.inside(cover=True), (rim, 0), (0, 0))]
            cuts += [solids.prism(groove, (top - self.design.relief, 0), (top, 0)) for groove in box.emblem()]
        else:
            outside = solids.prism(
                box.outside(), (-box.floor, BED_INSET), (BED_RISE - box.floor, 0), (box.depth, 0)
            )
            cuts = [solids.prism(box.inside(), (0, 0), (box.depth, 0))]
        return solids.inlaid(outside, [solids.Inlay(cut) for cut in cuts])
