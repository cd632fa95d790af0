"""Choosing a kit's challenges and putting them in order. Nothing here draws."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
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

DECK_SIZE = 60
MAX_CHALLENGES = 300

_MIX = {
    "hard": {"noku": 2, "lazy-paver": 3, "oku": 2, "tomoku": 7},
    "medium": {"noku": 4, "lazy-paver": 3, "oku": 3, "consultant": 1, "tomoku": 11},
    "easy": {"noku": 3, "lazy-paver": 3, "oku": 3, "consultant": 3, "tomoku": 10},
}
"""The challenges of each kind in a deck of 60, after the two that practise the rule and the ray."""

_SIDES = {"easy": 6, "medium": 7, "hard": 8}  # On a large board, the most squares each way that a grade uses.
_FEWEST_SQUARES = {"easy": 1, "medium": 16, "hard": 20}  # A smaller board is not worth searching.
_SHORT_SIDES = {
    "noku": 5,
    "lazy-paver": 6,
    "consultant": 6,
}  # Larger ones take too many given tiles or blanks.
_ROUNDS = 3  # Of picking again, for puzzles that were easier than the practice.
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


def _supply(kit: Contents) -> Supply:
    rows, columns = playing_field(kit)
    return Supply(
        monominoes=kit.has("monomino", rows * columns),
        dominoes=kit.has("domino", rows * columns),
        blanks=kit.count("blank") or rows * columns // _SQUARES_TO_A_GAP,
        given_monominoes=kit.count("monomino", given=True) or None,
        given_dominoes=kit.count("domino", given=True) or None,
    )


_picked = lru_cache(maxsize=64)(pick)  # One deck is often drawn for several languages and papers.


def _pick(kit: Contents, game: str, grade: str | None, count: int, seed: int, **options: Any) -> list[Puzzle]:
    side, (rows, columns) = min(_SIDES[grade or "easy"], _SHORT_SIDES.get(game, 8)), playing_field(kit)
    size = min(rows, side), min(columns, side)
    if size[0] * size[1] < _FEWEST_SQUARES[grade or "easy"]:
        return []
    return _picked(game, size, count, grades=(grade,), seed=seed, supply=_supply(kit), **options)


def open_boards(kit: Contents, seed: int = 0) -> list[Grid]:
    """Boards for two players, with no mirror strategy, on which the kit cannot run out of tiles."""
    return [puzzle.board for puzzle in _pick(kit, "noku", None, 2, seed)]


def _practice(kit: Contents, seed: int) -> list[Puzzle]:
    """The easiest board found, then one with a ray; or neither, if the board is too small."""
    for blanks in (0, None):
        found = _pick(kit, "consultant", "easy", 3, seed, blanks=blanks, impossible=0)
        if with_ray := next((one for one in found[1:] if any(step.rays for step in explain(one))), None):
            return [found[0], with_ray]
    return []


def _puzzles(
    kit: Contents, count: int, seed: int, practice: list[Puzzle], progress: Progress
) -> list[Puzzle]:
    """`count` puzzles to follow the `practice`, none of them easier. Kinds that run short give way to others."""
    kinds = [(grade, game, share) for grade, games in _MIX.items() for game, share in games.items()]
    total, least = sum(share for *_kind, share in kinds), max(map(score, practice), default=0)
    chosen, seen, plentiful, due = list[Puzzle](), list(practice), [], 0

    def add(game: str, grade: str, wanted: int) -> bool:
        """Whether the board had enough of that kind."""
        goal = len(chosen) + wanted
        for _round in range(_ROUNDS):
            if (missing := goal - len(chosen)) <= 0:
                break
            # A small board has hardly any Consultant that both needs a look-ahead and can be finished.
            impossible = None if grade == "easy" else (missing + 1) // 2
            found = _pick(kit, game, grade, missing, seed, avoid=tuple(seen), impossible=impossible)
            seen.extend(found)
            chosen.extend(one for one in found if score(one) >= least)
            if len(found) < missing:
                return False
        return True

    for done, (grade, game, share) in enumerate(kinds):
        progress(Status("choosing the puzzles", done, len(kinds)))
        before, due = count * due // total, due + share
        # Tomoku comes last in each grade, and makes up for what the kinds before it lacked.
        if add(game, grade, count * due // total - (len(chosen) if game == "tomoku" else before)):
            plentiful.append((game, grade))
    for game, grade in reversed(plentiful):
        add(game, grade, count - len(chosen))
    return in_order(chosen)


def challenges(
    kit: Contents | None = None, *, count: int = DECK_SIZE, seed: int = 0, progress: Progress = silent
) -> tuple[Challenge, ...]:
    """The challenges for a kit, or for the starter, easiest first. A small board may have fewer than `count`."""
    if not 1 <= count <= MAX_CHALLENGES:
        raise InputError(
            f"cannot make {count} challenges", f"ask for 1 to {MAX_CHALLENGES}", field="challenges"
        )
    kit = kit or starter()
    practice = _practice(kit, seed)[:count]
    puzzles = practice + _puzzles(kit, count - len(practice), seed, practice, progress)
    deck, untaught = [], dict(LESSONS)
    for index, puzzle in enumerate(puzzles):
        keys = ["rule", "ray", puzzle.game, "" if puzzle.difficulty == "easy" else "look-ahead"]
        is_practice = index < len(practice)
        lessons = tuple(
            untaught.pop(key) for key in keys[: index + 1 if is_practice else None] if key in untaught
        )
        level = LEVELS[index * len(LEVELS) // len(puzzles)]
        deck.append(Challenge(index + 1, level, puzzle, lessons, is_practice))
    return tuple(deck)
