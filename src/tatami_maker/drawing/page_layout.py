"""A page of a book or a worksheet: margins, type, running heads, and setting blocks in rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tatami_maker.drawing.fonts import Font
from tatami_maker.drawing.model import Anchor, Drawing, Style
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
_SIDE = 18.0  # Wide enough for a binding or a hole punch.
_NARROW_SIDE = 14.0
_ASIDE = Font(4.2, "semibold", SOFT)
_TOP = 18.0
_FOOT = 20.0
_HEAD_ROOM = 17.0
_MOST_ROW_GAP = 24.0
_TITLE_LEADING = 1.15
_WORD = re.compile(r"[^\s\u0e00-\uffff-]+")  # Of a script that parts its words with spaces.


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
    def for_paper(cls, size: tuple[float, float]) -> "PageLayout":
        down, up = (
            min(size[0] / width, size[1] / height) for width, height in (_SMALLEST_PAGE, _LARGEST_PAGE)
        )
        scale = min(down, max(1.0, up))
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
        room = self.text_width - _ASIDE.width(aside) - 4
        font = HEAD.scaled(min(1.0, room / HEAD.width(heading)))
        page.text(self.left, _TOP + HEAD.cap_height, heading, font)
        page.text(self.width - self.left, _TOP + HEAD.cap_height, aside, _ASIDE, "end")
        page.line(
            [(self.left, _TOP + 10.5), (self.width - self.left, _TOP + 10.5)], Style(stroke=ACCENT, width=0.6)
        )
        return page, _TOP + _HEAD_ROOM

    def finished(self, page: Drawing, number: int, footer: str) -> Drawing:
        """The page at the paper's size. With a `footer`, that and the number stand at its outer foot."""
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
        if self.scale == 1:
            return page
        paper = Drawing(self.width * self.scale, self.height * self.scale)
        paper.place(page, scale=self.scale)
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

    def flow(self, blocks: Sequence[Drawing], heading: str, aside: str = "") -> list[Drawing]:
        """Pages of blocks in reading order, with the rows spread down each page. The first has the heading."""
        filled: list[list[tuple[float, list[Drawing]]]] = [[]]
        room = self.text_height
        for row in self._rows(blocks):
            height = max(block.height for block in row)
            if filled[-1] and height > room:
                filled.append([])
                room = self.bottom - _TOP
            filled[-1].append((height, row))
            room -= height + ROW_GAP
        pages: list[Drawing] = []
        for rows in filled:
            page, y = self.page("" if pages else heading, aside)
            spare = self.bottom - y - sum(height for height, _ in rows)
            is_last = len(pages) + 1 == len(filled)
            gap = min(_MOST_ROW_GAP / (2 if is_last else 1), spare / max(1, len(rows) - 1))
            for height, row in rows:
                x = self.left
                for block in row:
                    page.place(block, x, y)
                    x += block.width + GUTTER
                y += height + gap
            pages.append(page)
        return pages
