import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from grid import oracle

from tatami_maker.puzzles import load_puzzle


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answer(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_generate_then_solve_then_check_an_attempt(tatami, tmp_path):
    assert (
        tatami(
            "generate", "Tomoku", "5 × 12", "--difficulty", "Medium", "--seed", 3, "-o", "p.toml"
        ).exit_code
        == 0
    )
    puzzle, solved = load_puzzle("p.toml"), answer(tatami("solve", "p.toml", "--json"))
    assert list(solved) == ["status", "solutions"] and solved["status"] == "unique"
    assert oracle.clues(solved["solutions"][0]) == (puzzle.rows, puzzle.columns)
    assert tatami("generate", puzzle.id).stdout == (tmp_path / "p.toml").read_text()
    explained = answer(tatami("solve", puzzle.id, "--explain", "--json"))
    assert explained["difficulty"] == "medium" and explained["steps"][-1]["grid"] == solved["solutions"][0]

    (tmp_path / "try.txt").write_text("\n".join(solved["solutions"][0]).upper())
    assert answer(tatami("solve", "p.toml", "--attempt", "try.txt", "--json")) == {
        "correct": True,
        "fault": None,
    }
    (tmp_path / "try.txt").write_text("\n".join(puzzle.board))
    wrong = tatami("solve", "p.toml", "--attempt", "try.txt")
    assert wrong.exit_code == 1 and "row 1, column 1" in wrong.stdout
    assert answer(tatami("solve", "p.toml", "--attempt", "try.txt", "--hint", "--json"))["steps"][-1][
        "grid"
    ] != list(puzzle.board)


def test_no_solution_is_an_answer_and_explain_shows_the_clash(tatami):
    assert answer(tatami("solve", "consultant-7x7-easy-unsolvable", "--json")) == {
        "status": "none",
        "solutions": [],
    }
    result = tatami("solve", "consultant-8x8-hard-unsolvable", "--explain")
    assert result.exit_code == 0 and "Clash:" in result.stdout and "The trial that fails" in result.stdout


def test_a_batch_fills_a_folder_or_writes_nothing(tatami, tmp_path):
    (tmp_path / "yard.txt").write_text("....##\n......\n......\n......\n")
    assert tatami("generate", "consultant", "yard.txt", "--count", 4, "-o", "yards").exit_code == 0
    assert len({load_puzzle(path).board for path in (tmp_path / "yards").iterdir()}) == 4
    result = tatami("generate", "tomoku", "3x3", "--count", 40, "-o", "many")
    assert result.exit_code == 2 and "only" in result.stderr and not (tmp_path / "many").exists()


def test_noku_answers_under_both_rules(tatami):
    assert answer(tatami("noku", "2x8", "--json"))["winner"] == 2
    assert answer(tatami("noku", "4x4", "--rule", "completable", "--json"))["winner"] == 1


def test_noku_is_played_to_the_end(tatami):
    friends = tatami(
        "noku", "2x2", "--friend", stdin="m 1 1\nwhat\nm 1 1\nh 1 2\nm 1 2\nhint\nm 2 1\n"
    ).stdout
    assert "already covered" in friends and "off the board" in friends and "Player 1 wins" in friends
    assert "The computer wins" in tatami("noku", "1x3", "--second", stdin="m 1 1\n").stdout
    assert "abandoned" in tatami("noku", "3x3", "--play", stdin="").stdout


def test_noku_undo_takes_back_a_round_and_a_hint_says_who_is_winning(tatami):
    said = tatami("noku", "2x4", "--play", stdin="undo\nhint\nm 1 1\nundo\nm 1 1\nquit\n").stdout
    assert "nothing to undo" in said and "The player to move is winning" in said
    assert said.count("The computer lays") == 2 and "already covered" not in said


def test_an_explanation_shows_each_trial_with_its_clues_and_is_short(tatami):
    assert len(tatami("solve", "lazy-paver-8x8-hard", "--explain").stdout.splitlines()) < 160
    lines = tatami("solve", "tomoku-6x6-hard", "--hint", "--language", "de").stdout.splitlines()
    picture = "\n".join(lines[lines.index("   Der Versuch, der in Schritt 1 scheitert:") :])
    assert all(mark in picture for mark in (" ?", " a", " X", " <", " ^"))


def test_a_hint_on_a_huge_board_is_refused(tatami, tmp_path):
    (tmp_path / "hall.txt").write_text(("." * 200 + "\n") * 200)
    result = tatami("solve", "hall.txt", "--hint")
    assert result.exit_code == 2 and "limit of 10,000" in result.stderr


def test_solutions_and_steps_can_be_drawn(tatami, tmp_path):
    sizes = []
    for flags in (("--hint",), ("--explain",), ()):
        assert tatami("solve", "tomoku-4x4-easy", *flags, "-o", "out.svg").exit_code == 0
        sizes.append(len(list(ElementTree.parse(tmp_path / "out.svg").iter())))
    assert 1 < sizes[0] < sizes[1] > sizes[2] > 1


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("solve missing.toml", 2, "cannot read"),
        ("solve tomoku-5x12-hrad", 2, "id"),
        ("solve tomoku-5x12", 2, "did you mean tomoku-5x12-"),
        ("solve oku-4x4 -o x.gif", 2, ".svg"),
        ("solve tomoku-5x12-hard-78qj2503", 2, "typing slip"),
        ("solve oku-4x4 --hint --language xx", 2, "no language"),
        ("solve oku-4x4 -o mine.svg", 2, "--overwrite"),
        ("generate tomoku", 2, "give a size"),
        ("generate tomoku 8", 2, "rows x columns"),
        ("generate tomoku 999999x999999", 2, "limit"),
        ("generate tomoku 4x4 --count 3", 2, "folder"),
        ("generate tomoku 4x4 -o x.stl", 2, ".toml"),
        ("generate oku-4x4-0 --seed 2", 2, "leave out --seed"),
        ("count coverings 999999x999999", 2, "limit"),
        ("count coverings 2x40 --list", 2, "--limit"),
        ("count coverings 80x80 --timeout 0.05 --json", 1, "ran out of time"),
        ("noku 201x3", 2, "limit"),
        ("noku 30x30 --json", 1, "unknown"),
        ("noku 2x2 --rule odd", 2, "plain, completable"),
    ],
)
def test_a_refusal_has_its_exit_code_and_writes_nothing(tatami, tmp_path, words, code, message):
    (tmp_path / "mine.svg").write_text("<svg/>")
    result = tatami(*words.split())
    assert (result.exit_code, result.stdout) == (code, "") and message in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["<svg/>"]


def test_puzzle_commands_load_nothing_heavy_and_give_the_same_bytes_in_every_process():
    script = """
import sys
from tatami_maker.cli import cli
for words in ("generate consultant 7x7 --count 3 --json", "solve tomoku-6x6-hard --explain", "noku 2x6",
              "count coverings 3x3 --list", "structure consultant-6x6-easy", "starters"):
    cli(words.split(), standalone_mode=False)
assert not {"cadquery", "numpy", "clingo"} & set(sys.modules)
"""
    runs = [
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout != b""


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<")])
def test_generate_writes_what_the_name_says(tatami, tmp_path, suffix, start):
    words = ("generate", "tomoku", "5x5", "--blanks", 1, "--given", 1, "--hide", 2, "-o")
    assert tatami(*words, f"p.{suffix.upper()}").exit_code == 0
    assert (tmp_path / f"p.{suffix.upper()}").read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["p.jpg", "p.dxf", "p"])
def test_generate_refuses_a_name_that_says_no_format_of_its_own(tatami, tmp_path, name):
    result = tatami("generate", "oku", "4x4", "-o", name)
    assert (
        result.exit_code == 2
        and ".toml, .svg, .pdf, .png" in result.stderr
        and not (tmp_path / name).exists()
    )


def write_bricks(path, side):
    rows = [[side // 2 - at % 2, 2 * (at % 2)] for at in range(side)]
    columns = [[0, side // 2], *[[0, 0]] * (side - 2), [0, side // 2]]
    path.write_text(f'game = "tomoku"\nrows = {rows}\ncolumns = {columns}')


def test_a_long_explanation_keeps_to_its_time_and_to_its_limits(tatami, tmp_path):
    write_bricks(tmp_path / "64.toml", 64)
    write_bricks(tmp_path / "200.toml", 200)
    late = tatami("solve", "200.toml", "--explain", "--timeout", 0.2)
    assert late.exit_code == 1 and "ran out of time after 0.2 s" in late.stderr
    for words in (("64.toml", "-o", "e.pdf"), ("200.toml", "-o", "e.pdf"), ("200.toml", "--json")):
        refused = tatami("solve", *words, "--explain")
        assert refused.exit_code == 2 and "limit" in refused.stderr and not refused.stdout
    assert not (tmp_path / "e.pdf").exists()


def test_no_starter_says_that_it_is_impossible_and_the_old_names_still_open(tatami):
    assert "unsolvable" not in tatami("starters", "--json").stdout
    assert answer(tatami("solve", "consultant-8x8-hard-unsolvable", "--json"))["status"] == "none"
