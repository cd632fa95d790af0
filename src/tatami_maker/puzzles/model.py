"""A puzzle as options and quotas on a lattice, which is what solving and grading work on."""

from itertools import accumulate
from typing import NamedTuple

from tatami_maker.grid.bitboard import Frame, Lattice, Options
from tatami_maker.grid.propagation import Quotas
from tatami_maker.puzzles.puzzle import Puzzle


class Model(NamedTuple):
    """The region, where tiles may go at the start, and the counts to meet.

    A Tomoku has a quota of each kind for each row, then for each column.
    """

    frame: Frame
    options: Options
    quotas: Quotas


def crossing(covered: tuple[int, ...]) -> list[int]:
    """How many dominoes cross from each line into the next, given the squares that they cover in each line."""
    return list(accumulate(covered, lambda entering, squares: squares - entering))


def model(puzzle: Puzzle, lattice: Lattice | None = None) -> Model:
    """The model of a puzzle, on its board's lattice if the caller has that already."""
    lattice = lattice or Lattice(puzzle.board)
    quotas: Quotas = ([], [], [])
    if puzzle.rows:
        lines = [lattice.first_row << row * lattice.stride for row in range(lattice.rows)]
        lines += [lattice.first_column << column for column in range(lattice.columns)]
        row_v, row_h, row_m = zip(*puzzle.rows, strict=True)
        column_v, column_h, column_m = zip(*puzzle.columns, strict=True)
        quotas = (
            list(zip(lines, [squares // 2 for squares in row_h] + crossing(column_h), strict=True)),
            list(zip(lines, crossing(row_v) + [squares // 2 for squares in column_v], strict=True)),
            list(zip(lines, row_m + column_m, strict=True)),
        )
    elif tiles := puzzle.tiles:
        everywhere = lattice.squares
        quotas = (
            [(everywhere, tiles.horizontal)],
            [(everywhere, tiles.vertical)],
            [(everywhere, tiles.monominoes)],
        )
    return Model(lattice, lattice.start(monominoes=puzzle.kind.has_monominoes), quotas)


def tightened(start: Model, lattice: Lattice) -> tuple[Model, int]:
    """A Tomoku's model with more quotas that follow from its clues, and the points that can have only one domino.

    Every point on the line between two rows needs a domino. The clues say how many dominoes border that line:
    a horizontal one reaches one of its points, a vertical one two, or one at either side of the board. So the
    surplus is the number of vertical dominoes at the sides plus the number of points with two dominoes
    (bidimers). That nearly fixes the boundary, and the boundary fixes the rest.
    """
    rows, columns, stride = lattice.rows, lattice.columns, lattice.stride
    if min(rows, columns) < 2:
        return start, 0
    h, v, m = start.quotas
    across = [h[at][1] + h[at + 1][1] + 2 * v[at][1] - (columns - 1) for at in range(rows - 1)]
    down = [v[at][1] + v[at + 1][1] + 2 * h[at][1] - (rows - 1) for at in range(rows, rows + columns - 1)]
    bidimers = sum(across) - v[rows][1] - v[-1][1]
    sides, ends = 1 | 1 << columns - 1, 1 | 1 << (rows - 1) * stride
    at_sides = [
        (sides << row * stride, surplus) for row, surplus in enumerate(across) if not (bidimers and surplus)
    ]
    at_ends = [(ends << column, surplus) for column, surplus in enumerate(down) if not (bidimers and surplus)]
    double = sum(h[row][0] for row, surplus in enumerate(across) if surplus) if bidimers else 0
    double &= sum(h[rows + column][0] for column, surplus in enumerate(down) if surplus) if bidimers else 0
    return Model(lattice, start.options, (at_ends + h, at_sides + v, m)), lattice.points & ~double
