"""The cover, the page of contents, and the page that fills the back of a sheet."""

from collections.abc import Sequence
from dataclasses import replace

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.page_layout import CAPTION, SUBHEAD, TEXT, PageLayout, title_box
from tatami_maker.drawing.theme import ACCENT, HAIRLINE, INK, SOFT, TILE_COLOURS, TILE_SHADES
from tatami_maker.grid import Tile, place, rectangle, tiles
from tatami_maker.language import N_, _
from tatami_maker.pictures.boards import grid_lines, tile_span
from tatami_maker.puzzles import THE_RULE, Puzzle, solve

_COVER_TITLE = Font(30, "bold", INK)

_ENTRY = Font(5.2, "semibold", INK)
_FLOOR = 9  # Squares each way on the cover.
_CREDITS = N_(
    "Tatami Maker, the mechanical board on which these games can also be played, is described by Alejandro "
    "Erickson in “Tatami Maker: A Combinatorially Rich Mechanical Game Board” (Bridges 2013). That paper "
    "credits Tomoku to Martin Matamala, the Paving Consultant to Matt DeVos and Noku to Frank Ruskey."
)


def _draw_mat(page: Drawing, tile: Tile, x: float, y: float, unit: float) -> None:
    """A straw mat: woven across its length, and bound with cloth along its two long sides."""
    across, down = tile_span(tile.kind)
    gap, cloth = unit * 0.014, unit * 0.04
    x, y, width, height = x + gap, y + gap, across * unit - 2 * gap, down * unit - 2 * gap
    page.box(x, y, width, height, Style(fill=ACCENT if tile.kind == "monomino" else TILE_COLOURS[tile.kind]))
    upright = tile.kind == "vertical"
    breadth = width if upright else height
    stripes = [(breadth * step / 9 - 0.12, 0.24, TILE_SHADES[tile.kind]) for step in range(1, 9)]
    for start, thickness, colour in [*stripes, (0, cloth, INK), (breadth - cloth, cloth, INK)]:
        frame = (x + start, y, thickness, height) if upright else (x, y + start, width, thickness)
        page.box(*frame, Style(fill=colour))


def _floor(side: float) -> Drawing:
    """The covering that one vortex forces: a monomino with four dominoes turning round it."""
    middle = _FLOOR // 2
    vortex = [
        Tile("monomino", middle, middle),
        Tile("horizontal", middle - 1, middle - 1),
        Tile("vertical", middle - 1, middle + 1),
        Tile("horizontal", middle + 1, middle),
        Tile("vertical", middle, middle - 1),
    ]
    covering = solve(Puzzle("consultant", place(rectangle(_FLOOR, _FLOOR), vortex))).solutions[0]
    floor, unit = Drawing(side, side), side / _FLOOR
    floor.box(0, 0, side, side, Style(fill=INK))
    for tile in tiles(covering):
        _draw_mat(floor, tile, tile.column * unit, tile.row * unit, unit)
    floor.box(0, 0, side, side, Style(stroke=INK, width=1.2))
    return floor


def cover(layout: PageLayout, title: str, subtitle: str, foot: str, face: str) -> Drawing:
    """The title over a tatami floor."""
    page = layout.page()[0]
    side = min(layout.text_width, layout.height - 108)
    left, top = (layout.width - side) / 2, layout.height - 32 - side
    under = Drawing(side, 0)
    under.height = under.paragraph(0, 1, side, subtitle, Font(8, "light", INK))
    heading = title_box(title, replace(_COVER_TITLE, face=face), side, top - 24 - under.height)
    heading.append(under)
    page.place(heading, left, top - 10 - heading.height)
    page.place(_floor(side), left, top)
    page.text(left, top + side + 9, foot.upper(), Font(4, "bold", ACCENT))
    page.text(left, top + side + 15, _(THE_RULE), Font(4.4, "italic", SOFT))
    return layout.finished(page, 1, "")


def contents(layout: PageLayout, entries: Sequence[tuple[str, str, int]], colophon: str) -> Drawing:
    """Each entry is a name, a remark and a page number. The credits stand at the foot."""
    page, y = layout.page(_("Contents"))
    left, right = layout.left, layout.left + layout.text_width
    for name, remark, number in entries:
        y += 10 if layout.is_narrow else 12
        page.text(left, y - 4.2, name, _ENTRY)
        font = replace(TEXT, colour=SOFT).fit(remark, right - left - 15 - _ENTRY.width(name))[0]
        page.text(right - 12, y - 4.2, remark, font, "end")
        page.text(right, y - 4.2, str(number), SUBHEAD, "end")
        page.line([(left, y), (right, y)], HAIRLINE)
    about = Drawing(layout.text_width, 0)
    about.text(0, 0, _("About this book"), SUBHEAD)
    about.height = 2
    for paragraph in (_(_CREDITS), colophon):
        about.height = about.paragraph(0, about.height, about.width, paragraph, CAPTION) + 2
    page.place(about, left, layout.bottom - about.height)
    return page


def spare_grid(layout: PageLayout) -> Drawing:
    """Squared paper to try things on."""
    page, y = layout.page(_("Notes"), _("Room to try things out"))
    columns = round(layout.text_width / 8)
    unit = layout.text_width / columns
    board = rectangle(int((layout.bottom - y) / unit), columns)
    page.items += [line.moved(layout.left, y, 1) for line in grid_lines(board, unit, HAIRLINE)]
    page.box(layout.left, y, layout.text_width, len(board) * unit, HAIRLINE)
    return page
