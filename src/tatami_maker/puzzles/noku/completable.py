"""Noku under the completable rule: every move must leave a board that can still be covered.

So a position is the set of coverings that remain. Tiles common to all of them are spare moves, which
cancel in pairs.
"""

from collections.abc import Iterator
from itertools import islice

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid.bitboard import Lattice, Options, each, without
from tatami_maker.grid.board import Grid
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.search import search
from tatami_maker.support.deadline import Deadline

Position = tuple[int, int]
"""A bit for each covering that remains, and a bit for each tile that has been played."""

_MOST_COVERINGS = 20_000
_MOST_BYTES = 600_000_000


def not_completable() -> InputError:
    """The error for a board on which this rule allows no game."""
    return InputError(
        "this board cannot be completed, so the completable rule allows no game",
        "set `rule` to plain",
        field="rule",
    )


class CompletableGame:
    """The moves and the winner of the positions that follow from a board."""

    def __init__(self, board: Grid, clock: Deadline) -> None:
        self.lattice, self.clock = Lattice(board), clock
        most = min(_MOST_COVERINGS, 20_000_000 // self.lattice.squares.bit_length())
        coverings = list(islice(search(self.lattice, self.lattice.start(), NO_QUOTAS, clock), most + 1))
        if not coverings:
            raise not_completable()
        if len(coverings) > most:
            raise LimitError(
                "the board has too many coverings to search, so the winner is unknown", "use a smaller board"
            )
        self._users: dict[Options, int] = {}  # For each tile, the coverings that have it.
        for number, covering in enumerate(coverings):
            clock.check()
            for tile in each(without(covering, self.lattice.given)):
                self._users[tile] = self._users.get(tile, 0) | 1 << number
        self._known: dict[tuple[int, int], bool] = {}
        self._most_known = _MOST_BYTES // (200 + len(coverings) // 7)
        self.start: Position = ((1 << len(coverings)) - 1, 0)

    def moves(self, position: Position) -> Iterator[tuple[Options, Position]]:
        """Each legal tile, with the position that it leaves."""
        left, played = position
        for number, (tile, users) in enumerate(self._users.items()):
            if left & users and not played >> number & 1:
                yield tile, (left & users, played | 1 << number)

    def promising(self, position: Position) -> Iterator[tuple[Options, Position]]:
        """The moves in the order to search them: those that leave fewest coverings first."""
        return iter(sorted(self.moves(position), key=lambda move: move[1][0].bit_count()))

    def wins(self, position: Position) -> bool:
        """Whether the player to move wins."""
        return self._wins(position[0], position[1].bit_count() % 2, list(self._users.values()), 0)

    def _wins(self, left: int, played: int, users: list[int], common: int) -> bool:
        """`played` is a parity; `common` counts the tiles, no longer among `users`, that every covering has."""
        if (left, played) not in self._known:
            self.clock.check()
            if len(self._known) > self._most_known:
                raise LimitError(
                    "the search ran out of memory, so the winner is unknown", "use a smaller board"
                )
            shares = [share for using in users if (share := left & using)]
            choices = [share for share in shares if share != left]
            common += len(shares) - len(choices)
            options = sorted(set(choices), key=lambda share: (share.bit_count(), share))
            if (common - played) % 2:
                options.append(left)
            self._known[left, played] = any(
                not self._wins(share, 1 - played, choices, common) for share in options
            )
        return self._known[left, played]
