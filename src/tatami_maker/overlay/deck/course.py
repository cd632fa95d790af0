"""Choosing a kit's challenges and putting them in order. Nothing here draws."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import STARTER, Contents
from tatami_maker.fabrication.layout import rectangles
from tatami_maker.grid import Grid, cells, rectangle, tiles
from tatami_maker.language import N_, _, ngettext
from tatami_maker.overlay.deck.lessons import LESSONS, Lesson
from tatami_maker.puzzles import Puzzle, explain, hint
from tatami_maker.puzzles.picking import in_order, pick, score
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.recipe import Supply
from tatami_maker.puzzles.words import joined, kind_name, line_name, listed, tile_name
from tatami_maker.support.progress import Progress, Status, silent
from tatami_maker.support.workers import Pool, in_background

DECK_SIZE = 60
MAX_CHALLENGES = 300

_MIX = {
    "easy": {"consultant": 3, "lazy-paver": 3, "oku": 3, "noku": 3, "tomoku": 10},
    "medium": {"consultant": 1, "lazy-paver": 3, "oku": 3, "noku": 4, "tomoku": 11},
    "hard": {"lazy-paver": 3, "oku": 2, "noku": 2, "tomoku": 7},
}
"""The challenges of each kind in a deck of 60, after the two that practise the rule and the ray."""

_CHOOSING = "choosing the puzzles"
_SIDES = {"easy": 6, "medium": 7, "hard": 8}  # On a large board, the most squares each way that a grade uses.
_SHORT_SIDES = {"noku": 5, "lazy-paver": 6, "consultant": 6}  # Larger ones take too much setting up.
_FEWEST_SQUARES = {"easy": 1, "medium": 16, "hard": 20}  # A smaller board is not worth searching.
_ROUNDS = 3  # Of picking again, in place of puzzles that were easier than the practice.
_WORTH_A_WORKER = 4  # Hard Tomoku. Fewer are found before another process has started.
_SQUARES_TO_A_GAP = 6  # For a kit with no blanks, on which masked squares stay empty.


class Level(NamedTuple):
    """A fifth of a deck. The name is English; show it through `language._`."""

    number: int
    name: str
    colour: str


LEVELS = (
    Level(1, N_("Frog"), "#3c8d3f"),
    Level(2, N_("Koi"), "#1b7fb8"),
    Level(3, N_("Fox"), "#d96a10"),
    Level(4, N_("Owl"), "#7350b0"),
    Level(5, N_("Dragon"), "#c22d3c"),
)


@dataclass(frozen=True)
class Challenge:
    """A numbered puzzle, and the lessons to read before it."""

    number: int
    level: Level
    puzzle: Puzzle
    lessons: tuple[Lesson, ...] = ()
    is_practice: bool = False  # It practises its lesson, before any game has been named.

    @cached_property
    def solution(self) -> Solution:
        """Its covering, its winning moves, or the news that it cannot be done."""
        solution = self.puzzle.kind.answer(self.puzzle)
        assert solution
        return solution

    def hint(self) -> str:
        """A first step, in the current language. It leads to `solution`, and does not give all of it away."""
        status, covering, moves = self.solution[:3]
        if moves:
            words = _("Try {tile} in row {row}.")
            return words.format(tile=kind_name(moves[0].kind), row=moves[0].row + 1)
        if covering and status == "multiple":
            laid = set(tiles(covering)) - set(tiles(self.puzzle.board))
            first = min(laid, key=lambda tile: (tile.kind != "monomino", tile))
            return _("One solution starts with this: {tile}.").format(tile=tile_name(first))
        # The solver's own sentences use names, such as vortex, that the cards do not teach.
        step = next((step for step in hint(self.puzzle) if step.tiles), None)
        if step is None:
            return _("Count the squares.")
        lines = list(dict.fromkeys(line_name(clue) for clue in step.clues if clue.line != "set"))
        look = ngettext("Look at this clue: {lines}.", "Look at these clues: {lines}.", len(lines))
        return joined(
            look.format(lines=listed(lines)) if lines else "",
            _("This tile is forced: {tile}.").format(tile=tile_name(step.tiles[0])),
            _("Then follow the ray.") if step.rays and self.number > 1 else "",
        )


def starter() -> Contents:
    """What `tatami kit` makes with no options."""
    return Contents.usual(load_design(), *STARTER)


def playing_field(kit: Contents) -> tuple[int, int]:
    """The rows and columns of the largest rectangle on a kit's board."""
    largest = next(iter(rectangles(cells(kit.board or rectangle(*STARTER)))))
    return largest.rows, largest.columns


@dataclass(frozen=True)
class _Picker:
    """Picks puzzles that a kit can play."""

    field: tuple[int, int]
    supply: Supply
    seed: int

    @classmethod
    def of(cls, kit: Contents, seed: int) -> "_Picker":
        rows, columns = field = playing_field(kit)
        supply = Supply(
            monominoes=kit.has("monomino", rows * columns),
            dominoes=kit.has("domino", rows * columns),
            blanks=kit.count("blank") or rows * columns // _SQUARES_TO_A_GAP,
            given_monominoes=kit.count("monomino", given=True) or None,
            given_dominoes=kit.count("domino", given=True) or None,
        )
        return cls(field, supply, seed)

    def search(self, game: str, grade: str | None, count: int) -> partial[list[Puzzle]]:
        """The call that picks some puzzles of one kind."""
        side = min(_SIDES[grade or "easy"], _SHORT_SIDES.get(game, 8))
        rows, columns = (min(length, side) for length in self.field)
        count = count if rows * columns >= _FEWEST_SQUARES[grade or "easy"] else 0
        # A small board has hardly any Consultant that both needs a look-ahead and can be finished.
        impossible = None if grade == "easy" else (count + 1) // 2
        options: dict[str, Any] = {
            "grades": [grade],
            "seed": self.seed,
            "supply": self.supply,
            "impossible": impossible,
        }
        return partial(pick, game, (rows, columns), count, **options)

    def practice(self) -> list[Puzzle]:
        """The easiest board found, then one with a ray; or neither, if the board is too small."""
        for blanks in (0, None):
            found = self.search("consultant", "easy", 3)(blanks=blanks, impossible=0)
            if with_ray := next((one for one in found[1:] if any(step.rays for step in explain(one))), None):
                return [found[0], with_ray]
        return []

    def course(self, count: int, practice: list[Puzzle], progress: Progress) -> list[Puzzle]:
        """`count` puzzles to follow the `practice`, none of them easier. Kinds that run short give way to others."""
        kinds = [(game, grade) for grade, games in _MIX.items() for game in games]
        totals = list(accumulate((_MIX[grade][game] for game, grade in kinds), initial=0))
        shares = [count * high // totals[-1] - count * low // totals[-1] for low, high in pairwise(totals)]
        least, chosen, seen = max(map(score, practice), default=0), list[Puzzle](), list(practice)
        plentiful: list[tuple[str, str]] = []

        def add(game: str, grade: str, wanted: int) -> bool:
            """Whether the board had enough of that kind."""
            goal = len(chosen) + wanted
            for _round in range(_ROUNDS):
                missing = goal - len(chosen)
                found = self.search(game, grade, missing)(avoid=seen) if missing else []
                seen.extend(found)
                chosen.extend(one for one in found if score(one) >= least)
                if len(found) < missing:
                    return False
            return True

        # The last kind takes as long as all the others, so it gets a core of its own if one is free.
        last = self.search(*kinds[-1], shares[-1])
        is_slow = Pool.may_spawn and last.args[2] >= _WORTH_A_WORKER
        with in_background(last, _CHOOSING) if is_slow else nullcontext(lambda _: last()) as hardest:
            for done, (kind, share) in enumerate(zip(kinds[:-1], shares, strict=False)):
                progress(Status(_CHOOSING, done, len(kinds)))
                if add(*kind, share):
                    plentiful.insert(0, kind)
            chosen += hardest(progress)
        for kind in sorted(plentiful, key=lambda kind: kind[0] != "tomoku"):
            add(*kind, count - len(chosen))
        return in_order(chosen)


_latest: dict[tuple[_Picker, int], tuple[Challenge, ...]] = {}  # A deck is often drawn in several languages.


def open_boards(kit: Contents, seed: int = 0) -> list[Grid]:
    """Boards for two players, with no mirror strategy, on which the kit cannot run out of tiles."""
    return [puzzle.board for puzzle in _Picker.of(kit, seed).search("noku", None, 2)()]


def challenges(
    kit: Contents | None = None, *, count: int = DECK_SIZE, seed: int = 0, progress: Progress = silent
) -> tuple[Challenge, ...]:
    """The challenges for a kit, or for the starter, easiest first. A small board may have fewer than `count`."""
    if not 1 <= count <= MAX_CHALLENGES:
        raise InputError(
            f"cannot make {count} challenges", f"ask for 1 to {MAX_CHALLENGES}", field="challenges"
        )
    picker = _Picker.of(kit or starter(), seed)
    if known := _latest.get((picker, count)):
        return known
    practice = picker.practice()[:count]
    puzzles = practice + picker.course(count - len(practice), practice, progress)
    deck, untaught = [], dict(LESSONS)
    for index, puzzle in enumerate(puzzles):
        keys = ["rule", "ray", puzzle.game, "" if puzzle.difficulty == "easy" else "look-ahead"]
        is_practice = index < len(practice)
        lessons = tuple(
            untaught.pop(key) for key in keys[: index + 1 if is_practice else None] if key in untaught
        )
        level = LEVELS[index * len(LEVELS) // len(puzzles)]
        deck.append(Challenge(index + 1, level, puzzle, lessons, is_practice))
    _latest.clear()
    return _latest.setdefault((picker, count), tuple(deck))
