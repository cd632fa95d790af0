"""The list of boards. Each is imported only when a design names it."""

import pkgutil
from typing import Any

BOARDS = {
    "classic": "tatami_maker.boards.classic.board:ClassicBoard",
    "light": "tatami_maker.boards.light.board:LightBoard",
}
"""Each board's class, oldest first, by the name that a design file gives as its `shape`."""


def board_class(name: str) -> Any:
    """The subclass of `base.Board` with this name."""
    return pkgutil.resolve_name(BOARDS[name])
