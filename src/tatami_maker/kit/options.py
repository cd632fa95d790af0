"""The options of a kit and of a part, declared once for the command line and the studio."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import COLOURS, MAX_BOARD, STARTER
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.grid import Grid, read_sketch
from tatami_maker.kit.plan import TWO_TONE, KitPlan, plan_kit
from tatami_maker.language.options import LANGUAGE
from tatami_maker.support.files import read_text
from tatami_maker.support.options import Option

KIT = (
    Option("board", "size", "Board", "Squares, up to 64x64.  [default: 5x5]", high=MAX_BOARD),
    Option(
        "mask",
        "path",
        "Shape",
        "A text file that draws the board's squares, in place of a size: . a square, # none.",
        metavar="FILE",
    ),
    Option(
        "printer",
        "text",
        "Printer",
        f"A printer: {', '.join(PRINTERS)}. The generic one has a 180 mm bed.",
        choices=tuple(PRINTERS),
        metavar="NAME",
    ),
    Option("bed", "extent", "Bed", "The bed in mm, for a printer that is not listed."),
    Option("module", "size", "Biggest module", "The biggest module, in intersections.  [default: what fits]"),
    Option(
        "colours",
        "text",
        "Tile colours",
        "Tiles to print in colours of their own: vertical, horizontal, given, all or none.",
        choices=COLOURS,
        multiple=True,
        flags=("--colours", "--colors"),
        metavar="LIST",
    ),
    TWO_TONE,
    Option(
        "frame",
        "switch",
        "Frame",
        "Print a frame, if the design has one.",
        default=True,
        flags=("--frame/--no-frame",),
    ),
    Option(
        "box",
        "switch",
        "Box",
        "Also print a box for the tiles, if the design has one.",
        flags=("--box/--no-box",),
    ),
    Option(
        "have",
        "path",
        "Kit to grow",
        "A kit that is printed already: make only what it lacks. It implies --kit.",
        metavar="DIR",
    ),
    Option("page", "choice", "Paper", "Paper for the puzzles.", default="a4", choices=("a4", "letter")),
    replace(LANGUAGE, help=f"Of the puzzles: {LANGUAGE.help}"),
    Option("seed", "integer", "Seed", "Picks the puzzles: same seed, same kit.", default=0, low=0),
    Option(
        "step",
        "switch",
        "STEP files",
        "Also write every part as STEP, and the whole game as assembly.step.",
        flags=("--step/--no-step",),
    ),
    Option("force", "switch", "Build if the check fails", "Build a design even if it fails its check."),
)

PART = (
    Option(
        "size",
        "size",
        "Size",
        "Intersections of a tray or lid [default: 4x4], or squares of the board for a frame or box [default: 5x5].",
    ),
    Option("mask", "path", "Shape", "A drawing of a tray or lid: . an intersection, # none.", metavar="FILE"),
    Option("printer", "text", "Printer", "A printer; tatami kit --help lists them all.", metavar="NAME"),
    Option("bed", "extent", "Bed", "The bed in mm, in place of --printer."),
)

_FOR_BUILDING = ("page", "language", "seed", "step", "force")


def _read_mask(path: str | Path) -> Grid:
    try:
        return read_sketch(read_text(path), str(path), tiles=False, skip_empty_lines=True).grid
    except InputError as error:
        error.field = "mask"
        raise


def plan_from(design: Design, values: Mapping[str, Any]) -> KitPlan:
    """The plan that the read values of `KIT` ask for. It is quick, and loads no CadQuery.

    In place of paths, `mask` may be a grid and `have` a manifest. The design is used as it is, so fit it first.
    """
    if values["board"] and values["mask"]:
        raise InputError("a drawing has its own size", "give `board` or `mask`, not both", field="mask")
    others = {name: value for name, value in values.items() if name not in ("board", "mask", *_FOR_BUILDING)}
    region = _read_mask(mask) if isinstance(mask := values["mask"], str | Path) else mask
    return plan_kit(design, *(values["board"] or STARTER), region=region, fit=False, **others)


def building_from(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the read values that `build_kit` and `write_kit` take."""
    return {name: values[name] for name in _FOR_BUILDING}
