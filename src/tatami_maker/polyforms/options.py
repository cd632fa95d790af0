"""The options of the polyform commands, and the problem that their values name."""

from collections.abc import Collection
from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.problem import CHALLENGES, PieceSet
from tatami_maker.polyforms.storage import read_board, read_pieces
from tatami_maker.polyforms.tessellation import CENTRES
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option

_KIND = (
    Option("moves", "text", "Moves", "Betza letters that join cells: W F D A N.", default="WF"),
    Option("proper", "switch", "Proper", "Only pieces that need every one of the moves."),
    Option(
        "symmetry",
        "text",
        "Symmetry",
        "free (pieces turn and flip), one-sided (turn) or fixed.",
        default="free",
    ),
)
_PIECES = (
    Option("cells", "integer", "Cells", "In each piece.", default=4),
    *_KIND,
    Option("copies", "integer", "Copies", "Of each piece.", default=1),
    Option("monominoes", "integer", "Monominoes", "Single cells, besides the pieces.", default=0),
)
SET = (
    Option("rectangle", "size", "Rectangle", "The board is a rectangle."),
    Option("board", "path", "Board", "The board is in a file, or is the example: hexagon.", metavar="FILE"),
    Option(
        "pieces", "path", "Pieces", "Your own, drawn in X and . with empty lines between.", metavar="FILE"
    ),
    *_PIECES,
)
LIST = (*_KIND, Option("count", "switch", "Count", "Give only the number."))
TILE = (
    Option("torus", "size", "Torus", "The board is a rectangle with opposite sides joined."),
    *SET,
    Option("require", "text", "Challenges", f"Any of {', '.join(CHALLENGES)}; or 1 to 4; or all.", multiple=True),
    Option("count", "switch", "Count", "Count the tilings, up to the board's symmetry."),
    Option("list", "switch", "List", "Count them and print them."),
    Option("all", "switch", "All", "Count or list symmetric copies too."),
    Option("checkpoint", "path", "Checkpoint", "Save the search's place in this file, and resume from it."),
)  # fmt: skip
LARGEST = (
    Option("collinear", "integer", "Collinear", "Allow no K cells on a line.", metavar="K"),
    Option("spaced", "integer", "Spaced", "Allow no K equally spaced cells on a line.", metavar="K"),
    Option(
        "pattern", "text", "Patterns", "Allow no scaled, turned or mirrored copy of this: rows such as XX/X., or a "
        "pentomino's letter. Repeatable.", multiple=True, metavar="ROWS",
    ),
    Option(
        "centre", "text", "Centre", f"Of a triangle: {', '.join(CENTRES)}.", default="centroid",
        flags=("--centre", "--center"),
    ),
    Option(
        "colours", "integer", "Colours", "With 2, only cells of one colour count.", default=1,
        flags=("--colours", "--colors"),
    ),
    Option("effort", "integer", "Effort", "Millions of steps for each method.", default=10),
    Option("prove", "switch", "Prove", "Go on through every shape, until the timeout."),
)  # fmt: skip


def board_named(values: dict[str, Any]) -> Board | None:
    """The board that `rectangle`, `torus` or `board` names, if one does."""
    rectangle, torus, file = map(values.get, ("rectangle", "torus", "board"))
    if [rectangle, torus, file].count(None) < 2:
        raise InputError("more than one board is named", "give one of `rectangle`, `torus` and `board`")
    if file is not None:
        return read_board(file)
    return Board.rectangle(*rectangle) if rectangle else Board.torus(*torus) if torus else None


def pieces_named(values: dict[str, Any], given: Collection[str]) -> PieceSet:
    """The pieces that the values of `SET` name. `given` names those that were typed."""
    chosen = {option.name: values[option.name] for option in _PIECES}
    if values["pieces"] is None:
        return PieceSet(**chosen)
    for unused in sorted({"cells", "moves", "proper"}.intersection(given)):
        notify(f"`{unused}` has no effect on drawn pieces")
    chosen.update(moves="WF", drawn=read_pieces(values["pieces"]))
    return PieceSet(**chosen)
