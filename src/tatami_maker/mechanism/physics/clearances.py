"""Static clearances: what geometry alone says about a design, at the worst of the printer's errors."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.fabrication.printers import Tolerances
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, LEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.ballspace import BallSpace, ball_space
from tatami_maker.solids.geometry import Block

_CROWDED = ("turn", "critical", "domino", "four-balls", "seam")
_LOCATORS = {"clearance.rib": "its rib", "clearance.window": "the back of its window"}


@dataclass(frozen=True)
class Clearance:
    """One measure of a design, the least that it may be, and the parameter that increases it."""

    name: str
    value: float
    least: float
    parameter: str
    direction: str
    cases: tuple[str, ...]  # Those that fail when it is too small.
    unit: str = "mm"
    must_fit: bool = False  # When it is too small, parts overlap and there is nothing to simulate.
    as_printed: bool = False  # It is about what a nozzle makes of the shape, not about the shape as drawn.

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
            f"{self.name}: {self.value:.2f} {self.unit}, needs {self.least:.2f} (limited by {self.parameter})"
        )


def parts_fit(clearances: Iterable[Clearance]) -> bool:
    """Whether no parts overlap, so that there is something to simulate."""
    return all(clearance.passed for clearance in clearances if clearance.must_fit)


def blocking_height(design: Design, ball_error: float = 0.0, foot_error: float = 0.0) -> float:
    """How high the ball holds up one of four level, centred tiles, wherever it is."""
    space = ball_space(design, ball_error, foot_error)
    return float(space.lifts.max(axis=0)[space.inside].min(initial=design.foot.depth))


def wedge_limit(design: Design) -> float:
    """The friction above which a ball between the ridge and a flat floor locks: tan(ridge angle / 2)."""
    return math.tan(math.radians(mechanism_of(design).ridge_angle) / 2)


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
    keys = [key for key in _LOCATORS if key in design.parameters()]
    plays = {key: mechanism_of(design.draft({k: 9 for k in keys if k != key})).play for key in keys}
    return [
        Clearance(
            f"room between a foot and {_LOCATORS[key]}",
            round(play - _squeeze(design, errors), 6),
            0.05,
            key,
            "raise",
            LEGAL_CASES,
            must_fit=True,
        )
        for key, play in plays.items()
    ]


def static_clearances(design: Design, conditions: Conditions) -> list[Clearance]:
    """Every clearance of the design, each with the errors set against it."""
    errors, measured, ball = conditions.tolerances, design.measured, design.ball.diameter
    fat_foot, thin_foot = measured.post_error + errors.foot, measured.post_error - errors.foot
    shape = mechanism_of(design)
    near, _, far, _ = shape.window().bounds
    tight = ball_space(design, errors.ball, fat_foot)
    loose = ball_space(design, -errors.ball, thin_foot)
    on_grid_line = tight.inside & (np.abs(tight.y) < 1e-9)
    squeeze = _squeeze(design, errors)

    beside = shape.foot_section(shape.buttress_top)

    def room(quadrants: list[int], where: np.ndarray) -> float:
        return -float(tight.lifts[quadrants].max(axis=0)[where].min(initial=ball))

    clearances = [
        Clearance(
            "room between the ball and the lid",
            round(design.floor_depth - design.lid.thickness - shape.hump_height - ball - errors.ball, 6),
            0.05,
            "cavity.depth",
            "raise",
            LEGAL_CASES,
            must_fit=True,
        ),
        Clearance(
            "room for the ball beside three seated feet",
            room([1, 2, 3], tight.inside),
            0.0,
            "foot.depth",
            "lower",
            _CROWDED,
            must_fit=True,
        ),
        Clearance(
            "room for the ball to pass a buttress beside two seated feet",
            room([1, 2], on_grid_line),
            0.0,
            "cavity.buttress_depth",
            "lower",
            ("turn", "domino-side"),
        ),
        *foot_clearances(design, errors),
        Clearance(
            "depth of a foot's side against its rib",
            -max(design.foot_underside(*design.foot_span), design.foot_underside(*design.foot_span[::-1])),
            design.rib_depth,
            "foot.depth",
            "raise",
            LEGAL_CASES,
        ),
        Clearance(
            "height to which the ball blocks a fourth foot",
            blocking_height(design, -errors.ball, thin_foot),
            0.8,
            "foot.depth",
            "raise",
            ILLEGAL_CASES,
        ),
        Clearance(
            "how much wider the ball is than a window",
            ball - errors.ball - (far - near) - measured.hole_error - errors.window,
            0.4,
            shape.back_key,
            "lower",
            (),
        ),
        Clearance(
            "wedge angle over the self-locking angle, 2·atan μ",
            shape.ridge_angle - 2 * math.degrees(math.atan(conditions.at_ball)),
            0.0,
            "foot.ridge_angle",
            "raise",
            tuple(case for case in LEGAL_CASES if case != "lift-out"),
            unit="degrees",
        ),
        Clearance(
            "room between a seated foot and a buttress",
            min(beside.distance(block.plan) for block in shape.buttresses()) - squeeze
            if beside.area
            else ball,
            0.05,
            "cavity.buttress_width",
            "lower",
            _CROWDED,
            as_printed=True,
        ),
        Clearance(
            "width of the hump's top",
            min(design.hump.length, design.hump.width) if shape.hump_height else ball,
            design.line_width,
            "hump.width" if design.hump.width < design.hump.length else "hump.length",
            "raise",
            (),
            as_printed=True,
        ),
    ]
    if haunches := shape.haunches():
        clearances.append(
            Clearance(
                "room between the ball and a rib's haunch",
                _distance(tight, haunches[0]) - (ball + errors.ball) / 2,
                0.0,
                "lid.flare_depth",
                "lower",
                _CROWDED,
            )
        )
    if design.pit_depth > design.floor_depth:
        centres = np.column_stack([loose.x[loose.inside], loose.y[loose.inside]])
        to_pit = shape.pit().distance(shapely.multipoints(centres).convex_hull) if len(centres) else 0.0
        clearances.append(
            Clearance("floor between the ball and a tip's pit", to_pit, 0.05, *shape.smaller_pit, ())
        )
    return clearances
