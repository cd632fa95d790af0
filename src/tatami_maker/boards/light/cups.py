"""What the tray, the lid and the frame share: a cup's size, and the snap between cup and lid.

A cut through a cup's wall:

        ______________________
        lid  ____   __    ____
                 | |  |  |
         wall    |  > |  |      a ridge on each side of the cup, so that the lid fits any way round
                 | | <   |      the hook's barb catches under it
                 | |  \\__|
"""

import shapely
from shapely import Polygon

from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LEAST_WALL, RAMP, LightDesign
from tatami_maker.boards.module import Module, exposed_edges, intersections
from tatami_maker.solids.geometry import APART, QUARTER_TURNS, Point2, Point3

_LEAD_IN = 1.5  # Rise over run of the faces that push a hook past its ridge.
_CREST = 0.2  # The upright face of a ridge or a barb: one layer.
_HOOK = 5.0  # Its width. It pushes on the middle of a cup's wall, where that gives most.
_LID_GAP = 0.05  # More clearance round a lid than round its tray, so that the joints alone set the pitch.


def cup_reach(design: LightDesign) -> float:
    """From an intersection to the outside of its cup."""
    return design.window_span[1] + design.wall


def cup_margin(design: LightDesign) -> float:
    """From the outside of a cup to the edge of its cell."""
    return design.pitch / 2 - cup_reach(design)


def ridge_depth(design: LightDesign) -> float:
    """How far a ridge stands out. A wall thicker than a 0.4 mm nozzle's is stiffer, and is bent less."""
    return round(design.snap.depth * LEAST_WALL / design.wall, 6)


def hook_thickness(design: LightDesign) -> float:
    """As much of `snap.hook` as stays within the lid's edge."""
    taken = design.clearance.lid / 2 + ridge_depth(design) + lid_setback(design) + APART
    return round(min(design.snap.hook, cup_margin(design) - taken), 6)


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


def _catch(design: LightDesign) -> tuple[float, float]:
    """Heights of the top and the bottom of the ridge's underside."""
    top = -design.lid.thickness - _LEAD_IN * ridge_depth(design) - _CREST
    return top, top - RAMP * ridge_depth(design)


def cup_sections(design: LightDesign, bottom: float) -> list[list[Point3]]:
    """Loft sections of a cup's outer wall, from height `bottom` up, with a ridge on each side."""
    (top, under), reach, (start, end) = _catch(design), cup_reach(design), hook_span(design)

    def section(z: float, out: float) -> list[Point3]:
        east = [(reach, start), (reach + out, start), (reach + out, end), (reach, end), (reach, reach)]
        return [(x * c - y * s, x * s + y * c, z) for c, s in QUARTER_TURNS for x, y in east]

    depth = ridge_depth(design)
    levels = (bottom, 0), (under, 0), (top, depth), (top + _CREST, depth), (-design.lid.thickness, 0)
    return [section(z, out) for z, out in levels]


def hook_profile(design: LightDesign) -> Polygon:
    """A cut through a hook, as (distance from the intersection, height)."""
    (top, bottom), depth, root = _catch(design), ridge_depth(design), -plate_thickness(design)
    barb = cup_reach(design) + design.clearance.lid / 2
    face, back, tip = barb + depth, barb + depth + hook_thickness(design), bottom - _CREST - _LEAD_IN * depth
    barbed = [(face, top), (barb, bottom), (barb, bottom - _CREST), (face, tip)]
    return Polygon([(face, root), *barbed, (back, tip), (back, root)])


def hook_span(design: LightDesign) -> tuple[float, float]:
    """Where a hook starts and ends along its cup's side, counterclockwise from the middle."""
    half = min(_HOOK / 2 * design.wall / LEAST_WALL, cup_reach(design) / 3)
    return -half, half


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
