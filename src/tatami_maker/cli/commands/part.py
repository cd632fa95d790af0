"""`tatami part`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared
from tatami_maker.cli.kit_option import apply_kit, kit_option
from tatami_maker.support.notices import notify


@click.command(name="part", cls=Declared, options="tatami_maker.kit.options:PART")
@click.argument("name")
@common.design_argument
@kit_option
@common.output_option("A .stl, .3mf or .step file.  [default: output/NAME.stl]")
@common.set_option
@common.overwrite_option
@common.json_option
def command(name: str, output: Path | None, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Make one part as STL, 3MF or STEP.

    NAME is that of any file in a kit's parts folder, such as domino or tray-4x5. Without its size, as in lid or
    frame, it stands for all such pieces of the kit given by --kit. module-4x5 is a tray with all that closes it.

    DESIGN is a file or a preset. The part lies as it prints, without supports. With a printer or a bed, a frame
    or box is split to fit, and any other part that is too big is refused.
    """
    from tatami_maker.boards.module import Module
    from tatami_maker.fabrication.manifest import load_manifest
    from tatami_maker.fabrication.printers import choose_printer
    from tatami_maker.kit.growing import reprint_warning
    from tatami_maker.kit.part import named_pieces, write_pieces

    kit, settings = values["kit"], values["settings"]
    loaded, contents = apply_kit(values, "printer", "bed", coupon=True)
    size, module = values["size"], values["mask"] and Module.read(values["mask"])
    printer = choose_printer(values["printer"], values["bed"]) if values["printer"] or values["bed"] else None
    pieces = named_pieces(name, loaded, size=size, module=module, bed=printer, kit=contents)
    first = next(iter(pieces))
    if kit and (advice := reprint_warning(load_manifest(kit), loaded, pieces, Path(kit), list(settings))):
        notify(advice)
    stem = first.name if first.module and (size or module) else name.strip().lower().removesuffix(".stl")
    output = output or Path("output", f"{stem}.stl")
    files = write_pieces(loaded, pieces, output, overwrite=overwrite)
    if as_json:
        listed = [
            {"name": name, "file": str(path), "size": [round(side, 3) for side in size], "quantity": quantity}
            for name, path, size, quantity in files
        ]
        common.print_json({"file": str(output), "size": listed[0]["size"], "files": listed})
        return
    for _, path, size, quantity in files:
        sides = " x ".join(f"{side:.1f}" for side in size)
        common.say(f"Wrote {path}: {sides} mm" + (f"; print {quantity}" if quantity > 1 else ""))
