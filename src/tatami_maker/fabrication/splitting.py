"""Splitting a flat piece that is too large for a bed into pieces that interlock."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.drawing.geometry import polygons
from tatami_maker.drawing.model import Bounds
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.seams import Span, seams
from tatami_maker.errors import InputError
from tatami_maker.fabrication import packing

_TAB_DEPTH = 5.0
_TAB_HEADS = (12.0, 8.0, 5.0)  # Widths to try, the strongest first.
_TAB_SPACING = 60.0
_TAB_PLACES = (0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9)  # Along a tab's share of its seam, the best first.
_WALL = 1.8  # Between a dovetail and any other edge or hole.
_ROOMY = 9.0  # A seam this far from every corner and hole is as good as any.
_LEAST_RUN = 20.0
_LEAST_BED = 60.0
_MAX_CELLS = 2500


def fits(piece: Polygon, bed: Size, spare: float = 0.0) -> bool:
    """Whether a piece lies within a bed, one way round or the other, with `spare` mm left each way."""
    left, top, right, bottom = piece.bounds
    return packing.fits((right - left + spare, bottom - top + spare), bed)


def _seams(corners: np.ndarray, room: float, extra: int, blocked: list[Span]) -> list[float] | None:
    """The ends and seams of one axis: runs no longer than `room`, clear of corners and holes if they can be."""
    start, end = corners[0], corners[-1]
    if end - start <= room + 2 * _TAB_DEPTH and not extra:
        return [start - 1, end + 1]

    def clearance(places: np.ndarray) -> np.ndarray:
        return np.abs(places[:, None] - corners).min(axis=1).clip(max=_ROOMY)

    ends = [(start, start + _LEAST_RUN), (end - _LEAST_RUN / 2, end)]
    found = seams(start, end, room, [*blocked, *ends], extra=extra, merit=clearance)
    return None if found is None else [start - 1, *found, end + 1]


def _shared_lines(one: Polygon, other: Polygon) -> list[LineString]:
    """The straight stretches of seam between two pieces."""
    shared = [part for part in shapely.get_parts(one.boundary & other.boundary) if part.length]
    joined = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(shared)).simplify(1e-6))
    return [LineString(ends) for line in joined for ends in pairwise(line.coords)]


def _neighbours(pieces: Sequence[Polygon]) -> list[tuple[int, int]]:
    pairs = shapely.STRtree(pieces).query(pieces, "intersects").T.tolist()
    return sorted((one, other) for one, other in pairs if one < other)


def _join_small(pieces: list[Polygon], bed: Size) -> list[Polygon]:
    """Rejoin neighbours that fit the bed together, so that the grid of seams leaves no scraps."""
    while True:
        pairs = sorted(_neighbours(pieces), key=lambda pair: min(pieces[index].area for index in pair))
        taken: set[int] = set()
        joined = []
        for pair in pairs:
            if taken.isdisjoint(pair):
                both = pieces[pair[0]] | pieces[pair[1]]
                if isinstance(both, Polygon) and fits(both, bed, 2 * _TAB_DEPTH):
                    taken.update(pair)
                    joined.append(both)
        if not joined:
            return pieces
        pieces = joined + [piece for index, piece in enumerate(pieces) if index not in taken]


def _dovetails(seam: LineString, at: float) -> Iterator[tuple[Polygon, Polygon]]:
    """Each tab that could stand `at` mm along a seam, on either side, and the root that it grows from."""
    start, end = (complex(*point) for point in seam.coords)
    along = (end - start) / abs(end - start)
    for head, side in product(_TAB_HEADS, (1, -1)):
        depth = min(_TAB_DEPTH, 0.7 * head)
        half, neck = head / 2, head / 2 - 0.3 * depth
        shapes = (
            [(-neck, 0), (-half, depth), (half, depth), (neck, 0)],
            [(-neck, 0), (neck, 0), (neck, -_WALL), (-neck, -_WALL)],
        )
        placed = ([start + along * complex(at + x, side * y) for x, y in shape] for shape in shapes)
        tab, root = (Polygon([(point.real, point.imag) for point in points]) for points in placed)
        yield tab, root


def _add_tab(
    pieces: list[Polygon], pair: tuple[int, int], seam: LineString, at: float, bed: Size, avoid: BaseGeometry
) -> bool:
    both = pieces[pair[0]] | pieces[pair[1]]
    for tab, root in _dovetails(seam, at):
        if avoid.intersects(tab):
            continue
        giver, taker = pair if pieces[pair[0]].contains(root.centroid) else pair[::-1]
        if not both.contains((tab | root).buffer(_WALL, quad_segs=2)) or (tab & pieces[giver]).area > 1e-6:
            continue
        grown, notched = pieces[giver] | tab | root, pieces[taker] - (tab | root)
        if isinstance(grown, Polygon) and isinstance(notched, Polygon) and fits(grown, bed):
            pieces[giver], pieces[taker] = grown, notched
            return True
    return False


def _interlock(pieces: list[Polygon], bed: Size, avoid: BaseGeometry) -> bool:
    """Give every seam its dovetails, and say whether they hold all the pieces together."""
    group = list(range(len(pieces)))
    shared = [
        (pair, seam) for pair in _neighbours(pieces) for seam in _shared_lines(*(pieces[i] for i in pair))
    ]
    for pair, seam in shared:
        count = math.ceil(seam.length / _TAB_SPACING)
        for index in range(count):
            places = ((index + share) * seam.length / count for share in _TAB_PLACES)
            if any(_add_tab(pieces, pair, seam, at, bed, avoid) for at in places):
                old, new = (group[member] for member in pair)
                group = [new if member == old else member for member in group]
    return len(set(group)) == 1


def _grids(corners: list[np.ndarray], bed: Size, keep_whole: Sequence[Bounds]) -> list[list[list[float]]]:
    """Ways to rule a piece into boxes that fit the bed, as seams across and down, the fewest boxes first."""
    grids = []
    for extra, turn in product(((0, 0), (0, 1), (1, 0), (1, 1), (2, 2)), (bed, bed[::-1])):
        found = [
            _seams(corners[i], turn[i] - 2 * _TAB_DEPTH, extra[i], [(b[i], b[i + 2]) for b in keep_whole])
            for i in (0, 1)
        ]
        if found[0] and found[1]:
            grids.append([found[0], found[1]])
    return sorted(grids, key=lambda grid: math.prod(len(ends) - 1 for ends in grid))


def split(piece: Polygon, bed: Size, keep_whole: Sequence[Bounds] = ()) -> list[Polygon]:
    """Pieces that each fit `bed`, lock together by dovetails, and add up to exactly `piece`.

    No seam or dovetail passes through the boxes in `keep_whole`.
    """
    if fits(piece, bed):
        return [piece]
    corners = [np.unique(axis) for axis in shapely.get_coordinates(piece).T]
    lengths = [axis[-1] - axis[0] for axis in corners]
    if min(bed) >= _LEAST_BED and math.prod(lengths) <= _MAX_CELLS * math.prod(bed):
        avoid = shapely.union_all([shapely.box(*box) for box in keep_whole])
        for xs, ys in _grids(corners, bed, keep_whole):
            boxes = [
                shapely.box(x0, y0, x1, y1) for (y0, y1), (x0, x1) in product(pairwise(ys), pairwise(xs))
            ]
            cuts = shapely.intersection(piece, boxes)
            pieces = _join_small([part for cut in cuts for part in polygons(cut)], bed)
            if all(fits(part, bed) for part in pieces) and _interlock(pieces, bed, avoid):
                return sorted((part.simplify(1e-6) for part in pieces), key=lambda part: part.bounds[1::-1])
    raise InputError(
        f"a piece of {lengths[0]:.0f} x {lengths[1]:.0f} mm cannot be split into interlocking pieces of at most "
        f"{bed[0]:g} x {bed[1]:g} mm",
        "use a bigger bed",
        field="bed",
    )
