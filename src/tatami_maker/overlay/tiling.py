"""True-scale pages: one large drawing tiled across several, or many strips and cards set in rows."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.fonts import Point
from tatami_maker.drawing.model import Bounds, Box
from tatami_maker.drawing.paper import MARGIN, Size, draw_scale_bar
from tatami_maker.drawing.seams import Span, seams
from tatami_maker.drawing.theme import INK, SOFT, is_dark
from tatami_maker.errors import InputError
from tatami_maker.language import _
from tatami_maker.overlay.plan import letters
from tatami_maker.pictures.boards import draw_cross
from tatami_maker.support.notices import notify

OVERLAP = 8.0
"""How much of the drawing two neighbouring pages share. It is less than the gap between two clues."""

_FOOTER = 11.0
_BLEED = 0.5  # Round the drawing, so that a line on its edge prints whole.
_SLIP_GAP = 2.5
_MAX_PAGES = 500
_MARK = 2.5  # Radius of an alignment mark.
_NOTE = Font(2.7, "regular", INK)


def page_room(size: Size) -> Size:
    """The largest drawing that fits on one page, above its footer."""
    return size[0] - 2 * MARGIN - 2 * _BLEED, size[1] - 2 * MARGIN - _FOOTER - 2 * _BLEED


@dataclass(frozen=True)
class _Axis:
    """How pages divide one side of the drawing. Each but the first is trimmed at a join."""

    length: float
    room: float
    joins: list[float]

    @property
    def count(self) -> int:
        return len(self.joins) + 1

    def span(self, index: int) -> Span:
        """What page `index` shows."""
        if not self.joins:
            return (self.length - self.room) / 2 - _BLEED, (self.length + self.room) / 2 + _BLEED
        start = self.joins[index - 1] - OVERLAP / 2 if index else -_BLEED
        return start, self.joins[index] + OVERLAP / 2 if index < len(self.joins) else self.length + _BLEED


def _axes(drawing: Drawing, size: Size, keep_whole: Sequence[Bounds]) -> tuple[_Axis, _Axis] | None:
    axes = []
    for i, (length, room) in enumerate(zip((drawing.width, drawing.height), page_room(size), strict=True)):
        blocked = [(box[i], box[i + 2]) for box in keep_whole]
        joins = seams(OVERLAP / 2, length - OVERLAP / 2, room - OVERLAP, blocked)
        if joins is None:
            return None
        axes.append(_Axis(length, room, joins))
    return axes[0], axes[1]


def _best_way_round(drawing: Drawing, paper: Size, keep_whole: Sequence[Bounds]) -> tuple[Size, _Axis, _Axis]:
    ways = [(size, *axes) for size in (paper, paper[::-1]) if (axes := _axes(drawing, size, keep_whole))]
    if not ways:
        notify(
            "the clues are longer than a page, so a join crosses them; use a larger `page` or other `clues`"
        )
        return _best_way_round(drawing, paper, ())
    return min(ways, key=lambda way: way[1].count * way[2].count)


def _mark_places(start: Point, end: Point, busy: shapely.STRtree) -> list[Point]:
    """Two points far apart on a join, clear of the print if there is any clear place."""
    line = shapely.LineString([start, end])
    inset = min(10, int(line.length / 3))
    points = [line.interpolate(distance) for distance in range(inset, int(line.length) - inset + 1, 2)]
    clear = [point for point in points if not busy.query(point, "dwithin", _MARK + 0.5).size]
    spread = len(clear) > 1 and clear[0].distance(clear[-1]) > line.length / 3
    return [(point.x, point.y) for point in ((clear[0], clear[-1]) if spread else (points[0], points[-1]))]


def _draw_mark(page: Drawing, x: float, y: float) -> None:
    style = Style(stroke=INK, width=0.15)
    page.circle(x, y, _MARK * 0.7, style)
    draw_cross(page, x, y, _MARK, style)


def _busy_places(drawing: Drawing) -> shapely.STRtree:
    """The lettering and the small pictures, which an alignment mark should not cover."""
    inked = (
        item
        for item in drawing.items
        if not isinstance(item, Box) or item.style.stroke or is_dark(item.style.fill or "#ffffff")
    )
    boxes = (shapely.box(*item.bounds) for item in inked)
    return shapely.STRtree([box for box in boxes if box.area < 3000 and box.length < 400])


def _page_name(row: int, column: int) -> str:
    return f"{letters(row)}{column + 1}"


def tile_pages(
    drawing: Drawing,
    paper: Size,
    name: str,
    advice: str,
    keep: BaseGeometry,
    keep_whole: Sequence[Bounds] = (),
) -> list[Drawing]:
    """The fewest pages, upright or on their side, that hold `drawing` at true scale.

    Each has a 100 mm bar, how it joins its neighbours, and `advice`. No join crosses a box in `keep_whole`.
    Pages that show nothing of `keep` are left out.
    """
    size, across, down = _best_way_round(drawing, paper, keep_whole)

    def view(row: int, column: int) -> Bounds:
        (left, right), (top, bottom) = across.span(column), down.span(row)
        return left, top, right, bottom

    places = [
        place
        for place in product(range(down.count), range(across.count))
        if keep.intersects(shapely.box(*view(*place)))
    ]
    if len(places) > _MAX_PAGES:
        raise InputError(
            f"a page of {size[0]:g} x {size[1]:g} mm is too small for a drawing of {drawing.width:.0f} x "
            f"{drawing.height:.0f} mm: it would take {len(places)} pages",
            "use a larger page, such as a3",
            field="page",
        )
    busy = _busy_places(drawing if len(places) > 1 else Drawing(0, 0))
    marks, pages = Drawing(drawing.width, drawing.height), []
    joins: dict[tuple[int, int], dict[str, tuple[Point, Point]]] = {place: {} for place in places}
    for row, column in places:
        left, top, right, bottom = view(row, column)
        x, y = left + OVERLAP / 2, top + OVERLAP / 2
        for before, ends in (
            ((row, column - 1), ((x, top), (x, bottom))),
            ((row - 1, column), ((left, y), (right, y))),
        ):
            if before in joins:
                joins[row, column][_page_name(*before)] = ends
                for point in _mark_places(*ends, busy):
                    _draw_mark(marks, *point)
    for number, (row, column) in enumerate(places, 1):
        marked, words = Drawing(drawing.width, drawing.height, drawing.items + marks.items), []
        for ends in joins[row, column].values():
            marked.line(ends, Style(stroke=SOFT, width=0.15, dash=(2, 1.5)))
        left, top, right, bottom = view(row, column)
        sheet = Drawing(*size)
        sheet.place(marked.cropped(left, top, right - left, bottom - top), MARGIN, MARGIN)
        if len(places) > 1:
            label = _("Page {name} · {number} of {total}.")
            words.append(label.format(name=_page_name(row, column), number=number, total=len(places)))
        if joins[row, column]:
            joining = _("Trim on the dashed line, lay over {pages}, match the crosses and tape.")
            words.append(joining.format(pages=" + ".join(joins[row, column])))
        draw_footer(sheet, name, " ".join([*words, advice]))
        pages.append(sheet)
    return pages


def draw_footer(page: Drawing, name: str, advice: str) -> None:
    """The 100 mm bar, the sheet's name, and what to do with the page."""
    top, width = page.height - MARGIN - _FOOTER + 1.5, page.width - 2 * MARGIN
    draw_scale_bar(page, MARGIN, top)
    note = _("Print at actual size (100%) and measure the bar.") + " " + advice
    if _NOTE.width(name) < width - 116:
        page.text(MARGIN + width, top + 2.2, name, _NOTE, "end")
    page.paragraph(MARGIN, top + 2.9, width, note, _NOTE.fit(note, width, lines=2)[0])


@dataclass
class _Row:
    top: float
    height: float
    filled: float = 0.0


@dataclass
class _Page:
    rows: list[_Row] = field(default_factory=list)
    spots: list[tuple[float, float]] = field(default_factory=list)

    def add(self, slip: Drawing, room: Size) -> bool:
        """Put a slip beside others of about its height, or in a new row. False if there is no room."""

        def holds(row: _Row) -> bool:
            tallest = room[1] - row.top if row is self.rows[-1] else row.height
            is_alike = row.height / 2 < slip.height <= min(2 * row.height, tallest + 1e-6)
            return is_alike and row.filled + slip.width <= room[0] + 1e-6

        row = next(filter(holds, self.rows), None)
        if row is None:
            row = _Row(
                self.rows[-1].top + self.rows[-1].height + _SLIP_GAP if self.rows else 0.0, slip.height
            )
            if row.top + row.height > room[1] + 1e-6:
                return False
            self.rows.append(row)
        self.spots.append((row.filled, row.top))
        row.height = max(row.height, slip.height)
        row.filled += slip.width + _SLIP_GAP
        return True


def impose(puzzles: Sequence[Sequence[Drawing]], size: Size, name: str, advice: str) -> list[Drawing]:
    """Pages with each puzzle's slips, in order. A puzzle's slips share a page if one can hold them."""
    room, pages = page_room(size), [_Page()]
    for slips in puzzles:
        trial = deepcopy(pages[-1])
        if trial.spots and not all(trial.add(slip, room) for slip in slips):
            pages.append(_Page())
        for slip in slips:
            if not pages[-1].add(slip, room):
                pages.append(_Page())
                pages[-1].add(slip, room)
    waiting, drawn = iter([slip for slips in puzzles for slip in slips]), []
    for page in pages:
        sheet = Drawing(*size)
        for x, y in page.spots:
            sheet.place(next(waiting), MARGIN + _BLEED + x, MARGIN + _BLEED + y)
        draw_footer(sheet, name, advice)
        drawn.append(sheet)
    return drawn
