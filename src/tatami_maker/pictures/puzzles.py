"""A puzzle for pencil and paper: its numbered board, its clues, and its list of tiles."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from tatami_maker.drawing import Drawing, Font, Style, drawing_bytes
from tatami_maker.drawing.theme import PENCIL, WHITE
from tatami_maker.errors import InputError
from tatami_maker.grid import Cell, Grid
from tatami_maker.pictures.boards import INDEX, board_picture, draw_tile, numbered, tile_span
from tatami_maker.pictures.captions import TileLine, exact_needs, title
from tatami_maker.pictures.clues import ClueLayout, ClueStyle, clue_bands
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.steps import ClueRef
from tatami_maker.support.files import write_file

MAX_SIDE = 64
"""The most squares each way on a sheet: as many as the largest kit has."""

_UNIT = 9.0
_CLUE_GAP = 0.12  # From the board to its clues, in squares.


def check_size(board: Grid) -> None:
    """Refuse a board too large for a sheet."""
    if max(len(board), len(board[0])) > MAX_SIDE:
        cause = f"a board of {len(board)}x{len(board[0])} is past the limit for a sheet"
        raise InputError(cause, f"use at most {MAX_SIDE}x{MAX_SIDE}")


def _clue_depths(puzzle: Puzzle, clues: ClueStyle, unit: float) -> tuple[float, float]:
    rows, columns = clue_bands(puzzle, ClueLayout(clues, unit))
    return rows.drawing.width + unit * _CLUE_GAP, columns.drawing.height + unit * _CLUE_GAP


def board_origin(puzzle: Puzzle, clues: ClueStyle, unit: float) -> tuple[float, float]:
    """Where the board's top left corner is in `puzzle_picture`."""
    return _clue_depths(puzzle, clues, unit) if puzzle.rows else (INDEX, INDEX)


def with_clues(
    board: Drawing, puzzle: Puzzle, layout: ClueLayout, lit: Mapping[ClueRef, Style] | None = None
) -> Drawing:
    """A board's picture with the numbers that hints use, and any clues. Clues push the numbers right and below."""
    unit = layout.pitch
    if not puzzle.rows:
        return numbered(board, puzzle.size, unit)
    rows, columns = (bands.drawing for bands in clue_bands(puzzle, layout, lit))
    x, y = rows.width + unit * _CLUE_GAP, columns.height + unit * _CLUE_GAP
    picture = Drawing(x + board.width + INDEX, y + board.height + INDEX)
    picture.place(rows, 0, y)
    picture.place(columns, x, 0)
    picture.place(numbered(board, puzzle.size, unit, after=True), x, y)
    return picture


def puzzle_picture(
    puzzle: Puzzle,
    clues: ClueStyle = "pictures",
    covering: Grid | None = None,
    unit: float = _UNIT,
    *,
    squares: Iterable[Cell] = (),
    lit: Mapping[ClueRef, Style] | None = None,
) -> Drawing:
    """The board, at `board_origin`, with any clues and the tiles of `covering`.

    The `squares`, and the clues in `lit`, stand out.
    """
    board = board_picture(puzzle.board, unit, covering, PENCIL, squares)
    return with_clues(board, puzzle, ClueLayout(clues, unit), lit)


def extent(puzzle: Puzzle, clues: ClueStyle) -> tuple[float, float]:
    """The width and height of a puzzle's board and clues, in squares."""
    rows, columns = puzzle.size
    left, top = _clue_depths(puzzle, clues, _UNIT) if puzzle.rows else (0, 0)
    return columns + left / _UNIT, rows + top / _UNIT


def fitting_unit(squares: tuple[float, float], width: float, height: float, most: float) -> float:
    """The largest side of a square, up to `most`, at which a picture of that `extent` fits."""
    return min(most, (width - INDEX) / squares[0], (height - INDEX) / squares[1])


def tile_list(needs: Iterable[TileLine], width: float, font: Font) -> Drawing:
    """Each kind of tile beside its words, in as many rows as `width` needs."""
    listing, unit = Drawing(width, 0), 1.05 * font.size
    x, y = 0.0, 0.0
    for need in needs:
        across, down = tile_span(need.kind)
        length = across * unit + 1 + font.width(need.words)
        if x and x + length > width:
            x, y = 0.0, y + 2 * unit
        draw_tile(listing, need.kind, x, y + (2 - down) * unit / 2, unit, given=need.given)
        listing.label(x + across * unit + 1, y + unit, need.words, font, "start")
        x += length + 3
        listing.height = y + 2 * unit
    return listing


def write_puzzle(puzzle: Puzzle, path: Path, *, overwrite: bool = False) -> Path:
    """Draw the bare puzzle as .svg, .pdf or .png, with an Oku's list of tiles under it."""
    check_size(puzzle.board)
    board, margin = puzzle_picture(puzzle), 3.0
    listing = tile_list(exact_needs(puzzle) if puzzle.tiles else [], max(board.width, 30), Font(3.6))
    sheet = Drawing(listing.width + 2 * margin, board.height + listing.height + 2 * margin)
    sheet.box(0, 0, sheet.width, sheet.height, Style(fill=WHITE))
    sheet.place(board, margin, margin)
    sheet.place(listing, margin, margin + board.height + 1)
    data = drawing_bytes(sheet, path.suffix.lower(), title=title(puzzle), dpi=300)
    return write_file(path, data, overwrite=overwrite, kind="picture")
