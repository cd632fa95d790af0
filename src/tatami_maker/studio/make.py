"""The Make screen's functions.

A draft is what the page holds: `game`, `title`, the drawn `grid`, Noku's `rule`, a Tomoku's `given` tiles and
`hidden` clues and, until the board is changed, the `source` text of the puzzle that was generated or opened.
"""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import features, read_sketch
from tatami_maker.grid.board import Grid, Tile, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.text import check_board
from tatami_maker.player.data import puzzle_data
from tatami_maker.puzzles import Puzzle, grade, parse_puzzle, puzzle_to_toml, solve, tomoku_of
from tatami_maker.puzzles.options import PUZZLE, SIZE, make_puzzles
from tatami_maker.puzzles.puzzle import ALL_GAMES, DIFFICULTIES, NOKU_RULES, Game, find_game
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.puzzles.storage import is_drawing
from tatami_maker.studio.calls import Typed, file, form_fields, form_values, quietly, uploaded_text
from tatami_maker.studio.play import PATIENCE, playable
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.files import MARK
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress

Draft = Mapping[str, Any]

GRADING = 5  # Seconds.
_TRYING = 3  # Seconds to find out whether a grade can be made.
_DRAWING = "# The studio reopens this as: "  # In a file, before a draft as JSON.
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


def _is_drawn_whole(game: Game) -> bool:
    """Whether its puzzle is made from a whole covering, whose tiles its clues count."""
    return "own" in game.options


def forms() -> dict[str, Any]:
    """The games, and the fields of each form."""
    games = [
        {
            "name": game.name,
            "title": game.title,
            "hasClues": _is_drawn_whole(game),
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


def _drawn(draft: Draft) -> Puzzle:
    game, grid = find_game(draft["game"]), tuple(draft["grid"])
    check_board(grid)
    if _is_drawn_whole(game) and "." in "".join(grid):
        raise InputError("a Tomoku is made from a whole covering", "cover the rest of the board first")
    if not (draft.get("given") or draft.get("hidden")):
        return game.from_drawing(grid, draft.get("rule") or "plain")
    given, hidden = (
        [Tile(*tile) for tile in draft.get("given", ())],
        list(map(tuple, draft.get("hidden", ()))),
    )
    with quietly():  # The verdict says whether it is ambiguous.
        return tomoku_of(grid, given=given, hidden=hidden, timeout=PATIENCE)


def puzzle_of(draft: Draft) -> Puzzle:
    """The puzzle that a draft stands for."""
    puzzle = parse_puzzle(draft["source"]) if draft.get("source") else _drawn(draft)
    return replace(puzzle, title=draft.get("title", ""))


def _draft_of(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle that counts a covering's tiles is edited as that covering."""
    if max(puzzle.size) > MAX_SIDE:
        raise InputError(f"the studio draws boards up to {MAX_SIDE}x{MAX_SIDE}", "open a smaller puzzle")
    draft = {"game": puzzle.game, "title": puzzle.title, "rule": puzzle.rule, "grid": puzzle.board}
    if puzzle.rows or (puzzle.tiles and puzzle.kind.has_monominoes and not puzzle.kind.gives_tiles):
        draft["grid"] = next(iter(solve(puzzle, PATIENCE).solutions), puzzle.board)
    if puzzle.rows:
        lines = {"row": puzzle.rows, "column": puzzle.columns}
        hidden = [
            (line, at) for line, clues in lines.items() for at, clue in enumerate(clues) if clue is None
        ]
        draft |= {"given": list(tiles(puzzle.board)), "hidden": hidden}
    return draft | {"source": puzzle_to_toml(puzzle)}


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
    draft = _draft_of(_generated(game, region, typed, seed, 3 * PATIENCE, progress))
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


def _drawing_line(draft: Draft) -> str:
    kept = {
        name: draft[name] for name in ("game", "title", "rule", "grid", "given", "hidden") if draft.get(name)
    }
    return f"{_DRAWING}{json.dumps(kept)}\n"


def _saved_drawing(text: str) -> dict[str, Any] | None:
    """The draft in a file's `_DRAWING` line, unless there is none or it is damaged."""
    line = next((line for line in text.splitlines() if line.startswith(_DRAWING)), "")
    try:
        saved = json.loads(line.removeprefix(_DRAWING))
        grid = read_sketch("\n".join(saved["grid"]), "the drawing").grid
        lines = [
            [line, at]
            for line, count in (("row", len(grid)), ("column", len(grid[0])))
            for at in range(count)
        ]
        draft = {
            "game": find_game(saved["game"]).name,
            "title": str(saved.get("title", "")),
            "rule": saved.get("rule") if saved.get("rule") in NOKU_RULES else "plain",
            "grid": grid,
            "given": [tile for tile in tiles(grid) if list(tile) in saved.get("given", ())],
            "hidden": [line for line in lines if line in saved.get("hidden", ())],
        }
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return None
    return draft if max(len(grid), len(grid[0])) <= MAX_SIDE else None


def _is_drawing_of(drawing: Draft, puzzle: Puzzle) -> bool:
    try:
        drawn = _drawn(drawing)
    except InputError:
        return False
    return all(
        getattr(drawn, part) == getattr(puzzle, part)
        for part in ("game", "board", "rows", "columns", "tiles")
    )


def open_file(upload: Mapping[str, str], draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft of a puzzle file. A bare drawing goes on the board, for the present game if that suits it."""
    text = uploaded_text(upload)
    drawing = _saved_drawing(text)
    if drawing and all(line.startswith("#") for line in text.split("\n") if line.strip()):
        return drawing
    try:
        puzzle = parse_puzzle(text, upload["name"])
    except InputError as error:
        error.field = None  # It is the file's, not the form's.
        raise
    opened = _draft_of(puzzle)
    if not is_drawing(text):  # The saved drawing counts only if the file has not been edited since.
        return opened | {"grid": drawing["grid"]} if drawing and _is_drawing_of(drawing, puzzle) else opened
    marks, game = "".join(puzzle.board), find_game(draft["game"])
    unsuited = (_is_drawn_whole(game) and "." in marks) or ("o" in marks and not game.has_monominoes)
    return opened | {"source": None, "grid": puzzle.board, "game": puzzle.game if unsuited else game.name}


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


def file_stem(draft: Draft) -> str:
    """A name for a draft's files, of letters, digits and dashes."""
    words = re.findall(r"[^\W_]+", draft["title"].lower())
    return (
        "-".join(words)[:60]
        or f"{find_game(draft['game']).name}-{len(draft['grid'])}x{len(draft['grid'][0])}"
    )


def puzzle_file(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft as a puzzle file. A drawing that the puzzle alone would not bring back goes in a comment."""
    try:
        puzzle = finished(draft)
        text = puzzle_to_toml(puzzle)
        reopened = _draft_of(puzzle)["grid"]
    except (InputError, LimitError):
        notify("this is not a whole puzzle yet, so the file holds your drawing alone. Open it here to go on")
        return file(
            f"{file_stem(draft)}-unfinished.toml", f"# {MARK}: an unfinished puzzle.\n{_drawing_line(draft)}"
        )
    return file(
        f"{file_stem(draft)}.toml", text if reopened == tuple(draft["grid"]) else text + _drawing_line(draft)
    )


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
