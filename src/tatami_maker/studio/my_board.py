"""The one board that every screen works with, as the page keeps it: a `design` draft and a kit's typed `options`.

A draft starts from a `preset`, or from the `table` of a whole design. It is scaled to its `balls`, if any, and
then takes the typed `changes`. A draft with a `name` was opened or tuned.
In place of the kit's two paths, the options have a `drawing` and the uploaded manifest of an `earlier` kit.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from tatami_maker.design import Design, design_from_dict, load_design, preset_names
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.manifest import Manifest
from tatami_maker.fabrication.printers import Printer, choose_printer
from tatami_maker.grid import read_sketch
from tatami_maker.kit.options import KIT, plan_from
from tatami_maker.kit.plan import KitPlan
from tatami_maker.mechanism.balls import BALLS
from tatami_maker.mechanism.fitting import fit_to_printer, load_for_printer
from tatami_maker.mechanism.scaling import for_ball
from tatami_maker.studio.calls import Typed, form_values, quietly, uploaded_text
from tatami_maker.support.files.folder import parse_manifest
from tatami_maker.support.options import Option

Draft = Mapping[str, Any]
MyBoard = Mapping[str, Any]


@lru_cache(maxsize=32)
def _scaled(table: str, balls: str) -> Design:
    design = design_from_dict(json.loads(table))
    if not balls:
        return design
    kinds = {kind.name: kind for kind in BALLS}
    if balls not in kinds:
        raise InputError(f"there are no balls called {balls!r}", suggest(balls, kinds), field="balls")
    try:
        return for_ball(design, kinds[balls].diameter, kinds[balls].density)
    except InputError:
        raise InputError("this design has no room for these balls", "choose others", field="balls") from None


def starting_design(draft: Draft) -> Design:
    """A draft's design without the typed changes."""
    if draft["preset"] not in preset_names():  # Never a file's path.
        raise InputError(
            f"there is no design {draft['preset']!r}", "choose one from the list", field="preset"
        )
    return _scaled(json.dumps(draft.get("table") or {"base": draft["preset"]}), draft["balls"])


def typed_design(draft: Draft) -> Design:
    """A draft's design, for no printer in particular."""
    design, changes = starting_design(draft), draft["changes"]
    if design.measured.ball_friction != design.measured.friction:  # Or it would follow a typed friction.
        changes = {"measured.ball_friction": design.measured.ball_friction} | changes
    return design.changed(changes)


def draft_of(design: Design, name: str = "") -> dict[str, Any]:
    """A whole design as a draft, beside the preset that is nearest to it."""
    kin = [preset for preset in preset_names() if load_design(preset).shape == design.shape]
    preset = min(kin, key=lambda preset: len(_differences(design, load_design(preset))))
    return {"preset": preset, "table": design.to_dict(), "name": name, "balls": "", "changes": {}}


def earlier_kit(upload: Mapping[str, str]) -> Manifest:
    """An uploaded manifest."""
    return Manifest.from_dict(parse_manifest(uploaded_text(upload), upload["name"]), upload["name"])


def kit_values(board: MyBoard) -> dict[str, Any]:
    """A value for each of the kit's options."""
    typed = dict(board["options"])
    drawing, earlier = typed.pop("drawing", ""), typed.pop("earlier", None)
    values = form_values(KIT, typed) | {"have": earlier and earlier_kit(earlier)}
    if not drawing.strip():
        return values
    try:
        return values | {"board": None, "mask": read_sketch(drawing, "the drawing", tiles=False).grid}
    except InputError as error:
        error.field = "drawing"
        raise


def printer_of(board: MyBoard) -> Printer:
    """The board's printer."""
    values = form_values(KIT, {name: board["options"].get(name) for name in ("printer", "bed")})
    return choose_printer(values["printer"], values["bed"])


def design_of(board: MyBoard) -> Design:
    """The board's design. As on the command line, a whole file is not fitted to the printer, unless a kit grows."""
    draft = board["design"]
    design = typed_design(draft)
    if draft.get("name") and not board["options"].get("earlier"):
        return design
    return fit_to_printer(design, printer_of(board), draft["changes"])


def plan_of(board: MyBoard) -> KitPlan:
    """The board's kit."""
    return plan_from(design_of(board), kit_values(board))


@contextmanager
def outside_build() -> Iterator[None]:
    """For reading the board on a screen that does not have its fields."""
    try:
        with quietly():
            yield
    except InputError as error:
        raise InputError(f"your board cannot be built: {error.cause}", "mend it in Build") from None


def summary(board: MyBoard) -> str:
    """The board in a few words."""
    with outside_build():
        plan = plan_of(board)
    size = f"{'drawn within ' if plan.region else ''}{plan.rows}x{plan.columns}"
    return f"{size} squares of {plan.design.pitch:g} mm; {plan.printer.title}"


def _differences(design: Design, start: Design) -> dict[str, Any]:
    usual = start.settings()
    return {key: value for key, value in design.settings().items() if value != usual[key]}


def design_arguments(board: MyBoard, kit: Design | None = None) -> tuple[str | None, list[str]]:
    """The preset and the settings that give a command the board's design. A `kit`'s design needs no preset."""
    preset = board["design"]["preset"]
    with quietly():
        design = design_of(board)
        changes = _differences(design, kit or load_design(preset))
        # A command moves some values that it is not given, such as the clearances for a printer.
        given = (
            kit.changed(changes) if kit else load_for_printer(preset, _settings(changes), printer_of(board))
        )
    return None if kit else preset, _settings(changes | _differences(design, given))


def _settings(changes: Mapping[str, Any]) -> list[str]:
    return [f"{key}={value}" for key, value in changes.items()]


def flags_for(options: Iterable[Option], values: Typed, usual: Typed | None = None) -> dict[str, Any]:
    """Keywords for `command_line`: the values that differ from the `usual` ones, or else from the defaults."""
    return {
        option.flag.lstrip("-"): list(value) if option.multiple else value
        for option in options
        if (value := values[option.name]) != (usual or {}).get(option.name, option.read(None))
    }


CALLS = {"summary": summary}
