"""The built-in catalogues, and a user's own."""

import subprocess
from pathlib import Path

import pytest
from overlay import readers
from tools import require

from tatami_maker.errors import InputError
from tatami_maker.language import LANGUAGES, _, find_language, ngettext, speaking
from tatami_maker.language.catalogues import (
    DOMAINS,
    FOLDER,
    is_translated,
    keeps_placeholders,
    read_domain,
    source_messages,
)

CODES = sorted(LANGUAGES.keys() - {"en"})


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_text_is_translated_into_every_language_with_its_placeholders(domain):
    wanted = {(message.id, message.context) for message in source_messages(domain)}
    assert len(wanted) > 20
    for code in CODES:
        messages = [message for message in read_domain(code, domain) if message.id]
        found = {(message.id, message.context) for message in messages}
        assert found == wanted, f"run python -m tatami_maker.language {domain}"
        assert [m.id for m in messages if not (is_translated(m) and keeps_placeholders(m))] == []
        subprocess.run(
            [require("msgfmt"), "--check", "-o", "-", FOLDER / code / f"{domain}.po"],
            check=True,
            capture_output=True,
        )


@pytest.mark.parametrize("code", CODES)
def test_a_text_that_two_domains_share_has_one_translation(code):
    seen = {}
    for message in (message for domain in DOMAINS for message in read_domain(code, domain) if message.id):
        assert seen.setdefault((message.id, message.context), message.string) == message.string


def test_zero_is_singular_in_french_and_plural_in_german():
    for code, words in (("fr", "{count} domino"), ("de", "{count} Dominos")):
        with speaking(code):
            assert ngettext("{count} domino", "{count} dominoes", 0) == words
    assert _("Name") == "Name"


@pytest.mark.parametrize("name", ["FR", "fr_CA", "fr-FR", "French", "Français"])
def test_a_language_is_found_as_people_name_it(name):
    assert find_language(name).code == "fr"


@pytest.fixture(scope="module")
def italian():
    from tatami_maker.language.catalogues import template

    return template("it").decode()


def translated(template, english, words):
    return template.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{words}"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_user_adds_a_language_with_one_file(tatami, tmp_path, monkeypatch, italian, encoding):
    monkeypatch.chdir(tmp_path)
    Path("it.po").write_text(translated(italian, "Name", "Nome è"), encoding=encoding, newline="\r\n")
    result = tatami("worksheet", "ray", "--language", "it.po", "-o", "w.pdf")
    assert "stay in English" in result.stderr
    text = readers.pdf_text(Path("w.pdf"))
    assert "Nome è" in text and "Find the ray" in text and "machine" not in text


@pytest.mark.parametrize("words", ["Foglio {numero}", "Foglio", "Foglio {number", "Foglio {number.real}"])
def test_a_translation_that_changes_a_placeholder_is_refused_at_its_line(tmp_path, italian, words):
    text = translated(italian, "Sheet {number}", words)
    (tmp_path / "it.po").write_text(text, encoding="utf-8")
    line = text.splitlines().index('msgid "Sheet {number}"') + 1
    with pytest.raises(InputError, match=f"line {line} "):
        find_language(tmp_path / "it.po")


def test_a_file_that_is_no_catalogue_is_refused(tmp_path):
    (tmp_path / "it.po").write_text("Name = Nome\n")
    with pytest.raises(InputError, match=r"not a \.po file"):
        find_language(tmp_path / "it.po")
