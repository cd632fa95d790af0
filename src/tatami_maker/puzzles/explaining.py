"""A puzzle's explanation, and the measure of how long and how hard it is."""

from collections.abc import Iterable, Iterator

from tatami_maker.language import ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.impossible import counting_argument
from tatami_maker.puzzles.puzzle import DIFFICULTIES, LineOfReasoning, Puzzle
from tatami_maker.puzzles.reasoning.hint_text import tell
from tatami_maker.puzzles.reasoning.moves import Move
from tatami_maker.puzzles.reasoning.walk import Walk
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

_TRIAL_EFFORT = 4  # Finding a place to try is about as much work as four plain steps.
_GRADE_POINTS = 100


def explain(puzzle: Puzzle, timeout: float | None = None) -> list[Step]:
    """The steps that solve a puzzle, or that end in the clash if it has no solution. For Noku, the winning moves."""
    return list(puzzle.kind.explain(puzzle, Deadline(timeout, "explaining")))


def deduced_steps(puzzle: Puzzle, clock: Deadline) -> Iterator[Step]:
    """Every step of a puzzle for one player, as it is found."""
    if argument := counting_argument(puzzle):
        yield argument.step
        return
    for move in Walk(puzzle, clock).moves():
        clock.check()
        yield tell(move)


def why_impossible(puzzle: Puzzle, timeout: float | None = None) -> str:
    """The gist of why a puzzle has no solution, in the current language; empty if it has one."""
    steps = list(deduced_steps(puzzle, Deadline(timeout, "explaining")))
    if not steps or steps[-1].tiles:
        return ""
    count = sum(len(step.tiles) for step in steps)
    if any(step.trials for step in steps):
        opening = ngettext(
            "Every other way fails, so {count} more tile must be laid.",
            "Every other way fails, so {count} more tiles must be laid.",
            count,
        )
    else:
        opening = ngettext("The rule forces {count} more tile.", "The rule forces {count} more tiles.", count)
    return words.joined(opening.format(count=count) if count else "", steps[-1].sentence)


def graded_score(grade: str | None, effort: int) -> int:
    """A hundred points for each grade above easy, and fewer than a hundred more for the effort."""
    return _GRADE_POINTS * DIFFICULTIES.index(grade or "easy") + _GRADE_POINTS * effort // (
        effort + _GRADE_POINTS
    )


def measured(moves: Iterable[Move], grade: str | None) -> LineOfReasoning:
    """The measure of some moves. Without a grade, it takes that of the hardest move."""
    steps = most = run = trials = depth = hardest = 0
    for move in moves:
        run += len(move.failing)
        most, run = max(most, run), 0 if move.facts else run
        steps, trials, depth = steps + 1, trials + len(move.failing), depth + move.depth
        if move.failing or move.idea == "search":
            hardest = max(hardest, 1 if move.short else 2)
    effort = steps + _TRIAL_EFFORT * trials + depth
    return LineOfReasoning(steps, most, trials, graded_score(grade or DIFFICULTIES[hardest], effort))


def line_of_reasoning(puzzle: Puzzle, timeout: float | None = None) -> LineOfReasoning:
    """The measure of what `explain` gives, without the work of wording it. A game for two is one step."""
    return puzzle.kind.measure(puzzle, Deadline(timeout, "measuring"))
