"""The Play screen, in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect
from studio.hands import (
    PHONE,
    SMALL_PHONE,
    click,
    drag,
    fits_the_screen,
    follow_hint,
    is_in_view,
    press,
    raise_a_right_tile,
    shown,
    swipe,
    tap,
    violations,
)
from studio.running import Studio

from tatami_maker.grid.board import Tile, place, tiles
from tatami_maker.overlay.deck import challenges
from tatami_maker.puzzles import check_attempt, noku, remake, solve, starter_puzzles
from tatami_maker.studio import play
from tatami_maker.support.progress import silent

STARTERS = starter_puzzles()


def visit(page, studio, name):
    page.goto(studio.link(f"/play/{name}"))
    expect(page.locator(f'.player[data-puzzle="{STARTERS[name].id}"]:not(.lesson)')).to_be_visible()
    return STARTERS[name]


def to_lay(puzzle):
    return [tile for tile in tiles(solve(puzzle).solutions[0]) if tile not in tiles(puzzle.board)]


def says(page, text):
    expect(page.locator(".message")).to_contain_text(text)


def test_a_newcomer_does_the_tutorial_and_is_given_a_puzzle(page, studio):
    page.goto(studio.url)
    says(page, "Drag across")
    drag(page, (0, 0), (0, 1))
    click(page, ("monomino", 0, 2))
    says(page, "The board is covered")
    press(page, "Next lesson")

    click(page, ("monomino", 1, 1))
    assert shown(page, ".raised") == {Tile("monomino", 1, 1)}
    drag(page, (0, 0), (0, 1))
    assert shown(page, ".raised") == set()
    says(page, "four tiles must never meet")
    press(page, "Next lesson")

    click(page, ("monomino", 2, 1))
    says(page, "Not that one")
    drag(page, (2, 1), (2, 2))
    click(page, ("vertical", 1, 3), ("horizontal", 3, 2), ("vertical", 2, 4))
    says(page, "You have found a ray")
    press(page, "Next lesson")

    click(page, *tiles(("<>^", "oov")))
    says(page, "Every clue is met")
    press(page, "Play a puzzle")
    expect(page).to_have_url(re.compile("#/play/tomoku-6x6-easy-"))


def test_each_solo_game_is_solved_with_the_mouse(page, studio):
    for name in ("oku-6x6-easy", "tomoku-4x4-easy", "lazy-paver-6x6-easy", "consultant-6x6-easy"):
        *most, last = to_lay(visit(page, studio, name))
        click(page, *most)
        expect(page.locator(".message")).not_to_contain_text("Solved")
        click(page, last)
        says(page, "Solved!")


def test_a_puzzle_is_solved_by_keyboard_alone(page, studio):
    at = (0, 0)
    for kind, row, column in to_lay(visit(page, studio, "tomoku-4x4-easy")):
        steps = (
            ["ArrowDown"] * (row - at[0])
            + ["ArrowRight"] * (column - at[1])
            + ["ArrowLeft"] * (at[1] - column)
        )
        for key in [
            *steps,
            {"horizontal": "Shift+ArrowRight", "vertical": "Shift+ArrowDown", "monomino": "Space"}[kind],
        ]:
            page.keyboard.press(key)
        at = (row, column)
        expect(page.locator("#voice")).to_contain_text(f"row {row + 1}, column {column + 1}")
    says(page, "Solved!")
    page.keyboard.press("Control+z")
    expect(page.locator(".message")).to_be_empty()
    page.keyboard.press("y")
    says(page, "Solved!")


def test_a_phone_lays_lifts_and_marks_by_touch(new_page, studio):
    page = new_page(**PHONE)
    visit(page, studio, "tomoku-5x12-easy")
    swipe(page, (2, 2), (3, 2))
    tap(page, ("monomino", 0, 0), ("horizontal", 0, 5))
    assert shown(page) == {Tile("vertical", 2, 2), Tile("monomino", 0, 0), Tile("horizontal", 0, 5)}
    tap(page, ("monomino", 3, 2))
    page.get_by_role("radio", name="Upright").tap()
    tap(page, ("monomino", 0, 8))
    page.get_by_role("radio", name="Mark").tap()
    tap(page, ("horizontal", 4, 4))
    assert shown(page) == {Tile("vertical", 0, 8), Tile("monomino", 0, 0), Tile("horizontal", 0, 5)}
    expect(page.locator(".cross.mark")).to_have_count(1)
    press(page, "Zoom in")
    assert fits_the_screen(page)


def test_a_clue_shows_its_state_by_a_sign_and_follows_undo_and_redo(page, studio):
    puzzle = visit(page, studio, "tomoku-4x4-easy")
    row = next(at for at, clue in enumerate(puzzle.rows) if clue.monomino == 1)
    clue = page.locator(f'[data-clue="row,{row},monomino"]')

    def signs():
        return clue.locator(".tick").is_visible(), clue.locator(".alarm").is_visible()

    assert signs() == (False, False)
    click(page, ("monomino", row, 0))
    assert signs() == (True, False)
    click(page, ("monomino", row, 2))
    assert signs() == (False, True)
    press(page, "Undo")
    assert signs() == (True, False)
    press(page, "Redo")
    assert signs() == (False, True)


def test_hints_mend_a_mistake_and_then_lead_to_the_solution(page, studio):
    puzzle = visit(page, studio, "tomoku-6x6-medium")
    solution = to_lay(puzzle)
    click(
        page, next(tile for kind in ("horizontal", "vertical") if (tile := Tile(kind, 2, 2)) not in solution)
    )
    follow_hint(page)
    assert shown(page) == set()
    press(page, "Hint")
    expect(page.locator(".hint")).to_be_visible()
    assert page.locator(".sketch > *").count() > 0
    page.keyboard.press("Escape")
    for _ in solution:
        if shown(page) != set(solution):
            follow_hint(page)
    says(page, "Solved!")


def test_only_an_impossible_puzzle_may_be_called_impossible(page, studio):
    visit(page, studio, "consultant-6x6-easy")
    press(page, "It cannot be finished")
    says(page, "There is a way")
    visit(page, studio, "consultant-7x7-easy")
    press(page, "It cannot be finished")
    says(page, "Right!")


def test_the_computer_wins_noku_as_second_player_on_2x6(page, studio):
    board = visit(page, studio, "noku-2x6").board
    lose_at_noku(page, board)
    count = len(shown(page))
    press(page, "Undo")
    expect(page.locator(".table .mat")).to_have_count(count - 2)
    says(page, "Your move")


def test_two_friends_take_turns_and_a_fourth_tile_is_no_move(page, studio):
    visit(page, studio, "noku-4x4")
    page.get_by_role("radio", name="Two players").check()
    click(page, *tiles(("oo", "oo")))
    assert shown(page, ".raised") == {Tile("monomino", 1, 1)}
    says(page, "Choose another move")
    click(page, ("horizontal", 3, 2))
    assert shown(page, ".raised") == set()
    assert shown(page, ".player-2") == {Tile("monomino", 0, 1), Tile("horizontal", 3, 2)}
    says(page, "Player 1 to move")


def test_next_gives_another_puzzle_whose_address_is_its_id(page, studio, tmp_path):
    first = visit(page, studio, "tomoku-6x6-easy")
    press(page, "Next puzzle")
    expect(page).to_have_url(re.compile("#/play/tomoku-6x6-easy-"))
    route = page.url.partition("#")[2]
    puzzle = remake(route.rpartition("/")[2])
    assert puzzle.id != first.id
    with Studio(tmp_path) as another:
        page.goto(another.link(route))
        expect(page.locator(".player")).to_have_attribute("data-puzzle", puzzle.id)
        click(page, *to_lay(puzzle))
        says(page, "Solved!")
        assert check_attempt(puzzle, place(puzzle.board, shown(page))) is None


def test_every_game_can_be_chosen(page, studio):
    page.goto(studio.url)
    for label, game in {
        "Oku": "oku",
        "Paver": "lazy-paver",
        "Consultant": "consultant",
        "Noku": "noku",
    }.items():
        page.get_by_role("radio", name=label, exact=True).check()
        expect(page.locator(".player")).to_have_attribute("data-puzzle", re.compile(f"^{game}-6x6-easy"))
    page.get_by_label("Grade").select_option("")
    expect(page.locator(".table .mat")).to_have_count(0)


def test_a_wrong_id_is_explained_and_is_never_a_path(page, studio):
    page.goto(studio.link("/play/tomku-6x6-easy"))
    expect(page.get_by_role("alert")).to_contain_text("Did you mean tomoku-6x6-easy?")
    assert "no puzzle has the id" in studio.job("play.open", name="overlays/oku-4x4.toml")["error"]["cause"]


def test_tiles_marks_and_undo_survive_a_restart(page, studio):
    visit(page, studio, "oku-4x4")
    click(page, ("horizontal", 0, 0), ("vertical", 2, 3))
    click(page, ("monomino", 2, 0), button="right")
    with page.expect_response(
        lambda reply: '"at":2' in (reply.request.post_data or "") and '"mark"' in reply.request.post_data
    ):
        press(page, "Undo")
    studio.restart()
    page.goto(studio.url)
    expect(page.locator(".table .mat")).to_have_count(2)
    press(page, "Redo")
    expect(page.locator(".cross.mark")).to_have_count(1)


def lose_at_noku(page, board):
    while moves := noku.legal_moves(place(board, shown(page))):
        count = len(shown(page))
        click(page, moves[0])
        expect(page.locator(".table .mat")).to_have_count(count + 2)
    says(page, "The computer wins")


def test_another_opponent_begins_another_game_and_undo_brings_the_lost_one_back(page, studio):
    lose_at_noku(page, visit(page, studio, "noku-2x6").board)
    lost = shown(page)
    page.get_by_role("radio", name="Computer starts").check()
    says(page, "Your move. You are player 2")
    assert len(shown(page)) == 1
    press(page, "Undo")
    says(page, "The computer wins")
    expect(page.get_by_role("radio", name="You start")).to_be_checked()
    page.reload()
    says(page, "The computer wins")
    assert shown(page) == lost
    assert not studio.load("play/noku-2x6")["progress"]["done"]


def test_the_computer_never_starts_a_graded_noku(page, studio):
    visit(page, studio, "noku-4x4")
    page.get_by_role("radio", name="Computer starts").check()
    page.get_by_label("Size").select_option("6x6")
    expect(page.locator(".player > header")).to_contain_text("6×6")
    page.get_by_label("Grade").select_option("easy")
    expect(page.locator(".player > header")).to_contain_text("easy")
    says(page, "Your move. You are player 1")
    expect(page.get_by_role("radio", name="Computer starts")).to_have_count(0)


@pytest.mark.parametrize("name", ["noku-4x4", "tomoku-4x4-easy"])
def test_a_game_is_still_there_after_a_change_of_size_and_back(page, studio, name):
    if visit(page, studio, name).game == "noku":
        page.get_by_role("radio", name="Two players").check()
    click(page, ("horizontal", 0, 0))
    page.get_by_label("Size").select_option("6x6")
    expect(page.locator(".player > header")).to_contain_text("6×6")
    page.get_by_label("Size").select_option("4x4")
    expect(page.locator(".player > header")).to_contain_text("4×4")
    assert shown(page) == {Tile("horizontal", 0, 0)}


def test_the_puzzles_in_progress_are_listed_and_lead_back(page, studio):
    visit(page, studio, "oku-4x4")
    click(page, *to_lay(visit(page, studio, "tomoku-4x4-easy")))
    half_done = visit(page, studio, "tomoku-6x6-easy")
    click(page, ("vertical", 1, 1))
    page.get_by_role("link", name="In progress").click()
    expect(page.locator(".links a")).to_have_count(1)
    assert violations(page) == []
    page.get_by_role("link", name=half_done.title).click()
    expect(page.locator(".table .mat")).to_have_attribute("data-tile", "vertical,1,1")


def test_two_tabs_on_one_puzzle_lose_neither_board(page, studio):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, studio, "oku-4x4")
    with page.expect_response("**/store.save"):
        click(page, ("horizontal", 0, 0))
    click(other, ("vertical", 2, 3))
    press(other, "Switch to the other")
    expect(other.locator(".table .mat")).to_have_attribute("data-tile", "horizontal,0,0")


def test_a_puzzle_has_one_progress_by_its_name_or_its_id(page, studio):
    puzzle = visit(page, studio, "tomoku-6x6-easy")
    click(page, ("vertical", 1, 1))
    visit(page, studio, "oku-4x4")
    page.goto(studio.link(f"/play/{puzzle.id}"))
    expect(page.locator(".table .mat")).to_have_attribute("data-tile", "vertical,1,1")


def test_every_puzzle_that_the_first_release_saved_opens_as_it_was_left(page, studio):
    studio.restore_released()
    saved = [json.loads(file.read_bytes()) for file in sorted(studio.folder.glob("*.json"))]
    puzzles = [item for item in saved if item["key"].startswith("play/")]
    assert len(puzzles) >= 3
    for item in puzzles:
        history = item["value"]["progress"]["history"]
        laid = {Tile(*move[1]) for move in history["moves"][: history["at"]] if move[0] == "lay"}
        page.goto(studio.link(f"/{item['key']}"))
        expect(page.locator(".player")).to_have_attribute("data-puzzle", item["value"]["puzzle"]["id"])
        assert shown(page) == laid
        follow_hint(page)


def test_damaged_progress_is_set_aside_and_the_puzzle_opens(page, studio):
    puzzle = studio.job("play.open", name="oku-4x4")["result"]
    studio.save("play/oku-4x4", {"puzzle": puzzle, "progress": {"history": {"moves": [["lay", 3]], "at": 7}}})
    visit(page, studio, "oku-4x4")
    expect(page.get_by_text("damaged")).to_be_visible()


def test_with_a_tile_raised_the_hint_takes_back_the_wrong_one_and_not_the_last(page, studio):
    puzzle = visit(page, studio, "tomoku-6x6-easy")
    right = raise_a_right_tile(page, puzzle)
    follow_hint(page)
    assert len(shown(page)) == 3
    assert right < shown(page)


def test_the_controls_never_give_an_ungraded_puzzle_a_grade(page, studio):
    visit(page, studio, "oku-4x4")
    expect(page.get_by_label("Grade")).to_have_value("no grade")


def test_a_small_phone_sees_the_hint_and_the_solved_board(new_page, studio):
    page = new_page(**SMALL_PHONE)
    visit(page, studio, "tomoku-6x6-easy")
    assert fits_the_screen(page)
    press(page, "Hint")
    page.locator(".hint").wait_for()
    assert is_in_view(page.locator(".board"))
    assert is_in_view(page.locator(".hint p"))
    page.keyboard.press("Escape")
    while not page.locator(".finished").count():
        follow_hint(page)
    assert is_in_view(page.get_by_text("Solved!"))
    assert is_in_view(page.locator(".board"))


def test_axe_finds_no_fault_with_any_view(page, studio):
    page.goto(studio.link("/play/tutorial"))
    page.get_by_role("radio", name="Noku").wait_for()
    assert violations(page) == []
    for name in ("noku-4x4", "oku-6x6-easy", "consultant-6x6-easy", "tomoku-6x6-medium"):
        visit(page, studio, name)
        assert violations(page) == []
    for action in ("Trial", "Hint"):
        press(page, action)
    page.locator(".hint").wait_for()
    for summary in page.locator("summary").all():
        summary.click()
    assert violations(page) == []


def test_the_deck_is_played_in_order_and_what_is_done_is_ticked(page, studio):
    deck = challenges()
    page.goto(studio.url)
    page.get_by_role("radio", name="Deck").check()
    expect(page.locator(".chapter a")).to_have_count(60)
    assert violations(page) == []
    page.get_by_role("link", name="Play puzzle 1").click()
    expect(page.locator(".player")).to_have_attribute("data-puzzle", deck[0].puzzle.id)
    click(page, *to_lay(deck[0].puzzle))
    press(page, "Next challenge")
    expect(page.locator(".player")).to_have_attribute("data-puzzle", deck[1].puzzle.id)
    page.goto("about:blank")
    page.goto(studio.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Challenge 2")
    page.get_by_role("link", name="All challenges").click()
    expect(page.locator(".done")).to_have_text([re.compile("^1 ✓")])
    expect(page.get_by_role("link", name="Play puzzle 2")).to_be_visible()


@pytest.mark.parametrize(
    "name", ["consultant-7x7-easy-unsolvable", "consultant-8x8-hard-unsolvable-624c8589"]
)
def test_nothing_on_the_screen_or_in_a_link_tells_that_a_puzzle_is_impossible(page, studio, name):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(studio.link(f"/play/{name}"))
    page.get_by_text("Share or open a puzzle").click()
    expect(page.get_by_label("Starter puzzles").locator("option")).to_have_count(len(STARTERS) + 1)
    press(page, "Copy a link to this puzzle")
    page.get_by_text("Copied").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "unsolvable" not in page.url + link + page.locator("main").text_content()
    page.reload()
    press(page, "It cannot be finished")
    says(page, "Right!")
    assert solve(remake(link.rpartition("/")[2])).status == "none"


@pytest.mark.parametrize("game", play.games(), ids=lambda game: game["name"])
def test_every_grade_on_offer_on_the_small_boards_can_be_made(game):
    for size in ("4x4", "5x5", "6x6"):
        for grade in game["grades"].get(size, ()):
            made = play.new_puzzle(game["name"], size, grade, 1, progress=silent)
            assert (made["difficulty"], "{}x{}".format(len(made["board"]), len(made["board"][0]))) == (
                grade,
                size,
            )
