"""Running a scene: press, hold, let go, and watch what the tiles and balls do."""

import math
from dataclasses import replace

import mujoco
import numpy as np

from tatami_maker.errors import CheckError
from tatami_maker.mechanism.physics.model import FINGER_MASS, GRAVITY, NEWTON, fall_speed, scene_spec
from tatami_maker.mechanism.physics.outcome import FLUSH, MAX_FORCE, Ending, Outcome
from tatami_maker.mechanism.physics.printed import Floats
from tatami_maker.mechanism.physics.scene import Scene

_SAMPLE_TIME = 0.01  # Seconds between samples of the state.
_STILL = 0.004  # Less movement than this, in mm between samples, is standing still.
_STILL_SAMPLES = 3  # Samples in a row without movement before the next stage.
_STALLING = 0.3  # A press that has slowed to this share of its speed gets harder.
_EXTRA_TIME = (
    0.3  # Seconds that a stage may last beyond the time in which the finger would push a foot right in.
)
_RECOVERY = 0.3  # The share of an overlap that one step undoes.
_PAT = 1.0  # N on each tile.
_MAX_PENETRATION = 0.3  # Deeper overlap than this, in mm, means that the solver has diverged.

mujoco.set_mju_user_warning(lambda message: None)  # Counted in `data.warning`; unset, it writes a log file.


class UnstableError(CheckError):
    """The simulation blew up, so it says nothing about the design."""


class _Run:
    def __init__(self, scene: Scene, record: bool) -> None:
        self.scene, self.record = scene, record
        self.model = model = scene_spec(scene).compile()
        tiles = slice(6 * len(scene.pieces))
        self.step_length = float(model.opt.timestep)
        self._drag(tiles, model.dof_M0[tiles] * GRAVITY / fall_speed(scene))
        self.data = mujoco.MjData(model)
        self.steps = math.ceil(_SAMPLE_TIME / self.step_length)
        self.sample_time = self.steps * self.step_length
        self.stage = round((scene.design.foot.depth / scene.hand.speed + _EXTRA_TIME) / self.sample_time)
        self.halves = [piece.half_size(scene.design) for piece in scene.pieces]
        self.state: list[float] = self.data.qpos.tolist()
        self.lifts = [piece.height for piece in scene.pieces]
        self.peaks = list(self.lifts)
        self.least = max(self.lifts)
        self.force = self.penetration = self.speed = 0.0
        self.frames = [tuple(self.state)] if record else []

    def ball_positions(self) -> list[list[float]]:
        first = len(self.scene.pieces)
        return [self.state[7 * k : 7 * k + 3] for k in range(first, first + len(self.scene.balls))]

    def push(self, dofs: slice, newtons: float) -> None:
        """Push down, through a drag that lets what is pushed reach the hand's speed and no more."""
        self.data.qfrc_applied[dofs] = -newtons * NEWTON
        self._drag(dofs, abs(newtons) * NEWTON / self.scene.hand.speed)

    def _drag(self, dofs: slice, drag: float | Floats) -> None:
        """Implicit damping, written as explicit damping plus armature so that the contact solver sees it."""
        self.model.dof_damping[dofs] = drag
        self.model.dof_armature[dofs] = drag * self.step_length

    def step(self) -> None:
        """One step, in which each contact may close its gap and no more (Anitescu's time stepping).

        MuJoCo's own contacts exist only while shapes overlap. Sliding parts them, so a light tile under a finger
        chatters, and that shakes loose a ball which a steady hand would jam.
        """
        data, step = self.data, self.step_length
        mujoco.mj_step1(self.model, data)
        gaps = data.efc_pos
        data.efc_aref[:] = (np.maximum(gaps, _RECOVERY * gaps) / step + data.efc_vel) / -step
        mujoco.mj_step2(self.model, data)

    def advance(self, newtons: float) -> None:
        """Run to the next sample with each finger pushing down by `newtons`."""
        data = self.data
        self.push(slice(self.model.nv - len(self.scene.fingers), None), newtons)
        # A recorded run is watched at every step; the rest, for speed, at every sample.
        for left in reversed(range(self.steps)):
            self.step()
            if (self.record or not left) and data.ncon:
                self.penetration = max(self.penetration, -float(data.contact.dist.min()))
        before, self.state = self.state, data.qpos.tolist()
        if (
            self.penetration > _MAX_PENETRATION
            or data.warning.number.any()
            or not np.isfinite(sum(self.state))
        ):
            raise UnstableError(
                "the simulation went unstable, so there is no verdict",
                "bring the design or the friction nearer to a preset's",
            )
        for index, (half_x, half_y) in enumerate(self.halves):
            z, qw, qx, qy, qz = self.state[7 * index + 2 : 7 * index + 7]
            self.lifts[index] = z + 2 * (half_x * abs(qx * qz - qw * qy) + half_y * abs(qy * qz + qw * qx))
        self.peaks = list(map(max, self.peaks, self.lifts))
        self.least = min(self.least, max(self.lifts))
        if self.record:
            self.frames.append(tuple(self.state))
        if self.scene.fingers:
            self._measure_force(newtons, self.state[-1] - before[-1], float(data.qvel[-1]))

    def _measure_force(self, newtons: float, travel: float, speed: float) -> None:
        """The finger's mean force on its tile since the last sample, from its own equation of motion."""
        inertia = (
            (FINGER_MASS + self.model.dof_armature[-1]) * (speed - self.speed) / self.sample_time / NEWTON
        )
        self.speed = speed
        if self.scene.pulling or (newtons > 0 and self.lifts[list(self.scene.fingers)[-1]] > FLUSH):
            drag = abs(newtons) * travel / self.sample_time / self.scene.hand.speed
            self.force = max(self.force, abs(newtons + drag + inertia))

    @property
    def pressed_are_down(self) -> bool:
        return all(self.lifts[index] <= FLUSH for index in self.scene.fingers)

    def _watched(self, pressing: bool) -> list[float]:
        """The tiles' lifts, and the fingers' places while they may still be on their way to a tile."""
        return self.lifts + (self.state[len(self.state) - len(self.scene.fingers) :] if pressing else [])

    def until_settled(self, newtons: float, crawl: float = 0.0) -> bool:
        """Keep up one force until all tiles are flush, which returns True, or none moves faster than `crawl`."""
        still = 0
        for _ in range(self.stage):
            before = self._watched(newtons > 0)
            self.advance(newtons)
            if max(self.lifts) <= FLUSH:
                return True
            moved = max(abs(a - b) for a, b in zip(before, self._watched(newtons > 0), strict=True))
            still = still + 1 if moved < max(_STILL, crawl * self.sample_time) else 0
            if still == _STILL_SAMPLES:
                break
        return False

    def outcome(self, ending: Ending) -> Outcome:
        balls = {}
        for at, (x, y, z) in zip(self.scene.balls, self.ball_positions(), strict=True):
            origin = self.scene.origin(at)
            balls[at] = (x - origin[0], y - origin[1], z)
        return Outcome(
            ending is Ending.SEATED,
            max(self.lifts),
            self.least,
            tuple(self.peaks),
            min(self.force, MAX_FORCE),
            self.penetration,
            balls,
            tuple(self.frames),
            ending,
            frame_time=self.sample_time,
        )


def _pull(run: _Run) -> Ending:
    (index,) = run.scene.fingers
    for _ in range(2 * run.stage):
        run.advance(-1.0)
        if run.state[7 * index + 2] > run.scene.design.foot.depth:
            others = all(lift <= FLUSH for k, lift in enumerate(run.lifts) if k != index)
            return Ending.SEATED if others else Ending.NEIGHBOUR_UP
    return Ending.STUCK


def _press(run: _Run) -> Ending:
    if run.until_settled(1.0, _STALLING * run.scene.hand.speed) or run.until_settled(MAX_FORCE):
        return Ending.SEATED
    # Letting go can free a ball for the neighbours to fall; it cannot seat a tile that the hardest press did not.
    went_down = run.pressed_are_down
    flush = run.until_settled(-1.0)
    if not went_down:
        return Ending.STUCK
    return Ending.SEATED if flush else Ending.NEIGHBOUR_UP


def _pat(run: _Run) -> bool:
    """Whether a flat hand, on the middle of every tile, seats them all."""
    run.push(slice(2, 6 * len(run.scene.pieces), 6), _PAT)
    try:
        return run.until_settled(-1.0)
    except UnstableError:
        return False


def simulate(scene: Scene, *, record: bool = False, pat: bool = True) -> Outcome:
    """One press: 1 N, then `MAX_FORCE`, then letting go. It stops as soon as every tile is flush.

    A neighbour that stays up gets a pat, unless `pat` is False; only `pat_clears` tells of that.

    In a pulling scene the touched tile is lifted with at most 1 N instead, and `flush` says that it rose
    by the length of its feet and left the others flush.
    """
    run = _Run(scene, record)
    if scene.pulling:
        return run.outcome(_pull(run))
    outcome = run.outcome(_press(run))
    if pat and outcome.ending is Ending.NEIGHBOUR_UP:
        return replace(outcome, pat_clears=_pat(run))
    return outcome
