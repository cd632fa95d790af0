from pathlib import Path

import pytest

from tatami_maker.errors import InputError
from tatami_maker.support import files
from tatami_maker.support.notices import listening


def ours(text):
    return f"# {files.MARK}\n{text}\n"


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture
def notices():
    heard = []
    with listening(heard.append):
        yield heard


def test_only_our_own_files_are_replaced_unasked(tmp_path):
    path = files.write_file(tmp_path / "new" / "a.txt", f"# {files.MARK}")
    files.write_file(path, "the user's")
    with pytest.raises(InputError, match="overwrite"):
        files.write_file(path, "lost")
    assert path.read_text() == "the user's"
    files.write_file(path, "asked for", overwrite=True)
    assert path.read_text() == "asked for"


def test_a_full_disk_leaves_every_earlier_file_whole(tmp_path, monkeypatch):
    paths = [files.write_file(tmp_path / name, files.MARK) for name in "ab"]
    real = Path.write_bytes

    def fill_up(path, data):
        real(path, data[:1])
        if data == b"second":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match="the disk is full"):
        files.write_files(dict(zip(paths, ["first", "second"], strict=True)))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys("ab", files.MARK)


def test_a_file_in_the_way_of_a_folder_is_named(tmp_path):
    (tmp_path / "a").write_text("x")
    with pytest.raises(InputError, match="is not a folder"):
        files.write_file(tmp_path / "a" / "b" / "c.txt", "x")


def test_an_untouched_file_is_replaced_without_a_word(tmp_path, notices):
    for text in ("first", "second"):
        files.write_file(tmp_path / "a.toml", ours(text), kind="puzzle")
    assert (texts(tmp_path), notices) == ({"a.toml": ours("second")}, [])


def test_each_edited_version_is_kept_under_its_own_name(tmp_path, notices):
    for note in ("one", "two"):
        (tmp_path / "a.toml").write_text(ours(f"note {note}"))
        files.write_file(tmp_path / "a.toml", ours("new"))
    assert texts(tmp_path) == {
        "a.toml": ours("new"),
        "a.kept.toml": ours("note one"),
        "a.kept-2.toml": ours("note two"),
    }
    assert "a.kept-2.toml" in notices[1]


def test_a_puzzle_does_not_take_the_place_of_a_design(tmp_path, notices):
    files.write_file(tmp_path / "my.toml", ours("pitch"), kind="design")
    files.write_file(tmp_path / "my.toml", ours("game"), kind="puzzle")
    assert texts(tmp_path) == {"my.toml": ours("game"), "my.kept.toml": ours("pitch")}
    assert "design" in notices[0]


def test_with_nowhere_to_keep_records_nothing_is_lost(tmp_path, notices, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", "/dev/null/state")
    for text in ("first", "first", "second"):
        files.write_file(tmp_path / "a.toml", ours(text))
    assert ours("second") == texts(tmp_path)["a.toml"]
    assert len(texts(tmp_path)) == 1 + len(notices)


def test_leftovers_go_if_untouched_move_aside_if_edited_and_stay_if_not_ours(tmp_path, notices):
    plain, edited, foreign = stale = [tmp_path / f"{name}.svg" for name in ("plain", "edited", "foreign")]
    files.write_files({plain: ours("1"), edited: ours("2")})
    edited.write_text(ours("2, with a note"))
    foreign.write_text("mine")
    files.write_files({tmp_path / "a.svg": ours("3")}, stale=[*stale, tmp_path / "absent.svg"])
    assert texts(tmp_path) == {
        "a.svg": ours("3"),
        "edited.kept.svg": ours("2, with a note"),
        "foreign.svg": "mine",
    }


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_a_link_and_its_target_is_updated(tmp_path, exists):
    target, link = tmp_path / "elsewhere" / "real.toml", tmp_path / "link.toml"
    if exists:
        files.write_file(target, ours("old"))
    link.symlink_to(target)
    files.write_file(link, ours("new"))
    assert link.is_symlink()
    assert texts(target.parent) == {"real.toml": ours("new")}


def test_a_written_file_has_the_permissions_of_any_new_file(tmp_path):
    (tmp_path / "plain").touch()
    written = files.write_file(tmp_path / "a.toml", ours(""))
    assert written.stat().st_mode == (tmp_path / "plain").stat().st_mode
