"""The search of `plain`, compiled by Numba for parts that fit a machine word. Importing it takes seconds once."""

import inspect
import zlib
from collections.abc import Callable

import numpy as np

from tatami_maker.puzzles.noku import masks
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.jit import compiled

_TABLE_ROWS = 1 << 23  # 200 MB. A new position overwrites whichever was in its row.
_NODES_BETWEEN_CHECKS = 100_000
_WORD = 64

# A row of the table is a position's two masks, then a word with a bit for each Nim heap beside which the
# position is known to win, and above those its own heap plus one, and its stride.
_HEAP_AT, _STRIDE_AT = 40, 48
_LOSES, _WINS, _UNKNOWN = 0, 1, -1

Table = np.ndarray


def _following_masks(function: Callable[..., int]) -> Callable[..., int]:
    """Put a digest of `masks` into the name that a function is cached under: Numba watches only its own file."""
    function.__qualname__ = f"masks{zlib.crc32(inspect.getsource(masks).encode()):08x}.{function.__name__}"
    return function


@compiled("i8(i8)")
def _count(mask: int) -> int:
    found = 0
    while mask:
        mask &= mask - 1
        found += 1
    return found


@compiled("i8(i8, i8)")
def _turned(mask: int, size: int) -> int:
    mask = mask >> 1 & 0x5555555555555555 | (mask & 0x5555555555555555) << 1
    mask = mask >> 2 & 0x3333333333333333 | (mask & 0x3333333333333333) << 2
    mask = mask >> 4 & 0x0F0F0F0F0F0F0F0F | (mask & 0x0F0F0F0F0F0F0F0F) << 4
    mask = mask >> 8 & 0x00FF00FF00FF00FF | (mask & 0x00FF00FF00FF00FF) << 8
    mask = mask >> 16 & 0x0000FFFF0000FFFF | (mask & 0x0000FFFF0000FFFF) << 16
    mask = mask >> 32 & 0x00000000FFFFFFFF | mask << 32
    return mask >> _WORD - size & (1 << size) - 1


@compiled("UniTuple(i8, 3)(i8, i8, i8, i8)")
def _key(free: int, waiting: int, stride: int, size: int) -> tuple[int, int, int]:
    """The least of a position's four images, and its row in the table."""
    flipped = flipped_waiting = 0
    for at in range(0, size, stride):
        flipped = flipped << stride | free >> at & (1 << stride) - 1
        flipped_waiting = flipped_waiting << stride | waiting >> at & (1 << stride) - 1
    best = best_waiting = 1 << 62
    for image, points in (
        (free, waiting << stride + 1),
        (flipped, flipped_waiting << 1),
        (_turned(flipped, size), _turned(flipped_waiting, size) << stride),
        (_turned(free, size), _turned(waiting, size)),
    ):
        low = _count((image & -image) - 1)
        image, points = image >> low, points >> low
        if image < best or (image == best and points < best_waiting):
            best, best_waiting = image, points
    mixed = best * 0x2545F4914F6CDD1D + best_waiting * 0x369DEA0F31A53F85
    return best, best_waiting, (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 33 & _TABLE_ROWS - 1


@compiled("i8(i8[:, ::1], UniTuple(i8, 3), i8)")
def _recall(table: Table, key: tuple[int, int, int], stride: int) -> int:
    free, waiting, row = key
    if table[row, 0] == free and table[row, 1] == waiting and table[row, 2] >> _STRIDE_AT == stride:
        return table[row, 2]
    return stride << _STRIDE_AT


@compiled("i8(i8, i8)")
def _verdict(known: int, heap: int) -> int:
    own = known >> _HEAP_AT & 255
    if own:
        return _LOSES if own - 1 == heap else _WINS
    return _WINS if heap < _HEAP_AT and known >> heap & 1 else _UNKNOWN


_unblocked = compiled("UniTuple(i8, 2)(i8, i8, i8)")(masks.unblocked)
_first_part = compiled("UniTuple(i8, 2)(i8, i8, i8)")(masks.first_part)


@compiled("i8(i8, i8, i8, i8, i8, i8[:, ::1], i8[:, :, ::1], i8[::1])")
@_following_masks
def _wins(
    free: int, waiting: int, heap: int, stride: int, size: int, table: Table, moves: Table, budget: Table
) -> int:
    if not free:
        return _WINS if heap else _LOSES
    key = _key(free, waiting, stride, size)
    verdict = _verdict(_recall(table, key, stride), heap)
    if verdict != _UNKNOWN or budget[0] <= 0:
        return verdict
    budget[0] -= 1
    squares = _count(free)
    part, points = _first_part(free, waiting, stride)
    if part != free:
        if 2 * _count(part) > squares:
            part, points = free ^ part, waiting ^ points
        own = -1
        verdict = _WINS
        while verdict == _WINS:
            own += 1
            verdict = _wins(part, points, own, stride, size, table, moves, budget)
        if verdict == _LOSES:
            verdict = _wins(free ^ part, waiting ^ points, heap ^ own, stride, size, table, moves, budget)
    else:
        # Every call below this one that lists moves has fewer squares or is done by the time this one lists.
        verdict = _LOSES
        for less in range(heap):
            if verdict == _LOSES:
                reply = _wins(free, waiting, less, stride, size, table, moves, budget)
                verdict = _UNKNOWN if reply == _UNKNOWN else 1 - reply
        listed, number = moves[squares], 0
        for step, across in ((1, stride), (stride, 1), (0, 0)):
            places = free & free >> step
            while places and verdict == _LOSES:
                bit = places & -places
                places ^= bit
                served = bit | bit >> across if step else 0
                after, still = _unblocked(free ^ (bit | bit << step), waiting & ~served, stride)
                if after:
                    reply = _verdict(_recall(table, _key(after, still, stride, size), stride), heap)
                else:
                    reply = _WINS if heap else _LOSES
                if reply == _LOSES:
                    verdict = _WINS
                elif reply == _UNKNOWN:
                    rank, at = _count(after) * _WORD + _count(still), number
                    while at and listed[at - 1, 0] > rank:
                        for field in range(3):
                            listed[at, field] = listed[at - 1, field]
                        at -= 1
                    listed[at, 0], listed[at, 1], listed[at, 2] = rank, after, still
                    number += 1
        for at in range(number):
            if verdict == _LOSES:
                reply = _wins(listed[at, 1], listed[at, 2], heap, stride, size, table, moves, budget)
                verdict = _UNKNOWN if reply == _UNKNOWN else 1 - reply
    if verdict != _UNKNOWN and heap < _HEAP_AT:
        known = _recall(table, key, stride) | (1 << heap if verdict == _WINS else heap + 1 << _HEAP_AT)
        table[key[2], 0], table[key[2], 1], table[key[2], 2] = key[0], key[1], known
    return verdict


class CompiledSearch:
    """Searches parts, and remembers what it finds from one part to the next."""

    def __init__(self) -> None:
        self._table = np.zeros((_TABLE_ROWS, 3), np.int64)
        self._moves = np.zeros((_WORD, 3 * _WORD, 3), np.int64)

    def wins(self, free: int, waiting: int, heap: int, stride: int, rows: int, clock: Deadline) -> bool:
        """Whether the player to move wins. `rows * stride` must be at most 62."""
        verdict = _UNKNOWN
        while verdict == _UNKNOWN:
            clock.check()
            budget = np.array([_NODES_BETWEEN_CHECKS], np.int64)
            verdict = _wins(free, waiting, heap, stride, rows * stride, self._table, self._moves, budget)
        return verdict == _WINS
