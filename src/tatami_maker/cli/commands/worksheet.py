"""`tatami worksheet`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import output_option, overwrite_option, progress, report, say
from tatami_maker.cli.declared import Declared, given


@click.command("worksheet", cls=Declared, options="tatami_maker.book.options:WORKSHEET_FLAGS")
@click.argument("words", nargs=-1, required=True, metavar="GAME SIZE | ray | FILE...")
@output_option("A .pdf file.", "output/worksheet.pdf")
@overwrite_option
def command(words: tuple[str, ...], output: Path, overwrite: bool, **values: Any) -> None:
    """Make a page for each pupil, and a key for the teacher.

    Give a GAME (tomoku, oku, lazy-paver, consultant or noku) and a SIZE such as 6x6; or ray, for the
    exercise that introduces the rule; or your own puzzles, as files, starter puzzles' names or ids.
    """
    from tatami_maker.book.options import worksheet_printout, worksheet_subject
    from tatami_maker.support.files import check_output

    check_output(output, (".pdf",), overwrite=overwrite)
    with progress() as show:
        subject = worksheet_subject(words)
        printout = worksheet_printout(
            output.name, given={*given(), *subject}, progress=show, **subject, **values
        )
    report(printout, printout.write(output.parent, "worksheet", overwrite=overwrite))
    say("The key's last page is a note for the teacher on sharing one board.")
