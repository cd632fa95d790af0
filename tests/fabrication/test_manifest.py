"""The typed manifest. The files in released/ were written by release 0.1.0.

light-kit: tatami kit light --board 5x5 --colours vertical,horizontal --language es --page letter
ring.json: tatami kit light --bed 120x120 --mask, with 7x7 squares less the middle 3x3
"""

import json
from pathlib import Path

import pytest

from tatami_maker.boards.schema import flatten
from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.layout import Placement
from tatami_maker.fabrication.manifest import Manifest, load_manifest, read_inventory

RELEASED = Path(__file__).parent / "released"
KIT = json.loads((RELEASED / "kit.json").read_text())


@pytest.mark.parametrize("name", ["kit.json", "coupon.json"])
def test_a_released_manifest_is_read_whole(name):
    written = json.loads((RELEASED / name).read_text())
    read = load_manifest(RELEASED / name).to_dict()
    assert dict(flatten(written.pop("design"))).items() <= dict(flatten(read.pop("design"))).items()
    for part in read["parts"]:
        assert part.pop("given", False) == (part["colour"] == "given")
    assert read == written


def test_a_released_kit_has_its_design_modules_and_parts():
    kit = load_manifest(RELEASED / "kit.json")
    assert (kit.design, kit.board, kit.bed, kit.hours) == (load_design("classic"), (3, 4), (250, 210), None)
    assert kit.modules[-1] == Placement(2, 3, 2, 2)
    counts = {"tray": 4, "lid": 4, "peg": 12, "monomino": 12, "domino": 12, "blank": 0}
    assert {role: kit.contents.count(role) for role in counts} == counts


@pytest.mark.parametrize(
    "name, chosen",
    [
        (
            "kit.json",
            {"board": (3, 4), "printer": "prusa-mk3", "module": (2, 3), "frame": True, "colours": ("given",)},
        ),
        (
            "light-kit",
            {"colours": ("vertical", "horizontal"), "language": "es", "page": "letter", "frame": True},
        ),
        ("ring.json", {"board": None, "printer": None, "bed": (120, 120), "box": False, "module": None}),
    ],
)
def test_a_released_kits_choices_are_inferred(name, chosen):
    assert chosen.items() <= read_inventory(RELEASED / name).options.items()


def test_a_released_kits_marked_tiles_are_known():
    kit = read_inventory(RELEASED / "light-kit")
    assert [kit.count(role, given=True) for role in ("monomino", "domino")] == [5, 2]


def test_keys_that_a_later_release_adds_are_kept():
    assert Manifest.from_dict(KIT | {"new": [1]}).to_dict()["new"] == [1]


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"format": 2}, "upgrade"),
        ({"parts": [{"role": "tray"}]}, "it has no 'quantity'"),
        ({"parts": [{"role": "tray", "quantity": -1}]}, "not a count"),
        ({"parts": 3}, "not a kit's manifest"),
        ({"design": []}, "the manifest"),
        ({"choices": {"module": [1]}}, "not a kit's manifest"),
        ({"board": [10**9, 10**9]}, "not the size of a board"),
        ({"region": ["..#", "."]}, "not a drawing"),
        ({"balls": "many"}, "not a kit's manifest"),
        ({"bed": [0, 0]}, "out of range"),
        ({"modules": [{"row": 0, "column": 0, "rows": 10**9, "columns": 2}]}, "not a module"),
    ],
)
def test_a_damaged_manifest_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        Manifest.from_dict(KIT | change)
