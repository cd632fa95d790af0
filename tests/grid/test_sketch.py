import os
import random
import subprocess
import sys

import pytest

from tatami_maker.errors import InputError
from tatami_maker.grid import components, count_coverings, first_fault, is_drawing, parse_grid, read_sketch
from tatami_maker.support.notices import listening

ROOM = ("....", "....", "..##")


def read(text, *arguments, **options):
    notices = []
    with listening(notices.append):
        return read_sketch(text, *arguments, **options).grid, notices


@pytest.mark.parametrize(
    "heading", ["", "My garden\n", "3 4\n", "4x3\n\n", "# Room: a\n--\n", "Plan,,,\n", "庭\n"]
)
@pytest.mark.parametrize("between", ["", " ", "  ", "\t", ",", ";", ", ", '","'])
def test_separators_quotes_and_headings_leave_the_shape_as_it_is(heading, between):
    quote = '"' if '"' in between else ""
    for indent, end in (("", "\n"), ("  ", " \r\n"), ("\t", "\n\n")):
        text = heading + "".join(indent + quote + between.join(row) + quote + end for row in ROOM)
        assert is_drawing(text)
        assert read(text) == (ROOM, [])


def test_empty_rows_and_columns_round_a_sheet_are_dropped():
    assert read(",,,\n,.,#,\n,.,.,\n,,,\n") == ((".#", ".."), [])


def test_a_drawing_pasted_with_its_markdown_fence_reads_the_same():
    assert read("```text\n.#\n..\n```\n") == ((".#", ".."), [])


def test_empty_cells_among_dots_are_outside_and_the_shape_is_shown():
    grid, (notice,) = read("\t.\n.\t\n")
    assert grid == ("#.", ".#")
    assert notice.endswith("\n  #.\n  .#")


def test_a_room_drawn_in_hashes_is_read_as_written_with_a_warning():
    grid, (notice,) = read("#####\n#####\n###..\n###..\n")
    assert count_coverings(grid) == 6
    assert "# fills most of it" in notice and "\n  ###.." in notice


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("...\n  ...", "line 2, column 1: the blanks"),
        ("....\n ....\n  ....", "line 2, column 1: the blanks"),
        (".. .\n. ..", "line 2, column 2: the blanks"),
        (". . .\n.   .", "line 2, column 2: the blanks"),
        ("#,,\n,,#", "line 1, column 3: this cell is blank"),
        ("3 4\n....\n....", "line 1, column 1: .* 3x4, but the drawing is 2x4"),
        ("x..\n...", "line 1, column 1: 'x'"),
        ("xxx\n...", "line 1, column 1: 'x'"),
        ("Hall\n\n. . .\n. x .", "line 4, column 3: 'x'"),
        ("Hall\n...\n..", "2 marks in line 3 but 3 in line 2"),
        ("...\n...\n\n...", "line 3, column 1: this line between the rows is empty"),
        (".\n" * 400_000, "200x200"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_drawing_is_refused_at_its_line_and_column(text, words):
    with pytest.raises(InputError, match=words):
        read_sketch(text)


def test_a_shape_drawn_with_blanks_never_becomes_another_in_silence():
    chance = random.Random(1)
    for _ in range(3000):
        rows = ["".join(chance.choice("..#") for _ in range(4)) for _ in range(3)]
        if not all("." in line for line in (*rows, *zip(*rows, strict=True))):
            continue
        between = chance.choice(["", " ", ",", "\t"])
        try:
            grid, notices = read("\n".join(between.join(row).replace("#", " ") for row in rows))
        except InputError:
            continue
        assert grid == tuple(rows) or (notices and between in " ")


@pytest.mark.parametrize(
    ("document", "text", "place"),
    [
        ("", "Hall\n\no, ^\n<, v\n", (4, 1)),
        ('game = "oku"\nboard = """\n  o ^\n  < v\n"""', "  o ^\n  < v\n", (4, 3)),
        ('title = "<v"\nboard = ["o^", "<v"]', "o^\n<v", (2, 17)),
        ('board = """o^\n           <v"""', "o^\n           <v", (2, 12)),
    ],
)
def test_a_fault_is_located_in_the_file(document, text, place):
    sketch = read_sketch(text, "yard", document)
    fault = first_fault(sketch.grid)
    assert sketch.locate(fault.row, fault.column) == place
    assert sketch.error(*fault).fix == "it needs > on its right"


def test_forty_thousand_blank_lines_after_a_grid_change_nothing():
    text = "..\n..\n" + " \n" * 40_000
    assert is_drawing(text) and parse_grid(text) == ("..", "..")


def test_components_follow_the_given_steps():
    cells = [(0, 0), (0, 1), (1, 2)]
    assert list(components(cells)) == [[(0, 0), (0, 1)], [(1, 2)]]
    assert list(components(cells, [(0, 1), (1, 1)])) == [cells]


def test_a_function_compiles_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "__pycache__").write_text("")  # A file, so that no folder can be made here.
    script = (
        "from tatami_maker.support.jit import compiled\n@compiled()\ndef f(x): return 2 * x\nprint(f(21))"
    )
    (tmp_path / "double.py").write_text(script)
    nowhere = dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "__pycache__" / "x")
    )
    run = subprocess.run(
        [sys.executable, tmp_path / "double.py"], env=os.environ | nowhere, capture_output=True
    )
    assert run.stdout.strip() == b"42"
