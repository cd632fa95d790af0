"""Running functions in other processes: `Worker` is one, `in_background` a single call, and `Pool` many.

A worker talks in pickles over its stdin and stdout, and ends as soon as its stdin closes. So however a process
ends, its workers follow, and theirs too.
"""

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from tatami_maker.errors import TatamiError
from tatami_maker.support.notices import listening, notify
from tatami_maker.support.progress import Progress, Status, cancellable

T = TypeVar("T")
R = TypeVar("R")

if sys.platform == "win32":
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    OWN_GROUP: dict[str, Any] = {"start_new_session": True}
"""Arguments of `Popen` for a process that Ctrl-C does not reach."""

_REPORT_SECONDS = 0.1
_WORTH_PROCESSES = 30  # Trials. Fewer are done before processes would have paid for their start.
_MOST_PROCESSES = 8  # Each takes about 100 MB, and a batch is seldom wider.
_AHEAD = 2  # Tasks handed out for each worker. More would be wasted when the caller has seen enough.


class WorkerError(TatamiError):
    """A worker that ended without an answer."""


class Worker:
    """A process that does one call at a time, and stays warm for the next.

    With `shares_cores`, its parent is busy too, so a `Pool` inside it starts no processes of its own.
    """

    def __init__(self, *, shares_cores: bool = False) -> None:
        command = sys.executable, "-P", "-c", f"import {__name__} as workers; workers._serve({shares_cores})"
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, **OWN_GROUP)
        self._sending = threading.Lock()

    def _send(self, message: object) -> None:
        assert self.process.stdin
        with self._sending, suppress(OSError, ValueError):  # If it has ended, `call` finds no answer.
            self.process.stdin.write(pickle.dumps(message))
            self.process.stdin.flush()

    def call(self, work: Callable[..., R], progress: Progress | None = None) -> R:
        """`work()`, or `work(progress=...)` if that is given. Its notices and its error are passed on."""
        assert self.process.stdout
        self._send((pickle.dumps(work), progress is not None))
        while True:
            try:
                kind, value = pickle.load(self.process.stdout)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                raise WorkerError(
                    "a worker process stopped unexpectedly", "try again, or try a smaller size"
                ) from None
            if kind == "result":
                return value
            if kind == "error":
                raise value
            if kind == "notice":
                notify(value)
            elif progress:
                progress(value)

    def cancel(self) -> None:
        """Make the running call raise `CancelledError` when it next reports its progress."""
        self._send(None)

    def stop(self) -> None:
        """End the process at once."""
        self.process.kill()
        with suppress(OSError), self.process:  # Leaving closes its pipes, and waits for it.
            pass


def _serve(shares_cores: bool) -> None:
    """The worker's side."""
    Pool.may_spawn = not shares_cores
    gc.set_threshold(50_000)  # As the command line does.
    # Libraries print to stdout, and child processes inherit stdin, so the pipes get other numbers.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: queue.SimpleQueue[tuple[bytes, bool]] = queue.SimpleQueue()
    cancelled, due = threading.Event(), 0.0

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                if order := pickle.load(orders):
                    cancelled.clear()
                    calls.put(order)
                else:
                    cancelled.set()
        os._exit(0)

    def reply(kind: str, value: object) -> None:
        try:
            replies.write(pickle.dumps((kind, value)))
            replies.flush()
        except OSError:
            os._exit(0)

    def report(status: str) -> None:
        nonlocal due
        if time.monotonic() >= due or not isinstance(status, Status):
            due = time.monotonic() + _REPORT_SECONDS
            reply("progress", status)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        work, reports = calls.get()
        arguments = {"progress": cancellable(cancelled.is_set, report)} if reports else {}
        try:
            with listening(partial(reply, "notice")):
                reply("result", pickle.loads(work)(**arguments))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply("error", error)


@contextmanager
def in_background(work: Callable[..., R], doing: str) -> Iterator[Callable[[Progress], R]]:
    """Start `work(progress=...)` in a worker, give a function that waits for its result, and stop it on leaving.

    If the worker cannot start or dies, the work is done in this process when it is waited for.
    """
    try:
        worker = Worker(shares_cores=True)
    except OSError:
        yield lambda progress: work(progress=progress)
        return
    statuses, notices = [doing], list[str]()

    def attend() -> R:
        with listening(notices.append):
            return worker.call(work, statuses.append)

    def result(progress: Progress) -> R:
        while not wait([future], timeout=0.2).done:
            progress(statuses[-1])
        if isinstance(future.exception(), WorkerError):
            return work(progress=progress)
        for notice in notices:
            notify(notice)
        return future.result()

    with ThreadPoolExecutor(1) as thread:
        try:
            future = thread.submit(attend)
            yield result
        finally:
            worker.stop()


def every_core() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Spreads trials over `count` cores, or all: on threads while there are few, and then on workers.

    MuJoCo steps without the interpreter's lock, but setting a trial up holds it for nearly as long, so threads gain
    little. Workers gain a core each, and take about a second to start.
    """

    may_spawn = True

    def __init__(self, count: int | None = None) -> None:
        self._count = count or min(every_core(), _MOST_PROCESSES)
        self._threads = ThreadPoolExecutor(self._count)
        self._workers: list[Worker] = []
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self._asked = 0

    def close(self) -> None:
        """End the threads and the workers."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()

    def _spawn(self) -> None:
        self.may_spawn = False
        with suppress(OSError):  # Where there are no processes to be had, the threads go on.
            for _ in range(min(self._count, every_core())):
                self._workers.append(Worker(shares_cores=True))
                self._idle.put(self._workers[-1])

    def _run(self, work: Callable[[T], R], item: T) -> R:
        if not self._workers:
            return work(item)
        worker = self._idle.get()
        try:
            return worker.call(partial(work, item))
        finally:
            self._idle.put(worker)

    def map(
        self, work: Callable[[T], R], items: Sequence[T], waiting: Callable[[], None], trials_each: int = 1
    ) -> Generator[R, None, None]:
        """Results in the order of the items, with a call to `waiting` for each second without one."""
        self._asked += len(items) * trials_each
        if self.may_spawn and self._asked >= _WORTH_PROCESSES and min(self._count, len(items)) > 1:
            self._spawn()
        futures: list[Future[R]] = []
        for number in range(len(items)):
            while True:
                busy = [future for future in futures[number:] if not future.done()]
                for item in items[len(futures) : len(futures) + _AHEAD * self._count - len(busy)]:
                    futures.append(self._threads.submit(self._run, work, item))
                    busy.append(futures[-1])
                if futures[number].done():
                    break
                if not wait(busy, timeout=1, return_when="FIRST_COMPLETED").done:
                    waiting()
            yield futures[number].result()
