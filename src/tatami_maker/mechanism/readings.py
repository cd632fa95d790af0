"""What a user measures on the coupon, checked for sense and turned into design values."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.boards.coupon_gauges import GAUGE
from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import Tolerances

FITS = ("lid_fit", "latch_fit", "frame_fit", "joint_fit")
LEAST_STEEL = 7.0
"""A ball that is denser than this, in g/cm³, counts as steel."""
_MOST_ERROR = 0.6  # The range of `measured.post_error` and `measured.hole_error`.
_MOST_SCATTER = 0.5  # Between readings of one size; more is a slip of the calipers.


def friction_of(slide_angle: float) -> float:
    """The friction coefficient of a sled that starts to slide at this tilt, in degrees."""
    return round(math.tan(math.radians(slide_angle)), 3)


def slide_angle_of(friction: float) -> float:
    """The tilt, in degrees, at which a sled starts to slide."""
    return math.degrees(math.atan(friction))


def pass_mark(design: Design) -> int:
    """The slide angle up to which tuning passes. For unusual balls, only the design's own friction is known to."""
    mechanism, own = mechanism_of(design), round(slide_angle_of(design.measured.ball_friction))
    smallest, biggest = mechanism.passing_balls
    usual = design.ball.density > LEAST_STEEL and smallest <= design.ball.diameter <= biggest
    return mechanism.passing_angle if usual else min(mechanism.passing_angle, own)


@dataclass(frozen=True)
class Readings:
    """Caliper readings in mm and slide angles in degrees. Anything left out keeps the design's value."""

    ball: Sequence[float] = ()
    post: Sequence[float] = ()
    hole: Sequence[float] = ()
    slide_angle: Sequence[float] = ()
    lid_fit: float | None = None
    joint_fit: float | None = None
    nozzle: float | None = None
    material: str | None = None
    latch_fit: float | None = None
    frame_fit: float | None = None

    def __post_init__(self) -> None:
        gauge = (GAUGE - _MOST_ERROR, GAUGE + _MOST_ERROR)
        drawn = f"it is drawn {GAUGE:g} mm wide; zero the calipers, print at 100% and measure again"
        for name, (low, high), fix in (
            ("ball", (4, 20), "give a diameter of 4 to 20 mm, in mm or as 5/16in"),
            ("post", gauge, drawn),
            ("hole", gauge, drawn),
            ("slide_angle", (3, 50), "give the tilt in degrees, 3 to 50, not the friction"),
        ):
            values, called = getattr(self, name), name.replace("_", " ")
            for value in values:
                if not low <= value <= high:
                    raise InputError(f"the {called} reading {value:g} makes no sense", fix, field=name)
            if name != "slide_angle" and _half_range(values) > _MOST_SCATTER / 2:
                raise InputError(
                    f"the {called} readings run from {min(values):g} to {max(values):g} mm, too far apart to be "
                    "of one size",
                    "measure again",
                    field=name,
                )

    def changes(self, design: Design) -> dict[str, float | str]:
        """The design values that the readings give. The sled says nothing of plastic on plastic."""
        found, keys = {"nozzle": self.nozzle}, board_of(design).coupon_type.fits
        for name in FITS:
            if name in keys:
                found[keys[name]] = getattr(self, name)
            elif getattr(self, name) is not None:
                cause = f"a {design.shape} board has no {name.replace('_', ' ')}"
                raise InputError(cause, f"leave out `{name}`", field=name)
        if self.ball:
            found["ball.diameter"] = statistics.mean(self.ball)
        if self.post:
            found["measured.post_error"] = statistics.mean(self.post) - GAUGE
        if self.hole:
            found["measured.hole_error"] = statistics.mean(self.hole) - GAUGE
        if self.slide_angle:
            found["measured.ball_friction"] = friction_of(statistics.mean(self.slide_angle))
        numbers = {key: round(value, 3) for key, value in found.items() if value is not None}
        return {**numbers, "material": self.material} if self.material else {**numbers}

    def widen(self, tolerances: Tolerances) -> Tolerances:
        """The printer's errors, made larger where the readings scatter more than they allow."""
        return replace(
            tolerances,
            foot=max(tolerances.foot, _half_range(self.post)),
            window=max(tolerances.window, _half_range(self.hole)),
            ball=max(tolerances.ball, _half_range(self.ball)),
        )


def _half_range(values: Sequence[float]) -> float:
    return round((max(values) - min(values)) / 2, 3) if values else 0.0
