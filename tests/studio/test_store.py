"""Saved work outlasts a stopped studio, an unusable folder, a second tab and a damaged file."""

import shutil

import pytest
from playwright.sync_api import expect
from studio.hands import click, press, shown

from tatami_maker.grid.board import Tile

FIRST, SECOND, THIRD = Tile("horizontal", 0, 0), Tile("vertical", 2, 3), Tile("monomino", 4, 0)
UNSAVED = "Your latest work is not saved"


def draw(page, studio, *tiles):
    page.goto(studio.link("/make"))
    click(page, *tiles)


def expect_tiles(page, *tiles):
    for kind, row, column in tiles:
        expect(page.locator(f".table [data-tile='{kind},{row},{column}']")).to_be_attached()
    assert shown(page) == set(tiles)


def saved(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('unsaved/'))")


@pytest.mark.parametrize("closes", [False, True], ids=["tab left open", "tab closed"])
def test_work_done_while_the_studio_is_stopped_is_saved_when_it_is_back(new_page, studio, closes):
    page = new_page()
    draw(page, studio, FIRST)
    saved(page)
    studio.stop()
    click(page, SECOND)
    expect(page.get_by_text(UNSAVED)).to_be_visible()
    reopened = page.context.new_page()
    if closes:
        page.close()
    studio.start()
    reopened.goto(studio.link("/make"))
    expect_tiles(reopened, FIRST, SECOND)
    if not closes:
        expect(page.get_by_text(UNSAVED)).to_be_hidden()
    other_browser = new_page()
    draw(other_browser, studio)
    expect_tiles(other_browser, FIRST, SECOND)


def test_work_outlasts_a_data_folder_that_cannot_be_used(page, new_page, studio):
    draw(page, studio, FIRST)
    saved(page)
    shutil.rmtree(studio.folder)
    studio.folder.write_text("in the way", encoding="utf-8")
    click(page, SECOND)
    expect(page.locator("#banners")).to_contain_text(str(studio.folder))
    page.reload()
    expect_tiles(page, FIRST, SECOND)
    studio.folder.unlink()
    expect(page.get_by_text(UNSAVED)).to_be_hidden()
    other_browser = new_page()
    draw(other_browser, studio)
    expect_tiles(other_browser, FIRST, SECOND)


def test_each_of_two_tabs_keeps_its_drawing_and_one_step_brings_the_other(page, studio):
    draw(page, studio, FIRST)
    saved(page)
    second = page.context.new_page()
    draw(second, studio, SECOND)
    saved(second)
    expect(second.get_by_text("Another tab")).to_be_hidden()
    page.reload()
    expect_tiles(page, FIRST)
    click(page, THIRD)
    second.close()
    press(page, "Switch to the other")
    expect_tiles(page, FIRST, SECOND)
    press(page, "Switch to the other")
    expect_tiles(page, FIRST, THIRD)
    press(page, "Keep this one")
    expect(page.get_by_text("Another tab")).to_be_hidden()
    page.reload()
    expect_tiles(page, FIRST, THIRD)
    expect(page.get_by_text("Another tab")).to_be_hidden()


@pytest.mark.parametrize(
    "damage", [b"", b"[]", b"7", b"\xff\xfe\xfd", b'{"key": "a"}', b"[" * 100_000], ids=len
)
def test_a_damaged_file_is_set_aside_and_the_rest_is_listed(studio, damage):
    studio.save("a/1", 1)
    (file,) = studio.folder.iterdir()
    file.write_bytes(damage)
    for key in ("a/2", "b"):
        studio.save(key, 2)
    answer = studio.post("call/store.starting_with", prefix="a/")
    assert answer["result"] == [{"key": "a/2", "value": 2}]
    assert "damaged" in answer["notices"][0]
    assert [aside.read_bytes() for aside in (studio.folder / "damaged").iterdir()] == [damage]
    assert studio.load("a/1") is None


def test_a_late_retry_does_not_undo_a_later_save(studio):
    for value, time in (("later", 2), ("earlier", 1)):
        studio.post("call/store.save", key="raced", value=value, time=time, tab="one")
    assert studio.load("raced") == "later"
