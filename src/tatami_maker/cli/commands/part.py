"""`tatami part`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command(name="part", cls=Declared, options="tatami_maker.kit.options:PART")
@click.argument("name")
@common.design_argument
@common.output_option("A .stl, .3mf or .step file.  [default: output/NAME.stl]")
@common.set_option
@common.overwrite_option
@common.json_option
def command(
    name: str,
    design: str,
    output: Path | None,
    settings: tuple[str, ...],
    overwrite: bool,
    as_json: bool,
    **values: Any,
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

    loaded, size, mask = load_design(design, settings), values["size"], values["mask"]
    printer = choose_printer(values["printer"], values["bed"]) if values["printer"] or values["bed"] else None
    pieces = named_pieces(name, loaded, size=size, module=Module.read(mask) if mask else None, bed=printer)
    first = next(iter(pieces))
    output = output or Path(
        "output", f"{first.name if first.module and (size or mask) else name.strip().lower()}.stl"
    )
    files = write_pieces(loaded, pieces, output, overwrite=overwrite)
    if as_json:
        listed = [
            {"file": str(path), "size": [round(side, 3) for side in size], "quantity": quantity}
            for path, size, quantity in files
        ]
        common.print_json({"file": str(output), "size": listed[0]["size"], "files": listed})
        return
    for path, size, quantity in files:
        sides = " x ".join(f"{side:.1f}" for side in size)
        common.say(f"Wrote {path}: {sides} mm" + (f"; print {quantity}" if quantity > 1 else ""))
