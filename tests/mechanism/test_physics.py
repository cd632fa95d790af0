"""The simulation against things outside itself."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from tatami_maker.design import load_design
from tatami_maker.fabrication.printers import Tolerances
from tatami_maker.mechanism.conditions import CASES, ILLEGAL_CASES, TIME_STEP, Conditions
from tatami_maker.mechanism.physics.cases import ORIGIN, trial_scene
from tatami_maker.mechanism.physics.clearances import blocking_height
from tatami_maker.mechanism.physics.games import is_legal, open_moves, play_game, random_covering
from tatami_maker.mechanism.physics.outcome import Ending
from tatami_maker.mechanism.physics.scene import Hand, Piece, Scene
from tatami_maker.mechanism.physics.simulation import UnstableError, simulate

DESIGN, LIGHT = load_design("classic"), load_design("light")
PRINTED = Conditions(0.25, Tolerances.within(0.15))


def wedge(angle):
    """A plain wedge: a flat floor, fine layers, and a tile so large that it hardly tilts."""
    depth = 2 + DESIGN.foot.width * math.sqrt(2) * math.tan(math.radians(angle))
    changes = {"pitch": 80, "hump.height": 0, "cavity.depth": 10, "foot.skew": 0, "foot.flank_angle": 20}
    return DESIGN.changed(changes | {"foot.ridge_angle": angle, "foot.depth": depth, "layer_height": 0.05})


def on_a_wedge(angle, friction, **more):
    design = wedge(angle)
    ball = (1.0, 1.0, 4 - design.floor_depth)
    play = design.clearance.rib
    touching = ball[2] + 4 / math.cos(math.radians(angle)) - design.foot_underside(1 - play, 1 - play)
    piece = Piece(0, 0, height=touching + 0.1, offset=(play, play))
    return Scene(design, friction, (piece,), {ORIGIN: ball}, {0: (0, 0)}, **more)


@pytest.mark.parametrize("speed", [10, 60])
@pytest.mark.parametrize("angle", [30, 40, 50])
def test_jamming_starts_where_the_wedge_formula_says(angle, speed):
    limit = math.tan(math.radians(angle) / 2)
    assert simulate(on_a_wedge(angle, 0.88 * limit, hand=Hand(speed))).ending is Ending.SEATED
    assert simulate(on_a_wedge(angle, 1.12 * limit, hand=Hand(speed))).ending is Ending.STUCK


def test_a_wedge_jams_by_the_balls_friction_and_not_by_the_plastics():
    assert simulate(on_a_wedge(40, 0.6, ball_friction=0.2)).flush
    assert not simulate(on_a_wedge(40, 0.2, ball_friction=0.6)).flush


@pytest.mark.parametrize("speed", [8, 60])
def test_a_tile_that_meets_nothing_goes_down_no_slower_than_the_finger_nor_over_twice_as_fast(speed):
    scene = Scene(LIGHT, 0.25, (Piece(0, 0, height=4),), {}, {0: (0, 0)}, hand=Hand(speed))
    outcome = simulate(scene, record=True)
    assert outcome.flush
    assert 3.9 / (2 * speed) <= (len(outcome.frames) - 1) * outcome.frame_time <= 4 / speed


def pressed_beside(scene):
    """The press goes to a tile far away, and the one on the ball is left to its own weight."""
    return simulate(replace(scene, pieces=(Piece(-3, -3, height=1), *scene.pieces)))


def test_a_neighbour_on_a_locked_wedge_stays_up_even_when_patted():
    outcome = pressed_beside(on_a_wedge(30, 0.5))
    assert (outcome.flush, outcome.ending, outcome.pat_clears) == (False, Ending.NEIGHBOUR_UP, False)
    assert pressed_beside(on_a_wedge(50, 0.1)).pat_clears is None


def test_a_pat_seats_a_neighbour_that_is_too_light_to_roll_the_ball_uphill():
    scene = on_a_wedge(50, 0.1, tilt=(0.55, 0.55))
    outcome = pressed_beside(replace(scene, design=scene.design.changed({"pitch": 30, "ball.density": 20})))
    assert (outcome.flush, outcome.ending, outcome.pat_clears) == (False, Ending.NEIGHBOUR_UP, True)


def test_a_foot_that_misses_its_pit_stands_on_the_floor():
    design = LIGHT.changed(
        {"clearance.pit": 0.05, "clearance.rib": 0.7, "clearance.window": 0.7, "foot.width": 5}
    )

    def ending(offset):
        piece = Piece(0, 0, height=3, offset=(offset, offset))
        return simulate(Scene(design, 1.0, (piece,), {}, {0: (0, 0)}, hand=Hand(30, 1.0))).ending

    assert (ending(0.0), ending(0.5)) == (Ending.SEATED, Ending.STUCK)


def test_shapes_deep_in_each_other_give_no_verdict():
    with pytest.raises(UnstableError):
        simulate(replace(on_a_wedge(40, 0.25), ball_error=3.0))


def test_trials_draw_the_hand_and_leave_the_ball_on_every_flat_that_it_can_reach():
    scenes = [trial_scene(LIGHT, "empty", Conditions(0.25), 0, n) for n in range(150)]
    speeds = [scene.hand.speed for scene in scenes]
    assert (min(speeds), max(speeds)) == pytest.approx((8, 60), abs=1.5)
    assert max(scene.hand.grip for scene in scenes) > 0.65
    assert max(np.hypot(*scene.hand.lean) for scene in scenes) > math.sin(math.radians(9))
    assert {0.0, 0.3} <= {round(scene.balls[ORIGIN][2] + LIGHT.floor_depth - 4, 3) for scene in scenes}
    fixed = trial_scene(LIGHT, "empty", Conditions(0.25, press_speed=12), 0, 0)
    assert fixed == replace(scenes[0], hand=replace(scenes[0].hand, speed=12))


def test_the_blocking_height_is_that_of_a_sphere_under_a_sloping_line():
    design = wedge(50)
    expected = 4 - design.floor_depth + 4 / math.cos(math.radians(50)) - design.foot_underside(0, 0)
    assert blocking_height(design) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("friction", [0.2, 0.8])
def test_halving_the_time_step_changes_no_verdict(friction):
    def verdicts(step):
        conditions = replace(PRINTED, friction=friction, time_step=step)
        cases = ("head-on", "turn", "critical", "illegal")
        return [simulate(trial_scene(LIGHT, c, conditions, 1, n)).flush for c in cases for n in range(2)]

    assert verdicts(TIME_STEP) == verdicts(TIME_STEP / 2)


@pytest.mark.parametrize("case", CASES)
def test_nothing_penetrates_by_a_twentieth_of_a_millimetre_at_any_step(case):
    outcomes = [simulate(trial_scene(LIGHT, case, PRINTED, 2, n), record=True) for n in range(4)]
    assert max(outcome.penetration for outcome in outcomes) < 0.05
    assert [outcome.flush for outcome in outcomes] == [case not in ILLEGAL_CASES] * 4


def test_errors_fill_the_range_that_the_printer_allows():
    scenes = [
        trial_scene(DESIGN.changed({"measured.post_error": 0.1}), "turn", PRINTED, 0, n) for n in range(80)
    ]
    for drawn, middle, half in (
        ([scene.pieces[0].foot_error for scene in scenes], 0.1, 0.15),
        ([scene.window_error for scene in scenes], 0, 0.15),
        ([scene.ball_error for scene in scenes], 0, 0.15),
    ):
        assert (min(drawn), max(drawn)) == pytest.approx((middle - half, middle + half), abs=0.02)
    assert max(np.hypot(*scene.tilt) for scene in scenes) == pytest.approx(math.sin(math.radians(1)), rel=0.1)
    assert len({scene.balls[ORIGIN][:2] for scene in scenes}) > 20


def test_the_rule_that_games_are_judged_by_gives_the_published_66_coverings():
    def count(laid):
        moves = open_moves(laid)
        here = [move for move in moves if (move.x, move.y) == (moves[0].x, moves[0].y)]
        return sum(count([*laid, move]) for move in here if is_legal(move, laid)) if moves else 1

    assert count([]) == 66  # OEIS A192090.
    assert sum(piece.wide * piece.tall for piece in random_covering(random.Random(0))) == 16


def test_the_board_follows_the_tatami_rule_through_whole_games():
    games = [play_game(LIGHT, PRINTED, 0, number) for number in range(2)]
    assert [game.fault for game in games] == [None] * 2
    assert sum(game.legal_moves for game in games) >= 16
    assert sum(game.illegal_moves for game in games) > 0


def test_games_catch_a_board_that_does_not_block():
    loose = LIGHT.changed({"foot.depth": LIGHT.foot.depth - 2.2})
    faults = filter(None, (play_game(loose, PRINTED, 0, number).fault for number in range(3)))
    assert any("an illegal move was not blocked" in fault for fault in faults)


def test_a_tray_with_guides_lies_anywhere_within_its_lids_play():
    slips = np.array([trial_scene(LIGHT, "empty", PRINTED, 0, trial).lid_slip for trial in range(40)])
    assert 0.8 < np.abs(slips).max() / (LIGHT.clearance.lid / 2) <= 1 and slips.min() < 0 < slips.max()
    assert trial_scene(DESIGN, "empty", PRINTED, 0, 0).lid_slip == (0, 0)


def test_the_simulated_feet_meet_the_guides_where_the_tray_has_slipped_to():
    scene = trial_scene(LIGHT, "empty", Conditions(0.25), 0, 0)
    askew = replace(scene, lid_slip=(LIGHT.clearance.back, 0))  # Further than a tile can follow.
    assert simulate(scene).flush and not simulate(askew).flush
    assert simulate(replace(askew, design=LIGHT.changed({"cavity.guide": 0}))).flush


@pytest.mark.parametrize("seed, trial", [(502, 160), (503, 2985)])
def test_a_small_ball_in_loose_windows_still_holds_a_blocked_domino_2_5_mm_up(seed, trial):
    """The lowest two of some 4,000 ordinary presses."""
    scene = trial_scene(LIGHT, "illegal-domino", Conditions(0.05, Tolerances.within(0.15)), seed, trial)
    assert simulate(scene).lift >= 2.5
