"""`tatami tune`: a design fitted to the user's printer and balls."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command("tune", cls=Declared, options="tatami_maker.mechanism.options:TUNE")
@common.design_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="output/tuned.toml",
    show_default=True,
    help="The design file to write.",
)
@common.set_option
@common.json_option
@common.overwrite_option
def command(
    design: str, output: Path, settings: tuple[str, ...], as_json: bool, overwrite: bool, **values: Any
) -> None:
    """Fit a design to your printer and balls.

    Print `tatami coupon` first; its sheet says how to take each reading. Any reading may be left out.
    Ctrl-C keeps the best design so far, unchecked, and never in place of an existing file.
    """
    from tatami_maker.design import load_design
    from tatami_maker.mechanism.options import run_tune
    from tatami_maker.mechanism.reporting.tables import aligned, tuning_rows
    from tatami_maker.mechanism.tuning import write_tuning
    from tatami_maker.support import files

    loaded = load_design(design, settings)
    files.check_suffix(output, (".toml",))
    files.check_writable(output, overwrite=overwrite)
    with common.progress() as progress:
        tuning = run_tune(loaded, values, progress)
    if as_json:
        common.print_json(tuning.to_dict())
    else:
        click.echo(aligned(tuning_rows(tuning)))
    write_tuning(tuning, output, overwrite=overwrite)
    common.say("\n".join([*tuning.notes(), f"Wrote {output}. Next: tatami kit {output}"]))
