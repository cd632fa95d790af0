"""The book as one page, opened from a file on a phone with no network."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from studio.hands import (
    click,
    fits_the_screen,
    follow_hint,
    press,
    raise_a_right_tile,
    shown,
    tap,
    violations,
)

from tatami_maker import player
from tatami_maker.grid.board import Tile, place, tiles
from tatami_maker.language import speaking
from tatami_maker.language.catalogues import read_domain
from tatami_maker.player.page import bundle, texts_in
from tatami_maker.puzzles import check_attempt, noku, parse_puzzle, solve, starter_puzzles

STARTERS = starter_puzzles()
# What the page of release 0.1.0 keeps in the browser. The last item has been cut short.
RELEASED = {
    "tatami-maker:fb83b54c57de": '{"history":{"moves":[["lay",["horizontal",0,0]],["mark",["monomino",3,3]]],"at":1},'
    '"opponent":"computer","impossible":false,"done":false}',
    "tatami-maker:5ab9e510667b": '{"history":{"moves":[["lay",["vertical",1,1]]],"at":1},'
    '"opponent":"friend","impossible":false,"done":false}',
    "tatami-maker:8b62a4aaf39f": '{"history":{"moves":[["lay",["horizontal",0,0],["horizontal",0,2],["monomino",1,0],'
    '["horizontal",1,1],["monomino",1,3],["horizontal",2,0],["horizontal",2,2],["monomino",3,0],'
    '["horizontal",3,1],["monomino",3,3]]],"at":1},"opponent":"computer","impossible":false,"done":true}',
    "tatami-maker:e04679f11651": '{"history":{"moves":[["lay",["vert',
}
MASKED = parse_puzzle("""
game = "tomoku"
board = [".o..#", ".....", ".....", ".....", "....."]
rows = ["?", [0, 0], [0, 0], [1, 0], "?"]
columns = [[2, 1], "?", [2, 0], "?", [1, 1]]
""")
TITLE = '</script><img src=x onerror="alert(1)"> & <!--'


def test_a_pupil_solves_a_puzzle_and_finds_it_ticked_after_reopening(opened):
    page = opened("oku-4x4", "tomoku-4x4-easy", title=TITLE)
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    page.get_by_role("link", name="Puzzle 2").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"2. {TITLE}")
    assert fits_the_screen(page)
    tap(page, *tiles(solve(STARTERS["tomoku-4x4-easy"]).solutions[0]))
    expect(page.locator(".message")).to_contain_text("Solved!")
    press(page, "All puzzles")
    page.reload()
    expect(page.get_by_role("link", name="Puzzle 2, 4×4, Solved!")).to_be_visible()
    page.get_by_role("link", name="Learn to play").tap()
    expect(page.locator(".message")).to_contain_text("Drag across")


@pytest.mark.parametrize(
    ("name", "first", "is_kept"),
    [("tomoku-6x6-medium", Tile("monomino", 2, 2), False), ("oku-4x4", Tile("vertical", 1, 1), True)],
)
def test_its_hints_finish_a_puzzle_from_a_tile_of_the_pupils_own(opened, name, first, is_kept):
    page, puzzle = opened(name, place="#1"), STARTERS[name]
    assert (solve(replace(puzzle, board=place(puzzle.board, [first]))).status != "none") == is_kept
    tap(page, first)
    for _ in range(25):
        if not page.locator(".finished").count():
            follow_hint(page)
    assert check_attempt(puzzle, place(puzzle.board, shown(page))) is None
    assert (first in shown(page)) == is_kept


def test_its_hints_end_at_the_clash_of_an_impossible_puzzle(opened):
    page = opened("consultant-7x7-easy", place="#1")
    before = None
    while before != (before := shown(page)):
        follow_hint(page)
    press(page, "Hint")
    while page.get_by_role("button", name="Go on").count():
        press(page, "Go on")
    expect(page.locator(".sketch .badge.wrong, .sketch .ruled-out").first).to_be_visible()


def test_its_computer_punishes_a_losing_move_at_noku(opened):
    page, board = opened("noku-6x6-hard", place="#1"), STARTERS["noku-6x6-hard"].board
    while moves := noku.legal_moves(grid := place(board, shown(page))):
        count = len(shown(page))
        tap(page, next(move for move in moves if noku.analyse(place(grid, [move])).winner == 1))
        expect(page.locator(".mat:not(.given)")).to_have_count(count + 2)
    expect(page.locator(".message")).to_contain_text("The computer wins")


def test_it_speaks_the_books_language(opened):
    with speaking("fr"):
        page = opened("tomoku-4x4-easy", place="#1")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.get_by_role("button", name="Recommencer")).to_be_visible()
    assert re.search("ligne|colonne", " ".join(follow_hint(page, "Aide")))


def test_every_text_of_the_script_is_in_the_catalogue():
    catalogue, script = (
        read_domain("de", "player"),
        bundle(Path(player.__file__).with_name("static") / "page.js"),
    )
    assert len(texts_in(script)) == len(re.findall(r"(?<!function )\b_\(", script))
    assert [text for text in texts_in(script) if text not in catalogue] == []


def test_a_second_tab_follows_the_first_so_neither_loses_a_tile(opened):
    page = opened("oku-4x4", place="#1")
    other = page.context.new_page()
    other.goto(page.url)
    click(page, ("horizontal", 0, 0))
    expect(other.locator(".mat")).to_have_count(1)
    click(other, ("vertical", 2, 3))
    page.reload()
    assert shown(page) == {Tile("horizontal", 0, 0), Tile("vertical", 2, 3)}


def test_progress_from_the_first_releases_page_opens_and_damaged_progress_does_no_harm(opened):
    page = opened("tomoku-6x6-easy", "noku-4x4", "oku-4x4", "consultant-6x6-easy")
    page.evaluate("items => Object.assign(localStorage, items)", RELEASED)
    page.reload()
    expect(page.get_by_role("link", name="Puzzle 3, 4×4, Solved!")).to_be_visible()
    expect(page.locator(".pictures a")).to_have_count(2)
    assert violations(page) == []
    page.get_by_role("link", name="Puzzle 1, 6×6, Started").click()
    expect(page.locator(".table .mat")).to_have_attribute("data-tile", "horizontal,0,0")
    press(page, "Redo")
    expect(page.locator(".cross.mark")).to_have_count(1)
    press(page, "Next puzzle")
    expect(page.get_by_role("radio", name="Two players")).to_be_checked()
    assert shown(page) == {Tile("vertical", 1, 1)}


def test_with_a_tile_raised_its_hint_takes_back_a_wrong_one(opened):
    page = opened("tomoku-6x6-easy", place="#1")
    right = raise_a_right_tile(page, STARTERS["tomoku-6x6-easy"])
    follow_hint(page)
    assert len(shown(page)) == 3
    assert right < shown(page)


@pytest.mark.parametrize(
    ("code", "hint", "hidden"),
    [
        ("en", "Hint", "hidden"),
        ("es", "Ayuda", "oculta"),
        ("fr", "Aide", "caché"),
        ("de", "Tipp", "verdeckt"),
    ],
)
def test_a_tomoku_with_a_blank_a_given_tile_and_hidden_clues_plays_in_every_language(
    opened, code, hint, hidden
):
    with speaking(code):
        page = opened(MASKED, place="#1")
    hidden_clues = page.locator(".hidden-clue").evaluate_all("all => all.map(one => one.dataset.clue)")
    assert hidden_clues == ["row,0", "row,4", "column,1", "column,3"]
    expect(page.locator(".blanks")).to_be_visible()
    expect(page.locator("#voice")).to_contain_text(hidden)
    tap(page, ("monomino", 0, 4), ("monomino", 0, 1))
    assert shown(page) == set()
    while not page.locator(".finished").count():
        follow_hint(page, hint)
    assert check_attempt(MASKED, place(MASKED.board, shown(page))) is None
