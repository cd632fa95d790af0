"""A module in plan: which intersections it has, its dovetailed outline, its lid pins and registration holes.

Seen from above, intersection (row, column) is at x = column·pitch, y = -row·pitch, in the middle of a
pitch-sized cell. So a module's edges run through the middles of squares.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import shapely
from shapely import Polygon

from tatami_maker.design.conflicts import Conflict, less, more
from tatami_maker.design.parameters import MIN_WALL, Design
from tatami_maker.design.shapes import Point2, four_ways, window
from tatami_maker.errors import InputError
from tatami_maker.support.files import read_text

Cell = tuple[int, int]

MAX_SIDE = 40
"""The most intersections along a module's side: a metre at the default pitch."""

TAB_DEPTH = 2.9
"""How far a dovetail reaches across the seam. Its socket leaves a wall to a cavity 4.2 mm from the seam."""

_TAB_START = 0.7  # From the middle of a cell's edge to the near corner of the tab's head.
_TAB_END = 5.9  # And to the far corner, where the registration holes leave room.
LEAST_TAB_END = _TAB_START + 2.6
"""Any nearer, and the tab's neck would be under three printed lines."""
_NECK = 0.9  # From the seam to the tab's shoulders.
_SHOULDER = 0.2  # Of the head's width, on each side.
_CORNER_CUT = 0.8  # Corners print fat, and four of them meet in the middle of a square.
_DEEPEST_PIN = 2.6  # From the seam; any further in gains nothing.
_LEAST_WALL = 0.35  # Anything less, and the chamfer on a bed edge would break through.
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


@dataclass(frozen=True)
class Module:
    """The intersections of one module, as (row, column) from its top left, joined edge to edge."""

    cells: frozenset[Cell]

    def __post_init__(self) -> None:
        if not self.cells:
            raise InputError(
                "the module has no intersection",
                "draw a . for each, and a # where there is none",
                field="mask",
            )
        top, left = (min(axis) for axis in zip(*self.cells, strict=True))
        object.__setattr__(self, "cells", frozenset((r - top, c - left) for r, c in self.cells))
        _check_size(self.rows, self.columns)
        if len(self.cells) == self.rows * self.columns:
            return
        from tatami_maker.grid import components

        _, *strays = components(sorted(self.cells))
        if strays:
            row, column = strays[0][0]
            raise InputError(
                f"the module is in pieces: the intersection in row {row + top + 1}, column "
                f"{column + left + 1} is cut off",
                "join every . to the rest by an edge, not only by a corner",
                field="mask",
            )

    @classmethod
    def rectangle(cls, rows: int, columns: int) -> "Module":
        """A module of `rows` x `columns` intersections."""
        _check_size(rows, columns)
        return cls(frozenset((row, column) for row in range(rows) for column in range(columns)))

    @classmethod
    def from_mask(cls, text: str, source: str = "the mask") -> "Module":
        """A module drawn as seen from above, a line for each row: `.` an intersection, `#` none."""
        from tatami_maker.grid import read_sketch  # Slow to import, and loading a design does without it.

        grid = read_sketch(text, source, tiles=False, square="intersection", skip_empty_lines=True).grid
        marks = ((r, c, mark) for r, row in enumerate(grid) for c, mark in enumerate(row))
        return cls(frozenset((r, c) for r, c, mark in marks if mark == "."))

    @classmethod
    def read(cls, path: str | Path) -> "Module":
        """The module drawn in a text file; see `from_mask`."""
        return cls.from_mask(read_text(path), str(path))

    @property
    def rows(self) -> int:
        return max(row for row, _ in self.cells) + 1

    @property
    def columns(self) -> int:
        return max(column for _, column in self.cells) + 1

    @property
    def name(self) -> str:
        """`4x4` for a rectangle; `3x3-of-8` for eight intersections within 3x3."""
        whole = len(self.cells) == self.rows * self.columns
        return f"{self.rows}x{self.columns}" + ("" if whole else f"-of-{len(self.cells)}")


def _check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"a module of {rows}x{columns} intersections is past the limit",
            f"use at most {MAX_SIDE}x{MAX_SIDE}",
            field="size",
        )


@dataclass(frozen=True)
class Edge:
    """An exposed side of a cell."""

    middle: Point2
    outward: tuple[int, int]

    def point(self, out: float, along: float) -> Point2:
        """`out` beyond the seam and `along` it, counterclockwise round the module."""
        (x, y), (dx, dy) = self.middle, self.outward
        return x + out * dx - along * dy, y + out * dy + along * dx


def exposed_edges(design: Design, module: Module) -> Iterator[Edge]:
    """The sides of the module's cells that have no neighbour."""
    for row, column in sorted(module.cells):
        for dx, dy in _SIDES:
            if (row - dy, column + dx) not in module.cells:
                yield Edge(((column + dx / 2) * design.pitch, (dy / 2 - row) * design.pitch), (dx, dy))


def _cell_corners(design: Design, module: Module) -> Iterator[tuple[Point2, list[bool]]]:
    """Each corner of a cell, and which of the four cells round it, in turn, belong to the module."""
    around = ((0, 0), (0, 1), (1, 1), (1, 0))
    for row, column in sorted({(r - i, c - j) for r, c in module.cells for i, j in around}):
        point = (column + 0.5) * design.pitch, -(row + 0.5) * design.pitch
        yield point, [(row + i, column + j) in module.cells for i, j in around]


def _tab_end(design: Design) -> float:
    return min(_TAB_END, design.peg_offset - design.peg_hole / 2 - MIN_WALL)


def dovetail(design: Design) -> list[Point2]:
    """The first generation's tab, which is as wide as the registration holes allow; see `tab_corners`."""
    return tab_corners(_tab_end(design))


def tab_corners(end: float, depth: float = TAB_DEPTH) -> list[Point2]:
    """A tab that reaches `end` along the seam, as (out, along). Half a turn about the origin makes it the socket.

    Its shoulders are at 45°, so a seam can open by only 1.4 clearances; gentler flanks would let it gape.
    """
    step = _SHOULDER * (end - _TAB_START)
    neck = _NECK - (TAB_DEPTH - depth) / 2
    side = [(0.0, step), (neck, step), (neck + step, 0.0), (depth, 0.0)]
    return [(out, _TAB_START + inward) for out, inward in side] + [
        (out, end - inward) for out, inward in side[::-1]
    ]


def inset_ring(ring: Sequence[Point2], distance: float) -> list[Point2]:
    """A ring with every side moved to its left, corner for corner."""
    if not distance:
        return list(ring)
    points = np.array(ring)
    ahead = np.roll(points, -1, axis=0) - points
    left = np.column_stack([-ahead[:, 1], ahead[:, 0]]) / np.linalg.norm(ahead, axis=1, keepdims=True)
    before = np.roll(left, 1, axis=0)
    mitre = (left + before) / (1 + (left * before).sum(axis=1, keepdims=True))
    return [(x, y) for x, y in (points + distance * mitre).tolist()]


def intersections(design: Design, module: Module) -> list[Point2]:
    """Where the module's intersections are, row by row."""
    return [(column * design.pitch, -row * design.pitch) for row, column in sorted(module.cells)]


def outline(design: Design, module: Module) -> Polygon:
    """The plan of tray and lid. Every exposed cell edge has a tab and a socket, so any two edges mate."""
    half, cut, tab = design.pitch / 2, _CORNER_CUT, dovetail(design)
    edges = list(exposed_edges(design, module))
    added = [shapely.box(x - half, y - half, x + half, y + half) for x, y in intersections(design, module)]
    added += [Polygon([edge.point(out, along) for out, along in tab]) for edge in edges]
    removed = [Polygon([edge.point(-out, -along) for out, along in tab]) for edge in edges]
    for (x, y), present in _cell_corners(design, module):
        if not any(present[i] and present[i - 1] for i in range(4)):
            removed.append(Polygon([(x + cut * dx, y + cut * dy) for dx, dy in _SIDES]))
    nominal = shapely.union_all(added, grid_size=1e-6).difference(shapely.union_all(removed), grid_size=1e-6)
    plan = shapely.set_precision(nominal, 0).simplify(1e-4)
    return plan.buffer(-design.clearance.joint / 2, join_style="mitre").normalize()


def extent(design: Design, intersections_along: int) -> float:
    """The length of a module's side, tabs included."""
    return intersections_along * design.pitch + 2 * TAB_DEPTH - design.clearance.joint


def _cavity_square(design: Design) -> Polygon:
    reach = design.window_span[1]
    return shapely.box(-reach, -reach, reach, reach)


def pin_points(design: Design, module: Module) -> list[Point2]:
    """Where the lid's pins are: behind every tab, and in the middle of every square inside the module."""
    radius = (design.peg.diameter + design.clearance.lid) / 2
    inset = min(_DEEPEST_PIN, design.pitch / 2 - design.window_span[1] - MIN_WALL - radius)
    along = (_TAB_START + _tab_end(design)) / 2
    behind_tabs = [edge.point(-inset, along) for edge in exposed_edges(design, module)]
    return behind_tabs + [point for point, present in _cell_corners(design, module) if all(present)]


def peg_points(design: Design, module: Module) -> list[Point2]:
    """Where the registration holes are: four round every intersection."""
    offsets = (-design.peg_offset, design.peg_offset)
    return [(x + dx, y + dy) for x, y in intersections(design, module) for dx in offsets for dy in offsets]


def room_conflicts(design: Design) -> Iterator[Conflict]:
    """Cavities, windows, holes and dovetails of the first generation that run into each other."""
    if _tab_end(design) < LEAST_TAB_END:
        yield Conflict(
            f"pitch {design.pitch:g} mm leaves no room for dovetails between the registration holes",
            more("pitch"),
            less("peg.diameter"),
        )
    module = Module.rectangle(2, 2)  # Has every kind of neighbour that a bigger module has.
    pin_hole = design.peg.diameter + design.clearance.lid
    mouth = window(design).buffer(design.lid.flare, join_style="mitre")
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


def check_room(design: Design) -> None:
    """Refuse a design whose parts would run into each other. One that has loaded passes."""
    for conflict in design.conflicts():
        raise InputError(conflict.cause, "use values nearer to a preset's")
