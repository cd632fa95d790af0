"""Who is winning a Noku position, and every move that wins, as a step."""

from tatami_maker.errors import LimitError
from tatami_maker.grid.board import Grid, Tile, place
from tatami_maker.language import _, ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.noku import any_move, each_winning_move
from tatami_maker.puzzles.noku.plain import LARGEST_PART
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

_SECONDS_FOR_A_MIRROR = 0.5  # On a large open board, only a mirror strategy can be found, and that quickly.
_SECONDS_FOR_THE_REST = 3.0  # Once a win is known, how long to look for the other winning moves.


def _step(board: Grid, sentence: str, move: Tile | None = None, winning: tuple[Tile, ...] = ()) -> Step:
    tiles = (move,) if move else ()
    return Step(
        "search", sentence, place(board, tiles), tiles, idea="search", name=_(IDEAS["search"].name),
        winning=winning,
    )  # fmt: skip


def advise(board: Grid, rule: str, timeout: float | None = None, *, certain: bool = True) -> Step:
    """Whether the player to move is winning, and how.

    If the search cannot tell, it raises `LimitError`, or unless `certain` says so and offers a legal move.
    """
    legal = any_move(board, rule)
    if legal is None:
        return _step(board, _("No tile can be laid, so the player to move has lost."))
    if "".join(board).count(".") > LARGEST_PART and not certain:
        timeout = min(timeout or _SECONDS_FOR_A_MIRROR, _SECONDS_FOR_A_MIRROR)
    clock, found, is_all = Deadline(timeout, "the Noku search"), list[Tile](), True
    try:
        for move in each_winning_move(board, rule, clock, _SECONDS_FOR_THE_REST):
            found.append(move)
    except LimitError:
        if certain and not found:
            raise
        is_all = False
    if found:
        names = "; ".join(map(words.tile_name, sorted(found, key=lambda tile: tile[1:])))
        if not is_all:
            moves = _("There may be other ways, but this wins: {tiles}.")
        else:
            moves = ngettext(
                "Only {count} move wins: {tiles}.", "Each of these {count} moves wins: {tiles}.", len(found)
            )
        sentence = words.joined(
            _("The player to move is winning."), moves.format(count=len(found), tiles=names)
        )
        return _step(board, sentence, found[0], tuple(found))
    if is_all:
        return _step(board, _("The player to move is losing: the other player has an answer to every move."))
    sentence = _("It is too early to tell who is winning. One move that is allowed: {tile}.")
    return _step(board, sentence.format(tile=words.tile_name(legal)), legal)
