"""Points, boxes and polygons, in which parts are described before any solid is built."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

Point2 = tuple[float, float]
Point3 = tuple[float, float, float]
QUARTER_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""Cosine and sine of the turns that take Q1 to Q1, Q2, Q3 and Q4."""


BED_INSET = 0.3
BED_RISE = 0.4
"""The chamfer on bed edges. A first layer bulges by up to 0.2 mm; steeper than 45°, it needs no support."""

APART = 0.02
"""Between two faces that are meant to be one. It is far too small to print, and spares the CAD a boolean."""


@dataclass(frozen=True)
class Terrace:
    """The cavity is open from height `z` up to the lid, over `area`."""

    z: float
    area: BaseGeometry


@dataclass(frozen=True)
class Block:
    """An upright box. `angle` turns its length counterclockwise from the x axis, in degrees."""

    centre: Point2
    length: float
    width: float
    angle: float
    bottom: float
    top: float
    chamfer: Point2 = (0.0, 0.0)  # How far in and how far down its long top edges are cut.
    undercut: Point2 = (0.0, 0.0)  # How far in and how far up its long bottom edges are cut.
    taper: Point2 = (0.0, 0.0)  # Or how far along and how far up the bottom edge at its start is.

    @property
    def plan(self) -> Polygon:
        """The box seen from above."""
        box = shapely.box(-self.length / 2, -self.width / 2, self.length / 2, self.width / 2)
        return affinity.translate(affinity.rotate(box, self.angle, origin=(0, 0)), *self.centre)

    def corners(self) -> list[Point3]:
        """The corners of the box with its edges cut, unturned and about its own middle."""
        fall, (run, rise), height = self.chamfer[1], self.taper, self.top - self.bottom

        def half_width(down: float) -> float:
            cuts = (self.chamfer, down), (self.undercut, height - down)
            return self.width / 2 - sum(cut * (1 - away / far) for (cut, far), away in cuts if away < far)

        depths = {0.0: height - rise, run: height, self.length: height}
        if height - rise < fall < height:  # Where the underside passes the foot of the chamfer.
            depths[run * (1 - (height - fall) / rise)] = fall
        return [
            (x - self.length / 2, side * half_width(down), height / 2 - down)
            for x, deep in depths.items()
            for side in (-1, 1)
            for down in dict.fromkeys((deep, deep - self.undercut[1], min(fall, deep), 0))
        ]


def four_ways(shape: BaseGeometry) -> list[BaseGeometry]:
    """A Q1 shape turned into Q1, Q2, Q3 and Q4."""
    return [affinity.affine_transform(shape, (c, -s, s, c, 0, 0)) for c, s in QUARTER_TURNS]


def clipped(face: list[Point3], excess: Callable[[Point3], float]) -> list[Point3]:
    """The part of a flat, convex face on which a linear function is at most 0."""
    kept = []
    for a, b in zip(face, face[1:] + face[:1], strict=True):
        at_a, at_b = excess(a), excess(b)
        if at_a <= 0:
            kept.append(a)
        if at_a * at_b < 0:
            x, y, z = (round(p + at_a / (at_a - at_b) * (q - p), 9) for p, q in zip(a, b, strict=True))
            kept.append((x, y, z))
    return kept


def below(face: list[Point3], level: float) -> list[Point3]:
    """The part of a flat, convex face that is at or below a height."""
    return clipped(face, lambda corner: corner[2] - level)


def triangles(face: list[Point3]) -> list[list[Point3]]:
    """A convex face as a fan of triangles."""
    return [[face[0], face[k], face[k + 1]] for k in range(1, len(face) - 1)]


def sections(corners: Sequence[Point3], heights: Sequence[float]) -> list[BaseGeometry]:
    """Level cuts through the convex hull of some points. A cut that misses it is empty."""
    points, cuts = np.array(corners), []
    for z in heights:
        low, high = points[points[:, 2] <= z][:, None], points[points[:, 2] > z][None]
        crossings = low + (z - low[..., 2:]) / (high[..., 2:] - low[..., 2:]) * (high - low)
        cuts.append(shapely.linestrings(crossings.reshape(-1, 3)[:, :2]) if crossings.size > 3 else Polygon())
    return list(shapely.simplify(shapely.convex_hull(cuts), 1e-6))


def inset_polygon(ring: Sequence[Point2], distance: float) -> list[Point2]:
    """A ring with every side moved to its left, corner for corner."""
    if not distance:
        return list(ring)
    points = np.array(ring)
    ahead = np.roll(points, -1, axis=0) - points
    left = np.column_stack([-ahead[:, 1], ahead[:, 0]]) / np.linalg.norm(ahead, axis=1, keepdims=True)
    before = np.roll(left, 1, axis=0)
    mitre = (left + before) / (1 + (left * before).sum(axis=1, keepdims=True))
    return [(x, y) for x, y in (points + distance * mitre).tolist()]


def copies_at(area: BaseGeometry, points: Sequence[Point2]) -> list[BaseGeometry]:
    """An area moved to each point."""
    return [affinity.translate(area, x, y) for x, y in points]


def welded_union(areas: Sequence[BaseGeometry]) -> Polygon:
    """The union of areas that touch, with no slivers and no vertices along a straight edge."""
    return shapely.set_precision(shapely.union_all(areas, grid_size=1e-6), 0).simplify(1e-4)
