"""Flat parts with ink on them: split to fit a bed, laid out on sheets, or raised as a printable solid."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.drawing.geometry import polygons
from tatami_maker.drawing.model import Bounds
from tatami_maker.drawing.paper import Size
from tatami_maker.fabrication.marks import Marks, merged
from tatami_maker.fabrication.packing import pack_sheets
from tatami_maker.fabrication.splitting import split
from tatami_maker.mesh import Mesh

_SCORE_WIDTH = 0.25  # Of the engraved line that stands in for a score across a seam.
_SPACING = 4.0  # Between parts on one sheet.
_LINE = 0.5  # The width of a raised line: a little over one pass of a 0.4 mm nozzle.
_BOLDER = 0.08  # Added all round lettering, which brings its strokes up to that width.
_RIM = 0.3  # Left bare along every edge.


@dataclass(frozen=True)
class FlatPart:
    """A shape to cut or print, and what is engraved or raised on it."""

    name: str
    shape: Polygon
    marks: Marks

    @property
    def size(self) -> Size:
        left, top, right, bottom = self.shape.bounds
        return right - left, bottom - top

    def _mapped(self, move: Callable[[np.ndarray], np.ndarray]) -> "FlatPart":
        areas, outlines = (list(shapely.transform(np.array(group, object), move)) for group in self.marks)
        return FlatPart(self.name, shapely.transform(self.shape, move), Marks(areas, outlines))

    def at(self, x: float, y: float) -> "FlatPart":
        """A copy with the top left corner of its bounding box at (x, y)."""
        shift = np.subtract((x, y), self.shape.bounds[:2])
        return self._mapped(lambda points: points + shift)

    def fits(self, bed: Size) -> bool:
        """Whether the part fits the bed as it lies."""
        return all(side <= room + 1e-6 for side, room in zip(self.size, bed, strict=True))

    def turned(self) -> "FlatPart":
        """A copy after a quarter turn about the origin."""
        return self._mapped(lambda points: points[:, ::-1] * (1, -1))

    def turned_for(self, bed: Size | None) -> "FlatPart":
        """The part, after a quarter turn if only that makes it fit the bed."""
        return self if bed is None or self.fits(bed) else self.turned()


def _marks_on(shape: Polygon, areas: shapely.STRtree, outlines: shapely.STRtree) -> Marks:
    """A closed line that a seam crosses becomes a thin area, so that every path stays closed."""
    whole = sorted(outlines.query(shape, "contains"))
    crossing = sorted(set(outlines.query(shape, "intersects")) - set(whole))
    inside = sorted(areas.query(shape, "contains"))
    cut = [
        *areas.geometries[sorted(set(areas.query(shape, "intersects")) - set(inside))],
        *shapely.buffer(outlines.geometries[crossing], _SCORE_WIDTH / 2, quad_segs=2),
    ]
    kept = [*areas.geometries[inside], *(part for area in cut for part in polygons(area & shape))]
    return Marks(merged(kept) if crossing else kept, list(outlines.geometries[whole]))


def _loosened(shapes: list[Polygon], play: float) -> list[Polygon]:
    if len(shapes) == 1 or not play:
        return shapes
    grown = shapely.STRtree(shapely.buffer(shapes, play / 2, join_style="mitre"))
    loose = []
    for index, shape in enumerate(shapes):
        others = grown.geometries[[other for other in sorted(grown.query(shape)) if other != index]]
        loose.append(max(polygons(shape - shapely.union_all(others)), key=lambda part: part.area))
    return loose


def parts_of(
    wholes: Mapping[str, Polygon],
    marks: Marks,
    bed: Size | None,
    play: float = 0.0,
    keep_whole: Sequence[Bounds] = (),
) -> list[FlatPart]:
    """Each named shape with its share of the marks, split if it must be, and still where it was drawn.

    `play` is the gap left along every seam; other edges stay where they are.
    """
    areas, outlines = map(shapely.STRtree, marks)
    parts = []
    for name, whole in wholes.items():
        shapes = split(whole, bed, keep_whole) if bed else [whole]
        for number, shape in enumerate(_loosened(shapes, play), 1):
            label = name if number == 1 else f"{name}-piece-{number}".removeprefix("-")
            parts.append(FlatPart(label, shape, _marks_on(shape, areas, outlines)))
    return parts


def sheets_of(parts: Sequence[FlatPart], bed: Size) -> list[list[FlatPart]]:
    """Parts that each fit the bed, laid out on sheets of its size."""
    return [
        [(parts[s.index].turned() if s.turned else parts[s.index]).at(s.x, s.y) for s in spots]
        for spots in pack_sheets([part.size for part in parts], bed, _SPACING)
    ]


def _prism(area: BaseGeometry, height: float) -> Manifold:
    """The area with y turned up, as a slicer shows it. Clockwise outlines become counterclockwise."""
    oriented = shapely.orient_polygons(polygons(area), exterior_cw=True)
    contours = [shapely.get_coordinates(ring)[:-1] * (1, -1) for ring in shapely.get_rings(oriented)]
    return CrossSection(contours).extrude(height)


def relief_mesh(part: FlatPart, thickness: float, raised: float) -> Mesh:
    """The part seen from above, `thickness` thick with its marks `raised` higher, lying at the origin."""
    part = part.at(0, 0)
    strokes = [
        *(area.buffer(_BOLDER, quad_segs=1) for area in part.marks.areas),
        *(line.buffer(_LINE / 2, quad_segs=2) for line in part.marks.outlines),
    ]
    ink = shapely.MultiPolygon(merged(strokes)) & part.shape.buffer(-_RIM)
    # Shrinking it a hair parts shapes that touch at a point, which no closed mesh can have.
    ink = ink.buffer(-0.02, join_style="bevel").simplify(0.015)
    ink = shapely.MultiPolygon([area for area in polygons(ink) if area.area > 0.02])
    solid = _prism(part.shape.simplify(1e-3), thickness)
    if not ink.is_empty:  # Before version 4, Manifold takes an empty prism for an error.
        solid += _prism(ink, thickness + raised)
    mesh = solid.simplify(1e-3).to_mesh64()
    return Mesh(np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, np.int64)).on_bed()
