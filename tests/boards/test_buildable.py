"""A design that loads can be built, and a value that an error suggests is accepted."""

import random
import re

import pytest

from tatami_maker.boards.base import board_of
from tatami_maker.boards.conflicts import ConflictError
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.errors import InputError

PRESETS = ("classic", "light")  # One of each board.


def random_value(dice, design, key):
    """Near the design's own value, or anywhere in the range, or at one of its ends."""
    spec, now = design.parameters()[key], design.values()[key]
    near = now * dice.uniform(0.6, 1.6) + dice.uniform(-0.1, 0.1)
    value = dice.choice(
        [near, near, near, dice.uniform(spec.low, spec.high), dice.choice([spec.low, spec.high])]
    )
    return min(max(round(value, dice.choice([1, 2, 3])), spec.low), spec.high)


def random_design(preset, seed):
    """Ten values changed. A refusal's suggestion is followed, which leads to designs at the very limits."""
    dice, design = random.Random(f"{preset} {seed}"), load_design(preset)
    for key in dice.sample(sorted(design.values()), 10):
        change = {key: random_value(dice, design, key)}
        try:
            design = design.changed(change)
        except ConflictError as error:
            design = design.changed(change | dice.choice(error.suggestions)) if error.suggestions else design
    return design


def suggested(error):
    """Each way out that the message offers, as a user would read it."""
    for way in error.fix.removeprefix("use ").split(", or "):
        if bare := re.fullmatch(r"at most (\S+)", way):
            yield {error.cause.split()[0]: bare[1]}
        else:
            yield dict(re.fullmatch(r"(\S+) [<>]?= (\S+)", part).groups() for part in way.split(" with "))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_suggested_value_is_accepted(preset):
    dice, design, refused, helped = random.Random(preset), load_design(preset), 0, 0
    while refused < 20:
        change = {key: random_value(dice, design, key) for key in dice.sample(sorted(design.values()), 3)}
        try:
            design.changed(change)
        except ConflictError as error:
            refused, helped = refused + 1, helped + bool(error.suggestions)
            assert error.field in design.values()
            for way in suggested(error) if error.suggestions else ():
                design.changed(change | way)
    assert helped >= 18


def test_a_thin_tile_accepts_its_own_limit_for_the_sockets():
    with pytest.raises(InputError, match=r"use at most 2\.43") as refusal:
        load_design("classic", ["tile.thickness=3.23"])
    assert refusal.value.field == "tile.thickness"
    assert load_design("classic", ["tile.thickness=3.23", "tile.socket_depth=2.43"]).tile.socket_depth == 2.43


def test_a_fat_peg_is_refused_on_loading_and_the_peg_is_blamed():
    with pytest.raises(InputError, match=r"peg\.diameter <= ") as refusal:
        load_design("classic", ["peg.diameter=5.5"])
    assert refusal.value.field == "peg.diameter"


def build(design):
    """Every kind of piece and the coupon. Exporting verifies each as a closed solid."""
    from tatami_maker import cad
    from tatami_maker.kit.coupon import coupon_job

    sizes = {("frame", ""): (2,), ("frame", "corner"): (1,), ("frame", "whole"): (2, 1), ("bar", ""): (2,)}
    sizes |= {("box", ""): (2, 1), ("box", "cover"): (2,)}
    for role, variant in board_of(design).kinds:
        module = Module.rectangle(2, 2) if role in ("tray", "lid") else None
        yield cad.printable(design, Piece(role, variant, sizes.get((role, variant), ()), module)).stl()
    yield from (part.model.stl() for part in coupon_job(design, (500, 500)).parts)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", PRESETS)
def test_a_random_design_that_loads_can_be_built(preset, seed):
    assert len(list(build(random_design(preset, seed)))) >= 14


@pytest.mark.parametrize("joint", [0.3, 0.4, 0.5, 0.6])
def test_a_loose_joint_on_the_least_pitch_that_loads_still_makes_a_tray(joint):
    from tatami_maker import cad

    design = load_design("light").fitted({"clearance.joint": joint, "clearance.back": 2.5}, ["pitch"])
    assert cad.printable(design, Piece("tray", module=Module.rectangle(1, 2))).stl()
