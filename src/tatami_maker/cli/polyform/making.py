"""`tatami polyform make`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import LENGTH, overwrite_option, progress, say, seed_option
from tatami_maker.cli.polyform.options import set_options, take_board, take_pieces, timeout_option
from tatami_maker.cli.printing import printer_option
from tatami_maker.cli.sheets import chosen, laser_options
from tatami_maker.support.units import parse_extent


@click.command("make")
@set_options
@click.option("-o", "--output", type=Path, default="output/polyforms", show_default=True, help="A folder.")
@click.option(
    "--format", "formats", default="stl,svg", show_default=True, help="Any of stl, 3mf, step, svg, dxf."
)
@click.option("--pitch", type=LENGTH, help="From one cell to the next.  [default: 20]")
@click.option("--thickness", type=LENGTH, help="Of a printed piece.  [default: 5]")
@click.option("--clearance", type=LENGTH, help="The gap between two pieces.  [default: 0.4]")
@click.option("--bridge", type=LENGTH, help="The width of a diagonal bridge.  [default: 4]")
@printer_option
@click.option("--bed", metavar="WxD", help="Split the tray, or make sheets, to fit this bed, in mm.")
@click.option(
    "--material", default="plywood", show_default=True, help="Laser: card, plywood, acrylic and others."
)
@click.option("--kerf", type=LENGTH, help="Laser: the full width of a cut.  [default: the material's]")
@laser_options
@click.option(
    "--solution/--no-solution", default=True, help="Check that the tray can be filled.  [default: yes]"
)
@seed_option
@timeout_option
@overwrite_option
def command(
    output: Path, formats: str, printer: str | None, bed: str | None, material: str, **options: Any
) -> None:
    """Make W and F pieces, and a tray if a board is given, to print or to cut."""
    from tatami_maker.fabrication.printers import choose_printer
    from tatami_maker.kit.polyforms import write_polyform_set
    from tatami_maker.overlay import Laser
    from tatami_maker.polyforms.outlines import Dimensions

    def take(*names: str) -> dict[str, Any]:
        return chosen({name: options.pop(name) for name in names})

    pieces, board = take_pieces(options), take_board(options)
    sizes = Dimensions(**take("pitch", "thickness", "clearance", "bridge"))
    options["laser"] = Laser.for_material(material, **take("kerf", "cut", "score", "engrave", "line_width"))
    extent = None if bed is None else parse_extent(bed, "--bed")
    options["bed"] = extent if printer is None else choose_printer(printer, extent)
    with progress() as show:
        files = write_polyform_set(
            pieces, board, output, sizes, formats=formats.split(","), progress=show, **options
        )
    say(f"Wrote {len(files)} files in {output}; parts.json says how many of each part to make.")
