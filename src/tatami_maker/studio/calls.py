"""Running a screen's function by name, and putting what it takes and gives into JSON."""

import base64
import binascii
import importlib
import inspect
import json
import logging
import mimetypes
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, Literal

from tatami_maker.errors import InputError, TatamiError, explained
from tatami_maker.language.options import LANGUAGE
from tatami_maker.support.files import decode_text
from tatami_maker.support.notices import listening
from tatami_maker.support.options import Option, read_options

MODULES = ("play", "make", "build", "tune", "store")
Table = Literal["CALLS", "JOBS"]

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
    return json.dumps({"error": {"field": readable.field, "cause": readable.cause, "fix": readable.fix}})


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
        return json.dumps({"result": result, "notices": notices}, default=_base64, allow_nan=False)
    except Exception as error:
        return failure(error)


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


def form_fields(options: Iterable[Option]) -> list[dict[str, Any]]:
    """Declared options as the page's forms take them."""
    return [asdict(replace(option, parser=None)) | {"flag": option.flag} for option in _on_forms(options)]


def form_values(options: Iterable[Option], typed: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every option, from a form. An empty field is its default; a page can never name a path."""
    options = list(options)
    given = {name: value for name, value in typed.items() if value != ""}
    return {option.name: option.read(None) for option in options} | read_options(_on_forms(options), given)
