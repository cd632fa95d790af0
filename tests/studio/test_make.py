"""The Make screen, in a browser. Each download is opened."""

import base64
import io
import subprocess
import zipfile
from xml.etree import ElementTree

import ezdxf
import pytest
from playwright.sync_api import expect
from studio.forms import choose, go_to, my_board, open_folds, send, type_into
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


def enter(page, label, text):
    page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")


def resize(page, rows, columns):
    enter(page, "Size", f"{rows} x {columns}")
    expect(page.locator(".table .numbers text")).to_have_count(rows + columns)


def figure(page, label):
    return page.locator(".findings:not(.stale) .stats div", has_text=label).locator("dd")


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
    send(page, "Open a file", "vortex.txt", "\n".join(VORTEX))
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
    resize(page, 6, 6)
    page.get_by_label("Grade").first.select_option("medium")
    press(page, "Generate a puzzle")
    expect(figure(page, "Grade")).to_have_text("medium")
    puzzle = parse_puzzle(downloaded(page, "Save the file")[1].decode())
    assert solve(puzzle).solutions == (place(rectangle(6, 6), shown(page)),)


def test_bad_input_is_explained_where_it_was_given_and_loses_nothing(new_page, studio):
    page = new_page(**PHONE)
    visit(page, studio)
    press(page, "Cover the rest")
    expect(page.locator(".solution")).to_be_visible()
    before = shown(page)
    enter(page, "Size", "99x99")
    expect(page.get_by_label("Size").first).to_have_attribute("aria-invalid", "true")
    send(page, "Open a file", "crowded.txt", "oo\noo\n")
    expect(page.get_by_role("alert")).to_contain_text("row")
    enter(page, "Paper", "papyrus")
    press(page, "Preview")
    expect(page.get_by_label("Paper")).to_have_attribute("aria-invalid", "true")
    assert shown(page) == before
    assert fits_the_screen(page)


def test_an_opened_file_is_saved_whole_and_printed_in_every_way(page, studio):
    puzzle = starter_puzzles()["tomoku-6x6-easy"]
    studio.save("board", my_board(board="6x6") | {"designs": []})
    visit(page, studio)
    send(page, "Open a file", "puzzle.toml", puzzle_to_toml(puzzle))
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


def test_a_page_cannot_name_a_file_as_its_language(studio):
    answer = studio.job("printouts.make", kind="book", draft={}, board={}, typed={"language": "some/file.po"})
    assert answer["error"]["field"] == "language"


def test_printouts_have_the_pitch_and_the_size_of_my_board(studio):
    def printed(board, grid):
        draft = {"game": "oku", "title": "", "grid": grid}
        typed = {"solution": False, "style": "full"}
        return studio.job("printouts.make", kind="laser", draft=draft, board=board, typed=typed)

    def width(pitch):
        made = printed(
            my_board({"preset": "classic", "changes": {"pitch": pitch}}, board="2x12"), rectangle(2, 12)
        )
        return float(
            ElementTree.fromstring(base64.b64decode(made["result"]["files"][0]["data"])).get("width")[:-2]
        )

    assert width("41") - width("40") >= 12
    assert "result" in printed(my_board(board="8x8"), rectangle(8, 8))
    assert "in Build" in printed(my_board(board="5x5"), rectangle(8, 8))["error"]["fix"]


def expect_drawn(page, grid):
    expect(page.locator(".table .mat")).to_have_count(len(list(tiles(grid))))
    page.wait_for_function(
        "(names) => names.every((name) => document.querySelector(`.table [data-tile='${name}']`))",
        arg=[",".join(map(str, tile)) for tile in tiles(grid)],
    )


def generated(page):
    with page.expect_request(lambda request: "make.examine" in request.url):
        press(page, "Generate a puzzle")
    expect(figure(page, "Solutions")).to_be_visible()


@pytest.mark.parametrize(
    "act",
    [generated, lambda page: choose(page, "Paver"), lambda page: resize(page, 2, 2)],
    ids=["generate", "switch game", "resize"],
)
def test_one_undo_brings_a_drawing_back_after_a_reload_and_a_visit_elsewhere(page, studio, act):
    visit(page, studio)
    drawing = ("o<>..", ".....", "..^..", "..v..", ".....")
    click(page, *tiles(drawing))
    act(page)
    page.reload()
    go_to(page, "Tune")
    page.go_back()
    press(page, "Undo")
    expect_drawn(page, drawing)


def test_a_title_typed_during_generate_stays(page, studio):
    visit(page, studio)
    held = []
    page.route("**/api/news/**", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/news/**"):
        press(page, "Generate a puzzle")
    page.get_by_label("Title").first.press_sequentially("Tea")
    held[0].continue_()
    expect(figure(page, "Solutions")).to_have_text("One")
    page.reload()
    expect(page.get_by_label("Title").first).to_have_value("Tea")


@pytest.mark.parametrize(
    "game, drawing",
    [
        ("Tomoku", VORTEX),
        ("Tomoku", tuple(row[::-1].translate(str.maketrans("<>", "><")) for row in VORTEX)),
        ("Oku", COVERING),
        ("Tomoku", ("o<>", "...", "...")),
        ("Tomoku", ("oo.", "oo.", "...")),
    ],
    ids=["ambiguous", "its twin", "oku", "unfinished", "four meet"],
)
def test_a_saved_drawing_reopens_as_it_was_drawn(page, studio, game, drawing):
    visit(page, studio)
    choose(page, game)
    resize(page, len(drawing), len(drawing[0]))
    click(page, *tiles(drawing))
    enter(page, "Title", "Mine")
    name, data = downloaded(page, "Save the file")
    choose(page, "Noku")
    press(page, "Clear")
    enter(page, "Title", "")
    send(page, "Open a file", name, data.replace(b"\n", b"\r\n"))
    expect(page.get_by_label("Title").first).to_have_value("Mine")
    expect(page.get_by_role("radio", name=game, exact=True)).to_be_checked()
    expect_drawn(page, drawing)


def test_play_it_again_keeps_the_progress(page, studio):
    visit(page, studio)
    send(page, "Open a file", "mine.txt", "\n".join(COVERING))
    expect(figure(page, "Solutions")).to_have_text("One")
    first = next(iter(tiles(COVERING)))
    press(page, "Play it")
    expect(page.locator(".player")).to_be_visible()
    click(page, first)
    page.go_back()
    press(page, "Play it")
    expect(page.locator(".player .table .mat")).to_have_count(1)


def test_a_driveway_is_generated_afresh_in_a_resized_region(page, studio):
    visit(page, studio)
    choose(page, "Paver")
    resize(page, 6, 6)
    generated(page)
    resize(page, 7, 8)
    with page.expect_request("**/make.generate") as request:
        press(page, "Generate a puzzle")
    assert request.value.post_data_json["region"] == list(rectangle(7, 8))


def test_an_error_goes_with_its_cause_and_old_pages_say_so(page, studio):
    visit(page, studio)
    for button in ("Play it", "Preview"):
        press(page, button)
    expect(page.get_by_role("alert")).to_have_count(2)
    press(page, "Cover the rest")
    expect(page.locator(".solution")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    choose(page, "Oku")
    press(page, "Preview")
    expect(page.locator(".previews img").first).to_be_visible()
    press(page, "Clear")
    expect(page.get_by_text("These pages are old")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("These pages are old")).to_be_hidden()


def test_the_ticked_grades_are_all_that_a_book_is_asked_for(page, studio):
    visit(page, studio)
    choose(page, "Book")
    open_folds(page)
    grades = page.get_by_role("group", name="Grades")
    expect(grades.locator(":checked")).to_have_count(3)
    grades.get_by_label("hard").uncheck()
    type_into(page, "count", "2")
    with page.expect_request("**/printouts.make") as request:
        press(page, "Preview")
    assert request.value.post_data_json["typed"]["difficulties"] == ["easy", "medium"]


def test_a_tomoku_with_a_blank_a_given_tile_and_a_hidden_clue_is_drawn_saved_and_reopened(page, studio):
    drawing, given = ("#<>^", "<>^v", "^ov^", "v<>v"), ("vertical", 1, 2)
    visit(page, studio)
    resize(page, 4, 4)
    choose(page, "Region")
    click(page, ("monomino", 0, 0))
    choose(page, "Any tile")
    click(page, *tiles(drawing))
    choose(page, "Given")
    click(page, given)
    page.get_by_text("Hidden clues", exact=True).last.click()
    page.get_by_role("group", name="these rows").get_by_label("3").check()
    expect(figure(page, "Solutions")).to_have_text("One")
    name, data = downloaded(page, "Save the file")
    puzzle = parse_puzzle(data.decode())
    assert puzzle.board == ("#...", "..^.", "..v.", "....")
    assert [row is None for row in puzzle.rows] == [False, False, True, False]
    assert solve(puzzle).solutions == (drawing,)

    press(page, "Clear")
    expect(page.locator(".table .hidden-clue")).to_have_count(0)
    send(page, "Open a file", name, data)
    expect_drawn(page, drawing)
    assert shown(page, ".given") == {given}
    expect(page.locator(".table .hidden-clue")).to_have_attribute("data-clue", "row,2")


def test_generate_masks_gives_and_hides_as_many_as_are_asked_for_each_time(page, studio):
    visit(page, studio)
    open_folds(page)
    for name, count in {"blanks": "2", "given": "1", "hide": "3"}.items():
        type_into(page, name, count)
    for _ in range(2):
        generated(page)
        puzzle = parse_puzzle(downloaded(page, "Save the file")[1].decode())
        assert "".join(puzzle.board).count("#") == 2
        assert shown(page, ".given") == set(tiles(puzzle.board)) and len(shown(page, ".given")) == 1
        assert (puzzle.rows + puzzle.columns).count(None) == page.locator(".table .hidden-clue").count() == 3


def test_the_deck_is_dealt_for_my_board(page, studio):
    studio.save("board", my_board(board="4x6", language="es") | {"designs": []})
    visit(page, studio)
    choose(page, "Deck")
    expect(page.get_by_label("Language")).to_have_value("es")
    type_into(page, "challenges", "5")
    files = unzipped(page)
    dealt = [parse_puzzle(data.decode()) for name, data in files.items() if name.endswith(".toml")]
    assert "cards.pdf" in files and len(dealt) == 5
    assert all(puzzle.size[0] <= 4 for puzzle in dealt) and any(puzzle.size[1] == 6 for puzzle in dealt)


def test_only_grades_that_can_be_made_are_offered(page, studio):
    visit(page, studio)
    grades = page.locator("select[name=difficulty]").first.locator("option:enabled")
    resize(page, 2, 2)
    expect(grades).to_have_text(["The easiest", "easy"])
    resize(page, 6, 6)
    expect(grades).to_have_count(4)
    choose(page, "Worksheets")
    hard = page.locator(".split [name=difficulty] [value=hard]")
    page.locator(".split [name=size]").fill("3x3")
    page.keyboard.press("Enter")
    expect(hard).to_be_disabled()
