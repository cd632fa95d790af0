"""Keeping recent models, so that a change of board, printer or design remakes only the parts that it touches."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from tatami_maker.design import Design
from tatami_maker.design.pieces import Piece
from tatami_maker.kit.part import printable

if TYPE_CHECKING:
    from tatami_maker.cad import Printable

_NO_PART = ("measured.", "material", "ball.", "clearance.overlay")
_TILE_TOP = ("tile.", "mat.border", "mat.weave", "mat.notch", "mat.grip", "mat.socket", "clearance.stack")
_BOARD = (
    "cavity.",
    "hump.",
    "tray.",
    "snap.",
    "frame.",
    "peg.",
    "clearance.lid",
    "clearance.joint",
    "clearance.peg",
)

_UNTOUCHED_BY = {
    "tray": (*_TILE_TOP, "frame.", "mat.skin", "snap.hook", "lid.flare"),
    "lid": (*_TILE_TOP, "frame.", "tray.", "hump.", "cavity.buttress"),
    "monomino": _BOARD,
    "domino": _BOARD,
    "blank": _BOARD,
    "frame": (*_TILE_TOP, "tray.", "hump.", "cavity.buttress", "clearance.lid"),
}


def bears_on(key: str, role: str) -> bool:
    """Whether a design value may change a part. One that is not listed here is taken to."""
    return not key.startswith((*_NO_PART, *_UNTOUCHED_BY.get(role, ())))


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
    values = (item for item in design.settings().items() if bears_on(item[0], piece.role))
    return _made(_Order(design, piece, name or piece.name, (design.shape, *values)))
