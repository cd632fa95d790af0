"""A puzzle as options and quotas on a lattice, which is what solving and grading work on."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tatami_maker.grid.bitboard import Frame, Lattice, Options
from tatami_maker.grid.propagation import Quotas
from tatami_maker.puzzles.puzzle import Clues, Puzzle


class Model(NamedTuple):
    """The region, where tiles may go at the start, and the counts to meet.

    A Tomoku has a quota of each kind for each row, then for each column, unless some clues are hidden.
    """

    frame: Frame
    options: Options
    quotas: Quotas


def crossing(covered: Sequence[int]) -> list[int]:
    """How many dominoes cross from each line into the next, given the squares that they cover in each line."""
    return list(accumulate(covered, lambda entering, squares: squares - entering))


def runs(left: Sequence[int | None], at: int) -> list[range]:
    """The ways to count how many dominoes join line `at` to the next: from either side, through shown clues.

    `left` has the squares that each line's clue leaves for crossing dominoes. A run starts at an edge of the
    board, or after a line that none crosses.
    """
    first = max((line + 1 for line in range(at) if left[line] == 0), default=0)
    last = min((line - 1 for line in range(at + 2, len(left)) if left[line] == 0), default=len(left) - 1)
    both = (range(first, at + 1), range(last, at, -1))
    return sorted((run for run in both if run and all(left[line] is not None for line in run)), key=len)


def shared_counts(left: Sequence[int | None]) -> dict[int, int]:
    """How many dominoes join each line to the next, wherever the clues tell. `left` is as for `runs`."""
    shared: dict[int, int] = {}
    for step in (1, -1):
        entering: int | None = 0
        for line in range(len(left))[::step]:
            squares = left[line]
            if not squares:
                entering = squares  # None if the clue is hidden, or 0 whatever came before.
            elif entering is not None:
                entering = squares - entering
            pair = min(line, line + step)
            if entering is not None and 0 <= pair < len(left) - 1:
                shared.setdefault(pair, entering)
    return shared


def clue_quotas(rows: Clues, columns: Clues, lattice: Lattice, *, sharing: bool = True) -> Quotas:
    """The quotas of each clue that is shown and, with `sharing`, of the dominoes that two lines share."""
    quotas: Quotas = ([], [], [])
    h, v, m = quotas
    axes = (
        (rows, lattice.first_row, lattice.stride, h, v, 0),
        (columns, lattice.first_column, 1, v, h, 1),
    )
    for clues, first, step, along, across, crosses in axes:
        if sharing:
            shared = shared_counts([clue and clue[crosses] for clue in clues])
            across += [(first << at * step, number) for at, number in shared.items()]
        for at, clue in enumerate(clues):
            if clue:
                line = first << at * step
                along.append((line, clue[1 - crosses] // 2))
                across.append((line | line >> step, clue[crosses]))
                m.append((line, clue.monomino))
    return quotas


def model(puzzle: Puzzle, lattice: Lattice | None = None) -> Model:
    """The model of a puzzle, on its board's lattice if the caller has that already."""
    lattice = lattice or Lattice(puzzle.board)
    quotas: Quotas = ([], [], [])
    if not all(puzzle.rows + puzzle.columns):
        quotas = clue_quotas(puzzle.rows, puzzle.columns, lattice)
    elif puzzle.rows:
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


def _without_waste(start: Model, lattice: Lattice) -> tuple[Model, int]:
    """`tightened` for any region. On a grid line with no surplus, each domino must serve points that no other does."""
    (h, v, m), points, stride = start.options, lattice.points, lattice.stride
    across, down = dict(start.quotas[0]), dict(start.quotas[1])

    def exact(along: dict[int, int], crossing: dict[int, int], line: int, step: int, count: int) -> int:
        found = 0
        for _ in range(count - 1):
            beyond = line << step
            if line in crossing and line in along and beyond in along:  # Or a hidden clue leaves it open.
                bordering = along[line] + along[beyond] + 2 * crossing[line]
                found |= line if bordering == (points & line).bit_count() else 0
            line = beyond
        return found

    rows = exact(across, down, lattice.first_row, stride, lattice.rows)
    columns = exact(down, across, lattice.first_column, 1, lattice.columns)
    outside_rows, outside_columns = rows & ~points, columns & ~points
    h &= ~(outside_rows | outside_rows << stride | columns & ~(points & points << stride))
    v &= ~(outside_columns | outside_columns << 1 | rows & ~(points & points << 1))
    return Model(lattice, (h, v, m), start.quotas), (rows | columns) & points


def tightened(puzzle: Puzzle, lattice: Lattice) -> tuple[Model, int]:
    """The model, and the points that can have only one domino. A Tomoku is narrowed further.

    Every point on the line between two rows needs a domino. The clues say how many dominoes border that line:
    a horizontal one reaches one of its points, a vertical one two, or one at either side of the board. So the
    surplus is the number of vertical dominoes at the sides plus the number of points with two dominoes
    (bidimers). That nearly fixes the boundary, and the boundary fixes the rest.
    """
    start, rows, columns, stride = model(puzzle, lattice), lattice.rows, lattice.columns, lattice.stride
    if not puzzle.rows or min(rows, columns) < 2:
        return start, 0
    if not (lattice.is_rectangle and all(puzzle.rows + puzzle.columns)):
        return _without_waste(start, lattice)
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
