"""Backtracking over what `propagation` leaves open."""

from collections.abc import Callable, Iterator

from tatami_maker.grid.bitboard import Frame, Options, without
from tatami_maker.grid.propagation import Quotas, settle
from tatami_maker.support.deadline import Deadline


class GaveUp(Exception):
    """A search met more dead ends than it was allowed."""


def _middle_point(frame: Frame, options: Options, waiting: int) -> int:
    """Of the `waiting` points that exactly two dominoes could serve, one near the middle; 0 if there is none."""
    h, v, _ = options
    below, after = h >> frame.stride, v >> 1
    two = waiting & ~(h ^ below ^ v ^ after) & ~(h & below & v & after)
    middle = (two.bit_length() + (two & -two).bit_length()) // 2
    later = two & -(1 << middle >> 1)
    return later & -later


def search(
    frame: Frame,
    options: Options,
    quotas: Quotas,
    clock: Deadline,
    *,
    patience: int = -1,
    single: int = 0,
    arrange: Callable[[list[Options]], list[Options]] = list,
    points_first: bool = False,
) -> Iterator[Options]:
    """Every covering within the options, lazily. Raises `GaveUp` after `patience` dead ends.

    `arrange` puts the tiles that could cover a square in the order to try them. `points_first` branches on a
    point with two ways where it can, which takes about half the tries when there are quotas to meet.
    """
    stack = [(options, quotas)]
    while stack:
        clock.check()
        settled = settle(frame, *stack.pop(), single)
        if settled is None:
            patience -= 1
            if not patience:
                raise GaveUp
            continue
        options, quotas = settled
        contested = frame.contested(options)
        if not contested:
            yield options
            continue
        served = frame.served(frame.laid(options))
        if points_first and (point := _middle_point(frame, options, frame.points ^ served)):
            one, other = frame.beside(options, point)
            stack += [(frame.lay(without(options, one), other), quotas), (frame.lay(options, one), quotas)]
            continue
        tiles = frame.over(options, frame.next_square(contested, served))
        stack += [(frame.lay(options, tile), quotas) for tile in reversed(arrange(tiles))]
