import json
import subprocess
import sys
from collections import Counter
from itertools import combinations, product

import pytest

from tatami_maker.polyforms import (
    Board,
    PieceSet,
    Problem,
    colour_tiling,
    faults,
    find_tiling,
    problem51_findings,
)
from tatami_maker.polyforms.problem import CHALLENGES
from tatami_maker.polyforms.problem51 import problem51
from tatami_maker.polyforms.tiling import Tiling

TORUS = ["polyform", "tile", "--torus", "7x7", "--cells", 4, "--moves", "WF", "--proper", "--monominoes", 1]


def test_all_16_subsets_are_settled_and_only_those_with_1_3_and_4_are_impossible():
    findings = problem51_findings()
    assert len({finding.require for finding in findings}) == 16
    assert [(row.numbers, row.status) for row in findings if not row.witness] == [
        ("1,3,4", "impossible"),
        ("1,2,3,4", "impossible"),
    ]
    for finding in findings:
        if finding.witness:
            assert faults(problem51(finding.require), finding.witness) == []


def test_the_search_for_all_four_challenges_is_repeated_to_the_placement(tatami):
    stored = problem51_findings()[-1]
    result = tatami(*stored.command.split()[1:], "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (answer["tiling"], answer["status"], answer["tried"]) == (None, "impossible", stored.tried)


def test_the_checker_refuses_any_witness_with_two_cells_exchanged():
    witness = problem51_findings()[11].witness
    problem = problem51(CHALLENGES[:3])
    assert faults(problem, witness) == []
    for a, b in combinations(range(0, 49, 5), 2):
        labels = list(witness.labels)
        labels[a], labels[b] = labels[b], labels[a]
        assert bool(faults(problem, Tiling(witness.board, "".join(labels)))) == (labels[a] != labels[b])
    assert faults(problem51(CHALLENGES), witness) == ["it misses four-colours"]


def test_a_mirror_image_is_not_a_one_sided_piece():
    board = Board.region(["..#", "##."])
    fixed = Problem(Board.region(["..#..#", "##.##."]), PieceSet(3, "WF", True, "one-sided"))
    assert len(faults(fixed, Tiling(fixed.board, "AABBAB"))) == 1
    assert faults(Problem(board, PieceSet(3, "WF", True)), Tiling(board, "AAA")) == []


def test_colours_are_proper_and_balanced():
    witness = problem51_findings()[4].witness
    colours = colour_tiling(witness)
    assert sorted(Counter(colours.values()).values()) == [3, 3, 3, 4]
    for r, c, down, right in product(range(7), range(7), (0, 1), (-1, 0, 1)):
        one, other = witness.owners[7 * r + c], witness.owners[(r + down) % 7 * 7 + (c + right) % 7]
        assert one == other or colours[one] != colours[other]


@pytest.mark.parametrize(
    ("board", "pieces"),
    [
        (Board.rectangle(6, 8), PieceSet(4, "WF", proper=True)),
        (Board.rectangle(4, 5), PieceSet(4, "W")),
        (Board.region(["#.......", *["........"] * 6, ".......#"]), PieceSet(2, "W", copies=31)),
    ],
)
def test_classic_parity_arguments_need_no_search(board, pieces):
    outcome = find_tiling(Problem(board, pieces))
    assert (outcome.status, outcome.tried) == ("impossible", 0)
    assert outcome.reason.startswith("parity: shaded as a chequerboard")


def test_pentominoes_fill_3x20_but_not_2x30():
    assert find_tiling(Problem(Board.rectangle(3, 20), PieceSet(5, "W"))).status == "tiled"
    assert "fits nowhere" in find_tiling(Problem(Board.rectangle(2, 30), PieceSet(5, "W"))).reason


def test_a_board_of_more_than_64_cells_is_tiled():
    problem = Problem(Board.rectangle(8, 11), PieceSet(4, "WF"))
    assert faults(problem, find_tiling(problem).tiling) == []


def test_the_command_tiles_and_gives_the_same_bytes_twice(tatami, tmp_path):
    options = "--require", "no-four-corners,no-crossed-bridges", "--seed", 5, "--json"
    first, second = (tatami(*TORUS, *options, "-o", tmp_path / name) for name in ("a.svg", "b.svg"))
    assert first.stdout == second.stdout
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    grid = json.loads(first.stdout)["tiling"]
    assert faults(problem51(CHALLENGES[1:3]), Tiling.from_grid(Board.torus(7, 7), grid)) == []


def test_running_out_of_time_is_not_impossible_and_can_be_resumed(tatami, tmp_path):
    checkpoint = tmp_path / "place.json"
    board = "--rectangle", "7x7", "--proper", "--monominoes", 1, "--require", 3, "--json"
    whole = json.loads(tatami("polyform", "tile", *board).stdout)
    runs = []
    while not runs or runs[-1].exit_code == 1:
        runs.append(tatami("polyform", "tile", *board, "--timeout", "1e-9", "--checkpoint", checkpoint))
    assert len(runs) > 2
    assert json.loads(runs[0].stdout)["status"] == "timeout"
    assert "unknown" in runs[0].stderr
    assert json.loads(runs[-1].stdout) == whole
    assert whole["status"] == "impossible"

    assert "another problem" in tatami(*TORUS, "--checkpoint", checkpoint).stderr
    record = json.loads(checkpoint.read_text())
    for path in ([0, 999], [], [0, "1"]):
        checkpoint.write_text(json.dumps(record | {"path": path}))
        assert "damaged" in tatami("polyform", "tile", *board, "--checkpoint", checkpoint).stderr


@pytest.mark.parametrize("flag", ["--checkpoint", "-o"])
def test_a_users_file_is_left_alone(tatami, tmp_path, flag):
    mine = tmp_path / "mine.svg"
    mine.write_text("my notes")
    assert tatami(*TORUS, flag, mine).exit_code == 2
    assert mine.read_text() == "my notes"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--torus 7x7 --proper", "--monominoes 1"),
        ("--torus 7x7 --moves WQ", "no move 'Q'"),
        ("--torus 2x24 --proper", "3x3"),
        ("--rectangle 99999x99999", "past the limit"),
        ("--rectangle 8x8 --cells 9", "61 pieces"),
        ("--rectangle 8x8 --cells 2 --proper", "there are no"),
        ("--rectangle 6x8 --proper --require no-faults", "did you mean no-fault-lines"),
        ("--rectangle 6x8 --torus 6x8", "give one"),
        ("--proper", "no board"),
        ("--board nowhere.toml", "hexagon"),
        ("--rectangle 6x8 --proper -o picture.jpg", ".svg"),
    ],
)
def test_bad_requests_name_the_fix(tatami, arguments, message):
    result = tatami("polyform", "tile", *arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_table_command_lists_and_draws_the_witnesses(tatami, tmp_path):
    picture = tmp_path / "witnesses.svg"
    rows = json.loads(tatami("polyform", "challenges", "--json", "-o", picture).stdout)["subsets"]
    assert Counter(row["status"] for row in rows) == {"realisable": 14, "impossible": 2}
    assert picture.read_text().count("<svg ") == 1 + 3


def test_laser_files_need_neither_cadquery_nor_numba(tmp_path):
    script = (
        "import sys; from tatami_maker.cli import cli;"
        "cli(['polyform', 'make', '--format', 'svg', '-o', sys.argv[1]], standalone_mode=False);"
        "print(sorted({'cadquery', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "[]\n"


@pytest.mark.parametrize(("corner", "more", "less"), [(0, "light", "dark"), (7, "dark", "light")])
def test_the_mutilated_chessboard_is_said_to_have_two_more_cells_of_one_shade(corner, more, less):
    gone = {(0, corner), (7, 7 - corner)}
    board = Board.region("".join(".#"[(row, at) in gone] for at in range(8)) for row in range(8))
    assert find_tiling(Problem(board, PieceSet(2, "W", copies=31))).reason.endswith(
        f"the board has 2 more {more} cells than {less} ones, "
        "but the pieces always cover as many dark cells as light ones"
    )
