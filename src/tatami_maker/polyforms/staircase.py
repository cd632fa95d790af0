"""The polyomino of any size with no five cells equally spaced on a line.

F. M. Dekking (1978) gave an endless word in two letters that never has four blocks in a row with the same numbers
of each letter. Renan Gross read its letters as steps right and up: five equally spaced cells on such a staircase
would cut its word into four such blocks.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from tatami_maker.errors import CheckError, InputError
from tatami_maker.polyforms.pieces import Cell, Shape
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

MAX_LENGTH = 1_000_000

_MORPHISM = str.maketrans({"R": "RUU", "U": "RRRU"})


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
