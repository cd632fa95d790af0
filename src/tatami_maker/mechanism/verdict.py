"""The checker's findings, the rule for passing, and whether a kit may be built."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from tatami_maker.boards.base import board_of
from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, Conditions
from tatami_maker.mechanism.physics.cases import ORIGIN, is_ordinary_press
from tatami_maker.mechanism.physics.clearances import Clearance, parts_fit
from tatami_maker.mechanism.physics.games import GameResult
from tatami_maker.mechanism.physics.outcome import LEAST_LIFT, ORDINARY_LIFT, Ending, Outcome
from tatami_maker.mechanism.trials import is_correct, wilson_interval

PASS_SHARE = 0.9
"""Each legal case must seat this share of its trials, each with a single press."""


@dataclass(frozen=True)
class Advice:
    """The parameter that is nearest to failing, which way to move it, and how that is known."""

    parameter: str
    direction: str
    reason: str


@dataclass(frozen=True)
class CaseResult:
    """The trials of one case."""

    case: str
    outcomes: Sequence[Outcome] = ()
    unstable: int = 0
    highest_friction: float | None = None
    nearest: Advice | None = None
    missed: Sequence[int] = ()  # The numbers of the trials that went wrong.
    ordinary_lift: float | None = None  # Of an illegal case: the least that a plain press leaves a corner up.

    @classmethod
    def of(cls, case: str, ran: Sequence[Outcome | None]) -> "CaseResult":
        """The result of a case's first trials, in order. None is a trial that went unstable."""
        stable = {number: outcome for number, outcome in enumerate(ran) if outcome}
        ordinary = [o.lift for n, o in stable.items() if case in ILLEGAL_CASES and is_ordinary_press(n)]
        return cls(
            case,
            tuple(stable.values()),
            len(ran) - len(stable),
            missed=tuple(n for n, outcome in enumerate(ran) if not is_correct(case, outcome, n)),
            ordinary_lift=min(ordinary, default=None),
        )

    @property
    def trials(self) -> int:
        """How many were run."""
        return len(self.outcomes) + self.unstable

    @property
    def flush(self) -> int:
        """How many ended with every tile flush, after a single press."""
        return sum(outcome.flush for outcome in self.outcomes)

    @property
    def stuck(self) -> int:
        """How many ended with the pressed tile itself raised."""
        return sum(outcome.ending is Ending.STUCK for outcome in self.outcomes)

    @property
    def neighbour_up(self) -> int:
        """How many ended with the pressed tile down, but a neighbour raised."""
        return sum(outcome.ending is Ending.NEIGHBOUR_UP for outcome in self.outcomes)

    @property
    def pat_clears(self) -> int:
        """In how many of those a pat on the neighbour left every tile flush. They still count as misses."""
        return sum(bool(outcome.pat_clears) for outcome in self.outcomes)

    def how_missed(self) -> str:
        """How the legal moves that did not seat ended, in words."""
        ways = [f"the tile stuck in {self.stuck}"] if self.stuck else []
        if self.neighbour_up:
            ways.append(f"a neighbour stayed up in {self.neighbour_up} (a pat clears {self.pat_clears})")
        return " and ".join(ways)

    @property
    def least_lift(self) -> float | None:
        """The lowest that the highest corner ever came."""
        return min((max(outcome.least_lift, 0.0) for outcome in self.outcomes), default=None)

    @property
    def force(self) -> float | None:
        """The median, over the trials, of the most force that the finger needed."""
        return float(np.median([outcome.force for outcome in self.outcomes])) if self.outcomes else None

    def shortfall(self) -> str | None:
        """What went wrong, if anything did."""
        if self.unstable:
            return (
                f"{self.case}: the simulation went unstable in {self.unstable} of {self.trials} trials, so it "
                "cannot vouch for the design; bring the values nearer to a preset's"
            )
        if self.case not in ILLEGAL_CASES:
            if self.flush >= PASS_SHARE * self.trials:
                return None
            how = f": {self.how_missed()}" if self.how_missed() else ""
            went_right = "tiles come out" if self.case == "lift-out" else "presses seat"
            return f"{self.case}: only {self.flush} of {self.trials} {went_right}{how}"
        if self.flush:
            return f"{self.case}: four tiles met, all flush, in {self.flush} of {self.trials} presses"
        if self.least_lift is not None and self.least_lift < LEAST_LIFT:
            return f"{self.case}: a blocked tile rises only {self.least_lift:.2f} mm, not {LEAST_LIFT} mm"
        if self.ordinary_lift is not None and self.ordinary_lift < ORDINARY_LIFT:
            return (
                f"{self.case}: an ordinary press leaves a blocked tile only {self.ordinary_lift:.2f} mm up, "
                f"not {ORDINARY_LIFT} mm"
            )
        return None

    def to_dict(self) -> dict[str, Any]:
        """The figures as JSON values."""
        figures: dict[str, Any] = {
            "trials": self.trials,
            "flush": self.flush,
            "unstable": self.unstable,
            "interval": [round(end, 3) for end in wilson_interval(self.flush, self.trials)],
            "force": _rounded(self.force),
            "penetration": _rounded(max((outcome.penetration for outcome in self.outcomes), default=None)),
            "highest_friction": self.highest_friction,
            "nearest": asdict(self.nearest) if self.nearest else None,
        }
        if self.case in ILLEGAL_CASES:
            figures["least_lift"] = _rounded(self.least_lift)
            figures["ordinary_lift"] = _rounded(self.ordinary_lift)
        else:
            figures |= {"stuck": self.stuck, "neighbour_up": self.neighbour_up, "pat_clears": self.pat_clears}
        if self.case == "critical" and self.outcomes:
            for piece, name in ((1, "q2_lift"), (2, "q4_lift")):
                figures[name] = _rounded(float(np.median([o.peak_lifts[piece] for o in self.outcomes])))
            ends = Counter(_quadrant(*outcome.balls[ORIGIN][:2]) for outcome in self.outcomes)
            figures["ball_ends"] = dict(sorted(ends.items()))
        return figures


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _quadrant(x: float, y: float) -> str:
    return ("Q1" if x >= 0 else "Q2") if y >= 0 else ("Q4" if x >= 0 else "Q3")


@dataclass(frozen=True)
class Verdict:
    """Everything that `check` found."""

    design: Design
    conditions: Conditions
    seed: int
    clearances: Sequence[Clearance]
    cases: dict[str, CaseResult]
    games: Sequence[GameResult] = ()
    interrupted: bool = False
    asked: int | None = None  # The trials asked for in each case; None if they went where there was doubt.
    remedy: Mapping[str, float] = field(
        default_factory=dict
    )  # Design values with which every clearance holds.
    remedy_simulated: bool = False  # Whether the whole check passes with them too.
    passing_friction: float | None = None  # A lower friction at the ball, at which the whole check passes.

    @property
    def simulated(self) -> bool:
        """Whether any trial was run."""
        return any(result.trials for result in self.cases.values())

    def changes_to(self, design: Design) -> dict[str, float]:
        """The values in which a design differs from the one that was checked."""
        checked = self.design.values()
        return {key: value for key, value in design.values().items() if value != checked[key]}

    def advice(self) -> str:
        """What to do about a failure. A change is named only if it has been tried."""
        checked, specs = self.design.values(), self.design.parameters()
        if self.remedy:
            moves = " and ".join(
                f"{'raise' if value > checked[key] else 'lower'} {key} to {specs[key].show(value)}"
                for key, value in self.remedy.items()
            )
            return (
                f"{'the check passes' if self.remedy_simulated else 'every clearance holds'} if you {moves}"
            )
        if self.passing_friction is not None:
            name = "the friction" if self.conditions.ball_friction is None else "the ball's friction"
            return (
                f"the check passes if you lower {name} to {self.passing_friction:g}, as wax or dry PTFE may"
            )
        successor = board_of(self.design).successor
        other = f", and the preset `{successor}` is made for this check" if successor else ""
        return f"tuning searches for a design that works{other}"

    @property
    def failures(self) -> list[str]:
        """One sentence for each thing that is wrong, then one of advice."""
        found = [clearance.describe() for clearance in self.clearances if not clearance.passed]
        if not parts_fit(self.clearances):
            found.append("the parts do not fit, so nothing was simulated")
        found += filter(None, (result.shortfall() for result in self.cases.values()))
        found += filter(None, (game.fault for game in self.games))
        if found:
            found.append(self.advice())
        if self.interrupted:
            found.append(
                "the check was interrupted, so these figures are partial; run it again for a verdict"
            )
        return found

    @property
    def passed(self) -> bool:
        """Whether nothing is wrong."""
        return not self.failures

    @property
    def legal_moves(self) -> tuple[int, int]:
        """How many legal moves worked, and how many were tried."""
        legal = [result for case, result in self.cases.items() if case not in ILLEGAL_CASES]
        return sum(result.flush for result in legal), sum(result.trials for result in legal)

    def summary(self) -> str:
        """The verdict in one line."""
        word = "Passed" if self.passed else "Failed"
        if self.interrupted and not self.simulated:
            return "Interrupted before any trial had finished."
        if not self.simulated:
            return f"{word} the static clearances; nothing was simulated."
        (worked, tried), conditions = self.legal_moves, self.conditions
        apart = (
            f" ({conditions.at_ball:.3g} at the ball)" if conditions.at_ball != conditions.friction else ""
        )
        illegal = [result for case, result in self.cases.items() if case in ILLEGAL_CASES]
        return (
            f"{word} in simulation at friction {conditions.friction:.3g}{apart}: "
            f"{worked} of {tried} legal moves worked, and "
            f"{sum(len(r.outcomes) - r.flush for r in illegal)} of {sum(r.trials for r in illegal)} "
            "illegal ones were blocked."
        )

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON values."""
        return {
            "passed": self.passed,
            "summary": self.summary(),
            "failures": self.failures,
            "remedy": dict(self.remedy),
            "simulated": self.simulated,
            "friction": self.conditions.friction,
            "ball_friction": self.conditions.at_ball,
            "press_speed": self.conditions.press_speed,
            "tolerances": asdict(self.conditions.tolerances),
            "seed": self.seed,
            "clearances": [clearance.to_dict() for clearance in self.clearances],
            "cases": {case: result.to_dict() for case, result in self.cases.items()},
            "games": [asdict(game) for game in self.games],
        }


@dataclass(frozen=True)
class Approval:
    """`reasons` say why a design may not be built. `warning` is for one that may, although it falls short."""

    reasons: tuple[str, ...] = ()
    warning: str | None = None

    @property
    def allowed(self) -> bool:
        """Whether nothing forbids the kit."""
        return not self.reasons


def may_build(verdict: Verdict) -> Approval:
    """Whether a kit may be built, and with what warning. A verdict on the clearances alone can already refuse.

    A design must pass its check. But the owners of a board that has a successor need parts that match, so such
    a design is refused only for a clearance as drawn, and warned of the rest.
    """
    if verdict.passed:
        return Approval()
    successor = board_of(verdict.design).successor
    drawn_wrong = any(not c.passed and not c.as_printed for c in verdict.clearances)
    if not successor or verdict.interrupted or drawn_wrong:
        return Approval(reasons=tuple(verdict.failures))
    failed = [result for result in verdict.cases.values() if result.shortfall()]
    worst = max(failed, key=lambda r: len(r.missed) / r.trials).shortfall() if failed else verdict.failures[0]
    return Approval(
        warning=f"this design falls short in simulation, as printed and under a gentle hand ({worst}). "
        f"For a new board, use the preset `{successor}`, which is made for that check; its parts do not mix with these"
    )
