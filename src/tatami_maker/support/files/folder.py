"""An output folder with a manifest, replaced whole while keeping whatever the user has put or changed there."""

import contextlib
import json
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.support.files.ownership import digest, is_ours, remember, written_as
from tatami_maker.support.files.reading import read_text
from tatami_maker.support.files.transaction import guarded, remove_if_empty, settle, settled
from tatami_maker.support.files.writing import check_folder, check_writable, replace_files

MANIFEST = "manifest.json"
MAX_MANIFEST = 20_000_000


def read_manifest(path: str | Path) -> dict[str, Any]:
    """The manifest of a folder, or the manifest at `path`, once any change under way there is complete."""
    file = Path(path, MANIFEST) if Path(path).is_dir() else Path(path)
    return parse_manifest(read_text(file, MAX_MANIFEST), str(file))


def parse_manifest(text: str, source: str) -> dict[str, Any]:
    """The JSON object in a manifest's text. `source` is what an error calls the text."""
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(manifest := json.loads(text), dict):
            return manifest
    raise InputError(f"{source} is not a kit's manifest", f"give the kit's folder, or its {MANIFEST}")


def with_manifest(files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> dict[str, bytes]:
    """The files of a folder, and last their manifest, which lists each with its SHA-256."""
    listing = {**manifest, "files": {name: digest(files[name]) for name in sorted(files)}}
    return {**files, MANIFEST: (json.dumps(listing, indent=2, allow_nan=False) + "\n").encode()}


class OutputFolder:
    """A folder whose `manifest.json` lists the files that the last run wrote.

    Only those are ever removed, and a changed one is renamed instead. `kind` keeps a coupon from replacing a kit.
    """

    def __init__(self, path: str | Path, kind: str, *, overwrite: bool = False) -> None:
        self.path, self._kind, self._overwrite = Path(path), kind, overwrite
        check_folder(self.path)
        settle(self.path)
        self._look()

    def _look(self) -> None:
        earlier: dict[str, Any] = {}
        if is_ours(self.path / MANIFEST):
            with contextlib.suppress(InputError):
                earlier = read_manifest(self.path)
        if earlier.get("kind", self._kind) != self._kind and not self._overwrite:
            raise InputError(
                f"{self.path} holds a {earlier['kind']}, which a {self._kind} would replace",
                "choose another folder",
                field="output",
            )
        listed = earlier.get("files")
        self._listed: dict[str, str] = listed if isinstance(listed, dict) else {}

    def _holds(self, name: str) -> bool:
        """Whether a name from the manifest is that of a file inside the folder."""
        file = self.path / name
        if "\0" in name or ".." in PurePosixPath(name).parts or not file.is_file():
            return False
        return file.resolve().is_relative_to(self.path.resolve())

    def check(self, names: Iterable[str]) -> None:
        """Refuse if a file that we did not make is in the way of one of these, or its folder cannot be written."""
        for name in (MANIFEST, *names):
            check_writable(self.path / name, overwrite=self._overwrite or name in self._listed)

    def _worth_keeping(self, stale: Collection[str], name: str, old: bytes) -> str:
        untouched = written_as(old) is not None if name == MANIFEST else digest(old) == self._listed.get(name)
        if untouched:
            return ""
        if name in stale:
            return f"has your changes and is no part of the new {self._kind}"
        if self._overwrite:
            return ""
        return (
            "has your changes" if name in self._listed else f"is not part of the last {self._kind} as written"
        )

    def replace(
        self,
        files: Mapping[str, bytes],
        manifest: Mapping[str, Any],
        unlisted: Mapping[str, bytes] | None = None,
    ) -> dict[str, Any]:
        """Write the files and their manifest, and remove the last run's others: all of that, or none.

        The `unlisted` files stay out of the manifest, so no later run removes them. Returns the manifest as written.
        """
        contents = {**(unlisted or {}), **with_manifest(files, manifest)}
        with guarded(self.path), settled(self.path):
            self._look()  # Another run may have written here since.
            self.check(contents)
            stale = [name for name in self._listed if name not in contents and self._holds(name)]
            remember(contents[MANIFEST], self._kind)
            replace_files(self.path, contents, stale, partial(self._worth_keeping, stale))
            remove_if_empty({self.path / step for name in stale for step in PurePosixPath(name).parents[:-1]})
        written: dict[str, Any] = json.loads(contents[MANIFEST])
        return written
