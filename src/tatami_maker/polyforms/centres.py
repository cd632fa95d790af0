"""The compiled test of a new cell for triangles, two colours and patterns, which `growth` calls.

Centres are floating-point rows and columns. They are numbers (a + b√2) / 6 within a few hundred cells of each
other, so two that differ, or three that are not collinear, miss by far more than `_NEAR`. The shape that comes out
is checked exactly all the same.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.pieces import Shape
from tatami_maker.polyforms.tessellation import Tessellation, rounded
from tatami_maker.support.jit import compiled

SIDE = 1031  # Over four times MAX_CELLS, as a probe may land a whole shape's width beyond the shape.
TAKEN = 1  # A bit of a site in the plane.

_Array = NDArray[Any]
_NEAR = 1e-9
_PROBES_IN_A_STEP = 40  # About as long as one step of the search for lines on squares.


def _templates(pattern: Shape, cells: Tessellation) -> set[tuple[float, ...]]:
    """For each part that a new point can play in the pattern, where the rest of the copy lies.

    Given the step from the new point to a second one, each further point is a matrix times that step.
    """
    basis = np.array([cells.on_page(1, 0), cells.on_page(0, 1)]).T
    points = [complex(*cells.on_page(*point)) for point in pattern]
    found = set()
    for drawn in (points, [point.conjugate() for point in points]):
        for new in drawn:
            second, *rest = sorted((point - new for point in drawn if point != new), key=abs)
            turns = [[[z.real, -z.imag], [z.imag, z.real]] for z in (point / second for point in rest)]
            matrices = [np.linalg.solve(basis, turn @ basis).ravel().round(14) + 0.0 for turn in turns]
            found.add(tuple(entry for matrix in sorted(map(tuple, matrices)) for entry in matrix))
    return found


def geometry(cells: Tessellation, avoid: Avoid) -> tuple:
    """What `fits` needs to know of the cells and the rule."""
    run = [tuple((0, column) for column in range(avoid.k))] if avoid.k and avoid.spaced else []
    templates = sorted({one for pattern in (*run, *avoid.patterns) for one in _templates(pattern, cells)})
    variants = cells.variants
    return (
        np.array([rounded(cells.centre_of(site)) for site in variants]),
        np.array([[other in cells.rivals(site) for other in variants] for site in variants]),
        cells.colours,
        0 if avoid.spaced else avoid.k or 0,
        np.array([entry for template in templates for entry in template], np.float64).reshape(-1, 4),
        np.cumsum([0, *(len(template) // 4 for template in templates)]),
        np.empty((SIDE, 2)),  # Room for the steps from a new cell to the others.
    )


@compiled()
def cost(facts: tuple, size: int) -> int:
    """How many steps of the budget one call of `fits` counts for."""
    offsets, _, colours, collinear, _, starts, _ = facts
    alike = size // colours
    probes = alike * (len(starts) - 1) * len(offsets) // colours + (alike * alike // 8 if collinear else 0)
    return 1 + (size + probes) // _PROBES_IN_A_STEP


@compiled(nogil=True)
def fits(facts: tuple, plane: _Array, cells: _Array, size: int, cell: int) -> bool:
    """Whether `cell` may join the first `size` cells. A cell is `(row * SIDE + column) * variants + variant`."""
    offsets, rivals, colours, collinear, matrices, starts, steps = facts
    variants = len(offsets)
    place, variant = divmod(cell, variants)
    for other in range(variants):
        if rivals[variant, other] and plane[place * variants + other] & TAKEN:
            return False
    row, column = place // SIDE + offsets[variant, 0], place % SIDE + offsets[variant, 1]
    apart, together = 0, 1
    for i in range(size - 1, -1, -1):  # The newest cells are the nearest, and so the likeliest to object.
        if (cells[i] ^ cell) & (colours - 1):
            continue
        place, other = divmod(cells[i], variants)
        down, along = place // SIDE + offsets[other, 0] - row, place % SIDE + offsets[other, 1] - column
        if abs(down) + abs(along) < _NEAR:
            together += 1
            continue
        steps[apart, 0], steps[apart, 1] = down, along
        apart += 1
        for template in range(len(starts) - 1):
            found = True
            for m in range(starts[template], starts[template + 1]):
                y = row + matrices[m, 0] * down + matrices[m, 1] * along
                x = column + matrices[m, 2] * down + matrices[m, 3] * along
                found = False
                for other in range(variant & (colours - 1), variants, colours):
                    r, c = np.rint(y - offsets[other, 0]), np.rint(x - offsets[other, 1])
                    miss = abs(y - offsets[other, 0] - r) + abs(x - offsets[other, 1] - c)
                    if miss < _NEAR and 0 <= r < SIDE and 0 <= c < SIDE:
                        found |= plane[int(r * SIDE + c) * variants + other] & TAKEN != 0
                if not found:
                    break
            if found:
                return False
    if not collinear:
        return True
    for i in range(apart):
        in_line = together + 1
        for j in range(i):
            in_line += abs(steps[i, 0] * steps[j, 1] - steps[i, 1] * steps[j, 0]) < _NEAR
        if in_line >= collinear:
            return False
    return together < collinear
