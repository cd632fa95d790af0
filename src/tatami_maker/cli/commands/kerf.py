"""`tatami kerf`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import output_option, overwrite_option, say
from tatami_maker.cli.declared import Declared, flags
from tatami_maker.support.options import Option


@click.command("kerf", cls=Declared, options="tatami_maker.fabrication.laser:LASER_LINES")
@output_option(".svg or .dxf", "output/kerf.svg")
@flags(Option("step", "length", "Step", "From one slot's kerf to the next.", default=0.04))
@overwrite_option
def command(output: Path, step: float, overwrite: bool, **laser: Any) -> None:
    """Make a test strip that measures a laser's kerf."""
    from tatami_maker.overlay import Laser, write_kerf_strip

    write_kerf_strip(output, step=step, laser=Laser(**laser), overwrite=overwrite)
    say(f"Wrote {output}. Cut it: the narrowest slot that takes the key is labelled with your --kerf.")
