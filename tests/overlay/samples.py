"""Puzzles that several test files use."""

from tatami_maker.design import load_design
from tatami_maker.overlay import OverlayOptions, write_overlay
from tatami_maker.puzzles import Puzzle, parse_puzzle, projections

DESIGN = load_design("classic")
LIGHT = load_design("light")

COVERING = ("o<>^o", "<>^v^", "^ov^v", "v<>vo")
TOMOKU = Puzzle("tomoku", (".....",) * 4, *projections(COVERING), difficulty="easy", id="sample-1")

SECRETIVE = parse_puzzle("""
game = "tomoku"
board = [".o..#", ".....", ".....", ".....", "....."]
rows = ["?", [0, 0], [0, 0], [1, 0], "?"]
columns = [[2, 1], "?", [2, 0], "?", [1, 1]]
""")
SECRET_COVERING = ("^o^o#", "v^v^^", "^v^vv", "v^v<>", "ov<>o")  # Found by brute force.

# No symmetry, a hole in the middle, and one that touches the outside only at a corner.
GARDEN = Puzzle("oku", ("#.....", ".#....", "...#..", "....##"))
POND = Puzzle("oku", ("#....", "..#..", "....."))


def make(folder, name, puzzle, design=DESIGN, **options):
    """Write an overlay without its solution, and return its files."""
    return write_overlay(puzzle, design, folder / name, OverlayOptions(**{"solution": False} | options))


def table_of(module):
    """A module as a manifest of the first release lists it."""
    return {key: getattr(module, key) for key in ("name", "row", "column", "rows", "columns")}
