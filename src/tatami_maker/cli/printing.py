"""What the subcommands that write files to print have in common."""

import click

from tatami_maker.cli.common import say
from tatami_maker.cli.declared import given
from tatami_maker.support.units import parse_extent


def _bed(context: click.Context, parameter: click.Parameter, value: str | None) -> tuple[float, float] | None:
    return None if value is None else parse_extent(value, "--bed")


printer_option = click.option(
    "--printer",
    metavar="NAME",
    help="A printer, such as prusa-mk4 or bambu-p1s; tatami kit --help lists them all.",
)
bed_option = click.option("--bed", metavar="WxD", callback=_bed, help="The bed in mm, in place of --printer.")


def point_to_light() -> None:
    """Say, if the command names no design, that there is a newer one."""
    if "design" not in given():
        say(
            "No design was named, so these are the first board's parts. The design `light` takes half the plastic."
        )
