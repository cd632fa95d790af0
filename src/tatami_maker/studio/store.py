"""The user's work in the studio, kept on disk: a browser's own storage is lost when the port changes."""

import json
from pathlib import Path

from platformdirs import user_data_path

from tatami_maker.errors import InputError
from tatami_maker.support.files.ownership import digest
from tatami_maker.support.files.transaction import Change, commit, settled

MAX_VALUE = 1_000_000
MAX_KEYS = 10_000


def _file(key: str) -> Path:
    return user_data_path("tatami-maker", appauthor=False) / "studio" / f"{digest(key.encode())[:32]}.json"


def load(key: str) -> object:
    """The value saved under a key, or None."""
    try:
        return json.loads(_file(key).read_bytes())["value"]
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError):
        return None


def save(key: str, value: object) -> None:
    """Keep a value under a key. None forgets it."""
    file, data = _file(key), json.dumps({"key": key, "value": value}).encode()
    if len(data) > MAX_VALUE:
        raise InputError(f"the work is past the limit of {MAX_VALUE / 1e6:g} MB", "use a smaller board")
    if value is not None and not file.exists() and len(list(file.parent.glob("*.json"))) >= MAX_KEYS:
        raise InputError(
            f"the studio holds its limit of {MAX_KEYS} saved items", f"remove some from {file.parent}"
        )
    with settled(file.parent):
        commit(file.parent, [Change(file.name, writes=value is not None)], {file.name: data})
