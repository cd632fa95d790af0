"""What the simulation takes a nozzle to make, against PrusaSlicer's toolpaths."""

import re
import subprocess
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
import shapely
from shapely import affinity
from tools import require

from tatami_maker import cad
from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.mechanism.physics.printed import printed_foot, printed_hump
from tatami_maker.mesh import Item, Mesh, threemf_bytes

ON_BED = 100  # Where the model's origin is put, in x and y.
GENERATORS = ("classic", "arachne")


@cache
def meshed(part, design):
    """A tile top down, turned about the diagonal so that Q1 stays Q1; a tray with its intersection at the origin."""
    module = Module.rectangle(1, 1)
    solid = cad.tray(design, module) if part == "tray" else getattr(cad, part)(design)
    mesh = cad.Printable("part", solid).in_place
    x, y, z = np.transpose(mesh.vertices)
    if part == "tray":
        return np.column_stack([x, y, z]) - (*intersections(design, module)[0], z.min()), mesh.faces
    return np.column_stack([y, x, z.max() - z]), mesh.faces


def sliced(part, design, generator, folder, ranges=()):
    """The strokes of plastic in each layer, by the height of the layer's middle; the grams; the slicer's words."""
    vertices, faces = meshed(part, design)
    (folder / "part.3mf").write_bytes(
        threemf_bytes([Item(part, Mesh(vertices, faces), ON_BED, ON_BED, ranges=ranges)])
    )
    layer = design.layer_height
    settings = (
        f"--export-gcode --dont-arrange --layer-height {layer} --first-layer-height {layer} --skirts 0 "
        f"--nozzle-diameter {design.nozzle} --perimeter-generator {generator} --fill-density 15% "
        f"--perimeters {2 if design.shape == 'light' else 3} "
        f"--filament-diameter 1.75 --filament-density {design.plastic_density} -o part.gcode part.3mf"
    )
    command = [require("prusa-slicer"), *settings.split()]
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    code, strokes, here = (folder / "part.gcode").read_text(), defaultdict(list), None
    below = 0
    for line in code.splitlines():
        if line.startswith(";Z:"):
            z, below = round((below + float(line[3:])) / 2, 3), float(line[3:])
        elif line.startswith(";WIDTH:"):
            width = float(line[7:])
        elif move := re.match(r"G1 X(\S+) Y(\S+)( E)?", line):
            there = float(move[1]) - ON_BED, float(move[2]) - ON_BED
            if move[3]:
                strokes[z].append((here, there, width))
            here = there
    return strokes, float(re.search(r"filament used \[g\] = (.*)", code)[1]), said.stdout + said.stderr


def laid(strokes, within):
    """The outline of the plastic whose strokes lie in an area."""
    lines = [(shapely.LineString(ends), width) for *ends, width in strokes]
    return shapely.union_all([line.buffer(width / 2) for line, width in lines if within.contains(line)])


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("preset, nozzle", [("classic", 0.4), ("light", 0.4), ("classic", 0.6)])
def test_a_simulated_foot_has_the_layers_that_the_slicer_lays(preset, nozzle, generator, tmp_path):
    design = load_design(preset).changed({"nozzle": nozzle})
    strokes, _, said = sliced("monomino", design, generator, tmp_path)
    corner, foot = shapely.box(0, 0, design.pitch / 2, design.pitch / 2), printed_foot(design)
    for layer in foot.layers:
        ours = layer.path.buffer(design.line_width / 2)
        theirs = laid(strokes[round(design.tile.thickness - layer.z, 3)], corner).convex_hull
        theirs = affinity.affine_transform(theirs, (0, 1, 1, 0, 0, 0))
        # Less than two lines across, the two generators lay different blobs.
        wide = not layer.path.buffer(-design.line_width / 2).is_empty
        assert theirs.is_empty or ours.hausdorff_distance(theirs) < (0.08 if wide else design.line_width), (
            layer.z
        )
        assert not (wide and theirs.is_empty)
    tip = design.tile.thickness - max(z for z in strokes if strokes[z])
    if preset == "light":
        assert tip == pytest.approx(foot.layers[-1].z)
        assert "mpty layer" not in said
    else:
        assert foot.layers[-1].z > 0.4 - design.foot.depth
        # What the slicer lays beyond the simulated tip is a string of dots.
        for z in (z for z in strokes if design.tile.thickness - z < foot.layers[-1].z - 0.01):
            assert laid(strokes[z], corner).buffer(-0.75 * design.line_width).is_empty


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("changes, steps", [({}, 3), ({"hump.layer": 0.2}, 2)], ids=["range", "no range"])
def test_the_simulated_hump_is_the_one_that_the_slicer_lays(changes, steps, generator, tmp_path):
    """Without its height range, the same tray comes out as the design with a hump of whole layers."""
    drawn = load_design("light")
    design = drawn.changed(changes)
    strokes, _, said = sliced(
        "tray", drawn, generator, tmp_path, board_of(design).part(Piece("tray")).height_ranges()
    )
    assert "mpty layer" not in said
    blocks = printed_hump(design)
    tops = {block.top for block in blocks}
    assert len(tops) == steps
    for top in tops:
        ours = shapely.union_all([block.plan for block in blocks if block.top == top])
        theirs = laid(strokes[round(design.board_height + top - design.hump_layer / 2, 3)], ours.buffer(0.3))
        assert ours.exterior.hausdorff_distance(theirs.exterior) < 0.12
    above = [z for z in strokes if z > design.board_height + max(tops)]
    assert above
    assert all(laid(strokes[z], shapely.Point(0, 0).buffer(3)).is_empty for z in above)


def test_a_bar_under_one_line_wide_is_not_simulated():
    def layers(nozzle):
        return len({block.top for block in printed_hump(load_design("classic").changed({"nozzle": nozzle}))})

    assert (layers(0.4), layers(0.6)) == (2, 1)  # The top bars are 0.6 mm wide.


@pytest.mark.parametrize("preset", ["classic", "light"])
@pytest.mark.parametrize("part, squares", [("monomino", 1), ("domino", 2)])
def test_a_simulated_tile_weighs_what_the_slicer_says(preset, part, squares, tmp_path):
    design = load_design(preset)
    _, grams, _ = sliced(part, design, "arachne", tmp_path)
    volume = board_of(design).tiles.body_volume(squares) + 4 * mechanism_of(design).foot_volume()
    assert volume * design.plastic_density / 1000 == pytest.approx(grams, rel=0.1)
