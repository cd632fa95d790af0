import random
from dataclasses import replace

import pytest
from grid import oracle

from tatami_maker.grid import rectangle
from tatami_maker.puzzles import (
    Puzzle,
    explain,
    find_puzzle,
    generate,
    grade,
    hint,
    line_of_reasoning,
    why_impossible,
)
from tatami_maker.puzzles.impossible import counting_argument

CORNERS_CUT = ("#.......", *rectangle(6, 8), ".......#")


def test_an_odd_driveway_is_easy_and_says_how_many_squares_it_has():
    puzzle = Puzzle("lazy-paver", rectangle(5, 5), unsolvable=True)
    (step,) = explain(puzzle)
    assert grade(puzzle) == "easy" and line_of_reasoning(puzzle).score < 100 and hint(puzzle) == [step]
    assert "25 squares" in step.sentence and puzzle.kind.answer(puzzle).reason == step.sentence


def test_the_mutilated_chessboard_is_settled_by_its_colours():
    puzzle = generate("lazy-paver", CORNERS_CUT, unsolvable=True)
    assert puzzle.difficulty == grade(puzzle) == "medium" and "30 light and 32 dark" in why_impossible(puzzle)


def test_counting_never_rules_out_a_driveway_that_can_be_paved():
    chance, argued = random.Random(4), 0
    for _ in range(300):
        board = oracle.random_board(chance, given=0)
        if counting_argument(Puzzle("lazy-paver", board)):
            argued += 1
            assert not oracle.pavings(board)
    assert argued > 100


def test_rows_and_columns_that_count_different_tiles_are_an_easy_reason():
    puzzle = Puzzle("tomoku", rectangle(2, 2), oracle.clues(("<>", "<>"))[0], oracle.clues(("^^", "vv"))[1])
    assert grade(puzzle) == "easy" and "0 squares in all, but the columns give them 4" in why_impossible(
        puzzle
    )


@pytest.mark.parametrize("name", ["consultant-7x7-easy", "consultant-8x8-hard-2", "lazy-paver-7x8-medium"])
def test_the_answer_to_an_impossible_puzzle_ends_with_its_clash(name):
    puzzle = find_puzzle(name)
    assert puzzle.kind.answer(puzzle).reason.endswith(explain(puzzle)[-1].clash.sentence)
    assert why_impossible(replace(puzzle, board=("..",))) == ""
