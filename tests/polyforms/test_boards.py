import cmath
import random
from itertools import combinations, permutations

import pytest

from tatami_maker.errors import InputError
from tatami_maker.polyforms import (
    Board,
    PieceSet,
    Problem,
    challenges_met,
    faults,
    find_tiling,
    list_polyforms,
    read_board,
)
from tatami_maker.polyforms.checking import _flattened
from tatami_maker.polyforms.pieces import orientations
from tatami_maker.polyforms.placements import placements
from tatami_maker.polyforms.problem import CHALLENGES
from tatami_maker.polyforms.tiling import Tiling


def rosette(sectors, side):
    """Patches of `side` x `side` rhombi round one corner."""
    numbers, cells = {}, []
    for sector in range(sectors):
        a, b = (cmath.rect(1, 2 * cmath.pi * (sector + turn) / sectors) for turn in (0, 1))
        for i, j in ((i, j) for i in range(side) for j in range(side)):
            points = [(i + x) * a + (j + y) * b for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
            cells.append(
                [numbers.setdefault((round(z.real, 6), round(z.imag, 6)), len(numbers)) for z in points]
            )
    return Board.figure(list(numbers), cells)


@pytest.mark.parametrize("symmetry", ["free", "one-sided"])
def test_on_a_sheared_grid_flexible_pieces_lie_where_rigid_ones_do(symmetry):
    rng, corners = random.Random(1), [(c + 0.4 * r, r) for r in range(5) for c in range(6)]
    cells = [[6 * r + c + step for step in (0, 1, 7, 6)] for r in range(4) for c in range(5)]
    jumbled = [(cell * 2)[(turn := rng.randrange(4)) : turn + 4][:: rng.choice((1, -1))] for cell in cells]
    sheared, plain = Board.figure(corners, jumbled), Board.rectangle(4, 5)
    for shape in list_polyforms(4, symmetry=symmetry):
        assert placements(sheared, shape, symmetry) == placements(plain, shape, symmetry)
    assert sorted(map(sorted, sheared.lines)) == sorted(map(sorted, plain.lines))


@pytest.mark.parametrize(("sectors", "side"), [(3, 2), (5, 1), (6, 1), (5, 2)])
def test_bending_a_piece_onto_cells_and_flattening_the_cells_agree(sectors, side):
    board, size = rosette(sectors, side), 3 if side * sectors > 6 else 4
    flat = {cells: _flattened(board, list(cells)) for cells in combinations(range(board.area), size)}
    for shape in list_polyforms(size, symmetry="one-sided"):
        turned = orientations(shape, "one-sided")
        assert placements(board, shape, "one-sided") == [cells for cells in flat if flat[cells] in turned]


@pytest.mark.parametrize(("sectors", "diagonals", "lines"), [(3, 0, 0), (4, 2, 2), (5, 5, 0), (6, 9, 3)])
def test_a_corner_has_the_diagonals_and_through_lines_of_a_polygon(sectors, diagonals, lines):
    board = rosette(sectors, 1)
    assert len(placements(board, ((0, 0), (1, 1)), "free")) == diagonals
    assert len(board.lines) == lines


def test_bridges_at_a_corner_of_six_cross_only_when_they_interleave():
    board = rosette(6, 1)
    assert "no-crossed-bridges" in challenges_met(Tiling(board, "AoABoB"))
    assert "no-crossed-bridges" not in challenges_met(Tiling(board, "ABoAoB"))


@pytest.mark.parametrize("sectors", [5, 6])
def test_the_search_meets_challenges_at_crowded_corners_just_when_some_labelling_does(sectors):
    board, pieces = rosette(sectors, 1), PieceSet(2, "F", copies=2, monominoes=sectors - 4)
    tilings = [Tiling(board, "".join(marks)) for marks in set(permutations("AABBoo"[:sectors]))]
    met = {challenges_met(tiling) for tiling in tilings if not faults(Problem(board, pieces), tiling)}
    for name in CHALLENGES:
        expected = "tiled" if any(name in names for names in met) else "impossible"
        assert find_tiling(Problem(board, pieces, (name,))).status == expected


@pytest.mark.parametrize("require", ["1", "2", "4", "2,4"])
def test_the_proper_tetrakings_tile_the_example_figure(require):
    problem = Problem(read_board("hexagon"), PieceSet(4, proper=True), require)
    assert faults(problem, find_tiling(problem).tiling) == []


@pytest.mark.parametrize(
    "data",
    [
        b"..#\n...\n",
        b"\xef\xbb\xbf. . #\r\n. . .\r\n\r\n",
        'title = "x"\nBoard = """\n  ..#\n  …\n"""'.encode("utf-16"),
        b'board = ["####", "#..#", "#..."]',
    ],
)
def test_a_region_reads_the_same_however_it_is_saved(tmp_path, data):
    (tmp_path / "board").write_bytes(data)
    assert read_board(tmp_path / "board").squares == ((0, 0), (0, 1), (1, 0), (1, 1), (1, 2))


SQUARE = "corners = [[0, 0], [2, 0], [2, 2], [0, 2], [2, 1], [3, 1], [3, 0]]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cells"),
        ("..x", "line 1, column 3"),
        ("...\n..", "pad with #"),
        ("bord = '..'", "did you mean board"),
        ("format = 2\nboard = '..'", "format 1"),
        ("corners = [[0, nan]]\ncells = []", "corners holds"),
        (SQUARE, "cells must be a list"),
        (SQUARE + "cells = [[0, 1, 2, 9]]", "from 0 to 6"),
        (SQUARE + "cells = [[0, 2, 1, 3]]", "not convex"),
        (SQUARE + "cells = [[0, 1, 2, 3], [3, 2, 1, 0]]", "overlap"),
        (SQUARE + "cells = [[0, 1, 2, 3], [1, 6, 5, 4]]", "corner to corner"),
    ],
)
def test_a_bad_board_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "board.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_board(tmp_path / "board.toml")
