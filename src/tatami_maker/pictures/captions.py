"""What any sheet calls a puzzle, and the tiles that it lists."""

from dataclasses import replace
from typing import NamedTuple

from tatami_maker.drawing import Drawing, Font
from tatami_maker.drawing.fonts import tidy
from tatami_maker.drawing.page_layout import title_box
from tatami_maker.drawing.theme import SMALL, SOFT, TITLE
from tatami_maker.grid import Kind, tile_set
from tatami_maker.language import N_, _, current_language, ngettext
from tatami_maker.puzzles import Puzzle

GRADES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}


_TITLE_ROOM = 22.0


class TileLine(NamedTuple):
    """One line of a list of tiles."""

    kind: Kind
    words: str
    given: bool = False


def title(puzzle: Puzzle) -> str:
    """The puzzle's own title, or else its game's name."""
    return tidy(puzzle.title) or _(puzzle.kind.title)


def size_name(size: tuple[int, int]) -> str:
    """Rows by columns."""
    return "{} × {}".format(*size)


def subtitle(puzzle: Puzzle) -> str:
    """Game, size and grade."""
    facts = [_(puzzle.kind.title)] if tidy(puzzle.title) else []
    facts.append(size_name(puzzle.size))
    if puzzle.difficulty:
        facts.append(_(GRADES[puzzle.difficulty]))
    if puzzle.kind.is_open(puzzle):
        facts.append(_("Two players"))
    return " · ".join(facts)


def small_tiles(count: int) -> str:
    """Such as "3 small tiles"."""
    return ngettext("{count} small tile", "{count} small tiles", count).format(count=count)


def exact_needs(puzzle: Puzzle, stack: int = 1) -> list[TileLine]:
    """The tiles that the player adds, if the puzzle states them. `stack` monominoes go on each square."""
    if puzzle.exact_tiles is None:
        return []
    pairs = zip(puzzle.exact_tiles, tile_set(puzzle.board), strict=True)
    small, upright, sideways = (max(0, total - given) for total, given in pairs)
    return [
        # Translators: these two count dominoes, and stand beside a picture of one.
        TileLine(
            "horizontal", ngettext("{count} sideways", "{count} sideways", sideways).format(count=sideways)
        ),
        TileLine("vertical", ngettext("{count} upright", "{count} upright", upright).format(count=upright)),
        TileLine("monomino", small_tiles(small + (stack - 1) * puzzle.exact_tiles.monominoes)),
    ]


def translation_note() -> str:
    """What a sheet says of its own translation; nothing in English or in a user's language."""
    return _("This translation was made by a machine.") if current_language().machine_made else ""


def title_block(puzzle: Puzzle, width: float, face: str) -> Drawing:
    """The title, then game, size, grade and id."""
    block = Drawing(width, 0)
    heading = title_box(title(puzzle), replace(TITLE, face=face), width, _TITLE_ROOM)
    block.place(heading, 0, -1.5)
    facts = Font(4.4, "semibold", SOFT)
    y = heading.height + 3
    block.text(0, y, subtitle(puzzle), facts)
    if SMALL.width(puzzle.id) <= width - facts.width(subtitle(puzzle)) - 6:
        block.text(width, y, puzzle.id, SMALL, "end")
    else:
        y = block.paragraph(0, y + 1.2, width, puzzle.id, SMALL) - 1
    block.height = y + 2.6
    return block
