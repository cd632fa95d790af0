"""Choosing where to look ahead: the place that takes the fewest trials, and gives the most for them."""

from collections.abc import Iterator
from itertools import islice

from tatami_maker.grid.bitboard import Options, bits, each, holds, union, without
from tatami_maker.grid.propagation import NO_QUOTAS, count_off, force, settle
from tatami_maker.puzzles.grading import clashes
from tatami_maker.puzzles.reasoning.moves import Move
from tatami_maker.puzzles.reasoning.position import Demand, Fact, Position, size
from tatami_maker.support.deadline import Deadline

MOST_TRIALS = 4
"""Five tiles can cover a square, so no look-ahead tries more than four."""

_RULING_DEPTH = 8  # A typical long trial. Measuring each would double the cost of finding them all.
_COMPARED = 8  # Look-aheads to find before taking the best.


class LookaheadSearch:
    """The look-aheads at a position where nothing is forced.

    The tiles of a known `solution` cannot fail, so they are not tried. `budget` caps the trials that are.
    """

    def __init__(
        self, position: Position, solution: Options, clock: Deadline, budget: int | None = None
    ) -> None:
        self._position, self._clock, self._budget = position, clock, budget
        self._safe = solution  # Tiles that are known not to fail.
        self._setting, self._lattice = position.setting, position.setting.lattice
        self._options = union(position.options(), position.laid)
        counted = count_off(self._lattice, self._options, self._setting.quotas)
        self._quotas = counted[1] if counted else NO_QUOTAS
        self._verdicts: dict[tuple[Options, bool], bool] = {}

    def _fails(self, tile: Options, short: bool) -> bool:
        if holds(self._safe, tile):
            return False
        if (tile, short) not in self._verdicts:
            self._clock.check()
            self._verdicts[tile, short] = self._verdicts.get((tile, True)) or self._try(tile, short)
        return self._verdicts[tile, short]

    def _try(self, tile: Options, short: bool) -> bool:
        lattice = self._lattice
        if short:
            return clashes(lattice, self._options, self._quotas, tile, short=True)
        settled = settle(lattice, lattice.lay(self._options, tile), self._quotas)
        if settled:  # What a harmless tile forces is harmless too.
            self._safe = union(self._safe, lattice.laid(settled[0]))
        return settled is None

    def _depth(self, tile: Options) -> int:
        """The rounds of forced tiles that a failing tile takes to clash."""
        lattice, quotas, rounds = self._lattice, self._quotas, 0
        options: Options | None = lattice.lay(self._options, tile)
        while options:
            rounds += 1
            if any(quotas):
                options, quotas = count_off(lattice, options, quotas) or (None, NO_QUOTAS)
            options = options and force(lattice, options, 1)
        return rounds

    def _gain(self, tiles: Options) -> int:
        """The squares that are settled once some tiles are laid; all of them if that ends in a clash."""
        settled = settle(self._lattice, self._lattice.lay(self._options, tiles), self._quotas)
        return (self._position.free & ~(self._lattice.contested(settled[0]) if settled else 0)).bit_count()

    def _needs(self, trials: int, short: bool) -> Iterator[Demand]:
        """The needs that have this many ways to spare, those at the edge first."""
        position, edge = self._position, self._setting.edge
        squares, points = (position.by_ways(what, most=trials + 1)[-1] for what in ("square", "point"))
        yield from (Demand("square", bit) for bit in bits(squares & edge))
        yield from (Demand("square", bit) for bit in bits(squares & ~edge))
        yield from (Demand("point", bit) for bit in bits(points))
        if not short:  # The medium grade has no look-ahead that starts from a count.
            for count, missing in position.unmet:
                if (position.options()[count.kind] & count.mask).bit_count() == missing + trials:
                    yield Demand("count", quota=count)

    def _failing(self, need: Demand, trials: int, short: bool) -> list[Options] | None:
        ways = self._position.ways(need)
        doubtful = without(ways, self._safe)
        failing, spare = [], size(doubtful) - trials
        for tile in each(doubtful):
            if spare < 0:
                break
            if self._fails(tile, short):
                failing.append(tile)
            else:
                spare -= 1
        if spare < 0:
            return None
        # If every way fails, the longest is left for the main line to follow.
        return failing if len(failing) == trials else sorted(failing, key=self._depth)[:trials]

    def find(self, trials: int, *, short: bool) -> Iterator[Move]:
        """The look-aheads that lay a tile after exactly this many trials."""
        position, seen = self._position, set()
        for need in self._needs(trials, short):
            if self._budget is not None and len(self._verdicts) >= self._budget:
                return
            failing = self._failing(need, trials, short)
            if failing is None:
                continue
            narrowed = position.excluding(union(*failing))
            left = narrowed.ways(need)
            if self._lattice.contested(left) or (key := (left, *failing)) in seen:
                continue
            seen.add(key)
            facts = tuple(Fact(need, tile, narrowed) for tile in each(left))
            depth = sum(map(self._depth, failing))
            yield Move(
                "look-ahead", position, position.after(left), facts, failing=tuple(failing), short=short,
                depth=depth,
            )  # fmt: skip

    def _price(self, move: Move) -> float:
        gain = self._gain(without(move.after.laid, move.before.laid))
        return float((move.depth + 2) / gain**0.5)

    def best(self, trials: int, *, short: bool) -> Move | None:
        """Of the first few such look-aheads, the one that settles most for the least work."""
        return min(islice(self.find(trials, short=short), _COMPARED), key=self._price, default=None)

    def rulings(self) -> list[Move]:
        """A move for each tile that fails, which only rules it out."""
        position, moves = self._position, []
        for tile in each(position.options()):
            if self._fails(tile, short=False):
                after = position.excluding(tile)
                moves.append(Move("rule out", position, after, failing=(tile,), depth=_RULING_DEPTH))
        return moves
