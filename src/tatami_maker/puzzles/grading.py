"""A puzzle's grade: the hardest deduction that a player needs, with no guessing.

Each tier is a fixed set of deductions, and knowing more never makes one of them fail. So the grade does not
depend on the order in which they are tried, and a rotated or mirrored puzzle has the same grade.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from tatami_maker.grid.bitboard import NOTHING, Frame, Options, bits, each, holds, union, without
from tatami_maker.grid.board import TileSet
from tatami_maker.grid.propagation import Quotas, count_off, force, settle
from tatami_maker.grid.sampling import Rng
from tatami_maker.grid.search import GaveUp, search
from tatami_maker.puzzles.model import Model
from tatami_maker.puzzles.puzzle import DIFFICULTIES
from tatami_maker.support.deadline import Deadline

SHORT = 2
"""A short look-ahead must reach its clash within this many rounds of easy deductions."""

_PATIENCE = 100  # Dead ends. A puzzle that takes more is beyond look-aheads too.
_FOOTHOLD_TRIES = 20


def clashes(frame: Frame, options: Options, quotas: Quotas, tile: Options, *, short: bool) -> bool:
    """Whether easy deductions end in a clash once a tile is tried."""
    options = frame.lay(options, tile)
    if not short:
        return settle(frame, options, quotas) is None
    if not any(quotas):
        return force(frame, options, SHORT) is None
    for _ in range(SHORT):
        counted = count_off(frame, options, quotas)
        forced = counted and force(frame, counted[0], 1)
        if not counted or not forced:
            return True
        options, quotas = forced, counted[1]
    return False


def contests(frame: Frame, options: Options) -> list[list[Options]]:
    """The rival options of each undecided square and point, the fewest first. One of each group must be laid."""
    groups = [frame.over(options, square) for square in bits(frame.contested(options))]
    groups += [
        frame.beside(options, point) for point in bits(frame.points ^ frame.served(frame.laid(options)))
    ]
    return sorted(groups, key=len)


def survivor(group: list[Options], fails: Callable[[Options], bool], solution: Options) -> Options | None:
    """The tile of a group that is left when all the others fail, if there is one."""
    left = [tile for tile in group if holds(solution, tile)]
    for tile in group:
        if len(left) < 2 and tile not in left and not fails(tile):
            left.append(tile)
    return None if len(left) > 1 else (left or group)[0]


_Settled = tuple[Options, Quotas] | None


def _look_short(frame: Frame, state: tuple[Options, Quotas], solution: Options, clock: Deadline) -> _Settled:
    """Lay each tile whose rivals all fail quickly. What failed is not remembered: this needs no pencil marks."""
    options, quotas = state

    @cache
    def fails(tile: Options) -> bool:
        clock.check()
        return not holds(options, tile) or clashes(frame, options, quotas, tile, short=True)

    for group in contests(frame, options):
        tile = survivor(group, fails, solution)
        if tile and not holds(frame.laid(options), tile):
            settled = settle(frame, frame.lay(options, tile), quotas) if holds(options, tile) else None
            if settled is None:
                return None
            options, quotas = settled
    return options, quotas


def _look_long(frame: Frame, state: tuple[Options, Quotas], solution: Options, clock: Deadline) -> _Settled:
    """Rule out each tile that fails, however far away."""
    options, quotas = state
    for tile in each(without(options, union(solution, frame.laid(options)))):
        clock.check()
        if holds(options, tile) and clashes(frame, options, quotas, tile, short=False):
            settled = settle(frame, without(options, tile), quotas)
            if settled is None:
                return None
            options, quotas = settled
    return options, quotas


def deduce(
    start: Model, clock: Deadline, hardest: str = "hard", solution: Options = NOTHING
) -> tuple[str, Options | None]:
    """Deduce all that the tiers up to `hardest` allow.

    Returns the last tier used and the options left, None after a clash. The tiles of a known `solution`
    can never fail, so passing it only saves time.
    """
    frame, used = start.frame, "easy"
    state = settle(frame, start.options, start.quotas)
    for tier, look in (("medium", _look_short), ("hard", _look_long))[: DIFFICULTIES.index(hardest)]:
        before = None
        while state and state[0] != before and frame.contested(state[0]):
            used, before = tier, state[0]
            state = look(frame, state, solution, clock)
    return used, state and state[0]


def tier_needed(
    start: Model, clock: Deadline, hardest: str = "hard", solution: Options = NOTHING
) -> str | None:
    """The tier that finishes the covering or reaches a clash; None if `hardest` is not enough."""
    tier, options = deduce(start, clock, hardest, solution)
    return None if options and start.frame.contested(options) else tier


def has_foothold(start: Model) -> bool:
    """Whether some tile can be laid at once, with no look-ahead."""
    frame, options, quotas = start
    counted = count_off(frame, options, quotas)
    forced = counted and force(frame, counted[0], 1)
    return forced is None or frame.laid(forced) != frame.laid(options)


def is_unique(start: Model, clock: Deadline) -> bool:
    """Whether a short search proves that there is exactly one solution."""
    try:
        return len(list(islice(search(*start, clock, patience=_PATIENCE, points_first=True), 2))) == 1
    except GaveUp:
        return False


def footholds(start: Model, tiles: Options, count: int, rng: Rng) -> Iterator[tuple[Options, Model]]:
    """Of a few random choices of `count` tiles, those that give a foothold, each with the model that has it laid."""
    frame, choices = start.frame, list(each(tiles))
    tries = (
        union(*rng.shuffled(choices)[:count]) for _ in range(_FOOTHOLD_TRIES if count < len(choices) else 0)
    )
    for given in dict.fromkeys(tries):
        laid = start._replace(options=frame.lay(start.options, given))
        if not frame.contested(given) and has_foothold(laid):
            yield given, laid


def mix(tiles: TileSet) -> float:
    """The share of the dominoes that lie the less common way: 0 for plain brick laying, at most 1/2."""
    return min(tiles.vertical, tiles.horizontal) / max(1, tiles.vertical + tiles.horizontal)


def is_plain(tiles: TileSet) -> bool:
    """Whether a covering is so near to brick laying that it would make a dull puzzle."""
    return mix(tiles) < 1 / 7


def grade_tiles(tiles: TileSet) -> str:
    """The grade of an Oku. It has many solutions, so there is little to deduce; the work is in mixing the bonds."""
    return DIFFICULTIES[(mix(tiles) >= 1 / 5) + (mix(tiles) >= 2 / 5)]


def is_obvious(start: Model) -> bool:
    """Whether the rule alone reaches a clash within three rounds."""
    return force(start.frame, start.options, 3) is None
