"""Light designs that release 0.1.0 saved, when hooks held the lid."""

import tomllib

import pytest
from fea.parts import RELEASED

from tatami_maker.boards.base import board_of
from tatami_maker.design import design_to_toml, load_design, parse_design
from tatami_maker.kit import plan_kit, preview_kit


@pytest.mark.parametrize("name", ["light", "changed"])
def test_a_saved_design_keeps_every_value_and_makes_a_strong_kit_with_bars_and_wedges(name):
    saved = tomllib.loads((RELEASED / f"{name}.toml").read_text(encoding="utf-8"))
    design = load_design(RELEASED / f"{name}.toml")
    again = tomllib.loads(design_to_toml(design))
    for key, value in saved.items():
        assert value.items() <= again[key].items() if isinstance(value, dict) else value == again[key]
    assert parse_design(design_to_toml(design)) == design
    assert board_of(design).weaknesses() == []
    assert {"bar", "wedge", "frame"} <= {copy.role for copy in preview_kit(plan_kit(design, 2, 2)).game}
