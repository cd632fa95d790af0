"""Spreading work over the cores: threads for a little, and processes for more.

MuJoCo steps without the interpreter's lock, but setting a trial up holds it for nearly as long, so threads gain
little. Processes gain a core each, and take about a second to start.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from pebble import ProcessPool

T = TypeVar("T")
R = TypeVar("R")

_WORTH_PROCESSES = 30  # Trials. Fewer are done before processes would have paid for their start.
_MOST_PROCESSES = 8  # Each takes about 100 MB, and a batch is seldom wider.
_AHEAD = 2  # Tasks handed out for each worker. More would be wasted when the caller has seen enough.


def every_core() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def without_main() -> Iterator[None]:
    """Spawn processes inside this. Otherwise each would first run the user's script again."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes started inside this never see Ctrl-C, so none prints a traceback. This one sees it afterwards."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class Workers:
    """`count` workers, or one for each core. Leaving the `with` block ends them."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or min(every_core(), _MOST_PROCESSES)
        self._threads = ThreadPoolExecutor(self._count)
        self._processes: ProcessPool | None = None
        self._may_spawn = self._count > 1
        self._asked = 0

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        if self._processes:
            self._processes.stop()
            self._processes.join()

    def _spawn(self) -> None:
        import multiprocessing

        from pebble import ProcessPool

        self._may_spawn = False
        if multiprocessing.parent_process():
            return  # A process that is itself a worker shares the cores with its parent.
        with suppress(OSError):  # Where there are no processes to be had, the threads go on.
            context = multiprocessing.get_context("spawn")
            pool = ProcessPool(min(self._count, every_core()), initializer=_end_with_parent, context=context)
            with without_main(), _deaf_to_ctrl_c():
                self._processes = pool if pool.active else None  # Asking starts them.

    def _submit(self, work: Callable[[T], R], item: T) -> Future[R]:
        return self._processes.schedule(work, [item]) if self._processes else self._threads.submit(work, item)

    def map(
        self, work: Callable[[T], R], items: Sequence[T], waiting: Callable[[], None], trials_each: int = 1
    ) -> Generator[R, None, None]:
        """Results in the order of the items, with a call to `waiting` for each second without one."""
        self._asked += len(items) * trials_each
        if self._may_spawn and self._asked >= _WORTH_PROCESSES and len(items) > 1:
            self._spawn()
        futures: list[Future[R]] = []
        for number in range(len(items)):
            while True:
                busy = [future for future in futures[number:] if not future.done()]
                for item in items[len(futures) : len(futures) + _AHEAD * self._count - len(busy)]:
                    futures.append(self._submit(work, item))
                    busy.append(futures[-1])
                if futures[number].done():
                    break
                if not wait(busy, timeout=1, return_when="FIRST_COMPLETED").done:
                    waiting()
            yield futures[number].result()


def in_parallel(work: Callable[[T], R], items: Sequence[T], workers: int | None) -> Iterator[R]:
    """Results in the order of the items, from threads, so that `work` may be any function."""
    with Workers(workers) as pool:
        yield from pool.map(work, items, lambda: None, trials_each=0)
