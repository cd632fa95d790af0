"""The Make screen's functions.

A draft is what the page holds: `game`, `title`, the drawn `grid`, Noku's `rule` and, until the board is changed,
the `source` text of the puzzle that was generated or opened.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import features
from tatami_maker.grid.board import Grid
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.text import check_board
from tatami_maker.player.data import puzzle_data
from tatami_maker.puzzles import Puzzle, grade, parse_puzzle, puzzle_to_toml, solve
from tatami_maker.puzzles.options import PUZZLE, SIZE, make_puzzles
from tatami_maker.puzzles.puzzle import ALL_GAMES, find_game
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.puzzles.storage import is_drawing
from tatami_maker.studio.calls import file, form_fields, form_values, uploaded_text
from tatami_maker.studio.play import PATIENCE, playable
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import listening
from tatami_maker.support.progress import Progress

Draft = Mapping[str, Any]

GRADING = 5  # Seconds.
_TITLE = next(option for option in PUZZLE if option.name == "title")
_ON_FORMS: dict[str, dict[str, Any]] = {
    "difficulty": {"help": ""},
    "seed": {"default": None, "help": "Same seed, same puzzle. Empty is a new one each time."},
}
_RECIPE = tuple(
    replace(option, **_ON_FORMS.get(option.name, {}))
    for option in PUZZLE
    if option.name not in ("count", "title")
)


def forms() -> dict[str, Any]:
    """The games, and the fields of each form."""
    from tatami_maker.studio.printouts import declared

    games = [
        {
            "name": game.name,
            "title": game.title,
            "hasClues": "own" in game.options,
            "hasMonominoes": game.has_monominoes,
            "advice": game.drawing_advice,
        }
        for game in ALL_GAMES.values()
    ]
    placeholders = {"difficulty": "the easiest", "rule": "plain"}
    recipe = [field | {"placeholder": placeholders.get(field["name"])} for field in form_fields(_RECIPE)]
    basics = form_fields([replace(SIZE, help=""), replace(_TITLE, help="")])
    return {"games": games, "basics": basics, "recipe": recipe, "printouts": declared()}


def size(size: str) -> tuple[int, int]:
    """The rows and columns of a size as typed."""
    rows, columns = SIZE.read(size or None)
    return rows, columns


def puzzle_of(draft: Draft) -> Puzzle:
    """The puzzle that a draft stands for."""
    if draft.get("source"):
        puzzle = parse_puzzle(draft["source"])
    else:
        check_board(grid := tuple(draft["grid"]))
        with listening(lambda notice: None):  # The verdict says whether it is ambiguous.
            puzzle = find_game(draft["game"]).from_drawing(grid, draft.get("rule") or "plain")
    return replace(puzzle, title=draft["title"])


def _draft_of(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle whose clues count a covering's tiles is edited as that covering."""
    if max(puzzle.size) > MAX_SIDE:
        raise InputError(
            f"the studio draws boards up to {MAX_SIDE}x{MAX_SIDE}", "use tatami solve for this one"
        )
    grid = puzzle.board
    if (puzzle.rows or puzzle.tiles) and puzzle.kind.has_monominoes and not puzzle.kind.gives_tiles:
        grid = next(iter(solve(puzzle, PATIENCE).solutions), grid)
    source = puzzle_to_toml(puzzle)
    return {"game": puzzle.game, "title": puzzle.title, "grid": grid, "rule": puzzle.rule, "source": source}


def generate(
    game: str, title: str, region: Sequence[str], typed: Mapping[str, Any], *, progress: Progress
) -> dict[str, Any]:
    """The draft of a new puzzle on a region."""
    values = form_values(_RECIPE, typed) | {"title": title}
    counts = [values[name] for name in ("monominoes", "vertical", "horizontal")]
    if not (values["difficulty"] or find_game(game).is_deduced or values["equal"]) and counts == [None] * 3:
        values["difficulty"] = "easy"  # With nothing asked of it, the puzzle would be the bare board.
    return _draft_of(make_puzzles(game, tuple(region), values, timeout=3 * PATIENCE, progress=progress)[0])


def open_file(upload: Mapping[str, str], game: str, *, progress: Progress) -> dict[str, Any]:
    """The draft of a puzzle file. A bare drawing goes on the board, for `game` if that suits it."""
    text = uploaded_text(upload)
    puzzle = parse_puzzle(text, upload["name"])
    if not is_drawing(text):
        return _draft_of(puzzle)
    drawn, kind = "".join(puzzle.board), find_game(game)
    unsuited = ("own" in kind.options and set(drawn) & set(".#")) or (
        "o" in drawn and not kind.has_monominoes
    )
    return _draft_of(puzzle) | {
        "source": None,
        "grid": puzzle.board,
        "game": puzzle.game if unsuited else game,
    }


def finish(draft: Draft, seed: int, *, progress: Progress) -> dict[str, Any]:
    """The draft with the rest of its board covered, in one of the ways that there are."""
    game, grid = find_game(draft["game"]), tuple(draft["grid"])
    solutions = solve(Puzzle("consultant" if game.has_monominoes else game.name, grid), PATIENCE).solutions
    if not solutions:
        raise InputError("nobody can cover the rest of this board", "lift some tiles or change the region")
    varied = game.has_monominoes and random_covering(
        grid, Rng(seed), Deadline(PATIENCE, "covering the board")
    )
    return {
        "game": game.name,
        "title": draft["title"],
        "grid": varied or solutions[0],
        "rule": draft.get("rule"),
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
        "puzzle": puzzle_data(puzzle, answer.status != "none") | {"source": puzzle_to_toml(puzzle)},
        "status": answer.status,
        "solutions": [_dissected(grid) for grid in solutions],
        "remark": puzzle.kind.remark(puzzle, answer.status),
    }


def grade_of(source: str, *, progress: Progress) -> str:
    """A puzzle's grade, in a word."""
    try:
        return grade(parse_puzzle(source), GRADING) or "none"
    except LimitError:
        return "unknown"


def finished(draft: Draft) -> Puzzle:
    """A draft's puzzle, to keep: a drawn one gets its grade, and says so if it is meant to be impossible."""
    puzzle = puzzle_of(draft)
    if draft.get("source") or puzzle.id:
        return puzzle
    impossible = puzzle.kind.may_be_impossible and solve(puzzle, PATIENCE).status == "none"
    puzzle = replace(puzzle, unsolvable=impossible)
    with suppress(LimitError):
        puzzle = replace(puzzle, difficulty=grade(puzzle, GRADING))
    return puzzle


def file_stem(puzzle: Puzzle) -> str:
    """A name for a puzzle's files, of letters, digits and dashes."""
    words = re.findall(r"[^\W_]+", puzzle.title.lower())
    return "-".join(words)[:60] or "{}-{}x{}".format(puzzle.game, *puzzle.size)


def puzzle_file(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft as a puzzle file."""
    puzzle = finished(draft)
    return file(f"{file_stem(puzzle)}.toml", puzzle_to_toml(puzzle))


def to_play(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft as the Play screen takes it."""
    return playable(finished(draft))


def printout(kind: str, draft: Draft, typed: Mapping[str, Any], *, progress: Progress) -> dict[str, Any]:
    """The files of a printout, with pictures of their first pages."""
    from tatami_maker.studio.printouts import make_printout

    def own() -> tuple[Puzzle, str]:
        puzzle = finished(draft)
        return puzzle, file_stem(puzzle)

    return make_printout(kind, typed, own, progress)


CALLS = {"forms": forms, "size": size}
JOBS = {
    "generate": generate,
    "open": open_file,
    "finish": finish,
    "examine": examine,
    "grade": grade_of,
    "file": puzzle_file,
    "playable": to_play,
    "printout": printout,
}
