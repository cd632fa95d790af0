"""Keeping recent models, so that a change of board, printer or design remakes only the parts that it touches."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Part, Piece
from tatami_maker.design import Design
from tatami_maker.kit.part import printable

if TYPE_CHECKING:
    from tatami_maker.cad import Printable

_NO_PART = ("measured.", "material", "ball.", "clearance.overlay")


def bears_on(key: str, part: Part[Design]) -> bool:
    """Whether a design value may change a part."""
    return not key.startswith((*_NO_PART, *part.ignores))


@dataclass(frozen=True)
class _Order:
    """Two orders are equal if they give the same model."""

    design: Design = field(compare=False)
    piece: Piece
    name: str
    values: tuple[object, ...]


@lru_cache(maxsize=64)
def _made(order: _Order) -> "Printable":
    part = printable(order.design, order.piece)
    part.name = order.name
    return part


def model_of(design: Design, piece: Piece, name: str = "") -> "Printable":
    """A piece's model, which has the piece's name unless it is given another."""
    part = board_of(design).part(piece)
    values = (item for item in design.settings().items() if bears_on(item[0], part))
    return _made(_Order(design, piece, name or piece.name, (design.shape, *values)))
