"""The shapes in MuJoCo against the meshes that are exported, by casting the same rays at both."""

import mujoco
import numpy as np
import pytest
import trimesh

from tatami_maker import cad
from tatami_maker.boards.module import Module, intersections
from tatami_maker.design import load_design
from tatami_maker.mechanism.physics.ballspace import ball_space
from tatami_maker.mechanism.physics.model import scene_spec
from tatami_maker.mechanism.physics.scene import Piece, Scene

TOLERANCE = 0.05
ROUNDED = 0.21  # What a nozzle takes off a corner: at most one layer, or the end of a point.


def exported(solid):
    mesh = cad.Printable("part", solid).in_place
    return trimesh.Trimesh(mesh.vertices, mesh.faces)


def simulated_hits(design, body, origins, directions):
    """Where rays first meet the geoms of the board (body 0) or of a seated domino (body 1)."""
    scene = Scene(design, 0.25, (Piece(0, 0, 2, 1),), {(0, 0): (0, 0, 500)}, {})
    model = scene_spec(scene, visible=True).compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    model.geom_group[:] = model.geom_bodyid != body
    model.geom_group[0] = 1  # The plane that tiles rest on has no windows; only their bodies meet it.
    only = np.array([1, 0, 0, 0, 0, 0], dtype=np.uint8)
    hit = np.zeros(1, dtype=np.int32)
    rays = zip(origins, directions, strict=True)
    lengths = np.array([mujoco.mj_ray(model, data, start, way, only, 1, -1, hit) for start, way in rays])
    return (origins + directions * lengths[:, None])[lengths >= 0]


def assert_on(mesh, hits):
    gaps = trimesh.proximity.closest_point(mesh, hits)[1]
    assert np.quantile(gaps, 0.95) < TOLERANCE
    assert gaps.max() < ROUNDED


def scattered(rng, count):
    directions = rng.normal(size=(count, 3))
    return directions / np.linalg.norm(directions, axis=1, keepdims=True)


@pytest.fixture(scope="module", params=["classic", "classroom", "light"])
def design(request):
    return load_design(request.param)


def test_the_simulated_cavity_is_the_exported_one(design):
    rng, module = np.random.default_rng(0), Module.rectangle(1, 1)
    board = trimesh.util.concatenate([exported(cad.tray(design, module)), exported(cad.lid(design, module))])
    board.apply_translation([*-np.array(intersections(design, module)[0]), 0])
    in_window = [*[sum(design.foot_span) / 2] * 2, -0.2]
    origins = np.repeat([[0, 0, -design.floor_depth / 2], in_window], 600, axis=0)
    hits = simulated_hits(design, 0, origins, scattered(rng, len(origins)))
    # Beyond the ball's reach, only the edges of the pits are simulated.
    space = ball_space(design)
    reach = space.x[space.inside].max()
    low = hits[:, 2] < design.hump.height - design.floor_depth + 0.01
    hits = hits[~low | (np.hypot(*hits[:, :2].T) <= reach)]
    assert len(hits) > 600
    assert len(np.unique(hits[hits[:, 2] < -design.floor_depth + 2, 2].round(3))) > 2
    assert_on(board, hits)


def test_the_simulated_feet_are_the_exported_ones(design):
    rng, domino = np.random.default_rng(0), exported(cad.domino(design))
    inset, pitch = sum(design.foot_span) / 2, design.pitch
    feet = [
        (x, y, -design.foot.depth / 3) for x in (inset, 2 * pitch - inset) for y in (inset, pitch - inset)
    ]
    directions = scattered(rng, 1200)
    directions[:, 2] = np.abs(directions[:, 2])
    hits = simulated_hits(design, 1, np.tile(feet, (300, 1)) - directions * design.foot.depth, directions)
    hits = hits[hits[:, 2] < -0.01]  # The body is simulated as the box round it.
    assert len(hits) > 600
    assert_on(domino, hits)
