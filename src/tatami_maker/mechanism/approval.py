"""Whether a kit may be built from a design, given its verdict."""

from dataclasses import dataclass

from tatami_maker.mechanism.verdict import Verdict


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

    A design must pass its check. But boards of the `classic` shape were made to a kinder one, and their owners
    need parts that match: such a design is refused only for a clearance as drawn, and warned of the rest.
    """
    if verdict.passed:
        return Approval()
    drawn_wrong = any(not c.passed and not c.as_printed for c in verdict.clearances)
    if verdict.design.shape != "classic" or verdict.interrupted or drawn_wrong:
        return Approval(reasons=tuple(verdict.failures))
    failed = sorted(
        (r for r in verdict.cases.values() if r.shortfall()), key=lambda r: -len(r.missed) / r.trials
    )
    worst = failed[0].shortfall() if failed else verdict.failures[0]
    return Approval(
        warning=f"this design falls short in simulation, as printed and under a gentle hand ({worst}). "
        "For a new board, use the preset `light`, which is made for that check; its parts do not mix with these"
    )
