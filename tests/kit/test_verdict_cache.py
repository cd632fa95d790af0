"""The kit's check: in a second process, stoppable, and remembered."""

import os
import subprocess
import sys

import pytest

from tatami_maker import mechanism
from tatami_maker.design import load_design
from tatami_maker.errors import CancelledError
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.kit import verdict_cache
from tatami_maker.support import workers
from tatami_maker.support.progress import cancellable, silent

TIGHT = load_design("classic").changed(
    {"clearance.rib": 0.05, "tile.gap": 0.4}
)  # Too tight to need simulating.
GENERIC = PRINTERS["generic"]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(verdict_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def checks(monkeypatch):
    """The designs that get checked, all in this process."""
    seen = []

    def no_process(**_):
        raise OSError

    def counted(design, printer, progress):
        seen.append(design)
        return mechanism.check(design, printer, progress)

    monkeypatch.setattr(workers, "Worker", no_process)
    monkeypatch.setattr(verdict_cache, "check", counted)
    return seen


def checked(design=TIGHT, printer=GENERIC, progress=silent):
    with verdict_cache.check_aside(design, printer) as wait:
        return wait(progress).to_dict()


@pytest.mark.parametrize("child_works", [True, False])
def test_a_check_in_a_second_process_gives_the_verdict_of_one_in_this(child_works, monkeypatch):
    expected = mechanism.check(TIGHT, GENERIC).to_dict()
    if child_works:
        monkeypatch.setattr(
            mechanism.checker, "static_clearances", None
        )  # So only another process can check.
    else:
        monkeypatch.setenv("PYTHONHOME", os.devnull)
    assert checked() == expected


def test_a_cancelled_check_leaves_no_verdict(cache):
    with pytest.raises(CancelledError):
        checked(load_design("classic"), progress=cancellable(lambda: True))
    assert not cache.exists()


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(
        "from tatami_maker.design import load_design\n"
        "from tatami_maker.fabrication.printers import PRINTERS\n"
        "from tatami_maker.kit.verdict_cache import check_aside\n"
        "print('ran', flush=True)\n"
        "design = load_design('classic', ['clearance.rib=0.05', 'tile.gap=0.4'])\n"
        "with check_aside(design, PRINTERS['generic']) as wait: wait(len)\n"
    )
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    result = subprocess.run([sys.executable, tmp_path / "script.py"], env=environment, capture_output=True)
    assert (result.returncode, result.stdout.split(), result.stderr) == (0, [b"ran"], b"")


def test_only_another_design_or_other_errors_are_checked_again(checks):
    first = checked()
    assert checked() == first and checked(printer=PRINTERS["ender-3-v3"]) == first and len(checks) == 1
    checked(TIGHT.changed({"measured.friction": 0.3}))
    checked(printer=PRINTERS["solidoodle"])
    assert len(checks) == 3


def test_a_damaged_cache_only_costs_a_check(cache, checks):
    first = checked()
    (kept,) = (cache / "verdicts").iterdir()
    kept.write_bytes(kept.read_bytes()[:40])
    assert checked() == checked() == first and len(checks) == 2


def test_a_cache_that_cannot_be_written_does_no_harm(cache, checks):
    cache.write_text("a file is in the way")
    assert checked() == checked() and len(checks) == 2
