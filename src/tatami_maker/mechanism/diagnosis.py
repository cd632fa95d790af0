"""Why no shape works for a user: each suspect is put right in turn, and the whole check is run again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tatami_maker.design import Design, load_design
from tatami_maker.fabrication.printers import Tolerances
from tatami_maker.mechanism.checker import trial_run
from tatami_maker.mechanism.conditions import conditions_for
from tatami_maker.mechanism.optimizer import ShapeSearch
from tatami_maker.mechanism.readings import friction_of, slide_angle_of
from tatami_maker.mechanism.scaling import makers_values, starts

_LEAST_ANGLE = 11  # Friction 0.19. No lubricant can be counted on for less.
_FINE_LAYERS = 0.1
_FINE_ERROR = 0.08  # A well calibrated printer.
_SAME_BALL = 0.15  # A ball this near to a preset's is that ball.
_STEEL = 7.0  # Any density above this.


@dataclass(frozen=True)
class Diagnosis:
    """Tries changes to what the user has, on the shape that tuning started from."""

    start: Design
    search: ShapeSearch

    @property
    def errors(self) -> Tolerances:
        """The user's printer's."""
        return self.search.conditions.tolerances

    def _passes(self, suspect: str, design: Design, errors: Tolerances) -> bool:
        label, search = f"looking for the cause: {suspect}", self.search
        trials = search.effort.check_trials
        return trial_run(
            design, conditions_for(design, errors), search.bench, label, seed=search.seed, trials=trials
        ).passed

    def friction(self) -> str | None:
        """The slide angle to get under, if there is one at which the shape passes."""
        now = slide_angle_of(self.start.measured.ball_friction)

        def passes(angle: int) -> bool:
            slippery = self.start.changed({"measured.friction": friction_of(angle)})
            return self._passes(f"a slide angle of {angle}°", slippery, self.errors)

        good, bad = _LEAST_ANGLE, math.ceil(now - 0.1)
        if bad <= good or not passes(good):
            return None
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if passes(middle) else (good, middle)
        filament = "" if self.start.material == "PETG" else ", or print in PETG"
        return (
            f"the ball's friction is the cause: at your slide angle of {now:.0f}° the check fails, and at {good}° it "
            f"passes. Get the angle to {good}° or under: rub the feet, the cavities and the balls with wax or dry "
            f"PTFE{filament}. Treat the coupon the same way, then measure the slide angle again"
        )

    def _suspects(self) -> Iterator[tuple[str, dict[str, Any], Tolerances]]:
        """What else the user could change, with the values and the errors that would follow."""
        start, errors = self.start, self.errors
        preset = load_design(start.shape)
        if start.ball.density < _STEEL:
            yield "steel balls of the same size", {"ball.density": preset.ball.density}, errors
        if abs(start.ball.diameter - preset.ball.diameter) > _SAME_BALL:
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
            fine_errors = replace(
                errors, foot=min(errors.foot, _FINE_ERROR), window=min(errors.window, _FINE_ERROR)
            )
            true = {"measured.post_error": 0.0, "measured.hole_error": 0.0}
            yield f"a printer calibrated to within {_FINE_ERROR:g} mm", true, fine_errors

    def findings(self) -> list[str]:
        """A sentence for each change with which the check passes, or one that says what was tried in vain."""
        if friction := self.friction():
            return [friction]
        helps, tried = [], ["less friction"]
        for suspect, changes, errors in self._suspects():
            designs = starts(self.start, makers_values(self.start) | changes, self.start.shape, errors)
            if any(self._passes(suspect, start.design, errors) for start in designs[:2]):
                helps.append(f"the check passes with {suspect}")
            tried.append(suspect)
        return helps or [f"no single change that was tried makes the check pass: {', '.join(tried)}"]
