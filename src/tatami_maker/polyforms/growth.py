"""The compiled searches for large shapes that avoid lines or patterns.

A cell is an index into one flat square array, so that a vector is a difference of indices. Hexagons use axial
coordinates, an affine image of their centres, which keeps both lines and equal spacing. With triangles or two
colours, each place of the array has an entry for each variant.

Lines among plain cells are tested here, in whole numbers. For any other rule the searches are given `general`, the
facts that `centres.fits` needs. Numba compiles them apart, and drops the branch that does not apply.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tatami_maker.polyforms import centres
from tatami_maker.polyforms.centres import SIDE, TAKEN
from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.tessellation import MAX_CELLS, Site, Tessellation
from tatami_maker.support.jit import compiled

_Array = NDArray[Any]
_ORIGIN = SIDE * SIDE // 2
_SEEN = 2 * TAKEN  # The other bit of a cell in the array.
_SIZE, _BEST, _VISITED = range(3)  # Counters.


@compiled()
def _fits(plane: _Array, cells: _Array, size: int, cell: int, k: int, slopes: _Array, tally: _Array) -> bool:
    """Whether `cell` may join the first `size` cells. With no `slopes`, only equal spacing is forbidden."""
    if len(slopes):
        most = 0
        for i in range(size):
            slope = slopes[_ORIGIN + cells[i] - cell]
            tally[slope] += 1
            most = max(most, tally[slope])
        for i in range(size):
            tally[slopes[_ORIGIN + cells[i] - cell]] = 0
        return most < k - 1
    for i in range(size - 1, -1, -1):  # The newest cells are the nearest, and so the likeliest to object.
        step, run = cells[i] - cell, 2
        at = cells[i] + step
        while plane[np.uint64(at)] & TAKEN:
            run, at = run + 1, at + step
        at = cell - step
        while plane[np.uint64(at)] & TAKEN:
            run, at = run + 1, at - step
        if run >= k:
            return False
    return True


@compiled(nogil=True)
def _exhaust(
    rule: tuple,
    general: tuple | None,
    plane: _Array,
    cells: _Array,
    queue: _Array,
    spans: _Array,
    best: _Array,
    counts: _Array,
    budget: int,
) -> bool:
    """Go on through every shape by Redelmeier's method, for `budget` steps. Returns whether it is finished."""
    steps, k, slopes, tally = rule
    size = counts[_SIZE]
    variants = len(steps) - 1  # As a mask.
    while budget > 0:
        budget -= 1
        at, end = spans[size, 0], spans[size, 1]
        if at == end or size == MAX_CELLS:
            if size == 0:
                return True
            size -= 1
            plane[cells[size]] = _SEEN
            for i in range(spans[size, 1], end):
                plane[queue[i]] = 0
            continue
        cell = queue[at]
        spans[size, 0] = at + 1
        if general is None:
            if not _fits(plane, cells, size, cell, k, slopes, tally):
                continue
        else:
            budget -= centres.cost(general, size)
            if not centres.fits(general, plane, cells, size, cell):
                continue
        plane[cell], cells[size] = _SEEN | TAKEN, cell
        for turn in range(steps.shape[1]):
            step = steps[cell & variants, turn]
            if cell + step > cells[0] and not plane[cell + step]:
                plane[cell + step], queue[end] = _SEEN, cell + step
                end += 1
        size += 1
        spans[size, 0], spans[size, 1] = at + 1, end
        counts[_VISITED] += 1
        if size > counts[_BEST]:
            counts[_BEST], best[:size] = size, cells[:size]
    counts[_SIZE] = size
    return False


@compiled()
def _fatten(
    rule: tuple, general: tuple | None, plane: _Array, cells: _Array, size: int, queue: _Array, random: Any
) -> int:
    """Add neighbours in random order until none fits, and return the new size. Leaves `plane` as it was."""
    steps, k, slopes, tally = rule
    offered = at = end = 0
    while size < MAX_CELLS:
        for i in range(offered, size):
            for turn in range(steps.shape[1]):
                step = steps[cells[i] & len(steps) - 1, turn]
                if not plane[cells[i] + step]:
                    plane[cells[i] + step], queue[end] = _SEEN, cells[i] + step
                    end += 1
        offered = size
        if at == end:
            break
        pick = at + int(random.random() * (end - at))
        cell = queue[pick]
        queue[pick], queue[at] = queue[at], cell
        at += 1
        if general is None:
            allowed = _fits(plane, cells, size, cell, k, slopes, tally)
        else:
            allowed = centres.fits(general, plane, cells, size, cell)
        if allowed:
            plane[cell], cells[size] = TAKEN, cell
            size += 1
    for i in range(end):
        plane[queue[i]] = 0
    return size


@compiled(nogil=True)
def _wander(
    rule: tuple,
    general: tuple | None,
    plane: _Array,
    cells: _Array,
    queue: _Array,
    turns: _Array,
    best: _Array,
    counts: _Array,
    budget: int,
    random: Any,
) -> bool:
    """Go on through every path that never touches itself, fattening each dead end. Returns whether finished.

    The longest of a shape's shortest routes is such a path, and large shapes are little more than that route.
    A path is fattened again and again for as long as the results are near the best.
    """
    steps, k, slopes, tally = rule
    size = counts[_SIZE]
    variants, ways = len(steps) - 1, steps.shape[1]
    first_ways = 2 if general is None else ways  # Among plain cells, two first steps stand for them all.
    while budget > 0 and counts[_BEST] < MAX_CELLS:
        cost = 1 if general is None else centres.cost(general, size)
        budget -= cost
        turn = turns[size, 0]
        if turn == (ways if size > 1 else first_ways) or size == MAX_CELLS:
            tries, most = 0, 0
            while (
                not turns[size, 1]
                and 2 * size > counts[_BEST]
                and tries < 1 + (256 >> min(9, counts[_BEST] - most))
            ):
                grown = _fatten(rule, general, plane, cells, size, queue, random)
                tries, most, budget = tries + 1, max(most, grown), budget - size * cost
                if grown > counts[_BEST]:
                    counts[_BEST], best[:grown] = grown, cells[:grown]
            if size == 1:
                return True
            size -= 1
            plane[cells[size]] = 0
            continue
        turns[size, 0] += 1
        cell, touches = cells[size - 1] + steps[cells[size - 1] & variants, turn], 0
        for way in range(ways):
            touches += plane[cell + steps[cell & variants, way]]
        if touches != 1 or plane[cell]:
            continue
        if general is None:
            allowed = _fits(plane, cells, size, cell, k, slopes, tally)
        else:
            allowed = centres.fits(general, plane, cells, size, cell)
        if allowed:
            plane[cell], cells[size], turns[size, 1] = TAKEN, cell, 1
            size += 1
            turns[size, 0] = turns[size, 1] = 0
    counts[_SIZE] = size
    return counts[_BEST] == MAX_CELLS


def _slopes() -> _Array:
    """For each vector, a number that it shares with just the vectors parallel to it."""
    rows, columns = np.indices((SIDE, SIDE)) - SIDE // 2
    return (abs(rows * SIDE + columns) // np.maximum(1, np.gcd(rows, columns))).ravel()


class Growth:
    """The state that both searches have."""

    def __init__(self, cells: Tessellation, avoid: Avoid) -> None:
        self._variants = cells.variants
        origin, is_plain = self._index(cells.variants[0]), len(cells.variants) == 1 and not avoid.patterns
        steps = np.array(
            [
                [self._index(near) - self._index(site) for near in cells.neighbours(site)]
                for site in cells.variants
            ]
        )
        slopes = _slopes() if is_plain and not avoid.spaced else np.zeros(0, np.int64)
        self._rule = steps, avoid.k or 0, slopes, np.zeros(_ORIGIN + 1, np.uint8)
        self._general = None if is_plain else centres.geometry(cells, avoid)
        self._plane = np.zeros(SIDE * SIDE * len(cells.variants), np.uint8)
        self._cells, self._best = np.full((2, MAX_CELLS), origin)
        self._queue = np.full(steps.shape[1] * (MAX_CELLS + 1), origin)
        self._stack = np.zeros((MAX_CELLS + 1, 2), np.int64)
        self._counts = np.array([0, 1, 0])

    def _index(self, site: Site) -> int:
        variant = self._variants.index(site._replace(row=0, column=0))
        return (_ORIGIN + site.row * SIDE + site.column) * len(self._variants) + variant

    @property
    def _state(self) -> tuple[Any, ...]:
        arrays = self._plane, self._cells, self._queue, self._stack, self._best, self._counts
        return self._rule, self._general, *arrays

    @property
    def best(self) -> list[Site]:
        """The largest shape so far."""
        found = (divmod(cell, len(self._variants)) for cell in self._best[: self._counts[_BEST]].tolist())
        return [Site(*divmod(place, SIDE), *self._variants[variant][2:]) for place, variant in found]

    def advance(self, budget: int) -> bool:
        """Search on for about `budget` steps, and return whether the search is finished."""
        raise NotImplementedError


class EveryShape(Growth):
    """Visits every allowed shape, so its best is the largest once it has finished.

    A shape is grown from its first cell. That may be any kind of triangle, but its colour need only be the first.
    """

    def __init__(self, cells: Tessellation, avoid: Avoid) -> None:
        super().__init__(cells, avoid)
        self._firsts = [self._index(site) for site in cells.variants if not site.colour]
        self._begin()

    def _begin(self) -> None:
        self._plane[:], self._counts[_SIZE] = 0, 0
        self._queue[0] = first = self._firsts.pop(0)
        self._plane[first], self._stack[0] = _SEEN, (0, 1)

    @property
    def visited(self) -> int:
        """How many fixed shapes it has met."""
        return int(self._counts[_VISITED])

    def advance(self, budget: int) -> bool:
        while _exhaust(*self._state, budget):
            if not self._firsts:
                return True
            self._begin()
        return False


class FattenedPaths(Growth):
    """Finds large shapes quickly, and proves nothing."""

    def __init__(self, cells: Tessellation, avoid: Avoid, seed: int) -> None:
        super().__init__(cells, avoid)
        self._plane[self._cells[0]], self._counts[_SIZE] = TAKEN, 1
        self._random = np.random.default_rng(seed)

    def advance(self, budget: int) -> bool:
        return _wander(*self._state, budget, self._random)
