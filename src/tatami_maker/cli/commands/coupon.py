"""`tatami coupon`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command(name="coupon", cls=Declared, options="tatami_maker.kit.coupon:COUPON")
@common.design_argument
@click.option("-o", "--output", default="output/coupon", show_default=True, metavar="DIR", help="The folder.")
@common.set_option
@common.overwrite_option
@common.json_option
def command(
    design: str, output: str, settings: tuple[str, ...], overwrite: bool, as_json: bool, **values: Any
) -> None:
    """Make a small test print to try before a kit.

    It has one working intersection of DESIGN (a file or a preset), four tiles, ladders of clearances, gauges
    to measure, and a sled for the balls' friction. Its sheet says which readings to give to `tatami tune`.
    """
    from tatami_maker.design import load_design
    from tatami_maker.kit import write_coupon

    with common.progress() as progress:
        manifest = write_coupon(
            load_design(design, settings), output, overwrite=overwrite, progress=progress, **values
        )
    if as_json:
        common.print_json(manifest)
    else:
        common.say(
            f"Wrote a coupon of about {manifest['grams']:.0f} g. Start with {Path(output, manifest['sheet'])}"
        )
