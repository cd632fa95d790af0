"""The deck's hints and solutions. They are dealt out across pages, so that looking one up never shows the next."""

import math
from collections.abc import Callable, Sequence

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.paper import MARGIN, Size
from tatami_maker.drawing.theme import ACCENT, INK, SOFT, WHITE
from tatami_maker.language import _
from tatami_maker.overlay.deck import art
from tatami_maker.overlay.deck.art import INDIGO
from tatami_maker.overlay.deck.course import LEVELS, Challenge
from tatami_maker.pictures.answers import verdict
from tatami_maker.pictures.boards import INDEX, draw_shorthand, numbered
from tatami_maker.pictures.steps import draw_clash
from tatami_maker.puzzles import explain

_PAGE = (186.0, 256.0)  # What a page holds. It is centred on the paper, and shrunk for a small sheet.
_HEAD = 16.0
_HINTS = (2, 15)  # Across a page, and down it.
_SOLUTIONS = (3, 4)
_TEXT = Font(3.3, "regular", INK)


def _page_count(total: int, grid: tuple[int, int]) -> int:
    """At least two, to part neighbours."""
    return min(total, max(2, math.ceil(total / math.prod(grid))))


def answer_page_numbers(number: int, total: int) -> tuple[int, int]:
    """The pages of a challenge's hint and of its solution, in a deck of `total`. Page 1 is the cover."""
    hints, solutions = _page_count(total, _HINTS), _page_count(total, _SOLUTIONS)
    return 2 + (number - 1) % hints, 2 + hints + (number - 1) % solutions


def _cell(challenge: Challenge, width: float, height: float) -> Drawing:
    cell, colour = Drawing(width, height), challenge.level.colour
    cell.box(0, 0, width, height, Style(stroke=colour, width=0.4), 2.5)
    cell.box(0, 0, 10.5, 8, Style(fill=colour), 2.5)
    cell.label(5.25, 4, str(challenge.number), Font(5.6, "bold", WHITE))
    return cell


def _hint(challenge: Challenge, width: float, height: float) -> Drawing:
    cell, words = _cell(challenge, width, height), challenge.hint()
    font, lines = _TEXT.scaled(0.93).fit(words, width - 14.5, lines=3)
    cell.paragraph(12.5, (height - len(lines) * font.leading) / 2, width - 14.5, words, font)
    return cell


def _solution(challenge: Challenge, width: float, height: float) -> Drawing:
    cell, puzzle, solution = _cell(challenge, width, height), challenge.puzzle, challenge.solution
    words = verdict(solution)
    if len(solution.moves) > 2:
        words = _("The coloured tile wins. So does each tile marked in red.")
    font, lines = _TEXT.scaled(0.88).fit(words, width - 5, lines=4)
    top = height - 4.6 - len(lines) * font.leading
    cell.paragraph(2.5, top, width - 5, words, font, "middle")
    small = Font(2.3, "regular", SOFT)
    cell.text(width / 2, height - 1.8, puzzle.id, small.fit(puzzle.id, width - 5)[0], "middle")
    rows, columns = puzzle.size
    unit = min(7.5, (top - 3.5 - INDEX) / rows, (width - 16 - INDEX) / columns)
    last = None if solution.covering else explain(puzzle)[-1]
    board = art.board_art(
        puzzle.board, unit, challenge.level.colour, last.grid if last else solution.covering
    )
    draw_shorthand(board, solution.moves[1:], unit, Style(stroke=ACCENT, width=0.3))
    if last and last.clash:
        draw_clash(board, last.clash, unit)
    picture = numbered(board, puzzle.size, unit)
    cell.place(picture, max(11.0, (width - picture.width - INDEX) / 2), (top - picture.height) / 2 - 0.5)
    return cell


def _dealt(
    deck: Sequence[Challenge],
    grid: tuple[int, int],
    heading: str,
    draw: Callable[[Challenge, float, float], Drawing],
) -> list[Drawing]:
    count, pages = _page_count(len(deck), grid), []
    width, height = (_PAGE[0] + 3) / grid[0], (_PAGE[1] - _HEAD + 3) / grid[1]
    for first in range(count):
        page = Drawing(*_PAGE)
        art.draw_logo(page, 21, 6, 6.4)
        page.label(48, 6, heading, Font(8, "bold", INDIGO), "start")
        for index, challenge in enumerate(deck[first::count]):
            row, column = divmod(index, grid[0])
            page.place(draw(challenge, width - 3, height - 3), column * width, _HEAD + row * height)
        pages.append(page)
    return pages


def _cover() -> Drawing:
    page, middle = Drawing(*_PAGE), _PAGE[0] / 2
    art.draw_logo(page, middle, 56, 20)
    page.label(middle, 88, _("Hints and solutions"), Font(12, "bold", INDIGO))
    for level in LEVELS:
        art.draw_animal(page, level, middle + (level.number - 3) * 32, 126, 26)
    words = _("No peeking! Each card names its pages. Read the hint first, and look only at your own number.")
    page.paragraph(middle - 60, 156, 120, words, Font(5.6, "regular", INK), "middle")
    return page


def answer_pages(deck: Sequence[Challenge], paper: Size) -> list[Drawing]:
    """A cover, the hints, then the solutions."""
    pages = [
        _cover(),
        *_dealt(deck, _HINTS, _("Hints"), _hint),
        *_dealt(deck, _SOLUTIONS, _("Solutions"), _solution),
    ]
    scale = min(1.0, *((side - 2 * MARGIN) / used for side, used in zip(paper, _PAGE, strict=True)))
    sheets = [Drawing(*paper) for _page in pages]
    for number, (sheet, page) in enumerate(zip(sheets, pages, strict=True), 1):
        if number > 1:
            page.label(_PAGE[0], 6, _("Page {number}").format(number=number), Font(6, "bold", INK), "end")
        sheet.place(page, (paper[0] - _PAGE[0] * scale) / 2, (paper[1] - _PAGE[1] * scale) / 2, scale)
    return sheets
