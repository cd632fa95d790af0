"""Random regions and coverings. Coverings are varied, not uniform: plain and busy ones both turn up."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from tatami_maker.grid.bitboard import Lattice, Options
from tatami_maker.grid.board import Grid, TileSet, cells, images, place, tile_set, tiles
from tatami_maker.grid.flood import components
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.search import GaveUp, search
from tatami_maker.support.deadline import Deadline

_Item = TypeVar("_Item")
_UNDO = (0, 1, 2, 3, 4, 6, 5, 7)  # The image that turns each of `images` back.
_RESTARTS = 12
_STARTS_COMPARED = 30
_STEPS = 150


class Rng:
    """Seeded choices built on `random()` alone, the one sequence that Python keeps the same in every version."""

    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        """The items in a random order."""
        return sorted(items, key=lambda _: self.fraction())


def random_covering(board: Grid, rng: Rng, clock: Deadline, thrift: float | None = None) -> Grid | None:
    """A covering that completes the board, or None if this try finds none.

    `thrift`, from 0 to 1, is how often a monomino is left as the last resort. By default it is random.
    """
    turn = rng.between(0, 7)
    lattice = Lattice(images(board)[turn])
    sparing = rng.fraction() if thrift is None else thrift
    loyalty = 0.5 * rng.fraction()

    def arrange(tiles: list[Options]) -> list[Options]:
        # The search lists horizontal dominoes first, so keeping its order lays long stretches of bond.
        order = tiles if rng.fraction() < loyalty else rng.shuffled(tiles)
        return sorted(order, key=lambda tile: tile[2]) if rng.fraction() < sparing else order

    try:
        found = next(search(lattice, lattice.start(), NO_QUOTAS, clock, patience=500, arrange=arrange), None)
    except GaveUp:
        return None
    return found and images(lattice.grid(found))[_UNDO[turn]]


def with_blanks(board: Grid, count: int, rng: Rng) -> Grid | None:
    """The region less `count` random squares; None if this try empties a line or splits the region."""
    squares = cells(board)
    kept = set(rng.shuffled(squares)[count:])
    spans = all({cell[axis] for cell in kept} == {cell[axis] for cell in squares} for axis in (0, 1))
    if not spans or len(list(components(kept))) > len(list(components(squares))):
        return None
    return tuple(
        "".join("." if (row, column) in kept else "#" for column in range(len(line)))
        for row, line in enumerate(board)
    )


def climb(board: Grid, wanted: TileSet, clock: Deadline, most: int) -> list[Grid]:
    """Up to `most` completions that use the tiles, by relaying one corner at a time. Finding none proves nothing."""
    rng, found = Rng(0), list[Grid]()
    rows, columns = len(board), len(board[0])

    def distance(covering: Grid | None) -> float:
        if covering is None:
            return float("inf")
        has = tile_set(covering)
        return 4 * abs(has.monominoes - wanted.monominoes) + abs(has.vertical - wanted.vertical)

    for _ in range(_RESTARTS):
        best = min((random_covering(board, rng, clock) for _ in range(_STARTS_COMPARED)), key=distance)
        for _ in range(_STEPS):
            if best is None:
                break
            if not distance(best) and best not in found:
                found.append(best)
                if len(found) == most:
                    return found
            row, column = rng.between(0, 1) * (rows - 1), rng.between(0, 1) * (columns - 1)
            reach = rng.between(2, (rows + columns) * 2 // 3)
            kept = [tile for tile in tiles(best) if abs(tile.row - row) + abs(tile.column - column) > reach]
            best = min(random_covering(place(board, kept), rng, clock), best, key=distance)
    return found
