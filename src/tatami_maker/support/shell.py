"""Writing a whole `tatami` command line, for a user to paste into sh or cmd.exe."""

import os
import re
import shlex
from pathlib import PurePath

_BARE = re.compile(r"[\w@+=:,./-]+")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`!]|\\(?=[\\"]|$)')  # To sh, but not to cmd.exe.


def _quote(word: str) -> str:
    """Double quotes are the only kind that both shells strip. The few words that they cannot protect in sh
    are written for this machine's shell.
    """
    if _BARE.fullmatch(word):
        return word
    if os.name != "nt" and _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return shlex.quote(word)
    return '"' + word.replace('"', r"\"") + '"'


def _word(value: object) -> str:
    if isinstance(value, PurePath):
        path = value.as_posix()
        return f"./{path}" if path.startswith("-") else path
    if isinstance(value, tuple):
        return ("," if isinstance(value[0], str) else "x").join(map(_word, value))
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def command_line(*words: object, **flags: object) -> str:
    """`tatami`, some words, and a flag for each keyword.

    >>> command_line("kit", Path("my kit.toml"), board=(8, 8), frame=False, set=["pitch=25"], o="big")
    'tatami kit "my kit.toml" --board 8x8 --no-frame --set pitch=25 -o big'

    None and () leave a word or a flag out. True gives `--flag` and False `--no-flag`. A list repeats its flag.
    A tuple of numbers is a size, and a tuple of words is joined with commas.
    """
    line = [_word(word) for word in words if word is not None]
    for name, value in flags.items():
        flag = f"-{name}" if len(name) == 1 else "--" + name.replace("_", "-")
        if isinstance(value, bool):
            line.append(flag if value else f"--no-{flag[2:]}")
        elif value not in (None, ()):
            for each in value if isinstance(value, list) else [value]:
                line += [flag, _word(each)]
    return " ".join(["tatami", *map(_quote, line)])
