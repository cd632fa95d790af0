"""Running a function in a second process while this one models the parts.

CadQuery holds the interpreter's lock for seconds at a time, so a thread would only wait for it.
"""

import contextlib
import multiprocessing
import os
from collections.abc import Callable, Iterator, MutableSequence
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import pebble

from tatami_maker.support.notices import listening, notify
from tatami_maker.support.progress import Progress, Status
from tatami_maker.support.workers import without_main

_Result = TypeVar("_Result")
_Work = Callable[..., _Result]


def _run(work: _Work[_Result], counts: MutableSequence[int]) -> tuple[_Result, list[str]]:
    """The second process. It keeps what is done, and the total, in `counts`, and collects the notices."""
    os.dup2(2, 1)  # Whatever a library prints must not get into the command's answer.
    notices: list[str] = []

    def note(status: str) -> None:
        if isinstance(status, Status):
            counts[:] = status.done, status.total

    with listening(notices.append):
        return work(progress=note), notices


def _start(work: _Work[Any], name: str) -> tuple[Future[Any], MutableSequence[int]]:
    context = multiprocessing.get_context("spawn")
    counts = context.RawArray("i", 2)
    # pebble reads `context`, although its annotations call that `mp_context`.
    in_process = pebble.concurrent.process(name=name, daemon=False, context=context)  # type: ignore[call-overload]
    with without_main():
        return in_process(_run)(work, counts), counts


@contextlib.contextmanager
def aside(work: _Work[_Result], doing: str) -> Iterator[Callable[[Progress], _Result]]:
    """Start `work(progress=...)`, give a function that waits for its result, and stop it on leaving.

    If its process cannot start or fails, the work is done in this one when it is waited for.
    """
    future, name = None, f"{doing} {id(work)}"
    if not multiprocessing.current_process().daemon:
        with contextlib.suppress(OSError):
            future, counts = _start(work, name)

    def result(progress: Progress) -> _Result:
        while future and not wait([future], timeout=0.2).done:
            progress(Status(doing, *counts) if counts[1] else doing)
        if not future or future.exception():
            return work(progress=progress)
        found: _Result
        found, notices = future.result()
        for notice in notices:
            notify(notice)
        return found

    try:
        yield result
    finally:
        if future and future.cancel():
            for child in multiprocessing.active_children():
                if child.name == name:
                    child.join(timeout=5)
