"""Where the ball can be, and how far it lifts each foot from there: geometry without friction."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.mechanism.physics.printed import Floats, printed_foot, printed_hump
from tatami_maker.solids.geometry import Point3, triangles

Mask = NDArray[np.bool_]

_GRID = 61  # Odd, so that the intersection itself is a grid point.
_SAMPLES = 16  # Along each side of a triangle of the foot; a lift is then within 0.01 mm.


@dataclass(frozen=True)
class BallSpace:
    """Maps over a square grid of the ball's centre, indexed [x, y]."""

    x: Floats
    y: Floats
    z: Floats  # The centre's height when the ball is on the floor.
    inside: Mask  # The ball is clear of the walls.
    lifts: Floats  # [quadrant, x, y]: how far a level tile must rise to clear the ball; below 0 if it clears.

    def clear_of(self, quadrants: list[int]) -> Mask:
        """Where the ball can be while the feet of these quadrants (Q1 is 0) are seated."""
        clear: Mask = self.inside & np.all(self.lifts[quadrants] <= 0, axis=0)
        return clear

    def roll(self, start: tuple[int, int], free: Mask) -> tuple[int, int]:
        """The grid point at which a ball let go at `start` stops rolling downhill."""
        heights = np.pad(np.where(free, self.z, np.inf), 1, constant_values=np.inf)
        runs = np.array([[math.sqrt(2), 1, math.sqrt(2)], [1, 1, 1], [math.sqrt(2), 1, math.sqrt(2)]])
        i, j = start
        while True:
            slopes = (heights[i : i + 3, j : j + 3] - heights[i + 1, j + 1]) / runs
            if slopes.min() > -1e-9:
                return i, j
            di, dj = divmod(int(slopes.argmin()), 3)
            i, j = i + di - 1, j + dj - 1


def ball_height(design: Design, x: Floats, y: Floats, radius: float) -> Floats:
    """Height of the centre of a ball that rests on the stepped floor."""
    z = np.full(np.shape(x), radius - design.floor_depth)
    for step in printed_hump(design):
        c, s = math.cos(math.radians(step.angle)), math.sin(math.radians(step.angle))
        along = np.maximum(np.abs(c * x + s * y) - step.length / 2, 0)
        across = np.maximum(np.abs(c * y - s * x) - step.width / 2, 0)
        z = np.maximum(z, step.top + np.sqrt(np.maximum(radius**2 - along**2 - across**2, 0)))
    return z


def foot_lift(design: Design, grow: float, centre: Point3, radius: float) -> float:
    """How far Q1's printed foot must rise, level, for its layers to clear a ball; below 0 if they clear it."""
    beads = printed_foot(design, grow).beads
    start, along = beads[:, 0, :2] - centre[:2], beads[:, 1, :2] - beads[:, 0, :2]
    share = np.clip(-(start * along).sum(axis=1) / (along**2).sum(axis=1), 0, 1)
    squared = (radius + design.layer_height / 2) ** 2 - ((start + share[:, None] * along) ** 2).sum(axis=1)
    within = squared > 0
    return float(centre[2] + (np.sqrt(squared[within]) - beads[within, 0, 2]).max(initial=-math.inf))


def _underside_points(design: Design, grow: float) -> Floats:
    n = _SAMPLES
    weights = np.array([(i, j, n - i - j) for i in range(n + 1) for j in range(n + 1 - i)]) / n
    faces = mechanism_of(design).foot_faces(grow)
    return np.vstack([weights @ np.array(fan) for face in faces for fan in triangles(face)])


@lru_cache(maxsize=32)
def ball_space(design: Design, ball_error: float = 0.0, foot_error: float = 0.0) -> BallSpace:
    """The maps for a design whose ball and feet are bigger than drawn by these errors."""
    radius = (design.ball.diameter + ball_error) / 2
    mechanism = mechanism_of(design)
    reach = max(design.window_span[1] - radius, 0.01)
    axis = np.linspace(-reach, reach, _GRID)
    x, y = np.meshgrid(axis, axis, indexing="ij")
    z = ball_height(design, x, y, radius)
    # A buttress that ends below the ball's middle meets it where it is narrower.
    over = max(radius - design.floor_depth - mechanism.buttress_top, 0.0)
    buttresses = shapely.union_all([block.plan for block in mechanism.buttresses()])
    to_buttress = shapely.distance(buttresses, shapely.points(x, y))
    inside = (np.hypot(to_buttress, over) >= radius - 1e-9) & (design.window_span[1] >= radius)

    points = _underside_points(design, foot_error).astype(np.float32)
    dx, dy = ((axis.astype(np.float32)[:, None] - points[:, k]) ** 2 for k in (0, 1))
    with np.errstate(invalid="ignore"):  # A point out of the ball's reach gives NaN, which fmax passes over.
        rows = [
            np.fmax.reduce(np.sqrt(np.float32(radius**2) - row - dy) - points[:, 2], axis=1) for row in dx
        ]
    first = np.fmax(z + np.array(rows), -radius)
    return BallSpace(x, y, z, inside, np.stack([np.rot90(first, turn) for turn in range(4)]))
