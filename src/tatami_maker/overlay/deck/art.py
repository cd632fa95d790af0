"""The deck's look: its logo, an animal for each level, an icon for each game, and its boards.

Animals and icons are drawn on a square of side 20 with the origin in the middle. Dark outlines carry every
shape, so they read in grey too.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.fonts import Point
from tatami_maker.drawing.theme import ACCENT, EXCLUDED, INK, SOFT, SOLID, TILE_COLOURS, WHITE
from tatami_maker.grid import Cell, Grid, Kind, tiles
from tatami_maker.overlay.deck.course import LEVELS, Level
from tatami_maker.pictures.boards import draw_cross, tile_span
from tatami_maker.pictures.coverings import tint

INDIGO = "#27406b"
"""The colour of the cards that belong to no level."""

_SIDE = 20.0
_SLATE = "#66758a"
_CREAM = "#fff6e0"
_GOLD = "#f5bd3c"
_PINK = "#f4a0a0"
_LINE = Style(stroke=INK, width=0.6)


def _outlined(fill: str) -> Style:
    return Style(fill, INK, _LINE.width)


def _arc(x: float, y: float, across: float, down: float, start: float = 0, end: float = 360) -> list[Point]:
    """Part of an ellipse, clockwise from the right, in degrees."""
    steps = math.ceil(abs(end - start) / 12)
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def _rounded(*corners: Point) -> list[Point]:
    """A smooth outline inside a polygon, by Chaikin's corner cutting. A corner given twice stays sharper."""
    points = list(corners)
    for _ in range(2):
        edges = zip(points, [*points[1:], points[0]], strict=True)
        points = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in edges for t in (0.25, 0.75)]
    return points


def _pair(art: Drawing, points: Iterable[Point], style: Style) -> None:
    """A shape, or with no fill a line, and its mirror image."""
    right, draw = list(points), art.polygon if style.fill else art.line
    draw(right, style)
    draw([(-x, y) for x, y in right], style)


def _eye(art: Drawing, x: float, y: float, radius: float) -> None:
    art.circle(x, y, radius, SOLID)
    art.circle(x + 0.3 * radius, y - 0.35 * radius, 0.35 * radius, Style(fill=WHITE))


def _frog(art: Drawing, skin: Style) -> None:
    head = [
        *_arc(0, 2, 9.3, 6.2, -36, 216),
        *_arc(-4.7, -3.8, 3.5, 3.5, 140, 358),
        *_arc(4.7, -3.8, 3.5, 3.5, 182, 400),
    ]
    art.polygon(head, skin)
    for side in (-1, 1):
        art.circle(4.7 * side, -3.8, 2.3, Style(fill=WHITE))
        _eye(art, 4.5 * side, -3.7, 1.4)
        art.circle(6.7 * side, 2.6, 1.2, Style(fill=_PINK))
        art.circle(0.9 * side, 0, 0.35, SOLID)
    art.line(_arc(0, 1.8, 4.6, 3.4, 15, 165), _LINE)


def _koi(art: Drawing, skin: Style) -> None:
    fin = _outlined(_GOLD)
    art.polygon(_rounded((3, 1), (8, -5.5), (10.6, -4.6), (7.8, 1), (10.6, 6.6), (8, 7.5)), fin)
    art.polygon(_rounded((-4.5, -2), (-2, -8), (3, -7), (2.5, -1)), fin)
    art.polygon(_rounded((-3.5, 4), (-1, 9.6), (2.5, 8), (1, 3)), fin)
    art.polygon(_rounded((-10.4, 1), (-7.5, -4), (-1, -5.6), (7.4, 1), (-1, 7.6), (-7.5, 6)), skin)
    for x, y in ((-2.2, -1.4), (-2.2, 1.1), (-2.2, 3.6), (0.4, -0.2), (0.4, 2.3)):
        art.line(_arc(x, y, 1.3, 1.2, -80, 80), Style(stroke=WHITE, width=0.5))
    art.circle(-5.8, -0.2, 1.8, Style(fill=WHITE))
    _eye(art, -5.9, -0.2, 1.15)
    art.line(_arc(-8, 1.8, 1.8, 1.3, 20, 110), _LINE)
    for x, y, radius in ((-8.6, -5.2, 0.8), (-7, -8, 1.2)):
        art.circle(x, y, radius, Style(WHITE, INK, 0.35))


def _fox(art: Drawing, skin: Style) -> None:
    _pair(art, [(1.8, -4), (7.6, -9.2), (8, -0.5)], skin)
    _pair(art, [(4.4, -4.4), (6.6, -6.6), (6.8, -2.6)], SOLID)
    face = [*_arc(0, 1.2, 8.2, 6.2, 190, 350), (9.8, 3), (4, 6.6), (0, 8.8), (-4, 6.6), (-9.8, 3)]
    art.polygon(face, skin)
    _pair(art, [(9.8, 3), (4, 6.6), (0, 8.8), *_arc(6.2, 7, 5.4, 5, 185, 285)], Style(fill=_CREAM))
    art.polygon(face, _LINE)
    for side in (-1, 1):
        _eye(art, 3.5 * side, 0.6, 1.2)
    art.circle(0, 7.6, 1.3, SOLID)


def _owl(art: Drawing, skin: Style) -> None:
    art.polygon(
        [*_arc(0, 1, 8, 8.2, -20, 200), (-7.4, -9), *_arc(0, -4.6, 4.6, 2.4, 215, 325), (7.4, -9)], skin
    )
    art.polygon(_arc(0, 5.2, 4.4, 3.5), Style(fill=_CREAM))
    _pair(art, _arc(8.4, 2.2, 3.2, 5, 120, 185), _LINE)
    for x, y in ((-1.5, 4.4), (1.5, 4.4), (0, 6.2)):
        art.line(_arc(x, y, 1, 0.9, 10, 170), Style(stroke=INK, width=0.35))
    for side in (-1, 1):
        art.circle(3.4 * side, -2, 3.2, _outlined(WHITE))
        _eye(art, 3.1 * side, -1.9, 1.6)
    art.polygon([(-1.3, 0), (1.3, 0), (0, 2.6)], Style(_GOLD, INK, 0.45))


def _dragon(art: Drawing, skin: Style) -> None:
    _pair(art, [(2.4, -5), (4, -8), (7, -9.8), (6, -6.6), (5.4, -3.6)], _outlined(_GOLD))
    _pair(
        art, [(5, -3.4), (9.8, -4.4), (8, -1.6), (9.8, 0.4), (7.6, 1.2), (8.4, 3.6), (5, 3)], _outlined(_GOLD)
    )
    art.polygon([(-1.5, -5.6), (0, -8.6), (1.5, -5.6)], _outlined(_GOLD))
    art.polygon(_arc(0, 0, 6.8, 6.2), skin)
    _pair(art, [(1.6, 7), (2.5, 9.7), (3.6, 6.6)], Style(WHITE, INK, 0.45))
    art.polygon(_arc(0, 4.3, 5.8, 3.5), _outlined(_CREAM))
    for side in (-1, 1):
        art.circle(3 * side, -1.5, 1.9, Style(fill=WHITE))
        _eye(art, 2.8 * side, -1.4, 1.2)
        art.circle(2 * side, 3.2, 0.65, SOLID)
    _pair(art, [(1.3, -3.2), (4.4, -4)], _LINE)
    art.line(_arc(0, 4.4, 3.4, 1.9, 25, 155), _LINE)


def _draw_tiles(art: Drawing, grid: Grid, unit: float, fills: Iterable[str], line: float = 0.8) -> None:
    """A grid's tiles round the origin."""
    gap = 0.14 * unit
    for tile, fill in zip(tiles(grid), fills, strict=False):
        across, down = tile_span(tile.kind)
        x, y = (tile.column - len(grid[0]) / 2) * unit, (tile.row - len(grid) / 2) * unit
        style = Style(fill, INK, line)
        art.box(x + gap / 2, y + gap / 2, across * unit - gap, down * unit - gap, style, 0.16 * unit)


def _oku(art: Drawing, skin: Style) -> None:
    _draw_tiles(art, ("^o.", "v<>"), 6.6, (skin.fill or WHITE, WHITE, WHITE))


def _tomoku(art: Drawing, skin: Style) -> None:
    for x, y, digit in ((-9, -9, "2"), (0.6, -9, "0"), (-9, 0.6, "1"), (0.6, 0.6, "3")):
        art.box(x, y, 8.4, 8.4, Style(skin.fill if x == y else WHITE, INK, 0.8), 1.4)
        art.label(x + 4.2, y + 4.2, digit, Font(8, "bold", INK))


def _paver(art: Drawing, skin: Style) -> None:
    _draw_tiles(art, (".<>.", "<><>", ".<>."), 5.2, (skin.fill or WHITE, WHITE, skin.fill or WHITE, WHITE))


def _consultant(art: Drawing, skin: Style) -> None:
    art.line([(3, 3), (8.4, 8.4)], Style(stroke=INK, width=2.8))
    art.circle(-2, -2, 6.8, Style(skin.fill, INK, 1.2))
    art.label(-2, -2, "?", Font(12, "bold", INK))


def _noku(art: Drawing, skin: Style) -> None:
    for x, fill in ((4.4, WHITE), (-4.4, skin.fill)):
        art.polygon(_arc(x, 8, 5, 9, 180, 360), Style(fill, INK, 0.8))
        art.circle(x, -4.2, 3.6, Style(fill, INK, 0.8))


_PAINTERS: dict[str, Callable[[Drawing, Style], None]] = {
    "Frog": _frog, "Koi": _koi, "Fox": _fox, "Owl": _owl, "Dragon": _dragon,
    "oku": _oku, "tomoku": _tomoku, "lazy-paver": _paver, "consultant": _consultant, "noku": _noku,
}  # fmt: skip


@cache
def _painted(name: str, fill: str) -> Drawing:
    art = Drawing(_SIDE, _SIDE)
    _PAINTERS[name](art, _outlined(fill))
    return art


def draw_animal(sheet: Drawing, level: Level, x: float, y: float, size: float) -> None:
    """A level's animal, `size` across, round (x, y)."""
    sheet.place(_painted(level.name, tint(level.colour, 0.72)), x, y, size / _SIDE)


def draw_icon(sheet: Drawing, key: str, colour: str, x: float, y: float, size: float) -> None:
    """A game's icon, `size` across, round (x, y). Anything else gets the logo's pinwheel of mats."""
    if key in _PAINTERS:
        sheet.place(_painted(key, tint(colour, 0.45)), x, y, size / _SIDE)
        return
    art, (green, blue, orange, purple, red) = Drawing(0, 0), (tint(level.colour, 0.8) for level in LEVELS)
    _draw_tiles(art, ("<>^", "^ov", "v<>"), _SIDE / 3, (green, blue, purple, red, orange), 0.6)
    sheet.place(art, x, y, size / _SIDE)


def draw_logo(sheet: Drawing, x: float, y: float, size: float) -> None:
    """The name as six small tiles, each `size` across, round (x, y)."""
    colours = (*(level.colour for level in LEVELS), INDIGO)
    for index, (letter, colour) in enumerate(zip("TATAMI", colours, strict=True)):
        middle, lift = x + (index - 2.5) * 1.08 * size, y + (0.07 if index % 2 else -0.07) * size
        sheet.box(middle - size / 2, lift - size / 2, size, size, Style(fill=colour), 0.18 * size)
        sheet.label(middle, lift, letter, Font(0.95 * size, "bold", WHITE))


def draw_mats(sheet: Drawing, x: float, y: float, size: tuple[int, int], unit: float, colour: str) -> None:
    """Pale wallpaper of `size` rows and columns: a herringbone, in which four mats never meet."""
    rows, columns = size
    styles = Style(fill=tint(colour, 0.1)), Style(fill=tint(colour, 0.2))
    for row in range(-1, rows):
        for column in range(-1, columns):
            if (phase := (column - row) % 4) in (0, 3):
                left, top = max(column, 0), max(row, 0)
                across = min(column + 2 - phase // 3, columns) - left
                down = min(row + 1 + phase // 3, rows) - top
                if across > 0 and down > 0:
                    frame = (
                        x + left * unit + 0.3,
                        y + top * unit + 0.3,
                        across * unit - 0.6,
                        down * unit - 0.6,
                    )
                    sheet.box(*frame, styles[phase // 3], 0.14 * unit)


def draw_blank(sheet: Drawing, x: float, y: float, unit: float) -> None:
    """A striped square."""
    inset = 0.05 * unit
    x, y, side = x + inset, y + inset, unit - 2 * inset
    sheet.box(x, y, side, side, Style(EXCLUDED, SOFT, 0.2), 0.08 * unit)
    for low, high in ((0, 1 / 3), (0, 2 / 3), (0.04, 0.96), (1 / 3, 1), (2 / 3, 1)):
        ends = [(x + low * side, y + high * side), (x + high * side, y + low * side)]
        sheet.line(ends, Style(stroke=SOFT, width=0.035 * unit))


def draw_mat(sheet: Drawing, kind: Kind, x: float, y: float, unit: float, *, given: bool) -> None:
    """A tile. A given one is dark, with a diamond."""
    (across, down), inset = tile_span(kind), 0.06 * unit
    style = Style(_SLATE if given else TILE_COLOURS[kind], INK, min(0.4, inset))
    sheet.box(x + inset, y + inset, across * unit - 2 * inset, down * unit - 2 * inset, style, 0.12 * unit)
    if given:
        x, y, half = x + across * unit / 2, y + down * unit / 2, 0.19 * unit
        sheet.polygon([(x - half, y), (x, y - half), (x + half, y), (x, y + half)], Style(fill=WHITE))


def board_art(board: Grid, unit: float, colour: str, laid: Grid | None = None) -> Drawing:
    """A board in a level's colour with its blanks and given tiles, and the player's tiles of `laid`."""
    art, rim = Drawing(len(board[0]) * unit, len(board) * unit), 0.05 * unit
    frame = Style(tint(colour, 0.42), colour, min(0.5, rim))
    art.box(-rim, -rim, art.width + 2 * rim, art.height + 2 * rim, frame, 3 * rim)
    for row, line in enumerate(laid or board):
        for column, letter in enumerate(line):
            x, y = column * unit, row * unit
            if letter == "#":
                draw_blank(art, x, y, unit)
            elif letter == ".":
                art.box(x + rim, y + rim, unit - 2 * rim, unit - 2 * rim, Style(fill=WHITE), 0.08 * unit)
    given = set(tiles(board))
    for tile in tiles(laid or board):
        draw_mat(art, tile.kind, tile.column * unit, tile.row * unit, unit, given=tile in given)
    return art


def draw_ring(art: Drawing, point: Cell, unit: float) -> None:
    """A ring round the point below and to the right of a square."""
    x, y, radius = (point[1] + 1) * unit, (point[0] + 1) * unit, min(0.34 * unit, 3.0)
    art.circle(x, y, radius, Style(stroke=WHITE, width=0.6 * radius))
    art.circle(x, y, radius, Style(stroke=ACCENT, width=0.3 * radius))


def draw_verdict(sheet: Drawing, is_right: bool, x: float, y: float) -> None:
    """A green tick or a red cross."""
    sheet.circle(x, y, 3.2, Style(LEVELS[0 if is_right else -1].colour, WHITE, 0.6))
    pen = Style(stroke=WHITE, width=0.9)
    if is_right:
        sheet.line([(x - 1.5, y + 0.1), (x - 0.4, y + 1.2), (x + 1.5, y - 1.1)], pen)
    else:
        draw_cross(sheet, x, y, 1.2, pen)
