import json
from pathlib import Path

import pytest

from tatami_maker.errors import InputError
from tatami_maker.support.files import MARK
from tatami_maker.support.files.folder import OutputFolder
from tatami_maker.support.notices import listening

OLD = {"parts/a.stl": b"old a", "parts/stale.stl": b"old stale", "gone/b.3mf": b"old b"}
NEW = {"parts/a.stl": b"new a", "plates/c.3mf": b"new c"}


def write(folder, files, kind="kit", **options):
    return OutputFolder(folder, kind, **options).replace(files, {"generator": MARK, "kind": kind})


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def test_a_rerun_leaves_what_a_first_run_would(tmp_path):
    write(tmp_path / "used", OLD)
    write(tmp_path / "used", NEW)
    write(tmp_path / "fresh", NEW)
    assert contents(tmp_path / "used") == contents(tmp_path / "fresh")


def test_the_users_own_files_are_kept(tmp_path):
    write(tmp_path, OLD)
    mine = {"notes.txt": b"mine", "gone/b.gcode": b"sliced"}
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    write(tmp_path, NEW)
    assert contents(tmp_path).items() >= (mine | NEW).items()
    assert not (tmp_path / "gone/b.3mf").exists()


@pytest.mark.parametrize("name", ["manifest.json", "plates/c.3mf"])
def test_a_file_of_the_users_that_is_in_the_way_stops_the_run_unless_told(name, tmp_path):
    write(tmp_path, OLD)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("[1, 2]")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="overwrite"):
        write(tmp_path, NEW)
    assert contents(tmp_path) == before
    write(tmp_path, NEW, overwrite=True)
    assert contents(tmp_path).items() >= NEW.items()


@pytest.mark.parametrize(
    "fault, seen", [(KeyboardInterrupt, KeyboardInterrupt), (PermissionError, InputError)]
)
@pytest.mark.parametrize("step", range(7))
def test_a_run_stopped_at_any_rename_leaves_the_earlier_kit_whole(step, fault, seen, tmp_path, monkeypatch):
    write(tmp_path, OLD)
    before, rename, calls = contents(tmp_path), Path.replace, iter(range(100))

    def failing(source, target):
        if next(calls) == step:
            raise fault
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(seen):
        write(tmp_path, NEW)
    assert contents(tmp_path) == before


def test_a_manifest_cannot_have_files_outside_its_folder_removed(tmp_path):
    outside = tmp_path / "outside.stl"
    outside.write_bytes(OLD["parts/a.stl"])
    manifest = write(tmp_path / "kit", OLD)
    manifest["files"] |= dict.fromkeys(["../outside.stl", str(outside)], manifest["files"]["parts/a.stl"])
    (tmp_path / "kit/manifest.json").write_text(json.dumps(manifest))
    write(tmp_path / "kit", NEW)
    assert outside.exists()


def test_a_coupon_does_not_replace_a_kit(tmp_path):
    write(tmp_path, OLD)
    with pytest.raises(InputError, match="holds a kit"):
        write(tmp_path, NEW, kind="coupon")


@pytest.mark.parametrize(
    "name, spare", [("parts/a.stl", "parts/a.kept.stl"), ("manifest.json", "manifest.kept.json")]
)
def test_an_edited_file_is_kept_beside_the_new_one_and_the_user_is_told(name, spare, tmp_path):
    write(tmp_path, OLD)
    edited = (tmp_path / name).read_bytes() + b"\n\n"
    (tmp_path / name).write_bytes(edited)
    notices = []
    with listening(notices.append):
        write(tmp_path, NEW)
        write(tmp_path, OLD)
    assert contents(tmp_path).items() >= (OLD | {spare: edited}).items()
    assert len(notices) == 1 and Path(spare).name in notices[0]


@pytest.mark.parametrize("overwrite", [False, True])
def test_an_edited_file_that_a_rerun_does_not_need_is_renamed_with_a_notice(overwrite, tmp_path):
    write(tmp_path, OLD)
    (tmp_path / "gone/b.3mf").write_bytes(b"edited")
    notices = []
    with listening(notices.append):
        write(tmp_path, NEW, overwrite=overwrite)
    assert contents(tmp_path / "gone") == {"b.kept.3mf": b"edited"}
    assert len(notices) == 1 and "no part of the new kit" in notices[0]


def test_an_unlisted_file_outlasts_the_next_run(tmp_path):
    OutputFolder(tmp_path, "kit").replace(OLD, {"generator": MARK}, unlisted={"record.toml": b"old"})
    write(tmp_path, NEW)
    assert (tmp_path / "record.toml").read_bytes() == b"old"
