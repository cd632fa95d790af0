"""Keeping recent models, so that a change of board, printer or design remakes only the parts that it touches."""

from dataclasses import dataclass, field
from functools import lru_cache

from tatami_maker import solids
from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Part, Piece
from tatami_maker.design import Design

_IGNORED_BY_ALL = ("measured.", "material", "ball.", "clearance.overlay")


def bears_on(key: str, part: Part[Design]) -> bool:
    """Whether a design value may change a part."""
    return not key.startswith((*_IGNORED_BY_ALL, *part.ignores))


@dataclass(frozen=True)
class _Key:
    """Two are equal if they give the same model."""

    part: Part[Design] = field(compare=False)
    piece: Piece
    values: tuple[object, ...]


@lru_cache(maxsize=64)
def _model(key: _Key) -> "solids.Printable":
    return key.part.printable(key.piece)


def model_of(design: Design, piece: Piece) -> "solids.Printable":
    """A piece, the way up that it prints. This is where CadQuery is loaded."""
    part = board_of(design).part(piece)
    values = (item for item in design.settings().items() if bears_on(item[0], part))
    return _model(_Key(part, piece, (design.shape, *values)))
