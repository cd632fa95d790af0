"""Any piece of any generation. Each generation hands in one function for each of its roles."""

from collections.abc import Callable, Mapping
from typing import Any

import cadquery as cq

from tatami_maker.cad import light, modules, tiles
from tatami_maker.cad.export import Printable
from tatami_maker.design import Design
from tatami_maker.design.module import Module
from tatami_maker.design.pieces import Piece, pieces_of
from tatami_maker.fabrication.filament import tray_ranges

_MAKERS: Mapping[str, Mapping[str, Callable[[Any, Any], cq.Solid]]] = {
    "classic": {
        "tray": lambda design, piece: modules.tray(design, piece.module),
        "lid": lambda design, piece: modules.lid(design, piece.module),
        "monomino": lambda design, _: tiles.monomino(design),
        "domino": lambda design, _: tiles.domino(design),
        "peg": lambda design, _: modules.peg(design),
    },
    "light": {
        "tray": lambda design, piece: light.tray(design, piece.module),
        "lid": lambda design, piece: light.lid(design, piece.module),
        "monomino": lambda design, piece: light.mat(design, 1, given=piece.variant == "given"),
        "domino": lambda design, piece: light.mat(design, 2, given=piece.variant == "given"),
        "blank": lambda design, _: light.blank(design),
        "frame": lambda design, piece: light.rail(design, *piece.size, corner=piece.variant == "corner"),
        "box": lambda design, piece: (light.cover if piece.variant else light.tub)(design, *piece.size),
    },
}


def solid(design: Design, piece: Piece) -> cq.Solid:
    """A piece in its position of use."""
    pieces_of(design).check(piece)
    return _MAKERS[design.shape][piece.role](design, piece)


def printable(design: Design, piece: Piece) -> Printable:
    """A piece the way up that it prints without supports."""
    return Printable(
        piece.name,
        solid(design, piece),
        flip=piece.prints == "top down",
        lay=piece.prints == "on its side",
        ranges=tray_ranges(design) if piece.role == "tray" else (),
    )


def tray(design: Design, module: Module) -> cq.Solid:
    """The lower part of a module, with an open cavity under each intersection."""
    return solid(design, Piece("tray", module=module))


def lid(design: Design, module: Module) -> cq.Solid:
    """The upper part of a module, which keeps the balls in and guides the feet."""
    return solid(design, Piece("lid", module=module))


def monomino(design: Design) -> cq.Solid:
    """A one-square tile, on the square that starts at the origin. A second one can stand on it."""
    return solid(design, Piece("monomino"))


def domino(design: Design) -> cq.Solid:
    """A two-square tile along x. It has no foot in the middle of its long sides."""
    return solid(design, Piece("domino"))


def peg(design: Design) -> cq.Solid:
    """A peg for one of the first generation's registration holes."""
    return solid(design, Piece("peg"))
