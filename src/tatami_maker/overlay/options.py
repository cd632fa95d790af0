"""The options of an overlay, declared once for the command line and for forms."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from tatami_maker.design import Design
from tatami_maker.drawing.paper import PAGE
from tatami_maker.drawing.printout import Printout
from tatami_maker.fabrication.contents import Contents
from tatami_maker.fabrication.laser import LASER_LINES, MATERIALS, Laser
from tatami_maker.fabrication.printers import PRINTERS, find_printer
from tatami_maker.language.options import LANGUAGE
from tatami_maker.overlay.export import overlay_files
from tatami_maker.overlay.settings import FORMATS, STYLES, OverlayOptions
from tatami_maker.pictures.clues import CLUE_STYLES
from tatami_maker.pictures.options import FONT, notify_unused_clues, with_defaults
from tatami_maker.puzzles import Puzzle
from tatami_maker.support.files import check_suffix
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option, notify_unused
from tatami_maker.support.progress import Progress, silent

_LASER = ("svg", "dxf")
_MACHINES = (*_LASER, "stl")


OVERLAY = (
    Option(
        "style", "choice", "Style",
        "A full sheet over the board, or clue strips and cards. Default: strips for a board with a frame.",
        choices=STYLES,
    ),
    Option(
        "clues", "choice", "Clues", "Tomoku's clues. Bays hold the real tiles.", default="pictures",
        choices=CLUE_STYLES,
    ),
    LANGUAGE,
    PAGE,
    Option("title", "text", "Title", "Replace the puzzle's title."),
    FONT,
    Option(
        "solution", "switch", "Solution sheet", "Also write NAME-solution.pdf.", default=True,
        flags=("--solution/--no-solution",),
    ),
    Option("bed", "extent", "Bed", "Laser or STL: split what does not fit this bed, in mm.", only=_MACHINES),
    Option(
        "printer", "text", "Printer", "STL: split what does not fit this printer.", choices=tuple(PRINTERS),
        metavar="NAME", only=_MACHINES,
    ),
    Option("thickness", "length", "Thickness", "STL: of the plate.", default=1.2, only=("stl",)),
    Option(
        "material", "choice", "Material", "Laser: gives the kerf.", default="card", choices=tuple(MATERIALS),
        only=_LASER,
    ),
    Option("kerf", "length", "Kerf", "Laser: the full width of a cut. Default: the material's.", only=_LASER),
    *LASER_LINES,
    Option("force", "switch", "Force", "Draw a puzzle that is unsolvable, ambiguous or too big for the kit."),
    Option("timeout", "number", "Time limit", "For checking a puzzle.", default=60, low=0.001, metavar="SECONDS"),
)  # fmt: skip
"""`only` names the formats on which an option has an effect."""


def laser_from(values: dict[str, Any]) -> Laser:
    """The laser that the values of `OVERLAY` describe."""
    names = ("kerf", *(option.name for option in LASER_LINES))
    return Laser.for_material(values["material"], **{n: values[n] for n in names if values[n] is not None})


def overlay_printout(
    puzzles: Sequence[Puzzle],
    design: Design,
    name: str = "puzzle.pdf",
    *,
    kit: Contents | None = None,
    given: Collection[str] = (),
    progress: Progress = silent,
    **values: Any,
) -> Printout:
    """The files for the values that `read_options(OVERLAY, ...)` gives. `given` names those that were typed."""
    values, kind = with_defaults(OVERLAY, values), check_suffix(name, FORMATS)[1:]
    options = OverlayOptions(
        **{
            key: values[key]
            for key in ("clues", "page", "bed", "thickness", "font", "solution", "style", "language")
        },
        laser=laser_from(values),
        printer=find_printer(values["printer"]) if values["printer"] else None,
    )
    if values["title"] is not None:
        puzzles = [replace(puzzle, title=values["title"]) for puzzle in puzzles]
    force, timeout = values["force"], values["timeout"]
    printout = overlay_files(
        puzzles, design, name, options, kit=kit, force=force, timeout=timeout, progress=progress
    )
    notify_unused(OVERLAY, given, kind)
    notify_unused_clues(puzzles, given)
    if {"kerf", "material"} <= set(given) and kind in _LASER:
        notify("`material` has no effect when `kerf` is given")
    if "page" in given and kind in _MACHINES and not any(file.endswith(".pdf") for file in printout.files):
        notify(f"`page` has no effect on {kind} without a solution sheet; use `bed`")
    return printout
