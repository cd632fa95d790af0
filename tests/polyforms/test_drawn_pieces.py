import json
import random

import pytest

from tatami_maker.errors import InputError
from tatami_maker.polyforms import (
    Board,
    PieceSet,
    Problem,
    count_tilings,
    find_tiling,
    list_polyforms,
    read_pieces,
)

T = ((0, 0), (0, 1), (0, 2), (1, 1))
DOMINO = ((0, 0), (0, 1))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "pieces.txt").write_text(text)
        return tmp_path / "pieces.txt"

    return save


@pytest.mark.parametrize(
    ("words", "count"), [("4x4 --copies 4", 1), ("4x4 --copies 4 --all", 2), ("8x8 --copies 16 --all", 84)]
)
def test_t_tetrominoes_tile_squares_in_the_known_numbers_of_ways(tatami, saved, words, count):
    result = tatami(
        "polyform", "tile", "--pieces", saved("XXX\n.X.\n"), "--count", "--rectangle", *words.split()
    )
    assert result.stdout == f"{count}\n"


@pytest.mark.parametrize(
    "text",
    [
        "XXX\n.X.\n\nXX",
        "\n\nxxx  \n.x\n \n\n\nxx\n\n",
        "My pieces\n\nT:\n  XXX\n  .X.\n\n# domino\nXX\n\n2\n",
        "X X X\n. X .\n\nX X",
        "X,X,X\n,X,\n,,\nX,X,",
        "X\tX\tX\n\tX\t\n\t\t\nX\tX\t",
    ],
)
def test_pieces_read_the_same_however_they_are_typed(saved, text):
    assert read_pieces(saved(text)) == (T, DOMINO)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###\n.#.", "line 1: '#'"),
        ("XX\n\nX X\nXXX", "line 3: ' '"),
        ("XXZ\n.X.", "'Z'"),
        ("...", "0 cells"),
        ("", "no pieces"),
    ],
)
def test_an_unclear_drawing_is_refused_with_its_line(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        read_pieces(saved(text))


def at_origin(cells):
    row, column = min(cells)
    return frozenset((r - row, c - column) for r, c in cells)


def images(cells, count=8):
    """The four turns, and then their mirror images."""
    found = [list(cells)]
    for step in range(1, count):
        found.append([(r, -c) if step == 4 else (c, -r) for r, c in found[-1]])
    return found


def brute_force(free, pieces, ways):
    if not free:
        return {frozenset()}
    (row, column), found = min(free), set()
    for at, piece in enumerate(pieces):
        for way in set(map(at_origin, images(piece, ways))):
            if (cells := frozenset((row + r, column + c) for r, c in way)) <= free:
                found |= {
                    rest | {cells} for rest in brute_force(free - cells, pieces[:at] + pieces[at + 1 :], ways)
                }
    return found


@pytest.mark.parametrize(("symmetry", "ways"), [("free", 8), ("one-sided", 4), ("fixed", 1)])
def test_counts_for_random_sets_of_mixed_sizes_agree_with_brute_force(symmetry, ways):
    rng, shapes = (
        random.Random(1),
        [s for size in (1, 2, 3, 4) for s in list_polyforms(size, "W", symmetry="fixed")],
    )
    squares, tiled = frozenset(Board.rectangle(3, 4).squares), 0
    while tiled < 8:
        pieces = tuple(rng.choices(shapes, k=4))
        if sum(map(len, pieces)) != 12:
            continue
        tilings = brute_force(squares, pieces, ways)
        flips = [(top, left) for top in (0, 2) for left in (0, 3)]
        families = {
            frozenset(
                frozenset(frozenset((abs(top - r), abs(left - c)) for r, c in cells) for cells in tiling)
                for top, left in flips
            )
            for tiling in tilings
        }
        problem = Problem(Board.rectangle(3, 4), PieceSet(symmetry=symmetry, drawn=pieces))
        counted = count_tilings(problem)
        assert (counted.in_all, counted.up_to_symmetry) == (len(tilings), len(families))
        assert (find_tiling(problem).status == "tiled") == bool(tilings)
        tiled += bool(tilings)


def test_too_few_drawn_pieces_are_told_how_many_copies_fill_the_board():
    with pytest.raises(InputError, match="use `copies` 4 or"):
        Problem(Board.rectangle(4, 4), PieceSet(drawn=(T,)))


def test_make_gives_each_drawn_shape_once_with_its_quantity(tatami, saved, tmp_path):
    pieces = saved("XXX\nX.X\nXXX\n\nX\n\nXXX\n\nX\nX\nX")
    assert tatami("polyform", "make", "--pieces", pieces, "--rectangle", "3x5", "-o", tmp_path).exit_code == 0
    parts = json.loads((tmp_path / "parts.json").read_text())["parts"]
    assert [(part["shape"], part["quantity"]) for part in parts[:3]] == [
        (["XXX", "X.X", "XXX"], 1),
        (["XXX"], 2),
        (["X"], 1),
    ]
    assert all((tmp_path / f"{part['name']}.stl").exists() for part in parts)


def test_a_piece_in_separate_parts_can_tile_but_cannot_be_made(tatami, saved, tmp_path):
    words = ["--pieces", saved("X.X"), "--copies", 2, "--rectangle", "1x4"]
    assert tatami("polyform", "tile", *words).stdout == "ABAB\n"
    assert "separate parts" in tatami("polyform", "make", *words, "-o", tmp_path).stderr
