"""Pictures of tiles and boards."""

from collections.abc import Iterable
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.model import Box, Path
from tatami_maker.drawing.theme import ACCENT, HIGHLIGHT, INK, LEAST_TYPE, SOFT, SOLID, TILE_COLOURS, WHITE
from tatami_maker.grid import Cell, Grid, Kind, Tile, cells, tiles
from tatami_maker.language import _

INDEX = 4.0
"""The room that the numbers of the rows and columns take, left of a board and above it."""

_INDEX_FONT = Font(LEAST_TYPE, "regular", SOFT)
_GAP = 0.1  # Between the pictures of neighbouring tiles, in squares.
_MARK = 0.2  # Thickness of the dot or dash, in squares.


def tile_span(kind: Kind) -> tuple[int, int]:
    """Width and height in squares."""
    return 1 + (kind == "horizontal"), 1 + (kind == "vertical")


def _mark(kind: Kind, x: float, y: float, unit: float, style: Style) -> Box:
    """The shorthand for a tile: a dot in a monomino's square, a dash between a domino's two."""
    across, down = tile_span(kind)
    thickness = unit * _MARK * (1.4 if kind == "monomino" else 1)
    inset = (unit - thickness) / 2
    width, height = (across - 1) * unit + thickness, (down - 1) * unit + thickness
    return Box(x + inset, y + inset, width, height, thickness / 2, style)


def draw_tile(
    sheet: Drawing, kind: Kind, x: float, y: float, unit: float, *, given: bool = False, gap: float = _GAP
) -> None:
    """A tile on squares of side `unit`. A given tile is solid and dark; any other is a tinted outline."""
    across, down = tile_span(kind)
    style = Style(TILE_COLOURS[kind], INK, min(0.35, max(0.14, unit * 0.045)))
    inset = gap * unit / 2
    radius = min(1.2, unit * 0.12)
    body = Box(x + inset, y + inset, (across - gap) * unit, (down - gap) * unit, radius, style)
    if given:
        mark = _mark(kind, x, y, unit, Style(fill=WHITE))
        sheet.items += [mark, Path((body.ring(), mark.ring()), SOLID)]  # A hole, for machines with no white.
    elif unit > 12:
        sheet.items.append(body)  # At full size the real tile covers it, and a mark would only use up ink.
    else:
        sheet.items += [body, _mark(kind, x, y, unit, SOLID)]


def draw_shorthand(sheet: Drawing, laid: Iterable[Tile], unit: float, style: Style = SOLID) -> None:
    """Dots and dashes, as a pencil would put them on a board at the sheet's origin."""
    for tile in laid:
        sheet.items.append(_mark(tile.kind, tile.column * unit, tile.row * unit, unit, style))


def region_shape(board: Grid, unit: float = 1) -> BaseGeometry:
    """The area of a board's squares, with its top left corner at the origin."""
    return shapely.transform(_unit_region(tuple(board)), lambda points: points * unit)


@lru_cache(maxsize=64)
def _unit_region(board: Grid) -> BaseGeometry:
    runs = [
        shapely.box(column, row, (line + "#").index("#", column), row + 1)
        for row, line in enumerate(board)
        for column, letter in enumerate(line)
        if letter != "#" and (column == 0 or line[column - 1] == "#")
    ]
    return shapely.union_all(runs).simplify(0).normalize()


def grid_lines(board: Grid, unit: float, style: Style) -> list[Path]:
    """The lines between a board's squares, each as long as it can be."""
    inside = set(cells(board))
    lines = []
    for down, right in ((1, 0), (0, 1)):
        edges = {(row, column) for row, column in inside if (row - down, column - right) in inside}
        for row, column in sorted(edges):
            if (row - right, column - down) not in edges:
                end = row, column
                while end in edges:
                    end = end[0] + right, end[1] + down
                lines.append(((column * unit, row * unit), (end[1] * unit, end[0] * unit)))
    return [Path(tuple(lines), style, closed=False)] if lines else []


def _hatching(board: Grid, unit: float) -> list[Path]:
    """Slanted lines on the squares outside the region, so that a hole never looks like an open square."""
    strokes = ((0, 0.5, 0.5, 0), (0, 1, 1, 0), (0.5, 1, 1, 0.5))
    lines = tuple(
        (((column + x0) * unit, (row + y0) * unit), ((column + x1) * unit, (row + y1) * unit))
        for row, line in enumerate(board)
        for column, letter in enumerate(line)
        if letter == "#"
        for x0, y0, x1, y1 in strokes
    )
    return [Path(lines, Style(stroke=SOFT, width=0.1), closed=False)] if lines else []


def board_picture(
    board: Grid, unit: float, covering: Grid | None = None, lines: str = SOFT, lit: Iterable[Cell] = ()
) -> Drawing:
    """A board with its given tiles, and the player's tiles of `covering`. The squares in `lit` are tinted."""
    picture = Drawing(len(board[0]) * unit, len(board) * unit)
    shape, given = region_shape(board, unit), tiles(board)
    picture.shape(shape, Style(fill=WHITE))
    for row, column in lit:
        picture.box(column * unit, row * unit, unit, unit, Style(fill=HIGHLIGHT))
    picture.items += _hatching(board, unit)
    if covering is None or "." in "".join(covering):
        picture.items += grid_lines(board, unit, Style(stroke=lines, width=0.18))
    picture.shape(shape, Style(stroke=INK, width=min(0.6, max(0.25, unit * 0.06))))
    fixed = set(given)
    for tile in tiles(covering) if covering else given:
        draw_tile(picture, tile.kind, tile.column * unit, tile.row * unit, unit, given=tile in fixed)
    return picture


def numbered(picture: Drawing, size: tuple[int, int], unit: float, *, after: bool = False) -> Drawing:
    """A board's picture with the numbers that hints use, in a margin of `INDEX` before it or `after` it."""
    whole, start = Drawing(picture.width + INDEX, picture.height + INDEX), 0 if after else INDEX
    x, y = (picture.width + 1.1, picture.height + INDEX / 2) if after else (INDEX - 1.1, INDEX / 2)
    every = 1 if unit >= (3.4 if max(size) > 9 else 2.4) else 5  # Two digits need the wider square.
    for number in range(every, size[0] + 1, every):
        whole.label(x, start + (number - 0.5) * unit, str(number), _INDEX_FONT, "start" if after else "end")
    for number in range(every, size[1] + 1, every):
        whole.label(start + (number - 0.5) * unit, y, str(number), _INDEX_FONT)
    whole.place(picture, start, start)
    return whole


def draw_cross(sheet: Drawing, x: float, y: float, reach: float, style: Style) -> None:
    """An X round a point."""
    for slope in (reach, -reach):
        sheet.line([(x - reach, y - slope), (x + reach, y + slope)], style)


def rule_picture(unit: float, font: Font) -> Drawing:
    """Three tiles at a point, which is allowed, beside four, which is not."""
    picture = Drawing(7.2 * unit, 2 * unit + 1.4 * font.size)
    examples = ((0.0, ("^<>", "vo#"), _("3 meet: yes")), (4.2 * unit, ("o<>", "oo#"), _("4 meet: no")))
    for left, grid, verdict in examples:
        for tile in tiles(grid):
            draw_tile(picture, tile.kind, left + tile.column * unit, tile.row * unit, unit)
        picture.text(left + 1.5 * unit, picture.height - 0.2 * font.size, verdict, font, "middle")
    picture.circle(5.2 * unit, unit, 0.3 * unit, Style(stroke=ACCENT, width=0.1 * unit))
    return picture
