"""Build, as a maker uses it."""

import base64
import hashlib
import io
import json
import shlex
import tomllib
import zipfile

import numpy as np
import pytest
import trimesh
from playwright.sync_api import expect
from studio.forms import downloaded, my_board, open_folds, send, settle, type_into
from studio.hands import press

from tatami_maker.design import design_to_toml, load_design, parse_design


def saved_design(page):
    return parse_design(downloaded(page, "Save design").read_text(encoding="utf-8"))


def run_the_command(page, tatami):
    settle(page)
    result = tatami(*shlex.split(page.locator(".command").inner_text())[1:])
    assert result.exit_code == 0, result.stderr


def picture(page):
    return page.locator(".viewer canvas").screenshot()


@pytest.fixture
def build(page, studio):
    page.goto(studio.link("/build"))
    settle(page)
    return page


def test_the_downloaded_kit_is_the_one_on_show_and_the_command_makes_it_too(
    build, studio, tatami, tmp_path, monkeypatch
):
    build.get_by_label("Printer", exact=True).select_option("ender-3")
    type_into(build, "board", "3x4")
    expect(build.locator(".command")).to_contain_text("--board 3x4")
    settle(build)
    expect(build.get_by_text("Fitted to the printer")).to_be_visible()
    grams, _, plates, balls = build.locator(".totals dd").all_inner_texts()

    kit = zipfile.ZipFile(downloaded(build, "Download the kit"))
    expect(build.get_by_text("Unzip it and open guide.html")).to_be_visible()
    manifest = json.loads(kit.read("manifest.json"))
    assert manifest["check"]["passed"]
    assert {name: hashlib.sha256(kit.read(name)).hexdigest() for name in manifest["files"]} == manifest[
        "files"
    ]
    assert (int(plates), int(balls)) == (len(manifest["plates"]), 2 * 3)
    assert float(grams.split()[0]) == pytest.approx(manifest["grams"], abs=0.6)

    board = my_board(board="3x4", printer="ender-3")
    scenes = studio.job("build.preview", board=board, known=[])["result"]["scenes"]
    for batch in (batch for plate in scenes["plates"] for batch in plate):
        sent = {name: base64.b64decode(data) for name, data in scenes["meshes"][batch["mesh"]].items()}
        shown = np.frombuffer(sent["vertices"], "<f4").reshape(-1, 3)[np.frombuffer(sent["faces"], "<u4")]
        exported = trimesh.load(io.BytesIO(kit.read(f"parts/{batch['name']}.stl")), "stl", process=False)
        assert shown == pytest.approx(exported.triangles.reshape(-1, 3), abs=1e-4)

    monkeypatch.chdir(tmp_path)
    run_the_command(build, tatami)
    assert json.loads((tmp_path / "tatami-kit-3x4/manifest.json").read_bytes())["files"] == manifest["files"]


def test_a_manifest_brings_its_choices_and_the_command_grows_that_kit_elsewhere(
    build, tatami, tmp_path, monkeypatch
):
    old = tmp_path / "kit"
    choices = ["--printer", "prusa-mini", "--no-frame", "--colours", "vertical", "--language", "es"]
    assert (
        tatami("kit", "--board", "2x3", "--set", "clearance.joint=0.17", *choices, "-o", old).exit_code == 0
    )
    before = (old / "manifest.json").read_bytes()
    send(build, "Open a printed kit", "manifest.json", before)
    for name, value in {"board": "2x3", "printer": "prusa-mini", "language": "es"}.items():
        expect(build.locator(f"[name={name}]")).to_have_value(value)
    expect(build.locator("[name=frame]")).not_to_be_checked()
    expect(build.get_by_role("checkbox", name="vertical")).to_be_checked()
    press(build, "Go back to what I had")
    expect(build.locator("[name=board]")).to_have_value("5x5")
    expect(build.locator("[name=frame]")).to_be_checked()

    send(build, "Open a printed kit", "manifest.json", before)
    expect(build.locator("[name=board]")).to_have_value("2x3")
    type_into(build, "board", "3x3")
    expect(build.locator(".totals dd").last).to_have_text(str(2 * 2 - 1 * 2))
    monkeypatch.chdir(old)
    run_the_command(build, tatami)
    grown = json.loads((tmp_path / "grown-2x3-to-3x3/manifest.json").read_bytes())
    assert (grown["balls"], grown["printer"], grown["design"]["clearance"]["joint"]) == (
        2,
        "prusa-mini",
        0.17,
    )
    assert (old / "manifest.json").read_bytes() == before


def test_a_build_stops_when_the_printer_changes(build):
    downloads = []
    build.on("download", lambda download: downloads.append(download))
    press(build, "Download the kit")
    build.get_by_label("Printer", exact=True).select_option("prusa-mini")
    expect(build.get_by_text("The build was stopped")).to_be_visible()
    settle(build)
    build.reload()
    settle(build)
    assert downloads == []


def test_an_own_design_outlasts_the_design_list_and_a_refused_manifest(build):
    mine = load_design("light", ["pitch=25", "measured.friction=0.3", "measured.ball_friction=0.25"])
    send(build, "Open design", "mine.toml", design_to_toml(mine))
    expect(build.locator(".command")).to_contain_text("pitch=25")
    settings = shlex.split(build.locator(".command").inner_text())
    assert load_design("light", [word for word in settings if "=" in word]) == mine
    coupon = {"kind": "coupon", "parts": [], "design": load_design("classic").to_dict()}
    send(build, "Open a printed kit", "manifest.json", json.dumps(coupon))
    expect(build.get_by_role("alert")).to_contain_text("coupon")
    assert saved_design(build) == mine

    designs = build.get_by_label("Design", exact=True)
    designs.select_option("classic")
    expect(build.get_by_role("alert")).to_have_count(0)
    build.reload()
    designs.select_option(label="mine.toml")
    assert saved_design(build) == mine
    open_folds(build)
    type_into(build, "measured.friction", "0.35")
    assert saved_design(build).measured.ball_friction == 0.25


def test_other_balls_rescale_an_opened_design(build):
    mine = load_design("light", ["clearance.joint=0.17"])
    send(build, "Open design", "mine.toml", design_to_toml(mine))
    expect(build.locator(".command")).to_contain_text("clearance.joint=0.17")
    build.get_by_label("Balls", exact=True).select_option("7 mm steel")
    expect(build.locator(".command")).to_contain_text("ball.diameter=7")
    scaled = saved_design(build)
    assert scaled.cavity.depth < mine.cavity.depth
    assert (scaled.ball.diameter, scaled.clearance.joint) == (7, 0.17)
    build.get_by_label("Balls", exact=True).select_option("")
    expect(build.locator(".command")).not_to_contain_text("ball.diameter")
    assert saved_design(build) == mine


def test_a_drawn_board_has_a_ball_only_where_four_squares_meet(build):
    build.get_by_text("More options").click()
    build.get_by_label("A drawn board").fill("..#\n...\n...")
    build.get_by_label("A drawn board").blur()
    expect(build.locator(".totals dd").last).to_have_text("3")
    expect(build.locator(".command")).to_contain_text("--mask board.txt")
    assert downloaded(build, "Save board.txt there").read_text(encoding="utf-8") == "..#\n...\n...\n"


def test_the_model_turns_takes_two_tones_explodes_is_cut_and_shows_a_plate(build):
    pictures = [picture(build)]
    for act in (
        lambda: build.locator(".viewer canvas").press("ArrowLeft"),
        lambda: (build.locator("[name=two_tone]").select_option("pause"), settle(build)),
        lambda: build.get_by_label("Explode").fill("0.8"),
        lambda: build.get_by_label("Cut").fill("0.4"),
        lambda: build.get_by_label("Show").select_option("0"),
    ):
        act()
        pictures.append(picture(build))
    assert len(set(pictures)) == len(pictures)


def test_the_camera_and_the_choices_outlast_a_rebuild_and_a_reload(build):
    home = picture(build)
    build.locator(".viewer canvas").press("ArrowUp")
    build.locator(".viewer canvas").blur()
    turned = picture(build)
    assert turned != home
    build.get_by_text("More options").click()
    type_into(build, "seed", "7")
    expect(build.locator(".command")).to_contain_text("--seed 7")
    settle(build)
    build.evaluate("scrollTo(0, 0)")
    assert picture(build) == turned
    build.reload()
    settle(build)
    expect(build.locator(".command")).to_contain_text("--seed 7")
    build.evaluate("scrollTo(0, 0)")
    assert picture(build) == turned


def test_a_bad_value_is_flagged_at_its_field_with_a_fix_that_works(build):
    type_into(build, "board", "five")
    expect(build.locator(".field:has([name=board]) .error")).to_contain_text("rows x columns")
    type_into(build, "board", "3x3")
    build.get_by_text("Advanced: every design value").click()
    build.get_by_text("General", exact=True).click()
    type_into(build, "pitch", "16")
    build.locator(".field:has([name=pitch]) .error button").first.click()
    expect(build.locator(".command")).to_contain_text("--set")
    expect(build.locator("[aria-invalid=true]")).to_have_count(0)


def test_a_design_file_opens_and_saves_whole(build, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "light"\npitch = "2,8 cm"\n', encoding="utf-16")
    build.get_by_label("Open design").set_input_files(tmp_path / "mine.toml")
    expect(build.locator(".command")).to_contain_text("--set pitch=28")
    saved = tomllib.loads(downloaded(build, "Save design").read_text(encoding="utf-8"))
    assert (saved["shape"], saved["pitch"]) == ("light", 28)


@pytest.mark.parametrize(
    "data, message",
    [(b"<b>x</b> = = 1", "<b>x</b>.toml is not valid"), (b"#" * 1_000_001, "limit of 1 MB")],
    ids=["bad", "big"],
)
def test_a_file_that_is_no_design_is_refused_in_plain_text(build, data, message):
    send(build, "Open design", "<b>x</b>.toml", data)
    expect(build.get_by_role("alert")).to_contain_text(message)


def test_a_page_cannot_name_a_file_as_its_design(studio, tmp_path):
    (tmp_path / "mine.toml").write_text(design_to_toml(load_design()), encoding="utf-8")
    board = my_board({"preset": str(tmp_path / "mine.toml"), "table": load_design().to_dict()})
    assert studio.post("call/build.save_design", board=board)["error"]["field"] == "preset"


def test_a_refused_kit_offers_a_change_and_the_refusal_goes_with_it(build):
    open_folds(build)
    type_into(build, "clearance.rib", "0.15")
    press(build, "Download the kit")
    expect(build.get_by_role("alert")).to_contain_text("fails its check", timeout=400_000)
    build.get_by_role("button", name="Set clearance.rib to").click()
    expect(build.get_by_role("alert")).to_have_count(0)
    assert saved_design(build).clearance.rib > 0.15
