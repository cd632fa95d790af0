"""What a board's coupon declares, and what all share: a cut-down tile, and the lid's arms for its far foot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple

import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.coupon_gauges import thin_wall
from tatami_maker.boards.mechanism import Mechanism
from tatami_maker.boards.parameters import MIN_WALL, Design
from tatami_maker.boards.part import AnyDesign
from tatami_maker.solids.geometry import APART, four_ways

TILE_THICKNESS = 1.2
_ARM = 1.8  # Width of the arms that reach across the squares.
_WAIST = 2.7  # Width of a tile between its feet.
_STUB = 0.2  # How far a tile's far foot reaches below the ribs.


class Shown(NamedTuple):
    """A part in a picture, by its name without `coupon-`: turned counterclockwise in degrees, then moved."""

    role: str
    x: float = 0
    y: float = 0
    z: float = 0
    turn: int = 0


class Picture(NamedTuple):
    """Some parts as they are in use."""

    caption: str
    parts: tuple[Shown, ...]
    azimuth: float = 10
    elevation: float = 60


@dataclass(frozen=True)
class CouponTest:
    """One test on the coupon's sheet."""

    title: str
    steps: tuple[str, ...]
    marks: tuple[tuple[str, str], ...]  # What passes, and what to do if it does not.
    pictures: tuple[Picture, ...] = ()
    readings: tuple[str, ...] = ()  # The options of `tune` for which it gives a value.


class Coupon(ABC, Generic[AnyDesign]):
    """A board's test print."""

    fits: ClassVar[Mapping[str, str]] = {"lid_fit": "clearance.lid", "joint_fit": "clearance.joint"}
    """The design key that each reading of a fit sets."""

    def __init__(self, design: AnyDesign) -> None:
        self.design = design

    @abstractmethod
    def parts(self, *, joints: bool) -> list[tuple[solids.Printable, int]]:
        """Each part and its quantity: `coupon-tray`, `coupon-lid`, `coupon-tile`, the gauges, and its own.

        `joints` lengthens the ladder of joint clearances.
        """

    @abstractmethod
    def tests(self) -> list[CouponTest]:
        """The tests of what is this board's own. They leave the lid on the tray, with a ball inside."""


def window_rim(design: Design) -> float:
    """The width of lid round a window, of which the chamfers leave enough to stick to the bed."""
    return max(MIN_WALL, design.lid.flare + thin_wall(design))


def across_square(design: Design, area: Polygon) -> Polygon:
    """An area of Q1 turned into the opposite corner of its square."""
    return affinity.translate(four_ways(area)[2], design.pitch, design.pitch)


def far_frame(mechanism: Mechanism) -> Polygon:
    """The outside of the frame round the window for the far foot of Q1's tile."""
    design = mechanism.design
    return across_square(design, mechanism.window().envelope.buffer(window_rim(design), join_style="mitre"))


def arm_outline(mechanism: Mechanism) -> Polygon:
    """The strip from the origin to the middle of that frame."""
    return shapely.LineString([(0, 0), far_frame(mechanism).centroid]).buffer(_ARM / 2, cap_style="flat")


def bar_outline(mechanism: Mechanism) -> Polygon:
    """The strip of a monomino's body that joins two opposite feet."""
    design = mechanism.design
    foot = shapely.MultiPoint(mechanism.foot_corners()).envelope
    corner = shapely.box(design.tile.gap / 2, design.tile.gap / 2, *foot.buffer(0.3).bounds[2:])
    ends = [corner, across_square(design, corner)]
    waist = shapely.LineString([end.centroid for end in ends]).buffer(_WAIST / 2, cap_style="flat")
    return shapely.union_all([waist, *ends]).simplify(0.01)


def coupon_tile(mechanism: Mechanism) -> solids.Solid:
    """The diagonal of a monomino: a real foot at one end, and at the other the top of one, to locate it."""
    design = mechanism.design
    end = -min(design.rib_depth + _STUB, 0.9 * design.foot.depth)
    cut = [(x, y, end) for x, y in shapely.get_coordinates(mechanism.foot_section(end)).tolist()]
    stub = solids.hull([*(corner for corner in mechanism.foot_corners() if corner[2] > end + APART), *cut])
    feet = [
        *map(solids.hull, mechanism.foot_pieces()),
        solids.at_corners(stub, design.pitch, design.pitch)[2],
    ]
    return solids.combined(
        "coupon's tile", solids.prism(bar_outline(mechanism), (0, 0), (TILE_THICKNESS, 0)), add=feet
    )
