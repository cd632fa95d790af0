"""Paper: true scale, tiling, and titles."""

import re
from dataclasses import replace

import numpy as np
import pytest
import shapely
from fontTools.pens.areaPen import AreaPen
from fontTools.ttLib import TTFont
from overlay import readers
from overlay.samples import DESIGN, TOMOKU, make
from PIL import Image

from tatami_maker.drawing import Drawing, Font, Style, pdf_bytes, png_bytes, svg_bytes
from tatami_maker.drawing.fonts import BUILT_IN
from tatami_maker.drawing.theme import WASH
from tatami_maker.errors import InputError
from tatami_maker.overlay import OverlayOptions, overlay_files, write_overlay
from tatami_maker.puzzles import GAMES, Puzzle, find_puzzle, generate, tomoku_of
from tatami_maker.support.notices import listening

pytestmark = pytest.mark.filterwarnings("ignore:the usual 8x8 kit")

BIG = Puzzle("noku", ("." * 13,) * 9)


@pytest.mark.parametrize(
    ("page", "size"),
    [("a4", (210, 297)), ("US Letter", (215.9, 279.4)), ("A3", (297, 420)), ("9 × 12in", (228.6, 304.8))],
)
def test_every_page_has_the_size_asked_for_and_a_100_mm_bar(tmp_path, page, size):
    (file,) = make(tmp_path, "big.pdf", BIG, page=page)
    for number, found in enumerate(readers.pdf_sizes(file), 1):
        assert sorted(found) == pytest.approx(size, abs=0.01)
        bars = [s for s in readers.read_pdf(file, number) if s.fill and s.size[1] < 1 and s.size[0] > 50]
        assert [bar.size[0] for bar in bars] == pytest.approx([100], abs=0.01)
    assert b"/PrintScaling /None" in file.read_bytes()


def test_pages_joined_by_their_marks_give_the_opening_at_true_scale(tmp_path):
    (file,) = make(tmp_path, "big.pdf", BIG)
    count = len(readers.pdf_sizes(file))
    assert count >= 4
    width, height = readers.pdf_sizes(file)[0]
    printable = shapely.box(6.35, 6.35, width - 6.35, height - 6.35)
    placed, outlines = {}, []
    for number in range(1, count + 1):
        shapes, text = readers.read_pdf(file, number), " ".join(readers.pdf_text(file, number).split())
        marks = [s.middle for s in shapes if s.closed and not s.fill and np.allclose(s.size, 3.5, atol=0.02)]
        marks = np.array([mark for mark in marks if shapely.contains_xy(printable, *mark)])
        shift = np.zeros(2)
        if under := re.search(r"lay over ([A-Z]\d+)", text):
            # Slide the page until both marks on its dashed line lie over marks of the page under it.
            dashed = next(s for s in shapes if s.dashed)
            own = marks[shapely.distance(shapely.points(marks), shapely.LineString(dashed.rings[0])) < 0.01]
            axis = int(dashed.size[0] > dashed.size[1])
            others = placed[under[1]]
            shifts = [
                other - own[0]
                for other in others
                if all(np.abs(others - (mark + other - own[0])).sum(axis=1).min() < 0.02 for mark in own)
            ]
            assert len(own) >= 2
            shift = max(shifts, key=lambda candidate: candidate[axis])
        placed[re.search(r"Page ([A-Z]\d+)", text)[1]] = marks + shift
        rings = [np.array(ring) for s in shapes if s.stroke == "#e60000" for ring in s.rings]
        seen = shapely.MultiLineString(rings) & printable
        outlines.append(shapely.transform(seen, lambda points, shift=shift: points + shift))
    areas = shapely.polygonize(shapely.get_parts(shapely.union_all(outlines, grid_size=0.02))).geoms
    sizes = [np.ptp(shapely.get_coordinates(area), axis=0) for area in areas]
    wanted = np.array([13, 9]) * DESIGN.pitch + 2 * DESIGN.clearance.overlay
    assert min(np.abs(size - wanted).max() for size in sizes) < 0.05


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", GAMES)
def test_a_5x5_overlay_fits_one_page_of_a4_and_of_letter(game, language):
    puzzle = generate(game, "5x5", difficulty="easy", trim=game == "lazy-paver")
    for page in ("a4", "letter"):
        options = OverlayOptions(page=page, language=language, solution=False)
        assert len(overlay_files([puzzle], DESIGN, "a.pdf", options).pages["a.pdf"]) == 1


def test_a_5x5_tomoku_with_a_blocker_fits_one_page():
    puzzle = tomoku_of(("o^^o^", "^vvov", "v^#<>", "ov^o^", "<>v#v"))
    assert len(overlay_files([puzzle], DESIGN, "a.pdf", OverlayOptions(page="letter")).pages["a.pdf"]) == 1


@pytest.mark.parametrize(("name", "page"), [("tomoku-8x8-hard", "a4"), ("tomoku-12x12-hard", "letter")])
def test_no_join_between_pages_runs_through_a_clue(tmp_path, name, page):
    (file,) = make(tmp_path, "t.pdf", find_puzzle(name), page=page)
    count = len(readers.pdf_sizes(file))
    assert count >= 4
    for number in range(2, count + 1):
        shapes = readers.read_pdf(file, number)
        joins = shapely.MultiLineString([shape.rings[0] for shape in shapes if shape.dashed])
        bands = [
            shape.polygon for shape in shapes if shape.fill == WASH and min(shape.size) > DESIGN.pitch / 2
        ]
        assert not joins.is_empty
        assert not any(joins.intersects(band) for band in bands)


def test_no_ink_falls_where_an_office_printer_cannot_reach(tmp_path):
    (file,) = make(tmp_path, "big.pdf", BIG, page="letter")
    readers.poppler("pdftoppm", "-r", 50, "-gray", "-png", file, tmp_path / "page")
    pictures = list(tmp_path.glob("page*.png"))
    assert len(pictures) >= 4
    for picture in pictures:
        inked = np.array(Image.open(picture).convert("L")) < 250
        assert inked.sum() == inked[12:-12, 12:-12].sum() > 0  # A quarter of an inch.


def test_pages_that_would_show_only_the_opening_are_left_out(tmp_path):
    (file,) = make(tmp_path, "huge.pdf", Puzzle("noku", ("." * 40,) * 40))
    names = re.findall(r"Page ([A-Z])(\d+)", readers.pdf_text(file))
    assert ("C", "3") not in names
    assert len(names) >= 2 * len({row for row, _ in names}) + 2 * len({column for _, column in names}) - 4


@pytest.mark.parametrize("title", ["Ōtō’s jardín", "Сад камней", "Κήπος", "Vườn đá", "<b>&amp; (x) \\ %d"])
def test_a_title_in_a_script_that_the_font_has_reads_back_from_the_pdf(tmp_path, title):
    warnings = []
    with listening(warnings.append):
        files = write_overlay(replace(TOMOKU, title=title), DESIGN, tmp_path / "t.pdf")
    assert warnings == []
    assert all(title in readers.pdf_text(file) for file in files)


def test_a_decomposed_accent_prints_like_a_composed_one(tmp_path):
    one, other = (make(tmp_path, "t.svg", replace(TOMOKU, title=t))[0].read_bytes() for t in ("Ō", "O\u0304"))
    assert one == other


@pytest.mark.parametrize("style", ["full", "strips"])
def test_a_title_that_cannot_fit_is_refused(tmp_path, style):
    with pytest.raises(InputError, match="too long for its place"):
        make(tmp_path, "t.pdf", replace(TOMOKU, title="Zq " * 300), style=style)


def test_a_title_too_long_for_a_strip_is_whole_on_a_card(tmp_path):
    (file,) = make(tmp_path, "t.pdf", replace(TOMOKU, title="Zq " * 40), style="strips")
    assert readers.pdf_text(file).count("Zq") == 40


def test_a_font_of_the_users_supplies_a_missing_glyph(tmp_path):
    from matplotlib import font_manager

    options, warnings = OverlayOptions(font=font_manager.findfont("DejaVu Sans")), []
    with listening(warnings.append):
        write_overlay(replace(TOMOKU, title="★ שלום"), DESIGN, tmp_path / "t.pdf", options)
    assert warnings == []
    assert any(
        shape.fill and len(set(shape.rings[0])) == 10 for shape in readers.read_pdf(tmp_path / "t.pdf")
    )


@pytest.mark.parametrize("title", ["Zq " * 30, "Zq" * 120])
def test_a_long_title_is_all_there_and_clear_of_everything_else(tmp_path, title):
    (file,) = make(tmp_path, "t.pdf", replace(TOMOKU, title=title), page="700x700")
    words, shapes = readers.pdf_words(file), readers.read_pdf(file)
    assert "".join(word for word, _ in words if set(word) <= set("Zq")) == title.replace(" ", "")
    block = shapely.union_all([shapely.box(*box) for word, box in words if set(word) <= set("Zq")])
    others = [box for word, box in words if not set(word) <= set("Zq")]
    others += [shape.bounds for shape in shapes if shape.stroke != "#e60000"]
    assert not any(block.intersects(shapely.box(*box).buffer(-0.4)) for box in others)
    assert readers.material(readers.cuts(file))[0].contains(block)


def test_outlined_text_has_the_area_that_fonttools_finds(tmp_path):
    text, size, drawing = "Бō8&g", 20, Drawing(100, 40)
    drawing.text(5, 28, text, Font(size))
    (tmp_path / "t.svg").write_bytes(svg_bytes(drawing))
    rings = [shapely.Polygon(ring) for shape in readers.read_svg(tmp_path / "t.svg") for ring in shape.rings]
    font = TTFont(BUILT_IN["regular"])
    pen = AreaPen(font.getGlyphSet())
    for letter in text:
        font.getGlyphSet()[font.getBestCmap()[ord(letter)]].draw(pen)
    wanted = abs(pen.value) * (size / font["head"].unitsPerEm) ** 2
    assert sum(piece.area for piece in readers.material(rings)) == pytest.approx(wanted, rel=0.01)


def test_the_png_shows_what_poppler_shows(tmp_path):
    drawing = Drawing(101.6, 50.8)
    drawing.box(5, 20, 40, 20, Style("#b7d1a5", "#000000", 1), radius=5)
    drawing.text(5, 15, "Tomoku ẹ́", Font(14, "bold"))
    turned = Drawing(30, 10)
    turned.text(1, 8, "Ray", Font(12, "bold"))
    drawing.place(turned.turned(), 45, 18)
    drawing.picture(55, 20, 40, 20, png_bytes(drawing))
    drawing.place(drawing.cropped(0, 0, 20, 12), 75, 2)
    (tmp_path / "d.pdf").write_bytes(pdf_bytes([drawing]))
    (tmp_path / "ours.png").write_bytes(png_bytes(drawing, dpi=150))
    readers.poppler("pdftoppm", "-r", 150, "-png", "-singlefile", tmp_path / "d.pdf", tmp_path / "theirs")
    ours, theirs = (
        np.array(Image.open(tmp_path / f"{n}.png").convert("L"), int)[:300, :600] for n in ("ours", "theirs")
    )
    assert (ours < 100).mean() > 0.08
    assert (np.abs(ours - theirs) > 128).mean() < 0.01


def test_a_drawing_that_would_take_a_ream_is_refused(tmp_path):
    wide = DESIGN.changed({"pitch": 80})
    speckled = Puzzle("noku", tuple(("...#" if row % 2 else "....") * 12 for row in range(48)))
    with pytest.raises(InputError, match=r"too small .* pages; use a larger page"):
        make(tmp_path, "t.pdf", speckled, wide, page="a5")
