"""Choosing puzzles that are a pleasure to play, for a deck, a book, a worksheet or the screen."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, cycle, groupby, islice, zip_longest
from typing import Any
from weakref import WeakKeyDictionary

from tatami_maker.grid.board import Grid, area, images
from tatami_maker.grid.sampling import Rng
from tatami_maker.puzzles.explaining import line_of_reasoning
from tatami_maker.puzzles.generating import Board, board_of, candidate, proved, random_number, seeded
from tatami_maker.puzzles.puzzle import (
    DIFFICULTIES,
    Game,
    Puzzle,
    choose,
    find_game,
    symmetry_key,
    turned_copies,
)
from tatami_maker.puzzles.recipe import PLENTY, Recipe, Supply
from tatami_maker.puzzles.solving import solve
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

_PATIENCE = 400  # Misses in a row after which a grade is taken to have no more puzzles.
_MOST_ALIKE = 0.6
_COMPARED = 60  # Earlier puzzles.
_LONG, _COMPARED_IF_LONG = 40, 3  # In a longer list many scores are equal, and `in_order` parts the rest.
_ONE_IMPOSSIBLE_IN = 3
_ROOMY = 8  # A board with this many squares each way has every grade of every game.

_scores: WeakKeyDictionary[Puzzle, int] = WeakKeyDictionary()


def score(puzzle: Puzzle) -> int:
    """`line_of_reasoning(puzzle).score`, remembered. It never falls as the grade rises, in any game."""
    if puzzle not in _scores:
        _scores[puzzle] = line_of_reasoning(puzzle).score
    return _scores[puzzle]


@lru_cache(maxsize=4096)
def _answer(puzzle: Puzzle) -> Grid:
    """The board as it looks when the puzzle is done, or as it starts if play need not cover it."""
    return next(iter(solve(puzzle).solutions), puzzle.board)


def likeness(one: Puzzle, other: Puzzle) -> float:
    """From 0 to 1: the share of squares with the same tile in two answers, or of lines with the same clue if more."""
    if (one.game, one.size) != (other.game, other.size):
        return 0.0
    squares = zip("".join(_answer(one)), "".join(_answer(other)), strict=True)
    clues = list(zip(one.rows + one.columns, other.rows + other.columns, strict=True))
    same_clues = sum(mine == theirs is not None for mine, theirs in clues) / max(1, len(clues))
    same_tiles = sum(mine == theirs != "." for mine, theirs in squares) / math.prod(one.size)
    return max(same_tiles, same_clues)


def in_order(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """The puzzles by rising score. Between equals, the next is the one least like the last."""
    ordered: list[Puzzle] = []
    for _score, group in groupby(sorted(puzzles, key=score), key=score):
        equals = list(group)
        while equals:
            ordered.append(min(equals, key=lambda one: likeness(one, ordered[-1])) if ordered else equals[0])
            equals.remove(ordered[-1])
    return ordered


def _recipes(game: Game, plain: Recipe, supply: Supply, fixed: Mapping[str, Any]) -> list[Recipe]:
    """The game's ways to vary a board that the supply allows, with the numbers that the caller has fixed."""
    most = area(plain.region) // 4
    if supply.blanks is not None:
        most = min(most, supply.blanks - "".join(plain.region).count("#"))
    recipes = dict.fromkeys(replace(one, **fixed) for one in game.variations(plain, supply))
    return [one for one in recipes if "blanks" in fixed or one.blanks <= most]


class _Picker:
    """Finds good puzzles of one game that differ from all that it has seen."""

    def __init__(
        self, game: Game, supply: Supply, avoid: Iterable[Puzzle], clock: Deadline, count: int
    ) -> None:
        self._compared = _COMPARED if count <= _LONG else _COMPARED_IF_LONG
        self._game, self._supply, self._clock = game, supply, clock
        self._earlier = [puzzle for puzzle in avoid if puzzle.kind is game]
        self._seen, self._answers = set(map(symmetry_key, self._earlier)), set[Grid]()

    def _good(self, recipe: Recipe, rng: Rng) -> Puzzle | None:
        puzzle = candidate(recipe, random_number(rng), self._clock)
        if puzzle is None or (key := symmetry_key(puzzle)) in self._seen:
            return None
        self._seen.add(key)
        line = self._game.measure_if_good(puzzle, self._clock)
        if line is None or not (self._supply == PLENTY or self._supply.has(self._game.needs(puzzle))):
            return None
        _scores[proved(puzzle, self._clock)] = line.score
        return puzzle

    def puzzles(self, recipes: list[Recipe], rng: Rng) -> Iterator[Puzzle]:
        """Puzzles from each recipe in turn. Those that look like an earlier one wait until there are no others."""
        alike, misses = list[Puzzle](), 0
        for recipe in cycle(rng.shuffled(recipes)):
            self._clock.check()
            if (misses := misses + 1) > _PATIENCE:
                break
            if (puzzle := self._good(recipe, rng)) is None:
                continue
            answer, recent = min(images(_answer(puzzle))), self._earlier[-self._compared :]
            if answer in self._answers or any(likeness(puzzle, other) > _MOST_ALIKE for other in recent):
                alike.append(puzzle)
                continue
            self._answers.add(answer)
            self._earlier.append(puzzle)
            misses = 0
            yield puzzle
        yield from alike


def _with_copies(puzzles: list[Puzzle], count: int) -> list[Puzzle]:
    """The puzzles, and then turned copies of each in turn, until there are `count`."""
    rounds = zip_longest(*map(turned_copies, puzzles))
    return puzzles + list(islice(filter(None, chain.from_iterable(rounds)), count - len(puzzles)))


def pick(
    game: str,
    board: Board,
    count: int,
    *,
    grades: Sequence[str | None] | Mapping[str | None, int] = DIFFICULTIES,
    seed: int = 0,
    supply: Supply = PLENTY,
    blanks: int | None = None,
    given: int | None = None,
    hide: int | None = None,
    impossible: int | None = None,
    avoid: Iterable[Puzzle] = (),
    copies: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """Up to `count` different puzzles by rising score, each with a foothold, short hints and some way to go.

    `grades` share the count evenly, unless each has its own number; the grade None is an open board for two.
    `blanks`, `given` and `hide` are chosen for each puzzle unless they are set. `impossible` is how many
    Consultants of each grade have no solution: about a third by default. If the board has too few puzzles,
    `copies` adds rotations and mirror images, which have no id.
    """
    kind, region = find_game(game), board_of(board)
    shares = grades if isinstance(grades, Mapping) else Counter(islice(cycle(grades), count))
    asked = {"blanks": blanks, "given": given, "hide": hide}
    fixed: dict[str, Any] = {
        name: number for name, number in asked.items() if number is not None and name in kind.options
    }
    clock, picked = Deadline(timeout, "choosing the puzzles", progress), list[Puzzle]()
    picker = _Picker(kind, supply, avoid, clock, sum(shares.values()))
    for grade, share in shares.items():
        plain = Recipe(
            kind.name, region, grade if grade in kind.grades else choose(str(grade), DIFFICULTIES, "grade")
        )
        kind.check_recipe(replace(plain, **fixed))
        rng, recipes, found = seeded(plain, seed), _recipes(kind, plain, supply, fixed), list[Puzzle]()
        usual = (share + rng.between(0, _ONE_IMPOSSIBLE_IN - 1)) // _ONE_IMPOSSIBLE_IN
        if kind.asks_if_possible:
            unsolvable = _recipes(kind, replace(plain, unsolvable=True), supply, fixed)
            wanted = usual if impossible is None else min(share, impossible)
            found += islice(picker.puzzles(unsolvable, rng), wanted)
        for puzzle in islice(picker.puzzles(recipes, rng), share - len(found)):
            found.append(puzzle)
            clock.advance(len(picked) + len(found), sum(shares.values()))
        picked += _with_copies(found, share) if copies else found
    return in_order(picked)


@lru_cache(maxsize=256)
def grades_on(game: str, board: Board) -> tuple[str, ...]:
    """The grades of which `pick` readily finds puzzles on a board."""
    region = board_of(board)
    if min(len(region), len(region[0])) >= _ROOMY and "#" not in "".join(region):
        return DIFFICULTIES
    return tuple(grade for grade in DIFFICULTIES if len(pick(game, region, 3, grades=[grade])) == 3)
