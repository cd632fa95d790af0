"""The Tomoku whose answer is a certain covering, perhaps with given tiles and hidden clues."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice, Options, holds
from tatami_maker.grid.board import Grid, Tile, place, region, tiles
from tatami_maker.grid.check import Fault, first_fault
from tatami_maker.grid.parser import Sketch
from tatami_maker.grid.propagation import force
from tatami_maker.grid.sampling import Rng
from tatami_maker.puzzles.grading import footholds, has_foothold, is_unique, tier_needed
from tatami_maker.puzzles.ids import make_id
from tatami_maker.puzzles.model import Model, clue_quotas, model
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.recipe import MAX_SIDE, Recipe
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import notify

_HIDDEN_WITH_FOOTHOLD = 0.7


def _covering_fault(grid: Grid) -> Fault | None:
    """The first thing that keeps a drawing from being a Tomoku's answer."""
    fault = first_fault(grid)
    if fault and not first_fault(grid, complete=False):
        return fault._replace(problem=f"{fault.problem}; cover every square with o, <> or ^ over v")
    return fault


def checked_covering(sketch: Sketch) -> Grid:
    """A drawing that is a Tomoku's answer. Any other is refused at its line and column in the file."""
    if fault := _covering_fault(sketch.grid):
        raise sketch.error(*fault)
    return sketch.grid


def check_covering(covering: Grid) -> None:
    """Refuse a grid that is not a Tomoku's answer."""
    if fault := _covering_fault(covering):
        raise fault.error("the covering")


def _first_choice(lattice: Lattice, options: Options) -> list[Options]:
    """The tiles that could cover the first square that is in doubt; none if no square is."""
    contested = lattice.contested(options)
    return lattice.over(options, contested & -contested) if contested else []


def _choices(covering: Grid) -> Iterator[tuple[int, int]]:
    """At each square where the rule leaves a choice: the way that the covering takes, and how many there are."""
    lattice = Lattice(covering)
    options = force(lattice, lattice.placements)
    while options and (ways := _first_choice(lattice, options)):
        taken = next(index for index, tile in enumerate(ways) if holds(lattice.given, tile))
        yield taken, len(ways)
        options = force(lattice, lattice.lay(options, ways[taken]))


def covering_number(covering: Grid) -> int:
    """A number that stands for a covering in an id: its choices, as digits in mixed bases."""
    number = 0
    for taken, ways in reversed(list(_choices(covering))):
        number = number * ways + taken
    return number


def numbered_covering(board: Grid, number: int) -> Grid | None:
    """The covering that has a number, if any has."""
    lattice = Lattice(board)
    options = force(lattice, lattice.placements)
    while options and (ways := _first_choice(lattice, options)):
        number, taken = divmod(number, len(ways))
        options = force(lattice, lattice.lay(options, ways[taken]))
    return lattice.grid(options) if options and not number else None


def _posed(covering: Grid, given: Iterable[Tile], hidden: Collection[int]) -> Puzzle:
    """`hidden` numbers the rows from 0, and the columns after them."""
    rows, columns = projections(covering)
    clues = tuple(None if at in hidden else clue for at, clue in enumerate(rows + columns))
    return Puzzle("tomoku", place(region(covering), given), clues[: len(rows)], clues[len(rows) :])


def _hidden(puzzle: Puzzle, recipe: Recipe, rng: Rng, clock: Deadline) -> set[int] | None:
    """Lines whose clues the one solution does not need. A foothold is kept, unless nearly all must go."""
    lattice, clues, rows = Lattice(puzzle.board), puzzle.rows + puzzle.columns, len(puzzle.rows)
    options, hidden = lattice.start(), set[int]()

    def without_clue(line: int | None, *, sharing: bool) -> Model:
        shown = tuple(None if at == line or at in hidden else clue for at, clue in enumerate(clues))
        return Model(lattice, options, clue_quotas(shown[:rows], shown[rows:], lattice, sharing=sharing))

    keeps_foothold = recipe.hide <= _HIDDEN_WITH_FOOTHOLD * len(clues)
    if keeps_foothold and not has_foothold(without_clue(None, sharing=False)):
        if recipe.blanks:  # Other blanks will give one.
            return None
        keeps_foothold = False
    for untried, line in zip(range(len(clues), 0, -1), rng.shuffled(range(len(clues))), strict=True):
        if len(hidden) + untried < recipe.hide:
            break
        if keeps_foothold and not has_foothold(without_clue(line, sharing=False)):
            continue
        # A solution nearly always survives the loss of a few clues, so those are tested with the next.
        is_early = len(hidden) + 1 < min(recipe.hide, len(clues) // 3)
        if recipe.difficulty == "easy":
            can_go = bool(tier_needed(without_clue(line, sharing=True), clock, "easy"))
        else:
            can_go = is_early or is_unique(without_clue(line, sharing=True), clock)
        if can_go:
            hidden.add(line)
            if len(hidden) == recipe.hide:
                return hidden
    return None


def random_tomoku(covering: Grid, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
    """One try at a covering's Tomoku with the recipe's grade, given tiles and hidden clues."""
    puzzle, lattice = _posed(covering, (), ()), Lattice(covering)
    if recipe.given:
        start = Model(
            lattice, lattice.placements, clue_quotas(puzzle.rows, puzzle.columns, lattice, sharing=False)
        )
        given = next(footholds(start, lattice.given, recipe.given, rng), None)
        if given is None:
            return None
        puzzle = replace(puzzle, board=lattice.grid(given[0]))
    if recipe.hide:
        if (hidden := _hidden(puzzle, recipe, rng, clock)) is None:
            return None
        puzzle = _posed(covering, tiles(puzzle.board), hidden)
    tier = tier_needed(model(puzzle), clock, recipe.difficulty or "hard", lattice.given)
    return replace(puzzle, difficulty=tier) if tier and recipe.difficulty in (None, tier) else None


def with_own_id(puzzle: Puzzle, covering: Grid) -> Puzzle:
    """The puzzle with an id whose number holds the covering, the given tiles' squares and the hidden lines."""
    if max(puzzle.size) > MAX_SIDE:
        return puzzle
    (rows, columns), given, clues = puzzle.size, tiles(puzzle.board), puzzle.rows + puzzle.columns
    number = covering_number(covering)
    for tile in given:
        number = (number * rows + tile.row) * columns + tile.column
    if not all(clues):
        number = number << len(clues) | sum(1 << at for at, clue in enumerate(clues) if clue is None)
    recipe = Recipe("tomoku", region(covering), own=True, given=len(given), hide=clues.count(None))
    return replace(puzzle, id=make_id(recipe, number))


def numbered_tomoku(recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
    """The puzzle that `with_own_id` gave this recipe and number, if any."""
    rows, columns = len(recipe.region), len(recipe.region[0])
    number, mask = divmod(number, 1 << rows + columns if recipe.hide else 1)
    squares = set()
    for _ in range(recipe.given):
        number, square = divmod(number, rows * columns)
        squares.add(divmod(square, columns))
    if (covering := numbered_covering(recipe.region, number)) is None:
        return None
    given = [tile for tile in tiles(covering) if tile.cells[0] in squares]
    puzzle = _posed(covering, given, [at for at in range(rows + columns) if mask >> at & 1])
    return replace(puzzle, difficulty=puzzle.kind.grade(puzzle, clock))


def tomoku_of(
    covering: Grid,
    *,
    given: Iterable[Tile] = (),
    hidden: Iterable[tuple[str, int]] = (),
    timeout: float | None = None,
) -> Puzzle:
    """The Tomoku whose answer is a covering, with its grade. If it has no grade, a notice says why.

    `given` are tiles of the covering, and `hidden` are lines such as `("row", 0)` and `("column", 3)`.
    """
    check_covering(covering := tuple(covering))
    lines = [("row", at) for at in range(len(covering))] + [("column", at) for at in range(len(covering[0]))]
    shown, unseen = {Tile(*tile) for tile in given}, {(line, at) for line, at in hidden}
    if strays := shown - set(tiles(covering)):
        raise InputError(f"the covering has no {min(strays)}", "give only its own tiles", field="given")
    if unknown := unseen - set(lines):
        raise InputError(f"the covering has no line {min(unknown)}", "count from 0", field="hidden")
    clock, puzzle = Deadline(timeout, "grading"), _posed(covering, shown, set(map(lines.index, unseen)))
    puzzle = with_own_id(replace(puzzle, difficulty=puzzle.kind.grade(puzzle, clock)), covering)
    if puzzle.difficulty is None:
        others = [grid for grid in find_solutions(puzzle, clock, 2) if grid != covering]
        if others:
            drawn = "".join(f"\n  {row}" for row in others[0])
            notify(
                "this Tomoku is ambiguous, so it has no grade; change a few tiles if it should have one solution. "
                f"This covering has the same clues:{drawn}"
            )
        else:
            notify("this Tomoku has one solution, but look-aheads do not find it, so it has no grade")
    return puzzle
