"""A puzzle's id, which records its recipe and the number of its candidate.

An id reads `game-size[-region][-grade][-options]-code`, such as `tomoku-5x12-hard-78qj2502`. The code is two check
digits, then the number in six or more letters and digits. The number picks one candidate, so remaking a puzzle
takes one try however many its generation took.

The check is ISO 7064's MOD 97-10 over every character, which catches any one mistyped character and any swap of
two neighbours. Release 0.1 wrote the number alone, in at most six characters. No one slip turns a code into such a
number: a dash in its middle would leave a part that starts with a digit, which no id has there.

In a game that has impossible puzzles, an `a` or a `b` stands before the number. It says whether the puzzle is
impossible, scrambled so that a player cannot tell. Release 0.1 wrote `-unsolvable` among the options instead.
"""

import base64
import re
import zlib
from dataclasses import replace
from typing import NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid, rectangle
from tatami_maker.puzzles.puzzle import ALL_GAMES, DIFFICULTIES
from tatami_maker.puzzles.recipe import COUNTS, MAX_SIDE, SWITCHES, Recipe
from tatami_maker.support.units import parse_size

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_MODULUS = 97
_NUMBER_WIDTH = 6
_EXAMPLE = "tomoku-5x12-hard-78qj2502"
_ID = re.compile(
    r"(?P<game>[a-z-]+)-(?P<size>[0-9]+x[0-9]+)(?:-r(?P<region>[a-z2-7]+))?"
    rf"(?:-(?P<difficulty>{'|'.join(DIFFICULTIES)}))?"
    + "".join(f"(?P<{name}>-{name})?" for name in SWITCHES)
    + "".join(f"(?:-{letter}(?P<{name}>[0-9]{{1,3}}))?" for name, letter in COUNTS.items())
    + r"-(?!(?:easy|medium|hard)$)(?P<code>[0-9a-z]{1,400})"
)


class Identity(NamedTuple):
    """What an id records, and the id as it is properly spelt."""

    recipe: Recipe
    number: int
    id: str


def _base36(number: int) -> str:
    rest, digit = divmod(number, 36)
    return (_base36(rest) if rest else "") + _DIGITS[digit]


def _pack(region: Grid) -> str:
    gaps = int("".join(region)[::-1].replace(".", "0").replace("#", "1"), 2)
    return (
        base64.b32encode(gaps.to_bytes((gaps.bit_length() + 7) // 8, "little")).decode().rstrip("=").lower()
    )


def _unpack(code: str, rows: int, columns: int) -> Grid:
    gaps = int.from_bytes(base64.b32decode(code.upper() + "=" * (-len(code) % 8)), "little")
    return tuple(
        "".join(".#"[gaps >> row * columns + at & 1] for at in range(columns)) for row in range(rows)
    )


def _stem(recipe: Recipe) -> str:
    words = [recipe.game, recipe.size, recipe.is_drawn and "r" + _pack(recipe.region), recipe.difficulty]
    words += [name for name in SWITCHES if getattr(recipe, name)]
    words += [f"{COUNTS[name]}{number}" for name, number in recipe.counts.items()]
    return "-".join(word for word in words if word)


def _remainder(text: str) -> int:
    remainder = 0
    for letter in text:
        remainder = (10 * remainder + f"{_DIGITS}-".index(letter)) % _MODULUS
    return remainder


def unchecked_id(recipe: Recipe, number: int) -> str:
    """The id as release 0.1 wrote it."""
    return f"{_stem(recipe)}-{_base36(number)}"


def make_id(recipe: Recipe, number: int) -> str:
    """The id of one candidate."""
    stem, digits = _stem(replace(recipe, unsolvable=False)), _base36(number).zfill(_NUMBER_WIDTH)
    if ALL_GAMES[recipe.game].may_be_impossible:
        digits = "ab"[zlib.crc32(f"{stem}-{digits}".encode()) % 2 ^ recipe.unsolvable] + digits
    check = (1 - _remainder(f"{stem}-00{digits}")) * pow(10, -len(digits), _MODULUS) % _MODULUS
    return f"{stem}-{check:02}{digits}"


def _match(text: str) -> re.Match[str] | None:
    match = _ID.fullmatch(text.strip().lower().replace("×", "x"))
    return match if match and match["game"] in ALL_GAMES else None


def is_id(text: str) -> bool:
    """Whether some text has the form of an id."""
    return bool(_match(text))


def parse_id(text: str) -> Identity:
    """What an id records."""
    refusal = InputError(f"{text!r} is not a puzzle's id", f"copy the whole id, such as {_EXAMPLE}")
    match = _match(text)
    if not match:
        raise refusal
    code = match["code"]
    is_checked = len(code) > _NUMBER_WIDTH or bool(match["own"])
    if is_checked and (len(code) < _NUMBER_WIDTH + 2 or not code[:2].isdigit() or _remainder(match[0]) != 1):
        raise InputError(f"the id {text!r} has a typing slip", "compare it with the sheet, letter by letter")
    rows, columns = parse_size(match["size"], "the id's size", MAX_SIDE)
    try:
        region = _unpack(match["region"], rows, columns) if match["region"] else rectangle(rows, columns)
    except ValueError:
        raise refusal from None
    options: dict = {name: bool(match[name]) for name in SWITCHES}
    options |= {name: int(match[name]) for name in COUNTS if match[name]}
    recipe = Recipe(match["game"], region, match["difficulty"], **options)
    ALL_GAMES[recipe.game].check_recipe(recipe)
    if not is_checked:
        return Identity(recipe, int(code, 36), unchecked_id(recipe, int(code, 36)))
    if ALL_GAMES[recipe.game].may_be_impossible and len(code) > _NUMBER_WIDTH + 2:
        number = int(code[3:], 36)
        return Identity(replace(recipe, unsolvable=make_id(recipe, number) != match[0]), number, match[0])
    return Identity(recipe, int(code[2:], 36), match[0])


def discreet_id(text: str) -> str:
    """An id of release 0.1 respelt so that it does not say whether its puzzle is impossible; other text as it is."""
    try:
        recipe, number, _ = parse_id(text)
    except InputError:
        return text
    return make_id(recipe, number) if ALL_GAMES[recipe.game].may_be_impossible else text
