"""The latch, the frame, the ribs and the feet under load, by finite elements on their exported meshes.

The model is first held to a textbook and to another model's figures. Then the parts are held to their plastics'
limits, and the product's quick sums to the model. `python benchmarks/strength.py` prints the figures.
"""

import pytest
from fea import cases, released
from fea.elastic import Body, Contact, Solution, Z, region
from fea.parts import LIGHT
from fea.targets import frame_figures, latch_figures, wedged
from manifold3d import Manifold

from tatami_maker.boards.base import board_of
from tatami_maker.boards.light import strength
from tatami_maker.boards.light.parts.bar import Catch
from tatami_maker.design import load_design, preset_names
from tatami_maker.mechanism.balls import BALLS
from tatami_maker.mechanism.scaling import for_ball

PLA = strength.PLASTICS["PLA"]
CHANGED = LIGHT.changed({"snap.bar": 3.0, "snap.hook": 1.6, "snap.depth": 0.6, "lid.thickness": 2.4})
each_design = pytest.mark.parametrize(
    "design", [LIGHT, CHANGED, for_ball(LIGHT, 12)], ids=["light", "changed", "12 mm"]
)


def cantilever():
    """40 mm long, 4 wide and 2 deep, with its tip. I is 8/3 mm⁴, and the section modulus 8/3 mm³."""
    beam = Body(Manifold.cube((40, 4, 2)), 1.0, [(region(x=(0, 0)), "xyz")], layers=cases.X)
    return beam, beam.patch(region(x=(40, 40)), cases.X)


def test_a_cantilever_bends_and_is_stressed_as_the_textbook_says():
    beam, tip = cantilever()
    found = Solution(2000, [(tip, -Z)])
    assert -found.move(tip)[2] == pytest.approx(40**3 / (3 * 2000 * 8 / 3), rel=0.03)
    assert found.stress(beam, region(x=(20, 21))).across == pytest.approx(19.5 / (8 / 3), rel=0.03)


def test_a_prop_takes_five_sixteenths_of_a_load_at_the_middle_and_never_pulls():
    beam, _ = cantilever()
    middle, prop = beam.patch(region(x=(19, 21)), Z), Contact(beam.patch(region(x=(39, 40)), -Z))
    assert Solution(2000, [(middle, -Z)], [prop]).reactions[0] == pytest.approx(5 / 16, rel=0.04)
    assert Solution(2000, [(middle, Z)], [prop]).reactions[0] == 0


def test_the_model_finds_the_released_hook_as_another_model_did():
    push, wall, root = released.hook()
    assert (push, wall.across, root.across) == pytest.approx((16.5, 11.5, 28.5), rel=0.25)
    assert root.across > PLA.across


def test_the_model_finds_the_released_rail_as_another_model_did():
    """Its finger's place is not known. Ours is halfway down the skirt; at the foot the stress is twice this."""
    assert released.rail(-5.6).across == pytest.approx(37, rel=0.25)


@pytest.mark.parametrize("material", strength.PLASTICS)
@pytest.mark.parametrize("figures", [latch_figures, frame_figures])
def test_the_parts_meet_their_targets_in_each_plastic(figures, material):
    found = list(figures(LIGHT, strength.PLASTICS[material]))
    assert len(found) > 3 and [name for name, value, most in found if not value <= most] == []


def test_a_foot_is_no_weaker_than_the_released_one():
    assert PLA.across / cases.foot(LIGHT).across > 7


def assert_near_or_safe(quick, model):
    """Both are loads that a part bears. A sum of less than half would warn of nothing real."""
    assert 0.5 * model < quick < 1.25 * model


@each_design
def test_the_sums_for_the_latch_and_the_ribs_agree_with_the_model(design):
    (stresses, _), loads = cases.lid_pull(design), strength.eye_loads(design)
    loads["lid"] = min(loads["lid"], loads.pop("eye"))
    for part, load in loads.items():
        assert_near_or_safe(load, 1 / stresses[part].share(PLA))
    travel = Catch(design).travel
    assert_near_or_safe(
        strength.catch_travel(design), travel / cases.barb(design, PLA.modulus, travel)[1].share(PLA)
    )
    assert_near_or_safe(strength.rib_load(design), PLA.along / cases.ribs(design))


def test_the_sums_for_the_frame_agree_with_the_model():
    rail = wedged(LIGHT)
    lifted = Solution(
        PLA.modulus, [(rail.finger("foot"), strength.TUG * Z)], rail.contacts(PLA.modulus, 0.15)
    )
    for part, load in strength.frame_loads(LIGHT).items():
        assert_near_or_safe(load, strength.TUG / rail.stresses(lifted)[part].share(PLA))


def test_an_8_mm_steel_ball_weighs_what_tables_say():
    assert strength.ball_weight(LIGHT) == pytest.approx(2.1 * 9.81e-3, rel=0.01)


@pytest.mark.parametrize("material", strength.PLASTICS)
def test_every_preset_and_every_ball_from_5_mm_up_passes_the_sums(material):
    designs = [load_design(name, [f"material={material}"]) for name in preset_names()]
    light = LIGHT.changed({"material": material})
    designs += [for_ball(light, ball.diameter, ball.density) for ball in BALLS if ball.diameter >= 5]
    assert [weakness for design in designs for weakness in board_of(design).weaknesses()] == []


@pytest.mark.parametrize(
    "changes, key",
    [
        ({"lid.thickness": 1.4, "lid.flare_depth": 1.0}, "raise lid.thickness"),
        ({"clearance.bar": 1.0}, "raise snap.bar"),
        ({"ball.density": 11.3, "snap.hook": 1.2}, "raise snap.hook"),
        ({"shell.plate": 0.6}, "raise shell.plate"),
    ],
)
def test_a_weak_design_names_a_value_and_changing_it_helps(changes, key):
    weak = LIGHT.changed(changes)
    assert any(weakness.endswith(key) for weakness in strength.weaknesses(weak))
    assert strength.weaknesses(weak.draft(strength.reinforcement(weak))) == []
