"""`tatami coupon`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared
from tatami_maker.cli.kit_option import apply_kit, kit_option


@click.command(name="coupon", cls=Declared, options="tatami_maker.kit.coupon:COUPON")
@common.design_argument
@common.output_option("The folder.", "output/coupon", "DIR")
@kit_option
@common.set_option
@common.overwrite_option
@common.json_option
def command(output: Path, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Make a small test print to try before a kit.

    It has one working intersection of DESIGN (a file or a preset), four tiles, ladders of clearances, gauges
    to measure, and a sled for the balls' friction. Its sheet says what passes, and what to do next.
    """
    from tatami_maker.kit import write_coupon

    loaded, _ = apply_kit(values, "printer", "bed", coupon=True)
    with common.progress() as progress:
        manifest = write_coupon(loaded, output, overwrite=overwrite, progress=progress, **values)
    if as_json:
        common.print_json(manifest)
    else:
        common.say(
            f"Wrote a coupon of about {manifest['grams']:.0f} g. Start with {output / manifest['sheet']}"
        )
