"""`tatami count`."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import print_json, progress, say, seconds_option
from tatami_maker.cli.declared import flags
from tatami_maker.cli.pictures import answer_options, check_picture, first_few, first_few_title, limit_option
from tatami_maker.errors import InputError
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option
from tatami_maker.support.units import parse_size


@click.group("count")
def command() -> None:
    """Count tatami coverings or balanced placements, exactly."""


def _parse_sides(size: str) -> tuple[int, int]:
    if re.fullmatch(r"[0-9]{1,9}", size.strip()):
        return int(size), int(size)
    if not re.search(r"[x×✕*]|by", size.lower()):
        raise InputError(
            f"the size is {size!r}", "write a whole number of 0 or more, such as 5, or 4x6", field="size"
        )
    return parse_size(size)


@command.command()
@click.argument("size")
@flags(
    Option("dominoes", "integer", "Dominoes", "Only placements of so many dominoes in all.", low=0),
    Option("by_dominoes", "switch", "By dominoes", "Give the count for each number of dominoes."),
    Option("listed", "switch", "List", "Print the placements (up to 20 squares).", flags=("--list",)),
)
@answer_options("the placements")
@seconds_option(600)
def balanced(size: str, output: Path | None, as_json: bool, overwrite: bool, **values: Any) -> None:
    """Count placements of equally many horizontal and vertical dominoes.

    SIZE is N for a square board, or ROWSxCOLUMNS. The dominoes need not cover the board.
    """
    from tatami_maker.balanced import count_balanced, count_by_dominoes, list_balanced

    dominoes, by_dominoes, listed, timeout = (
        values[key] for key in ("dominoes", "by_dominoes", "listed", "timeout")
    )
    rows, columns = _parse_sides(size)
    check_picture(output, overwrite)
    placements = list_balanced(rows, columns, dominoes=dominoes) if listed or output else []
    if output:
        from tatami_maker.pictures.coverings import write_placements

        say(f"Wrote {write_placements(placements, output, overwrite=overwrite)}")
    with progress() as show:
        if by_dominoes or dominoes is not None:
            every = count_by_dominoes(rows, columns, timeout=timeout, progress=show)
            split = {number: count for number, count in every.items() if dominoes in (None, number)}
            total = sum(split.values())
        else:
            split, total = {}, count_balanced(rows, columns, timeout=timeout, progress=show)
    if as_json:
        extras = {"by_dominoes": split} if by_dominoes else {}
        print_json({"count": total, **extras, **({"placements": placements} if listed else {})})
        return
    for grid in placements if listed else ():
        click.echo("\n".join(grid) + "\n")
    for number, count in split.items() if by_dominoes else ():
        click.echo(f"{number:>3} dominoes: {count}")
    click.echo(total)


@command.command()
@click.argument("board", metavar="SIZE|FILE")
@flags(
    Option("monominoes", "integer", "Monominoes", "Only those with this many monominoes.", low=0),
    Option("vertical", "integer", "Vertical", "Only those with this many vertical dominoes.", low=0),
    Option("table", "switch", "Table", "Break the count down by the set of tiles."),
    Option("listed", "switch", "List", "Print the coverings too.", flags=("--list",)),
)
@answer_options("the coverings")
@limit_option
@seconds_option(120)
def coverings(
    board: str, output: Path | None, limit: int | None, as_json: bool, overwrite: bool, **values: Any
) -> None:
    """Count, list or draw the coverings of a rectangle or region, or a puzzle's solutions.

    \b
      tatami count coverings 40x50
      tatami count coverings 8x8 --monominoes 8 --vertical 7 -o figure-8.svg
    """
    from tatami_maker.puzzles import Coverings
    from tatami_maker.puzzles.finding import find_countable

    check_picture(output, overwrite)
    table, listed = values.pop("table"), values.pop("listed")
    sys.set_int_max_str_digits(0)
    with progress() as report:
        found = Coverings(find_countable(board), progress=report, **values)
        census = found.census() if table else None
        total = found.count() if census is None else census.total()
        if listed or output:
            shown = first_few(found, total, found.squares, limit, drawn=bool(output))
    if limit and not (listed or output):
        notify("`limit` has no effect without `list` or `output`")
    result: dict[str, Any] = {"count": total}
    if census is not None:
        result["table"] = [tiles._asdict() | {"count": ways} for tiles, ways in census.items()]
    if listed:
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
