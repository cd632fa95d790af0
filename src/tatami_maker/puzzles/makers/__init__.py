"""One module for each game's generator. Ids depend on every choice made here, and tests pin them."""

from collections.abc import Callable
from dataclasses import dataclass

from tatami_maker.grid.bitboard import NOTHING, Lattice
from tatami_maker.grid.sampling import Rng
from tatami_maker.puzzles.grading import tier_needed
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.recipe import Recipe
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline


def grade_by_reasoning(puzzle: Puzzle, clock: Deadline) -> str | None:
    """The hardest deduction that a puzzle needs; None if it has several solutions or needs a guess."""
    solutions = find_solutions(puzzle, clock, 2)
    if len(solutions) > 1:
        return None
    return tier_needed(model(puzzle), clock, solution=Lattice(solutions[0]).given if solutions else NOTHING)


@dataclass(frozen=True)
class Maker:
    """How one game's puzzles are generated and graded."""

    make: Callable[[Recipe, Rng, Deadline], Puzzle | None]  # One random try.
    tries: int  # The misses in a row after which to give up.
    grade: Callable[[Puzzle, Deadline], str | None] = grade_by_reasoning
    # Where all the puzzles can be listed: their numbers, and the puzzle that has a number.
    catalogue: Callable[[Recipe, Deadline], list[int] | None] = lambda recipe, clock: None
    listed: Callable[[Recipe, int, Deadline], Puzzle | None] = lambda recipe, number, clock: None
    check: Callable[[Recipe], None] = lambda recipe: None  # Refuses a recipe that no try could satisfy.
