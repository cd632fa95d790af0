"""Numbers, lengths and sizes as people type them."""

import math
import re
import unicodedata

from tatami_maker.errors import InputError

_MM_PER_UNIT = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_UNIT = re.compile(r'(.*?)\s*(mm|cm|inches|inch|in|"|)')
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_FRACTION = re.compile(r"(?:(\d{1,6})[ -]+)?(\d{1,6})\s*/\s*(\d{1,6})")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_BY = re.compile(r"\s*(?:[x×✕*]|by)\s*")


def _plain(value: object) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅛-⅞])", " ", str(value).replace("″", '"').replace("”", '"'))
    return unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("−", "-").strip().lower()


def _number(text: str, name: str) -> float | None:
    if fraction := _FRACTION.fullmatch(text):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        return whole + top / bottom if bottom else None
    if _THOUSANDS.fullmatch(text):
        raise InputError(
            f"{name} {text} can be read two ways",
            f"write {text.replace(',', '.')} or {text.replace(',', '')}",
        )
    if not _DECIMAL.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def parse_number(value: object, name: str) -> float:
    """A finite number from `0.25`, `"0,25"` or `"1/4"`. `name` is what an error calls it."""
    number = _number(_plain(value), name)
    if number is None:
        raise InputError(f"{name} is {value!r}, which is not a finite number", "write one such as 0.25")
    return number


def parse_length(value: object, name: str) -> float:
    """Millimetres from `25`, `"25mm"`, `"7,94"`, `"2.5 cm"` or `"5/16in"`."""
    match = _UNIT.fullmatch(_plain(value))
    number = _number(match[1], name) if match else None
    if match is None or number is None:
        raise InputError(
            f"{name} is {value!r}, which is not a length", "write one such as 25, 25mm or 5/16in"
        )
    return round(number * _MM_PER_UNIT[match[2]], 9)


def parse_size(value: str, name: str = "size", limit: int | None = None) -> tuple[int, int]:
    """Rows and columns from `8x8`, `8X8` or `8 × 8`, each from 1 to `limit`."""
    sides = _BY.split(_plain(value))
    if len(sides) != 2 or not all(re.fullmatch(r"[0-9]{1,9}", side) for side in sides):
        raise InputError(f"{name} is {value!r}", "write it as rows x columns, such as 5x12")
    rows, columns = map(int, sides)
    if min(rows, columns) < 1:
        raise InputError(f"{name} {rows}x{columns} is empty", "each side must be at least 1")
    if limit is not None and max(rows, columns) > limit:
        raise InputError(f"{name} {rows}x{columns} is past the limit", f"use at most {limit}x{limit}")
    return rows, columns


def parse_extent(value: str, name: str) -> tuple[float, float]:
    """Width and depth in mm from `180x180`, `180 × 180 mm` or `8.5x11in`."""
    sides = [_UNIT.fullmatch(side) for side in _BY.split(_plain(value))]
    if len(sides) != 2 or not sides[0] or not sides[1]:
        raise InputError(f"{name} is {value!r}", "write it as width x depth in mm, such as 180x180")
    width = parse_length(sides[0][1] + (sides[0][2] or sides[1][2]), f"{name} width")
    depth = parse_length(sides[1][0], f"{name} depth")
    if min(width, depth) <= 0:
        raise InputError(f"{name} is {value!r}", "both sides must be more than 0 mm")
    return width, depth
