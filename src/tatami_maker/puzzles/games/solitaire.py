"""What the games for one player share: the aim is to cover the board, and deduction explains how."""

from collections.abc import Iterator

from tatami_maker.grid.bitboard import NOTHING, Lattice
from tatami_maker.grid.board import Grid, Tile
from tatami_maker.language import _
from tatami_maker.puzzles.explaining import deduced_steps, explain, graded_score, measured, why_impossible
from tatami_maker.puzzles.faults import faults, square_fault
from tatami_maker.puzzles.grading import tier_needed
from tatami_maker.puzzles.hints import next_idea
from tatami_maker.puzzles.impossible import counting_argument
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Game, LineOfReasoning, Puzzle, Solution, Stage
from tatami_maker.puzzles.reasoning.walk import Walk
from tatami_maker.puzzles.solving import find_solutions, solve
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline


class Solitaire(Game):
    """A game for one. A subclass needs only its texts and `generate`."""

    def grade(self, puzzle: Puzzle, clock: Deadline) -> str | None:
        if argument := counting_argument(puzzle):
            return argument.grade
        solutions = find_solutions(puzzle, clock, 2)
        if len(solutions) > 1:
            return None
        solution = Lattice(solutions[0]).given if solutions else NOTHING
        return tier_needed(model(puzzle), clock, solution=solution)

    def status(self, puzzle: Puzzle, grid: Grid) -> Stage:
        if faults(puzzle, grid):
            return "faulty"
        return "playing" if "." in "".join(grid) else "solved"

    def refusal(self, puzzle: Puzzle, grid: Grid, tile: Tile) -> str | None:
        if tile.kind == "monomino" and not self.has_monominoes:
            return _("this game has no small tiles")
        return square_fault(puzzle.board, tile)

    def answer(self, puzzle: Puzzle, timeout: float | None = None) -> Solution:
        found = solve(puzzle, timeout)
        if found.solutions:
            return Solution(found.status, found.solutions[0])
        is_meant = puzzle.unsolvable or self.asks_if_possible
        return Solution("none", None, reason=why_impossible(puzzle, timeout) if is_meant else "")

    def is_solvable(self, puzzle: Puzzle, timeout: float | None = None) -> bool:
        return bool(solve(puzzle, timeout).solutions)

    def explain(self, puzzle: Puzzle, clock: Deadline) -> Iterator[Step]:
        return deduced_steps(puzzle, clock)

    def hint(self, puzzle: Puzzle, grid: Grid, timeout: float | None) -> list[Step]:
        return next_idea(puzzle, grid, Deadline(timeout, "finding a hint"))

    def stored_hints(self, puzzle: Puzzle) -> tuple[list[Step], bool]:
        return explain(puzzle), solve(puzzle).status == "unique"

    def measure(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning:
        if argument := counting_argument(puzzle):
            return LineOfReasoning(1, 0, 0, graded_score(argument.grade, 1))
        return measured(Walk(puzzle, clock).moves(), puzzle.difficulty)
