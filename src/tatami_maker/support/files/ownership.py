"""Whose a file is: someone else's, ours and untouched, or ours with the user's changes.

Our files carry `MARK`. To tell a changed one, the digest of each file that we write is recorded in the
user's state folder. A file with no record counts as changed, so a lost record costs only a spare copy.
"""

import contextlib
import hashlib
from pathlib import Path

MARK = "Made by tatami-maker"
"""Every file we write has this text in a header or its metadata; only such files are replaced unasked."""

_MARK_WINDOW = 65_536


def digest(data: bytes) -> str:
    """The SHA-256 of a file's bytes."""
    return hashlib.sha256(data).hexdigest()


def is_ours(path: Path) -> bool:
    """Whether a file is empty or has `MARK` near either end (for a zip, that is its comment)."""
    try:
        with path.open("rb") as file:
            head = file.read(_MARK_WINDOW)
            file.seek(max(0, path.stat().st_size - _MARK_WINDOW))
            return not head or MARK.encode() in head or MARK.encode() in file.read()
    except OSError:
        return False


def _record(data: bytes) -> Path:
    from platformdirs import user_state_path

    return user_state_path("tatami-maker", appauthor=False) / "written" / digest(data)


def remember(data: bytes, kind: str) -> None:
    """Record that we wrote these bytes, as a file of this kind."""
    with contextlib.suppress(OSError):
        record = _record(data)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(kind, encoding="utf-8")


def written_as(data: bytes) -> str | None:
    """The kind of file as which we wrote exactly these bytes, or None."""
    try:
        return _record(data).read_text(encoding="utf-8")
    except OSError:
        return None
