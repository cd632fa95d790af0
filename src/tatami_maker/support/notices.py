"""Telling the user something that does not stop the work, such as that an edited file was kept.

A front end collects notices with `listening`. With nobody listening they are Python warnings.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def notify(message: str) -> None:
    """Give a notice to whoever is listening. Options are in backticks, as in errors."""
    listener = _listener.get()
    if listener is None:
        warnings.warn(message, stacklevel=2)
    else:
        listener(message)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    """Send the notices of this thread to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
