"""Looking for a change with which a design that failed its check passes it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.mechanism.checker import pass_or_fail
from tatami_maker.mechanism.conditions import MIN_FRICTION, Conditions
from tatami_maker.mechanism.physics.clearances import clearances_hold
from tatami_maker.mechanism.sweeping import FRICTION, range_steps
from tatami_maker.mechanism.trials import Trial, TrialRunner
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.progress import Progress, silent

_STEPS = (2, -2, 4, -4)
_FRICTION_DROPS = (0.05, 0.1, 0.15, 0.2)
_RETRIED = 4  # Missed trials that a change must put right before it gets a whole check.
_WHOLE_CHECKS = 2  # Of changed designs. A few missed trials can come right by chance, so most of these fail.
_LABEL = "looking for a remedy"


def with_remedy(verdict: Verdict, progress: Progress = silent, *, workers: int | None = None) -> Verdict:
    """The verdict, with the first change found with which the whole check passes, or with none.

    After Ctrl-C it is returned as it was.
    """
    holds = all(clearance.passed for clearance in verdict.clearances)
    failed = [result for result in verdict.cases.values() if result.shortfall()]
    if verdict.interrupted or (holds and not failed):
        return verdict
    runner = TrialRunner(progress, workers)
    missed = [(result.case, number) for result in failed for number in result.missed][:_RETRIED]

    def promising(design: Design) -> bool:
        again = [Trial(design, case, verdict.conditions, verdict.seed, number) for case, number in missed]
        return clearances_hold(design, verdict.conditions) and not runner.misses(_LABEL, again, allowed=0)

    def passes(design: Design, conditions: Conditions) -> bool:
        same: dict[str, Any] = {
            "seed": verdict.seed,
            "trials": verdict.asked or None,
            "cases": tuple(verdict.cases),
        }
        return pass_or_fail(design, conditions, runner, _LABEL, **same).passed

    designs = chain(
        [verdict.design.changed(verdict.remedy)] if verdict.remedy else [],
        islice(filter(promising, _variations(verdict.design)), _WHOLE_CHECKS if holds else 0),
    )
    with suppress(KeyboardInterrupt), runner:
        for design in designs:
            if passes(design, verdict.conditions):
                return replace(verdict, remedy=verdict.changes_to(design), remedy_simulated=True)
        # Friction comes last, as it is the hardest for a maker to change.
        for friction in (round(verdict.conditions.at_ball - drop, 3) for drop in _FRICTION_DROPS):
            if friction >= MIN_FRICTION and passes(
                verdict.design, verdict.conditions.with_ball_friction(friction)
            ):
                return replace(verdict, remedy={}, passing_friction=friction)
        return replace(verdict, remedy={})
    return verdict


def _variations(design: Design) -> Iterator[Design]:
    """The design with each value of the working range moved either way, the small moves first."""
    for steps in _STEPS:
        for key, step in range_steps(design).items():
            if key not in ("ball.diameter", FRICTION):
                with suppress(InputError):
                    yield design.changed({key: round(design.values()[key] + steps * step, 6)})
