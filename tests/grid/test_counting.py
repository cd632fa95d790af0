import json
import random
from collections import Counter
from pathlib import Path

import pytest
from grid import oracle

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import census, count_coverings, decision_diagram, list_coverings, rectangle, tile_set
from tatami_maker.grid.counting import tile_sets
from tatami_maker.support.deadline import Deadline

OEIS = {
    name: entry["terms"]
    for name, entry in json.loads(Path(__file__).with_name("oeis.json").read_text()).items()
}


def theorem_1(n, m):
    """Erickson, "Tatami Maker" (Bridges 2013), Theorem 1."""
    if (n - m) % 2 or m > n:
        return 0
    return n * 2 ** (n - 1) if m == n else m * 2**m + (m + 1) * 2 ** (m + 1)


@pytest.mark.parametrize("n", range(1, 13))
def test_square_boards_obey_theorem_1(n):
    by_monominoes = Counter()
    for tiles, ways in census(rectangle(n, n)).items():
        by_monominoes[tiles.monominoes] += ways
    assert by_monominoes == +Counter({m: theorem_1(n, m) for m in range(n * n + 1)})
    assert count_coverings(rectangle(n, n), monominoes=n % 4) == theorem_1(n, n % 4)


def test_16x16_has_the_published_total():
    assert count_coverings(rectangle(16, 16)) == 2**15 * (3 * 16 - 4) + 2


@pytest.mark.parametrize(("name", "rows"), [("A180965", 2), ("A180970", 3), ("A192090", 4)])
def test_strips_match_oeis(name, rows):
    assert [count_coverings(rectangle(rows, n)) for n in range(1, len(OEIS[name]))] == OEIS[name][1:]


def test_counts_by_direction_match_a192095():
    terms = []
    for n in range(1, 8):
        counts = census(rectangle(n, n))
        dominoes = n * (n - 1) // 2
        terms += [counts[n, dominoes - k, k] for k in range(dominoes + 1)]
    assert terms == OEIS["A192095"][: len(terms)]
    eighth = [count_coverings(rectangle(8, 8), monominoes=8, vertical=28 - k) for k in range(29)]
    assert terms + eighth == OEIS["A192095"]


def test_domino_coverings_match_a068920():
    sizes = [(r, total - r) for total in range(2, 17) for r in range(1, total)][: len(OEIS["A068920"])]
    assert [count_coverings(rectangle(*size), monominoes=0) for size in sizes] == OEIS["A068920"]


def test_dominoes_alone_cannot_cover_7x10():
    assert count_coverings(rectangle(7, 10), monominoes=0) == 0  # Project Euler 256.


def test_figure_8_has_52_coverings_and_24_with_both_top_corners():
    found = list(list_coverings(rectangle(8, 8), monominoes=8, vertical=7))
    assert len(set(found)) == len(found) == 52
    assert sum(grid[0][0] == grid[0][-1] == "o" for grid in found) == 24


def test_counts_and_listings_match_brute_force_on_random_boards():
    chance = random.Random(2)
    for _ in range(250):
        board = oracle.random_board(chance, gaps=chance.choice([0, 0.15, 0.3]))
        expected = oracle.coverings(board)
        sets = Counter(map(tile_set, expected))
        assert count_coverings(board) == len(expected)
        assert census(board) == sets
        assert set(tile_sets(board, Deadline(None, ""))) == set(sets)
        m, v = chance.randint(0, 5), chance.randint(0, 3)
        for asked in ({"monominoes": m}, {"vertical": v}, {"monominoes": m, "vertical": v}):
            wanted = [g for g in expected if all(getattr(tile_set(g), key) == n for key, n in asked.items())]
            assert count_coverings(board, **asked) == len(wanted)
            assert sorted(list_coverings(board, **asked)) == sorted(wanted)


def test_boards_longer_than_the_window_match_brute_force():
    chance = random.Random(3)
    for _ in range(60):
        width = chance.randint(1, 3)
        board = tuple("".join(chance.choices(".#", [8, 1], k=width)) for _ in range(9))
        for _ in range(3):
            board = chance.choice(oracle.moves(board) or [board])
        assert sorted(list_coverings(board)) == sorted(oracle.coverings(board))


def test_separate_pieces_multiply():
    assert count_coverings(("..#" * 20,) * 70) == count_coverings(rectangle(2, 70)) ** 20


def test_running_out_is_an_error_and_never_a_count(monkeypatch):
    with pytest.raises(LimitError, match="time"):
        count_coverings(rectangle(60, 60), timeout=0.05)
    monkeypatch.setattr(decision_diagram, "MAX_WAITING_BYTES", 10_000)
    with pytest.raises(LimitError, match="memory"):
        count_coverings(("#" + "." * 11, *rectangle(11, 12)))


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        count_coverings(rectangle(201, 201))
