"""The Build screen: a kit's options and design values, its preview, and the kit itself."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from tatami_maker.boards.conflicts import ConflictError
from tatami_maker.design import design_to_toml, list_values, load_design, parse_design, preset_names
from tatami_maker.errors import InputError
from tatami_maker.fabrication.manifest import Manifest
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.grid import read_sketch
from tatami_maker.kit import KitPlan, build_kit, zip_bytes
from tatami_maker.kit.advice import describe_hours, describe_kit
from tatami_maker.kit.options import KIT, building_from, plan_from
from tatami_maker.kit.preview import preview_kit
from tatami_maker.language import LANGUAGES
from tatami_maker.mechanism.balls import BALLS
from tatami_maker.studio.calls import file, form_fields, form_values, uploaded_text
from tatami_maker.studio.drafts import Draft, command_for, design_of, draft_of, starting_design
from tatami_maker.studio.scenes import scenes_of
from tatami_maker.support.files.folder import parse_manifest
from tatami_maker.support.progress import Progress


def _preset_title(name: str) -> str:
    design = load_design(name)
    return f"{name}: {design.pitch:g} mm squares" + (
        ", first generation" if design.shape == "classic" else ""
    )


def choices() -> dict[str, Any]:
    """What the screen offers."""
    presets = sorted(preset_names(), key=lambda name: load_design(name).shape == "classic")
    return {
        "options": form_fields(KIT),
        "presets": {name: _preset_title(name) for name in presets},
        "printers": {name: printer.title for name, printer in PRINTERS.items()},
        "languages": LANGUAGES,
        "balls": [kind.name for kind in BALLS],
    }


def values(draft: Draft) -> list[dict[str, Any]]:
    """Every design value before the typed changes, with its unit, range and reason."""
    return [asdict(value) for value in list_values(starting_design(draft))]


def remedies(draft: Draft) -> Sequence[Mapping[str, float]]:
    """For a draft whose values conflict, sets of changes that are each sure to be accepted."""
    try:
        design_of(draft)
    except ConflictError as conflict:
        return conflict.suggestions
    except InputError:
        return []
    return []


def open_design(upload: Mapping[str, str]) -> dict[str, Any]:
    """The draft of a design file."""
    return draft_of(parse_design(uploaded_text(upload), upload["name"]))


def save_design(draft: Draft) -> dict[str, Any]:
    """A draft's design file."""
    return file("design.toml", design_to_toml(design_of(draft)))


def _earlier_kit(upload: Mapping[str, str]) -> Manifest:
    return Manifest.from_dict(parse_manifest(uploaded_text(upload), upload["name"]), upload["name"])


def open_kit(upload: Mapping[str, str]) -> dict[str, Any]:
    """The draft of a printed kit's design, from its manifest."""
    return draft_of(_earlier_kit(upload).design)


def _read(options: Mapping[str, Any]) -> dict[str, Any]:
    """The kit's options. In place of the two paths, a page sends a `drawing` and an `earlier` kit's manifest."""
    typed = dict(options)
    drawing, earlier = typed.pop("drawing", ""), typed.pop("earlier", None)
    read = form_values(KIT, typed) | {"have": earlier and _earlier_kit(earlier)}
    if not drawing.strip():
        return read
    try:
        return read | {"board": None, "mask": read_sketch(drawing, "the drawing", tiles=False).grid}
    except InputError as error:
        error.field = "drawing"
        raise


def _command(draft: Draft, options: Mapping[str, Any]) -> str:
    drawn = {"board": None, "mask": "shape.txt"} if options.get("drawing", "").strip() else {}
    grown = {"have": "earlier-kit"} if options.get("earlier") else {}
    return command_for("kit", draft, KIT, {**options, **drawn, **grown}, "output/kit")


def _plan(draft: Draft, options: Mapping[str, Any]) -> KitPlan:
    return plan_from(design_of(draft), _read(options))


def preview(
    draft: Draft, options: Mapping[str, Any], known: Sequence[str], progress: Progress
) -> dict[str, Any]:
    """The kit to look at, and its totals. `known` are the meshes that the page has."""
    plan = _plan(draft, options)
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
        "command": _command(draft, options),
    }


def kit(draft: Draft, options: Mapping[str, Any], progress: Progress) -> dict[str, Any]:
    """The checked kit, as a zip."""
    plan = _plan(draft, options)
    built = build_kit(plan, **building_from(_read(options)), progress=progress)
    manifest = built.manifest.to_dict()
    return {
        "file": file(f"tatami-kit-{plan.rows}x{plan.columns}.zip", zip_bytes(built)),
        "passed": manifest["check"]["passed"],
        "check": manifest["check"]["summary"],
        "holds": describe_kit(manifest),
    }


CALLS = {each.__name__: each for each in (choices, values, remedies, open_design, open_kit, save_design)}
JOBS = {each.__name__: each for each in (preview, kit)}
