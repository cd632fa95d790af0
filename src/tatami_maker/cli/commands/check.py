"""`tatami check`: the verdict on a design's mechanism."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command("check", cls=Declared, options="tatami_maker.mechanism.options:CHECK")
@common.design_argument
@common.set_option
@click.option(
    "--report", type=click.Path(path_type=Path), help="Also write an HTML report, with the working range."
)
@common.json_option
@common.overwrite_option
def command(
    design: str, settings: tuple[str, ...], report: Path | None, as_json: bool, overwrite: bool, **values: Any
) -> None:
    """Test the ball mechanism in simulation.

    DESIGN is a TOML file or the name of a preset. The exit code is 1 if the design fails.
    """
    from tatami_maker.design import load_design
    from tatami_maker.mechanism.options import run_check
    from tatami_maker.mechanism.reporting.tables import verdict_text

    loaded = load_design(design, settings)
    if report:
        from tatami_maker.support import files

        files.check_suffix(report, (".html", ".htm"))
        files.check_writable(report, overwrite=overwrite)
    with common.progress() as progress:
        verdict = run_check(loaded, values, progress)
        if report and not verdict.interrupted:
            from tatami_maker.mechanism.reporting.report import write_report

            verdict = write_report(verdict, report, progress, workers=values["workers"], overwrite=overwrite)
            common.say(f"Wrote {report}")
    if as_json:
        common.print_json(verdict.to_dict())
    else:
        click.echo(verdict_text(verdict))
    if not verdict.passed:
        raise SystemExit(1)
