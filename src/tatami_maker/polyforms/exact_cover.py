"""The compiled tiling search: exact cover, with budgets for fault lines and corners, colouring as it goes.

Each level keeps the placements that still fit, with the colours that each could take. It gives up when a cell, a
piece, a line or a quartet has none left, and otherwise branches on the cell or piece with the fewest.

The budgets do most of the pruning. Each remaining piece can serve only so many open lines or quartets. What they
could serve beyond the need is the slack, and a placement that wastes more than the slack is dropped.
"""

import hashlib
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64, uint64
from numba.extending import intrinsic
from numpy.typing import NDArray

from tatami_maker.polyforms.encoding import BRIDGES, CELLS, GRAZED, HALO, LINES, QUARTETS, Encoding
from tatami_maker.support.jit import compiled

PAUSED, FOUND, EXHAUSTED = range(3)

_Array = NDArray[Any]
_I: Any = np.int64
_U: Any = np.uint64  # Unsigned indices spare the compiled code a test for negative ones.
# An entry is a placement in one word. A branch is an entry with one colour, and its waste above it:
#     | waste, bits 32 up | row, bits 10-31 | kind, bits 4-9 | colours, bits 0-3 |
_ROW, _KIND, _KINDS, _COLOURS = _U(10), _U(4), _U(63), _U(15)
_WASTE, _ENTRY = 32, _U(2**32 - 1)
_START = 63  # The kind of the empty placement.
# The columns of a level: where its entries lie, where its branches lie, and how many colours are in use.
_BEGIN, _END, _FIRST, _NEXT, _STOP, _USED = range(6)
# After the three fields that a level still needs: the open quartets that one piece has grazed, and two have.
_ONCE, _TWICE = 3, 4


def _count_ones(context: Any, word: Any) -> Any:
    return int64(uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


_ones: Any = intrinsic(_count_ones)


@compiled()
def _word(table: _Array, words: tuple, row: int, field: int, word: int) -> np.uint64:
    return table[(_U(row) * _U(HALO + 1) + _U(field)) * _U(len(words)) + _U(word)]


@compiled()
def _sift(
    table: _Array,
    words: tuple,
    need: _Array,
    depth: int,
    entries: _Array,
    begin: int,
    end: int,
    chosen: int,
    spent: int,
) -> int:
    """Copy the entries that go with `chosen` to just past `end`, and return where the copies end."""
    row, colour, top = _U(chosen) >> _ROW, _U(chosen) & _COLOURS, _U(end)
    taken = _word(table, words, row, CELLS, 0)
    for at in range(_U(begin), _U(end)):  # Most fail this one test, so it gets a tight loop of its own.
        entry = _U(entries[at])
        entries[top] = entry
        top += _U(_word(table, words, entry >> _ROW, CELLS, 0) & taken == 0)
    stop, top = top, _U(end)
    for at in range(_U(end), stop):
        entry = _U(entries[at])
        other, clash, touch = entry >> _ROW, _U(0), _U(0)
        for w in range(len(words)):
            cells = _word(table, words, other, CELLS, w)
            clash |= cells & _word(table, words, row, CELLS, w) | _word(
                table, words, other, BRIDGES, w
            ) & _word(table, words, row, BRIDGES, w)
            clash |= _word(table, words, other, GRAZED, w) & need[_U(depth), _TWICE, w]  # Four would meet.
            touch |= cells & _word(table, words, row, HALO, w)
        entry &= ~(colour * _U(touch != 0))
        entries[top] = entry
        top += _U((clash == 0) & (entry & _COLOURS != 0) & (entry >> _KIND & _KINDS != _U(spent)))
    return _I(top)


@compiled()
def _gain(table: _Array, words: tuple, need: _Array, depth: int, entry: int, field: int) -> int:
    """How many open lines or quartets an entry would serve."""
    total = 0
    for w in range(len(words)):
        total += _ones(_word(table, words, _U(entry) >> _ROW, field, w) & need[_U(depth), field, w])
    return total


@compiled()
def _kind(entry: int) -> int:
    return _U(entry) >> _KIND & _KINDS


@compiled()
def _lay(table: _Array, words: tuple, need: _Array, depth: int, row: int) -> tuple[int, int, int]:
    """Work out what is needed at `depth`, after placing `row`. Returns how many cells, lines and quartets."""
    cells = lines = quartets = 0
    above, here = _U(depth - 1), _U(depth)
    for w in range(len(words)):
        for field in range(BRIDGES):
            need[here, field, w] = need[above, field, w] & ~_word(table, words, row, field, w)
        grazed, once = _word(table, words, row, GRAZED, w), need[above, _ONCE, w]
        need[here, _ONCE, w] = once | grazed
        need[here, _TWICE, w] = (need[above, _TWICE, w] | once & grazed) & need[here, QUARTETS, w]
        cells += _ones(need[here, CELLS, w])
        lines += _ones(need[here, LINES, w])
        quartets += _ones(need[here, QUARTETS, w])
    return cells, lines, quartets


@compiled()
def _can_cover(table: _Array, words: tuple, need: _Array, depth: int, live: _Array) -> bool:
    """Whether every open cell, line and quartet has a placement left."""
    lost = _U(0)
    for w in range(len(words)):
        cells, lines, quartets = need[depth, CELLS, w], need[depth, LINES, w], need[depth, QUARTETS, w]
        for at in range(len(live)):
            row = _U(live[at]) >> _ROW
            cells &= ~_word(table, words, row, CELLS, w)
            lines &= ~_word(table, words, row, LINES, w)
            quartets &= ~_word(table, words, row, QUARTETS, w)
        lost |= cells | lines | quartets
    return lost == 0


@compiled()
def _drop_wasteful(
    table: _Array,
    words: tuple,
    need: _Array,
    depth: int,
    live: _Array,
    stock: _Array,
    best: _Array,
    lines: int,
    quartets: int,
) -> int:
    """Move the entries that keep to the budgets to the front, and count them. Fills in each kind's `best` gains."""
    for at in range(len(live)):
        kind = _kind(live[at])
        best[kind, 0] = max(best[kind, 0], _gain(table, words, need, depth, live[at], LINES))
        best[kind, 1] = max(best[kind, 1], _gain(table, words, need, depth, live[at], QUARTETS))
    spare_lines, spare_quartets = -lines, -quartets
    for k in range(len(best)):
        spare_lines += stock[k] * best[k, 0]
        spare_quartets += stock[k] * best[k, 1]
    kept = _U(0)
    for at in range(len(live) if min(spare_lines, spare_quartets) >= 0 else 0):
        entry = live[kept] = live[at]
        kept += _U(
            (best[_kind(entry), 0] - _gain(table, words, need, depth, entry, LINES) <= spare_lines)
            & (best[_kind(entry), 1] - _gain(table, words, need, depth, entry, QUARTETS) <= spare_quartets)
        )
    return _I(kept)


@compiled()
def _tightest(
    table: _Array,
    words: tuple,
    need: _Array,
    depth: int,
    live: _Array,
    stock: _Array,
    offered: int,
    ways: _Array,
) -> tuple[int, int, int]:
    """The fewest branches that a cell or a last piece of its kind has; that cell; and that kind, or else -1."""
    ways[:] = 0
    for at in range(len(live)):
        colours = _ones(_U(live[at]) & _U(offered))
        ways[_kind(live[at])] += colours
        for w in range(len(words)):
            bits = _word(table, words, _U(live[at]) >> _ROW, CELLS, w)
            while bits:
                ways[_U(64 * (w + 1) + _ones(~bits & (bits - _U(1))))] += colours
                bits &= bits - _U(1)
    fewest, cell, kind = 1 << 30, 0, -1
    for w in range(len(words)):
        bits = need[depth, CELLS, w]
        while bits:
            index = 64 * w + _ones(~bits & (bits - _U(1)))
            bits &= bits - _U(1)
            if ways[_U(64 + index)] < fewest:
                fewest, cell = ways[_U(64 + index)], index
    for k in range(len(stock) - 1):
        if ways[k] < stock[k]:
            fewest = 0
        elif stock[k] == 1 and ways[k] < fewest:
            fewest, kind = ways[k], k
    return fewest, cell, kind


@compiled()
def _insert(branches: _Array, first: int, stop: int, entry: int, colours: int, waste: int) -> int:
    """Add a branch for each colour, with the least wasteful branches first. Returns where they now stop."""
    while colours:
        place = stop
        while place > first and branches[place - 1] >> _WASTE > waste:
            branches[place] = branches[place - 1]
            place -= 1
        branches[place] = waste << _WASTE | _I(_U(entry) & ~_COLOURS) | colours & -colours
        stop, colours = stop + 1, colours & colours - 1
    return stop


@compiled(nogil=True)
def advance(
    table: _Array,
    words: tuple,  # Only its length matters: that of a tuple is known when compiling, so loops over it vanish.
    entries: _Array,
    branches: _Array,
    levels: _Array,
    need: _Array,
    stock: _Array,  # Pieces left of each kind, and last a count for the empty placement.
    depth: int,
    budget: int,
) -> tuple[int, int, int]:
    """Try up to `budget` placements. Returns the status, the depth reached and the number tried."""
    kinds, tried = len(stock) - 1, 0
    best, ways = np.zeros((kinds, 2), np.int64), np.zeros(64 * (len(words) + 1), np.int32)
    while True:
        if levels[depth, _NEXT] == levels[depth, _STOP]:
            if depth == 0:
                return EXHAUSTED, depth, tried
            depth -= 1
            stock[min(kinds, _I(_kind(branches[levels[depth, _NEXT] - 1])))] += 1
            continue
        if tried == budget:
            return PAUSED, depth, tried
        tried += 1
        chosen = _U(branches[levels[depth, _NEXT]]) & _ENTRY
        levels[depth, _NEXT] += 1
        kind, below = min(kinds, _I(_kind(chosen))), depth + 1
        cells, lines, quartets = _lay(table, words, need, below, chosen >> _ROW)
        if cells + lines + quartets == 0:
            return FOUND, depth, tried
        begin, spent = levels[depth, _END], kind if stock[kind] == 1 else _START
        live = entries[
            begin : _sift(table, words, need, below, entries, levels[depth, _BEGIN], begin, chosen, spent)
        ]
        if not _can_cover(table, words, need, below, live):
            continue

        stock[kind] -= 1
        best[:] = 0
        if lines + quartets:
            live = live[: _drop_wasteful(table, words, need, below, live, stock, best, lines, quartets)]
        # Unused colours are interchangeable, so only the first of them is ever tried.
        used = max(levels[depth, _USED], _ones((chosen & _COLOURS) - _U(1)) + 1) if depth else 0
        offered = (2 << used) - 1 & _I(_COLOURS)
        fewest, cell, wanted = (
            _tightest(table, words, need, below, live, stock, offered, ways) if len(live) else (0, 0, 0)
        )
        first = stop = levels[depth, _STOP]
        for at in range(len(live) if fewest else 0):
            entry, k = live[at], _I(_kind(live[at]))
            covered = _word(table, words, _U(entry) >> _ROW, CELLS, cell >> 6) >> _U(cell & 63) & _U(1)
            if k == wanted if wanted >= 0 else covered != 0:
                waste = best[k, 0] - _gain(table, words, need, below, entry, LINES)
                waste += best[k, 1] - _gain(table, words, need, below, entry, QUARTETS)
                stop = _insert(branches, first, stop, entry, _I(entry) & offered, waste)
        depth = below
        levels[depth, _BEGIN], levels[depth, _END], levels[depth, _USED] = begin, begin + len(live), used
        levels[depth, _FIRST], levels[depth, _NEXT], levels[depth, _STOP] = first, first, stop


@compiled()
def laid_rows(branches: _Array, levels: _Array, depth: int) -> _Array:
    """The placements on the way down to `depth`."""
    rows = np.empty(depth, np.int64)
    for level in range(depth):
        rows[level] = (_U(branches[levels[level + 1, _NEXT] - 1]) & _ENTRY) >> _ROW
    return rows


class Search:
    """One depth-first search, which can be paused, and resumed from its `path`. `seed` shuffles the branches."""

    def __init__(self, encoding: Encoding, seed: tuple[int, ...]) -> None:
        count, depth = len(encoding.placements), int(encoding.stock.sum()) + 2
        rows = np.random.default_rng(seed).permutation(count)
        self._table, self._words = encoding.table.ravel(), (0,) * encoding.table.shape[2]
        self._entries = np.empty((count + 1) * (depth + 1), np.uint32)
        self._entries[:count] = (
            rows << int(_ROW) | encoding.kinds[rows] << int(_KIND) | 2**encoding.colours - 1
        )
        self._branches = np.empty(4 * count + 1, np.int64)  # No placement is a branch at two levels.
        self._branches[0] = count << int(_ROW) | _START << int(_KIND)
        self._levels = np.zeros((depth, 6), np.int64)
        self._levels[0, [_END, _STOP]] = count, 1
        self._need = np.zeros((depth, _TWICE + 1, len(self._words)), np.uint64)
        self._need[0, :_ONCE] = encoding.wanted
        self._full_stock, self._stock = encoding.stock, np.append(encoding.stock, 0)
        self._depth = 0
        self.tried = 0

    def advance(self, budget: int) -> int:
        """Try up to `budget` more placements, and return `PAUSED`, `FOUND` or `EXHAUSTED`."""
        status, self._depth, tried = advance(*self._state, self._depth, budget)
        self.tried += tried
        return int(status)

    def run(self, loop: Callable[..., tuple[int, int, int]], budget: int, *arguments: object) -> int:
        """The same with a compiled `loop` round `advance`, which takes the search's arrays as one tuple."""
        status, self._depth, tried = loop(self._state, self._depth, budget, *arguments)
        self.tried += tried
        return int(status)

    @property
    def _state(self) -> tuple[Any, ...]:
        return self._table, self._words, self._entries, self._branches, self._levels, self._need, self._stock

    @property
    def fingerprint(self) -> str:
        """The same for two searches only if they take the same branches in the same order."""
        parts = self._table, self._need[0], self._entries[: self._levels[0, _END]], self._full_stock
        return hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()[:20]

    @property
    def rows(self) -> list[int]:
        """The placements of the tiling just found."""
        return laid_rows(self._branches, self._levels, self._depth).tolist()

    @property
    def path(self) -> list[int]:
        """For each level of a paused search, how many of its branches are finished."""
        levels = self._levels[: self._depth + 1]
        return (levels[:, _NEXT] - levels[:, _FIRST] - (np.arange(len(levels)) < self._depth)).tolist()

    @property
    def widths(self) -> list[int]:
        """How many branches each level has."""
        return (self._levels[:, _STOP] - self._levels[:, _FIRST])[: self._depth + 1].tolist()

    @property
    def share_done(self) -> float:
        """The share of the tree that is finished, if all the branches of a level were alike."""
        widths = self.widths
        return sum(done / math.prod(widths[: level + 1]) for level, done in enumerate(self.path))

    def follow(self, path: list[int]) -> bool:
        """Take a new search to where another stood. Returns whether the path exists."""
        for level, done in enumerate(path):
            if self._depth != level or not 0 <= done < self.widths[level]:
                return False
            self._levels[level, _NEXT] += done
            if level + 1 < len(path) and self.advance(1) != PAUSED:
                return False
        return True
