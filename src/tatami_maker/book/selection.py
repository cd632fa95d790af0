"""Choosing the puzzles of a book or of a class's worksheets: how many of each game, grade and size."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid import rectangle
from tatami_maker.puzzles import DIFFICULTIES, GAMES, Game, Puzzle, choose, find_game
from tatami_maker.puzzles.picking import in_order, pick
from tatami_maker.puzzles.puzzle import Size, symmetry_key
from tatami_maker.puzzles.recipe import MAX_SIDE
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress, Status, silent
from tatami_maker.support.units import parse_size

MAX_PUZZLES = 2000
VARIANTS = ("blanks", "given", "hide")
"""The options that fix how puzzles depart from the plain game."""

# Oblongs, smallest first: a square has twice the symmetries, and so about half as many different puzzles.
_SPARE_SIZES = sorted(((rows, columns) for rows in range(7, 17) for columns in range(6, rows)), key=math.prod)
_EXTRAS = 4  # Second puzzles for each kind of sheet: enough that neighbours have different ones.
_MOST_FOR_TWO = (72, 12)  # Squares in all and along a side, if two boards are to share a sheet.


def _names(given: str | Sequence[str]) -> list[str]:
    words = ",".join([given] if isinstance(given, str) else given).replace(";", ",").split(",")
    return [word.strip() for word in words if word.strip()]


def _chosen(given: str | Sequence[str], choices: Sequence[str], what: str, field: str) -> list[str]:
    """The choices that a list or a text with commas names, in its order; "all" and "mixed" stand for every one."""
    names = _names(given)
    if not names:
        raise InputError(f"no {what} is given", f"choose from {', '.join(choices)}", field=field)
    if any(name.lower() in ("all", "mixed") for name in names):
        return list(choices)
    return [choose(name, choices, what, field) for name in names]


def pick_within(
    clock: Deadline, game: Game, size: Size, count: int, grade: str, **options: Any
) -> list[Puzzle]:
    """`pick`, within what is left of a longer job's time, and without the options that the game lacks."""
    options = {name: value for name, value in options.items() if name in game.options or name not in VARIANTS}
    try:
        return pick(game.name, size, count, grades=[grade], timeout=clock.left, **options) if count else []
    except LimitError:
        clock.check()  # Names the user's limit, and not what was left of it.
        raise


def _of_game(
    game: Game,
    grade: str,
    count: int,
    sizes: Sequence[Size],
    taken: list[Puzzle],
    clock: Deadline,
    **options: Any,
) -> list[Puzzle]:
    """Up to `count` puzzles shared among the sizes. One that runs out passes its share on.

    With no `sizes` they are the game's usual ones, and after those larger boards for as long as they have any.
    """
    usual, found = sizes or game.sizes[grade], list[Puzzle]()
    larger = [] if sizes else [size for size in _SPARE_SIZES if math.prod(size) > max(map(math.prod, usual))]
    for turn, size in enumerate([*usual, *(larger or usual[:-1])]):
        share = math.ceil((count - len(found)) / max(1, len(usual) - turn))
        found += (more := pick_within(clock, game, size, share, grade, avoid=taken + found, **options))
        if len(found) == count or (size in larger and not more):
            break
    return found


def _of_grade(
    grade: str, shares: dict[Game, int], sizes: Sequence[Size], clock: Deadline, **options: Any
) -> list[Puzzle]:
    """Each game's share of puzzles. If one runs out, the others make up for it."""
    found, short, count = list[Puzzle](), list[str](), sum(shares.values())
    for game, share in shares.items():
        found += (more := _of_game(game, grade, share, sizes, [], clock, **options))
        if len(more) < share:
            short.append(game.name)
    for game in (game for game in shares if game.name not in short):
        found += _of_game(game, grade, count - len(found), sizes, found, clock, **options)
    where = " and ".join("{}x{}".format(*size) for size in sizes) or "the usual sizes"
    what = f"{grade} {' or '.join(short)} puzzles on {where}"
    if len(found) < count:
        fix = "ask for fewer puzzles, or choose larger sizes or other grades"
        raise InputError(f"found only {len(found)} different {what}, not {count}", fix, field="count")
    if short:
        notify(f"found too few {what}, so other games fill in")
    return found


def book_puzzles(
    count: int = 80,
    *,
    games: str | Sequence[str] = "tomoku",
    difficulties: str | Sequence[str] = "all",
    sizes: str | Sequence[str] = (),
    seed: int = 0,
    blanks: int | None = None,
    given: int | None = None,
    hide: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """`count` different puzzles, in an order whose difficulty never falls.

    Games and grades get equal shares. Each list may be one text with commas, such as `"tomoku,oku"`. Without
    `sizes`, boards grow with the grade. Tomoku vary in their `blanks`, `given` tiles and the clues that they
    `hide`, unless those are fixed. If there are too few puzzles it raises `InputError`.
    """
    if not 1 <= count <= MAX_PUZZLES:
        raise InputError(
            f"cannot make a book of {count} puzzles", f"ask for 1 to {MAX_PUZZLES}", field="count"
        )
    grades = sorted(
        set(_chosen(difficulties, DIFFICULTIES, "difficulty", "difficulties")), key=DIFFICULTIES.index
    )
    played = list(dict.fromkeys(map(find_game, _chosen(games, GAMES, "game", "games"))))
    # A board and its transpose hold the same puzzles, so only one of the two is kept.
    boards = {
        frozenset(size): size for size in (parse_size(name, "size", MAX_SIDE) for name in _names(sizes))
    }
    pairs = cycle(
        grade for grade in grades for _ in range(2 if count >= 2 * len(grades) else 1)
    )  # Two to a row.
    clock, puzzles = Deadline(timeout, "making the book"), list[Puzzle]()
    options: dict[str, Any] = {"seed": seed, "blanks": blanks, "given": given, "hide": hide}
    games_in_turn = cycle(played)
    for grade, share in Counter(islice(pairs, count)).items():
        shares = Counter(islice(games_in_turn, share))
        status = Status(f"generating {grade} puzzles", len(puzzles), count)
        options["progress"] = lambda _, status=status: progress(status)
        puzzles += _of_grade(
            grade, {game: shares[game] for game in played}, list(boards.values()), clock, **options
        )
    return in_order(puzzles)


def worksheet_puzzles(
    game: str,
    size: Size,
    count: int = 1,
    *,
    difficulty: str | Sequence[str] | None = None,
    seed: int = 0,
    blanks: int | None = None,
    given: int | None = None,
    hide: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """A puzzle for each of `count` pupils, easiest first. Noku with no grade is one blank board.

    `difficulty` is easy unless told. Several grades, as in `"easy,easy,hard"`, share the class in that proportion.
    If a small board has too few puzzles, the rest are turned or mirrored copies, and then repeats.
    """
    kind = find_game(game)
    if not difficulty and None in kind.grades:
        return [Puzzle(kind.name, rectangle(*size))]
    clock, found = Deadline(timeout, "making the worksheets"), list[Puzzle]()
    wanted = _chosen(difficulty or "easy", DIFFICULTIES, "difficulty", "difficulty")
    options = {"seed": seed, "blanks": blanks, "given": given, "hide": hide, "progress": progress}
    for grade in reversed(
        DIFFICULTIES
    ):  # The hard ones are likeliest to be missing, and easier ones stand in.
        rest = [other for other in wanted if other != grade]
        share = (count - len(found)) * (len(wanted) - len(rest)) // max(1, len(wanted))
        wanted = rest
        if not share:
            continue
        puzzles = pick_within(clock, kind, size, share, grade, copies=True, **options)
        what = "{} {} puzzles on {}x{}".format(grade, kind.name, *size)
        if not puzzles and not (rest or found):
            raise InputError(f"found no {what}", "choose a larger size or another `difficulty`", field="size")
        if not puzzles:
            notify(f"found no {what}, so the sheets have other grades")
        elif (different := len(set(map(symmetry_key, puzzles)))) < share:
            repeats = ", or repeats" if len(puzzles) < share else ""
            notify(
                f"found only {different} {what}, so the other sheets are turned or mirrored copies{repeats}"
            )
        found += islice(cycle(puzzles), share)
    return sorted(
        islice(cycle(found), count), key=lambda puzzle: DIFFICULTIES.index(puzzle.difficulty or "easy")
    )


def extra_puzzles(puzzles: Sequence[Puzzle], clock: Deadline, **options: Any) -> list[Puzzle | None]:
    """For each pupil's puzzle, a second one of its game and size: a grade harder, if the board has that."""
    pools: dict[tuple, Iterator[Puzzle]] = {}
    taken = list(puzzles)
    for puzzle in puzzles:
        if (key := (puzzle.game, puzzle.size, puzzle.difficulty)) in pools:
            continue
        found, level = list[Puzzle](), DIFFICULTIES.index(puzzle.difficulty or "easy")
        has_room = math.prod(puzzle.size) <= _MOST_FOR_TWO[0] and max(puzzle.size) <= _MOST_FOR_TWO[1]
        if has_room and puzzle.game in GAMES and not puzzle.kind.is_open(puzzle):
            count = min(_EXTRAS, sum(key == (one.game, one.size, one.difficulty) for one in puzzles))
            for grade in DIFFICULTIES[level + 1 :: -1]:
                found = found or pick_within(
                    clock, puzzle.kind, puzzle.size, count, grade, avoid=taken, **options
                )
        pools[key] = cycle(found)
        taken += found
    return [next(pools[puzzle.game, puzzle.size, puzzle.difficulty], None) for puzzle in puzzles]
