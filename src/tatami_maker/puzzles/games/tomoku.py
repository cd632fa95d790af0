"""Tomoku: the projections of a covering, kept when deduction alone rebuilds it at the grade asked for."""

from functools import lru_cache
from itertools import islice

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Grid, area, images, region, tile_set, tiles
from tatami_maker.grid.parser import Sketch
from tatami_maker.grid.propagation import NO_QUOTAS
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.grid.search import search
from tatami_maker.language import N_
from tatami_maker.puzzles.games.solitaire import Solitaire
from tatami_maker.puzzles.grading import is_plain, tier_needed
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.own import checked_covering, tomoku_of
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.recipe import Recipe
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import listening

_DRAWING_SECONDS = 20.0
_MOST_LISTED = 14_000  # Takes in 5x12 and 10x10.
_LONGEST_LISTED = 20  # Past this even a single row has more coverings.


def _puzzle(recipe: Recipe, covering: Grid, clock: Deadline) -> Puzzle | None:
    puzzle = Puzzle("tomoku", recipe.region, *projections(covering), difficulty=recipe.difficulty)
    tier = tier_needed(model(puzzle), clock, recipe.difficulty or "hard", Lattice(covering).given)
    return puzzle if tier and tier == recipe.difficulty else None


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
        {min(image for image in images(lattice.grid(one)) if len(image) == len(board)) for one in found}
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
    drawing_advice = "Cover the whole board. The clues follow your tiles."
    options = ("look_aheads", "own")
    has_clues = must_be_unique = True
    takes_tile_set = False
    ideas = tuple(key for key, idea in IDEAS.items() if idea.grade)
    sizes = {  # noqa: RUF012  # Up to eight columns and their clues stand two abreast on A4.
        "easy": ((5, 5), (6, 6), (6, 7), (7, 8)),
        "medium": ((7, 7), (7, 8), (8, 8), (10, 7)),
        "hard": ((8, 8), (9, 8), (10, 8), (10, 12)),
    }

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        """One try. Coverings that are nearly all one bond make dull puzzles, and are left to the catalogue."""
        covering = random_covering(recipe.region, rng, clock, thrift=0.7 * rng.fraction())
        if covering is None or (is_plain(tile_set(covering)) and min(len(covering), len(covering[0])) > 1):
            return None
        return _puzzle(recipe, covering, clock)

    def catalogue(self, recipe: Recipe, clock: Deadline) -> list[int] | None:
        coverings = _coverings(recipe.region)
        return None if coverings is None else list(range(len(coverings)))

    def listed(self, recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
        coverings = _coverings(recipe.region) or []
        return _puzzle(recipe, coverings[number], clock) if number < len(coverings) else None

    def check_recipe(self, recipe: Recipe) -> None:
        if recipe.is_drawn:
            raise InputError("tomoku is played on a rectangle", "give a size such as 5x12", field="size")
        super().check_recipe(recipe)

    def check_clues(self, puzzle: Puzzle) -> None:
        height, width = puzzle.size
        if (len(puzzle.rows), len(puzzle.columns)) != puzzle.size or area(puzzle.board) != height * width:
            raise InputError(
                f"the clues are for a full {len(puzzle.rows)}x{len(puzzle.columns)} rectangle",
                "make the board that size, with no #",
            )
        lines = (("row", puzzle.rows, width, "horizontal"), ("column", puzzle.columns, height, "vertical"))
        for name, clues, length, along in lines:
            for number, clue in enumerate(clues, 1):
                said = f"{name} {number} is {list(clue)}"
                if min(clue) < 0 or sum(clue) != length:
                    raise InputError(
                        f"{said}, which adds up to {sum(clue)}, but a {name} has {length} squares",
                        "give the squares covered by [vertical, horizontal, monomino], each 0 or more",
                    )
                if getattr(clue, along) % 2:
                    raise InputError(
                        f"{said}, but {along} dominoes cover an even number of a {name}'s squares",
                        "count squares, in the order [vertical, horizontal, monomino]",
                    )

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
