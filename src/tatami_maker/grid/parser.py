"""The one reader of drawings in `.` and `#`: grids, coverings, module masks and polyform boards.

It takes them as people type, paste and export them. Where a drawing could mean two shapes, it either refuses
or gives a notice that shows the shape it took.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid
from tatami_maker.support.files import MARK
from tatami_maker.support.notices import notify

MAX_SIDE = 200

_MOST_HEADINGS = 20
_LONGEST_LINE = 5000
_KEY = re.compile(r"^[ \t]*[\"']?([A-Za-z]{2,})[\"']?[ \t]*[=:]", re.MULTILINE)
_BOARD_KEY = re.compile(r"^[ \t]*[\"']?board[\"']?[ \t]*=", re.MULTILINE | re.IGNORECASE)
# A first row on the line of `board = """` has no indent to compare with the others'.
_ROW_AFTER_QUOTES = re.compile(_BOARD_KEY.pattern + r"""[ \t]*["']{3}[ \t]*[^\s\\]""", _BOARD_KEY.flags)
_REGION_MARKS = ".#"
_ALL_MARKS = ".#o<>^v"
_SEPARATORS = ",;\t"

_QUOTES = "\"'“”‘’"
_INVISIBLE = "\ufeff\u200b"
_SIZE = re.compile(r"\W*(\d{1,9})(?:\s*(?:[x×*]|by)\s*|[\s,;\"]+)(\d{1,9})\W*", re.IGNORECASE)
_CELL = re.compile(r"[^,;\t]*[,;\t]")


class _Mark(NamedTuple):
    """A square's letter, which is "" for an empty spreadsheet cell."""

    letter: str
    column: int  # In the line as it was typed, from 1.
    gap: str = ""  # The blanks and separators before it.


@lru_cache(maxsize=1024)
def _spelt(character: str) -> str:
    """The letters that a character stands for: none for a quote, three for a word processor's ellipsis."""
    if character in _QUOTES + _INVISIBLE:
        return ""
    return unicodedata.normalize("NFKC", character).replace("O", "o").replace("V", "v")


def _is_empty(line: str) -> bool:
    """Whether a line has nothing but blanks and empty cells, or is the fence round code in Markdown."""
    return line.lstrip().startswith("```") or not line.strip().strip(" " + _SEPARATORS + _QUOTES + _INVISIBLE)


def _typed_marks(line: str) -> list[_Mark]:
    """The marks of a line, whatever lies between them."""
    marks, gap = [], ""
    for column, character in enumerate(line, 1):
        for letter in _spelt(character):
            if letter.isspace() or letter in _SEPARATORS:
                gap += letter
            else:
                marks.append(_Mark(letter, column, gap))
                gap = ""
    return marks


def _cell_marks(line: str) -> list[_Mark] | None:
    """The line as a spreadsheet's row, or None if some cell would hold more than one mark."""
    marks = []
    for cell in _CELL.finditer(line + ","):
        inside = _typed_marks(cell[0])
        if len(inside) > 1:
            return None
        letter, column, _ = inside[0] if inside else _Mark("", 1)
        marks.append(_Mark(letter, cell.start() + column))
    return marks


def _stated_size(line: str) -> tuple[int, int] | None:
    """The two numbers of a line such as `3 4` or `3x4`."""
    size = _SIZE.fullmatch(line.strip()[:100])
    return (int(size[1]), int(size[2])) if size else None


def _is_heading(line: str, width: int) -> bool:
    """Whether a line above rows of `width` marks is a title or a size, and not a row with a slip in it."""
    letters = "".join(mark.letter for mark in _typed_marks(line))
    foreign = {letter for letter in letters if letter.isalnum() and letter not in _ALL_MARKS}
    if len(foreign) > 2 or _stated_size(line):
        return True
    drawn = sum(letter in ".#<>^" for letter in letters)
    underline = not letters.strip("-=_")
    return underline or (bool(foreign) and len(letters) != width and drawn < len(foreign))


class _Line(NamedTuple):
    number: int  # In the drawing's text, from 1.
    text: str
    marks: list[_Mark]


@dataclass(frozen=True)
class _Origin:
    """Where a drawing came from. `document` is the TOML file round it, if there is one."""

    source: str
    text: str
    document: str

    def in_file(self, line: int, column: int) -> tuple[int, int]:
        """The file's own line and column for those of the drawing's text."""
        key = _BOARD_KEY.search(self.document)
        if not key:
            return line, column
        start = end = key.end()
        for typed in self.text.splitlines()[:line]:
            start = self.document.find(typed, end)
            if start < 0:  # The row is written with TOML's escapes.
                return line, column
            end = start + len(typed)
        if start == end:  # An empty line has nothing to be found by; it follows the one before.
            return self.document.count("\n", 0, start) + 2, 1
        line_start = self.document.rfind("\n", 0, start) + 1
        return self.document.count("\n", 0, start) + 1, start - line_start + column

    def where(self, line: int, column: int) -> str:
        place = f"{self.source}, line {line}, column {column}"
        file_line, file_column = self.in_file(line, column)
        if file_column != column:
            return f"{place} (line {file_line}, column {file_column} of the file)"
        return place if file_line == line else f"{place} (line {file_line} of the file)"

    def error(self, line: int, column: int, cause: str, fix: str) -> InputError:
        return InputError(f"{self.where(line, column)}: {cause}", fix)


@dataclass(frozen=True)
class Sketch:
    """A drawing as it was read: its grid, and where in the file each square stands."""

    grid: Grid
    _origin: _Origin
    _lines: list[_Line]

    def _typed_at(self, row: int, column: int) -> tuple[int, int]:
        line = self._lines[row]
        return line.number, line.marks[column].column

    def locate(self, row: int, column: int) -> tuple[int, int]:
        """The file's line and column, from 1, of the square at `row` and `column`, from 0."""
        return self._origin.in_file(*self._typed_at(row, column))

    def where(self, row: int, column: int) -> str:
        """The same in words, such as "room.txt, line 3, column 5"."""
        return self._origin.where(*self._typed_at(row, column))

    def error(self, row: int, column: int, cause: str, fix: str = "") -> InputError:
        """The error for a fault at a square. `sketch.error(*fault)` takes a `Fault`'s "cause; fix" apart."""
        if not fix:
            cause, _, fix = cause.partition("; ")
        return self._origin.error(*self._typed_at(row, column), cause, fix)


def is_drawing(text: str) -> bool:
    """Whether a file holds a bare drawing, perhaps under a title such as "Room: kitchen", and not TOML."""
    keys = {key.lower() for key in _KEY.findall(text)}
    if not keys:
        return True
    if "game" in keys or '"""' in text or "'''" in text:
        return False
    last = text.rstrip().rpartition("\n")[2]
    return all(mark.letter in _ALL_MARKS for mark in _typed_marks(last[:_LONGEST_LINE]))


def _filled_lines(origin: _Origin, limit: int) -> list[_Line]:
    lines: list[_Line] = []
    for number, text in enumerate(origin.text.splitlines(), 1):
        if not text or _is_empty(text):
            continue
        text = text.rstrip(" ")
        if len(lines) > limit + _MOST_HEADINGS or len(text) > _LONGEST_LINE:
            raise InputError(f"{origin.source} is past the limit", f"use at most {limit}x{limit}")
        lines.append(_Line(number, text, _typed_marks(text)))
        if len(lines[-1].marks) > limit and not _is_heading(text, 0):
            raise InputError(
                f"{origin.source} has a row of {len(lines[-1].marks)} marks, past the limit",
                f"use at most {limit}x{limit}",
            )
    return lines


def _check_letters(origin: _Origin, lines: list[_Line], tiles: bool, square: str) -> None:
    known = _ALL_MARKS if tiles else _REGION_MARKS
    for line in lines:
        for letter, column, _ in line.marks:
            if letter not in known:
                fix = f"draw . for each {square} and # where there is none"
                if tiles:
                    fix += ", and tiles as o, <> or ^ over v"
                raise origin.error(line.number, column, f"{line.text[column - 1]!r} is not a mark", fix)


def _empty_line(lines: list[_Line]) -> int | None:
    """The first empty line between rows, unless the whole drawing is double-spaced."""
    steps = [below.number - above.number for above, below in pairwise(lines)]
    if len(steps) > 1 and len(set(steps)) == 1:
        return None
    return next((line.number + 1 for line, step in zip(lines, steps, strict=False) if step > 1), None)


def _as_cells(lines: list[_Line]) -> list[_Line] | None:
    """The rows as a spreadsheet's cells, without the empty columns round them, if that is what they are."""
    if not any(separator in line.text for line in lines for separator in _SEPARATORS):
        return None
    rows = []
    for line in lines:
        if (marks := _cell_marks(line.text)) is None:
            return None
        rows.append(line._replace(marks=marks))
    used = [at for row in rows for at, mark in enumerate(row.marks) if mark.letter]
    left, right = min(used), max(used) + 1
    return [row._replace(marks=row.marks[left:right]) for row in rows]


def _check_cells(origin: _Origin, lines: list[_Line], square: str) -> str:
    """Refuse empty cells that could be squares as well as gaps. Returns what was assumed, if anything."""
    empty = [(line.number, mark.column) for line in lines for mark in line.marks if not mark.letter]
    letters = {mark.letter for line in lines for mark in line.marks}
    if empty and ("#" in letters or "." not in letters):
        raise origin.error(
            *empty[0], "this cell is blank", f"fill every cell: . for each {square} and # where there is none"
        )
    return "its blank cells are read as #" if empty else ""


def _dominoes_line_up(lines: list[_Line]) -> bool:
    """Whether vertical dominoes join rows of different indents, which shows that the indents mean nothing."""
    for above, below in pairwise(lines):
        tops = [at for at, mark in enumerate(above.marks) if mark.letter == "^"]
        bottoms = [at for at, mark in enumerate(below.marks) if mark.letter == "v"]
        if tops and tops == bottoms and above.marks[0].gap != below.marks[0].gap:
            return True
    return False


def _check_blanks(origin: _Origin, lines: list[_Line], square: str) -> str:
    """Refuse blanks that differ between rows and so may draw a shape. Returns what was assumed, if anything."""

    def refuse(line: _Line, column: int, other: _Line) -> InputError:
        return origin.error(
            line.number,
            column,
            f"the blanks in this line differ from those in line {other.number}, so the shape is unclear",
            f"write # for each place that has no {square}, and indent and space all rows alike",
        )

    assumed = ""
    indented = lines[1:] if _ROW_AFTER_QUOTES.search(origin.document) else lines
    for line in indented:
        if line.marks[0].gap != indented[0].marks[0].gap:
            if not _dominoes_line_up(lines):
                raise refuse(line, 1, indented[0])
            assumed = "the blanks before its rows are ignored"
            break

    gaps = [[mark.gap for mark in line.marks[1:]] for line in lines]
    if len({gap for row in gaps for gap in row}) <= 1:
        return assumed
    between_tiles = [{mark.gap for mark in line.marks[1:] if mark.letter != ">"} for line in lines]
    # Two marks with a blank between them say nothing about whether the row is evenly spaced.
    each_even = all(len(kinds) <= 1 for kinds in between_tiles) and all(
        len(line.marks) == len(lines[0].marks) > 2 for line in lines
    )
    for line, row in zip(lines, gaps, strict=True):
        if row != gaps[0] and not each_even:
            differs = (at for at, pair in enumerate(zip(row, gaps[0], strict=False)) if len(set(pair)) > 1)
            raise refuse(line, line.marks[next(differs, 0)].column + 1, lines[0])
    return "the blanks inside its rows are ignored"


def _check_lengths(origin: _Origin, lines: list[_Line]) -> None:
    width = len(lines[0].marks)
    for line in lines:
        if len(line.marks) != width:
            raise origin.error(
                line.number,
                line.marks[width].column if len(line.marks) > width else len(line.text) + 1,
                f"there are {len(line.marks)} marks in line {line.number} but {width} in line {lines[0].number}",
                "pad with # until all rows are equally long",
            )


def _check_stated_size(origin: _Origin, headings: list[_Line], grid: Grid) -> None:
    rows, columns = len(grid), len(grid[0])
    for line in headings:
        if (size := _stated_size(line.text)) and sorted(size) != sorted((rows, columns)):
            raise origin.error(
                line.number,
                1,
                f"this line gives the size as {size[0]}x{size[1]}, but the drawing is {rows}x{columns}",
                "correct the drawing, or delete the line",
            )


def read_sketch(
    text: str,
    source: str = "the board",
    document: str = "",
    *,
    tiles: bool = True,
    square: str = "square",
    limit: int = MAX_SIDE,
    skip_empty_lines: bool = False,
) -> Sketch:
    """The drawing in `text`: equally long rows with at least one square. It does not judge the tiles.

    `source` is what messages call the drawing, and `square` what they call a `.`. If the drawing is the
    `board` of a TOML file, pass that file's text as `document`. Without `tiles`, only `.` and `#` are marks.
    A stray empty line between rows is refused, or with `skip_empty_lines` passed over with a notice.
    """
    origin = _Origin(source, text, document)
    how = f"draw . for each {square} and # where there is none"
    lines = _filled_lines(origin, limit)
    if not lines:
        raise InputError(f"{source} is empty, so it has no {square}s", how)
    width = len(lines[-1].marks)
    first = next((at for at, line in enumerate(lines) if not _is_heading(line.text, width)), 0)
    headings, lines = lines[:first], lines[first:]
    _check_letters(origin, lines, tiles, square)

    assumed = []
    if empty := _empty_line(lines):
        if not skip_empty_lines:
            raise origin.error(
                empty, 1, "this line between the rows is empty", "delete it, or fill it with #"
            )
        assumed.append("its empty lines are skipped")
    if cells := _as_cells(lines):
        lines = cells
        assumed.append(_check_cells(origin, lines, square))
    else:
        assumed.append(_check_blanks(origin, lines, square))
    _check_lengths(origin, lines)

    grid = tuple("".join(mark.letter or "#" for mark in line.marks) for line in lines)
    if max(len(grid), len(grid[0])) > limit:
        raise InputError(
            f"{source} is {len(grid)}x{len(grid[0])}, past the limit", f"use at most {limit}x{limit}"
        )
    _check_stated_size(origin, headings, grid)
    letters = [mark.letter for line in lines for mark in line.marks]
    if not set(letters) - {"#"}:
        raise InputError(f"{source} has no {square}s, since # marks what is outside", how)
    if 2 * letters.count("#") > len(letters) and set(letters) == {".", "#"} and MARK not in document:
        assumed.append(f"# fills most of it, but each {square} is a . and # marks what is outside")
    if reasons := "; ".join(filter(None, assumed)):
        drawn = "".join(f"\n  {row}" for row in grid)
        notify(f"{source}: {reasons}. Check that this is the shape you mean:{drawn}")
    return Sketch(grid, origin, lines)
