"""PrusaSlicer as the judge of the light parts' overhangs and thin places."""

import re
import subprocess
from functools import cache

import numpy as np
import pytest
from tools import require

from tatami_maker import cad
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design

LIGHT = load_design("light")
RAIL = Piece("frame", "corner", (1,))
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
    "--fill-density 15% --support-material --support-material-threshold 45"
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
