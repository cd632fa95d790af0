"""The mechanism cut open, as outlines in mm with y up: the board, and one recorded trial frame by frame."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.mechanism.conditions import BASIC_CASES, ILLEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.cases import ORIGIN, trial_scene
from tatami_maker.mechanism.physics.outcome import Ending, Outcome
from tatami_maker.mechanism.physics.printed import Floats
from tatami_maker.mechanism.physics.scene import Scene
from tatami_maker.solids.geometry import QUARTER_TURNS, four_ways

_ROOT2 = math.sqrt(2)
_SURROUND = 1.5  # How much of the board shows round the cavity, in mm.
_MOST_FRAMES = 80
_POSE = 7  # Numbers for each free body in a recorded frame: its place, then its turn as a quaternion.

Projection = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Outline:
    """One thing in a picture, to be painted in order.

    `part` is tray, lid, floor, ball, pressed (the tile that arrives), seated, or behind (a seated tile off the cut).
    """

    part: str
    area: BaseGeometry

    def to_dict(self) -> dict[str, Any]:
        """The part, and its closed rings of [x, y], to be filled by the even-odd rule."""
        polygons = [part for part in shapely.get_parts(self.area) if part.geom_type == "Polygon"]
        rings = [shapely.get_coordinates(ring)[:-1].round(2).tolist() for ring in shapely.get_rings(polygons)]
        return {"part": self.part, "rings": rings}


@dataclass(frozen=True)
class CutView:
    """What stands still in one view, and what moves, at each of the cutaway's times."""

    name: str
    caption: str
    bounds: tuple[float, float, float, float]  # Left, bottom, right, top.
    fixed: Sequence[Outline]
    frames: Sequence[Sequence[Outline]]


@dataclass(frozen=True)
class Cutaway:
    """One simulated press, seen along the ball's path, across it, and from above."""

    case: str
    scene: Scene
    outcome: Outcome
    times: Sequence[float]
    views: Sequence[CutView]

    def summary(self) -> str:
        """How the press ended, in a sentence."""
        outcome = self.outcome
        if self.case in ILLEGAL_CASES:
            if outcome.flush:
                return "All four tiles end flush, which the rule forbids."
            return f"The ball blocks the move: a corner stays {outcome.lift:.1f} mm up."
        if outcome.flush:
            return "Every tile ends flush."
        if outcome.ending is Ending.STUCK:
            return f"The tile sticks on the ball; the highest corner is {outcome.lift:.1f} mm up."
        pat = "a pat clears it" if outcome.pat_clears else "a pat does not clear it"
        return f"The tile seats, but a neighbour stays {outcome.lift:.1f} mm up; {pat}."

    def to_dict(self) -> dict[str, Any]:
        """The cutaway as JSON values."""
        scene, outcome = self.scene, self.outcome
        return {
            "case": self.case,
            "friction": scene.friction,
            "ball_friction": scene.ball_friction or scene.friction,
            "press_speed": round(scene.hand.speed, 1),
            "flush": outcome.flush,
            "ending": outcome.ending.value,
            "pat_clears": outcome.pat_clears,
            "lift": round(max(outcome.lift, 0.0), 2),
            "force": round(outcome.force, 2),
            "summary": self.summary(),
            "times": [round(time, 3) for time in self.times],
            "views": [
                {
                    "name": view.name,
                    "caption": view.caption,
                    "bounds": [round(edge, 2) for edge in view.bounds],
                    "fixed": [outline.to_dict() for outline in view.fixed],
                    "frames": [[outline.to_dict() for outline in frame] for frame in view.frames],
                }
                for view in self.views
            ],
        }


def along(points: Floats) -> Floats:
    """Seen from Q4: the diagonal from Q3 to Q1 runs left to right."""
    return np.column_stack([(points[:, 0] + points[:, 1]) / _ROOT2, points[:, 2]])


def across(points: Floats) -> Floats:
    """Seen from Q3: the diagonal from Q2 to Q4 runs left to right."""
    return np.column_stack([(points[:, 0] - points[:, 1]) / _ROOT2, points[:, 2]])


def from_above(points: Floats) -> Floats:
    """Q1 is at the top right."""
    return points[:, :2]


_VIEWS: dict[str, tuple[str, Projection, tuple[int, ...], int | None]] = {
    "along": ("Along the diagonal: the arriving foot drives the ball.", along, (0, 2), 1),
    "across": ("Across it: a passing ball lifts the neighbours.", across, (1, 3), 0),
    "above": ("From above, with the lid off.", from_above, (0, 1, 2, 3), None),
}
"""Each view's caption and projection, the quadrants whose tiles it cuts, and the one whose tile shows behind."""


def silhouette(points: Floats) -> BaseGeometry:
    """The outline of a convex solid whose corners are projected to these points."""
    return shapely.multipoints(points).convex_hull


def plan_reach(design: Design) -> float:
    """From the intersection to the edge of a view from above. A diagonal section reaches √2 times as far."""
    return design.window_span[1] + _SURROUND


def board_section(design: Design) -> list[Outline]:
    """The tray and the lid round one cavity, cut along a diagonal."""
    mechanism, half = mechanism_of(design), plan_reach(design) * _ROOT2
    diagonal = shapely.LineString([(-half, -half), (half, half)])

    def opening(area: BaseGeometry, bottom: float, top: float) -> BaseGeometry:
        spans = [part.bounds for part in shapely.get_parts(area & diagonal) if part.length]
        return shapely.union_all([shapely.box(s[0] * _ROOT2, bottom, s[2] * _ROOT2, top) for s in spans])

    def flared(window: BaseGeometry) -> BaseGeometry:
        mouth = opening(window.buffer(design.lid.flare, join_style="mitre"), 0, 1e-3)
        return opening(window, under, 0) | (opening(window, -design.lid.flare_depth, 0) | mouth).convex_hull

    under = -design.lid.thickness
    cavity = shapely.union_all(
        [opening(terrace.area, terrace.z, under) for terrace in mechanism.cavity_terraces()]
    )
    for side in (-_ROOT2, _ROOT2):
        cavity -= shapely.Polygon([(side * reach, z) for reach, z in mechanism.guide_profile()])
    windows = shapely.union_all([flared(window) for window in four_ways(mechanism.window())])
    return [
        Outline("tray", shapely.box(-half, -design.board_height, half, under) - cavity),
        Outline("lid", shapely.box(-half, under, half, 0) - windows),
    ]


def floor_plan(design: Design) -> list[Outline]:
    """The tray from above, then each step of the cavity's floor, the highest first."""
    side, terraces = plan_reach(design), mechanism_of(design).cavity_terraces()
    steps = [Outline("floor", terrace.area) for terrace in reversed(terraces)]
    return [Outline("tray", shapely.box(-side, -side, side, side)), *steps]


def _placed(points: Floats, pose: Sequence[float]) -> Floats:
    w, axis = pose[3], np.array(pose[4:7])
    turned = points + 2 * np.cross(axis, np.cross(axis, points) + w * points)
    return np.asarray(turned + pose[:3], dtype=np.float64)


def _solids(scene: Scene, index: int) -> list[Floats]:
    """The corners of a monomino's body and of each convex piece of its foot at the origin, in the tile's own frame."""
    design, piece = scene.design, scene.pieces[index]
    c, s = QUARTER_TURNS[piece.corners.index(ORIGIN)]
    turn, middle = np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]]), np.array([piece.x + 0.5, piece.y + 0.5, 0])
    half = piece.half_size(design)[0]
    body = [(x, y, z) for x in (-half, half) for y in (-half, half) for z in (0, design.tile.thickness)]
    foot = mechanism_of(design).foot_pieces(piece.foot_error)
    return [np.array(body), *(np.array(corners) @ turn - middle * design.pitch for corners in foot)]


def _moving(
    scene: Scene,
    frames: Sequence[Sequence[float]],
    view: Projection,
    cut: Sequence[int],
    behind: int | None,
    window: BaseGeometry,
) -> list[list[Outline]]:
    """For each frame: the tile in the quadrant `behind`, the ball, and the tiles in the quadrants that are `cut`."""
    pieces = {piece.corners.index(ORIGIN): index for index, piece in enumerate(scene.pieces)}
    solids = {index: _solids(scene, index)[1 if view is from_above else 0 :] for index in pieces.values()}
    ball, radius = _POSE * len(scene.pieces), (scene.design.ball.diameter + scene.ball_error) / 2

    def tile(part: str, index: int, frame: Sequence[float]) -> Outline:
        pose = frame[_POSE * index : _POSE * (index + 1)]
        hulls = [silhouette(view(_placed(solid, pose))) for solid in solids[index]]
        return Outline(part, shapely.union_all(hulls, grid_size=1e-3) & window)

    def outlines(frame: Sequence[float]) -> list[Outline]:
        centre = shapely.Point(view(np.array([frame[ball : ball + 3]]))[0])
        back = [tile("behind", index, frame) for q, index in pieces.items() if q == behind]
        front = [tile("seated" if n else "pressed", n, frame) for q, n in pieces.items() if q in cut]
        return [*back, Outline("ball", centre.buffer(radius, quad_segs=10)), *front]

    return list(map(outlines, frames))


def cutaway(
    design: Design, conditions: Conditions, case: str = "critical", *, seed: int = 0, trial: int = 0
) -> Cutaway:
    """Simulate the same trial as `check` does, and record it. `case` is one with a single ball and monominoes."""
    from tatami_maker.mechanism.physics.simulation import simulate  # MuJoCo is slow to import.

    if case not in BASIC_CASES:
        cause = f"there is no cutaway of the case {case!r}"
        raise InputError(cause, suggest(case, BASIC_CASES), field="case")
    scene = trial_scene(design, case, conditions, seed, trial)
    outcome = simulate(scene, record=True)
    last = len(outcome.frames) - 1
    kept = sorted({*range(0, last, math.ceil(last / _MOST_FRAMES) or 1), last})
    frames = [outcome.frames[number] for number in kept]
    side, top = plan_reach(design), scene.pieces[0].height + design.tile.thickness + 1
    upright = (-side * _ROOT2, -design.board_height, side * _ROOT2, top)
    level = (-side, -side, side, side)
    views = []
    for name, (caption, view, cut, behind) in _VIEWS.items():
        bounds, fixed = (
            (level, floor_plan(design)) if view is from_above else (upright, board_section(design))
        )
        moving = _moving(scene, frames, view, cut, behind, shapely.box(*bounds))
        views.append(CutView(name, caption, bounds, fixed, moving))
    return Cutaway(case, scene, outcome, [number * outcome.frame_time for number in kept], views)
