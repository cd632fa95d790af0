"""What a kit holds, and the choices that it was made with. A plan, a manifest and a deck all use this value."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Protocol

from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Game, Piece
from tatami_maker.design import Design
from tatami_maker.fabrication.layout import Placement, largest_module, rectangles, split_board
from tatami_maker.fabrication.printers import PRINTERS, Printer
from tatami_maker.grid.board import Grid, cells, rectangle, tile_set

MAX_BOARD = 64
"""The most squares along a kit's side."""

STARTER = (5, 5)
"""The board of a kit that names no size."""

COLOURS = ("vertical", "horizontal", "given")
"""The tiles that can have a colour of their own."""


@dataclass(frozen=True)
class Choices:
    """What a kit's maker chose besides its design, board and printer. Each is the option of that name."""

    module: tuple[int, int] | None = None
    colours: tuple[str, ...] = ()
    frame: bool = True
    box: bool = False
    two_tone: str = "none"
    page: str = "a4"
    language: str = "en"
    seed: int = 0
    step: bool = False

    def changed(self, **values: Any) -> "Choices":
        """A copy with each of these values that is not None."""
        return replace(self, **{name: value for name, value in values.items() if value is not None})


class Batch(Protocol):
    """Copies of one part in one colour: a plan's `Need`, or a manifest's `PartEntry`."""

    @property
    def name(self) -> str: ...
    @property
    def role(self) -> str: ...
    @property
    def colour(self) -> str: ...
    @property
    def quantity(self) -> int: ...
    @property
    def given(self) -> bool | None: ...
    @property
    def revision(self) -> int | None: ...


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
        """What a kit of this size holds, if nothing else is chosen."""
        printer = PRINTERS["generic"]
        modules = split_board(rows, columns, largest_module(design, printer, None))
        kit = cls(design, tuple(modules), rectangle(rows, columns), printer=printer)
        return replace(kit, parts=tuple(board_of(design).needs(kit.game())))

    @property
    def region(self) -> Grid | None:
        """The board, if it is drawn and is no rectangle."""
        return self.board if "#" in "".join(self.board or ()) else None

    def game(self, owned: Iterable[Batch] = ()) -> Game:
        """What each part works out its pieces from. Those that are `owned` are used first."""
        assert self.board and self.printer
        modules = [placement.module for placement in self.modules]
        latest = board_of(self.design).part(Piece("tray")).revision
        have, old_trays = Counter[str](), Counter[str]()
        for part in owned:
            have[part.name] += part.quantity
            if part.role == "tray" and (part.revision or 1) != latest:
                old_trays[part.name.removeprefix("tray-")] += part.quantity
        earlier = Counter(modules) & Counter({module: old_trays[module.name] for module in modules})
        return Game(
            self.board,
            tuple((block.rows, block.columns) for block in rectangles(cells(self.board))),
            tuple(modules),
            self.choices.colours,
            self.choices.frame and not self.region,
            self.choices.box,
            self.printer.room,
            have,
            tuple(earlier.elements()),
        )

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
        if self.region:
            values["mask"] = self.region
        elif self.board:
            values["board"] = len(self.board), len(self.board[0])
        if self.printer and self.printer.name in PRINTERS:
            values["printer"] = self.printer.name
        elif self.printer:
            values["bed"] = self.printer.bed
        return values
