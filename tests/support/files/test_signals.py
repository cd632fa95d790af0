"""However a run ends, its folder holds one whole kit. These are real processes and real signals."""

import hashlib
import json
import signal
import subprocess
import sys

import pytest

from tatami_maker.support.files import MARK
from tatami_maker.support.files.folder import OutputFolder, read_manifest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signal")

WRITER = """
import contextlib, itertools, os, sys
from tatami_maker.support.files import MARK, folder

path, edition, number, stop_at, alone = sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])
if alone:
    folder.guarded = contextlib.nullcontext
steps = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(steps) == stop_at and os.kill(os.getpid(), number))
names = ["guide.html", "parts/a.stl", f"parts/{edition}.stl"]
for _ in range(1 if number else 20):
    output = folder.OutputFolder(path, "kit")
    output.replace({name: f"{MARK} {edition}".encode() for name in names}, {"generator": MARK, "edition": edition})
"""
RENAMES = 10  # The journal, twice; two for each of three replaced files; one removed and one added.


def start(folder, edition, number=0, stop_at=-1, alone=False):
    words = [folder, edition, int(number), stop_at, int(alone)]
    return subprocess.Popen([sys.executable, "-c", WRITER, *map(str, words)], stderr=subprocess.PIPE)


def whole_edition(folder):
    """Which edition the folder holds, judged from the disk alone."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    files = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
    del files["manifest.json"]
    assert {name: hashlib.sha256(data).hexdigest() for name, data in files.items()} == manifest["files"]
    return manifest["edition"]


@pytest.fixture
def folder(tmp_path):
    files = dict.fromkeys(["guide.html", "parts/a.stl", "parts/old.stl"], b"old")
    OutputFolder(tmp_path, "kit").replace(files, {"generator": MARK, "edition": "old"})
    return tmp_path


@pytest.mark.parametrize("stop_at", range(RENAMES))
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_signal_at_any_rename_leaves_one_whole_kit(folder, number, stop_at):
    run = start(folder, "new", number, stop_at)
    run.communicate()
    assert run.returncode == -number
    assert whole_edition(folder) == ("old" if (number, stop_at) == (signal.SIGKILL, 0) else "new")


@pytest.mark.parametrize("stop_at", range(RENAMES))
def test_when_every_process_is_killed_the_next_reader_mends_the_folder(folder, stop_at):
    start(folder, "new", signal.SIGKILL, stop_at, alone=True).communicate()
    assert read_manifest(folder)["edition"] == whole_edition(folder)


def test_runs_at_once_leave_one_whole_kit(folder):
    runs = [start(folder, edition, alone=True) for edition in ("first", "second", "third")]
    assert [run.communicate()[1] for run in runs] == [b""] * 3
    assert whole_edition(folder) != "old"
