"""Looking for one change with which a design that failed in simulation passes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.mechanism.checker import trial_run
from tatami_maker.mechanism.conditions import MIN_FRICTION, Conditions
from tatami_maker.mechanism.physics.clearances import static_clearances
from tatami_maker.mechanism.sweeping import FRICTION, range_steps
from tatami_maker.mechanism.trials import Trial, TrialRunner
from tatami_maker.mechanism.verdict import Advice, Verdict
from tatami_maker.support.progress import Progress, silent

_STEPS = (2, -2, 4, -4)
_FRICTION_DROPS = (0.05, 0.1, 0.15, 0.2)
_RETRIED = 4  # Missed trials that a change must put right before it earns a whole check.
_WHOLE_CHECKS = (
    2  # For changes of shape. A few missed trials can come right by chance, so most such checks fail.
)

Candidate = tuple[Design, Conditions, Advice]


def with_remedy(verdict: Verdict, progress: Progress = silent, *, workers: int | None = None) -> Verdict:
    """The verdict, its failed cases advised by the first single change with which the same check passes.

    It is unchanged if no case failed, a failed clearance is the known cause, nothing helps, or on Ctrl-C.
    """
    failed = [result for result in verdict.cases.values() if result.failure()]
    if verdict.interrupted or not failed or not all(clearance.passed for clearance in verdict.clearances):
        return verdict
    bench = TrialRunner(progress, workers)
    missed = [(result.case, number) for result in failed for number in result.missed][:_RETRIED]

    def label(advice: Advice) -> str:
        return f"looking for a remedy: {advice.direction} {advice.parameter}"

    def promising(candidate: Candidate) -> bool:
        design, conditions, advice = candidate
        again = [Trial(design, case, conditions, verdict.seed, number) for case, number in missed]
        fits = all(clearance.passed for clearance in static_clearances(design, conditions))
        return fits and not bench.misses(label(advice), again, allowed=0)

    with suppress(KeyboardInterrupt), bench:
        # Friction comes last, as it is the hardest for a maker to change.
        for design, conditions, advice in chain(
            islice(filter(promising, _reshapings(verdict)), _WHOLE_CHECKS), _lubrications(verdict)
        ):
            seed, cases = verdict.seed, tuple(verdict.cases)
            if trial_run(
                design, conditions, bench, label(advice), seed=seed, trials=verdict.asked, cases=cases
            ).passed:
                advised = {result.case: replace(result, nearest=advice) for result in failed}
                return replace(verdict, cases=verdict.cases | advised)
    return verdict


def _reshapings(verdict: Verdict) -> Iterator[Candidate]:
    """Each value of the working range moved either way, the small moves first."""
    design = verdict.design
    for steps in _STEPS:
        for key, step in range_steps(design).items():
            if key not in ("ball.diameter", FRICTION):
                value = round(design.values()[key] + steps * step, 6)
                reason = f"these trials pass at {design.parameters()[key].show(value)}"
                with suppress(InputError):
                    changed = design.changed({key: value})
                    yield changed, verdict.conditions, Advice(key, "raise" if steps > 0 else "lower", reason)


def _lubrications(verdict: Verdict) -> Iterator[Candidate]:
    conditions = verdict.conditions
    name = "friction" if conditions.ball_friction is None else "ball friction"
    for drop in _FRICTION_DROPS:
        if (friction := round(conditions.at_ball - drop, 3)) >= MIN_FRICTION:
            advice = Advice(name, "lower", f"these trials pass at {friction:g}")
            yield verdict.design, conditions.with_ball_friction(friction), advice
