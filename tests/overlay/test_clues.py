"""Each game's clues, counted back from the written file and solved by brute force."""

import re
from functools import partial

import pytest
from overlay import brute, readers
from overlay.samples import COVERING, DESIGN, SECRET_COVERING, SECRETIVE, TOMOKU, make

from tatami_maker.drawing.model import Box
from tatami_maker.overlay import Laser, OverlayOptions, write_overlay
from tatami_maker.pictures.puzzles import board_origin, puzzle_picture
from tatami_maker.puzzles import Puzzle, find_puzzle, generate
from tatami_maker.puzzles.noku import analyse
from tatami_maker.support.notices import listening


def opening_of(file):
    return readers.board_of(readers.material(readers.cuts(file)), DESIGN)


def tile_pictures(file):
    if file.suffix == ".pdf":
        return [shape.bounds for shape in readers.read_pdf(file) if readers.is_light_tile(shape)]
    if file.suffix == ".stl":
        mesh = readers.read_stl(file)
        loops = readers.section(mesh, mesh.bounds[1, 2] - 0.1)
        return [a.bounds for a in loops if sum(a.contains(b) for b in loops) == 3]  # Rim, its inside, a mark.
    return [shape.bounds for shape in readers.laser_lines(file) if shape.layer == "score"]


def solution_in(file, rows, columns):
    shapes = readers.read_pdf(file)
    (frame,) = readers.board_frames(shapes)
    tiles = [shape for shape in shapes if readers.is_light_tile(shape) or readers.is_dark_tile(shape)]
    return readers.tiles_in(tiles, frame, rows, columns)


def on_one_page(folder, puzzle, **options):
    return make(folder, "sheet.pdf", puzzle, page="700x700", solution=True, **options)


@pytest.mark.parametrize(
    ("suffix", "clues"),
    [
        (".pdf", "pictures"),
        (".svg", "pictures"),
        (".dxf", "pictures"),
        (".stl", "pictures"),
        (".pdf", "bays"),
    ],
)
def test_tomoku_pictures_lead_to_the_one_covering(tmp_path, suffix, clues):
    (file,) = make(tmp_path, f"t{suffix}", TOMOKU, clues=clues, page="700x700", laser=Laser(kerf=0))
    board, origin = opening_of(file)
    counts = readers.count_clues(tile_pictures(file), origin, DESIGN.pitch, len(board), len(board[0]))
    assert brute.tomoku(*counts) == [COVERING]


def test_a_hard_tomoku_leads_to_the_covering_on_its_solution_sheet(tmp_path):
    sheet, solution = on_one_page(tmp_path, generate("tomoku", "6x12", difficulty="hard", seed=3))
    counts = readers.count_clues(tile_pictures(sheet), opening_of(sheet)[1], DESIGN.pitch, 6, 12)
    assert brute.tomoku(*counts) == [solution_in(solution, 6, 12)]


def test_bays_are_the_size_of_the_real_tiles(tmp_path):
    (file,) = make(tmp_path, "bays.svg", TOMOKU, clues="bays")
    sizes = [(right - left, bottom - top) for left, top, right, bottom in tile_pictures(file)]
    sizes = [size for size in sizes if readers.kind_of(size) and 28.35 < min(size) < 28.45]
    one, two = DESIGN.pitch - DESIGN.tile.gap, 2 * DESIGN.pitch - DESIGN.tile.gap
    text = "".join(COVERING)
    wanted = (
        [(two, one)] * text.count("<") + [(one, two)] * text.count("^") + [(one, one)] * 2 * text.count("o")
    )
    assert sorted((round(w, 1), round(h, 1)) for w, h in sizes) == sorted(
        (round(w, 1), round(h, 1)) for w, h in wanted
    )


def test_tomoku_numbers_lead_to_the_one_covering(tmp_path):
    sheet, _ = on_one_page(tmp_path, TOMOKU, clues="numbers")
    (x, y), pitch = opening_of(sheet)[1], DESIGN.pitch
    read = partial(readers.read_clue, readers.pdf_words(sheet), readers.read_pdf(sheet))
    beside = [read((x - 26, y + row * pitch, x, y + (row + 1) * pitch)) for row in range(4)]
    above = [read((x + column * pitch, y - 26, x + (column + 1) * pitch, y)) for column in range(5)]
    assert brute.tomoku(beside, above) == [COVERING]


def test_the_overlay_names_the_puzzle_and_its_board_and_stacks_monominoes_only_from_bays(tmp_path):
    assert "Stack" not in readers.pdf_text(on_one_page(tmp_path, TOMOKU)[0])
    sheet, _ = on_one_page(tmp_path, TOMOKU, clues="bays")
    text, tiles = readers.pdf_text(sheet), "".join(COVERING)
    for words in (
        "Tomoku",
        "4 × 5",
        "Easy",
        "sample-1",
        "Stack the small tiles two high",
        "4 pegs",
        "For design classic, pitch 30 mm",
        "MODULES",
    ):
        assert words in text
    for words in (
        f"{tiles.count('<')} sideways",
        f"{tiles.count('^')} upright",
        f"{2 * tiles.count('o')} small tiles",
    ):
        assert words in text
    assert "SOLUTION" not in text


def test_the_oku_tile_set_covers_its_opening(tmp_path):
    puzzle = generate("oku", "5x6", difficulty="hard")
    sheet, solution = on_one_page(tmp_path, puzzle)
    text = readers.pdf_text(sheet)
    asked = [int(re.search(rf"(\d+) {word}", text)[1]) for word in ("sideways", "upright", "small tile")]
    found = [
        grid
        for grid in brute.coverings(opening_of(sheet)[0])
        if list(map("".join(grid).count, "<^o")) == asked
    ]
    assert solution_in(solution, 5, 6) in found
    colours = {
        readers.kind_of(s.size): s.fill
        for s in readers.read_pdf(sheet)
        if readers.is_light_tile(s) and max(s.size) < 11
    }
    assert len({colours[kind] for kind in "<^o"}) == 3


def test_dominoes_pave_the_lazy_pavers_opening_in_one_way(tmp_path):
    puzzle = generate("lazy-paver", "6x7", difficulty="medium", trim=True)
    sheet, _ = on_one_page(tmp_path, puzzle)
    board = opening_of(sheet)[0]
    (paving,) = brute.coverings(board, lambda _, line: "o" not in line)
    assert board == puzzle.board
    dominoes = sum(line.count("<") + line.count("^") for line in paving)
    assert f"{dominoes} dominoes" in readers.pdf_text(sheet)


def test_the_consultants_diagram_has_one_completion_and_reads_in_black_and_white(tmp_path):
    sheet, solution = on_one_page(tmp_path, generate("consultant", "6x7", difficulty="medium"))
    shapes = readers.read_pdf(sheet)
    (frame,) = readers.board_frames(shapes)
    given = readers.tiles_in(filter(readers.is_dark_tile, shapes), frame, 6, 7)
    assert brute.coverings(given) == [solution_in(solution, 6, 7)]

    def greys(test):
        return [sum(bytes.fromhex(shape.fill[1:])) / 3 for shape in readers.read_pdf(solution) if test(shape)]

    assert max(greys(readers.is_dark_tile)) < 80 < 170 < min(greys(readers.is_light_tile))


def test_the_second_player_wins_on_the_opening_of_the_papers_2x6_noku(tmp_path):
    (sheet,) = on_one_page(tmp_path, Puzzle("noku", ("......",) * 2))
    assert analyse(opening_of(sheet)[0]).winner == 2
    assert "Whoever lays the last tile wins" in readers.pdf_text(sheet)
    assert "must still be" not in readers.pdf_text(sheet)
    (sheet,) = on_one_page(tmp_path, Puzzle("noku", ("......",) * 2, rule="completable"))
    assert "must still be" in readers.pdf_text(sheet)


def test_a_noku_endgames_solution_shows_a_winning_move(tmp_path):
    puzzle = generate("noku", "5x5", difficulty="easy")
    after = solution_in(on_one_page(tmp_path, puzzle)[1], 5, 5)
    assert "".join(puzzle.board).count(".") - "".join(after).count(".") in (1, 2)
    assert analyse(after).winner == 2


def test_a_puzzle_whose_point_is_to_be_unsolvable_is_drawn_without_a_warning(tmp_path):
    puzzle = Puzzle("consultant", ("o..", ".o.", "..."), unsolvable=True)
    assert brute.coverings(puzzle.board) == []
    warnings = []
    with listening(warnings.append):
        files = write_overlay(puzzle, DESIGN, tmp_path / "a.pdf", OverlayOptions())
    assert warnings == []
    assert "no solution" in readers.pdf_text(files[1])
    assert "no solution" not in readers.pdf_text(files[0])


def test_only_the_solution_sheet_says_that_a_puzzle_is_impossible_and_why(tmp_path):
    puzzle = generate("consultant", "6x6", unsolvable=True)
    sheet, solution = on_one_page(tmp_path, puzzle)
    assert "unsolvable" not in readers.pdf_text(sheet)
    assert puzzle.id in readers.pdf_text(sheet)
    assert puzzle.kind.answer(puzzle).reason in " ".join(readers.pdf_text(solution).split())


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
def test_an_overlay_with_a_blank_a_given_tile_and_hidden_clues_leads_to_the_one_covering(tmp_path, language):
    (sheet,) = make(tmp_path, "t.pdf", SECRETIVE, page="700x700", clues="numbers", language=language)
    (board, (x, y)), pitch, shapes = opening_of(sheet), DESIGN.pitch, readers.read_pdf(sheet)
    read = partial(readers.read_clue, readers.pdf_words(sheet), shapes)
    beside = [read((x - 26, y + line * pitch, x, y + (line + 1) * pitch)) for line in range(5)]
    above = [read((x + line * pitch, y - 26, x + (line + 1) * pitch, y)) for line in range(5)]
    (frame,) = readers.board_frames(shapes)
    given = readers.tiles_in(filter(readers.is_dark_tile, shapes), frame, 5, 5)
    start = [
        [a if a == "#" else b for a, b in zip(*lines, strict=True)]
        for lines in zip(board, given, strict=True)
    ]
    assert brute.tomoku(beside, above, start) == [SECRET_COVERING]


@pytest.mark.parametrize("style", ["pictures", "numbers"])
def test_clues_stand_left_and_above_and_no_four_pictured_tiles_meet(style):
    puzzle, unit = find_puzzle("tomoku-12x12-hard"), 9
    x, y = board_origin(puzzle, style, unit)
    boxes = [item for item in puzzle_picture(puzzle, style, unit=unit).items if isinstance(item, Box)]
    pictured = [box for box in boxes if box.style.stroke]
    assert len(pictured) >= 48
    for box in pictured:
        left, top, right, bottom = box.bounds
        assert right < x or bottom < y
        middle = (top + bottom) / 2 - y if right < x else (left + right) / 2 - x
        assert middle % unit == pytest.approx(unit / 2)  # Single file, down the middle of its line.
