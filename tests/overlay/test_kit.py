"""Arranging a kit's modules, and the kit's pack of overlays."""

import random
import re
from collections import Counter

import pytest
from overlay import brute, readers
from overlay.samples import DESIGN, LIGHT

from tatami_maker.fabrication.layout import split_board
from tatami_maker.kit import plan_kit
from tatami_maker.kit.bill import needs
from tatami_maker.kit.inventory import tile_batches
from tatami_maker.overlay import OverlayOptions, kit_overlays, write_overlay
from tatami_maker.overlay.arrangement import arrange
from tatami_maker.overlay.checking import shortages
from tatami_maker.overlay.inventory import Inventory
from tatami_maker.puzzles import GAMES, find_puzzle, parse_puzzle
from tatami_maker.support.files import MARK


def test_an_arrangement_uses_only_the_kits_modules_and_covers_every_intersection_once():
    dice, rebuilt = random.Random(1), 0
    for _ in range(150):
        height, width = dice.randint(3, 14), dice.randint(3, 14)
        kit = split_board(height, width, (dice.randint(2, 4), dice.randint(4, 6)))
        rows, columns = dice.randint(1, 8), dice.randint(1, 18)
        found = arrange(kit, rows, columns)
        as_built = min(rows, columns) <= min(height, width) and max(rows, columns) <= max(height, width)
        assert found or not as_built
        if found:
            rebuilt += not as_built
            assert Counter(m.size for m in found) <= Counter(m.size for m in kit)
            under = Counter(
                (m.row + r, m.column + c) for m in found for r in range(m.rows) for c in range(m.columns)
            )
            assert set(under.values()) == {1}
            assert all((r, c) in under for r in range(rows + 1) for c in range(columns + 1))
    assert rebuilt > 10


def test_four_4x4_modules_make_a_strip_of_3x15_squares_but_not_3x16():
    kit = split_board(7, 7, (4, 4))
    assert len(arrange(kit, 3, 15)) == 4
    assert arrange(kit, 3, 16) is None


@pytest.mark.parametrize(("rows", "columns"), [(8, 8), (1, 1)])
def test_the_pack_fits_the_board_and_needs_only_the_kits_tiles(rows, columns):
    modules = split_board(rows, columns, (4, 4))
    files = kit_overlays(DESIGN, rows, columns, modules=modules)
    assert all(MARK.encode() in data for data in files.values())
    puzzles = {
        name[:-5]: parse_puzzle(data.decode()) for name, data in files.items() if name.endswith(".toml")
    }
    stock = {batch.role: batch.quantity for batch in tile_batches(rows, columns)}
    kit = Inventory(DESIGN, tuple(modules), {"monomino": 0, "domino": 0, "peg": 12} | stock)
    contents = files["README.txt"].decode()
    for name, puzzle in puzzles.items():
        assert puzzle.size[0] <= rows and puzzle.size[1] <= columns
        assert shortages(puzzle, kit) == []
        assert {f"{name}.pdf", f"{name}.svg"} <= set(files)
        assert (f"{name}-solution.pdf" in files) == (puzzle.game != "noku")
        assert name in contents
    for name in (name for name in files if name.endswith(".svg")):
        width, height = map(
            float, re.search(rb'width="([\d.]+)mm" height="([\d.]+)mm"', files[name]).groups()
        )
        assert width <= 495 and height <= 279
    games = {puzzle.game for puzzle in puzzles.values()}
    assert all(f"{game} puzzle on" in contents for game in set(GAMES) - games)
    if (rows, columns) == (8, 8):
        assert games == set(GAMES)
        first = next(iter(puzzles.values()))
        beside = [[clue.horizontal // 2, clue.monomino] for clue in first.rows]
        assert len(brute.tomoku(beside, [[clue.vertical // 2, clue.monomino] for clue in first.columns])) == 1


@pytest.mark.parametrize("side", [5, 8])
def test_the_light_pack_has_24_different_puzzles_that_its_kit_can_play(tmp_path, side):
    plan = plan_kit(LIGHT, side, side)
    files = kit_overlays(LIGHT, side, side, modules=plan.modules, parts=needs(plan))
    puzzles = [parse_puzzle(data.decode()) for name, data in files.items() if name.endswith(".toml")]
    assert len(set(puzzles)) >= 24
    assert {puzzle.game for puzzle in puzzles} == set(GAMES)
    stock = Counter()
    for need in needs(plan):
        stock[need.role] += need.quantity
    for puzzle in puzzles:
        text = "".join(puzzle.board)
        assert max(puzzle.size) <= side
        assert text.count("#") <= stock["blank"]
        assert text.count("o") + sum(clue.monomino for clue in puzzle.rows) <= stock["monomino"]
    (tmp_path / "p.pdf").write_bytes(files["puzzles.pdf"])
    assert not re.search("peg|from paper|colour", readers.pdf_text(tmp_path / "p.pdf"))


@pytest.mark.parametrize(
    ("colours", "words", "never"),
    [("", "Lay the given tiles", "colour|dark"), ("given", "the second colour", "different colours")],
)
def test_a_sheet_speaks_only_of_colours_that_the_kit_has(tmp_path, colours, words, never):
    plan = plan_kit(DESIGN, 8, 8, colours=colours)
    kit = Inventory.of(DESIGN, plan.modules, needs(plan), None)
    puzzles = [find_puzzle("consultant-6x6-easy"), find_puzzle("oku-6x6-easy")]
    (file,) = write_overlay(
        puzzles, DESIGN, tmp_path / "a.pdf", OverlayOptions(page="a3", solution=False), kit=kit
    )
    text = " ".join(readers.poppler("pdftotext", file, "-").split())
    assert words in text
    assert not re.search(never, text)
