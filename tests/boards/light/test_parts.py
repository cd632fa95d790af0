"""The light board's exported parts, put together."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
import shapely
from fea.parts import LIGHT, PIECES, closed, framed, game, halves, printable, turned, used
from manifold3d import Manifold
from printed import TOUCH, ball, free_spot, overlap, read, section, together

from tatami_maker import cad
from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.light.parts.frame import Frame
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.errors import InputError

PITCH, TOP = LIGHT.pitch, LIGHT.tile.thickness
MONOMINO, DOMINO, BLANK = Piece("monomino"), Piece("domino"), Piece("blank")
EVERY_KIND = [
    *(Piece(role, module=Module.rectangle(2, 2)) for role in ("tray", "lid")),
    *(Piece(role, variant) for role in ("monomino", "domino") for variant in ("", "given")),
    BLANK,
    Piece("frame", "corner", (1,)),
    Piece("frame", "", (2,)),
    Piece("frame", "whole", (1, 2)),
    *(Piece(role, module=Module.rectangle(1, 1)) for role in ("tray", "lid")),
    Piece("bar", size=(2,)),
    Piece("bar", "pin"),
    Piece("clip"),
    Piece("wedge"),
    Piece("box", "", (2, 1)),
    Piece("box", "cover", (2,)),
]
each_kind = pytest.mark.parametrize("piece", EVERY_KIND, ids=lambda piece: piece.name)


def centred(piece):
    squares = 2 if piece.role == "domino" else 1
    return used(piece).translate((-squares * PITCH / 2, -PITCH / 2, 0))


@cache
def board():
    """Four modules, each turned its own way, under 3x3 squares that are centred on the origin."""
    corners = product((-PITCH, PITCH), repeat=2)
    return [turned(closed(2, 2), n).translate((*at, 0)) for n, at in enumerate(corners)]


@cache
def vortex():
    return [
        centred(MONOMINO),
        *(turned(centred(DOMINO).translate((-PITCH / 2, PITCH, 0)), n) for n in range(4)),
    ]


def frame():
    """The frame of `board`, in short pieces."""
    return [rail for rail, _ in framed(3, 3, longest=2)]


@each_kind
def test_a_piece_is_one_valid_solid_of_its_planned_size(piece):
    assert printable(piece).solid.isValid()
    assert printable(piece).solid.Volume() == pytest.approx(used(piece).volume(), rel=1e-4)
    assert printable(piece).mesh.size[:2] == pytest.approx(PIECES.part(piece).footprint(piece), abs=0.01)


def too_thin(solid, layer=0.2):
    """The heights at which something is under two lines of a 0.4 mm nozzle wide, sharp corners apart."""
    heights = np.arange(layer / 2, solid.bounding_box()[5], layer)
    cuts = ((z, section(solid, z)) for z in heights)
    return [z for z, cut in cuts if cut.is_empty or not cut.buffer(-0.399).buffer(0.9).covers(cut)]


@each_kind
def test_no_layer_of_a_piece_has_a_feature_under_two_lines(piece):
    assert too_thin(read(printable(piece))) == []


def test_the_released_feet_are_too_thin_by_the_same_measure():
    assert too_thin(read(cad.printable(load_design("classic"), MONOMINO)))


def test_a_ball_drops_into_an_open_cup_and_no_opening_of_a_closed_one_lets_it_out():
    tray, lid = halves(1, 1)
    x, y, z = free_spot(LIGHT, tray + lid)
    assert overlap(Manifold.batch_hull([ball(LIGHT).translate((x, y, h)) for h in (z, 30)]), tray) < TOUCH
    for solid, height in ((lid, 0.1 - LIGHT.lid.thickness), (tray, 0.5 - LIGHT.board_height)):
        holes = [
            shapely.Polygon(ring) for ring in shapely.get_rings(shapely.get_parts(section(solid, height)))
        ]
        widths = sorted(
            2 * shapely.maximum_inscribed_circle(hole).length for hole in holes if hole.area < 100
        )
        assert len(widths) >= 4 and widths[-1] < LIGHT.ball.diameter - 0.8


def test_a_foot_is_held_closely_on_its_way_down_and_has_room_at_its_back_once_seated():
    tray, lid = halves(1, 1)

    def meets(part, lift, away):
        return overlap(part, used(MONOMINO).translate((away, 0, lift))) > TOUCH / 10

    play = LIGHT.clearance.window
    assert not any(meets(tray + lid, lift, play - 0.02) for lift in range(12))
    assert meets(tray, 6, play + 0.05) and not meets(lid, 6, play + 0.05)  # The guide, and not the window.
    assert not meets(tray + lid, 0, play + LIGHT.foot.waist / 2)


def test_a_tile_bears_on_the_ribs_below_the_lid_clear_of_the_cups_wall():
    tray, lid = halves(1, 1)
    touch = lid ^ used(MONOMINO).translate((-LIGHT.clearance.rib - 0.05, 0, 0))
    assert touch.volume() > 0 and touch.bounding_box()[5] < -LIGHT.lid.thickness - 0.2
    under = 0.1 - LIGHT.rib_depth
    haunches = section(lid, under) & shapely.box(-8, -8, 8, 8)
    assert len(haunches.geoms) == 4 and haunches.distance(section(tray, under)) >= 0.499


def test_a_ball_fits_beside_three_feet_but_not_four():
    tiles = [turned(used(MONOMINO), n) for n in range(4)]
    assert free_spot(LIGHT, together([closed(1, 1), *tiles[1:]])) is not None
    assert free_spot(LIGHT, together([closed(1, 1), *tiles])) is None


@pytest.mark.parametrize("side, turn", list(product(range(4), repeat=2)))
def test_closed_modules_join_on_every_side_in_every_rotation_at_the_exact_pitch(side, turn):
    first = turned(closed(2, 3), side)
    rows, columns = (3, 2) if side % 2 else (2, 3)
    height, width = (2, 1) if turn % 2 else (1, 2)
    second = turned(closed(1, 2), turn).translate(
        ((columns + width) / 2 * PITCH, (rows - height) / 2 * PITCH, 0)
    )
    raised = LIGHT.shell.web + 0.1
    for away, lift in ((4, raised), (1.5, raised), (0, raised), (0, raised / 2), (0, 0)):  # In, then down.
        assert overlap(first, second.translate((away, 0, lift))) < TOUCH
    play = 1.5 * LIGHT.clearance.joint + 0.02
    for dx, dy in ((play, 0), (-play, 0), (0, play), (0, -play)):
        assert overlap(first, second.translate((dx, dy, 0))) > 10 * TOUCH


@pytest.mark.parametrize("mask", [".#\n..", "#.#\n...", "...\n.#.\n..#"])
def test_any_mask_makes_a_tray_and_a_lid_that_close_and_that_a_single_cup_joins(mask):
    module = Module.from_mask(mask)
    tray, lid = (used(Piece(role, module=module)) for role in ("tray", "lid"))
    row, column = min(set(product(range(module.rows), range(module.columns))) - module.cells)
    plug = closed(1, 1).translate((column * PITCH, -row * PITCH, 0))
    assert overlap(tray, lid) < TOUCH and overlap(tray + lid, plug) < TOUCH
    assert overlap(tray, plug.translate((0.3, 0.3, 0))) > TOUCH


def test_modules_frame_balls_and_a_full_covering_do_not_intersect():
    parts = [*board(), *vortex(), *frame()]
    for one, other in combinations(parts, 2):
        assert overlap(one, other) < 5 * TOUCH
    spot = free_spot(LIGHT, together([closed(1, 1), *(turned(used(MONOMINO), n) for n in (1, 2, 3))]))
    everything = together(parts)
    for at in product((-PITCH / 2, PITCH / 2), repeat=2):
        spots = [turned(ball(LIGHT).translate(spot), n).translate((*at, 0)) for n in range(4)]
        assert any(overlap(place, everything) < TOUCH for place in spots)


@pytest.mark.parametrize("index, sides", [(0, (-0.5, 0.5)), (1, (0.5, 1.5))])
def test_two_nails_go_down_into_a_framed_covering_and_lift_a_tile_straight_out(index, sides):
    tile, x = vortex()[index], -index * PITCH / 2
    rest = together([*board(), *frame(), *(t for t in vortex() if t is not tile)])
    for side, inward in zip(sides, (1, -1), strict=True):
        shaft = Manifold.cube((8, 2, 20), center=True).translate((x, side * PITCH + inward * 0.6, 10.5))
        assert overlap(shaft, rest + tile) < TOUCH  # A nail 8 mm wide, curved by up to 2 mm.
        tip = Manifold.cube((8, 3.2, 0.5), center=True).translate((x, side * PITCH + inward * 1.6, 1))
        assert overlap(tip, rest + tile) < TOUCH
        assert overlap(tip.translate((0, 0, TOP - 1.5)), tile) > 1
    for lift in np.linspace(0, LIGHT.board_height, 5):
        assert overlap(tile.translate((0, 0, lift)), rest) < 5 * TOUCH


def test_the_frame_hides_the_joints_and_the_outer_windows_from_above_and_from_the_side():
    rim = together(frame())
    playing = shapely.box(-1.5 * PITCH, -1.5 * PITCH, 1.5 * PITCH, 1.5 * PITCH).buffer(
        0.7, join_style="mitre"
    )
    margin = section(together(board()), 1 - LIGHT.board_height).envelope - playing
    assert section(rim.project().extrude(1), 0.5).buffer(0.15).covers(margin)
    skirt = section(rim, 1 - LIGHT.board_height).buffer(0.11)
    assert skirt.geom_type == "Polygon" and any(ring.envelope.covers(margin) for ring in skirt.interiors)


@pytest.mark.parametrize("side", range(4))
def test_a_strip_lies_in_each_side_of_the_frame_within_a_fifth_of_a_mm_of_its_squares(side):
    channel, rim = PIECES.sheet_mount(), turned(together(frame()), side)
    strip = Manifold.cube((channel.length(3), channel.width, channel.thickness))
    strip = strip.translate((-1.5 * PITCH, 1.5 * PITCH + channel.offset, channel.height))
    assert overlap(strip, rim) < TOUCH
    for move in ((-0.1, 0, 0), (0.35, 0, 0), (0, 0.2, 0), (0, -0.4, 0), (0, 0, 0.5), (0, 0, -0.05)):
        assert overlap(strip.translate(move), rim) > TOUCH
    seen = section(strip, channel.height + 0.1) - section(rim, channel.height + LIGHT.frame.slot + 0.3)
    assert seen.area / channel.length(3) >= channel.width - channel.hidden


@pytest.mark.parametrize(
    "piece", [p for p in EVERY_KIND if p.role in ("monomino", "domino")], ids=lambda p: p.name
)
def test_a_tile_has_a_closed_top_and_the_designs_foot_turned_into_each_corner(piece):
    assert used(piece).genus() == 0
    x, y = (2 if piece.role == "domino" else 1) * PITCH / 2, PITCH / 2
    foot = together([Manifold.hull_points(points) for points in mechanism_of(LIGHT).foot_pieces()])
    corners = ((-x, -y), (x, -y), (x, y), (-x, y))
    drawn = together([turned(foot, n).translate((*at, 0)) for n, at in enumerate(corners)])
    printed = centred(piece).trim_by_plane((0, 0, -1), -0.0)
    assert (printed - drawn).volume() + (drawn - printed).volume() < 0.05


def test_one_filament_change_leaves_a_pale_top_between_dark_borders():
    change = TOP - PIECES.tiles.filament_change()
    pale, whole = section(used(DOMINO), change + 0.01), section(used(DOMINO), 0.1).envelope
    assert pale.area == pytest.approx(pale.envelope.area)  # No dark shows through the weave.
    left, near, right, far = np.abs(np.subtract(pale.bounds, whole.bounds))
    assert max(left, right) < 0.01 and min(near, far) > 1.2


@pytest.mark.parametrize("role", ["monomino", "domino"])
def test_a_given_tile_differs_from_the_players_over_a_quarter_of_its_top(role):
    woven, marked = (section(used(Piece(role, variant)), TOP - 0.1) for variant in ("", "given"))
    assert len(woven.interiors) > 20
    assert woven.symmetric_difference(marked).area > 0.25 * woven.envelope.area


@pytest.mark.parametrize("variant", ["", "given"])
def test_one_monomino_stands_in_the_dimples_of_another_and_cannot_slide_off(variant):
    lower, slide = centred(Piece("monomino", variant)), LIGHT.clearance.stack + 0.25
    for turn in range(4):
        upper = turned(centred(MONOMINO), turn).translate(
            (0, 0, LIGHT.tile.thickness - LIGHT.mat.socket + LIGHT.foot.depth)
        )
        assert overlap(lower, upper) < TOUCH
    for move in ((slide, 0, 0), (-slide, 0, 0), (0, slide, 0), (0, -slide, 0), (0, 0, -0.1)):
        assert overlap(lower, upper.translate(move)) > TOUCH


def test_a_blank_masks_a_square_beside_tiles_stays_put_and_never_reaches_a_ball():
    blank, whole = centred(BLANK), together(board())
    for turn in range(4):
        assert overlap(turned(blank, turn), together([whole, *vortex()[1:]])) < TOUCH
    for move in ((0.3, 0, 0), (-0.3, 0, 0), (0, 0.3, 0), (0, -0.3, 0)):
        assert overlap(blank.translate(move), whole) > TOUCH
    assert blank.bounding_box()[2] > -LIGHT.lid.thickness
    assert (
        section(used(BLANK), 0.9).envelope.intersection(mechanism_of(LIGHT).window()).area
        > 0.8 * mechanism_of(LIGHT).window().area
    )


def test_a_groove_runs_along_every_grid_line_between_the_windows():
    top = section(halves(2, 2)[1], -0.1)
    for x, y in ((0, PITCH / 2), (0, -PITCH / 2), (PITCH / 2, 0), (-PITCH / 2, 0)):
        assert not top.contains(shapely.Point(x, y))
    assert top.contains(shapely.Point(0, 0).buffer(3))


def test_the_box_closes_on_the_tiles_that_it_was_planned_for():
    tub, cover = Piece("box", "", (2, 2)), Piece("box", "cover", (2,))
    (side, layers), height = tub.size, TOP + LIGHT.foot.depth
    assert side * side * layers >= 8
    tiles = [
        used(DOMINO).translate(((x - side / 2) * PITCH, (y - side / 2) * PITCH, (z + 1) * height - TOP))
        for x, y, z in product(range(0, side, 2), range(side), range(layers))
    ]
    lid = used(cover).translate((0, 0, used(tub).bounding_box()[5]))
    for one, other in combinations([used(tub), lid, *tiles], 2):
        assert overlap(one, other) < TOUCH
    assert overlap(used(tub), lid.translate((0.3, 0, 0))) > TOUCH


@pytest.mark.parametrize("piece, squares", [(MONOMINO, 1), (DOMINO, 2)])
def test_the_planned_volume_of_a_tiles_body_is_the_models(piece, squares):
    assert PIECES.tiles.body_volume(squares) == pytest.approx(
        used(piece).trim_by_plane((0, 0, 1), 0).volume(), rel=0.03
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_random_light_design_that_loads_gives_sound_parts(seed):
    dice, design = random.Random(seed), LIGHT
    for key, value in dice.sample(sorted(LIGHT.values().items()), 24):
        try:
            design = design.changed({key: value * dice.uniform(0.6, 1.6)})
        except InputError:
            continue
    pair = Module.rectangle(1, 2)
    pieces = [
        Piece("tray", module=pair),
        Piece("lid", module=pair),
        *EVERY_KIND[2:4],
        *EVERY_KIND[6:8],
        *EVERY_KIND[10:],
    ]
    parts = [cad.printable(design, piece) for piece in pieces]
    assert all(read(part).volume() == pytest.approx(part.solid.Volume(), rel=1e-3) for part in parts)
    assert all(part.solid.isValid() for part in parts)


@pytest.mark.parametrize("seed", range(20))
def test_rails_fit_the_bed_fill_each_side_and_are_all_used_again_on_a_bigger_board(seed):
    dice = random.Random(seed)
    rows, columns, room = dice.randint(1, 14), dice.randint(1, 14), (dice.uniform(60, 300), 40)
    small = Frame(LIGHT).places(game(rows, columns, room))
    have = Counter(rail.piece for rail in small)
    assert all(PIECES.part(piece).footprint(piece)[0] <= room[0] for piece in have)
    for turn, squares in ((0, columns), (90, rows), (180, columns), (270, rows)):
        side = [rail.piece for rail in small if rail.turn == turn]
        assert sum(piece.size[0] for piece in side) == squares
        assert [piece.variant for piece in side].count("corner") == 1
    rows, columns = rows + dice.randint(0, 6), columns + dice.randint(0, 6)
    names = {piece.name: count for piece, count in have.items()}
    assert not have - Counter(
        rail.piece for rail in Frame(LIGHT).places(game(rows, columns, room, have=names))
    )


def test_plain_tops_have_no_groove_and_given_tiles_keep_their_crests():
    plain = LIGHT.changed({"mat.top": "plain"})
    top, marked = (section(read(cad.printable(plain, Piece("domino", kind))), 0.1) for kind in ("", "given"))
    assert len(top.interiors) == 0 and len(marked.interiors) == 8


def test_only_points_with_four_squares_round_them_take_a_ball():
    assert len(PIECES.ball_points(list(product(range(5), range(8))))) == 4 * 7
    assert PIECES.ball_points([(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (1, 2)]) == [(1, 1)]
