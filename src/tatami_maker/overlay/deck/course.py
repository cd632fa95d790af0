"""Choosing a kit's challenges and putting them in order. Nothing here draws."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import STARTER, Contents
from tatami_maker.fabrication.layout import rectangles
from tatami_maker.grid import Grid, cells, rectangle, tiles
from tatami_maker.language import N_, _, ngettext
from tatami_maker.overlay.deck.lessons import LESSONS, Lesson
from tatami_maker.puzzles import DIFFICULTIES, GAMES, Puzzle, generate_batch, hint, line_of_reasoning
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.words import joined, kind_name, line_name, listed, tile_name
from tatami_maker.support.progress import Progress, Status, silent

DECK_SIZE = 60
MAX_CHALLENGES = 300
OPENING = ("rule", "ray")
"""The lessons that the first challenges practise, before any game is named."""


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
        step = next(step for step in hint(self.puzzle) if step.tiles)
        lines = list(dict.fromkeys(line_name(clue) for clue in step.clues if clue.line != "set"))
        look = ngettext("Look at this clue: {lines}.", "Look at these clues: {lines}.", len(lines))
        return joined(
            look.format(lines=listed(lines)) if lines else "",
            _("This tile is forced: {tile}.").format(tile=tile_name(step.tiles[0])),
            _("Then follow the ray.") if step.rays else "",
        )


def starter() -> Contents:
    """What `tatami kit` makes with no options."""
    return Contents.usual(load_design(), *STARTER)


def playing_field(kit: Contents) -> tuple[int, int]:
    """The rows and columns of the largest rectangle on a kit's board."""
    largest = next(iter(rectangles(cells(kit.board or rectangle(*STARTER)))))
    return largest.rows, largest.columns


def open_boards(kit: Contents) -> list[Grid]:
    """Boards for two players."""
    return []


def challenges(
    kit: Contents | None = None, *, count: int = DECK_SIZE, seed: int = 0, progress: Progress = silent
) -> tuple[Challenge, ...]:
    """The challenges for a kit, or for the starter, easiest first. A small board may have fewer than `count`."""
    if not 1 <= count <= MAX_CHALLENGES:
        raise InputError(
            f"cannot make {count} challenges", f"ask for 1 to {MAX_CHALLENGES}", field="challenges"
        )
    kit = kit or starter()
    rows, columns = playing_field(kit)
    puzzles: list[Puzzle] = []
    for done, grade in enumerate(DIFFICULTIES):
        progress(Status("choosing the puzzles", done, len(DIFFICULTIES)))
        made = [
            puzzle
            for game in GAMES
            for puzzle in generate_batch(
                game,
                (min(rows, 6), min(columns, 6)),
                count // 9 + 1,
                difficulty=grade,
                seed=seed,
                allow_fewer=True,
            )
            if kit.has("blank", gaps := "".join(puzzle.board).count("#")) == gaps
        ]
        puzzles += sorted(made, key=lambda puzzle: line_of_reasoning(puzzle).score)[: -(-count // 3)]
    puzzles, taught, deck = puzzles[:count], set[str](), []
    for index, puzzle in enumerate(puzzles):
        wanted = [("rule", "ray")[index]] if index < 2 else [puzzle.game]
        wanted += ["look-ahead"] if puzzle.difficulty != "easy" else []
        lessons = tuple(LESSONS[key] for key in wanted if key not in taught)
        taught.update(wanted)
        deck.append(Challenge(index + 1, LEVELS[index * len(LEVELS) // len(puzzles)], puzzle, lessons))
    return tuple(deck)
