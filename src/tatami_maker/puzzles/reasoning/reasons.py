"""The sentences that give the reason for one fact, with the clues that they use."""

from typing import NamedTuple

from tatami_maker.grid.bitboard import Options, bits
from tatami_maker.grid.rays import Floor
from tatami_maker.language import _, ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.model import crossing, runs
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.causes import grounds
from tatami_maker.puzzles.reasoning.counts import Count, left_over
from tatami_maker.puzzles.reasoning.position import Fact, Position, size
from tatami_maker.puzzles.steps import Clash, ClueRef

_MOST_NAMED = 2  # Tiles. The picture shows any more.


class Reason(NamedTuple):
    """Some sentences, and the clues that they use."""

    text: str = ""
    clues: tuple[ClueRef, ...] = ()
    shares: bool = False  # It counts what two lines share.

    def then(self, more: "Reason | str") -> "Reason":
        """This, followed by more."""
        more = Reason(more) if isinstance(more, str) else more
        clues = tuple(dict.fromkeys(self.clues + more.clues))
        return Reason(words.joined(self.text, more.text), clues, self.shares or more.shares)


def _run(puzzle: Puzzle, count: Count) -> tuple[ClueRef, ...]:
    """The fewest clues to count through to find what two lines share."""
    clue, left = count.clue, left_over(puzzle, count.clue.line)
    agreeing = (
        run for run in runs(left, clue.at) if crossing([left[at] or 0 for at in run])[-1] == count.number
    )
    run = next(agreeing, range(clue.at + 1))  # If the clues disagree, the count was made from the first line.
    return tuple(clue._replace(at=line) for line in run)


def _sharing(puzzle: Puzzle, count: Count, tiles: str) -> Reason:
    clue, run = count.clue, _run(puzzle, count)
    if count.number < 0 or clue.at + 1 == len(left_over(puzzle, clue.line)):
        text = _("Counted from {line}, the clues do not add up.")
    elif clue.line == "row":
        text = _("Counted from {line}, rows {pair} share {tiles}.")
    else:
        text = _("Counted from {line}, columns {pair} share {tiles}.")
    return Reason(
        text.format(line=words.line_name(run[0]), pair=words.pair(clue.at), tiles=tiles), run, shares=True
    )


def claim(puzzle: Puzzle, count: Count) -> Reason:
    """What a count asks for, and why."""
    if count.shared:
        return _sharing(puzzle, count, words.amount(count.number, count.clue.kind))
    return Reason(words.clue_says(count.clue, count.number), (count.clue,))


def _used_up(counts: list[Count]) -> str:
    """Such as "no more small tiles in row 2", for counts of one kind of tile that allow no more of it."""
    is_none = not any(count.number for count in counts)
    phrase = _("no {tiles} in {lines}") if is_none else _("no more {tiles} in {lines}")
    lines = words.line_names(count.clue for count in counts)
    return phrase.format(tiles=words.plural(counts[0].clue.kind), lines=lines)


def premises(fact: Fact) -> Reason:
    """Why the other ways to meet a fact's need are closed, where the board does not show it."""
    setting, why, reason = fact.position.setting, grounds(fact), Reason()
    if plain := [count for count in why.met if not count.shared]:
        kinds = [alike for kind in range(3) if (alike := [count for count in plain if count.kind == kind])]
        if setting.puzzle.tiles:
            used = words.listed(words.plural(alike[0].clue.kind) for alike in kinds)
            text = _("These are all used: {tiles}.").format(tiles=used)
        else:
            text = _("The clues allow {what}.").format(what=words.listed(map(_used_up, kinds)))
        reason = Reason(text, tuple(count.clue for count in plain))
    for count in (count for count in why.met if count.shared):
        kind = count.clue.kind
        full = (
            _("no more {tiles}").format(tiles=words.plural(kind)) if count.number else words.amount(0, kind)
        )
        reason = reason.then(_sharing(setting.puzzle, count, full))
    if any(why.ruled_out):
        sentence = _("Ruled out earlier: {tiles}.")
        reason = reason.then(sentence.format(tiles=tile_names(fact.position, why.ruled_out)))
    return claim(setting.puzzle, fact.need.quota).then(reason) if fact.need.quota else reason


def tile_names(position: Position, tiles: Options) -> str:
    """Some tiles as a list."""
    return words.listed(map(words.tile_name, position.setting.lattice.tiles(tiles)))


def forced(fact: Fact, tiles: Options) -> Reason:
    """Why a fact's tile must be laid; for a count, all of `tiles`."""
    lattice, need = fact.position.setting.lattice, fact.need
    tile = lattice.tiles(fact.tile)[0]
    if need.quota and size(tiles) > _MOST_NAMED:
        return premises(fact).then(_("There is no place to spare, so fill every place that is left."))
    if need.quota:
        sentence = ngettext(
            "There is no place to spare, so lay one here: {places}.",
            "There is no place to spare, so lay them here: {places}.",
            size(tiles),
        )
        return premises(fact).then(
            sentence.format(places=words.listed(map(words.tile_place, lattice.tiles(tiles))))
        )
    at = lattice.cell(need.bit)
    if need.what == "point":
        sentence = _("Only {tile} keeps four tiles from meeting.")
        return premises(fact).then(sentence.format(tile=words.tile_name(tile)))
    name = words.kind_name(tile.kind) if tile.kind == "monomino" else words.tile_name(tile)
    return premises(fact).then(
        _("Only {tile} can cover {square}.").format(tile=name, square=words.square_name(at))
    )


def worth_trying(fact: Fact) -> Reason:
    """Why the place of a look-ahead is a good one. `fact` is its need, before any trial."""
    position, need = fact.position, fact.need
    setting, ways = position.setting, size(position.ways(need))
    if need.quota:
        return premises(fact).then(_("Only {ways} places are left for them.").format(ways=ways))
    at = setting.lattice.cell(need.bit)
    if need.what == "point":
        sentence = _("Only {ways} dominoes can stop four tiles meeting {point}.")
        return premises(fact).then(sentence.format(ways=ways, point=words.point_name(at)))
    sentence = _("Only {ways} tiles can cover {square}.")
    return premises(fact).then(sentence.format(ways=ways, square=words.square_name(at)))


def clash_of(fact: Fact) -> Clash:
    """A need that cannot be met, in words and with its place."""
    position, need = fact.position, fact.need
    lattice, reason = position.setting.lattice, premises(fact)
    if count := need.quota:
        laid = position.ways(need, position.laid)
        squares = tuple(map(lattice.cell, bits(lattice.covered(laid))))
        if count.number < 0 or (count.shared and not count.mask):
            return Clash("no room", reason.text, clues=reason.clues)
        if position.missing(count) >= 0:
            return Clash(
                "no room", reason.then(_("There is not enough room.")).text, squares, clues=reason.clues
            )
        if count.clue.is_shown or count.shared:
            sentence = ngettext("But now there is {count}.", "But now there are {count}.", size(laid))
            text = reason.then(sentence.format(count=size(laid))).text
        else:
            text = words.too_many_cross(count.clue)
        return Clash("too many", text, squares, clues=reason.clues)
    at = lattice.cell(need.bit)
    if need.what == "square":
        sentence = _("Now no tile can cover {square}.").format(square=words.square_name(at))
        return Clash("no tile", reason.then(sentence).text, (at,), clues=reason.clues)
    rays_cross = any(Floor(lattice, position.laid).crossing(need.bit))
    if rays_cross:
        sentence = _("Two rays run into each other, so four tiles must meet {point}.")
    else:
        sentence = _("Now four tiles must meet {point}.")
    text = reason.then(sentence.format(point=words.point_name(at))).text
    return Clash("four tiles", text, points=(at,), clues=reason.clues, rays_cross=rays_cross)
