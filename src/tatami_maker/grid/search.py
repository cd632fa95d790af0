"""Backtracking over what `propagation` leaves open."""

from collections.abc import Callable, Iterator

from tatami_maker.grid.bitboard import Frame, Options
from tatami_maker.grid.propagation import Quotas, settle
from tatami_maker.support.deadline import Deadline


class GaveUp(Exception):
    """A search met more dead ends than it was allowed."""


def search(
    frame: Frame,
    options: Options,
    quotas: Quotas,
    clock: Deadline,
    *,
    patience: int = -1,
    single: int = 0,
    arrange: Callable[[list[Options]], list[Options]] = list,
) -> Iterator[Options]:
    """Every covering within the options, lazily. Raises `GaveUp` after `patience` dead ends.

    `arrange` puts the tiles that could cover a square in the order to try them.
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
        tiles = frame.over(options, frame.next_square(contested, frame.served(frame.laid(options))))
        stack += [(frame.lay(options, tile), quotas) for tile in reversed(arrange(tiles))]
