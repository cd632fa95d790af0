"""PrusaSlicer as the judge of meshes, supports, filament and printing time."""

import re
import subprocess

import pytest
from printed import model
from tools import require

from tatami_maker.boards.module import Module
from tatami_maker.design import load_design, preset_names
from tatami_maker.fabrication import filament
from tatami_maker.kit import write_coupon
from tatami_maker.mesh import stl_bytes

DESIGN = load_design("classic")
SETTINGS = (
    f"--layer-height {DESIGN.layer_height} --first-layer-height {DESIGN.layer_height} --nozzle-diameter 0.4 "
    "--filament-diameter 1.75 --filament-density 1.24 --fill-density 15% --bed-shape 0x0,250x0,250x210,0x210 "
    "--support-material --support-material-threshold 45"
)


def slicer(*arguments):
    command = [require("prusa-slicer"), *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def sliced(path):
    """Grams, minutes, and how many stretches of support."""
    slicer("--export-gcode", *SETTINGS.split(), "-o", path.with_suffix(".gcode"), path)
    code = path.with_suffix(".gcode").read_text()
    time = re.search(r"estimated printing time \(normal mode\) = (.*)", code)[1]
    units = {"d": 1440, "h": 60, "m": 1, "s": 1 / 60}
    minutes = sum(int(word[:-1]) * units[word[-1]] for word in time.split())
    return float(re.search(r"filament used \[g\] = (.*)", code)[1]), minutes, code.count("\n;TYPE:Support")


@pytest.mark.parametrize("role", ["tray", "lid", "monomino", "domino", "peg"])
def test_a_part_is_sound_needs_no_support_and_weighs_what_the_guide_says(role, tmp_path):
    part, path = model(role, DESIGN, Module.rectangle(1, 2)), tmp_path / "part.stl"
    path.write_bytes(part.stl())
    facts = dict(re.findall(r"(\w+) = +(\S+)", slicer("--info", path)))
    assert (facts["manifold"], facts["number_of_parts"]) == ("yes", "1")
    assert not facts.keys() & {"open_edges", "degenerate_facets", "facets_reversed"}
    grams, _, supports = sliced(path)
    assert supports == 0
    assert filament.part_grams(part.mesh, DESIGN) == pytest.approx(grams, rel=0.25)


@pytest.mark.parametrize("preset, skew", [*((name, None) for name in preset_names()), ("classic", -0.9)])
def test_a_monominos_sockets_need_no_support_whatever_the_foot(preset, skew, tmp_path):
    design = load_design(preset, [f"foot.skew={skew}"] if skew else [])
    (tmp_path / "tile.stl").write_bytes(model("monomino", design).stl())
    assert sliced(tmp_path / "tile.stl")[2] == 0


def test_the_slicer_does_support_a_tile_that_stands_on_its_feet(tmp_path):
    (tmp_path / "tile.stl").write_bytes(stl_bytes(model("monomino", DESIGN).in_place))
    assert sliced(tmp_path / "tile.stl")[2] > 0


def test_the_coupon_is_one_plate_that_prints_in_under_an_hour_without_support(tmp_path):
    manifest = write_coupon(DESIGN, tmp_path)
    (plate,) = manifest["plates"]
    grams, minutes, supports = sliced(tmp_path / plate["file"])
    assert minutes < 60 and supports == 0
    assert manifest["grams"] == pytest.approx(grams, rel=0.25)
