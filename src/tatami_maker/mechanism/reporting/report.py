"""The checker's report: one HTML file that needs nothing else."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tatami_maker.design import list_values
from tatami_maker.drawing import svg_bytes
from tatami_maker.drawing.page import Figure, Page
from tatami_maker.errors import CheckError
from tatami_maker.mechanism.conditions import CASES
from tatami_maker.mechanism.cutaway import cutaway
from tatami_maker.mechanism.reporting import sections, tables
from tatami_maker.mechanism.reporting.plots import range_plot
from tatami_maker.mechanism.sweeping import FRICTION, SWEPT_CASES, Sweep, nearest_failure, range_axes, sweep
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support import files
from tatami_maker.support.progress import Progress, silent

_LEFT_OUT = (
    "This design has not been physically printed. The simulation has rigid parts, in layers and with round corners "
    "as a nozzle makes them. It leaves out stringing, warping, wear, dust, and a hand that wiggles a tile."
)


def _table(page: Page, rows: tables.Rows) -> None:
    page.table(rows[0], rows[1:])


def _motion(page: Page, verdict: Verdict) -> None:
    """The critical case's first miss, which tells most, or else its first trial."""
    critical = verdict.cases.get("critical")
    number = critical.missed[0] if critical and critical.missed else 0
    page.heading("The critical case")
    try:
        shown = cutaway(verdict.design, verdict.conditions, seed=verdict.seed, trial=number)
    except CheckError as error:
        page.text(f"Trial {number + 1} cannot be shown: {error}.")
        return
    page.text(
        f"Trial {number + 1}, pressed at {shown.scene.hand.speed:.0f} mm/s and slowed down. {shown.summary()}"
    )
    page.figures(*(Figure(sections.animation(view), view.caption) for view in shown.views))


def _working_range(page: Page, verdict: Verdict, sweeps: Sequence[Sweep]) -> None:
    values = verdict.design.values() | {FRICTION: verdict.conditions.at_ball}
    page.heading("Working range")
    page.text(f"One value varies at a time, with {sweeps[0].trials} trials a case at each point.")
    plot = range_plot(sweeps, [values[found.axes[0].key] for found in sweeps])
    caption = "The share of trials that go right. The dashed line is this design; in a grey band the parts do not fit."
    page.figures(Figure(plot, caption))


def report_html(verdict: Verdict, sweeps: Sequence[Sweep] = ()) -> str:
    """The report on a verdict, with the working range that `sweeps` show."""
    design, page = verdict.design, Page("Mechanism check")
    if verdict.passed:
        page.text(verdict.summary())
    else:
        page.warning(verdict.summary(), "")
        page.bullets(*verdict.failures)
    page.text(_LEFT_OUT)
    if verdict.simulated:
        page.heading("Cases")
        _table(page, tables.case_rows(verdict))
        page.text(*tables.findings(verdict))
        _motion(page, verdict)

    page.heading("Dimensions")
    section, plan = svg_bytes(sections.section_drawing(design)), svg_bytes(sections.plan_drawing(design))
    page.figures(
        Figure(section, "Section along a diagonal, in mm."),
        Figure(plan, "The cavity from above, with its steps. Windows are dashed."),
    )
    if sweeps:
        _working_range(page, verdict, sweeps)
    page.heading("Nearest to failing")
    nearest = {case: result.nearest for case, result in verdict.cases.items()}
    rows = [[case, CASES[case], f"{n.parameter}: {n.reason}" if n else ""] for case, n in nearest.items()]
    page.table(["case", "what is tried", "nearest to failing"], rows)
    page.heading("Static clearances")
    _table(page, tables.clearance_rows(verdict))
    page.heading(f"The design, for the {design.shape} board")
    page.table(
        ["key", "value", "meaning"],
        [
            [item.key, f"{tables.shown(item.value)} {item.unit}".strip().replace(" °", "°"), item.meaning]
            for item in list_values(design)
        ],
    )
    return page.encode().decode()


def write_report(
    verdict: Verdict,
    path: str | Path,
    progress: Progress = silent,
    *,
    trials: int = 5,
    reach: int = 3,
    workers: int | None = None,
    overwrite: bool = False,
) -> Verdict:
    """Simulate the working range, `reach` steps each way with `trials` a case, and write the report.

    Returns the verdict with its advice sharpened by that range. Ctrl-C writes the range found so far.
    """
    files.check_writable(path, overwrite=overwrite)
    design, conditions = verdict.design, verdict.conditions
    sweeps = []
    for axis in range_axes(design, conditions, reach) if verdict.simulated else ():
        sweeps.append(
            sweep(design, [axis], conditions, progress, trials=trials, seed=verdict.seed, workers=workers)
        )
        if not sweeps[-1].complete:
            break
    cases = dict(verdict.cases)
    for case in set(SWEPT_CASES) & set(cases):
        if not cases[case].shortfall() and (advice := nearest_failure(design, sweeps, case)):
            cases[case] = replace(cases[case], nearest=advice)
    verdict = replace(verdict, cases=cases)
    files.write_file(path, report_html(verdict, sweeps), overwrite=overwrite, kind="report")
    return verdict
