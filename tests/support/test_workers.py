"""Workers pass everything on, and end with whatever started them."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from tatami_maker.errors import CancelledError, InputError
from tatami_maker.support import workers
from tatami_maker.support.notices import listening, notify
from tatami_maker.support.progress import cancellable
from tatami_maker.support.units import parse_length


@pytest.fixture
def started(monkeypatch):
    """The processes of the workers that a test starts."""
    processes, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: processes.append(start(*a, **k)) or processes[-1]
    )
    return processes


def test_a_worker_passes_on_results_notices_and_errors_and_lives_on():
    worker, heard = workers.Worker(), []
    with listening(heard.append):
        worker.call(partial(notify, "ō"))
    with pytest.raises(InputError, match="pitch"):
        worker.call(partial(parse_length, "wide", "pitch"))
    worker.call(partial(os.write, 1, b"a library's chatter\n"))
    assert heard == ["ō"] and worker.call(partial(pow, 2, 10)) == 1024
    with pytest.raises(workers.WorkerError):
        worker.call(partial(os._exit, 1))
    worker.stop()


def test_leaving_background_work_ends_its_process(started):
    from tatami_maker.design import load_design
    from tatami_maker.mechanism import check

    with (
        pytest.raises(CancelledError),
        workers.in_background(partial(check, load_design(), trials=1000), "simulating") as result,
    ):
        result(cancellable(lambda: True))
    assert [process.poll() is None for process in started] == [False]


def test_a_pool_keeps_the_order_and_leaves_no_process(started):
    pool = workers.Pool(2)
    assert list(pool.map(abs, range(0, -100, -1), lambda: None)) == list(range(100))
    pool.close()
    assert started and all(process.poll() is not None for process in started)


@pytest.mark.skipif(sys.platform != "linux", reason="uses process groups")
def test_ctrl_c_does_not_reach_a_worker_but_it_ends_when_its_parent_is_killed():
    code = (
        "import functools, os, time; from tatami_maker.support.workers import Worker\n"
        "worker = Worker(); print(worker.call(os.getpgrp), flush=True); worker.call(functools.partial(time.sleep, 600))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parent:
        assert int(parent.stdout.readline()) != os.getpgid(parent.pid)
        time.sleep(0.2)
        parent.send_signal(signal.SIGKILL)
        assert parent.communicate(timeout=60)[1] == b""  # The worker holds this pipe open until it ends.
