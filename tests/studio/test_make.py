"""The Make screen, in a browser. Each download is opened."""

import base64
import io
import subprocess
import zipfile
from xml.etree import ElementTree

import ezdxf
from playwright.sync_api import expect
from studio.hands import PHONE, click, drag, fits_the_screen, press, shown
from tools import require

from tatami_maker.grid.board import place, rectangle, tiles
from tatami_maker.puzzles import grade, parse_puzzle, projections, puzzle_to_toml, solve, starter_puzzles

COVERING = ("o<>^", "<>^v", "^ov^", "v<>v")
VORTEX = ("<>^", "^ov", "v<>")  # The paper: its mirror image has the same clues.
TITLE = '<b>Ann & "Bo"</b>'


def visit(page, studio):
    page.goto(studio.link("/make"))
    expect(page.locator(".table .board")).to_be_visible()


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def enter(page, label, text):
    page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")


def resize(page, rows, columns):
    enter(page, "Size", f"{rows} x {columns}")
    expect(page.locator(".table .numbers text")).to_have_count(rows + columns)


def figure(page, label):
    return page.locator(".findings:not(.stale) .stats div", has_text=label).locator("dd")


def send(page, name, text):
    page.get_by_label("Open a file").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def downloaded(page, button):
    with page.expect_download() as waiting:
        press(page, button)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def unzipped(page):
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download")[1]))
    return {name: archive.read(name) for name in archive.namelist()}


def pages_of(pdf):
    text = subprocess.run([require("pdftotext"), "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


def test_a_drawn_covering_becomes_a_tomoku_that_is_saved_and_played(page, studio):
    visit(page, studio)
    resize(page, 4, 4)
    click(page, *tiles(COVERING))
    enter(page, "Title", TITLE)
    expect(figure(page, "Solutions")).to_have_text("One")
    name, data = downloaded(page, "Save the file")
    puzzle = parse_puzzle(data.decode())
    assert (name, puzzle.title, (puzzle.rows, puzzle.columns)) == (
        "b-ann-bo-b.toml",
        TITLE,
        projections(COVERING),
    )
    expect(figure(page, "Grade")).to_have_text(grade(puzzle))

    page.reload()
    expect(page.get_by_label("Title").first).to_have_value(TITLE)
    assert shown(page) == set(tiles(COVERING))
    press(page, "Play it")
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    click(page, *tiles(COVERING))
    expect(page.locator(".message")).to_contain_text("Solved!")


def test_a_vortex_shows_its_four_rays_and_a_second_solution(page, studio):
    visit(page, studio)
    send(page, "vortex.txt", "\n".join(VORTEX))
    expect(figure(page, "Solutions")).to_have_text("Several")
    expect(figure(page, "Rays")).to_have_text("4")
    expect(page.locator(".features")).to_contain_text("vortex")
    choose(page, "Another")
    expect(page.locator(".solution")).to_have_attribute("aria-label", "Solution 2: ^<> / vo^ / <>v")


def test_the_verdict_follows_a_region_as_it_is_cut(page, studio):
    visit(page, studio)
    choose(page, "Paver")
    resize(page, 2, 3)
    expect(figure(page, "Solutions")).to_have_text("Several")
    choose(page, "Region")
    click(page, ("monomino", 0, 0))
    expect(figure(page, "Solutions")).to_have_text("None")  # Five squares.
    press(page, "Undo")
    drag(page, (0, 0), (0, 1))
    expect(figure(page, "Solutions")).to_have_text("One")
    assert parse_puzzle(downloaded(page, "Save the file")[1].decode()).board == ("##.", "...")


def test_a_generated_puzzle_has_the_grade_that_was_asked_for(page, studio):
    visit(page, studio)
    page.get_by_label("Grade").first.select_option("medium")
    press(page, "Generate a puzzle")
    expect(figure(page, "Grade")).to_have_text("medium")
    puzzle = parse_puzzle(downloaded(page, "Save the file")[1].decode())
    assert solve(puzzle).solutions == (place(rectangle(6, 6), shown(page)),)


def test_bad_input_is_explained_where_it_was_given_and_loses_nothing(new_page, studio):
    studio.forget()
    page = new_page(**PHONE)
    visit(page, studio)
    press(page, "Cover the rest")
    expect(page.locator(".solution")).to_be_visible()
    before = shown(page)
    enter(page, "Size", "99x99")
    expect(page.get_by_label("Size").first).to_have_attribute("aria-invalid", "true")
    send(page, "crowded.txt", "oo\noo\n")
    expect(page.get_by_role("alert")).to_contain_text("line")
    enter(page, "Paper", "papyrus")
    press(page, "Preview")
    expect(page.get_by_label("Paper")).to_have_attribute("aria-invalid", "true")
    assert shown(page) == before
    assert fits_the_screen(page)


def test_an_opened_file_is_saved_whole_and_printed_in_every_way(page, studio):
    puzzle = starter_puzzles()["tomoku-6x6-easy"]
    visit(page, studio)
    send(page, "puzzle.toml", puzzle_to_toml(puzzle))
    expect(page.get_by_label("Title").first).to_have_value(puzzle.title)
    assert parse_puzzle(downloaded(page, "Save the file")[1].decode()) == puzzle

    for kind in ("Strips", "Overlay"):
        choose(page, kind)
        press(page, "Preview")
        expect(page.locator(".previews img").first).not_to_have_js_property("naturalWidth", 0)
        assert all(puzzle.title in "".join(pages_of(pdf)) for pdf in unzipped(page).values())

    choose(page, "Laser files")
    cut = next(data for name, data in unzipped(page).items() if name.endswith(".svg"))
    assert ElementTree.fromstring(cut).get("width").endswith("mm")
    page.get_by_label("Format").select_option("dxf")
    cut = next(data for name, data in unzipped(page).items() if name.endswith(".dxf"))
    assert len(ezdxf.read(io.StringIO(cut.decode(), newline=None)).modelspace()) > 0

    choose(page, "Worksheets")
    enter(page, "Pupils", "3")
    files = unzipped(page)
    assert (len(pages_of(files["worksheet.pdf"])), "worksheet-key.pdf" in files) == (3, True)

    choose(page, "Book")
    page.get_by_label("Made from").select_option("own")
    assert puzzle.title in "".join(pages_of(downloaded(page, "Download")[1]))
    page.get_by_label("Format").select_option("html")
    with page.expect_download() as waiting:
        press(page, "Download")
    waiting.value.save_as(book := studio.home / "book.html")
    page.goto(book.as_uri() + "#1")
    click(page, *tiles(solve(puzzle).solutions[0]))
    expect(page.locator(".message")).to_contain_text("Solved!")


def test_a_page_cannot_name_a_file_as_its_language_or_design(studio):
    for field in ("language", "design"):
        answer = studio.job("make.printout", kind="strips", draft={}, typed={field: "some/file.po"})
        assert answer["error"]["field"] == field


def test_an_overlay_is_drawn_to_the_pitch_that_is_set_in_build(studio):
    def width(pitch):
        studio.save("design", {"preset": "classic", "balls": "", "changes": {"pitch": pitch}})
        draft = {"game": "oku", "title": "", "grid": ["." * 12] * 2}
        made = studio.job("make.printout", kind="laser", draft=draft, typed={"solution": False})["result"]
        return float(ElementTree.fromstring(base64.b64decode(made["files"][0]["data"])).get("width")[:-2])

    assert width("41") - width("40") >= 12
