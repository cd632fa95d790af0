"""The Play screen's functions. None of them loads CadQuery."""

import random
from collections.abc import Sequence
from typing import Any

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.board import Tile
from tatami_maker.player.data import hint_data, puzzle_data
from tatami_maker.puzzles import (
    ALL_GAMES,
    DIFFICULTIES,
    Game,
    Puzzle,
    find_game,
    generate,
    parse_puzzle,
    puzzle_to_toml,
    remake,
    starter_puzzles,
)
from tatami_maker.puzzles.ids import is_id
from tatami_maker.puzzles.options import SIZE
from tatami_maker.puzzles.play import Play
from tatami_maker.support.progress import Progress

SIZES = ("4x4", "5x5", "6x6", "7x7", "8x8", "5x12", "10x10", "12x12", "16x16", "20x20", "30x30")
PATIENCE = 20  # Seconds that a player may be kept waiting.
THINKING = 2  # Seconds for a move at Noku.
LOOK_AHEADS = 2  # The most tiles that a hint of a new puzzle tries.
IMPOSSIBLE_SHARE = 0.25  # Of new puzzles, in a game that asks whether they can be finished.


def playable(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle for the player, with the text that the page sends back to ask for a hint."""
    return puzzle_data(puzzle, puzzle.kind.is_solvable(puzzle, PATIENCE)) | {"source": puzzle_to_toml(puzzle)}


def games() -> list[dict[str, Any]]:
    """The five games, with the grades on offer for each size. An empty grade is the empty board."""
    return [
        {"name": game.name, "title": game.title, "grades": {size: _grades(game, size) for size in SIZES}}
        for game in ALL_GAMES.values()
    ]


def _grades(game: Game, size: str) -> list[str]:
    return list(DIFFICULTIES) if game.is_deduced else ["", *DIFFICULTIES]


def shared_id(id: str) -> str:
    """A puzzle's id, for a link."""
    return id


def starters() -> list[str]:
    """The names of the puzzles that come with the program."""
    return list(starter_puzzles())


def open_puzzle(name: str, *, progress: Progress) -> dict[str, Any]:
    """The starter puzzle with this name, or the puzzle with this id. A name is never taken as a path."""
    known, word = starter_puzzles(), name.strip().lower()
    if word in known:
        return playable(known[word])
    if not is_id(word):
        near = suggest(word, known)
        fix = near if near.startswith("did you") else "copy the whole id, such as tomoku-5x12-easy-k3f9a2"
        raise InputError(f"no puzzle has the id {name!r}", fix, field="id")
    return playable(remake(word, timeout=PATIENCE))


def new_puzzle(game: str, size: str, difficulty: str, seed: int, *, progress: Progress) -> dict[str, Any]:
    """A fresh puzzle. With no difficulty it is the empty board."""
    kind, sides = find_game(game), SIZE.read(size)
    options: dict[str, Any] = {"timeout": PATIENCE, "progress": progress}
    if kind.is_deduced and min(sides) > 5:  # Smaller boards have too few puzzles to be choosy.
        options["look_aheads"] = LOOK_AHEADS
    if kind.asks_if_possible:
        options["unsolvable"] = random.Random(seed).random() < IMPOSSIBLE_SHARE
    return playable(generate(game, sides, difficulty=difficulty or None, seed=seed, **options))


def _replayed(source: str, laid: Sequence[Sequence[Any]]) -> Play:
    play = Play(parse_puzzle(source))
    for tile in laid:
        play.lay(Tile(*tile))
    return play


def hint(source: str, laid: Sequence[Sequence[Any]], *, progress: Progress) -> dict[str, Any]:
    """The next idea for a player who has laid these tiles."""
    hints = [hint_data(step) for step in _replayed(source, laid).hint()]
    if not hints:
        raise InputError("the puzzle is finished", "start another")
    return {"name": hints[-1]["name"], "sketches": [sketch for one in hints for sketch in one["sketches"]]}


def reply(source: str, laid: Sequence[Sequence[Any]], *, progress: Progress) -> Tile | None:
    """The computer's move at Noku."""
    return _replayed(source, laid).computer_move(THINKING)


CALLS = {"games": games, "starters": starters, "shared_id": shared_id}
JOBS = {"open": open_puzzle, "new": new_puzzle, "hint": hint, "reply": reply}
