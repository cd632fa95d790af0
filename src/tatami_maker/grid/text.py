"""Boards from text: a region, perhaps with tiles on it that obey the tatami rule."""

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid, area
from tatami_maker.grid.check import first_fault
from tatami_maker.grid.parser import MAX_SIDE, Sketch, read_sketch


def check_size(rows: int, columns: int, source: str) -> None:
    """Refuse a board that is past the limit for solving."""
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"{source} is {rows}x{columns}, past the limit", f"use at most {MAX_SIDE}x{MAX_SIDE}"
        )


def check_board(grid: Grid, source: str = "the board") -> None:
    """Refuse a grid that is not a region with legal tiles on it."""
    check_size(len(grid), max(map(len, grid), default=0), source)
    if fault := first_fault(grid, complete=False):
        raise fault.error(source, "line")
    if not area(grid):
        raise InputError(f"{source} has no squares", "draw a . for each square and a # for each gap")


def parse_grid(text: str, source: str = "the board", document: str = "") -> Grid:
    """The grid drawn in `text`. `document` is the text of the TOML file round it, if there is one."""
    return checked_grid(read_sketch(text, source, document))


def checked_grid(sketch: Sketch) -> Grid:
    """A drawing's grid. Tiles that break the rule are refused at their line and column in the file."""
    if fault := first_fault(sketch.grid, complete=False):
        raise sketch.error(*fault)
    return sketch.grid
