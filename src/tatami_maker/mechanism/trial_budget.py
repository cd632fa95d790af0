"""How many trials each case gets: a first batch, then more wherever the verdict is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.outcome import Outcome
from tatami_maker.mechanism.trials import Trial, TrialRunner, wilson_interval
from tatami_maker.mechanism.verdict import PASS_SHARE, CaseResult

FIRST_BATCH = {
    "critical": 20,
    "head-on": 16,
    "turn": 16,
    "four-balls": 12,
    "domino": 12,
    "illegal": 10,
    "illegal-domino": 5,
    "seam": 10,
    "side": 6,
    "domino-side": 4,
    "empty": 4,
    "lift-out": 4,
}
"""Trials for each case before any doubt is known. The cases that fail soonest come first, and get most."""
FURTHER_BATCH = 16
MOST_TRIALS = 64
SURE_SHARE = 0.95
"""A case that seats this share, half way from `PASS_SHARE` to all, gets no further trials."""


@dataclass
class TrialBudget:
    """The trials of one check. With `each` given, every case gets that many, in doubt or not."""

    design: Design
    conditions: Conditions
    seed: int
    cases: Sequence[str]
    each: int | None = None
    ran: dict[str, list[Outcome | None]] = field(init=False)

    def __post_init__(self) -> None:
        self.ran = {case: [] for case in self.cases}
        self._planned = {
            case: first if self.each is None else self.each
            for case, first in FIRST_BATCH.items()
            if case in self.ran
        }

    def result(self, case: str) -> CaseResult:
        """What a case's trials have shown so far."""
        return CaseResult.of(case, self.ran[case])

    def _surely_fails(self, case: str) -> bool:
        """Whether the case fails whatever its remaining planned trials, and any further ones, may show."""
        result, planned = self.result(case), self._planned[case]
        at_best = planned - len(result.missed)
        if (self.each is not None or planned >= MOST_TRIALS) and at_best < PASS_SHARE * planned:
            return True
        if result.unstable or case in ILLEGAL_CASES:
            return result.shortfall() is not None
        return wilson_interval(at_best, planned)[1] < PASS_SHARE

    def _most_doubtful(self) -> str | None:
        """The case on which the verdict hangs. None once any case has surely failed, or all have passed."""
        if self.each is not None or any(map(self._surely_fails, self.ran)):
            return None
        shares = {
            case: 1 - len(self.result(case).missed) / planned
            for case, planned in self._planned.items()
            if planned < MOST_TRIALS
        }
        doubtful = [case for case, share in shares.items() if share < SURE_SHARE]
        return min(doubtful, key=shares.__getitem__, default=None)

    def run(self, runner: TrialRunner, label: str = "simulating", *, fail_fast: bool = False) -> None:
        """Run the trials. With `fail_fast`, stop as soon as the check is sure to fail."""

        def note(trial: Trial) -> bool:
            self.ran[trial.case].append(runner.outcomes[trial])
            return fail_fast and self._surely_fails(trial.case)

        work = label
        while True:
            batch = [
                Trial(self.design, case, self.conditions, self.seed, number)
                for case, planned in self._planned.items()
                for number in range(len(self.ran[case]), planned)
            ]
            runner.run(work, batch, note)
            if (case := self._most_doubtful()) is None:
                return
            self._planned[case] = min(self._planned[case] + FURTHER_BATCH, MOST_TRIALS)
            work = f"{label}: more of {case}, which is in doubt"
