"""`tatami overlay`, `tatami book` and `tatami kerf`, as a user runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from overlay import readers
from overlay.samples import DESIGN, GARDEN, TOMOKU, write_kit

from tatami_maker.puzzles import Puzzle, projections, save_puzzle
from tatami_maker.support.files import is_ours

VORTEX = ("<>^", "^ov", "v<>")  # Its mirror image has the same clues.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_puzzle(TOMOKU, "t.toml")
    save_puzzle(GARDEN, "garden.toml")
    save_puzzle(Puzzle("tomoku", ("...",) * 3, *projections(VORTEX)), "vortex.toml")
    save_puzzle(Puzzle("lazy-paver", ("." * 10,) * 7), "7x10.toml")  # Project Euler 256.
    save_puzzle(Puzzle("oku", ("..",), unsolvable=True), "mislabelled.toml")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_overlay_goes_to_the_output_folder_with_its_solution_apart(tatami):
    result = tatami("overlay", "t.toml")
    assert (result.exit_code, result.stdout) == (0, "")
    assert sorted(path.name for path in Path("output").iterdir()) == ["t-solution.pdf", "t.pdf"]
    assert "only solution" in readers.pdf_text(Path("output/t-solution.pdf"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("overlay t.toml -o old.gif", "end its name with one of .pdf, .svg"),
        ("overlay t.toml -o old.pdf --page 100x100", "too small"),
        ("overlay t.toml -o old.pdf --page leter", "did you mean letter?"),
        ("overlay t.toml -o old.svg --design classic --kerf 5", "wider than the narrowest hole"),
        ("overlay t.toml -o old.svg --kerf -1", "0 or more"),
        ("overlay t.toml -o old.svg --kerf nan", "not a length"),
        ("overlay t.toml -o old.svg --material plywod", "did you mean plywood?"),
        ("overlay t.toml -o old.svg --cut-colour blue", "would cut the markings"),
        ("overlay t.toml -o old.svg --score-color blurple", "such as red or #ff0000"),
        ("overlay t.toml -o old.svg --clues number", "did you mean numbers?"),
        ("overlay t.toml -o old.svg --font t.toml", "not a font"),
        ("overlay t.toml -o old.svg --kit t.toml", "not a kit's manifest"),
        ("overlay t.toml -o old.svg --bed 200x200 --printer bambu", "leave one out"),
        ("overlay t.toml -o old.stl --thickness 9", "pegs reach through"),
        ("overlay huge.txt -o old.svg", "at most 64x64"),
        ("overlay missing.toml -o old.svg", "missing.toml"),
        ("overlay vortex.toml -o old.svg", "is ambiguous"),
        ("overlay 7x10.toml -o old.svg", "is unsolvable"),
        ("overlay mislabelled.toml -o old.svg", "it has a solution"),
        ("overlay t.toml -o theirs.svg", "did not make it"),
        ("overlay t.toml -o theirs.pdf", "theirs-solution.pdf exists"),
        ("book -o old.svg", "end its name with one of .pdf"),
        ("book -o old.pdf --puzzles 0", "ask for 1 to"),
        ("book -o old.pdf --games tomoko", "did you mean tomoku?"),
        ("book -o old.pdf --clues bays", "pictures or numbers"),
        ("book -o old.pdf t.toml --puzzles 3", "leave out the files"),
        ("book -o old.pdf vortex.toml", "puzzle 1 is ambiguous"),
        ("overlay t.toml -o old.pdf --style strips --clues bays", "too deep for a strip"),
        ("overlay t.toml -o old.stl --style strips --bed 30x30", "bigger bed"),
        ("overlay t.toml vortex.toml -o old.pdf --style strips", "puzzle 2 is ambiguous"),
        ("overlay t.toml -o old.pdf --language klingon", "choose from en, es, fr, de"),
        ("worksheet tomoko 6x6 -o old.pdf", "did you mean tomoku?"),
        ("worksheet tomoku 6x6 --pupils 0 -o old.pdf", "at least 1"),
        ("worksheet tomoku 2x3 --difficulty hard -o old.pdf", "a larger size"),
        ("worksheet tomoku 6x6 -o old.svg", "one of .pdf"),
        ("translate elvish", "such as it, nl"),
        ("kerf -o old.pdf", "one of .svg, .dxf"),
        ("kerf -o old.svg --step 0", "use 0.005"),
    ],
)
def test_bad_input_is_explained_and_leaves_every_file_alone(tatami, command, message):
    for name in ("old.svg", "old.pdf", "old.stl"):
        Path(name).write_text("Made by tatami-maker, earlier")
    for name in ("theirs.svg", "theirs-solution.pdf"):
        Path(name).write_text("somebody's work")
    Path("huge.txt").write_text("." * 65)
    before = contents()
    result = tatami(*command.split())
    assert result.exit_code == 2
    assert message in result.stderr
    assert contents() == before


def test_force_draws_an_ambiguous_puzzle_after_naming_it(tatami):
    result = tatami("overlay", "vortex.toml", "-o", "v.pdf", "--force")
    assert result.exit_code == 0
    assert result.stderr.startswith("Warning: this tomoku puzzle is ambiguous")
    assert "There are others" in readers.pdf_text(Path("v-solution.pdf"))


def test_a_kit_supplies_its_design_and_its_modules(tatami):
    design = DESIGN.changed({"pitch": DESIGN.pitch + 3})
    write_kit(Path("kit"), design, 5, 5, monominoes=1)
    result = tatami("overlay", "t.toml", "-o", "t.pdf", "--kit", "kit", "--page", "420x594")
    assert result.exit_code == 0
    assert "4 monominoes where the kit has 1" in result.stderr
    (opening,) = readers.holes(readers.material(readers.cuts(Path("t.pdf")))[0], design)[1]
    assert opening.bounds[2] - opening.bounds[0] == pytest.approx(
        5 * design.pitch + 2 * design.clearance.overlay, abs=0.05
    )
    text = readers.pdf_text(Path("t.pdf"))
    assert text.count("2×3") == 6
    assert "1 small tile" in text and "from paper" in text and "two high" not in text
    assert (
        "would not fit the kit" in tatami("overlay", "t.toml", "--kit", "kit", "--design", "classic").stderr
    )


def test_an_stl_is_split_to_the_kits_bed(tatami):
    write_kit(Path("kit"), DESIGN, 5, 5)
    assert tatami("overlay", "noku-4x4", "-o", "out/n.stl", "--kit", "kit").exit_code == 0
    pieces = [readers.read_stl(path) for path in Path("out").iterdir()]
    assert len(pieces) > 1
    assert max(piece.extents.max() for piece in pieces) < 150


def test_a_kit_that_is_too_small_is_called_so(tatami):
    write_kit(Path("kit"), DESIGN, 3, 3)
    result = tatami("overlay", "t.toml", "-o", "t.pdf", "--kit", "kit/manifest.json")
    assert result.exit_code == 2
    assert "the kit is too small" in result.stderr
    assert "grow the kit" in result.stderr
    assert not Path("t.pdf").exists()


def test_a_kit_supplies_its_paper_and_language_unless_they_are_typed(tatami):
    write_kit(Path("kit"), DESIGN, 5, 5, choices={"page": "letter", "language": "es"})
    for flags, width, word in (((), 279.4, "Filas"), (("--page", "a4", "--language", "en"), 297, "Rows")):
        assert (
            tatami("overlay", "t.toml", "--style", "strips", "--kit", "kit", "-o", "t.pdf", *flags).exit_code
            == 0
        )
        assert readers.pdf_sizes(Path("t.pdf"))[0][0] == pytest.approx(width, abs=0.01)
        assert word in readers.pdf_text(Path("t.pdf"))


def test_the_command_says_how_many_pages_it_made(tatami):
    result = tatami("overlay", "tomoku-8x8-hard", "--style", "full", "-o", "t.pdf")
    assert f"t.pdf ({len(readers.pdf_sizes(Path('t.pdf')))} pages)" in result.stderr


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ("t.toml -o t.pdf --kerf 0.2", "--kerf has no effect on pdf"),
        ("t.toml -o t.svg --thickness 1", "--thickness has no effect on svg"),
        ("garden.toml -o t.pdf --clues numbers", "--clues has no effect"),
        ("t.toml -o t.pdf --page letter --clues numbers", None),
    ],
)
def test_an_option_without_effect_gets_a_notice(tatami, options, notice):
    result = tatami("overlay", *options.split())
    assert result.exit_code == 0
    assert notice in result.stderr if notice else "Warning" not in result.stderr


def test_an_overlay_written_over_another_leaves_nothing_of_it(tatami):
    tatami("overlay", *["t.toml"] * 6, "--style", "strips", "-o", "out/a.png", "--page", "a5")
    assert {"a-solution.pdf", "a-sheet-2.png"} <= {path.name for path in Path("out").iterdir()}
    tatami("overlay", "noku-4x4", "--style", "strips", "-o", "out/a.png")
    assert [path.name for path in Path("out").iterdir()] == ["a.png"]


def test_a_book_that_runs_out_of_time_exits_with_1(tatami):
    result = tatami("book", "--puzzles", 800, "--timeout", 0.05, "-o", "b.pdf")
    assert result.exit_code == 1
    assert "after 0.05 s" in result.stderr
    assert not Path("b.pdf").exists()


def test_every_format_is_the_same_bytes_in_a_new_process_and_none_loads_cadquery():
    script = """
import sys
from tatami_maker.cli import cli
runs = [f"overlay garden.toml -o {sys.argv[1]}/g.{end}" for end in "pdf svg dxf stl png".split()]
runs += [f"book --puzzles 2 --difficulty easy -o {sys.argv[1]}/b.pdf", f"kerf -o {sys.argv[1]}/k.dxf"]
for run in runs:
    assert not cli(run.split(), standalone_mode=False)
assert not {"cadquery", "OCP"} & set(sys.modules)
"""
    for seed in "12":
        subprocess.run(
            [sys.executable, "-c", script, seed], env=os.environ | {"PYTHONHASHSEED": seed}, check=True
        )
    one, other = ({path.name: path.read_bytes() for path in Path(seed).iterdir()} for seed in "12")
    assert len(one) >= 8
    assert one == other
    assert all(map(is_ours, Path("1").iterdir()))
