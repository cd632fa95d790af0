"""A small example of each idea. The solver itself makes the step, so a lesson shows what a hint would."""

from typing import NamedTuple

from tatami_maker.grid.board import Grid, region
from tatami_maker.puzzles.explaining import explain
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.steps import Step

# A Tomoku is given by its answer, and any other puzzle by its board.
_BOARDS: dict[str, tuple[str, str]] = {
    "only tile": ("consultant", ".<>./<>../..../...."),
    "point": ("consultant", "o.../^.../v.../...."),
    "bricks": ("consultant", "<><><>/....../....../......"),
    "ray": ("consultant", "..^../<>v../...../....."),
    "loner": ("consultant", "<>o^../...v../....../......"),
    "vee": ("consultant", "..oo../....../....../......"),
    "bidimer": ("consultant", "....../....../..<>../..<>../....../......"),
    "vortex": ("consultant", "...../.<>../..o../...../....."),
    "edge": ("consultant", "<><><>/^....^/v....v/^....^/v....v/<><><>"),
    "count": ("tomoku", "<>o^/^<>v/v^<>/ovoo"),
    "sharing": ("tomoku", "<>^<>o/o^v^<>/^v^v<>/v^v<>^/ov<>ov"),
    "clash": ("consultant", "..../oo../...o/..<>"),
    "crossing": ("consultant", "oo...oo/......./......./......."),
    "look-ahead": ("consultant", "...../o...^/..^.v/..v../....."),
    "rule out": ("lazy-paver", "....##/....../....../....../....../##...."),
}


class Example(NamedTuple):
    """A step that uses an idea, with its puzzle and the board before it."""

    puzzle: Puzzle
    before: Grid
    step: Step


def example(idea: str) -> Example:
    """An example, in the current language, of any idea of `IDEAS` that has a grade."""
    game, drawing = _BOARDS[idea]
    grid = tuple(drawing.split("/"))
    puzzle = Puzzle(game, grid) if "." in drawing else Puzzle(game, region(grid), *projections(grid))
    steps = explain(puzzle)
    boards = (puzzle.board, *(step.grid for step in steps))
    return next(Example(puzzle, *pair) for pair in zip(boards, steps, strict=False) if pair[1].idea == idea)
