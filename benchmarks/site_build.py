"""How long the whole site takes to build with no cached check, how large it is, and whether it repeats."""

import os
import tempfile
from pathlib import Path

from timing import report, tatami, unit


def files_of(folder: Path) -> dict[Path, bytes]:
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def main() -> None:
    seconds = unit().seconds
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        first, second = Path(scratch, "first"), Path(scratch, "second")
        cost = tatami("site", "-o", first, repeats=1)
        report("the whole site, imports", cost.seconds / seconds, at_most=30)
        report("its largest process, MB", cost.megabytes)
        report("the same again, imports", tatami("site", "-o", second, repeats=1).seconds / seconds)
        files, again = files_of(first), files_of(second)
    kept = [data for name, data in files.items() if name.parts[0] not in ("kits", "print", "manifest.json")]
    report("all that a first visit fetches and keeps, MB", sum(map(len, kept)) / 1e6, at_most=1)
    report("the whole folder, MB", sum(map(len, files.values())) / 1e6)
    report(
        "files that differ between two builds",
        sum(files.get(name) != again.get(name) for name in files | again),
        at_most=0,
    )


if __name__ == "__main__":
    main()
