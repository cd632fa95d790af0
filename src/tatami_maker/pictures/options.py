"""The options that overlays, worksheets and books share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tatami_maker.pictures.clues import paper_clues
from tatami_maker.puzzles import Puzzle
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option

FONT = Option("font", "path", "Title's font", "A .ttf or .otf file for the title.")
PAPER_CLUES = Option(
    "clues",
    "choice",
    "Clues",
    "Tomoku's clues.",
    default="pictures",
    choices=("pictures", "numbers"),
    parser=paper_clues,
)


def with_defaults(options: Iterable[Option], values: Mapping[str, Any]) -> dict[str, Any]:
    """Values that have been read, and the default of each option that they leave out."""
    return {option.name: option.read(None) for option in options} | dict(values)


def notify_unused_clues(puzzles: Sequence[Puzzle], given: Collection[str]) -> None:
    """Give a notice if a style of clue was chosen for puzzles that have none."""
    if "clues" in given and not any(puzzle.rows for puzzle in puzzles):
        notify("`clues` has no effect here; it is for tomoku")
