"""Splitting a board into modules that fit a printer's bed, round those that are printed already."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product

from tatami_maker.boards.module import MAX_SIDE, Module, extent
from tatami_maker.boards.parameters import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import Printer, Size, printer_for
from tatami_maker.grid.board import Cell
from tatami_maker.grid.flood import components

_BIGGEST_UNASKED = 10  # Intersections a side. Bigger lids warp, and are hard to press home.


def _quarter_turns(cells: Collection[Cell]) -> list[frozenset[Cell]]:
    """A shape after 0 to 3 counterclockwise quarter turns, each moved to the top left."""
    turns = []
    for _ in range(4):
        top, left = map(min, zip(*cells, strict=True))
        turns.append(frozenset((row - top, column - left) for row, column in cells))
        cells = [(-column, row) for row, column in cells]
    return turns


@dataclass(frozen=True)
class Placement:
    """A module in a board. `row` and `column` are its top left intersection; sizes are in intersections.

    A module of a drawn board may lack some intersections of that rectangle; `gaps` count from its top left.
    """

    row: int
    column: int
    rows: int
    columns: int
    gaps: frozenset[Cell] = frozenset()

    @classmethod
    def over(cls, cells: Collection[Cell]) -> "Placement":
        """The module that has just these intersections of the board."""
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        gaps = set(product(rows, columns)).difference(cells)
        inside = frozenset((row - rows[0], column - columns[0]) for row, column in gaps)
        return cls(rows[0], columns[0], len(rows), len(columns), inside)

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Its intersections in the board."""
        own = set(product(range(self.rows), range(self.columns))) - self.gaps
        return frozenset((self.row + row, self.column + column) for row, column in own)

    @cached_property
    def shape(self) -> frozenset[Cell]:
        """The intersections of the module to print. It lies wide, and is the same however this one is turned."""
        return min(_quarter_turns(self.cells), key=lambda cells: (max(cells)[0], sorted(cells)))

    @property
    def turns(self) -> int:
        """The counterclockwise quarter turns that bring `shape` to where this module lies."""
        return _quarter_turns(self.shape).index(_quarter_turns(self.cells)[0])

    @property
    def size(self) -> tuple[int, int]:
        """The module to print, short side first: a 5x4 is a 4x5 turned."""
        return min(self.rows, self.columns), max(self.rows, self.columns)

    @cached_property
    def module(self) -> Module:
        """The module to print."""
        return Module(self.shape)

    @property
    def name(self) -> str:
        return self.module.name


def _capacity(design: Design, length: float) -> int:
    return min(MAX_SIDE, math.floor((length - extent(design, 0)) / design.pitch + 1e-9))


def largest_module(design: Design, bed: Size | Printer, cap: tuple[int, int] | None) -> tuple[int, int]:
    """The biggest module, short side first, for a bed; or `cap`, if one is given and it fits."""
    printer = printer_for(bed)
    limits = [sorted(_capacity(design, side) for side in area.size) for area in printer.areas]
    short, long = max(limits)
    rows, columns = sorted(cap or (1, 1))
    if not any(rows <= down and columns <= across for down, across in limits):
        margins = sorted(whole - usable for whole, usable in zip(printer.bed, printer.room, strict=True))
        width, depth = (math.ceil(extent(design, side) + margins[-1]) for side in (rows, columns))
        fix = f"modules of at most {short}x{long}" if short > 0 else "a design with a smaller pitch"
        raise InputError(
            f"a {rows}x{columns} module needs a bed of {width} x {depth} mm, margins included, but the bed "
            f"is {printer.bed[0]:g} x {printer.bed[1]:g} mm",
            f"use a bigger bed or {fix}",
            field="module" if cap else "bed",
        )
    return (rows, columns) if cap else (min(short, _BIGGEST_UNASKED), min(long, _BIGGEST_UNASKED))


def _runs(total: int, most: int) -> list[tuple[int, int]]:
    """Start and length of the fewest, most nearly equal runs of at most `most` that add up to `total`."""
    count = math.ceil(total / most)
    lengths = [total // count + (index < total % count) for index in range(count)]
    return list(zip(accumulate(lengths, initial=0), lengths, strict=False))


def _grids(whole: Placement, largest: tuple[int, int]) -> list[list[Placement]]:
    """A rectangle cut into a grid of modules no bigger than `largest`, each way round."""
    return [
        [
            Placement(whole.row + row, whole.column + column, height, width)
            for row, height in _runs(whole.rows, down)
            for column, width in _runs(whole.columns, across)
        ]
        for down, across in (largest, largest[::-1])
    ]


def _effort(modules: Sequence[Placement]) -> tuple[int, int]:
    return len(modules), len({module.name for module in modules})


def split_board(rows: int, columns: int, largest: tuple[int, int]) -> list[Placement]:
    """A grid of modules no bigger than `largest`, either way round, under `rows` x `columns` squares.

    Tiles on the edge have feet too, so the modules have one more intersection each way than there are
    squares. Of the two ways round it takes the one with fewer modules, then fewer kinds of module.
    """
    return min(_grids(Placement(0, 0, rows + 1, columns + 1), largest), key=_effort)


def split_region(points: Collection[Cell], largest: tuple[int, int]) -> list[Placement]:
    """Modules with just these intersections: the same grid, less what lies outside."""
    wanted = frozenset(points)
    options = [
        [Placement.over(piece) for block in grid for piece in components(sorted(block.cells & wanted))]
        for grid in _grids(Placement.over(points), largest)
    ]
    return min(options, key=_effort)


def largest_rectangle(cells: Collection[Cell]) -> Placement:
    """The rectangle of greatest area that lies within some cells."""
    heights: dict[Cell, int] = {}
    best = Placement(0, 0, 0, 0)
    for row, column in sorted(cells):
        heights[row, column] = rows = heights.get((row - 1, column), 0) + 1
        left = column
        while (row, left) in heights:
            rows = min(rows, heights[row, left])
            if rows * (column - left + 1) > best.rows * best.columns:
                best = Placement(row - rows + 1, left, rows, column - left + 1)
            left -= 1
    return best


def rectangles(cells: Iterable[Cell]) -> Iterator[Placement]:
    """Rectangles that make up some cells, the biggest first."""
    left = set(cells)
    while left:
        yield (found := largest_rectangle(left))
        left -= found.cells


def _fitted(modules: Iterable[Placement], points: Collection[Cell]) -> list[Placement]:
    """Those that fit, each turned as need be and laid on the first bare intersection that takes it."""
    order, bare, laid, refused = sorted(points), set(points), [], set()
    for module in modules:
        if module.shape in refused:
            continue
        shapes = [sorted(shape) for shape in dict.fromkeys(_quarter_turns(module.shape))]
        for (row, column), shape in ((point, shape) for point in order if point in bare for shape in shapes):
            left = column - shape[0][1]
            if all((row + down, left + across) in bare for down, across in shape):
                laid.append(Placement.over([(row + down, left + across) for down, across in shape]))
                bare -= laid[-1].cells
                break
        else:
            refused.add(module.shape)
    return laid


def grow_board(
    points: Collection[Cell],
    largest: tuple[int, int],
    built: Sequence[Placement],
    spare: Sequence[Placement] = (),
) -> tuple[list[Placement], list[Placement]]:
    """Where the modules that are printed already go among some intersections, and the new ones to print.

    The `built` ones stay joined as they are, unless another arrangement leaves less to print.
    """
    wanted = frozenset(points)
    shaped = bool(Placement.over(wanted).gaps)
    biggest_first = sorted([*built, *spare], key=lambda module: -len(module.cells))
    kept = [module for module in built if module.cells <= wanted]
    others = [module for module in built if not module.cells <= wanted]
    moved = sorted([*others, *spare], key=lambda module: -len(module.cells))
    bare = wanted.difference(*(module.cells for module in kept))
    options = []
    for old in (kept + _fitted(moved, bare), _fitted(biggest_first, wanted)):
        rest = wanted.difference(*(module.cells for module in old))
        if shaped and rest:
            new = split_region(rest, largest)
        else:
            new = [module for part in rectangles(rest) for module in min(_grids(part, largest), key=_effort)]
        options.append((len(rest), _effort(new), old, new))
    return min(options, key=lambda option: option[:2])[2:]
