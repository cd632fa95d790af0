import pytest

from tatami_maker.errors import InputError
from tatami_maker.support import files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "a.toml"
    path.write_bytes('Title = "café"\n[BALL]\nDiameter = 8\n'.replace("\n", newline).encode(encoding))
    assert files.read_toml(path) == {"title": "café", "ball": {"diameter": 8}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"PK\3\4\0\0\0\0", "not a text file"),
        (b"pitch = = 3", "line 1"),
        (b"pitch = 1\nPitch = 2", "twice"),
    ],
    ids=["huge", "binary", "syntax", "doubled"],
)
def test_unreadable_files_name_the_cause(tmp_path, data, cause):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        files.read_toml(tmp_path / "a.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        ".",
        "^^\nvv\n",
        ".,.,#\n.,.,.\n",
        "\t.\n.\t\n",
        (".#" * 20 + "\n") * 30,
        "Élève\n..#\n...\n",
        "Über\n..#\n...\n",
        "·×·\n···\n",
        "Tom’s “yard” – 5×5\n..\n",
    ],
    ids=range(9),
)
def test_a_drawing_is_not_taken_for_noise_or_for_another_script(text, encoding):
    assert files.decode_text(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    "title", ["Татами для второго класса", "Ελληνικά", "畳のパズル", "Двор", "Jäääär", "Größe äöüß", "Ã©"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_any_script_is_read_from_unicode(title, encoding):
    text = f"{title}\n..#\n...\n"
    assert files.decode_text(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize("title, encoding", [("Двор", "cp1251"), ("Ελληνικά", "cp1253"), ("café", "cp1252")])
def test_a_code_page_is_refused_with_its_line_and_not_garbled(title, encoding):
    with pytest.raises(InputError, match="line 2: this is not UTF-8"):
        files.decode_text(f'\ntitle = "{title}"'.encode(encoding), "a.toml")


@pytest.mark.parametrize(
    "typed, mended",
    [
        ("diameter = 7,9", "diameter = 7.9"),
        ("diameter = 8mm", 'diameter = "8mm"'),
        ("diameter = 7,9 mm  # measured", 'diameter = "7.9 mm"'),
        ("diameter = .5", "diameter = 0.5"),
        ("diameter: 8", "diameter = 8"),
        ("game = Tomoku", 'game = "Tomoku"'),
        ("title = “My yard”", 'title = "My yard"'),
        ("My own design", "# My own design"),
    ],
)
@pytest.mark.parametrize("end", ["", "\n", "\ndensity = 7\n"])
def test_a_mistyped_line_is_shown_as_it_should_be(typed, mended, end):
    with pytest.raises(InputError, match="line 2") as refusal:
        files.parse_toml(f"[ball]\n{typed}{end}", "a.toml")
    assert refusal.value.fix == f"write {mended}"


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "{}", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a"', " a "])
def test_a_key_of_thousands_of_parts_is_refused_unparsed(line, part):
    with pytest.raises(InputError, match="over 8 parts"):
        files.parse_toml(line.format(".".join([part] * 20_000)), "a.toml")


def test_a_wide_drawing_is_not_taken_for_a_long_key():
    row = "o." * 100
    assert files.parse_toml(f'board = ["{row}", "{row}"]', "a.toml") == {"board": [row, row]}
