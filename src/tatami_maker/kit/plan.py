"""What a kit will consist of. Planning is quick, and refuses bad input before any long work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from pathlib import Path

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import corners_of
from tatami_maker.boards.part import Game, Piece, Placed
from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.layout import (
    Placement,
    grow_board,
    largest_module,
    largest_rectangle,
    rectangles,
    split_board,
    split_region,
)
from tatami_maker.fabrication.manifest import Manifest, Stock, load_manifest
from tatami_maker.fabrication.packing import check_fits
from tatami_maker.fabrication.printers import Printer, choose_printer
from tatami_maker.grid import Grid, read_sketch
from tatami_maker.grid.board import Cell, cells, pieces, rectangle
from tatami_maker.kit.inventory import TileBatch, parse_colours, region_batches
from tatami_maker.kit.options import MAX_BOARD
from tatami_maker.support.files import read_text
from tatami_maker.support.notices import notify


@dataclass(frozen=True)
class KitPlan:
    """A board of `rows` x `columns` squares, split into `modules` for a bed. Get one from `plan_kit`.

    `modules` and `tiles` are those of the whole game, with whatever the owner has already.
    """

    design: Design
    rows: int
    columns: int
    printer: Printer
    modules: tuple[Placement, ...]
    tiles: tuple[TileBatch, ...]
    _: KW_ONLY
    region: Grid | None = None  # The squares of a drawn board that is not a rectangle.
    frame: tuple[Placed, ...] = ()
    boxes: tuple[Piece, ...] = ()
    have: Stock | None = None
    reused: tuple[Placement, ...] = ()  # Those of `modules` that are in `have`.
    have_folder: Path | None = None

    @property
    def squares(self) -> Grid:
        """The board as a grid of open squares."""
        return self.region or rectangle(self.rows, self.columns)

    @cached_property
    def field(self) -> Placement:
        """The biggest rectangle of squares, on which the kit's puzzles are played."""
        return (
            largest_rectangle(cells(self.region)) if self.region else Placement(0, 0, self.rows, self.columns)
        )

    @property
    def overall_size(self) -> tuple[float, float]:
        """Width and depth of the assembled game, in mm."""
        rim = 2 * board_of(self.design).border(framed=bool(self.frame))
        return self.columns * self.design.pitch + rim, self.rows * self.design.pitch + rim

    @cached_property
    def ball_points(self) -> list[Cell]:
        """The intersections that hold a ball."""
        return board_of(self.design).ball_points(cells(self.squares))

    @property
    def balls(self) -> int:
        """How many balls to buy."""
        return max(0, len(self.ball_points) - (self.have.balls if self.have else 0))


def read_mask(path: str | Path) -> Grid:
    """The squares drawn in a text file: `.` a square, `#` none."""
    try:
        return read_sketch(read_text(path), str(path), tiles=False, skip_empty_lines=True).grid
    except InputError as error:
        error.field = "mask"
        raise


def _one_piece(region: Grid) -> Grid:
    """A drawn board, cropped."""
    found = pieces(region) if cells(region) else []
    if len(found) != 1:
        raise InputError(
            f"the drawn board is in {len(found)} pieces" if found else "the drawn board has no square",
            "draw a . for each square, and join each to the rest by an edge, not only by a corner",
            field="mask",
        )
    return found[0]


def _earlier_kit(have: str | Path | Manifest, design: Design) -> Manifest:
    """The manifest of a kit whose parts fit those of `design`."""
    try:
        kit = have if isinstance(have, Manifest) else load_manifest(have)
    except InputError as error:
        error.field = "have"
        raise
    called = "the earlier kit" if isinstance(have, Manifest) else str(have)
    if kit.kind != "kit" or not kit.modules:
        raise InputError(f"{called} holds a {kit.kind}, with no modules", "give a kit's folder", field="have")
    old, new = ({"shape": one.shape} | one.settings() for one in (kit.design, design))
    for key in old:
        if old[key] != new[key] and not key.startswith(("measured.", "material")):
            raise InputError(
                f"{called} is of another design, so the new parts would not fit it: its {key} is "
                f"{old[key]}, not {new[key]}",
                "give that kit's design.toml as the design",
                field="have",
            )
    return kit


def _grown(plan: KitPlan, kit: Manifest, largest: tuple[int, int]) -> KitPlan:
    stock, built = kit.stock, kit.modules or ()
    reused, new = grow_board(corners_of(cells(plan.squares)), largest, built, stock.spare_modules)
    owned = [*built, *stock.spare_modules]
    unused = Counter(module.name for module in owned) - Counter(module.name for module in reused)
    by_name = {module.name: replace(module, row=0, column=0) for module in owned}
    have = replace(stock, spare_modules=tuple(by_name[name] for name in unused.elements()))
    modules = sorted([*reused, *new], key=lambda module: min(module.cells))
    return replace(plan, modules=tuple(modules), reused=tuple(reused), have=have)


def _framed(plan: KitPlan) -> KitPlan:
    owned: Counter[str] = Counter()
    for part in plan.have.parts if plan.have else ():
        owned[part.name] += part.quantity
    game = Game(plan.squares, ((plan.rows, plan.columns),), frame=True, room=plan.printer.room, have=owned)
    needs = board_of(plan.design).needs(game)
    return replace(plan, frame=tuple(place for need in needs for place in need.places))


def _boxed(plan: KitPlan) -> KitPlan:
    sizes = tuple((part.rows, part.columns) for part in rectangles(cells(plan.squares)))
    colours = tuple(batch.colour for batch in plan.tiles)
    needs = board_of(plan.design).needs(
        Game(plan.squares, sizes, colours=colours, box=True, room=plan.printer.room)
    )
    boxes = [need.piece for need in needs if need.piece.role == "box" for _ in range(need.quantity)]
    if not boxes:
        notify("`box` has no effect: this design has none. The design light has one")
    return replace(plan, boxes=tuple(boxes))


def plan_kit(
    design: Design,
    rows: int = 8,
    columns: int = 8,
    *,
    printer: str | Printer | None = None,
    bed: tuple[float, float] | None = None,
    module: tuple[int, int] | None = None,
    colours: str | Iterable[str] = (),
    region: Grid | None = None,
    frame: bool = True,
    box: bool = False,
    have: str | Path | Manifest | None = None,
) -> KitPlan:
    """Pick the modules and count the tiles for a board of `rows` x `columns` squares, or for a drawn `region`.

    Give a `printer` preset or a `bed` in mm. `module` is the biggest module to use, in intersections.
    `colours` names the tiles that get a colour of their own: any of vertical, horizontal and given.
    A design that has a frame gets one, if `frame` and the board is a rectangle; `box` adds a box for the tiles.
    `have` is a kit of the same design that is printed already; only what it lacks will be made.
    """
    if region is not None:
        region = _one_piece(region)
        rows, columns = len(region), len(region[0])
        region = region if "#" in "".join(region) else None
    if not (1 <= rows <= MAX_BOARD and 1 <= columns <= MAX_BOARD):
        raise InputError(
            f"a board of {rows}x{columns} is out of range",
            f"use 1x1 to {MAX_BOARD}x{MAX_BOARD}",
            field="mask" if region else "board",
        )
    chosen, made = choose_printer(printer, bed), board_of(design)
    marked = ("domino", "given") in made.kinds
    tiles = region_batches(region or rectangle(rows, columns), parse_colours(colours), marked=marked)
    largest = largest_module(design, chosen, module)
    modules = (
        split_region(corners_of(cells(region)), largest) if region else split_board(rows, columns, largest)
    )
    check_fits("domino", made.tiles.footprint(Piece("domino")), chosen)
    plan = KitPlan(design, rows, columns, chosen, tuple(modules), tuple(tiles), region=region)
    if have is not None:
        plan = _grown(plan, _earlier_kit(have, design), largest)
    if isinstance(have, str | Path):
        path = Path(have).resolve()
        plan = replace(plan, have_folder=path if path.is_dir() else path.parent)
    if frame and not region:
        plan = _framed(plan)
    return _boxed(plan) if box else plan
