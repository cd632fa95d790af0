"""Choosing puzzles whose solutions do not look alike."""

import math
from collections.abc import Sequence

from tatami_maker.grid.board import tile_set
from tatami_maker.grid.structure import features
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline

_FEATURE_WEIGHT = 0.4  # Against 1 for rays that all run along the other diagonal.


def look(puzzle: Puzzle) -> tuple[float, ...]:
    """How a solution strikes the eye: its rays' diagonals, its share of vertical dominoes and its features."""
    solutions = find_solutions(puzzle, Deadline(None, "solving"), 1)
    if not solutions:
        return (0.0,) * 7
    found, tiles = features(solutions[0]), tile_set(solutions[0])
    rays = [ray for feature in found for ray in feature.rays if len(ray) > 2]
    falling = sum(len(ray) for ray in rays if (ray[2].row - ray[0].row) == (ray[2].column - ray[0].column))
    kinds = {feature.kind for feature in found}
    return (
        falling / max(1, sum(map(len, rays))),
        tiles.vertical / max(1, tiles.vertical + tiles.horizontal),
        tiles.monominoes / max(puzzle.size),
        *(_FEATURE_WEIGHT * (kind in kinds) for kind in ("loner", "vee", "bidimer", "vortex")),
    )


def varied(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """`count` of the puzzles: the first, then each time the one whose solution is least like those chosen."""
    looks = {puzzle: look(puzzle) for puzzle in puzzles}
    nearest, chosen = dict.fromkeys(looks, math.inf), list[Puzzle]()
    while nearest and len(chosen) < count:
        chosen.append(max(nearest, key=nearest.__getitem__))
        del nearest[chosen[-1]]
        nearest = {one: min(gap, math.dist(looks[one], looks[chosen[-1]])) for one, gap in nearest.items()}
    return chosen
