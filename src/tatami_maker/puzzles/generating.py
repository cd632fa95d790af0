"""Making puzzles: singly, in batches, and again from an id."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, cast

from tatami_maker.errors import CheckError, InputError, LimitError
from tatami_maker.grid.board import Grid, rectangle, tiles
from tatami_maker.grid.sampling import Rng, with_blanks
from tatami_maker.puzzles.grading import tier_needed
from tatami_maker.puzzles.ids import make_id, parse_id, unchecked_id
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.own import check_covering, numbered_tomoku, random_tomoku, tomoku_of, with_own_id
from tatami_maker.puzzles.puzzle import DIFFICULTIES, NOKU_RULES, Puzzle, choose, find_game, symmetry_key
from tatami_maker.puzzles.reasoning.moves import is_one_step
from tatami_maker.puzzles.reasoning.position import Setting
from tatami_maker.puzzles.reasoning.walk import is_within
from tatami_maker.puzzles.recipe import MAX_SIDE, Recipe
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent
from tatami_maker.support.units import parse_size

MAX_BATCH = 10_000

Board = str | tuple[int, int] | Grid
"""A size, as `"5x12"` or `(5, 12)`, or a drawing."""

_FIRST_RANDOM = 36**5  # Numbers below this point into a game's catalogue; the rest seed the random choices.
_MISSES_BEFORE_CATALOGUE = 200


def seeded(recipe: Recipe, seed: int) -> Rng:
    """Random choices that differ for each recipe and seed."""
    digest = hashlib.sha256(f"{seed} {unchecked_id(recipe, 0)}".encode()).digest()
    return Rng(int.from_bytes(digest[:8], "big"))


def random_number(rng: Rng) -> int:
    """The number of a random candidate."""
    return rng.between(_FIRST_RANDOM, 36**6 - 1)


class _Stream:
    """The puzzles of one recipe that are not yet in `seen`, until there are no more or none can be found."""

    def __init__(
        self, recipe: Recipe, seed: int, look_aheads: int | None, seen: set[tuple], clock: Deadline
    ) -> None:
        self.recipe, self._look_aheads, self._seen, self._clock = recipe, look_aheads, seen, clock
        self.exhaustive = False  # Whether it ended because every candidate had been tried.
        self._rng = seeded(recipe, seed)
        self._last_resort: list[Puzzle] = []  # Those that one step solves, as all do on the smallest boards.
        self.puzzles = chain(self._puzzles(), self._last_resort)

    def _fresh(self, number: int) -> Puzzle | None:
        self._clock.check()
        puzzle = candidate(self.recipe, number, self._clock)
        if puzzle is None or (key := symmetry_key(puzzle)) in self._seen:
            return None
        self._seen.add(key)
        proved(puzzle, self._clock)
        if not puzzle.kind.is_deduced:
            return puzzle
        if puzzle.difficulty != "easy":
            return puzzle if _is_short(puzzle, self._look_aheads, self._clock) else None
        if is_one_step(Setting(puzzle).start) and not puzzle.kind.has_one_puzzle(self.recipe):
            self._last_resort.append(puzzle)
            return None
        return puzzle

    def _at_random(self, patience: int) -> Iterator[Puzzle]:
        misses = 0
        while misses < patience:
            puzzle = self._fresh(random_number(self._rng))
            misses = 0 if puzzle else misses + 1
            if puzzle:
                yield puzzle

    def _puzzles(self) -> Iterator[Puzzle]:
        game = find_game(self.recipe.game)
        if game.has_one_puzzle(self.recipe):
            if puzzle := self._fresh(0):
                _check_grade(puzzle, self.recipe, "region")
                yield puzzle
            self.exhaustive = True
            return
        yield from self._at_random(_MISSES_BEFORE_CATALOGUE)
        numbers = game.catalogue(self.recipe, self._clock)
        if numbers is None:
            yield from self._at_random(game.tries)
        else:
            yield from filter(None, map(self._fresh, self._rng.shuffled(numbers)))
            self.exhaustive = True


def _is_short(puzzle: Puzzle, look_aheads: int | None, clock: Deadline) -> bool:
    return not look_aheads or is_within(puzzle, look_aheads, clock)


def candidate(recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
    """The puzzle with a recipe and a number, if that try gives one."""
    game = find_game(recipe.game)
    if recipe.own:
        puzzle = numbered_tomoku(recipe, number, clock)
    elif number >= _FIRST_RANDOM or game.has_one_puzzle(recipe):
        rng = Rng(number)
        region = with_blanks(recipe.region, recipe.blanks, rng) if recipe.blanks else recipe.region
        puzzle = game.generate(replace(recipe, region=region), rng, clock) if region else None
    else:
        puzzle = game.listed(recipe, number, clock)
    return puzzle and replace(puzzle, id=make_id(recipe, number))


def proved(puzzle: Puzzle, clock: Deadline) -> Puzzle:
    """The puzzle, once the solver agrees with the grader on how many solutions it has."""
    graded_by_deduction = puzzle.difficulty and puzzle.kind.is_deduced
    if graded_by_deduction and len(find_solutions(puzzle, clock, 2)) != (0 if puzzle.unsolvable else 1):
        raise CheckError(f"the solver and the grader disagree about {puzzle.id}", "report this bug")
    return puzzle


def board_of(board: Board) -> Grid:
    """The grid that a size or a drawing stands for."""
    if isinstance(board, str):
        return rectangle(*parse_size(board, "size", MAX_SIDE))
    if len(board) == 2 and not isinstance(board[0], str):
        return board_of(f"{board[0]}x{board[1]}")
    return cast(Grid, tuple(board))


def _extras(recipe: Recipe) -> str:
    """Such as " with `blanks` 2 and `hide` 3"."""
    numbers = {"blanks": recipe.blanks, "given": recipe.given, "hide": recipe.hide}
    named = [f"`{name}` {number}" for name, number in numbers.items() if number]
    return " with " + " and ".join(named) if named else ""


def _shortfall(
    recipe: Recipe, look_aheads: int | None, found: int, count: int, exhaustive: bool
) -> Exception:
    game = find_game(recipe.game)
    words = (recipe.difficulty, recipe.unsolvable and "unsolvable", recipe.game)
    kind = " ".join(word for word in words if word)
    where = ("this region" if recipe.is_drawn else recipe.size) + (
        " with those tiles" if recipe.fixes_tiles else _extras(recipe)
    )
    fix = "ask for fewer, or choose" if found else "choose"
    fix += " other tiles" if recipe.fixes_tiles else " a larger board or another grade"
    if _extras(recipe):
        fix += ", or change those numbers"
    if look_aheads and game.is_deduced:
        where, fix = f"{where} within {look_aheads} look-aheads a hint", f"{fix}, or raise `look_aheads`"
    if found:
        number = f"only {found} different {kind} puzzle{'s' if found > 1 else ''}"
        detail = f", counting rotations and mirror images as one, not {count}"
    else:
        number, detail = f"no {kind} puzzle", ""
    if exhaustive:
        return InputError(f"there {'are' if found > 1 else 'is'} {number} on {where}{detail}", fix)
    return LimitError(f"found {number} on {where}{detail}, and gave up after {game.tries} more tries", fix)


def _check_grade(puzzle: Puzzle, recipe: Recipe, drawing: str) -> None:
    """Refuse a grade that the one puzzle of a drawing does not have."""
    if recipe.difficulty not in (None, puzzle.difficulty):
        verdict = f"is {puzzle.difficulty}" if puzzle.difficulty else "has no grade"
        fix = f"leave out `difficulty`, or change the {drawing}"
        raise InputError(f"as drawn, this puzzle {verdict}", fix, field="difficulty")


def _as_drawn(
    covering: Grid, recipe: Recipe, count: int, seed: int, look_aheads: int | None, timeout: float | None
) -> Puzzle:
    """The Tomoku of a covering, refused if it is not what the other options ask for."""
    if count > 1:
        raise InputError("a covering has only one Tomoku", "leave out `count`", field="count")
    if recipe.counts:
        check_covering(covering)
        rng, clock = Rng(seed), Deadline(timeout, "generating")
        for _ in range(_MISSES_BEFORE_CATALOGUE):
            found = random_tomoku(covering, recipe, rng, clock)
            if found and _is_short(found, look_aheads, clock):
                return with_own_id(found, covering)
        cause = f"found no {recipe.difficulty or 'fair'} Tomoku of this covering{_extras(recipe)}"
        raise LimitError(cause, "lower `hide`, change `given` or leave out `difficulty`")
    puzzle = tomoku_of(covering, timeout=timeout)
    _check_grade(puzzle, recipe, "covering")
    if not _is_short(puzzle, look_aheads, Deadline(timeout, "grading")):
        raise InputError(
            f"as drawn, this Tomoku needs more than {look_aheads} look-aheads in a hint",
            "leave out `look_aheads`, or change the covering",
            field="look_aheads",
        )
    return puzzle


def generate_batch(
    game: str,
    board: Board,
    count: int,
    *,
    difficulty: str | None = None,
    seed: int = 0,
    unsolvable: bool = False,
    trim: bool = False,
    rule: str = "plain",
    equal: bool = False,
    monominoes: int | None = None,
    vertical: int | None = None,
    horizontal: int | None = None,
    blanks: int = 0,
    given: int = 0,
    hide: int = 0,
    look_aheads: int | None = None,
    allow_fewer: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """`count` puzzles, no two of them rotations or mirror images. Without a difficulty, the grades take turns.

    If there are too few it raises `InputError`, and `LimitError` if the search only failed to find enough; with
    `allow_fewer` it returns what there is. `look_aheads` keeps only puzzles in which no hint tries more tiles than
    that. A Tomoku's `board` may be a covering, which gives that covering's puzzle. The other options are those of
    `tatami generate`.
    """
    if not 1 <= count <= MAX_BATCH:
        raise InputError(f"cannot make {count} puzzles", f"ask for 1 to {MAX_BATCH}", field="count")
    kind, drawing = find_game(game), board_of(board)
    is_covering = "own" in kind.options and bool(tiles(drawing))
    recipe = Recipe(
        kind.name,
        rectangle(1, 1) if is_covering else drawing,  # A covering is not held to the limit for generating.
        choose(difficulty, DIFFICULTIES, "difficulty", "difficulty") if difficulty else None,
        unsolvable=unsolvable,
        trim=trim,
        completable=choose(rule, NOKU_RULES, "Noku rule", "rule") == "completable",
        equal=equal,
        own=is_covering,
        monominoes=monominoes,
        vertical=vertical,
        horizontal=horizontal,
        blanks=blanks,
        given=given,
        hide=hide,
    )
    if is_covering and blanks:
        raise InputError("a covering has no room for more blanks", "draw each blank as #", field="blanks")
    kind.check_recipe(recipe)
    if is_covering:
        return [_as_drawn(drawing, recipe, count, seed, look_aheads, timeout)]
    as_asked = (
        difficulty
        or recipe.fixes_tiles
        or (kind.has_one_puzzle(recipe) if kind.is_deduced else count == 1 or given)
    )
    recipes = [recipe] if as_asked else [replace(recipe, difficulty=one) for one in DIFFICULTIES]
    clock, seen = Deadline(timeout, "generating", progress), set[tuple]()
    streams = [_Stream(one, seed, look_aheads, seen, clock) for one in recipes]
    turns, puzzles = list(streams), list[Puzzle]()
    while turns and len(puzzles) < count:
        clock.advance(len(puzzles), count)
        stream = turns.pop(0)
        if puzzle := next(stream.puzzles, None):
            puzzles.append(puzzle)
            turns.append(stream)
    if len(puzzles) < count and not allow_fewer:
        exhaustive = all(stream.exhaustive for stream in streams)
        raise _shortfall(recipe, look_aheads, len(puzzles), count, exhaustive)
    return puzzles


def generate(
    game: str, board: Board, *, difficulty: str | None = None, seed: int = 0, **options: Any
) -> Puzzle:
    """One puzzle, with the options of `generate_batch`.

    Without a difficulty it is the easiest grade that the board has; for Oku and Noku, the bare board.
    """
    return generate_batch(game, board, 1, difficulty=difficulty, seed=seed, allow_fewer=False, **options)[0]


def grade(puzzle: Puzzle, timeout: float | None = None) -> str | None:
    """The grade that the generator would give a puzzle; None if it has none, as when deduction cannot settle it."""
    return puzzle.kind.grade(puzzle, Deadline(timeout, "grading"))


def remake(puzzle_id: str, *, timeout: float | None = None) -> Puzzle:
    """The generated puzzle that has this id."""
    clock, (recipe, number, spelt) = Deadline(timeout, "generating"), parse_id(puzzle_id)
    puzzle = candidate(recipe, number, clock)
    if puzzle is None:
        raise InputError(f"no puzzle has the id {puzzle_id!r}", "check it for a typing slip")
    if "-unsolvable-" in spelt:  # Release 0.1 wrote that, and graded with no counting arguments.
        puzzle = replace(puzzle, difficulty=recipe.difficulty or tier_needed(model(puzzle), clock))
    return proved(replace(puzzle, id=spelt), clock)
