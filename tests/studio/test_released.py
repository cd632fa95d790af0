"""The work in `released/` was saved through the screens of release 0.1.0. It opens whole."""

import pytest
from playwright.sync_api import expect
from studio.forms import choose, downloaded, open_folds, settle
from studio.hands import shown

from tatami_maker.design import load_design, parse_design
from tatami_maker.puzzles import parse_puzzle


@pytest.fixture
def visit(page, studio):
    studio.restore_released()
    yield lambda route: page.goto(studio.link(route))
    expect(page.get_by_role("alert")).to_have_count(0)
    assert not (studio.folder / "damaged").exists()


def expect_values(page, **values):
    for name, value in values.items():
        expect(page.locator(f"[name='{name}']").first).to_have_value(value)


def test_make_has_its_puzzle_and_its_printouts(page, visit):
    visit("/make")
    expect_values(page, title="Jäääär", size="6x6", difficulty="medium", seed="3", pupils="12")
    assert ("vertical", 0, 0) in shown(page)
    puzzle = parse_puzzle(downloaded(page, "Save the file").read_text(encoding="utf-8"))
    assert puzzle.id == "tomoku-6x6-medium-367ip39s"
    choose(page, "Strips")
    expect(page.get_by_label("Paper")).to_have_value("letter")


def test_build_has_its_design_and_its_choices(page, visit):
    visit("/build")
    settle(page)
    expect_values(page, board="4x6", printer="prusa-mini", language="es", pitch="32")
    expect(page.locator("[name=frame]")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="vertical")).to_be_checked()
    expect(page.get_by_label("Explode")).to_have_value("0.4")
    design = parse_design(downloaded(page, "Save design").read_text(encoding="utf-8"))
    assert design == load_design("classic", ["pitch=32", "measured.ball_friction=0.21"])


def test_tune_has_its_plot_its_readings_and_its_tuned_design(page, visit):
    visit("/tune")
    expect(page.locator("img.plot")).to_be_visible()
    choose(page, "Fit to my printer")
    open_folds(page)
    expect_values(page, slide_angle="13; 14", rounds="0")
    expect(page.get_by_text("This tuning is old")).to_be_visible()
    tuned = parse_design(downloaded(page, "Save that design").read_text(encoding="utf-8"))
    assert tuned.measured.ball_friction == pytest.approx(0.24, abs=0.006)  # The tangent of 13.5 degrees.
    choose(page, "Watch")
    expect(page.get_by_label("Friction", exact=True)).to_have_value("0.4")
