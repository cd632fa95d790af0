"""Choosing the puzzles of a kit's pack: some of every game, and none that needs a part the kit lacks."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tatami_maker.grid import rectangle
from tatami_maker.overlay.checking import shortages
from tatami_maker.overlay.inventory import Inventory
from tatami_maker.puzzles import DIFFICULTIES, Puzzle, find_game, generate_batch, line_of_reasoning
from tatami_maker.support.progress import Progress, Status

PACK_SIZE = 24

Size = tuple[int, int]

_USUAL_PEGS = 12  # For a caller that does not list the kit's parts.
# More puzzles to look through for those that the kit can play. On a small board the last of them are slow to find.
_SPARES = (0, 4, 20)
_LOOK_AHEADS = 2
_SMALLEST_DRIVEWAY = 4


class _Entry(NamedTuple):
    game: str
    difficulty: str | None  # None is the bare board.
    side: int  # The most squares each way.
    wanted: int = 1
    unsolvable: bool = False
    least: int = 0  # The fewest squares that are worth searching.

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.difficulty, self.game)))


_FULL = (
    _Entry("tomoku", "easy", 5),  # Small enough for one page.
    _Entry("tomoku", "medium", 8),
    _Entry("tomoku", "hard", 12),
    _Entry("oku", "easy", 6),
    _Entry("lazy-paver", "easy", 8),
    _Entry("consultant", "easy", 8),
    _Entry("noku", None, 5),
)
_STRIPS = (
    _Entry("tomoku", "easy", 8, 6),
    _Entry("tomoku", "medium", 8, 4),
    _Entry("tomoku", "hard", 10, 2, least=42),  # The longest strips that fit a page.
    _Entry("oku", None, 64),
    _Entry("oku", "easy", 8),
    _Entry("oku", "medium", 8),
    _Entry("lazy-paver", "easy", 6, 3),
    _Entry("consultant", "easy", 8, 2),
    _Entry("consultant", "easy", 8, unsolvable=True),
    _Entry("consultant", "medium", 8),
    _Entry("noku", None, 5),
    _Entry("noku", "easy", 5),
)


def _found(entry: _Entry, board: Size, seed: int, playable: Callable[[Puzzle], bool]) -> list[Puzzle]:
    game, size = find_game(entry.game), (min(board[0], entry.side), min(board[1], entry.side))
    if size[0] * size[1] < entry.least:
        return []
    if entry.difficulty is None:
        return [Puzzle(game.name, rectangle(*size))]
    options: dict[str, Any] = {"difficulty": entry.difficulty, "seed": seed, "trim": "trim" in game.options}
    options |= {"look_aheads": _LOOK_AHEADS} if "look_aheads" in game.options else {}
    for count in (entry.wanted + spare for spare in _SPARES):
        made = generate_batch(
            game.name, size, count, unsolvable=entry.unsolvable, allow_fewer=True, **options
        )
        chosen = list(filter(playable, made))
        if len(chosen) >= entry.wanted or len(made) < count:
            break
    if not chosen and options["trim"] and min(size) > _SMALLEST_DRIVEWAY:  # A smaller one has fewer gaps.
        return _found(entry, (size[0] - 1, size[1]), seed, playable)
    return chosen[: entry.wanted]


def full_overlays(
    kit: Inventory, board: Size, seed: int, progress: Progress
) -> tuple[list[Puzzle], list[str]]:
    """One puzzle for each full overlay, and the kinds that the board is too small for."""
    kit, puzzles, left_out = replace(kit, parts={"peg": _USUAL_PEGS, **kit.parts}), [], []
    for done, entry in enumerate(_FULL):
        progress(Status("choosing the puzzles", done, len(_FULL)))
        found = _found(entry, board, seed, lambda puzzle: not shortages(puzzle, kit))
        if not found and find_game(entry.game).takes_tile_set and not find_game(entry.game).is_deduced:
            found = _found(entry._replace(difficulty=None), board, seed, bool)
        puzzles += found
        left_out += [] if found else [entry.name]
    return puzzles, left_out


def strips_and_cards(
    kit: Inventory, board: Size, seed: int, progress: Progress
) -> tuple[list[Puzzle], list[str]]:
    """`PACK_SIZE` puzzles if the board has so many, by game and grade, and the games that it is too small for."""

    def playable(puzzle: Puzzle) -> bool:
        needs_marks = puzzle.kind.asks_if_possible and kit.marked
        return (
            puzzle not in puzzles
            and not shortages(puzzle, kit, "strips")
            and (not needs_marks or kit.marks(puzzle.board))
        )

    puzzles: list[Puzzle] = []
    for entry in _STRIPS:
        progress(Status("choosing the puzzles", len(puzzles), PACK_SIZE))
        puzzles += _found(entry, board, seed, playable)
    for entry in _STRIPS:  # Make up for any kind that ran short.
        if entry.difficulty and len(puzzles) < PACK_SIZE:
            progress(Status("choosing the puzzles", len(puzzles), PACK_SIZE))
            puzzles += _found(entry._replace(wanted=PACK_SIZE - len(puzzles)), board, seed, playable)
    games = list(dict.fromkeys(entry.game for entry in _STRIPS))
    puzzles.sort(key=lambda one: line_of_reasoning(one).score if one.kind.has_clues else 0)
    puzzles.sort(key=lambda one: (games.index(one.game), (None, *DIFFICULTIES).index(one.difficulty)))
    return puzzles, [game for game in games if all(puzzle.game != game for puzzle in puzzles)]
