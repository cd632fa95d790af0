"""Where an overlay is cut: its opening, its blockers and its peg holes.

The origin is the top left intersection of the puzzle's board, and y runs down.
"""

from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.boards.base import board_of
from tatami_maker.boards.mounts import PegHoles
from tatami_maker.design import Design
from tatami_maker.drawing.fonts import Point
from tatami_maker.drawing.geometry import polygons
from tatami_maker.errors import InputError
from tatami_maker.grid import Cell, Grid, cells
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.pictures.boards import region_shape

_PINCH = 1.5  # mm taken off each of two corners that would touch, so that scissors or a beam can pass.
_LEAST_RIM = 0.5  # mm of sheet between a peg hole and the opening.


@dataclass(frozen=True)
class Blocker:
    """A piece that the opening cuts loose. Two pegs hold it, so that it can neither slide nor turn."""

    name: str
    outline: Polygon
    first: Cell  # Its first square in reading order.
    pegs: tuple[Point, ...]


@dataclass(frozen=True)
class Plan:
    opening: BaseGeometry
    corner_pegs: tuple[Point, ...]
    blockers: tuple[Blocker, ...]

    @property
    def pegs(self) -> list[Point]:
        return [*self.corner_pegs, *(peg for blocker in self.blockers for peg in blocker.pegs)]


def letters(index: int) -> str:
    """A, B, ... Z, AA, AB, ... for 0, 1, ..."""
    rest, last = divmod(index, 26)
    return (letters(rest - 1) if rest else "") + ascii_uppercase[last]


def trimmed(board: Grid) -> Grid:
    """The board without the rows and columns at its edges that have no square."""
    rows, columns = zip(*cells(board), strict=True)
    return tuple(line[min(columns) : max(columns) + 1] for line in board[min(rows) : max(rows) + 1])


def _opening(board: Grid, design: Design) -> BaseGeometry:
    pitch, grow = design.pitch, design.clearance.overlay
    parts, reach = [region_shape(board, pitch).buffer(grow, join_style="mitre")], 2 * grow + _PINCH
    for row, column in product(range(1, len(board)), range(1, len(board[0]))):
        a, b, c, d = (board[row - i][column - j] == "#" for i, j in ((0, 0), (0, 1), (1, 1), (1, 0)))
        if a == c != b == d:
            parts.append(shapely.Point(column * pitch, row * pitch).buffer(reach, quad_segs=1))
    return shapely.union_all(parts)


def _blockers(board: Grid, opening: BaseGeometry, design: Design) -> tuple[Blocker, ...]:
    pitch, holes = design.pitch, mount_of(design).pegs
    insets = (holes[0], pitch - holes[0]) if holes else ()
    gaps = [(row, column) for row, line in enumerate(board) for column, at in enumerate(line) if at == "#"]
    middles = shapely.STRtree([shapely.Point((c + 0.5) * pitch, (r + 0.5) * pitch) for r, c in gaps])
    surround = opening.envelope.buffer(pitch)
    loose = [
        (sorted(gaps[index] for index in middles.query(piece, "contains")), piece)
        for piece in polygons(surround - opening)
        if not piece.intersects(surround.exterior)
    ]
    blockers = []
    for index, (squares, piece) in enumerate(sorted(loose, key=lambda found: found[0])):
        ends = zip((squares[0], squares[-1]), insets, strict=False)
        pegs = tuple((column * pitch + inset, row * pitch + inset) for (row, column), inset in ends)
        blockers.append(Blocker(letters(index), piece, squares[0], pegs))
    return tuple(blockers)


def plan_cuts(board: Grid, design: Design) -> Plan:
    """The cuts for a trimmed board. Every peg is over a registration hole; a board with a frame has none."""
    opening = _opening(board, design)
    holes = board_of(design).sheet_mount()
    if not isinstance(holes, PegHoles):
        return Plan(opening, (), _blockers(board, opening, design))
    offset = holes.offset
    if (rim := offset - holes.diameter / 2 - design.clearance.overlay) < _LEAST_RIM:
        raise InputError(
            f"pitch {design.pitch:g} mm leaves {rim:.1f} mm between a peg hole and the overlay's opening",
            "use a larger pitch, or a smaller clearance.overlay or peg.diameter",
            field="pitch",
        )
    xs, ys = ((-offset, count * design.pitch + offset) for count in (len(board[0]), len(board)))
    return Plan(opening, tuple(product(xs, ys)), _blockers(board, opening, design))
