"""A verdict in rows and sentences, for the terminal and the report."""

from collections.abc import Sequence

from tatami_maker.mechanism.conditions import ILLEGAL_CASES
from tatami_maker.mechanism.trials import wilson_interval
from tatami_maker.mechanism.verdict import CaseResult, Verdict

Rows = list[list[str]]


def millimetres(length: float | None) -> str:
    return "" if length is None else f"{length:.2f} mm"


def _case_cells(result: CaseResult) -> dict[str, str]:
    low, high = wilson_interval(result.flush, result.trials)
    legal = result.case not in ILLEGAL_CASES
    up = f"{result.neighbour_up} (a pat clears {result.pat_clears})"
    return {
        "case": result.case,
        "flush": f"{result.flush}/{result.trials}",
        "95% interval": f"{low:.0%} to {high:.0%}",
        "stuck": str(result.stuck) if legal and result.stuck else "",
        "neighbour up": up if legal and result.neighbour_up else "",
        "unstable": str(result.unstable or ""),
        "force": "" if result.force is None else f"{result.force:.2f} N",
        "least lift": "" if legal else millimetres(result.least_lift),
        "ordinary lift": millimetres(result.ordinary_lift),
        "highest μ": "" if result.highest_friction is None else f"{result.highest_friction:.2f}",
        "for more margin": f"{result.nearest.direction} {result.nearest.parameter}" if result.nearest else "",
    }


def case_rows(verdict: Verdict) -> Rows:
    """A header, then one row for each case that was tried. A column with nothing to say is left out."""
    cells = [_case_cells(result) for result in verdict.cases.values() if result.trials]
    header = [name for name in cells[0] if any(row[name] for row in cells)] if cells else ["case"]
    return [header, *([row[name] for name in header] for row in cells)]


def clearance_rows(verdict: Verdict) -> Rows:
    """A header, then one row for each static clearance."""
    return [
        ["clearance, at the worst errors", "is", "needs", ""],
        *(
            [c.name, f"{c.value:.2f} {c.unit}", f"{c.least:.2f}", "ok" if c.passed else "FAILS"]
            for c in verdict.clearances
        ),
    ]


def findings(verdict: Verdict) -> list[str]:
    """Sentences on the conditions, the critical case and the games."""
    errors, speed, design = verdict.conditions.tolerances, verdict.conditions.press_speed, verdict.design
    sentences = [
        f"Errors: feet ±{errors.foot:g}, windows ±{errors.window:g}, balls ±{errors.ball:g} mm, "
        f"table ±{errors.tilt:g}°; {design.material} in {design.layer_height:g} mm layers from a "
        f"{design.nozzle:g} mm nozzle.",
        f"The finger presses at {f'{speed:g} mm/s' if speed else 'a speed drawn for each trial'}. "
        "Only a single press counts as seated.",
    ]
    if (critical := verdict.cases.get("critical")) and critical.outcomes:
        figures = critical.to_dict()
        ends = ", ".join(f"{name} in {count}" for name, count in figures["ball_ends"].items())
        sentences.append(
            f"In the critical case Q2 lifts {figures['q2_lift']:.1f} mm and Q4 {figures['q4_lift']:.1f} mm "
            f"(medians); the ball ends in {ends} of {critical.trials} trials."
        )
    if games := verdict.games:
        sentences.append(
            f"The board agreed with the tatami rule throughout {sum(not game.fault for game in games)} of "
            f"{len(games)} games: {sum(game.legal_moves for game in games)} legal moves seated, "
            f"{sum(game.illegal_moves for game in games)} illegal ones blocked."
        )
    return sentences


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows as a plain-text table."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def verdict_text(verdict: Verdict) -> str:
    """What `tatami check` prints."""
    blocks = [aligned(clearance_rows(verdict))]
    if verdict.simulated:
        blocks += [aligned(case_rows(verdict)), "\n".join(findings(verdict))]
    blocks.append("\n".join([verdict.summary(), *(f"- {failure}" for failure in verdict.failures)]))
    return "\n\n".join(blocks)


def shown(value: float | str | None) -> str:
    """A design's value as a table shows it."""
    return "-" if value is None else value if isinstance(value, str) else f"{value:g}"
