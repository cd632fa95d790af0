"""Shapes of any size that obey a rule: a straight strip, and a staircase with no five cells equally spaced.

F. M. Dekking (1978) gave an endless word in two letters that never has four blocks in a row with the same numbers
of each letter. Renan Gross read its letters as steps right and up: five equally spaced cells on such a staircase
would cut its word into four such blocks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, permutations

from tatami_maker.errors import CheckError, InputError
from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.pieces import Cell, Shape
from tatami_maker.polyforms.tessellation import MAX_CELLS, Site, Tessellation
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

MAX_LENGTH = 1_000_000

_MORPHISM = str.maketrans({"R": "RUU", "U": "RRRU"})
_STAIRCASE = "Dekking's staircase obeys the rule at any length"
_STRIP = "a straight strip obeys the rule at any length"


def dekking_word(length: int) -> str:
    """The first letters of the word that R -> RUU, U -> RRRU leaves as it is."""
    word = "R"
    while len(word) < length:
        word = word.translate(_MORPHISM)
    return word[:length]


@dataclass(frozen=True)
class Staircase:
    """A cell at the lower left, and one more for each step: `R` right or `U` up."""

    steps: str

    @cached_property
    def cells(self) -> Shape:
        """Rows and columns, in the order of the steps."""
        top = self.steps.count("U")
        rises = accumulate((step == "U" for step in self.steps), initial=0)
        return tuple((top - rise, number - rise) for number, rise in enumerate(rises))


def five_equally_spaced(cells: Iterable[Cell], clock: Deadline) -> list[Cell] | None:
    """Five equally spaced cells of a staircase that climbs to the right, if it has any. Looks only at the cells.

    A staircase has one cell on each falling diagonal, so equally spaced cells are also equally far apart along it.
    Every such distance is tried at every cell.
    """
    import numpy as np

    path = sorted(cells, key=lambda cell: cell[1] - cell[0])
    rows, columns = np.array(path, np.int32).T.copy()
    if np.any(np.diff(columns - rows) != 1) or not np.isin(np.diff(columns), (0, 1)).all():
        raise InputError(
            "the cells are not a staircase", "put each one step right of the last, or one step up"
        )
    farthest = (len(path) - 1) // 4
    for apart in range(1, farthest + 1):
        clock.advance(apart, farthest)
        runs = columns[apart:] - columns[:-apart]
        even = runs[apart:] == runs[:-apart]
        five = even[: -2 * apart] & even[apart:-apart] & even[2 * apart :]
        if five.any():
            return path[int(five.argmax()) :: apart][:5]
    return None


def dekking_staircase(length: int, *, timeout: float | None = None, progress: Progress = silent) -> Staircase:
    """The staircase of `length` cells from Dekking's word, once it has passed `five_equally_spaced`."""
    if not 1 <= length <= MAX_LENGTH:
        raise InputError(
            f"a staircase of {length:,} cells is past the limit", f"use 1 to {MAX_LENGTH:,}", field="length"
        )
    stairs = Staircase(dekking_word(length - 1))
    if five := five_equally_spaced(stairs.cells, Deadline(timeout, "checking the staircase", progress)):
        raise CheckError(f"the staircase has five equally spaced cells, {five}", "report this as a bug")
    return stairs


def _steps(pattern: Shape) -> set[tuple[int, int]]:
    return {(r - row, c - column) for (row, column), (r, c) in permutations(pattern, 2)}


def _is_straight(pattern: Shape) -> bool:
    (down, along), *others = _steps(pattern)
    return all(down * c == along * r for r, c in others)


def _within_a_right_angle(pattern: Shape, slanted: bool) -> bool:
    """Whether the pattern can be turned so that all its lines rise to the right, as those of a staircase do."""
    steps = _steps(pattern)

    def is_first(down: int, along: int) -> bool:
        dots = (2 * (down * r + along * c) + (down * c + along * r if slanted else 0) for r, c in steps)
        return all(dot * (down * c - along * r) >= 0 for dot, (r, c) in zip(dots, steps, strict=True))

    return any(is_first(*step) for step in steps)


def endless_shape(cells: Tessellation, avoid: Avoid) -> tuple[list[Site], str] | None:
    """`MAX_CELLS` cells of an endless shape that obeys the rule, and why it does; or None if we know of none.

    Halving each square of a shape gives a polyabolo. Its circumcentres are the squares' centres. Its centroids or
    incentres are two shifted copies of them, and three equally spaced points cannot mix the copies.
    """
    as_squares = not cells.has_triangles or cells.centre == "circumcentre"
    slanted, squares = cells.family == "polyhex", MAX_CELLS // 2 if cells.has_triangles else MAX_CELLS

    def misses_staircase(pattern: Shape) -> bool:
        has_five_spaced = not Avoid(5, spaced=True).allows(pattern)
        return has_five_spaced or (as_squares and not _within_a_right_angle(pattern, slanted))

    if avoid.k is None and as_squares and not any(map(_is_straight, avoid.patterns)):
        steps, reason = "R" * (squares - 1), _STRIP
    elif (
        (avoid.k is None or (avoid.spaced and avoid.k >= 5))
        and (as_squares or cells.centre != "orthocentre")
        and all(map(misses_staircase, avoid.patterns))
    ):
        steps, reason = dekking_word(squares - 1), _STAIRCASE
    else:
        return None
    # Among hexagons, right and down are the two steps that lie within a right angle.
    path = [(-row if slanted else row, column) for row, column in Staircase(steps).cells]
    corners = ("nw", "se") if cells.has_triangles else ("",)
    return [Site(*cell, corner) for cell in path for corner in corners], reason
