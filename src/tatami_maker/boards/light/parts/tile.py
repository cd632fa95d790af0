"""The tiles, drawn as mats: a closed, woven top, and a bevel along each long side with a nail notch in it.

They print top down. A change of filament just after the woven layers leaves the top pale, and everything that
shows round it, the bevels above all, dark.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tatami_maker import solids
from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.light.cups import window_edges
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import RAMP, LightDesign
from tatami_maker.boards.part import Piece
from tatami_maker.boards.tile import Tiles, squares_of
from tatami_maker.solids.geometry import APART, Point2, Point3, four_ways

_LEAST_NOTCH = 1.0  # With the gap between tiles, room for a fingernail's curve.
_UNDERCUT = 1.4  # Behind a notch and under the top, for the nail to hook in.
_BAND = 4.6  # Length of a strand's visible run, about. Real mats show such bands along their length.


@dataclass(frozen=True)
class MatBody:
    """A tile without its feet, `squares` long in x, on the squares that start at the origin."""

    design: LightDesign
    squares: int
    thickness: float
    border: float

    @property
    def skin(self) -> float:
        """Thickness of the top."""
        return self.design.in_layers(self.design.mat.skin)

    def outline(self, side: float = 0.0, undercut: float = 0.0) -> list[Point2]:
        """The outline, counterclockwise, with the long sides moved in and the notches cut deeper.

        A notch is as deep as the border, so the top stays a plain rectangle.
        """
        design, edge, length = self.design, self.design.tile.gap / 2, self.squares * self.design.pitch
        corner = window_edges(design)[1] + design.lid.flare  # Holds a foot or a stud.
        half = min(design.mat.grip / 2, length / 2 - corner)
        start, end, y = length / 2 - half, length / 2 + half, edge + side
        lip = edge + max(self.border, _LEAST_NOTCH)
        notch = [y, lip, lip + undercut]
        south = [
            (edge, y),
            *((start, at) for at in notch),
            *((end, at) for at in notch[::-1]),
            (length - edge, y),
        ]
        return south + [(length - x, design.pitch - y) for x, y in south]

    def sections(self) -> list[list[Point3]]:
        """Loft sections, from the underside up."""
        bevel_top = self.thickness - colour_change(self.design)
        bevel_foot, step = bevel_top - RAMP * self.border, self.thickness - self.skin

        def at(z: float, undercut: float) -> list[Point3]:
            side = round(min(max((z - bevel_foot) / RAMP, 0.0), self.border), 6)
            return [(x, y, z) for x, y in self.outline(side, undercut)]

        bends = {round(z, 9) for z in (0.0, bevel_foot, bevel_top, step, self.thickness)}
        below = sorted(z for z in bends if z <= step + 1e-9)
        above = sorted(z for z in bends if z >= step - 1e-9)
        return [at(z, _UNDERCUT) for z in below] + [at(z, 0.0) for z in above]

    @property
    def top(self) -> Polygon:
        """The flat of the top."""
        return Polygon(self.outline(self.border))

    def corners(self, area: BaseGeometry) -> list[BaseGeometry]:
        """An area of Q1, turned into each corner."""
        length, width = self.squares * self.design.pitch, self.design.pitch
        places = zip(four_ways(area), ((0, 0), (length, 0), (length, width), (0, width)), strict=True)
        return [affinity.translate(turned, x, y) for turned, (x, y) in places]

    def hollow(self, keep: BaseGeometry) -> BaseGeometry:
        """Where the underside is cut away up to the skin. `keep` is the Q1 area that must stay solid."""
        wall = self.design.wall
        at_skin = max(self.border - (self.skin - colour_change(self.design)) / RAMP, 0)
        inside = Polygon(self.outline(min(at_skin, self.border), _UNDERCUT)).buffer(-wall, join_style="mitre")
        blocks = self.corners(shapely.box(0, 0, *keep.bounds[2:]))
        opened = (inside - shapely.union_all(blocks)).buffer(-wall, join_style="mitre")
        return opened.buffer(wall, join_style="mitre").simplify(1e-3)


def mat_body(design: LightDesign, squares: int) -> MatBody:
    """The body of a monomino or a domino. Its border is as wide as its thickness and the dimples allow."""
    tile = design.tile
    by_thickness = (tile.thickness - colour_change(design) - design.layer_height) / RAMP
    by_dimples = min(_socket_outline(design).bounds[:2]) - design.wall - tile.gap / 2
    return MatBody(
        design, squares, tile.thickness, max(0.0, round(min(design.mat.border, by_thickness, by_dimples), 3))
    )


def colour_change(design: LightDesign) -> float:
    """How much of a tile prints before the filament changes: the weave, and one layer to close its grooves."""
    return round(design.relief + design.layer_height, 6)


def socket_corners(design: LightDesign) -> list[Point3]:
    """Points whose convex hull is Q1's dimple, with the tile's top at z = 0."""
    return LightMechanism(design).socket_corners(design.mat.socket)


@lru_cache(maxsize=8)
def _socket_outline(design: LightDesign) -> Polygon:
    return shapely.multipoints([point[:2] for point in socket_corners(design)]).convex_hull


def solid_corner(design: LightDesign, squares: int) -> BaseGeometry:
    """The part of Q1's corner that is not hollow: over the foot, and round a monomino's dimple."""
    root = shapely.multipoints(
        [point[:2] for point in LightMechanism(design).foot_corners()]
    ).envelope.buffer(APART)
    return root | _socket_outline(design).buffer(design.wall) if squares == 1 else root


def _field(design: LightDesign, squares: int) -> BaseGeometry:
    """Where the top may have grooves."""
    body = mat_body(design, squares)
    sockets = body.corners(_socket_outline(design)) if squares == 1 else []
    return (body.top - shapely.union_all(sockets)).buffer(1e-6 - design.wall)


def weave(design: LightDesign, squares: int) -> tuple[Polygon, list[Point2]]:
    """A groove between two strands, and where its copies go: in bands, each half a strand out of step, if any."""
    land, field = design.wall, _field(design, squares)
    width = design.pitch - design.tile.gap - 2 * mat_body(design, squares).border - land
    bands, step = max(1, round(width / _BAND)), max(design.mat.weave, 2 * land)
    groove = shapely.box(-land / 2, -(width / bands - land) / 2, land / 2, (width / bands - land) / 2)
    most = math.ceil(squares * design.pitch / 2 / step)
    points = [
        (squares * design.pitch / 2 + (n + band % 2 / 2 - 0.25) * step, design.pitch / 2 + across)
        for band in range(bands)
        for across in [(band - (bands - 1) / 2) * width / bands]
        for n in range(-most, most + 1)
    ]
    woven = design.mat.top == "woven"
    return groove, [point for point in points if woven and field.contains(affinity.translate(groove, *point))]


def crest(half: float, land: float) -> list[Polygon]:
    """Four diamonds round the origin that make one of half-diagonal 2·`half`, over `land` apart."""
    diamond = shapely.Point(half, 0).buffer(half, quad_segs=1).buffer(-0.6 * land)
    return [] if diamond.is_empty else four_ways(diamond)


def crests(design: LightDesign, squares: int) -> list[Polygon]:
    """The recesses that mark a given tile: a crest on each square, on a smooth ground."""
    field, found = _field(design, squares), []
    for square in range(squares):
        x, y = (square + 0.5) * design.pitch, design.pitch / 2
        half = min(shapely.Point(x, y).distance(field.boundary), design.pitch / 3) / 2
        found += [affinity.translate(diamond, x, y) for diamond in crest(half, design.wall)]
    return found


def mat_solid(
    body: MatBody, foot: solids.Solid, keep: BaseGeometry, relief: Sequence[solids.Inlay]
) -> solids.Solid:
    """A body with a `foot` in each corner, hollow but for `keep` there, and with `relief` in its top."""
    feet = solids.at_corners(foot, body.squares * body.design.pitch, body.design.pitch)
    hollows = [area for area in shapely.get_parts(body.hollow(keep)) if not area.is_empty]
    features = [
        *(solids.Inlay(solid, raised=True) for solid in feet),
        *(solids.Inlay(solids.prism(area, (0, 0), (body.thickness - body.skin, 0))) for area in hollows),
        *relief,
    ]
    return solids.inlaid(solids.loft([[section] for section in body.sections()]), features)


class Mats(Tiles[LightDesign]):
    """A given tile has crests in place of the weave."""

    kinds = (*Tiles.kinds, ("monomino", "given"), ("domino", "given"))
    ignores = (*Tiles.ignores, "snap.", "frame.", "clearance.bar", "clearance.wedge")

    def solid(self, piece: Piece) -> solids.Solid:
        design, squares, top = self.design, squares_of(piece), self.design.tile.thickness

        def groove(area: Polygon) -> solids.Solid:
            return solids.prism(area, (top - design.relief, 0), (top, 0))

        if piece.variant == "given":
            relief = [solids.Inlay(groove(diamond)) for diamond in crests(design, squares)]
        else:
            strand, points = weave(design, squares)
            relief = [solids.Inlay(groove(strand), points)]
        if squares == 1:
            dimple = solids.hull(np.add(socket_corners(design), (0, 0, top)))
            relief += [solids.Inlay(solid) for solid in solids.at_corners(dimple, design.pitch, design.pitch)]
        foot = solids.hull(*LightMechanism(design).foot_pieces())
        return mat_solid(mat_body(design, squares), foot, solid_corner(design, squares), relief)

    def filament_change(self) -> float:
        return colour_change(self.design)

    def holds(self, squares: int) -> list[tuple[Point2, ...]]:
        """A pinch, with a nail somewhere along the notch of each long side."""
        design = self.design
        across, along = (design.pitch - design.tile.gap) / 2 - design.mat.border, design.mat.grip / 4
        return [((one, -across), (other, across)) for one, other in product((-along, 0.0, along), repeat=2)]

    def body_volume(self, squares: int) -> float:
        """Its walls are thin enough to print solid."""
        design = self.design
        body = mat_body(design, squares)
        areas = [
            (section[0][2], Polygon([point[:2] for point in section]).area) for section in body.sections()
        ]
        whole = np.trapezoid([area for _, area in areas], [z for z, _ in areas])
        groove, points = weave(design, squares)
        hollow = body.hollow(solid_corner(design, squares)).area * (body.thickness - body.skin)
        return float(whole - hollow - groove.area * len(points) * design.relief)


def tile_conflicts(design: LightDesign) -> Iterator[Conflict]:
    """Feet, top and dimples that do not fit in the tile."""
    mat, tile = design.mat, design.tile
    if tile.gap / 2 + APART > design.foot_span[0] + 1e-9:
        yield Conflict(
            f"tile.gap {tile.gap:g} mm leaves the feet hanging over the tile's edge",
            less("tile.gap"),
            more("clearance.rib"),
        )
    if design.in_layers(mat.skin) > tile.thickness - 1.0 + 1e-9:
        yield Conflict(
            f"mat.skin {mat.skin:g} mm leaves no room for a nail under a tile {tile.thickness:g} mm thick",
            less("mat.skin"),
            more("tile.thickness"),
        )
    if mat.socket > min(tile.thickness - 0.8, design.foot.depth / 2) + 1e-9:
        yield Conflict(
            f"mat.socket {mat.socket:g} mm is too deep for a tile {tile.thickness:g} mm thick",
            less("mat.socket"),
            more("tile.thickness"),
        )
    if min(_socket_outline(design).bounds[:2]) < tile.gap / 2 + design.line_width:
        yield Conflict(
            f"mat.socket {mat.socket:g} mm makes a monomino's dimples break through its edge",
            less("mat.socket"),
            less("tile.gap"),
            less("clearance.stack"),
            more("foot.width"),
        )
