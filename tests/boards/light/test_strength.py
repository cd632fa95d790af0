"""The sums that keep the balls in, against frames of beam elements and published formulas."""

import numpy as np
import pytest

from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.light import strength
from tatami_maker.design import load_design

LIGHT = load_design("light")
PLA = strength.PLASTICS["PLA"]


def element(length):
    """The stiffness matrix of a beam with EI = 1, for the deflection and the slope at each end."""
    a, b, c = 12 / length**3, 6 / length**2, 2 / length
    return np.array([[a, b, -a, b], [b, 2 * c, -b, c], [-a, -b, a, -b], [b, c, -b, 2 * c]])


def beam(span, count, rigidities=None):
    matrix = np.zeros((2 * count + 2, 2 * count + 2))
    for n, rigidity in enumerate(rigidities or [1] * count):
        matrix[2 * n : 2 * n + 4, 2 * n : 2 * n + 4] += rigidity * element(span / count)
    return matrix


def test_the_preset_keeps_its_balls_in_with_room_to_spare():
    assert strength.weaknesses(LIGHT) == []
    assert strength.sag(LIGHT, 8, grams=6) < 1


def test_an_8_mm_steel_ball_weighs_what_tables_say():
    assert strength.ball_weight(LIGHT) == pytest.approx(2.1 * 9.81e-3, rel=0.01)


def test_a_flared_ribs_section_modulus_is_a_trapezoids():
    design = LIGHT.changed({"lid.rib": 1.5, "lid.flare": 0.3, "lid.flare_depth": LIGHT.lid.thickness - 0.2})
    top, bottom, depth = 0.9, 1.5, design.lid.thickness
    trapezoid = depth**2 * (top**2 + 4 * top * bottom + bottom**2) / (12 * (2 * bottom + top))
    assert trapezoid < strength.rib_modulus(design) < 1.06 * trapezoid  # The last layer is upright.


def rib_inertia(design, reach):
    """Of the trapezoid that a rib is at this distance from the intersection. A haunch counts to 45° from its end."""
    depth = design.lid.thickness
    for haunch in mechanism_of(design).haunches()[:1]:
        start, _, end, _ = haunch.plan.bounds
        depth += max(min((reach - start) / 1.5, end - reach, haunch.top - haunch.bottom), 0)
    top = design.lid.rib - 2 * design.lid.flare
    bottom = top + 2 * design.lid.flare * depth / design.lid.flare_depth
    return depth**3 * (top**2 + 4 * top * bottom + bottom**2) / (36 * (top + bottom))


@pytest.mark.parametrize("flare_depth", [1.8, LIGHT.lid.flare_depth, 3.2])
def test_the_ribs_load_is_that_of_two_crossed_beams_pushed_at_the_worst_node(flare_depth):
    design = LIGHT.changed({"lid.flare_depth": flare_depth})
    span, count = 2 * mechanism_of(design).window().bounds[2], 60
    rigidities = [rib_inertia(design, abs((n + 0.5) / count - 0.5) * span) for n in range(count)]
    whole = beam(span, count, rigidities)
    # The other rib, as a spring under the middle.
    whole[count, count] += 1 / np.linalg.inv(whole[2:-2, 2:-2])[count - 2, count - 2]
    worst = 0
    for node in range(1, count):
        moves = np.zeros(len(whole))
        moves[2:-2] = np.linalg.solve(whole[2:-2, 2:-2], np.eye(len(whole) - 4)[2 * node - 2])
        ends = (rigidities[n] * element(span / count) @ moves[2 * n : 2 * n + 4] for n in range(count))
        worst = max(worst, *(max(abs(forces[1]), abs(forces[3])) for forces in ends))
    assert strength.rib_load(design) == pytest.approx(
        PLA.along * strength.rib_modulus(design) / worst, rel=0.01
    )


@pytest.mark.parametrize(
    "changes, word",
    [
        ({"lid.thickness": 1.4, "lid.flare_depth": 1.0}, "pencil"),
    ],
)
def test_a_weak_design_says_what_may_fail(changes, word):
    assert any(word in weakness for weakness in strength.weaknesses(LIGHT.changed(changes)))
