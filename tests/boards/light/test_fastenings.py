"""The bars, the frame, its wedges and the clips, as rigid bodies: what fits, and what cannot move."""

import random
from itertools import combinations, product

import numpy as np
import pytest
from fea.parts import LIGHT, PIECES, centre, closed, framed, game, halves, placed, released, turned, used
from manifold3d import Manifold
from printed import TOUCH, overlap, together

from tatami_maker.boards.light.latch import bar_runs
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.errors import InputError

PITCH, ERROR = LIGHT.pitch, 0.15
MASKS = ["..", ".\n.", "..\n..", "...\n...\n...", "#.#\n...", "...\n.#.\n..#"]


def parts_of(mask):
    module = Module.from_mask(mask)
    tray, lid = (used(Piece(role, module=module)) for role in ("tray", "lid"))
    return tray, lid, Bars(LIGHT).in_module(module)


def old_module():
    return centre(released("tray-2x2") + released("lid-2x2"), 1, 1)


@pytest.mark.parametrize("rows, columns, turns", [(1, 1, 2), (1, 2, 2), (2, 2, 1), (2, 3, 2), (3, 3, 3)])
def test_a_lid_drops_on_any_way_round_and_then_cannot_slide(rows, columns, turns):
    tray, lid = halves(rows, columns)
    assert all(overlap(tray, turned(lid, turns).translate((0, 0, lift))) < TOUCH for lift in (6, 4, 2, 0))
    play = LIGHT.clearance.lid / 2 + 0.05
    for move in ((play, 0, 0), (-play, 0, 0), (0, play, 0), (0, -play, 0)):
        assert overlap(tray, lid.translate(move)) > 10 * TOUCH


@pytest.mark.parametrize("mask", MASKS)
def test_bars_slide_in_with_only_their_barbs_touching_and_then_stop_the_lid(mask):
    tray, lid, places = parts_of(mask)
    play = LIGHT.clearance.bar
    for place in places:
        bar, way = (
            placed(place),
            np.array([np.cos(np.radians(place.turn)), np.sin(np.radians(place.turn)), 0]),
        )
        assert overlap(bar, tray + lid) < TOUCH
        for back in np.arange(1, 20, 2.0):
            moved = bar.translate(-back * way)
            assert overlap(moved, tray) < TOUCH and overlap(moved, lid) < 2 * 1.0  # mm³: two barbs.
        assert overlap(bar.translate(-1.2 * way), lid) > 0.1  # The barb.
        assert overlap(bar.translate(0.4 * way + (0, 0, 0.01)), tray) > 0.1  # The tab.
        assert overlap(bar.translate((0, 0, play - ERROR)), tray) < TOUCH
        assert overlap(bar.translate((0, 0, play + 0.1)), tray) > 0.1
        assert overlap(bar, lid.translate((0, 0, 0.1))) > 0.1


def test_a_lone_cups_pins_are_bent_in_their_holes_and_stop_the_lid():
    tray, lid, places = parts_of(".")
    assert len(places) == 2
    for pin in map(placed, places):
        bent = (pin ^ tray).bounding_box()
        assert overlap(pin, lid) < TOUCH and ERROR < bent[4] - bent[1] < 0.4
        assert overlap(pin, lid.translate((0, 0, 0.1))) > 0.1
        assert overlap(pin.translate((0, 0, 0.9)), tray) > overlap(pin, tray) + 0.5


@pytest.mark.parametrize("seed", range(40))
def test_every_cup_of_any_module_has_an_eye_beside_it_and_no_bars_cross(seed):
    dice = random.Random(seed)
    cells = {(0, 0), (0, 1)}
    while len(cells) < dice.randint(2, 40):
        row, column = dice.choice(sorted(cells))
        cells.add(dice.choice([(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]))
    module = Module(frozenset(cells))
    eyes = [np.array([point[0], -point[1]]) for run in bar_runs(module) for point in run.points(1)]
    for eye in eyes:
        assert sum(np.hypot(*(eye - (column, row))) == 0.5 for row, column in module.cells) == 2
    assert all(any(np.hypot(*(eye - (column, row))) == 0.5 for eye in eyes) for row, column in module.cells)
    spans = [{(x + step, y) for x, y in run.points(1)[1:] for step in (-0.5,)} for run in bar_runs(module)]
    assert all(not one & other for one, other in combinations(spans, 2))


@pytest.mark.parametrize("name", ["tray-2x2", "lid-2x2", "monomino"])
def test_the_mechanism_and_the_joints_are_those_of_the_release(name):
    role, *_ = name.split("-")
    new, old = (
        used(Piece(role, module=None if role == "monomino" else Module.rectangle(2, 2))),
        released(name),
    )
    cup = Manifold.cube((16.5, 16.5, 11.6)).translate((-8.25, -8.25, -11.6))
    pocket = Manifold.cube((14.9, 14.9, 0.17)).translate(
        (-7.45, -7.45, -11.6)
    )  # Hollowed out under the floor.
    joint = Manifold.cube((7, 16, 8)).translate((-15.4, -8, -15))
    for region in {"tray": (cup, joint), "lid": (cup,), "monomino": (old.hull(),)}[role]:
        assert (old ^ region).volume() > 100
        assert ((new - old) ^ region).volume() + ((old - new - pocket) ^ region).volume() < 0.02


@pytest.mark.parametrize("turn", range(4))
def test_a_released_module_joins_a_new_one(turn):
    old, new = turned(old_module(), turn), closed(2, 2).translate((2 * PITCH, 0, 0))
    for away, lift in ((4, 3.7), (1.5, 3.7), (0, 3.7), (0, 2), (0, 0)):
        assert overlap(old, new.translate((away, 0, lift))) < TOUCH
    assert overlap(old, new.translate((0.3, 0, 0))) > 10 * TOUCH


def mixed_board():
    """Three new modules and a released one, each turned its own way, under 3x3 squares."""
    modules = [old_module(), *(turned(closed(2, 2), n) for n in range(3))]
    return together(
        [one.translate((*at, 0)) for one, at in zip(modules, product((-PITCH, PITCH), repeat=2), strict=True)]
    )


@pytest.mark.parametrize("longest", [None, 1, 2], ids=["whole", "rails of 1", "rails of 2"])
def test_the_frame_is_lowered_over_old_and_new_modules_and_its_wedges_go_in_until_they_clamp(longest):
    board, pieces = mixed_board(), framed(3, 3, longest)
    frame = together([piece for piece, _ in pieces])
    assert all(overlap(one, other) < TOUCH for (one, _), (other, _) in combinations(pieces, 2))
    assert all(overlap(frame.translate((0, 0, lift)), board) < TOUCH for lift in (14, 10, 6, 3, 1, 0))
    for wedge in (wedge for _, wedges in pieces for wedge in wedges):
        middle = np.reshape(wedge.bounding_box(), (2, 3)).mean(axis=0)
        out = np.sign(middle) * (np.abs(middle) == np.abs(middle).max())
        assert overlap(wedge, frame) < TOUCH and overlap(wedge.translate(-0.5 * out), frame) > 0.01
        for way in (
            -2,
            0,
            2,
        ):  # As far in and out as a printer's error takes it, it meets only the lid's plate.
            assert (wedge.translate(way * out) ^ board).bounding_box()[2] > -0.81
        assert overlap(wedge.translate(4 * out - (0, 0, 0.2)), frame + board) < TOUCH


def rocked(solid, degrees, y, z):
    return solid.translate((0, -y, -z)).rotate((degrees, 0, 0)).translate((0, y, z))


@pytest.mark.parametrize("degrees", [-1, 1])
def test_no_shift_lets_a_wedged_rail_rock_by_one_degree(degrees):
    board = halves(2, 2)[1].translate((PITCH / 2, -PITCH / 2, 0))
    clamp = used(Piece("frame", size=(1,))) + turned(used(Piece("wedge")), 1)
    pinched = overlap(clamp, board)  # By the wedge's tip, which stands proud.
    for y, z in product((-0.2, 0, 0.2), np.linspace(-0.3, 0.3, 25)):
        assert overlap(rocked(clamp, degrees, 6, 0).translate((0, y, z)), board) > 0.5 * pinched


def test_by_the_same_measure_the_released_rail_rocks():
    board = released("lid-2x2")
    assert overlap(rocked(released("frame-1"), -1, 11.7, 0), board) < 10 * TOUCH


def test_rails_lock_at_the_corners_and_end_to_end():
    rails = [rail for rail, _ in framed(3, 3, 2)]
    for rail in rails:
        others = together([other for other in rails if other is not rail])
        for move in ((0.8, 0, 0), (-0.8, 0, 0), (0, 0.8, 0), (0, -0.8, 0)):
            assert overlap(rail.translate(move), others) > 0.1


@pytest.mark.parametrize("neighbour", [old_module, lambda: closed(2, 2), lambda: turned(closed(2, 2), 2)])
def test_a_clip_fits_a_seam_and_stops_either_module_from_sliding_up(neighbour):
    left, right = closed(2, 2).translate((-PITCH, 0, 0)), neighbour().translate((PITCH, 0, 0))
    clip = used(Piece("clip"))
    assert overlap(clip, left + right) < TOUCH
    for module in (left, right):
        assert (
            overlap(clip, module.translate((0, 0, 0.35))) > 0.2
            and overlap(clip, module.translate((0, 0, -0.35))) > 0.2
        )


def needs(rows, columns, modules, room):
    return {need.name: need.quantity for need in PIECES.needs(game(rows, columns, room, modules=modules))}


def test_the_starter_has_a_whole_frame_on_the_smallest_180_mm_bed_and_three_bars():
    found = needs(5, 5, (Module.rectangle(6, 6),), (166, 166))
    assert (found["frame-whole-5x5"], found["wedge"], found["bar-6"]) == (1, 4, 3) and "clip" not in found


def test_nine_modules_have_two_clips_for_each_of_their_twelve_seams():
    assert needs(17, 17, (Module.rectangle(6, 6),) * 9, (170, 170))["clip"] == 24


def test_a_bed_too_small_for_any_rail_is_refused():
    with pytest.raises(InputError, match="smallest frame"):
        PIECES.needs(game(2, 2, (40, 40)))
