"""A planned kit to look at: the game put together, its plates and its totals. Nothing is simulated or written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Piece
from tatami_maker.design import Design
from tatami_maker.fabrication.filament import SPEEDS
from tatami_maker.fabrication.printers import Printer
from tatami_maker.grid import Grid, Tile, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.kit import scenes
from tatami_maker.kit.bill import job_for, module_needs
from tatami_maker.kit.inventory import MAIN_COLOUR
from tatami_maker.kit.job import Job, Plate
from tatami_maker.kit.part_cache import model_of
from tatami_maker.kit.plan import KitPlan
from tatami_maker.mesh import Mesh
from tatami_maker.mesh.render import sphere
from tatami_maker.mesh.triangles import Floats, turn_matrix
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

if TYPE_CHECKING:
    from tatami_maker.cad import Printable

BALL = "ball"

_LAYERS = {"tray": 0, BALL: 1, "lid": 2, "frame": 3, "monomino": 4, "domino": 4}
_MOST_COVERED = 16  # Squares a side. More tiles show nothing new, and take long to lay and to draw.
_TRIES = 12


@dataclass(frozen=True)
class Copy:
    """A mesh in a scene: the 4x4 `matrix` moves it there from where it lies in its STL file.

    `colour` is the kit's name for its filament and `paint` a likely look. `layer` counts up from the trays, for
    an exploded view. If `paint_above` is set, the mesh has that colour from `change` mm above the bed.
    """

    name: str
    role: str
    colour: str
    paint: str
    matrix: Floats
    layer: int = 0
    change: float | None = None
    paint_above: str | None = None


@dataclass(frozen=True)
class PlatePreview:
    """A plate's copies, placed from the bed's front left corner."""

    file: str
    colour: str
    copies: tuple[Copy, ...]
    grams: float
    hours: float


@dataclass(frozen=True)
class Preview:
    """`meshes` are the exported ones by name, and `ball`. The totals are of what is still to print and buy."""

    meshes: dict[str, Mesh]
    game: tuple[Copy, ...]
    plates: tuple[PlatePreview, ...]
    printer: Printer
    grams: float
    hours: float
    hours_by_speed: dict[str, float]
    balls: int


def _move(x: float, y: float, z: float = 0, degrees: float = 0) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn_matrix(degrees), (x, y, z)
    return matrix


def _off_the_bed(part: "Printable") -> Floats:
    """The move from where a part prints to where it was modelled, found from its vertices."""
    printed, modelled = part.mesh.vertices, part.in_place.vertices
    turn = np.linalg.lstsq(printed - printed[0], modelled - modelled[0])[0].T.round() + 0.0
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn, modelled[0] - turn @ printed[0]
    return matrix


@lru_cache(maxsize=16)
def _covering(squares: Grid) -> Grid:
    """A lively covering of the board's top left: of a few random ones, the one with the best mix of tiles."""
    corner, dice = tuple(row[:_MOST_COVERED] for row in squares[:_MOST_COVERED]), Rng(0)
    if "." not in "".join(corner):
        return corner
    found = (random_covering(corner, dice, Deadline(None, "covering the board")) for _ in range(_TRIES))

    def mix(grid: Grid) -> int:
        counts = Counter("".join(grid))
        return min(counts["<"], counts["^"], 2 * counts["o"])

    return max(filter(None, found), key=mix, default=corner)


@lru_cache(maxsize=4)
def _ball(diameter: float) -> Mesh:
    return sphere(diameter, 10)


class _Stage:
    """Collects the meshes that copies refer to."""

    def __init__(self, design: Design) -> None:
        self.design, self.pieces = design, board_of(design)
        self.meshes = {BALL: _ball(design.ball.diameter)}
        self._moves: dict[str, Floats] = {}

    def copy(self, piece: Piece, name: str, colour: str, matrix: Floats) -> Copy:
        change = self.pieces.part(piece).filament_change()
        paint, above = scenes.paint_for(colour), scenes.BORDER if change else None
        return Copy(name, piece.role, colour, paint, matrix, _LAYERS.get(piece.role, 0), change, above)

    def used(self, piece: Piece, name: str, colour: str, place: Floats) -> Copy:
        """A piece in the position of use, after `place`."""
        if name not in self._moves:
            part = model_of(self.design, piece, name)
            self.meshes[name], self._moves[name] = part.mesh, _off_the_bed(part)
        return self.copy(piece, name, colour, place @ self._moves[name])

    def tile(self, tile: Tile, colours: set[str]) -> Copy:
        pitch, piece = self.design.pitch, Piece("monomino" if tile.kind == "monomino" else "domino")
        x, y = tile.column * pitch, -tile.row * pitch
        place = _move(x, y, degrees=-90) if tile.kind == "vertical" else _move(x, y - pitch)
        return self.used(piece, piece.name, tile.kind if tile.kind in colours else MAIN_COLOUR, place)

    def game(self, plan: KitPlan) -> Iterator[Copy]:
        pitch = self.design.pitch
        for module in plan.modules:
            turn = turn_matrix(90 * module.turns)
            points = np.array([(column, -row, 0) for row, column in module.shape]) @ turn.T
            x, y = (module.column - points[:, 0].min()) * pitch, (-module.row - points[:, 1].max()) * pitch
            for need in module_needs(module):
                yield self.used(need.piece, need.name, need.colour, _move(x, y, degrees=90 * module.turns))
        z = scenes.ball_height(self.design)
        for row, column in plan.ball_points:
            yield Copy(BALL, BALL, BALL, scenes.STEEL, _move(column * pitch, -row * pitch, z), _LAYERS[BALL])
        for rail in plan.frame:
            yield self.used(rail.piece, rail.piece.name, "frame", _move(rail.x, rail.y, degrees=rail.turn))
        colours = {batch.colour for batch in plan.tiles}
        yield from (self.tile(tile, colours) for tile in tiles(_covering(plan.squares)))

    def plate(self, job: Job, plate: Plate) -> PlatePreview:
        roles = {part.name: part.role for part in job.parts}
        self.meshes |= {item.name: item.mesh for item in plate.items}
        copies = tuple(
            self.copy(
                Piece(roles[item.name]), item.name, plate.colour, _move(item.x, item.y, 0, item.degrees)
            )
            for item in plate.items
        )
        return PlatePreview(plate.file, plate.colour, copies, job.plate_grams(plate), job.plate_hours(plate))


def preview_kit(plan: KitPlan, progress: Progress = silent) -> Preview:
    """The kit as it would be. In `game`, the board's top is z = 0 and its top left intersection the origin."""
    job, stage = job_for(plan, progress), _Stage(plan.design)
    game, plates = tuple(stage.game(plan)), tuple(stage.plate(job, plate) for plate in job.plates)
    hours: dict[str, float] = {speed: job.hours(speed) for speed in SPEEDS}
    return Preview(stage.meshes, game, plates, plan.printer, job.grams, job.hours(), hours, plan.balls)
