"""The Play screen's functions. None of them loads CadQuery."""

from collections.abc import Sequence
from typing import Any

from tatami_maker.errors import InputError, LimitError, suggest
from tatami_maker.grid.board import Tile
from tatami_maker.player.data import hint_data, puzzle_data
from tatami_maker.puzzles import (
    ALL_GAMES,
    DIFFICULTIES,
    Game,
    Play,
    Puzzle,
    generate,
    parse_puzzle,
    puzzle_to_toml,
    remake,
    starter_puzzles,
)
from tatami_maker.puzzles.finding import starter_name
from tatami_maker.puzzles.ids import discreet_id, is_id
from tatami_maker.puzzles.picking import pick
from tatami_maker.support.progress import Progress

PATIENCE = 20  # Seconds that a player may be kept waiting.
THINKING = 2  # Seconds for a move at Noku.

SIZES = ("4x4", "5x5", "6x6", "7x7", "8x8", "5x12", "10x10", "12x12", "16x16", "20x20", "30x30")
_HUGE = (
    "16x16",
    "20x20",
    "30x30",
)  # Finding a puzzle with a foothold takes too long here, unless it is easy.
_NONE_EXIST: dict[str, dict[str, tuple[str, ...]]] = {
    "tomoku": {"4x4": ("hard",)},
    "lazy-paver": {"4x4": ("hard",)},
    "consultant": {"4x4": ("medium", "hard"), "5x5": ("hard",), "6x6": ("hard",), "5x12": ("hard",)},
}
"""The grades that `pick` does not find. Asking it takes too many seconds for opening a screen."""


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
    missing = _NONE_EXIST.get(game.name, {}).get(size, ())
    grades = ["easy"] if size in _HUGE else [grade for grade in DIFFICULTIES if grade not in missing]
    return grades if game.is_deduced else ["", *grades]


def shared_id(id: str) -> str:
    """A saved puzzle's id, spelt so that it does not give the answer away."""
    return discreet_id(id)


def starters() -> list[str]:
    """The names of the puzzles that come with the program."""
    return list(starter_puzzles())


def open_puzzle(name: str, *, progress: Progress) -> dict[str, Any]:
    """The starter puzzle with this name, or the puzzle with this id. A name is never taken as a path."""
    known, word = starter_puzzles(), starter_name(name.strip())
    if word in known:
        return playable(known[word])
    if not is_id(word):
        near = suggest(word, known)
        fix = near if near.startswith("did you") else "copy the whole id, or the whole link"
        raise InputError(f"no puzzle has the id {name!r}", fix, field="id")
    return playable(remake(word, timeout=PATIENCE))


def new_puzzle(game: str, size: str, difficulty: str, seed: int, *, progress: Progress) -> dict[str, Any]:
    """A fresh puzzle. With no difficulty it is the empty board."""
    options: dict[str, Any] = {"seed": seed, "timeout": PATIENCE, "progress": progress}
    if not difficulty or size in _HUGE:
        return playable(generate(game, size, difficulty=difficulty or None, **options))
    for puzzle in pick(game, size, 1, grades=[difficulty], **options):
        return playable(puzzle)
    raise LimitError("no such puzzle turned up this time", "try again, or choose another size or grade")


def deck(*, progress: Progress) -> list[dict[str, Any]]:
    """The starter's deck."""
    from tatami_maker.overlay.deck import challenges  # It loads the drawing code.
    from tatami_maker.player.deck import deck_data

    dealt = challenges(progress=progress)
    return [
        playable(one.puzzle) | entry | {"title": f"Challenge {one.number}"}
        for one, entry in zip(dealt, deck_data(dealt), strict=True)
    ]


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
JOBS = {"open": open_puzzle, "new": new_puzzle, "deck": deck, "hint": hint, "reply": reply}
