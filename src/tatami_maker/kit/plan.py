"""What a kit will consist of. Planning is quick, and refuses bad input before any long work."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.boards.guide import Guide
from tatami_maker.boards.module import corners_of
from tatami_maker.boards.part import Need, Piece
from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.contents import COLOURS, MAX_BOARD, STARTER, Contents
from tatami_maker.fabrication.layout import Placement, grow_board, largest_module, split_board, split_region
from tatami_maker.fabrication.manifest import Manifest, Stock, load_manifest, read_inventory
from tatami_maker.fabrication.packing import check_fits
from tatami_maker.fabrication.printers import Printer, choose_printer
from tatami_maker.grid.board import Cell, Grid, cells, pieces, rectangle
from tatami_maker.kit.growing import mismatch, outdated_roles
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.part_cache import model_of
from tatami_maker.mechanism.fitting import fit_to_printer
from tatami_maker.support.files.folder import MANIFEST
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, Status, silent

TWO_TONE = Option(
    "two_tone",
    "choice",
    "Two tones",
    "Tiles with pale tops and dark borders: by a pause to change the spool, or with a second filament.",
    default="none",
    choices=("none", "pause", "multi"),
)


@dataclass(frozen=True, kw_only=True)
class KitPlan(Contents):
    """The contents of a whole game, and which of them are still to print. Get one from `plan_kit`."""

    board: Grid
    printer: Printer
    parts: tuple[Need, ...] = ()
    have: Stock | None = None
    reused: tuple[Placement, ...] = ()  # Those of `modules` that are in `have`.
    reopened: tuple[Placement, ...] = ()  # Those of `reused` that now lack balls.
    replaced: tuple[str, ...] = ()  # Roles of the earlier kit's parts that are of no more use.
    have_folder: Path | None = None

    @property
    def rows(self) -> int:
        return len(self.board)

    @property
    def columns(self) -> int:
        return len(self.board[0])

    @property
    def tiles(self) -> tuple[Need, ...]:
        """Its monominoes and dominoes."""
        kinds = board_of(self.design).tiles.kinds
        return tuple(need for need in self.parts if (need.role, need.piece.variant) in kinds)

    @cached_property
    def ball_points(self) -> list[Cell]:
        """The intersections that hold a ball."""
        return board_of(self.design).ball_points(cells(self.board))

    @property
    def balls(self) -> int:
        """How many balls to buy."""
        return max(0, len(self.ball_points) - (self.have.balls if self.have else 0))

    @property
    def missing(self) -> list[Need]:
        """The parts that the owner does not have yet. Only for tiles does the colour matter."""
        tiles, left = {need.name for need in self.tiles}, []
        owned: Counter[tuple[str, str]] = Counter()
        for part in self.have.parts if self.have else ():
            owned[part.name, part.colour if part.name in tiles else ""] += part.quantity
        for need in self.parts:
            key = need.name, need.colour if need.name in tiles else ""
            if need.quantity > owned[key]:
                left.append(replace(need, quantity=need.quantity - owned[key]))
            owned[key] = max(0, owned[key] - need.quantity)
        return left

    @cached_property
    def guide(self) -> Guide[Design]:
        """What the board has to say about this game."""
        game = self.game(self.have.parts if self.have else ())
        reused, reopened = ([one.module for one in some] for some in (self.reused, self.reopened))
        return board_of(self.design).guide_type(self.design, game, self.parts, reused, reopened)

    def filament_change(self, piece: Piece) -> float | None:
        """The height at which a piece turns from pale to dark, if it does in this kit."""
        return (
            None if self.choices.two_tone == "none" else board_of(self.design).part(piece).filament_change()
        )

    def job(self, progress: Progress = silent) -> Job:
        """The missing parts, modelled and packed onto plates."""
        missing, parts = self.missing, []
        for done, need in enumerate(missing):
            progress(Status("modelling the parts", done, len(missing)))
            parts.append(Part(need.role, model_of(self.design, need.piece), need.quantity, need.colour))
        progress("meshing the parts and packing the plates")
        two_tone: Any = None if self.choices.two_tone == "none" else self.choices.two_tone
        return Job(self.design, parts, self.printer, two_tone=two_tone)


def _parse_colours(names: str | Iterable[str]) -> tuple[str, ...]:
    """The colours named in `"vertical,given"` or `"all"`, in a fixed order."""
    words = (names if isinstance(names, str) else ",".join(names)).lower().replace(",", " ").split()
    for word in words:
        if word not in (known := (*COLOURS, "all", "none")):
            raise InputError(f"there is no tile colour {word!r}", suggest(word, known), field="colours")
    return tuple(colour for colour in COLOURS if colour in words or "all" in words)


def _squares(rows: int, columns: int, region: Grid | None) -> Grid:
    """The board: a rectangle, or a drawing in one piece, cropped."""
    if region is not None:
        found = pieces(region) if cells(region) else []
        if len(found) != 1:
            raise InputError(
                f"the drawn board is in {len(found)} pieces" if found else "the drawn board has no square",
                "draw a . for each square, and join each to the rest by an edge, not only by a corner",
                field="mask",
            )
        region = found[0]
        rows, columns = len(region), len(region[0])
    if not (1 <= rows <= MAX_BOARD and 1 <= columns <= MAX_BOARD):
        raise InputError(
            f"a board of {rows}x{columns} is out of range",
            f"use 1x1 to {MAX_BOARD}x{MAX_BOARD}",
            field="mask" if region else "board",
        )
    return region or rectangle(rows, columns)


def _earlier_kit(have: str | Path | Manifest, design: Design) -> tuple[Manifest, Contents]:
    """The manifest and the contents of a kit whose parts mate with those of `design`."""
    called = "the earlier kit" if isinstance(have, Manifest) else str(have)
    try:
        kit, contents = (
            (have, have.contents)
            if isinstance(have, Manifest)
            else (load_manifest(have), read_inventory(have))
        )
        if contents.board is None:
            raise InputError(f"{called} holds a {kit.kind}, with no modules", "give a kit's folder")
        if reason := mismatch(kit.design, design):
            raise InputError(
                f"{called} is of another design, so the new parts would not fit it: {reason}",
                "use that kit's own design, or make a whole new kit without `have`",
            )
    except InputError as error:
        error.field = "have"
        raise
    return kit, contents


def _grown(plan: KitPlan, kit: Manifest, largest: tuple[int, int]) -> KitPlan:
    """The plan with its modules laid out round those that are printed already."""
    replaced, built, spare = outdated_roles(kit, plan.design), kit.modules or (), kit.stock.spare_modules
    if replaced:
        notify(
            f"the earlier kit's {' and '.join(replaced)} parts do not go with new ones, so this kit replaces them"
        )
    stock = replace(kit.stock, parts=tuple(part for part in kit.stock.parts if part.role not in replaced))
    reused, new = grow_board(corners_of(cells(plan.board)), largest, built, spare)
    unused = Counter(module.name for module in built + spare) - Counter(module.name for module in reused)
    by_name = {module.name: replace(module, row=0, column=0) for module in built + spare}
    have = replace(stock, spare_modules=tuple(by_name[name] for name in unused.elements()))
    modules = sorted([*reused, *new], key=lambda module: min(module.cells))
    filled = set(board_of(kit.design).ball_points(cells(kit.contents.board or ())))
    wanted = set(plan.ball_points)
    reopened = [one for one in reused if (one.cells & wanted) - (filled if one in built else set())]
    return replace(
        plan,
        modules=tuple(modules),
        reused=tuple(reused),
        reopened=tuple(reopened),
        have=have,
        replaced=replaced,
    )


def plan_kit(
    design: Design,
    rows: int | None = None,
    columns: int | None = None,
    *,
    printer: str | Printer | None = None,
    bed: tuple[float, float] | None = None,
    module: tuple[int, int] | None = None,
    colours: str | Iterable[str] | None = None,
    region: Grid | None = None,
    frame: bool | None = None,
    box: bool | None = None,
    two_tone: str | None = None,
    have: str | Path | Manifest | None = None,
    fit: bool = True,
) -> KitPlan:
    """Pick the modules and count the parts for a board of `rows` x `columns` squares, or for a drawn `region`.

    The keywords are the options of `tatami kit`. `have` is a kit that is printed already: only what it lacks will
    be made, and whatever is left out here is as in that kit. Otherwise it is as in the starter.
    With `fit`, the plan's design has its clearances fitted to the printer.
    """
    earlier, usual = (None, Contents(design)) if have is None else _earlier_kit(have, design)
    chosen = choose_printer(usual.printer if printer is None and bed is None else printer, bed)
    design = fit_to_printer(design, chosen) if fit else design
    if rows is None and columns is None and region is None:
        region = usual.board
    squares = _squares(
        STARTER[0] if rows is None else rows, STARTER[1] if columns is None else columns, region
    )
    choices = usual.choices.changed(
        module=module,
        colours=None if colours is None else _parse_colours(colours),
        frame=frame,
        box=box,
        two_tone=two_tone and TWO_TONE.read(two_tone),
    )
    plan, board = KitPlan(design, board=squares, printer=chosen, choices=choices), board_of(design)
    largest = largest_module(design, chosen, choices.module)
    check_fits("domino", board.tiles.footprint(Piece("domino")), chosen)
    if earlier:
        plan = _grown(plan, earlier, largest)
    elif plan.region:
        plan = replace(plan, modules=tuple(split_region(corners_of(cells(squares)), largest)))
    else:
        plan = replace(plan, modules=tuple(split_board(plan.rows, plan.columns, largest)))
    if isinstance(have, str | Path):
        path = Path(have).resolve()
        plan = replace(plan, have_folder=path.parent if path.name == MANIFEST else path)
    game = plan.game(plan.have.parts if plan.have else ())
    parts = board.needs(game)
    if box and parts == board.needs(replace(game, box=False)):
        notify(f"`box` has no effect: a {design.shape} board has none")
    if two_tone not in (None, "none") and not board.tiles.filament_change():
        notify(f"`two_tone` has no effect: a {design.shape} board's tiles are of one colour")
    return replace(plan, parts=tuple(parts))
