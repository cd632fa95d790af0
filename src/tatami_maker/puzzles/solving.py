"""Finding a puzzle's solutions, and proving that there are no more."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from tatami_maker.errors import CheckError
from tatami_maker.grid.asp import search_with_clingo
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Grid
from tatami_maker.grid.counting import walk_coverings
from tatami_maker.grid.sampling import climb
from tatami_maker.grid.search import GaveUp, search
from tatami_maker.puzzles.attempts import check_attempt
from tatami_maker.puzzles.model import tightened
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.support.deadline import Deadline

Status = Literal["none", "unique", "multiple"]

_STATUSES: tuple[Status, ...] = ("none", "unique", "multiple")
_PATIENCE = 300  # Dead ends that backtracking may meet, which take about as long as starting clingo.
_WIDEST_QUICK_GRAPH = 16
_WIDEST_GRAPH = 32  # Past this the graph of all coverings outgrows memory.


@dataclass(frozen=True)
class Answer:
    """Whether a puzzle has no solution, one or several, with up to two of them."""

    status: Status
    solutions: tuple[Grid, ...]


def _search(puzzle: Puzzle, clock: Deadline, most: int) -> list[Grid]:
    lattice = Lattice(puzzle.board)
    start, single = tightened(puzzle, lattice)
    is_loose = bool(puzzle.rows) and not (lattice.is_rectangle and all(puzzle.rows + puzzle.columns))
    try:
        found = list(
            islice(search(*start, clock, patience=_PATIENCE, single=single, points_first=is_loose), most)
        )
    except GaveUp:
        if puzzle.tiles and min(puzzle.size) > _WIDEST_QUICK_GRAPH:
            lucky = climb(puzzle.board, puzzle.tiles, clock, most)
            if len(lucky) == most:
                return lucky
        # Totals for the whole board defeat clause learning, but are only sums along the graph's paths.
        if puzzle.tiles and min(puzzle.size) <= _WIDEST_GRAPH:
            return list(
                islice(
                    walk_coverings(puzzle.board, puzzle.tiles.monominoes, puzzle.tiles.vertical, clock), most
                )
            )
        found = search_with_clingo(lattice, start.options, start.quotas, clock, most)
    return [lattice.grid(covering) for covering in found]


def _checked(puzzle: Puzzle, solution: Grid) -> Grid:
    if fault := check_attempt(puzzle, solution):
        raise CheckError(f"the solver's covering failed the independent check ({fault})", "report this bug")
    return solution


def find_solutions(puzzle: Puzzle, clock: Deadline, most: int) -> list[Grid]:
    """Up to `most` solutions, each passed by the independent check."""
    return [_checked(puzzle, solution) for solution in _search(puzzle, clock, most)]


def every_tomoku_solution(puzzle: Puzzle, clock: Deadline) -> Iterator[Grid]:
    """All the solutions of a Tomoku, one at a time."""
    lattice = Lattice(puzzle.board)
    start, single = tightened(puzzle, lattice)
    return (_checked(puzzle, lattice.grid(found)) for found in search(*start, clock, single=single))


def answer_of(puzzle: Puzzle, clock: Deadline) -> Answer:
    """`solve`, as a part of longer work."""
    solutions = tuple(find_solutions(puzzle, clock, 2))
    return Answer(_STATUSES[len(solutions)], solutions)


def solve(puzzle: Puzzle, timeout: float | None = None) -> Answer:
    """Solve a puzzle. Raises `LimitError` if time or memory runs out, which never means "no solution"."""
    return answer_of(puzzle, Deadline(timeout, "solving"))
