"""A puzzle without clues as a card, which shows where the blanks and the given tiles go."""

from dataclasses import replace

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.theme import ACCENT, INK, SOFT
from tatami_maker.language import _, ngettext
from tatami_maker.overlay.header import step_list
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.strips import Slip
from tatami_maker.overlay.wording import Wording
from tatami_maker.pictures.boards import INDEX, board_picture, numbered
from tatami_maker.pictures.captions import players_id, size_name, subtitle, title
from tatami_maker.pictures.puzzles import tile_list

CARD = (86.0, 90.0)
"""The usual size: six fit a page of A4 or Letter. A large board or a long title makes a card larger."""

_PAD = 4.0
_BESIDE = 28.0  # For the list of tiles.
_LEAST_UNIT = 3.5
_TEXT = Font(3.1, "regular", INK)
_FACTS = Font(3.1, "semibold", SOFT)


def _heading(wording: Wording, label: str, width: float, face: str) -> Drawing:
    puzzle, block, number = wording.puzzle, Drawing(width, 0), Font(5.4, "bold", ACCENT)
    block.text(0, 4, label, number)
    indent = number.width(label) + 2 if label else 0
    font = replace(number, face=face, colour=INK).fit(title(puzzle), width - indent, smallest=0.65)[0]
    y = block.paragraph(indent, 4 - 0.95 * font.size, width - indent, title(puzzle), font) - 0.4
    block.height = block.paragraph(0, y, width, subtitle(puzzle), _FACTS) + 0.4
    small = Font(2.6, "regular", SOFT)
    if _FACTS.width(subtitle(puzzle)) + small.width(players_id(puzzle)) + 3 <= width:
        block.text(width, y + 0.95 * _FACTS.size, players_id(puzzle), small, "end")
    block.line([(0, block.height), (width, block.height)], Style(stroke=INK, width=0.3))
    return block


def _setting_up(wording: Wording) -> list[str]:
    puzzle, kit, steps = wording.puzzle, wording.kit, []
    if kit.board and (len(kit.board), len(kit.board[0])) != puzzle.size:
        steps.append(_("Play in the top left corner, on {size} squares.").format(size=size_name(puzzle.size)))
    gaps = "".join(puzzle.board).count("#")
    if gaps and not mount_of(kit.design).pegs and kit.has("blank", gaps) == gaps:
        words = ngettext(
            "Put a blank on the striped square.", "Put blanks on the {count} striped squares.", gaps
        )
        steps.append(words.format(count=gaps))
    elif gaps:
        steps.append(_("Leave the striped squares empty."))
    return steps


def card(wording: Wording, label: str, face: str) -> Slip:
    """The card of a puzzle whose board is trimmed."""
    puzzle, (rows, columns) = wording.puzzle, wording.puzzle.size
    width = max(CARD[0] - 2 * _PAD, INDEX + columns * _LEAST_UNIT + _BESIDE)
    heading = _heading(wording, label, width, face)
    steps = step_list([*_setting_up(wording), *wording.steps()], width, _TEXT)
    room = CARD[1] - 2 * _PAD - heading.height - steps.height - 4.5
    unit = max(_LEAST_UNIT, min(9.0, (width - _BESIDE - INDEX) / columns, (room - INDEX) / rows))
    picture = numbered(board_picture(puzzle.board, unit), puzzle.size, unit)
    tiles = tile_list(wording.needs(), 0, _TEXT)
    tiles_scale = min(1.0, (width - picture.width - 3) / tiles.bounds[2])
    top = _PAD + heading.height + 1
    under = top + max(picture.height, INDEX + tiles.height * tiles_scale) + 3.5
    ink = Drawing(width + 2 * _PAD, max(CARD[1], round(under + steps.height + _PAD, 3)))
    ink.place(heading, _PAD, _PAD)
    ink.place(picture, _PAD, top)
    ink.place(tiles, _PAD + picture.width + 3, top + INDEX, tiles_scale)
    ink.place(steps, _PAD, under)
    return Slip("card", ink)


def shrunk(slip: Slip, room: tuple[float, float]) -> Slip:
    """A card made small enough for a page or a bed. Unlike a strip, it need not be at true scale."""
    scale = min(room[0] / slip.ink.width, room[1] / slip.ink.height)
    if scale >= 1:
        return slip
    ink = Drawing(slip.ink.width * scale, slip.ink.height * scale)
    ink.place(slip.ink, scale=scale)
    return replace(slip, ink=ink)
