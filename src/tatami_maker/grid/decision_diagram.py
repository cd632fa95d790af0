"""All the coverings of a board as the paths through one graph.

A node is what is left to do once every forced tile is laid: the squares still free, and the points that still
need a domino. Different beginnings that leave the same remainder share a node. Because rays are traced to
their ends at once (`Frame.next_square`), a board needs far fewer nodes than a row-by-row transfer
needs states. Only a window of rows is looked at, so a step costs the same however long the board.
"""

import heapq
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tatami_maker.errors import LimitError
from tatami_maker.grid.bitboard import NOTHING, Frame, Lattice, Options
from tatami_maker.grid.board import Grid
from tatami_maker.grid.propagation import force
from tatami_maker.support.deadline import Deadline

MAX_WAITING_BYTES = 400_000_000

START, END = 0, -1
"""The nodes at which every path begins and ends."""

_State = tuple[
    int, int, int
]  # The window's top row; from that row on, the squares covered and points served.


class Node(NamedTuple):
    """A node, and for each way on from it the next node and the tiles laid. Their masks begin at row `top`."""

    number: int
    top: int
    edges: list[tuple[int, Options]]


class _Window:
    """The rows in which a step works. Squares of the last row may yet be covered from below."""

    def __init__(self, rows: Grid, monominoes: bool) -> None:
        self.lattice = Lattice(rows)
        self.start = self.lattice.start(monominoes=monominoes)
        self.depth = len(rows) - 1
        self.firm = (1 << self.depth * self.lattice.stride) - 1

    def steps(self, covered: int, served: int) -> Iterator[tuple[Options, int, int, int]]:
        """Each way on: the tiles laid, the rows finished, and what is then covered and served."""
        lattice, firm, stride = self.lattice, self.firm, self.lattice.stride
        free, served_here = lattice.squares & ~covered, lattice.points & served
        frame = Frame(free, lattice.points ^ served_here, stride)
        h, v, m = frame.placements
        options = (h & self.start[0], v & self.start[1], m & (self.start[2] | ~firm))
        square = lattice.next_square(free, served_here, firm)
        for tile in frame.over(options, square) if square & firm else [NOTHING]:
            if forced := force(frame, frame.lay(options, tile)):
                h, v, m = frame.laid(forced)
                laid = (h, v, m & firm)
                under = frame.covered(laid)
                left = free ^ under
                rows = min(((left & -left).bit_length() - 1) // stride, self.depth) if left else self.depth
                shift = rows * stride
                now_covered = covered | under
                now_served = served | lattice.served(laid) | h
                yield laid, rows, now_covered >> shift, now_served >> shift


def nodes(board: Grid, clock: Deadline, *, monominoes: bool = True) -> Iterator[Node]:
    """The graph of a board's completions, each node after all that lead to it. Narrow boards go fastest."""
    width = len(board[0])
    depth = width + 2  # A ray meets a side within this many rows.
    blank = "#" * width

    @cache
    def window_of(rows: Grid) -> _Window:
        return _Window(rows, monominoes)

    @cache
    def window_at(top: int) -> _Window:
        rows = board[top : top + depth + 1]
        return window_of(rows if len(rows) > depth else (*rows, blank))

    stride = width + 1
    most_waiting = MAX_WAITING_BYTES // (300 + depth * stride // 4)
    waiting: dict[_State, int] = {(0, 0, 0): START}
    queue = [(0, 0, (0, 0, 0))]
    made = reached = 0
    while queue:
        top, _, state = heapq.heappop(queue)
        if top > reached:
            reached = top
            clock.advance(top, len(board))
        clock.check()
        edges = []
        for laid, rows, covered, served in window_at(top).steps(*state[1:]):
            after = (top + rows, covered, served)
            if after[0] >= len(board):
                edges.append((END, laid))
                continue
            if after not in waiting:
                made += 1
                waiting[after] = made
                heapq.heappush(queue, (after[0], covered.bit_count(), after))
            edges.append((waiting[after], laid))
        if len(waiting) > most_waiting:
            raise out_of_memory()
        yield Node(waiting.pop(state), top, edges)


def out_of_memory() -> LimitError:
    """The error for a count that would need about a gigabyte or more."""
    return LimitError("the search ran out of memory, so the answer is unknown", "use a smaller board")
