"""The five games: puzzle files, solving, explaining, grading and generating. Noku play is in `puzzles.noku`."""

from tatami_maker.puzzles.attempts import check_attempt
from tatami_maker.puzzles.explaining import explain, line_of_reasoning, why_impossible
from tatami_maker.puzzles.finding import find_puzzle
from tatami_maker.puzzles.games import GAMES
from tatami_maker.puzzles.generating import generate, generate_batch, grade, remake
from tatami_maker.puzzles.hints import hint
from tatami_maker.puzzles.own import tomoku_of
from tatami_maker.puzzles.play import Play
from tatami_maker.puzzles.puzzle import (
    ALL_GAMES,
    DIFFICULTIES,
    THE_RULE,
    Game,
    Puzzle,
    choose,
    find_game,
    projections,
)
from tatami_maker.puzzles.solving import solve
from tatami_maker.puzzles.steps import Step
from tatami_maker.puzzles.storage import (
    decode_puzzle,
    load_puzzle,
    parse_puzzle,
    puzzle_to_toml,
    save_puzzle,
    starter_puzzles,
)
from tatami_maker.puzzles.tallying import Coverings
from tatami_maker.puzzles.variety import varied

__all__ = [
    "ALL_GAMES",
    "Play",
    "check_attempt",
    "decode_puzzle",
    "explain",
    "find_puzzle",
    "generate",
    "generate_batch",
    "grade",
    "hint",
    "line_of_reasoning",
    "load_puzzle",
    "parse_puzzle",
    "remake",
    "save_puzzle",
    "solve",
    "starter_puzzles",
    "tomoku_of",
    "varied",
]
