"""What the subcommands that write files to print have in common."""

import click

from tatami_maker.support.units import parse_extent


def _bed(context: click.Context, parameter: click.Parameter, value: str | None) -> tuple[float, float] | None:
    return None if value is None else parse_extent(value, "--bed")


printer_option = click.option(
    "--printer",
    metavar="NAME",
    help="A printer, such as prusa-mk4 or bambu-p1s; tatami kit --help lists them all.",
)
bed_option = click.option("--bed", metavar="WxD", callback=_bed, help="The bed in mm, in place of --printer.")
