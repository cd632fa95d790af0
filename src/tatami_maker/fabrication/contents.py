"""What a kit holds, and the choices that it was made with. A plan, a manifest and a deck all use this value."""

from dataclasses import asdict, dataclass
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Piece
from tatami_maker.design import Design
from tatami_maker.fabrication.layout import Placement, largest_module, rectangles, split_board
from tatami_maker.fabrication.printers import PRINTERS, Printer
from tatami_maker.grid.board import Grid, cells, rectangle, tile_set, transpose

MAX_BOARD = 64
"""The most squares along a kit's side."""

STARTER = (5, 5)
"""The board of a kit that names no size."""

COLOURS = ("vertical", "horizontal", "given")
"""The tiles that can have a colour of their own."""

MAIN_COLOUR = "tiles"

PEGS = 12
"""Four hold an overlay, and the rest hold its blockers."""

_SQUARES_TO_A_BLANK = 6
_SQUARES_TO_A_MARKED_DOMINO = 32
_FEWEST_MARKED_DOMINOES = 2


@dataclass(frozen=True)
class Choices:
    """What a kit's maker chose besides its design, board and printer. Each is the option of that name."""

    module: tuple[int, int] | None = None
    colours: tuple[str, ...] = ()
    frame: bool = True
    box: bool = False
    two_tone: str | None = None
    page: str = "a4"
    language: str = "en"
    seed: int = 0
    step: bool = False


@dataclass(frozen=True)
class Batch:
    """Copies of one part in one colour. `given` tiles differ from the rest, by a mark or by their colour."""

    name: str
    role: str
    colour: str
    quantity: int
    given: bool = False


@dataclass(frozen=True)
class Contents:
    """Everything that a kit's owner has, earlier kits that it grew from included.

    `Contents(design)` stands for an unknown kit, which is taken to have plenty of every part.
    """

    design: Design
    modules: tuple[Placement, ...] = ()  # As they lie in the board.
    board: Grid | None = None  # Its squares.
    parts: tuple[Batch, ...] = ()
    printer: Printer | None = None
    choices: Choices = Choices()

    @classmethod
    def usual(cls, design: Design, rows: int, columns: int) -> "Contents":
        """The modules and the playing pieces that a kit of this size has, if nothing else is chosen."""
        printer, board = PRINTERS["generic"], rectangle(rows, columns)
        modules = split_board(rows, columns, largest_module(design, printer, None))
        return cls(design, tuple(modules), board, tuple(playing_pieces(design, board)), printer)

    def count(self, role: str, *, given: bool = False) -> int:
        """How many parts have a role; with `given`, only those made to be a puzzle's given tiles."""
        return sum(part.quantity for part in self.parts if part.role == role and (part.given or not given))

    def has(self, role: str, wanted: int) -> int:
        """How many of the `wanted` parts it can supply."""
        return min(wanted, self.count(role)) if self.parts else wanted

    def marks(self, board: Grid) -> bool:
        """Whether it has a given tile for each one on `board`."""
        laid = tile_set(board)
        counts = {"monomino": laid.monominoes, "domino": laid.vertical + laid.horizontal}
        return all(self.count(role, given=True) >= count for role, count in counts.items())

    @property
    def colours_directions(self) -> bool:
        """Whether horizontal and vertical dominoes differ in colour."""
        return bool({"vertical", "horizontal"} & set(self.choices.colours))

    @property
    def options(self) -> dict[str, Any]:
        """The values of `tatami kit`'s options that make this kit. A drawn board's `mask` is its grid."""
        values = asdict(self.choices) | dict.fromkeys(("board", "mask", "printer", "bed"))
        if self.board and "#" in "".join(self.board):
            values["mask"] = self.board
        elif self.board:
            values["board"] = len(self.board), len(self.board[0])
        if self.printer and self.printer.name in PRINTERS:
            values["printer"] = self.printer.name
        elif self.printer:
            values["bed"] = self.printer.bed
        return values


def most_monominoes(rows: int, columns: int) -> int:
    """No covering has more.

    The bound of one more than the long side is due to Erickson, Ruskey, Schurch and Woodcock, and the tests
    confirm it by exhaustive search. The number also has the parity of the board's area.
    """
    bound = min(max(rows, columns) + 1, rows * columns)
    return bound - (bound - rows * columns) % 2


def _most_along_rows(region: Grid) -> int:
    """The most dominoes that lie along the rows."""
    return sum(len(run) // 2 for row in region for run in row.split("#"))


def playing_pieces(design: Design, region: Grid, colours: tuple[str, ...] = ()) -> list[Batch]:
    """Enough tiles for any covering of a region, and the blanks or pegs that mask squares.

    Seen within a rectangle, a covering is still one, with half dominoes as more monominoes; so the bounds of
    the region's rectangles add up to one for it.
    """
    kinds, squares = board_of(design).kinds, cells(region)
    blocks = list(rectangles(squares))
    bounds = [most_monominoes(block.rows, block.columns) for block in blocks]
    monominoes, dominoes = sum(bounds), len(squares) // 2
    variant = "given" if ("domino", "given") in kinds else ""
    few_marked = bool(variant) and "given" not in colours

    def tiles(role: str, colour: str, quantity: int, given: bool = False) -> Batch:
        return Batch(Piece(role, variant if given else "").name, role, colour, quantity, given)

    batches = [tiles("monomino", MAIN_COLOUR, monominoes if few_marked else max(2 * bounds[0], monominoes))]
    directions = {"vertical": _most_along_rows(transpose(region)), "horizontal": _most_along_rows(region)}
    if directions.keys() & colours:
        batches += [
            tiles("domino", way if way in colours else MAIN_COLOUR, n) for way, n in directions.items()
        ]
    else:
        # Beside a given tile, a player has a square less to cover. Without one, a marked domino may stand in.
        batches.append(tiles("domino", MAIN_COLOUR, (len(squares) - 1) // 2 if few_marked else dominoes))
    if few_marked:
        few = min(dominoes, max(_FEWEST_MARKED_DOMINOES, len(squares) // _SQUARES_TO_A_MARKED_DOMINO))
        batches += [tiles("monomino", MAIN_COLOUR, bounds[0], True), tiles("domino", MAIN_COLOUR, few, True)]
    elif "given" in colours:
        batches += [tiles("monomino", "given", monominoes, True), tiles("domino", "given", dominoes, True)]
    if ("peg", "") in kinds:
        batches.append(Batch("peg", "peg", "board", PEGS))
    if ("blank", "") in kinds:
        batches.append(Batch("blank", "blank", "frame", len(blocks[0].cells) // _SQUARES_TO_A_BLANK))
    return [batch for batch in batches if batch.quantity]
