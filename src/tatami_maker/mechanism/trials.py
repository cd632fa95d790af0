"""Running seeded trials on every core, and the statistics of one case."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.cases import is_ordinary_press, trial_scene
from tatami_maker.mechanism.physics.outcome import LEAST_LIFT, ORDINARY_LIFT, Outcome
from tatami_maker.support.progress import Progress, Status, silent

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Trial:
    """All that decides one trial."""

    design: Design
    case: str
    conditions: Conditions
    seed: int
    number: int

    def run(self) -> Outcome | None:
        """What happened, or None if the simulation went unstable."""
        from tatami_maker.mechanism.physics.simulation import UnstableError, simulate  # Loads MuJoCo.

        try:
            return simulate(trial_scene(self.design, self.case, self.conditions, self.seed, self.number))
        except UnstableError:
            return None


class TrialRunner(AbstractContextManager["TrialRunner"]):
    """Runs trials on several workers and reports its progress. No trial is run twice.

    What it returns never depends on the number of `workers`. Leaving the `with` block ends them.
    """

    def __init__(self, progress: Progress = silent, workers: int | None = None) -> None:
        from tatami_maker.support.workers import Pool  # A static check needs none.

        self._progress, self._workers = progress, Pool(workers)
        self.outcomes: dict[Trial, Outcome | None] = {}

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    def each(
        self, label: str, work: Callable[[T], R], items: Sequence[T], trials_each: int = 1
    ) -> Iterator[R]:
        """The results of `work`, which can be pickled, in the order of the items."""
        done = 0

        def report() -> None:
            self._progress(Status(label, done, len(items)))

        for result in self._workers.map(work, items, report, trials_each):
            done += 1
            yield result
            report()

    def run(
        self, label: str, trials: Sequence[Trial], enough: Callable[[Trial], bool] = lambda trial: False
    ) -> list[Outcome | None]:
        """The trials' outcomes, up to the first trial after which there are `enough`."""
        new = [trial for trial in dict.fromkeys(trials) if trial not in self.outcomes]
        results = self.each(label, Trial.run, new)
        ran = []
        for trial in trials:
            if trial not in self.outcomes:
                self.outcomes[trial] = next(results)
            ran.append(self.outcomes[trial])
            if enough(trial):
                return ran
        next(results, None)  # Reports the last one as done.
        return ran

    def misses(self, label: str, trials: Sequence[Trial], allowed: int | None = None) -> int:
        """How many of the trials go wrong. Counting stops at one more than `allowed`."""
        missed = 0

        def too_many(trial: Trial) -> bool:
            nonlocal missed
            missed += not is_correct(trial.case, self.outcomes[trial], trial.number)
            return allowed is not None and missed > allowed

        self.run(label, trials, too_many)
        return missed


def is_correct(case: str, outcome: Outcome | None, number: int) -> bool:
    """A legal move ends flush. An illegal one keeps a corner raised throughout, and more so after an ordinary press."""
    if outcome is None:
        return False
    if case not in ILLEGAL_CASES:
        return outcome.flush
    return outcome.least_lift >= LEAST_LIFT and (
        not is_ordinary_press(number) or outcome.lift >= ORDINARY_LIFT
    )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a share."""
    if not trials:
        return 0.0, 1.0
    z = 1.959964
    middle = (successes + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return max(0.0, middle - half), min(1.0, middle + half)
