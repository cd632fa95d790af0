"""How long work tells its caller where it is, and how the caller stops it.

Work calls its `progress` about once a second or more often, with a `Status` wherever it can count:

    progress(Status("simulating", done=40, total=120))

To stop the work, that call raises `CancelledError`. So work never swallows an error from `progress`, and
ends its threads and processes on the way out.
"""

from collections.abc import Callable

from tatami_maker.errors import CancelledError

Progress = Callable[[str], None]
"""Called with one short line. Where the line is a `Status`, it also has the counts as numbers."""


class Status(str):
    """A line such as "simulating 40/120" that also carries its parts."""

    work: str
    done: int
    total: int

    def __new__(cls, work: str, done: int, total: int) -> "Status":
        status = super().__new__(cls, f"{work} {done}/{total}")
        status.work, status.done, status.total = work, done, total
        return status

    def __reduce__(self) -> tuple[type, tuple[str, int, int]]:
        return Status, (self.work, self.done, self.total)


def silent(status: str) -> None:
    """The default `Progress`: report nothing."""


def cancellable(stop: Callable[[], bool], progress: Progress = silent) -> Progress:
    """A `Progress` that ends the work once `stop()` is true; pass an event's `is_set`, say."""

    def report(status: str) -> None:
        if stop():
            raise CancelledError("the work was cancelled")
        progress(status)

    return report
