"""Puzzle files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tatami_maker.errors import InputError, LimitError, suggest
from tatami_maker.grid.board import Grid, TileSet, rectangle, tiles
from tatami_maker.grid.parser import is_drawing, read_sketch
from tatami_maker.grid.text import checked_grid, parse_grid
from tatami_maker.puzzles.clues import check_room, is_whole, read_clues
from tatami_maker.puzzles.generating import grade, remake
from tatami_maker.puzzles.ids import is_id, parse_id
from tatami_maker.puzzles.puzzle import ALL_GAMES, DIFFICULTIES, Clues, Puzzle, find_game
from tatami_maker.puzzles.solving import solve
from tatami_maker.support.files import MARK, decode_text, parse_toml, read_text, write_file, write_files
from tatami_maker.support.notices import notify
from tatami_maker.support.resources import data_folder

FORMAT = 1

_KEYS = (
    "format",
    "game",
    "title",
    "difficulty",
    "id",
    "rule",
    "unsolvable",
    "rows",
    "columns",
    "board",
    "tiles",
)
_CLUES_A_LINE = 6
_SECONDS = 10.0  # For each search. Opening a file must not hang, whatever has been drawn in it.


@contextmanager
def _in_file(source: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error.cause}", error.fix, field=error.field) from None


def _refuse_unknown(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"there is no key {key!r}", suggest(key, known))


def _text(table: dict[str, Any], key: str, default: str = "") -> str:
    value = table.get(key, default)
    if not isinstance(value, str):
        raise InputError(f"{key} must be text", f'write {key} = "..."', field=key)
    return value


def _tiles(table: dict[str, Any]) -> TileSet | None:
    listed = table.get("tiles")
    if listed is None:
        return None
    if isinstance(listed, dict):
        _refuse_unknown(listed, TileSet._fields)
    if not isinstance(listed, dict) or not all(map(is_whole, listed.values())):
        fix = "write tiles = { monominoes = 2, vertical = 3, horizontal = 4 }"
        raise InputError("tiles needs whole numbers", fix, field="tiles")
    return TileSet(*(int(listed.get(key, 0)) for key in TileSet._fields))


def board_text(table: dict[str, Any]) -> str:
    """The `board` of a TOML table, which is one text or a list of rows."""
    board = table.get("board")
    if isinstance(board, list) and all(isinstance(row, str) for row in board):
        return "\n".join(board)
    if not isinstance(board, str):
        raise InputError("it needs a board", 'draw one row a line between board = """ and """', field="board")
    return board


def _from_table(table: dict[str, Any], document: str) -> Puzzle:
    if table.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise InputError(
            f"it has format {table['format']!r} and this version reads format {FORMAT}",
            "upgrade tatami-maker",
        )
    _refuse_unknown(table, _KEYS)
    if "game" not in table:
        raise InputError("it names no game", f'add a line such as game = "tomoku" ({", ".join(ALL_GAMES)})')
    game = find_game(_text(table, "game"))
    unsolvable = table.get("unsolvable", False)
    if not isinstance(unsolvable, bool):
        raise InputError("unsolvable must be true or false", "write it without quotes", field="unsolvable")
    difficulty, puzzle_id = _text(table, "difficulty") or None, _text(table, "id")
    sketch = read_sketch(board_text(table), "the board", document) if "board" in table else None
    rows, columns = read_clues(
        table.get("rows", []), table.get("columns", []), sketch.grid if sketch else None
    )
    if rows:
        board = checked_grid(sketch) if sketch else rectangle(len(rows), len(columns))
    else:
        drawn = game.from_file(sketch)
        board, rows, columns = drawn.board, drawn.rows, drawn.columns
        difficulty, puzzle_id = difficulty or drawn.difficulty, puzzle_id or drawn.id
    puzzle = Puzzle(
        game.name, board, rows, columns, _tiles(table), _text(table, "title"), difficulty, puzzle_id,
        _text(table, "rule", "plain"), unsolvable,
    )  # fmt: skip
    if not unsolvable:
        check_room(puzzle)
    return puzzle


def _as_written(text: str, source: str) -> Puzzle:
    if is_drawing(text):
        board = parse_grid(text, source)
        return Puzzle("consultant" if tiles(board) else "oku", board)
    table = parse_toml(text.lstrip("\ufeff"), source)
    with _in_file(source):
        return _from_table(table, text)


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


def _refreshed(puzzle: Puzzle, source: str) -> Puzzle:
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


def parse_puzzle(text: str, source: str = "the puzzle") -> Puzzle:
    """The puzzle in the text of a puzzle file. A bare grid is an Oku, or a Consultant if it has tiles.

    A puzzle that was edited after it was generated is graded afresh and loses its id, with a notice.
    """
    return _refreshed(_as_written(text, source), source)


def decode_puzzle(data: bytes, name: str) -> Puzzle:
    """The puzzle in the bytes of a file. `name` is what messages call it."""
    return parse_puzzle(decode_text(data, name), name)


def load_puzzle(path: str | Path) -> Puzzle:
    """The puzzle in a file."""
    return parse_puzzle(read_text(path), str(path))


def load_starter(path: Path) -> Puzzle:
    """A puzzle that ships with the package. Tests vouch for its encoding and its id."""
    return _as_written(path.read_text("utf-8"), path.name)


def load_attempt(path: str | Path) -> Grid:
    """A player's grid, bare or as a puzzle file's board. Its faults are left for `check_attempt` to name."""
    text = read_text(path)
    if is_drawing(text):
        return read_sketch(text, str(path)).grid
    table = parse_toml(text, str(path))
    with _in_file(str(path)):
        return read_sketch(board_text(table), "the board", text).grid


def puzzle_to_toml(puzzle: Puzzle) -> str:
    """The text of a puzzle's file."""
    import tomlkit  # Only here, since most commands only read.

    def clue_array(clues: Clues) -> Any:
        array = tomlkit.array()
        for at in range(0, len(clues), _CLUES_A_LINE):
            array.add_line(
                *(list(clue) if clue else "?" for clue in clues[at : at + _CLUES_A_LINE]), indent="  "
            )
        array.add_line(indent="")
        return array

    file = tomlkit.document().add(tomlkit.comment(MARK)).add("format", tomlkit.item(FORMAT))
    words = {"game": puzzle.game, "title": puzzle.title, "difficulty": puzzle.difficulty, "id": puzzle.id}
    file.update({key: value.encode(errors="replace").decode() for key, value in words.items() if value})
    if "rule" in puzzle.kind.options:
        file["rule"] = puzzle.rule
    if puzzle.unsolvable:
        file["unsolvable"] = True
    if puzzle.tiles:
        counts = ", ".join(f"{key} = {number}" for key, number in puzzle.tiles._asdict().items())
        file["tiles"] = tomlkit.value(f"{{ {counts} }}")
    if puzzle.rows:
        file.add(tomlkit.comment("Squares covered by [vertical, horizontal, monomino]."))
        file.update(rows=clue_array(puzzle.rows), columns=clue_array(puzzle.columns))
    if not puzzle.rows or puzzle.board != rectangle(*puzzle.size):
        file["board"] = tomlkit.value("\n".join(['"""', *puzzle.board, '"""']))
    return file.as_string()


def save_puzzle(puzzle: Puzzle, path: str | Path, *, overwrite: bool = False) -> Path:
    """Write a puzzle's file."""
    return write_file(path, puzzle_to_toml(puzzle), overwrite=overwrite, kind="puzzle")


def save_puzzles(puzzles: list[Puzzle], folder: str | Path, *, overwrite: bool = False) -> list[Path]:
    """Write generated puzzles into a folder, each named by its id: all of them or none."""
    texts = {Path(folder, f"{puzzle.id or puzzle.game}.toml"): puzzle_to_toml(puzzle) for puzzle in puzzles}
    write_files(texts, overwrite=overwrite, kind="puzzle")
    return list(texts)


def starter_puzzles() -> dict[str, Puzzle]:
    """The puzzles that ship with the package, by name, in order of game, grade and size."""
    found = {path.stem: load_starter(path) for path in data_folder("overlays").glob("*.toml")}

    def order(name: str) -> tuple:
        puzzle = found[name]
        return (
            list(ALL_GAMES).index(puzzle.game),
            (None, *DIFFICULTIES).index(puzzle.difficulty),
            puzzle.size,
            name,
        )

    return {name: found[name] for name in sorted(found, key=order)}
