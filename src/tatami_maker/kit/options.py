"""The options of a kit, declared once for the command line and the studio."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.language.options import LANGUAGE
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.design import Design
    from tatami_maker.kit.plan import KitPlan

MAX_BOARD = 64
"""The most squares along a kit's side."""

STARTER = (5, 5)
"""The board of a kit that names no size."""

COLOURS = ("vertical", "horizontal", "given")
"""The tiles that can have a colour of their own."""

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
        "Tiles to print in colours of their own: vertical, horizontal, given, or all.",
        choices=COLOURS,
        multiple=True,
        flags=("--colours", "--colors"),
        metavar="LIST",
    ),
    Option(
        "frame",
        "switch",
        "Frame",
        "Print a frame, if the design has one.",
        default=True,
        flags=("--frame/--no-frame",),
    ),
    Option("box", "switch", "Box", "Also print a box for the tiles; light has one."),
    Option(
        "have",
        "path",
        "Kit to grow",
        "A kit that is printed already: make only what it lacks.",
        metavar="DIR",
    ),
    Option("page", "choice", "Paper", "Paper for the puzzles.", default="a4", choices=("a4", "letter")),
    replace(LANGUAGE, help=f"Of the puzzles: {LANGUAGE.help}"),
    Option("seed", "integer", "Seed", "Picks the puzzles: same seed, same kit.", default=0, low=0),
    Option("step", "switch", "STEP files", "Also write every part as STEP."),
    Option("force", "switch", "Build if the check fails", "Build a design even if it fails its check."),
)

_FOR_BUILDING = ("page", "language", "seed", "step", "force")


def plan_from(design: "Design", values: Mapping[str, Any]) -> "KitPlan":
    """The plan that the read values of `KIT` ask for. It is quick, and loads no CadQuery.

    In place of paths, `mask` may be a grid and `have` a manifest.
    """
    from tatami_maker.kit.plan import plan_kit, read_mask

    if values["board"] and values["mask"]:
        raise InputError("a drawing has its own size", "give `board` or `mask`, not both", field="mask")
    others = {name: value for name, value in values.items() if name not in ("board", "mask", *_FOR_BUILDING)}
    region = read_mask(mask) if isinstance(mask := values["mask"], str | Path) else mask
    return plan_kit(design, *(values["board"] or STARTER), region=region, **others)


def building_from(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the read values that `build_kit` and `write_kit` take."""
    return {name: values[name] for name in _FOR_BUILDING}
