"""The file that lets a long search stop and go on later."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatami_maker.errors import InputError
from tatami_maker.support.files import MARK, read_text, write_file

if TYPE_CHECKING:
    from tatami_maker.polyforms.exact_cover import Search

SAVE_SECONDS = 5

_FORMAT = 1  # Raise it when the search takes its branches in another order.


def save(path: Path, search: "Search", purpose: str = "", sums: Any = ()) -> None:
    """Record where a paused search stands. A count gives its `purpose`, and the array of its `sums` so far."""
    record = {"note": MARK, "format": _FORMAT, "search": search.fingerprint + purpose}
    record |= {"path": search.path, "tried": search.tried, "sums": list(map(int, sums))}
    write_file(path, json.dumps(record) + "\n", kind="checkpoint")


def restore(path: Path, search: "Search", purpose: str = "", sums: Any = None) -> bool:
    """Take a new search to the recorded place, and fill in `sums`. Returns False if nothing is recorded yet."""
    if not path.exists() or not (text := read_text(path)):
        return False
    try:
        record = json.loads(text)
        if (record["format"], record["search"]) != (_FORMAT, search.fingerprint + purpose):
            fault = "belongs to another problem, seed or version"
        elif (
            record["path"]
            and all(type(n) is int for n in (*record["path"], record["tried"]))
            and search.follow(record["path"])
        ):
            search.tried = record["tried"]
            if sums is not None:
                sums[:] = record["sums"]
            return True
        else:
            fault = "is damaged"
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        fault = "is damaged"
    raise InputError(
        f"the checkpoint {path} {fault}",
        "repeat the options that made it, or name a new file",
        field="checkpoint",
    )
