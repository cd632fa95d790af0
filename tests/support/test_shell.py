import subprocess
from pathlib import Path, PureWindowsPath

import pytest

from tatami_maker.support.shell import command_line


def as_sh_reads(line):
    script = f"tatami() {{ printf '%s\\0' \"$@\"; }}; {line}"
    return (
        subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout.decode().split("\0")[:-1]
    )


@pytest.mark.parametrize(
    "word",
    ["my kit", "Zoë's", "a&b", "(1)", "*", "", 'say "hi"', "$HOME", "`x`", "a\\b", "end\\", '\\"', "~", "#1"],
)
def test_sh_reads_each_word_back(word):
    assert as_sh_reads(command_line("kit", word, o=word)) == ["kit", word, "-o", word]


@pytest.mark.parametrize("word", ["my kit", "Zoë's kit", "a & b", "kit (2)/x y"])
def test_a_word_is_quoted_as_windows_quotes_it(word):
    assert command_line("kit", word) == subprocess.list2cmdline(["tatami", "kit", word])


def test_values_are_written_as_users_type_them():
    line = command_line(
        "kit",
        None,
        Path("-a.toml"),
        board=(5, 12),
        bed=(250.0, 210.5),
        colours=("vertical", "given"),
        module=None,
        mask=(),
        frame=False,
        box=True,
        seed=0,
        two_tone="pause",
        set=["a=1", "b=2"],
        o=PureWindowsPath(r"C:\kits\big"),
    )
    assert line == (
        "tatami kit ./-a.toml --board 5x12 --bed 250x210.5 --colours vertical,given --no-frame --box --seed 0 "
        "--two-tone pause --set a=1 --set b=2 -o C:/kits/big"
    )
