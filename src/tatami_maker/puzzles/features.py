"""Taking a puzzle's board, or its solution, apart into features and rays."""

from dataclasses import dataclass

from tatami_maker import grid as grids
from tatami_maker.grid import Feature, Grid
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.solving import answer_of
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent


@dataclass(frozen=True)
class Structure:
    """What could be laid on a board and, if that is a whole covering, its features."""

    grid: Grid
    complete: bool
    clash: bool
    features: list[Feature]
    added: int  # Tiles that were not on the puzzle's board.
    status: str | None = None  # "none", "unique" or "multiple", if the puzzle was solved.

    @property
    def summary(self) -> str:
        """Where the tiles came from, in a sentence. Empty for a covering that was given whole."""
        if self.status:
            return {
                "none": "The puzzle has no solution.",
                "unique": "This is the puzzle's only solution.",
                "multiple": "This is one of the puzzle's solutions; there are others.",
            }[self.status]
        if self.complete and not self.added:
            return ""
        ending = "the covering is complete" if self.complete else "the rest is not forced"
        laid = f"Laid {self.added} forced {'tile' if self.added == 1 else 'tiles'}"
        return f"{laid}; {'they end in a clash' if self.clash else ending}."


def dissect(
    puzzle: Puzzle,
    *,
    solve: bool = False,
    rebuild: bool = False,
    boundary: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Structure:
    """The structure of a Tomoku's solution, or of any other puzzle's board once its forced tiles are laid.

    `solve` takes the solution of any puzzle. `rebuild` finds the one covering that has the board's tiles, and
    `boundary` keeps only the tiles on the boundary.
    """
    board, status = puzzle.board, None
    if solve or puzzle.rows:
        answer = answer_of(puzzle, Deadline(timeout, "solving", progress))
        board, status = (*answer.solutions, board)[0], answer.status
    elif rebuild:
        board = grids.rebuild(board, timeout=timeout, progress=progress)
    grid, clash = (board, False) if status else grids.lay_forced(board)
    complete, added = grids.is_covering(grid), len(grids.tiles(grid)) - len(grids.tiles(puzzle.board))
    if boundary:
        return Structure(grids.boundary(grid), complete, clash, [], added, status)
    return Structure(grid, complete, clash, grids.features(grid) if complete else [], added, status)
