"""A board's ball mechanism: the feet, windows and cavity, as the parts, the simulation and the tuning see them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.parameters import UPRIGHT_EDGE, Design
from tatami_maker.solids.geometry import (
    QUARTER_TURNS,
    Block,
    Point2,
    Point3,
    Terrace,
    four_ways,
    sections,
    triangles,
)

_WALL = 3.0  # How much of the tray round a cavity is described: enough that nothing passes through it.
_BUTTRESS_SHARE = 0.57  # Of the cavity's height: just above the middle of a ball that touches the lid.
_ROUNDING = 1e-9
_LEAST_CAVITY = 2.0  # Between the hump and the lid: the smallest ball that a design may name.
_LEAST_RIB = 0.5  # One printed line of a 0.4 mm nozzle.
_LEAST_SLOPE = 1.1  # Rise over run of a socket's roof, as printed: 48°.
_SOCKET_DRAFT = 0.15  # More room at a socket's mouth, which is on the bed and so prints tight.


@dataclass(frozen=True)
class Mechanism(ABC):
    """One intersection's mechanism, with the intersection at the origin and the board's top at z = 0.

    What belongs to one quadrant is given for Q1; the others are quarter turns of it, never mirror images.
    `grow` is how much too wide the feet or the windows are printed.
    """

    design: Design

    tuning_steps: ClassVar[Mapping[str, float]]
    """The values that tuning varies, besides the foot's depth, and its first step in each."""
    passing_angle: ClassVar[int] = 12
    """The coupon's slide angle, in degrees, up to which tuning passes in simulation with room to spare."""
    passing_balls: ClassVar[tuple[float, float]] = (7.9, 8.1)
    """The diameters of steel ball for which that angle has been tried."""
    hopeless_angle: ClassVar[int] = 20
    """The slide angle above which no search for a better design is worth its time."""
    back_key: ClassVar[str] = "clearance.back"
    """The value that sets how far a window reaches behind its foot."""
    pit_key: ClassVar[str] = "foot.width"
    """The value to raise to keep the ball away from the pits."""
    ball_keys: ClassVar[tuple[str, ...]] = (
        "foot.width",
        "foot.skew",
        "clearance.back",
        "cavity.buttress_depth",
        "cavity.buttress_width",
        "hump.length",
        "hump.width",
    )
    """The values that scale with the ball."""

    @abstractmethod
    def foot_faces(self, grow: float = 0.0) -> list[list[Point3]]:
        """The corners of each flat, convex face of the foot's underside."""

    @abstractmethod
    def pit(self) -> Polygon:
        """The corner of the cavity that is kept clear of the hump, and sunk if need be, for the foot's tip."""

    def plays(self) -> dict[str, tuple[str, float]]:
        """By the design key that sets it: each thing that locates a seated foot, and the play that it leaves."""
        return {"clearance.rib": ("its rib", self.design.clearance.rib)}

    @property
    def play(self) -> float:
        """How far a seated tile can slide each way."""
        return min(play for _, play in self.plays().values())

    @property
    def ridge_angle(self) -> float:
        """The gentlest slope that has to drive the ball, in degrees."""
        return self.design.foot.ridge_angle

    def depth_for_ball(self, headroom: float) -> float:
        """The least `cavity.depth` that leaves this much room over a ball on top of the hump."""
        design, layer = self.design, self.design.layer_height
        layers = math.ceil((design.ball.diameter + design.hump_height + headroom) / layer - 1e-6)
        return round(design.lid.thickness + layers * layer, 6)

    def foot_corners(self, grow: float = 0.0) -> list[Point3]:
        """The corners of the foot, from z = 0 down. Its solid is `foot_pieces`, which may not fill their hull."""
        underside = [corner for face in self.foot_faces(grow) for corner in face]
        root = shapely.multipoints([corner[:2] for corner in underside]).convex_hull
        return list(dict.fromkeys([*((x, y, 0.0) for x, y in root.exterior.coords), *underside]))

    def foot_pieces(self, grow: float = 0.0) -> list[list[Point3]]:
        """The foot as convex pieces that stand one on another, from the root down, each by its corners."""
        return [self.foot_corners(grow)]

    def foot_sections(self, heights: Sequence[float], grow: float = 0.0) -> list[BaseGeometry]:
        """The seated foot, cut level at heights below 0. Each cut is convex, or empty."""
        cuts = zip(*(sections(piece, heights) for piece in self.foot_pieces(grow)), strict=True)
        return [max(of_pieces, key=lambda cut: cut.area) for of_pieces in cuts]

    def foot_section(self, z: float) -> BaseGeometry:
        """One such cut."""
        return self.foot_sections([z])[0]

    def foot_volume(self) -> float:
        """The plastic in one foot, in mm³. Its walls and the skin under its slopes leave no room for infill."""
        fans = [fan for face in self.foot_faces() for fan in triangles(face)]
        return sum(-Polygon(fan).area * sum(z for *_, z in fan) / 3 for fan in fans)

    def window(self) -> Polygon:
        """The window in the lid."""
        near, far = self.design.window_span
        return shapely.box(near, near, far, far)

    def ribs(self, grow: float = 0.0) -> list[Block]:
        """The lid's cross between the four windows."""
        lid = self.design.lid
        length, width = 2 * self.design.window_span[1] + grow + 1, lid.rib - grow
        flare = min(lid.flare, width / 2 - 0.01), lid.flare_depth
        return [Block((0, 0), length, width, angle, -lid.thickness, 0, flare) for angle in (0, 90)]

    def walls(self, grow: float = 0.0) -> list[Block]:
        """The tray and lid around the cavity. The walls are flush with the backs of the windows."""
        return self._surround(self.design.window_span[1] + grow / 2, -self.design.board_height)

    def guides(self, grow: float = 0.0) -> list[Block]:
        """Whatever stands out from the cavity's walls to hold the backs of the feet."""
        return []

    def guide_profile(self) -> list[Point2]:
        """A cut through a guide from the bottom up, as (distance from a grid line, height)."""
        if not (guides := self.guides()):
            return []
        guide, wall = guides[0], self.design.window_span[1]
        face = wall - guide.width / 2
        low, high = guide.bottom + guide.undercut[1], guide.top - guide.chamfer[1]
        return [(wall, guide.bottom), (face, low), (face, high), (wall, guide.top)]

    def haunches(self, grow: float = 0.0) -> list[Block]:
        """Those of `ribs` that hang below the lid."""
        return []

    def _surround(self, inner: float, bottom: float) -> list[Block]:
        """Four blocks round a square, from a height up to the board's top, where they flare."""
        middle, length, lid = inner + _WALL / 2, 2 * (inner + _WALL), self.design.lid
        flare = lid.flare, lid.flare_depth
        return [
            Block((middle * c, middle * s), length, _WALL, 90 * turn + 90, bottom, 0, flare)
            for turn, (c, s) in enumerate(QUARTER_TURNS)
        ]

    @property
    def buttress_top(self) -> float:
        """High enough to stop the ball. Any higher, and an arriving foot catches on it."""
        design = self.design
        # Derived from the cavity alone, so that trying another ball changes no part.
        height = max(_BUTTRESS_SHARE * (design.floor_depth - design.lid.thickness), design.hump.height + 0.6)
        return round(design.in_layers(height) - design.floor_depth, 6)

    def buttresses(self, grow: float = 0.0) -> list[Block]:
        """The blocks on the grid lines that make the cavity an X. They stop the ball, and feet swing between them."""
        design = self.design
        middle, size = design.window_span[1] + grow / 2, design.cavity
        length, width = 2 * size.buttress_depth, size.buttress_width - grow
        return [
            Block((middle * c, middle * s), length, width, 90 * turn, -design.board_height, self.buttress_top)
            for turn, (c, s) in enumerate(QUARTER_TURNS)
        ]

    def hump_steps(self) -> list[Block]:
        """The hump as two crossed bars in each printed layer, from the top layer down."""
        design, hump, layer = self.design, self.design.hump, self.design.hump_layer
        count = round(hump.height / layer)
        longer, wider = (2 * layer / math.tan(math.radians(a)) for a in (hump.end_angle, hump.side_angle))
        return [
            Block(
                (0, 0),
                hump.length + step * longer,
                hump.width + step * wider,
                diagonal + hump.twist,
                -design.board_height,
                round((count - step) * layer - design.floor_depth, 6),
            )
            for step in range(count)
            for diagonal in (45, 135)
        ]

    def cavity_outline(self) -> Polygon:
        """The X that holds the ball, seen from above."""
        side = self.design.window_span[1]
        square: Polygon = shapely.box(-side, -side, side, side)
        outline: Polygon = square - shapely.union_all([block.plan for block in self.buttresses()])
        return outline

    def cavity_terraces(self) -> list[Terrace]:
        """The cavity as nested prisms, lowest first: each area contains the one before."""
        design, outline, steps = self.design, self.cavity_outline(), self.hump_steps()
        pits = shapely.union_all(four_ways(self.pit())) & outline
        terraces = [Terrace(-design.pit_depth, pits)] if design.pit_depth > design.floor_depth else []
        for z in [-design.floor_depth, *sorted({step.top for step in steps})]:
            standing = [step.plan for step in steps if step.top > z]
            area = outline - (shapely.union_all(standing) - pits) if standing else outline
            terraces.append(Terrace(z, area))
        return [*terraces, Terrace(self.buttress_top, outline.envelope)]

    def socket_corners(self, depth: float) -> list[Point3]:
        """Points whose convex hull takes the last `depth` of Q1's foot, with its mouth at z = 0."""
        rim = depth + min(z for *_, z in self.foot_corners())
        tip = [point for piece in self.foot_pieces() for point in _hull_below(piece, rim)]
        grow = self.design.clearance.stack
        *point, lowest = min(tip, key=lambda corner: corner[2])
        # A gentle facet beside the tip would need support. Levelled, it is a short bridge instead.
        tip += [(x, y, lowest) for x, y, z in tip if z - lowest < _LEAST_SLOPE * math.dist((x, y), point)]
        around = list(product((-1, 1), repeat=2))
        mouth = grow + _SOCKET_DRAFT
        return [(x + dx * grow, y + dy * grow, z - rim) for x, y, z in tip for dx, dy in around] + [
            (x + dx * mouth, y + dy * mouth, 0.0) for x, y, _ in tip for dx, dy in around
        ]

    def conflicts(self) -> Iterator[Conflict]:
        """A cavity, lid or foot that has lost one of its features."""
        design, lid, foot = self.design, self.design.lid, self.design.foot
        if design.cavity.depth < lid.thickness + design.hump.height + _LEAST_CAVITY:
            yield Conflict(
                f"cavity.depth {design.cavity.depth:g} mm leaves no cavity under the lid",
                more("cavity.depth"),
                less("lid.thickness"),
                less("hump.height"),
            )
        if lid.flare_depth > design.rib_depth - UPRIGHT_EDGE + _ROUNDING:
            yield Conflict(
                f"lid.flare_depth {lid.flare_depth:g} mm leaves no upright edge in a lid {lid.thickness:g} mm thick",
                less("lid.flare_depth"),
                more("lid.thickness"),
            )
        if lid.rib - 2 * lid.flare < max(_LEAST_RIB, design.nozzle) - _ROUNDING:
            yield Conflict(
                f"lid.rib {lid.rib:g} mm, less its flare, is under one line of a {design.nozzle:g} mm nozzle",
                more("lid.rib"),
                less("lid.flare"),
                less("nozzle"),
            )
        if abs(foot.skew) > foot.width / 4:
            yield Conflict(
                f"foot.skew {foot.skew:g} mm puts the ridge off the foot",
                less("foot.skew") if foot.skew > 0 else more("foot.skew"),
                more("foot.width"),
            )


def _hull_below(corners: list[Point3], z: float) -> list[Point3]:
    """Points whose convex hull is the part of `corners`' hull below height `z`."""
    below, above = [p for p in corners if p[2] <= z], [p for p in corners if p[2] > z]
    crossings = []
    for (x0, y0, z0), (x1, y1, z1) in product(below, above):
        share = (z - z0) / (z1 - z0)
        crossings.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0), z))
    return below + crossings
