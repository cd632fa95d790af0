import random
from collections import Counter
from itertools import islice, product

import pytest
from grid import oracle

from tatami_maker.errors import CancelledError, InputError, LimitError
from tatami_maker.grid import census, count_coverings, is_covering, list_coverings, rectangle, tile_set
from tatami_maker.grid.counting import census_of_any_board, count_any_board
from tatami_maker.grid.rectangles import Rectangle
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import cancellable

FOREVER = Deadline(None, "counting")


@pytest.mark.parametrize("rows", range(2, 10))
def test_the_diagonal_sweep_agrees_with_the_general_counter_on_every_set_of_tiles(rows):
    chance = random.Random(rows)
    for columns in [*range(2, 10), *([3 * rows + 6] if rows < 6 else [])]:
        board = rectangle(rows, columns)
        expected = census_of_any_board(board, FOREVER)
        assert list(census(board).items()) == list(expected.items())
        assert count_coverings(board) == expected.total()
        small, upright, _ = chance.choice(list(expected))
        for monominoes, vertical in product((None, small, small + 1), (None, upright, upright + 1, 10**9)):
            assert Rectangle(rows, columns, monominoes, vertical).count(FOREVER) == sum(
                ways
                for tiles, ways in expected.items()
                if monominoes in (None, tiles.monominoes) and vertical in (None, tiles.vertical)
            )


@pytest.mark.parametrize("size", [(7, 60), (45, 10), (13, 14)])
def test_the_two_counters_agree_on_long_boards(size):
    assert count_coverings(rectangle(*size)) == count_any_board(rectangle(*size), None, None, FOREVER)


@pytest.mark.parametrize("size", [(2, 2), (2, 5), (3, 3), (4, 3), (4, 4), (3, 6)])
def test_the_sweep_lists_just_the_coverings_that_brute_force_finds(size):
    expected = oracle.coverings(rectangle(*size))
    assert sorted(Rectangle(*size, None, None).coverings(FOREVER)) == sorted(expected)
    for tiles, ways in Counter(map(tile_set, expected)).items():
        listed = list(Rectangle(*size, tiles.monominoes, tiles.vertical).coverings(FOREVER))
        assert len(set(listed)) == ways and set(map(tile_set, listed)) == {tiles}


def test_big_squares_obey_theorem_1():
    assert count_coverings(rectangle(41, 41)) == 2**40 * (3 * 41 - 4) + 2
    for monominoes, expected in ((12, 12 * 2**12 + 13 * 2**13), (28, 28 * 2**27), (30, 0)):
        assert count_coverings(rectangle(28, 28), monominoes=monominoes) == expected


def test_a_wide_board_lists_coverings_with_the_tiles_asked_for():
    found = set(islice(list_coverings(rectangle(28, 25), monominoes=20), 30))
    assert len(found) == 30
    assert all(is_covering(grid) and len(grid) == 28 and tile_set(grid).monominoes == 20 for grid in found)


def test_a_wide_count_reports_its_place_and_can_be_stopped():
    seen = []
    with pytest.raises(CancelledError):
        count_coverings(rectangle(200, 200), progress=cancellable(lambda: len(seen) > 1, seen.append))
    assert seen[-1].done > seen[0].done and seen[-1].total == 399
    with pytest.raises(LimitError, match="unknown"):
        count_coverings(rectangle(200, 200), timeout=0.05)


def test_a_board_too_wide_to_count_by_vertical_dominoes_is_refused():
    with pytest.raises(InputError, match="shorter side is at most"):
        count_coverings(rectangle(150, 150), vertical=3000)
    with pytest.raises(InputError, match="shorter side is at most"):
        census(rectangle(80, 80))
