"""A puzzle for pencil and paper: its numbered board, its clues, and its list of tiles."""

from collections.abc import Iterable, Mapping

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.theme import PENCIL
from tatami_maker.errors import InputError
from tatami_maker.grid import Cell, Grid
from tatami_maker.pictures.boards import INDEX, board_picture, draw_tile, numbered, tile_span
from tatami_maker.pictures.captions import TileLine
from tatami_maker.pictures.clues import ClueLayout, ClueStyle, clue_bands
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.steps import ClueRef

MAX_SIDE = 64
"""The most squares each way on a sheet: as many as the largest kit has."""

_UNIT = 9.0
_CLUE_GAP = 0.12  # From the board to its clues, in squares.


def check_size(board: Grid) -> None:
    """Refuse a board too large for a sheet."""
    if max(len(board), len(board[0])) > MAX_SIDE:
        cause = f"a board of {len(board)}x{len(board[0])} is past the limit for a sheet"
        raise InputError(cause, f"use at most {MAX_SIDE}x{MAX_SIDE}")


def _clue_layout(clues: ClueStyle, unit: float) -> ClueLayout:
    return ClueLayout(clues, unit, lanes=2)


def board_origin(puzzle: Puzzle, clues: ClueStyle, unit: float) -> tuple[float, float]:
    """Where the board's top left corner is in `puzzle_picture`."""
    return INDEX, INDEX


def puzzle_picture(
    puzzle: Puzzle,
    clues: ClueStyle = "pictures",
    covering: Grid | None = None,
    unit: float = _UNIT,
    *,
    squares: Iterable[Cell] = (),
    lit: Mapping[ClueRef, Style] | None = None,
) -> Drawing:
    """The board, `INDEX` from the top and the left, with any clues and the tiles of `covering`.

    The `squares`, and the clues in `lit`, stand out.
    """
    picture = board_picture(puzzle.board, unit, covering, PENCIL, squares)
    if puzzle.kind.has_clues:
        rows, columns = (bands.drawing for bands in clue_bands(puzzle, _clue_layout(clues, unit), lit))
        width, height, gap = picture.width, picture.height, unit * _CLUE_GAP
        picture.place(rows, width + gap, 0)
        picture.place(columns, 0, height + gap)
        picture.width, picture.height = width + gap + rows.width, height + gap + columns.height
    return numbered(picture, puzzle.size, unit)


def extent(puzzle: Puzzle, clues: ClueStyle) -> tuple[float, float]:
    """The width and height of a puzzle's board and clues, in squares."""
    rows, columns = puzzle.size
    if not puzzle.kind.has_clues:
        return columns, rows
    beside, under = (bands.drawing for bands in clue_bands(puzzle, _clue_layout(clues, _UNIT)))
    return columns + _CLUE_GAP + beside.width / _UNIT, rows + _CLUE_GAP + under.height / _UNIT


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
