import json
import random
from collections import defaultdict
from pathlib import Path

import pytest
from grid import oracle

from tatami_maker.errors import CheckError, LimitError
from tatami_maker.grid import rectangle, tile_set
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.puzzles import Coverings, Puzzle, check_attempt, generate, solve, solving

VERDICTS = json.loads(Path(__file__).with_name("verdicts.json").read_text())["puzzles"]


@pytest.fixture(params=["backtracking", "handed over"])
def engine(request, monkeypatch):
    """Runs a test twice: as shipped, and with every search handed to clingo or the graph of coverings."""

    def give_up(*arguments, **options):
        raise solving.GaveUp

    if request.param == "handed over":
        monkeypatch.setattr(solving, "search", give_up)


def agrees(puzzle, expected):
    answer = solve(puzzle)
    assert answer.status == ("none", "unique", "multiple")[min(2, len(expected))], puzzle
    assert len(set(answer.solutions) & set(expected)) == len(answer.solutions) == min(2, len(expected))


def test_reference_puzzles_get_their_verdicts(engine):
    for entry in VERDICTS:
        board = entry.get("board") or rectangle(len(entry["rows"]), len(entry["columns"]))
        puzzle = Puzzle(entry["game"], board, entry.get("rows", ()), entry.get("columns", ()))
        assert solve(puzzle).status == entry["status"], entry["id"]


def test_random_regions_match_brute_force(engine):
    chance = random.Random(5)
    for _ in range(200):
        board = oracle.random_board(chance, given=3)
        every = oracle.coverings(board)
        agrees(Puzzle("consultant", board), every)
        if "o" not in "".join(board):
            agrees(Puzzle("lazy-paver", board), [grid for grid in every if "o" not in "".join(grid)])
        if every:
            m, v, h = tile_set(chance.choice(every))
            for tiles in ((m, v, h), (m, h, v)):
                agrees(Puzzle("oku", board, tiles=tiles), [grid for grid in every if tile_set(grid) == tiles])


@pytest.mark.parametrize(
    "size", [(1, 5), (5, 1), (2, 2), (2, 6), (6, 2), (3, 3), (3, 7), (5, 5), (4, 7), (6, 6)]
)
def test_every_tomoku_of_a_size_matches_brute_force(size):
    board, solutions = rectangle(*size), defaultdict(list)
    for covering in oracle.coverings(board):
        solutions[oracle.clues(covering)].append(covering)
    chance, known = random.Random(6), list(solutions)
    mixed = [(chance.choice(known)[0], chance.choice(known)[1]) for _ in range(100)]
    for clues in known + mixed:
        agrees(Puzzle("tomoku", board, *clues), solutions[clues])
    assert all(
        Coverings(Puzzle("tomoku", board, *clues)).count() == len(solutions[clues]) for clues in known[:30]
    )


def test_a_set_of_tiles_is_decided_as_theorem_1_says():
    assert solve(Puzzle("oku", rectangle(12, 12), tiles=(14, 32, 33))).status == "none"
    assert solve(Puzzle("oku", rectangle(12, 12), tiles=(12, 33, 33))).status == "multiple"


def test_the_largest_generated_oku_is_solved():
    puzzle = generate("oku", "30x30", equal=True)
    one, other = solve(puzzle).solutions
    assert one != other and tile_set(one) == tile_set(other) == puzzle.tiles
    assert not oracle.four_meet(one) and not oracle.four_meet(other)


def test_the_largest_board_is_solved():
    assert solve(Puzzle("oku", rectangle(200, 200))).status == "multiple"


def test_a_wrong_covering_is_never_shown(monkeypatch):
    monkeypatch.setattr(Lattice, "grid", lambda self, tiles: ("oo", "oo"))
    with pytest.raises(CheckError, match="four tiles"):
        solve(Puzzle("oku", rectangle(2, 2)))


def test_running_out_of_time_is_not_no_solution(engine):
    for side in (30, 50):
        with pytest.raises(LimitError, match="unknown"):
            solve(
                Puzzle("oku", rectangle(side, side), tiles=(side + 2, 200, (side * side - side - 402) // 2)),
                0.2,
            )


TOMOKU = Puzzle("tomoku", rectangle(2, 2), [(0, 2, 0), (0, 0, 2)], [(0, 1, 1), (0, 1, 1)])


@pytest.mark.parametrize(
    ("puzzle", "attempt", "fault"),
    [
        (TOMOKU, "<>/oo", None),
        (TOMOKU, "oo/<>", "row 1: monominoes cover 2 of its squares, and the clue says 0"),
        (TOMOKU, "<>/o.", "row 2, column 2: this square is not covered"),
        (TOMOKU, "oo/oo", "row 1, column 1: four tiles meet"),
        (TOMOKU, "<>", "it has 1 row"),
        (TOMOKU, "<>/o", "row 2 has 1 square"),
        (TOMOKU, "<>/o#", "row 2, column 2: this square is inside"),
        (Puzzle("consultant", ("o.", ".#")), "<>/o#", "row 1, column 1: the puzzle gives a tile"),
        (Puzzle("consultant", ("o.", ".#")), "oo/<>", "row 2, column 2: this square is outside"),
        (Puzzle("lazy-paver", rectangle(2, 2)), "<>/oo", "row 2, column 1: the lazy paver has no monominoes"),
        (
            Puzzle("oku", rectangle(2, 2), tiles=(2, 1, 0)),
            "<>/oo",
            "it uses 1 horizontal domino, and the set has 0",
        ),
    ],
)
def test_an_attempts_first_fault_is_named(puzzle, attempt, fault):
    found = check_attempt(puzzle, tuple(attempt.split("/")))
    assert found is None if fault is None else found.startswith(fault)
