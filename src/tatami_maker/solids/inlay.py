"""Setting many copies of a few pockets, holes and pins into a slab, in time linear in their number.

A boolean cut intersects every face with every other, and meshes each copy anew. Here a feature's end lies
exactly in one of the slab's faces, so its rim simply becomes a hole in that face, and its copies share one
set of faces. The caller sees to it that features keep clear of each other and of the slab's sides.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cadquery as cq
import shapely
from OCP.Bnd import Bnd_Box
from OCP.BRep import BRep_Builder
from OCP.BRepBndLib import BRepBndLib
from OCP.TopoDS import TopoDS_Iterator, TopoDS_Shape

from tatami_maker.solids.geometry import Point2, Point3
from tatami_maker.solids.primitives import enclosed_by

_FLAT = 1e-4  # mm. A bounding box is padded by its face's tolerance.


@dataclass(frozen=True)
class Inlay:
    """A solid to cut out of the slab (or to add, if `raised`), once at each of `points`.

    It meets the slab's top or bottom; or, with `facing`, a face that looks that way along one axis.
    """

    solid: cq.Solid
    points: Sequence[Point2] = ((0.0, 0.0),)
    raised: bool = False
    facing: tuple[int, int, int] | None = None


@dataclass(frozen=True)
class _Face:
    """A face and its bounding box."""

    shape: TopoDS_Shape
    low: Point3
    high: Point3

    def lies_in(self, axis: int, place: float) -> bool:
        return place - _FLAT < self.low[axis] and self.high[axis] < place + _FLAT

    def covers(self, point: Sequence[float]) -> bool:
        return all(a - _FLAT < at < b + _FLAT for a, at, b in zip(self.low, point, self.high, strict=True))


def _children(shape: TopoDS_Shape) -> Iterator[TopoDS_Shape]:
    iterator = TopoDS_Iterator(shape)
    while iterator.More():
        yield iterator.Value()
        iterator.Next()


def _faces(solid: TopoDS_Shape) -> list[_Face]:
    faces = []
    for shape in _children(next(_children(solid))):
        box = Bnd_Box()
        BRepBndLib.Add_s(shape, box, False)
        faces.append(_Face(shape, box.CornerMin().Coord(), box.CornerMax().Coord()))
    return faces


def _like(host: TopoDS_Shape, wires: Sequence[TopoDS_Shape]) -> TopoDS_Shape:
    """The part of a face's surface that lies inside some wires."""
    builder, face = BRep_Builder(), host.EmptyCopied()
    for wire in wires:
        builder.Add(face, wire)
    return face


def _rims(own: Sequence[_Face], faces: Sequence[_Face], feature: Inlay) -> dict[int, list[int]]:
    """The numbers of a feature's faces that lie in the slab's surface, and for each copy the slab's face there."""
    if feature.facing is None:
        heights = min(face.high[2] for face in own), max(face.low[2] for face in own)
        ends = [(z, next(n for n, face in enumerate(own) if face.lies_in(2, z))) for z in heights]
        count = len(feature.points)
        return {n: [end] * count for n, face in enumerate(faces) for z, end in ends if face.lies_in(2, z)}
    axis = next(n for n, step in enumerate(feature.facing) if step)
    way = feature.facing[axis] * (1 if feature.raised else -1)
    number, root = min(enumerate(faces), key=lambda item: way * (item[1].low[axis] + item[1].high[axis]))
    x, y, z = ((low + high) / 2 for low, high in zip(root.low, root.high, strict=True))
    sides = [(n, face) for n, face in enumerate(own) if face.lies_in(axis, face.low[axis])]
    return {
        number: [
            next(n for n, side in sides if side.covers((x + dx, y + dy, z))) for dx, dy in feature.points
        ]
    }


def _pierced(
    own: Sequence[_Face], holes: dict[int, list[TopoDS_Shape]], added: list[TopoDS_Shape]
) -> cq.Solid:
    """The solid inside some faces, given holes by their numbers, and the faces that close those holes."""
    kept = [
        _like(face.shape, [*_children(face.shape), *holes[n]]) if n in holes else face.shape
        for n, face in enumerate(own)
    ]
    return enclosed_by([*kept, *added])


def inlaid(slab: cq.Solid, features: Sequence[Inlay]) -> cq.Solid:
    """`slab` with the features set into it. If any meets its top or bottom, each of those is one flat face."""
    own = _faces(slab.wrapped)
    holes: dict[int, list[TopoDS_Shape]] = defaultdict(list)
    added = []
    for feature in (feature for feature in features if feature.points):
        solid = feature.solid.wrapped
        faces = _faces(solid if feature.raised else solid.Reversed())
        places = [cq.Location(cq.Vector(x, y, 0)).wrapped for x, y in feature.points]
        rims = _rims(own, faces, feature)
        skin = [face.shape for number, face in enumerate(faces) if number not in rims]
        for number, hosts in rims.items():
            rim = cq.Face(faces[number].shape).outerWire().wrapped
            for wire in _children(faces[number].shape):
                if wire.IsSame(rim):
                    for host, place in zip(hosts, places, strict=True):
                        holes[host].append(wire.Moved(place))
                else:  # An island that reaches the slab's surface.
                    skin.append(_like(own[hosts[0]].shape, [wire]))
        added += [face.Moved(place) for place in places for face in skin]
    return _pierced(own, holes, added)


def bridged(solid: cq.Solid, bars: Sequence[Inlay]) -> cq.Solid:
    """`solid` with bars that join pairs of its upright faces. Each runs along the axis that it is `facing`."""
    own = _faces(solid.wrapped)
    plans = shapely.STRtree([shapely.box(*face.low[:2], *face.high[:2]) for face in own])
    holes: dict[int, list[TopoDS_Shape]] = defaultdict(list)
    added = []
    for bar in bars:
        axis, faces = 0 if bar.facing and bar.facing[0] else 1, _faces(bar.solid.wrapped)
        for dx, dy in bar.points:
            place = cq.Location(cq.Vector(dx, dy, 0)).wrapped
            for face in faces:
                if not face.lies_in(axis, face.low[axis]):
                    added.append(face.shape.Moved(place))
                    continue
                x, y, z = ((low + high) / 2 for low, high in zip(face.low, face.high, strict=True))
                point = x + dx, y + dy, z
                near = sorted(
                    plans.query(shapely.box(x + dx - _FLAT, y + dy - _FLAT, x + dx + _FLAT, y + dy + _FLAT))
                )
                host = next(n for n in near if own[n].lies_in(axis, point[axis]) and own[n].covers(point))
                holes[host].append(next(_children(face.shape)).Moved(place))
    return _pierced(own, holes, added)
