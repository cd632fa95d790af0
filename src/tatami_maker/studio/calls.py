"""Running a screen's function by name, and putting what it takes and gives into JSON."""

import base64
import binascii
import importlib
import inspect
import json
import logging
import mimetypes
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from typing import Any, Literal

from tatami_maker.errors import InputError, TatamiError, explained
from tatami_maker.language.options import LANGUAGE
from tatami_maker.studio.wording import in_studio_words
from tatami_maker.support.files import decode_text
from tatami_maker.support.notices import listening
from tatami_maker.support.options import Option, read_options

MODULES = ("play", "make", "printouts", "build", "tune", "my_board", "store")
Table = Literal["CALLS", "JOBS"]
Typed = Mapping[str, Any]
"""The values of a form, by name."""

_LANGUAGE = replace(LANGUAGE, kind="choice", help="Translated by machine.")


def _find(table: Table, name: str) -> Callable[..., Any]:
    screen, _, function = name.partition(".")
    listed = (
        getattr(importlib.import_module(f"{__package__}.{screen}"), table, {}) if screen in MODULES else {}
    )
    if function not in listed:
        raise InputError(f"the studio has no function {name!r}", "reload the page")
    found: Callable[..., Any] = listed[function]
    return found


def _base64(value: object) -> str:
    if not isinstance(value, bytes):
        raise TypeError(f"{type(value).__name__} is not JSON")
    return base64.b64encode(value).decode()


def failure(error: Exception) -> str:
    """The JSON answer for an error."""
    if not isinstance(error, TatamiError):
        logging.getLogger(__name__).error("a studio function failed", exc_info=error)
    readable = explained(error)
    cause, fix = in_studio_words(readable.cause), in_studio_words(readable.fix)
    suggestions = getattr(error, "suggestions", [])  # Changes to a design, each of which mends it.
    return json.dumps(
        {"error": {"field": readable.field, "cause": cause, "fix": fix, "suggestions": suggestions}}
    )


def answer(table: Table, name: str, arguments: Mapping[str, Any]) -> str:
    """Run "screen.function". The JSON has its `result`, with bytes in base64, and its `notices`; or an `error`."""
    notices: list[str] = []
    try:
        function = _find(table, name)
        try:
            inspect.signature(function).bind(**arguments)
        except TypeError as error:
            raise InputError(f"{name} was asked wrongly: {error}", "reload the page") from None
        with listening(notices.append):
            result = function(**arguments)
        worded = list(dict.fromkeys(filter(None, map(in_studio_words, notices))))
        return json.dumps({"result": result, "notices": worded}, default=_base64, allow_nan=False)
    except Exception as error:
        return failure(error)


def quietly() -> AbstractContextManager[None]:
    """Drop the library's notices, where the screen says the same in another way."""
    return listening(lambda notice: None)


def file(name: str, data: bytes | str) -> dict[str, Any]:
    """A file for the page to show or download."""
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return {"name": name, "type": kind, "data": data.encode() if isinstance(data, str) else data}


def uploaded_text(upload: Mapping[str, str]) -> str:
    """The text of a file that the page sent."""
    try:
        return decode_text(base64.b64decode(upload["data"]), upload["name"])
    except (binascii.Error, KeyError, TypeError):
        raise InputError("the upload is damaged", "choose the file again") from None


def _on_forms(options: Iterable[Option]) -> list[Option]:
    """The options that can name no file. On the command line a language can; here it is one of the choices."""
    plain = (option for option in options if option.kind != "path")
    return [_LANGUAGE if option.name == LANGUAGE.name else option for option in plain]


def _field(option: Option) -> dict[str, Any]:
    """A list with no default shows what the help says of leaving it out."""
    help_text, placeholder = in_studio_words(option.help), None
    if (
        option.kind == "choice"
        and not option.multiple
        and (said := re.search(r"Default: (.*?)\.?$", help_text))
    ):
        help_text, placeholder = help_text[: said.start()], said[1][0].upper() + said[1][1:]
    return asdict(replace(option, parser=None, help=help_text)) | {"placeholder": placeholder}


def form_fields(options: Iterable[Option]) -> list[dict[str, Any]]:
    """Declared options as the page's forms take them."""
    return list(map(_field, _on_forms(options)))


def form_values(options: Iterable[Option], typed: Typed) -> dict[str, Any]:
    """A value for every option, from a form. An empty field is its default; a page can never name a path."""
    options = list(options)
    for option in options:
        if option.choices and option.default and typed.get(option.name) == []:
            raise InputError("nothing is ticked", "tick at least one", field=option.name)
    given = {name: value for name, value in typed.items() if value != ""}
    return {option.name: option.read(None) for option in options} | read_options(_on_forms(options), given)
