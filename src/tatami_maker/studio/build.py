"""The Build screen: a kit's options and design values, its preview, and the kit itself."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from tatami_maker.boards.registry import BOARDS
from tatami_maker.design import design_to_toml, list_values, load_design, parse_design, preset_names
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit import build_kit, zip_bytes
from tatami_maker.kit.advice import describe_hours, describe_kit
from tatami_maker.kit.options import KIT, building_from
from tatami_maker.kit.plan import KitPlan
from tatami_maker.kit.preview import preview_kit
from tatami_maker.language import LANGUAGES
from tatami_maker.mechanism.balls import BALLS
from tatami_maker.studio.calls import file, form_fields, quietly, uploaded_text
from tatami_maker.studio.my_board import (
    Draft,
    MyBoard,
    design_arguments,
    design_of,
    draft_of,
    earlier_kit,
    flags_for,
    kit_values,
    plan_of,
    starting_design,
    typed_design,
)
from tatami_maker.studio.scenes import scenes_of
from tatami_maker.support.progress import Progress
from tatami_maker.support.shell import command_line

_DRAWING_FILE = "board.txt"


def choices() -> dict[str, Any]:
    """What the screen offers."""
    presets = {name: load_design(name) for name in preset_names()}
    return {
        "options": form_fields(KIT),
        "presets": {
            name: f"{name}: {presets[name].pitch:g} mm squares"
            for name in sorted(presets, key=lambda name: -list(BOARDS).index(presets[name].shape))
        },
        "printers": {name: printer.title for name, printer in PRINTERS.items()},
        "languages": LANGUAGES,
        "balls": [kind.name for kind in BALLS],
    }


def values(draft: Draft) -> list[dict[str, Any]]:
    """Every design value before the typed changes, with its unit, range and reason."""
    return [asdict(value) for value in list_values(starting_design(draft))]


def with_balls(draft: Draft, balls: str) -> dict[str, Any]:
    """The draft scaled to other balls. What was typed before any balls were chosen is scaled too."""
    if draft["changes"] and not draft["balls"]:
        draft = draft_of(typed_design(draft), draft.get("name", ""))
    changes = {key: value for key, value in draft["changes"].items() if not key.startswith("ball.")}
    scaled = {**draft, "balls": balls, "changes": changes}
    starting_design(scaled)
    return scaled


def open_design(upload: Mapping[str, str]) -> dict[str, Any]:
    """The draft of a design file."""
    return draft_of(parse_design(uploaded_text(upload), upload["name"]), upload["name"])


def save_design(board: MyBoard) -> dict[str, Any]:
    """The board's design file."""
    return file("design.toml", design_to_toml(design_of(board)))


def _as_typed(value: Any) -> Any:
    if isinstance(value, tuple) and value and not isinstance(value[0], str):
        return "x".join(f"{side:g}" for side in value)
    return "" if value is None else value


def open_kit(upload: Mapping[str, str]) -> dict[str, Any]:
    """A printed kit as the board, from its manifest: its design, size, printer and choices."""
    kit = earlier_kit(upload).contents
    options = {name: _as_typed(value) for name, value in kit.options.items()}
    options |= {"drawing": "\n".join(options.pop("mask")), "earlier": upload}
    board = {"design": draft_of(kit.design, "The printed kit's design"), "options": options}
    with quietly():
        plan_of(board)  # A kit that cannot grow is refused before it replaces anything.
    return board


def _command(board: MyBoard, plan: KitPlan) -> dict[str, Any]:
    """The command that makes the same kit, where to run it, and the file that it reads, if any."""
    values = kit_values(board)
    earlier, size = values["have"], f"{plan.rows}x{plan.columns}"
    usual = earlier.contents.options if earlier else {}
    preset, settings = design_arguments(board, earlier and earlier.design)
    flags = flags_for(KIT, values, usual) | {"set": settings, "o": f"tatami-kit-{size}"}
    if earlier:
        flags |= {"have": ".", "o": "../grown-{}x{}-to-{}".format(*earlier.board, size)}
        if usual["colours"] and not values["colours"]:
            flags["colours"] = "none"
    drawing = flags.get("mask") and file(_DRAWING_FILE, "\n".join(values["mask"]) + "\n")
    if drawing:
        flags["mask"] = _DRAWING_FILE
    return {
        "line": command_line("kit", preset, **flags),
        "where": "Run it in the printed kit's folder." if earlier else "",
        "reads": drawing,
    }


def preview(board: MyBoard, known: Sequence[str], progress: Progress) -> dict[str, Any]:
    """The kit to look at, and its totals. `known` are the meshes that the page has."""
    plan = plan_of(board)
    seen = preview_kit(plan, progress)
    return {
        "scenes": scenes_of(seen, set(known)),
        "grams": seen.grams,
        "hours": describe_hours(seen.hours),
        "hours_by_speed": {speed: describe_hours(hours) for speed, hours in seen.hours_by_speed.items()},
        "speed": plan.printer.speed,
        "balls": seen.balls,
        "ball": plan.design.ball.diameter,
        "plates": [
            {
                "file": plate.file,
                "colour": plate.colour,
                "grams": plate.grams,
                "hours": describe_hours(plate.hours),
            }
            for plate in seen.plates
        ],
        "values": plan.design.settings(),
        "command": _command(board, plan),
    }


def kit(board: MyBoard, progress: Progress) -> dict[str, Any]:
    """The checked kit, as a zip."""
    with quietly():  # The preview has given the plan's notices.
        plan = plan_of(board)
    built = build_kit(plan, **building_from(kit_values(board)), progress=progress)
    manifest = built.manifest.to_dict()
    return {
        "file": file(f"tatami-kit-{plan.rows}x{plan.columns}.zip", zip_bytes(built)),
        "passed": manifest["check"]["passed"],
        "check": manifest["check"]["summary"],
        "holds": describe_kit(manifest),
    }


CALLS = {each.__name__: each for each in (choices, values, with_balls, open_design, open_kit, save_design)}
JOBS = {each.__name__: each for each in (preview, kit)}
