import json

import pytest

from tatami_maker.errors import InputError, LimitError
from tatami_maker.polyforms import (
    Board,
    PieceSet,
    Problem,
    count_tilings,
    find_tiling,
    list_tilings,
    read_board,
)
from tatami_maker.polyforms.placements import symmetries

PENTOMINOES = PieceSet(5, "W")
DOMINOES_4X4 = "polyform tile --rectangle 4x4 --cells 2 --moves W --copies 8"


@pytest.mark.parametrize(
    ("size", "require", "count"),
    [((3, 20), "", 2), ((4, 15), "", 368), ((6, 10), "", 2339), ((3, 20), "2", 2), ((4, 15), "2", 238)],
)
def test_the_pentominoes_tile_rectangles_in_the_known_numbers_of_ways(size, require, count):
    counted = count_tilings(Problem(Board.rectangle(*size), PENTOMINOES, require))
    assert (counted.up_to_symmetry, counted.in_all) == (count, 4 * count)


def test_dominoes_tile_6x6_in_as_many_ways_as_kasteleyns_formula_gives():
    assert count_tilings(Problem(Board.rectangle(6, 6), PieceSet(2, "W", copies=18))).in_all == 6728


@pytest.mark.parametrize(
    "problem",
    [
        Problem(Board.torus(4, 4), PieceSet(2, "W", copies=8)),
        Problem(Board.torus(3, 5), PieceSet(3, "WF"), ("3",)),
        Problem(Board.rectangle(4, 5), PieceSet(3, "WF", symmetry="one-sided", monominoes=2), ("2",)),
        Problem(Board.rectangle(4, 5), PieceSet(3, "W", symmetry="fixed", monominoes=2)),
    ],
)
def test_a_listing_has_each_counted_tiling_once(problem):
    counted = count_tilings(problem)
    for distinct, expected in ((True, counted.up_to_symmetry), (False, counted.in_all)):
        labels = [tiling.labels for tiling in list_tilings(problem, up_to_symmetry=distinct)]
        assert len(labels) == len(set(labels)) == expected > 0


def test_a_figure_has_the_symmetries_of_its_drawing():
    assert len(symmetries(read_board("hexagon"))) == 6
    square = Board.figure([(x, y) for y in range(5) for x in range(5)], [
        [at, at + 1, at + 6, at + 5] for at in range(19) if at % 5 < 4
    ])  # fmt: skip
    pieces = PieceSet(2, "W", copies=8)
    assert count_tilings(Problem(square, pieces)) == count_tilings(Problem(Board.rectangle(4, 4), pieces))


def test_a_count_that_runs_out_of_time_goes_on_from_its_checkpoint(tmp_path):
    problem = Problem(Board.rectangle(4, 15), PENTOMINOES)
    for _ in range(3):
        with pytest.raises(LimitError, match="unknown"):
            count_tilings(problem, timeout=1e-9, checkpoint=tmp_path / "place")
    assert count_tilings(problem, checkpoint=tmp_path / "place").up_to_symmetry == 368
    with pytest.raises(InputError, match="another problem"):
        find_tiling(problem, checkpoint=tmp_path / "place")


def test_the_command_counts_lists_and_draws(tatami, tmp_path):
    assert tatami(*DOMINOES_4X4.split(), "--count").stdout == "9\n"
    answer = json.loads(tatami(*DOMINOES_4X4.split(), "--list", "--all", "--json").stdout)
    assert answer["count"] == len(answer["tilings"]) == 36
    assert tatami(*DOMINOES_4X4.split(), "--count", "--limit", 2, "-o", tmp_path / "a.svg").exit_code == 0
    assert "The first 2 of 9 tilings" in (tmp_path / "a.svg").read_text()
