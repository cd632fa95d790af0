"""Pictures of the largest shapes that avoid a rule, and of the endless staircase."""

from collections.abc import Iterable
from pathlib import Path

from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.theme import BODY, EXCLUDED, INK, PIECE_COLOURS, SOLID, WHITE
from tatami_maker.pictures.gallery import write_gallery
from tatami_maker.polyforms.extremal import Record
from tatami_maker.polyforms.pieces import Cell
from tatami_maker.polyforms.tessellation import rounded
from tatami_maker.polyforms.unbounded import Staircase

_UNIT = 5.0  # Of a square; hexagons and triangles get twice that.
_LEAST_SIDE, _MOST_SIDE = 50.0, 400.0
_STAIRS_SIDE = 250.0
_MOST_SQUARE_STAIRS = 500  # Cells. A longer staircase is a line, and its start is shown enlarged.
_ENLARGED = 60
_MOST_POINTS = 20_000  # On that line: far finer than a printer can show.


def record_picture(record: Record) -> Drawing:
    """A shape with its excluded neighbours in grey. A dot marks each triangle's centre."""
    cells, plan = record.tessellation, Drawing(0, 0)
    for site in record.excluded_sites:  # Excluded triangles overlap, so they get no outlines.
        plan.polygon(cells.outline(site), Style(EXCLUDED, None if cells.has_triangles else WHITE, 0.04))
    for site in record.sites:
        plan.polygon(cells.outline(site), Style(PIECE_COLOURS[site.colour], INK, 0.04))
    lefts, tops, rights, bottoms = zip(*(item.bounds for item in plan.items), strict=True)
    left, top = min(lefts), min(tops)
    width, height = max(rights) - left, max(bottoms) - top
    side, unit = max(width, height), _UNIT * (1 if record.family in ("polyomino", "polyking") else 2)
    scale = min(max(unit, _LEAST_SIDE / side), _MOST_SIDE / side)
    picture = Drawing(width * scale, height * scale)
    picture.place(plan, -left * scale, -top * scale, scale)
    for site in record.sites if cells.has_triangles else ():
        row, column = rounded(cells.centre_of(site))
        picture.circle((column - left) * scale, (row - top) * scale, 0.07 * scale, SOLID)
    return picture


def record_caption(record: Record) -> str:
    """The family, the rule and what the size is."""
    rule = f"{record.avoid} in one colour" if record.colours > 1 else record.avoid
    return f"{str(record.tessellation).capitalize()} with {rule}: {record.summary}"


def write_record(record: Record, path: str | Path, *, overwrite: bool = False) -> Path:
    """Draw a largest shape as .svg, .pdf or .png."""
    return write_gallery([record_picture(record)], record_caption(record), path, overwrite)


def _squares(sheet: Drawing, cells: Iterable[Cell], unit: float, x: float = 0, y: float = 0) -> None:
    for row, column in cells:
        sheet.box(x + column * unit, y + row * unit, unit, unit, Style(PIECE_COLOURS[0], INK, 0.05 * unit))


def staircase_picture(stairs: Staircase) -> Drawing:
    """The staircase, at most 250 mm across."""
    cells = stairs.cells
    rows, columns = cells[0][0] + 1, cells[-1][1] + 1
    unit = min(_UNIT, _STAIRS_SIDE / max(rows, columns))
    picture = Drawing(columns * unit, rows * unit)
    if len(cells) <= _MOST_SQUARE_STAIRS:
        _squares(picture, cells, unit)
        return picture
    shown = (*cells[:: len(cells) // _MOST_POINTS + 1], cells[-1])
    picture.line((((c + 0.5) * unit, (r + 0.5) * unit) for r, c in shown), Style(stroke=INK, width=0.4))
    picture.text(0, BODY.size, f"The first {_ENLARGED} cells, enlarged", BODY)
    _squares(picture, Staircase(stairs.steps[: _ENLARGED - 1]).cells, 3.0, y=2 * BODY.size)
    return picture


def write_staircase(stairs: Staircase, path: str | Path, *, overwrite: bool = False) -> Path:
    """Draw a staircase as .svg, .pdf or .png."""
    caption = f"Dekking's staircase: {len(stairs.cells):,} cells, no 5 equally spaced on a line"
    return write_gallery([staircase_picture(stairs)], caption, path, overwrite)
