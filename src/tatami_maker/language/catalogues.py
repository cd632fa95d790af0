"""Reading .po files, and making them from the source.

After changing a text, run `python -m tatami_maker.language DOMAIN` and fill in the empty translations.
"""

import gettext
import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

from babel.core import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from tatami_maker.errors import InputError
from tatami_maker.support.files import MARK, read_text
from tatami_maker.support.notices import notify

FOLDER = Path(__file__).parent
DOMAINS = {
    "player": ("player", "site", "studio"),
    "puzzles": ("puzzles", "grid"),
    "book": ("book", "pictures/steps", "pictures/keys"),
    "sheets": ("overlay", "deck", "pictures"),
}
"""Where each domain's texts are. A file belongs to the first domain with a beginning of its path."""

_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
PLURALS = {
    "es": "n != 1",
    "fr": "n > 1",
    "de": "n != 1",
}  # Of each built-in catalogue. Babel's own rules vary by version.
_DATE = datetime(2013, 7, 27, tzinfo=UTC)  # Any fixed date keeps the files the same from run to run.
_MACHINE_MADE = "# Translated by a language model. No native speaker has checked it."
_ADVICE = f"""\
# {MARK}. Write each translation between the quotes after msgstr; an empty one stays in English.
# Keep each word in braces, such as {{count}}, as it is."""


def _catalogue(locale: str | None, comment: str = "#") -> Catalog:
    catalogue = Catalog(
        locale,
        header_comment=comment,
        project="tatami-maker",
        version="1",
        msgid_bugs_address="none",
        creation_date=_DATE,
        revision_date=_DATE,
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
    if locale in PLURALS:
        catalogue.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({PLURALS[locale]});")]
    return catalogue


def _po_bytes(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    """The fields in braces, each with its format and conversion."""
    return {(name, form, way) for _, name, form, way in Formatter().parse(text) if name is not None}


def is_translated(message: Message) -> bool:
    """Whether every form has a translation that is not marked as doubtful."""
    return all(_forms(message.string)) and not message.fuzzy


def keeps_placeholders(message: Message) -> bool:
    """Whether the translation has the fields of the original. A plural form may spell out its `count`."""
    wanted = set().union(*map(placeholders, _forms(message.id)))
    optional = {field for field in wanted if message.pluralizable and field[0] == "count"}
    try:
        return all(wanted - optional <= placeholders(form) <= wanted for form in _forms(message.string))
    except ValueError:
        return False


def read_domain(code: str, domain: str) -> Catalog:
    """One of the catalogues that come with the program; empty if it has not been made yet."""
    path = FOLDER / code / f"{domain}.po"
    return read_po(io.BytesIO(path.read_bytes()), code) if path.exists() else _catalogue(code)


def built_in_messages(code: str) -> Catalog:
    """Every domain of a language in one catalogue."""
    whole = _catalogue(code)
    for domain in DOMAINS:
        for message in read_domain(code, domain):
            if message.id and is_translated(message):
                whole[message.id] = message
    return whole


def compiled(catalogue: Catalog) -> gettext.NullTranslations:
    """A catalogue as the standard library looks messages up in it."""
    file = io.BytesIO()
    write_mo(file, catalogue)
    return gettext.GNUTranslations(io.BytesIO(file.getvalue()))


def read_translation(path: Path) -> Catalog:
    """A user's .po file, without the messages that it leaves untranslated."""
    try:
        catalogue = read_po(io.StringIO(read_text(path)), abort_invalid=True)
        gettext.c2py(catalogue.plural_expr)
    except (PoFileError, ValueError, LookupError) as error:
        fix = "correct that line, or start again from tatami translate"
        raise InputError(f"{path} is not a .po file ({error})", fix, field="language") from None
    catalogue.charset = "utf-8"
    for message in [message for message in catalogue if message.id]:
        if not is_translated(message):
            catalogue.delete(message.id, message.context)
        elif not keeps_placeholders(message):
            raise InputError(
                f"line {message.lineno} of {path} changes the words in braces of {_forms(message.id)[-1]!r}",
                "copy each of them into the translation as it is",
                field="language",
            )
    wanted = [message for message in built_in_messages("es") if message.id]
    if missing := sum(catalogue.get(message.id, message.context) is None for message in wanted):
        notify(f"{path} leaves {missing} of the {len(wanted)} texts untranslated; those stay in English")
    return catalogue


def _domain_of(path: Path) -> str | None:
    name = path.relative_to(FOLDER.parent).as_posix()
    return next((domain for domain, starts in DOMAINS.items() if name.startswith(starts)), None)


def source_messages(domain: str) -> Iterator[Message]:
    """The marked texts of a domain, from the source, with any comment that begins "Translators:"."""
    from babel.messages.extract import extract_from_file

    for path in sorted(FOLDER.parent.rglob("*")):
        if path.suffix in _EXTRACTORS and _domain_of(path) == domain and "vendor" not in path.parts[-3:]:
            found = extract_from_file(_EXTRACTORS[path.suffix], path, _KEYWORDS, ("Translators:",))
            for _, text, comments, context in found:
                yield Message(text, auto_comments=comments, context=context)


def _filled(catalogue: Catalog, domains: list[str], known: Catalog) -> bytes:
    for domain in domains:
        for message in source_messages(domain):
            old = known.get(message.id, message.context)
            blank = ("",) * catalogue.num_plurals if message.pluralizable else ""
            text = old.string if old is not None and old.id == message.id else blank
            catalogue.add(message.id, text, auto_comments=message.auto_comments, context=message.context)
    return _po_bytes(catalogue)


def template(code: str) -> bytes:
    """A .po file with every text, for a user to translate. For a language that we have, it is filled in."""
    try:
        locale = Locale.parse(code.strip().replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        fix = "give a code such as it, nl or pt_BR"
        raise InputError(f"there is no language with the code {code!r}", fix, field="language") from None
    known = built_in_messages(locale.language) if locale.language in PLURALS else Catalog()
    return _filled(_catalogue(str(locale), _ADVICE), list(reversed(DOMAINS)), known)


def refreshed(code: str, domain: str) -> bytes:
    """A built-in catalogue with the texts that the source has now, and the translations that still apply."""
    return _filled(_catalogue(code, _MACHINE_MADE), [domain], built_in_messages(code))
