"""Which of the balls that people can buy work, each in a design tuned to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.design import Design
from tatami_maker.fabrication.printers import Tolerances, find_printer
from tatami_maker.mechanism.optimizer import Effort
from tatami_maker.mechanism.readings import Readings
from tatami_maker.mechanism.reporting.tables import Rows, millimetres
from tatami_maker.mechanism.trials import TrialRunner
from tatami_maker.mechanism.tuning import Tuner
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.progress import Progress, Status, silent

STEEL, GLASS, AIRSOFT = 7.85, 2.5, 1.8


@dataclass(frozen=True)
class BallKind:
    """A ball as it is sold, with the diameter that it really has, in mm, and its density, in g/cm³."""

    name: str
    diameter: float
    density: float


BALLS = (
    BallKind("4.5 mm steel BB", 4.4, STEEL),
    BallKind("5 mm steel", 5.0, STEEL),
    BallKind("6 mm airsoft", 5.95, AIRSOFT),
    BallKind("6 mm steel", 6.0, STEEL),
    BallKind("1/4 in steel", 6.35, STEEL),
    BallKind("7 mm steel", 7.0, STEEL),
    BallKind("5/16 in steel", 7.9375, STEEL),
    BallKind("8 mm steel", 8.0, STEEL),
    BallKind("3/8 in steel", 9.525, STEEL),
    BallKind("10 mm steel", 10.0, STEEL),
    BallKind("12 mm steel", 12.0, STEEL),
    BallKind("14 mm glass marble", 14.0, GLASS),
    BallKind("16 mm glass marble", 16.0, GLASS),
)


@dataclass(frozen=True)
class BallResult:
    """The verdict on the best design that tuning found for a ball."""

    ball: BallKind
    verdict: Verdict

    @property
    def fault(self) -> str | None:
        """The first thing that is wrong, without advice."""
        too_tight = (
            f"{c.name} is {c.value:.2f} {c.unit}, not {c.least:.2f}"
            for c in self.verdict.clearances
            if not c.passed
        )
        shortfalls = (result.shortfall() for result in self.verdict.cases.values())
        return next(
            filter(None, [*too_tight, *shortfalls, *board_of(self.verdict.design).weaknesses()]), None
        )

    @property
    def works(self) -> bool:
        """Whether the design passes its check, and the strength calculations."""
        return self.verdict.passed and not self.fault

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        design, (worked, tried) = self.verdict.design, self.verdict.legal_moves
        return vars(self.ball) | {
            "works": self.works,
            "pitch": design.pitch,
            "board_height": design.board_height,
            "legal_trials": tried,
            "flush": worked,
            "least_lift": self.verdict.cases["illegal"].to_dict()["least_lift"],
            "fault": self.fault,
        }


def ball_rows(results: Sequence[BallResult]) -> Rows:
    """A header, then one row for each ball."""
    rows = [["ball", "in simulation", "pitch", "board", "legal moves", "least lift", "what fails"]]
    for result in results:
        verdict, (worked, tried) = result.verdict, result.verdict.legal_moves
        sizes = [f"{size:g} mm" for size in (verdict.design.pitch, verdict.design.board_height)]
        figures = [f"{worked}/{tried}" if tried else "", millimetres(verdict.cases["illegal"].least_lift)]
        rows.append(
            [result.ball.name, "works" if result.works else "fails", *sizes, *figures, result.fault or ""]
        )
    return rows


def try_balls(
    design: Design,
    balls: Sequence[BallKind] = BALLS,
    progress: Progress = silent,
    *,
    tolerances: Tolerances | None = None,
    effort: Effort | None = None,
    seed: int = 0,
    workers: int | None = None,
) -> list[BallResult]:
    """Fit the design to each ball, within its own board. Ctrl-C returns the balls that are finished.

    A ball gets the search only if no design that is just scaled to it passes the check.
    """
    results: list[BallResult] = []
    errors = tolerances or find_printer("generic").tolerances

    def report(_: str) -> None:
        progress(Status(f"trying {balls[len(results)].name}", len(results), len(balls)))

    with suppress(KeyboardInterrupt), TrialRunner(report, workers) as runner:
        for ball in balls:
            weighed = design.changed({"ball.density": ball.density})
            tuner = Tuner(weighed, Readings(ball=[ball.diameter]), errors, runner, effort or Effort(), seed)
            starts = tuner.starts(design.shape)
            best = next((start.design for start in starts if tuner.passes(start.design)), None)
            if best is None and starts:
                best = tuner.search(starts)[1] if tuner.optimizer.effort.rounds else starts[-1].design
            results.append(BallResult(ball, tuner.optimizer.verdict(best or tuner.untuned)))
    return results
