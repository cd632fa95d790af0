"""A page of a book or a worksheet: margins, type, running heads, and setting blocks in rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from tatami_maker.drawing.fonts import Font
from tatami_maker.drawing.model import Anchor, Drawing, Style, Text
from tatami_maker.drawing.theme import ACCENT, HAIRLINE, INK, LEAST_TYPE, SOFT
from tatami_maker.errors import InputError

TEXT = Font(3.9, "regular", INK)
CAPTION = Font(3.2, "regular", INK)
NOTE = Font(LEAST_TYPE, "regular", SOFT)
SUBHEAD = Font(5, "bold", ACCENT)
HEAD = Font(10, "bold", INK)
GUTTER = 8.0
ROW_GAP = 6.0

_SMALLEST_PAGE = (166.0, 235.0)  # That the layouts fit; a smaller one is scaled down from it.
_LARGEST_PAGE = (216.0, 297.0)  # A page larger than this both ways is scaled up from it.
_LARGE_PRINT_PAGE = (145.0, 205.0)  # Scaled up to A4, its text is 16 pt.
_SIDE = 18.0  # Wide enough for a binding or a hole punch.
_NARROW_SIDE = 14.0
_ASIDE = Font(4.2, "semibold", SOFT)
_TOP = 18.0
_FOOT = 20.0
_HEAD_ROOM = 17.0
_MOST_ROW_GAP = 24.0
# Extra room at the spine, in mm. With `_NARROW_SIDE` it meets Amazon KDP's minimum at every thickness: 0.5 in from
# 151 pages, 0.625 in from 301, 0.75 in from 501 and 0.875 in from 701 to 828.
_SPINE_PER_PAGE = 0.015
_MOST_SPINE = 12.5
_OUTER_SLACK = 4.0  # How much of that the outer margin can give up. For more, the page shrinks a little.
_TITLE_LEADING = 1.15
_WORD = re.compile(r"[^\s\u0e00-\uffff-]+")  # Of a script that parts its words with spaces.

_Row = tuple[float, list[Drawing]]  # Its height, and its blocks.


def title_box(text: str, font: Font, width: float, height: float, anchor: Anchor = "start") -> Drawing:
    """A title in a place of `width` x `height`, as a drawing only as high as its lines.

    It shrinks a little to stay on one line, and otherwise wraps at the largest size that fits. A title that would
    need type under `LEAST_TYPE` is refused.
    """
    sizes = [font.size * 0.95**step for step in range(60) if font.size * 0.95**step > LEAST_TYPE]
    fonts = [replace(font, size=size) for size in (*sizes, min(font.size, LEAST_TYPE))]
    on_one_line = [one for one in fonts if one.size >= 0.7 * font.size and one.width(text) <= width]
    for one in (*on_one_line, *fonts):
        lines, leading = one.wrap(text, width), _TITLE_LEADING * one.size
        # A word is broken only in the smallest type, or in a script that has no spaces.
        whole = one is fonts[-1] or all(one.width(word) <= width for word in _WORD.findall(text))
        if whole and len(lines) * leading <= height:
            box = Drawing(width, len(lines) * leading)
            x = {"start": 0, "middle": width / 2, "end": width}[anchor]
            for number, line in enumerate(lines):
                box.text(x, number * leading + 0.88 * one.size, line, one, anchor)
            return box
    fitting = len(" ".join(lines[: int(height / leading)]))
    raise InputError(
        f"the title “{text[:30]}…” is too long for its place",
        f"shorten it to about {fitting} characters",
        field="title",
    )


@dataclass(frozen=True)
class PageLayout:
    """The size at which pages are laid out, and the `scale` from that to the paper."""

    width: float
    height: float
    scale: float

    top = _TOP

    @classmethod
    def for_paper(cls, size: tuple[float, float], *, large_print: bool = False) -> "PageLayout":
        pages = _SMALLEST_PAGE, _LARGEST_PAGE, _LARGE_PRINT_PAGE
        down, up, large = (min(size[0] / width, size[1] / height) for width, height in pages)
        scale = large if large_print else min(down, max(1.0, up))
        return cls(size[0] / scale, size[1] / scale, scale)

    @property
    def is_narrow(self) -> bool:
        """Whether it is a pocket book's page, with less room than A4."""
        return self.width < 200

    @property
    def left(self) -> float:
        return _NARROW_SIDE if self.is_narrow else _SIDE

    @property
    def text_width(self) -> float:
        """The width between the margins."""
        return self.width - 2 * self.left

    @property
    def bottom(self) -> float:
        return self.height - _FOOT

    @property
    def text_height(self) -> float:
        """The height left for blocks on a page with a heading."""
        return self.bottom - _TOP - _HEAD_ROOM

    def column(self, count: int, span: int = 1) -> float:
        """The width of `span` out of `count` columns."""
        return (self.text_width + GUTTER) * span / count - GUTTER

    def page(self, heading: str = "", aside: str = "") -> tuple[Drawing, float]:
        """A new page, and the y at which its content starts."""
        page = Drawing(self.width, self.height)
        if not heading:
            return page, _TOP
        baseline, room = _TOP + HEAD.cap_height, self.text_width - _ASIDE.width(aside) - 4
        box = title_box(heading, HEAD, room, _HEAD_ROOM - 2)
        page.place(box, self.left, baseline - cast(Text, box.items[-1]).y)
        page.text(self.width - self.left, baseline, aside, _ASIDE, "end")
        page.line(
            [(self.left, _TOP + 10.5), (self.width - self.left, _TOP + 10.5)], Style(stroke=ACCENT, width=0.6)
        )
        return page, _TOP + _HEAD_ROOM

    def finished(self, page: Drawing, number: int, footer: str, bound: int = 0) -> Drawing:
        """The page at the paper's size. With a `footer`, that and the number stand at its outer foot.

        In a book of `bound` pages it stands away from the spine, the farther the thicker the book is.
        """
        if footer:
            y, right = self.height - 11, self.width - self.left
            page.line([(self.left, y - 4.5), (right, y - 4.5)], HAIRLINE)
            odd = number % 2
            page.text(
                right if odd else self.left, y, str(number), Font(3.6, "bold", INK), "end" if odd else "start"
            )
            page.text(
                self.left if odd else right, y, footer, Font(3, "regular", SOFT), "start" if odd else "end"
            )
        if self.scale == 1 and not bound:
            return page
        paper = Drawing(self.width * self.scale, self.height * self.scale)
        spine, side = min(_MOST_SPINE, _SPINE_PER_PAGE * bound), self.left * self.scale
        inner, outer = side + spine, side - min(spine, _OUTER_SLACK)
        scale = self.scale - max(0, spine - _OUTER_SLACK) / self.text_width
        x = (inner if number % 2 else outer) - self.left * scale
        paper.place(page, x, (paper.height - self.height * scale) / 2, scale)
        return paper

    def paragraph(self, text: str, font: Font = TEXT) -> Drawing:
        """A paragraph as a block the width of the page."""
        block = Drawing(self.text_width, 0)
        block.height = block.paragraph(0, -1, self.text_width, text, font)
        return block

    def _rows(self, blocks: Sequence[Drawing]) -> Iterator[list[Drawing]]:
        row: list[Drawing] = []
        for block in blocks:
            if row and sum(other.width + GUTTER for other in row) + block.width > self.text_width + 0.01:
                yield row
                row = []
            row.append(block)
        if row:
            yield row

    def _paginated(self, rows: Sequence[_Row], share: float) -> list[list[_Row]]:
        """The rows on pages, of which each is filled to at most `share` of its height."""
        pages: list[list[_Row]] = [[]]
        room = self.text_height * share
        for height, row in rows:
            if pages[-1] and height > room:
                pages.append([])
                room = (self.bottom - _TOP) * share
            pages[-1].append((height, row))
            room -= height + ROW_GAP
        return pages

    def flow(self, blocks: Sequence[Drawing], heading: str, aside: str = "") -> list[Drawing]:
        """Pages of blocks in reading order, as few as possible and evenly filled. The first has the heading."""
        rows = [(max(block.height for block in row), row) for row in self._rows(blocks)]
        fewest = len(self._paginated(rows, 1))
        attempts = (self._paginated(rows, percent / 100) for percent in range(40, 101, 2))
        filled = next(pages for pages in attempts if len(pages) == fewest)
        pages: list[Drawing] = []
        for rows in filled:
            page, y = self.page("" if pages else heading, aside)
            spare = self.bottom - y - sum(height for height, _ in rows)
            gap = min(_MOST_ROW_GAP, spare / max(1, len(rows) - 1))
            for height, row in rows:
                x = self.left
                for block in row:
                    page.place(block, x, y)
                    x += block.width + GUTTER
                y += height + min(
                    gap, max(ROW_GAP, height / 2)
                )  # A line or two of text stays near what follows.
            pages.append(page)
        return pages
