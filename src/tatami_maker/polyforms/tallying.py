"""The compiled loop that goes through every tiling of a search."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tatami_maker.polyforms.exact_cover import FOUND, advance, laid_rows
from tatami_maker.support.jit import compiled

_Array = NDArray[Any]


@compiled()
def _four_colours_suffice(owner: _Array, touching: _Array, pieces: int) -> bool:
    """By backtracking, with the pieces in the order of their first cells, so that neighbours come close together."""
    place, placed = np.full(pieces, -1), 0
    for piece in owner:
        if place[piece] < 0:
            place[piece], placed = placed, placed + 1
    meets = np.zeros((pieces, pieces), np.bool_)
    for pair in range(len(touching)):
        one, other = place[owner[touching[pair, 0]]], place[owner[touching[pair, 1]]]
        meets[one, other] = meets[other, one] = True
    colours, at = np.full(pieces, -1), 0
    while 0 <= at < pieces:
        colours[at] += 1
        if colours[at] > min(at, 3):  # Colours have no names, so piece n needs none past the n-th.
            colours[at], at = -1, at - 1
            continue
        clashes = False
        for earlier in range(at):
            clashes |= meets[at, earlier] and colours[earlier] == colours[at]
        if not clashes:
            at += 1
    return at == pieces


@compiled()
def _keeps(motion: _Array, kind_images: _Array, owner: _Array, kinds: _Array, firsts: _Array) -> bool:
    """Whether a symmetry leaves the tiling as it is. `kinds` and `firsts` are each piece's kind and first cell."""
    for cell in range(len(owner)):
        piece, image = owner[cell], owner[motion[cell]]
        if kinds[image] != kind_images[kinds[piece]] or image != owner[motion[firsts[piece]]]:
            return False
    return True


@compiled(nogil=True)
def tally(
    search: tuple, depth: int, budget: int, facts: tuple, sums: _Array, pause_at_each: bool
) -> tuple[int, int, int]:
    """`advance`, adding to `sums` for each tiling: its weight, and that times the symmetries that keep it."""
    table, words, entries, branches, levels, need, stock = search
    cells, row_kinds, weights, motions, kind_images, touching = facts
    owner, tried = np.empty(motions.shape[1], np.int64), 0
    kinds, firsts = np.empty(len(levels), np.int64), np.empty(len(levels), np.int64)
    while True:
        status, depth, more = advance(
            table, words, entries, branches, levels, need, stock, depth, budget - tried
        )
        tried += more
        if status != FOUND:
            return status, depth, tried
        rows, weight = laid_rows(branches, levels, depth), 1
        for piece in range(len(rows)):
            row = rows[piece]
            kinds[piece], firsts[piece], weight = row_kinds[row], cells[row, 0], weight * weights[row]
            for at in range(cells.shape[1]):
                owner[cells[row, at]] = piece
        if len(touching) and not _four_colours_suffice(owner, touching, len(rows)):
            continue
        sums[0] += weight
        for number in range(len(motions)):
            if _keeps(motions[number], kind_images[number], owner, kinds, firsts):
                sums[1] += weight
        if pause_at_each:
            return FOUND, depth, tried
