"""Pictures of polyforms: lists and coloured tilings."""

import colorsys
import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from pathlib import Path

import shapely

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.theme import INK, PIECE_COLOURS, RULE, SOFT, WASH, WHITE
from tatami_maker.pictures.gallery import check_count, gallery, write_gallery
from tatami_maker.polyforms import Board, challenges_met, colour_tiling
from tatami_maker.polyforms.board import Point
from tatami_maker.polyforms.outlines import bridged, square_outlines
from tatami_maker.polyforms.pieces import Shape, parse_moves, steps
from tatami_maker.polyforms.problem import LABELS, MONOMINO
from tatami_maker.polyforms.problem51 import Finding
from tatami_maker.polyforms.tiling import Tiling
from tatami_maker.support.progress import Progress, Status, silent

_GAP, _RADIUS, _BRIDGE = 0.08, 0.26, 0.16  # Of a cell's width.
_TILE_UNIT = 12.0
_SMALL_UNIT = 5.0
_EDGE = 0.3
_IN_A_GALLERY = 0.5  # The scale of a tiling among many.


def _colour(number: int) -> str:
    if number < len(PIECE_COLOURS):
        return PIECE_COLOURS[number]
    rgb = colorsys.hls_to_rgb(number * 0.382 % 1, 0.62 + 0.1 * (number % 3), 0.65)
    return "#" + bytes(round(255 * part) for part in rgb).hex()


def _piece(cells: Sequence[Sequence[Point]], width: float, moves: str) -> shapely.Geometry:
    return bridged(cells, _GAP * width, _RADIUS * width, _BRIDGE * width if "F" in moves else 0)


def _shape_picture(shape: Shape, moves: str) -> Drawing:
    unit = _SMALL_UNIT
    rows, columns = (1 + max(axis) for axis in zip(*shape, strict=True))
    picture = Drawing(columns * unit, rows * unit)
    for r, c in product(range(rows), range(columns)):
        picture.box(c * unit, r * unit, unit, unit, Style(WASH, WHITE))
    leaps = steps("".join(letter for letter in moves if letter in "DAN"))
    for (r, c), (to_r, to_c) in combinations(shape, 2):
        if (to_r - r, to_c - c) in leaps:
            ends = [((x + 0.5) * unit, (y + 0.5) * unit) for x, y in ((c, r), (to_c, to_r))]
            picture.line(ends, Style(stroke=SOFT, width=0.4))
    for cells in [shape] if {"W", "F"} & set(moves) else [(cell,) for cell in shape]:
        picture.shape(_piece(square_outlines(cells, unit), unit, moves), Style(_colour(1), INK, 0.2))
    return picture


def write_polyforms(
    shapes: Sequence[Shape], moves: str, path: str | Path, *, overwrite: bool = False
) -> Path:
    """Draw up to 2,000 shapes on one sheet, as .svg, .pdf or .png. A line shows each D, A or N join."""
    check_count(len(shapes))
    letters = parse_moves(moves)
    caption = f"{letters} polyforms: {len(shapes):,}"
    return write_gallery([_shape_picture(shape, letters) for shape in shapes], caption, path, overwrite)


def _laid_out(board: Board) -> tuple[list[tuple[int, Sequence[Point]]], float]:
    """Each cell's outline in mm, and the width of the narrowest. A torus gets a border of cells from its far side."""
    if board.wraps:
        rows, columns = board.size
        squares = list(product(range(rows + 2), range(columns + 2)))
        cells = [(r - 1) % rows * columns + (c - 1) % columns for r, c in squares]
        return list(zip(cells, square_outlines(squares, _TILE_UNIT), strict=True)), _TILE_UNIT
    shapes = [shapely.Polygon(outline) for outline in board.outlines]
    scale = _TILE_UNIT / statistics.median(shape.length / 4 for shape in shapes)
    left, top, _, _ = shapely.total_bounds(shapes)
    width = 2 * scale * min(shape.exterior.distance(shape.centroid) for shape in shapes)
    moved = ([((x - left) * scale, (y - top) * scale) for x, y in outline] for outline in board.outlines)
    return list(enumerate(moved)), width


def tiling_picture(tiling: Tiling, moves: str = "WF") -> Drawing:
    """A tiling in the colours of `colour_tiling`, with each cell's label. On a torus, a frame marks one period."""
    colours = {piece: _colour(number) for piece, number in colour_tiling(tiling).items()}
    return _pieces_picture(tiling, moves, colours, lettered=True)


def _pieces_picture(tiling: Tiling, moves: str, colours: dict[int, str], *, lettered: bool) -> Drawing:
    cells, width = _laid_out(tiling.board)
    area = shapely.union_all([shapely.Polygon(outline) for _, outline in cells])
    picture, by_piece = Drawing(*area.bounds[2:]), defaultdict(list)
    picture.shape(area, Style(WASH, RULE))
    for cell, outline in cells:
        by_piece[tiling.owners[cell]].append(outline)
    for piece, outlines in by_piece.items():
        picture.shape(_piece(outlines, width, moves), Style(colours[piece], INK, _EDGE))
    for cell, outline in cells if lettered else ():
        middle = shapely.Polygon(outline).centroid
        picture.label(middle.x, middle.y, tiling.labels[cell], Font(0.36 * width, "regular", INK))
    if not tiling.board.wraps:
        return picture
    unit, across, down = _TILE_UNIT, picture.width, picture.height
    picture.box(unit, unit, across - 2 * unit, down - 2 * unit, Style(stroke=INK, width=0.6, dash=(1.5, 1.5)))
    return picture.cropped(0.75 * unit, 0.75 * unit, across - 1.5 * unit, down - 1.5 * unit)


def _caption(tiling: Tiling) -> str:
    words = ", ".join(challenges_met(tiling)).replace("-", " ").replace("four corners", "four-piece corners")
    return words.capitalize() or "Tiling"


def write_tiling(tiling: Tiling, path: str | Path, *, moves: str = "WF", overwrite: bool = False) -> Path:
    """Draw a tiling as .svg, .pdf or .png, captioned with the challenges that it meets."""
    return write_gallery([tiling_picture(tiling, parse_moves(moves))], _caption(tiling), path, overwrite)


def write_tilings(
    tilings: Sequence[Tiling],
    title: str,
    path: str | Path,
    *,
    moves: str = "WF",
    overwrite: bool = False,
    progress: Progress = silent,
) -> Path:
    """Draw tilings side by side as .svg, .pdf or .png. A piece has the same colour in all of them."""
    pictures, letters = [], parse_moves(moves)
    for done, tiling in enumerate(tilings):
        progress(Status("drawing", done, len(tilings)))
        picture = _pieces_picture(tiling, letters, _by_label(tiling), lettered=False)
        pictures.append(picture.scaled(_IN_A_GALLERY))
    return write_gallery(pictures, title, path, overwrite)


def _by_label(tiling: Tiling) -> dict[int, str]:
    labels = {piece: tiling.labels[piece] for piece in tiling.pieces}
    return {
        piece: WHITE if label == MONOMINO else _colour(LABELS.index(label)) for piece, label in labels.items()
    }


def write_witnesses(findings: Sequence[Finding], path: str | Path, *, overwrite: bool = False) -> Path:
    """Draw each different witness of Problem 51 once, as .svg, .pdf or .png."""
    witnesses = dict.fromkeys(finding.witness for finding in findings if finding.witness)
    pictures = [gallery([tiling_picture(witness)], _caption(witness)) for witness in witnesses]
    return write_gallery(pictures, "Problem 51: the proper tetrakings on the 7 x 7 torus", path, overwrite)
