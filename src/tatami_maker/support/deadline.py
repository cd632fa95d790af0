"""The time limit on a search."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tatami_maker.errors import LimitError
from tatami_maker.support.progress import Progress, Status, silent

_REPORT_SECONDS = 0.2

_Item = TypeVar("_Item")


class Deadline:
    """Raises `LimitError` from `check` once `timeout` seconds have passed. None is no limit.

    `check` also calls `progress` a few times a second, so a search that looks at its clock can be watched and
    cancelled.
    """

    def __init__(self, timeout: float | None, work: str, progress: Progress = silent) -> None:
        self.timeout, self._work, self._progress = timeout, work, progress
        self._start = time.monotonic()
        self._end = math.inf if timeout is None else self._start + timeout
        self._due = self._start
        self._status: Status | None = None

    @property
    def expired(self) -> bool:
        """Whether the time is up, for a search that stops with what it has."""
        return time.monotonic() > self._end

    @property
    def left(self) -> float | None:
        """The seconds that remain, as a `timeout` for a part of the work."""
        return None if self.timeout is None else self._end - time.monotonic()

    def check(self) -> None:
        """Stop the search if its time is up."""
        now = time.monotonic()
        if now > self._end:
            raise LimitError(
                f"{self._work} ran out of time after {self.timeout:g} s, so the answer is unknown",
                "raise `timeout` or try a smaller size",
                field="timeout",
            )
        if now >= self._due:
            self._due = now + _REPORT_SECONDS
            self._progress(self._status or f"{self._work}, {now - self._start:.0f} s so far")

    def advance(self, done: int, total: int, work: str = "") -> None:
        """`check`, for work that knows how far it has come."""
        self._status = Status(work or self._work, done, total)
        self.check()

    def watched(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, with a `check` before each."""
        for item in items:
            self.check()
            yield item
