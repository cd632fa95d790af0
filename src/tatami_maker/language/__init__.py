"""The language of sheets, books and hints, through gettext catalogues.

    with speaking("fr"):
        _("Row {row} is full.").format(row=3)
        ngettext("{count} domino", "{count} dominoes", count).format(count=count)

Mark a text that is stored before it is shown with `N_`, and pass it through `_` when it is shown. Errors and
notices stay in English. The catalogues are `xx/DOMAIN.po` beside this file; `catalogues.py` maintains them.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tatami_maker.errors import InputError, suggest

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch"}
"""The languages that come with the program. A model made the translations; no native speaker checked them."""

_OTHER_NAMES = {"spanish": "es", "french": "fr", "german": "de"}


class Language(NamedTuple):
    """A language's code, such as `fr` or `pt-BR`, and its translations."""

    code: str
    translations: gettext.NullTranslations
    machine_made: bool = False


ENGLISH = Language("en", gettext.NullTranslations())

_current: ContextVar[Language] = ContextVar("language", default=ENGLISH)


@cache
def _built_in(code: str) -> Language:
    if code == "en":
        return ENGLISH
    from tatami_maker.language.catalogues import built_in_messages, compiled

    return Language(code, compiled(built_in_messages(code)), machine_made=True)


def find_language(name: str | Path | Language) -> Language:
    """A language from its code or name (`fr`, `fr_CA`, `French`), or from the path of a user's .po file."""
    if isinstance(name, Language):
        return name
    if Path(name).suffix.lower() == ".po":
        from tatami_maker.language.catalogues import compiled, read_translation

        catalogue = read_translation(Path(name))
        return Language((catalogue.locale_identifier or "und").replace("_", "-"), compiled(catalogue))
    word = str(name).strip().lower()
    names = {own.lower(): code for code, own in LANGUAGES.items()} | _OTHER_NAMES
    code = names.get(word, word.replace("_", "-").partition("-")[0])
    if code not in LANGUAGES:
        fix = f"{suggest('', LANGUAGES)}, or give a .po file (tatami translate starts one)"
        raise InputError(f"there is no language {str(name)!r}", fix, field="language")
    return _built_in(code)


@contextmanager
def speaking(language: str | Path | Language | None) -> Iterator[Language]:
    """Translate into `language` in this thread until the block ends. None keeps the current language."""
    token = _current.set(_current.get() if language is None else find_language(language))
    try:
        yield _current.get()
    finally:
        _current.reset(token)


def current_language() -> Language:
    """The language of the innermost `speaking`, or English."""
    return _current.get()


def _(message: str) -> str:
    """`message` in the current language."""
    return _current.get().translations.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that goes with `count` in the current language."""
    return _current.get().translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """`message` in the current language, where English has one text for two meanings."""
    return _current.get().translations.pgettext(context, message)


def N_(message: str) -> str:
    """Mark `message` for the catalogues, and leave it in English for now."""
    return message
