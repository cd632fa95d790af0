"""Polyforms whose cells are joined by chess moves, named by Betza's letters."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, cast, get_args

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.flood import components
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

Cell = tuple[int, int]
"""Row and column."""

Shape = tuple[Cell, ...]
"""Cells in reading order, touching row 0 and column 0."""

Symmetry = Literal["free", "one-sided", "fixed"]
"""Whether a piece may be turned and flipped, only turned, or neither."""

Matrix = tuple[int, int, int, int]

LEAPS = {"W": (1, 0), "F": (1, 1), "D": (2, 0), "A": (2, 2), "N": (2, 1)}

# By the number of directions in which a cell can be joined. Each keeps the list under a million fixed shapes.
_MOST_CELLS = {4: 12, 8: 7, 12: 6, 16: 6, 20: 5, 24: 5}
_MOST_KING_CELLS = 9
_TURNS = ((1, 0, 0, 1), (0, 1, -1, 0), (-1, 0, 0, -1), (0, -1, 1, 0))
_FLIPS = ((1, 0, 0, -1), (0, 1, 1, 0), (-1, 0, 0, 1), (0, -1, -1, 0))
MOTIONS: dict[str, tuple[Matrix, ...]] = {"free": _TURNS + _FLIPS, "one-sided": _TURNS, "fixed": _TURNS[:1]}
"""The matrices that each symmetry allows, row by row."""


def parse_moves(moves: str) -> str:
    """Betza letters in upper case and in the order WFDAN, each once. K, the king, stands for WF."""
    letters = set(moves.upper().replace("K", "WF")) - set(" ,+")
    if not letters or not letters <= LEAPS.keys():
        fault = f"there is no move {min(letters - LEAPS.keys())!r}" if letters else "no move is given"
        known = ", ".join(f"{letter} {leap}" for letter, leap in LEAPS.items())
        raise InputError(fault, f"use one or more of {known}, as in WF", field="moves")
    return "".join(letter for letter in LEAPS if letter in letters)


def parse_symmetry(symmetry: str) -> Symmetry:
    """One of `Symmetry`, in any letter case."""
    if (name := symmetry.strip().lower()) not in MOTIONS:
        raise InputError(
            f"there is no symmetry {symmetry!r}", suggest(name, get_args(Symmetry)), field="symmetry"
        )
    return cast(Symmetry, name)


@cache
def steps(moves: str) -> tuple[Cell, ...]:
    """Every offset from a cell to one that the moves join to it."""
    leaps = [LEAPS[letter] for letter in moves]
    return tuple(sorted({(a * r + b * c, d * r + e * c) for r, c in leaps for a, b, d, e in MOTIONS["free"]}))


def normalised(cells: Iterable[Cell]) -> Shape:
    """The cells moved up against row 0 and column 0."""
    ordered = sorted(cells)
    top, left = ordered[0][0], min(column for _, column in ordered)
    return tuple([(row - top, column - left) for row, column in ordered])


def moved(cells: Iterable[Cell], matrix: Matrix) -> list[Cell]:
    """The cells turned or reflected about the origin."""
    a, b, d, e = matrix
    return [(a * r + b * c, d * r + e * c) for r, c in cells]


def orientations(shape: Iterable[Cell], symmetry: Symmetry = "free") -> list[Shape]:
    """The different ways in which a shape can lie, in sorted order."""
    cells = list(shape)
    return sorted({normalised(moved(cells, matrix)) for matrix in MOTIONS[symmetry]})


def is_connected(cells: Iterable[Cell], offsets: Iterable[Cell]) -> bool:
    """Whether steps by `offsets` lead from any cell to every other."""
    shape = list(cells)
    return len(next(components(shape, tuple(offsets)))) == len(shape)


def shape_rows(shape: Iterable[Cell]) -> list[str]:
    """A shape as text: `X` for a cell and `.` for a gap."""
    cells = set(normalised(shape))
    rows, columns = (1 + max(axis) for axis in zip(*cells, strict=True))
    return ["".join("X" if (r, c) in cells else "." for c in range(columns)) for r in range(rows)]


def _fixed_shapes(size: int, offsets: tuple[Cell, ...]) -> Iterator[list[Cell]]:
    """Each fixed shape once, by Redelmeier's method: a cell once tried is never offered again in that branch."""
    seen = {(0, 0)}

    def grow(cells: list[Cell], untried: list[Cell]) -> Iterator[list[Cell]]:
        while untried:
            row, column = cell = untried.pop()
            if len(cells) + 1 == size:
                yield [*cells, cell]
                continue
            near = ((row + r, column + c) for r, c in offsets)
            fresh = [other for other in near if other > (0, 0) and other not in seen]
            seen.update(fresh)
            yield from grow([*cells, cell], untried + fresh)
            seen.difference_update(fresh)

    return grow([], [(0, 0)])


def _comes_first(shape: Shape, symmetry: Symmetry) -> bool:
    return all(shape <= normalised(moved(shape, matrix)) for matrix in MOTIONS[symmetry][1:])


def each_polyform(
    cells: int, moves: str, symmetry: str, proper: bool, clock: Deadline, progress: Progress
) -> Iterator[Shape]:
    """The shapes of `list_polyforms` one at a time, in no useful order."""
    letters, kind = parse_moves(moves), parse_symmetry(symmetry)
    most = _MOST_KING_CELLS if letters == "WF" else _MOST_CELLS[len(steps(letters))]
    if not 1 <= cells <= most:
        raise InputError(
            f"a size of {cells} cells is past the limit for the moves {letters}",
            f"use 1 to {most}",
            field="cells",
        )
    fewer = [steps(letters.replace(letter, "")) for letter in letters] if proper else []
    found = 0
    for number, grown in enumerate(_fixed_shapes(cells, steps(letters))):
        if number % 2048 == 0:
            clock.check()
            progress(f"{found:,} polyforms so far")
        shape = normalised(grown)
        if _comes_first(shape, kind) and not any(is_connected(shape, offsets) for offsets in fewer):
            found += 1
            yield shape


def list_polyforms(
    cells: int,
    moves: str = "WF",
    *,
    symmetry: str = "free",
    proper: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Shape]:
    """Every shape of `cells` cells that `moves` hold together, sorted.

    A `proper` shape falls apart without any one of the letters. Raises `LimitError` after `timeout` seconds.
    """
    return sorted(each_polyform(cells, moves, symmetry, proper, Deadline(timeout, "the listing"), progress))
