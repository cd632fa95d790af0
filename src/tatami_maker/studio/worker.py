"""A worker process. It reads jobs from stdin and writes progress and answers to stdout, a line of JSON each.

It ends, with any processes of its own, as soon as stdin closes, so none outlives the studio.
"""

import json
import os
import queue
import signal
import sys
import threading
import time
from typing import Any

from tatami_maker.studio.calls import answer
from tatami_maker.support.progress import Status, cancellable

CANCEL = b"cancel\n"
PROGRESS, ANSWER = b"P", b"A"
_REPORT_SECONDS = 0.1


def end_process(pid: int) -> None:
    """Kill a worker, and whatever it started."""
    if sys.platform == "win32":
        os.kill(pid, signal.SIGTERM)
    else:
        os.killpg(pid, signal.SIGKILL)


def main() -> None:
    """Do jobs, one at a time."""
    # Libraries print to stdout, and child processes inherit stdin, so the studio's pipes get other numbers.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    cancelled = threading.Event()
    due = 0.0

    def listen() -> None:
        for line in orders:
            if line == CANCEL:
                cancelled.set()
            else:
                cancelled.clear()
                jobs.put(json.loads(line))
        end_process(os.getpid())

    def reply(kind: bytes, text: str) -> None:
        replies.write(kind + text.encode() + b"\n")
        replies.flush()

    def report(status: str) -> None:
        nonlocal due
        if time.monotonic() >= due or not isinstance(status, Status):
            due = time.monotonic() + _REPORT_SECONDS
            reply(PROGRESS, json.dumps(vars(status) if isinstance(status, Status) else {"work": status}))

    threading.Thread(target=listen, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Play stays responsive while a kit builds.
    while True:
        job = jobs.get()
        progress = cancellable(cancelled.is_set, report)
        reply(ANSWER, answer("JOBS", job["name"], job["arguments"] | {"progress": progress}))


if __name__ == "__main__":
    main()
