"""Worksheets and their key, read back through poppler."""

import re
from collections import Counter
from pathlib import Path

import pytest
from overlay import brute, readers

from tatami_maker.book import worksheet_puzzles
from tatami_maker.book.classroom import CROSSING, FINISH
from tatami_maker.grid import features, list_coverings
from tatami_maker.puzzles import GAMES
from tatami_maker.support.notices import listening

SHEETS, KEY = Path("w.pdf"), Path("w-key.pdf")


@pytest.fixture
def worksheet(tatami, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words):
        result = tatami("worksheet", *words.split(), "-o", SHEETS)
        assert result.exit_code == 0, result.stderr
        return [" ".join(page.split()) for page in readers.poppler("pdftotext", SHEETS, "-").split("\f")[:-1]]

    return run


def printed_clues(page, which, rows, columns):
    shapes = readers.read_pdf(SHEETS, page)
    left, top, right, _ = readers.board_frames(shapes)[-2:][which]
    tiles = [shape.bounds for shape in filter(readers.is_light_tile, shapes)]
    return readers.count_clues(tiles, (left, top), (right - left) / columns, rows, columns)


def test_each_pupil_gets_two_other_puzzles_whose_solutions_are_in_the_key(worksheet):
    pages = worksheet("tomoku 5x6 --pupils 4 --blanks 0 --given 0 --hide 0")
    assert len(pages) == 4
    answers = readers.read_pdf(KEY)
    solutions = [
        readers.tiles_in(filter(readers.is_light_tile, answers), f, 5, 6)
        for f in readers.board_frames(answers)
    ]
    assert len(set(solutions)) == 8
    for number, (text, letter) in enumerate(zip(pages, "ABCD", strict=True), 1):
        assert "Name" in text and "Four tiles must never meet" in text and f"Sheet {number}" in text
        assert f"Finished early? Try puzzle {letter}." in text
        for which in (0, 1):
            assert brute.tomoku(*printed_clues(number, which, 5, 6)) == [solutions[number - 1 + 4 * which]]
    assert "Sharing one board" in readers.pdf_text(KEY, len(readers.pdf_sizes(KEY)))


def test_with_same_everyone_gets_one_puzzle(worksheet):
    pages = worksheet("consultant 6x6 --pupils 3 --same --no-extra --page letter")
    assert len(pages) == 3 and len(set(pages)) == 1
    assert "Finished early" not in pages[0]
    assert len(readers.board_frames(readers.read_pdf(KEY))) == 1


def test_a_board_with_few_puzzles_fills_a_class_with_turned_copies_and_says_so():
    notices = []
    with listening(notices.append):
        puzzles = worksheet_puzzles("tomoku", (5, 5), 28, blanks=0, given=0, hide=0)
    assert len({(puzzle.rows, puzzle.columns) for puzzle in puzzles}) == 28
    assert "turned or mirrored" in notices[0]
    for puzzle in puzzles:
        beside = [[clue.horizontal // 2, clue.monomino] for clue in puzzle.rows]
        assert (
            len(brute.tomoku(beside, [[clue.vertical // 2, clue.monomino] for clue in puzzle.columns])) == 1
        )


def test_a_noku_sheet_has_blank_boards_and_its_key_says_who_wins(worksheet):
    assert worksheet("noku 2x6")[0].count("Winner") >= 4
    assert "The second player can" in " ".join(readers.pdf_text(KEY).split())  # As the paper has it.


def test_the_opening_exercise_has_one_completion_with_every_feature_and_one_board_with_none(worksheet):
    (covering,) = list_coverings(FINISH)
    assert {feature.kind for feature in features(covering)} == {"loner", "vee", "bidimer", "vortex"}
    assert brute.coverings(CROSSING) == []
    assert "Finish this covering" in worksheet("ray")[0]
    shapes = readers.read_pdf(KEY)
    tiles = [shape for shape in shapes if readers.is_light_tile(shape) or readers.is_dark_tile(shape)]
    assert readers.tiles_in(tiles, readers.board_frames(shapes)[-1], 6, 13) == covering


@pytest.mark.parametrize(
    ("language", "name", "made"),
    [("es", "Nombre", "máquina"), ("fr", "Prénom", "machine"), ("de", "Datum", "maschinell")],
)
def test_a_translated_sheet_keeps_to_its_page_and_says_that_a_machine_made_it(
    worksheet, language, name, made
):
    (text,) = worksheet(f"oku 5x6 --language {language} --page a5")
    assert name in text and made in text
    assert " the " not in text + readers.pdf_text(KEY)
    for _, (left, top, right, bottom) in readers.pdf_words(SHEETS):
        assert min(left, top, 148 - right, 210 - bottom) > 6


@pytest.mark.parametrize("size", [(5, 5), (6, 6)])
@pytest.mark.parametrize("game", GAMES)
def test_a_class_of_30_gets_different_puzzles_of_every_game(game, size):
    with listening(lambda notice: None):
        puzzles = worksheet_puzzles(game, size, 30, difficulty="easy")
    assert len({(one.board, one.rows, one.columns, one.tiles) for one in puzzles}) == 30
    assert {(one.game, one.size) for one in puzzles} == {(game, size)}


@pytest.mark.parametrize(
    ("grades", "counts"),
    [("mixed", {"Easy": 2, "Medium": 2, "Hard": 2}), ("hard,easy,easy", {"Easy": 4, "Hard": 2})],
)
def test_grades_share_the_class_easiest_first(worksheet, grades, counts):
    pages = worksheet(f"tomoku 5x5 --pupils 6 --difficulty {grades}")
    assert [re.search("Easy|Medium|Hard", page)[0] for page in pages] == list(Counter(counts).elements())


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "question mark"), ("es", "interrogación"), ("fr", "interrogation"), ("de", "Fragezeichen")],
)
def test_a_sheet_shows_hidden_clues_and_says_what_they_are(worksheet, language, words):
    (text,) = worksheet(f"tomoku 5x5 --blanks 1 --given 1 --hide 2 --no-extra --language {language}")
    assert words in text
    assert [word for word, _ in readers.pdf_words(SHEETS)].count("?") == 2
    dark = filter(readers.is_dark_tile, readers.read_pdf(SHEETS))
    assert sum(shape.fill != "#ffffff" for shape in dark) == 1  # The white board has a hole too: its blank.


def test_easier_puzzles_stand_in_for_a_grade_that_the_board_lacks():
    notices = []
    with listening(notices.append):
        puzzles = worksheet_puzzles("consultant", (4, 4), 4, difficulty="easy,hard")
    assert len(set(puzzles)) == 4 and {one.difficulty for one in puzzles} == {"easy"}
    assert "found no hard" in notices[0]
