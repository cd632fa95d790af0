"""The options of generating a puzzle, declared once for the command line and for forms."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.puzzles.games import GAMES
from tatami_maker.puzzles.generating import MAX_BATCH, Board, generate_batch, remake
from tatami_maker.puzzles.ids import parse_id
from tatami_maker.puzzles.puzzle import DIFFICULTIES, NOKU_RULES, Puzzle, choose, find_game, games_with
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option, notify_unused
from tatami_maker.support.progress import Progress, silent


def _of_some_games(name: str, kind: Any, label: str, help_text: str, **details: Any) -> Option:
    return Option(name, kind, label, help_text, only=games_with(name), **details)


GAME = Option(
    "game", "choice", "Game", "Which of the five games.", default="tomoku", choices=GAMES,
    parser=lambda word: choose(str(word), GAMES, "game"),
)  # fmt: skip
SIZE = Option("size", "size", "Size", "Rows x columns of squares.", default="6x6", high=MAX_SIDE)
RULE = _of_some_games(
    "rule", "choice", "Rule",
    "Noku: any legal tile (plain, the default), or only one that leaves the board completable.",
    choices=NOKU_RULES,
)  # fmt: skip

PUZZLE = (
    Option(
        "difficulty", "choice", "Grade", "The grade. Default: the easiest; a batch mixes them.",
        choices=DIFFICULTIES,
    ),
    Option("seed", "integer", "Seed", "Same seed, same result.", default=0, low=0),
    Option(
        "count", "integer", "Puzzles", "Make this many different puzzles, into a folder.", low=1,
        high=MAX_BATCH,
    ),
    Option("title", "text", "Title", "A title for the puzzle."),
    _of_some_games(
        "look_aheads", "integer", "Most look-aheads",
        "Keep only puzzles in which no hint tries more tiles than this. The book uses 2.", low=1,
    ),
    _of_some_games("blanks", "integer", "Blanks", "Mask this many squares, chosen at random.", low=0),
    _of_some_games("given", "integer", "Given tiles", "Start with this many tiles laid.", low=0),
    _of_some_games("hide", "integer", "Hidden clues", "Tomoku: hide this many clues.", low=0),
    _of_some_games(
        "unsolvable", "switch", "Impossible", "Consultant, Lazy Paver: one that cannot be finished."
    ),
    _of_some_games("trim", "switch", "Trim", "Lazy Paver: lay a driveway out inside the drawn region."),
    _of_some_games("monominoes", "integer", "Small tiles", "Oku: exactly this many monominoes.", low=0),
    _of_some_games(
        "vertical", "integer", "Upright dominoes", "Oku: exactly this many vertical dominoes.", low=0
    ),
    _of_some_games(
        "horizontal", "integer", "Sideways dominoes", "Oku: exactly this many horizontal dominoes.", low=0
    ),
    _of_some_games("equal", "switch", "Equal numbers", "Oku: as many horizontal dominoes as vertical ones."),
    RULE,
)  # fmt: skip
"""With `GAME` and `SIZE`, all that decides a generated puzzle. `only` names the games that have an option."""

NOKU = (RULE,)


def make_puzzles(
    game: str,
    board: Board,
    values: Mapping[str, Any],
    *,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """The puzzles for the values that `read_options(PUZZLE, ...)` gives. `board` is a size or a drawing."""
    chosen = {name: value for name, value in values.items() if value is not None}
    count, title = chosen.pop("count", 1), chosen.pop("title", "")
    made = generate_batch(game, board, count, timeout=timeout, progress=progress, **chosen)
    notify_unused(PUZZLE, chosen.keys() & {"look_aheads"}, made[0].game)
    if chosen.get("seed") and _is_the_only_one(made[0]):
        notify("`seed` has no effect here, because the board decides the whole puzzle")
    return [replace(puzzle, title=title) for puzzle in made]


def _is_the_only_one(puzzle: Puzzle) -> bool:
    if not puzzle.id:
        return True
    recipe = parse_id(puzzle.id).recipe
    return (recipe.own and not recipe.counts) or puzzle.kind.has_one_puzzle(recipe)


def remake_puzzle(puzzle_id: str, typed: Mapping[str, Any], *, timeout: float | None = None) -> Puzzle:
    """The puzzle of an id. Of the options that were `typed` with it, only a title can be honoured."""
    if not any(letter.isdigit() for letter in puzzle_id):
        fix = f"give a size too, as in: tatami generate {find_game(puzzle_id).name} 8x8"
        raise InputError(f"{puzzle_id} is a game and not an id", fix, field="size")
    for name in sorted(typed.keys() - {"title"}):
        raise InputError("an id already decides the whole puzzle", f"leave out `{name}`", field=name)
    return replace(remake(puzzle_id, timeout=timeout), title=typed.get("title") or "")
