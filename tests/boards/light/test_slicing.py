"""PrusaSlicer as the judge of the light parts' overhangs and thin places."""

import re
import subprocess
from functools import cache

import numpy as np
import pytest
import shapely
from tools import require

from tatami_maker import cad
from tatami_maker.boards.light.latch import Latch
from tatami_maker.boards.light.parts.bar import Catch
from tatami_maker.boards.light.parts.frame import Rail
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design

LIGHT = load_design("light")
RAIL = Piece("frame", "corner", (2,))
PIECES = (
    *(Piece(role, module=Module.rectangle(1, 2)) for role in ("tray", "lid")),
    Piece("monomino"),
    Piece("domino", "given"),
    *(Piece(role, module=Module.rectangle(1, 1)) for role in ("tray", "lid")),
    *map(Piece, ("blank", "wedge", "clip")),
    Piece("bar", size=(1,)),
    Piece("frame", "whole", (1, 1)),
    RAIL,
    Piece("box", "", (1, 1)),
    Piece("box", "cover", (2,)),
)
SETTINGS = (
    "--export-gcode --layer-height 0.2 --first-layer-height 0.2 --nozzle-diameter 0.4 --perimeters 2 "
    "--skirts 0 --fill-density 15% --support-material --support-material-threshold 45"
)


@cache
def part(piece):
    return cad.printable(LIGHT, piece)


def sliced(stl, folder, generator="arachne"):
    """The slicer's messages, the G-code, and the heights of the layers in which something is laid."""
    (folder / "part.stl").write_bytes(stl)
    command = [require("prusa-slicer"), *SETTINGS.split(), "--perimeter-generator", generator, "part.stl"]
    done = subprocess.run(
        [*command, "-o", "part.gcode"], cwd=folder, check=True, capture_output=True, text=True
    )
    code = (folder / "part.gcode").read_text()
    layers = [layer for layer in code.split("\n;Z:")[1:] if re.search(r"\nG1 X\S+ Y\S+ E", layer)]
    return done.stdout + done.stderr, code, [float(layer.split()[0]) for layer in layers]


@pytest.mark.parametrize("piece", PIECES, ids=lambda piece: piece.name)
def test_a_piece_needs_no_support_and_has_every_layer_under_the_stricter_perimeter_generator(piece, tmp_path):
    messages, code, heights = sliced(part(piece).stl(), tmp_path, "classic")
    assert ";TYPE:Support" not in code and "empty layer" not in messages.lower()
    assert heights == pytest.approx(0.2 * np.arange(1, len(heights) + 1))
    assert heights[-1] == pytest.approx(part(piece).mesh.size[2], abs=0.11)


def test_the_slicer_does_support_a_rail_that_stands_as_it_is_used(tmp_path):
    upright = cad.Printable("rail", part(RAIL).solid)
    assert ";TYPE:Support" in sliced(upright.stl(), tmp_path)[1]


def plastic_by_layer(code):
    """Each layer's height, and the area that its lines cover at the widths that the slicer gives them."""
    for layer in code.split("\n;Z:")[1:]:
        lines, width, here = [], 0.45, None
        for line in layer.splitlines():
            if line.startswith(";WIDTH:"):
                width = float(line[7:])
            elif move := re.match(r"G1 X(\S+) Y(\S+)( E)?", line):
                there = float(move[1]), float(move[2])
                if move[3] and here:
                    lines.append(shapely.LineString([here, there]).buffer(width / 2, quad_segs=2))
                here = there
        yield float(layer.split()[0]), shapely.union_all(lines)


@pytest.mark.parametrize("generator", ["arachne", "classic"])
def test_a_bars_finger_is_0_3_mm_clear_of_everything_but_its_root_in_every_layer(generator, tmp_path):
    """It is the only spring that lies beside its own part. Closing gaps of 0.3 mm must leave it a finger."""
    code = sliced(part(Piece("bar", size=(1,))).stl(), tmp_path, generator)[1]
    layers = [area for z, area in plastic_by_layer(code) if z < Latch(LIGHT).thickness + 0.01]
    assert len(layers) >= 9
    for area in layers:
        bar = area.buffer(0.15).buffer(-0.15)
        open_to_the_air = bar.convex_hull - shapely.Polygon(bar.exterior)
        slit = max(shapely.get_parts(open_to_the_air), key=lambda gap: gap.length)
        assert slit.length > 2 * (Catch(LIGHT).end - Catch(LIGHT).root)
        assert shapely.Polygon(bar.exterior).area - bar.area < 0.5  # No part of the slit is closed off.


def test_a_clips_legs_and_a_rails_lip_are_clear_in_the_g_code(tmp_path):
    for _, area in plastic_by_layer(sliced(part(Piece("clip")).stl(), tmp_path)[1]):
        assert not any(clip.interiors for clip in shapely.get_parts(area.buffer(0.15).buffer(-0.15)))
    rail, layers = Rail(LIGHT), dict(plastic_by_layer(sliced(part(RAIL).stl(), tmp_path)[1]))
    deck = min(
        z
        for z, area in layers.items()
        if z > rail.deck + 0.3 and area.area > layers[1.2].area + LIGHT.pitch * 10
    )
    assert deck - 0.4 - rail.deck >= 0.3  # A bridge's lines are round, and a nozzle deep.
