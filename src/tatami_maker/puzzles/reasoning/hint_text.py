"""Moves put into words, as steps."""

from dataclasses import replace
from typing import Any

from tatami_maker.grid.bitboard import NOTHING, Options, union
from tatami_maker.grid.board import Tile
from tatami_maker.grid.rays import Floor
from tatami_maker.language import N_, _, ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.reasoning import reasons
from tatami_maker.puzzles.reasoning.causes import refutation, replay
from tatami_maker.puzzles.reasoning.moves import Move, laid_by
from tatami_maker.puzzles.reasoning.position import Fact, Position
from tatami_maker.puzzles.reasoning.reasons import Reason
from tatami_maker.puzzles.steps import LookAhead, Step

_SOURCES = {
    "loner": N_("The lone small tile at {square} (a loner) starts a ray."),
    "vee": N_("The pair of small tiles at {square} (a vee) starts rays."),
    "bidimer": N_("The dominoes side by side at {square} (a bidimer) start rays."),
    "vortex": N_("The whirl of dominoes round {square} (a vortex) starts rays."),
}


def _step(move: Move, deduction: str, reason: Reason, idea: str = "", **details: Any) -> Step:
    lattice, idea = move.before.setting.lattice, idea or move.idea
    tiles = tuple(tile for fact in move.facts for tile in lattice.tiles(fact.tile))
    needs = [fact.need for fact in move.facts]
    looked_at = {"only tile": needs, "edge": []}.get(move.idea, needs[:1])
    places: dict[str, Any] = {
        f"{what}s": tuple(lattice.cell(need.bit) for need in looked_at if need.what == what)
        for what in ("square", "point")
    }
    return Step(
        deduction, reason.text, lattice.grid(move.after.laid), tiles, idea=idea, name=_(IDEAS[idea].name),
        clues=reason.clues, **places | details,
    )  # fmt: skip


def _first_square(tile: Tile) -> str:
    return words.square_name((tile.row, tile.column))


def _rays(move: Move) -> Step:
    lattice, first = move.before.setting.lattice, move.facts[0]
    floor, earlier = Floor(lattice, move.after.laid), Floor(lattice, move.before.laid)
    rays = tuple(tuple(lattice.tiles(tile)[0] for tile in floor.ray(link)) for link in move.rays)
    feature = tuple(lattice.tiles(move.source.tiles)) if move.source else ()
    # A ray that is already under way needs no more reason than that it is a ray.
    under_way = any(
        earlier.point_ahead(link) == first.need.bit
        for start in move.rays
        for link in earlier.links_from(start)
    )
    reason = Reason() if under_way else reasons.forced(first, first.tile)
    if feature:
        start = _(_SOURCES[move.idea]).format(square=_first_square(feature[0]))
    else:
        meeting = words.square_name(divmod(move.rays[0].head, lattice.stride))
        start = _("A ray of dominoes starts at {square}.").format(square=meeting)
    follow = ngettext("Follow it to its end.", "Follow each to its end.", len(rays))
    return _step(move, "ray", reason.then(start).then(follow), rays=rays, feature=feature)


def _forced(move: Move) -> Step:
    first, more = move.facts[0], len(move.facts) - 1
    reason = reasons.forced(first, laid_by(move))
    idea = "sharing" if reason.shares else move.idea
    if first.need.quota:
        return _step(
            move, "tile count" if first.need.quota.clue.line == "set" else "line count", reason, idea
        )
    if move.idea == "bricks":
        sentence = ngettext(
            "{count} more domino follows, like bricks in a wall.",
            "{count} more dominoes follow, like bricks in a wall.",
            more,
        )
    else:
        sentence = ngettext(
            "{count} more tile is forced in the same way.",
            "{count} more tiles are forced in the same way.",
            more,
        )
    deduction = "ray" if first.need.what == "point" else "forced tile"
    return _step(move, deduction, reason.then(sentence.format(count=more) if more else ""), idea)


def trial(position: Position, tile: Options) -> LookAhead:
    """A tile that fails at a position, with what it forces and the clash."""
    tried = position.setting.lattice.tiles(tile)[0]
    *forced, end = map(tell, replay(position.after(tile), refutation(position, tile).tiles))
    assert end.clash is not None
    count, result = sum(len(step.tiles) for step in forced), ""
    if forced:
        result = ngettext("It forces {count} more tile.", "It forces {count} more tiles.", count).format(
            count=count
        )
    sentence = words.joined(_("Try this: {tile}.").format(tile=words.tile_name(tried)), result, end.sentence)
    return LookAhead(tried, sentence, tuple(forced), end.clash, end.grid)


def with_trials(step: Step, opening: str, trials: tuple[LookAhead, ...], conclusion: str) -> Step:
    """A step that is told as some trials between an opening and a conclusion."""
    used = (clue for one in trials for clue in one.clues)
    return replace(
        step,
        sentence=words.joined(opening, *(one.sentence for one in trials), conclusion),
        opening=opening,
        trials=trials,
        conclusion=conclusion,
        clues=tuple(dict.fromkeys((*step.clues, *used))),
        trial=max(trials, key=lambda one: len(one.tiles)).grid if trials else None,
    )


def _look_ahead(move: Move) -> Step:
    before, deduction = move.before, "short look-ahead" if move.short else "long look-ahead"
    trials = tuple(trial(before, tile) for tile in move.failing)
    if not move.facts:
        opening = Reason(_("No one place can be settled yet, so rule out a tile that is in the way."))
        step = _step(move, deduction, opening, ruled_out=(trials[0].tile,), squares=trials[0].tile.cells)
        return with_trials(step, opening.text, trials, _("So that tile is ruled out. Mark it, to remember."))
    opening = reasons.worth_trying(Fact(move.facts[0].need, NOTHING, before))
    left = reasons.tile_names(before, union(*(fact.tile for fact in move.facts)))
    conclusion = _("That leaves only this: {tiles}.").format(tiles=left)
    return with_trials(_step(move, deduction, opening), opening.text, trials, conclusion)


def _clash(move: Move) -> Step:
    clash = reasons.clash_of(move.facts[0])
    idea = "crossing" if clash.rays_cross else "clash"
    return _step(move, "clash", Reason(clash.sentence, clash.clues), idea, clash=clash)


def _edge(move: Move) -> Step:
    sentence = _("The edge is covered. Work inwards: the rule forces the last {count} tiles.")
    return _step(move, "ray", Reason(sentence.format(count=len(move.facts))))


def _unreasoned(move: Move) -> Step:
    if not move.facts:
        sentence = _(
            "No look-ahead settles this. The computer has tried every way, and each ends in a clash."
        )
    elif move.idea == "search":
        sentence = _("No look-ahead settles this. The computer has tried every way, and found this: {tile}.")
    else:
        sentence = _("There is more than one solution, so you may choose. This one works: {tile}.")
    tile = reasons.tile_names(move.before, move.facts[0].tile) if move.facts else ""
    return _step(move, move.idea, Reason(sentence.format(tile=tile)))


def tell(move: Move) -> Step:
    """A move as a step, in the current language."""
    if move.failing:
        return _look_ahead(move)
    if move.rays:
        return _rays(move)
    tellers = {"clash": _clash, "edge": _edge, "choice": _unreasoned, "search": _unreasoned}
    return tellers.get(move.idea, _forced)(move)
