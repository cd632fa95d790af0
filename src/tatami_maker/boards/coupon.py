"""What every board's coupon shares: a cut-down tile, and the arms of the lid that carry its far foot."""

from __future__ import annotations

import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.coupon_gauges import thin_wall
from tatami_maker.boards.mechanism import Mechanism
from tatami_maker.boards.parameters import MIN_WALL, Design
from tatami_maker.solids.geometry import APART, four_ways

TILE_THICKNESS = 1.2
_ARM = 1.8  # Width of the arms that reach across the squares.
_WAIST = 2.7  # Width of a tile between its feet.
_STUB = 0.2  # How far a tile's far foot reaches below the ribs.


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
