"""Choosing a book's puzzles."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import area
from tatami_maker.puzzles import DIFFICULTIES, GAMES, Game, Puzzle, find_game, generate_batch
from tatami_maker.puzzles.explaining import line_of_reasoning
from tatami_maker.puzzles.games import choose
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.puzzles.variety import varied
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent
from tatami_maker.support.units import parse_size

MAX_PUZZLES = 2000
LOOK_AHEADS = 2
"""The most tiles that any hint of a generated sheet has to try."""

Size = tuple[int, int]

# Up to eight columns and their clues stand side by side on A4.
_TOMOKU_SIZES: dict[str, tuple[Size, ...]] = {
    "easy": ((5, 5), (6, 6), (6, 7), (7, 8)),
    "medium": ((7, 7), (7, 8), (8, 8), (10, 7)),
    "hard": ((8, 8), (9, 8), (10, 8), (10, 12)),
}
_OTHER_SIZES: dict[str, tuple[Size, ...]] = {
    "easy": ((6, 6), (7, 8)),
    "medium": ((8, 8), (8, 9)),
    "hard": ((9, 9), (10, 10)),
}
_FEWEST_ROWS = {"easy": 4, "medium": 5, "hard": 7}
# Oblongs, smallest first: a square has twice the symmetries, and so about half as many different puzzles.
_SPARE_SIZES = sorted(
    ((rows, columns) for columns in range(8, 17) for rows in range(4, columns)),
    key=lambda size: size[0] * size[1] + 4 * size[1],
)
_ONE_IMPOSSIBLE_IN = 3
_SPARE = 0.4
_MOST_OF_A_SIZE = 18  # Small boards have few puzzles, and the last ones take longest to find.


def _shares(total: int, parts: int) -> list[int]:
    """`total` divided as evenly as pairs allow, since puzzles stand side by side; the first shares are larger."""
    step = 2 if total >= 2 * parts else 1
    shares = [step * (total // step // parts + (index < total // step % parts)) for index in range(parts)]
    shares[-1] += total - sum(shares)
    return shares


def _ladder(game: Game, grade: str, count: int) -> tuple[list[Size], list[Size]]:
    """The sizes to share `count` puzzles among, and those to fall back on. A thicker book has more sizes."""
    usual = (_TOMOKU_SIZES if game.has_clues else _OTHER_SIZES)[grade]
    rows, columns = _FEWEST_ROWS[grade], usual[0][1] + 1  # Spare boards are wider than the first usual one.
    spare = [
        size
        for size in _SPARE_SIZES
        if {size, size[::-1]}.isdisjoint(usual) and size[0] >= rows and size[1] >= columns
    ]
    more = max(0, math.ceil(count / _MOST_OF_A_SIZE) - len(usual))
    return [*usual, *spare[:more]], spare[more:]


def _batch(
    game: Game,
    grade: str,
    size: Size,
    count: int,
    seed: int,
    clock: Deadline,
    progress: Progress,
    **options: Any,
) -> list[Puzzle]:
    clock.check()
    options |= {"trim": True} if "trim" in game.options else {}
    options |= {"look_aheads": LOOK_AHEADS} if "look_aheads" in game.options else {}
    try:
        return generate_batch(
            game.name, size, count, difficulty=grade, seed=seed, allow_fewer=True, timeout=clock.left,
            progress=progress, **options,
        )  # fmt: skip
    except LimitError:
        clock.check()  # Names the user's limit, and not what was left of it.
        raise


def fair_puzzles(
    game: Game,
    grade: str,
    size: Size,
    count: int,
    seed: int,
    clock: Deadline,
    progress: Progress,
    spare: float = 0,
    earlier: int = 0,
) -> list[Puzzle]:
    """Up to `count` puzzles whose hints are short. Where the game asks whether it can be done, some cannot.

    With `spare`, that share more are made, and those are kept whose solutions look least alike. `earlier`
    is how many of this game come before, so that short batches get their share of impossible ones too.
    """
    impossible = []
    share = sum(place % _ONE_IMPOSSIBLE_IN == 1 for place in range(earlier, earlier + count))
    if game.asks_if_possible and share:
        impossible = _batch(game, grade, size, share, seed, clock, progress, unsolvable=True)
    wanted = count - len(impossible)
    more = math.ceil(spare * wanted) if game.is_deduced else 0
    puzzles = _batch(game, grade, size, wanted + more, seed, clock, progress) if wanted else []
    if len(puzzles) > wanted:
        puzzles = varied(puzzles, wanted)
    puzzles += impossible
    if impossible:
        Random(seed).shuffle(puzzles)
    return puzzles


def _chapter(
    game: Game,
    grade: str,
    count: int,
    sizes: Sequence[Size],
    seed: int,
    clock: Deadline,
    progress: Progress,
    earlier: int,
) -> list[Puzzle]:
    planned, spare = (list(sizes), []) if sizes else _ladder(game, grade, count)
    found: dict[Size, list[Puzzle]] = {}
    exhausted: set[Size] = set()

    def top_up(size: Size, more: int) -> None:
        if more > 0 and size not in exhausted:
            progress(status := Status(f"generating {grade} {game.name}", count - short(), count))
            wanted = len(found.get(size, ())) + more
            before = earlier + sum(len(batch) for other, batch in found.items() if other != size)
            found[size] = fair_puzzles(
                game, grade, size, wanted, seed, clock, lambda _: progress(status), _SPARE, before
            )
            if len(found[size]) < wanted:
                exhausted.add(size)

    def short() -> int:
        return count - sum(map(len, found.values()))

    for index, size in enumerate(planned):
        top_up(size, _shares(short(), len(planned) - index)[0])
    for size in (*spare, *reversed(planned)):
        top_up(size, short())
    if short():
        where = " and ".join("{}x{}".format(*size) for size in sizes) or "the usual sizes"
        raise InputError(
            f"found only {count - short()} different {grade} {game.name} puzzles on {where}, not {count}",
            "ask for fewer puzzles, or choose larger sizes or other grades",
            field="count",
        )
    return [puzzle for batch in found.values() for puzzle in batch]


def _effort(puzzle: Puzzle) -> tuple[int, int]:
    return line_of_reasoning(puzzle).score, area(puzzle.board)


def _names(given: str | Sequence[str]) -> list[str]:
    words = ",".join([given] if isinstance(given, str) else given).replace(";", ",").split(",")
    return [word.strip() for word in words if word.strip()]


def _picked(given: str | Sequence[str], choices: Sequence[str], what: str) -> list[str]:
    names = _names(given)
    if not names:
        raise InputError(f"a book needs at least one {what}", f"choose from {', '.join(choices)}")
    if any(name.lower() == "all" for name in names):
        return list(choices)
    return list(dict.fromkeys(choose(name, choices, what) for name in names))


def book_puzzles(
    count: int = 80,
    *,
    games: str | Sequence[str] = "tomoku",
    difficulties: str | Sequence[str] = "all",
    sizes: str | Sequence[str] = (),
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """`count` different puzzles, from easy to hard, and within a grade and game by the length of their reasoning.

    Games and grades get equal shares. Each list may be one text with commas, such as `"tomoku,oku"`. Without
    `sizes`, boards grow with the grade. If there are too few puzzles it raises `InputError`.
    """
    if not 1 <= count <= MAX_PUZZLES:
        raise InputError(
            f"cannot make a book of {count} puzzles", f"ask for 1 to {MAX_PUZZLES}", field="count"
        )
    grades = sorted(_picked(difficulties, DIFFICULTIES, "difficulty"), key=DIFFICULTIES.index)
    played = [
        find_game(name)
        for name in _picked(games, sorted(GAMES, key=lambda name: not find_game(name).has_clues), "game")
    ]
    # A board and its transpose hold the same puzzles, so only one of the two is kept.
    boards = {
        frozenset(size): size for size in (parse_size(name, "size", MAX_SIDE) for name in _names(sizes))
    }
    clock, puzzles = Deadline(timeout, "making the book"), list[Puzzle]()
    games_in_turn = cycle(played)
    for grade, share in zip(grades, _shares(count, len(grades)), strict=True):
        turns = Counter(islice(games_in_turn, share))
        for game in played:
            earlier = sum(puzzle.kind is game for puzzle in puzzles)
            chapter = _chapter(
                game, grade, turns[game], list(boards.values()), seed, clock, progress, earlier
            )
            puzzles += sorted(chapter, key=_effort)
    return puzzles
