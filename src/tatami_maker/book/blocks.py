"""The book's puzzles as blocks, side by side where the squares stay large enough for a pencil."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.page_layout import CAPTION, NOTE, ROW_GAP, PageLayout
from tatami_maker.drawing.theme import ACCENT, INK, SOFT
from tatami_maker.language import _
from tatami_maker.pictures.boards import INDEX
from tatami_maker.pictures.captions import exact_needs, players_id, size_name, task, title
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, fitting_unit, puzzle_picture, tile_list
from tatami_maker.puzzles import DIFFICULTIES, Puzzle

_SQUARES = (7.0, 10.5)  # The smallest square that suits a pencil, and the largest worth its paper.
_LABEL = 6.0


class _Entry(NamedTuple):
    number: int
    puzzle: Puzzle
    squares: tuple[float, float]


def _draw_label(block: Drawing, number: int, puzzle: Puzzle) -> None:
    """The number, the game and size, and a dot for each step of the grade."""
    font, facts = Font(6.4, "bold", ACCENT), Font(3.4, "semibold", SOFT)
    block.text(0, font.cap_height, str(number), font)
    x, size = font.width(str(number)) + 2.5, size_name(puzzle.size)
    texts = (f"{title(puzzle)} · {size}", f"{_(puzzle.kind.title)} · {size}", _(puzzle.kind.title))
    text = next((text for text in texts if facts.width(text) <= block.width - x - 10), size)
    block.text(x, font.cap_height, text, facts)
    if puzzle.difficulty:
        x += facts.width(text) + 3.2
        for step in range(len(DIFFICULTIES)):
            fill = INK if step <= DIFFICULTIES.index(puzzle.difficulty) else None
            block.circle(x + 2.8 * step, font.cap_height - 1.1, 0.95, Style(fill, INK, 0.2))


def _under(puzzle: Puzzle, width: float) -> Drawing:
    """What a puzzle without clues asks and the tiles that it lists, then the id."""
    under = Drawing(width, 1)
    if not puzzle.kind.has_clues:
        under.height = under.paragraph(0, under.height, width, task(puzzle), CAPTION)
        listing = tile_list(exact_needs(puzzle), width, CAPTION)
        under.place(listing, 0, under.height)
        under.height += listing.height
    under.height = under.paragraph(0, under.height, width, players_id(puzzle), NOTE)
    return under


def _row(entries: Sequence[_Entry], clues: ClueStyle, layout: PageLayout) -> Iterator[Drawing]:
    """One puzzle or two, at a size that lets as many such rows as possible share a page."""
    column = layout.column(len(entries))
    unders = [
        _under(puzzle, min(column, max(layout.column(2), squares[0] * _SQUARES[0])) - INDEX)
        for _number, puzzle, squares in entries
    ]
    for rows in (3, 2, 1):
        room = (
            (layout.text_height + ROW_GAP) / rows
            - ROW_GAP
            - _LABEL
            - max(one.height for one in unders)
            - 0.01
        )
        if (unit := min(fitting_unit(one.squares, column, room, _SQUARES[1]) for one in entries)) >= _SQUARES[
            0
        ]:
            break
    for (number, puzzle, _squares), under in zip(entries, unders, strict=True):
        picture = puzzle_picture(puzzle, clues, unit=unit)
        block = Drawing(max(picture.width, under.width + INDEX), _LABEL + picture.height + under.height)
        _draw_label(block, number, puzzle)
        block.place(picture, 0, _LABEL)
        block.place(under, INDEX, _LABEL + picture.height)
        placed = Drawing(column, block.height)
        placed.place(block, (column - block.width) / 2 if len(entries) == 1 else 0, 0)
        yield placed


def puzzle_blocks(
    numbered: Sequence[tuple[int, Puzzle]], clues: ClueStyle, layout: PageLayout
) -> Iterator[Drawing]:
    """A block for each puzzle, in order: half the page wide if it and a neighbour both fit, else its whole width."""
    waiting = [_Entry(number, puzzle, extent(puzzle, clues)) for number, puzzle in reversed(numbered)]
    half = layout.column(2) - INDEX
    while waiting:
        row = [waiting.pop()]
        if waiting and max(row[0].squares[0], waiting[-1].squares[0]) * _SQUARES[0] <= half:
            row.append(waiting.pop())
        yield from _row(row, clues, layout)
