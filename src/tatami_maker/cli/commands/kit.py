"""`tatami kit`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared, given
from tatami_maker.cli.kit_option import apply_kit, kit_option
from tatami_maker.errors import CheckError
from tatami_maker.support.shell import command_line


def _next_step(suggestions: Sequence[Mapping[str, float]]) -> str:
    """For a refused design: the running command with a change that passes, or else the one to tune the design."""
    parameters = click.get_current_context().params
    typed = {name: value for name, value in parameters.items() if name in given() and name != "as_json"}
    design, output = typed.pop("design", None), typed.pop("output", None)
    settings = list(typed.pop("settings", ()))
    if suggestions:
        changes = suggestions[0]
        kept = [setting for setting in settings if setting.partition("=")[0].strip() not in changes]
        settings = [*kept, *(f"{key}={value:g}" for key, value in changes.items())]
        return f"this passes: {command_line('kit', design, **typed, set=settings, o=output)}"
    kit, printer = typed.get("kit") or typed.get("have"), typed.get("printer")
    tune = command_line("tune", design, kit=kit, printer=printer, set=settings, o="tuned.toml")
    return f"pass `force` to build it anyway, or search for a design that passes: {tune}"


@click.command(name="kit", cls=Declared, options="tatami_maker.kit.options:KIT")
@common.design_argument
@kit_option
@common.output_option("The kit's folder.", "output/kit", "DIR")
@common.set_option
@common.overwrite_option
@common.json_option
def command(output: Path, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Make everything needed to build a board and play.

    Checks DESIGN (a file or a preset) in simulation, then writes parts, plates, a guide, a test coupon,
    a deck of puzzles and manifest.json. Replaces an earlier kit in the folder, and keeps your own files and edits.
    With no options it makes the 5x5 starter.
    """
    from tatami_maker.kit.advice import describe_kit
    from tatami_maker.kit.build import RefusedDesignError, write_kit
    from tatami_maker.kit.options import building_from, plan_from

    inherited = values.keys() - {"design", "kit", "settings", "have", "force"}
    values["kit"] = values["kit"] or values["have"]
    loaded, _ = apply_kit(values, *inherited, coupon=True)
    plan = plan_from(loaded, values)
    try:
        with common.progress() as progress:
            manifest = write_kit(
                plan, output, overwrite=overwrite, progress=progress, **building_from(values)
            )
    except RefusedDesignError as refusal:
        raise CheckError(refusal.cause, _next_step(refusal.suggestions)) from None
    if as_json:
        common.print_json(manifest)
        return
    common.say(manifest["check"]["summary"])
    if manifest["forced"]:
        common.say("Built anyway, because of --force.")
    common.say(f"Wrote {describe_kit(manifest)}. Start with {output / manifest['guide']}")
