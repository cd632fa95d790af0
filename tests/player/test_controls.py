"""The player's controls: trials, the pointer, touch, the keyboard, and what a screen reader hears."""

import pytest
from playwright.sync_api import expect
from studio.hands import (
    SMALL_PHONE,
    click,
    drag,
    follow_hint,
    is_in_view,
    on_screen,
    press,
    shown,
    swipe,
    tap,
    violations,
)

from tatami_maker.grid.board import Tile, tiles
from tatami_maker.puzzles import solve, starter_puzzles

DESKTOP = {}
LANDSCAPE = SMALL_PHONE | {"viewport": {"width": 640, "height": 360}}
FIRST, SECOND, ACROSS = Tile("horizontal", 0, 0), Tile("monomino", 3, 3), Tile("vertical", 0, 1)


def hears(page, text):
    expect(page.locator("#voice")).to_contain_text(text)


def solution(name):
    return tiles(solve(starter_puzzles()[name]).solutions[0])


def test_one_action_drops_a_trial_and_puts_back_what_it_replaced(opened):
    page = opened("oku-4x4", place="#1", screen=DESKTOP)
    click(page, FIRST)
    press(page, "Trial")
    click(page, SECOND)
    drag(page, (0, 1), (1, 1))
    page.reload()
    assert shown(page, ".trial") == shown(page) == {SECOND, ACROSS}
    assert violations(page) == []
    press(page, "Drop")
    assert (shown(page), shown(page, ".trial")) == ({FIRST}, set())
    expect(page.get_by_role("button", name="Trial")).to_be_focused()
    press(page, "Undo")
    assert shown(page, ".trial") == {SECOND, ACROSS}
    page.keyboard.press("k")
    assert (shown(page), shown(page, ".trial")) == ({SECOND, ACROSS}, set())


def test_one_drag_is_one_move_and_one_tile_at_noku(opened):
    page = opened("oku-4x4", "noku-4x4", place="#1", screen=DESKTOP)
    drag(page, (0, 0), (0, 3))
    assert shown(page) == {FIRST, Tile("horizontal", 0, 2)}
    press(page, "Undo")
    assert shown(page) == set()
    press(page, "Next puzzle")
    page.get_by_role("radio", name="Two players").check()
    drag(page, (0, 0), (0, 3))
    assert shown(page) == {FIRST}


@pytest.mark.parametrize("place", [(1.06, 1.5), (1.94, 2.5), (1.5, 1.06), (1.5, 2.94)])
def test_a_tap_near_a_tiles_edge_lifts_it(opened, place):
    page = opened("oku-4x4", place="#1")
    tap(page, ("horizontal", 1, 1))
    page.touchscreen.tap(*on_screen(page, [place])[0])
    assert shown(page) == set()


def test_a_tap_beside_a_tile_leaves_it_alone(opened):
    page = opened("oku-4x4", place="#1")
    tap(page, FIRST)
    page.touchscreen.tap(*on_screen(page, [(1.06, 0.5)])[0])
    assert shown(page) == {FIRST, Tile("monomino", 1, 0)}


def test_a_swipe_cannot_spoil_a_solved_board_and_its_tick_outlasts_starting_again(opened):
    page = opened("tomoku-4x4-easy", place="#1", screen=SMALL_PHONE)
    tap(page, *solution("tomoku-4x4-easy"))
    assert is_in_view(page.get_by_text("Solved!"))
    assert is_in_view(page.get_by_role("button", name="All puzzles"))
    swipe(page, (3, 1), (0, 1))
    tap(page, SECOND)
    assert shown(page) == set(solution("tomoku-4x4-easy"))
    press(page, "Start again")
    press(page, "All puzzles")
    expect(page.get_by_role("link", name="Puzzle 1, 4×4, Solved!")).to_be_focused()


@pytest.mark.parametrize("screen", [DESKTOP, SMALL_PHONE, LANDSCAPE], ids=["desktop", "phone", "landscape"])
def test_go_on_stays_under_the_pointer_and_every_picture_is_in_view(opened, screen):
    page = opened("tomoku-8x8-hard", place="#1", screen=screen)
    press(page, "Hint")
    box = page.get_by_role("button", name="Go on").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    labels = []
    while page.locator(".hint").count():
        assert is_in_view(page.locator(".board"))
        page.mouse.click(x, y)
        labels.append(
            page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button').innerText", [x, y])
        )
    assert labels[-2:] == ["Lay it", "Hint"]
    assert set(labels[:-2]) == {"Go on"}


def test_the_focus_shows_on_a_new_board_and_is_never_dropped(opened):
    page = opened("tomoku-8x8-hard", "oku-4x4", place="#1", screen=DESKTOP)
    expect(page.locator(".cursor .ring")).to_be_visible()
    page.keyboard.press("h")
    page.keyboard.press("h")
    page.get_by_role("button", name="Back").press("Enter")
    expect(page.get_by_role("button", name="Go on")).to_be_focused()
    page.get_by_role("button", name="Next puzzle").press("Enter")
    expect(page.locator(".player > header")).to_contain_text("Oku")
    expect(page.locator(".cursor .ring")).to_be_visible()


def test_a_screen_reader_hears_every_change(opened):
    page = opened("tomoku-4x4-easy", "noku-4x4", place="#1", screen=DESKTOP)
    hears(page, "New puzzle: 1. Tomoku, 4×4 · easy.")
    for key, said in [
        ("Shift+ArrowRight", "Tiles laid: sideways domino, row 1, columns 1 and 2."),
        ("ArrowRight", "row 1, column 2. sideways domino, row 1, columns 1 and 2."),
        ("z", "Undo. Tiles lifted: sideways domino, row 1, columns 1 and 2."),
        ("y", "Redo. Tiles laid: sideways domino"),
        ("Delete", "Tiles lifted"),
        ("m", "What a tap lays: Mark"),
        ("Shift+ArrowDown", "Marked as ruled out: upright domino, rows 1 and 2, column 2."),
        ("t", "The trial has begun."),
    ]:
        page.keyboard.press(key)
        hears(page, said)
    follow_hint(page)
    hears(page, "Hint. Tiles laid: ")
    page.keyboard.press("n")
    hears(page, "New puzzle: 2. Noku")
    page.keyboard.press("Space")
    hears(page, "The computer's move. Tiles laid: ")
