"""Paper sizes, and the bar that shows whether a page was printed at true scale."""

from tatami_maker.drawing.fonts import Font
from tatami_maker.drawing.model import Drawing
from tatami_maker.drawing.theme import INK, SOLID
from tatami_maker.errors import InputError, suggest
from tatami_maker.support.options import Option
from tatami_maker.support.units import parse_extent

Size = tuple[float, float]

PAGES = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "a3": (297.0, 420.0),
    "a5": (148.0, 210.0),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
MARGIN = 7.0
"""Left blank round a page: office printers cannot reach the outer quarter inch."""

PAGE = Option(
    "page",
    "text",
    "Paper",
    "a4, letter, a3, a5, legal, tabloid, or a size such as 11x17in.",
    default="a4",
    choices=tuple(PAGES),
)

_SIDES = (130.0, 5000.0)  # The 100 mm bar needs the one, and PDF viewers stop at the other.


def page_size(page: str | Size) -> Size:
    """Width and height in mm of a named size such as `a4`, or of a custom one such as `11x17in`."""
    if isinstance(page, str):
        name = page.strip().lower().removeprefix("us").strip(" -")
        if name not in PAGES and not name[:1].isdigit():
            fix = f"{suggest(name, PAGES)}, or give one as 300x400"
            raise InputError(f"there is no page size {page!r}", fix, field="page")
        page = PAGES.get(name) or parse_extent(page, "the page")
    width, height = page
    if not _SIDES[0] <= min(page) <= max(page) <= _SIDES[1]:
        fault = "too large for a PDF" if max(page) > _SIDES[1] else "too small for the 100 mm bar and margins"
        raise InputError(
            f"a page of {width:g} x {height:g} mm is {fault}",
            f"use sides from {_SIDES[0]:g} to {_SIDES[1]:g} mm, or a name such as a4",
            field="page",
        )
    return width, height


def draw_scale_bar(page: Drawing, x: float, y: float) -> None:
    """A bar exactly 100 mm long, with a tick every 10 mm."""
    page.box(x, y + 1.6, 100, 0.6, SOLID)
    for step in range(11):
        top = y if step % 5 == 0 else y + 0.8
        page.box(x + min(max(10 * step - 0.1, 0), 99.8), top, 0.2, y + 1.6 - top, SOLID)
    page.text(x + 101.5, y + 2.2, "100 mm", Font(3, "bold", INK))
