"""The check: static clearances, then seeded trials of every case, then whole games if asked."""

from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.printers import Printer, Tolerances, find_printer
from tatami_maker.mechanism.conditions import CASES, ILLEGAL_CASES, Conditions, conditions_for
from tatami_maker.mechanism.physics.clearances import Clearance, parts_fit, static_clearances, wedge_limit
from tatami_maker.mechanism.physics.games import GameResult, play_game
from tatami_maker.mechanism.scaling import eased
from tatami_maker.mechanism.trial_budget import Schedule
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


def _advised(result: CaseResult, clearances: Sequence[Clearance], friction: float) -> CaseResult:
    """The result with its tightest margin, of clearance or friction. One that holds explains no failure."""
    tightest = min((c for c in clearances if result.case in c.cases), key=lambda c: c.slack)
    limit = result.highest_friction
    if tightest.passed and result.shortfall():
        return result
    if tightest.passed and limit is not None and (limit - friction) / _FRICTION_SLACK < tightest.slack:
        return replace(result, nearest=Advice("friction", "lower", f"trials start to fail above {limit:g}"))
    spare = f"{tightest.value - tightest.least:.2f} {tightest.unit} to spare"
    return replace(
        result, nearest=Advice(tightest.parameter, tightest.direction, f"{tightest.name} has {spare}")
    )


def _highest_friction(bench: TrialRunner, trial: Trial, trials: int) -> float | None:
    """The last step of a ladder of the ball's friction on which `trials` trials all succeed.

    The walk starts a little under the wedge formula's limit, where a sound design's own limit lies.
    """

    def survives(rung: int) -> bool:
        conditions = trial.conditions.with_ball_friction(_FRICTIONS[rung])
        batch = [replace(trial, conditions=conditions, number=n) for n in range(trials)]
        return not bench.misses(f"finding the friction limit of {trial.case}", batch, allowed=0)

    rung = min(max(bisect(_FRICTIONS, wedge_limit(trial.design)) - 2, 0), len(_FRICTIONS) - 1)
    if not survives(rung):
        return next((_FRICTIONS[lower] for lower in reversed(range(rung)) if survives(lower)), None)
    while rung + 1 < len(_FRICTIONS) and survives(rung + 1):
        rung += 1
    return _FRICTIONS[rung]


def _verdict(
    schedule: Schedule, clearances: Sequence[Clearance], limits: Mapping[str, float | None]
) -> Verdict:
    conditions = schedule.conditions
    results = {
        case: _advised(
            replace(schedule.result(case), highest_friction=limits.get(case)), clearances, conditions.at_ball
        )
        for case in schedule.ran
    }
    return Verdict(schedule.design, conditions, schedule.seed, clearances, results, asked=schedule.each)


def trial_run(
    design: Design,
    conditions: Conditions,
    bench: TrialRunner,
    label: str,
    *,
    seed: int,
    trials: int | None = None,
    cases: Sequence[str] = tuple(CASES),
    give_up: bool = True,
) -> Verdict:
    """A verdict that passes exactly if `check` does. With `give_up`, it stops as soon as it is sure to fail."""
    clearances = static_clearances(design, conditions)
    schedule = Schedule(design, conditions, seed, cases, trials)
    if all(clearance.passed for clearance in clearances) if give_up else parts_fit(clearances):
        schedule.run(bench, label, give_up=give_up)
    return _verdict(schedule, clearances, {})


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
        raise InputError(
            f"{trials} trials a case is out of range", f"use at most {MAX_TRIALS}", field="trials"
        )
    for case in cases:
        if case not in CASES:
            raise InputError(f"there is no case {case!r}", suggest(case, CASES), field="cases")
    clearances = static_clearances(design, conditions)
    schedule = Schedule(design, conditions, seed, cases, trials)
    limits: dict[str, float | None] = {}
    played: list[GameResult] = []

    def verdict(interrupted: bool) -> Verdict:
        found = replace(_verdict(schedule, clearances, limits), games=tuple(played), interrupted=interrupted)
        if all(clearance.passed for clearance in clearances):
            return found
        opened = eased(design, conditions, depths=True)
        holds = all(clearance.passed for clearance in static_clearances(opened, conditions))
        return replace(found, remedy=found.changes_to(opened)) if holds else found

    if trials == 0 or not parts_fit(clearances):
        return verdict(interrupted=False)
    limited = [
        case for case in schedule.ran if limit_trials and case in limit_cases and case not in ILLEGAL_CASES
    ]
    try:
        with TrialRunner(progress, workers) as bench:
            schedule.run(bench)
            for case in limited:
                limits[case] = _highest_friction(
                    bench, Trial(design, case, conditions, seed, 0), limit_trials
                )
            play = partial(play_game, design, conditions, seed)
            for game in bench.each("playing whole games", play, range(games), _MOVES_IN_A_GAME):
                played.append(game)
    except KeyboardInterrupt:
        raise Interrupted(verdict(interrupted=True)) from None
    return verdict(interrupted=False)
