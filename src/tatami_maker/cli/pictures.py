"""Answers as pictures and listings: in a file or the terminal, and how many at most."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from tatami_maker.cli.common import json_option, output_option, overwrite_option
from tatami_maker.cli.declared import Decorator, flags
from tatami_maker.errors import InputError
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.grid import Grid, Tile

_MOST_LISTED = 100_000
_MOST_SQUARES_DRAWN = 200_000
_MOST_SQUARES_LISTED = 10_000_000

_Result = TypeVar("_Result")

limit_option = flags(
    Option("limit", "integer", "Limit", "List or draw only the first so many.", low=1, high=_MOST_LISTED)
)


def answer_options(what: str) -> Decorator:
    """`-o` for a picture of `what`, `--overwrite` and `--json`."""
    picture = output_option(f"Draw {what} as .svg, .pdf or .png.")
    return lambda command: picture(overwrite_option(json_option(command)))


def check_picture(output: Path | None, overwrite: bool) -> None:
    """Refuse a picture's name before the work starts."""
    if output:
        from tatami_maker.drawing.formats import PICTURE_FORMATS
        from tatami_maker.support.files import check_output

        check_output(output, PICTURE_FORMATS, overwrite=overwrite)


def _number(count: int) -> str:
    return f"{count:,}" if count < 10**18 else f"over 10^{(count.bit_length() - 1) * 30102 // 100_000}"


def first_few(
    results: Iterable[_Result], total: int, squares: int, limit: int | None, *, drawn: bool
) -> list[_Result]:
    """The first `limit` of `total` results, or all. Refuses more than a listing, or if `drawn` a sheet, can hold.

    `squares` is the size of one result.
    """
    most = min(_MOST_LISTED, max(1, (_MOST_SQUARES_DRAWN if drawn else _MOST_SQUARES_LISTED) // squares))
    if min(total, limit or total) > most:
        raise InputError(
            f"{_number(total)} results are too many to {'draw' if drawn else 'list'}",
            f"use `limit` {most} or less",
            field="limit",
        )
    return list(islice(results, limit)) if total else []


def first_few_title(shown: int, total: int, noun: str) -> str:
    """A caption such as "66 coverings" or "The first 6 of 66 coverings"."""
    title = f"{_number(total)} {noun if total == 1 else noun + 's'}"
    return title if shown == total else f"The first {shown:,} of {title}"


def show(grid: "Grid", colours: "dict[Tile, str] | None" = None) -> None:
    """Print a grid, with some tiles in colour on a terminal."""
    from tatami_maker.grid import draw

    shades = {cell: colour for tile, colour in (colours or {}).items() for cell in tile.cells}

    def paint(cell: tuple[int, int], text: str) -> str:
        return click.style(text, bg=shades[cell]) if cell in shades else text

    click.echo(draw(grid, paint=paint))
