"""Noticing that a generated puzzle has been edited, so that it is never shown under another's grade and id."""

from dataclasses import replace

from tatami_maker.errors import InputError, LimitError
from tatami_maker.puzzles.generating import grade, remake
from tatami_maker.puzzles.ids import is_id, parse_id
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.solving import solve
from tatami_maker.support.notices import notify

_SECONDS = 10.0  # For each search. Opening a file must not hang, whatever has been drawn in it.


def _content(puzzle: Puzzle) -> tuple:
    return puzzle.game, puzzle.board, puzzle.rows, puzzle.columns, puzzle.tiles, puzzle.rule


def _matches_its_id(puzzle: Puzzle) -> bool:
    try:
        recipe = parse_id(puzzle.id).recipe
        if (recipe.game, len(recipe.region), len(recipe.region[0])) != (puzzle.game, *puzzle.size):
            return False
        return _content(remake(puzzle.id, timeout=_SECONDS)) == _content(puzzle)
    except InputError:
        return False
    except LimitError:
        return True


def refreshed(puzzle: Puzzle, source: str) -> Puzzle:
    """The puzzle, or if it is not the one that its id makes, the puzzle graded afresh and without the id."""
    if not is_id(puzzle.id) or _matches_its_id(puzzle):
        return puzzle
    fresh = replace(puzzle, id="", difficulty=None)
    try:
        fresh = replace(fresh, unsolvable=puzzle.unsolvable and solve(fresh, _SECONDS).status == "none")
        fresh = replace(fresh, difficulty=grade(fresh, _SECONDS))
    except (LimitError, InputError):  # It is too large to grade, or is a Noku that allows no game.
        pass
    verdict = f"is graded afresh as {fresh.difficulty}" if fresh.difficulty else "now has no grade"
    if puzzle.unsolvable and not fresh.unsolvable:
        verdict += ", and is no longer unsolvable"
    notify(
        f"{source} has been edited since it was generated, so it loses its id and {verdict}; "
        "delete its id line and correct its difficulty to stop this notice"
    )
    return fresh
