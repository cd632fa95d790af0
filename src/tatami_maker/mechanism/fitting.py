"""Fitting a preset's clearances to a printer. It takes a few sums, and simulates nothing."""

from collections.abc import Collection, Iterable
from pathlib import Path

from tatami_maker.boards.schema import flatten
from tatami_maker.design import Design, load_design
from tatami_maker.design.storage import parse_settings
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import Printer
from tatami_maker.mechanism.physics.clearances import foot_clearances
from tatami_maker.support.files import read_toml
from tatami_maker.support.notices import notify

_SPARE = 0.02  # Beyond what a fitted clearance needs, in mm.


def fit_to_printer(
    design: Design, printer: Printer, keep: Collection[str] = (), *, again: bool = False
) -> Design:
    """The design, with more play round its feet if this printer's errors would make them bind.

    A notice says what changed. A value in `keep` is the user's, and stays. So does one that is not the board's
    preset's, unless the design is being fitted `again`.
    """
    clearances = foot_clearances(design, printer.tolerances)
    if all(clearance.passed for clearance in clearances):
        return design
    values, preset = design.values(), load_design(design.shape).values()
    changes = {
        key: round(values[key] + short, 3)
        for key, short in ((c.fix.key, c.least + _SPARE - c.value) for c in clearances)
        if short > 1e-6 and key not in keep and (again or values[key] == preset[key])
    }
    try:
        fitted = design.changed(changes)
    except InputError:
        return design
    if not all(clearance.passed for clearance in foot_clearances(fitted, printer.tolerances)):
        return design  # The check says which of the user's own values is in the way.
    moves = ", ".join(f"{key} from {values[key]:g} to {value:g} mm" for key, value in changes.items())
    notify(f"fitted to the printer ({printer.title}): {moves}")
    return fitted


def load_for_printer(source: str | Path, settings: Iterable[str], printer: Printer) -> Design:
    """`load_design`, then `fit_to_printer`, which leaves alone every value that the file or a setting gives."""
    settings = list(settings)
    design = load_design(source, settings)
    typed = [*parse_settings(settings)]
    if Path(source).is_file():
        typed += [key for key, _ in flatten(read_toml(Path(source)))]
    return fit_to_printer(design, printer, {key.strip().lower() for key in typed})
