"""The one way that files reach the disk: all of a change, or none of it, however the process ends.

1. The list of changes is written as `.tatami-plan`, and each new file as a hidden draft beside its place.
2. The plan is renamed `.tatami-journal`. From here on, whoever finds the journal finishes the change.
3. Old files are renamed aside and drafts into place. An error in this step renames everything back.
4. The journal becomes the plan again, and is removed with the old files.

Drafts are ordinary files in the target's own folder, so they get that folder's usual permissions.
"""

import contextlib
import json
import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tatami_maker.errors import InputError

_PLAN, _JOURNAL = ".tatami-plan", ".tatami-journal"
_LOCK_SECONDS = 120


class Change(NamedTuple):
    """A file to write or remove, by its path from the transaction's folder."""

    name: str
    writes: bool
    kept_as: str = ""  # A name beside it for the file that is there now, which is otherwise discarded.


class _Places(NamedTuple):
    target: Path
    draft: Path
    aside: Path


def _places(home: Path, number: int, change: Change) -> _Places:
    """A link is followed to write, so that it stays a link, and never to remove."""
    target = (home / change.name).resolve() if change.writes else home / change.name
    aside = target.with_name(change.kept_as or f".tatami-{number}.old")
    return _Places(target, target.with_name(f".tatami-{number}.new"), aside)


def _rename_into_place(home: Path, changes: Sequence[Change], begun: list[tuple[Path, Path]]) -> None:
    """Do the renames that are not done yet, noting each in `begun`."""

    def rename(source: Path, target: Path) -> None:
        begun.append((source, target))
        source.replace(target)

    for number, change in enumerate(changes):
        target, draft, aside = _places(home, number, change)
        if change.writes and not draft.exists():
            continue
        alone = len(changes) == 1 and change.writes and not change.kept_as  # One rename replaces it whole.
        if os.path.lexists(target) and not os.path.lexists(aside) and not alone:
            rename(target, aside)
        if change.writes:
            rename(draft, target)


def _clear_up(home: Path, changes: Sequence[Change]) -> None:
    with contextlib.suppress(FileNotFoundError):
        (home / _JOURNAL).rename(home / _PLAN)
    for number, change in enumerate(changes):
        _, draft, aside = _places(home, number, change)
        for litter in [draft] if change.kept_as else [draft, aside]:
            with contextlib.suppress(OSError):
                litter.unlink()
    (home / _PLAN).unlink(missing_ok=True)


def _read_changes(home: Path, file: str) -> list[Change]:
    """What a stopped run had listed. A folder may come from anyone, so nothing outside it is removed."""
    try:
        changes = [Change(*entry) for entry in json.loads((home / file).read_bytes())]
        inside = all(
            c.writes or (home / c.name).parent.resolve().is_relative_to(home.resolve()) for c in changes
        )
    except (ValueError, TypeError):  # It was stopped while writing the plan, before any draft.
        return []
    return changes if inside else []


def _finish(home: Path) -> None:
    if (home / _JOURNAL).exists():
        changes = _read_changes(home, _JOURNAL)
        _rename_into_place(home, changes, [])
        _clear_up(home, changes)
    elif (home / _PLAN).exists():
        _clear_up(home, _read_changes(home, _PLAN))


def _lock() -> contextlib.AbstractContextManager[object]:
    """One lock for all of a user's writing, which is brief. A lock in the folder itself would stay there."""
    import tempfile

    from filelock import FileLock

    user = os.getuid() if hasattr(os, "getuid") else "user"  # Windows gives each user a temporary folder.
    return FileLock(
        Path(tempfile.gettempdir(), f"tatami-maker-{user}.lock"), _LOCK_SECONDS, is_singleton=True
    )


@contextlib.contextmanager
def settled(home: Path) -> Iterator[None]:
    """Keep other runs from writing, having finished any change that was stopped in `home`."""
    try:
        with _lock():
            _finish(home)
            yield
    except TimeoutError:
        raise InputError("another tatami is still writing its files", "wait for it, or stop it") from None


def settle(home: Path) -> None:
    """Before reading from a folder: wait for, or finish, a change that is under way there."""
    if (home / _JOURNAL).exists() or (home / _PLAN).exists():
        with settled(home):
            pass


@contextlib.contextmanager
def _termination_delayed() -> Iterator[None]:
    """Let SIGTERM take effect only afterwards. Ctrl-C needs no delay: it is an error, so the change is undone."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    usual = signal.signal(signal.SIGTERM, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual or signal.SIG_DFL)
        if received:
            signal.raise_signal(signal.SIGTERM)


@contextlib.contextmanager
def guarded(home: Path) -> Iterator[None]:
    """Have a second process settle `home` at once if this one is killed, so that no later run is needed."""
    import subprocess

    from tatami_maker.support.workers import OWN_GROUP

    command = [sys.executable, "-P", "-c", f"from {__name__} import _guard; _guard()", str(home)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, **OWN_GROUP
    ) as guard:
        assert guard.stdout is not None
        guard.stdout.readline()
        try:
            yield
        finally:
            guard.kill()


def _guard() -> None:
    _lock()  # Imported before it is needed.
    print("ready", flush=True)
    sys.stdin.read()  # Ends when the process that started this one does.
    settle(Path(sys.argv[1]))


def commit(home: Path, changes: Sequence[Change], contents: Mapping[str, bytes]) -> None:
    """Make the changes, in their order, or none of them. Call it inside `settled(home)`."""
    places = [_places(home, number, change) for number, change in enumerate(changes)]
    folders = {home.resolve(), *(place.target.parent for place in places)}
    missing = {step for folder in folders for step in (folder, *folder.parents) if not step.exists()}
    begun: list[tuple[Path, Path]] = []
    with _termination_delayed():
        try:
            for folder in folders:
                folder.mkdir(parents=True, exist_ok=True)
            (home / _PLAN).write_text(json.dumps(changes), encoding="ascii")
            for change, place in zip(changes, places, strict=True):
                if change.writes:
                    place.draft.write_bytes(contents[change.name])
            (home / _PLAN).rename(home / _JOURNAL)
            _rename_into_place(home, changes, begun)
        except BaseException:
            for source, target in reversed(begun):
                if not os.path.lexists(source):
                    target.replace(source)
            _clear_up(home, changes)
            remove_if_empty(missing)
            raise
        _clear_up(home, changes)


def remove_if_empty(folders: set[Path]) -> None:
    """Remove those of the folders that hold nothing, or only each other."""
    for folder in sorted(folders, reverse=True):
        with contextlib.suppress(OSError):
            folder.rmdir()
