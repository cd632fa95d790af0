"""Polyforms joined by chess moves: listing them, tiling boards with them, and the largest that avoid a pattern.

    problem = Problem(Board.torus(7, 7), PieceSet(4, "WF", proper=True, monominoes=1), ("no-crossed-bridges",))
    print(find_tiling(problem).tiling.grid)

The puzzles are from munizao's posts on the Puzzle Zapper blog.
"""

from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.checking import challenges_met, faults
from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.counting import count_tilings, list_tilings
from tatami_maker.polyforms.extremal import find_largest
from tatami_maker.polyforms.pieces import list_polyforms, shape_rows
from tatami_maker.polyforms.problem import PieceSet, Problem
from tatami_maker.polyforms.problem51 import problem51_findings
from tatami_maker.polyforms.solving import find_tiling
from tatami_maker.polyforms.storage import read_board, read_pieces
from tatami_maker.polyforms.tiling import colour_tiling
from tatami_maker.polyforms.unbounded import dekking_staircase

__all__ = [
    "Avoid",
    "Board",
    "PieceSet",
    "Problem",
    "challenges_met",
    "colour_tiling",
    "count_tilings",
    "dekking_staircase",
    "faults",
    "find_largest",
    "find_tiling",
    "list_polyforms",
    "list_tilings",
    "problem51_findings",
    "read_board",
    "read_pieces",
    "shape_rows",
]
