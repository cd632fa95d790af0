"""What a word on the command line names: a file, a starter puzzle, an id or a size."""

import os
import re

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.board import Grid, rectangle, region, tiles
from tatami_maker.grid.counting import check_count_size
from tatami_maker.grid.parser import MAX_SIDE, is_drawing, read_sketch
from tatami_maker.puzzles.generating import remake
from tatami_maker.puzzles.ids import is_id
from tatami_maker.puzzles.own import checked_covering
from tatami_maker.puzzles.puzzle import Puzzle, find_game
from tatami_maker.puzzles.recipe import MAX_SIDE as MAX_GENERATED
from tatami_maker.puzzles.storage import load_puzzle, load_starter
from tatami_maker.support.files import read_text
from tatami_maker.support.notices import notify
from tatami_maker.support.resources import data_folder
from tatami_maker.support.units import parse_size

_OLD_STARTER_NAMES = {
    "consultant-7x7-easy-unsolvable": "consultant-7x7-easy",
    "consultant-8x8-hard-unsolvable": "consultant-8x8-hard-2",
    "lazy-paver-7x8-medium-unsolvable": "lazy-paver-7x8-medium",
}
"""Release 0.1's names, which gave the answer away."""

_LIKE_A_SIZE = re.compile(r"[\s\d+,-]*(?:(?:[x×✕*]|by)[\s\d+,-]*)*", re.IGNORECASE)


def is_size(word: str) -> bool:
    """Whether a word is meant as a size, well formed or not, and not as a name."""
    return bool(_LIKE_A_SIZE.fullmatch(word[:100])) and not os.path.isfile(word)  # noqa: PTH113


def starter_name(word: str) -> str:
    """The name that a starter puzzle has today, from any that it has had."""
    return _OLD_STARTER_NAMES.get(word.lower(), word.lower())


def find_puzzle(word: str) -> Puzzle:
    """The puzzle in the file of this name, or else the starter puzzle of this name, or the one with this id."""
    if os.path.lexists(word) or "." in word or "/" in word:
        return load_puzzle(word)
    starters = {path.stem: path for path in sorted(data_folder("overlays").glob("*.toml"))}
    if (name := starter_name(word)) in starters:
        return load_starter(starters[name])
    if is_id(word):
        return remake(word)
    near = suggest(word, starters)
    advice = near if near.startswith("did you") else "check the name, or see tatami starters"
    raise InputError(f"there is no file, starter puzzle or id {word!r}", advice)


def find_drawing(word: str, game: str) -> Grid:
    """What to generate a game from: a rectangle, a region or, for Tomoku, a drawn covering."""
    if is_size(word):
        return rectangle(*parse_size(word, "size", MAX_GENERATED))
    takes_covering = "own" in find_game(game).options
    if takes_covering and os.path.isfile(word) and is_drawing(text := read_text(word)):  # noqa: PTH113
        sketch = read_sketch(text, word)
        return checked_covering(sketch) if tiles(sketch.grid) else sketch.grid
    puzzle = find_puzzle(word)
    if takes_covering and "." not in "".join(puzzle.board):
        return puzzle.board
    if tiles(puzzle.board) or puzzle.exact_tiles:
        notify(f"only the outline of {word} is used, not its {'clues' if puzzle.rows else 'tiles'}")
    return region(puzzle.board)


def find_countable(word: str) -> Puzzle | Grid:
    """A rectangle of this size, which may be longer than a puzzle's board, or what `find_puzzle` finds."""
    if not is_size(word):
        return find_puzzle(word)
    size = parse_size(word)
    check_count_size(*size)
    return rectangle(*size)


def find_position(word: str, rule: str | None) -> Puzzle:
    """A Noku position: an empty board of this size, or a puzzle's board. `rule` overrides the puzzle's own."""
    puzzle = (
        Puzzle("noku", rectangle(*parse_size(word, "size", MAX_SIDE))) if is_size(word) else find_puzzle(word)
    )
    return Puzzle("noku", puzzle.board, rule=rule or puzzle.rule)
