import hashlib
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from grid import oracle

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import images, place, rectangle, region, tile_set, tiles
from tatami_maker.grid.board import pieces
from tatami_maker.puzzles import (
    DIFFICULTIES,
    GAMES,
    generate,
    generate_batch,
    grade,
    puzzle_to_toml,
    remake,
    solve,
    starter_puzzles,
)  # fmt: skip

YARD = ("....###", "....###", ".......", "..#....", ".......", ".......")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_tomoku_has_one_solution_by_brute_force(difficulty):
    solutions = Counter(map(oracle.clues, oracle.coverings(rectangle(6, 6))))
    for puzzle in generate_batch("tomoku", "6x6", 3, difficulty=difficulty):
        assert solutions[puzzle.rows, puzzle.columns] == 1 and grade(puzzle) == difficulty


def test_a_batch_can_hold_every_puzzle_there_is_and_says_when_that_is_too_few():
    every = oracle.coverings(rectangle(5, 5))
    solutions = Counter(map(oracle.clues, every))
    classes = {min(images(grid)) for grid in every if solutions[oracle.clues(grid)] == 1}
    batch = generate_batch("tomoku", "5x5", len(classes))
    assert {min(images(solve(puzzle).solutions[0])) for puzzle in batch} == classes
    assert all(remake(puzzle.id) == puzzle for puzzle in batch)
    with pytest.raises(InputError, match=f"only {len(classes)} different"):
        generate_batch("tomoku", "5x5", len(classes) + 1)


def test_a_grade_that_a_size_lacks_is_refused_not_lowered():
    with pytest.raises(InputError, match="no hard tomoku puzzle on 3x3"):
        generate("tomoku", "3x3", difficulty="hard")
    with pytest.raises(LimitError, match="gave up"):
        generate("lazy-paver", "1x6")


@pytest.mark.parametrize("size", ["1x1", "1x30", "30x1", "2x30", "3x3", "30x30"])
def test_tomoku_comes_in_the_extreme_sizes(size):
    puzzle = generate("tomoku", size)
    assert "{}x{}".format(*puzzle.size) == size and solve(puzzle).status == "unique"


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_driveway_has_one_paving_and_it_is_not_brick_laying(difficulty):
    batch = generate_batch("lazy-paver", "6x6", 4, difficulty=difficulty)
    assert len({min(images(puzzle.board)) for puzzle in batch}) == 4
    for puzzle in batch:
        (paving,) = oracle.pavings(puzzle.board)
        assert min(tile_set(paving)[1:]) >= 2 and len(pieces(puzzle.board)) == 1


def test_an_unsolvable_driveway_passes_the_chessboard_test():
    for puzzle in generate_batch("lazy-paver", "6x7", 3, difficulty="medium", unsolvable=True):
        assert not oracle.pavings(puzzle.board)
        colours = [
            (r + c) % 2 for r, line in enumerate(puzzle.board) for c, at in enumerate(line) if at == "."
        ]
        assert 2 * sum(colours) == len(colours)


def test_a_drawn_driveway_is_kept_as_drawn_unless_trimmed():
    assert generate("lazy-paver", ("...", ".##", "..#")).board == ("...", ".##", "..#")
    with pytest.raises(InputError, match=r"cannot pave.*`trim`"):
        generate("lazy-paver", YARD)
    trimmed = generate("lazy-paver", YARD, trim=True, difficulty="medium")
    assert all(
        now == "#" for was, now in zip("".join(YARD), "".join(trimmed.board), strict=True) if was == "#"
    )
    assert solve(trimmed).status == "unique" and remake(trimmed.id) == trimmed


@pytest.mark.parametrize("unsolvable", [False, True])
def test_a_consultant_gives_few_tiles_and_needs_them_all(unsolvable):
    for puzzle in generate_batch("consultant", "6x6", 3, difficulty="hard", unsolvable=unsolvable):
        given, ways = tiles(puzzle.board), 0 if unsolvable else 1
        assert len(given) <= 4 and len(oracle.coverings(puzzle.board)) == ways
        for tile in given:
            assert len(oracle.coverings(place(region(puzzle.board), set(given) - {tile}))) > ways


def test_an_oku_can_fix_its_tiles():
    sets = set(map(tile_set, oracle.coverings(rectangle(5, 5))))
    equal = generate_batch("oku", "5x5", 99, equal=True, allow_fewer=True)
    assert {puzzle.tiles for puzzle in equal} == {
        tiles for tiles in sets if tiles.vertical == tiles.horizontal
    }
    assert generate("oku", "8x8", monominoes=8, vertical=7).tiles == (8, 7, 21)
    assert generate("oku", "8x8").tiles is None
    with pytest.raises(InputError, match="exactly 25 squares"):
        generate("oku", "5x5", monominoes=2)
    with pytest.raises(InputError, match="no oku puzzle"):
        generate("oku", "5x5", monominoes=7)  # Theorem 1 allows at most 5.


@pytest.mark.parametrize("rule", ["plain", "completable"])
@pytest.mark.parametrize(("difficulty", "moves"), [("easy", 2), ("medium", 3)])
def test_a_noku_endgame_is_won_in_as_many_moves_as_its_grade_says(difficulty, moves, rule):
    @cache
    def wins_within(grid, left):
        return left > 0 and any(
            all(wins_within(reply, left - 1) for reply in oracle.moves(after, rule))
            for after in oracle.moves(grid, rule)
        )

    board = generate("noku", "4x4", difficulty=difficulty, rule=rule).board
    assert wins_within(board, moves) and not wins_within(board, moves - 1)


@pytest.mark.parametrize("game", ["oku", "consultant", "noku"])
def test_a_drawn_region_is_kept_and_travels_in_the_id(game):
    for puzzle in generate_batch(game, YARD, 2):
        assert region(puzzle.board) == YARD and remake(puzzle.id.upper()) == puzzle
        assert grade(puzzle) == puzzle.difficulty


@pytest.mark.parametrize(
    ("game", "board", "options", "words"),
    [
        ("tomoko", "4x4", {}, "did you mean tomoku"),
        ("tomoku", "31x4", {}, "at most 30x30"),
        ("tomoku", "4x4", {"hide": 9}, "at most 8"),
        ("tomoku", "4x4", {"unsolvable": True}, "not of tomoku"),
        ("tomoku", "4x4", {"difficulty": "tough"}, "easy, medium, hard"),
        ("oku", ("o.",), {}, "has tiles"),
        ("oku", "4x4", {"vertical": -1}, "from 0"),
    ],
)
def test_a_bad_request_names_its_cause(game, board, options, words):
    with pytest.raises(InputError, match=words):
        generate(game, board, **options)


@pytest.mark.parametrize(
    "text", ["", "tomoku-5x12-easy", "tomoku-3x3-hard-abcdef", "oku-4x4-ra-1", "tomoku-4x4-easy-zz"]
)
def test_a_mistyped_id_is_refused(text):
    with pytest.raises(InputError, match="id"):
        remake(text)


def test_the_starter_set_spans_the_games_and_grades_and_its_ids_still_make_it():
    """This also pins ids, which are a promise: if it fails, the change to the generator must be undone."""
    starters = starter_puzzles().values()
    assert len(starters) >= 25 and any(
        puzzle.game == "tomoku" and puzzle.size == (5, 12) for puzzle in starters
    )
    assert {(puzzle.game, puzzle.difficulty) for puzzle in starters} >= {
        (g, d) for g in GAMES for d in DIFFICULTIES
    }
    for puzzle in starters:
        assert remake(puzzle.id) == replace(puzzle, title="") and grade(puzzle) == puzzle.difficulty
        assert puzzle.game == "noku" or (solve(puzzle).status == "none") == puzzle.unsolvable


PINNED = [
    ("tomoku-16x16-easy-63j43g", "de9056a568ff"),
    ("tomoku-4x4-easy-3", "9929450a13fd"),
    ("consultant-6x7-roa4ia-easy-t1m4xn", "12b488dcc666"),
    ("lazy-paver-6x7-roa4ia-easy-trim-20yelm", "535660965b50"),
    ("oku-8x8-m8-v7-2sf", "a14ec0c23f7d"),
    ("noku-4x4-easy-completable-bh4jti", "6dfcecb85f95"),
]


@pytest.mark.parametrize(("puzzle_id", "digest"), PINNED)
def test_ids_of_other_forms_keep_their_puzzles(puzzle_id, digest):
    assert hashlib.sha256(puzzle_to_toml(remake(puzzle_id)).encode()).hexdigest()[:12] == digest


def test_a_seed_keeps_its_puzzle():
    assert (
        generate("tomoku", "5x12", difficulty="hard", seed=1).id == starter_puzzles()["tomoku-5x12-hard"].id
    )
    assert len({generate("tomoku", "12x12", difficulty="medium", seed=seed).rows for seed in range(5)}) == 5
