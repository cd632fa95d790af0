"""Oku: a region, and if a grade or some tiles are asked for, the exact set of tiles of one of its coverings."""

from dataclasses import replace

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Grid, TileSet, area, region, tile_set, transpose
from tatami_maker.grid.check import is_covering
from tatami_maker.grid.counting import tile_sets
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.language import N_
from tatami_maker.puzzles.games.solitaire import Solitaire
from tatami_maker.puzzles.grading import footholds, grade_tiles, mix
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.recipe import MAX_SIDE, Recipe, Supply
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


def _with_course(board: Grid, rng: Rng) -> Grid:
    """The region with one line of dominoes end to end, which forces a wide stretch of one bond."""
    turned = rng.between(0, 1)
    lines = list(transpose(board) if turned else board)
    at = rng.between(len(lines) // 3, 2 * len(lines) // 3)
    lines[at] = lines[at].replace("..", "<>")
    return transpose(tuple(lines)) if turned else tuple(lines)


class Oku(Solitaire):
    """Cover a region, perhaps with an exact set of tiles."""

    name, title = "oku", "Oku"
    task = N_("Cover the board.")
    rules = (
        N_("Cover the whole board with small tiles and dominoes. There may be many ways."),
        N_("If the puzzle lists its tiles, use exactly those, and do not turn the dominoes."),
    )
    drawing_advice = "Shape the board with Region. Cover all of it to ask for exactly those tiles."
    options = ("monominoes", "vertical", "horizontal", "equal", "blanks", "given")
    is_deduced = False
    ideas = tuple(key for key, idea in IDEAS.items() if idea.grade)

    def check_recipe(self, recipe: Recipe) -> None:
        """Refuse numbers of tiles that could not fill the region even without the tatami rule."""
        super().check_recipe(recipe)
        if not recipe.fixes_tiles:
            return
        squares = area(recipe.region) - recipe.blanks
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

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        if not (recipe.difficulty or recipe.fixes_tiles or recipe.given):
            return Puzzle("oku", recipe.region)
        bonded = recipe.difficulty == "easy" and rng.between(0, 1)
        covering = random_covering(_with_course(recipe.region, rng) if bonded else recipe.region, rng, clock)
        if covering is None or not is_covering(covering):
            return None
        tiles = tile_set(covering)
        if not (_fits(recipe, tiles) and mix(tiles)):
            return None
        puzzle, lattice = _puzzle(recipe, tiles), Lattice(covering)
        if not recipe.given:
            return puzzle
        found = footholds(model(puzzle), lattice.given, recipe.given, rng)
        return next((replace(puzzle, board=lattice.grid(given)) for given, _start in found), None)

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        counts = ((0, 2), (1, 1), (1, 2), (2, 1), (2, 2), (3, 1))
        return [replace(recipe, blanks=blanks, given=given) for blanks, given in counts]

    def catalogue(self, recipe: Recipe, clock: Deadline) -> list[int] | None:
        if recipe.blanks or recipe.given:
            return None
        sets = tile_sets(recipe.region, clock)
        return [tiles.monominoes * _SPAN + tiles.vertical for tiles in sets if _fits(recipe, tiles)]

    def listed(self, recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
        monominoes, vertical = divmod(number, _SPAN)
        horizontal, odd = divmod(area(recipe.region) - monominoes - 2 * vertical, 2)
        tiles = TileSet(monominoes, vertical, horizontal)
        if odd or horizontal < 0 or not _fits(recipe, tiles):
            return None
        puzzle = _puzzle(recipe, tiles)
        return puzzle if find_solutions(puzzle, clock, 1) else None

    def grade(self, puzzle: Puzzle, clock: Deadline) -> str | None:
        return grade_tiles(puzzle.tiles) if puzzle.tiles else None

    def from_drawing(self, grid: Grid, rule: str = "plain") -> Puzzle:
        if "." in "".join(grid):
            return Puzzle(self.name, grid, rule=rule)
        return Puzzle(self.name, region(grid), tiles=tile_set(grid))
