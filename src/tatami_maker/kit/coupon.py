"""The coupon: a small test print that shows whether the mechanism and the fits work on the user's printer."""

from pathlib import Path
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Game, Piece
from tatami_maker.design import Design, design_to_toml
from tatami_maker.fabrication.printers import Printer, Size, choose_printer
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.options import KIT
from tatami_maker.support.files.folder import OutputFolder, with_manifest
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, silent

SHEET = "sheet.html"
SQUARE = "square"
"""The colour of the one-square board's parts, which gives them a plate of their own."""

COUPON = (
    *(option for option in KIT if option.name in ("printer", "bed")),
    Option(
        "joints",
        "switch",
        "Longer joint ladder",
        "Give the ladder of joint clearances five steps, not three.",
    ),
    Option("square", "switch", "One real square", "Add a real board of one square, with real tiles."),
)
"""The keywords of `build_coupon` and `write_coupon`."""


def coupon_job(design: Design, bed: Size | Printer, *, joints: bool = False, square: bool = False) -> Job:
    """The coupon's parts on their plate; see `write_coupon`."""
    board = board_of(design)
    models = board.coupon_type(design).parts(joints=joints)
    parts = [Part(model.name.removeprefix("coupon-"), model, count, "coupon") for model, count in models]
    if square:
        half = Module.rectangle(1, 2)
        needs = board.needs(Game((".",), ((1, 1),), (half,)))
        pieces = [need.piece for need in needs if need.colour == "board"]
        for piece in (*pieces, Piece("monomino")):
            parts.append(Part(f"square-{piece.role}", board.part(piece).printable(piece), 2, SQUARE))
    return Job(design, parts, bed, together=True)


def coupon_balls(job: Job) -> int:
    """How many balls a coupon takes: one in the tray, three in the sled, and four in the one-square board."""
    return 8 if any(part.colour == SQUARE for part in job.parts) else 4


def coupon_files(job: Job, progress: Progress, *, in_kit: bool = True) -> dict[str, bytes]:
    """The coupon's parts, plate and sheet, by path."""
    from tatami_maker.kit.sheet import sheet  # Loads the drawing code.

    return job.files(progress) | {SHEET: sheet(job, coupon_balls(job), in_kit=in_kit)}


def _folder(
    design: Design, progress: Progress, printer: Printer, **choices: bool
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files of a coupon's own folder, and its manifest."""
    progress("modelling the coupon")
    job = coupon_job(design, printer, **choices)
    files = coupon_files(job, progress, in_kit=False) | {"design.toml": design_to_toml(design).encode()}
    return files, job.record("coupon", printer=printer.name, balls=coupon_balls(job), sheet=SHEET).to_dict()


def build_coupon(
    design: Design,
    *,
    printer: str | None = None,
    bed: Size | None = None,
    progress: Progress = silent,
    **choices: bool,
) -> dict[str, bytes]:
    """What `write_coupon` writes, by path, in memory."""
    return with_manifest(*_folder(design, progress, choose_printer(printer, bed), **choices))


def write_coupon(
    design: Design,
    folder: str | Path,
    *,
    printer: str | Printer | None = None,
    bed: tuple[float, float] | None = None,
    joints: bool = False,
    square: bool = False,
    overwrite: bool = False,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Write the coupon's parts, plate, sheet and manifest into a folder, and return the manifest.

    `joints` gives the joint ladder five steps, not three. `square` adds a plate with a real board of one square,
    in two modules, and two real monominoes. The mechanism is not checked: the coupon is the check.
    """
    chosen = choose_printer(printer, bed)
    output = OutputFolder(folder, "coupon", overwrite=overwrite)
    output.check([SHEET, "design.toml"])
    return output.replace(*_folder(design, progress, chosen, joints=joints, square=square))
