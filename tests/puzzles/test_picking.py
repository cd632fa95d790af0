import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest
from grid import oracle

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import images, tile_set
from tatami_maker.puzzles import (
    ALL_GAMES,
    DIFFICULTIES,
    explain,
    grade,
    hint,
    line_of_reasoning,
    remake,
    solve,
)
from tatami_maker.puzzles.picking import Supply, grades_on, pick, score

STARTER = Supply(monominoes=10, dominoes=14, blanks=4, given_monominoes=5, given_dominoes=2)
SOLITAIRES = ["oku", "tomoku", "lazy-paver", "consultant"]


@cache
def on_the_starter(game):
    grades = ["easy", "medium"] if game == "consultant" else DIFFICULTIES
    return pick(game, "5x5", 9 if len(grades) == 3 else 6, grades=grades, supply=STARTER, seed=1)


@pytest.mark.parametrize("game", ALL_GAMES)
def test_picked_puzzles_rise_in_score_and_grade_and_their_ids_make_them(game):
    puzzles = on_the_starter(game)
    assert set(Counter(puzzle.difficulty for puzzle in puzzles).values()) == {3}
    scores = [line_of_reasoning(puzzle).score for puzzle in puzzles]
    assert scores == sorted(scores) == list(map(score, puzzles))
    for puzzle in puzzles:
        assert DIFFICULTIES[score(puzzle) // 100] == puzzle.difficulty == grade(puzzle)
        assert remake(puzzle.id) == puzzle


@pytest.mark.parametrize("game", SOLITAIRES)
def test_a_picked_puzzle_has_a_foothold_short_hints_and_several_steps(game):
    for puzzle in on_the_starter(game):
        steps = explain(puzzle)
        assert steps[0].tiles and not steps[0].trials and steps[0].idea not in ("choice", "search", "sharing")
        assert hint(puzzle)[0].tiles == steps[0].tiles
        assert len(steps) >= 3 and max(len(step.trials) for step in steps) <= 2


def test_a_hard_8x8_has_a_foothold_and_its_hard_part_comes_later():
    for puzzle in pick("tomoku", "8x8", 4, grades=["hard"]):
        steps = explain(puzzle)
        assert not steps[0].trials and any(step.deduction == "long look-ahead" for step in steps[1:])


@pytest.mark.parametrize("game", SOLITAIRES)
def test_a_picked_puzzle_can_be_played_with_the_parts_in_the_box(game):
    tight = Supply(monominoes=4, dominoes=12, blanks=3, given_monominoes=1, given_dominoes=1)
    puzzles = pick(game, "5x5", 4, grades=["easy"], supply=tight, impossible=0)
    assert len(puzzles) == 4
    for puzzle in puzzles:
        used, given = tile_set(solve(puzzle).solutions[0]), tile_set(puzzle.board)
        assert used.monominoes <= 4 and "".join(puzzle.board).count("#") <= 3
        assert given.monominoes <= 1 and given.vertical + given.horizontal <= 1


def test_neighbours_differ_in_their_solutions_and_their_clues():
    puzzles = pick("tomoku", "6x6", 20, grades=["easy", "medium"])
    solutions = [solve(puzzle).solutions[0] for puzzle in puzzles]
    assert len({min(images(solution)) for solution in solutions}) == 20
    for one, other in pairwise(solutions):
        assert sum(map(str.__eq__, "".join(one), "".join(other))) <= 0.6 * 36
    for one, other in pairwise(puzzles):
        assert one.rows != other.rows and one.columns != other.columns


@pytest.mark.parametrize("game", ALL_GAMES)
@pytest.mark.parametrize("size", ["5x5", "6x6"])
def test_a_class_of_thirty_gets_different_puzzles(game, size):
    assert len(set(pick(game, size, 30, grades=["easy"]))) == 30


def test_a_board_with_too_few_gives_what_it_has_or_turned_copies():
    few = pick("tomoku", "3x3", 99, grades=["easy"], blanks=0, given=0, hide=0)
    more = pick("tomoku", "3x3", 99, grades=["easy"], blanks=0, given=0, hide=0, copies=True)
    assert 0 < len(few) < len(set(more)) == len(more) <= len(oracle.coverings(("...",) * 3))
    assert not pick("tomoku", "3x3", 1, grades=["easy"], blanks=0, given=0, hide=0, avoid=few)
    assert grades_on("tomoku", "3x3") == ("easy",) and grades_on("tomoku", "5x5") == DIFFICULTIES


def test_a_third_of_the_consultants_are_impossible():
    puzzles = pick("consultant", "6x6", 6, grades=["easy"])
    assert [not oracle.coverings(puzzle.board) for puzzle in puzzles].count(True) == 2


def test_a_seed_gives_the_same_puzzles_and_another_seed_others():
    first, again, other = (pick("tomoku", "5x5", 3, grades=["easy"], seed=seed) for seed in (1, 1, 2))
    assert first == again and not set(first) & set(other)


def test_a_bad_request_or_a_short_time_is_refused():
    with pytest.raises(InputError, match="easy, medium, hard"):
        pick("tomoku", "5x5", 1, grades=[None])
    with pytest.raises(LimitError):
        pick("tomoku", "12x12", 500, timeout=0.01)


def most_monominoes(board):
    """By brute force. Dominoes only take squares away, so a game of monominoes alone uses the most."""
    open_squares = [(r, c) for r, line in enumerate(board) for c, at in enumerate(line) if at == "."]

    def best(grid, at):
        if at == len(open_squares):
            return "".join(grid).count("o")
        laid = oracle.lay(grid, "o", *open_squares[at])
        row, column = open_squares[at]
        is_legal = not oracle.four_meet(laid, (row - 1, row), (column - 1, column))
        return max(best(grid, at + 1), best(laid, at + 1) if is_legal else 0)

    return best(board, 0)


def test_no_game_of_noku_on_a_picked_board_can_run_out_of_tiles():
    chance, boards = random.Random(1), pick("noku", "5x5", 2, grades=[None], supply=STARTER)
    assert [puzzle.difficulty for puzzle in boards] == [None, None]
    for puzzle in [*boards, *on_the_starter("noku")[::3]]:
        assert most_monominoes(puzzle.board) <= STARTER.monominoes
        grid = puzzle.board
        while moves := oracle.moves(grid):
            grid = chance.choice(moves)
        assert sum(tile_set(grid)[1:]) <= STARTER.dominoes


def test_no_first_move_leaves_an_open_noku_board_symmetric():
    def is_symmetric(grid):
        free = "#".join(re.sub("[^.]", "#", line) for line in grid).strip("#")
        return free == free[::-1]

    assert any(map(is_symmetric, oracle.moves(("." * 5,) * 5)))
    for supply in (STARTER, Supply()):
        for puzzle in pick("noku", "5x5", 8, grades=[None], supply=supply):
            assert not any(map(is_symmetric, [puzzle.board, *oracle.moves(puzzle.board)]))


@pytest.mark.parametrize("game", SOLITAIRES)
def test_a_caption_is_short_and_says_nothing_twice(game):
    for puzzle in on_the_starter(game):
        for step in explain(puzzle):
            captions = [step.opening, step.conclusion, *(trial.sentence for trial in step.trials)]
            for caption in captions if step.trials else [step.sentence]:
                sentences = caption.split(". ")
                assert len(caption) <= 260 and len(set(sentences)) == len(sentences), caption
