"""The compiled search against a brute force that shares nothing with it but the list of shapes."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from tatami_maker.polyforms import Board, PieceSet, Problem, challenges_met, count_tilings, find_tiling
from tatami_maker.polyforms.encoding import all_placements, encode
from tatami_maker.polyforms.exact_cover import FOUND, PAUSED, Search
from tatami_maker.polyforms.pieces import normalised, orientations
from tatami_maker.polyforms.problem import CHALLENGES, LABELS
from tatami_maker.polyforms.tiling import Tiling

SUBSETS = [subset for size in range(5) for subset in combinations(CHALLENGES, size)]
CASES = {
    "trikings on a torus": (Board.torus(4, 4), PieceSet(3, "WF", monominoes=1)),
    "trikings on a narrow torus": (Board.torus(3, 5), PieceSet(3, "WF")),
    "trikings in a box": (Board.rectangle(3, 6), PieceSet(3, "WF", monominoes=3)),
    "tetrominoes on a torus": (Board.torus(3, 7), PieceSet(4, "W", monominoes=1)),
    "one-sided pieces": (Board.rectangle(4, 5), PieceSet(3, "WF", symmetry="one-sided", monominoes=2)),
    "copies": (Board.rectangle(3, 6), PieceSet(3, "W", copies=3)),
    "copies on a torus": (Board.torus(4, 4), PieceSet(3, "WF", True, copies=5, monominoes=1)),
    "leapers": (Board.rectangle(4, 4), PieceSet(3, "WN", True, monominoes=4)),
}


def brute_force(board, pieces):
    """Every tiling, as a set of (kind, squares)."""
    rows, columns = board.size
    options = {square: set() for square in board.squares}
    for kind, shape in enumerate([*pieces.shapes, ((0, 0),)]):
        points = [complex(*cell) for cell in shape]
        flips = [points, [z.conjugate() for z in points]][: 1 + (pieces.symmetry == "free")]
        for flipped, turn, start in product(flips, (1, 1j, -1, -1j), board.squares):
            moved = [(z - flipped[0]) * turn + complex(*start) for z in flipped]
            squares = {(int(z.real), int(z.imag)) for z in moved}
            if board.wraps:
                squares = {(r % rows, c % columns) for r, c in squares}
            if len(squares) == len(shape) and squares <= options.keys():
                options[min(squares)].add((kind, frozenset(squares)))

    @cache
    def fill(free, stock):
        if not free:
            return [frozenset()]
        return [
            rest | {(kind, squares)}
            for kind, squares in options[min(free)]
            if stock[kind] and squares <= free
            for rest in fill(free - squares, tuple(n - (k == kind) for k, n in enumerate(stock)))
        ]

    return fill(frozenset(board.squares), (*[pieces.copies] * len(pieces.shapes), pieces.monominoes))


def judged(board, tiling):
    """The challenges that a tiling meets, read off its rows and columns."""
    (rows, columns), at = (
        board.size,
        {square: n for n, (_, squares) in enumerate(tiling) for square in squares},
    )
    if board.wraps:
        at = {(r, c): at[r % rows, c % columns] for r, c in product(range(rows + 1), range(columns + 1))}
    blocks = [
        [at.get((r + i, c + j)) for i, j in ((0, 0), (0, 1), (1, 1), (1, 0))]
        for r, c in product(range(-1, rows), range(-1, columns))
    ]
    lines = [[((r, c), (r + 1, c)) for c in range(columns)] for r in range(rows - (not board.wraps))]
    lines += [[((r, c), (r, c + 1)) for r in range(rows)] for c in range(columns - (not board.wraps))]
    touch = {(a, b) for block in blocks for a in block for b in block}

    def colourable(colours):
        piece = len(colours)
        free = set(range(min(4, piece + 1))) - {
            x for other, x in enumerate(colours) if (piece, other) in touch
        }
        return piece == len(tiling) or any(colourable([*colours, colour]) for colour in free)

    met = (
        all(any(at[a] == at[b] for a, b in line) for line in lines),
        not any(len(set(block) - {None}) == 4 for block in blocks),
        not any(a == c != b == d and None not in (a, b) for a, b, c, d in blocks),
        colourable([]),
    )
    return tuple(name for name, holds in zip(CHALLENGES, met, strict=True) if holds)


@cache
def truth(case):
    board, pieces = CASES[case]
    return {tiling: judged(board, tiling) for tiling in brute_force(board, pieces)}


def as_set(board, encoding, rows):
    return frozenset(
        (int(encoding.kinds[row]), frozenset(board.squares[cell] for cell in encoding.placements[row]))
        for row in rows
    )


def everything_found(board, encoding):
    search, found = Search(encoding, (0,)), set()
    while search.advance(10**9) == FOUND:
        found.add(as_set(board, encoding, search.rows))
    return found


@pytest.mark.parametrize("case", CASES)
def test_the_search_finds_exactly_the_tilings_that_brute_force_does(case):
    board, pieces = CASES[case]
    for require in SUBSETS:
        problem = Problem(board, pieces, require)
        encoding = encode(problem, all_placements(problem))
        offered = as_set(board, encoding, range(len(encoding.placements)))
        expected = {tiling for tiling, met in truth(case).items() if set(require) <= set(met)}
        assert everything_found(board, encoding) == {tiling for tiling in expected if tiling <= offered}, (
            require
        )
        # Pinning one piece must lose no answer.
        assert find_tiling(problem).status == ("tiled" if expected else "impossible"), require


def test_the_cases_have_each_challenge_both_met_and_missed():
    outcomes = {met for case in CASES for met in truth(case).values()}
    for name in CHALLENGES:
        assert {name in met for met in outcomes} == {True, False}


@pytest.mark.parametrize("case", CASES)
def test_the_checker_agrees_with_the_definitions(case):
    board, tilings = CASES[case][0], truth(case)
    for tiling in {met: tiling for tiling, met in tilings.items()}.values():
        at = {
            square: label for label, (_, squares) in zip(LABELS, tiling, strict=False) for square in squares
        }
        assert (
            challenges_met(Tiling(board, "".join(at[square] for square in board.squares))) == tilings[tiling]
        )


@pytest.mark.parametrize("seed", range(20))
def test_random_regions_are_tiled_just_when_brute_force_tiles_them(seed):
    rng = random.Random(seed)
    gaps = rng.sample(range(20), rng.randint(3, 5))
    board = Board.region("".join(".#"[5 * r + c in gaps] for c in range(5)) for r in range(4))
    pieces = PieceSet(3, "WF", monominoes=board.area - 15)
    assert find_tiling(Problem(board, pieces)).status == (
        "tiled" if brute_force(board, pieces) else "impossible"
    )


@pytest.mark.parametrize("case", ["trikings on a torus", "tetrominoes on a torus", "copies"])
def test_bits_spread_over_two_words_give_the_same_tilings(case):
    board, pieces = CASES[case]
    halves = np.array([0x5555555555555555, 0xAAAAAAAAAAAAAAAA], np.uint64)
    for require in SUBSETS:
        problem = Problem(board, pieces, require)
        narrow = encode(problem, all_placements(problem))
        wide = replace(narrow, table=narrow.table & halves, wanted=narrow.wanted & halves)
        assert everything_found(board, wide) == everything_found(board, narrow)


def test_a_search_resumed_at_any_point_goes_on_as_if_it_had_never_stopped():
    problem = Problem(Board.rectangle(7, 7), PieceSet(4, proper=True, monominoes=1), ("no-crossed-bridges",))
    encoding = encode(problem, all_placements(problem))
    unbroken, resumed = Search(encoding, (3,)), Search(encoding, (3,))
    while (status := unbroken.advance(997)) == PAUSED:
        assert resumed.advance(997) == PAUSED
        path, resumed = resumed.path, Search(encoding, (3,))
        assert path == unbroken.path
        assert resumed.follow(path)
    assert resumed.advance(997) == status
    assert unbroken.tried > 10_000


@cache
def motions(board):
    """The board's symmetries as functions of a square, and whether each reflects."""
    (rows, columns), found = board.size, []
    for turn, flip, (down, right) in product(
        (1, 1j, -1, -1j), (0, 1), board.squares if board.wraps else [(0, 0)]
    ):
        points = [(complex(r, -c) if flip else complex(r, c)) * turn for r, c in board.squares]
        top, left = min(z.real for z in points), min(z.imag for z in points)
        squares = [(int(z.real - top), int(z.imag - left)) for z in points]
        if set(squares) == set(board.squares):
            moved = [((r + down) % rows, (c + right) % columns) for r, c in squares]
            found.append((dict(zip(board.squares, moved, strict=True)), flip))
    return found


def orbits(board, pieces, tilings):
    kind_of = {
        way: kind for kind, shape in enumerate(pieces.shapes) for way in orientations(shape, pieces.symmetry)
    }
    mirrored = [
        *(kind_of[normalised((r, -c) for r, c in shape)] for shape in pieces.shapes),
        len(pieces.shapes),
    ]
    unseen, count = set(tilings), 0
    while unseen:
        tiling, count = unseen.pop(), count + 1
        for to, flip in motions(board):
            unseen.discard(
                frozenset(
                    (mirrored[kind] if flip else kind, frozenset(map(to.get, at))) for kind, at in tiling
                )
            )
    return count


@pytest.mark.parametrize("case", CASES)
def test_counts_match_brute_force_in_all_and_up_to_symmetry_under_every_challenge(case):
    board, pieces = CASES[case]
    for require in SUBSETS:
        meeting = [tiling for tiling, met in truth(case).items() if set(require) <= set(met)]
        counted = count_tilings(Problem(board, pieces, require))
        assert (counted.in_all, counted.up_to_symmetry) == (len(meeting), orbits(board, pieces, meeting))
