"""One declaration of an option, from which its flag, its help and its form field all come.

A package lists its options in a tuple. `read_options` turns what a user typed, on either front end, into
values for the library.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from tatami_maker.errors import InputError, suggest
from tatami_maker.support.notices import notify
from tatami_maker.support.units import parse_extent, parse_length, parse_number, parse_size

Kind = Literal["switch", "choice", "text", "integer", "number", "length", "size", "extent", "path"]
"""A size is rows x columns; an extent is width x depth in mm. A path is never taken from a browser."""


@dataclass(frozen=True)
class Option:
    """`name` is the keyword in Python and, with dashes, the flag. `default` is written as a user would type it."""

    name: str
    kind: Kind
    label: str
    help: str
    _: KW_ONLY
    default: Any = None
    choices: tuple[str, ...] = ()  # All that a choice allows. For other kinds, suggestions.
    low: float | None = None
    high: float | None = None  # For a size, of each side.
    multiple: bool = False  # The value is a tuple, and the flag may be repeated.
    flags: tuple[str, ...] = ()  # In place of the flag made from the name: ("--colours", "--colors").
    metavar: str | None = None
    only: tuple[str, ...] = ()  # The formats or games on which it has an effect; empty is all.
    parser: Callable[[Any], Any] | None = None  # In place of the kind's own reading.

    @property
    def flag(self) -> str:
        """Its first flag."""
        return self.flags[0].partition("/")[0] if self.flags else "--" + self.name.replace("_", "-")

    def read(self, typed: Any) -> Any:
        """The value of what a user typed, or of the default for None. An error has this option as its field."""
        if typed is None or (self.multiple and not typed):
            typed = self.default
        try:
            if self.multiple:
                return tuple(map(self._read_one, [typed] if isinstance(typed, str) else typed or ()))
            if typed is None:
                return False if self.kind == "switch" else None
            return self._read_one(typed)
        except InputError as error:
            error.field = error.field or self.name
            raise

    def _read_one(self, typed: Any) -> Any:
        called = f"`{self.name}`"
        if self.parser is not None:
            return self.parser(typed)
        match self.kind:
            case "switch":
                if not isinstance(typed, bool):
                    raise InputError(f"{called} is {typed!r}", "use true or false")
                return typed
            case "choice":
                word = str(typed).strip().lower()
                if word not in self.choices:
                    raise InputError(f"{called} is {typed!r}", suggest(word, self.choices))
                return word
            case "integer":
                return self._in_range(self._whole(typed))
            case "number":
                return self._in_range(parse_number(typed, called))
            case "length":
                return self._in_range(parse_length(typed, called))
            case "size":
                return parse_size(typed, called, None if self.high is None else int(self.high))
            case "extent":
                return parse_extent(typed, called)
        return str(typed)

    def _whole(self, typed: Any) -> int:
        try:
            return int(str(typed))
        except ValueError:
            raise InputError(f"`{self.name}` is {typed!r}", "write a whole number") from None

    def _in_range(self, number: float) -> float:
        if self.low is not None and number < self.low:
            raise InputError(f"`{self.name}` is {number}", f"use at least {self.low:g}")
        if self.high is not None and number > self.high:
            raise InputError(f"`{self.name}` is {number}", f"use at most {self.high:g}")
        return number


def read_options(options: Iterable[Option], typed: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every option, from what was typed or else its default. An unknown name is refused."""
    by_name = {option.name: option for option in options}
    for name in typed:
        if name not in by_name:
            raise InputError(f"there is no option {name!r}", suggest(name, by_name))
    return {name: option.read(typed.get(name)) for name, option in by_name.items()}


def notify_unused(options: Iterable[Option], given: Collection[str], use: str) -> None:
    """Give a notice for each option in `given` that has no effect on `use`, a format or a game."""
    for option in options:
        if option.name in given and option.only and use not in option.only:
            notify(f"`{option.name}` has no effect on {use}; it is for {', '.join(option.only)}")
