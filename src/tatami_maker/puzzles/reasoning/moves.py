"""The plainest idea that lays a tile with no look-ahead, followed as far as that one idea goes."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from tatami_maker.grid.bitboard import NOTHING, Options, holds, union
from tatami_maker.grid.propagation import force
from tatami_maker.grid.rays import Floor, Link, Source
from tatami_maker.puzzles.reasoning.position import BY_CLUES, BY_RULE, BY_SHARING, Demand, Fact, Position

EVERY_TILE: Options = (-1, -1, -1)

_POINTS_COMPARED = 12  # Forced points to search for a ray before settling for bricks.
_FACTS_COMPARED = 12  # Tiles forced by clues to compare for the one that leads furthest.
_MOST_TILES = 2500  # In one move. Each fact holds masks as large as the board, so this bounds the memory.
_WORTH_THE_EDGE = 4  # Open squares. A single last tile needs no theorem.


class Move(NamedTuple):
    """One idea, as masks. `idea` is a key of `ideas.IDEAS`."""

    idea: str
    before: Position
    after: Position
    facts: tuple[Fact, ...] = ()  # One for each tile that it lays, or the clash.
    source: Source | None = None
    rays: tuple[Link, ...] = ()  # The first link of each ray that it lengthens.
    failing: tuple[Options, ...] = ()  # The tiles that a look-ahead tries.
    short: bool = False  # Its trials are short in the sense of `grading`.
    depth: int = 0  # The rounds of forced tiles that its trials take, in all.


def _first_square(tile: Options) -> int:
    return (tile[0] | tile[1] | tile[2]).bit_length() - 1


class _Laying:
    """A move as it is built up, from tiles that are `allowed`."""

    def __init__(self, position: Position, allowed: Options) -> None:
        self.before = self.now = position
        self.facts: list[Fact] = []
        self.lattice, self._allowed = position.setting.lattice, allowed

    @property
    def floor(self) -> Floor:
        return Floor(self.lattice, self.now.laid)

    def lay(self, fact: Fact) -> bool:
        """Lay a fact's tile, unless it is not allowed or another has taken its place."""
        if len(self.facts) == _MOST_TILES or not (
            holds(self._allowed, fact.tile) and holds(self.now.fitting, fact.tile)
        ):
            return False
        self.facts.append(fact)
        self.now = self.now.after(fact.tile)
        return True

    def lay_all(self, facts: Iterable[Fact]) -> Options:
        return union(*(fact.tile for fact in facts if self.lay(fact)))

    def corners(self, tiles: Options) -> int:
        """The points that some tiles touch."""
        squares = self.lattice.covered(tiles)
        squares |= squares >> 1
        return squares | squares >> self.lattice.stride

    def follow(self, first: Link) -> None:
        """Lengthen a ray until it leaves the board or something is in its way."""
        *_, link = self.floor.links_from(first)
        while point := self.floor.point_ahead(link):
            link = link.next
            tile = self.floor.domino(link.head, link.head - link.along)
            if not (self.lay(Fact(Demand("point", point), tile, self.now)) or self.floor.has(link)):
                return

    def move(self, idea: str, source: Source | None = None, rays: Iterable[Link] = ()) -> Move:
        return Move(idea, self.before, self.now, tuple(self.facts), source, tuple(rays))


def _ray(fact: Fact, allowed: Options) -> Move | None:
    """If a forced domino is part of a ray: all of that ray, and of any others from the same feature."""
    laying = _Laying(fact.position, allowed)
    laying.lay(fact)
    pair = fact.position.laid[2] & laying.lattice.covered(_round(fact))
    if pair.bit_count() == 2:  # The domino lies along two monominoes, and a vee's rays begin at its ends.
        laying.lay_all(laying.now.forced_at("point", BY_RULE, laying.corners((0, 0, pair))))
    floor = laying.floor
    firsts = [floor.first_link(link) for link in floor.links_at(_first_square(fact.tile))]
    if not firsts:
        return None
    # The four features are those of a rectangle. Beside a blank, a ray may start or stop without one.
    source = next(filter(None, map(floor.source, firsts)), None) if laying.lattice.is_rectangle else None
    if source:
        while any(laying.lay_all(laying.now.forced_at("point", BY_RULE, laying.corners(source.tiles)))):
            pass
        firsts = laying.floor.rays_of(source)
    for first in firsts:
        laying.follow(first)
    new, floor = union(*(fact.tile for fact in laying.facts)), laying.floor
    longer = [first for first in dict.fromkeys(firsts) if holds(new, union(*floor.ray(first)))]
    if not source and all(len(floor.ray(first)) == 2 for first in longer):  # Two dominoes are no staircase.
        return None
    return laying.move(source.kind if source else "ray", source, longer)


def _round(fact: Fact) -> Options:
    """The four squares round a fact's point."""
    point = fact.need.bit
    return point | point << fact.position.setting.lattice.stride, 0, 0


def _bricks(fact: Fact, allowed: Options) -> Move:
    """A forced domino, and all that are then forced to lie the same way."""
    laying = _Laying(fact.position, allowed)
    same_way: Options = (-1, 0, 0) if fact.tile[0] else (0, -1, 0)
    new = laying.lay_all([fact])
    while any(new):
        beside = laying.now.forced_at("point", BY_RULE)
        new = laying.lay_all(one for one in beside if holds(same_way, one.tile))
    return laying.move("bricks" if len(laying.facts) > 1 else "point")


def _from_the_edge(position: Position) -> Move | None:
    """The rest of a rectangle whose edge is covered (Lemma 1), each tile checked to be forced."""
    setting = position.setting
    if (
        not setting.lattice.is_rectangle
        or position.free & setting.edge
        or not _WORTH_THE_EDGE <= position.free.bit_count() <= _MOST_TILES
    ):
        return None
    laying = _Laying(position, EVERY_TILE)
    while any(laying.lay_all(laying.now.forced(BY_RULE))):
        pass
    return None if laying.now.free or laying.now.waiting else laying.move("edge")


def _any_ray(position: Position, allowed: Options) -> Move | None:
    forced = (fact for fact in position.forced_at("point", BY_RULE) if holds(allowed, fact.tile))
    return next(filter(None, (_ray(fact, allowed) for fact in islice(forced, _POINTS_COMPARED))), None)


def _gaps(position: Position, allowed: Options, within: int = -1) -> Move | None:
    """The squares that only one tile fits, and those that this leaves so, until a ray begins."""
    laying = _Laying(position, allowed)
    while any(laying.lay_all(laying.now.forced_at("square", BY_RULE, within))):
        if _any_ray(laying.now, allowed):
            break
        within = -1
    return laying.move("only tile") if laying.facts else None


def _by_rule(position: Position, allowed: Options) -> Move | None:
    points = (fact for fact in position.forced_at("point", BY_RULE) if holds(allowed, fact.tile))
    return (
        (_from_the_edge(position) if allowed == EVERY_TILE else None)
        or _any_ray(position, allowed)
        or _gaps(position, allowed, position.setting.edge)
        or next((_bricks(fact, allowed) for fact in points), None)
        or _gaps(position, allowed)
    )


def _unsettled(fact: Fact) -> int:
    """The squares that are still in doubt once the rule alone has done all it can with a fact's tile."""
    position, lattice = fact.position, fact.position.setting.lattice
    options = force(lattice, lattice.lay(union(position.fitting, position.laid), fact.tile))
    return lattice.contested(options or NOTHING).bit_count()


def _by_clues(position: Position, level: int, allowed: Options) -> Move | None:
    """Of the tiles that clues force, the one that leads furthest; between equals, one at the edge."""
    edge = position.setting.edge
    found = chain(
        position.forced_at("square", level, edge),
        position.forced_by_counts(level),
        position.forced_at("square", level, ~edge),
        position.forced_at("point", level),
    )
    facts = list(islice((fact for fact in found if holds(allowed, fact.tile)), _FACTS_COMPARED))
    if not facts:
        return None
    best = min(facts, key=_unsettled)
    if best.need.what == "point":
        return _ray(best, allowed) or _bricks(best, allowed)
    laying = _Laying(position, allowed)
    if best.need.quota:
        laying.lay_all(fact for fact in position.forced_by_counts(level) if fact.need == best.need)
        return laying.move("count")
    laying.lay(best)
    return laying.move("only tile")


def easy_move(position: Position, allowed: Options = EVERY_TILE) -> Move | None:
    """The plainest idea that lays some of the `allowed` tiles, or None if none of them is forced."""
    return (
        _by_rule(position, allowed)
        or _by_clues(position, BY_CLUES, allowed)
        or _by_clues(position, BY_SHARING, allowed)
    )


def clash_move(position: Position) -> Move | None:
    """The plainest clash on the board, if there is one."""
    clashes = list(islice(position.clashes(), _FACTS_COMPARED))
    if not clashes:
        return None
    floor = Floor(position.setting.lattice, position.laid)
    crossings = (one for one in clashes if one.need.what == "point" and any(floor.crossing(one.need.bit)))
    return Move("clash", position, position, (next(crossings, clashes[0]),))


def laid_by(move: Move) -> Options:
    """The tiles that a move lays."""
    return union(NOTHING, *(fact.tile for fact in move.facts))


def is_plain_step(move: Move) -> bool:
    """Whether a move lays a tile for a reason that the board or single clues show."""
    forced = (fact.tile for level in (BY_RULE, BY_CLUES) for fact in move.before.forced(level))
    return bool(move.facts) and move.idea != "choice" and move.facts[0].tile in forced


def is_one_step(start: Position) -> bool:
    """Whether one plain idea is all that there is to a puzzle."""
    move = easy_move(start)
    return not (move and move.after.free) or clash_move(start) is not None
