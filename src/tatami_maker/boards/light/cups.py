"""What the light board's parts share: the sizes of a cup and of the lid over it."""

import shapely
from shapely import Polygon

from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.module import Module, exposed_edges, intersections
from tatami_maker.solids.geometry import QUARTER_TURNS, Point2

_LID_GAP = 0.05  # More clearance round a lid than round its tray, so that the joints alone set the pitch.


def cup_reach(design: LightDesign) -> float:
    """From an intersection to the outside of its cup."""
    return design.window_span[1] + design.wall


def cup_margin(design: LightDesign) -> float:
    """From the outside of a cup to the edge of its cell."""
    return design.pitch / 2 - cup_reach(design)


def window_edges(design: LightDesign) -> tuple[float, float]:
    """Where a window starts and ends, measured from a grid line. The lid may overhang the cavity."""
    near, _, far, _ = LightMechanism(design).window().bounds
    return near, far


def cup_outline(design: LightDesign, grow: float = 0.0) -> Polygon:
    """The outside of the cup at the origin."""
    reach = cup_reach(design) + grow
    return shapely.box(-reach, -reach, reach, reach)


def plate_thickness(design: LightDesign) -> float:
    """Thickness of the lid between the cups. Over a cup it is `lid.thickness`."""
    return min(design.in_layers(design.shell.plate), design.lid.thickness - design.layer_height)


def lid_setback(design: LightDesign) -> float:
    """From a seam to the lid's edge."""
    return design.clearance.joint / 2 + _LID_GAP


def edge_points(design: LightDesign, module: Module) -> list[list[Point2]]:
    """The intersections on the module's east, north, west and south edges."""
    edges = list(exposed_edges(design, module))
    return [[e.point(-design.pitch / 2, 0) for e in edges if e.outward == way] for way in QUARTER_TURNS]


def inner_points(design: LightDesign, module: Module) -> list[list[Point2]]:
    """The intersections with a neighbour to the east, and those with one to the north."""
    cells = list(zip(sorted(module.cells), intersections(design, module), strict=True))
    return [
        [point for (row, column), point in cells if (row - dy, column + dx) in module.cells]
        for dx, dy in QUARTER_TURNS[:2]
    ]
