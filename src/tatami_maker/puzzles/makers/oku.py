"""Oku: a region, and if a grade or some tiles are asked for, the exact set of tiles of one of its coverings."""

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid, TileSet, area, tile_set, transpose
from tatami_maker.grid.check import is_covering
from tatami_maker.grid.counting import tile_sets
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.puzzles.grading import grade_tiles, mix
from tatami_maker.puzzles.makers import Maker
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.recipe import MAX_SIDE, Recipe
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline

_SPAN = MAX_SIDE**2 // 2 + 1  # A set's number in the catalogue is monominoes * _SPAN + vertical.


def _fits(recipe: Recipe, tiles: TileSet) -> bool:
    asked = (recipe.monominoes, recipe.vertical, recipe.horizontal)
    return (
        all(number in (None, has) for number, has in zip(asked, tiles, strict=True))
        and (not recipe.equal or tiles.vertical == tiles.horizontal)
        and recipe.difficulty in (None, grade_tiles(tiles))
    )


def _puzzle(recipe: Recipe, tiles: TileSet) -> Puzzle:
    return Puzzle("oku", recipe.region, tiles=tiles, difficulty=grade_tiles(tiles))


def check_sums(recipe: Recipe) -> None:
    """Refuse numbers of tiles that could not fill the region even without the tatami rule."""
    if not recipe.fixes_tiles:
        return
    squares = area(recipe.region)
    for dominoes in range(squares // 2 + 1):
        if recipe.monominoes in (None, squares - 2 * dominoes) and any(
            _fits(recipe, TileSet(squares - 2 * dominoes, vertical, dominoes - vertical))
            for vertical in range(dominoes + 1)
        ):
            return
    kind = f"{recipe.difficulty} set" if recipe.difficulty else "set"
    raise InputError(
        f"no {kind} with those tiles covers exactly {squares} squares",
        "change a number or leave it out (a set with equal numbers of dominoes is hard)",
    )


def _with_course(region: Grid, dice: Rng) -> Grid:
    """The region with one line of dominoes end to end, which forces a wide stretch of one bond."""
    turned = dice.between(0, 1)
    lines = list(transpose(region) if turned else region)
    at = dice.between(len(lines) // 3, 2 * len(lines) // 3)
    lines[at] = lines[at].replace("..", "<>")
    return transpose(tuple(lines)) if turned else tuple(lines)


def make(recipe: Recipe, dice: Rng, clock: Deadline) -> Puzzle | None:
    """One try."""
    if not (recipe.difficulty or recipe.fixes_tiles):
        return Puzzle("oku", recipe.region)
    bonded = recipe.difficulty == "easy" and dice.between(0, 1)
    covering = random_covering(_with_course(recipe.region, dice) if bonded else recipe.region, dice, clock)
    if covering is None or not is_covering(covering):
        return None
    tiles = tile_set(covering)
    return _puzzle(recipe, tiles) if _fits(recipe, tiles) and mix(tiles) else None


def catalogue(recipe: Recipe, clock: Deadline) -> list[int]:
    """A number for each set of tiles that covers the region and suits the recipe."""
    sets = tile_sets(recipe.region, clock)
    return [tiles.monominoes * _SPAN + tiles.vertical for tiles in sets if _fits(recipe, tiles)]


def listed(recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
    """The puzzle of one set in the catalogue."""
    monominoes, vertical = divmod(number, _SPAN)
    horizontal, odd = divmod(area(recipe.region) - monominoes - 2 * vertical, 2)
    tiles = TileSet(monominoes, vertical, horizontal)
    if odd or horizontal < 0 or not _fits(recipe, tiles):
        return None
    puzzle = _puzzle(recipe, tiles)
    return puzzle if find_solutions(puzzle, clock, 1) else None


MAKER = Maker(
    make,
    tries=1500,
    grade=lambda puzzle, clock: puzzle.tiles and grade_tiles(puzzle.tiles),
    catalogue=catalogue,
    listed=listed,
    check=check_sums,
)
