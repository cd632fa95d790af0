"""The figures of docs/mechanism.md and docs/tuning.md, as Markdown: python benchmarks/study.py [PART ...]

The parts are legal, closest, illegal, coarse, classic and angles.
Except in angles, trials have errors of ±0.15 mm in feet, windows and balls, and one friction at every contact.
The first five parts take about 15 minutes on two cores.
"""

import sys

from tatami_maker.design import load_design, preset_names
from tatami_maker.fabrication.printers import PRINTERS, Tolerances
from tatami_maker.mechanism import check
from tatami_maker.mechanism.conditions import ILLEGAL_CASES, LEGAL_CASES
from tatami_maker.mechanism.optimizer import Effort
from tatami_maker.mechanism.readings import Readings
from tatami_maker.mechanism.tuning import tune

SEEDS = {"classic": 2028, "light": 2032}  # By board. Neither was used in choosing that board's presets.
ERRORS = Tolerances.within(0.15)
CROWDED_CASES = ("head-on", "turn", "critical", "domino", "four-balls")


def results(preset, friction, cases, trials, settings=(), seed_offset=0):
    design = load_design(preset, settings)
    seed = SEEDS[design.shape] + seed_offset
    return check(design, friction=friction, tolerances=ERRORS, cases=cases, trials=trials, seed=seed).cases


def cell(result) -> str:
    if result is None:
        return ""
    text = str(result.flush)
    if result.case in ILLEGAL_CASES:
        text += f"; {result.least_lift:.2f}; {result.ordinary_lift:.2f}"
    return f"{text} ({result.unstable} unstable)" if result.unstable else text


def row(*cells) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def by_case(columns, cases) -> None:
    """`columns` maps a friction to the results of one check."""
    heading("Case", *(f"μ {friction}" for friction in columns))
    for case in cases:
        row(f"`{case}`", *(cell(column.get(case)) for column in columns.values()))


def legal() -> None:
    columns = {
        friction: results("light", friction, LEGAL_CASES, 200) for friction in (0.15, 0.25, 0.35, 0.42)
    }
    columns[0.5] = results("light", 0.5, CROWDED_CASES, 200)
    by_case(columns, LEGAL_CASES)
    for label, count in (
        ("stuck", "stuck"),
        ("a neighbour up", "neighbour_up"),
        ("cleared by a pat", "pat_clears"),
    ):
        row(
            f"Misses: {label}",
            *(sum(getattr(r, count) for r in column.values()) for column in columns.values()),
        )


def closest() -> None:
    """The cases that come nearest to their targets, on more trials and another seed."""
    heading("Case", "μ", "Flush")
    for friction, cases in ((0.35, ("head-on", "four-balls")), (0.42, ("critical", "four-balls"))):
        found = results("light", friction, cases, 1000, seed_offset=1)
        for case in cases:
            row(f"`{case}`", friction, cell(found[case]))


def illegal() -> None:
    by_case(
        {friction: results("light", friction, ILLEGAL_CASES, 200) for friction in (0.05, 0.25, 0.7)},
        ILLEGAL_CASES,
    )


def coarse() -> None:
    """A tray that is printed without its height range."""
    cases = (*CROWDED_CASES, "illegal")
    by_case({mu: results("light", mu, cases, 100, ["hump.layer=0.2"]) for mu in (0.25, 0.35, 0.42)}, cases)


def classic() -> None:
    cases = (*CROWDED_CASES, "illegal")
    heading("Preset", "μ", *(f"`{case}`" for case in cases))
    for preset in preset_names():
        if load_design(preset).shape == "classic":
            for friction in (0.15, 0.25, 0.35, 0.42) if preset == "classic" else (0.25, 0.35):
                found = results(preset, friction, cases, 50)
                row(f"`{preset}`", friction, *(cell(found.get(case)) for case in cases))


def angles() -> None:
    """Whether tuning passes, without a search, at and above the slide angle on the coupon's sheet."""
    heading("Printer", "Readings", "20°", "22°", "24°", "25°")
    for printer, readings in (
        ("generic", {}),
        ("generic", {"ball": [7.97], "post": [10.1], "hole": [9.86]}),
        ("ender-3", {"ball": [7.97], "post": [10.2], "hole": [9.75]}),
        ("prusa-mk4", {"ball": [8.04], "post": [9.85], "hole": [10.1], "material": "PETG"}),
        ("generic", {"ball": [7]}),
        ("generic", {"ball": [10]}),
    ):
        same = {"tolerances": PRINTERS[printer].tolerances, "effort": Effort(rounds=0), "other_shapes": False}
        tunings = (
            tune(load_design(), Readings(slide_angle=[a], **readings), **same) for a in (20, 22, 24, 25)
        )
        row(printer, readings, *("passes" if tuning.passed else "fails" for tuning in tunings))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (legal, closest, illegal, coarse, classic, angles)}
    for name in sys.argv[1:] or parts:
        parts[name]()
