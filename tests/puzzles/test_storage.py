import tomllib

import pytest

from tatami_maker.errors import InputError
from tatami_maker.puzzles import Puzzle, load_puzzle, parse_puzzle, puzzle_to_toml, starter_puzzles

YARD = 'game = "consultant"\ntitle = "Café"\nboard = """\no..^#\n<>.v.\n.....\n"""\n'
TOMOKU = 'game = "tomoku"\nrows = [[0, 2, 0], [0, 0, 2]]\ncolumns = [[0, 1, 1], [0, 1, 1]]\n'


def test_every_starter_survives_writing_and_reading():
    for puzzle in starter_puzzles().values():
        assert parse_puzzle(puzzle_to_toml(puzzle)) == puzzle


def test_a_title_stays_text():
    title = '"""\\n\nrule = "x"\x7f\x1b\x00\t畳 🀄'
    assert tomllib.loads(puzzle_to_toml(Puzzle("oku", ("..",), title=title)))["title"] == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_another_way_reads_the_same(tmp_path, encoding):
    messy = (
        'GAME = "Paving Consultant"\ntitle = "Café"\nboard = """\n\n  O..^#  \n  <>.V.\n  .....\n\n  """\n'
    )
    (tmp_path / "yard.toml").write_bytes(messy.replace("\n", "\r\n").encode(encoding))
    assert load_puzzle(tmp_path / "yard.toml") == Puzzle(
        "consultant", ("o..^#", "<>.v.", "....."), title="Café"
    )


def test_a_bare_drawing_and_a_list_of_rows_are_boards():
    assert (
        parse_puzzle("#..\n...\n")
        == parse_puzzle('game = "oku"\nboard = ["#..", "..."]')
        == Puzzle("oku", ("#..", "..."))
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOMOKU.replace("[0, 0, 2]", "[0, 0, 3]"), "row 2 .* adds up to 3"),
        (TOMOKU.replace("[0, 1, 1]]", "[0, 1, 0]]"), "column 2 .* adds up to 1"),
        (TOMOKU.replace("[0, 0, 2]", "[0, 1, 1]"), "row 2 .* even number"),
        (TOMOKU.replace("[0, 0, 2]", "[-1, 0, 3]"), "row 2 .* 0 or more"),
        (TOMOKU.replace("[0, 0, 2]", "[0, 2]"), "row 2 .* three whole numbers"),
        (TOMOKU.replace("[0, 0, 2]", "[0, true, 1]"), "row 2 .* three whole numbers"),
        (TOMOKU.replace("columns", "colums"), "did you mean columns"),
        (TOMOKU + "format = 2", "upgrade"),
        (TOMOKU + 'board = "..."', "for 2x2 squares, but the board is 1x3"),
        (YARD.replace("<>", "<."), r"line 2, column 1 \(line 5 of the file\): < is half a domino"),
        (YARD.replace(".....", "oo..x"), "line 3, column 5 .* 'x'"),
        (YARD.replace("o..^", "oo.^").replace("<>", "oo"), "line 1, column 1 .* four tiles"),
        (YARD.replace("consultant", "lazy-paver"), "line 1, column 1.* dominoes only"),
        (YARD + "tiles = { monominoes = 1 }", "cover 1 squares, but the board has 14"),
        (YARD + "tiles = [1, 2, 3]", "whole numbers"),
        (YARD + 'rule = "completable"', "only noku"),
        (YARD.replace('game = "consultant"', ""), "names no game"),
        ('game = "oku"', "needs a board"),
        ("game = 3", "must be text"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_fix(text, words):
    with pytest.raises(InputError, match=words):
        parse_puzzle(text)
