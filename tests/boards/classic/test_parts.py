"""The classic board's exported parts, put together."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from manifold3d import Manifold
from printed import TOUCH, ball, free_spot, model, overlap, read, together

from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.module import Module
from tatami_maker.design import load_design
from tatami_maker.kit.coupon import coupon_job


@pytest.fixture(params=["classic", "airsoft-6", "classroom", "steel-5-16"])
def design(request):
    return load_design(request.param)


def centred(solid, top):
    """With the middle of its plan at the origin, and its top at height `top`."""
    x0, y0, _, x1, y1, z1 = solid.bounding_box()
    return solid.translate((-(x0 + x1) / 2, -(y0 + y1) / 2, top - z1))


def turned_over(solid):
    return solid.rotate((0, 180, 0))


@cache
def module(design, rows, columns):
    shape = Module.rectangle(rows, columns)
    tray, lid = (read(model(role, design, shape)) for role in ("tray", "lid"))
    return centred(tray, -design.lid.thickness), centred(turned_over(lid), 0)


@cache
def tile(design, role):
    return centred(turned_over(read(model(role, design))), design.tile.thickness)


def whole(design, rows, columns):
    tray, lid = module(design, rows, columns)
    return tray + lid


def in_quadrant(design, quadrant):
    """A monomino on a square next to the origin; quadrants count from 0."""
    return (
        tile(design, "monomino")
        .translate((design.pitch / 2, design.pitch / 2, 0))
        .rotate((0, 0, 90 * quadrant))
    )


def test_the_lid_closes_on_its_tray_and_its_pins_locate_it(design):
    tray, lid = module(design, 2, 3)
    assert overlap(tray, lid) < TOUCH
    assert overlap(tray, lid.rotate((0, 0, 180))) < TOUCH
    assert overlap(tray, lid.translate((design.clearance.lid / 2 + 0.05, 0, 0))) > 10 * TOUCH
    assert tray.bounding_box()[2] == pytest.approx(-design.board_height, abs=1e-4)


def test_a_ball_drops_into_the_open_tray_and_cannot_fall_out_through_the_lid(design):
    tray, lid = module(design, 1, 1)
    x, y, z = free_spot(design, tray + lid)
    assert overlap(Manifold.batch_hull([ball(design).translate((x, y, h)) for h in (z, 30)]), tray) < TOUCH
    middle = mechanism_of(design).window().centroid
    assert overlap(ball(design).translate((middle.x, middle.y, -design.lid.thickness / 2)), lid) > 1


def test_the_lids_windows_are_the_designs_and_flare_at_the_top(design):
    lid, side = (
        module(design, 1, 1)[1],
        mechanism_of(design).window().bounds[2] - mechanism_of(design).window().bounds[0],
    )
    halfway = -design.lid.flare_depth / 2
    for z, width in ((0.05 - design.lid.thickness, side), (halfway, side + design.lid.flare)):
        spans = [np.ptp(loop, axis=0) for loop in lid.slice(z).to_polygons()]
        assert sum(span == pytest.approx([width, width], abs=1e-3) for span in spans) == 4


def test_a_ball_fits_beside_three_feet_but_not_four(design):
    three = sum((in_quadrant(design, q) for q in (1, 2, 3)), whole(design, 1, 1))
    assert free_spot(design, three) is not None
    assert free_spot(design, three + in_quadrant(design, 0)) is None


@pytest.mark.parametrize("side, turn", list(product(range(4), repeat=2)))
def test_modules_join_on_every_side_in_every_rotation_at_the_exact_pitch(side, turn):
    design = load_design("classic")
    first = whole(design, 2, 3).rotate((0, 0, 90 * side))
    rows, columns = (3, 2) if side % 2 else (2, 3)
    height, width = (2, 1) if turn % 2 else (1, 2)
    x, y = (columns + width) / 2 * design.pitch, (rows - height) / 2 * design.pitch
    second = whole(design, 1, 2).rotate((0, 0, 90 * turn))
    play = 1.5 * design.clearance.joint + 0.02
    for lift in (0, design.board_height / 2):  # It is lowered into place.
        assert overlap(first, second.translate((x, y, lift))) < TOUCH
    for dx, dy in ((play, 0), (-play, 0), (0, play), (0, -play)):
        assert overlap(first, second.translate((x + dx, y + dy, 0))) > 10 * TOUCH


def test_a_single_intersection_fills_the_hole_of_a_ring(design):
    ring = centred(read(model("tray", design, Module.from_mask("...\n.#.\n..."))), -design.lid.thickness)
    plug = module(design, 1, 1)[0]
    assert overlap(ring, plug) < TOUCH < overlap(ring, plug.translate((design.clearance.joint + 0.1, 0, 0)))


def test_four_modules_their_balls_and_a_full_covering_do_not_intersect(design):
    pitch = design.pitch
    corners = product((-pitch, pitch), repeat=2)
    board = [whole(design, 2, 2).rotate((0, 0, 90 * n)).translate((*at, 0)) for n, at in enumerate(corners)]
    # A vortex: a monomino with four dominoes round it. Every tile crosses a seam or touches one.
    arm = tile(design, "domino").translate((-pitch / 2, pitch, 0))
    tiles = [tile(design, "monomino"), *(arm.rotate((0, 0, 90 * n)) for n in range(4))]
    x, y, z = free_spot(design, sum((in_quadrant(design, q) for q in (1, 2, 3)), whole(design, 1, 1)))
    everything = together(board + tiles)
    for one, other in combinations(board + tiles, 2):
        assert overlap(one, other) < 5 * TOUCH
    for at in product((np.arange(4) - 1.5) * pitch, repeat=2):
        spots = [
            ball(design).translate((x, y, z)).rotate((0, 0, 90 * n)).translate((*at, 0)) for n in range(4)
        ]
        assert any(overlap(spot, everything) < TOUCH for spot in spots)
    for lift in np.linspace(0, design.board_height, 6):  # The middle tile comes straight out.
        assert overlap(tiles[0].translate((0, 0, lift)), together(board + tiles[1:])) < 5 * TOUCH


@pytest.mark.parametrize("role, squares", [("monomino", 1), ("domino", 2)])
def test_a_tile_has_the_designs_foot_under_each_corner_and_no_other(design, role, squares):
    x, y = squares * design.pitch / 2, design.pitch / 2
    foot = Manifold.hull_points(mechanism_of(design).foot_corners())
    corners = ((-x, -y), (x, -y), (x, y), (-x, y))
    drawn = together([foot.rotate((0, 0, 90 * n)).translate((*at, 0)) for n, at in enumerate(corners)])
    printed = tile(design, role).trim_by_plane((0, 0, -1), 0)
    assert (printed - drawn).volume() + (drawn - printed).volume() < 0.05


def test_a_chiral_foot_is_turned_and_never_mirrored():
    design = load_design("classic", settings=["foot.skew=0.4"])
    test_a_tile_has_the_designs_foot_under_each_corner_and_no_other(design, "domino", 2)


@pytest.mark.parametrize("role", ["monomino", "domino"])
def test_a_fingernail_goes_under_the_rim_of_the_finger_hole_and_lifts_the_tile(design, role):
    nail = Manifold.cube((2, 1, 0.4), center=True).translate((0, design.tile.grip / 2, 0.3))
    assert overlap(nail, tile(design, role)) < TOUCH
    assert overlap(nail.translate((0, 0, design.tile.thickness - 1)), tile(design, role)) > 0.1


def test_one_monomino_stands_in_the_sockets_of_another_and_cannot_slide_off(design):
    lower = tile(design, "monomino")
    height = design.tile.thickness - design.tile.socket_depth - lower.bounding_box()[2]
    slide = design.clearance.stack + 0.25
    for turn in range(4):
        upper = lower.rotate((0, 0, 90 * turn)).translate((0, 0, height))
        assert overlap(lower, upper) < TOUCH
    for move in ((slide, 0, 0), (-slide, 0, 0), (0, slide, 0), (0, -slide, 0), (0, 0, -0.8)):
        assert overlap(lower, upper.translate(move)) > TOUCH


def test_a_peg_fits_every_registration_hole_and_no_hole_reaches_a_ball(design):
    board, peg = whole(design, 1, 1), turned_over(read(model("peg", design)))
    peg = centred(peg, peg.bounding_box()[5] - peg.bounding_box()[2] - design.peg.depth)
    for x, y in product((-design.peg_offset, design.peg_offset), repeat=2):
        assert overlap(board, peg.translate((x, y, 0))) < TOUCH
        sleeve = Manifold.cylinder(1, design.peg_hole / 2 + 0.6, -1, 32)
        sleeve -= Manifold.cylinder(1, design.peg_hole / 2 + 0.1, -1, 32)
        assert (sleeve.translate((x, y, -design.peg.depth)) - board).volume() < TOUCH


def test_the_coupon_has_the_boards_mechanism_and_locates_its_tiles(design):
    parts = {part.role: read(part.model) for part in coupon_job(design, (250, 250)).parts}
    tray, lid = centred(parts["tray"], -design.lid.thickness), centred(turned_over(parts["lid"]), 0)
    bar = turned_over(parts["tile"])
    depth = -min(z for *_, z in mechanism_of(design).foot_corners())
    bar = centred(bar, bar.bounding_box()[5] - bar.bounding_box()[2] - depth)
    bar = bar.translate((design.pitch / 2, design.pitch / 2, 0))
    pieces = [tray, lid, *(bar.rotate((0, 0, 90 * n)) for n in range(4))]
    for one, other in combinations(pieces, 2):
        assert overlap(one, other) < TOUCH
    play = design.clearance.rib + 0.1
    for move in ((play, 0, 0), (-play, 0, 0), (0, play, 0), (0, -play, 0)):
        assert overlap(lid, bar.translate(move)) > TOUCH

    side, depth = (
        2 * mechanism_of(design).cavity_terraces()[-1].area.bounds[2] + 1,
        0.1 - mechanism_of(design).cavity_terraces()[0].z,
    )
    inside = Manifold.cube((side, side, depth)).translate((-side / 2, -side / 2, -depth))
    real, cut_down = (whole(design, 1, 1) + in_quadrant(design, 0)) ^ inside, (tray + lid + bar) ^ inside
    assert (real - cut_down).volume() + (cut_down - real).volume() < 0.1
