"""Every way to put a piece on a board, and the board's symmetries: turns, reflections and a torus's translations."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.pieces import (
    MOTIONS,
    Cell,
    Matrix,
    Shape,
    Symmetry,
    moved,
    normalised,
    orientations,
)
from tatami_maker.polyforms.problem import PieceSet

_SLACK = 0.02  # Of the shortest edge. A figure's corners are typed with few decimals.
_IDENTITY, _REFLECTION = MOTIONS["free"][0], MOTIONS["free"][4]
Placement = tuple[int, ...]
"""The board's cells under a piece, in rising order."""


class Motion(NamedTuple):
    """A symmetry: what it does to a piece's shape, and the cell that each cell goes to."""

    matrix: Matrix
    cells: list[int]


def _of_squares(board: Board) -> Iterator[Motion]:
    index = {square: cell for cell, square in enumerate(board.squares)}
    rows, columns = board.size
    for matrix in MOTIONS["free"]:
        turned = moved(board.squares, matrix)
        top, left = (min(axis) for axis in zip(*turned, strict=True))
        turned = [(r - top, c - left) for r, c in turned]
        if set(turned) == index.keys():
            for down, right in board.squares if board.wraps else [(0, 0)]:
                yield Motion(matrix, [index[(r + down) % rows, (c + right) % columns] for r, c in turned])


def _of_figure(board: Board) -> Iterator[Motion]:
    at = {
        corner: complex(*point)
        for quad, outline in zip(board.quads, board.outlines, strict=True)
        for corner, point in zip(quad, outline, strict=True)
    }
    middle = sum(at.values()) / len(at)
    at = {corner: point - middle for corner, point in at.items()}
    slack = _SLACK * min(abs(at[one] - at[other]) for one, other in board.edges)
    index = {frozenset(quad): cell for cell, quad in enumerate(board.quads)}
    farthest = max(at, key=lambda corner: abs(at[corner]))
    for matrix, points in ((_IDENTITY, at), (_REFLECTION, {key: z.conjugate() for key, z in at.items()})):
        for target in at.values():
            if abs(abs(target) - abs(at[farthest])) > slack:
                continue
            turn = target / points[farthest]
            lands = {
                corner: next((other for other in at if abs(at[other] - point * turn) <= slack), -1)
                for corner, point in points.items()
            }
            images = [frozenset(lands[corner] for corner in quad) for quad in board.quads]
            if set(images) == index.keys():
                yield Motion(matrix, [index[image] for image in images])


def symmetries(board: Board) -> list[Motion]:
    """Every symmetry of the board, the identity among them."""
    return list(_of_squares(board) if board.squares else _of_figure(board))


def set_symmetries(board: Board, pieces: PieceSet) -> list[tuple[list[int], list[int]]]:
    """The board's symmetries that turn the set of pieces into itself: where each sends the cells, and the kinds.

    A reflection exchanges left-handed and right-handed pieces, so a one-sided set needs as many of each.
    """
    counts, kinds = list(pieces.stock.values()), {}
    kind_of = {
        way: kind for kind, shape in enumerate(pieces.shapes) for way in orientations(shape, pieces.symmetry)
    }
    for matrix in MOTIONS["free"]:
        images = [kind_of.get(normalised(moved(shape, matrix)), -1) for shape in pieces.shapes]
        if -1 not in images and [counts[image] for image in images] == counts:
            kinds[matrix] = [*images, len(images)]
    return [(motion.cells, kinds[motion.matrix]) for motion in symmetries(board) if motion.matrix in kinds]


def _rigid(board: Board, shape: Shape) -> Iterator[Placement]:
    index = {square: cell for cell, square in enumerate(board.squares)}
    (rows, columns), (first_row, first_column) = board.size, shape[0]
    for row, column in board.squares:
        squares = [(row + r - first_row, column + c - first_column) for r, c in shape]
        if board.wraps:
            squares = [(r % rows, c % columns) for r, c in squares]
        cells = {index[square] for square in squares if square in index}
        if len(cells) == len(shape):
            yield tuple(sorted(cells))


def _flexible(board: Board, shape: Shape) -> Iterator[Placement]:
    """Map the shape's corners one to one onto the board's, so that each of its cells lands face up on a cell."""
    order = [shape[0]]
    for row, column in order:
        order += [(r, c) for r, c in shape if max(abs(r - row), abs(c - column)) == 1 and (r, c) not in order]
    outlines = [((r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)) for r, c in order]

    def extend(cells: list[int], corners: dict[Cell, int]) -> Iterator[Placement]:
        if len(cells) == len(shape):
            yield tuple(sorted(cells))
            return
        outline = outlines[len(cells)]
        known = [corners[point] for point in outline if point in corners]
        for cell, turn in product(board.rings[known[0]] if known else range(board.area), range(4)):
            quad = board.quads[cell]
            landing = dict(zip(outline, quad[turn:] + quad[:turn], strict=True))
            grown = landing | corners
            if landing.items() <= grown.items() and len(set(grown.values())) == len(grown):
                yield from extend([*cells, cell], grown)

    return extend([], {})


def placements(board: Board, shape: Shape, symmetry: Symmetry) -> list[Placement]:
    """The distinct sets of cells that a piece can cover. On a figure the piece bends but keeps its contacts."""
    lay = _rigid if board.squares else _flexible
    return sorted({cells for turned in orientations(shape, symmetry) for cells in lay(board, turned)})


def pinning_motions(board: Board, symmetry: Symmetry) -> list[list[int]]:
    """The renumberings of the cells by which the search spares itself work. They keep every piece's kind.

    A figure has only the identity, so that its saved searches keep their order.
    """
    if not board.squares:
        return [list(range(board.area))]
    return [motion.cells for motion in symmetries(board) if motion.matrix in MOTIONS[symmetry]]


def without_symmetry(
    board: Board, options: list[list[Placement]], symmetry: Symmetry
) -> list[list[Placement]]:
    """For each piece, one placement out of each family that the board's symmetries exchange."""
    motions = pinning_motions(board, symmetry)
    kept: list[list[Placement]] = []
    for piece in options:
        seen: set[Placement] = set()
        kept.append([])
        for cells in piece:
            if cells not in seen:
                kept[-1].append(cells)
                seen.update(tuple(sorted([motion[cell] for cell in cells])) for motion in motions)
    return kept
