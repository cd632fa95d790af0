"""A planned kit to look at: the game put together, its plates and its totals. Nothing is simulated or written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tatami_maker import solids
from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import Piece
from tatami_maker.boards.tile import MAIN_COLOUR
from tatami_maker.fabrication.filament import SPEEDS
from tatami_maker.fabrication.printers import Printer
from tatami_maker.grid import Grid, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.kit import scenes
from tatami_maker.kit.part_cache import model_of
from tatami_maker.kit.plan import KitPlan
from tatami_maker.mesh import Mesh
from tatami_maker.mesh.render import sphere
from tatami_maker.mesh.triangles import Floats, turn_matrix
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

BALL = "ball"

_BALL_LEVEL = 1  # In an exploded view, just above the trays.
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
    """The 4x4 matrix of a counterclockwise turn, and then a move."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn_matrix(degrees), (x, y, z)
    return matrix


def _off_the_bed(part: "solids.Printable") -> Floats:
    """The move from where a part prints to where it was modelled, found from its vertices."""
    printed, modelled = part.mesh.vertices, part.in_place.vertices
    turn = np.linalg.lstsq(printed - printed[0], modelled - modelled[0])[0].T.round() + 0.0
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn, modelled[0] - turn @ printed[0]
    return matrix


@lru_cache(maxsize=16)
def _covering(squares: Grid) -> Grid:
    """A lively covering of the board's top left: of a few random ones, the one with the best mix of tiles."""
    corner, rng = tuple(row[:_MOST_COVERED] for row in squares[:_MOST_COVERED]), Rng(0)
    if "." not in "".join(corner):
        return corner
    found = (random_covering(corner, rng, Deadline(None, "covering the board")) for _ in range(_TRIES))

    def mix(grid: Grid) -> int:
        counts = Counter("".join(grid))
        return min(counts["<"], counts["^"], 2 * counts["o"])

    return max(filter(None, found), key=mix, default=corner)


@lru_cache(maxsize=4)
def _ball(diameter: float) -> Mesh:
    return sphere(diameter, 10)


def _layout(plan: KitPlan) -> Iterator[tuple[Piece, str, Floats]]:
    """Each piece of the finished game, its colour, and the move from where it is modelled to its place."""
    pitch = plan.design.pitch
    for module in plan.modules:
        points = (
            np.array([(column, -row, 0) for row, column in module.shape]) @ turn_matrix(90 * module.turns).T
        )
        x, y = (module.column - points[:, 0].min()) * pitch, (-module.row - points[:, 1].max()) * pitch
        for at in board_of(plan.design).in_module(module.module):
            yield (
                at.piece,
                "board",
                _move(x, y, degrees=90 * module.turns) @ _move(at.x, at.y, degrees=at.turn),
            )
    for need in plan.parts:
        yield from ((need.piece, need.colour, _move(at.x, at.y, degrees=at.turn)) for at in need.places)
    for tile in tiles(_covering(plan.board)):
        x, y = tile.column * pitch, -tile.row * pitch
        yield (
            Piece("monomino" if tile.kind == "monomino" else "domino"),
            tile.kind if tile.kind in plan.choices.colours else MAIN_COLOUR,
            _move(x, y, degrees=-90) if tile.kind == "vertical" else _move(x, y - pitch),
        )


def _ball_places(plan: KitPlan) -> list[Floats]:
    pitch, z = plan.design.pitch, scenes.ball_height(plan.design)
    return [_move(column * pitch, -row * pitch, z) for row, column in plan.ball_points]


def assemble_kit(plan: KitPlan) -> "solids.Assembly":
    """The finished game as a `cadquery.Assembly` of named, coloured parts, placed as in `preview_kit`."""
    design, ball = plan.design, solids.ball(plan.design.ball.diameter)
    copies = [
        (piece.name, model_of(design, piece).solid, place, scenes.paint_for(colour))
        for piece, colour, place in _layout(plan)
    ]
    return solids.assembly_of(
        "tatami-maker", copies + [(BALL, ball, at, scenes.STEEL) for at in _ball_places(plan)]
    )


def _copy(plan: KitPlan, piece: Piece, colour: str, matrix: Floats) -> Copy:
    level, change = board_of(plan.design).part(piece).level, plan.filament_change(piece)
    paint, above = scenes.paint_for(colour), scenes.BORDER if change else None
    return Copy(piece.name, piece.role, colour, paint, matrix, level, change, above)


def preview_kit(plan: KitPlan, progress: Progress = silent) -> Preview:
    """The kit as it would be. In `game`, the board's top is z = 0 and its top left intersection the origin."""
    design, job, layout = plan.design, plan.job(progress), list(_layout(plan))
    pieces = {need.name: need.piece for need in plan.parts} | {piece.name: piece for piece, _, _ in layout}
    models = {name: model_of(design, piece) for name, piece in pieces.items()}
    in_use = {name: _off_the_bed(model) for name, model in models.items()}
    game = [_copy(plan, piece, colour, place @ in_use[piece.name]) for piece, colour, place in layout]
    game += [Copy(BALL, BALL, BALL, scenes.STEEL, place, _BALL_LEVEL) for place in _ball_places(plan)]
    game.sort(key=lambda copy: copy.layer)
    plates = []
    for plate in job.plates:
        copies = tuple(
            _copy(plan, pieces[item.name], plate.colour, _move(item.x, item.y, 0, item.degrees))
            for item in plate.items
        )
        plates.append(
            PlatePreview(plate.file, plate.colour, copies, job.plate_grams(plate), job.plate_hours(plate))
        )
    meshes = {BALL: _ball(design.ball.diameter)} | {name: model.mesh for name, model in models.items()}
    hours: dict[str, float] = {speed: job.hours(speed) for speed in SPEEDS}
    return Preview(
        meshes, tuple(game), tuple(plates), plan.printer, job.grams, job.hours(), hours, plan.balls
    )
