"""Noku: two players take turns to lay a tile, and whoever lays the last one wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tatami_maker.errors import LimitError
from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, each, holds, union, without
from tatami_maker.grid.board import KINDS, Grid, Tile, place
from tatami_maker.grid.check import first_fault
from tatami_maker.grid.propagation import NO_QUOTAS, force
from tatami_maker.grid.search import search
from tatami_maker.grid.text import check_board
from tatami_maker.language import _
from tatami_maker.puzzles.faults import square_fault
from tatami_maker.puzzles.noku.completable import CompletableGame, not_completable
from tatami_maker.puzzles.noku.plain import PlainGame
from tatami_maker.puzzles.puzzle import NOKU_RULES, choose
from tatami_maker.support.deadline import Deadline

__all__ = ["analyse", "computer_move", "legal_moves", "winning_moves"]

GameTree = PlainGame | CompletableGame

_SYMBOLS = {
    "horizontal": ("<", "<>", "sideways"),
    "vertical": ("^", "^v", "u", "upright"),
    "monomino": ("o", "small"),
}


@dataclass(frozen=True)
class Analysis:
    """Who wins with perfect play, and a best move for the player to move."""

    winner: int  # 1 is the player to move, 2 the other.
    move: Tile | None  # It wins if any move does. None when there is no legal move.


def _is_plain(board: Grid, rule: str) -> bool:
    check_board(board)
    return choose(rule, NOKU_RULES, "Noku rule") == "plain"


def start_game(board: Grid, rule: str, clock: Deadline) -> GameTree:
    """The game that begins at a position."""
    return PlainGame(board, clock) if _is_plain(board, rule) else CompletableGame(board, clock)


def _completion(lattice: Lattice, tile: Options, clock: Deadline) -> Options | None:
    return next(search(lattice, lattice.lay(lattice.start(), tile), NO_QUOTAS, clock), None)


def _fitting(board: Grid) -> tuple[Lattice, Options]:
    game = PlainGame(board, Deadline(None, "Noku"))
    return game.lattice, game.fitting(game.start)


def legal_moves(board: Grid, rule: str = "plain", *, timeout: float | None = None) -> list[Tile]:
    """Every tile that the player to move may lay."""
    plain = _is_plain(board, rule)
    lattice, fitting = _fitting(board)
    if plain:
        return lattice.tiles(fitting)
    clock, legal = Deadline(timeout, "listing the moves"), NOTHING
    for tile in each(without(force(lattice, lattice.start()) or NOTHING, lattice.given)):
        if not holds(legal, tile):
            legal = union(legal, _completion(lattice, tile, clock) or NOTHING)
    return lattice.tiles(without(legal, lattice.given))


def parse_move(text: str) -> Tile | None:
    """The tile that `h 2 3`, `v2,3` or `monomino 2 3` names, with rows and columns counted from 1."""
    match = re.fullmatch(r"\s*([a-z<>^]+)[\s,]*([0-9]{1,4})[\s,x]+([0-9]{1,4})\s*", text.lower())
    kinds = [kind for kind in KINDS if match and (kind.startswith(match[1]) or match[1] in _SYMBOLS[kind])]
    return Tile(kinds[0], int(match[2]) - 1, int(match[3]) - 1) if match and kinds else None


def move_fault(board: Grid, tile: Tile, rule: str = "plain") -> str | None:
    """Why the player to move may not lay a tile, or None if it is legal."""
    plain = _is_plain(board, rule)
    if fault := square_fault(board, tile):
        return fault
    if first_fault(place(board, [tile]), complete=False):
        return _("four tiles would meet")
    lattice = Lattice(board)
    if not plain and _completion(lattice, lattice.mask(tile), Deadline(None, "Noku")) is None:
        return _("the board could no longer be completed")
    return None


def any_move(board: Grid, rule: str) -> Tile | None:
    """A legal move, found without a search of the game, or None if there is none."""
    plain = _is_plain(board, rule)
    lattice, moves = _fitting(board)
    if not plain:
        covering = _completion(lattice, NOTHING, Deadline(None, "Noku"))
        if covering is None:
            raise not_completable()
        moves = without(covering, lattice.given)
    return next((lattice.tiles(tile)[0] for tile in each(moves)), None)


def is_over(board: Grid, rule: str = "plain") -> bool:
    """Whether the player to move has no legal move, and so has lost."""
    return any_move(board, rule) is None


def analyse(board: Grid, rule: str = "plain", *, timeout: float | None = None) -> Analysis:
    """The winner of a position. Raises `LimitError` if the search cannot finish."""
    game = start_game(board, rule, Deadline(timeout, "the Noku search"))
    lost = isinstance(game, PlainGame) and game.is_mirrored(game.start)
    last = None
    # The last move tried leaves the most open, and so gives a winning opponent the most chances to go wrong.
    for last, after in game.promising(game.start):
        if not lost and not game.wins(after):
            return Analysis(1, game.lattice.tiles(last)[0])
    return Analysis(2, last and game.lattice.tiles(last)[0])


def each_winning_move(
    board: Grid, rule: str, clock: Deadline, patience: float | None = None
) -> Iterator[Tile]:
    """The moves that win against any defence. After the first, the search lasts at most `patience` seconds."""
    game, tried = start_game(board, rule, clock), set()
    if isinstance(game, PlainGame) and game.is_mirrored(game.start):
        return
    for tile, after in game.promising(game.start):
        if tile not in tried and not game.wins(after):
            yield game.lattice.tiles(tile)[0]
            if patience and game.clock is clock:
                game.clock = Deadline(min(patience, clock.left or patience), "the Noku search")
        tried.add(tile)


def winning_moves(board: Grid, rule: str = "plain", *, timeout: float | None = None) -> list[Tile]:
    """Every move that wins against any defence, in reading order. Raises `LimitError` if the search cannot finish."""
    found = each_winning_move(board, rule, Deadline(timeout, "the Noku search"))
    return sorted(found, key=lambda tile: (tile.row, tile.column, tile.kind))


def computer_move(board: Grid, rule: str = "plain", *, seconds: float = 3.0) -> tuple[Tile | None, bool]:
    """A move, and whether it is proved best.

    When time runs out, it is the first move that the search could not refute. The search tries first the
    moves that shrink the game most, which brings perfect play nearer.
    """
    move = any_move(board, rule)
    try:
        game = start_game(board, rule, Deadline(seconds, "the Noku search"))
        for tile, after in game.promising(game.start):
            move = game.lattice.tiles(tile)[0]
            if not game.wins(after):
                break
    except LimitError:
        return move, False
    return move, True
