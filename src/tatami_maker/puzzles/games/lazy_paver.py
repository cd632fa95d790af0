"""The Lazy Paver: a driveway that dominoes pave in exactly one way, which is not brick laying; or in none."""

from dataclasses import replace
from itertools import islice

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import NOTHING, Options
from tatami_maker.grid.board import Grid, TileSet, area, region
from tatami_maker.grid.propagation import NO_QUOTAS, force
from tatami_maker.grid.sampling import Rng
from tatami_maker.grid.search import GaveUp, search
from tatami_maker.language import N_
from tatami_maker.puzzles.games.driveway import Plot
from tatami_maker.puzzles.games.solitaire import Solitaire
from tatami_maker.puzzles.grading import is_obvious, is_plain, tier_needed
from tatami_maker.puzzles.impossible import counting_argument
from tatami_maker.puzzles.model import Model, model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline

_SMALL, _LARGE = 36, 300  # Squares.


def _pavings(start: Model, clock: Deadline, most: int = 2) -> list[Options] | None:
    """Up to `most` pavings; None if that is hard to tell."""
    try:
        return list(islice(search(*start, clock, patience=60), most))
    except GaveUp:
        return None


def _grow(plot: Plot, grade: str, unsolvable: bool, clock: Deadline) -> int | None:
    """Few large shapes can be paved, so this extends a small one, keeping each extension that leaves one paving."""
    shape = 0
    # Grading every extension of a large shape is slow, so there only the last may need a look-ahead.
    keep_easy = grade == "easy" or (grade == "medium" and plot.whole.bit_count() > _LARGE)
    for _ in range(plot.whole.bit_count() * 2):
        clock.check()
        larger = plot.extended(shape)
        if larger is None:
            continue
        frame = plot.frame(larger)
        start = Model(frame, (*frame.placements[:2], 0), NO_QUOTAS)
        forced = force(frame, start.options)
        stalls = bool(forced and frame.contested(forced))
        if stalls and keep_easy and (grade == "easy" or not plot.is_finished(larger)):
            continue
        pavings = _pavings(start, clock)
        if pavings is None or len(pavings) > 1:
            continue
        paving = pavings[0] if pavings else NOTHING
        if unsolvable:
            wanted = not pavings and not is_obvious(start)
        else:
            wanted = not is_plain(TileSet(0, paving[1].bit_count(), paving[0].bit_count()))
        if wanted and plot.is_finished(larger) and tier_needed(start, clock, grade, paving) == grade:
            return larger
        if pavings and (
            not stalls or grade == "hard" or (not keep_easy and tier_needed(start, clock, grade, paving))
        ):
            shape = larger
    return None


def _as_drawn(recipe: Recipe, clock: Deadline) -> Puzzle:
    puzzle = Puzzle("lazy-paver", recipe.region, unsolvable=recipe.unsolvable)
    advice = "or use `trim` to have a driveway cut out of it"
    argument = counting_argument(puzzle)
    solvable = not argument and bool(find_solutions(puzzle, clock, 1))
    if solvable and recipe.unsolvable:
        raise InputError("dominoes can pave this region", f"change it, {advice}")
    if not solvable and not recipe.unsolvable:
        raise InputError("dominoes cannot pave this region", f"change it, use `unsolvable`, {advice}")
    return replace(puzzle, difficulty=argument.grade if argument else tier_needed(model(puzzle), clock))


def _if_graded(recipe: Recipe, clock: Deadline) -> Puzzle | None:
    """The whole region as the driveway, if it happens to suit the recipe."""
    puzzle = Puzzle("lazy-paver", recipe.region, difficulty=recipe.difficulty, unsolvable=recipe.unsolvable)
    pavings = _pavings(model(puzzle), clock)
    if pavings is None or len(pavings) != (0 if recipe.unsolvable else 1):
        return None
    return puzzle if puzzle.kind.grade(puzzle, clock) == recipe.difficulty else None


class LazyPaver(Solitaire):
    """Cover a driveway with dominoes only."""

    name, title, other_names = "lazy-paver", N_("The Lazy Paver"), ("paver", "lazypaver")
    task = N_("Cover the board with dominoes only.")
    rules = (N_("The lazy paver will not cut a domino in half. Cover the whole board with dominoes only."),)
    drawing_advice = (
        "Shape the board with Region. Unless they cover all of it, tiles that you lay are there at the start."
    )
    options = ("unsolvable", "trim", "look_aheads", "blanks", "given")
    tries = 300
    has_monominoes = False
    ideas = tuple(key for key in Solitaire.ideas if key not in ("loner", "vee", "vortex"))
    example = ("<>^#", "^#v^", "v<>v")

    def has_one_puzzle(self, recipe: Recipe) -> bool:
        return recipe.is_drawn and not (recipe.trim or recipe.counts)

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        if self.has_one_puzzle(recipe):
            return _as_drawn(recipe, clock)
        if recipe.given:
            start = model(Puzzle(self.name, recipe.region))
            choices = [start.options] if recipe.unsolvable else rng.shuffled(_pavings(start, clock, 8) or ())
            return self.with_given(recipe, choices[0], rng, clock) if choices else None
        if recipe.blanks and not recipe.trim:
            return _if_graded(recipe, clock)
        plot = Plot(recipe.region, rng)
        shape = _grow(plot, recipe.difficulty or "hard", recipe.unsolvable, clock)
        if shape is None:
            return None
        return Puzzle(
            "lazy-paver", plot.grid(shape), difficulty=recipe.difficulty, unsolvable=recipe.unsolvable
        )

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        squares = area(recipe.region)
        if supply.blanks is None and squares > _SMALL:
            return [replace(recipe, trim=recipe.is_drawn)]
        # A driveway takes many blanks. With a few, it usually takes a given domino to leave one paving.
        few = range(squares % 2, 7, 2)
        masked = [
            replace(recipe, blanks=blanks, given=given)
            for blanks in few
            for given in (0, 1, 2)
            if blanks + given
        ]
        return masked if supply.blanks is not None else [*masked, replace(recipe, trim=recipe.is_drawn)]

    def from_drawing(self, grid: Grid, rule: str = "plain") -> Puzzle:
        return Puzzle(self.name, grid if "." in "".join(grid) else region(grid), rule=rule)
