"""Arranging a kit's modules, and asking only for what it has."""

import random
import re
from collections import Counter

import pytest
from overlay import readers
from overlay.samples import DESIGN

from tatami_maker.fabrication.layout import split_board
from tatami_maker.kit import plan_kit
from tatami_maker.overlay import OverlayOptions, write_overlay
from tatami_maker.overlay.arrangement import arrange
from tatami_maker.puzzles import find_puzzle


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


@pytest.mark.parametrize(
    ("colours", "words", "never"),
    [("", "Lay the given tiles", "colour|dark"), ("given", "the second colour", "different colours")],
)
def test_a_sheet_speaks_only_of_colours_that_the_kit_has(tmp_path, colours, words, never):
    kit = plan_kit(DESIGN, 8, 8, colours=colours)
    puzzles = [find_puzzle("consultant-6x6-easy"), find_puzzle("oku-6x6-easy")]
    (file,) = write_overlay(
        puzzles, DESIGN, tmp_path / "a.pdf", OverlayOptions(page="a3", solution=False), kit=kit
    )
    text = " ".join(readers.poppler("pdftotext", file, "-").split())
    assert words in text
    assert not re.search(never, text)
