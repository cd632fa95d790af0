"""Files of boards, drawn or as figures of quadrilaterals, and files of drawn pieces."""

import re
import textwrap
from itertools import dropwhile, groupby
from pathlib import Path
from typing import Any

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.parser import is_drawing, read_sketch
from tatami_maker.polyforms.board import MAX_CELLS, Board
from tatami_maker.polyforms.pieces import Shape, normalised
from tatami_maker.support.files import parse_toml, read_text

DATA = Path(__file__).with_name("data")

_KEYS = ("board", "corners", "cells", "title", "format")
_FARTHEST = 1e6
_CAPTION = re.compile(
    r"(.*?[^\W_x]){2}|[^\w.]*[^\W_x][^\w.]*$", re.IGNORECASE
)  # Words, a number or a letter, such as "T:".
_HOW_TO_DRAW = "draw X for each cell and . for each gap, with an empty line between two pieces"
_SEPARATOR = re.compile(r"[,;\t]")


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


def _drawn_piece(lines: list[tuple[int, str]], source: str) -> Shape:
    """The piece in some numbered lines, as typed or as a spreadsheet saves them."""
    rows = (
        textwrap.dedent("\n".join(line for _, line in lines).replace('"', "").replace("\t", ","))
        .upper()
        .split("\n")
    )
    if any(map(_SEPARATOR.search, rows)):
        rows = ["".join(cell.strip() or "." for cell in _SEPARATOR.split(row)) for row in rows]
    elif all(re.fullmatch(r"\S( \S)*", row) for row in rows):
        rows = [row[::2] for row in rows]
    for (number, _), row in zip(lines, rows, strict=True):
        if stray := re.search(r"[^X.]", row):
            raise InputError(
                f"{source}, line {number}: {stray[0]!r} is not a mark", _HOW_TO_DRAW, field="pieces"
            )
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "X"]
    if not 1 <= len(cells) <= MAX_CELLS:
        cause = f"{source}, line {lines[0][0]}: this piece has {len(cells)} cells, not 1 to {MAX_CELLS}"
        raise InputError(cause, _HOW_TO_DRAW, field="pieces")
    return normalised(cells)


def read_pieces(path: str | Path) -> tuple[Shape, ...]:
    """The pieces drawn in a file, in rows of `X` and `.`. Empty lines part them, and each may have a caption."""
    pieces, numbered = [], enumerate((line.rstrip(" ") for line in read_text(path).split("\n")), 1)
    for is_filled, block in groupby(numbered, key=lambda item: bool(item[1].strip(' ,;\t"'))):
        if is_filled and (lines := list(dropwhile(lambda item: _CAPTION.match(item[1][:200]), block))):
            pieces.append(_drawn_piece(lines, str(path)))
    if not pieces:
        raise InputError(f"{path} has no pieces", _HOW_TO_DRAW, field="pieces")
    return tuple(pieces)
