"""`tatami sweep`: how the mechanism fares as one or two parameters vary."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared
from tatami_maker.cli.kit_option import apply_kit, kit_option
from tatami_maker.errors import LimitError


@click.command("sweep", cls=Declared, options="tatami_maker.mechanism.options:SWEEP")
@common.design_argument
@common.output_option("The plot: .png, .svg or .pdf. The CSV goes beside it.", "output/sweep.png")
@kit_option
@common.set_option
@common.json_option
@common.overwrite_option
def command(output: Path, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Plot the mechanism against one or two parameters.

    Example: tatami sweep light --vary friction=0.2:0.5:7 -o sweep.png
    """
    from tatami_maker.mechanism.options import run_sweep
    from tatami_maker.mechanism.reporting.plots import PLOT_FORMATS, sweep_plot
    from tatami_maker.support import files

    loaded, _ = apply_kit(values, "printer", coupon=True)
    suffix, table = files.check_suffix(output, PLOT_FORMATS), output.with_suffix(".csv")
    for path in (output, table):
        files.check_writable(path, overwrite=overwrite)
    with common.progress() as progress:
        found = run_sweep(loaded, values, progress)
    if found.points:
        contents = {output: sweep_plot(found, suffix), table: found.to_csv().encode()}
        files.write_files(contents, overwrite=overwrite, kind="sweep")
        common.say(f"Wrote {output} and {table}")
    if as_json:
        common.print_json(found.to_dict())
    if not found.complete:
        raise LimitError(
            f"the sweep stopped after {len(found.points)} points", "run it for longer to get the rest"
        )
