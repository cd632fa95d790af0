"""Tune, as a maker uses it."""

import csv
import json
import math
import tomllib
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect
from studio.forms import choose, downloaded, go_to, type_into
from studio.hands import press

from tatami_maker.design import design_from_dict, load_design, parse_design


@pytest.fixture
def tune(page, studio):
    page.goto(studio.link("/tune"))
    return page


def test_the_press_plays_in_time_and_jams_at_high_friction(tune):
    expect(tune.get_by_text("Every tile ends flush")).to_be_visible()
    slider, foot = tune.get_by_label("Time"), tune.locator(".cutaway .pressed").first
    heights = []
    for key in ("Home", "End"):
        slider.press(key)
        heights.append(foot.evaluate("path => -path.getBBox().y - path.getBBox().height"))
    assert heights[0] > heights[1] + 3
    tune.get_by_label("Friction", exact=True).fill("0.8")
    expect(tune.locator(".note.warn")).to_contain_text("mm up")


def test_readings_become_a_design_that_build_takes_over(tune):
    tune.get_by_label("Fit to my printer").check()
    type_into(tune, "slide_angle", "steep")
    tune.get_by_role("button", name="Tune the design").click()
    expect(tune.locator(".field:has([name=slide_angle]) .error")).to_contain_text("number")

    type_into(tune, "slide_angle", "13; 13")
    tune.get_by_role("button", name="Tune the design").click()
    tune.get_by_role("button", name="Cancel").click()
    expect(tune.get_by_text("Cancelled.")).to_be_visible()

    tune.get_by_text("The search", exact=True).click()
    type_into(tune, "rounds", "0")
    tune.get_by_role("button", name="Tune the design").click()
    expect(tune.locator("progress[max]")).to_be_visible()
    tune.reload()
    expect(tune.get_by_role("button", name="Cancel")).to_be_visible()
    expect(tune.get_by_role("row", name="critical, flush")).to_be_visible(timeout=600_000)
    design = tomllib.loads(downloaded(tune, "Save design").read_text(encoding="utf-8"))
    friction = design["measured"]["ball_friction"]
    assert friction == pytest.approx(math.tan(math.radians(13)), abs=0.006)

    works = tune.get_by_text("works in simulation, with your readings")
    angle, printer = (
        tune.locator("[name=slide_angle]").fill,
        tune.get_by_label("Printer", exact=True).select_option,
    )
    for enter, other, same in ((angle, "14", "13; 13"), (printer, "ender-3", "")):
        expect(works).to_be_visible()
        enter(other)
        expect(tune.get_by_text("This tuning is old")).to_be_visible()
        expect(works).to_be_hidden()
        expect(tune.get_by_text("Use it in Build")).to_be_hidden()
        enter(same)
    tune.reload()
    press(tune, "Use it in Build")
    expect(tune.locator(".build .command")).to_contain_text(f"measured.ball_friction={friction}")


def test_the_coupon_is_for_the_printer_of_my_board(tune):
    choose(tune, "Fit to my printer")
    tune.get_by_label("Printer", exact=True).select_option("ender-3")
    expect(tune.locator(".my-board")).to_contain_text("Ender-3")
    manifest = json.loads(zipfile.ZipFile(downloaded(tune, "Download the coupon")).read("manifest.json"))
    go_to(tune, "Build")
    expect(tune.get_by_label("Printer", exact=True)).to_have_value("ender-3")
    design = parse_design(downloaded(tune, "Save design").read_text(encoding="utf-8"))
    assert (manifest["printer"], design_from_dict(manifest["design"])) == ("ender-3", design)
    assert design.clearance.rib > load_design().clearance.rib


def test_a_sweep_shows_as_a_plot_with_its_table(tune):
    tune.get_by_label("Sweep", exact=True).check()
    type_into(tune, "varyTo", "9")
    tune.get_by_role("button", name="Run the sweep").click()
    expect(tune.locator(".field:has([name=vary]) .error")).to_contain_text("out of range")
    tune.get_by_text("The trials").click()
    for name, text in {"varyTo": "0.9", "varyPoints": "2", "trials": "1"}.items():
        type_into(tune, name, text)
    tune.get_by_role("button", name="Run the sweep").click()
    expect(tune.locator("img.plot")).to_be_visible()
    assert Image.open(downloaded(tune, "Save the plot")).width > 500
    rows = list(csv.DictReader(downloaded(tune, "Save the table").read_text(encoding="utf-8").splitlines()))
    assert [(float(row["measured.friction"]), float(row["critical"])) for row in rows] == [
        (0.15, 1),
        (0.9, 0),
    ]
    type_into(tune, "varyTo", "0.8")
    expect(tune.get_by_text("This plot is old")).to_be_visible()
