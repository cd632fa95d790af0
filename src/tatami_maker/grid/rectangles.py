"""Counting and listing the coverings of an empty rectangle in polynomial time, from `diagonals.passages`."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tatami_maker.grid.board import Grid, TileSet, transpose
from tatami_maker.grid.decision_diagram import out_of_memory
from tatami_maker.grid.diagonals import STUB, VORTEX, Passage, passages
from tatami_maker.support.deadline import Deadline

_MAX_BITS = 8 * 350_000_000  # Of one diagonal's counts; two diagonals are held at a time.


def _paths(steps: Iterable[Passage], clock: Deadline) -> Iterator[list[int]]:
    """After each diagonal, the number of ways to reach each state."""
    ways = [1]
    for passage in steps:
        clock.check()
        before, ways = ways, [0] * passage.size
        for source, target, _, _, _, _ in passage:
            ways[target] += before[source]
        yield ways


class Rectangle:
    """A board with both sides 2 or more, and the numbers of monominoes and vertical dominoes asked for, if any.

    Both numbers go into one *tally*, `monominoes * weight + vertical`. All ways to one state have covered equally
    many squares, so their monominoes differ by even numbers, and `weight` need be only half the range of `vertical`.
    """

    def __init__(self, rows: int, columns: int, monominoes: int | None, vertical: int | None) -> None:
        self._turned, self._area = rows > columns, rows * columns
        self._rows, self._columns = sorted((rows, columns))
        self._possible = (monominoes or 0) + 2 * (vertical or 0) <= self._area and (
            monominoes is None or (self._area - monominoes) % 2 == 0
        )
        self._by_vertical = vertical is not None
        self._weight = 0 if monominoes is None else self._area // 4 + 1 if self._by_vertical else 1
        self._goal = (monominoes or 0) * self._weight + (vertical or 0)

    def _passages(self, clock: Deadline) -> Iterator[Passage]:
        return passages(self._rows, self._columns, clock, turned=self._turned)

    def _tallies(self, clock: Deadline) -> tuple[int, int]:
        """The count for each tally up to the goal, as the digits of one integer, and the bits in a digit.

        Most states have one way in and one way out, so each keeps its lowest tally apart from its digits, and
        such a step copies nothing.
        """
        steps = list(self._passages(clock))
        digit = 8 * (max(max(ways) for ways in _paths(steps, clock)).bit_length() // 8 + 1)
        weight, goal, by_vertical = self._weight, self._goal, self._by_vertical
        lowest, digits = [0], [1]
        for done, passage in enumerate(steps):
            clock.advance(done, len(steps), "sorting the coverings by their tiles")
            lowest_before, digits_before, held = lowest, digits, 0
            lowest, digits = [0] * passage.size, [0] * passage.size
            for source, target, small, upright, _, _ in passage:
                new, tally = digits_before[source], lowest_before[source] + small * weight
                if by_vertical:
                    tally += upright
                if not new or tally > goal:
                    continue
                if new.bit_length() > (goal - tally + 1) * digit:
                    new &= (1 << (goal - tally + 1) * digit) - 1
                if old := digits[target]:
                    clock.check()
                    rise = (tally - lowest[target]) * digit
                    new = old + (new << rise) if rise >= 0 else (old << -rise) + new
                    tally = min(tally, lowest[target])
                lowest[target], digits[target] = tally, new
                held += new.bit_length() - old.bit_length()
                if held > _MAX_BITS:
                    raise out_of_memory()
        return digits[0] << lowest[0] * digit, digit

    def count(self, clock: Deadline) -> int:
        """How many coverings have the tiles asked for."""
        if not self._possible:
            return 0
        if self._weight or self._by_vertical:
            digits, digit = self._tallies(clock)
            return digits >> self._goal * digit
        total = 0
        for ways in _paths(self._passages(clock), clock):
            total = ways[0]
        return total

    @classmethod
    def census(cls, rows: int, columns: int, clock: Deadline) -> Counter[TileSet]:
        """How many coverings use each set of tiles."""
        area = rows * columns
        everything = cls(rows, columns, area, area // 2)
        digits, digit = everything._tallies(clock)
        data = digits.to_bytes(digits.bit_length() // 8 + 1, "little")
        size = digit // 8
        weight = everything._weight
        found: Counter[TileSet] = Counter()
        for tally in range(len(data) // size + 1):
            if ways := int.from_bytes(data[tally * size : (tally + 1) * size], "little"):
                pairs, vertical = divmod(tally - area % 2 * weight, 2 * weight)
                found[TileSet(2 * pairs + area % 2, vertical, area // 2 - pairs - vertical)] = ways
        return found

    def _gain(self, small: int, upright: int) -> int:
        return small * self._weight + (upright if self._by_vertical else 0)

    def coverings(self, clock: Deadline) -> Iterator[Grid]:
        """The coverings that `count` counts, traced back from the last diagonal."""
        if not self._possible:
            return
        steps, within, held = list(self._passages(clock)), (2 << self._goal) - 1, 0
        reachable = [[1]]  # Before each diagonal, for each state, a bit for each tally that it can have.
        for passage in steps:
            clock.check()
            tallies = [0] * passage.size
            for source, target, small, upright, _, _ in passage:
                tallies[target] |= reachable[-1][source] << self._gain(small, upright) & within
            reachable.append(tallies)
            held += sum(map(int.bit_length, tallies))
            if held > _MAX_BITS:
                raise out_of_memory()
        stack: list[tuple[int, int, tuple[tuple[int, int], ...]]] = [(0, self._goal, ())]
        while stack:
            clock.check()
            state, tally, choices = stack.pop()
            number = len(steps) - 1 - len(choices)
            if number < 0:
                covering = self._covering(choices)
                yield transpose(covering) if self._turned else covering
                continue
            for source, _, small, upright, split, monomino in steps[number].into(state):
                before = tally - self._gain(small, upright)
                if before >= 0 and reachable[number][source] >> before & 1:
                    stack.append((source, before, (*choices, (split, monomino))))

    def _covering(self, choices: tuple[tuple[int, int], ...]) -> Grid:
        """The covering with these splits and monominoes, from the last diagonal to the first."""
        rows, columns = self._rows, self._columns
        letters = [["o"] * columns for _ in range(rows)]
        for number, (split, monomino) in zip(reversed(range(rows + columns - 1)), choices, strict=True):
            first, last = max(0, number - columns + 1), min(number, rows - 1)
            alone = min(split, last) if monomino in (VORTEX, STUB) else None
            for row in range(first, last + 1):
                column = number - row
                if row == alone or letters[row][column] != "o":
                    continue
                if row >= split and row > 0:
                    letters[row - 1][column], letters[row][column] = "^", "v"
                elif row < split and column > 0:
                    letters[row][column - 1], letters[row][column] = "<", ">"
        return tuple(map("".join, letters))
