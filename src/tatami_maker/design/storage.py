"""Design files: finding presets, reading, listing and saving."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from tatami_maker.boards.parameters import Design
from tatami_maker.boards.registry import BOARDS, board_class
from tatami_maker.boards.schema import Choice, Spec, flatten
from tatami_maker.errors import InputError, suggest
from tatami_maker.support.files import MARK, parse_toml, read_toml
from tatami_maker.support.notices import notify
from tatami_maker.support.resources import data_folder

FORMAT = 1


@cache
def every_parameter() -> Mapping[str, Spec]:
    """The numbers of all boards by dotted key, each with the widest range that any of them allows."""
    found: dict[str, Spec] = {}
    for shape in BOARDS:
        for key, spec in board_class(shape).design_type.parameters().items():
            other = found.get(key, spec)
            found[key] = replace(other, low=min(spec.low, other.low), high=max(spec.high, other.high))
    return found


def preset_names() -> list[str]:
    """The names of the presets in `models/`."""
    return sorted(path.stem for path in data_folder("models").glob("*.toml"))


def _preset_key(name: str) -> str:
    return name.strip().lower().removesuffix(".toml")


def _preset_path(name: str, field: str = "design") -> Path:
    key = _preset_key(name)
    if key not in preset_names():
        cause = (
            f"{name!r} is neither a design file nor a preset"
            if field == "design"
            else f"base {name!r} is no preset"
        )
        fix = "name classic or light" if key == "default" else suggest(key, preset_names())
        raise InputError(cause, fix, field=field)
    return data_folder("models") / f"{key}.toml"


def _base_path(name: str) -> Path:
    """Files saved before the classic preset had that name call it `default`."""
    return _preset_path("classic" if _preset_key(name) == "default" else name, "base")


def _read_preset(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))  # Our own file, so the quickest reader will do.


def _resolve(
    table: Mapping[str, Any], source: str, preset: Path | None = None
) -> tuple[type[Design], dict[str, Any], dict[str, Any]]:
    """The type of design that a file's table names, the values that it inherits, and its own."""
    own = dict(table)
    if not own:
        raise InputError(f"{source} sets nothing", "add a value such as pitch = 30, or name a preset instead")
    version = own.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise InputError(
            f"{source} has format {version!r}, but this release reads {FORMAT}", "upgrade tatami-maker"
        )
    if "game" in own:
        raise InputError(
            f"{source} is a puzzle, not a design", "give a design file or a preset", field="design"
        )
    shape = str(own.get("shape", "classic")).strip().lower()
    if shape not in BOARDS:
        raise InputError(f"{source} has the unknown shape {shape!r}", suggest(shape, BOARDS), field="shape")
    named = str(own.pop("base", ""))
    base = _base_path(named) if named else board_class(shape).preset_file()
    if base == preset:
        design_type, inherited = board_class(shape).design_type, {}
    else:
        design_type, older, newer = _resolve(_read_preset(base), str(base), base)
        inherited = older | newer
    values = design_type.parse(dict(flatten(own)), source)
    if inherited.keys() - values.keys() <= board_class(design_type.shape).optional_keys:
        inherited = {key: value for key, value in inherited.items() if key in values}
    return design_type, inherited, values


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    """What `key=value` texts say, by key."""
    typed = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(
                f"the setting {setting!r} has no value", "write key=value, such as pitch=25", field="settings"
            )
        typed[key] = value
    return typed


def _design(
    table: Mapping[str, Any], source: str, settings: Iterable[str], preset: Path | None = None
) -> Design:
    design_type, inherited, own = _resolve(table, source, preset)
    typed = design_type.parse(parse_settings(settings), "a setting")
    differing = [key for key, value in own.items() if value != inherited.get(key)]
    return design_type.from_settings(inherited | own | typed, typed or differing)


def _users_design(table: Mapping[str, Any], source: str, settings: Iterable[str]) -> Design:
    if not {"shape", "base"} & table.keys():  # Said first, since it explains a light key being refused.
        notify(
            f"{source} names no shape, so it is read as a classic board; "
            'add the line shape = "classic" at its top to keep that, or shape = "light" for the starter\'s board'
        )
    return _design(table, source, settings)


def load_design(source: str | Path = "light", settings: Iterable[str] = ()) -> Design:
    """The design in a TOML file or a named preset, with `key=value` settings applied over it.

    A file may leave values out: they come from the preset that its `base` key names, or else from the first
    preset of its `shape`. A file that names neither is classic, with a notice.
    """
    path = Path(source)
    if not path.is_file() and len(path.parts) <= 1:
        path = _preset_path(str(source))
        return _design(_read_preset(path), str(path), settings, path)
    return _users_design(read_toml(path), str(path), settings)


def parse_design(text: str, source: str = "the design", settings: Iterable[str] = ()) -> Design:
    """The design in the text of a design file. `source` is what an error calls the text."""
    return _users_design(parse_toml(text, source), source, settings)


def design_from_dict(table: Mapping[str, Any], source: str = "the design") -> Design:
    """The design whose `to_dict()` this is, of this release or an earlier one."""
    return _design(table, source, ())


def design_to_toml(design: Design, note: str = "") -> str:
    """A design file with every value written out, so that it never depends on a preset. `note` is a comment."""
    import tomlkit  # Only writing needs it.

    document = tomlkit.document()
    for line in (f"{MARK}. Lengths are mm, angles degrees.", *note.splitlines()):
        document.add(tomlkit.comment("".join(filter(str.isprintable, line))))
    document.add("format", FORMAT)
    document.add("shape", tomlkit.item(design.shape))
    for key, value in design.settings().items():
        table, _, name = key.rpartition(".")
        item = tomlkit.item(value).comment(design.declared()[key].meaning)
        item.trivia.comment_ws = "  "
        (document.setdefault(table, tomlkit.table()) if table else document).add(name, item)
    return tomlkit.dumps(document)


@dataclass(frozen=True)
class Listed:
    """One value of a design as a form shows it. A number has `low` and `high`; a word has `choices`."""

    key: str
    value: float | str
    unit: str
    low: float | None
    high: float | None
    choices: tuple[str, ...]
    meaning: str
    reason: str  # Why a preset has this value. Empty when none of this shape has it.


@cache
def _reasons(preset: str) -> dict[tuple[str, Any], str]:
    """The comment beside each value that a preset's own file gives."""
    import tomlkit

    text = _preset_path(preset).read_text(encoding="utf-8")
    document, reasons = tomlkit.parse(text), {}
    for key, value in flatten(tomllib.loads(text)):
        table, _, name = key.rpartition(".")
        item = (document[table] if table else document)[name]
        reasons[key, value] = item.trivia.comment.lstrip("# ")
    return reasons


def list_values(design: Design) -> list[Listed]:
    """Every value of a design, with its unit, range and meaning, and the reason that the nearest preset gives."""
    settings = design.settings()
    kin = [name for name in preset_names() if load_design(name).shape == design.shape]
    kin.sort(key=lambda name: len(load_design(name).settings().items() & settings.items()))
    reasons = {pair: reason for name in kin for pair, reason in _reasons(name).items()}
    listed = []
    for key, spec in design.declared().items():
        value, reason = settings[key], reasons.get((key, settings[key]), "")
        if isinstance(spec, Choice):
            listed.append(Listed(key, value, "", None, None, spec.words, spec.meaning, reason))
        else:
            listed.append(Listed(key, value, spec.unit, spec.low, spec.high, (), spec.meaning, reason))
    return listed
