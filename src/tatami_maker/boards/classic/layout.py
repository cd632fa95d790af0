"""A classic module seen from above: its dovetailed outline, lid pins and registration holes, and their conflicts."""

import math
from collections.abc import Iterator
from itertools import combinations

import shapely
from shapely import Polygon

from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.module import (
    LEAST_TAB_END,
    TAB_START,
    Module,
    exposed_edges,
    intersections,
    tab_corners,
)
from tatami_maker.boards.parameters import MIN_WALL
from tatami_maker.solids.geometry import QUARTER_TURNS, Point2, four_ways

_TAB_END = (
    5.9  # From the middle of a cell's edge to the tab's far corner, where the registration holes leave room.
)
_CORNER_CUT = 0.8  # Corners print fat, and four of them meet in the middle of a square.
_DEEPEST_PIN = 2.6  # From the seam; any further in gains nothing.
_LEAST_WALL = 0.35  # Anything less, and the chamfer on a bed edge would break through.
_ROUNDING = 1e-9
THIN_WALL = 0.8  # Two printed lines or four layers: enough where a wall is thin at one spot only.
_JOINT_RIM = 4.2  # From a seam to the cavity: a dovetail's socket, 2.9 mm deep, its play, and a wall.
_BALL_TRAVEL = (
    0.75  # In diameters, from the intersection to a wall: the ball's radius and half as much again.
)
_PEG_HOLD = 0.4  # Two layers of the tray under the lid.


def _cell_corners(design: ClassicDesign, module: Module) -> Iterator[tuple[Point2, list[bool]]]:
    """Each corner of a cell, and which of the four cells round it, in turn, belong to the module."""
    around = ((0, 0), (0, 1), (1, 1), (1, 0))
    for row, column in sorted({(r - i, c - j) for r, c in module.cells for i, j in around}):
        point = (column + 0.5) * design.pitch, -(row + 0.5) * design.pitch
        yield point, [(row + i, column + j) in module.cells for i, j in around]


def _tab_end(design: ClassicDesign) -> float:
    return min(_TAB_END, design.peg_offset - design.peg_hole / 2 - MIN_WALL)


def dovetail(design: ClassicDesign) -> list[Point2]:
    """The tab, which is as wide as the registration holes allow; see `tab_corners`."""
    return tab_corners(_tab_end(design))


def outline(design: ClassicDesign, module: Module) -> Polygon:
    """The outline of tray and lid. Every exposed cell edge has a tab and a socket, so any two edges mate."""
    half, cut, tab = design.pitch / 2, _CORNER_CUT, dovetail(design)
    edges = list(exposed_edges(design, module))
    added = [shapely.box(x - half, y - half, x + half, y + half) for x, y in intersections(design, module)]
    added += [Polygon([edge.point(out, along) for out, along in tab]) for edge in edges]
    removed = [Polygon([edge.point(-out, -along) for out, along in tab]) for edge in edges]
    for (x, y), present in _cell_corners(design, module):
        if not any(present[i] and present[i - 1] for i in range(4)):
            removed.append(Polygon([(x + cut * dx, y + cut * dy) for dx, dy in QUARTER_TURNS]))
    nominal = shapely.union_all(added, grid_size=1e-6).difference(shapely.union_all(removed), grid_size=1e-6)
    cleaned = shapely.set_precision(nominal, 0).simplify(1e-4)
    return cleaned.buffer(-design.clearance.joint / 2, join_style="mitre").normalize()


def _cavity_square(design: ClassicDesign) -> Polygon:
    reach = design.window_span[1]
    return shapely.box(-reach, -reach, reach, reach)


def pin_points(design: ClassicDesign, module: Module) -> list[Point2]:
    """Where the lid's pins are: behind every tab, and in the middle of every square inside the module."""
    radius = (design.peg.diameter + design.clearance.lid) / 2
    inset = min(_DEEPEST_PIN, design.pitch / 2 - design.window_span[1] - MIN_WALL - radius)
    along = (TAB_START + _tab_end(design)) / 2
    behind_tabs = [edge.point(-inset, along) for edge in exposed_edges(design, module)]
    return behind_tabs + [point for point, present in _cell_corners(design, module) if all(present)]


def peg_points(design: ClassicDesign, module: Module) -> list[Point2]:
    """Where the registration holes are: four round every intersection."""
    offsets = (-design.peg_offset, design.peg_offset)
    return [(x + dx, y + dy) for x, y in intersections(design, module) for dx in offsets for dy in offsets]


def cavity_conflicts(design: ClassicDesign) -> Iterator[Conflict]:
    """A cavity that leaves no room, at the module's edge, for a joint's socket or a registration hole."""
    to_hole = (design.peg_hole / 2 + THIN_WALL) / math.sqrt(2)  # The hole faces the cavity's corner.
    rim = max(_JOINT_RIM, design.pitch / 2 - design.peg_offset + to_hole)
    room, too_big = design.pitch / 2 - rim + _ROUNDING, f"is too big for pitch {design.pitch:g} mm"
    if _BALL_TRAVEL * design.ball.diameter > room:
        yield Conflict(
            f"the cavity for ball.diameter {design.ball.diameter:g} mm {too_big}",
            more("pitch"),
            less("ball.diameter"),
            less("peg.diameter"),
        )
    if design.window_span[1] > room:
        yield Conflict(
            f"the cavity, which the feet and their play make {2 * design.window_span[1]:.3g} mm wide, {too_big}",
            more("pitch"),
            less("clearance.back"),
            less("foot.width"),
            less("peg.diameter"),
        )


def peg_conflicts(design: ClassicDesign) -> Iterator[Conflict]:
    """A registration hole that does not end inside the tray."""
    depth = design.peg.depth
    if depth < design.lid.thickness + _PEG_HOLD - _ROUNDING:
        yield Conflict(
            f"peg.depth {depth:g} mm does not pass the lid", more("peg.depth"), less("lid.thickness")
        )
    if depth > design.board_height - THIN_WALL + _ROUNDING:
        yield Conflict(
            f"peg.depth {depth:g} mm goes through the tray", less("peg.depth"), more("cavity.base")
        )


def room_conflicts(design: ClassicDesign) -> Iterator[Conflict]:
    """Cavities, windows, holes and dovetails that run into each other."""
    if _tab_end(design) < LEAST_TAB_END:
        yield Conflict(
            f"pitch {design.pitch:g} mm leaves no room for dovetails between the registration holes",
            more("pitch"),
            less("peg.diameter"),
        )
    module = Module.rectangle(2, 2)  # Has every kind of neighbour that a bigger module has.
    pin_hole = design.peg.diameter + design.clearance.lid
    mouth = ClassicMechanism(design).window().buffer(design.lid.flare, join_style="mitre")
    areas = {
        "cavity": shapely.union_all([_cavity_square(design), *four_ways(mouth)]),
        "lid's pins": shapely.MultiPoint(pin_points(design, module)).buffer(pin_hole / 2),
        "registration holes": shapely.MultiPoint(peg_points(design, module)).buffer(design.peg_hole / 2),
        "module's edge": outline(design, module).boundary,
    }
    for (one, area), (other, neighbour) in combinations(areas.items(), 2):
        if (wall := area.distance(neighbour)) < _LEAST_WALL:
            moves = [less("peg.diameter"), more("pitch")]
            if one == "cavity":
                moves = [more("pitch"), less("peg.diameter"), less("lid.flare"), less("clearance.back")]
            yield Conflict(
                f"the wall between the {one} and the {other} is only {wall:.2f} mm, "
                f"with peg.diameter {design.peg.diameter:g} mm at pitch {design.pitch:g} mm",
                *moves,
                less("clearance.joint"),
            )
