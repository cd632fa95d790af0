"""The check: static clearances, then seeded trials of every case, then whole games if asked."""

import math
from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.printers import Printer, Tolerances, find_printer
from tatami_maker.mechanism.conditions import CASES, ILLEGAL_CASES, Conditions, conditions_for
from tatami_maker.mechanism.physics.clearances import Clearance, clearances_hold, parts_fit, static_clearances
from tatami_maker.mechanism.physics.games import GameResult, play_game
from tatami_maker.mechanism.scaling import with_clearances
from tatami_maker.mechanism.trial_budget import TrialBudget
from tatami_maker.mechanism.trials import Trial, TrialRunner
from tatami_maker.mechanism.verdict import Advice, CaseResult, Verdict
from tatami_maker.support.progress import Progress, silent

MAX_TRIALS = 10_000
_MOVES_IN_A_GAME = 15  # About.
_FRICTIONS = [round(0.05 * step, 2) for step in range(1, 17)]
_FRICTION_SLACK = 0.1  # The margin of friction that counts as 1 on the scale of `Clearance.slack`.


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a check. `verdict` has the trials that had finished, and never passes."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__()
        self.verdict = verdict


def _with_margin(result: CaseResult, clearances: Sequence[Clearance], friction: float) -> CaseResult:
    """The result with its tightest margin, of clearance or friction. One that holds explains no failure."""
    tightest = min((c for c in clearances if result.case in c.cases), key=lambda c: c.slack)
    limit = result.highest_friction
    if tightest.passed and result.shortfall():
        return result
    if tightest.passed and limit is not None and (limit - friction) / _FRICTION_SLACK < tightest.slack:
        return replace(result, nearest=Advice("friction", "lower", f"trials start to fail above {limit:g}"))
    spare = f"{tightest.value - tightest.least:.2f} {tightest.unit} to spare"
    advice = Advice(
        tightest.fix.key, "raise" if tightest.fix.way > 0 else "lower", f"{tightest.name} has {spare}"
    )
    return replace(result, nearest=advice)


def _highest_friction(runner: TrialRunner, trial: Trial, trials: int) -> float | None:
    """The highest of `_FRICTIONS`, at the ball, at which `trials` trials all succeed.

    The search starts a little under the friction at which a ball locks between the ridge and a flat floor.
    """

    def survives(step: int) -> bool:
        conditions = trial.conditions.with_ball_friction(_FRICTIONS[step])
        batch = [replace(trial, conditions=conditions, number=n) for n in range(trials)]
        return not runner.misses(f"finding the friction limit of {trial.case}", batch, allowed=0)

    wedge_limit = math.tan(math.radians(mechanism_of(trial.design).ridge_angle) / 2)
    step = min(max(bisect(_FRICTIONS, wedge_limit) - 2, 0), len(_FRICTIONS) - 1)
    if not survives(step):
        return next((_FRICTIONS[lower] for lower in reversed(range(step)) if survives(lower)), None)
    while step + 1 < len(_FRICTIONS) and survives(step + 1):
        step += 1
    return _FRICTIONS[step]


def _verdict(
    budget: TrialBudget, clearances: Sequence[Clearance], limits: dict[str, float | None]
) -> Verdict:
    results = {}
    for case in budget.ran:
        result = replace(budget.result(case), highest_friction=limits.get(case))
        results[case] = _with_margin(result, clearances, budget.conditions.at_ball)
    return Verdict(budget.design, budget.conditions, budget.seed, clearances, results, asked=budget.each)


def pass_or_fail(
    design: Design,
    conditions: Conditions,
    runner: TrialRunner,
    label: str,
    *,
    seed: int,
    trials: int | None = None,
    cases: Sequence[str] = tuple(CASES),
    fail_fast: bool = True,
) -> Verdict:
    """A verdict that passes exactly if `check` does. With `fail_fast`, it stops as soon as it is sure to fail."""
    clearances = static_clearances(design, conditions)
    budget = TrialBudget(design, conditions, seed, cases, trials)
    if all(clearance.passed for clearance in clearances) if fail_fast else parts_fit(clearances):
        budget.run(runner, label, fail_fast=fail_fast)
    return _verdict(budget, clearances, {})


def check(
    design: Design,
    printer: Printer | None = None,
    progress: Progress = silent,
    *,
    friction: float | None = None,
    tolerances: Tolerances | None = None,
    trials: int | None = None,
    cases: Sequence[str] = tuple(CASES),
    games: int = 0,
    limit_trials: int = 0,
    seed: int = 0,
    workers: int | None = None,
    ball_friction: float | None = None,
    press_speed: float | None = None,
    limit_cases: Collection[str] = tuple(CASES),
) -> Verdict:
    """Test a design's clearances, then simulate it. The result does not depend on `workers`.

    The frictions default to the design's `measured` ones; `friction` alone sets both. Without a `press_speed`,
    in mm/s, each trial draws its own. The errors are `tolerances`, else the printer's, else the generic
    printer's. `trials` is the number for each case: None spends them where the verdict is in doubt, and 0 tests
    the clearances alone. `limit_trials` above 0 also finds, for each legal case among `limit_cases`, the highest
    friction at which that many trials all succeed.
    """
    errors = tolerances or (printer or find_printer("generic")).tolerances
    conditions = conditions_for(
        design, errors, friction=friction, ball_friction=ball_friction, press_speed=press_speed
    )
    if trials is not None and not 0 <= trials <= MAX_TRIALS:
        cause = f"{trials} trials a case is out of range"
        raise InputError(cause, f"use at most {MAX_TRIALS}", field="trials")
    for case in cases:
        if case not in CASES:
            raise InputError(f"there is no case {case!r}", suggest(case, CASES), field="cases")
    clearances = static_clearances(design, conditions)
    budget = TrialBudget(design, conditions, seed, cases, trials)
    limits: dict[str, float | None] = {}
    played: list[GameResult] = []

    def verdict(interrupted: bool) -> Verdict:
        found = replace(_verdict(budget, clearances, limits), games=tuple(played), interrupted=interrupted)
        if all(clearance.passed for clearance in clearances):
            return found
        opened = with_clearances(design, conditions, depths=True)
        return replace(found, remedy=found.changes_to(opened) if clearances_hold(opened, conditions) else {})

    if trials == 0 or not parts_fit(clearances):
        return verdict(interrupted=False)
    try:
        with TrialRunner(progress, workers) as runner:
            budget.run(runner)
            for case in budget.ran:
                if limit_trials and case in limit_cases and case not in ILLEGAL_CASES:
                    first = Trial(design, case, conditions, seed, 0)
                    limits[case] = _highest_friction(runner, first, limit_trials)
            play = partial(play_game, design, conditions, seed)
            for game in runner.each("playing whole games", play, range(games), _MOVES_IN_A_GAME):
                played.append(game)
    except KeyboardInterrupt:
        raise Interrupted(verdict(interrupted=True)) from None
    return verdict(interrupted=False)
