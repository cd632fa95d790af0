"""Options and output that several subcommands share."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli.declared import Decorator, flags
from tatami_maker.errors import InputError
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, Status
from tatami_maker.support.units import parse_number

if TYPE_CHECKING:
    from tatami_maker.drawing.printout import Printout

_BAR = "{desc} {percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} {elapsed}"


def _parse_seconds(value: object, name: str) -> float:
    seconds = parse_number(value, name)
    if seconds <= 0:
        raise InputError(f"{name} is {seconds:g}", "give a number of seconds above 0")
    return seconds


design_argument = click.argument("design", required=False, default="light")
design_option = flags(
    Option("design", "path", "Design", "A design file, or a preset.", default="light", metavar="DESIGN")
)
set_option = flags(
    Option(
        "settings",
        "text",
        "Changes",
        "Override one design value. Repeatable.",
        multiple=True,
        flags=("--set",),
        metavar="KEY=VALUE",
    )
)
json_option = flags(
    Option("as_json", "switch", "JSON", "Print one JSON object and nothing else.", flags=("--json",))
)
seed_option = flags(Option("seed", "integer", "Seed", "Same seed, same result.", default=0, low=0))
overwrite_option = flags(
    Option("overwrite", "switch", "Overwrite", "Replace an output file even if tatami did not make it.")
)


def output_option(help: str, default: str | None = None, metavar: str = "FILE") -> Decorator:
    """`-o`, whose value is a `Path`."""
    return flags(
        Option(
            "output",
            "path",
            "Output",
            help,
            default=default,
            flags=("-o", "--output"),
            metavar=metavar,
            parser=Path,
        )
    )


def seconds_option(
    default: float | None, name: str = "timeout", help: str = "Give up after this many seconds."
) -> Decorator:
    """A time limit."""
    parser = partial(_parse_seconds, name=f"--{name}")
    return flags(Option(name, "number", "Seconds", help, default=default, metavar="SECONDS", parser=parser))


def print_json(answer: Mapping[str, Any]) -> None:
    """Print the one object that `--json` promises."""
    click.echo(json.dumps(answer, allow_nan=False))


def say(message: str) -> None:
    """Tell the user something that is not the answer."""
    click.echo(message, err=True)


def report(printout: "Printout", paths: Iterable[Path]) -> None:
    """Name each file written, and how many pages it has."""
    for path in paths:
        say(f"Wrote {path}{printout.described(path.name)}")


@contextmanager
def progress() -> Iterator[Progress]:
    """Show status on stderr: a bar on a terminal, a line every two seconds in a log."""
    live = sys.stderr.isatty()
    due = time.monotonic() + 0.3  # Quick work shows nothing.
    bar = None

    def show(status: str) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        due = time.monotonic() + (0.1 if live else 2.0)
        if not live:
            say(status)
            return
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(leave=False, dynamic_ncols=True, bar_format="{desc}")
        if isinstance(status, Status):
            bar.desc, bar.n, bar.total, bar.bar_format = status.work, status.done, status.total, _BAR
        else:
            bar.desc, bar.bar_format = status, "{desc}"
        bar.refresh()

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()
