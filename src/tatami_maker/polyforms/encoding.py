"""A problem as rows of bits, one row for each placement. Every challenge becomes a field of the row.

Challenges 2 and 3 are both about quartets: four cells at one corner, in order round it. Two cells of every
quartet must be one piece, and its two diagonals must not both be bridges.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tatami_maker.polyforms.placements import Placement, placements, without_symmetry
from tatami_maker.polyforms.problem import CHALLENGES, Problem

CELLS, LINES, QUARTETS, BRIDGES, GRAZED, HALO = range(6)
"""The fields. The first three must all be covered; no two pieces may share a cell or a bridge's quartet.

A piece has two or more cells of its `QUARTETS`, and just one of those `GRAZED`. Its colour is barred from its `HALO`.
"""

_Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Encoding:
    """What the search needs to know. A kind is a shape, or last of all the monomino."""

    placements: list[Placement]
    kinds: NDArray[np.int64]  # Of each placement.
    stock: NDArray[np.int64]  # How many pieces there are of each kind.
    table: NDArray[np.uint64]  # Placement, field, word.
    wanted: NDArray[np.uint64]  # Field, word: what must be covered.
    colours: int  # 4, or 1 if pieces of one colour may touch.


def all_placements(problem: Problem) -> list[list[Placement]]:
    """The placements of each kind."""
    board, pieces = problem.board, problem.pieces
    found = [placements(board, shape, pieces.symmetry) for shape in pieces.shapes]
    return [*found, [(cell,) for cell in range(board.area)]] if pieces.monominoes else found


def stock_of(problem: Problem) -> list[int]:
    """How many pieces there are of each kind."""
    pieces = problem.pieces
    return list(pieces.stock.values()) + ([pieces.monominoes] if pieces.monominoes else [])


def _pinned(problem: Problem, options: list[list[Placement]]) -> list[list[Placement]]:
    """The options with one piece held to one of each family of symmetric placements. No answer is lost."""
    single = [kind for kind, count in enumerate(stock_of(problem)) if count == 1]
    if not single:
        return options
    kept = without_symmetry(problem.board, options, problem.pieces.symmetry)

    def merit(kind: int) -> tuple[float, int, int]:
        """Most symmetry removed, then most corners touched: a sprawling piece constrains its neighbours."""
        corners = {
            corner for cells in kept[kind][:1] for cell in cells for corner in problem.board.quads[cell]
        }
        return len(options[kind]) / max(1, len(kept[kind])), len(corners), kind

    best = max(single, key=merit)
    return [*options[:best], kept[best], *options[best + 1 :]]


def _fields(problem: Problem, on: _Flags) -> Iterator[_Flags]:
    """Each field, as placements by items, from `on`: placements by cells."""
    board, nothing = problem.board, on[:, :0]
    faults, corners, crossings, colours = (name in problem.require for name in CHALLENGES)
    quartets = np.array([four for ring in board.rings.values() for four in combinations(ring, 4)], np.int64)
    a, b, c, d = (on[:, cells] for cells in quartets.reshape(-1, 4).T)
    yield on
    crossed = [np.any(np.all(on[:, line], axis=2), axis=1) for line in board.lines] if faults else []
    yield np.stack(crossed, axis=1) if crossed else nothing
    served = a & (b | c | d) | b & (c | d) | c & d
    yield served if corners else nothing
    yield (a == c) & (b == d) & (a != b) if crossings else nothing
    yield (a ^ b ^ c ^ d) & ~served if corners else nothing
    halo = np.zeros_like(on)
    for ring in board.rings.values() if colours else ():
        halo[:, ring] |= on[:, ring].any(axis=1, keepdims=True)
    yield halo


def _packed(flags: _Flags, words: int) -> NDArray[np.uint64]:
    padded = np.zeros((len(flags), 64 * words), np.bool_)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, axis=1, bitorder="little").view("<u8").astype(np.uint64)


def encode(problem: Problem, options: list[list[Placement]]) -> Encoding:
    """The rows for `all_placements(problem)`, and after them an empty row from which the search starts."""
    options = _pinned(problem, options)
    rows = [cells for kind in options for cells in kind]
    on = np.zeros((len(rows) + 1, problem.board.area), np.bool_)
    on[np.repeat(np.arange(len(rows)), list(map(len, rows))), [cell for row in rows for cell in row]] = True
    fields = list(_fields(problem, on))
    words = 1 << ((max(field.shape[1] for field in fields) - 1) // 64).bit_length()
    return Encoding(
        rows,
        np.repeat(np.arange(len(options)), list(map(len, options))),
        np.array(stock_of(problem), np.int64),
        np.stack([_packed(field, words) for field in fields], axis=1),
        np.concatenate([_packed(np.ones_like(field[:1]), words) for field in fields[:BRIDGES]]),
        4 if "four-colours" in problem.require else 1,
    )
