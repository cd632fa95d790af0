"""`tatami count balanced`."""

import re
from pathlib import Path

import click

from tatami_maker.cli.common import SECONDS, json_option, overwrite_option, print_json, progress, say
from tatami_maker.cli.pictures import check_picture, picture_option
from tatami_maker.errors import InputError
from tatami_maker.support.units import parse_size


def _parse_sides(size: str) -> tuple[int, int]:
    if re.fullmatch(r"[0-9]{1,9}", size.strip()):
        return int(size), int(size)
    if not re.search(r"[x×✕*]|by", size.lower()):
        raise InputError(
            f"the size is {size!r}", "write a whole number of 0 or more, such as 5, or 4x6", field="size"
        )
    return parse_size(size)


@click.command("balanced")
@click.argument("size")
@click.option("--dominoes", type=click.IntRange(min=0), help="Only placements of so many dominoes in all.")
@click.option("--by-dominoes", is_flag=True, help="Give the count for each number of dominoes.")
@click.option("--list", "listed", is_flag=True, help="Print the placements (up to 20 squares).")
@picture_option("the placements")
@click.option(
    "--timeout", type=SECONDS, default=600, show_default=True, help="Give up after this many seconds."
)
@json_option
@overwrite_option
def command(
    size: str,
    dominoes: int | None,
    by_dominoes: bool,
    listed: bool,
    output: Path | None,
    timeout: float,
    as_json: bool,
    overwrite: bool,
) -> None:
    """Count placements of equally many horizontal and vertical dominoes.

    SIZE is N for a square board, or ROWSxCOLUMNS. The dominoes need not cover the board.
    """
    from tatami_maker.balanced import count_balanced, count_by_dominoes, list_balanced

    rows, columns = _parse_sides(size)
    check_picture(output, overwrite)
    placements = list_balanced(rows, columns, dominoes=dominoes) if listed or output else []
    if output:
        from tatami_maker.pictures.balanced import write_placements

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
