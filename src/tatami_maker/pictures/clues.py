"""Tomoku's clues: a band left of each row and above each column.

A row shows its sideways dominoes and then its small tiles; a column, its upright dominoes and then its small
tiles. Pictured tiles lie in single file along their own line, so a clue never looks like a piece of a covering.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, cast

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.model import Bounds
from tatami_maker.drawing.theme import ACCENT, HIGHLIGHT, INK, LEAST_TYPE, SOFT, TILE_COLOURS, WASH, WHITE
from tatami_maker.errors import InputError
from tatami_maker.grid import Kind
from tatami_maker.pictures.boards import draw_tile, tile_span
from tatami_maker.puzzles import Puzzle, choose
from tatami_maker.puzzles.steps import ClueRef

ClueStyle = Literal["pictures", "numbers", "bays"]
CLUE_STYLES: tuple[ClueStyle, ...] = ("pictures", "numbers", "bays")

USED = Style(HIGHLIGHT, SOFT, 0.2)
"""Behind a clue that a step uses."""
BROKEN = Style(WHITE, ACCENT, 0.6)
"""Behind a clue that cannot be met."""

Count = tuple[int, int] | None
"""The dominoes and monominoes that a clue shows, or None if it is hidden."""

_GAP = 0.18  # Between two pictures, in their squares.
_SHARES = {"pictures": 0.4, "numbers": 0.58, "bays": 1.0}  # A pictured square, in squares of the board.
_LEAST_UNIT = 3.2  # Smaller pictures are hard to count from across a table.


@dataclass(frozen=True)
class ClueLayout:
    """How clues are set beside squares of side `pitch`."""

    style: ClueStyle
    pitch: float
    largest: float = 7.0  # The most that a pictured square may measure. Bays ignore it.
    tile_gap: float = 0.0  # Between real tiles, in mm; it sizes the bays.
    abreast: bool = False  # Numbers only: the two tiles stand side by side, in a band one domino deep.
    tint: str = WASH

    @property
    def unit(self) -> float:
        """The side of a square in the clues' pictures."""
        return self.pitch if self.style == "bays" else min(self.largest, self.pitch * _SHARES[self.style])

    @property
    def padding(self) -> float:
        """At each end of a band."""
        return min(1.0, self.pitch * 0.08)


class Bands(NamedTuple):
    """The clues of the rows or of the columns, and where each one's band and its ink lie."""

    drawing: Drawing
    bands: list[Bounds]
    inks: list[Bounds]


def paper_clues(style: str) -> ClueStyle:
    """The style of that name, if a book or a worksheet can have it."""
    chosen = choose(style, CLUE_STYLES, "style of clue", "clues")
    if chosen == "bays":
        raise InputError(
            "bays hold real tiles, which paper has not", "use pictures or numbers", field="clues"
        )
    return cast(ClueStyle, chosen)


def draw_count(sheet: Drawing, kind: Kind, x: float, y: float, unit: float, count: int) -> None:
    """One tile with a number on it. For none, the tile is only a thin outline."""
    (across, down), inset = tile_span(kind), _GAP * unit / 3
    style = Style(TILE_COLOURS[kind], INK, min(0.3, 0.05 * unit)) if count else Style(WHITE, SOFT, 0.12)
    sheet.box(x + inset, y + inset, across * unit - 2 * inset, down * unit - 2 * inset, style, 0.14 * unit)
    size = max(LEAST_TYPE, unit * (0.85 if count < 10 else 0.68))
    font = Font(size, "bold", INK) if count else Font(size, "regular", SOFT)
    sheet.label(x + across * unit / 2, y + down * unit / 2, str(count), font)


def _clue(domino: Kind, count: Count, layout: ClueLayout) -> Drawing:
    """One line's clue, just large enough. It is laid out as a row's, and `turn` swaps x and y for a column."""
    unit, turn, clue = layout.unit, 1 if domino == "horizontal" else -1, Drawing(0, 0)
    length, breadth = 0.0, unit
    if count is None or (layout.style != "numbers" and not any(count)):
        length = min(unit, layout.largest) * 1.5
        font = Font(max(LEAST_TYPE, 0.9 * length), "regular" if count else "bold", SOFT)
        x, y = (length / 2, breadth / 2)[::turn]
        clue.label(x, y, "0" if count else "?", font)
    elif layout.style == "numbers":
        x, y = ((unit / 2, 1.2 * unit) if layout.abreast else (2.05 * unit, 0))[::turn]
        draw_count(clue, domino, 0, 0, unit, count[0])
        draw_count(clue, "monomino", x, y, unit, count[1])
        length, breadth = (2 * unit, 2.2 * unit) if layout.abreast else (3.05 * unit, unit)
    else:
        gap = layout.tile_gap / unit if layout.style == "bays" else _GAP
        kinds: list[Kind] = [domino] * count[0] + ["monomino"] * count[1]
        for kind in kinds:
            x, y = (length, 0)[::turn]
            draw_tile(clue, kind, x, y, unit, gap=gap)
            length += unit * max(tile_span(kind))
    clue.width, clue.height = (length, breadth)[::turn]
    return clue


def _bands(
    domino: Kind, counts: Sequence[Count], layout: ClueLayout, lit: dict[int, Style], least_depth: float
) -> Bands:
    pitch, turn = layout.pitch, 1 if domino == "horizontal" else -1
    clues = [_clue(domino, count, layout) for count in counts]
    sizes = [(clue.width, clue.height)[::turn] for clue in clues]
    depth = max(least_depth, max(length for length, _breadth in sizes) + 2 * layout.padding)
    width, height = (depth, len(counts) * pitch)[::turn]
    drawing, inks = Drawing(width, height), []
    for index in range(len(counts)):
        (x, y), (width, height) = (0, (index + 0.04) * pitch)[::turn], (depth, 0.92 * pitch)[::turn]
        drawing.box(x, y, width, height, lit.get(index, Style(fill=layout.tint)), radius=layout.padding)
    bands = [item.bounds for item in drawing.items]
    for index, (clue, (length, breadth)) in enumerate(zip(clues, sizes, strict=True)):
        # Numbers are centred in the band, and pictures stand next to the board.
        start = (depth - length) / 2 if layout.style == "numbers" else depth - length - layout.padding
        x, y = (start, (index + 0.5) * pitch - breadth / 2)[::turn]
        drawing.place(clue, x, y)
        inks.append((x, y, x + clue.width, y + clue.height))
    return Bands(drawing, bands, inks)


def clue_bands(
    puzzle: Puzzle, layout: ClueLayout, lit: Mapping[ClueRef, Style] | None = None, least_depth: float = 0.0
) -> tuple[Bands, Bands]:
    """The rows' clues, to go left of the board, and the columns', to go above it. Those in `lit` stand out."""
    rows, columns = puzzle.printed_clues
    lines = {
        line: {clue.at: style for clue, style in (lit or {}).items() if clue.line == line}
        for line in ("row", "column")
    }
    return (
        _bands("horizontal", rows, layout, lines["row"], least_depth),
        _bands("vertical", columns, layout, lines["column"], least_depth),
    )


def longest_clue(puzzle: Puzzle) -> int:
    """The squares that the tiles of the longest clue cover, and at least 2."""
    counts = (count for line in puzzle.printed_clues for count in line if count)
    return max([2, *(2 * dominoes + monominoes for dominoes, monominoes in counts)])


def shallow_bands(puzzle: Puzzle, layout: ClueLayout, depth: float) -> tuple[Bands, Bands]:
    """Bands exactly `depth` deep. Numbers replace pictures that would be too small to count."""
    room = depth - 2 * layout.padding
    layout = replace(layout, largest=min(layout.largest, room / longest_clue(puzzle)))
    if layout.style == "numbers" or layout.unit < _LEAST_UNIT:
        largest = min(room / 2, 0.3 * layout.pitch)
        layout = replace(layout, style="numbers", largest=largest, abreast=True)
    return clue_bands(puzzle, layout, least_depth=depth)
