"""A module's intersections, its edges, and the dovetail by which two modules join.

Seen from above, intersection (row, column) is at x = column·pitch, y = -row·pitch, in the middle of a
pitch-sized cell. So a module's edges run through the middles of squares.
"""

import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tatami_maker.boards.parameters import Design
from tatami_maker.errors import InputError
from tatami_maker.solids.geometry import QUARTER_TURNS, Point2
from tatami_maker.support.files import read_text

Cell = tuple[int, int]
MAX_SIDE = 40
"""The most intersections along a module's side: about a metre."""

TAB_DEPTH = 2.9
"""How far a dovetail reaches across the seam. Its socket leaves a wall to a cavity 4.2 mm from the seam."""

TAB_START = 0.7  # From the middle of a cell's edge to the near corner of the tab's head.
LEAST_TAB_END = TAB_START + 2.6
"""Any nearer, and the tab's neck would be under three printed lines."""

_MOST_NAMED = 256  # Bits of a drawn module's shape. More would make too long a file name.
_NECK = 0.9  # From the seam to the tab's shoulders.
_SHOULDER = 0.2  # Of the head's width, on each side.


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
    def named(cls, name: str) -> "Module | None":
        """The module whose `name` this is, if the name tells its shape."""
        if not (match := re.fullmatch(r"(\d+)x(\d+)(?:-of-\d+-m(0*[1-9a-f][0-9a-f]*))?", name)):
            return None
        whole = cls.rectangle(int(match[1]), int(match[2]))
        if not match[3]:
            return whole
        bits, columns = int(match[3], 16), whole.columns
        module = cls(frozenset(divmod(n, columns) for n in range(bits.bit_length()) if bits >> n & 1))
        return module if module.name == name else None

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
        """`4x4` for a rectangle. `3x3-of-8-m1ef` has 8 intersections: the set bits of 0x1ef, row by row.

        A huge drawn module has only its `short_name`.
        """
        rows, columns = self.rows, self.columns
        if len(self.cells) == rows * columns:
            return f"{rows}x{columns}"
        if rows * columns > _MOST_NAMED:
            return self.short_name
        bits = sum(1 << (row * columns + column) for row, column in self.cells)
        return f"{rows}x{columns}-of-{len(self.cells)}-m{bits:x}"

    @property
    def label(self) -> str:
        """What a reader calls it: its name, without a drawn module's shape."""
        return self.name.rpartition("-")[0] or self.name

    @property
    def short_name(self) -> str:
        """A drawn module's name with a checksum in place of its shape, as release 0.1 wrote them all."""
        checksum = zlib.crc32(repr(sorted(self.cells)).encode()) % 0x10000
        return f"{self.rows}x{self.columns}-of-{len(self.cells)}-{checksum:04x}"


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
        for dx, dy in QUARTER_TURNS:
            if (row - dy, column + dx) not in module.cells:
                yield Edge(((column + dx / 2) * design.pitch, (dy / 2 - row) * design.pitch), (dx, dy))


def tab_corners(end: float, depth: float = TAB_DEPTH) -> list[Point2]:
    """A tab that reaches `end` along the seam, as (out, along). Half a turn about the origin makes it the socket.

    Its shoulders are at 45°, so a seam can open by only 1.4 clearances; gentler flanks would let it gape.
    """
    step = _SHOULDER * (end - TAB_START)
    neck = _NECK - (TAB_DEPTH - depth) / 2
    side = [(0.0, step), (neck, step), (neck + step, 0.0), (depth, 0.0)]
    return [(out, TAB_START + inward) for out, inward in side] + [
        (out, end - inward) for out, inward in side[::-1]
    ]


def intersections(design: Design, module: Module) -> list[Point2]:
    """Where the module's intersections are, row by row."""
    return [(column * design.pitch, -row * design.pitch) for row, column in sorted(module.cells)]


def extent(design: Design, intersections_along: int) -> float:
    """The length of a module's side, tabs included."""
    return intersections_along * design.pitch + 2 * TAB_DEPTH - design.clearance.joint


def corners_of(squares: Iterable[Cell]) -> set[Cell]:
    """The intersections that a region needs: square (row, column) has intersection (row, column) at its top left."""
    return {(row + down, column + right) for row, column in squares for down in (0, 1) for right in (0, 1)}


def inner_intersections(squares: Collection[Cell]) -> list[Cell]:
    """Where four squares meet, and so four tiles can, row by row."""
    region = set(squares)
    return sorted((r, c) for r, c in region if {(r - 1, c - 1), (r - 1, c), (r, c - 1)} <= region)
