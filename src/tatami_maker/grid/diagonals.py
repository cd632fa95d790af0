"""The coverings of a rectangle, one diagonal at a time, with polynomially many states.

Call a square *rising* if its partner lies north or east of it, and *falling* if south or west. A monomino on the
boundary counts as a domino that sticks out of the board. The point between two neighbours on a diagonal that runs
from south-west to north-east lies on a domino's long side just when the lower square rises or the upper one falls.
So the tatami rule says that each such diagonal is rising squares, then at most one monomino (a vortex), then
falling squares. It has one *split*, and a split inside the board is a bidimer or a vortex.

The sweep takes the diagonals from the north-west corner on, and chooses each one's split. A square that no earlier
domino covers must then start a domino eastwards if it rises, and southwards if it falls:

      . . . f        f = falling, next square south        A mask has a bit for each row, and
      . . f s        r = rising, next square east          stands for that row's square on the
      . r e .                                              diagonal. Falling rows come first.
      r e . .

Rising and falling squares in turn make a staircase. One that begins on the north or west side is *loose*: it may
or may not begin with a monomino, which decides whether all its dominoes lie or stand. Those choices are what make
the coverings exponentially many. The sweep leaves each open until the staircase ends, where its length settles
it. What is left in a state is only where the last rays run, since rays cannot cross.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from tatami_maker.grid.bitboard import bits
from tatami_maker.support.deadline import Deadline

_State = tuple[int, int, int, int]
"""The rows with a domino sticking out east, and south; and with a loose staircase heading east, and south."""

PLAIN, VORTEX, STUB = range(3)
"""Whether a link lays a monomino at its split, or on the east or south side (a stub)."""

_LINK_FIELDS = 6


@dataclass(frozen=True)
class Passage:
    """The ways over one diagonal, from the states before it to the `size` states after it, all by number."""

    size: int
    numbers: array  # The links' fields, one after another: a board of 100x100 has 1.7 million links.

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        """Each link's source, target, monominoes, vertical dominoes, split and `PLAIN`, `VORTEX` or `STUB`."""
        return zip(*[iter(self.numbers)] * _LINK_FIELDS, strict=True)

    def into(self, target: int) -> Iterator[array]:
        """The links that lead to one state."""
        targets, at = self.numbers[1::_LINK_FIELDS], -1
        for _ in range(targets.count(target)):
            at = targets.index(target, at + 1)
            yield self.numbers[at * _LINK_FIELDS : (at + 1) * _LINK_FIELDS]


def _ended(number: int, rising: int, falling: int, turned: bool) -> tuple[int, int]:
    """The monominoes and vertical dominoes of the loose staircases that end on these rows of a diagonal.

    One that ends rising has only vertical dominoes, and one that ends falling only horizontal ones. It begins
    with a monomino if its length is odd: if it comes from the north and ends rising, or from the west and falling.
    """
    from_north = (1 << number // 2 + 1) - 1
    small = (rising & from_north).bit_count() + (falling & ~from_north).bit_count()
    rows = (bit.bit_length() - 1 for bit in bits(falling if turned else rising))
    if turned:
        return small, sum(min(row + 1, number - row) for row in rows)
    return small, sum(min(row, number - row + 1) for row in rows)


class _Diagonal:
    """The squares with row + column = `number`."""

    def __init__(self, rows: int, columns: int, number: int, turned: bool) -> None:
        self.number, self.turned = number, turned
        self.first, self.last = max(0, number - columns + 1), min(number, rows - 1)
        self.squares = (2 << self.last) - (1 << self.first)
        # Its square on each side of the board, if it has one. In a corner a monomino sticks out north or east,
        # unless it can only stick out south or west.
        self.north = int(self.first == 0)
        self.east = 1 << self.first if number >= columns - 1 else 0
        self.west = 1 << self.last if 0 < number < rows else 0
        self.south = 1 << self.last if number >= rows - 1 else 0
        self.is_last = number == rows + columns - 2
        self._ended = cache(partial(_ended, turned=turned))

    def _splits(self, east: int, south: int, from_west: int, from_north: int) -> list[tuple[int, int]]:
        """The first row that does not fall, and whether it is a vortex, for each split that has a future.

        With dominoes out both east and south, the next diagonal would have to fall below where it rises: two
        rays are about to cross. So all the falling squares must continue from the west, or all the rising ones
        from the north.
        """
        first, last = self.first, self.last
        least, most = east.bit_length() or first, (south & -south).bit_length() or last + 1
        unmet = self.squares & ~from_west
        met_west = (unmet & -unmet).bit_length() - 1 if unmet else last + 1
        met_north = (self.squares & ~from_north).bit_length()
        # Most states lie along a ray, and leave no choice.
        if met_west < least and met_north > last and not south:
            return [(last + 1, PLAIN)]
        if met_west == least == first and met_north > most:
            return [(first, PLAIN)]
        low, high = range(least, min(most, met_west) + 1), max(least, met_west + 1)
        splits = [(row, PLAIN) for row in (*low, *range(max(high, met_north), most + 1))]
        vortices, inner = (*low, *range(max(high, met_north - 1), most)), range(first + 1, min(most, last))
        return splits + [(row, VORTEX) for row in vortices if row in inner]

    def _endings(self, state: _State, rises: bool) -> list[tuple[int, int, int]]:
        """The tiles with which the staircase that meets the east or south side can end, and if one is a stub."""
        east, south, loose_east, loose_south = state
        number, ended = self.number, self._ended
        if rises:
            if not self.east or self.east & south << 1:
                return [(0, 0, PLAIN)]
            if not self.east & loose_south << 1:
                return [(1, 0, STUB)]
            whole, short = ended(number, self.east, 0), ended(number - 1, 0, self.east >> 1)
        else:
            if not self.south or self.south & east:
                return [(0, 0, PLAIN)]
            if not self.south & loose_east:
                return [] if self.is_last else [(1, 0, STUB)]
            whole, short = ended(number, 0, self.south), ended(number - 1, self.south, 0)
            if self.is_last:
                return [(*whole, PLAIN)]
        return [(*whole, PLAIN), (short[0] + 1, short[1], STUB)]

    def cross(self, states: list[_State], clock: Deadline) -> tuple[Passage, list[_State]]:
        """Every way over this diagonal from each of the states, and the states that they lead to."""
        squares, first, stop, before = self.squares, self.first, self.last + 1, self.number - 1
        north, west, on_east, on_south = self.north, self.west, ~self.east, ~self.south
        ended = self._ended
        reached: dict[_State, int] = {}
        numbers: list[int] = []
        for source, state in enumerate(states):
            if source % 4096 == 0:
                clock.check()
            east, south, loose_east, loose_south = state
            from_west, from_north = east | loose_east, (south | loose_south) << 1
            sticking_out = (east if self.turned else south).bit_count()
            for split, vortex in self._splits(east, south, from_west, from_north):
                falling, rising = squares & (1 << split) - 1, squares & -(1 << split + vortex)
                after = (
                    rising & ~(from_north | north) & on_east,
                    falling & ~(from_west | west) & on_south,
                    rising & (loose_south << 1 | north) & on_east,
                    falling & (loose_east | west) & on_south,
                )
                target = reached.setdefault(after, len(reached))
                small, upright = ended(before, loose_east & ~falling, loose_south & ~(rising >> 1))
                upright += sticking_out
                if first < split < stop:
                    numbers.extend((source, target, small + vortex, upright, split, vortex))
                    continue
                for more_small, more_upright, stub in self._endings(state, split == first):
                    numbers.extend((source, target, small + more_small, upright + more_upright, split, stub))
        return Passage(len(reached), array("i", numbers)), list(reached)


def passages(rows: int, columns: int, clock: Deadline, *, turned: bool) -> Iterator[Passage]:
    """One passage for each diagonal. The paths through them, from state 0 to state 0, are the coverings.

    The board needs 2 <= `rows` <= `columns`. If it was `turned` for that, its horizontal dominoes count as vertical.
    """
    states: list[_State] = [(0, 0, 0, 0)]
    steady = None
    for number in range(rows + columns - 1):
        clock.advance(number, rows + columns - 1)
        if steady and number < columns - 1:
            yield steady
            continue
        passage, following = _Diagonal(rows, columns, number, turned).cross(states, clock)
        # Far from both ends of a long board, every diagonal is like the one before.
        if 2 * rows < number < columns - 1 and set(following) == set(states):
            steady = passage = _renumbered(passage, following, states)
        else:
            states = following
        yield passage


def _renumbered(passage: Passage, states: list[_State], order: list[_State]) -> Passage:
    places = {state: place for place, state in enumerate(order)}
    numbers = passage.numbers[:]
    numbers[1::_LINK_FIELDS] = array("i", (places[states[target]] for target in numbers[1::_LINK_FIELDS]))
    return Passage(passage.size, numbers)
