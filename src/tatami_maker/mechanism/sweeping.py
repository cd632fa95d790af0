"""How the cases fare as one or two parameters vary, and from that a design's working range."""

import csv
import io
import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from tatami_maker.boards.schema import resolve_key
from tatami_maker.design import Design
from tatami_maker.design.storage import every_parameter
from tatami_maker.errors import InputError
from tatami_maker.mechanism.conditions import BASIC_CASES, Conditions
from tatami_maker.mechanism.physics.clearances import parts_fit, static_clearances
from tatami_maker.mechanism.trials import Trial, TrialRunner
from tatami_maker.mechanism.verdict import Advice, CaseResult
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.files import MARK
from tatami_maker.support.progress import Progress, Status, silent

FRICTION, BALL_FRICTION = "measured.friction", "measured.ball_friction"
_SHORT_NAMES = {"friction": FRICTION, "ball_friction": BALL_FRICTION}
SWEPT_CASES = BASIC_CASES[1:]
MAX_POINTS = 41
RANGE_STEPS = {
    "ball.diameter": 0.15,
    "foot.depth": 0.3,
    "foot.ridge_angle": 1.0,
    "foot.flank_angle": 4.0,
    "clearance.rib": 0.05,
    "clearance.back": 0.15,
    "hump.height": 0.2,
    FRICTION: 0.08,
}
"""The parameters of the working range, with steps of about the size by which each might be off."""


@dataclass(frozen=True)
class Axis:
    """A parameter and the values to try."""

    key: str
    values: tuple[float, ...]

    @classmethod
    def parse(cls, text: str) -> "Axis":
        """From `key=from:to` or `key=from:to:points`. The two frictions may leave out `measured.`."""
        name, _, span = text.partition("=")
        parts = span.split(":")
        if len(parts) not in (2, 3):
            fix = "write key=from:to:points, such as friction=0.2:0.5:7"
            raise InputError(f"`vary` {text!r} has no range", fix, field="vary")
        known = every_parameter()
        key = _SHORT_NAMES.get(name.strip().lower().replace("-", "_")) or resolve_key(name, known, "`vary`")
        low, high = sorted(known[key].parse(key, part) for part in parts[:2])
        for end in (low, high):
            known[key].check(key, end)
        points = parts[2].strip() if parts[2:] else "7"
        if not (points.isdecimal() and 2 <= int(points[:9]) <= MAX_POINTS and low < high):
            fix = f"give two different ends and 2 to {MAX_POINTS} points"
            raise InputError(f"`vary` {text!r} is no range", fix, field="vary")
        steps = int(points) - 1
        return cls(key, tuple(round(low + (high - low) * k / steps, 6) for k in range(steps + 1)))

    @property
    def label(self) -> str:
        """What a plot calls it."""
        if self.key in (FRICTION, BALL_FRICTION):
            return self.key.removeprefix("measured.").replace("_", " ")
        unit = every_parameter()[self.key].unit
        return f"{self.key} ({unit})" if unit else self.key


@dataclass(frozen=True)
class SweepPoint:
    """One combination of values. `shares` has, for each case, the share of trials that went as they should."""

    values: tuple[float, ...]
    shares: dict[str, float]
    least_lift: float | None = None
    note: str = ""  # Why it was not simulated, or what else is wrong.


@dataclass(frozen=True)
class Sweep:
    """The points that were finished, the last axis varying fastest."""

    axes: Sequence[Axis]
    points: Sequence[SweepPoint]
    trials: int

    @property
    def complete(self) -> bool:
        """Whether every point was reached."""
        return len(self.points) == math.prod(len(axis.values) for axis in self.axes)

    def to_dict(self) -> dict[str, Any]:
        """The sweep as JSON values. A point that was not simulated has no shares, and a note that says why."""
        return {
            "axes": [{"key": a.key, "label": a.label, "values": list(a.values)} for a in self.axes],
            "cases": list(SWEPT_CASES),
            "trials": self.trials,
            "complete": self.complete,
            "points": [asdict(point) | {"values": list(point.values)} for point in self.points],
        }

    def to_csv(self) -> str:
        """One row for each point."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        keys = [axis.key for axis in self.axes]
        writer.writerow([*keys, "trials", *SWEPT_CASES, "least_lift", "note", "source"])
        for point in self.points:
            shares = (round(point.shares[case], 4) if point.shares else "" for case in SWEPT_CASES)
            lift = "" if point.least_lift is None else round(point.least_lift, 3)
            trials = self.trials if point.shares else 0
            writer.writerow([*point.values, trials, *shares, lift, point.note, MARK])
        return text.getvalue()


def _point(
    base: Design,
    changes: dict[str, float],
    conditions: Conditions,
    trials: int,
    seed: int,
    runner: TrialRunner,
) -> SweepPoint:
    values = tuple(changes.values())
    try:
        design = base.changed(changes)
    except InputError as error:
        return SweepPoint(values, {}, note=str(error))
    if FRICTION in changes:
        conditions = replace(conditions, friction=changes[FRICTION], ball_friction=None)
    conditions = replace(conditions, ball_friction=changes.get(BALL_FRICTION, conditions.ball_friction))
    failed = [clearance for clearance in static_clearances(design, conditions) if not clearance.passed]
    notes = [clearance.describe() for clearance in failed]
    if not parts_fit(failed):
        return SweepPoint(values, {}, note=". ".join(notes))
    batch = [Trial(design, case, conditions, seed, n) for case in SWEPT_CASES for n in range(trials)]
    ran = runner.run("", batch)
    results = {
        case: CaseResult.of(case, ran[place * trials : (place + 1) * trials])
        for place, case in enumerate(SWEPT_CASES)
    }
    if unstable := sum(result.unstable for result in results.values()):
        notes.append(f"{unstable} trials went unstable and count as failures")
    shares = {case: (trials - len(result.missed)) / trials for case, result in results.items()}
    return SweepPoint(values, shares, results["illegal"].least_lift, ". ".join(notes))


def sweep(
    design: Design,
    axes: Sequence[Axis],
    conditions: Conditions,
    progress: Progress = silent,
    *,
    trials: int = 10,
    seed: int = 0,
    timeout: float | None = None,
    workers: int | None = None,
) -> Sweep:
    """Try every combination of the axes' values, with the same seeds at each.

    Ctrl-C or `timeout` (seconds) returns the points finished so far. The result does not depend on `workers`.
    """
    keys = [axis.key for axis in axes]
    if not 1 <= len(keys) <= 2 or len(set(keys)) < len(keys):
        raise InputError(
            "a sweep varies one parameter or two different ones", "give `vary` once or twice", field="vary"
        )
    for key in keys:
        resolve_key(key, design.parameters(), f"`vary`, for a {design.shape} design,")
    clock = Deadline(timeout, "the sweep")
    plan = [dict(zip(keys, values, strict=True)) for values in itertools.product(*(a.values for a in axes))]
    points: list[SweepPoint] = []

    def report(_: str = "") -> None:
        progress(Status(f"sweeping {' and '.join(keys)}", len(points), len(plan)))

    with suppress(KeyboardInterrupt), TrialRunner(report, workers) as runner:
        for changes in plan:
            points.append(_point(design, changes, conditions, trials, seed, runner))
            runner.outcomes.clear()
            report()
            if clock.expired:
                break
    return Sweep(axes, points, trials)


def range_steps(design: Design) -> dict[str, float]:
    """Those of `RANGE_STEPS` that the design has."""
    return {key: step for key, step in RANGE_STEPS.items() if key in design.parameters()}


def range_axes(design: Design, conditions: Conditions, reach: int = 3) -> list[Axis]:
    """For each parameter of the working range, its value and `reach` steps on either side."""
    values, axes = design.values() | {FRICTION: conditions.at_ball}, []
    for key, step in range_steps(design).items():
        around = (round(values[key] + k * step, 6) for k in range(-reach, reach + 1))
        spec = design.parameters()[key]
        axes.append(Axis(key, tuple(value for value in around if spec.low <= value <= spec.high)))
    return axes


def nearest_failure(design: Design, sweeps: Sequence[Sweep], case: str) -> Advice | None:
    """The design parameter that takes the fewest steps to make most of a case's trials fail."""
    failing = []
    for found in sweeps:
        key = found.axes[0].key
        for point in found.points:
            offset = point.values[0] - design.values()[key]
            if key != FRICTION and abs(offset) > 1e-9 and point.shares and point.shares[case] <= 0.5:
                failing.append((round(abs(offset) / RANGE_STEPS[key]), point.shares[case], key, offset))
    if not failing:
        return None
    _, _, key, offset = min(failing)
    value = design.parameters()[key].show(design.values()[key] + offset)
    return Advice(key, "lower" if offset > 0 else "raise", f"half or more of the trials fail at {value}")
