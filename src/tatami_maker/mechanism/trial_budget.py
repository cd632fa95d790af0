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


def _surely_fails(result: CaseResult, planned: int) -> bool:
    """Whether the case fails whatever its remaining planned trials, and any further ones, may show."""
    if result.unstable or result.case in ILLEGAL_CASES:
        return result.shortfall() is not None
    at_best = planned - len(result.missed)
    return wilson_interval(at_best, planned)[1] < PASS_SHARE


@dataclass
class Schedule:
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

    def _lost(self, case: str) -> bool:
        result, planned = self.result(case), self._planned[case]
        is_final = self.each is not None or planned >= MOST_TRIALS
        too_few = is_final and planned - len(result.missed) < PASS_SHARE * planned
        return too_few or _surely_fails(result, planned)

    def _most_doubtful(self) -> str | None:
        """The case on which the verdict hangs. None once any case has surely failed, or all have passed."""
        if self.each is not None or any(map(self._lost, self.ran)):
            return None
        shares = {
            case: 1 - len(self.result(case).missed) / planned
            for case, planned in self._planned.items()
            if planned < MOST_TRIALS
        }
        return min(
            (case for case in shares if shares[case] < SURE_SHARE), key=shares.__getitem__, default=None
        )

    def run(self, bench: TrialRunner, label: str = "simulating", *, give_up: bool = False) -> None:
        """Run the trials. With `give_up`, stop as soon as the check is sure to fail."""

        def note(trial: Trial) -> bool:
            self.ran[trial.case].append(bench.outcomes[trial])
            return give_up and self._lost(trial.case)

        work = label
        while True:
            batch = [
                Trial(self.design, case, self.conditions, self.seed, number)
                for case, planned in self._planned.items()
                for number in range(len(self.ran[case]), planned)
            ]
            bench.run(work, batch, note)
            if (case := self._most_doubtful()) is None:
                return
            self._planned[case] = min(self._planned[case] + FURTHER_BATCH, MOST_TRIALS)
            work = f"{label}: more of {case}, which is in doubt"
