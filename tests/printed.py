"""Exported STL files as solids of trimesh and manifold3d, to be put together with no help from the CAD."""

import io
from functools import reduce

import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold, Mesh, OpType

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.boards.part import Piece

TOUCH = 0.002  # mm³: faces that only touch overlap by this much in single precision.


def section(solid, z):
    loops = map(shapely.Polygon, solid.slice(z).to_polygons())
    return reduce(shapely.symmetric_difference, map(shapely.make_valid, loops), shapely.Polygon())


def read(printable):
    mesh = trimesh.load(io.BytesIO(printable.stl()), file_type="stl")
    assert mesh.is_volume and mesh.body_count == 1
    assert mesh.bounds[0] == pytest.approx(0, abs=1e-4)
    return Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))


def together(solids):
    return Manifold.batch_boolean(solids, OpType.Add)


def overlap(one, other):
    return (one ^ other).volume()


def ball(design):
    return Manifold.sphere(design.ball.diameter / 2, 32)


def free_spot(design, obstacle):
    """Somewhere in Q1 where a ball touches nothing, or None: each slice of the obstacle bars a zone round it."""
    radius, terraces = design.ball.diameter / 2, mechanism_of(design).cavity_terraces()
    reach = terraces[-1].area.bounds[2]
    near = obstacle ^ Manifold.cube((2 * reach + 2, 2 * reach + 2, 4 * design.board_height), center=True)
    heights = np.arange(0.01 - design.board_height, 0, design.layer_height)
    slices = [section(near, h) for h in heights]
    for z in (terrace.z + radius + 0.005 for terrace in terraces):
        cuts = [(area, radius**2 - (h - z) ** 2) for h, area in zip(heights, slices, strict=True)]
        barred = shapely.union_all([area.buffer(square**0.5) for area, square in cuts if square > 0])
        if not (free := shapely.box(0, 0, reach, reach) - barred).is_empty:
            spot = (*shapely.maximum_inscribed_circle(free).coords[0], z)
            if overlap(ball(design).translate(spot), near) < 1e-6:
                return spot
    return None


def model(role, design, module=None):
    """A part as it prints. `module` counts only for a tray or a lid."""
    piece = Piece(role, module=module if role in ("tray", "lid") else None)
    return board_of(design).part(piece).printable(piece)
