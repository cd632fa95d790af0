"""The Tune screen: a simulated press to watch, the coupon, the tuning, and sweeps."""

from collections.abc import Mapping
from typing import Any

from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit.coupon import COUPON, build_coupon
from tatami_maker.mechanism.conditions import BASIC_CASES, CASES
from tatami_maker.mechanism.options import CUTAWAY, SWEEP, TUNE, run_cutaway, run_sweep, run_tune
from tatami_maker.mechanism.reporting.tables import tuning_rows
from tatami_maker.studio.calls import file, form_fields, form_values
from tatami_maker.studio.drafts import Draft, command_for, design_of, draft_of
from tatami_maker.support.files.archive import zip_bytes
from tatami_maker.support.progress import Progress

Typed = Mapping[str, Any]


def choices(draft: Draft) -> dict[str, Any]:
    """What the screen offers for a design."""
    design = design_of(draft)
    return {
        "cutaway": form_fields(CUTAWAY),
        "coupon": form_fields(COUPON),
        "tune": form_fields(TUNE),
        "sweep": form_fields(SWEEP),
        "cases": {case: CASES[case].partition(":")[0] for case in BASIC_CASES},
        "values": design.values(),
        "printers": {name: printer.title for name, printer in PRINTERS.items()},
    }


def cutaway(draft: Draft, options: Typed, progress: Progress) -> dict[str, Any]:
    """One simulated press, frame by frame."""
    progress("simulating the press")
    return run_cutaway(design_of(draft), form_values(CUTAWAY, options)).to_dict()


def coupon(draft: Draft, options: Typed, progress: Progress) -> dict[str, Any]:
    """The test print, as a zip."""
    files = build_coupon(design_of(draft), **form_values(COUPON, options), progress=progress)
    return file("tatami-coupon.zip", zip_bytes(files))


def tune(draft: Draft, options: Typed, progress: Progress) -> dict[str, Any]:
    """The design fitted to the readings, with its before and after."""
    tuning = run_tune(design_of(draft), form_values(TUNE, options), progress)
    answer = tuning.to_dict()
    return {name: answer[name] for name in ("passed", "notes", "advice")} | {
        "rows": tuning_rows(tuning),
        "draft": draft_of(tuning.design),
        "file": file("tuned.toml", tuning.to_toml()),
        "command": command_for("tune", draft, TUNE, options, "output/tuned.toml"),
    }


def sweep(draft: Draft, options: Typed, progress: Progress) -> dict[str, Any]:
    """A sweep's plot and table."""
    from tatami_maker.mechanism.reporting.plots import sweep_plot  # Matplotlib is slow to import.

    found = run_sweep(design_of(draft), form_values(SWEEP, options), progress)
    return {
        "plot": file("sweep.png", sweep_plot(found, ".png")),
        "table": file("sweep.csv", found.to_csv()),
        "command": command_for("sweep", draft, SWEEP, options, "output/sweep.png"),
    }


CALLS = {"choices": choices}
JOBS = {each.__name__: each for each in (cutaway, coupon, tune, sweep)}
