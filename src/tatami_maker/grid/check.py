"""The independent check of a covering. It reads the characters of a grid and shares no code with a solver."""

import re
from functools import lru_cache
from typing import NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid

_HALVES = {
    "<": "> on its right",
    ">": "< on its left",
    "^": "v below it",
    "v": "^ above it",
}
_STRAY = re.compile(r"[^.#o<>^v\n]")


class Fault(NamedTuple):
    """What is wrong, and at which square (counted from 0)."""

    row: int
    column: int
    problem: str

    def __str__(self) -> str:
        return f"row {self.row + 1}, column {self.column + 1}: {self.problem}"

    def error(self, source: str, line: str = "row") -> InputError:
        """The refusal of a grid that a message calls `source`. The fix follows the problem's semicolon."""
        cause, _, fix = self.problem.partition("; ")
        return InputError(f"{source}, {line} {self.row + 1}, column {self.column + 1}: {cause}", fix)


@lru_cache(maxsize=64)
def _patterns(width: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns over the rows joined by newlines, where `width` characters lie between a square and the next below."""
    half = rf"<(?!>)|>(?<!<>)|\^(?!.{{{width}}}v)|v(?<!\^.{{{width}}}v)"
    # A covered 2x2 block in which no domino joins two of the squares.
    four = rf"[o>v][o<>v].{{{width - 1}}}[o>^v][o<>^v]"
    return re.compile(half, re.DOTALL), re.compile(four, re.DOTALL)


def first_fault(grid: Grid, *, complete: bool = True) -> Fault | None:
    """The first thing that keeps a grid from being a tatami covering, or None.

    With `complete=False`, open squares are allowed.
    """
    width = len(grid[0]) if grid else 0
    if not width:
        return Fault(0, 0, "the board is empty; draw a . for each square")
    for row, line in enumerate(grid):
        if len(line) != width:
            problem = f"this row has {len(line)} squares and the first has {width}; pad short rows with #"
            return Fault(row, min(len(line), width), problem)
    text = "\n".join(grid)
    half, four = _patterns(width)
    if found := _STRAY.search(text):
        at, problem = found.start(), f"{found[0]!r} is not a square; use . # o <> or ^ over v"
    elif found := half.search(text):
        at, problem = found.start(), f"{found[0]} is half a domino; it needs {_HALVES[found[0]]}"
    elif found := four.search(text):
        at, problem = found.start(), "four tiles meet at this square's lower right corner; move one of them"
    elif complete and "." in text:
        at, problem = text.index("."), "this square is not covered"
    else:
        return None
    return Fault(*divmod(at, width + 1), problem)


def is_covering(grid: Grid) -> bool:
    """Whether whole tiles cover every square of the region and no four of them meet."""
    return first_fault(grid) is None
