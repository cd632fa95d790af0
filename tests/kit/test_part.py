"""`tatami part` with the light design."""

import json
import random
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import cadquery
import pytest
import trimesh

from tatami_maker import cad
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.fabrication.manifest import read_inventory
from tatami_maker.kit.part import named_pieces

LIGHT = load_design("light")


@pytest.mark.parametrize(
    "name, piece",
    [
        ("tray-4x5", Piece("tray", module=Module.rectangle(4, 5))),
        (" Lid 2×3", Piece("lid", module=Module.rectangle(2, 3))),
        ("domino-given", Piece("domino", "given")),
        ("given_monomino", Piece("monomino", "given")),
        ("frame-corner-5", Piece("frame", "corner", (5,))),
        ("frame-3", Piece("frame", "", (3,))),
        ("box-4x3", Piece("box", "", (4, 3))),
        ("box-cover-4", Piece("box", "cover", (4,))),
        ("blank.stl", Piece("blank")),
    ],
)
def test_the_name_of_a_kits_file_is_that_piece(name, piece):
    assert named_pieces(name, LIGHT) == named_pieces(piece.name, LIGHT) == {piece: 1}


def test_a_frame_is_split_to_the_bed_and_its_rails_go_right_round(tatami, tmp_path):
    result = tatami(
        "part", "frame", "light", "--size", "8x8", "--bed", "180x180", "-o", tmp_path / "f.stl", "--json"
    )
    files = json.loads(result.stdout)["files"]
    assert len(files) == 2 and sorted(file["file"] for file in files) == sorted(
        map(str, tmp_path.glob("*.stl"))
    )
    meshes = [trimesh.load(file["file"]) for file in files]
    assert all(mesh.is_volume and mesh.extents[0] <= 170 for mesh in meshes)
    length = sum(file["quantity"] * mesh.extents[0] for file, mesh in zip(files, meshes, strict=True))
    tongues = 2.4 * sum(file["quantity"] for file in files)
    assert length - tongues == pytest.approx(4 * (8 * LIGHT.pitch + meshes[0].extents[1]), abs=1)


@pytest.mark.parametrize("suffix", [".3mf", ".step"])
def test_a_wedge_lies_on_its_side_in_every_format(suffix, tatami, tmp_path):
    path = tmp_path / f"wedge{suffix}"
    size = json.loads(tatami("part", "wedge", "light", "-o", path, "--json").stdout)["size"]
    assert size[2] > min(size[:2])
    if suffix == ".step":
        solid = cadquery.importers.importStep(str(path)).val()
        mesh = cad.printable(LIGHT, Piece("wedge")).mesh
        expected = trimesh.Trimesh(mesh.vertices, mesh.faces).center_mass
        assert solid.Center().toTuple() == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("peg light", "has no peg"),
        ("frame classic", "a part of the design light"),
        ("fram light", "did you mean frame?"),
        ("frame-99 light", "frame-1 to frame-12"),
        ("box-4 light", "box-1x1 to box-10x6"),
        ("domino-2 light", "only one size"),
        ("tray-4 light", "rows and columns"),
        ("tray-4x4 light --size 2x2", "its own size"),
        ("tray light --size 9x9 --bed 180x180", "needs a bed of"),
        ("frame-corner-8 light --bed 180x180", "needs a bed of"),
        ("frame light --bed 40x40", "bigger bed"),
        ("box light --size 65x2", "out of range"),
    ],
)
def test_a_part_that_cannot_be_made_is_refused_with_its_cause(arguments, message, tatami, tmp_path):
    result = tatami("part", *arguments.split(), "-o", tmp_path / "part.stl")
    assert result.exit_code == 2 and message in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("seed", range(20))
def test_a_drawn_modules_name_gives_it_back(seed):
    rng, cells = random.Random(seed), {(0, 0)}
    for _ in range(rng.randint(3, 120)):
        (row, column), (down, right) = (
            rng.choice(sorted(cells)),
            rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]),
        )
        cells.add((row + down, column + right))
    piece = Piece("lid", module=Module(frozenset(cells)))
    assert named_pieces(f"{piece.name}.stl", LIGHT) == {piece: 1}


def test_a_released_kits_drawn_module_is_found_by_its_old_name():
    ring = read_inventory(Path(__file__).parents[1] / "fabrication/released/ring.json")
    (piece,) = named_pieces("tray-4x4-of-15-85fb", LIGHT, kit=ring)
    assert piece.module == Module.from_mask("....\n....\n....\n...#")
    assert named_pieces("tray", LIGHT, kit=ring) == {piece: 4}


def test_a_tray_carries_its_height_range_as_3mf_and_asks_for_it_as_stl(tatami, tmp_path):
    def said(name):
        return tatami("part", "tray-1x1", "light", "-o", tmp_path / name).stderr

    assert "0.1 mm layers from 4.4 to 4.8 mm high" in said("tray.stl")
    assert "height range" not in said("tray.3mf")
    with zipfile.ZipFile(tmp_path / "tray.3mf") as package:
        assert b'min_z="4.4" max_z="4.8"' in package.read("Metadata/layer_config_ranges.xml")


def test_cad_gives_light_solids_in_the_position_of_use():
    one = Module.rectangle(1, 1)
    tray, lid, tile = (
        s.BoundingBox() for s in (cad.tray(LIGHT, one), cad.lid(LIGHT, one), cad.monomino(LIGHT))
    )
    assert (tray.zmin, tray.zmax, lid.zmax) == pytest.approx(
        (-LIGHT.board_height, -LIGHT.lid.thickness, 0), abs=1e-4
    )
    assert (tile.zmin, tile.zmax) == pytest.approx((-LIGHT.foot.depth, LIGHT.tile.thickness), abs=1e-4)
    assert (tile.center.x, tile.center.y) == pytest.approx((LIGHT.pitch / 2,) * 2)


@pytest.mark.parametrize("name, together", [("lid", {"tray", "lid", "bar"}), ("frame", {"frame", "wedge"})])
def test_a_part_that_a_released_kit_cannot_take_says_how_to_reprint_what_goes_with_it(
    name, together, tatami, tmp_path, monkeypatch, quick_check, quick_deck
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).parents[1] / "fabrication/released/light-kit", "my kit")
    said = tatami("part", name, "--kit", "my kit", "-o", "part.3mf").stderr
    result = tatami(*shlex.split(re.search("tatami (.*)", said)[1]), "--json")
    answer = json.loads(result.stdout)
    assert {part["name"].partition("-")[0] for part in answer.get("parts") or answer["files"]} == together
