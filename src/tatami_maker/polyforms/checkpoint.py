"""The file that lets a long search stop and go on later."""

import contextlib
import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatami_maker.errors import InputError
from tatami_maker.support.files import MARK, check_writable, read_text, write_file

if TYPE_CHECKING:
    from tatami_maker.polyforms.exact_cover import Search

_SAVE_SECONDS = 5
_FORMAT = 1  # Raise it when the search takes its branches in another order.


class Checkpoint:
    """A search's place in a file, or nowhere if `path` is None. A count names its `purpose`."""

    def __init__(self, path: str | Path | None, purpose: str = "") -> None:
        self.path, self._purpose, self._saved = path, purpose, time.monotonic()
        if path:
            check_writable(path)

    def save(self, search: "Search", sums: Any = (), *, now: bool) -> None:
        """Record where a paused search stands, and a count's `sums`: every few seconds, or `now`."""
        if self.path and (now or time.monotonic() > self._saved + _SAVE_SECONDS):
            record = {"note": MARK, "format": _FORMAT, "search": search.fingerprint + self._purpose}
            record |= {"path": search.path, "tried": search.tried, "sums": list(map(int, sums))}
            write_file(self.path, json.dumps(record) + "\n", kind="checkpoint")
            self._saved = time.monotonic()

    def restore(self, search: "Search", sums: Any = None) -> bool:
        """Take a new search to the recorded place, and fill in `sums`. False if nothing is recorded yet."""
        if not self.path or not Path(self.path).exists() or not (text := read_text(self.path)):
            return False
        fault = "is damaged"
        with contextlib.suppress(ValueError, KeyError, TypeError, OverflowError, RecursionError):
            record = json.loads(text)
            if (record["format"], record["search"]) != (_FORMAT, search.fingerprint + self._purpose):
                fault = "belongs to another problem, seed or version"
            elif (
                (path := record["path"])
                and all(type(n) is int for n in (*path, record["tried"]))
                and search.follow(path)
            ):
                search.tried = record["tried"]
                if sums is not None:
                    sums[:] = record["sums"]
                return True
        fix = "repeat the options that made it, or name a new file"
        raise InputError(f"the checkpoint {self.path} {fault}", fix, field="checkpoint")
