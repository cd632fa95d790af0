"""PDF at true scale, with embedded fonts and text that can be searched."""

import io
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tatami_maker.drawing.fonts import BUILT_IN, is_plain, shape, tidy
from tatami_maker.drawing.model import DIRECTIONS, Box, Drawing, Item, Path, Picture, Style, Text, Window
from tatami_maker.language import current_language
from tatami_maker.support.files import MARK

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

_POINTS_PER_MM = 72 / 25.4
_ARC = 1 - 0.5523  # From a corner to the handles of the Bézier curve that rounds it, in radii.


@cache
def _font_name(face: str) -> str:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    name = f"tatami-{face}"
    pdfmetrics.registerFont(ttfonts.TTFont(name, BUILT_IN[face]))
    return name


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.4g}" for part in bytes.fromhex(colour[1:]))


def _path_operators(path: Path) -> str:
    words = []
    for (x, y), *rest in path.rings:
        words += [f"{x:.3f} {y:.3f} m", *(f"{x:.3f} {y:.3f} l" for x, y in rest)]
        words += ["h"] if path.closed else []
    return " ".join(words)


def _box_operators(box: Box) -> str:
    if not box.radius:
        return f"{box.x:.3f} {box.y:.3f} {box.width:.3f} {box.height:.3f} re"
    left, top, right, bottom = box.bounds
    steps = (0, box.radius * _ARC, box.radius)
    x0, x1, x2, x5, x4, x3 = (f"{x:.3f}" for x in (*(left + s for s in steps), *(right - s for s in steps)))
    y0, y1, y2, y5, y4, y3 = (f"{y:.3f}" for y in (*(top + s for s in steps), *(bottom - s for s in steps)))
    return (
        f"{x2} {y0} m {x3} {y0} l {x4} {y0} {x5} {y1} {x5} {y2} c "
        f"{x5} {y3} l {x5} {y4} {x4} {y5} {x3} {y5} c {x2} {y5} l {x1} {y5} {x0} {y4} {x0} {y3} c "
        f"{x0} {y2} l {x0} {y1} {x1} {y0} {x2} {y0} c h"
    )


def _paint(canvas: "Canvas", operators: str, style: Style, fill_rule: str = "*") -> None:
    """Write the operators directly: a book has a hundred thousand shapes, and reportlab formats slowly."""
    state = f"{_rgb(style.fill)} rg " if style.fill else ""
    if style.stroke:
        dash = " ".join(f"{step:.3f}" for step in style.dash)
        state += f"{_rgb(style.stroke)} RG {style.width:.3f} w [{dash}] 0 d "
    filling = ("B" if style.stroke else "f") + fill_rule
    canvas.addLiteral(f"{state}{operators} {filling if style.fill else 'S' if style.stroke else 'n'}")


@lru_cache(maxsize=4096)
def _runs(face: str, text: str) -> list[tuple[float, str]]:
    """A line's strings, each with its start in ems. A new one starts wherever a pair of letters is kerned.

    Empty if the line is more than one plain glyph after another.
    """
    from reportlab.pdfbase.pdfmetrics import stringWidth

    if not is_plain(face, text):
        return []
    name, glyphs, start, runs = _font_name(face), shape(face, text)[0], 0, []
    for end in range(1, len(glyphs) + 1):
        advance = stringWidth(text[end - 1], name, 1)
        if end == len(glyphs) or abs(glyphs[end].x - glyphs[end - 1].x - advance) > 1e-4:
            runs.append((glyphs[start].x, text[start:end]))
            start = end
    return runs


def _write_text(canvas: "Canvas", item: Text) -> None:
    if not (runs := _runs(item.font.face, item.text)):
        for path in item.paths():
            _paint(canvas, _path_operators(path), path.style, fill_rule="")
        # Outlines cannot be searched or read aloud, so a space stands in for the line's text.
        canvas.addLiteral(f"/Span <</ActualText <FEFF{item.text.encode('utf-16-be').hex()}>>> BDC")
        canvas.addLiteral(_text_operators(canvas, item, "regular", ((0, " "),)))
        canvas.addLiteral("EMC")
        return
    canvas.addLiteral(_text_operators(canvas, item, item.font.face, runs))


def _text_operators(canvas: "Canvas", item: Text, face: str, runs: Iterable[tuple[float, str]]) -> str:
    """Written directly, like a shape's. reportlab still chooses the subset of the font that has each letter."""
    from reportlab.pdfbase.pdfmetrics import getFont

    font, size, (dx, dy) = getFont(_font_name(face)), item.font.size, DIRECTIONS[item.turns]
    words = [f"{_rgb(item.font.colour)} rg BT"]
    for start, letters in runs:
        x, y = item.x + dx * start * size, item.y + dy * start * size
        words.append(f"{dx} {dy} {dy} {-dx} {x:.4f} {y:.4f} Tm")
        for subset, codes in font.splitString(letters, canvas._doc):
            words.append(
                f"{font.getSubsetInternalName(subset, canvas._doc)} {size:.4f} Tf <{codes.hex()}> Tj"
            )
    return " ".join([*words, "ET"])


def _write_items(canvas: "Canvas", items: Iterable[Item]) -> None:
    from reportlab.lib.utils import ImageReader

    for item in items:
        if isinstance(item, Box):
            _paint(canvas, _box_operators(item), item.style)
        elif isinstance(item, Path):
            _paint(canvas, _path_operators(item), item.style)
        elif isinstance(item, Text):
            _write_text(canvas, item)
        else:
            canvas.saveState()
            if isinstance(item, Window):
                canvas.addLiteral(f"{item.x:.3f} {item.y:.3f} {item.width:.3f} {item.height:.3f} re W n")
                _write_items(canvas, item.items)
            elif isinstance(item, Picture):
                canvas.transform(item.width, 0, 0, -item.height, item.x, item.y + item.height)
                canvas.drawImage(ImageReader(io.BytesIO(item.png)), 0, 0, 1, 1, mask="auto")
            canvas.restoreState()


def pdf_bytes(
    pages: Iterable[Drawing], *, title: str = "", note: str = "", bookmarks: Mapping[int, str] | None = None
) -> bytes:
    """A PDF with a page the size of each drawing, which asks its viewer to print without scaling.

    `note` becomes the document's subject. `bookmarks` names pages, counted from 1.
    """
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    file = io.BytesIO()
    font, language = _font_name("regular"), current_language().code
    canvas = Canvas(file, invariant=1, pageCompression=1, initialFontName=font, lang=language)
    canvas.setTitle(tidy(title))
    canvas.setSubject(tidy(note))
    canvas.setAuthor("")
    canvas.setCreator(MARK)
    canvas.setViewerPreference("PrintScaling", "None")
    for number, page in enumerate(pages, 1):
        canvas.setPageSize((page.width * _POINTS_PER_MM, page.height * _POINTS_PER_MM))
        if bookmarks and number in bookmarks:
            canvas.bookmarkPage(f"page{number}")
            canvas.addOutlineEntry(bookmarks[number], f"page{number}")
        scale = _POINTS_PER_MM
        canvas.addLiteral(f"{scale:.8f} 0 0 {-scale:.8f} 0 {page.height * scale:.5f} cm 1 J 1 j")
        _write_items(canvas, page.items)
        canvas.showPage()
    # Spelling binary streams in ASCII takes longer than everything else here.
    spelling, rl_config.useA85 = rl_config.useA85, 0
    try:
        canvas.save()
    finally:
        rl_config.useA85 = spelling
    # The metadata of a long file is far from both ends. A comment here moves no object.
    body, keyword, tail = file.getvalue().rpartition(b"startxref")
    return body + f"% {MARK}\n".encode() + keyword + tail
