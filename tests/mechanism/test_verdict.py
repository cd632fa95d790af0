"""What the check decides from given outcomes, how many trials it spends, and what a kit may then do."""

import pickle

import pytest
from mechanism.scripted import PATTED, SEATED, STUCK, outcome, script, seats_if

from tatami_maker.design import load_design
from tatami_maker.errors import CancelledError
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.mechanism import check, may_build
from tatami_maker.mechanism.checker import Interrupted, pass_or_fail
from tatami_maker.mechanism.conditions import CASES
from tatami_maker.mechanism.physics.outcome import Ending
from tatami_maker.mechanism.remedy import with_remedy
from tatami_maker.mechanism.reporting.tables import verdict_text
from tatami_maker.mechanism.trials import TrialRunner
from tatami_maker.support.progress import Status

CLASSIC, LIGHT = load_design("classic"), load_design("light")


def missing(case, numbers):
    return seats_if(lambda trial: trial.case != case or trial.number not in numbers)


def counts(verdict):
    return {case: result.trials for case, result in verdict.cases.items()}


def test_a_pat_that_clears_a_neighbour_is_reported_but_does_not_count_as_seated(monkeypatch):
    script(monkeypatch, lambda trial: [SEATED, STUCK, PATTED, PATTED][trial.number])
    verdict = check(CLASSIC, trials=4, cases=["critical"])
    figures = verdict.to_dict()["cases"]["critical"]
    assert [figures[key] for key in ("flush", "stuck", "neighbour_up", "pat_clears")] == [1, 1, 2, 2]
    assert "the tile stuck in 1 and a neighbour stayed up in 2 (a pat clears 2)" in verdict.failures[0]
    assert "neighbour up" in verdict_text(verdict)


@pytest.mark.parametrize("case", ["critical", "illegal"])
def test_one_unstable_trial_in_a_hundred_fails_the_check(monkeypatch, case):
    script(
        monkeypatch,
        lambda trial: (trial.number and SEATED) or None,
        lambda trial: (trial.number and STUCK) or None,
    )
    verdict = check(CLASSIC, trials=100, cases=[case])
    assert verdict.cases[case].unstable == 1
    assert "unstable" in verdict.failures[0]


def test_an_ordinary_press_must_leave_a_blocked_tile_plainly_raised(monkeypatch):
    script(monkeypatch, None, lambda trial: outcome(Ending.STUCK, 2.0, 2.0))
    assert (
        "an ordinary press leaves a blocked tile only 2.00 mm up"
        in check(CLASSIC, cases=["illegal"]).failures[0]
    )


@pytest.mark.parametrize(
    ("misses", "trials", "passed"),
    [
        ((), 16, True),
        ((3,), 32, True),  # 31 of 32 is sure enough.
        (range(0, 64, 13), 64, True),  # 92%: in doubt to the end.
        (range(0, 64, 9), 64, False),  # 88%.
        (range(8), 16, False),
    ],
)
def test_further_trials_go_only_to_a_case_in_doubt(monkeypatch, misses, trials, passed):
    script(monkeypatch, lambda trial: SEATED)
    sound = counts(check(CLASSIC))
    assert set(sound) == set(CASES) and min(sound.values()) > 0
    script(monkeypatch, missing("turn", misses))
    verdict = check(CLASSIC)
    assert (counts(verdict), verdict.passed) == (sound | {"turn": trials}, passed)
    with TrialRunner() as runner:
        assert pass_or_fail(CLASSIC, verdict.conditions, runner, "", seed=0).passed == passed


def test_a_run_that_may_give_up_stops_at_a_sure_failure(monkeypatch):
    conditions = check(CLASSIC, trials=0).conditions
    ran = script(monkeypatch, lambda trial: STUCK)
    with TrialRunner(workers=1) as runner:
        assert not pass_or_fail(CLASSIC, conditions, runner, "", seed=0).passed
    assert len(ran) < 20


def test_friction_sets_both_frictions_and_ball_friction_only_the_balls():
    def frictions(design, **given):
        conditions = check(design, trials=0, **given).conditions
        return conditions.friction, conditions.at_ball

    measured = CLASSIC.changed({"measured.friction": 0.2, "measured.ball_friction": 0.3})
    assert frictions(measured) == (0.2, 0.3)
    assert frictions(measured, friction=0.4) == (0.4, 0.4)
    assert frictions(measured, ball_friction=0.4) == (0.2, 0.4)
    assert frictions(measured, friction=0.1, ball_friction=0.4) == (0.1, 0.4)


def test_a_classic_design_that_falls_short_builds_with_a_warning_and_a_light_one_does_not(monkeypatch):
    script(monkeypatch, missing("critical", range(8)))
    classic, light = may_build(check(CLASSIC)), may_build(check(LIGHT))
    assert classic.allowed and "12 of 20" in classic.warning and "`light`" in classic.warning
    assert not light.allowed and "12 of 20" in light.reasons[0]


def test_a_design_that_passes_builds_without_a_warning_and_its_verdict_can_be_stored(monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    verdict = check(LIGHT)
    assert (may_build(verdict).allowed, may_build(verdict).warning) == (True, None)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_classic_design_whose_ball_cannot_block_is_refused_without_simulating():
    assert not may_build(check(CLASSIC.changed({"ball.diameter": 4}), trials=0)).allowed


def test_ctrl_c_keeps_the_finished_trials_and_never_passes(monkeypatch):
    def interrupt(status):
        assert isinstance(status, Status)
        if status.done == 3:
            raise KeyboardInterrupt

    script(monkeypatch, lambda trial: SEATED)
    with pytest.raises(Interrupted) as stop:
        check(CLASSIC, progress=interrupt)
    assert sum(counts(stop.value.verdict).values()) == 3
    assert not stop.value.verdict.passed and not may_build(stop.value.verdict).allowed


def test_a_remedy_is_a_change_with_which_the_same_check_passes(monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.design.clearance.back > 2.4))
    verdict = with_remedy(check(CLASSIC, cases=["turn"]))
    assert verdict.failures[-1] == "the check passes if you raise clearance.back to 2.5 mm"
    assert check(CLASSIC.changed(verdict.remedy), cases=["turn"]).passed


def test_advice_on_a_clearance_names_the_value_that_limits_it_and_makes_it_hold():
    verdict = check(LIGHT, PRINTERS["ender-3"], trials=0)
    assert list(verdict.remedy) == ["clearance.window"]
    assert verdict.failures[-1].startswith("every clearance holds if you raise clearance.window")
    assert check(LIGHT.changed(verdict.remedy), PRINTERS["ender-3"], trials=0).passed


@pytest.mark.parametrize("seats", [True, False])
def test_advice_on_a_clearance_is_kept_only_if_the_whole_check_passes_with_it(monkeypatch, seats):
    script(monkeypatch, seats_if(lambda trial: seats))
    verdict = with_remedy(check(LIGHT, PRINTERS["ender-3"], trials=0))
    assert (bool(verdict.remedy), "the check passes if you raise" in verdict.failures[-1]) == (seats, seats)


def test_a_jam_that_only_less_friction_cures_is_not_blamed_on_a_clearance(monkeypatch):
    script(monkeypatch, seats_if(lambda trial: trial.conditions.at_ball < 0.32))
    jammed = check(CLASSIC, ball_friction=0.4, cases=["turn"])
    assert jammed.cases["turn"].nearest is None
    assert "passes if you lower the ball's friction to 0.3," in with_remedy(jammed).failures[-1]


def test_ctrl_c_skips_the_search_for_a_remedy_but_cancelling_ends_everything(monkeypatch):
    def stop(error):
        def progress(status):
            raise error

        return progress

    script(monkeypatch, seats_if(lambda trial: trial.conditions.at_ball < 0.22))
    jammed = check(CLASSIC, cases=["turn"])
    assert with_remedy(jammed, stop(KeyboardInterrupt)) is jammed
    with pytest.raises(CancelledError):
        with_remedy(jammed, stop(CancelledError))
