"""Reading text and TOML as people save and type them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.support.files.transaction import settle

MAX_BYTES = 1_000_000

# The TOML parser's time and memory grow with the square of a key's parts. The first pattern is a key of
# over 8 parts; the second is any chain of more parts than the widest drawing has.
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,99}+"|'[^'\n]{0,99}+')[ \t]*+"""
_LONG_KEY = rf"(?<![\w.-])(?:(?:{_PART}\.[ \t]*+){{8,249}}+{_PART}[=\]]|(?:{_PART}\.[ \t]*+){{250}})"


def read_text(path: str | Path, limit: int = MAX_BYTES) -> str:
    """The text of a UTF-8 or UTF-16 file, with `\\n` line ends and no BOM."""
    try:
        settle(Path(path).parent)
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", "check the name and the folder") from None
    return decode_text(data, str(path), limit)


def decode_text(data: bytes, source: str, limit: int = MAX_BYTES) -> str:
    """The text in a file's bytes. `source` is what an error calls the file."""
    if len(data) > limit:
        raise InputError(
            f"{source} is past the limit of {limit / 1e6:g} MB", "check that it is the right file"
        )
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: this is not UTF-8 text", "save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{source} is not a text file", "save it as plain text in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").lstrip("\ufeff")


def _fold_keys(table: dict[str, Any], source: str) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name in folded:
            raise InputError(f"{source} has the key {name} twice, in different letter case", "keep one")
        folded[name] = _fold_keys(value, source) if isinstance(value, dict) else value
    return folded


def _rewritings(line: str) -> Iterator[str]:
    """What the writer of a line that is not TOML may have meant, the likeliest first."""
    pair = re.fullmatch(r"([\w. -]+?)\s*[=:]\s*([^=]+?)(\s+#.*)?", line)
    if pair is None:
        if not re.search(r"[=\[\]]", line):
            yield f"# {line}"
        return
    key, value = pair[1].replace(" ", "_"), re.sub("[“”„«»]", '"', pair[2]).rstrip(",;")
    decimal = re.sub(r"^([+-]?)(\d*)[.,](\d+)", lambda parts: f"{parts[1]}{parts[2] or 0}.{parts[3]}", value)
    yield f"{key} = {decimal}"
    yield f"{key} = {value.lower()}"
    if not value.startswith(("[", "{", '"""')):
        yield '{} = "{}"'.format(key, decimal.strip("\"'‘’"))


def _is_toml(text: str) -> bool:
    import tomllib

    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _syntax_error(text: str, source: str, error: Exception) -> InputError:
    lines = text.rstrip().split("\n")
    located = re.search(r"line (\d+)", str(error))
    number = min(int(located[1]), len(lines)) if located else len(lines)
    line = lines[number - 1].strip()
    if re.match("Cannot (overwrite|declare)", str(error)):
        return InputError(f"{source}, line {number}: {line[:80]} sets something twice", "keep one of the two")
    if len(line) <= 200 and not _is_toml(line) and _is_toml("\n".join(lines[: number - 1])):
        for mended in filter(_is_toml, _rewritings(line)):
            return InputError(f"{source}, line {number}: {line} is not valid TOML", f"write {mended}")
    return InputError(
        f"{source} is not valid TOML: {error}", 'write key = value, with text in straight quotes: "text"'
    )


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """The TOML table in `text`, with lower-case keys. `source` is what an error calls the text."""
    import tomllib  # Many commands read no TOML.

    if long_key := re.search(_LONG_KEY, text):
        number = text.count("\n", 0, long_key.start()) + 1
        raise InputError(f"{source}, line {number}: a key has over 8 parts", "use keys such as ball.diameter")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _syntax_error(text, source, error) from None
    return _fold_keys(table, source)


def read_toml(path: str | Path) -> dict[str, Any]:
    """The TOML table in a file, with lower-case keys."""
    return parse_toml(read_text(path), str(path))
