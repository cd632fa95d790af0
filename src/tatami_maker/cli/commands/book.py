"""`tatami book`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import output_option, overwrite_option, progress, report
from tatami_maker.cli.declared import Declared, given


@click.command("book", cls=Declared, options="tatami_maker.book.options:BOOK")
@click.argument("files", nargs=-1)
@output_option(".pdf, or .html to play.", "output/book.pdf")
@overwrite_option
def command(files: tuple[str, ...], output: Path, overwrite: bool, **values: Any) -> None:
    """Make a puzzle book, to print or to play in a browser.

    The puzzles are generated, unless you give FILES: puzzle files, starter puzzles' names or ids.
    """
    from tatami_maker.book.options import BOOK_FORMATS, book_printout
    from tatami_maker.puzzles import find_puzzle
    from tatami_maker.support.files import check_output

    check_output(output, BOOK_FORMATS, overwrite=overwrite)
    with progress() as show:
        puzzles = list(map(find_puzzle, files))
        printout = book_printout(output.name, puzzles=puzzles, given=given(), progress=show, **values)
    report(printout, printout.write(output.parent, "book", overwrite=overwrite))
