"""Tomoku: the projections of a covering, kept when deduction alone rebuilds it at the grade asked for."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Grid, area, images, region, tile_set, tiles
from tatami_maker.grid.parser import Sketch
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.search import search
from tatami_maker.language import N_, _
from tatami_maker.puzzles.clues import check_sums
from tatami_maker.puzzles.games.solitaire import Solitaire
from tatami_maker.puzzles.grading import is_plain
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.own import checked_covering, random_tomoku, tomoku_of
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import listening

# Blanks, given tiles and the percentage of clues hidden. A bare rectangle has few puzzles, and no hard one with a
# foothold. On a small board it takes hidden clues to make a puzzle hard.
_VARIATIONS = {
    "easy": ((0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (1, 1, 0), (2, 0, 20), (0, 1, 30)),
    "medium": ((0, 0, 0), (1, 0, 0), (2, 0, 0), (1, 1, 0), (1, 0, 30), (3, 0, 40), (0, 1, 40)),
    "hard": ((1, 1, 0), (2, 1, 0), (0, 1, 30), (1, 1, 30), (1, 1, 50), (3, 0, 40)),
}
_HARD_AND_SMALL = ((1, 0, 60), (0, 1, 60), (1, 0, 50), (2, 0, 60), (0, 1, 70), (1, 0, 70))
_SMALL = 42  # Squares.
_LARGE = 200  # Squares. On such a board, hiding clues costs more time than it adds.
_DRAWING_SECONDS = 20.0
_MOST_LISTED = 14_000  # Takes in 5x12 and 10x10.
_LONGEST_LISTED = 20  # Past this even a single row has more coverings.


@lru_cache(maxsize=8)
def _coverings(board: Grid) -> list[Grid] | None:
    if max(len(board), len(board[0])) > _LONGEST_LISTED:
        return None
    lattice = Lattice(board)
    found = list(
        islice(search(lattice, lattice.start(), NO_QUOTAS, Deadline(None, "listing")), _MOST_LISTED + 1)
    )
    if len(found) > _MOST_LISTED:
        return None
    return sorted(
        {min(image for image in images(lattice.grid(one)) if region(image) == board) for one in found}
    )


class Tomoku(Solitaire):
    """Find the covering that has the tiles shown beside each row and column."""

    name, title = "tomoku", "Tomoku"
    task = N_("Cover the board so that each row and column matches its clue.")
    rules = (
        N_(
            "The clue of a row shows its sideways dominoes and its small tiles. The clue of a column shows its "
            "upright dominoes and its small tiles. A clue tells you how many, but not where."
        ),
        N_("So each small tile shows twice: in the clue of its row and in the clue of its column."),
    )
    drawing_advice = (
        "Cover the whole board; the clues follow your tiles. "
        "Region masks squares, and Given marks the tiles to start with."
    )
    options = ("look_aheads", "own", "blanks", "given", "hide")
    must_be_unique = True
    takes_tile_set = False
    ideas = tuple(key for key, idea in IDEAS.items() if idea.grade)
    sizes = {  # noqa: RUF012  # Up to seven columns and their clues stand two abreast on A4.
        "easy": ((5, 5), (5, 6), (6, 6)),
        "medium": ((6, 6), (7, 6), (7, 7)),
        "hard": ((7, 7), (8, 7), (8, 8)),
    }

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        """One try. Coverings that are nearly all one bond make dull puzzles, and are left to the catalogue."""
        covering = random_covering(recipe.region, rng, clock, thrift=0.7 * rng.fraction())
        if covering is None or (is_plain(tile_set(covering)) and min(len(covering), len(covering[0])) > 1):
            return None
        return random_tomoku(covering, recipe, rng, clock)

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        if area(recipe.region) > _LARGE:
            return [replace(recipe, blanks=blanks, given=1) for blanks in (0, 1)]
        lines = len(recipe.region) + len(recipe.region[0])
        is_small = recipe.difficulty == "hard" and area(recipe.region) < _SMALL
        return [
            replace(recipe, blanks=blanks, given=given, hide=lines * percent // 100)
            for blanks, given, percent in (
                _HARD_AND_SMALL if is_small else _VARIATIONS[recipe.difficulty or "easy"]
            )
        ]

    def catalogue(self, recipe: Recipe, clock: Deadline) -> list[int] | None:
        coverings = None if recipe.counts else _coverings(recipe.region)
        return None if coverings is None else list(range(len(coverings)))

    def listed(self, recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
        coverings = [] if recipe.counts else _coverings(recipe.region) or []
        return random_tomoku(coverings[number], recipe, Rng(0), clock) if number < len(coverings) else None

    def check_recipe(self, recipe: Recipe) -> None:
        super().check_recipe(recipe)
        limits = {"hide": len(recipe.region) + len(recipe.region[0]), "given": area(recipe.region) // 2}
        for name, most in limits.items():
            if (number := getattr(recipe, name)) > most and not recipe.own:
                raise InputError(
                    f"`{name}` is {number}, too many for {recipe.size}", f"use at most {most}", field=name
                )

    def check_clues(self, puzzle: Puzzle) -> None:
        check_sums(puzzle)

    def rules_of(self, puzzle: Puzzle) -> list[str]:
        rules = super().rules_of(puzzle)
        if "#" in "".join(puzzle.board):
            rules.append(_("A blank is not part of the board: no tile goes on it, and no clue counts it."))
        if tiles(puzzle.board):
            rules.append(_("Leave the given tiles where they are. The clues count them too."))
        if not all(puzzle.rows + puzzle.columns):
            rules.append(_("A question mark hides a clue: that row or column may hold any tiles."))
        return rules

    def from_file(self, board: Sketch | None) -> Puzzle:
        if not (board and tiles(board.grid)):
            fix = "give each a list of [dominoes, monominoes], or draw the answer as its board"
            raise InputError("a tomoku needs rows and columns", fix, field="rows")
        return tomoku_of(checked_covering(board))

    def from_drawing(self, grid: Grid, rule: str = "plain") -> Puzzle:
        with listening(lambda notice: None):  # `remark` says whether it is ambiguous.
            return tomoku_of(grid, timeout=_DRAWING_SECONDS)

    @property
    def sample(self) -> tuple[Puzzle, Grid]:
        return Puzzle(self.name, region(self.example), *projections(self.example)), self.example
