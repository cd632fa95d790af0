import json

import pytest
from grid import oracle

from tatami_maker.errors import InputError
from tatami_maker.puzzles import decode_puzzle, load_puzzle, parse_puzzle, solve

COVERING = ("^^o^<>", "vv^v^o", "<>v^v^", "^<>v^v", "vo<>vo")
COLUMNS = "columns = [[2, 0], [1, 1], [1, 1], [2, 0], [2, 0], [1, 2]]\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "rows",
    [
        "[[1, 1], [0, 1], [1, 0], [1, 0], [1, 2]]",
        '["1 1", "0 1", "1 0", "1 0", "1 2"]',
        '"""\n1 1\n0, 1\n\n 1\t0\n1;0\n1 2\n"""',
        "[[3, 2, 1], [5, 0, 1], [4, 2, 0], [4, 2, 0], [2, 2, 2]]",
    ],
)
def test_clues_can_be_typed_as_they_are_printed(rows):
    puzzle = decode_puzzle(f'game = "tomoku"\n{COLUMNS}rows = {rows}'.encode("utf-16"), "mine.toml")
    assert (puzzle.rows, puzzle.columns) == oracle.clues(COVERING) and solve(puzzle).solutions == (COVERING,)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("[[1, 1], [3, 1], [1, 0], [1, 0], [1, 2]]", "row 2 .* takes 7 squares, but the row has 6"),
        ("[[1, 1], [0, 1], [1], [1, 0], [1, 2]]", "row 3 .* two whole numbers"),
        ('"1 1\\n0 one"', "row 2 is 0 one"),
        ("[]", "needs rows and columns"),
    ],
)
def test_a_printed_clue_that_cannot_be_is_refused_by_its_line(rows, words):
    with pytest.raises(InputError, match=words):
        parse_puzzle(f'game = "tomoku"\n{COLUMNS}rows = {rows}')


def test_a_drawn_covering_becomes_its_graded_tomoku(tatami, tmp_path):
    (tmp_path / "mine.txt").write_text("My floor\n\n" + "\n".join(" ".join(row) for row in COVERING))
    result = tatami("generate", "tomoku", "mine.txt", "-o", "mine.toml")
    puzzle = load_puzzle("mine.toml")
    assert (puzzle.rows, puzzle.columns) == oracle.clues(COVERING)
    assert puzzle.difficulty == "medium" and "medium" in result.stderr and "Warning" not in result.stderr
    assert parse_puzzle(f'game = "tomoku"\nboard = {json.dumps(COVERING)}') == puzzle


def test_an_ambiguous_covering_is_made_with_a_warning_that_shows_the_other(tatami, tmp_path):
    (tmp_path / "vortex.txt").write_text("<>^\n^ov\nv<>\n")
    result = tatami("generate", "tomoku", "vortex.txt")
    assert result.exit_code == 0 and "ambiguous" in result.stderr and "vo^" in result.stderr
    assert parse_puzzle(result.stdout).difficulty is None


@pytest.mark.parametrize(
    ("drawing", "flags", "words"),
    [
        ("Title\n<>oo\n<>oo\n", "", "line 2, column 2: four tiles meet"),
        ("<>o\n<>.\n", "", "line 2, column 3: this square is not covered"),
        ("<>o\n<o>\n", "", "line 2, column 1: < is half a domino"),
        ("<>\noo\n", "--difficulty hard", "this puzzle is easy; leave out --difficulty"),
        ("<>\noo\n", "--count 2 --json", "leave out --count"),
        ("<>\noo\n", "--unsolvable", "--unsolvable is an option of"),
    ],
)
def test_a_covering_that_will_not_do_is_refused_with_its_place(tatami, tmp_path, drawing, flags, words):
    (tmp_path / "mine.txt").write_text(drawing)
    result = tatami("generate", "tomoku", "mine.txt", *flags.split())
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr


@pytest.mark.parametrize(
    ("words", "notice"),
    [
        ("generate tomoku mine.txt --seed 4", "--seed has no effect"),
        ("generate oku 4x4 --seed 4", "--seed has no effect"),
        ("generate oku 4x4 --look-aheads 2", "--look-aheads has no effect on oku"),
        ("generate consultant mine.txt", "not its tiles"),
        ("generate tomoku tomoku-4x4-easy", "not its clues"),
        ("solve oku-4x4 --language fr", "--language has no effect"),
        ("noku 2x2 --think 1", "--think has no effect"),
    ],
)
def test_no_argument_is_silently_ignored(tatami, tmp_path, words, notice):
    (tmp_path / "mine.txt").write_text("\n".join(COVERING))
    result = tatami(*words.split())
    assert result.exit_code == 0 and notice in result.stderr
