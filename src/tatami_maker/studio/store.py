"""The user's work in the studio, kept on disk as one JSON file for each key.

An item holds the last value that each of a few browser tabs saved, so that no tab overwrites another's work.
"""

import contextlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from tatami_maker.errors import DISK_FULL, InputError
from tatami_maker.support.files.ownership import digest
from tatami_maker.support.files.transaction import Change, commit, settled
from tatami_maker.support.notices import notify

MAX_VALUE = 1_000_000
MAX_KEYS = 10_000
_MAX_VERSIONS = 5


@dataclass(frozen=True)
class Version:
    """A value as one tab left it."""

    value: Any
    tab: str = ""
    time: int = 0  # Milliseconds, by the browser's clock.
    conflicts: bool = False  # Another tab saved over it without having seen it.


def folder() -> Path:
    """Where the items are."""
    return user_data_path("tatami-maker", appauthor=False) / "studio"


def _file(key: str) -> Path:
    return folder() / f"{digest(key.encode())[:32]}.json"


@contextlib.contextmanager
def _locked() -> Iterator[None]:
    try:
        with settled(folder()):
            yield
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise InputError(
            f"the folder {folder()} cannot be used ({error.strerror})",
            "make it a folder that you can write to",
        ) from None


def _set_aside(file: Path) -> None:
    damaged = folder() / "damaged"
    damaged.mkdir(exist_ok=True)
    file.rename(damaged / f"{file.stem}-{secrets.token_hex(4)}.json")
    notify(f"a saved item was damaged, so it was moved to {damaged}. The rest of your work is as it was")


def _read(file: Path) -> tuple[str, list[Version]]:
    """A file's key and its versions, newest first. A damaged file is set aside."""
    try:
        newest = {**json.loads(file.read_bytes())}
        key, older = newest.pop("key"), newest.pop("older", [])
        versions = [Version(**version) for version in [newest, *older]]
        if isinstance(key, str) and all(isinstance(version.time, int) for version in versions):
            return key, versions
    except (FileNotFoundError, NotADirectoryError):
        return "", []
    except (ValueError, TypeError, KeyError, RecursionError, IsADirectoryError):
        pass
    _set_aside(file)
    return "", []


def _write(key: str, versions: list[Version]) -> None:
    name, data = _file(key).name, b""
    if versions:
        older = sorted(versions[1:], key=lambda version: not version.conflicts)[: _MAX_VERSIONS - 1]
        data = json.dumps({"key": key, **asdict(versions[0]), "older": list(map(asdict, older))}).encode()
    commit(folder(), [Change(name, writes=bool(versions))], {name: data})


def _seen_from(tab: str, versions: list[Version]) -> tuple[Version, list[Version]]:
    """The version that a tab shows, which is its own or else the newest, and those that conflict with it."""
    shown = next((version for version in versions if tab and version.tab == tab), versions[0])
    rivals = [version for version in versions if version.conflicts or version is versions[0]]
    return shown, [version for version in rivals if version.value != shown.value]


def load(key: str, tab: str = "") -> dict[str, Any]:
    """The value under a key for a tab, or None; its time; and whether another tab's value conflicts with it."""
    with _locked():
        _, versions = _read(_file(key))
    shown, rivals = _seen_from(tab, versions or [Version(None)])
    return {"value": shown.value, "time": shown.time, "conflict": bool(rivals)}


def starting_with(prefix: str) -> list[dict[str, Any]]:
    """The newest value of every key with this prefix, newest first."""
    with _locked():
        files = sorted(folder().glob("*.json"), key=lambda file: file.lstat().st_mtime_ns, reverse=True)
        return [
            {"key": key, "value": versions[0].value}
            for key, versions in map(_read, files)
            if versions and key.startswith(prefix)
        ]


def save(key: str, value: object, time: int, tab: str = "", seen: int | None = None) -> bool:
    """Keep a tab's value, and say whether another's conflicts with it. None forgets the item.

    `seen` is the time of the version that the tab loaded. With no tab, the value replaces every version.
    """
    if len(json.dumps(value)) > MAX_VALUE:
        raise InputError(f"the work is past the limit of {MAX_VALUE / 1e6:g} MB", "use a smaller board")
    with _locked():
        _, versions = _read(_file(key))
        if value is not None and not versions and len(list(folder().glob("*.json"))) >= MAX_KEYS:
            raise InputError(
                f"the studio holds its limit of {MAX_KEYS} saved items", f"remove some from {folder()}"
            )
        if any(version.tab == tab and version.time > time for version in versions):
            return False  # A retry arrived after a later save.
        if versions and versions[0].time != seen:
            versions[0] = replace(versions[0], conflicts=True)
        others = [version for version in versions if tab and version.tab != tab]
        versions = [Version(value, tab, time), *others]
        _write(key, [] if value is None else versions)
    return value is not None and bool(_seen_from(tab, versions)[1])


def resolve(key: str, tab: str, switch: bool) -> None:
    """Settle a conflict in favour of the tab's version, or switch the tab to the next of the others."""
    with _locked():
        _, versions = _read(_file(key))
        shown, rivals = _seen_from(tab, versions or [Version(None)])
        if not rivals:
            return
        if switch:
            rest = [replace(version, conflicts=True) for version in [*rivals[1:], replace(shown, tab="")]]
            _write(key, [replace(rivals[0], tab=tab, conflicts=False), *rest])
        else:
            rest = [replace(version, conflicts=False) for version in versions if version is not shown]
            _write(key, [replace(shown, tab=tab, conflicts=False), *rest])


def set_aside(key: str) -> None:
    """Move an item that the page cannot use out of the way."""
    with _locked():
        if _file(key).exists():
            _set_aside(_file(key))


CALLS = {each.__name__: each for each in (load, starting_with, save, resolve, set_aside)}
