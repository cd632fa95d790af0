"""Checking a grid against a puzzle. Like `grid.check`, it reads characters and shares no code with a solver."""

from tatami_maker.grid.board import Grid, amount, region, tile_set
from tatami_maker.grid.check import Fault, first_fault
from tatami_maker.puzzles.puzzle import Clue, Puzzle, projections


def _board_fault(puzzle: Puzzle, attempt: Grid) -> Fault | None:
    for row, (given, line, outline) in enumerate(zip(puzzle.board, attempt, region(attempt), strict=True)):
        if given == outline:
            continue
        for column, (was, now) in enumerate(zip(given, line, strict=True)):
            if was == now or (was == "." and now != "#"):
                continue
            if was == "#":
                return Fault(row, column, "this square is outside the region, so it should be #")
            if was == ".":
                return Fault(row, column, "this square is inside the region, so it cannot be #")
            return Fault(row, column, f"the puzzle gives a tile here, so it should be {was}")
    return None


def _count_fault(puzzle: Puzzle, attempt: Grid) -> str | None:
    """A count that is exceeded. On a full board, none is short unless another is exceeded."""
    if puzzle.rows and (found := projections(attempt)) != (puzzle.rows, puzzle.columns):
        for name, has, clues in zip(("row", "column"), found, (puzzle.rows, puzzle.columns), strict=True):
            for number, (line, clue) in enumerate(zip(has, clues, strict=True), 1):
                if clue is None or clue == line:
                    continue
                for kind, covered, allowed in zip(Clue._fields, line, clue, strict=True):
                    if covered > allowed:
                        tiles = "monominoes" if kind == "monomino" else f"{kind} dominoes"
                        return f"{name} {number}: {tiles} cover {covered} of its squares, and the clue says {allowed}"
    if puzzle.tiles:
        for kind, used, allowed in zip(
            ("monomino", "vertical", "horizontal"), tile_set(attempt), puzzle.tiles, strict=True
        ):
            if used > allowed:
                return f"it uses {amount(used, kind)}, and the set has {allowed}"  # type: ignore[arg-type]
    return None


def _size_fault(puzzle: Puzzle, attempt: Grid) -> str | None:
    rows, columns = puzzle.size
    if len(attempt) != rows:
        return f"it has {len(attempt)} row{'' if len(attempt) == 1 else 's'}, and the board has {rows}"
    for number, line in enumerate(attempt, 1):
        if len(line) != columns:
            squares = f"{len(line)} square{'' if len(line) == 1 else 's'}"
            return f"row {number} has {squares}, and the board's rows have {columns}"
    return None


def shape_fault(puzzle: Puzzle, attempt: Grid) -> str | None:
    """Why a grid is not the puzzle's board with whole tiles on it, whatever rules those break."""
    if size := _size_fault(puzzle, attempt):
        return size
    fault = first_fault(attempt, complete=False)
    if fault is None or fault.problem.startswith("four tiles"):  # Broken tiles are reported before that.
        fault = _board_fault(puzzle, attempt)
    return str(fault) if fault else None


def check_attempt(puzzle: Puzzle, attempt: Grid, *, complete: bool = True) -> str | None:
    """The first fault in a player's grid, or None if it solves the puzzle.

    With `complete=False` open squares are allowed, and None means only that no rule is broken yet.
    """
    if size := _size_fault(puzzle, attempt):
        return size
    fault = first_fault(attempt, complete=False) or _board_fault(puzzle, attempt)
    text = "".join(attempt)
    if not fault and not puzzle.kind.has_monominoes and "o" in text:
        fault = Fault(*divmod(text.index("o"), puzzle.size[1]), "the lazy paver has no monominoes")
    if fault:
        return str(fault)
    return _count_fault(puzzle, attempt) or (str(first_fault(attempt)) if complete and "." in text else None)
