"""The five games: puzzle files, solving, explaining, grading and generating. Noku play is in `puzzles.noku`."""

from typing import TYPE_CHECKING

from tatami_maker.grid import TileSet
from tatami_maker.puzzles.attempts import check_attempt
from tatami_maker.puzzles.finding import find_puzzle
from tatami_maker.puzzles.games import ALL_GAMES, Game, find_game
from tatami_maker.puzzles.generating import generate, generate_batch, grade, remake
from tatami_maker.puzzles.own import tomoku_of
from tatami_maker.puzzles.puzzle import (
    DIFFICULTIES,
    GAMES,
    NOKU_RULES,
    Clue,
    Puzzle,
    clue_mismatch,
    projections,
)
from tatami_maker.puzzles.solving import Answer, solve
from tatami_maker.puzzles.steps import DEDUCTIONS, Clash, ClueRef, LookAhead, Step
from tatami_maker.puzzles.storage import (
    decode_puzzle,
    load_attempt,
    load_puzzle,
    parse_puzzle,
    puzzle_to_toml,
    save_puzzle,
    starter_puzzles,
)
from tatami_maker.support.lazy import lazy_imports

if TYPE_CHECKING:
    from tatami_maker.puzzles.explaining import LineOfReasoning, explain, line_of_reasoning
    from tatami_maker.puzzles.hints import hint
    from tatami_maker.puzzles.play import Play
    from tatami_maker.puzzles.tallying import Coverings
    from tatami_maker.puzzles.variety import varied

__all__ = [
    "ALL_GAMES",
    "DEDUCTIONS",
    "DIFFICULTIES",
    "GAMES",
    "NOKU_RULES",
    "Answer",
    "Clash",
    "Clue",
    "ClueRef",
    "Coverings",
    "Game",
    "LineOfReasoning",
    "LookAhead",
    "Play",
    "Puzzle",
    "Step",
    "TileSet",
    "check_attempt",
    "clue_mismatch",
    "decode_puzzle",
    "explain",
    "find_game",
    "find_puzzle",
    "generate",
    "generate_batch",
    "grade",
    "hint",
    "line_of_reasoning",
    "load_attempt",
    "load_puzzle",
    "parse_puzzle",
    "projections",
    "puzzle_to_toml",
    "remake",
    "save_puzzle",
    "solve",
    "starter_puzzles",
    "tomoku_of",
    "varied",
]

# These load on first use, so that making or solving a puzzle starts quickly.
__getattr__ = lazy_imports(
    __name__,
    {
        "tatami_maker.puzzles.explaining": ("LineOfReasoning", "explain", "line_of_reasoning"),
        "tatami_maker.puzzles.hints": ("hint",),
        "tatami_maker.puzzles.play": ("Play",),
        "tatami_maker.puzzles.tallying": ("Coverings",),
        "tatami_maker.puzzles.variety": ("varied",),
    },
)
