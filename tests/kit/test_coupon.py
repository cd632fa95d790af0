"""The coupon's meshes, put together by manifold3d."""

import html
import json
import math
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from manifold3d import Manifold, Mesh

from tatami_maker import cad
from tatami_maker.boards.coupon_gauges import sled_balls
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.kit.coupon import build_coupon, coupon_job

LIGHT = load_design("light")
TOUCH = 0.002  # mm³: faces that only touch overlap by this much in single precision.


@pytest.fixture(params=["classic", "light"])
def design(request):
    return load_design(request.param)


def solid(model):
    return Manifold(Mesh(np.float32(model.in_place.vertices), np.uint32(model.in_place.faces)))


@cache
def pieces(design):
    return {part.role: solid(part.model) for part in coupon_job(design, (250, 250)).parts}


def test_the_intersection_goes_together_and_holds_each_tile_in_its_place(design):
    tray, lid, tile = (pieces(design)[role] for role in ("tray", "lid", "tile"))
    tiles = [pieces(design).get("monomino", tile), *(tile.rotate((0, 0, 90 * n)) for n in (1, 2, 3))]
    for one, other in combinations([tray, lid, *tiles], 2):
        assert (one ^ other).volume() < TOUCH
    play = design.clearance.rib + 0.1
    for move in ((play, 0, 0), (-play, 0, 0), (0, play, 0), (0, -play, 0)):
        assert ((tray + lid) ^ tile.translate(move)).volume() > TOUCH


def test_the_cavity_the_windows_and_the_foot_are_the_boards(design):
    module = Module.rectangle(1, 2)
    real = [Piece("tray", module=module), Piece("lid", module=module), Piece("monomino")]
    side, depth = 2 * design.window_span[1] + 1, design.pit_depth - 0.1
    inside = Manifold.cube((side, side, depth)).translate((-side / 2, -side / 2, -depth))
    board = sum((solid(cad.printable(design, piece)) for piece in real), Manifold()) ^ inside
    coupon = sum((pieces(design)[role] for role in ("tray", "lid", "tile")), Manifold()) ^ inside
    assert (board - coupon).volume() + (coupon - board).volume() < 0.2


@pytest.mark.parametrize("lid", ["plain-lid", "lid"])
@pytest.mark.parametrize(("bar", "fit"), [("bar-thick", 0.2), ("bar", 0.4), ("bar-thin", 0.6)])
def test_each_bar_locks_either_lid_with_the_play_that_the_sheet_gives(lid, bar, fit):
    tray, lid, bar = (pieces(LIGHT)[role] for role in ("tray", lid, bar))
    bar = bar.rotate((0, 0, 90)).translate((LIGHT.pitch / 2, 0, 0))
    assert ((tray + lid) ^ bar).volume() < TOUCH
    assert (lid.translate((0, 0, 0.1)) ^ bar).volume() > TOUCH  # The lid cannot rise without the bar.
    assert (tray ^ bar.translate((0, 0, fit - 0.05))).volume() < TOUCH
    assert (tray ^ bar.translate((0, 0, fit + 0.05))).volume() > TOUCH


def test_the_rail_sits_on_the_plain_lid_and_its_wedge_keeps_it_there():
    tray, lid, rail, wedge = (pieces(LIGHT)[role] for role in ("tray", "plain-lid", "frame-1", "wedge"))
    wedge = wedge.rotate((0, 0, 90))
    assert ((tray + lid) ^ rail).volume() < TOUCH and ((tray + rail) ^ wedge).volume() < 0.05
    assert (lid ^ rail.translate((0, 0, 0.5))).volume() < TOUCH
    assert (lid ^ wedge.translate((0, 0, 0.5))).volume() > 5


def test_a_frame_fit_a_tenth_higher_lets_the_wedge_in_one_millimetre_further():
    piece, rail = Piece("wedge"), pieces(LIGHT)["frame-1"]
    wedge = solid(cad.printable(LIGHT.changed({"clearance.wedge": 0.2}), piece)).rotate((0, 0, 90))
    assert (
        (rail ^ wedge.translate((0, -1.9, 0))).volume()
        < 0.01
        < (rail ^ wedge.translate((0, -2.3, 0))).volume()
    )


@cache
def sheet_of(design):
    return html.unescape(build_coupon(design)["sheet.html"].decode())


def test_every_test_on_the_sheet_has_a_pass_mark_and_every_reading_a_place(design):
    _, _, *tests, _ = sheet_of(design).split("<h2>")
    assert len(tests) >= 5 and all("It passes if" in test and "If not" in test for test in tests)
    asked = set(re.findall(r"\(<code>(--[a-z-]+)</code>\)", sheet_of(design)))
    fits = {"light": {"--latch-fit", "--frame-fit"}, "classic": set()}[design.shape]
    assert asked == {"--ball", "--post", "--hole", "--slide-angle", "--lid-fit", "--joint-fit", *fits}
    assert f"slides at {20 if fits else 12}° or less" in sheet_of(design)


def test_the_sled_pinches_three_balls_which_fit_on_the_track_with_room_to_slide(design):
    sled, track, radius = pieces(design)["sled"], pieces(design)["track"], design.ball.diameter / 2
    height, points = sled.bounding_box()[5], sled_balls(design)
    assert height < radius  # Held by their middles, the balls stand proud on both sides.
    for x, y in points:
        ball, smaller = (
            Manifold.sphere(r, 64).translate((x, y, height / 2)) for r in (radius, radius - 0.25)
        )
        assert (sled ^ ball).volume() > 0.5 and (sled ^ smaller).volume() < TOUCH
    length = track.bounding_box()[5]
    (face,) = track.slice(length / 2).to_polygons()
    assert np.ptp(face[:, 0]) > np.ptp([y for _, y in points]) + 2
    assert length > np.ptp([x for x, _ in points]) + radius + 3
    # With its single ball ahead, it slides before it tips, up to the steepest angle that tune takes.
    assert math.degrees(math.atan(-points[0][0] / radius)) > 50


def test_the_key_has_in_each_socket_the_play_on_its_label(design):
    key, ladder = pieces(design)["joint-key"].rotate((0, 0, 180)), pieces(design)["joint-ladder"]
    spacing = -2 * ladder.bounding_box()[1] - 0.04
    for step, fit in enumerate((0.1, 0.2, 0.3)):
        for slip, binds in ((fit - 0.05, False), (fit + 0.05, True)):
            moved = key.translate((-0.3, step * spacing + slip, 0))
            assert ((ladder ^ moved).volume() > TOUCH) == binds


def test_the_one_square_version_has_real_parts_on_a_plate_of_their_own():
    design = load_design("light")
    files = build_coupon(design, square=True)
    manifest = json.loads(files["manifest.json"])
    assert manifest["plates"][1]["parts"] == {"tray-1x2": 2, "lid-1x2": 2, "bar-1": 2, "monomino": 2}
    assert files["parts/monomino.stl"] == cad.printable(design, Piece("monomino")).stl()
    assert manifest["balls"] == 8
