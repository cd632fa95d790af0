"""Any part of any board as a CadQuery solid. Importing this package loads CadQuery.

Solids come in the position of use, with the board's top at z = 0. `Printable` turns one over for the bed.
"""

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.parameters import Design
from tatami_maker.boards.part import Piece
from tatami_maker.solids.kernel import Printable, Solid

__all__ = ["Printable", "domino", "lid", "monomino", "peg", "printable", "solid", "tray"]


def solid(design: Design, piece: Piece) -> Solid:
    """A piece in its position of use."""
    return board_of(design).part(piece).solid(piece)


def printable(design: Design, piece: Piece) -> Printable:
    """A piece the way up that it prints without supports."""
    return board_of(design).part(piece).printable(piece)


def tray(design: Design, module: Module) -> Solid:
    """The lower part of a module, with an open cavity under each intersection."""
    return solid(design, Piece("tray", module=module))


def lid(design: Design, module: Module) -> Solid:
    """The upper part of a module, which keeps the balls in and guides the feet."""
    return solid(design, Piece("lid", module=module))


def monomino(design: Design) -> Solid:
    """A one-square tile, on the square that starts at the origin. A second one can stand on it."""
    return solid(design, Piece("monomino"))


def domino(design: Design) -> Solid:
    """A two-square tile along x. It has no foot in the middle of its long sides."""
    return solid(design, Piece("domino"))


def peg(design: Design) -> Solid:
    """A peg for a classic board's registration holes."""
    return solid(design, Piece("peg"))
