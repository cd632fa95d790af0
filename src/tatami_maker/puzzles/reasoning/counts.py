"""What a puzzle's clues count, each as a player can read it off."""

from typing import NamedTuple

from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import KINDS
from tatami_maker.puzzles.model import crossing, shared_counts
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.steps import ClueRef, Line

_CROSSING: tuple[tuple[Line, int], ...] = (
    ("row", 1),
    ("column", 0),
)  # The kind that crosses each sort of line.


class Count(NamedTuple):
    """Exactly `number` tiles of one kind lie on the places in `mask`."""

    kind: int  # An index into KINDS.
    mask: int
    number: int
    clue: ClueRef
    shared: bool = False  # The dominoes that join the clue's line to the next, which takes several clues.


def left_over(puzzle: Puzzle, line: str) -> tuple[int | None, ...]:
    """The squares that each row's or column's clue leaves for the dominoes that cross it; None if it is hidden."""
    if line == "row":
        return tuple(clue and clue.vertical for clue in puzzle.rows)
    return tuple(clue and clue.horizontal for clue in puzzle.columns)


def _places(lattice: Lattice, clue: ClueRef) -> int:
    if clue.line == "set":
        return lattice.squares
    if clue.line == "row":
        return lattice.first_row << clue.at * lattice.stride
    return lattice.first_column << clue.at


def _shared(puzzle: Puzzle, line: Line) -> dict[int, int]:
    """The dominoes that join each line to the next. The pairs at either end say no more than their outer clues."""
    left = left_over(puzzle, line)
    if not left or not all(puzzle.rows + puzzle.columns):
        ends = {0: left[0], len(left) - 2: left[-1]} if left else {}
        return {at: number for at, number in shared_counts(left).items() if ends.get(at) != number}
    numbers = crossing([squares or 0 for squares in left])
    last = len(left) if numbers[-1] else len(left) - 2  # If some are left over, the clues disagree.
    return {at: numbers[at] for at in range(1, last)}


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
    for line, kind in _CROSSING:
        for at, number in _shared(puzzle, line).items():
            clue = ClueRef(line, at, KINDS[kind])
            shared.append(
                Count(kind, _places(lattice, clue) & lattice.placements[kind], number, clue, shared=True)
            )
    return shown + left + shared
