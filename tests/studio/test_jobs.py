"""Jobs end, however they are stopped, and leave the studio working and no process behind."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from studio.forms import my_board
from studio.running import Studio

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

LIGHT = {"preset": "light", "balls": "", "changes": {}}
ENDLESS = {"board": my_board(), "options": {"vary": ["friction=0.2:0.3:40"], "trials": "200"}}


def processes_of(studio):
    """Every live process, but the server, that has this studio's own folder in its environment."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if f"={studio.home}\0".encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return [pid for pid in found if pid != studio.process.pid]


def worker_of(studio):
    return next(
        pid
        for pid in processes_of(studio)
        if f"PPid:\t{studio.process.pid}\n" in Path(f"/proc/{pid}/status").read_text()
    )


def comes_true(fact):
    return any(fact() or time.sleep(0.1) for _ in range(300))


def under_way(studio, function="tune.sweep", arguments=ENDLESS):
    key = studio.post(f"start/{function}", **arguments)["result"]
    news = {"seen": 0}
    while not news["seen"]:
        news = studio.post(f"news/{key}/0")
    return key


def works(studio):
    return "result" in studio.job("tune.cutaway", board=my_board(), options={"case": "empty"})


@pytest.fixture
def own(tmp_path):
    with Studio(tmp_path) as studio:
        yield studio
    assert comes_true(lambda: not processes_of(studio))


def test_a_job_reports_counts_and_can_be_cancelled(own):
    key, news = under_way(own), {"seen": 0, "status": {}}
    while "total" not in news["status"]:
        news = own.post(f"news/{key}/{news['seen']}")
    assert 0 <= news["status"]["done"] < news["status"]["total"]
    own.post(f"cancel/{key}")
    assert "cancelled" in own.follow(key)["error"]["cause"]
    assert works(own)


def test_a_job_that_cannot_answer_a_cancel_is_ended(own):
    key = under_way(own)
    os.kill(worker_of(own), signal.SIGSTOP)
    own.post(f"cancel/{key}")
    assert "cancelled" in own.follow(key)["error"]["cause"]
    assert comes_true(lambda: not processes_of(own))


def test_a_crashed_worker_is_an_error_and_takes_its_own_processes_with_it(own):
    unchecked = LIGHT | {"changes": {"measured.friction": "0.271"}}
    key = under_way(own, "build.kit", {"board": my_board(board="3x3") | {"design": unchecked}})
    assert comes_true(lambda: len(processes_of(own)) > 1)
    os.kill(worker_of(own), signal.SIGKILL)
    assert "stopped unexpectedly" in own.follow(key)["error"]["cause"]
    assert comes_true(lambda: not processes_of(own))
    assert works(own)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_studio(own, number):
    under_way(own)
    assert processes_of(own)
    own.process.send_signal(number)
    assert own.process.wait(60) == (0 if number == signal.SIGINT else -number)
    assert comes_true(lambda: not processes_of(own))


def test_a_job_past_the_limit_is_refused_at_once(own):
    answers = [own.post("start/tune.sweep", **ENDLESS) for _ in range(5)]
    assert ["result" in answer for answer in answers] == [True] * 4 + [False]
    assert "4 jobs" in answers[-1]["error"]["cause"]


@pytest.mark.parametrize(
    "draft, options, words",
    [
        (LIGHT, {"mask": "any.txt"}, "no option 'mask'"),
        (LIGHT, {"language": "mine.po"}, "choose from en"),
        (LIGHT | {"preset": "models/light.toml"}, {}, "no design"),
    ],
)
def test_a_page_cannot_name_a_file(studio, draft, options, words):
    error = studio.job("build.kit", board={"design": draft, "options": options})["error"]
    assert words in f"{error['cause']}; {error['fix']}"
