"""What check, tune and coupon say to run next, run as it is printed."""

import json
import re
import shlex

import pytest
from mechanism.scripted import SEATED, script, seats_if

from tatami_maker.design import load_design


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def next_command(result):
    return shlex.split(re.search(r"(?:Next|with): tatami (.*)", result.stderr)[1])


def test_the_command_after_a_failed_check_passes_it(tatami, monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    failed = tatami("check", "light", "--printer", "ender-3", "--set", "clearance.window=0.2")
    assert failed.exit_code == 1 and "limited by clearance.window" in failed.stdout
    assert "ender-3" in next_command(failed)
    assert tatami(*next_command(failed)).exit_code == 0


def test_a_check_with_no_remedy_leads_to_tuning_under_the_same_conditions(tatami, monkeypatch):
    script(monkeypatch, seats_if(lambda trial: False))
    failed = tatami("check", "classic", "--ball-friction", 0.3, "--printer", "prusa-mini")
    assert next_command(failed) == shlex.split(
        "tune classic --set measured.ball_friction=0.3 --printer prusa-mini"
    )


def test_check_tune_and_coupon_agree_on_the_design_for_a_printer(tatami, tmp_path, monkeypatch):
    ran = script(monkeypatch, lambda trial: SEATED)
    assert tatami("check", "--printer", "ender-3").exit_code == 0
    (checked,) = {trial.design for trial in ran}
    assert tatami("coupon", "--printer", "ender-3", "-o", "test print").exit_code == 0
    tuned = tatami("tune", "--kit", "test print", "--json", "-o", "my.toml")
    assert checked == load_design("test print/design.toml") == load_design("my.toml") != load_design("light")
    assert json.loads(tuned.stdout)["after"]["tolerances"]["foot"] == 0.2
    assert next_command(tuned) == ["kit", "my.toml", "--kit", "test print", "-o", "my-kit"]


def test_tuning_never_leads_to_a_folder_that_exists(tatami, tmp_path, monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    (tmp_path / "my-kit").mkdir()
    tuned = tatami("tune", "--printer", "prusa-mini", "-o", "my.toml")
    assert next_command(tuned) == ["kit", "my.toml", "--printer", "prusa-mini", "-o", "my-kit-2"]


def test_a_search_that_is_cut_short_leads_to_a_check_of_what_it_saved(tatami, monkeypatch):
    script(monkeypatch, lambda trial: SEATED)
    stopped = tatami("tune", "--ball", 7.9, "--timeout", 0.001, "-o", "my design.toml")
    assert (stopped.exit_code, tatami(*next_command(stopped)).exit_code) == (1, 0)
