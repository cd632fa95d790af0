"""What `puzzles.py` compares with: three general solvers on Tomoku, and counting by plain row transfer.

The solvers share one model: a Boolean for each placement, a clause for each inner point, and from the clues,
how many tiles of each kind start in each line. Each returns the number of solutions, up to two.
"""

from collections import defaultdict

import clingo
from ortools.sat.python import cp_model
from pysat.card import CardEnc
from pysat.solvers import Solver

from tatami_maker.grid import tiles
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.model import shared_counts


def _model(puzzle: Puzzle) -> tuple[int, list[tuple[list[int], int]], list[list[int]]]:
    """The number of Booleans, the groups with exactly so many true, and the clauses."""
    rows, columns = puzzle.size
    squares = [(r, c) for r in range(rows) for c in range(columns) if puzzle.board[r][c] != "#"]
    inside = set(squares)
    places = [("m", r, c) for r, c in squares]
    places += [("h", r, c) for r, c in squares if (r, c + 1) in inside] + [
        ("v", r, c) for r, c in squares if (r + 1, c) in inside
    ]
    number = {place: at for at, place in enumerate(places, 1)}

    def among(*wanted: tuple[str, int, int]) -> list[int]:
        return [number[place] for place in wanted if place in number]

    exact = [
        (among(("m", r, c), ("h", r, c), ("h", r, c - 1), ("v", r, c), ("v", r - 1, c)), 1)
        for r, c in squares
    ]
    exact += [(among((tile.kind[0], tile.row, tile.column)), 1) for tile in tiles(puzzle.board)]

    def in_line(kind: str, axis: int, *lines: int) -> list[int]:
        along = range(puzzle.size[1 - axis])
        return among(*((kind, *((line, at), (at, line))[axis]) for line in lines for at in along))

    for axis, clues, along, across in ((0, puzzle.rows, "h", "v"), (1, puzzle.columns, "v", "h")):
        left = [clue and clue[axis] for clue in clues]
        shared = shared_counts(left)
        exact += [(in_line(across, axis, line), count) for line, count in shared.items()]
        for line, clue in enumerate(clues):
            if clue:
                exact += [
                    (in_line("m", axis, line), clue.monomino),
                    (in_line(along, axis, line), clue[1 - axis] // 2),
                ]
            if clue and not all(clues):
                exact.append((in_line(across, axis, line - 1, line), clue[axis]))
    inner = [(r, c) for r, c in squares if {(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= inside]
    clauses = [among(("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)) for r, c in inner]
    return len(places), [group for group in exact if group[0]], clauses


def with_clingo(puzzle: Puzzle) -> int:
    size, exact, clauses = _model(puzzle)
    control = clingo.Control(["2"])
    with control.backend() as program:
        program.add_rule([program.add_atom() for _ in range(size)], choice=True)
        for group, count in exact:
            program.add_weight_rule([], count + 1, [(atom, 1) for atom in group])
            program.add_weight_rule([], len(group) - count + 1, [(-atom, 1) for atom in group])
        for clause in clauses:
            program.add_rule([], [-atom for atom in clause])
    with control.solve(yield_=True) as models:
        return sum(1 for _ in models)


def with_cadical(puzzle: Puzzle) -> int:
    size, exact, clauses = _model(puzzle)
    top = size
    with Solver("cadical195", bootstrap_with=clauses) as solver:
        for group, count in exact:
            encoded = CardEnc.equals(group, count, top_id=top)
            top = max(top, encoded.nv)
            solver.append_formula(encoded.clauses)
        if not solver.solve():
            return 0
        solver.add_clause([-literal for literal in solver.get_model()[:size] if literal > 0])
        return 1 + solver.solve()


def with_cp_sat(puzzle: Puzzle) -> int:
    size, exact, clauses = _model(puzzle)
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    chosen = {at: model.new_bool_var("") for at in range(1, size + 1)}
    for group, count in exact:
        model.add(sum(chosen[at] for at in group) == count)
    for clause in clauses:
        model.add_bool_or(chosen[at] for at in clause)
    for found in range(2):
        if solver.solve(model) == cp_model.INFEASIBLE:
            return found
        model.add_bool_or([~one for one in chosen.values() if solver.value(one)])
    return 2


def row_transfer(rows: int, columns: int) -> int:
    """The coverings of a rectangle, square by square, with no look-ahead.

    A state is the next `columns` squares that are covered already, and the points ahead that have a domino.
    """
    states = {(0, 0): 1}
    for row in range(rows):
        for column in range(columns):
            following: dict[tuple[int, int], int] = defaultdict(int)
            right, down = column + 1 < columns, row + 1 < rows
            # Bit 0 of `served` is the point at this square's upper right; bit `columns`, at its lower right.
            must_serve = right and row > 0
            across = 1 | (down << columns)
            upright = right << columns | (column > 0) << columns - 1
            for (covered, served), ways in states.items():
                if served & 1 or not must_serve:
                    following[covered >> 1, served >> 1] += ways
                    if down and not covered & 1:
                        following[(covered | 1 << columns) >> 1, (served | upright) >> 1] += ways
                if right and not covered & 3:
                    following[(covered | 2) >> 1, (served | across) >> 1] += ways
            states = following
    return sum(states.values())
