"""A tiling problem: a board, a set of pieces and the challenges to meet."""

import string
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tatami_maker.errors import InputError, suggest
from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.pieces import (
    Shape,
    Symmetry,
    each_polyform,
    is_connected,
    normalised,
    orientations,
    parse_moves,
    parse_symmetry,
    steps,
)
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import silent

CHALLENGES = ("no-fault-lines", "no-four-corners", "no-crossed-bridges", "four-colours")
"""Problem 51's challenges 1 to 4."""

MONOMINO = "o"
LABELS = (string.ascii_uppercase + string.ascii_lowercase + string.digits).replace(MONOMINO, "")
"""The character of each piece, in order."""


def parse_challenges(names: str | Iterable[str]) -> tuple[str, ...]:
    """Challenges in their usual order, from names, numbers or "all", in a list or separated by commas."""
    text = names if isinstance(names, str) else ",".join(map(str, names))
    known = {name: [name] for name in CHALLENGES} | {"all": list(CHALLENGES), "none": []}
    known |= {str(number): [name] for number, name in enumerate(CHALLENGES, 1)}
    chosen = set()
    for word in text.lower().replace("_", "-").replace("color", "colour").replace(",", " ").split():
        if word not in known:
            raise InputError(f"there is no challenge {word!r}", suggest(word, CHALLENGES), field="require")
        chosen.update(known[word])
    return tuple(name for name in CHALLENGES if name in chosen)


@dataclass(frozen=True)
class PieceSet:
    """Every polyform of one kind, or else the `drawn` pieces; `copies` times over; and some monominoes.

    A shape that is drawn twice is two copies of one piece, and a drawn single cell is a monomino.
    """

    cells: int = 4
    moves: str = "WF"
    proper: bool = False
    symmetry: Symmetry = "free"  # Also says whether a piece may be turned and flipped on the board.
    copies: int = 1
    monominoes: int = 0
    drawn: tuple[Shape, ...] = ()  # In place of `cells` and `proper`.

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", parse_moves(self.moves))
        object.__setattr__(self, "symmetry", parse_symmetry(self.symmetry))
        if self.copies < 1 or self.monominoes < 0:
            raise InputError(
                f"{self.copies} copies and {self.monominoes} monominoes make no set",
                "use at least 1 and 0",
                field="copies",
            )
        if self.drawn:
            larger = tuple(normalised(set(shape)) for shape in self.drawn if len(set(shape)) > 1)
            if not larger:
                raise InputError(
                    "the drawn pieces are all single cells", "draw a larger one too", field="pieces"
                )
            object.__setattr__(
                self, "monominoes", self.monominoes + self.copies * (len(self.drawn) - len(larger))
            )
            object.__setattr__(self, "drawn", larger)
        if not self.stock:
            raise InputError(
                f"there are no {self.kind}", "use more cells or fewer moves, or drop `proper`", field="cells"
            )
        if sum(self.stock.values()) > len(LABELS):
            raise InputError(
                f"the set of {self.kind} is past the limit of {len(LABELS)} pieces",
                "use fewer pieces or copies" if self.drawn else "use fewer cells, moves or copies",
                field="cells",
            )

    @property
    def kind(self) -> str:
        """What the pieces are called."""
        if self.drawn:
            return "drawn pieces"
        return (
            f"{'proper ' if self.proper else ''}{self.symmetry} {self.moves} polyforms of {self.cells} cells"
        )

    @cached_property
    def stock(self) -> dict[Shape, int]:
        """How many pieces there are of each shape, in the order of the drawing or of `list_polyforms`."""
        if not self.drawn:
            found = each_polyform(
                self.cells, self.moves, self.symmetry, self.proper, Deadline(None, ""), silent
            )
            return dict.fromkeys(sorted(islice(found, len(LABELS) + 1)), self.copies)
        first: dict[Shape, Shape] = {}
        drawn = self.drawn[: len(LABELS) + 1]
        counts = Counter(first.setdefault(orientations(shape, self.symmetry)[0], shape) for shape in drawn)
        return {shape: count * self.copies for shape, count in counts.items()}

    @property
    def shapes(self) -> list[Shape]:
        """Each shape once."""
        return list(self.stock)

    @property
    def labelled(self) -> dict[str, Shape]:
        """The shape of each piece, by its character. Copies follow one another."""
        return dict(zip(LABELS, Counter(self.stock).elements(), strict=False))

    @property
    def area(self) -> int:
        """The cells of all the pieces and monominoes."""
        return sum(len(shape) * count for shape, count in self.stock.items()) + self.monominoes

    def check_whole(self, use: str) -> None:
        """Refuse a piece whose cells do not hang together by edges and corners, for a `use` that needs that."""
        for label, shape in self.labelled.items():
            if not is_connected(shape, steps("WF")):
                cause = f"piece {label} is in separate parts, so it cannot be {use}"
                raise InputError(cause, "join its cells at edges or corners", field="pieces")


@dataclass(frozen=True)
class Problem:
    """Cover `board` with every piece of `pieces`, meeting the challenges in `require`."""

    board: Board
    pieces: PieceSet
    require: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "require", parse_challenges(self.require))
        pieces, area = self.pieces, self.board.area
        if pieces.area != area:
            bare = pieces.area - pieces.monominoes
            fix = f"`monominoes` {area - bare}" if area >= bare else "fewer pieces"
            copies, left = divmod(area * pieces.copies, bare)
            if pieces.drawn and not pieces.monominoes and copies and not left:
                fix = f"`copies` {copies}"
            raise InputError(
                f"{len(pieces.labelled)} pieces and {pieces.monominoes} monominoes cover {pieces.area} cells, but the "
                f"board has {area}",
                f"use {fix} or a board of {pieces.area} cells",
                field="monominoes",
            )
        if not self.board.squares and (set(pieces.moves) - set("WF") or pieces.symmetry == "fixed"):
            raise InputError(
                "a figure has no rows or columns",
                "use free or one-sided pieces, with the moves W and F",
                field="moves",
            )
        if not self.board.squares:
            pieces.check_whole("bent over a figure")
