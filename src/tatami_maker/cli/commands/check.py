"""`tatami check`: the verdict on a design's mechanism."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared, flags, given
from tatami_maker.cli.kit_option import apply_kit, kit_option
from tatami_maker.support.options import Option

_CONDITIONS = ("printer", "error", "friction", "ball_friction", "press_speed", "seed", "trials")


@click.command("check", cls=Declared, options="tatami_maker.mechanism.options:CHECK")
@common.design_argument
@kit_option
@common.set_option
@flags(Option("report", "path", "Report", "Also write an HTML report, with the working range.", parser=Path))
@common.json_option
@common.overwrite_option
def command(report: Path | None, as_json: bool, overwrite: bool, **values: Any) -> None:
    """Test the ball mechanism in simulation.

    DESIGN is a TOML file or the name of a preset. The exit code is 1 if the design fails.
    """
    from tatami_maker.mechanism.options import run_check
    from tatami_maker.mechanism.reporting.tables import verdict_text
    from tatami_maker.support.shell import command_line

    design, kit, settings = values["design"], values["kit"], values["settings"]
    loaded, _ = apply_kit(values, "printer", coupon=True)
    if report:
        from tatami_maker.support import files

        files.check_output(report, (".html", ".htm"), overwrite=overwrite)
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
    if verdict.passed:
        return
    typed = given()
    named = design if "design" in typed else None
    if verdict.remedy:
        remedy = [f"{key}={value:g}" for key, value in verdict.remedy.items()]
        same = {name: values[name] for name in _CONDITIONS if name in typed}
        common.say(f"Next: {command_line('check', named, kit=kit, set=[*settings, *remedy], **same)}")
    elif not verdict.interrupted and verdict.passing_friction is None:
        same = {name: values[name] for name in ("printer", "error") if name in typed}
        frictions = [
            f"measured.{name}={values[name]:g}" for name in ("friction", "ball_friction") if name in typed
        ]
        common.say(f"Next: {command_line('tune', named, kit=kit, set=[*settings, *frictions], **same)}")
    raise SystemExit(1)
