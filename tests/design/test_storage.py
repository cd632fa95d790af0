import dataclasses
import re
import tomllib
from pathlib import Path

import pytest

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import (
    design_from_dict,
    design_to_toml,
    list_values,
    load_design,
    parse_design,
    preset_names,
)
from tatami_maker.errors import InputError
from tatami_maker.support.notices import listening
from tatami_maker.support.resources import data_folder


@pytest.mark.parametrize("name", preset_names())
def test_a_saved_design_reads_back_whole(tmp_path, name):
    design = load_design(name)
    text = design_to_toml(design, "a note\npitch = 3")
    (tmp_path / "saved.toml").write_text(text, encoding="utf-8")
    assert load_design(tmp_path / "saved.toml") == design
    assert tomllib.loads(text) == {"format": 1, **design.to_dict()}


@pytest.mark.parametrize("name", preset_names())
def test_every_number_in_a_preset_has_its_reason(name):
    lines = (data_folder("models") / f"{name}.toml").read_text(encoding="utf-8").splitlines()
    numbers = [line for line in lines if re.match(r"(?!format)\w+ = -?\d", line)]
    assert numbers
    assert [line for line in numbers if "  # " not in line] == []


def test_a_short_file_takes_the_rest_from_its_base(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'BASE = "Classroom"\n[Clearance]\nLid = "0,15 mm"\n', encoding="utf-16"
    )
    assert load_design(tmp_path / "mine.toml") == load_design("classroom", ["clearance.lid=0.15"])


def test_settings_take_units_and_any_letter_case():
    design = load_design("CLASSIC", ["Ball.Diameter=5/16in", "pitch = 26mm"])
    assert (design.ball.diameter, design.pitch) == (7.9375, 26)


def test_a_design_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        load_design("classic").ball.diameter = 3


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("ball.diamter=8", "did you mean ball.diameter"),
        ("diameter=8", "did you mean ball.diameter or peg.diameter"),
        ("pitch=nan", "not a length"),
        ("pitch=500", "use 12 to 80 mm"),
        ("pitch", "key=value"),
        ("ball.diameter=17", "too big for pitch 30 mm; use pitch >= "),
        ("tile.grip=25", "cuts into the feet"),
        ("tile.socket_depth=5", "goes through"),
        ("tile.gap=4", "hanging over"),
    ],
)
def test_a_bad_value_names_its_cause_and_fix(setting, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_design("classic", [setting])


@pytest.mark.parametrize("ball", ["ball.diameter=8", "ball.diameter=17"])
def test_the_pitch_that_an_error_suggests_is_the_least_that_works(ball):
    with pytest.raises(InputError) as refusal:
        load_design("classic", [ball, "pitch=20"])
    pitch = float(re.search(r">= ([\d.]+)", str(refusal.value))[1])
    assert load_design("classic", [ball, f"pitch={pitch}"]).pitch == pitch
    with pytest.raises(InputError):
        load_design("classic", [ball, f"pitch={pitch - 0.1}"])


def test_a_file_from_a_later_release_asks_for_an_upgrade(tmp_path):
    (tmp_path / "new.toml").write_text("format = 2")
    with pytest.raises(InputError, match="upgrade"):
        load_design(tmp_path / "new.toml")


def test_an_empty_file_is_not_taken_for_the_default(tmp_path):
    (tmp_path / "empty.toml").write_text("")
    with pytest.raises(InputError, match="sets nothing"):
        load_design(tmp_path / "empty.toml")


def test_an_unknown_preset_suggests_the_near_one():
    with pytest.raises(InputError, match="did you mean classic"):
        load_design("clasic")


def test_a_file_names_its_shape_or_has_the_released_one():
    assert parse_design("pitch = 32") == load_design("classic", ["pitch=32"])
    light = load_design("light", ["pitch=32"])
    assert parse_design('Shape = "Light"\npitch = 32') == parse_design('base = "light"\npitch = 32') == light
    assert design_from_dict(light.to_dict()) == light != parse_design("pitch = 32")


def test_a_whole_light_file_without_hump_layer_keeps_its_one_step_and_a_short_one_takes_the_presets():
    steps = mechanism_of(load_design(Path(__file__).with_name("whole-layers.toml"))).hump_steps()
    assert {(step.length, step.width, step.top) for step in steps} == {(1.45, 1.45, -10.4)}
    assert parse_design('shape = "light"\npitch = 25').hump_layer == 0.1


@pytest.mark.parametrize("whole_layers", [True, False])
def test_a_whole_light_file_without_waist_or_guide_gets_neither(whole_layers):
    text = Path(__file__).with_name("whole-layers.toml").read_text(encoding="utf-8")
    design = parse_design(text if whole_layers else text.replace("[hump]", "[hump]\nlayer = 0.1"))
    shape, (near, far) = mechanism_of(design), design.foot_span
    assert design.hump_layer == (0.2 if whole_layers else 0.1)
    assert shape.guides() == shape.haunches() == []
    assert shape.foot_section(-0.01).bounds == pytest.approx((near, near, far, far))


def test_a_released_file_has_the_usual_nozzle_and_its_one_friction_at_the_ball_too():
    design = parse_design("format = 1\n[measured]\nfriction = 0.33")
    assert (design.nozzle, design.material, design.measured.ball_friction) == (0.4, "PLA", 0.33)


@pytest.mark.parametrize(
    ("text", "field", "message"),
    [
        ('shape = "lite"', "shape", "did you mean light"),
        ('shape = "light"\nbase = "classroom"', "shape", "starts from a classic design"),
        ('material = "ABS"', "material", "use PLA or PETG"),
        ("nozzle = 0.25\nlayer_height = 0.3", "layer_height", "use at most 0.25"),
        ('[ball]\ndiameter = "big"', "ball.diameter", "not a length"),
        ("[ball]\ndiameter = 17", "ball.diameter", "use pitch >= "),
        ("[lid]\nrib = 9", "lid.rib", "out of range"),
        ("[foot]\ntip = 1.2", None, "unknown key 'foot.tip'"),
        ('game = "oku"', "design", "is a puzzle"),
    ],
)
def test_an_error_carries_the_key_at_fault(text, field, message):
    with pytest.raises(InputError, match=re.escape(message)) as refusal:
        parse_design(text)
    assert refusal.value.field == field


def test_every_value_is_listed_with_its_range_and_the_reason_of_the_preset_that_has_it():
    design = load_design("classroom", ["tile.gap=1.9"])
    listed = {item.key: item for item in list_values(design)}
    assert {key: item.value for key, item in listed.items()} == design.settings()
    assert (listed["pitch"].unit, listed["pitch"].low, listed["pitch"].high) == ("mm", 12, 80)
    assert listed["material"].choices == ("PLA", "PETG")
    assert listed["tile.grip"].reason == "Takes a child's fingertip."
    assert listed["ball.density"].reason == "Steel."
    assert listed["tile.gap"].reason == ""


def test_with_no_design_named_the_board_is_light():
    assert load_design() == load_design("light")


@pytest.mark.parametrize(
    "text, notices",
    [("pitch = 32", 1), ('base = "Default"\npitch = 32', 0), ('shape = "classic"\npitch = 32', 0)],
)
def test_a_file_of_the_first_release_is_still_classic_and_one_that_does_not_say_so_gets_a_notice(
    text, notices
):
    heard = []
    with listening(heard.append):
        assert parse_design(text) == load_design("classic", ["pitch=32"])
    assert len(heard) == notices
    assert all('shape = "classic"' in notice and 'shape = "light"' in notice for notice in heard)
