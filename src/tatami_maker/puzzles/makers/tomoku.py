"""Tomoku: the projections of a covering, kept when deduction alone rebuilds it at the grade asked for."""

from functools import lru_cache
from itertools import islice

from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Grid, images, tile_set
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.search import search
from tatami_maker.puzzles.grading import is_plain, tier_needed
from tatami_maker.puzzles.makers import Maker
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.recipe import Recipe
from tatami_maker.support.deadline import Deadline

_MOST_LISTED = 14_000  # Takes in 5x12 and 10x10.
_LONGEST_LISTED = 20  # Past this even a single row has more coverings.


def _puzzle(recipe: Recipe, covering: Grid, clock: Deadline) -> Puzzle | None:
    puzzle = Puzzle("tomoku", recipe.region, *projections(covering), difficulty=recipe.difficulty)
    tier = tier_needed(model(puzzle), clock, recipe.difficulty or "hard", Lattice(covering).given)
    return puzzle if tier and tier == recipe.difficulty else None


def make(recipe: Recipe, dice: Rng, clock: Deadline) -> Puzzle | None:
    """One try. Coverings that are nearly all one bond make dull puzzles, and are left to the catalogue."""
    covering = random_covering(recipe.region, dice, clock, thrift=0.7 * dice.fraction())
    if covering is None or (is_plain(tile_set(covering)) and min(len(covering), len(covering[0])) > 1):
        return None
    return _puzzle(recipe, covering, clock)


@lru_cache(maxsize=8)
def _coverings(region: Grid) -> list[Grid] | None:
    if max(len(region), len(region[0])) > _LONGEST_LISTED:
        return None
    lattice = Lattice(region)
    found = list(
        islice(search(lattice, lattice.start(), NO_QUOTAS, Deadline(None, "listing")), _MOST_LISTED + 1)
    )
    if len(found) > _MOST_LISTED:
        return None
    return sorted(
        {min(image for image in images(lattice.grid(one)) if len(image) == len(region)) for one in found}
    )


def catalogue(recipe: Recipe, clock: Deadline) -> list[int] | None:
    """A number for each covering, up to symmetry."""
    coverings = _coverings(recipe.region)
    return None if coverings is None else list(range(len(coverings)))


def listed(recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
    """The puzzle of one covering in the catalogue, if it has the grade."""
    coverings = _coverings(recipe.region) or []
    return _puzzle(recipe, coverings[number], clock) if number < len(coverings) else None


MAKER = Maker(make, tries=1500, catalogue=catalogue, listed=listed)
