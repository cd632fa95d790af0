"""`tatami overlay`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import (
    design_option,
    output_option,
    overwrite_option,
    progress,
    report,
    say,
    set_option,
)
from tatami_maker.cli.declared import Declared, given
from tatami_maker.cli.kit_option import apply_kit, kit_option


@click.command("overlay", cls=Declared, options="tatami_maker.overlay.options:OVERLAY")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@output_option(".pdf, .svg, .dxf, .stl or .png.  [default: output/NAME.pdf]")
@kit_option
@design_option
@set_option
@overwrite_option
def command(files: tuple[str, ...], output: Path | None, overwrite: bool, **values: Any) -> None:
    """Put puzzles on the board: overlays, clue strips and cards.

    They are for paper, a laser or a 3D printer. Each FILE is a puzzle file, a drawn board, a starter puzzle's
    name or a puzzle's id.
    """
    from tatami_maker.overlay.export import save_overlay
    from tatami_maker.overlay.options import laser_from, overlay_printout
    from tatami_maker.overlay.settings import FORMATS
    from tatami_maker.puzzles import find_puzzle
    from tatami_maker.support.files import check_output

    output = output or Path("output", f"{Path(files[0]).stem if len(files) == 1 else 'puzzles'}.pdf")
    suffix = check_output(output, FORMATS, overwrite=overwrite)
    chosen, contents = apply_kit(values, "page", "language")
    with progress() as show:
        puzzles = list(map(find_puzzle, files))
        printout = overlay_printout(
            puzzles, chosen, output.name, kit=contents, given=given(), progress=show, **values
        )
    report(printout, save_overlay(printout, output, overwrite=overwrite))
    if suffix in (".svg", ".dxf"):
        say(
            f"The cuts allow for a kerf of {laser_from(values).kerf:g} mm, so turn off the laser's own kerf offset."
        )
    elif suffix == ".stl" and not (values["bed"] or values["printer"] or contents):
        say("It is not split. If it is too large for your printer, give --printer or --bed.")
    elif suffix == ".pdf":
        say('Print at actual size, never "fit to page", and measure the 100 mm bar.')
