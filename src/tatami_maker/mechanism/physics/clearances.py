"""Static clearances: what geometry alone says about a design, at the worst of the printer's errors."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.conflicts import Adjustment, less, more
from tatami_maker.design import Design
from tatami_maker.fabrication.printers import Tolerances
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, LEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.ballspace import BallSpace, ball_space
from tatami_maker.solids.geometry import Block

_CROWDED = ("turn", "critical", "domino", "four-balls", "seam")
_PRESSED = tuple(case for case in LEGAL_CASES if case != "lift-out")


@dataclass(frozen=True)
class Clearance:
    """One measure of a design, the least that it may be, and the change that increases it."""

    name: str
    value: float
    least: float
    fix: Adjustment
    cases: tuple[str, ...]  # Those that fail when it is too small.
    unit: str = "mm"
    must_fit: bool = False  # When it is too small, parts overlap and there is nothing to simulate.
    as_printed: bool = False  # It is about what a nozzle makes of the part, not about the part as drawn.

    @property
    def passed(self) -> bool:
        """Whether there is enough of it."""
        return self.value >= self.least

    @property
    def slack(self) -> float:
        """What is to spare, on one scale for lengths and angles: 1 is 0.1 mm or 3°."""
        return (self.value - self.least) / (0.1 if self.unit == "mm" else 3.0)

    def describe(self) -> str:
        """The measure, what it needs, and the value that limits it."""
        return (
            f"{self.name}: {self.value:.2f} {self.unit}, needs {self.least:.2f} (limited by {self.fix.key})"
        )

    def to_dict(self) -> dict[str, Any]:
        """The clearance as JSON values."""
        figures = {"value": round(self.value, 3), "least": self.least, "unit": self.unit}
        return {"name": self.name, **figures, "passed": self.passed}


def parts_fit(clearances: Iterable[Clearance]) -> bool:
    """Whether no parts overlap, so that there is something to simulate."""
    return all(clearance.passed for clearance in clearances if clearance.must_fit)


def blocking_height(design: Design, ball_error: float = 0.0, foot_error: float = 0.0) -> float:
    """How high the ball holds up one of four level, centred tiles, wherever it is."""
    space = ball_space(design, ball_error, foot_error)
    return float(space.lifts.max(axis=0)[space.inside].min(initial=design.foot.depth))


def _distance(space: BallSpace, haunch: Block) -> float:
    """From the east haunch to the nearest place where the ball's centre can be."""
    middle = haunch.centre[0], (haunch.top + haunch.bottom) / 2
    profile = shapely.multipoints(np.array(haunch.corners())[:, ::2] + middle).convex_hull
    x, y, z = (values[space.inside] for values in (space.x, space.y, space.z))
    aside = np.maximum(np.abs(y) - haunch.width / 2, 0)
    return float(np.hypot(shapely.distance(profile, shapely.points(x, z)), aside).min(initial=99))


def _squeeze(design: Design, errors: Tolerances) -> float:
    """How much play, on each side, the widest foot and the narrowest window take up."""
    return (design.measured.post_error + errors.foot - design.measured.hole_error + errors.window) / 2


def foot_clearances(design: Design, errors: Tolerances) -> list[Clearance]:
    """The room between a seated foot and each thing that locates it."""
    clearances = []
    for key, (locator, play) in mechanism_of(design).plays().items():
        name, room = f"room between a foot and {locator}", round(play - _squeeze(design, errors), 6)
        clearances.append(Clearance(name, room, 0.05, more(key), LEGAL_CASES, must_fit=True))
    return clearances


def _clearances(design: Design, conditions: Conditions) -> Iterator[Clearance]:
    errors, measured, ball = conditions.tolerances, design.measured, design.ball.diameter
    fat_foot, thin_foot = measured.post_error + errors.foot, measured.post_error - errors.foot
    mechanism, hump = mechanism_of(design), design.hump
    tight = ball_space(design, errors.ball, fat_foot)

    def room_beside(quadrants: list[int], where: np.ndarray) -> float:
        return -float(tight.lifts[quadrants].max(axis=0)[where].min(initial=ball))

    name = "room between the ball and the lid"
    room = round(design.floor_depth - design.lid.thickness - design.hump_height - ball - errors.ball, 6)
    yield Clearance(name, room, 0.05, more("cavity.depth"), LEGAL_CASES, must_fit=True)

    name, room = "room for the ball beside three seated feet", room_beside([1, 2, 3], tight.inside)
    yield Clearance(name, room, 0.0, less("foot.depth"), _CROWDED, must_fit=True)

    name = "room for the ball to pass a buttress beside two seated feet"
    room = room_beside([1, 2], tight.inside & (np.abs(tight.y) < 1e-9))
    yield Clearance(name, room, 0.0, less("cavity.buttress_depth"), ("turn", "domino-side"))

    yield from foot_clearances(design, errors)

    name = "depth of a foot's side against its rib"
    depth = -max(design.foot_underside(*design.foot_span), design.foot_underside(*design.foot_span[::-1]))
    yield Clearance(name, depth, design.rib_depth, more("foot.depth"), LEGAL_CASES)

    name = "height to which the ball blocks a fourth foot"
    height = blocking_height(design, -errors.ball, thin_foot)
    yield Clearance(name, height, 0.8, more("foot.depth"), ILLEGAL_CASES)

    near, _, far, _ = mechanism.window().bounds
    overlap = ball - errors.ball - (far - near) - measured.hole_error - errors.window
    yield Clearance("how much wider the ball is than a window", overlap, 0.4, less(mechanism.back_key), ())

    name = "wedge angle over the self-locking angle, 2·atan μ"
    angle = mechanism.ridge_angle - 2 * math.degrees(math.atan(conditions.at_ball))
    yield Clearance(name, angle, 0.0, more("foot.ridge_angle"), _PRESSED, unit="degrees")

    name, foot = "room between a seated foot and a buttress", mechanism.foot_section(mechanism.buttress_top)
    gaps = (foot.distance(block.plan) for block in mechanism.buttresses())
    room = min(gaps) - _squeeze(design, errors) if foot.area else ball
    yield Clearance(name, room, 0.05, less("cavity.buttress_width"), _CROWDED, as_printed=True)

    width = min(hump.length, hump.width) if design.hump_height else ball
    wider = more("hump.width" if hump.width < hump.length else "hump.length")
    yield Clearance("width of the hump's top", width, design.line_width, wider, (), as_printed=True)

    for haunch in mechanism.haunches()[:1]:
        room = _distance(tight, haunch) - (ball + errors.ball) / 2
        yield Clearance(
            "room between the ball and a rib's haunch", room, 0.0, less("lid.flare_depth"), _CROWDED
        )

    if design.pit_depth > design.floor_depth:
        loose = ball_space(design, -errors.ball, thin_foot)
        centres = np.column_stack([loose.x[loose.inside], loose.y[loose.inside]])
        room = mechanism.pit().distance(shapely.multipoints(centres).convex_hull) if len(centres) else 0.0
        yield Clearance("floor between the ball and a tip's pit", room, 0.05, more(mechanism.pit_key), ())


def static_clearances(design: Design, conditions: Conditions) -> list[Clearance]:
    """Every clearance of the design, each with the errors set against it."""
    return list(_clearances(design, conditions))


def clearances_hold(design: Design, conditions: Conditions) -> bool:
    """Whether the design has enough of every clearance."""
    return all(clearance.passed for clearance in _clearances(design, conditions))
