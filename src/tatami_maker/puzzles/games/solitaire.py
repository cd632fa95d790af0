"""What the games for one player share: the aim is to cover the board, and deduction explains how."""

from collections.abc import Iterator

from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, union, without
from tatami_maker.grid.board import Grid, Tile, area, tile_set
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.sampling import Rng
from tatami_maker.language import _
from tatami_maker.puzzles.explaining import deduced_steps, explain, graded_score, measured, why_impossible
from tatami_maker.puzzles.faults import faults, square_fault
from tatami_maker.puzzles.grading import deduce, footholds, has_foothold, is_obvious, is_unique, tier_needed
from tatami_maker.puzzles.hints import next_idea
from tatami_maker.puzzles.impossible import counting_argument
from tatami_maker.puzzles.model import Model, model
from tatami_maker.puzzles.puzzle import Game, LineOfReasoning, Puzzle, Solution, Stage
from tatami_maker.puzzles.reasoning.moves import is_plain_step
from tatami_maker.puzzles.reasoning.position import size
from tatami_maker.puzzles.reasoning.walk import FEW_TRIALS, TooLong, Walk
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.puzzles.solving import find_solutions, solve
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

_FEWEST_STEPS = 4  # Seeing that a clash is the answer counts as one.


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

    def measure_if_good(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning | None:
        """A good puzzle opens with a plain step, has no long hint, and takes several steps."""
        if not has_foothold(model(puzzle)) or counting_argument(puzzle):
            return None
        try:
            moves = list(Walk(puzzle, clock, FEW_TRIALS if self.is_deduced else None).moves())
        except TooLong:
            return None
        line = measured(moves, puzzle.difficulty)
        is_long_enough = line.steps + puzzle.unsolvable >= min(_FEWEST_STEPS, area(puzzle.board) // 4)
        return line if is_plain_step(moves[0]) and is_long_enough and line.look_aheads <= FEW_TRIALS else None

    def needs(self, puzzle: Puzzle) -> Supply:
        given, blanks = tile_set(puzzle.board), "".join(puzzle.board).count("#")
        if used := puzzle.exact_tiles or next(map(tile_set, solve(puzzle).solutions), None):
            monominoes, dominoes = used.monominoes, used.vertical + used.horizontal
        else:  # Enough to follow the proof, and to go on trying.
            monominoes = tile_set(explain(puzzle)[-1].grid).monominoes
            dominoes = (area(puzzle.board) - given.monominoes) // 2
        return Supply(monominoes, dominoes, blanks, given.monominoes, given.vertical + given.horizontal)

    def with_given(
        self, recipe: Recipe, choices: Options, rng: Rng, clock: Deadline, needed: Options = NOTHING
    ) -> Puzzle | None:
        """One try at a puzzle with a foothold whose given tiles are the `needed` ones and some of `choices`.

        Unless the puzzle is to be impossible, `choices` is its solution.
        """
        lattice, grade = Lattice(recipe.region), recipe.difficulty or "hard"
        options = lattice.lay(lattice.start(monominoes=self.has_monominoes), needed)
        more = recipe.given - size(needed)
        for given, start in footholds(
            Model(lattice, options, NO_QUOTAS), without(choices, needed), more, rng
        ):
            if recipe.unsolvable:
                suits = not is_obvious(start) and deduce(start, clock, grade) == (grade, None)
            else:
                suits = is_unique(start, clock) and tier_needed(start, clock, grade, choices) == grade
            if suits:
                board = lattice.grid(union(given, needed))
                return Puzzle(self.name, board, difficulty=recipe.difficulty, unsolvable=recipe.unsolvable)
        return None
