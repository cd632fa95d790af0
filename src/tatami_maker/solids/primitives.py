"""Simple solids, built face by face. That is exact, and far quicker than boolean operations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import cadquery as cq
import numpy as np
import shapely
from OCP.BRep import BRep_Builder
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeEdge
from OCP.Geom import Geom_Plane
from OCP.gp import gp_Dir, gp_Pnt
from OCP.TopoDS import TopoDS_Face, TopoDS_Shape, TopoDS_Shell, TopoDS_Solid, TopoDS_Vertex, TopoDS_Wire
from shapely import Polygon

from tatami_maker.errors import CheckError
from tatami_maker.solids.geometry import Point2, Point3, inset_polygon

Face = Sequence[Sequence[Point3]]
"""A flat face: its outer ring, counterclockwise from outside, then any holes, clockwise."""

TOLERANCE = 1e-6


def flat_face(point: Sequence[float], normal: Sequence[float], wires: Iterable[TopoDS_Shape]) -> TopoDS_Face:
    """The face of a plane inside some wires, which must already run the right way round."""
    builder, face = BRep_Builder(), TopoDS_Face()
    builder.MakeFace(face, Geom_Plane(gp_Pnt(*point), gp_Dir(*normal)), TOLERANCE)
    for wire in wires:
        builder.Add(face, wire)
    return face


def enclosed_by(faces: Iterable[TopoDS_Shape]) -> cq.Solid:
    """The solid inside faces that already share their edges."""
    builder, shell, solid = BRep_Builder(), TopoDS_Shell(), TopoDS_Solid()
    builder.MakeShell(shell)
    for face in faces:
        builder.Add(shell, face)
    shell.Closed(True)
    builder.MakeSolid(solid)
    builder.Add(solid, shell)
    return cq.Solid(solid)


def _normal(ring: Sequence[Point3]) -> Point3:
    (x0, y0, z0), x, y, z = ring[0], 0.0, 0.0, 0.0
    spokes = [(px - x0, py - y0, pz - z0) for px, py, pz in ring]
    for (ax, ay, az), (bx, by, bz) in _sides(spokes):
        x, y, z = x + ay * bz - az * by, y + az * bx - ax * bz, z + ax * by - ay * bx
    return x, y, z


def _sides(ring: Sequence[Point3]) -> Iterable[tuple[Point3, Point3]]:
    return zip(ring, [*ring[1:], ring[0]], strict=True)


def polyhedron(faces: Sequence[Face]) -> cq.Solid:
    """The solid with these faces. Where faces meet, their corners must be equal exactly."""
    builder = BRep_Builder()
    vertices = {point: TopoDS_Vertex() for face in faces for ring in face for point in ring}
    for point, vertex in vertices.items():
        builder.MakeVertex(vertex, gp_Pnt(*point), TOLERANCE)
    edges: dict[tuple[Point3, Point3], TopoDS_Shape] = {}

    def wire_of(ring: Sequence[Point3]) -> TopoDS_Wire:
        wire = TopoDS_Wire()
        builder.MakeWire(wire)
        for start, end in _sides(ring):
            if (start, end) not in edges:
                edge = BRepBuilderAPI_MakeEdge(vertices[start], vertices[end]).Edge()
                builder.UpdateEdge(edge, TOLERANCE)
                edges[start, end], edges[end, start] = edge, edge.Reversed()
            builder.Add(wire, edges[start, end])
        wire.Closed(True)
        return wire

    return enclosed_by(flat_face(face[0][0], _normal(face[0]), map(wire_of, face)) for face in faces)


def polygons(area: Polygon) -> list[list[Point2]]:
    """The corners of an area's outline and holes, each with the area on its left."""
    return [
        [(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()]
        for ring in shapely.get_rings(shapely.orient_polygons(area))
    ]


def _distinct(ring: Sequence[Point3]) -> list[Point3]:
    return [corner for corner, following in _sides(ring) if corner != following]


def loft(sections: Sequence[Face]) -> cq.Solid:
    """A solid through sections with matching vertices, lowest first. Vertices may merge, but faces stay flat."""
    faces: list[Face] = [[_distinct(ring[::-1]) for ring in sections[0]], [*map(_distinct, sections[-1])]]
    for below, above in pairwise(sections):
        for low, high in zip(below, above, strict=True):
            sides = (
                _distinct((a, b, d, c)) for (a, b), (c, d) in zip(_sides(low), _sides(high), strict=True)
            )
            faces += [[side] for side in sides if len(side) > 2]
    return polyhedron(faces)


def prism(area: Polygon, *levels: tuple[float, float]) -> cq.Solid:
    """A solid through `levels` of (z, inset), lowest first. A change of inset makes a chamfer."""
    outline = polygons(area.simplify(TOLERANCE))
    return loft(
        [[[(x, y, z) for x, y in inset_polygon(ring, inset)] for ring in outline] for z, inset in levels]
    )


def bar(profile: Polygon, start: float, end: float) -> cq.Solid:
    """A profile in (y, z), drawn out from x = `start` to `end`."""
    outline = polygons(profile.simplify(TOLERANCE))
    return loft([[[(x, y, z) for y, z in ring] for ring in outline] for x in (start, end)])


def turned(solid: cq.Solid, quarters: int) -> cq.Solid:
    """A solid turned counterclockwise about the z axis. It shares the original's faces."""
    return solid.moved(cq.Location(0, 0, 0, 0, 0, 90 * quarters))


def at_corners(solid: cq.Solid, width: float, depth: float) -> list[cq.Solid]:
    """A Q1 solid turned, never mirrored, into each corner of a rectangle that starts at the origin."""
    corners = ((0, 0), (width, 0), (width, depth), (0, depth))
    return [solid.moved(cq.Location(x, y, 0, 0, 0, 90 * turns)) for turns, (x, y) in enumerate(corners)]


def _hull_faces(points: Iterable[Sequence[float]]) -> list[list[Point3]]:
    from scipy.spatial import ConvexHull  # Slow to import, and trays do without it.

    found = ConvexHull(np.array(list(points)), qhull_options=f"C-{TOLERANCE / 100}")
    planes, plane_of = np.unique(found.equations[:, :3], axis=0, return_inverse=True)
    faces = []
    for index, normal in enumerate(planes):
        corners = found.points[np.unique(found.simplices[plane_of.ravel() == index])]
        spokes = corners - corners.mean(axis=0)
        order = np.argsort(np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0]))
        faces.append([(x, y, z) for x, y, z in corners[order].tolist()])
    return faces


def hull(*pieces: Iterable[Sequence[float]]) -> cq.Solid:
    """The convex hull of some points; or the hulls of several sets, joined where two have the very same face."""
    faces = [face for points in pieces for face in _hull_faces(points)]
    uses = Counter(map(frozenset, faces))
    return polyhedron([[face] for face in faces if uses[frozenset(face)] == 1])


def revolved(*levels: tuple[float, float]) -> cq.Solid:
    """A solid of revolution about the z axis, through `levels` of (z, diameter), lowest first."""
    profile = [(0.0, levels[0][0]), *((diameter / 2, z) for z, diameter in levels), (0.0, levels[-1][0])]
    return (
        cq.Workplane("XZ")
        .polyline(profile)
        .close()
        .revolve(360, (0, 0), (0, 1), clean=False)
        .findSolid()
        .Solids()[0]
    )


def glued(pieces: Iterable[cq.Solid]) -> cq.Solid:
    """Solids that only touch, as one. It is far quicker than `combined`, and copies go on sharing their faces."""
    first, *others = pieces
    (whole,) = first.fuse(*others, glue=True).Solids()
    return whole


def combined(
    name: str, body: cq.Shape, add: Sequence[cq.Shape] = (), cut: Sequence[cq.Shape] = ()
) -> cq.Solid:
    """`body` with solids added and cut away. Booleans can fail in silence, so the result is checked."""
    result = body.fuse(*add) if add else body
    result = (result.cut(*cut) if cut else result).clean()
    least = body.Volume() - sum(solid.Volume() for solid in cut)
    most = body.Volume() + sum(solid.Volume() for solid in add)
    if len(result.Solids()) != 1 or not result.isValid() or not least - 0.01 < result.Volume() < most + 0.01:
        raise CheckError(
            f"the {name} did not come out as one valid solid",
            "change a dimension slightly, and report this as a bug",
        )
    return result.Solids()[0]
