"""`tatami part`."""

import click

from tatami_maker.cli import common
from tatami_maker.cli.printing import bed_option, printer_option
from tatami_maker.errors import InputError
from tatami_maker.support.units import parse_size


@click.command(name="part")
@click.argument("name")
@common.design_argument
@click.option(
    "--size",
    metavar="RxC",
    help="Intersections of a tray or lid [default: 4x4], or squares of the board for a frame or box [default: 5x5].",
)
@click.option("--mask", metavar="FILE", help="A drawing of a tray or lid: . an intersection, # none.")
@printer_option
@bed_option
@click.option("-o", "--output", metavar="FILE", help="A .stl, .3mf or .step file. [default: output/NAME.stl]")
@common.set_option
@common.overwrite_option
@common.json_option
def command(
    name: str,
    design: str,
    size: str | None,
    mask: str | None,
    printer: str | None,
    bed: tuple[float, float] | None,
    output: str | None,
    settings: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
) -> None:
    """Make one part as STL, 3MF or STEP.

    NAME is tray, lid, monomino, domino or peg. The design light has no peg, but has monomino-given,
    domino-given, blank, frame and box. The name of any file in a kit works too, such as tray-4x5.

    DESIGN is a file or a preset. The part lies as it prints, without supports. With --printer or --bed, a frame
    or box is split to fit the bed, and any other part that is too big is refused.
    """
    from tatami_maker.boards.module import Module
    from tatami_maker.design import load_design
    from tatami_maker.fabrication.printers import choose_printer
    from tatami_maker.kit.part import named_pieces, write_pieces

    if size is not None and mask is not None:
        raise InputError("a mask has its own size", "give `size` or `mask`, not both", field="size")
    loaded = load_design(design, settings)
    pieces = named_pieces(
        name,
        loaded,
        size=None if size is None else parse_size(size, "--size"),
        module=None if mask is None else Module.read(mask),
        bed=None if printer is None and bed is None else choose_printer(printer, bed),
    )
    if output is None:
        first = next(iter(pieces))
        output = f"output/{first.name if first.module and (size or mask) else name.strip().lower()}.stl"
    files = write_pieces(loaded, pieces, output, overwrite=overwrite)
    if as_json:
        listed = [
            {
                "file": str(file.path),
                "size": [round(side, 3) for side in file.size],
                "quantity": file.quantity,
            }
            for file in files
        ]
        common.print_json({"file": output, "size": listed[0]["size"], "files": listed})
    else:
        for file in files:
            copies = f"; print {file.quantity}" if file.quantity > 1 else ""
            sides = " x ".join(f"{side:.1f}" for side in file.size)
            common.say(f"Wrote {file.path}: {sides} mm{copies}")
