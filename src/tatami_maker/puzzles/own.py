"""A user's own Tomoku: the puzzle whose answer is a covering that they drew."""

from collections.abc import Iterator
from dataclasses import replace

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice, Options, holds
from tatami_maker.grid.board import Grid, region
from tatami_maker.grid.check import Fault, first_fault
from tatami_maker.grid.parser import Sketch
from tatami_maker.grid.propagation import force
from tatami_maker.puzzles.ids import make_id
from tatami_maker.puzzles.puzzle import Puzzle, projections
from tatami_maker.puzzles.recipe import MAX_SIDE, Recipe
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import notify


def covering_fault(grid: Grid) -> Fault | None:
    """The first thing that keeps a drawing from being a Tomoku's answer."""
    for row, line in enumerate(grid):
        if "#" in line:
            return Fault(row, line.index("#"), "a tomoku has no gaps; cover a whole rectangle")
    fault = first_fault(grid)
    if fault and not first_fault(grid, complete=False):
        return fault._replace(problem=f"{fault.problem}; cover every square with o, <> or ^ over v")
    return fault


def checked_covering(sketch: Sketch) -> Grid:
    """A drawing that is a Tomoku's answer. Any other is refused at its line and column in the file."""
    if fault := covering_fault(sketch.grid):
        raise sketch.error(*fault)
    return sketch.grid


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


def graded_tomoku(covering: Grid, clock: Deadline) -> Puzzle:
    """The Tomoku of a sound covering, with its grade and its id."""
    puzzle = Puzzle("tomoku", region(covering), *projections(covering))
    puzzle = replace(puzzle, difficulty=puzzle.kind.grade(puzzle, clock))
    if max(puzzle.size) > MAX_SIDE:
        return puzzle
    return replace(puzzle, id=make_id(Recipe("tomoku", puzzle.board, own=True), covering_number(covering)))


def tomoku_of(covering: Grid, *, timeout: float | None = None) -> Puzzle:
    """The Tomoku whose answer is a covering, with its grade. If it has no grade, a notice says why."""
    if fault := covering_fault(covering := tuple(covering)):
        cause, _, fix = fault.problem.partition("; ")
        raise InputError(f"the covering, line {fault.row + 1}, column {fault.column + 1}: {cause}", fix)
    clock = Deadline(timeout, "grading")
    puzzle = graded_tomoku(covering, clock)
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
