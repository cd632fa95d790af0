"""A light kit from start to finish: in memory, as a zip, and grown from a drawing."""

import hashlib
import html
import io
import json
import re
import zipfile
from contextlib import nullcontext

import pytest

from tatami_maker import mechanism
from tatami_maker.design import load_design
from tatami_maker.kit import build_kit, plan_kit, verdict_cache, zip_bytes
from tatami_maker.kit.advice import describe_ball

LIGHT = load_design("light")

pytestmark = pytest.mark.usefixtures("quick_check", "quick_deck")


@pytest.fixture(scope="module")
def kit():
    plan = plan_kit(LIGHT.changed({"material": "PETG"}), 2, 2, printer="Bambu Lab P1S", box=True)
    return build_kit(plan, verdict=mechanism.check(plan.design, trials=0))


@pytest.fixture
def folder(kit, tmp_path):
    zipfile.ZipFile(io.BytesIO(zip_bytes(kit))).extractall(tmp_path / "kit")
    return tmp_path / "kit"


def words(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.decode())).replace("\xa0", " ")


def test_the_zip_is_a_whole_kit_with_a_frame_a_box_and_hours(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    assert all(
        hashlib.sha256((folder / name).read_bytes()).hexdigest() == sha
        for name, sha in manifest["files"].items()
    )
    assert {part["role"] for part in manifest["parts"]} == {
        "tray",
        "lid",
        "monomino",
        "domino",
        "bar",
        "frame",
        "wedge",
        "box",
    }
    assert (manifest["balls"], manifest["speed"], manifest["printer"]) == (1, "fast", "bambu-p1s")
    assert manifest["hours"] == pytest.approx(sum(plate["hours"] for plate in manifest["plates"]), abs=0.03)
    assert 0 < manifest["hours"] < manifest["hours_by_speed"]["slow"]


def test_the_guide_gives_the_material_the_advice_and_each_plates_hours(kit):
    text = words(kit.files["guide.html"])
    for fact in (
        "The finished game",
        "cutaway",
        "PETG, through a 0.4 mm",
        "Open Project",
        "Seam",
        "Cooling",
    ):
        assert fact in text
    assert "PLA" not in text
    for plate in kit.manifest.plates:
        row = re.search(rf"{plate.file}.*? g([\d.]+) (h|min)([\d.]+) (h|min)", text)
        shown = [float(row[at]) / (60 if row[at + 1] == "min" else 1) for at in (1, 3)]
        assert shown == pytest.approx(list(plate.hours_by_speed.values()), abs=0.06)


@pytest.mark.parametrize(
    "diameter, density, sold_as",
    [
        (7.975, 7.85, "8 mm steel"),
        (7.94, 7.8, "5/16 in steel"),
        (5.95, 1.8, "6 mm airsoft"),
        (9.02, 7.85, "9 mm steel"),
    ],
)
def test_balls_are_asked_for_as_they_are_sold(diameter, density, sold_as):
    assert describe_ball(LIGHT.draft({"ball.diameter": diameter, "ball.density": density})) == sold_as


def test_a_drawn_board_grown_from_a_kit_has_only_the_missing_parts(folder, tmp_path, tatami):
    (tmp_path / "shape.txt").write_text(". . #\n. . .\n")
    arguments = ["kit", folder / "design.toml", "--have", folder, "--mask", tmp_path / "shape.txt"]
    result = tatami(*arguments, "-o", tmp_path / "more", "--json")
    manifest = json.loads(result.stdout)
    assert manifest["region"] == ["..#", "..."] and manifest["balls"] == 0 and "coupon" not in manifest
    assert [module["name"] for module in manifest["modules"]] == ["3x3", "1x2"]
    names = {part["name"] for part in manifest["parts"]}
    assert {"tray-1x2", "lid-1x2"} <= names and not names & {"tray-3x3", "domino-given", "frame-corner-2"}

    before = sorted(folder.rglob("*"))
    refused = tatami(*arguments, "-o", folder)
    assert (
        refused.exit_code == 2 and "another folder" in refused.stderr and sorted(folder.rglob("*")) == before
    )


def test_a_kit_of_another_design_is_not_grown_and_nothing_is_written(folder, tmp_path, tatami):
    result = tatami("kit", "--have", folder, "--set", "pitch=25", "-o", tmp_path / "more")
    assert result.exit_code == 2 and "another design" in result.stderr and not (tmp_path / "more").exists()


def test_a_classic_kit_that_falls_short_builds_warns_and_points_to_light(tmp_path, tatami, monkeypatch):
    rough = mechanism.check(load_design("classic"), friction=0.45, trials=3, cases=["critical"])
    assert not rough.passed
    monkeypatch.setattr(verdict_cache, "check_aside", lambda *_: nullcontext(lambda progress: rough))
    result = tatami("kit", "classic", "--board", "1x1", "-o", tmp_path, "--json")
    assert result.exit_code == 0 and not json.loads(result.stdout)["forced"]
    assert "falls short" in result.stderr
    assert re.search("falls short.*light", words((tmp_path / "guide.html").read_bytes()))
