"""Board files: a drawn region, or a figure of quadrilaterals."""

from pathlib import Path
from typing import Any

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.parser import is_drawing, read_sketch
from tatami_maker.polyforms.board import MAX_CELLS, Board
from tatami_maker.support.files import parse_toml, read_text

DATA = Path(__file__).with_name("data")

_KEYS = ("board", "corners", "cells", "title", "format")
_FARTHEST = 1e6


def example_boards() -> list[str]:
    """The names of the boards that come with the package."""
    return sorted(path.stem for path in (DATA / "boards").glob("*.toml"))


def _region(drawn: Any, source: str, document: str = "") -> Board:
    lines = [drawn] if isinstance(drawn, str) else drawn
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise InputError(
            "board must be text", 'draw it between """ and """, with . for a cell and # for a gap'
        )
    sketch = read_sketch(
        "\n".join(lines),
        source,
        document,
        tiles=False,
        square="cell",
        limit=2 * MAX_CELLS,
        skip_empty_lines=True,
    )
    return Board.region(sketch.grid)


def _rows_of(
    table: dict[str, Any], key: str, length: int, kinds: tuple[type, ...], example: str
) -> list[Any]:
    rows = table.get(key)
    if not isinstance(rows, list):
        raise InputError(f"{key} must be a list", f"write {key} = [{example}, ...]")
    for row in rows:
        fits = isinstance(row, list) and len(row) == length and all(type(value) in kinds for value in row)
        if not fits or not all(abs(value) <= _FARTHEST for value in row):
            raise InputError(
                f"{key} holds {row!r}", f"write each as {length} numbers under a million, such as {example}"
            )
    return rows


def _parse(text: str) -> Board:
    table = parse_toml(text, "the file")
    for key in table:
        if key not in _KEYS:
            raise InputError(f"there is no key {key!r}", suggest(key, _KEYS))
    if table.get("format", 1) not in (1, "1"):
        raise InputError(
            f"format is {table['format']!r} and this version reads format 1", "upgrade tatami-maker"
        )
    if ("board" in table) == bool({"corners", "cells"} & table.keys()):
        raise InputError("it needs one kind of board", "give either board, or corners and cells")
    if "board" in table:
        return _region(table["board"], "the board", text)
    corners = _rows_of(table, "corners", 2, (int, float), "[0, 1.5]")
    return Board.figure([(x, y) for x, y in corners], _rows_of(table, "cells", 4, (int,), "[0, 1, 5, 4]"))


def read_board(source: str | Path) -> Board:
    """The board in a file, or one of `example_boards`.

    The file is rows of `.` and `#`, or TOML with either those rows as `board`, or `corners` and `cells`.
    """
    path, name = Path(source), str(source).lower()
    if not path.is_file() and name in example_boards():
        path = DATA / "boards" / f"{name}.toml"
    elif not path.exists():
        raise InputError(
            f"there is no board {source}",
            f"give a file, or an example: {', '.join(example_boards())}",
            field="board",
        )
    text = read_text(path)
    if is_drawing(text):
        return _region(text, str(source))
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f"{source}: {error.cause}", error.fix) from None
