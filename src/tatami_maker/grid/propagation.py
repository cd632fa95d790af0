"""What the tatami rule and a puzzle's counts force, worked out on every square at once.

No four tiles meet at a point exactly when the point lies on the long side of a domino. So a covering picks
one tile for each square and at least one domino for each inner point.
"""

from tatami_maker.grid.bitboard import Frame, Options

Quota = tuple[int, int]
"""A mask of places, and exactly how many of them hold a tile."""

Quotas = tuple[list[Quota], list[Quota], list[Quota]]
"""The quotas on horizontal dominoes, vertical dominoes and monominoes."""

NO_QUOTAS: Quotas = ([], [], [])


def force(frame: Frame, options: Options, rounds: int = -1, single: int = 0) -> Options | None:
    """Lay each domino that is the last option of a square or a point; None if they clash.

    It stops after `rounds` rounds, or when nothing changes. Points in `single` may have only one domino.
    """
    squares, points, stride = frame.squares, frame.points, frame.stride
    h, v, m = options
    while rounds:
        rounds -= 1
        right, lower = h << 1, v << stride
        across, down = h | right, v | lower
        either = across | down
        if either | m != squares:
            return None
        last = squares ^ (h & right | v & lower | across & down | either & m)
        below, after = h >> stride, v >> 1
        across, down = h | below, v | after
        if (across | down) & points != points:
            return None
        lone = points ^ points & (h & below | v & after | across & down)
        laid_h = h & (last | last >> 1 | lone | lone << stride)
        laid_v = v & (last | last >> stride | lone | lone << 1)
        right, lower = laid_h << 1, laid_v << stride
        across, down = laid_h | right, laid_v | lower
        if laid_h & right or laid_v & lower or across & down:
            return None
        free = squares ^ (across | down)
        open_h, open_v = h & free & free >> 1, v & free & free >> stride
        if single:
            done = single & (laid_h | laid_h >> stride | laid_v | laid_v >> 1)
            open_h ^= open_h & (done | done << stride)
            open_v ^= open_v & (done | done << 1)
        h, v, m = after_round = open_h | laid_h, open_v | laid_v, m & free
        if after_round == options:
            break
        options = after_round
    return options


def count_off(frame: Frame, options: Options, quotas: Quotas) -> tuple[Options, Quotas] | None:
    """Apply every quota once; None if one cannot be met. Also returns the quotas that are still open.

    A quota that is met rules out its other places. One with no place to spare fills them all.
    """
    kept, needed, still_open = [], [], []
    for possible, laid, group in zip(options, frame.laid(options), quotas, strict=True):
        drop = fill = 0
        rest = []
        for quota in group:
            mask, number = quota
            places = possible & mask
            spare = places.bit_count() - number
            if spare > 0:
                missing = number - (laid & mask).bit_count()
                if missing > 0:
                    rest.append(quota)
                elif missing:
                    return None
                else:
                    drop |= places
            elif spare:
                return None
            else:
                fill |= places
        drop ^= drop & laid
        if drop & fill:
            return None
        kept.append(possible ^ drop)
        needed.append(fill)
        still_open.append(rest)
    h, v, m = needed
    if frame.contested((h, v, m)):
        return None
    return frame.lay((kept[0], kept[1], kept[2]), (h, v, m)), (still_open[0], still_open[1], still_open[2])


def settle(frame: Frame, options: Options, quotas: Quotas, single: int = 0) -> tuple[Options, Quotas] | None:
    """Apply the rule and the quotas until nothing more follows; None if they clash."""
    while forced := force(frame, options, -1, single):
        if not any(quotas):
            return forced, quotas
        counted = count_off(frame, forced, quotas)
        if counted is None or counted[0] == forced:
            return counted
        options, quotas = counted
    return None
