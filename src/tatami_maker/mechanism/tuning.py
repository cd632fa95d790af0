"""Fitting a design to one printer and one bag of balls."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.boards.registry import BOARDS
from tatami_maker.design import Design, design_to_toml
from tatami_maker.errors import CheckError, InputError, LimitError
from tatami_maker.fabrication.printers import Tolerances, find_printer
from tatami_maker.mechanism.checker import trial_run
from tatami_maker.mechanism.conditions import conditions_for
from tatami_maker.mechanism.diagnosis import Diagnosis
from tatami_maker.mechanism.optimizer import Effort, ShapeSearch
from tatami_maker.mechanism.readings import Readings
from tatami_maker.mechanism.reporting.tables import aligned, tuning_rows
from tatami_maker.mechanism.scaling import Start, makers_values, starts
from tatami_maker.mechanism.trials import TrialRunner
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support import files
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

UNCHECKED = "The search was cut short: this design has not been checked."
_OTHER_BALL = 0.5  # A difference in diameter, in mm, that is more than one make of a ball against another.


@dataclass(frozen=True)
class Tuning:
    """The best design found. A search that was cut short has no verdicts."""

    original: Design
    design: Design
    before: Verdict | None = None
    after: Verdict | None = None
    preset: str | None = None  # Whose shape the search started from, if not the original's.
    findings: tuple[str, ...] = ()  # Why the original's generation fails, each shown by a whole check.

    @property
    def passed(self) -> bool:
        """Whether the design was checked, and works in simulation."""
        return bool(self.after and self.after.passed)

    def changes(self) -> list[tuple[str, Any, Any]]:
        """Each value that differs: its key, and what it was and is. A value that one shape lacks is None."""
        old, new = ({"shape": design.shape} | design.settings() for design in (self.original, self.design))
        return [(key, old.get(key), value) for key, value in new.items() if value != old.get(key)]

    def notes(self) -> list[str]:
        """What the user should know before printing the design."""
        old, new = self.original, self.design
        weak = board_of(new).weaknesses()
        if new.shape != old.shape:
            return [
                f"No {old.shape} shape that was tried works with these readings, so this design starts from the "
                f"preset {self.preset}. Its parts do not mix with {old.shape} ones.",
                *(f"For the {old.shape} shape, {finding}." for finding in self.findings),
                *weak,
            ]
        notes = (
            [f"The shape starts from the preset {self.preset}, which worked better."] if self.preset else []
        )
        if new.pitch != old.pitch:
            notes.append(
                f"These balls need a pitch of {new.pitch:g} mm: new parts will not fit earlier ones."
            )
        return notes + weak

    def advice(self) -> str:
        """What to change when the best design still fails. It names only what a whole check has shown."""
        return "; ".join(self.findings) or "run the tuning to its end to find the cause"

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        before, after = (verdict.to_dict() if verdict else None for verdict in (self.before, self.after))
        return {
            "passed": self.passed,
            "design": self.design.to_dict(),
            "before": before,
            "after": after,
            "changes": [{"key": key, "before": old, "after": new} for key, old, new in self.changes()],
            "preset": self.preset,
            "notes": self.notes() if self.passed else [],
            "advice": self.advice() if self.after and not self.passed else None,
        }

    def to_toml(self) -> str:
        """The design file, with the table of before and after as a comment."""
        return design_to_toml(self.design, aligned(tuning_rows(self)) if self.after else UNCHECKED)


@dataclass(frozen=True)
class Attempt:
    """The end of the search in one generation: where it started, and the design that it came to."""

    start: Start
    design: Design
    passed: bool


class Tuner:
    """One run of `tune`. `best` is always what to return if the run is cut short."""

    def __init__(
        self,
        design: Design,
        readings: Readings,
        errors: Tolerances,
        bench: TrialRunner,
        effort: Effort,
        seed: int,
    ) -> None:
        read = design.parse(
            readings.changes() | {"ball.diameter": readings.ball_diameter(design)}, "a reading"
        )
        for key, value in read.items():
            design.declared()[key].check(key, value)
        self.original, self.maker = design, makers_values(design) | read
        self.untuned = design.draft(
            self.maker
        )  # The parts as they are, which a big ball may not even fit in.
        self.search = ShapeSearch(conditions_for(self.untuned, errors), bench, effort, seed)
        self.best = Tuning(design, design)

    def verdict(
        self, design: Design, label: str = "checking on fresh seeds", *, give_up: bool = False
    ) -> Verdict:
        """The check of a design on the user's printer."""
        search = self.search
        trials = search.effort.check_trials
        return trial_run(
            design, search.conditions, search.bench, label, seed=search.seed, trials=trials, give_up=give_up
        )

    def starts(self, shape: str) -> list[Start]:
        """The designs of one generation to start from."""
        return starts(self.original, self.maker, shape, self.search.conditions.tolerances)

    def attempt(self, found: Sequence[Start]) -> Attempt:
        """Search from the best of the starts. Should the result fail its check, each start gets one too."""
        self.best = Tuning(self.original, found[0].design, preset=found[0].preset)
        start = self.search.choose(found)
        self.best = Tuning(self.original, start.design, preset=start.preset)
        for design in self.search.improve(start.design):
            self.best = replace(self.best, design=design)
        for origin, design in [(start, self.best.design), *((each, each.design) for each in (start, *found))]:
            if self.verdict(design, give_up=True).passed:
                return Attempt(origin, design, passed=True)
        return Attempt(start, self.best.design, passed=False)

    def _attempts(self, shapes: Sequence[str]) -> Iterator[Attempt]:
        """Each generation in turn. Before leaving its own, the design is tried just as it is."""
        for shape in shapes:
            if found := self.starts(shape):
                yield self.attempt(found)
            if shape == self.original.shape and self.verdict(self.untuned, give_up=True).passed:
                with suppress(InputError):
                    as_it_is = self.original.changed(self.maker)
                    yield Attempt(Start(as_it_is), as_it_is, passed=True)

    def run(self, shapes: Sequence[str]) -> None:
        """Leave the checked result in `best`, with the cause of any failure."""
        attempts: list[Attempt] = []
        for attempt in self._attempts(shapes):
            attempts.append(attempt)
            if attempt.passed:
                break
        if not attempts:
            cause = f"no shape can be built round {self.untuned.ball.diameter:g} mm balls with these values"
            raise InputError(cause, "use other balls, or start from a preset", field="ball")
        first, last, search = attempts[0], attempts[-1], self.search
        if not last.passed:  # The newest generation is the one to advise on.
            last = max(attempts, key=lambda attempt: list(BOARDS).index(attempt.design.shape))
        before = self.verdict(self.untuned, "checking the design as it was")
        self.best = Tuning(self.original, last.design, before, self.verdict(last.design), last.start.preset)
        if not last.passed:
            findings = Diagnosis(last.start.design, search).findings()
        elif first.design.shape != last.design.shape and (
            friction := Diagnosis(first.start.design, search).friction()
        ):
            findings = [friction]
        else:
            return
        self.best = replace(self.best, findings=tuple(findings))


def _generations(design: Design, readings: Readings) -> list[str]:
    """The design's own and the later ones. The earlier ones can help only by their presets for other balls."""
    shapes, own = list(BOARDS), list(BOARDS).index(design.shape)
    other_ball = abs(readings.ball_diameter(design) - design.ball.diameter) > _OTHER_BALL
    return shapes[own:] + (shapes[:own] if other_ball else [])


def tune(
    design: Design,
    readings: Readings,
    progress: Progress = silent,
    *,
    tolerances: Tolerances | None = None,
    effort: Effort | None = None,
    seed: int = 0,
    timeout: float | None = None,
    workers: int | None = None,
    other_shapes: bool = True,
) -> Tuning:
    """Search for a tolerant design for these readings, then check it and the original on fresh seeds.

    If no shape of the design's generation works, others are tried, unless `other_shapes` is false.
    If none works, further checks look for the cause.
    Ctrl-C or `timeout` (seconds) ends the search and returns the best design so far, unchecked.
    The result does not depend on `workers`.
    """
    clock = Deadline(timeout, "tuning")

    def report(status: str) -> None:
        progress(status)
        clock.check()

    errors = readings.widen(tolerances or find_printer("generic").tolerances)
    shapes = _generations(design, readings) if other_shapes else [design.shape]
    bench = TrialRunner(report, workers)
    tuner = Tuner(design, readings, errors, bench, effort or Effort(), seed)
    with suppress(KeyboardInterrupt, LimitError), bench:
        tuner.run(shapes)
    return tuner.best


def write_tuning(tuning: Tuning, path: str | Path, *, overwrite: bool = False) -> Path:
    """Save a tuned design, and return where. One that failed its check raises `CheckError` instead.

    One that was cut short never takes the place of a file: if `path` exists, it goes to NAME.unchecked.toml.
    """
    target = Path(path)
    if tuning.after and not tuning.passed:
        raise CheckError(
            f"no design that was tried works in simulation ({tuning.after.failures[0]}), so nothing was written",
            tuning.advice(),
        )
    if tuning.passed:
        return files.write_file(target, tuning.to_toml(), overwrite=overwrite, kind="design")
    if target.exists():
        target = target.with_suffix(".unchecked.toml")
    return files.write_file(target, tuning.to_toml(), kind="design")
