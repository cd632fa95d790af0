"""The report that the commands for sheets end with."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tatami_maker.cli.common import say

if TYPE_CHECKING:
    from tatami_maker.drawing.printout import Printout


def report(printout: "Printout", paths: Iterable[Path]) -> None:
    """Name each file written, and how many pages it has."""
    for path in paths:
        say(f"Wrote {path}{printout.described(path.name)}")
