"""Options and output that the commands for sheets share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli.common import say
from tatami_maker.fabrication.laser import LASER_LINES

if TYPE_CHECKING:
    from tatami_maker.drawing.printout import Printout


def laser_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The colours and line width of a laser's file, named as the fields of `Laser`."""
    for option in reversed(LASER_LINES):
        command = click.option(
            *(option.flags or [option.flag]),
            option.name,
            metavar=option.metavar or "MM",
            help=f"{option.help}  [default: {option.default}]",
            callback=lambda context, parameter, typed, read=option.read: read(typed),
        )(command)
    return command


def chosen(values: dict[str, Any]) -> dict[str, Any]:
    """The options that the user gave."""
    return {name: value for name, value in values.items() if value is not None}


def report(printout: "Printout", paths: Iterable[Path]) -> None:
    """Name each file written, and how many pages it has."""
    for path in paths:
        say(f"Wrote {path}{printout.described(path.name)}")
