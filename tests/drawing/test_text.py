import subprocess

import pytest

from tatami_maker.drawing import Drawing, Font, fonts, pdf_bytes
from tatami_maker.drawing.page_layout import title_box
from tatami_maker.errors import InputError

JAPANESE = "Tatami 畳のパズル 5b"
needs_japanese = pytest.mark.skipif(
    not any(ord("畳") in face.unicodes for face in fonts._installed().values()),
    reason="needs a Japanese font",
)


@needs_japanese
def test_japanese_is_set_in_an_installed_font_and_latin_stays_in_ours():
    glyphs = fonts.shape("bold", JAPANESE)[0]
    assert len(glyphs) == len(JAPANESE) and all(glyph.number for glyph in glyphs)
    for glyph, letter in zip(glyphs, JAPANESE, strict=True):
        assert letter == " " or (glyph.face == "bold") == letter.isascii()


@needs_japanese
def test_a_japanese_title_reads_back_from_the_pdf():
    page = Drawing(210, 297)
    page.text(20, 30, JAPANESE, Font(10, "bold"))
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf_bytes([page]), capture_output=True, check=True)
    assert JAPANESE in text.stdout.decode()


def test_a_character_that_no_font_has_is_refused_with_how_to_get_a_font(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", dict)
    with pytest.raises(InputError, match=r"title.*U\+5EAD.*apt install fonts-noto-cjk") as refusal:
        fonts.check_text("A 庭", "bold", "title")
    assert refusal.value.field == "title"


@pytest.mark.parametrize(
    "text", ["Tomoku", "Rainy days in class 4b " * 4, "W" * 70, "Donaudampfschifffahrt ahoi"]
)
def test_a_title_is_whole_readable_and_inside_its_place(text):
    box = title_box(text, Font(11, "bold"), 60, 14)
    assert "".join(line.text for line in box.items).replace(" ", "") == text.replace(" ", "")
    assert all(line.font.size >= 2.8 for line in box.items)
    left, top, right, bottom = box.bounds
    assert left >= 0 and top >= 0 and right <= 60.01 and bottom <= 14


def test_a_title_that_cannot_be_read_in_its_place_is_refused_with_a_length_that_fits():
    text = "a long title " * 30
    with pytest.raises(InputError, match="too long") as refusal:
        title_box(text, Font(11, "bold"), 60, 14)
    assert title_box(text[: int(refusal.value.fix.split()[-2])], Font(11, "bold"), 60, 14).items
