"""A puzzle's explanation, and the measure of how long and how hard it is."""

from typing import NamedTuple

from tatami_maker.puzzles.noku.advice import advise
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.hint_text import tell
from tatami_maker.puzzles.reasoning.moves import Move
from tatami_maker.puzzles.reasoning.walk import Walk
from tatami_maker.puzzles.steps import DEDUCTIONS, Step
from tatami_maker.support.deadline import Deadline

__all__ = ["DEDUCTIONS", "LineOfReasoning", "Step", "explain", "line_of_reasoning"]

_TRIAL_SCORE = 4  # Finding a place to try is about as much work as four plain steps.


class LineOfReasoning(NamedTuple):
    """How much reasoning a puzzle takes."""

    steps: int
    look_aheads: int  # The most tiles that any one hint tries.
    trials: int  # The tiles tried in all.
    score: int  # Higher is harder. It orders the puzzles of one game and grade.


def explain(puzzle: Puzzle, timeout: float | None = None) -> list[Step]:
    """The steps that solve a puzzle, or that end in the clash if it has no solution. For Noku, the winning moves."""
    if puzzle.kind.players == 2:
        return [advise(puzzle.board, puzzle.rule, timeout)]
    clock = Deadline(timeout, "explaining")
    steps = []
    for move in Walk(puzzle, clock).moves():
        clock.check()
        steps.append(tell(move))
    return steps


def _measured(moves: list[Move]) -> LineOfReasoning:
    most = run = 0
    for move in moves:
        run += len(move.failing)
        most, run = max(most, run), 0 if move.facts else run
    trials = sum(len(move.failing) for move in moves)
    score = len(moves) + _TRIAL_SCORE * trials + sum(move.depth for move in moves)
    return LineOfReasoning(len(moves), most, trials, score)


def line_of_reasoning(puzzle: Puzzle, timeout: float | None = None) -> LineOfReasoning:
    """The measure of what `explain` gives, without the work of wording it. A game for two is one step."""
    if puzzle.kind.players == 2:
        return LineOfReasoning(1, 0, 0, sum(line.count(".") for line in puzzle.board))
    return _measured(Walk(puzzle, Deadline(timeout, "measuring")).moves())
