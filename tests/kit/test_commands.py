"""`tatami kit`, `part` and `coupon`, as a user runs them."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from html.parser import HTMLParser
from itertools import combinations

import lib3mf
import numpy as np
import pytest
import shapely
import trimesh

from tatami_maker import mechanism
from tatami_maker.design import load_design
from tatami_maker.drawing.page import Figure, Page
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit import plan_kit, verdict_cache, write_kit

DESIGN = load_design("classic")
PITCH = DESIGN.pitch

pytestmark = pytest.mark.usefixtures("quick_deck")


@pytest.fixture(scope="module")
def verdict():
    return mechanism.check(DESIGN, trials=0)


@pytest.fixture(scope="module")
def kit(tmp_path_factory, verdict):
    folder = tmp_path_factory.mktemp("kit")
    plan = plan_kit(DESIGN, 3, 4, bed=(4.6 * PITCH, 3.8 * PITCH), module=(2, 3), colours="given")
    write_kit(plan, folder, verdict=verdict)
    return folder, json.loads((folder / "manifest.json").read_text())


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


class Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.text, self.tags, self.pictures = "", set(), []
        self.feed(page.decode())

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attrs):
        self.text += " "
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(dict(attrs)["src"])


def on_plate(path):
    """The name and the bounding box of each item, as lib3mf reads them in strict mode."""
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    items = model.GetBuildItems()
    while items.MoveNext():
        item = items.GetCurrent()
        solid = model.GetMeshObjectByID(item.GetObjectResourceID())
        assert solid.IsManifoldAndOriented()
        matrix = np.array(item.GetObjectTransform().Fields)
        assert np.linalg.det(matrix[:3]) == pytest.approx(1)
        points = np.array([vertex.Coordinates[:] for vertex in solid.GetVertices()]) @ matrix[:3] + matrix[3]
        assert points[:, 2].min() == pytest.approx(0, abs=1e-4)
        yield solid.GetName(), shapely.box(*points.min(axis=0)[:2], *points.max(axis=0)[:2])


def test_the_manifest_lists_exactly_the_files_and_every_part_is_a_solid(kit):
    folder, manifest = kit
    files = contents(folder)
    del files["manifest.json"]
    assert manifest["files"] == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert (manifest["board"], manifest["balls"], manifest["format"]) == ([3, 4], 20, 1)
    assert manifest["design"] == DESIGN.to_dict() and load_design(folder / "design.toml") == DESIGN
    assert manifest["check"]["passed"] and not manifest["forced"]
    for part in manifest["parts"]:
        mesh = trimesh.load(folder / part["file"])
        assert mesh.is_volume and mesh.extents == pytest.approx(part["size"], abs=1e-3)


def test_there_is_a_tray_and_a_lid_for_every_module(kit):
    quantities = {part["name"]: part["quantity"] for part in kit[1]["parts"]}
    assert sum(module["rows"] * module["columns"] for module in kit[1]["modules"]) == 20
    for name, count in Counter(module["name"] for module in kit[1]["modules"]).items():
        assert quantities[f"tray-{name}"] == quantities[f"lid-{name}"] == count


def test_the_plates_print_every_part_in_its_quantity_and_colour_within_the_bed(kit):
    folder, manifest = kit
    printed = Counter()
    for plate in manifest["plates"]:
        names, boxes = zip(*on_plate(folder / plate["file"]), strict=True)
        printed.update((name, plate["colour"]) for name in names)
        assert all(shapely.box(0, 0, *manifest["bed"]).contains(box) for box in boxes)
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert printed == {(part["name"], part["colour"]): part["quantity"] for part in manifest["parts"]}


def test_the_guide_is_self_contained_and_names_every_plate_that_it_needs(kit):
    folder, manifest = kit
    guide = Reader((folder / "guide.html").read_bytes())
    for fact in ("CHOKING HAZARD", "20 balls", f"{manifest['grams']:.0f} g", f"{DESIGN.layer_height:g} mm"):
        assert fact in guide.text
    paths = {word.strip(",.") for word in guide.text.split() if word.startswith(("coupon/", "overlays/"))}
    assert len(paths) >= 4 and all((folder / path).is_file() for path in paths)
    assert manifest["plates"][0]["file"] in guide.text and manifest["plates"][-1]["file"] in guide.text
    assert len(guide.pictures) >= 6 and all(source.startswith("data:") for source in guide.pictures)


def test_the_kit_has_a_deck_with_a_tomoku_of_one_solution(kit, tatami):
    puzzle = sorted(kit[0].glob("overlays/puzzles/*tomoku.toml"))[0]
    assert (kit[0] / "overlays/cards.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads(tatami("solve", puzzle, "--json").stdout)["status"] == "unique"


def test_a_rerun_gives_the_bytes_of_a_first_run_and_keeps_the_users_files(kit, tmp_path, tatami, quick_check):
    for name, data in (contents(kit[0]) | {"parts/mine.stl": b"solid"}).items():
        (tmp_path / "used" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "used" / name).write_bytes(data)
    first = tatami("kit", "--board", "1x1", "--printer", "solidoodle", "-o", tmp_path / "fresh", "--json")
    again = tatami("kit", "--board", "1 × 1", "--printer", "Solidoodle", "-o", tmp_path / "used")
    assert (first.exit_code, again.exit_code, again.stdout) == (0, 0, "")
    earlier = contents(kit[0])
    kept = {"design.earlier.toml": earlier["design.toml"], "manifest.earlier.json": earlier["manifest.json"]}
    assert contents(tmp_path / "used") == contents(tmp_path / "fresh") | {"parts/mine.stl": b"solid"} | kept
    assert all(name in again.stderr for name in kept)
    assert json.loads(first.stdout) == json.loads((tmp_path / "fresh/manifest.json").read_text())
    assert json.loads(first.stdout)["bed"] == [150, 150]
    assert json.loads(first.stdout)["check"]["tolerances"]["foot"] == 0.2  # The Solidoodle's own errors.


def test_an_interrupted_run_leaves_the_earlier_kit_whole(kit, verdict):
    def interrupt(status):
        if status.startswith("exporting plates"):
            raise KeyboardInterrupt

    before = contents(kit[0])
    with pytest.raises(KeyboardInterrupt):
        write_kit(plan_kit(DESIGN, 1, 1), kit[0], verdict=verdict, progress=interrupt)
    assert contents(kit[0]) == before


def test_a_failing_design_is_refused_unless_forced_and_the_verdict_is_recorded(tmp_path, tatami, quick_check):
    arguments = [
        "kit",
        "classic",
        "--board",
        "1x1",
        "--set",
        f"ball.diameter={DESIGN.ball.diameter / 2}",
        "-o",
        tmp_path,
    ]
    refused = tatami(*arguments)
    assert refused.exit_code == 1 and "--force" in refused.stderr and not contents(tmp_path)
    manifest = json.loads(tatami(*arguments, "--force", "--json").stdout)
    assert manifest["forced"] and not manifest["check"]["passed"]
    assert manifest["check"]["failures"][0] in Reader((tmp_path / "guide.html").read_bytes()).text


def test_a_failure_that_only_the_simulation_finds_also_writes_nothing(tmp_path, tatami, verdict, monkeypatch):
    failed = replace(verdict, interrupted=True)
    monkeypatch.setattr(
        verdict_cache, "check_aside", lambda design, printer: nullcontext(lambda progress: failed)
    )
    result = tatami("kit", "classic", "--board", "1x1", "-o", tmp_path / "kit")
    assert result.exit_code == 1 and failed.failures[0] in result.stderr and not (tmp_path / "kit").exists()


def test_a_verdict_on_another_design_is_not_accepted(tmp_path, verdict):
    other = replace(verdict, design=DESIGN.changed({"pitch": PITCH + 1}))
    with pytest.raises(InputError, match="another design"):
        write_kit(plan_kit(DESIGN), tmp_path, verdict=other)


def test_notes_added_to_a_kits_files_survive_a_rerun_beside_the_new_files(tmp_path, tatami, quick_check):
    arguments = ["kit", "--board", "2x2", "-o", tmp_path]
    assert tatami(*arguments).exit_code == 0
    first = contents(tmp_path)
    edited = [
        "design.toml",
        "guide.html",
        next(name for name in first if name.startswith("overlays/puzzles/")),
    ]
    for name in edited:
        (tmp_path / name).write_bytes(first[name] + b"# my note")
    again = tatami(*arguments)
    after = contents(tmp_path)
    assert again.exit_code == 0 and first.items() <= after.items()
    kept = {name: data for name, data in after.items() if name not in first}
    assert sorted(kept.values()) == sorted(first[name] + b"# my note" for name in edited)
    assert all(name.rpartition("/")[2] in again.stderr for name in kept)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("kit --set pich=25", "did you mean pitch"),
        ("kit --set pitch=nan", "not a length"),
        ("kit --set pitch=500", "out of range"),
        ("kit --set ball.diameter=24", "no room to roll"),
        ("kit --board 65x8", "at most 64x64"),
        ("kit --board eight", "rows x columns"),
        ("kit --bed 30x30", "bigger bed"),
        ("kit --bed 1e9x200", "at most 2000"),
        ("kit --printer solidoodle --module 9x9", "modules of at most"),
        ("kit --printer prusa-mino", "did you mean prusa-mini"),
        ("kit --printer bambu --bed 200x200", "not both"),
        ("kit --colours vertcal", "did you mean vertical"),
        ("kit light --bed 50x50", "bigger bed"),
        ("kit --kit missing", "cannot read"),
        ("part lid --kit file", "not a kit's manifest"),
        ("part tray-4x4-of-15-85fb", "--kit"),
        ("part tray-4x4-of-15-m7", "does not tell"),
        ("part domino-2x2-of-3-m7", "only one size"),
        ("kit --have missing", "cannot read"),
        ("kit --have file", "not a kit's manifest"),
        ("kit --mask file", "not a mark"),
        ("kit --mask file --board 2x2", "not both"),
        ("kit --language xx", "language"),
        ("kit -o file/kit", "not a folder"),
        ("coupon -o file", "not a folder"),
        ("coupon --bed 30x30", "bigger bed"),
        ("part try -o a.stl", "did you mean tray"),
        ("part tray -o a.obj", ".stl, .3mf, .step"),
        ("part tray --size 0x4", "at least 1"),
        ("part tray --size 99999999x9", "at most 40x40"),
        ("part lid --size 9x9 --printer solidoodle", "bigger bed"),
        ("part domino --bed 20x20", "bigger bed"),
        ("part domino --size 2x2", "only one size"),
        ("part tray --mask missing.txt", "cannot read"),
        ("part tray --mask file", "not a mark"),
        ("part domino -o mine.stl", "--overwrite"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(arguments, message, tmp_path, tatami, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("file", "mine.stl"):
        (tmp_path / name).write_text("mine")
    result = tatami(*arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr.splitlines()[-1] and result.stderr.splitlines()[-1].startswith("Error: ")
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"file": "mine", "mine.stl": "mine"}


@pytest.mark.parametrize("arguments", ["kit -o out", "coupon -o out", "part tray -o out/tray.stl"])
def test_a_missing_libgl_names_the_package_to_install(arguments, tmp_path):
    reason = "libGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "cadquery.py").write_text(f"raise ImportError({reason!r})")
    command = [sys.executable, "-m", "tatami_maker", *arguments.split()]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 2 and "apt install libgl1" in result.stderr
    assert "Traceback" not in result.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "kit --help",
        "kit --bed 30x30",
        "generate tomoku 4x4 -o p.toml; solve p.toml; overlay p.toml -o p.pdf; overlay p.toml -o p.stl",
    ],
)
def test_help_refusals_puzzles_and_overlays_never_import_cadquery(arguments, tmp_path):
    code = (
        "import sys; from click.testing import CliRunner; from tatami_maker.cli import cli\n"
        "codes = {CliRunner().invoke(cli, line).exit_code for line in sys.argv[1].split(';')}\n"
        "print(*codes, bool({'cadquery', 'OCP'} & set(sys.modules)))"
    )
    said = subprocess.check_output([sys.executable, "-c", code, arguments], cwd=tmp_path, text=True)
    assert said.split() == ["2" if "--bed" in arguments else "0", "False"]


def test_the_help_names_every_printer(tatami):
    text = "".join(tatami("kit", "--help").stdout.split())
    assert all(name in text for name in PRINTERS)


def test_part_follows_size_mask_and_settings(tmp_path, tatami):
    (tmp_path / "mask.txt").write_text("...\n.##\n")
    runs = {
        "one.stl": ["--size", "1x1"],
        "two.STL": ["--size", "1X2", "--set", f"pitch={PITCH + 5}mm"],
        "bent.stl": ["--mask", tmp_path / "mask.txt"],
    }
    for name, options in runs.items():
        assert tatami("part", "Tray", "classic", *options, "-o", tmp_path / "new" / name).exit_code == 0
    one, two, bent = (trimesh.load(tmp_path / "new" / name) for name in runs)
    assert two.extents - one.extents == pytest.approx([PITCH + 10, 5, 0], abs=1e-3)
    assert bent.extents - one.extents == pytest.approx([2 * PITCH, PITCH, 0], abs=1e-3)
    assert bent.volume == pytest.approx(4 * one.volume, rel=0.03)


def test_a_refusal_ends_with_a_whole_command_that_passes(tmp_path, tatami, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = tatami("kit", "--board", "1x1", "--no-frame", "--set", "clearance.rib=0.15", "-o", "my kit")
    assert refused.exit_code == 1 and not contents(tmp_path)
    assert tatami(*shlex.split(refused.stderr.splitlines()[-1].partition("tatami ")[2])).exit_code == 0
    manifest = json.loads((tmp_path / "my kit/manifest.json").read_text())
    assert manifest["check"]["passed"] and (manifest["board"], manifest["choices"]["frame"]) == (
        [1, 1],
        False,
    )


def test_each_different_kit_written_over_a_folder_leaves_its_record(tmp_path, tatami, quick_check):
    records = []
    for board in ("1x1", "1x1", "1x2", "1x1"):
        assert tatami("kit", "classic", "--board", board, "--overwrite", "-o", tmp_path).exit_code == 0
        records.append((tmp_path / "manifest.json").read_bytes())
    kept = {path.name: path.read_bytes() for path in tmp_path.glob("manifest.*.json")}
    assert kept == {"manifest.earlier.json": records[0], "manifest.earlier-2.json": records[2]}
    assert plan_kit(DESIGN, have=tmp_path / "manifest.earlier-2.json").columns == 2


def test_an_edited_plate_that_a_rerun_does_not_need_is_set_aside_with_a_notice(
    kit, tmp_path, tatami, quick_check
):
    shutil.copytree(kit[0], tmp_path, dirs_exist_ok=True)
    plate = tmp_path / kit[1]["plates"][-1]["file"]
    plate.write_bytes(b"my own arrangement")
    result = tatami("kit", "--kit", tmp_path, "--colours", "none", "-o", tmp_path)
    assert plate.name in result.stderr and not plate.exists()
    assert plate.with_suffix(".kept.3mf").read_bytes() == b"my own arrangement"


def test_a_kit_keeps_its_makers_own_translation(tmp_path, tatami, quick_check):
    assert tatami("translate", "it", "-o", tmp_path / "it.po").exit_code == 0
    tatami("kit", "classic", "--board", "4x4", "--language", tmp_path / "it.po", "-o", tmp_path / "kit")
    (tmp_path / "it.po").unlink()
    assert (
        tatami("deck", "--kit", tmp_path / "kit", "--challenges", 1, "-o", tmp_path / "deck").exit_code == 0
    )
    assert b"/Lang (it)" in (tmp_path / "deck/cards.pdf").read_bytes()


def test_an_edited_design_file_is_not_mistaken_for_the_kits_design(kit, tmp_path, tatami):
    shutil.copy(kit[0] / "manifest.json", tmp_path)
    (tmp_path / "design.toml").write_text('base = "classic"\npitch = 33')
    result = tatami("part", "domino", "--kit", tmp_path, "-o", tmp_path / "one.stl")
    assert "design.toml has been edited" in result.stderr
    assert (tmp_path / "one.stl").read_bytes() == (kit[0] / "parts/domino.stl").read_bytes()


def test_text_on_a_page_stays_text():
    hostile = '<script>"&'
    page = Page(hostile)
    page.table([hostile], [[f"`{hostile}`"]])
    page.figures(Figure(b"<svg/>", hostile))
    read = Reader(page.encode())
    assert "script" not in read.tags and read.text.count(hostile) == 5
