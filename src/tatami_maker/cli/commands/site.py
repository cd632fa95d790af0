"""`tatami site`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared


@click.command("site", cls=Declared, options="tatami_maker.site.build:SITE")
@common.output_option("A folder.", "output/site", "DIR")
@common.seed_option
@common.overwrite_option
def command(output: Path, **values: Any) -> None:
    """Make a web site, where people play, print and build with nothing to install.

    It has the deck and 300 more puzzles in four languages, PDFs, and the starter as a zip for each printer.
    """
    from tatami_maker.site import write_site

    with common.progress() as progress:
        write_site(output, progress=progress, **values)
    common.say(f"Wrote the site. Open {output / 'index.html'}, or copy the whole folder to a web host.")
