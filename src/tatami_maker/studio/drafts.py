"""The Make screen's draft: as a puzzle, and as a file.

A draft is what the page holds: `game`, `title`, the drawn `grid`, Noku's `rule`, a Tomoku's `given` tiles and
`hidden` clues and, until the board is changed, the `source` text of the puzzle that was generated or opened.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import read_sketch
from tatami_maker.grid.board import Tile, tiles
from tatami_maker.grid.text import check_board
from tatami_maker.puzzles import Puzzle, grade, parse_puzzle, puzzle_to_toml, solve, tomoku_of
from tatami_maker.puzzles.puzzle import NOKU_RULES, Game, find_game
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.puzzles.storage import is_drawing
from tatami_maker.studio.calls import file, quietly, uploaded_text
from tatami_maker.studio.play import PATIENCE
from tatami_maker.support.files import MARK
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress

Draft = Mapping[str, Any]

GRADING = 5  # Seconds.
_DRAWING = "# The studio reopens this as: "  # In a file, before a draft as JSON.


def is_drawn_whole(game: Game) -> bool:
    """Whether its puzzle is made from a whole covering, whose tiles its clues count."""
    return "own" in game.options


def _drawn(draft: Draft) -> Puzzle:
    game, grid = find_game(draft["game"]), tuple(draft["grid"])
    check_board(grid)
    if is_drawn_whole(game) and "." in "".join(grid):
        raise InputError("a Tomoku is made from a whole covering", "cover the rest of the board first")
    if not (draft.get("given") or draft.get("hidden")):
        return game.from_drawing(grid, draft.get("rule") or "plain")
    given = [Tile(*tile) for tile in draft.get("given", ())]
    hidden = [(line, index) for line, index in draft.get("hidden", ())]
    with quietly():  # The verdict says whether it is ambiguous.
        return tomoku_of(grid, given=given, hidden=hidden, timeout=PATIENCE)


def puzzle_of(draft: Draft) -> Puzzle:
    """The puzzle that a draft stands for."""
    puzzle = parse_puzzle(draft["source"]) if draft.get("source") else _drawn(draft)
    return replace(puzzle, title=draft.get("title", ""))


def draft_of(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle that counts a covering's tiles is edited as that covering."""
    if max(puzzle.size) > MAX_SIDE:
        raise InputError(f"the studio draws boards up to {MAX_SIDE}x{MAX_SIDE}", "open a smaller puzzle")
    draft: dict[str, Any] = {
        "game": puzzle.game,
        "title": puzzle.title,
        "rule": puzzle.rule,
        "grid": puzzle.board,
    }
    if puzzle.rows or (puzzle.tiles and puzzle.kind.has_monominoes and not puzzle.kind.gives_tiles):
        draft["grid"] = next(iter(solve(puzzle, PATIENCE).solutions), puzzle.board)
    if puzzle.rows:
        lines = {"row": puzzle.rows, "column": puzzle.columns}
        hidden = [
            (line, at) for line, clues in lines.items() for at, clue in enumerate(clues) if clue is None
        ]
        draft |= {"given": list(tiles(puzzle.board)), "hidden": hidden}
    return draft | {"source": puzzle_to_toml(puzzle)}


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
    opened = draft_of(puzzle)
    if not is_drawing(text):  # The saved drawing counts only if the file has not been edited since.
        return opened | {"grid": drawing["grid"]} if drawing and _is_drawing_of(drawing, puzzle) else opened
    marks, game = "".join(puzzle.board), find_game(draft["game"])
    unsuited = (is_drawn_whole(game) and "." in marks) or ("o" in marks and not game.has_monominoes)
    return opened | {"source": None, "grid": puzzle.board, "game": puzzle.game if unsuited else game.name}


def puzzle_file(draft: Draft, *, progress: Progress) -> dict[str, Any]:
    """The draft as a puzzle file. A drawing that the puzzle alone would not bring back goes in a comment."""
    try:
        puzzle = finished(draft)
        text = puzzle_to_toml(puzzle)
        reopened = draft_of(puzzle)["grid"]
    except (InputError, LimitError):
        notify("this is not a whole puzzle yet, so the file holds your drawing alone. Open it here to go on")
        return file(
            f"{file_stem(draft)}-unfinished.toml", f"# {MARK}: an unfinished puzzle.\n{_drawing_line(draft)}"
        )
    return file(
        f"{file_stem(draft)}.toml", text if reopened == tuple(draft["grid"]) else text + _drawing_line(draft)
    )
