"""Measuring, wrapping and outlining text. HarfBuzz places the glyphs, kerning and accents included."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import uharfbuzz as hb

from tatami_maker.errors import InputError

Point = tuple[float, float]
Ring = tuple[Point, ...]

BUILT_IN = {
    face: font_source_sans_pro.font_files_ttf[f"SourceSansPro{suffix}"]
    for face, suffix in {
        "light": "Light",
        "regular": "",
        "italic": "It",
        "semibold": "Semibold",
        "bold": "Bold",
        "black": "Black",
    }.items()
}
_MAX_FONT_BYTES = 100_000_000
_MAX_TEXT = 1000
_MOST_NAMED = 10
_GIVE_A_FONT = "give a .ttf or .otf file"
_GET_A_FONT = (
    "install one, such as Noto from fonts.google.com/noto (on Debian or Ubuntu: apt install fonts-noto-cjk for "
    "Japanese, Chinese and Korean, or fonts-noto-core for other scripts), or leave those characters out"
)
_SPACES = re.compile(r"[^\S\xa0]+")  # A no-break space stays: French has one before a question mark.
_INVISIBLE = ("Cc", "Cf", "Cs")
_JOINERS = "\u200c\u200d"  # Invisible, but they change the letters beside them in some scripts.


class Glyph(NamedTuple):
    """A glyph of a shaped line, and its origin, in ems with y up."""

    face: str
    number: int
    x: float
    y: float


def tidy(text: str) -> str:
    """`text` as one line: accents composed, white space collapsed, control characters dropped."""
    spaced = _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()
    if spaced.isascii() and spaced.isprintable():
        return spaced
    return "".join(
        letter
        for letter in spaced
        if letter in _JOINERS
        or (unicodedata.category(letter) not in _INVISIBLE and letter not in "\ufffe\uffff")
    )


@cache
def _load(face: str) -> hb.Font:
    path = Path(BUILT_IN.get(face, face))
    try:
        with path.open("rb") as file:
            loaded = hb.Face(file.read(_MAX_FONT_BYTES))
    except OSError as error:
        raise InputError(
            f"cannot read the font {face}: {error.strerror}", _GIVE_A_FONT, field="font"
        ) from None
    if not loaded.glyph_count:
        raise InputError(f"{face} is not a font", _GIVE_A_FONT, field="font")
    return hb.Font(loaded)


@cache
def _installed() -> dict[str, hb.Face]:
    """This machine's outline fonts by path, plain sans-serif ones first."""
    from matplotlib.font_manager import findSystemFonts

    def oddness(path: str) -> tuple[bool, bool, str]:
        name = Path(path).name.lower()
        return (
            bool(re.search("bold|ital|obli|mono|cond|light|thin", name)),
            not re.search("sans|goth", name),
            path,
        )

    # A "last resort" font has a box for every character.
    paths = [path for path in sorted(findSystemFonts(), key=oddness) if "lastresort" not in path.lower()]
    faces = {path: hb.Face(hb.Blob.from_file_path(path)) for path in paths}
    return {path: face for path, face in faces.items() if {"glyf", "CFF ", "CFF2"} & set(face.table_tags)}


def _lacks(face: str, letter: str) -> bool:
    return any(glyph.number == 0 for glyph in _shape_run(face, letter)[0])


@lru_cache(maxsize=256)
def _substitutes(letters: frozenset[str]) -> dict[str, str]:
    """An installed font for each of the letters, using few fonts. Refuses letters that no font has."""
    if not letters:
        return {}
    had = {
        path: {letter for letter in letters if ord(letter) in codes}
        for path, codes in ((path, face.unicodes) for path, face in _installed().items())
    }
    best = max(had, key=lambda path: len(had[path]), default="")
    if not had.get(best):
        names = [
            f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})" for c in sorted(letters)[:_MOST_NAMED]
        ]
        more = f" and {len(letters) - _MOST_NAMED} more" if len(letters) > _MOST_NAMED else ""
        raise InputError(f"no installed font has {', '.join(names)}{more}", _GET_A_FONT)
    return dict.fromkeys(had[best], best) | _substitutes(letters - had[best])


def _faces(face: str, text: str) -> Iterator[str]:
    """The face of each character. A space or an accent keeps that of the letter before it, so that a phrase
    written from right to left is shaped as one run.
    """
    substitutes, current = _substitutes(frozenset(c for c in set(text) if _lacks(face, c))), face
    for letter in text:
        if unicodedata.category(letter)[0] not in "ZMC" or _lacks(current, letter):
            current = substitutes.get(letter, face)
        yield current


@lru_cache(maxsize=4096)
def _shape_run(face: str, text: str) -> tuple[tuple[Glyph, ...], float]:
    font, buffer = _load(face), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"liga": face not in BUILT_IN})  # Without ligatures a PDF's text stays searchable.
    em, pen, glyphs = font.face.upem, 0, []
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        glyphs.append(Glyph(face, info.codepoint, (pen + position.x_offset) / em, position.y_offset / em))
        pen += position.x_advance
    return tuple(glyphs), pen / em


@lru_cache(maxsize=4096)
def shape(face: str, text: str) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs of one line and its width, in ems. Characters that `face` lacks come from an installed font."""
    line = _shape_run(face, text)
    if all(glyph.number for glyph in line[0]):
        return line
    glyphs, pen = [], 0.0
    for own, run in groupby(zip(_faces(face, text), text, strict=True), key=lambda pair: pair[0]):
        shaped, width = _shape_run(own, "".join(letter for _, letter in run))
        glyphs += [glyph._replace(x=pen + glyph.x) for glyph in shaped]
        pen += width
    return tuple(glyphs), pen


def is_plain(face: str, text: str) -> bool:
    """Whether each character is one glyph of a built-in face, on the baseline, as a PDF string needs."""
    font, glyphs = _load(face), shape(face, text)[0]
    return face in BUILT_IN and [(glyph.face, glyph.number, glyph.y) for glyph in glyphs] == [
        (face, font.get_nominal_glyph(ord(letter)), 0) for letter in text
    ]


class _Flattener:
    """A pen that turns curves into short lines."""

    def __init__(self, steps: int) -> None:
        self.rings: list[list[Point]] = []
        self._steps = steps

    def moveTo(self, point: Point) -> None:
        self.rings.append([point])

    def lineTo(self, point: Point) -> None:
        self.rings[-1].append(point)

    def curveTo(self, *controls: Point) -> None:
        start, steps = self.rings[-1][-1], self._steps * (len(controls) - 1)
        for step in range(1, steps + 1):
            points = [complex(*point) for point in (start, *controls)]
            while len(points) > 1:
                points = [a + (b - a) * step / steps for a, b in pairwise(points)]
            self.rings[-1].append((points[0].real, points[0].imag))

    qCurveTo = curveTo

    def closePath(self) -> None:
        if self.rings[-1][0] == self.rings[-1][-1]:
            self.rings[-1].pop()


@cache
def glyph_rings(face: str, number: int, steps: int) -> tuple[Ring, ...]:
    """A glyph's contours in ems, y down, with `steps` lines for each curve."""
    font, pen = _load(face), _Flattener(steps)
    font.draw_glyph_with_pen(number, pen)
    em = font.face.upem
    return tuple(tuple((x / em, -y / em) for x, y in ring) for ring in pen.rings if len(ring) > 2)


@dataclass(frozen=True)
class Font:
    """A size in mm to the em, a face and a colour.

    The face is one of `BUILT_IN`, all Source Sans Pro, or the path of a font file.
    """

    size: float = 4.0
    face: str = "regular"
    colour: str = "#000000"

    @property
    def leading(self) -> float:
        """From one baseline to the next."""
        return 1.3 * self.size

    @property
    def cap_height(self) -> float:
        """Height of capitals and, nearly, of digits."""
        return 0.66 * self.size

    @property
    def curve_steps(self) -> int:
        """Lines for each curve of an outline: enough to stay within about 0.02 mm of it."""
        return max(2, round(self.size**0.5))

    def scaled(self, factor: float) -> "Font":
        """The same font at `factor` times the size."""
        return replace(self, size=self.size * factor)

    def width(self, text: str) -> float:
        """Width of `text` on one line."""
        return shape(self.face, tidy(text))[1] * self.size

    def wrap(self, text: str, width: float) -> list[str]:
        """Lines no wider than `width`, broken at spaces, or inside a word that is too long by itself."""
        lines: list[str] = []
        space, filled = shape(self.face, " ")[1] * self.size, math.inf
        for word in filter(None, tidy(text).split(" ")):
            length = shape(self.face, word)[1] * self.size
            if filled + space + length <= width:
                lines[-1] += f" {word}"
                filled += space + length
            else:
                lines += [word] if length <= width else self._broken(word, width)
                filled = self.width(lines[-1])
        return lines

    def _broken(self, word: str, width: float) -> list[str]:
        """A word that is too long for a line, broken after hyphens if that will do, and else anywhere."""
        parts = re.findall(r"[^-]*-|[^-]+", word)
        first, *rest = parts if all(self.width(part) <= width for part in parts) else list(word)
        lines = [first]
        for part in rest:
            if unicodedata.combining(part[0]) or self.width(lines[-1] + part) <= width:
                lines[-1] += part
            else:
                lines.append(part)
        return lines

    def fit(self, text: str, width: float, lines: int = 1, smallest: float = 0.5) -> tuple["Font", list[str]]:
        """Shrink, to no less than `smallest` times the size, until `text` wraps into `lines` lines.

        Text that is still too long takes more lines; none is dropped.
        """
        font = self
        while font.size * 0.95 >= self.size * smallest and (
            font.width(text) > width * lines or len(font.wrap(text, width)) > lines
        ):
            font = font.scaled(0.95)
        return font, font.wrap(text, width)


def title_face(font: str | Path | None) -> str:
    """The face for titles: a user's font file, which is read to check it, or else the built-in bold."""
    face = str(Path(font).absolute()) if font else "bold"
    _load(face)
    return face


def check_text(text: str, face: str, what: str) -> None:
    """Refuse text of absurd length, or with a character that no font has."""
    field = "title" if what == "title" else None
    if len(text) > _MAX_TEXT:
        raise InputError(
            f"the {what} has {len(text)} characters", f"shorten it to {_MAX_TEXT} or fewer", field=field
        )
    try:
        shape(face, tidy(text))
    except InputError as error:
        raise InputError(f"cannot print the {what}: {error.cause}", error.fix, field=field) from None
