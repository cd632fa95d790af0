"""One model of play for all five games: moves, undo and redo, status, located faults and the state of each clue."""

from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Cell, Grid, Tile, place
from tatami_maker.puzzles import noku
from tatami_maker.puzzles.faults import ClueState, clue_states, crowded_points, faults, round_point
from tatami_maker.puzzles.hints import hint
from tatami_maker.puzzles.puzzle import Puzzle, Stage
from tatami_maker.puzzles.steps import Clash, Step, tile_json


class Play:
    """A puzzle or a game in progress.

    A lone player may lay a tile that breaks the rule, as on the real board, where it then stands raised.
    Between two players such a tile is refused.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._past: list[tuple[Tile, ...]] = [()]  # The player's tiles after each move, oldest tile first.
        self._future: list[tuple[Tile, ...]] = []

    @property
    def laid(self) -> tuple[Tile, ...]:
        """The tiles that have been played, oldest first."""
        return self._past[-1]

    @property
    def grid(self) -> Grid:
        """The board as it is now."""
        return place(self.puzzle.board, self.laid)

    @property
    def player(self) -> int:
        """Whose turn it is: 1 or 2."""
        return len(self.laid) % self.puzzle.kind.players + 1

    @property
    def status(self) -> Stage:
        """Where the game stands."""
        return self.puzzle.kind.status(self.puzzle, self.grid)

    @property
    def winner(self) -> int | None:
        """The player who laid the last tile of a finished game for two."""
        return 3 - self.player if self.status == "won" else None

    def refusal(self, tile: Tile) -> str | None:
        """Why a tile cannot be laid now, or None if it can."""
        return self.puzzle.kind.refusal(self.puzzle, self.grid, tile)

    def lay(self, *new: Tile) -> None:
        """Lay tiles as one move, lifting any of the player's own under them. A refusal is an `InputError`."""
        self.puzzle.kind.check_move(len(new), 0)
        laid = self.laid
        for tile in new:
            if reason := self.refusal(tile):
                raise InputError(reason)
            laid = (*(old for old in laid if not set(old.cells) & set(tile.cells)), tile)
        self._move_to(laid)

    def lift(self, square: Cell) -> None:
        """Take the player's tile off a square, if there is one."""
        self.puzzle.kind.check_move(0, 1)
        self._move_to(tuple(tile for tile in self.laid if square not in tile.cells))

    def restart(self) -> None:
        """Clear the board, as a move that can be undone."""
        self._move_to(())

    def _move_to(self, laid: tuple[Tile, ...]) -> None:
        if laid != self.laid:
            self._past.append(laid)
            self._future.clear()

    def undo(self, moves: int = 1) -> bool:
        """Take back this many moves; False, with nothing changed, if there are fewer."""
        if moves >= len(self._past):
            return False
        self._future += [self._past.pop() for _move in range(moves)]
        return True

    def redo(self, moves: int = 1) -> bool:
        """Play again moves that were taken back; False, with nothing changed, if there are fewer."""
        if moves > len(self._future):
            return False
        self._past += [self._future.pop() for _move in range(moves)]
        return True

    def computer_move(self, seconds: float = 3.0) -> Tile | None:
        """Let the computer take the turn in a game for two. Returns its tile, or None if the game is over."""
        tile = noku.computer_move(self.grid, self.puzzle.rule, seconds=seconds)[0]
        if tile:
            self.lay(tile)
        return tile

    def faults(self) -> list[Clash]:
        """Every place at which the board breaks the rule or a clue."""
        return faults(self.puzzle, self.grid)

    def clues(self) -> list[ClueState]:
        """The state of each clue."""
        return clue_states(self.puzzle, self.grid)

    def raised(self) -> list[Tile]:
        """The tiles that the real board would hold up: at each point where four meet, the one laid last."""
        last = (
            next(tile for tile in reversed(self.laid) if set(tile.cells) & set(round_point(point)))
            for point in crowded_points(self.grid)
        )
        return list(dict.fromkeys(last))

    def hint(self, timeout: float | None = None) -> list[Step]:
        """The next idea from here."""
        return hint(self.puzzle, self.grid, timeout)

    def to_json(self) -> dict[str, Any]:
        """All that a front end shows, with rows and columns counted from 1."""
        return {
            "grid": self.grid,
            "status": self.status,
            "player": self.player,
            "winner": self.winner,
            "laid": [tile_json(tile) for tile in self.laid],
            "raised": [tile_json(tile) for tile in self.raised()],
            "faults": [fault.to_json() for fault in self.faults()],
            "clues": [
                one.clue.to_json() | {"wanted": one.wanted, "laid": one.laid, "state": one.state}
                for one in self.clues()
            ],
            "can_undo": len(self._past) > 1,
            "can_redo": bool(self._future),
        }
