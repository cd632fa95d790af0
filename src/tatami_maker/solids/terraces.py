"""The solid of a stack of nested prisms, whose walls may coincide, as one polyhedron."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import cadquery as cq
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.solids.geometry import Point2, Terrace
from tatami_maker.solids.primitives import Face, polygons, polyhedron

_GRID = 1e-3  # mm. Walls closer than this are one wall.
_BRIDGE = 0.01  # Half the side of the square that joins two pits which touch only at a corner.
_REPAIRS = 4

_Floor = tuple[float, Polygon]


def _floors(terraces: Sequence[Terrace]) -> list[_Floor]:
    """The plan cut along every terrace's edge into pieces that share their corners, each with its height."""
    areas = [terrace.area.simplify(_GRID / 10) for terrace in terraces]
    lines = shapely.multilinestrings(shapely.get_parts(shapely.boundary(areas)))
    pieces = shapely.polygonize(shapely.get_parts(shapely.union(lines, lines, grid_size=_GRID)))
    floors = []
    for piece in shapely.get_parts(pieces):
        inside = shapely.maximum_inscribed_circle(piece, _GRID).coords[0]
        heights = [t.z for t, area in zip(terraces, areas, strict=True) if shapely.contains_xy(area, *inside)]
        if heights:
            floors.append((heights[0], piece))
    return [
        (z, merged)
        for z in sorted({z for z, _ in floors})
        for merged in _merged([piece for height, piece in floors if height == z])
    ]


def _merged(pieces: Sequence[BaseGeometry]) -> list[Polygon]:
    return list(shapely.get_parts(shapely.union_all(pieces)))


def _walls(floors: Sequence[_Floor], top: float) -> Iterator[tuple[Point2, Point2, float, float]]:
    """Each wall's ends, with the lower floor on the left, and the heights of its foot and head."""
    left = {
        side: z
        for z, area in floors
        for ring in polygons(area)
        for side in zip(ring, ring[1:] + ring[:1], strict=True)
    }
    for (start, end), low in left.items():
        if (high := left.get((end, start), top)) > low:
            yield start, end, low, high


def _pinches(floors: Sequence[_Floor], top: float) -> set[tuple[float, Point2]]:
    """Where, and from what height, four walls meet in one vertical edge. No mesh can hold that."""
    heights = {z for z, _ in floors}
    starts = Counter(
        (z, start) for start, _, low, high in _walls(floors, top) for z in heights if low <= z < high
    )
    return {place for place, count in starts.items() if count > 1}


def _bridged(terrace: Terrace, pinches: set[tuple[float, Point2]]) -> Terrace:
    squares = [
        shapely.box(x - _BRIDGE, y - _BRIDGE, x + _BRIDGE, y + _BRIDGE)
        for z, (x, y) in sorted(pinches)
        if z <= terrace.z
    ]
    return Terrace(terrace.z, shapely.union_all([terrace.area, *squares]))


def terraced(terraces: Sequence[Terrace], top: float) -> cq.Solid:
    """Everything above the terraces, lowest first, up to height `top`."""
    floors = _floors(terraces)
    for _ in range(_REPAIRS):
        if pinches := _pinches(floors, top):
            terraces = [_bridged(terrace, pinches) for terrace in terraces]
            floors = _floors(terraces)

    walls = list(_walls(floors, top))
    stops: dict[Point2, set[float]] = defaultdict(set)
    for start, end, low, high in walls:
        stops[start] |= {low, high}
        stops[end] |= {low, high}

    faces: list[Face] = [[[(*p, z) for p in ring[::-1]] for ring in polygons(area)] for z, area in floors]
    for area in _merged([area for _, area in floors]):
        faces.append([[(*p, top) for p in ring] for ring in polygons(area)])
    for start, end, low, high in walls:
        up = [(*end, z) for z in sorted(stops[end]) if low <= z <= high]
        down = [(*start, z) for z in sorted(stops[start], reverse=True) if low <= z <= high]
        faces.append([up + down])
    return polyhedron(faces)
