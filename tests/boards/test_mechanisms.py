"""What every shape promises to the CAD and the simulation, on the presets and on designs near them."""

import random
from contextlib import suppress

import numpy as np
import pytest
import shapely
from scipy.spatial import ConvexHull

from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.conflicts import ConflictError
from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.mechanism.conditions import Conditions
from tatami_maker.mechanism.physics.cases import trial_scene
from tatami_maker.mechanism.physics.clearances import static_clearances
from tatami_maker.mechanism.physics.model import scene_spec

LIGHT = load_design("light")
ODD_LIGHTS = [
    {"foot.knee": 0, "foot.depth": 11},
    {"foot.tip_angle": 40, "foot.knee": 1, "foot.depth": 10},
    {"foot.knee": 9},
    {"hump.height": 0},
    {"nozzle": 0.6, "layer_height": 0.3},
    {"clearance.window": 4},
    {"foot.waist": 0, "cavity.guide": 0, "lid.flare_depth": 1.8},
]


def varied(design, seed):
    rng = random.Random(seed)
    for key, value in design.values().items():
        if key.startswith(("foot.", "hump.", "cavity.", "lid.")):
            with suppress(InputError):
                design = design.changed({key: round(value * rng.uniform(0.85, 1.15), 2)})
    return design


@pytest.fixture(scope="module", params=["classic", "light", *ODD_LIGHTS, *range(4)], ids=str)
def design(request):
    match request.param:
        case str(name):
            return load_design(name)
        case dict(changes):
            return LIGHT.fitted(changes, [key for key in LIGHT.parameters() if key not in changes])
        case seed:
            return varied(load_design(("classic", "light")[seed % 2]), seed)


def test_the_pieces_of_a_foot_fill_what_is_above_its_underside(design):
    shape, (near, far) = mechanism_of(design), design.foot_span
    axis = np.linspace(near, far, 121)[1::2]
    waist = getattr(design.foot, "waist", 0)

    def top(x, y):  # A waist takes a wedge off each back, from the knee up.
        return (
            min((far - waist - max(x, y)) / waist, 0) * (design.foot.depth - design.foot.knee) if waist else 0
        )

    depths = [max(top(x, y) - design.foot_underside(x, y), 0) for x in axis for y in axis]
    volume = np.mean(depths) * (far - near) ** 2
    assert sum(ConvexHull(piece).volume for piece in shape.foot_pieces()) == pytest.approx(volume, rel=0.003)
    assert shape.foot_volume() == pytest.approx(volume, rel=0.003)


def test_a_design_that_loads_has_clearances_and_a_model(design):
    conditions = Conditions(0.25)
    assert all(np.isfinite(clearance.value) for clearance in static_clearances(design, conditions))
    scene = trial_scene(design, "critical", conditions, 0, 0)
    assert scene_spec(scene).compile().nq == 7 * 4 + 1  # Three tiles, a ball and a finger.


def test_a_light_foot_ends_in_a_flat_that_holds_a_square_of_1_2_mm():
    corners = mechanism_of(LIGHT).foot_corners()
    flat = shapely.MultiPoint(
        [(x, y) for x, y, z in corners if z == pytest.approx(-LIGHT.foot.depth)]
    ).convex_hull
    far = LIGHT.foot_span[1]
    assert flat.buffer(1e-6).contains(shapely.box(far - 1.2, far - 1.2, far, far))


@pytest.mark.parametrize(
    "changes, cause",
    [
        ({"foot.waist": 1.5, "foot.width": 4}, "too thin a root"),
        ({"cavity.guide": 6}, "reaches down to the buttresses"),
        ({"lid.flare_depth": 4.8}, "haunches meet"),
    ],
)
def test_a_waist_guide_or_haunch_that_has_no_room_is_refused_with_values_that_do(changes, cause):
    with pytest.raises(ConflictError, match=cause) as refusal:
        LIGHT.changed(changes)
    assert LIGHT.changed(changes | refusal.value.suggestions[0]) != LIGHT


def test_a_haunch_that_hangs_in_the_balls_way_fails_its_clearance():
    def room(design):
        return next(c for c in static_clearances(design, Conditions(0.25)) if "haunch" in c.name)

    assert room(LIGHT).passed and not room(LIGHT.changed({"lid.flare_depth": 3.8})).passed


def test_no_working_feature_of_light_is_under_two_printed_lines():
    shape, radius = mechanism_of(LIGHT), LIGHT.line_width
    features = [shape.foot_section(1e-6 - LIGHT.foot.depth), *(block.plan for block in shape.hump_steps())]
    assert not any(feature.buffer(-radius).is_empty for feature in features)
    assert LIGHT.lid.rib - 2 * LIGHT.lid.flare >= 2 * radius - 1e-9
