"""Looking for coverings with an exact set of tiles by local search. Finding none proves nothing."""

from tatami_maker.grid.board import Grid, TileSet, place, tile_set, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.support.deadline import Deadline

_RESTARTS = 12
_STARTS_COMPARED = 30
_STEPS = 150


def climb(board: Grid, wanted: TileSet, clock: Deadline, most: int) -> list[Grid]:
    """Up to `most` completions that use the tiles, found by relaying one corner at a time."""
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
