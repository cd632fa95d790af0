"""Checking a tiling from its labels alone. Shares neither placements nor bit fields with the search."""

from collections.abc import Collection
from itertools import combinations, product

from tatami_maker.polyforms.board import Board
from tatami_maker.polyforms.pieces import Cell, Shape, normalised, orientations
from tatami_maker.polyforms.problem import CHALLENGES, MONOMINO, Problem
from tatami_maker.polyforms.tiling import Tiling, colour_with, touching


def _flattened(board: Board, cells: list[int]) -> Shape | None:
    """The cells laid out as squares with the very same contacts, or None if they cannot be."""
    at = {board.quads[cells[0]][0]: 0j, board.quads[cells[0]][1]: 1 + 0j}

    def lay(at: dict[int, complex], waiting: list[int], middles: list[complex]) -> list[complex] | None:
        if not waiting:
            return middles
        touched = [(cell, i) for cell in waiting for i in range(4) if board.quads[cell][i] in at]
        if not touched:
            return None
        cell, start = touched[0]
        quad = board.quads[cell][start:] + board.quads[cell][:start]
        for side in (1, 1j, -1, -1j):
            points = [at[quad[0]] + side * offset for offset in (0, 1, 1 + 1j, 1j)]
            grown = dict(zip(quad, points, strict=True)) | at
            if [grown[corner] for corner in quad] == points and len(set(grown.values())) == len(grown):
                rest = [other for other in waiting if other != cell]
                if found := lay(grown, rest, [*middles, sum(points) / 4]):
                    return found
        return None

    middles = lay(at, cells, [])
    return normalised((round(z.imag - 0.5), round(z.real - 0.5)) for z in middles) if middles else None


def _has_shape(board: Board, cells: list[int], shapes: list[Shape]) -> bool:
    if not board.squares:
        return _flattened(board, cells) in shapes
    squares: list[Cell] = [board.squares[cell] for cell in cells]
    if not board.wraps:
        return normalised(squares) in shapes
    rows, columns = board.size
    return any(
        sorted(((r + down) % rows, (c + right) % columns) for r, c in shape) == squares
        for shape, (down, right) in product(shapes, board.squares)
    )


def _is_four_coloured(tiling: Tiling) -> bool:
    colours = colour_with(tiling, 4)
    return colours is not None and all(colours[a] != colours[b] for a, b in touching(tiling))


def challenges_met(tiling: Tiling, among: Collection[str] = CHALLENGES) -> tuple[str, ...]:
    """Those of `CHALLENGES`, or of some `among` them, that a tiling meets."""
    board, owner = tiling.board, tiling.owners
    rings = [[owner[cell] for cell in ring] for ring in board.rings.values()]
    tests = (
        lambda: all(any(owner[a] == owner[b] for a, b in line) for line in board.lines),
        lambda: all(len(set(ring)) < 4 for ring in rings),
        lambda: not any(a == c != b == d for ring in rings for a, b, c, d in combinations(ring, 4)),
        lambda: _is_four_coloured(tiling),
    )
    return tuple(name for name, holds in zip(CHALLENGES, tests, strict=True) if name in among and holds())


def faults(problem: Problem, tiling: Tiling) -> list[str]:
    """Everything that keeps a tiling from solving a problem; nothing if it does."""
    pieces, found = problem.pieces, []
    if tiling.board != problem.board:
        return ["it is on another board"]
    if (small := tiling.labels.count(MONOMINO)) != pieces.monominoes:
        found.append(f"it has {small} monominoes, not {pieces.monominoes}")
    for label, shape in pieces.labelled.items():
        cells = [cell for cell, mark in enumerate(tiling.labels) if mark == label]
        if len(cells) != len(shape) or not _has_shape(
            tiling.board, cells, orientations(shape, pieces.symmetry)
        ):
            found.append(f"piece {label} does not have its shape")
    met = challenges_met(tiling, problem.require)
    return found + [f"it misses {name}" for name in problem.require if name not in met]
