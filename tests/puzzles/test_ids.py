import string
from dataclasses import replace

import pytest
from grid import oracle

from tatami_maker.errors import InputError
from tatami_maker.grid import rectangle
from tatami_maker.puzzles import (
    find_puzzle,
    generate,
    generate_batch,
    parse_puzzle,
    puzzle_to_toml,
    remake,
    tomoku_of,
)
from tatami_maker.puzzles.ids import discreet_id, make_id, parse_id
from tatami_maker.puzzles.recipe import Recipe
from tatami_maker.support.notices import listening

YARD = ("....###", "....###", ".......", "..#....")
RECIPES = [
    Recipe("tomoku", rectangle(5, 12), "hard"),
    Recipe("tomoku", rectangle(9, 9), own=True),
    Recipe("oku", rectangle(6, 6)),
    Recipe("oku", rectangle(8, 8), equal=True, monominoes=8),
    Recipe("lazy-paver", YARD, "easy", unsolvable=True, trim=True),
]


def slips(text):
    for at, letter in enumerate(text):
        for other in string.ascii_lowercase + string.digits + "-":
            yield text[:at] + other + text[at + 1 :]
        yield text[:at] + text[at + 1 : at + 2] + letter + text[at + 2 :]


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("number", [0, int("v1xab2", 36), int("easy12", 36)])
def test_any_one_mistyped_character_or_swap_in_an_id_is_refused(recipe, number):
    right = make_id(recipe, number)
    assert parse_id(right.upper()) == (recipe, number, right)
    for wrong in {*slips(right), right[:-1], right + "0"} - {right}:
        with pytest.raises(InputError):
            parse_id(wrong)


def test_every_5x4_covering_has_an_id_that_gives_its_own_clues():
    with listening(lambda notice: None):
        for covering in oracle.coverings(rectangle(5, 4)):
            again = remake(tomoku_of(covering).id)
            assert (again.rows, again.columns) == oracle.clues(covering)


def opened(puzzle):
    notices = []
    with listening(notices.append):
        return parse_puzzle(puzzle_to_toml(puzzle), "mine.toml"), notices


def test_an_edited_puzzle_is_graded_afresh_and_loses_its_id():
    easy, hard = find_puzzle("consultant-6x6-easy"), generate("consultant", "6x6", difficulty="hard")
    puzzle, (notice,) = opened(replace(easy, board=hard.board))
    assert (puzzle.difficulty, puzzle.id, puzzle.title) == ("hard", "", easy.title)
    assert "mine.toml has been edited" in notice and "hard" in notice


def test_an_impossible_puzzle_that_was_mended_is_no_longer_marked_so():
    puzzle, (notice,) = opened(replace(find_puzzle("consultant-7x7-easy-unsolvable"), board=rectangle(7, 7)))
    assert (puzzle.unsolvable, puzzle.difficulty) == (False, None) and "no longer unsolvable" in notice


def test_a_new_title_or_a_label_of_the_users_own_is_no_edit():
    starter = find_puzzle("tomoku-6x6-easy")
    for puzzle in (replace(starter, title="Mine"), replace(starter, id="sheet 3", difficulty="hard")):
        assert opened(puzzle) == (puzzle, [])


def test_an_id_does_not_show_whether_its_puzzle_is_impossible():
    batches = [
        generate_batch("consultant", "7x7", 10, difficulty="easy", unsolvable=flag) for flag in (False, True)
    ]
    forms = [{(one.id[:-9], one.id[-7]) for one in batch} for batch in batches]
    assert forms[0] == forms[1] == {("consultant-7x7-easy-", "a"), ("consultant-7x7-easy-", "b")}
    assert all(remake(one.id) == one for batch in batches for one in batch)


def test_a_released_id_that_says_unsolvable_can_be_respelt():
    old = "consultant-7x7-easy-unsolvable-74pqh9kf"
    assert "unsolvable" not in discreet_id(old) and replace(remake(discreet_id(old)), id=old) == remake(old)
