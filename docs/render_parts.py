"""Draw the pictures of parts in docs/images from the real meshes: python docs/render_parts.py [NAME...]"""

import io
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from tatami_maker import cad
from tatami_maker.boards.base import board_of
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.light.parts.frame import Frame
from tatami_maker.boards.module import Module, inner_intersections
from tatami_maker.boards.part import Piece, Placed
from tatami_maker.design import Design, load_design
from tatami_maker.drawing import Drawing, png_bytes
from tatami_maker.grid import Tile, tiles
from tatami_maker.kit import scenes
from tatami_maker.kit.coupon import coupon_job
from tatami_maker.mesh import Mesh
from tatami_maker.mesh.render import Body, render, two_tone
from tatami_maker.overlay.strips import clue_strips
from tatami_maker.puzzles import tomoku_of
from tatami_maker.support.files import write_files

LIGHT, CLASSIC = load_design("light"), load_design("classic")
STRAW, BORDER, BOARD, WOOD = "#d3c98c", "#22392e", "#9a8f80", "#80522e"

COVERING = (  # A vortex, and the rays that it forces.
    "^<>^o",
    "v^ov^",
    "^v<>v",
    "v<><>",
    "<><>o",
)
TO_LAY = {(1, 4), (3, 1), (3, 3), (4, 2), (4, 4)}  # Its tiles that are still off the board.


@cache
def mesh(design: Design, piece: Piece) -> Mesh:
    return cad.printable(design, piece).in_place


def moved(bodies: list[Body], x: float = 0, y: float = 0, z: float = 0, turn: float = 0) -> list[Body]:
    return [Body(body.mesh.turned(turn).moved(x, y, z), body.colour, body.gloss) for body in bodies]


def mat(role: str, variant: str = "") -> list[Body]:
    """A light tile in its two filaments."""
    piece = Piece(role, variant)
    change = LIGHT.tile.thickness - board_of(LIGHT).tiles.filament_change()
    return two_tone(mesh(LIGHT, piece), change, STRAW, BORDER)


def laid(design: Design, tile: Tile, monomino: list[Body], domino: list[Body]) -> list[Body]:
    x, y = tile.column * design.pitch, -tile.row * design.pitch
    if tile.kind == "vertical":
        return moved(domino, x, y, turn=-90)
    return moved(monomino if tile.kind == "monomino" else domino, x, y - design.pitch)


def paper(drawing: Drawing) -> Iterator[Body]:
    """A printed sheet that lies below and right of the origin: a small rectangle for each run of one colour."""
    image = Image.open(io.BytesIO(png_bytes(drawing, dpi=400))).convert("RGB").quantize(24)
    pixels, step = np.asarray(image), drawing.width / image.width
    for number, colour in enumerate(np.reshape(image.getpalette(), (-1, 3))):
        rows, edges = np.nonzero(np.diff(np.pad(pixels == number, ((0, 0), (1, 1))), axis=1))
        top, left, right = -rows[::2], edges[::2], edges[1::2]
        a, b, c, d = (
            np.column_stack([x, y, 0 * x]) * step
            for x, y in ((left, top - 1), (right, top - 1), (right, top), (left, top))
        )
        if len(top):
            yield Body(
                Mesh.from_triangles(np.stack([a, b, c, a, c, d], axis=1)), "#" + bytes(colour.tolist()).hex()
            )


def strips() -> list[Body]:
    """The clues of `COVERING`, in the frame's left and top channels."""
    channel = board_of(LIGHT).sheet_mount()
    rows, columns = (
        list(paper(slip.ink)) for slip in clue_strips(tomoku_of(COVERING), LIGHT, "pictures", "", 999)
    )
    far, z = channel.offset + channel.width, channel.height + 0.1
    return moved(rows, -channel.offset, 0, z, turn=-90) + moved(columns, 0, far, z)


def module(design: Design, side: int, colour: str) -> list[Body]:
    return [
        Body(mesh(design, Piece(role, module=Module.rectangle(side, side))), colour)
        for role in ("tray", "lid")
    ]


def balls(design: Design, side: int) -> list[Body]:
    points = inner_intersections([(row, column) for row in range(side) for column in range(side)])
    return scenes.balls(design, [(column * design.pitch, -row * design.pitch) for row, column in points])


def at(place: Placed, colour: str, out: float = 0) -> Body:
    """A light piece in its place, or `out` mm along its own x axis."""
    return Body(mesh(LIGHT, place.piece).moved(out).turned(place.turn).moved(place.x, place.y), colour)


def frame(side: int, apart: float = 0) -> list[Body]:
    """The frame in one piece, with its wedges drawn out by `apart`."""
    (whole,) = board_of(LIGHT).frame(side, side)
    return [at(whole, WOOD), *(at(wedge, WOOD, apart) for wedge in Frame(LIGHT).wedge_places(whole))]


def played() -> list[Tile]:
    return [tile for tile in tiles(COVERING) if (tile.row, tile.column) not in TO_LAY]


def starter() -> list[Body]:
    """The 5x5 game, standing on z = 0, with a Tomoku under way."""
    bodies = module(LIGHT, 6, BOARD) + balls(LIGHT, 5) + frame(5) + strips()
    bodies += [body for tile in played() for body in laid(LIGHT, tile, mat("monomino"), mat("domino"))]
    return moved(bodies, z=LIGHT.board_height)


def hero() -> bytes:
    """The starter, with spare tiles beside it."""
    pitch, feet = LIGHT.pitch, LIGHT.foot.depth
    bodies = starter() + moved(mat("domino"), 7.2 * pitch, -3.7 * pitch, feet, turn=32)
    bodies += moved(mat("domino", "given"), 6.7 * pitch, -1.0 * pitch, feet, turn=-14)
    bodies += moved(mat("monomino"), 6.9 * pitch, -5.5 * pitch, feet, turn=24)
    return render(bodies, 1500, azimuth=8, elevation=50, photo=True)


def board() -> bytes:
    """The same position on the classic board and on the light one, to one scale."""
    monomino, domino = ([Body(mesh(CLASSIC, Piece(role)), STRAW)] for role in ("monomino", "domino"))
    classic = module(CLASSIC, 6, BOARD) + balls(CLASSIC, 5)
    classic += [body for tile in played() for body in laid(CLASSIC, tile, monomino, domino)]
    classic = moved(classic, -7.2 * CLASSIC.pitch, 2.5 * (CLASSIC.pitch - LIGHT.pitch), CLASSIC.board_height)
    return render(classic + starter(), 1500, azimuth=0, elevation=54, photo=True)


def exploded() -> bytes:
    """A 3x3 game taken apart: tray, balls, bars, lid, frame, wedges, tiles and a blank."""
    pitch, (tray, lid) = LIGHT.pitch, module(LIGHT, 4, "#a39a8e")
    bodies = [
        tray,
        *balls(LIGHT, 3),
        *moved([lid], z=2.6 * pitch),
        *moved(frame(3, 0.8 * pitch), z=6.4 * pitch),
    ]
    bodies += [at(bar, STRAW, -2.5 * pitch) for bar in Bars(LIGHT).in_module(Module.rectangle(4, 4))]
    above = moved(mat("domino"), 0, -pitch) + moved(mat("monomino", "given"), 2 * pitch, -pitch)
    above += [Body(mesh(LIGHT, Piece("blank")).moved(0, -2 * pitch), WOOD)]
    return render(bodies + moved(above, z=7.9 * pitch), 1000, azimuth=24, elevation=32, shadows=True)


def pieces() -> bytes:
    """Every kind of light piece, the way up that it prints."""
    shape = Module.from_mask("...\n..#")
    places = {
        Piece("tray", module=shape): (0, 1.5, "#a39a8e"),
        Piece("lid", module=shape): (3.6, 1.6, "#a39a8e"),
        Piece("box", "", (2, 1)): (7, 1.5, WOOD),
        Piece("domino"): (0.1, 0, STRAW),
        Piece("monomino"): (2.4, 0, STRAW),
        Piece("blank"): (3.7, 0, WOOD),
        Piece("frame", "corner", (3,)): (5.2, 0, WOOD),
        Piece("bar", size=(3,)): (1.6, -0.7, "#a39a8e"),
        Piece("clip"): (5.2, -0.8, "#a39a8e"),
        Piece("wedge"): (6.2, -0.7, WOOD),
    }
    bodies = [
        Body(cad.printable(LIGHT, piece).mesh.moved(x * LIGHT.pitch, y * LIGHT.pitch), colour)
        for piece, (x, y, colour) in places.items()
    ]
    return render(bodies, 1400, azimuth=6, elevation=52, photo=True)


def parts() -> bytes:
    """Every kind of part of the classic board, the way up that it prints."""
    pitch, shape = CLASSIC.pitch, Module.from_mask("...\n..#")
    places = {
        Piece("tray", module=shape): (0, 1.6, scenes.TRAY),
        Piece("lid", module=shape): (3.7, 1.6, scenes.LID),
        Piece("monomino"): (1.2, 0, scenes.PAINTS["monomino"]),
        Piece("domino"): (2.8, 0, scenes.PAINTS["horizontal"]),
        Piece("peg"): (5.4, 0.3, scenes.LID),
    }
    bodies = [
        Body(cad.printable(CLASSIC, piece).mesh.moved(x * pitch, y * pitch), colour)
        for piece, (x, y, colour) in places.items()
    ]
    return render(bodies, 1100, azimuth=12, elevation=55, shadows=True)


def coupon() -> bytes:
    """The coupon's plate."""
    (plate,) = coupon_job(LIGHT, (180, 180)).plates
    bodies = [Body(item.placed(), scenes.PAINTS["horizontal"]) for item in plate.items]
    return render(bodies, 900, azimuth=15, elevation=48, shadows=True)


if __name__ == "__main__":
    pictures = {draw.__name__: draw for draw in (hero, board, exploded, pieces, parts, coupon)}
    images = Path(__file__).parent / "images"
    write_files(
        {images / f"{name}.png": pictures[name]() for name in sys.argv[1:] or pictures},
        kind="picture",
        overwrite=True,
    )
