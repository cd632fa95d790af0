"""A board part of the way through, and the facts that can be read off it without trying anything."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, bits, each, union, without
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.counts import Count, counts_of

BY_RULE, BY_CLUES, BY_SHARING = range(3)
"""How much a fact rests on: the tiles alone; single clues too; shared counts and tiles ruled out earlier too."""


class Demand(NamedTuple):
    """Something that only some tiles can meet: a square to cover, a point to keep legal, or a count."""

    what: Literal["square", "point", "count"]
    bit: int = 0
    quota: Count | None = None


class Fact(NamedTuple):
    """A need that only `tile` can meet at a position. With no tile it cannot be met, and is a clash."""

    need: Demand
    tile: Options
    position: "Position"


def only(kind: int, mask: int) -> Options:
    """A mask of places as tiles of one kind."""
    return mask if kind == 0 else 0, mask if kind == 1 else 0, mask if kind == 2 else 0


def size(tiles: Options) -> int:
    """How many tiles there are."""
    return tiles[0].bit_count() + tiles[1].bit_count() + tiles[2].bit_count()


class Setting:
    """What stays the same while a puzzle is solved."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.lattice = lattice = Lattice(puzzle.board)
        h, v, m = lattice.placements
        self.placements: Options = (h, v, m if puzzle.kind.has_monominoes else 0)
        self.counts = counts_of(puzzle, lattice)
        self.quotas = model(puzzle, lattice).quotas
        squares, stride = lattice.squares, lattice.stride
        self.edge = squares & ~(squares << 1 & squares >> 1 & squares << stride & squares >> stride)
        self.start = Position(self, lattice.given)


class Position:
    """The tiles that are laid, and those that a look-ahead has ruled out. All else is worked out from them."""

    def __init__(self, setting: Setting, laid: Options, ruled_out: Options = NOTHING) -> None:
        self.setting, self.laid, self.ruled_out = setting, laid, ruled_out
        lattice = setting.lattice
        self.free = free = lattice.squares ^ lattice.covered(laid)
        self.waiting = lattice.points ^ lattice.served(laid)
        self.fitting: Options = (
            free & free >> 1,
            free & free >> lattice.stride,
            free & setting.placements[2],
        )

    def after(self, tiles: Options) -> "Position":
        """The position with more tiles laid."""
        return Position(self.setting, union(self.laid, tiles), self.ruled_out)

    def excluding(self, tiles: Options) -> "Position":
        """The position with more tiles ruled out."""
        return Position(self.setting, self.laid, union(self.ruled_out, tiles))

    def missing(self, count: Count) -> int:
        """How many more tiles a count asks for."""
        return count.number - (self.laid[count.kind] & count.mask).bit_count()

    @cached_property
    def _tallies(self) -> tuple[list[Count], list[tuple[Count, int]]]:
        met, unmet, laid = [], [], self.laid
        for count in self.setting.counts:
            if missing := count.number - (laid[count.kind] & count.mask).bit_count():
                unmet.append((count, missing))
            else:
                met.append(count)
        return met, unmet

    @property
    def met(self) -> list[Count]:
        """The counts that have all their tiles, the plainest first."""
        return self._tallies[0]

    @property
    def unmet(self) -> list[tuple[Count, int]]:
        """The other counts, each with how many tiles it lacks."""
        return self._tallies[1]

    @cached_property
    def _narrowed(self) -> tuple[Options, Options]:
        closed = [0, 0, 0], [0, 0, 0]
        for count in self.met:
            closed[count.shared][count.kind] |= count.mask
        (h, v, m), (shared_h, shared_v, _) = closed
        by_clues = without(self.fitting, (h, v, m))
        return by_clues, without(by_clues, union((shared_h, shared_v, 0), self.ruled_out))

    def options(self, level: int = BY_SHARING) -> Options:
        """The tiles that could still be laid, as far as reasons up to `level` can tell."""
        return self.fitting if level == BY_RULE else self._narrowed[level - 1]

    def by_ways(self, what: str, level: int = BY_SHARING, most: int = 1) -> list[int]:
        """The open squares, or the waiting points, that have no option, one option, and so on up to `most`."""
        (h, v, m), stride = self.options(level), self.setting.lattice.stride
        if what == "square":
            exactly, masks = [self.free] + [0] * most, [h, h << 1, v, v << stride, m]
        else:
            exactly, masks = [self.waiting] + [0] * most, [h, h >> stride, v, v >> 1]
        for mask in masks:
            for ways in range(most, 0, -1):
                exactly[ways] = exactly[ways] & ~mask | exactly[ways - 1] & mask
            exactly[0] &= ~mask
        return exactly

    def ways(self, need: Demand, among: Options | None = None) -> Options:
        """The tiles that would meet a need, of the options or of `among`."""
        (h, v, m), bit, stride = among or self.options(), need.bit, self.setting.lattice.stride
        if need.quota:
            return only(need.quota.kind, (h, v, m)[need.quota.kind] & need.quota.mask)
        if need.what == "square":
            return h & (bit | bit >> 1), v & (bit | bit >> stride), m & bit
        return h & (bit | bit << stride), v & (bit | bit << 1), 0

    def forced_at(self, what: Literal["square", "point"], level: int, within: int = -1) -> Iterator[Fact]:
        """The tiles that are the last option of a square or a point."""
        for bit in bits(self.by_ways(what, level)[1] & within):
            need = Demand(what, bit)
            yield Fact(need, self.ways(need, self.options(level)), self)

    def forced_by_counts(self, level: int) -> Iterator[Fact]:
        """The tiles of each count that has no place to spare."""
        options = self.options(level)
        for count, missing in self.unmet:
            places = options[count.kind] & count.mask
            if places.bit_count() == missing and (level == BY_SHARING or not count.shared):
                for tile in each(only(count.kind, places)):
                    yield Fact(Demand("count", quota=count), tile, self)

    def forced(self, level: int) -> Iterator[Fact]:
        """Every tile that reasons up to `level` force."""
        yield from self.forced_at("point", level)
        yield from self.forced_at("square", level)
        if level != BY_RULE:
            yield from self.forced_by_counts(level)

    def clashes(self) -> Iterator[Fact]:
        """Every need that cannot be met, the plainest first. Some come more than once."""
        if every := list(self._clashes_by(BY_SHARING)):  # Lower levels can only see some of these.
            yield from self._clashes_by(BY_RULE)
            yield from self._clashes_by(BY_CLUES)
            yield from every

    def _clashes_by(self, level: int) -> Iterator[Fact]:
        if level != BY_RULE:
            options = self.options(level)
            for count, missing in self.unmet:
                room = (options[count.kind] & count.mask).bit_count()
                if not 0 <= missing <= room and (level == BY_SHARING or not count.shared):
                    yield Fact(Demand("count", quota=count), NOTHING, self)
        for what in ("point", "square"):
            for bit in bits(self.by_ways(what, level, 0)[0]):
                yield Fact(Demand(what, bit), NOTHING, self)
