"""The search for a design with margin: CMA-ES, with most of the trials spent on the designs that may win."""

import math
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.mechanism.checker import pass_or_fail
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, MAX_FRICTION, Conditions
from tatami_maker.mechanism.physics.clearances import static_clearances
from tatami_maker.mechanism.readings import friction_of
from tatami_maker.mechanism.scaling import Start, printed_blocking_height, reshaped, within_range
from tatami_maker.mechanism.trials import Trial, TrialRunner, is_correct
from tatami_maker.mechanism.verdict import Verdict

MARGIN = 0.05
"""How far above the measured friction a design must work for the search to stop: about 2.5° of slide angle."""

_MIX = ("critical", "head-on", "illegal", "turn", "critical", "domino", "four-balls", "lift-out")
_BLOCK_STEP = 0.08  # The first step in the blocking height, in mm.
_SEARCH_SEEDS = 1_000_000  # Searching uses seeds from here up, so that the checks' seeds are fresh.
_FRICTION_STEP = 0.03
_LEAST_FRICTION = 0.15  # If a design fails even here, friction is not what is wrong with it.
_FEW_MISSES = 1 / 32
_TIE = 0.03  # Losses nearer than this differ by force alone, or by luck.
_FORCE_LOSS = 0.005  # For each newton: between designs that never miss, the easier press wins.
# A loss is below 1 for a design that had all its trials, and then in these bands, which only keep the order.
_DROPPED, _TOO_TIGHT, _UNBUILDABLE = 1.0, 3.0, 1e6


@dataclass(frozen=True)
class Effort:
    """How much to simulate, at most. Trials are for each candidate; `check_trials` is as in `check`."""

    rounds: int = 8
    population: int = 10
    trials: int = 16
    final_trials: int = 48
    check_trials: int | None = None


@dataclass(frozen=True)
class Optimizer:
    """Compares designs under the user's conditions. Within one batch, every design meets the same errors and hands."""

    conditions: Conditions
    runner: TrialRunner
    effort: Effort
    seed: int

    @property
    def _goal(self) -> float:
        return round(min(self.conditions.at_ball + MARGIN, MAX_FRICTION), 3)

    def verdict(
        self, design: Design, label: str = "checking on fresh seeds", *, fail_fast: bool = False
    ) -> Verdict:
        """The whole check of a design, on seeds that the search never uses."""
        seed, trials = self.seed, self.effort.check_trials
        return pass_or_fail(
            design, self.conditions, self.runner, label, seed=seed, trials=trials, fail_fast=fail_fast
        )

    def _trials(self, design: Design, friction: float, batch: int, count: int) -> list[Trial]:
        stressed, seen, trials = replace(self.conditions, ball_friction=friction), Counter[str](), []
        seed = _SEARCH_SEEDS + 1000 * self.seed + batch
        for case in islice(cycle(_MIX), count):
            # Low friction is the hard side of an illegal move, so that one is tried at the real value.
            conditions = self.conditions if case in ILLEGAL_CASES else stressed
            trials.append(Trial(design, case, conditions, seed, batch + seen[case]))
            seen[case] += 1
        return trials

    def _shortfall(self, design: Design) -> float:
        return sum(max(0.0, -clearance.slack) for clearance in static_clearances(design, self.conditions))

    def _loss(self, trials: Sequence[Trial]) -> float:
        """The share of the trials that went wrong, plus a little for force."""
        lost = 0.0
        for trial in trials:
            outcome = self.runner.outcomes[trial]
            right = outcome is not None and is_correct(trial.case, outcome, trial.number)
            lost += _FORCE_LOSS * outcome.force if outcome and right else 1
        return lost / len(trials)

    def race(
        self, label: str, designs: Sequence[Design | None], friction: float, batch: int, count: int
    ) -> list[float]:
        """Each design's loss. All get the first third of the trials, and only the better half the rest."""
        shortfalls = {design: self._shortfall(design) for design in designs if design}
        losses = {design: _TOO_TIGHT + short for design, short in shortfalls.items() if short}
        plans = {d: self._trials(d, friction, batch, count) for d, short in shortfalls.items() if not short}
        first = math.ceil(count / 3)
        self.runner.run(label, [trial for plan in plans.values() for trial in plan[:first]])
        losses |= {design: _DROPPED + self._loss(plan[:first]) for design, plan in plans.items()}
        better = sorted(plans, key=lambda design: round(losses[design] * first))[: max(2, len(designs) // 2)]
        self.runner.run(f"{label}, the better half", [trial for d in better for trial in plans[d][first:]])
        losses |= {design: self._loss(plans[design]) for design in better}
        return [losses[design] if design else _UNBUILDABLE for design in designs]

    def has_margin(self, design: Design, batch: int = 0) -> bool:
        """Whether a design hardly ever misses, even at `MARGIN` above the user's friction."""
        trials = self._trials(design, self._goal, batch, self.effort.final_trials)
        most = int(_FEW_MISSES * len(trials))
        return not self._shortfall(design) and self.runner.misses("trying its margin", trials, most) <= most

    def choose(self, starts: Sequence[Start]) -> Start:
        """The start that works best. A tie goes to the earlier."""
        if len(starts) == 1 or self.has_margin(starts[0].design):
            return starts[0]
        designs, count = [start.design for start in starts], 2 * self.effort.trials
        losses = self.race("comparing designs to start from", designs, self.conditions.at_ball, 0, count)
        return next(start for start, loss in zip(starts, losses, strict=True) if loss <= min(losses) + _TIE)

    def _working_friction(self, start: Design) -> float:
        """The highest friction, up to the goal, at which the start mostly works. Above it the ranking is noise."""
        friction, allowed = self._goal, self.effort.trials // 3
        while friction > _LEAST_FRICTION and not self._shortfall(start):
            trials = self._trials(start, friction, 0, self.effort.trials)
            if self.runner.misses("finding where the design works", trials, allowed) <= allowed:
                break
            friction = round(friction - _FRICTION_STEP, 3)
        return friction

    def improve(self, start: Design) -> Iterator[Design]:
        """The best design so far, after each round. It stops early at one that has margin."""
        effort = self.effort
        hopeless = self.conditions.at_ball > friction_of(mechanism_of(start).hopeless_angle)
        if hopeless or not effort.rounds or self.has_margin(start):
            return
        with warnings.catch_warnings(action="ignore"):
            import cma

        rng = np.random.default_rng(self.seed)
        options: dict[str, Any] = {"popsize": effort.population, "verbose": -9, "seed": math.nan}
        options["randn"] = lambda *size: rng.standard_normal(size)
        strategy = cma.CMAEvolutionStrategy([0.0] * (len(mechanism_of(start).tuning_steps) + 1), 1.0, options)
        best, friction = start, self._working_friction(start)
        for number in range(1, effort.rounds + 1):
            points = strategy.ask()
            designs = [_candidate(start, point) for point in points]
            label = f"searching, round {number} of {effort.rounds}"
            losses = self.race(label, designs, friction, number, effort.trials)
            strategy.tell(points, losses)
            if min(losses) < _DROPPED:
                yield (best := designs[losses.index(min(losses))] or best)
            if min(losses) < _TIE:
                if friction == self._goal and self.has_margin(best, effort.rounds + number):
                    return
                friction = min(round(friction + _FRICTION_STEP, 3), self._goal)

        # One lucky round must not decide: the finalists meet again on more trials, and a tie keeps the start.
        mean = _candidate(start, strategy.result.xfavorite)
        finalists = [design for design in dict.fromkeys([start, mean, best]) if design]
        friction, batch = max(friction, self.conditions.at_ball), 2 * effort.rounds + 1
        losses = self.race("comparing the finalists", finalists, friction, batch, effort.final_trials)
        yield finalists[losses.index(min(losses))]


def _candidate(start: Design, point: Sequence[float]) -> Design | None:
    """The design at a point of the search, whose last coordinate is the blocking height."""
    values, steps = start.values(), mechanism_of(start).tuning_steps
    changes = {
        key: within_range(start, key, values[key] + step * float(x))
        for (key, step), x in zip(steps.items(), point[:-1], strict=True)
    }
    try:
        return reshaped(start, changes, printed_blocking_height(start) + _BLOCK_STEP * float(point[-1]))
    except InputError:
        return None
