"""Checking a puzzle before it is printed, and finding the answer to print with it."""

from tatami_maker.errors import InputError
from tatami_maker.puzzles.puzzle import Puzzle, Solution
from tatami_maker.support.notices import notify


def _fault(puzzle: Puzzle, answer: Solution) -> tuple[str, str, bool] | None:
    """What is wrong, how to put it right, and whether the game can be played even so."""
    game = puzzle.kind
    if puzzle.unsolvable:
        if answer.status in ("unique", "multiple"):
            return "is marked unsolvable, but it has a solution", "remove unsolvable = true", False
        return None
    if answer.status == "none":
        fix = "correct it, or add unsolvable = true if that is its point"
        return "is unsolvable: it has no solution", fix, game.asks_if_possible
    if answer.status == "multiple" and game.is_deduced:
        fix = "see two with tatami solve, and change it"
        return "is ambiguous: it has more than one solution", fix, not game.must_be_unique
    return None


def vet(puzzle: Puzzle, *, force: bool | None, timeout: float | None, name: str = "") -> Solution | None:
    """Solve a puzzle, and refuse or warn of one that is unsolvable or ambiguous.

    A game for two has an answer only if it is a graded endgame. `force` is None where the user has no such
    option. `name` is what a message calls the puzzle.
    """
    answer = puzzle.kind.answer(puzzle, timeout)
    if answer and (fault := _fault(puzzle, answer)):
        problem, fix, playable = fault
        cause = f"{name or f'this {puzzle.game} puzzle'} {problem}"
        if not (force or playable):
            raise InputError(cause, fix if force is None else f"{fix}; pass `force` to draw it anyway")
        notify(f"{cause}; {fix}")
    return answer
