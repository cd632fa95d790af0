"""The light board's exported parts, each where it lies in use."""

from functools import cache
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh
from printed import read, together

from tatami_maker import cad
from tatami_maker.boards.base import board_of
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.light.parts.frame import Frame
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Game, Piece
from tatami_maker.design import load_design

LIGHT = load_design("light")
PIECES = board_of(LIGHT)
RELEASED = Path(__file__).parents[1] / "boards" / "light" / "released"
"""Designs and parts as release 0.1.0 wrote them. The parts lie as they do in use."""


@cache
def printable(piece, design=LIGHT):
    return cad.printable(design, piece)


@cache
def used(piece, design=LIGHT):
    """The STL file, turned back from the way that it prints and moved to its place."""
    way = board_of(design).part(piece).orientation(piece)
    back = {"upright": (0, 0, 0), "top down": (0, 180, 0), "on its side": (90, 0, 0)}[way]
    solid = read(printable(piece, design)).rotate(back)
    return solid.translate(printable(piece, design).in_place.bounds[0] - solid.bounding_box()[:3])


@cache
def released(name):
    mesh = trimesh.load(RELEASED / f"{name}.stl")
    return Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))


def placed(place, design=LIGHT):
    return used(place.piece, design).rotate((0, 0, place.turn)).translate((place.x, place.y, 0))


def turned(solid, quarters):
    return solid.rotate((0, 0, 90 * quarters))


def centre(solid, rows, columns):
    """Moves the middle of so many squares, which start at the origin, to the origin."""
    return solid.translate((-columns * LIGHT.pitch / 2, rows * LIGHT.pitch / 2, 0))


def halves(rows, columns):
    """A tray and its lid, centred on the origin."""
    pieces = (Piece(role, module=Module.rectangle(rows, columns)) for role in ("tray", "lid"))
    return [centre(used(piece), rows - 1, columns - 1) for piece in pieces]


@cache
def closed(rows, columns):
    """A module with its bars in, centred on the origin. A lone cup's bowed pins are left out."""
    places = Bars(LIGHT).in_module(Module.rectangle(rows, columns)) if rows * columns > 1 else []
    return together([*halves(rows, columns), *(centre(placed(at), rows - 1, columns - 1) for at in places)])


def game(rows, columns, room=None, **more):
    """A framed game of so many squares."""
    return Game(("." * columns,) * rows, ((rows, columns),), frame=True, room=room, **more)


@cache
def framed(rows, columns, longest=None):
    """The pieces of a frame, centred on the origin, each with its wedges. With `longest`, they are rails."""
    frame = Frame(LIGHT)
    room = frame.footprint(Piece("frame", "corner", (longest,))) if longest else None
    return [
        (
            centre(placed(place), rows, columns),
            [centre(placed(wedge), rows, columns) for wedge in frame.wedge_places(place)],
        )
        for place in frame.places(game(rows, columns, room))
    ]
