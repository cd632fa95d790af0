"""A scene as a MuJoCo model. Units: mm, g, s."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from typing import Any

import mujoco
import numpy as np
from mujoco import mjtGeom

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import TIME_STEP
from tatami_maker.mechanism.physics.printed import Floats, pit_walls, printed_foot, printed_hump
from tatami_maker.mechanism.physics.scene import Intersection, Scene
from tatami_maker.solids.geometry import QUARTER_TURNS, Block, Point2

NEWTON = 1e6
GRAVITY = 9810.0
FINGER_MASS = 20.0

# Drag holds a falling tile to this many times the finger's speed, so that no jolt helps the ball.
_FALL = 2.0
_TRAVEL = 0.1  # mm that a falling tile moves in one step, at the usual `time_step`.
_LONGEST_STEP = 0.002  # s. A ball rolls off the hump as fast under a slow press as under a brisk one.
_MARGIN = 0.1  # Shapes closer than this, in mm, go to the solver, which stops them as they touch.
_IMPEDANCE = 0.9998  # MuJoCo's impedance: the hardest press sinks a wedged ball by about 0.01 mm.
_PAD = (200, 200, 5)  # Half sizes of the finger's pad: it never runs out, however the tile slides.
_SPOT = 1.0  # Radius of the spot on the tile that the pad touches.

# A mesh collides as the hull of its corners, but its bounding box follows the principal axes of its faces. A foot's
# would be askew and overlap all four sides of its window, and testing those would take most of a step. So the only
# faces given are those of a tiny solid inside the hull: an octahedron that is square to the tile.
_CORE = np.vstack([np.diag((0.03, 0.04, 0.05)), -np.diag((0.03, 0.04, 0.05))])
_CORE_FACES = [0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5]

# Two geoms collide when one's type shares a bit with the other's affinity.
_BALL, _FOOT, _BODY = 1, 2, 4


def fall_speed(scene: Scene) -> float:
    """The fastest that a tile falls, in mm/s."""
    return _FALL * scene.hand.speed


def step_length(scene: Scene) -> float:
    """Seconds in one step. A slow press takes longer ones, so that every trial takes about as many."""
    return min(_TRAVEL / fall_speed(scene), _LONGEST_STEP) * scene.time_step / TIME_STEP


def _turned(degrees: float) -> tuple[float, float, float, float]:
    half = math.radians(degrees) / 2
    return math.cos(half), 0.0, 0.0, math.sin(half)


def _in_quadrant(block: Block, quadrant: int) -> Block:
    (x, y), (c, s) = block.centre, QUARTER_TURNS[quadrant]
    return replace(block, centre=(c * x - s * y, s * x + c * y), angle=block.angle + 90 * quadrant)


def _downward(lean: Point2) -> Floats:
    return np.array([*lean, -math.sqrt(1 - lean[0] ** 2 - lean[1] ** 2)])


@lru_cache(maxsize=32)
def _masses(design: Design, squares: int) -> Point2:
    """Of a tile's body and of one foot."""
    mechanism, density = mechanism_of(design), design.plastic_density / 1000
    return board_of(design).tiles.body_volume(squares) * density, mechanism.foot_volume() * density


class _Builder:
    def __init__(self, scene: Scene, visible: bool) -> None:
        self.scene, self.design, self.mechanism = scene, scene.design, mechanism_of(scene.design)
        self.visible = visible
        self.spec = spec = mujoco.MjSpec()
        self.meshes: dict[object, str] = {}
        self.geoms: dict[Block, dict[str, Any]] = {}  # Every intersection has the same blocks.
        spec.memory = (2 + len(scene.balls)) * 2**20
        option, step = spec.option, step_length(scene)
        option.timestep, option.gravity = step, GRAVITY * _downward(scene.tilt)
        option.cone, option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
        option.tolerance, option.ls_tolerance, option.ccd_tolerance = 1e-2, 0.1, 1e-3
        option.disableflags |= mujoco.mjtDisableBit.mjDSBL_AUTORESET | mujoco.mjtDisableBit.mjDSBL_MULTICCD
        option.disableflags |= mujoco.mjtDisableBit.mjDSBL_EULERDAMP
        option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
        option.sleep_tolerance = 0.05
        for contact in (spec.default.geom, spec.default.pair):
            contact.solimp = (_IMPEDANCE, _IMPEDANCE, 1, 0.5, 1)
        # A pair's margins add up. The ball and the layers, which meet gently and often, have the least.
        spec.default.geom.margin, spec.default.pair.margin = _MARGIN / 4, 3 * _MARGIN
        geom = spec.default.geom
        geom.contype, geom.conaffinity, geom.friction, geom.density = 0, 0, (scene.friction, 0, 0), 0

    def _mesh(self, key: object, corners: Any) -> dict[str, Any]:
        if key not in self.meshes:
            self.meshes[key] = f"mesh{len(self.meshes)}"
            faces = [] if self.visible else _CORE_FACES
            points = corners if self.visible else np.vstack([np.mean(corners, axis=0) + _CORE, corners])
            self.spec.add_mesh(name=self.meshes[key], uservert=np.ravel(points).tolist(), userface=faces)
        return {"type": mjtGeom.mjGEOM_MESH, "meshname": self.meshes[key]}

    def _geom(self, block: Block) -> dict[str, Any]:
        if any(block.chamfer):
            form = self._mesh(replace(block, centre=(0, 0), angle=0), block.corners())
        else:
            size = block.length / 2, block.width / 2, (block.top - block.bottom) / 2
            form = {"type": mjtGeom.mjGEOM_BOX, "size": size}
        return {"quat": _turned(block.angle), "margin": _MARGIN, **form}

    def _block(self, block: Block, at: Intersection, touches: int) -> None:
        if (form := self.geoms.get(block)) is None:
            form = self.geoms[block] = self._geom(block)
        (x, y), rise = self.scene.origin(at), (block.top - block.bottom) / 2
        place = x + block.centre[0], y + block.centre[1], block.bottom + rise
        self.spec.worldbody.add_geom(pos=place, conaffinity=touches, **form)

    def board(self) -> None:
        """Each cavity that has a ball, and of the others the corners that have a foot."""
        scene, design, mechanism, error = self.scene, self.design, self.mechanism, self.scene.window_error
        for z, touches in ((0, _BODY), (-design.floor_depth, _BALL), (-design.pit_depth, _FOOT)):
            plane = {"type": mjtGeom.mjGEOM_PLANE, "size": (0, 0, 1), "pos": (0, 0, z)}
            self.spec.worldbody.add_geom(conaffinity=touches, margin=_MARGIN, **plane)
        frame = [*mechanism.ribs(error), *mechanism.walls(error), *mechanism.buttresses(error)]
        frame += [replace(g, centre=tuple(np.add(g.centre, scene.lid_slip))) for g in mechanism.guides(error)]
        hump, around_pit = printed_hump(design), pit_walls(design, error)
        pits = [[_in_quadrant(wall, quadrant) for wall in around_pit] for quadrant in range(4)]
        feet: dict[Intersection, list[int]] = {at: [] for at in scene.balls}
        for piece in scene.pieces:
            for quadrant, at in enumerate(piece.corners):
                feet.setdefault(at, []).append(quadrant)
        for at, quadrants in feet.items():
            turns = [QUARTER_TURNS[quadrant] for quadrant in quadrants]
            for block in frame:
                x, y = block.centre
                if at in scene.balls or any((c - s) * x + (s + c) * y >= 0 for c, s in turns):
                    self._block(block, at, _BALL | _FOOT)
            for block in hump if at in scene.balls else ():
                self._block(block, at, _BALL)
            for wall in (wall for quadrant in quadrants for wall in pits[quadrant]):
                self._block(wall, at, _FOOT)

    def piece(self, index: int) -> None:
        """A tile. Feet that meet the balls of a pressed tile have their layers; the rest are smooth."""
        scene, design, piece = self.scene, self.design, self.scene.pieces[index]
        thickness, foot = design.tile.thickness, printed_foot(design, piece.foot_error)
        body_mass, foot_mass = _masses(design, piece.wide * piece.tall)
        body = self.spec.worldbody.add_body(name=f"piece{index}", pos=(*scene.middle(piece), piece.height))
        body.add_freejoint()
        body.add_geom(
            type=mjtGeom.mjGEOM_BOX,
            size=(*piece.half_size(design), thickness / 2),
            pos=(0, 0, thickness / 2),
            mass=body_mass,
            contype=_BODY,
            conaffinity=_BODY,
        )
        pushed = {at for pressed in scene.fingers for at in scene.pieces[pressed].corners} & set(scene.balls)
        highest = design.ball.diameter + design.hump_height - design.floor_depth
        beads = foot.beads[foot.beads[:, 0, 2] < highest].reshape(-1, 6).tolist()
        cores = [self._mesh((piece.foot_error, k), corners) for k, corners in enumerate(foot.pieces)]
        size = design.layer_height / 2, 0, 0
        for quadrant, (i, j) in enumerate(piece.corners):
            x = design.pitch * (i - piece.x - piece.wide / 2)
            y = design.pitch * (j - piece.y - piece.tall / 2)
            place = {"pos": (x, y, 0), "quat": _turned(90 * quadrant)}
            layered = (i, j) in pushed
            for core, mass in zip(cores, (foot_mass, *repeat(0, len(cores) - 1)), strict=True):
                body.add_geom(mass=mass, contype=_FOOT, conaffinity=0 if layered else _BALL, **core, **place)
            if layered:
                # In a body of their own, the layers are never tested against the board.
                layers = body.add_body(**place)
                for bead in beads:
                    layers.add_geom(type=mjtGeom.mjGEOM_CAPSULE, fromto=bead, size=size, conaffinity=_BALL)
        for k, spot in enumerate((scene.fingers[index], *scene.nails) if index in scene.fingers else ()):
            body.add_geom(name=f"spot{index}.{k}", size=(_SPOT, 0, 0), pos=(*spot, thickness - _SPOT))

    def ball(self, at: Intersection) -> None:
        """A ball. Its priority makes its own friction the one at all its contacts."""
        scene, ball = self.scene, self.design.ball
        (x, y), (dx, dy, z) = scene.origin(at), scene.balls[at]
        body = self.spec.worldbody.add_body(pos=(x + dx, y + dy, z))
        body.add_freejoint()
        body.add_geom(
            size=((ball.diameter + scene.ball_error) / 2, 0, 0),
            density=ball.density / 1000,
            friction=(scene.friction if scene.ball_friction is None else scene.ball_friction, 0, 0),
            priority=1,
            contype=_BALL,
        )

    def finger(self, index: int) -> None:
        """A pad that slides along the hand's lean and meets one spot of the tile."""
        scene, piece, hand = self.scene, self.scene.pieces[index], self.scene.hand
        up = -_downward(hand.lean)
        spot = np.array([*scene.middle(piece), piece.height + self.design.tile.thickness - _SPOT])
        spot[:2] += scene.fingers[index]
        body = self.spec.worldbody.add_body(pos=spot, zaxis=up, gravcomp=1)
        body.add_joint(type=mujoco.mjtJoint.mjJNT_SLIDE, axis=(0, 0, 1))
        away = (_SPOT + _PAD[2]) * (-1 if scene.pulling else 1)
        body.add_geom(
            name=f"pad{index}", type=mjtGeom.mjGEOM_BOX, size=_PAD, pos=(0, 0, away), mass=FINGER_MASS
        )
        for k in range(1 + len(scene.nails)):
            self.spec.add_pair(
                geomname1=f"spot{index}.{k}",
                geomname2=f"pad{index}",
                condim=3 if hand.grip else 1,
                friction=(hand.grip, hand.grip, 0, 0, 0),
            )


def scene_spec(scene: Scene, *, visible: bool = False) -> mujoco.MjSpec:
    """The scene, ready to compile. Its joints are the pieces', then the balls', then the fingers'.

    With `visible` the meshes have their real faces. That changes no contact, and makes a step slower.
    """
    builder = _Builder(scene, visible)
    builder.board()
    for index in range(len(scene.pieces)):
        builder.piece(index)
    for at in scene.balls:
        builder.ball(at)
    for index in scene.fingers:
        builder.finger(index)
    return builder.spec
