"""A puzzle as a card, which shows where the blanks and the given tiles go."""

from dataclasses import replace

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.page_layout import title_box
from tatami_maker.drawing.theme import ACCENT, INK, SOFT
from tatami_maker.overlay.header import step_list
from tatami_maker.overlay.strips import Slip
from tatami_maker.overlay.wording import Wording, fit_note
from tatami_maker.pictures.boards import INDEX
from tatami_maker.pictures.captions import subtitle, title
from tatami_maker.pictures.puzzles import extent, fitting_unit, puzzle_picture, tile_list
from tatami_maker.puzzles.ids import discreet_id

CARD = (86.0, 90.0)
"""The usual size: six fit a page of A4 or Letter. A large board or a long title makes a card larger."""

_PAD = 4.0
_BESIDE = 28.0  # For the list of tiles.
_LEAST_UNIT = 3.5
_CLUE_UNIT = 6.0  # The smallest square whose clue is easy to read.
_TEXT = Font(3.1, "regular", INK)
_SMALL = Font(2.6, "regular", SOFT)
_FACTS = Font(3.1, "semibold", SOFT)


def _heading(wording: Wording, label: str, width: float, face: str) -> Drawing:
    puzzle, block, number = wording.puzzle, Drawing(width, 0), Font(5.4, "bold", ACCENT)
    block.text(0, 4, label, number)
    indent = number.width(label) + 2 if label else 0
    heading = title_box(title(puzzle), replace(number, face=face, colour=INK), width - indent, 13)
    block.place(heading, indent, 4 - 0.88 * number.size)
    y = heading.height - 0.8
    block.height = block.paragraph(0, y, width, subtitle(puzzle), _FACTS) + 0.4
    if _FACTS.width(subtitle(puzzle)) + _SMALL.width(name := discreet_id(puzzle.id)) + 3 <= width:
        block.text(width, y + 0.95 * _FACTS.size, name, _SMALL, "end")
    else:
        block.height = block.paragraph(0, block.height - 0.6, width, name, _SMALL) + 0.4
    block.line([(0, block.height), (width, block.height)], Style(stroke=INK, width=0.3))
    return block


def card(wording: Wording, label: str, face: str) -> Slip:
    """The card of a puzzle whose board is trimmed."""
    puzzle = wording.puzzle
    across, down = extent(puzzle, "numbers")
    least = _CLUE_UNIT if puzzle.rows else _LEAST_UNIT
    width = max(CARD[0] - 2 * _PAD, INDEX + across * least + _BESIDE)
    heading = _heading(wording, label, width, face)
    steps = step_list([*wording.setting_up(), *wording.steps()], width, _TEXT)
    room = CARD[1] - 2 * _PAD - heading.height - steps.height - 6
    unit = max(least, fitting_unit((across, down), width - _BESIDE, room, 9.0))
    picture = puzzle_picture(puzzle, "numbers", unit=unit)
    tiles = tile_list(wording.needs(), 0, _TEXT)
    tiles_scale = min(1.0, (width - picture.width - 3) / tiles.bounds[2])
    top = _PAD + heading.height + 1
    under = top + max(picture.height, INDEX + tiles.height * tiles_scale) + 3.5
    ink = Drawing(width + 2 * _PAD, max(CARD[1], round(under + steps.height + 1.5 + _PAD, 3)))
    ink.place(heading, _PAD, _PAD)
    ink.place(picture, _PAD, top)
    ink.place(tiles, _PAD + picture.width + 3, top + INDEX, tiles_scale)
    ink.place(steps, _PAD, under)
    ink.text(ink.width - _PAD, ink.height - 2.2, fit_note(wording.kit.design), _SMALL, "end")
    return Slip("card", ink)


def shrunk(slip: Slip, room: tuple[float, float]) -> Slip:
    """A card made small enough for a page or a bed. Unlike a strip, it need not be at true scale."""
    scale = min(room[0] / slip.ink.width, room[1] / slip.ink.height)
    if scale >= 1:
        return slip
    ink = Drawing(slip.ink.width * scale, slip.ink.height * scale)
    ink.place(slip.ink, scale=scale)
    return replace(slip, ink=ink)
