"""A puzzle's explanation, and the measure of how long and how hard it is."""

from tatami_maker.puzzles.puzzle import LineOfReasoning, Puzzle
from tatami_maker.puzzles.reasoning.hint_text import tell
from tatami_maker.puzzles.reasoning.walk import Walk
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

_TRIAL_SCORE = 4  # Finding a place to try is about as much work as four plain steps.


def explain(puzzle: Puzzle, timeout: float | None = None) -> list[Step]:
    """The steps that solve a puzzle, or that end in the clash if it has no solution. For Noku, the winning moves."""
    return puzzle.kind.explain(puzzle, timeout)


def deduced_steps(puzzle: Puzzle, clock: Deadline) -> list[Step]:
    """Every step of a puzzle for one player."""
    steps = []
    for move in Walk(puzzle, clock).moves():
        clock.check()
        steps.append(tell(move))
    return steps


def measure_walk(puzzle: Puzzle, clock: Deadline) -> LineOfReasoning:
    """The measure of `deduced_steps`."""
    moves = Walk(puzzle, clock).moves()
    most = run = 0
    for move in moves:
        run += len(move.failing)
        most, run = max(most, run), 0 if move.facts else run
    trials = sum(len(move.failing) for move in moves)
    score = len(moves) + _TRIAL_SCORE * trials + sum(move.depth for move in moves)
    return LineOfReasoning(len(moves), most, trials, score)


def line_of_reasoning(puzzle: Puzzle, timeout: float | None = None) -> LineOfReasoning:
    """The measure of what `explain` gives, without the work of wording it. A game for two is one step."""
    return puzzle.kind.measure(puzzle, Deadline(timeout, "measuring"))
