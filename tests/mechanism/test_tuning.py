import json
import math
import re
from dataclasses import replace

import pytest
from mechanism.scripted import SEATED, script, seats_if

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import load_design
from tatami_maker.errors import CancelledError, InputError
from tatami_maker.mechanism import balls, check
from tatami_maker.mechanism.readings import Readings, pass_mark
from tatami_maker.mechanism.scaling import for_ball
from tatami_maker.mechanism.tuning import Effort, tune

DESIGN, LIGHT = load_design("classic"), load_design("light")
BRIEF = Effort(rounds=0, trials=2, final_trials=4, check_trials=1)


def test_six_millimetre_balls_get_a_design_that_really_blocks_and_seats():
    tuning = tune(DESIGN, Readings(ball=[6], slide_angle=[10]), effort=BRIEF, workers=1, other_shapes=False)
    assert not tuning.before.passed
    assert tuning.passed and tuning.design.ball == replace(DESIGN.ball, diameter=6)


@pytest.mark.parametrize("design", [DESIGN, LIGHT], ids=["classic", "light"])
@pytest.mark.parametrize("diameter", [7, 10, 16])
def test_a_design_for_another_ball_keeps_its_board_and_its_clearances(design, diameter):
    fitted = for_ball(design, diameter, 2.5)
    assert (fitted.shape, fitted.ball.diameter, fitted.ball.density) == (design.shape, diameter, 2.5)
    assert check(fitted, trials=0).passed


@pytest.mark.parametrize("name", ["classic", "light"])
def test_the_readings_and_the_nozzle_end_up_in_the_design(tatami, tmp_path, monkeypatch, name):
    script(monkeypatch, lambda trial: SEATED)
    printer = ["--material", "PETG", "--nozzle", 0.6]
    readings = ["--ball", "7,0", "--post", 10.2, "--hole", 9.8, "--slide-angle", "14°", "--lid-fit", 0.2]
    result = tatami("tune", name, *readings, *printer, "-o", tmp_path / "my.toml")
    assert result.exit_code == 0, result.stderr
    assert result.stdout.split()[-1] == "passes"
    tuned = load_design(tmp_path / "my.toml")
    assert (tuned.ball.diameter, tuned.pitch, tuned.clearance.lid) == (7, load_design(name).pitch, 0.2)
    assert (tuned.material, tuned.nozzle) == ("PETG", 0.6)
    assert tuned.measured.ball_friction == pytest.approx(math.tan(math.radians(14)), abs=0.001)
    assert tuned.measured.friction == 0.25
    assert (tuned.measured.post_error, tuned.measured.hole_error) == (0.2, -0.2)


def test_a_slide_angle_is_the_balls_friction_alone(monkeypatch):
    ran = script(monkeypatch, lambda trial: SEATED)
    tuned = tune(LIGHT.changed({"measured.friction": 0.3}), Readings(slide_angle=[20])).design
    assert (tuned.measured.friction, tuned.measured.ball_friction) == (0.3, 0.364)
    assert {trial.conditions.friction for trial in ran} == {0.3}


def test_readings_that_need_no_other_mechanism_change_only_their_own_values(monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    tuning = tune(LIGHT, Readings(ball=[7.98], slide_angle=[16], joint_fit=0.2))
    assert {key for key, *_ in tuning.changes()} == {
        "ball.diameter",
        "measured.ball_friction",
        "clearance.joint",
    }


def test_tuning_passes_in_simulation_at_the_angle_on_the_sheet():
    angle = mechanism_of(LIGHT).passing_angle
    readings = Readings(ball=[7.97], post=[10.1], hole=[9.86], slide_angle=[angle])
    assert tune(LIGHT, readings, effort=Effort(rounds=0)).passed


@pytest.mark.parametrize("design", [DESIGN, LIGHT], ids=["classic", "light"])
@pytest.mark.parametrize("angle", [25, 27, 45])
def test_a_hopeless_angle_is_answered_without_a_search(monkeypatch, design, angle):
    ran = script(monkeypatch, seats_if(lambda trial: trial.conditions.at_ball < 0.45))
    tuning = tune(design, Readings(slide_angle=[angle]))
    assert not tuning.passed and "Get the angle to 20° or under" in tuning.advice()
    assert len(ran) < 700  # The search alone takes about 1,000 trials.


def test_the_latch_and_frame_readings_and_plain_tops_reach_the_design(tatami, tmp_path, monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    fits = ["--lid-fit", 0.2, "--latch-fit", 0.6, "--frame-fit", -0.3, "--set", "mat.top=plain"]
    assert tatami("tune", "--ball", 10, *fits, "-o", tmp_path / "my.toml").exit_code == 0
    tuned = load_design(tmp_path / "my.toml")
    fit = tuned.clearance
    assert (fit.lid, fit.bar, fit.wedge, tuned.mat.top) == (0.2, 0.6, -0.3, "plain")
    refused = tatami("tune", "classic", "--frame-fit", 0.1, "-o", tmp_path / "classic.toml")
    assert refused.exit_code == 2 and "leave out --frame-fit" in refused.stderr


def test_unusual_balls_get_no_higher_a_pass_mark_than_their_design_is_checked_at():
    assert (pass_mark(LIGHT), pass_mark(for_ball(LIGHT, 14, 2.5))) == (20, 14)


def test_a_20_mm_ball_has_no_room():
    with pytest.raises(InputError, match="no light design has room for 20 mm balls"):
        for_ball(LIGHT, 20)


@pytest.mark.parametrize("diameter", [6, 7, 10])
def test_light_has_room_for_other_balls_and_keeps_a_hump_of_two_lines(diameter):
    design = for_ball(LIGHT, diameter)
    assert min(design.hump.length, design.hump.width) >= 2 * design.line_width


def test_a_design_that_the_printer_makes_too_tight_is_not_said_to_fail_in_simulation(monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    tuning = tune(LIGHT, Readings(post=[10.2], hole=[9.8]), effort=BRIEF, workers=1)
    assert tuning.rows()[-1] == ["in simulation", "does not fit", "passes"]


def test_it_starts_from_the_nearest_preset_if_that_works_better(monkeypatch):
    airsoft = load_design("airsoft-6")
    script(monkeypatch, seats_if(lambda trial: trial.design.foot.flank_angle == airsoft.foot.flank_angle))
    tuning = tune(DESIGN, Readings(ball=[6]))
    assert (tuning.passed, tuning.preset, tuning.design.ball.density) == (
        True,
        "airsoft-6",
        DESIGN.ball.density,
    )


def test_the_search_finds_a_design_that_works_whatever_the_workers(monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.design.foot.ridge_angle > DESIGN.foot.ridge_angle + 0.2))
    one, three = (
        tune(DESIGN, Readings(), effort=Effort(3, 6), workers=workers, other_shapes=False)
        for workers in (1, 3)
    )
    assert one.passed and not one.before.passed
    assert one.design == three.design


def test_a_design_with_margin_is_not_searched_or_changed(monkeypatch):
    ran = script(monkeypatch, lambda trial: SEATED)
    assert tune(LIGHT, Readings()).changes() == []
    assert {trial.design for trial in ran} == {LIGHT}


def test_when_friction_is_the_cause_it_names_an_angle_that_then_works(tatami, tmp_path, monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.conditions.at_ball < math.tan(math.radians(18.5))))
    refused = tatami("tune", "light", "--slide-angle", 21, "--rounds", 1, "-o", tmp_path / "my.toml")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert all(words in refused.stderr for words in ("friction is the cause", "wax", "PTFE", "PETG", "again"))
    assert "steel balls" not in refused.stderr
    angle = re.search(r"Get the angle to (\d+)°", refused.stderr)[1]
    assert angle == "18"
    assert (
        tatami("tune", "light", "--slide-angle", angle, "--rounds", 0, "-o", tmp_path / "my.toml").exit_code
        == 0
    )


@pytest.mark.parametrize(
    ("works", "advice"),
    [
        (lambda trial: trial.design.ball.density > 7, "the check passes with steel balls of the same size"),
        (lambda trial: False, "no single change that was tried makes the check pass"),
    ],
)
def test_other_advice_is_given_only_if_the_check_passes_with_it(monkeypatch, works, advice):
    script(monkeypatch, seats_if(works))
    (finding,) = tune(LIGHT.changed({"ball.density": 2.5}), Readings(), effort=BRIEF).findings
    assert finding.startswith(advice)


def test_if_no_classic_design_works_it_offers_light_and_says_why(monkeypatch):
    script(
        monkeypatch, seats_if(lambda trial: trial.design.shape == "light" or trial.conditions.at_ball < 0.3)
    )
    answer = tune(DESIGN, Readings(slide_angle=[21]), effort=BRIEF).to_dict()
    assert (answer["passed"], answer["design"]["shape"], answer["before"]["passed"]) == (True, "light", False)
    assert "do not mix" in answer["notes"][0] and "at 12° it passes" in answer["notes"][1]
    assert {"key": "shape", "before": "classic", "after": "light"} in json.loads(json.dumps(answer))[
        "changes"
    ]


def test_a_ball_that_light_cannot_take_gets_the_classic_design_that_can(monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.design.shape == "classic"))
    tuning = tune(LIGHT, Readings(ball=[12]), effort=BRIEF)
    assert (tuning.passed, tuning.preset) == (True, "classroom")


def test_ctrl_c_gives_an_unchecked_design_and_cancelling_gives_none(monkeypatch):
    def stop(error):
        def progress(status):
            raise error

        return progress

    script(monkeypatch, lambda trial: SEATED)
    kept = tune(DESIGN, Readings(ball=[7.9]), stop(KeyboardInterrupt))
    assert (kept.after, kept.passed, kept.design.ball.diameter) == (None, False, 7.9)
    with pytest.raises(CancelledError):
        tune(DESIGN, Readings(), stop(CancelledError))


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
def test_an_unchecked_design_never_takes_the_place_of_a_file(tatami, tmp_path, monkeypatch, overwrite):
    script(monkeypatch, lambda trial: SEATED)
    path = tmp_path / "my.toml"
    assert tatami("tune", "-o", path).exit_code == 0
    checked = path.read_bytes()
    result = tatami("tune", "--ball", 7.9, "--timeout", 0.001, "-o", path, *overwrite)
    assert (result.exit_code, path.read_bytes()) == (1, checked)
    assert "my.unchecked.toml" in result.stderr
    assert "has not been checked" in (tmp_path / "my.unchecked.toml").read_text(encoding="utf-8")


def test_the_table_of_balls_says_which_work_and_why_the_others_fail(tatami, monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.design.ball.density > 7))
    monkeypatch.setattr(
        balls, "BALLS", [b for b in balls.BALLS if b.name in ("10 mm steel", "16 mm glass marble")]
    )
    steel, glass = json.loads(tatami("balls", "--rounds", 0, "--json").stdout)["balls"]
    assert (steel["works"], steel["fault"], glass["works"]) == (True, None, False)
    assert "the tile stuck" in glass["fault"] and glass["pitch"] > LIGHT.pitch


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        (["--ball", "0.3125"], "or as 5/16in"),
        (["--post", "1.0"], "zero the calipers"),
        (["--hole", "9.6", "--hole", "10.4"], "too far apart"),
        (["--slide-angle", "0.3"], "in degrees"),
        (["--slide-angle", "nan"], "not a finite number"),
        (["--lid-fit", "3"], "out of range"),
    ],
)
def test_readings_that_make_no_sense_are_refused(tatami, tmp_path, readings, cause):
    result = tatami("tune", *readings, "-o", tmp_path / "mine.toml")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []
