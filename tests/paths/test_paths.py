"""Whole paths: build a kit, run what its guide and its coupon's sheet say, and measure what that makes."""

import html
import json
import re
import shlex
import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path
from zipfile import ZipFile

import lib3mf
import manifold3d
import numpy as np
import pytest
import trimesh
from overlay.readers import cuts, pdf_sizes, pdf_text
from scipy.spatial import cKDTree

from tatami_maker.boards.base import board_of
from tatami_maker.design import load_design
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit import plan_kit, preview_kit
from tatami_maker.kit.verdict_cache import check_aside
from tatami_maker.puzzles import load_puzzle
from tatami_maker.support.progress import silent

KITS = {
    "starter": "",
    "classic": "classic --board 2x3 --printer prusa-mk3 --module 3x3 --colours given --page letter --language fr",
    "drawn": "--mask shape.txt --bed 120x120 --colours vertical,horizontal --no-frame --language es",
}
SHAPE = "....\n....\n...#\n..##\n"
PAPER = {"a4": (210, 297), "letter": (216, 279)}


class Folder:
    """A kit's folder, and the commands that its pages print."""

    def __init__(self, path, tatami):
        self.path, self.tatami = Path(path).resolve(), tatami
        self.manifest = json.loads((self.path / "manifest.json").read_text())
        pages = "".join(
            page.read_text(encoding="utf-8")
            for page in (self.path / "guide.html", self.path / "coupon/sheet.html")
            if page.exists()
        )
        self.lines = [html.unescape(line) for line in re.findall(r"<p><code>tatami (.*?)</code></p>", pages)]

    def commands(self, start):
        found = [shlex.split(line) for line in self.lines if line.startswith(start)]
        assert found, f"no page says to run tatami {start}"
        return found

    def run(self, words):
        """Run a command in the folder, and return the path of its output."""
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.path)
            result = self.tatami(*words)
        assert result.exit_code == 0, f"{words}\n{result.stderr}"
        self.said = result.stderr
        return self.path / words[words.index("-o") + 1]

    def follow(self, start):
        (words,) = self.commands(start)
        return self.run(words)

    def files(self):
        return {name: (self.path / name).read_bytes() for name in self.manifest["files"]}

    def meshes(self):
        return {part["name"]: trimesh.load(self.path / part["file"]) for part in self.manifest["parts"]}


@pytest.fixture(scope="module")
def built():
    return {}


@pytest.fixture(params=KITS)
def kit(request, built, tatami, copy_starter, tmp_path_factory, monkeypatch):
    """Each kit is built once. Its tests add to its folder, as its owner would."""
    if request.param not in built:
        monkeypatch.chdir(home := tmp_path_factory.mktemp("my kits"))
        Path("shape.txt").write_text(SHAPE)
        if KITS[request.param]:
            assert tatami("kit", *KITS[request.param].split(), "-o", "kit").exit_code == 0
        else:
            copy_starter(home / "kit")
        built[request.param] = Folder("kit", tatami)
    return built[request.param]


def read_3mf(path):
    model = lib3mf.get_wrapper().CreateModel()
    model.QueryReader("3mf").ReadFromFile(path)
    (meshes := model.GetMeshObjects()).MoveNext()
    mesh = meshes.GetCurrentMeshObject()
    points = [vertex.Coordinates[:] for vertex in mesh.GetVertices()]
    return trimesh.Trimesh(
        points - np.min(points, axis=0), [face.Indices[:] for face in mesh.GetTriangleIndices()]
    )


def assert_fit_together(plan, meshes):
    """Put the game together from meshes that were read from files: nothing overlaps, and nothing is loose."""
    preview, solids = preview_kit(plan), []
    for copy in (copy for copy in preview.game if copy.role != "ball"):
        mesh = meshes[copy.name]
        middle = np.array(preview.meshes[copy.name].size) / 2
        points = (mesh.vertices - mesh.bounds.mean(axis=0) + middle).astype("f4")
        solid = manifold3d.Manifold(manifold3d.Mesh(points, mesh.faces.astype("u4")))
        solids.append((copy.role, solid.transform(copy.matrix[:3])))
    whole = manifold3d.Manifold.batch_boolean([solid for _, solid in solids], manifold3d.OpType.Add)
    assert (
        0 < whole.volume() == pytest.approx(sum(solid.volume() for _, solid in solids), abs=0.5 * len(solids))
    )
    trays = [solid for role, solid in solids if role == "tray"]
    for tray in trays if len(trays) > 1 else ():
        pulled = (tray.translate(way) for way in ((0.6, 0, 0), (-0.6, 0, 0), (0, 0.6, 0), (0, -0.6, 0)))
        others = manifold3d.Manifold.batch_boolean([t for t in trays if t is not tray], manifold3d.OpType.Add)
        assert all((moved ^ others).volume() > 0.1 for moved in pulled)


def plan_of(kit):
    return plan_kit(load_design(kit.path / "design.toml"), have=kit.path)


def same_choices(one, other):
    return all(one.manifest[key] == other.manifest[key] for key in ("choices", "printer", "bed"))


def test_every_command_on_a_kits_pages_is_followed_below(kit):
    followed = {"part", "deck", "generate", "overlay", "coupon", "tune", "kit"}
    assert {line.split()[0] for line in kit.lines} <= followed


def test_each_part_is_remade_by_its_name_byte_for_byte(kit):
    for name in {part["file"] for part in kit.manifest["parts"]}:
        made = kit.run(["part", Path(name).stem, "--kit", ".", "-o", f"again/{name}"])
        assert made.read_bytes() == (kit.path / name).read_bytes()


def test_the_guides_reprints_fit_the_kit_and_its_cures_change_the_part(kit):
    printed = kit.meshes()
    cures = {}
    for words in kit.commands("part"):
        made = json.loads(kit.tatami(*in_folder(kit, words), "--json").stdout)["files"]
        setting = words[words.index("--set") + 1] if "--set" in words else None
        for file in made:
            mesh = read_3mf(file["file"])
            old = printed[file["name"]]
            thinner = float(setting.partition("=")[2]) if file["name"] == "wedge" else 0
            assert mesh.extents == pytest.approx(old.extents - (0, thinner, 0), abs=0.25)
            assert (cKDTree(old.vertices).query(mesh.vertices)[0].max() > 0.02) == bool(setting), words
            cures.setdefault(setting, {})[file["name"]] = mesh
    for setting, meshes in cures.items():
        if setting is None or not tightens(setting, kit):
            assert_fit_together(plan_of(kit), printed | meshes)


def in_folder(kit, words):
    """A command's words, with its paths spelled from anywhere."""
    return [kit.path / word if flag in ("--kit", "-o") else word for flag, word in pairwise(["", *words])]


def tightens(setting, kit):
    key, value = setting.split("=")
    return float(value) < load_design(kit.path / "design.toml").values()[key]


def test_the_guides_overlay_is_for_the_kits_pitch_paper_and_board(kit):
    puzzle = load_puzzle(kit.follow("generate"))
    sheet, pitch = kit.follow("overlay"), kit.manifest["design"]["pitch"]
    assert f"{pitch:g} mm" in pdf_text(sheet).replace("\xa0", " ")
    assert sorted(pdf_sizes(sheet)[0]) == pytest.approx(PAPER[kit.manifest["choices"]["page"]], abs=1)
    (words,) = kit.commands("overlay")
    cut = kit.run([*words[:-1], "mine.svg"])
    sides = [side for ring in cuts(cut) for side in np.ptp(np.reshape(ring.bounds, (2, 2)), axis=0)]
    assert any(side == pytest.approx(puzzle.size[1] * pitch, abs=1) for side in sides)


def test_the_guides_second_deck_is_new_and_can_be_played_on_the_kit(kit):
    deck, choices = kit.follow("deck"), kit.manifest["choices"]
    cards = (deck / "cards.pdf").read_bytes()
    assert cards != (kit.path / "overlays/cards.pdf").read_bytes()
    assert f"/Lang ({choices['language']})".encode() in cards
    assert sorted(pdf_sizes(deck / "cards.pdf")[0]) == pytest.approx(PAPER[choices["page"]], abs=1)
    sizes = [load_puzzle(file).size for file in deck.glob("puzzles/*.toml")]
    assert sizes and all(np.less_equal(sorted(size), sorted(kit.manifest["board"])).all() for size in sizes)


@pytest.mark.parametrize("kit", ["starter", "classic"], indirect=True)
def test_the_sheets_tuning_gives_the_same_kit_for_the_readings_and_leaves_the_first(kit):
    before = kit.files()
    tuned = load_design(kit.follow("tune"))
    last_word = shlex.split(re.findall(r"tatami (kit .*)", kit.said)[-1])
    assert last_word[last_word.index("--kit") + 1] == "." != last_word[last_word.index("-o") + 1]
    again = Folder(kit.follow("kit tuned.toml"), kit.tatami)
    assert again.manifest["design"] == tuned.to_dict() and tuned.measured.post_error
    assert again.manifest["check"]["passed"] and again.manifest["board"] == kit.manifest["board"]
    assert same_choices(again, kit) and kit.files() == before


@pytest.mark.parametrize("kit", ["starter"], indirect=True)
def test_the_guides_way_to_two_tones_changes_only_the_tiles_plates(kit, tmp_path):
    copy = Folder(shutil.copytree(kit.path, tmp_path / "kit"), kit.tatami)
    before, after = copy.files(), Folder(copy.follow("kit --kit . --two-tone"), kit.tatami).files()
    tiles = {plate["file"] for plate in kit.manifest["plates"] if plate["colour"] == "tiles"}
    assert {name for name in before if before[name] != after[name]} == {*tiles, "guide.html"}
    for plate in (ZipFile(copy.path / name) for name in tiles):
        assert any(b"M600" in plate.read(name) for name in plate.namelist())
    assert b"g of dark PLA" in after["guide.html"] and not list(copy.path.glob("*.earlier.*"))


@pytest.mark.parametrize("kit", ["starter"], indirect=True)
def test_the_guides_way_to_plain_tops_changes_only_the_tiles(kit, tmp_path):
    copy = Folder(shutil.copytree(kit.path, tmp_path / "kit"), kit.tatami)
    woven, plain = copy.meshes(), Folder(copy.follow("kit --kit . --set"), kit.tatami).meshes()
    changed = {name for name in woven if len(plain[name].faces) < len(woven[name].faces)}
    assert {"monomino", "domino"} <= changed and not changed & {"tray-6x6", "lid-6x6"}
    assert_fit_together(plan_of(kit), woven | {name: plain[name] for name in changed})


def test_the_sheets_one_square_coupon_is_of_the_kits_design(kit):
    coupon = Folder(kit.follow("coupon"), kit.tatami)
    assert (coupon.manifest["design"], coupon.manifest["bed"]) == (
        kit.manifest["design"],
        kit.manifest["bed"],
    )
    assert coupon.files()["parts/monomino.stl"] == (kit.path / "parts/monomino.stl").read_bytes()


def test_the_guides_growing_keeps_the_choices_and_adds_only_parts_that_fit(kit):
    before = kit.files()
    grown = Folder(kit.follow("kit --have"), kit.tatami)
    assert same_choices(grown, kit) and grown.manifest["design"] == kit.manifest["design"]
    assert kit.files() == before and grown.manifest["board"] == [side + 3 for side in kit.manifest["board"]]
    colours, old_colours = ({part["colour"] for part in one.manifest["parts"]} for one in (grown, kit))
    assert colours <= old_colours
    cups = sum(m["rows"] * m["columns"] - len(m.get("gaps", ())) for m in grown.manifest["modules"])
    trays = Counter()
    for part in kit.manifest["parts"] + grown.manifest["parts"]:
        trays[part["name"]] += part["quantity"] * (part["role"] == "tray")
    assert +trays == Counter(f"tray-{module['name']}" for module in grown.manifest["modules"])
    assert cups == np.prod(np.add(grown.manifest["board"], 1))
    assert_fit_together(plan_of(grown), grown.meshes() | kit.meshes())

    coupon = Folder(grown.follow("coupon"), kit.tatami)
    assert (coupon.manifest["design"], coupon.manifest["bed"]) == (
        kit.manifest["design"],
        kit.manifest["bed"],
    )
    assert all(coupon.files()[p["file"]] == before[f"coupon/{p['file']}"] for p in coupon.manifest["parts"])
    (further,) = grown.commands("kit --have")
    assert (grown.path / further[-1]).resolve() not in (grown.path, kit.path)


@pytest.mark.parametrize("printer", PRINTERS)
def test_every_listed_printer_gets_a_starter_that_fits_its_bed_and_passes_its_check(printer):
    plan = plan_kit(load_design(), printer=printer)
    assert (plan.rows, plan.columns, plan.printer.name) == (5, 5, printer)
    for need in plan.parts:
        footprint = board_of(plan.design).part(need.piece).footprint(need.piece)
        assert np.less_equal(sorted(footprint), sorted(plan.printer.bed)).all()
    with check_aside(plan.design, plan.printer) as verdict:
        assert verdict(silent).passed


def test_a_coarse_printers_clearances_are_saved_and_part_coupon_and_growing_agree(tatami, tmp_path):
    assert tatami("kit", "--board", "1x1", "--printer", "ender-3", "-o", tmp_path / "kit").exit_code == 0
    kit, preset = Folder(tmp_path / "kit", tatami), load_design()
    assert load_design(kit.path / "design.toml").clearance.rib > preset.clearance.rib
    for source in (["--kit", "."], ["--printer", "ender-3"], ["light", "--kit", "."]):
        made = kit.run(["part", "monomino", *source, "-o", "one.stl"])
        assert made.read_bytes() == (kit.path / "parts/monomino.stl").read_bytes()
    coupon = Folder(kit.run(["coupon", "--printer", "ender-3", "-o", "../coupon"]), tatami)
    grown = Folder(kit.run(["kit", "light", "--have", ".", "--board", "2x2", "-o", "../grown"]), tatami)
    assert coupon.manifest["design"] == grown.manifest["design"] == kit.manifest["design"]
