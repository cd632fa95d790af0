"""What a puzzle's clues count, each as a player can read it off."""

from typing import NamedTuple

from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import KINDS
from tatami_maker.puzzles.model import crossing
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.steps import ClueRef


class Count(NamedTuple):
    """Exactly `number` tiles of one kind lie on the places in `mask`."""

    kind: int  # An index into KINDS.
    mask: int
    number: int
    clue: ClueRef
    shared: bool = False  # The dominoes that join the clue's line to the next, which takes several clues.


def wanted_counts(puzzle: Puzzle) -> list[tuple[ClueRef, int]]:
    """`puzzle.clues`."""
    return puzzle.clues


def left_over(puzzle: Puzzle, line: str) -> tuple[int, ...]:
    """The squares that each row's or column's clue leaves for the dominoes that cross it."""
    if line == "row":
        return tuple(clue.vertical for clue in puzzle.rows)
    return tuple(clue.horizontal for clue in puzzle.columns)


def _places(lattice: Lattice, clue: ClueRef) -> int:
    if clue.line == "set":
        return lattice.squares
    if clue.line == "row":
        return lattice.first_row << clue.at * lattice.stride
    return lattice.first_column << clue.at


def counts_of(puzzle: Puzzle, lattice: Lattice) -> list[Count]:
    """Every count, the plainest first: what a clue shows, what it leaves over, then what two lines share."""
    shown, left, shared = [], [], []
    for clue, number in puzzle.clues:
        kind, mask = KINDS.index(clue.kind), _places(lattice, clue)
        if clue.is_shown:
            shown.append(Count(kind, mask, number, clue))
        else:
            before = mask >> (lattice.stride if clue.line == "row" else 1)
            left.append(Count(kind, (mask | before) & lattice.placements[kind], number, clue))
    onward = {line: crossing(left_over(puzzle, line)) for line in ("row", "column")}
    for count in left:
        numbers, at = onward[count.clue.line], count.clue.at
        # The pairs at either end say no more than their outer clue does, unless the clues disagree.
        if 0 < at < len(numbers) - 2 or (at > 0 and numbers[-1]):
            mask = _places(lattice, count.clue) & lattice.placements[count.kind]
            shared.append(Count(count.kind, mask, numbers[at], count.clue, shared=True))
    return shown + left + shared
