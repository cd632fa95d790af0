"""Writing outputs. A file that is not ours is refused; one that the user changed is kept beside the new one."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from tatami_maker.errors import DISK_FULL, InputError, explained
from tatami_maker.support.files.ownership import is_ours, remember, written_as
from tatami_maker.support.files.transaction import Change, commit, settled
from tatami_maker.support.notices import notify


def check_suffix(path: str | Path, suffixes: Iterable[str]) -> str:
    """The lower-case extension of `path`, which must be one of `suffixes`."""
    suffix, known = Path(path).suffix.lower(), list(suffixes)
    if suffix not in known:
        raise InputError(
            f"cannot tell the format of {path}",
            f"end its name with one of {', '.join(known)}",
            field="output",
        )
    return suffix


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be made or written into. Creates nothing."""
    real = Path(os.path.realpath(folder))
    nearest = next(step for step in (real, *real.parents) if os.path.lexists(step))
    if not nearest.is_dir():
        raise InputError(
            f"cannot write into {folder}: {nearest} is not a folder", "choose another place", field="output"
        )
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(
            f"cannot write into {nearest}: permission denied", "choose another folder", field="output"
        )


def check_writable(path: str | Path, *, overwrite: bool = False) -> None:
    """Refuse a path that `write_file` would refuse. Call it before long work."""
    target = Path(os.path.realpath(path))
    check_folder(target.parent)
    if not os.path.lexists(target):
        return
    if not target.is_file():
        raise InputError(f"{path} is not a plain file", "give the name of a file to write", field="output")
    if not overwrite and not is_ours(target):
        raise InputError(
            f"{path} exists and tatami did not make it",
            "choose another name or pass `overwrite`",
            field="output",
        )


def check_output(path: str | Path, suffixes: Iterable[str], *, overwrite: bool = False) -> str:
    """Both `check_suffix` and `check_writable`."""
    suffix = check_suffix(path, suffixes)
    check_writable(path, overwrite=overwrite)
    return suffix


def _spare_name(path: Path) -> str:
    """`guide.kept.html` for `guide.html`, or the next such name that is free."""
    marks = itertools.chain(["kept"], (f"kept-{number}" for number in itertools.count(2)))
    names = (f"{path.stem}.{mark}{path.suffix}" for mark in marks)
    return next(name for name in names if not os.path.lexists(path.with_name(name)))


def replace_files(
    home: Path,
    contents: Mapping[str, bytes],
    stale: Iterable[str],
    worth_keeping: Callable[[str, bytes], str],
) -> None:
    """Write and remove files, named from `home`, in one transaction. Call it inside `settled(home)`.

    `worth_keeping` gives, for a name and the bytes that are there now, why they must survive, or "".
    """
    changes, notices = [], []
    try:
        for name in [*stale, *contents]:
            path, kept_as = home / name, ""
            old = path.read_bytes() if path.is_file() else b""
            if old and old != contents.get(name) and (reason := worth_keeping(name, old)):
                place = path.resolve() if name in contents and path.is_symlink() else path
                kept_as = _spare_name(place)
                notices.append(f"{path} {reason}, so it is kept as {place.with_name(kept_as)}")
            changes.append(Change(name, name in contents, kept_as))
        commit(home, changes, contents)
    except OSError as error:
        if error.errno in DISK_FULL:
            raise explained(error) from None
        raise InputError(
            f"cannot write into {home}: {error.strerror}",
            "close its open files, or choose another folder",
            field="output",
        ) from None
    for notice in notices:
        notify(notice)


def write_files(
    contents: Mapping[Path, bytes | str],
    *,
    overwrite: bool = False,
    kind: str = "",
    stale: Iterable[Path] = (),
) -> None:
    """Write several files, all or none, and remove those of `stale` that an earlier run left.

    `kind` says what the files are, such as "puzzle", so that one never takes the place of a design.
    With `overwrite`, whatever has one of the names in `contents` is replaced and not kept.
    """
    if not contents:
        return
    home = min((path.parent for path in contents), key=lambda folder: len(folder.parts))

    def named(path: Path) -> str:
        return os.path.relpath(path.parent.resolve() / path.name, home.resolve())

    files = {named(path): data.encode() if isinstance(data, str) else data for path, data in contents.items()}

    def worth_keeping(name: str, old: bytes) -> str:
        was = written_as(old)
        if was == kind or (overwrite and name in files):
            return ""
        return (
            "may have your changes" if was is None else f"is another kind of file ({was or 'not a ' + kind})"
        )

    with settled(home):
        for path in contents:
            check_writable(path, overwrite=overwrite)
        leftovers = [named(path) for path in stale if named(path) not in files and is_ours(path)]
        for data in files.values():
            remember(data, kind)
        replace_files(home, files, leftovers, worth_keeping)


def write_file(path: str | Path, data: bytes | str, *, overwrite: bool = False, kind: str = "") -> Path:
    """Write one file whole or not at all, making its folder if need be."""
    write_files({Path(path): data}, overwrite=overwrite, kind=kind)
    return Path(path)
