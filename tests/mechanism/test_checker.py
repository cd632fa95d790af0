import json
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from scipy.stats import binomtest

from tatami_maker.design import load_design, preset_names
from tatami_maker.errors import CancelledError
from tatami_maker.mechanism import check, trials
from tatami_maker.mechanism.conditions import CASES
from tatami_maker.mechanism.trials import wilson_interval
from tatami_maker.support import workers


def test_light_passes_at_the_default_friction(tatami):
    result = tatami("check", "light", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["passed"], answer["friction"]) == (0, True, 0.25)
    assert set(answer["cases"]) == set(CASES) >= {"empty", "side", "head-on", "turn", "critical", "illegal"}
    illegal, critical = answer["cases"]["illegal"], answer["cases"]["critical"]
    assert illegal["flush"] == 0 < illegal["trials"]
    assert illegal["least_lift"] >= 1.5
    # The paper's account of the critical case: the ball lifts Q2 and Q4, and ends in Q3.
    assert min(critical["q2_lift"], critical["q4_lift"]) > 0.5
    assert critical["ball_ends"]["Q3"] >= critical["flush"]
    assert 0 < critical["force"] <= 3
    assert 0.3 <= critical["highest_friction"] <= 0.7


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_has_its_clearances(name):
    assert check(load_design(name), trials=0).failures == []


def test_a_ball_too_small_to_block_fails():
    verdict = check(load_design("classic", ["ball.diameter=6"]), trials=5, cases=["illegal"])
    assert verdict.cases["illegal"].flush > 0
    assert any("four tiles met" in failure for failure in verdict.failures)


def test_a_foot_too_shallow_to_push_fails():
    verdict = check(load_design("classic", ["foot.depth=3"]), trials=5, cases=["illegal"])
    assert verdict.cases["illegal"].flush > 0
    assert any("raise foot.depth" in failure for failure in verdict.failures)


@pytest.mark.parametrize("flag", ["--friction", "--ball-friction"])
def test_high_friction_fails_in_simulation(tatami, flag):
    result = tatami("check", flag, "0,8", "--press-speed", 40, "--trials", 2, "--case", "critical", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["passed"], answer["cases"]["critical"]["flush"]) == (1, False, 0)
    assert (answer["ball_friction"], answer["press_speed"]) == (0.8, 40)


def test_a_ball_that_does_not_fit_is_not_simulated():
    verdict = check(load_design("classic", ["ball.diameter=9"]))
    assert not verdict.passed
    assert not verdict.simulated
    assert "the parts do not fit" in verdict.failures[-2]


def test_processes_give_the_same_verdict_as_one_thread_but_another_seed_does_not():
    def run(seed, workers, trials=15):
        return check(
            load_design("classic"), trials=trials, cases=["empty", "side"], seed=seed, workers=workers
        ).cases

    alone = run(3, 1)
    assert alone == run(3, 2)
    assert alone["side"].outcomes[0] != run(4, 1, trials=1)["side"].outcomes[0]


def test_cancelling_leaves_no_worker_behind(monkeypatch):
    before, seen, start = threading.active_count(), [], workers.Worker
    monkeypatch.setattr(workers, "Worker", lambda **how: seen.append(start(**how)) or seen[-1])

    def cancel(status):
        raise CancelledError

    with pytest.raises(CancelledError):
        check(load_design("classic"), progress=cancel, workers=2)
    assert seen and all(worker.process.poll() is not None for worker in seen)
    assert threading.active_count() <= before


def test_an_unstable_simulation_never_passes(monkeypatch):
    real = trials.trial_scene
    monkeypatch.setattr(trials, "trial_scene", lambda *a: replace(real(*a), time_step=0.01))
    verdict = check(load_design("classic"), trials=2, cases=["illegal"])
    assert verdict.cases["illegal"].unstable
    assert "unstable" in verdict.failures[0]


@pytest.mark.parametrize(("successes", "count"), [(0, 10), (7, 20), (199, 200), (200, 200)])
def test_the_interval_agrees_with_scipy(successes, count):
    expected = binomtest(successes, count).proportion_ci(method="wilson")
    assert wilson_interval(successes, count) == pytest.approx(tuple(expected), abs=1e-6)


def test_static_clearances_need_neither_cadquery_nor_mujoco():
    command = [sys.executable, "-X", "importtime", "-m", "tatami_maker", "check", "--static"]
    run = subprocess.run(
        command, capture_output=True, text=True, encoding="utf-8", errors="replace", check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "shapely" in imported
    assert not imported & {"cadquery", "mujoco"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--friction", "nan"], "--friction"),
        (["--friction", "-1"], "out of range"),
        (["--ball-friction", "35"], "--ball-friction 35 is out of range"),
        (["--press-speed", "0"], "--press-speed 0 mm/s is out of range"),
        (["--press-speed", "fast"], "--press-speed is 'fast'"),
        (["--static", "--full"], "simulates nothing"),
        (["--error", "5"], "0.6 mm"),
        (["--case", "critcal"], "did you mean critical"),
        (["--printer", "prusa-minni"], "did you mean prusa-mini"),
        (["--report", "a.txt"], ".html"),
        (["--trials", "99999"], "at most 10000"),
    ],
)
def test_bad_options_exit_2(tatami, arguments, cause):
    result = tatami("check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
