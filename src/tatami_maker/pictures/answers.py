"""A puzzle's answer, in words and as a picture."""

from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.theme import ACCENT, BODY, HEADING, INK
from tatami_maker.grid import tiles
from tatami_maker.language import N_, _, ngettext
from tatami_maker.pictures.boards import INDEX, board_picture, draw_shorthand, numbered
from tatami_maker.pictures.captions import title_block
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.words import joined, tile_name

_MARGIN = 16.0
_VERDICTS = {
    "unique": N_("This is the only solution."),
    "multiple": N_("This is one solution. There are others."),
    "none": N_("It cannot be done: there is no solution."),
}


def verdict(solution: Solution | None) -> str:
    """The answer in words. It names every winning move."""
    if solution is None:
        return _("A game for two has no one solution.")
    if solution.status in _VERDICTS:
        return joined(_(_VERDICTS[solution.status]), solution.reason)
    if not solution.moves:
        return _("The second player can win, whatever the first does.")
    count = len(solution.moves)
    words = ngettext("{count} move wins: {moves}.", "{count} moves win: {moves}.", count)
    return words.format(count=count, moves="; ".join(map(tile_name, solution.moves)))


def answer_picture(puzzle: Puzzle, solution: Solution | None, unit: float) -> Drawing:
    """The numbered board with its solution. Of several winning moves, the first is a tile and the rest hollow."""
    picture = board_picture(puzzle.board, unit, solution.covering if solution else None)
    if solution:
        draw_shorthand(picture, solution.moves[1:], unit, Style(stroke=ACCENT, width=0.3))
    return numbered(picture, puzzle.size, unit)


def solution_page(puzzle: Puzzle, solution: Solution, size: Size, face: str) -> Drawing:
    """One page with the finished covering, or the news that there is none."""
    page, width = Drawing(*size), size[0] - 2 * _MARGIN
    block = title_block(puzzle, width, face)
    scale = min(1.0, size[1] / 3 / block.height)
    page.place(block, _MARGIN, _MARGIN, scale)
    y = _MARGIN + block.height * scale
    page.line([(_MARGIN, y), (_MARGIN + width, y)], Style(stroke=INK, width=0.4))
    page.text(_MARGIN, y + 8, _("Solution").upper(), HEADING)
    words = verdict(solution)
    if tiles(puzzle.board):
        words += " " + _("The picture shows the given tiles dark.")
    y = page.paragraph(_MARGIN, y + 10, width, words, BODY) + 8
    rows, columns = puzzle.size
    picture = answer_picture(puzzle, solution, min(10.0, (width - INDEX) / columns, (size[1] / 2) / rows))
    scale = min(1.8, width / picture.width, (size[1] - _MARGIN - y) / picture.height)
    page.place(picture, (size[0] - picture.width * scale) / 2, y, scale)
    return page
