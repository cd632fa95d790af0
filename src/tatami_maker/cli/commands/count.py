"""`tatami count`."""

import sys
from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import balanced
from tatami_maker.cli.boards import timeout_option
from tatami_maker.cli.common import json_option, overwrite_option, print_json, progress, say
from tatami_maker.cli.pictures import check_picture, picture_option
from tatami_maker.pictures.selection import MOST_LISTED, first_few, first_few_title
from tatami_maker.support.notices import notify


@click.group("count")
def command() -> None:
    """Count tatami coverings or balanced placements, exactly."""


command.add_command(balanced.command)


@command.command()
@click.argument("board", metavar="SIZE|FILE")
@click.option("--monominoes", type=click.IntRange(min=0), help="Only those with this many monominoes.")
@click.option("--vertical", type=click.IntRange(min=0), help="Only those with this many vertical dominoes.")
@click.option("--table", is_flag=True, help="Break the count down by the set of tiles.")
@click.option("--list", "listing", is_flag=True, help="Print the coverings too.")
@picture_option("the coverings")
@click.option("--limit", type=click.IntRange(1, MOST_LISTED), help="List or draw only the first so many.")
@timeout_option
@json_option
@overwrite_option
def coverings(
    board: str,
    monominoes: int | None,
    vertical: int | None,
    table: bool,
    listing: bool,
    output: Path | None,
    limit: int | None,
    timeout: float,
    as_json: bool,
    overwrite: bool,
) -> None:
    """Count, list or draw the coverings of a rectangle or region, or a puzzle's solutions.

    \b
      tatami count coverings 40x50
      tatami count coverings 8x8 --monominoes 8 --vertical 7 -o figure-8.svg
    """
    from tatami_maker.puzzles import Coverings
    from tatami_maker.puzzles.finding import find_countable

    check_picture(output, overwrite)
    sys.set_int_max_str_digits(0)
    with progress() as report:
        found = Coverings(
            find_countable(board), monominoes=monominoes, vertical=vertical, timeout=timeout, progress=report
        )
        census = found.census() if table else None
        total = found.count() if census is None else census.total()
        shown = first_few(found, total, found.squares, limit, drawn=bool(output)) if listing or output else []
    if limit and not (listing or output):
        notify("`limit` has no effect without `list` or `output`")
    result: dict[str, Any] = {"count": total}
    if census is not None:
        result["table"] = [tiles._asdict() | {"count": ways} for tiles, ways in census.items()]
    if listing:
        result["coverings"] = shown
    if output:
        from tatami_maker.pictures.coverings import write_coverings

        title = first_few_title(len(shown), total, "covering")
        say(f"Wrote {write_coverings(shown, title, output, overwrite=overwrite)}")
    if as_json:
        print_json(result)
        return
    for grid in result.get("coverings", ()):
        click.echo("\n".join(grid) + "\n")
    if census is not None:
        click.echo("monominoes  vertical  horizontal  coverings")
        for tiles, ways in census.items():
            click.echo(f"{tiles.monominoes:>10}{tiles.vertical:>10}{tiles.horizontal:>12}{ways:>11}")
    click.echo(total)
