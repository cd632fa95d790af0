"""The `-o` option of the commands that can draw their answer, and how many results can be listed or drawn."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from tatami_maker.cli.common import output_option
from tatami_maker.cli.declared import Decorator, flags
from tatami_maker.errors import InputError
from tatami_maker.support.options import Option

_MOST_LISTED = 100_000
_MOST_SQUARES_DRAWN = 200_000
_MOST_SQUARES_LISTED = 10_000_000

_Result = TypeVar("_Result")

limit_option = flags(
    Option("limit", "integer", "Limit", "List or draw only the first so many.", low=1, high=_MOST_LISTED)
)


def picture_option(what: str) -> Decorator:
    """The option that names a picture of `what`."""
    return output_option(f"Draw {what} as .svg, .pdf or .png.")


def check_picture(output: Path | None, overwrite: bool) -> None:
    """Refuse a picture's name before the work starts."""
    if output:
        from tatami_maker.pictures.gallery import check_picture_path

        check_picture_path(output, overwrite=overwrite)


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
