"""The Tune screen: a simulated press to watch, the coupon, the tuning, and sweeps."""

from collections.abc import Iterable
from typing import Any

from tatami_maker.design import Design
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit.coupon import COUPON, build_coupon
from tatami_maker.mechanism.conditions import BASIC_CASES, CASES
from tatami_maker.mechanism.options import (
    CUTAWAY,
    SWEEP,
    TUNE,
    run_cutaway,
    run_sweep,
    run_tune,
    tune_options,
)
from tatami_maker.studio.calls import Typed, file, form_fields, form_values
from tatami_maker.studio.my_board import (
    MyBoard,
    design_arguments,
    design_of,
    draft_of,
    flags_for,
    outside_build,
)
from tatami_maker.studio.wording import in_studio_words
from tatami_maker.support.files.archive import zip_bytes
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress
from tatami_maker.support.shell import command_line

_OF_THE_BOARD = ("printer", "bed")
_UNSHOWN = (*_OF_THE_BOARD, "timeout", "workers")  # Cancel does the time limit's job.


def _fields(options: Iterable[Option], *left_out: str) -> list[dict[str, Any]]:
    return form_fields(option for option in options if option.name not in (*_UNSHOWN, *left_out))


def _read(board: MyBoard, options: tuple[Option, ...], typed: Typed) -> tuple[Design, dict[str, Any]]:
    """The board's design, and a form's values with the board's printer."""
    printer = {each.name: board["options"].get(each.name) for each in options if each.name in _OF_THE_BOARD}
    with outside_build():
        design = design_of(board)
    return design, form_values(options, {**typed, **printer})


def _command(
    name: str, board: MyBoard, options: Iterable[Option], values: Typed, output: str
) -> dict[str, str]:
    preset, settings = design_arguments(board)
    return {"line": command_line(name, preset, **flags_for(options, values), set=settings, o=output)}


def choices(board: MyBoard) -> dict[str, Any]:
    """What the screen offers for a board."""
    design, _ = _read(board, (), {})
    return {
        "cutaway": _fields(CUTAWAY),
        "coupon": _fields(COUPON),
        "tune": _fields(
            tune_options(design), "error"
        ),  # With its own errors, it could pass what Build refuses.
        "sweep": _fields(SWEEP, "vary"),
        "cases": {case: CASES[case].partition(":")[0] for case in BASIC_CASES},
        "values": design.values(),
        "printers": {name: printer.title for name, printer in PRINTERS.items()},
    }


def cutaway(board: MyBoard, options: Typed, progress: Progress) -> dict[str, Any]:
    """One simulated press, frame by frame."""
    progress("simulating the press")
    return run_cutaway(*_read(board, CUTAWAY, options)).to_dict()


def coupon(board: MyBoard, options: Typed, progress: Progress) -> dict[str, Any]:
    """The test print, as a zip."""
    design, values = _read(board, COUPON, options)
    return file("tatami-coupon.zip", zip_bytes(build_coupon(design, **values, progress=progress)))


def tune(board: MyBoard, options: Typed, progress: Progress) -> dict[str, Any]:
    """The design fitted to the readings, with its before and after."""
    design, values = _read(board, TUNE, options)
    tuning = run_tune(design, values, progress)
    answer = tuning.to_dict()
    return {
        "passed": answer["passed"],
        "notes": [in_studio_words(note) for note in answer["notes"]],
        "advice": in_studio_words(answer["advice"] or ""),
        "rows": tuning.rows(),
        "draft": draft_of(tuning.design, "Tuned"),
        "file": file("tuned.toml", tuning.to_toml()),
        "command": _command("tune", board, TUNE, values, "tuned.toml"),
    }


def sweep(board: MyBoard, options: Typed, progress: Progress) -> dict[str, Any]:
    """A sweep's plot and table."""
    from tatami_maker.mechanism.reporting.plots import sweep_plot  # Matplotlib is slow to import.

    design, values = _read(board, SWEEP, options)
    found = run_sweep(design, values, progress)
    return {
        "plot": file("sweep.png", sweep_plot(found, ".png")),
        "table": file("sweep.csv", found.to_csv()),
        "command": _command("sweep", board, SWEEP, values, "sweep.png"),
    }


CALLS = {"choices": choices}
JOBS = {each.__name__: each for each in (cutaway, coupon, tune, sweep)}
