"""The Paving Consultant: a few given tiles that leave one way to finish, or none. Every given tile is needed."""

from dataclasses import replace
from itertools import islice

from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, each, union, without
from tatami_maker.grid.board import Grid, area, place, region, tile_set, tiles
from tatami_maker.grid.propagation import NO_QUOTAS, force
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.search import GaveUp, search
from tatami_maker.language import N_
from tatami_maker.puzzles.games.solitaire import Solitaire
from tatami_maker.puzzles.grading import deduce, is_obvious, is_plain, tier_needed
from tatami_maker.puzzles.model import Model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.support.deadline import Deadline

_NEAR = 11  # Tiles further apart than this need a long look-ahead to be seen to clash.


def _model(lattice: Lattice, given: list[Options]) -> Model:
    return Model(lattice, lattice.lay(lattice.placements, union(*given)), NO_QUOTAS)


def _ways(start: Model, clock: Deadline, most: int) -> int:
    """The number of completions, up to `most`, which also stands for "too hard to tell"."""
    try:
        return len(list(islice(search(*start, clock, patience=1000), most)))
    except GaveUp:
        return most


def _most_given(recipe: Recipe) -> int:
    """About a quarter of the tiles, or two fifths where holes and bends give a covering more freedom."""
    return max(2, area(recipe.region) // (5 if recipe.is_drawn else 8))


def _is_spread(lattice: Lattice, given: list[Options]) -> bool:
    """Whether the tiles lie too far apart for their clash to be seen at a glance."""
    squares = [cell for tile in lattice.tiles(union(*given)) for cell in tile.cells]
    reach = max(max(axis) - min(axis) + 1 for axis in zip(*squares, strict=True))
    return reach >= min(7, 0.7 * max(lattice.rows, lattice.columns))


def _neighbourhood(lattice: Lattice, rng: Rng) -> int:
    top, left = (rng.between(0, max(0, side - _NEAR)) for side in (lattice.rows, lattice.columns))
    line = ((1 << _NEAR) - 1) << left & lattice.first_row
    return sum(line << row * lattice.stride for row in range(top, top + _NEAR))


def _solvable(recipe: Recipe, lattice: Lattice, rng: Rng, clock: Deadline) -> list[Options] | None:
    covering = random_covering(recipe.region, rng, clock, thrift=0.6 + 0.4 * rng.fraction())
    if covering is None or (is_plain(tile_set(covering)) and lattice.points):
        return None
    solution, grade = Lattice(covering).given, recipe.difficulty or "hard"
    given: list[Options] = []
    options: Options | None = lattice.placements

    def left_open(tile: Options) -> int:
        return lattice.contested(force(lattice, lattice.lay(options or NOTHING, tile)) or NOTHING).bit_count()

    while options and lattice.contested(options):
        unknown = rng.shuffled(each(without(solution, lattice.laid(options))))
        given.append(min(unknown[:12], key=left_open))
        options = force(lattice, lattice.lay(options, given[-1]))
    for tile in rng.shuffled(given):
        fewer = [other for other in given if other != tile]
        start = _model(lattice, fewer)
        if _ways(start, clock, 2) == 1 and tier_needed(start, clock, grade, solution):
            given = fewer
    return given if given and tier_needed(_model(lattice, given), clock, grade, solution) == grade else None


def _unsolvable(recipe: Recipe, lattice: Lattice, rng: Rng, clock: Deadline) -> list[Options] | None:
    given: list[Options] = []
    within = _neighbourhood(lattice, rng) if recipe.difficulty == "medium" else lattice.squares
    for _ in range(4 * min(_most_given(recipe), 8)):
        start = _model(lattice, given)
        h, v, m = without(start.options, union(*given))
        unlaid = (h & within, v & within, m & within)
        # For an easy puzzle the last tile must be one that the others rule out by forced tiles alone.
        doomed = without(unlaid, force(lattice, start.options) or NOTHING)
        choices = list(
            each(doomed if any(doomed) and recipe.difficulty == "easy" and rng.fraction() < 0.7 else unlaid)
        )
        if not choices:
            return None
        more = [*given, choices[rng.between(0, len(choices) - 1)]]
        if is_obvious(_model(lattice, more)):
            continue
        given = more
        if not _ways(_model(lattice, given), clock, 1):
            break
    else:
        return None
    for tile in rng.shuffled(given):
        fewer = [other for other in given if other != tile]
        if not _ways(_model(lattice, fewer), clock, 1):
            given = fewer
    if not _is_spread(lattice, given):
        return None
    tier, options = deduce(_model(lattice, given), clock, recipe.difficulty or "hard")
    return given if options is None and tier == recipe.difficulty else None


class Consultant(Solitaire):
    """Finish a covering, or see why it cannot be finished."""

    name, title, other_names = "consultant", N_("The Paving Consultant"), ("paving-consultant",)
    task = N_("Finish the covering, or show why nobody can.")
    rules = (
        N_(
            "A paver has walked off the job and left some tiles. Cover the rest of the board without moving "
            "them, or show why nobody can."
        ),
    )
    options = ("unsolvable", "look_aheads", "blanks", "given")
    tries = 2000
    gives_tiles = asks_if_possible = True

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        lattice = Lattice(recipe.region)
        if recipe.given and recipe.unsolvable:
            return self.with_given(recipe, lattice.placements, rng, clock)
        given = (_unsolvable if recipe.unsolvable else _solvable)(recipe, lattice, rng, clock)
        if given and recipe.given and len(given) <= recipe.given:
            solution = next(search(*_model(lattice, given), clock))
            return self.with_given(recipe, solution, rng, clock, union(*given))
        if given is None or recipe.given or len(given) > _most_given(recipe):
            return None
        board = lattice.grid(union(*given))
        return Puzzle("consultant", board, difficulty=recipe.difficulty, unsolvable=recipe.unsolvable)

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        if recipe.unsolvable and recipe.difficulty == "easy" and area(recipe.region) < 50:
            return [replace(recipe, blanks=blanks, given=given) for blanks in (0, 1) for given in (2, 3)]
        if recipe.difficulty == "easy":
            return [replace(recipe, blanks=blanks) for blanks in (0, 1, 2)]
        more = area(recipe.region) // 40
        counts = ((0, 3), (1, 2), (1, 3), (2, 3), (0, 4), (2, 4))
        return [replace(recipe, blanks=blanks, given=given + more) for blanks, given in counts]

    @property
    def sample(self) -> tuple[Puzzle, Grid]:
        return Puzzle(self.name, place(region(self.example), tiles(self.example)[3:7:3])), self.example
