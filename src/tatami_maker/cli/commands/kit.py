"""`tatami kit`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command(name="kit", cls=Declared, options="tatami_maker.kit.options:KIT")
@common.design_argument
@common.output_option("The kit's folder.", "output/kit", "DIR")
@common.set_option
@common.overwrite_option
@common.json_option
def command(
    design: str, output: Path, settings: tuple[str, ...], overwrite: bool, as_json: bool, **values: Any
) -> None:
    """Make everything needed to build a board and play.

    Checks DESIGN (a file or a preset) in simulation, then writes parts, plates, a guide, a test coupon,
    puzzles and manifest.json. Replaces an earlier kit in the folder, and keeps your own files and edits.
    For a first game: tatami kit light --board 5x5
    """
    from tatami_maker.design import load_design
    from tatami_maker.kit import write_kit
    from tatami_maker.kit.advice import describe_kit
    from tatami_maker.kit.options import building_from, plan_from

    plan = plan_from(load_design(design, settings), values)
    with common.progress() as progress:
        manifest = write_kit(plan, output, overwrite=overwrite, progress=progress, **building_from(values))
    if as_json:
        common.print_json(manifest)
        return
    common.say(manifest["check"]["summary"])
    if manifest["forced"]:
        common.say("Built anyway, because of --force.")
    common.say(f"Wrote {describe_kit(manifest)}. Start with {output / manifest['guide']}")
