"""A tiling, as one character for each cell of a board, and its colouring."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

from tatami_maker.errors import InputError
from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.problem import MONOMINO

Colours = dict[int, int]
"""A colour, from 0, for each of `Tiling.pieces`."""

_MAX_CONFLICTS = 20_000  # A count and not a time, so that the same tiling always gets the same colours.
_RULES = """
{ colour(P, 0..k-1) } = 1 :- piece(P).
:- touch(P, Q), colour(P, C), colour(Q, C).
:- C = 0..k-1, not least { colour(P, C) } most.
#show colour/2.
"""


@dataclass(frozen=True)
class Tiling:
    """Cells with the same label are one piece, except that each `o` is a monomino of its own."""

    board: Board
    labels: str  # In the order of the board's cells.

    def __post_init__(self) -> None:
        if len(self.labels) != self.board.area:
            raise InputError(
                f"the tiling labels {len(self.labels)} cells and the board has {self.board.area}",
                "label each once",
            )

    @classmethod
    def from_grid(cls, board: Board, grid: Iterable[str]) -> "Tiling":
        """The tiling whose `grid` this is."""
        rows = list(grid)
        tiling = cls(board, "".join(rows).replace("#", ""))
        if tiling.grid != rows:
            raise InputError("the tiling's rows do not have the board's shape", "write # for each gap")
        return tiling

    @property
    def grid(self) -> list[str]:
        """A string for each row, with `#` outside the region. A figure has one string, in the order of its cells."""
        if not self.board.squares:
            return [self.labels]
        marks, (rows, columns) = dict(zip(self.board.squares, self.labels, strict=True)), self.board.size
        return ["".join(marks.get((r, c), "#") for c in range(columns)) for r in range(rows)]

    @cached_property
    def owners(self) -> list[int]:
        """For each cell, its piece, named by the piece's first cell."""
        return [
            cell if label == MONOMINO else self.labels.index(label) for cell, label in enumerate(self.labels)
        ]

    @cached_property
    def pieces(self) -> dict[int, list[int]]:
        """The cells of each piece."""
        found: dict[int, list[int]] = {}
        for cell, owner in enumerate(self.owners):
            found.setdefault(owner, []).append(cell)
        return found


def touching(tiling: Tiling) -> list[tuple[int, int]]:
    """The pairs of pieces that share a corner."""
    groups = (sorted({tiling.owners[cell] for cell in ring}) for ring in tiling.board.rings.values())
    return sorted({pair for group in groups for pair in combinations(group, 2)})


def colour_with(
    tiling: Tiling, colours: int, *, balanced: bool = False, exact: bool = True
) -> Colours | None:
    """A colouring with at most so many colours, or None. Unless `exact`, None may only mean that it was hard."""
    import clingo

    pieces = len(tiling.pieces)
    least, most = (pieces // colours, -(-pieces // colours)) if balanced else (0, pieces)
    facts = [f"#const k={colours}. #const least={least}. #const most={most}."]
    facts += [f"piece({piece})." for piece in tiling.pieces] + [f"touch{pair}." for pair in touching(tiling)]
    control = clingo.Control(
        [] if exact else [f"--solve-limit={_MAX_CONFLICTS}"], logger=lambda code, message: None
    )
    control.add(_RULES + "\n".join(facts))
    control.ground()
    with control.solve(yield_=True) as models:
        for model in models:
            return {atom.arguments[0].number: atom.arguments[1].number for atom in model.symbols(shown=True)}
    return None


def colour_tiling(tiling: Tiling) -> Colours:
    """As few colours as a short search finds, and never more than four if four will do.

    Where possible the colours are balanced: the numbers of pieces in them differ by at most one.
    """
    for colours in count(1):
        if found := colour_with(tiling, colours, exact=colours <= 4):
            return colour_with(tiling, colours, balanced=True, exact=False) or found
    raise AssertionError
