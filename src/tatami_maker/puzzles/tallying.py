"""Counting and listing all the solutions of a puzzle, or all the coverings of its board."""

from collections import Counter
from collections.abc import Iterator

from tatami_maker.grid.board import Grid, TileSet, tile_set
from tatami_maker.grid.counting import census, count_coverings, list_coverings
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.solving import every_tomoku_solution
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent


class Coverings:
    """The coverings of a board, or the solutions of a puzzle, with so many monominoes or vertical dominoes if given."""

    def __init__(
        self,
        subject: Puzzle | Grid,
        *,
        monominoes: int | None = None,
        vertical: int | None = None,
        timeout: float | None = None,
        progress: Progress = silent,
    ) -> None:
        self._timeout, self._progress = timeout, progress
        self._tomoku = subject if isinstance(subject, Puzzle) and subject.rows else None
        self._board = subject.board if isinstance(subject, Puzzle) else subject
        self.squares = len(self._board) * len(self._board[0])
        own: tuple[int | None, int | None] = (None, None)
        if isinstance(subject, Puzzle):
            own = subject.tiles[:2] if subject.tiles else (None if subject.kind.has_monominoes else 0, None)
        pairs = list(zip(own, (monominoes, vertical), strict=True))
        self._impossible = any(None not in pair and pair[0] != pair[1] for pair in pairs)
        monominoes, vertical = (asked if fixed is None else fixed for fixed, asked in pairs)
        self._filters = {"monominoes": monominoes, "vertical": vertical}

    def _wanted(self, tiles: TileSet) -> bool:
        return not self._impossible and all(
            n in (None, getattr(tiles, key)) for key, n in self._filters.items()
        )

    def __iter__(self) -> Iterator[Grid]:
        if self._tomoku:
            found = every_tomoku_solution(self._tomoku, Deadline(self._timeout, "listing", self._progress))
            return (grid for grid in found if self._wanted(tile_set(grid)))
        if self._impossible:
            return iter(())
        return list_coverings(self._board, **self._filters, timeout=self._timeout, progress=self._progress)

    def count(self) -> int:
        """How many there are."""
        if self._tomoku or self._impossible:
            return sum(1 for _ in self)
        return count_coverings(self._board, **self._filters, timeout=self._timeout, progress=self._progress)

    def census(self) -> Counter[TileSet]:
        """How many use each set of tiles."""
        if self._tomoku:
            return Counter(map(tile_set, self))
        counts = census(self._board, timeout=self._timeout, progress=self._progress)
        return Counter({tiles: ways for tiles, ways in counts.items() if self._wanted(tiles)})
