"""The manifest of a kit or a coupon: what is in the folder, as a typed value and as JSON values."""

import contextlib
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from tatami_maker import __version__
from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import MAX_SIDE
from tatami_maker.design import Design, design_from_dict
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import COLOURS, MAX_BOARD, Choices, Contents
from tatami_maker.fabrication.layout import Placement, largest_module, split_board
from tatami_maker.fabrication.printers import PRINTERS, Printer, Size, printer_for
from tatami_maker.grid.board import rectangle
from tatami_maker.language import LANGUAGES
from tatami_maker.support.files import MARK, folder

FORMAT = 1

_MAKE_AGAIN = "give the folder that tatami kit wrote"


@dataclass(frozen=True)
class PartEntry:
    """Copies of one part in one colour. `size` is as it prints, and `grams` is for one copy."""

    name: str
    file: str
    role: str
    quantity: int
    colour: str
    size: tuple[float, ...] | None = None
    grams: float | None = None
    given: bool | None = None
    revision: int | None = None  # `Part.revision`. Release 0.1 had only the first.


@dataclass(frozen=True)
class PlateEntry:
    """One bedful. `parts` counts them by name; `hours` is on the kit's printer."""

    file: str
    colour: str
    parts: Mapping[str, int]
    grams: float
    hours: float | None = None
    hours_by_speed: Mapping[str, float] | None = None


@dataclass(frozen=True)
class Stock:
    """What is printed and bought already. `spare_modules` are those that are not in the board."""

    parts: tuple[PartEntry, ...] = ()
    balls: int = 0
    spare_modules: tuple[Placement, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """A key that a kind of folder does not have, or that its release did not write, is None.

    `parts` and `balls` are what this folder adds to `have`. `modules` are those of the whole board.
    """

    format: int = FORMAT
    generator: str = f"{MARK} {__version__}"
    kind: str = "kit"
    bed: Size | None = None
    grams: float | None = None
    hours: float | None = None
    speed: str | None = None
    hours_by_speed: Mapping[str, float] | None = None
    parts: tuple[PartEntry, ...]
    plates: tuple[PlateEntry, ...] = ()
    design: Design
    board: tuple[int, int] | None = None
    region: tuple[str, ...] | None = None  # The squares of a drawn board.
    printer: str | None = None
    choices: Choices | None = None
    balls: int = 0
    modules: tuple[Placement, ...] | None = None
    have: Stock | None = None
    guide: str | None = None
    sheet: str | None = None
    coupon: Mapping[str, Any] | None = None
    overlays: tuple[str, ...] | None = None
    seed: int | None = None
    check: Mapping[str, Any] | None = None
    forced: bool | None = None
    files: Mapping[str, str] | None = None  # Each one's SHA-256, added when the folder is written.
    other: Mapping[str, Any] = field(default_factory=dict)  # Keys that this release does not know.

    @property
    def stock(self) -> Stock:
        """Everything that the owner has once this folder is printed."""
        before = self.have or Stock()
        return Stock(before.parts + self.parts, before.balls + self.balls, before.spare_modules)

    @property
    def contents(self) -> Contents:
        """What the owner of this kit has, and how it was made. A coupon gives only its design and printer."""
        printer = PRINTERS.get(self.printer or "") or printer_for(self.bed or PRINTERS["generic"])
        if not (self.modules and self.board):
            return Contents(self.design, printer=printer)
        choices = self.choices or _inferred_choices(self, printer)
        return Contents(
            self.design,
            self.modules,
            self.region or rectangle(*self.board),
            self.stock.parts,
            printer,
            choices,
        )

    def to_dict(self) -> dict[str, Any]:
        """The manifest as JSON values."""
        values: dict[str, Any] = _plain(self)
        if self.bed:
            values["bed"] = [int(side) if side == int(side) else side for side in self.bed]
        other = values.pop("other")
        return values | dict(other)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any], source: str = "the manifest") -> "Manifest":
        """The manifest in some JSON values. `source` is what an error calls them."""
        if values.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
            raise InputError(
                f"{source} has format {values['format']!r}, but this release reads {FORMAT}",
                "upgrade tatami-maker",
            )
        known = {item.name for item in fields(cls)} - {"other"}
        try:
            read = {
                key: _READERS.get(key, lambda value: value)(values[key])
                for key in sorted(known & values.keys() | {"parts", "design"}, reverse=True)
            }
        except InputError as error:
            raise InputError(f"{source}: {error.cause}", error.fix) from None
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"{source} is not a kit's manifest: {cause}", _MAKE_AGAIN) from None
        return _renamed(cls(**read, other={key: value for key, value in values.items() if key not in known}))


def load_manifest(path: str | Path) -> Manifest:
    """The manifest of the kit or coupon in a folder, or the one at `path`."""
    return Manifest.from_dict(folder.read_manifest(path), str(path))


def read_inventory(path: str | Path, *, coupon: bool = False) -> Contents:
    """The contents of the kit in a folder, or at its `manifest.json`. With `coupon`, a coupon will do."""
    manifest = load_manifest(path)
    kit, home = manifest.contents, Path(path) if Path(path).is_dir() else Path(path).parent
    if kit.board is None and not coupon:
        raise InputError(
            f"{path} holds a {manifest.kind}, with no modules", "give a kit's folder", field="kit"
        )
    if manifest.choices is None:
        return replace(kit, choices=kit.choices.changed(**_inferred_paper(manifest, home)))
    if kit.choices.language.lower().endswith(".po"):  # The kit holds a copy of its maker's own translation.
        return replace(kit, choices=kit.choices.changed(language=str(home / kit.choices.language)))
    return kit


def _renamed(kit: Manifest) -> Manifest:
    """Release 0.1 named a drawn module by its checksum. Its parts get today's names, and keep their files."""
    drawn = [one.module for one in (*(kit.modules or ()), *kit.stock.spare_modules) if one.gaps]
    names = {module.short_name: module.name for module in drawn}

    def renamed(parts: tuple[PartEntry, ...]) -> tuple[PartEntry, ...]:
        found = ((part, names.get(part.name.removeprefix(f"{part.role}-"))) for part in parts)
        return tuple(replace(part, name=f"{part.role}-{name}") if name else part for part, name in found)

    return replace(
        kit, parts=renamed(kit.parts), have=kit.have and replace(kit.have, parts=renamed(kit.have.parts))
    )


def _inferred_choices(kit: Manifest, printer: Printer) -> Choices:
    """Release 0.1 recorded no choices, but its parts show most of them."""
    roles, colours = {part.role for part in kit.stock.parts}, {part.colour for part in kit.stock.parts}
    module = None
    if kit.modules and kit.board and not (kit.region or kit.have):
        usual = split_board(*kit.board, largest_module(kit.design, printer, None))
        if len(kit.modules) != len(usual):
            module = max(one.size[0] for one in kit.modules), max(one.size[1] for one in kit.modules)
    return Choices(
        module=module,
        colours=tuple(colour for colour in COLOURS if colour in colours),
        frame="frame" in roles or kit.region is not None or ("frame", "") not in board_of(kit.design).kinds,
        box="box" in roles,
        seed=kit.seed or 0,
        step=any(name.endswith(".step") for name in kit.files or ()),
    )


def _inferred_paper(kit: Manifest, home: Path) -> dict[str, str]:
    """The paper and the language of a kit from release 0.1, which only its first PDF records."""
    found = {}
    with contextlib.suppress(OSError, StopIteration):
        pdf = (home / next(name for name in kit.overlays or () if name.endswith(".pdf"))).read_bytes()
        if re.search(rb"/MediaBox \[ 0 0 (612 792|792 612) \]", pdf):
            found["page"] = "letter"
        found["language"] = next(code for code in LANGUAGES if f"/Lang ({code})".encode() in pdf)
    return found


def _plain(value: Any) -> Any:
    if isinstance(value, Design):
        return value.to_dict()
    if isinstance(value, Placement):
        gaps = {"gaps": _plain(sorted(value.gaps))} if value.gaps else {}
        return {key: getattr(value, key) for key in ("name", "row", "column", "rows", "columns")} | gaps
    if is_dataclass(value):
        pairs = ((item.name, getattr(value, item.name)) for item in fields(value))
        return {key: _plain(item) for key, item in pairs if item is not None}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value


def _count(value: Any) -> int:
    if not math.isfinite(float(value)) or int(value) < 0:
        raise ValueError(f"{value!r} is not a count")
    return int(value)


def _pair(values: Any) -> tuple[int, int]:
    first, second = map(_count, values)
    return first, second


def _board(sides: Any) -> tuple[int, int]:
    if not all(1 <= side <= MAX_BOARD for side in _pair(sides)):
        raise ValueError(f"{sides!r} is not the size of a board")
    return _pair(sides)


def _region(rows: Any) -> tuple[str, ...]:
    _board((len(rows), len(rows[0])))
    if len(set(map(len, rows))) > 1 or set("".join(rows)) != {".", "#"}:
        raise ValueError("its region is not a drawing of . and #")
    return tuple(rows)


def _placement(table: Mapping[str, Any]) -> Placement:
    row, column, rows, columns = (int(table[key]) for key in ("row", "column", "rows", "columns"))
    module = Placement(row, column, rows, columns, frozenset(map(_pair, table.get("gaps", ()))))
    if min(row, column) < 0 or not 1 <= module.size[0] <= module.size[1] <= MAX_SIDE or not module.cells:
        raise InputError(
            f"{rows}x{columns} at ({row}, {column}) is not a module of a kit", "make the kit again"
        )
    return module


def _part(table: Mapping[str, Any]) -> PartEntry:
    role, size = str(table["role"]), table.get("size")
    name, file, colour = str(table.get("name", role)), table.get("file", ""), str(table.get("colour", ""))
    given = table.get("given", colour == "given" or name.endswith("-given"))  # Release 0.1 had no such key.
    quantity, grams = _count(table["quantity"]), table.get("grams")
    revision = _count(table["revision"]) if "revision" in table else None
    return PartEntry(
        name, file, role, quantity, colour, size and tuple(size), grams, bool(given) or None, revision
    )


def _choices(table: Mapping[str, Any]) -> Choices:
    readers: dict[str, Callable[[Any], Any]] = {"module": _pair, "colours": _each(str), "seed": _count}
    readers |= dict.fromkeys(("frame", "box", "step"), bool)
    known = (item.name for item in fields(Choices) if table.get(item.name) is not None)
    return Choices(**{name: readers.get(name, str)(table[name]) for name in known})


def _plate(table: Mapping[str, Any]) -> PlateEntry:
    return PlateEntry(**{item.name: table.get(item.name) for item in fields(PlateEntry)})  # type: ignore[arg-type]


def _stock(table: Mapping[str, Any]) -> Stock:
    spare = tuple(map(_placement, table["spare_modules"]))
    return Stock(tuple(map(_part, table["parts"])), _count(table["balls"]), spare)


def _bed(sides: Any) -> Size:
    width, depth = map(float, sides)
    return printer_for((width, depth)).bed


def _each(read: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda items: tuple(map(read, items))


_READERS: dict[str, Callable[[Any], Any]] = {
    "format": int,
    "bed": _bed,
    "parts": _each(_part),
    "plates": _each(_plate),
    "design": design_from_dict,
    "board": _board,
    "region": _region,
    "printer": str,
    "files": dict,
    "choices": _choices,
    "seed": _count,
    "balls": _count,
    "modules": _each(_placement),
    "have": _stock,
    "overlays": _each(str),
}
