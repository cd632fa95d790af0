"""`tatami tune`: a design fitted to the user's printer and balls."""

import os
from itertools import count
from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared, given
from tatami_maker.cli.kit_option import apply_kit, kit_option
from tatami_maker.errors import LimitError


@click.command("tune", cls=Declared, options="tatami_maker.mechanism.options:TUNE")
@common.design_argument
@common.output_option("The design file to write.", "output/tuned.toml")
@kit_option
@common.set_option
@common.json_option
@common.overwrite_option
def command(output: Path, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Fit a design to your printer and balls.

    Print the coupon first; its sheet says how to take each reading. Any reading may be left out.
    Ctrl-C keeps the best design so far, unchecked, and never in place of an existing file.
    """
    from tatami_maker.mechanism.options import run_tune
    from tatami_maker.mechanism.reporting.tables import aligned
    from tatami_maker.mechanism.tuning import write_tuning
    from tatami_maker.support import files
    from tatami_maker.support.shell import command_line

    kit = values["kit"]
    loaded, _ = apply_kit(values, "printer", coupon=True)
    files.check_output(output, (".toml",), overwrite=overwrite)
    with common.progress() as progress:
        tuning = run_tune(loaded, values, progress)
    if as_json:
        common.print_json(tuning.to_dict())
    else:
        click.echo(aligned(tuning.rows()))
    saved = write_tuning(tuning, output, overwrite=overwrite)
    same = {"kit": kit, "printer": values["printer"] if "printer" in given() else None}
    if not tuning.passed:
        raise LimitError(
            f"the search was cut short, and the best design so far is in {saved}",
            f"check it with: {command_line('check', saved, **same)}",
        )
    build = command_line("kit", saved, **same, o=_new_folder(saved, kit))
    common.say("\n".join([*tuning.notes(), f"Wrote {saved}. Next: {build}"]))


def _new_folder(design: Path, kit: str | None) -> Path:
    """A name that is not taken, for the tuned design's kit: beside the old kit, or else beside the design."""
    home = design.parent
    if kit:
        home = Path(os.path.normpath((Path(kit) if Path(kit).is_dir() else Path(kit).parent) / ".."))
    names = (f"{design.stem}-kit" if number == 1 else f"{design.stem}-kit-{number}" for number in count(1))
    return next(home / name for name in names if not (home / name).exists())
