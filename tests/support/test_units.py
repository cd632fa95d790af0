import random

import pytest

from tatami_maker.errors import InputError
from tatami_maker.support.units import parse_extent, parse_length, parse_size


@pytest.mark.parametrize(
    ("typed", "mm"),
    [
        (25, 25),
        ("25mm", 25),
        (" 25 MM ", 25),
        ("7,94", 7.94),
        ("2.5 cm", 25),
        ("5/16in", 7.9375),
        ('5/16"', 7.9375),
        ("1 1/4 in", 31.75),
        ("1¼″", 31.75),
        ("0,125", 0.125),
        ("−0.1", -0.1),
    ],
)
def test_lengths_read_as_people_type_them(typed, mm):
    assert parse_length(typed, "pitch") == mm


@pytest.mark.parametrize(
    "typed", ["nan", float("nan"), "inf", "1e999", "", "mm", "1/0", "25 kg", True, [25], "2\n5"]
)
def test_what_is_not_a_length_is_refused_by_name(typed):
    with pytest.raises(InputError, match="pitch"):
        parse_length(typed, "pitch")


def test_a_comma_that_could_mark_thousands_is_not_guessed():
    with pytest.raises(InputError, match=r"7\.938 or 7938"):
        parse_length("7,938", "ball")


def test_any_size_reads_back_in_any_spelling():
    rng = random.Random(1)
    for _ in range(200):
        rows, columns = rng.randint(1, 64), rng.randint(1, 64)
        by = rng.choice(["x", "X", " × ", "*", " by "])
        assert parse_size(f" {rows}{by}{columns} ", limit=64) == (rows, columns)


@pytest.mark.parametrize("typed", ["8", "8x", "0x8", "-1x8", "8x8x8", "8.5x8", "65x1", "9" * 5000 + "x1"])
def test_bad_sizes_are_refused(typed):
    with pytest.raises(InputError, match="board"):
        parse_size(typed, "board", limit=64)


def test_one_unit_serves_both_sides_of_an_extent():
    assert parse_extent("8.5x11in", "page") == (215.9, 279.4)
    assert parse_extent("180 × 200 mm", "bed") == (180, 200)
