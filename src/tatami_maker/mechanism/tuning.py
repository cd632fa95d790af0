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
from tatami_maker.mechanism.conditions import conditions_for
from tatami_maker.mechanism.diagnosis import diagnose, friction_advice
from tatami_maker.mechanism.optimizer import Effort, Optimizer
from tatami_maker.mechanism.readings import Readings
from tatami_maker.mechanism.reporting.tables import Rows, aligned, millimetres, shown
from tatami_maker.mechanism.scaling import Start, starting_points, users_values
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
    preset: str | None = None  # Whose mechanism the search started from, if not the original's.
    findings: tuple[str, ...] = ()  # Why the original's board fails, each shown by a whole check.

    @property
    def passed(self) -> bool:
        """Whether the design was checked, and works in simulation."""
        return bool(self.after and self.after.passed)

    def changes(self) -> list[tuple[str, Any, Any]]:
        """Each value that differs: its key, and what it was and is. A value that one board lacks is None."""
        old, new = ({"shape": design.shape} | design.settings() for design in (self.original, self.design))
        return [(key, old.get(key), value) for key, value in new.items() if value != old.get(key)]

    def notes(self) -> list[str]:
        """What the user should know before printing the design."""
        old, new = self.original, self.design
        weak = board_of(new).weaknesses()
        if new.shape != old.shape:
            return [
                f"No {old.shape} design that was tried works with these readings, so this design starts from the "
                f"preset {self.preset}. Its parts do not mix with {old.shape} ones.",
                *(f"For the {old.shape} board, {finding}." for finding in self.findings),
                *weak,
            ]
        notes = (
            [f"The mechanism starts from the preset {self.preset}, which worked better."]
            if self.preset
            else []
        )
        if new.pitch != old.pitch:
            notes.append(
                f"These balls need a pitch of {new.pitch:g} mm: new parts will not fit earlier ones."
            )
        return notes + weak

    def advice(self) -> str:
        """What to change when the best design still fails. It names only what a whole check has shown."""
        return "; ".join(self.findings) or "run the tuning to its end to find the cause"

    def rows(self) -> Rows:
        """Before and after: the values that changed, then each case on the user's printer."""
        rows = [["", "before", "after"], *([key, shown(old), shown(new)] for key, old, new in self.changes())]
        if self.before and self.after:
            both = (self.before, self.after)
            for case in self.after.cases:
                counts = [(verdict.cases[case].flush, verdict.cases[case].trials) for verdict in both]
                rows.append([f"{case}, flush", *(f"{n}/{trials}" if trials else "-" for n, trials in counts)])
            lifts = [millimetres(verdict.cases["illegal"].least_lift) or "-" for verdict in both]
            ends = ["passes" if v.passed else "fails" if v.simulated else "does not fit" for v in both]
            rows += [["illegal, least lift", *lifts], ["in simulation", *ends]]
        return rows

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
        return design_to_toml(self.design, aligned(self.rows()) if self.after else UNCHECKED)


class Tuner:
    """One run of `tune`. `best` is always what to return if the run is cut short."""

    def __init__(
        self,
        design: Design,
        readings: Readings,
        errors: Tolerances,
        runner: TrialRunner,
        effort: Effort,
        seed: int,
    ) -> None:
        read = design.parse(readings.changes(design), "a reading")
        for key, value in read.items():
            design.declared()[key].check(key, value)
        self.original, self.measured = design, users_values(design) | read
        self.untuned = design.draft(self.measured)  # The parts as they are, in which a big ball may not fit.
        self.optimizer = Optimizer(conditions_for(self.untuned, errors), runner, effort, seed)
        self.best = Tuning(design, design)

    def passes(self, design: Design) -> bool:
        """Whether a design passes its check on the user's printer."""
        return self.optimizer.verdict(design, fail_fast=True).passed

    def starts(self, board: str) -> list[Start]:
        """The designs of one board to start from."""
        return starting_points(self.original, self.measured, board, self.optimizer.conditions.tolerances)

    def search(self, starts: Sequence[Start]) -> tuple[Start, Design]:
        """The best design found, after its start. Should the search's result fail its check, a start may pass."""
        self.best = Tuning(self.original, starts[0].design, preset=starts[0].preset)
        start = self.optimizer.choose(starts)
        self.best = Tuning(self.original, start.design, preset=start.preset)
        for design in self.optimizer.improve(start.design):
            self.best = replace(self.best, design=design)
        results = [(start, self.best.design), *((each, each.design) for each in (start, *starts))]
        return next((result for result in results if self.passes(result[1])), results[0])

    def _searches(self, boards: Sequence[str]) -> Iterator[tuple[Start, Design]]:
        """Each board in turn. Before leaving its own, the design is tried just as it is."""
        for board in boards:
            if starts := self.starts(board):
                yield self.search(starts)
            if board == self.original.shape and self.passes(self.untuned):
                with suppress(InputError):
                    unchanged = self.original.changed(self.measured)
                    yield Start(unchanged), unchanged

    def run(self, boards: Sequence[str]) -> None:
        """Leave the checked result in `best`, with the cause of any failure."""
        tried = []
        for start, design in self._searches(boards):
            tried.append((start, design))
            if self.passes(design):
                break
        else:
            if not tried:
                cause = (
                    f"no design can be built round {self.untuned.ball.diameter:g} mm balls with these values"
                )
                raise InputError(cause, "use other balls, or start from a preset", field="ball")
            start, design = max(tried, key=lambda result: list(BOARDS).index(result[1].shape))  # The newest.
        before = self.optimizer.verdict(self.untuned, "checking the design as it was")
        self.best = Tuning(self.original, design, before, self.optimizer.verdict(design), start.preset)
        first = tried[0][0].design
        if not self.best.passed:
            self.best = replace(self.best, findings=tuple(diagnose(start.design, self.optimizer)))
        elif first.shape != design.shape and (advice := friction_advice(first, self.optimizer)):
            self.best = replace(self.best, findings=(advice,))


def _boards_to_try(design: Design, ball: float) -> list[str]:
    """The design's own and the later ones. The earlier ones can help only by their presets for other balls."""
    boards, own = list(BOARDS), list(BOARDS).index(design.shape)
    return boards[own:] + (boards[:own] if abs(ball - design.ball.diameter) > _OTHER_BALL else [])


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

    If no design of the same board works, other boards are tried, unless `other_shapes` is false.
    If none works, further checks look for the cause.
    Ctrl-C or `timeout` (seconds) ends the search and returns the best design so far, unchecked.
    The result does not depend on `workers`.
    """
    clock = Deadline(timeout, "tuning")

    def report(status: str) -> None:
        progress(status)
        clock.check()

    errors = readings.widen(tolerances or find_printer("generic").tolerances)
    runner = TrialRunner(report, workers)
    tuner = Tuner(design, readings, errors, runner, effort or Effort(), seed)
    with suppress(KeyboardInterrupt, LimitError), runner:
        tuner.run(_boards_to_try(design, tuner.untuned.ball.diameter) if other_shapes else [design.shape])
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
