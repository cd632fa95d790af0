"""The sentences that give the reason for one fact, with the clues that they use."""

from typing import NamedTuple

from tatami_maker.grid.bitboard import Options, bits
from tatami_maker.grid.board import KINDS
from tatami_maker.grid.rays import Floor
from tatami_maker.language import _, ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.model import crossing
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.causes import grounds
from tatami_maker.puzzles.reasoning.counts import Count, left_over
from tatami_maker.puzzles.reasoning.position import Fact, Position, size
from tatami_maker.puzzles.steps import Clash, ClueRef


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


def _shortest_run(left: tuple[int, ...], at: int) -> range:
    """The lines to count through to reach the pair that begins at `at`, from an edge or a line that none crosses."""
    first = max((line + 1 for line in range(at) if not left[line]), default=0)
    last = min((line - 1 for line in range(at + 2, len(left)) if not left[line]), default=len(left) - 1)
    if crossing(left)[-1] or min(crossing(left)) < 0:  # The clues disagree, so the start matters.
        return range(at + 1)
    return min(range(first, at + 1), range(last, at, -1), key=len)


def _sharing(puzzle: Puzzle, count: Count) -> Reason:
    clue = count.clue
    left = left_over(puzzle, clue.line)
    run = _shortest_run(left, clue.at)
    squares = tuple(left[line] for line in run)
    is_rows = clue.line == "row"
    if len(run) == 1:
        opening = words.joined(
            words.clue_says(clue._replace(at=run[0]), squares[0]),
            _("The clue of {line} leaves none.").format(
                line=words.line_name(clue._replace(at=run[0] - run.step))
            ),
        )
    else:
        if is_rows:
            opening = _(
                "From row {first} to row {last}, the clues leave {squares} squares for upright dominoes. "
                "Each of those lies in two rows, so {onward} go on into the next row."
            )
        else:
            opening = _(
                "From column {first} to column {last}, the clues leave {squares} squares for sideways dominoes. "
                "Each of those lies in two columns, so {onward} go on into the next column."
            )
        opening = opening.format(
            first=run[0] + 1, last=run[-1] + 1, squares=words.listed(map(str, squares)),
            onward=words.listed(map(str, crossing(squares))),
        )  # fmt: skip
    if count.number < 0 or clue.at + 1 == len(left):
        ending = _("That cannot be, so the clues disagree.")
    else:
        ending = _("So rows {pair} share {tiles}.") if is_rows else _("So columns {pair} share {tiles}.")
        ending = ending.format(pair=words.pair(clue.at), tiles=words.amount(count.number, clue.kind))
    return Reason(words.joined(opening, ending), tuple(clue._replace(at=line) for line in run), shares=True)


def claim(puzzle: Puzzle, count: Count) -> Reason:
    """What a count asks for, and why."""
    if count.shared:
        return _sharing(puzzle, count)
    return Reason(words.clue_says(count.clue, count.number), (count.clue,))


def _none_shown(counts: list[Count]) -> Reason:
    clues = tuple(sorted(count.clue for count in counts))
    if clues[0].line == "row":
        sentence = _("The clues of rows {numbers} show {tiles}.")
    else:
        sentence = _("The clues of columns {numbers} show {tiles}.")
    numbers = words.listed(str(clue.at + 1) for clue in clues)
    return Reason(sentence.format(numbers=numbers, tiles=words.amount(0, clues[0].kind)), clues)


def premises(fact: Fact) -> Reason:
    """Why the other ways to meet a fact's need are closed, where the board does not show it."""
    setting, why, reason = fact.position.setting, grounds(fact), Reason()
    alike: dict[object, list[Count]] = {}
    for count in why.met:
        shows_none = count.clue.is_shown and not count.number
        alike.setdefault((count.clue.line, count.kind) if shows_none else count, []).append(count)
    for count, *others in alike.values():
        reason = reason.then(_none_shown([count, *others]) if others else claim(setting.puzzle, count))
        if count.number:
            reason = reason.then(ngettext("It is laid already.", "They are laid already.", count.number))
    for tile in setting.lattice.tiles(why.ruled_out):
        reason = reason.then(_("{tile} has been ruled out.").format(tile=words.tile_name(tile)))
    return reason.then(claim(setting.puzzle, fact.need.quota)) if fact.need.quota else reason


def tile_names(position: Position, tiles: Options) -> str:
    """Some tiles as a list."""
    return words.listed(map(words.tile_name, position.setting.lattice.tiles(tiles)))


def forced(fact: Fact, tiles: Options) -> Reason:
    """Why a fact's tile must be laid; for a count, all of `tiles`."""
    lattice, need = fact.position.setting.lattice, fact.need
    tile = lattice.tiles(fact.tile)[0]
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
        sentence = _("Only {tile} keeps four tiles from meeting at the point {point}.")
        return premises(fact).then(sentence.format(tile=words.tile_name(tile), point=words.point_name(at)))
    name = words.kind_name(tile.kind) if tile.kind == "monomino" else words.tile_name(tile)
    return premises(fact).then(
        _("Only {tile} can cover {square}.").format(tile=name, square=words.square_name(at))
    )


def worth_trying(fact: Fact) -> Reason:
    """Why the place of a look-ahead is a good one. `fact` is its need, before any trial."""
    position, need = fact.position, fact.need
    setting, ways = position.setting, size(position.ways(need))
    if need.quota:
        missing = words.amount(position.missing(need.quota), KINDS[need.quota.kind])
        sentence = _("Only {ways} places are left for what is missing: {missing}.")
        return premises(fact).then(sentence.format(missing=missing, ways=ways))
    at = setting.lattice.cell(need.bit)
    if need.what == "point":
        sentence = _(
            "Only {ways} dominoes can keep four tiles from meeting at the point {point}, so try there."
        )
        return premises(fact).then(sentence.format(ways=ways, point=words.point_name(at)))
    if setting.is_rectangle and need.bit & setting.edge:
        sentence = _(
            "Only {ways} tiles can cover {square}. It is at the edge, which fixes the rest, so try there."
        )
    else:
        sentence = _("Only {ways} tiles can cover {square}, so try there.")
    return premises(fact).then(sentence.format(ways=ways, square=words.square_name(at)))


def clash_of(fact: Fact) -> Clash:
    """A need that cannot be met, in words and with its place."""
    position, need = fact.position, fact.need
    lattice, reason = position.setting.lattice, premises(fact)
    if count := need.quota:
        laid, room = position.ways(need, position.laid), size(position.ways(need))
        squares = tuple(map(lattice.cell, bits(lattice.covered(laid))))
        if count.number < 0 or (count.shared and not count.mask):
            return Clash("no room", reason.text, clues=reason.clues)
        if position.missing(count) < 0:
            sentence = ngettext("But now there is {count}.", "But now there are {count}.", size(laid))
            text = reason.then(sentence.format(count=size(laid))).text
            return Clash("too many", text, squares, clues=reason.clues)
        room += size(laid)
        sentence = _("But there is room for only {count}.") if room else _("But no place is left.")
        return Clash("no room", reason.then(sentence.format(count=room)).text, squares, clues=reason.clues)
    at = lattice.cell(need.bit)
    if need.what == "square":
        sentence = _("Now no tile can cover {square}.").format(square=words.square_name(at))
        return Clash("no tile", reason.then(sentence).text, (at,), clues=reason.clues)
    rays_cross = any(Floor(lattice, position.laid).crossing(need.bit))
    if rays_cross:
        sentence = _(
            "Two rays run into each other, and rays cannot cross: four tiles must meet at the point {point}."
        )
    else:
        sentence = _("Now four tiles must meet at the point {point}.")
    text = reason.then(sentence.format(point=words.point_name(at))).text
    return Clash("four tiles", text, points=(at,), clues=reason.clues, rays_cross=rays_cross)
