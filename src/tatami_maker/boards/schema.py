"""How a parameter is declared once, then parsed, range-checked, listed and saved from that declaration."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass
from typing import Any

from tatami_maker.errors import InputError, suggest
from tatami_maker.support.units import parse_length, parse_number


@dataclass(frozen=True)
class Spec:
    """The range, unit and meaning of one number."""

    low: float
    high: float
    unit: str
    meaning: str

    def parse(self, key: str, value: object) -> float:
        """The number in `value`, as a user may have typed it."""
        try:
            if self.unit == "mm":
                return parse_length(value, key)
            return parse_number(str(value).removesuffix("°") if self.unit == "°" else value, key)
        except InputError as error:
            error.field = key
            raise

    def show(self, value: float) -> str:
        """The number with its unit."""
        return f"{value:g}{'' if self.unit in ('', '°') else ' '}{self.unit}"

    def check(self, key: str, value: float) -> None:
        """Refuse a number outside the range."""
        if not (math.isfinite(value) and self.low <= value <= self.high):
            raise InputError(
                f"{key} {self.show(value)} is out of range",
                f"use {self.low:g} to {self.show(self.high)}",
                field=key,
            )


@dataclass(frozen=True)
class Choice:
    """The words that one value may be, and its meaning."""

    words: tuple[str, ...]
    meaning: str

    def parse(self, key: str, value: object) -> str:
        """The word that `value` is, whatever its letter case."""
        typed = str(value).strip().strip("\"'")
        word = next((word for word in self.words if word.lower() == typed.lower()), typed)
        self.check(key, word)
        return word

    def check(self, key: str, value: str) -> None:
        """Refuse any other word."""
        if value not in self.words:
            raise InputError(f"{key} is {value!r}", f"use {' or '.join(self.words)}", field=key)


def parameter(
    low: float, high: float, unit: str, meaning: str, *, default: Any = MISSING, before: str = ""
) -> Any:
    """A dataclass field for a number. `default` serves when neither a file nor its preset gives the value.

    `before` names an inherited field that this one comes before in a design file.
    """
    metadata = {"spec": Spec(low, high, unit, meaning), "before": before}
    return field(default=default, kw_only=default is not MISSING, metadata=metadata)


def choice(words: Iterable[str], meaning: str, *, default: str) -> Any:
    """A dataclass field for one of a few words."""
    return field(default=default, kw_only=True, metadata={"spec": Choice(tuple(words), meaning)})


def specs(group: Any, prefix: str = "") -> dict[str, Spec | Choice]:
    """Every declaration in a dataclass and in the dataclasses inside it, by dotted key. Tables come last."""
    found: dict[str, Spec | Choice] = {}
    names = [item.name for item in fields(group)]

    def place(item: Field[Any]) -> tuple[bool, int, bool]:
        before = item.metadata.get("before")
        return is_dataclass(item.type), names.index(before or item.name), not before

    for item in sorted(fields(group), key=place):
        if is_dataclass(item.type):
            found |= specs(item.type, f"{prefix}{item.name}.")
        else:
            found[prefix + item.name] = item.metadata["spec"]
    return found


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The leaves of nested tables, by dotted key."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values by dotted key as nested tables."""
    tables: dict[str, Any] = {}
    for key, value in values.items():
        table, _, name = key.rpartition(".")
        (tables.setdefault(table, {}) if table else tables)[name] = value
    return tables


def resolve_key(typed: str, known: Iterable[str], source: str) -> str:
    """The key in `known` that the user typed, whatever its letter case."""
    key, keys = typed.strip().lower().replace("-", "_"), list(known)
    if key not in keys:
        related = [name for name in keys if key in name.split(".")]
        hint = f"did you mean {' or '.join(related)}?" if related else suggest(key, keys)
        raise InputError(f"{source} has the unknown key {typed.strip()!r}", hint)
    return key


def parse_values(
    items: Iterable[tuple[str, Any]], known: Mapping[str, Spec | Choice], source: str
) -> dict[str, Any]:
    """Values by dotted key from what a user wrote."""
    resolved = ((resolve_key(typed, known, source), value) for typed, value in items)
    return {key: known[key].parse(key, value) for key, value in resolved}


def arguments(group: Any, values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """What a dataclass is called with to hold these values. One that is missing, with no default, is None."""
    return {
        item.name: item.type(**arguments(item.type, values, f"{prefix}{item.name}."))  # type: ignore[operator]
        if is_dataclass(item.type)
        else values.get(prefix + item.name, None if item.default is MISSING else item.default)
        for item in fields(group)
    }
