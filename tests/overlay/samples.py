"""Puzzles that several test files use."""

import json

from tatami_maker.design import load_design
from tatami_maker.fabrication.layout import split_board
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


def write_kit(folder, design, rows, columns, monominoes=99, **more):
    """Only a kit's manifest, which is all that sheets read."""
    keys, counts = (
        ("name", "row", "column", "rows", "columns"),
        {"monomino": monominoes, "domino": 99, "peg": 12, "blank": 4},
    )
    manifest = {
        "design": design.to_dict(),
        "board": [rows, columns],
        "bed": [150, 150],
        "modules": [
            {key: getattr(module, key) for key in keys} for module in split_board(rows, columns, (2, 3))
        ],
        "parts": [{"role": role, "quantity": count} for role, count in counts.items()],
    }
    folder.mkdir(exist_ok=True)
    (folder / "manifest.json").write_text(json.dumps(manifest | more))
