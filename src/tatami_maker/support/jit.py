"""Compiling a search with Numba."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(signature: str | None = None, *, nogil: bool = False) -> Callable[[Callable[..., Any]], Any]:
    """Numba's `njit`. The machine code is kept for the next run if there is a folder to keep it in."""

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return njit(signature, cache=True, nogil=nogil)(function)
        except RuntimeError:  # Numba found no writable cache folder.
            return njit(signature, nogil=nogil)(function)

    return decorate
