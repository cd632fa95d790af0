"""Why no design works for a user: each likely cause is removed in turn, and the whole check is run again."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design, load_design
from tatami_maker.fabrication.printers import Tolerances
from tatami_maker.mechanism.conditions import conditions_for
from tatami_maker.mechanism.optimizer import Optimizer
from tatami_maker.mechanism.readings import LEAST_STEEL, friction_of, slide_angle_of
from tatami_maker.mechanism.scaling import starting_points, users_values

_LEAST_ANGLE = 10  # Friction 0.18. No lubricant can be counted on for less.
_FINE_LAYERS = 0.1
_FINE_ERROR = 0.08  # A well calibrated printer.
_NEAR_PRESET = 0.15  # A ball this near to a preset's is that ball.


def _passes(optimizer: Optimizer, change: str, design: Design, errors: Tolerances) -> bool:
    changed = replace(optimizer, conditions=conditions_for(design, errors))
    return changed.verdict(design, f"looking for the cause: {change}", fail_fast=True).passed


def friction_advice(start: Design, optimizer: Optimizer) -> str | None:
    """The slide angle to get under, if there is one. Tuning checks this same start, so it passes there too."""
    now = slide_angle_of(start.measured.ball_friction)

    def passes(angle: int) -> bool:
        slippery = start.changed({"measured.ball_friction": friction_of(angle)})
        return _passes(optimizer, f"a slide angle of {angle}°", slippery, optimizer.conditions.tolerances)

    highest = min(mechanism_of(start).passing_angle, 2 * math.ceil(now / 2 - 0.05) - 2)
    good = next(filter(passes, range(highest, _LEAST_ANGLE - 1, -2)), None)
    if good is None:
        return None
    filament = "" if start.material == "PETG" else ", or print in PETG"
    return (
        f"the ball's friction is the cause: at your slide angle of {now:.3g}° the check fails, and at {good}° it "
        f"passes. Get the angle to {good}° or under: rub the feet, the cavities and the balls with wax or dry "
        f"PTFE{filament}. Treat the coupon the same way, then measure the slide angle again"
    )


def _other_changes(start: Design, errors: Tolerances) -> Iterator[tuple[str, dict[str, Any], Tolerances]]:
    """What else the user could change, with the values and the errors that would follow."""
    preset = load_design(start.shape)
    if start.ball.density < LEAST_STEEL:
        yield "steel balls of the same size", {"ball.density": preset.ball.density}, errors
    if abs(start.ball.diameter - preset.ball.diameter) > _NEAR_PRESET:
        ball = {"ball.diameter": preset.ball.diameter, "ball.density": preset.ball.density}
        yield f"{preset.ball.diameter:g} mm steel balls", ball, errors
    if start.nozzle > preset.nozzle:
        fine = {"nozzle": preset.nozzle, "layer_height": min(start.layer_height, preset.layer_height)}
        yield f"a {preset.nozzle:g} mm nozzle", fine, errors
    if start.layer_height > _FINE_LAYERS:
        layer = preset.layer_height if start.layer_height > preset.layer_height else _FINE_LAYERS
        yield f"{layer:g} mm layers (set layer_height={layer:g})", {"layer_height": layer}, errors
    if errors.ball > _FINE_ERROR:
        yield f"balls sorted to within {_FINE_ERROR:g} mm", {}, replace(errors, ball=_FINE_ERROR)
    if max(errors.foot, errors.window) > _FINE_ERROR:
        finer = replace(errors, foot=min(errors.foot, _FINE_ERROR), window=min(errors.window, _FINE_ERROR))
        unbiased = {"measured.post_error": 0.0, "measured.hole_error": 0.0}
        yield f"a printer calibrated to within {_FINE_ERROR:g} mm", unbiased, finer


def diagnose(start: Design, optimizer: Optimizer) -> list[str]:
    """A sentence for each change with which the check passes, or one that says what was tried in vain."""
    if friction := friction_advice(start, optimizer):
        return [friction]
    helps, tried = [], ["less friction"]
    for change, values, errors in _other_changes(start, optimizer.conditions.tolerances):
        starts = starting_points(start, users_values(start) | values, start.shape, errors)
        if any(_passes(optimizer, change, each.design, errors) for each in starts[:2]):
            helps.append(f"the check passes with {change}")
        tried.append(change)
    return helps or [f"no single change that was tried makes the check pass: {', '.join(tried)}"]
