"""The Make screen: its forms, generating, and the verdict on a draft."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import features
from tatami_maker.grid.board import Grid
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.text import check_board
from tatami_maker.player.data import puzzle_data
from tatami_maker.puzzles import Puzzle, grade, solve
from tatami_maker.puzzles.options import PUZZLE, SIZE, make_puzzles
from tatami_maker.puzzles.puzzle import ALL_GAMES, DIFFICULTIES, find_game
from tatami_maker.studio.calls import Typed, form_fields, form_values
from tatami_maker.studio.drafts import (
    GRADING,
    Draft,
    draft_of,
    finished,
    is_drawn_whole,
    open_file,
    puzzle_file,
    puzzle_of,
)
from tatami_maker.studio.play import PATIENCE, playable
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress

_TRYING = 3  # Seconds to find out whether a grade can be made.
_TITLE = next(option for option in PUZZLE if option.name == "title")
_ON_FORMS: dict[str, dict[str, Any]] = {
    "difficulty": {"help": "Default: the easiest."},
    "rule": {
        "default": "plain",
        "help": "Any legal tile (plain), or only one that leaves the board completable.",
    },
    "seed": {"default": None, "help": "Same seed, same puzzle. Empty is a new one each time."},
}
_RECIPE = tuple(
    replace(option, **_ON_FORMS.get(option.name, {}))
    for option in PUZZLE
    if option.name not in ("count", "title")
)


def forms() -> dict[str, Any]:
    """The games, and the fields of each form."""
    games = [
        {
            "name": game.name,
            "title": game.title,
            "hasClues": is_drawn_whole(game),
            "hasMonominoes": game.has_monominoes,
            "advice": game.drawing_advice,
        }
        for game in ALL_GAMES.values()
    ]
    basics = form_fields([replace(SIZE, help=""), replace(_TITLE, help="")])
    return {"games": games, "basics": basics, "recipe": form_fields(_RECIPE)}


def size(size: str) -> tuple[int, int]:
    """The rows and columns of a size as typed."""
    rows, columns = SIZE.read(size or None)
    return rows, columns


def _generated(
    game: str, region: Sequence[str], typed: Typed, seed: int, timeout: float, progress: Progress
) -> Puzzle:
    values = form_values(_RECIPE, typed)
    counts = [values[name] for name in ("monominoes", "vertical", "horizontal")]
    if not (values["difficulty"] or find_game(game).is_deduced or values["equal"]) and counts == [None] * 3:
        values["difficulty"] = "easy"  # With nothing asked of it, the puzzle would be the bare board.
    if values["seed"] is None:
        values["seed"] = seed
    if "rule" not in find_game(game).options:
        values["rule"] = None
    return make_puzzles(game, tuple(region), values, timeout=timeout, progress=progress)[0]


def generate(
    game: str, region: Sequence[str], typed: Typed, seed: int, *, progress: Progress
) -> dict[str, Any]:
    """The draft of a new puzzle on a region, with no title. `seed` is used if none is typed."""
    draft = draft_of(_generated(game, region, typed, seed, 3 * PATIENCE, progress))
    del draft["title"]
    return draft


def grades(game: str, region: Sequence[str], typed: Typed, *, progress: Progress) -> list[str]:
    """The grades that `generate` can make, found by trying. One that is only slow to make counts."""

    def can_be_made(difficulty: str) -> bool:
        start = time.monotonic()
        try:
            _generated(game, region, {**typed, "difficulty": difficulty}, 0, _TRYING, progress)
        except (InputError, LimitError):
            return time.monotonic() - start >= _TRYING
        return True

    return list(filter(can_be_made, DIFFICULTIES))


def finish(draft: Draft, seed: int, *, progress: Progress) -> dict[str, Any]:
    """The draft's board with the rest covered, in one of the ways that there are."""
    game, grid = find_game(draft["game"]), tuple(draft["grid"])
    check_board(grid)
    solutions = solve(Puzzle("consultant" if game.has_monominoes else game.name, grid), PATIENCE).solutions
    if not solutions:
        raise InputError("nobody can cover the rest of this board", "lift some tiles or change the region")
    varied = game.has_monominoes and random_covering(
        grid, Rng(seed), Deadline(PATIENCE, "covering the board")
    )
    return {
        "grid": varied or solutions[0],
        "given": draft.get("given", []),
        "hidden": draft.get("hidden", []),
    }


def _dissected(covering: Grid) -> dict[str, Any]:
    found = [{"name": str(one), "tiles": one.tiles, "rays": one.rays} for one in features(covering)]
    return {"grid": covering, "features": found}


def examine(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """Whether a draft has no solution, one or several, with the rays and features of up to two."""
    puzzle = puzzle_of(draft)
    answer, drawn = solve(puzzle, PATIENCE), tuple(draft["grid"])
    solutions = list(dict.fromkeys([*([drawn] if "." not in "".join(drawn) else []), *answer.solutions]))[:2]
    return {
        "puzzle": puzzle_data(puzzle, answer.status != "none"),
        "status": answer.status,
        "solutions": [_dissected(grid) for grid in solutions],
        "remark": puzzle.kind.remark(puzzle, answer.status),
    }


def grade_of(draft: Draft, *, progress: Progress) -> str:
    """A puzzle's grade, in a word."""
    try:
        return grade(puzzle_of(draft), GRADING) or "none"
    except LimitError:
        return "unknown"


def to_play(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft as the Play screen takes it."""
    return playable(finished(draft))


CALLS = {"forms": forms, "size": size}
JOBS = {
    "grades": grades,
    "generate": generate,
    "open": open_file,
    "finish": finish,
    "examine": examine,
    "grade": grade_of,
    "file": puzzle_file,
    "playable": to_play,
}
