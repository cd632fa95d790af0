"""A light module in plan: a thin cup for each ball, low webs between the cups, and a lid that snaps over them.

The joints are as low as the webs and lie under the lid, whose edge is straight. A cut through a cup's wall:

        ______________________
        lid  ____   __    ____
                 | |  |  |
         wall    |  > |  |      a ridge on each side of the cup, so that the lid fits any way round
                 | | <   |      the hook's barb catches under it
                 | |  \\__|
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from tatami_maker.design.conflicts import Conflict, less, more
from tatami_maker.design.light.board import APART, BULGE, LEAST_WALL, RAMP, LightDesign
from tatami_maker.design.module import (
    LEAST_TAB_END,
    TAB_DEPTH,
    Module,
    exposed_edges,
    inset_ring,
    intersections,
    tab_corners,
)
from tatami_maker.design.shapes import (
    QUARTER_TURNS,
    Point2,
    Point3,
    Terrace,
    cavity_terraces,
    four_ways,
    shape_of,
    window,
)

_TAB_END = 5.3  # Along the seam. A wider tab would only add plastic.
_SOCKET_WALL = 1.6  # Beside a socket; the chamfer and the clearance leave over two lines.
_LEAST_WEB = 2.0
_LEAST_TAB = 2.0  # Its shoulders, and a line or so before and after them.
_LEAST_HOOK = 1.2
_HAIR = 0.002  # A joint's root must lie inside its cup's side, if only just.
_PROUD = 0.005  # A fine step may end just where a slicer cuts a whole layer; this puts it over the cut.
_LEAD_IN = 1.5  # Rise over run of the faces that push a hook past its ridge.
_CREST = 0.2  # The upright face of a ridge or a barb: one layer.
_HOOK = 5.0  # Its width. It pushes on the middle of a cup's wall, where that gives most.
_LID_GAP = 0.05  # More clearance round a lid than round its tray, so that the joints alone set the pitch.
_GRID_LINE = 1.6  # Width of the grooves that show the squares.


def cup_reach(design: LightDesign) -> float:
    """From an intersection to the outside of its cup."""
    return design.window_span[1] + design.wall


def _margin(design: LightDesign) -> float:
    return design.pitch / 2 - cup_reach(design)


def ridge_depth(design: LightDesign) -> float:
    """How far a ridge stands out. A wall thicker than a 0.4 mm nozzle's is stiffer, and is bent less."""
    return round(design.snap.depth * LEAST_WALL / design.wall, 6)


def hook_thickness(design: LightDesign) -> float:
    """As much of `snap.hook` as stays within the lid's edge."""
    taken = design.clearance.lid / 2 + ridge_depth(design) + lid_setback(design) + APART
    return round(min(design.snap.hook, _margin(design) - taken), 6)


def window_edges(design: LightDesign) -> tuple[float, float]:
    """Where a window starts and ends, measured from a grid line. The lid may overhang the cavity."""
    near, _, far, _ = window(design).bounds
    return near, far


def cup_plan(design: LightDesign, grow: float = 0.0) -> Polygon:
    """The outside of the cup at the origin."""
    reach = cup_reach(design) + grow
    return shapely.box(-reach, -reach, reach, reach)


def web_height(design: LightDesign) -> float:
    """Height of the webs and joints.

    To join two closed modules, one is raised until its tabs clear the other's, and slid under that one's hooks.
    """
    room = (hook_profile(design).bounds[1] + design.board_height - 2 * design.layer_height) / 2
    return design.in_layers(min(design.shell.web, room - design.layer_height / 2))


def web_top(design: LightDesign) -> float:
    """Height of the top of the webs and joints."""
    return web_height(design) + APART - design.board_height


def plate_thickness(design: LightDesign) -> float:
    """Thickness of the lid between the cups. Over a cup it is `lid.thickness`."""
    return min(design.in_layers(design.shell.plate), design.lid.thickness - design.layer_height)


def _catch(design: LightDesign) -> tuple[float, float]:
    """Heights of the top and the bottom of the ridge's underside."""
    top = -design.lid.thickness - _LEAD_IN * ridge_depth(design) - _CREST
    return top, top - RAMP * ridge_depth(design)


def _has_pits(design: LightDesign) -> bool:
    return design.pit_depth > design.floor_depth and not shape_of(design).pit().is_empty


def cup_terraces(design: LightDesign) -> list[Terrace]:
    """The cavity, with its pits carried on through the tray's underside."""
    terraces = cavity_terraces(design)
    if design.hump_layer < design.layer_height:
        steps = {step.top for step in shape_of(design).hump_steps()}
        terraces = [Terrace(level.z + _PROUD * (level.z in steps), level.area) for level in terraces]
    if not _has_pits(design):
        return terraces
    pits, *others = terraces
    return [Terrace(-design.board_height, pits.area), *others]


def guide_floors(design: LightDesign) -> list[list[Point3]]:
    """Rings round the guide in Q1's corner, from the bottom up. Its back and its thin ends are within the wall."""
    shape, wall, rings = shape_of(design), design.window_span[1], []
    for face, z in shape.guide_profile():
        start, back, front = wall - shape.guides()[0].length, wall + 2 * APART, face + APART * (face == wall)
        plan = (back, start), (back, back), (start, back), (start, front), (front, front), (front, start)
        rings.append([(x, y, z) for x, y in plan])
    return rings


def cup_floors(design: LightDesign, bottom: float) -> list[list[Point3]]:
    """Rings round the outside of a cup from height `bottom` up, corner for corner, with a ridge on each side."""
    (top, under), reach, (start, end) = _catch(design), cup_reach(design), hook_span(design)

    def ring(z: float, out: float) -> list[Point3]:
        east = [(reach, start), (reach + out, start), (reach + out, end), (reach, end), (reach, reach)]
        return [(x * c - y * s, x * s + y * c, z) for c, s in QUARTER_TURNS for x, y in east]

    depth = ridge_depth(design)
    levels = (bottom, 0), (under, 0), (top, depth), (top + _CREST, depth), (-design.lid.thickness, 0)
    return [ring(z, out) for z, out in levels]


def hook_profile(design: LightDesign) -> Polygon:
    """A cut through a hook, as (distance from the intersection, height)."""
    (top, bottom), depth, root = _catch(design), ridge_depth(design), -plate_thickness(design)
    barb = cup_reach(design) + design.clearance.lid / 2
    face, back, tip = barb + depth, barb + depth + hook_thickness(design), bottom - _CREST - _LEAD_IN * depth
    barbed = [(face, top), (barb, bottom), (barb, bottom - _CREST), (face, tip)]
    return Polygon([(face, root), *barbed, (back, tip), (back, root)])


def tab_end(design: LightDesign) -> float:
    """How far a tab reaches along the seam from the middle of a cell's edge."""
    return min(_TAB_END, cup_reach(design) - _SOCKET_WALL)


def tab_depth(design: LightDesign) -> float:
    """How far a tab reaches across the seam: less than usual if thick walls leave its socket less room."""
    return round(min(TAB_DEPTH, _margin(design) - design.clearance.joint / 2 - BULGE - 0.1), 6)


def hook_span(design: LightDesign) -> tuple[float, float]:
    """Where a hook starts and ends along its cup's side, counterclockwise from the middle."""
    half = min(_HOOK / 2 * design.wall / LEAST_WALL, cup_reach(design) / 3)
    return -half, half


def hook_points(design: LightDesign, module: Module) -> list[list[Point2]]:
    """The intersections with a hook to the east, north, west and south.

    Two hooks hold a cup, turned from one cup to the next so that the lid cannot slide either way. They keep off
    the module's edge if they can, which leaves more room for a neighbour's tabs as two modules are joined.
    """
    found: list[list[Point2]] = [[], [], [], []]
    for (row, column), point in zip(sorted(module.cells), intersections(design, module), strict=True):
        inner = [n for n, (dx, dy) in enumerate(QUARTER_TURNS) if (row - dy, column + dx) in module.cells]
        pairs = [[side, side + 2] for side in ((row + column) % 2, (row + column + 1) % 2)]
        other = inner if len(inner) == 2 else range(4)
        for side in next((pair for pair in pairs if set(pair) <= set(inner)), other):
            found[side].append(point)
    return found


def joint_floors(design: LightDesign) -> list[list[Point3]]:
    """Rings round the block on the east side of the cup at the origin, from the bed up, corner for corner.

    It has a tab and a socket in pinwheel order, so that any two edges mate.
    """
    end, seam, root = tab_end(design), design.pitch / 2, cup_reach(design) + APART
    tab = [(seam + out, along) for out, along in tab_corners(end, tab_depth(design))]
    socket = [(seam - out, -along) for out, along in tab_corners(end, tab_depth(design))[::-1]]
    start = -end - _SOCKET_WALL
    nominal = [(root, start), (seam, start), *socket, *tab, (seam, end), (root, end)]

    def ring(z: float, chamfer: float) -> list[Point3]:
        inset = inset_ring(nominal, design.clearance.joint / 2 + chamfer)
        return [(root if n in (0, len(inset) - 1) else x, y, z) for n, (x, y) in enumerate(inset)]

    # An inset shortens the tab's neck by √2 times as much, and must leave some of it.
    neck = tab[1][0] - seam
    chamfer = min(BULGE, (neck - APART) / math.sqrt(2) - design.clearance.joint / 2)
    bottom = _HAIR - design.board_height
    return [ring(bottom, chamfer), ring(bottom + 2 * BULGE, 0), ring(web_top(design) - _HAIR, 0)]


def _at(shape: BaseGeometry, points: list[Point2]) -> list[BaseGeometry]:
    return [affinity.translate(shape, x, y) for x, y in points]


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


def web_plan(design: LightDesign, module: Module) -> Polygon:
    """The tray up to `web_top`: the cups, and between neighbours two webs in line with their walls."""
    inner, outer = design.window_span[1], cup_reach(design) + APART
    pair = shapely.MultiPolygon([shapely.box(0, s * inner, design.pitch, s * outer) for s in (-1, 1)])
    areas = _at(cup_plan(design, APART), intersections(design, module))
    for webs, points in zip(four_ways(pair), inner_points(design, module), strict=False):
        areas += _at(webs, points)
    plan: Polygon = shapely.set_precision(shapely.union_all(areas, grid_size=1e-6), 0).simplify(1e-4)
    return plan.normalize()


def lid_setback(design: LightDesign) -> float:
    """From a seam to the lid's edge."""
    return design.clearance.joint / 2 + _LID_GAP


def lid_plan(design: LightDesign, module: Module) -> Polygon:
    """The lid's outline, which is straight."""
    half = design.pitch / 2
    cells = _at(shapely.box(-half, -half, half, half), intersections(design, module))
    plan = shapely.set_precision(shapely.union_all(cells, grid_size=1e-6), 0).simplify(1e-4)
    return plan.buffer(-lid_setback(design), join_style="mitre").normalize()


def grid_lines(design: LightDesign) -> tuple[Polygon, Polygon]:
    """The groove east from the origin's ribs: to a neighbour's, and to the lid's edge. Either may be empty."""
    start = window_edges(design)[1] + design.lid.flare + design.wall
    ends = design.pitch - start, design.pitch / 2 - lid_setback(design) - design.wall - BULGE
    to_neighbour, to_edge = (
        shapely.box(start, -_GRID_LINE / 2, end, _GRID_LINE / 2) if end > start + design.wall else Polygon()
        for end in ends
    )
    return to_neighbour, to_edge


def conflicts(design: LightDesign) -> Iterator[Conflict]:
    """Cups, hooks and joints that have no room."""
    smaller = more("pitch"), less("clearance.back"), less("foot.width"), less("nozzle")
    if tab_depth(design) < _LEAST_TAB or hook_thickness(design) < _LEAST_HOOK:
        yield Conflict(
            f"the cavity, which the feet and their play make {2 * design.window_span[1]:.3g} mm wide, "
            f"leaves no room for the joints at pitch {design.pitch:g} mm",
            *smaller,
        )
    if design.ball.diameter > design.window_span[1] / 0.75:
        yield Conflict(
            f"ball.diameter {design.ball.diameter:g} mm leaves the ball no room to roll in its cup",
            less("ball.diameter"),
            more("clearance.back"),
        )
    if tab_end(design) < LEAST_TAB_END:
        yield Conflict("the cups are too narrow for a joint", more("clearance.back"), more("foot.width"))
    if _has_pits(design) and min(shape_of(design).pit().bounds[:2]) < design.line_width:
        yield Conflict(
            "the pits for the feet's tips cut the cup's floor off from its walls",
            less("clearance.pit"),
            more("cavity.depth"),
            less("foot.depth"),
        )
    shape = shape_of(design)
    if any(
        haunch.plan.intersects(other.plan)
        for haunch, other in pairwise(shape.haunches(-2 * design.line_width))
    ):
        yield Conflict(
            f"lid.flare_depth {design.lid.flare_depth:g} mm makes the ribs' haunches meet over the ball",
            less("lid.flare_depth"),
            more("lid.thickness"),
        )
    if any(z < shape.buttress_top + design.layer_height for _, z in shape.guide_profile()):
        yield Conflict(
            f"cavity.guide {design.cavity.guide:g} mm, with the ramp under it, reaches down to the buttresses",
            less("cavity.guide"),
            less("cavity.buttress_height"),
            less("clearance.back"),
        )
    if design.clearance.lid / 2 > ridge_depth(design) - 0.15 + 1e-9:
        yield Conflict(
            f"clearance.lid {design.clearance.lid:g} mm leaves the hooks nothing to catch",
            less("clearance.lid"),
            more("snap.depth"),
        )
    if web_height(design) < _LEAST_WEB:
        yield Conflict(
            f"cavity.depth {design.cavity.depth:g} mm leaves the joints no room under the lid's hooks",
            more("cavity.base"),
            more("cavity.depth"),
        )
    if plate_thickness(design) < design.relief + design.layer_height - 1e-9:
        yield Conflict(
            f"shell.plate {design.shell.plate:g} mm leaves nothing under the lid's grid lines",
            more("shell.plate"),
            less("layer_height"),
            more("lid.thickness"),
        )
