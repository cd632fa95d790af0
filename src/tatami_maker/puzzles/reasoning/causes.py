"""What a fact rests on, and the shortest way found from a trial tile to its clash."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tatami_maker.errors import CheckError
from tatami_maker.grid.bitboard import NOTHING, Options, each, holds, union, without
from tatami_maker.puzzles.reasoning.counts import Count
from tatami_maker.puzzles.reasoning.moves import Move, clash_move, easy_move
from tatami_maker.puzzles.reasoning.position import BY_CLUES, BY_RULE, BY_SHARING, Fact, Position, only

_CLASHES_COMPARED = 4
_PLAIN_EFFORT = 8  # A proof this short is not worth trying to better.
_COUNT_EFFORT = 2  # Reading a clue is about as much work as laying two forced tiles.


class Grounds(NamedTuple):
    """Why the other ways to meet a need are closed."""

    covered: int = 0  # Tiles lie on these squares,
    met: tuple[Count, ...] = ()  # these counts have all their tiles,
    ruled_out: Options = NOTHING  # and look-aheads have ruled out these tiles.


def grounds(fact: Fact, known: int = 0) -> Grounds:
    """The grounds of a fact. Where there is a choice, it rests on the `known` squares being covered."""
    position, need = fact.position, fact.need
    lattice = position.setting.lattice
    if need.quota and position.missing(need.quota) < 0:
        return Grounds(lattice.covered(position.ways(need, position.laid)))
    rivals = without(position.ways(need, position.setting.placements), union(position.laid, fact.tile))
    covered, met, ruled_out = 0, list[Count](), NOTHING
    for rival in each(without(rivals, position.options())):
        if taken := lattice.covered(rival) & ~position.free:
            taken = taken & (known | covered) or taken
            covered |= taken & -taken
            continue
        closing = (count for count in (*met, *position.met) if rival[count.kind] & count.mask)
        if (count := next(closing, None)) is None:
            ruled_out = union(ruled_out, rival)
        elif count not in met:
            met.append(count)
            covered |= lattice.covered(only(count.kind, position.laid[count.kind] & count.mask))
    return Grounds(covered, tuple(met), ruled_out)


class Proof(NamedTuple):
    """The tiles that a conclusion needs, all that those rest on, and the work of following it."""

    tiles: Options
    covered: int
    ruled_out: Options
    effort: int


def _proof(facts: list[Fact], clash: Fact, known: int) -> Proof:
    lattice = clash.position.setting.lattice
    tiles, covered, ruled_out, effort = NOTHING, 0, NOTHING, 0
    for fact in (clash, *reversed(facts)):
        if fact is clash or lattice.covered(fact.tile) & covered:
            why = grounds(fact, known | covered)
            tiles, covered = union(tiles, fact.tile), covered | why.covered
            ruled_out = union(ruled_out, why.ruled_out)
            used = (*why.met, fact.need.quota) if fact.need.quota else why.met
            effort += 1 + sum(_COUNT_EFFORT * (1 + count.shared) for count in used)
    return Proof(tiles, covered, ruled_out, effort)


def _spread(start: Position, *, eager: bool) -> Proof:
    """Lay forced tiles in rounds until they clash. Unless `eager`, use clues only when the rule is not enough."""
    position, facts = start, list[Fact]()
    while not (clashes := list(islice(position.clashes(), _CLASHES_COMPARED))):
        before, free, new = len(facts), position.free, NOTHING
        for level in (BY_RULE, BY_CLUES, BY_SHARING):
            for fact in position.forced(level):
                squares = position.setting.lattice.covered(fact.tile)
                if squares & free == squares:
                    facts.append(fact)
                    free, new = free ^ squares, union(new, fact.tile)
            if len(facts) > before and not eager:
                break
        if len(facts) == before:
            raise CheckError("a trial that should fail leads to no clash", "report this bug")
        position = position.after(new)
    known = start.setting.lattice.covered(start.laid)
    proofs = (_proof(facts, clash, known) for clash in dict.fromkeys(clashes))
    return min(proofs, key=lambda proof: proof.effort)


@lru_cache(maxsize=64)
def refutation(position: Position, tile: Options) -> Proof:
    """What it takes to show that a tile fails. It must fail."""
    start = position.after(tile)
    proof = _spread(start, eager=False)
    if position.setting.counts and proof.effort > _PLAIN_EFFORT:
        return min(proof, _spread(start, eager=True), key=lambda one: one.effort)
    return proof


def replay(position: Position, allowed: Options, look_aheads: Iterable[Move] = ()) -> list[Move]:
    """The moves that lay only `allowed` tiles, up to and including the clash."""
    moves, waiting = [], iter(look_aheads)
    while not (clash := clash_move(position)):
        move = easy_move(position, allowed) or again(next(waiting), position)
        if move:
            moves.append(move)
            position = move.after
    return [*moves, clash]


def again(look: Move, position: Position) -> Move | None:
    """A look-ahead made on a board with other tiles on it; None if it has nothing left to show."""
    failing = tuple(tile for tile in look.failing if holds(position.options(), tile))
    if not look.facts:
        return look._replace(before=position, after=position.excluding(failing[0])) if failing else None
    narrowed = position.excluding(union(*failing))
    facts = tuple(
        fact._replace(position=narrowed) for fact in look.facts if holds(position.fitting, fact.tile)
    )
    after = position.after(union(*(fact.tile for fact in facts)))
    return look._replace(before=position, after=after, facts=facts, failing=failing) if facts else None


def needed(moves: list[Move]) -> tuple[Options, list[Move]]:
    """The tiles and the look-aheads that the last of some moves rests on, that move included."""
    lattice = moves[-1].before.setting.lattice
    given = lattice.covered(moves[0].before.laid)
    tiles, covered, ruled_out, looks = NOTHING, 0, NOTHING, []
    for move in reversed(moves):
        wanted = move is moves[-1] or (not move.facts and holds(ruled_out, move.failing[0]))
        for fact in reversed(move.facts):
            if move is moves[-1] or lattice.covered(fact.tile) & covered:
                why, wanted = grounds(fact, given | covered), True
                tiles, covered = union(tiles, fact.tile), covered | why.covered
                ruled_out = union(ruled_out, without(why.ruled_out, union(*move.failing)))
        if wanted and move.failing:
            looks.append(move)
            for tile in move.failing:
                proof = refutation(move.before, tile)
                covered |= proof.covered & ~move.before.free
                ruled_out = union(ruled_out, proof.ruled_out)
    return tiles, looks[::-1]
