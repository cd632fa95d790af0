"""The guide's pictures, drawn from the very meshes that are exported."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from tatami_maker.boards.guide import Scene
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import Need, Piece
from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Font, Style, svg_bytes, theme
from tatami_maker.drawing.page import Figure
from tatami_maker.fabrication.layout import Placement
from tatami_maker.grid import cells
from tatami_maker.kit import scenes
from tatami_maker.kit.part_cache import model_of
from tatami_maker.kit.plan import KitPlan
from tatami_maker.kit.preview import Copy, preview_kit
from tatami_maker.mesh import Mesh
from tatami_maker.mesh.render import Body, render, sphere, two_tone
from tatami_maker.mesh.triangles import Floats
from tatami_maker.support.progress import Progress, Status

_MOST_SHOWN = 12  # Squares a side of a board whose picture is of the whole.
_MOST_PARTS_SHOWN = 20
_TILES = ("monomino", "domino")
_BALL_PLAY = 0.05  # Between the ball and a wall that it lies against.


def _painted(mesh: Mesh, placed: Floats, paint: str, change: float | None) -> list[Body]:
    """A part with its vertices `placed`, dark from `change` mm above the bed on which its `mesh` lies."""
    bodies = [Body(mesh, paint)] if change is None else two_tone(mesh, change + 1e-3, scenes.BORDER, paint)
    return [Body(Mesh(placed, body.mesh.faces), body.colour) for body in bodies]


def bodies_of(meshes: dict[str, Mesh], copies: Iterable[Copy]) -> Iterator[Body]:
    """Copies of a preview, for the renderer."""
    for copy in copies:
        mesh = meshes[copy.name]
        placed = mesh.vertices @ copy.matrix[:3, :3].T + copy.matrix[:3, 3]
        yield from _painted(mesh, placed, copy.paint, copy.change)


def shows_whole(plan: KitPlan) -> bool:
    """Whether `finished_game` has the whole board, or only its top left."""
    return max(plan.rows, plan.columns) <= _MOST_SHOWN


def finished_game(plan: KitPlan, width: int = 720, *, photo: bool = False) -> bytes:
    """The game put together, with most of a covering laid."""
    preview, pitch = preview_kit(plan), plan.design.pitch
    copies = list(preview.game)
    if not shows_whole(plan):
        first = min(copies, key=lambda copy: copy.matrix[0, 3] - copy.matrix[1, 3]).matrix[:2, 3]
        copies = [copy for copy in copies if np.abs(copy.matrix[:2, 3] - first).max() < _MOST_SHOWN * pitch]
    laid = [copy for copy in copies if copy.role in _TILES]
    laid.sort(key=lambda copy: copy.matrix[0, 3] - copy.matrix[1, 3])
    left_out = set(map(id, laid[max(1, len(laid) * 3 // 4) :]))  # So that some of the board shows.
    bodies = bodies_of(preview.meshes, (copy for copy in copies if id(copy) not in left_out))
    return render(list(bodies), width, azimuth=16, elevation=42, photo=photo)


def _solid(mesh: Mesh) -> Any:
    import manifold3d

    return manifold3d.Manifold(manifold3d.Mesh(mesh.vertices.astype("f4"), mesh.faces.astype("u4")))


def _least(free: Callable[[float], bool], high: float) -> float:
    """The least height from 0 to `high` at which something is free, to within a fiftieth of a mm or so."""
    low = 0.0
    for _ in range(9):
        middle = (low + high) / 2
        low, high = (low, middle) if free(middle) else (middle, high)
    return high


def _cut(solid: Any, paint: str, reach: float) -> list[Body]:
    """What lies behind the diagonal and within `reach` of the origin."""
    for normal, offset in (
        ((-1, 1, 0), 1e-3),
        ((-1, 0, 0), -reach),
        ((0, -1, 0), -reach),
        ((1, 0, 0), -reach),
    ):
        solid = solid.trim_by_plane(normal, offset)
    raw = solid.to_mesh()
    mesh = Mesh(np.array(raw.vert_properties[:, :3], float), np.array(raw.tri_verts, np.int64))
    return [Body(mesh, paint)] if len(mesh.faces) else []


def cutaways(design: Design, width: int = 340) -> tuple[bytes, bytes]:
    """An intersection cut along the diagonal: with three tiles down, and with a fourth standing on the ball."""
    one, radius = Module.rectangle(1, 1), design.ball.diameter / 2
    pieces = Piece("tray", module=one), Piece("lid", module=one), Piece("monomino")
    tray, lid, tile = (_solid(model_of(design, piece).in_place) for piece in pieces)
    ball, aside = sphere(2 * radius), max(design.window_span[1] - radius - _BALL_PLAY, 0)
    on_floor = _solid(ball).translate((aside, aside, radius - design.floor_depth))
    rise = _least(lambda z: (on_floor.translate((0, 0, z)) ^ tray).volume() < 0.5, radius)
    lift = _least(
        lambda z: (tile.translate((0, 0, z)) ^ on_floor.translate((0, 0, rise))).is_empty(),
        design.foot.depth,
    )
    reach, straw, green = design.pitch * 0.6, scenes.PAINTS["horizontal"], scenes.PAINTS["vertical"]
    three = [
        *_cut(tray, scenes.TRAY, reach),
        *_cut(lid, scenes.LID, reach),
        *_cut(tile.rotate((0, 0, 90)), green, reach),
        *_cut(tile.rotate((0, 0, 180)), straw, reach),
        Body(ball.moved(aside, aside, radius - design.floor_depth + rise), scenes.STEEL, gloss=1),
    ]
    fourth = _cut(tile.translate((0, 0, lift)), scenes.PAINTS["monomino"], reach)
    first, second = (render(bodies, width, azimuth=45, elevation=14) for bodies in (three, three + fourth))
    return first, second


def opened(plan: KitPlan) -> bytes:
    """The smallest module that holds a ball, with its balls, and its lid above it."""
    design, points = plan.design, set(plan.ball_points)
    module = min(
        plan.modules, key=lambda module: (not points & module.cells, module.turns, len(module.cells))
    )
    tray, lid = (model_of(design, Piece(role, module=module.module)).in_place for role in ("tray", "lid"))
    own = sorted(module.shape)
    for _ in range(module.turns):
        own = [(-column, row) for row, column in own]
    top, left = map(min, zip(*own, strict=True))
    spots = zip(own, intersections(design, module.module), strict=True)
    filled = [
        at for (row, column), at in spots if (row - top + module.row, column - left + module.column) in points
    ]
    gap = design.pitch * (0.5 + 0.85 * module.size[0])
    bodies = [Body(tray, scenes.TRAY), Body(lid.moved(z=gap), scenes.LID), *scenes.balls(design, filled)]
    return render(bodies, 480, elevation=42)


def scene_picture(plan: KitPlan, scene: Scene) -> Figure:
    """One of the board's own pictures."""
    bodies = []
    for pose in scene.poses:
        at, model = pose.place, model_of(pose.design or plan.design, pose.place.piece)
        placed = model.in_place.moved(*pose.shift).turned(at.turn).moved(at.x, at.y).vertices
        bodies += _painted(model.mesh, placed, scenes.paint_for(pose.colour), plan.filament_change(at.piece))
    return Figure(render(bodies, 380, azimuth=scene.azimuth, elevation=scene.elevation), scene.caption)


def portrait(plan: KitPlan, need: Need) -> bytes:
    """One part as it prints; but a tile shows its top."""
    model, change = model_of(plan.design, need.piece), plan.filament_change(need.piece)
    mesh, placed = model.mesh, model.in_place if need.role in _TILES else model.mesh
    width = min(200, 40 + 4 * round(max(mesh.size)))
    return render(_painted(mesh, placed.vertices, scenes.paint_for(need.colour), change), width)


def _area(module: Placement, pitch: float) -> shapely.Geometry:
    """Where a module lies, in a drawing whose top left intersection is at (pitch, pitch)."""
    boxes = [shapely.box(c + 0.5, r + 0.5, c + 1.5, r + 1.5) for r, c in module.cells]
    return shapely.transform(shapely.union_all(boxes), lambda points: points * pitch)


def arrangement(plan: KitPlan) -> bytes:
    """The modules from above, with the squares of the board ruled over them and a dot for each ball."""
    pitch = plan.design.pitch
    drawing = Drawing((plan.columns + 2) * pitch, (plan.rows + 2) * pitch)
    line, tints = max(drawing.width, drawing.height) / 400, list(theme.TILE_COLOURS.values())
    names, reused = list(dict.fromkeys(module.name for module in plan.modules)), set(plan.reused)
    areas = {module: _area(module, pitch).buffer(-line, join_style="mitre") for module in plan.modules}
    for module, area in areas.items():
        tint = theme.RULE if module in reused else tints[names.index(module.name) % len(tints)]
        drawing.shape(area, Style(tint, theme.INK, line))
    squares = [shapely.box(c + 1, r + 1, c + 2, r + 2).exterior for r, c in cells(plan.board)]
    rules = shapely.transform(shapely.line_merge(shapely.union_all(squares)), lambda points: points * pitch)
    drawing.shape(rules, Style(stroke=theme.WHITE, width=line))
    dots = shapely.points(
        [((c + 1) * pitch, (r + 1) * pitch) for r, c in plan.ball_points] or np.empty((0, 2))
    )
    drawing.shape(
        shapely.MultiPolygon(list(shapely.buffer(dots, pitch / 10, quad_segs=4))), Style(theme.SOFT)
    )
    for module, area in areas.items():
        x, y = (
            area.centroid.coords[0] if area.contains(area.centroid) else area.representative_point().coords[0]
        )
        if min(module.size) > 1:  # In the middle of a square, clear of the dots.
            x, y = ((round(value / pitch - 0.501) + 0.5) * pitch for value in (x, y))
        name = module.module.label
        size = pitch * min(0.45, 1.1 * module.columns / len(name))
        drawing.label(x, y, name, Font(size, "bold", theme.INK))
    return svg_bytes(drawing, title="The arrangement of the modules")


@dataclass(frozen=True)
class Illustrations:
    """All of the guide's pictures, as PNG or SVG. `portraits` are by the part's name."""

    game: bytes
    cutaways: tuple[bytes, bytes]
    opened: bytes
    arrangement: bytes
    portraits: dict[str, bytes]
    steps: list[Figure]
    alternatives: list[Figure]


def illustrate(plan: KitPlan, progress: Progress) -> Illustrations:
    """Draw them. They need no verdict, so this can be done while the check runs."""
    shown = list({need.name: need for need in plan.missing}.values())[-_MOST_PARTS_SHOWN:]
    painters: list[Callable[[], Any]] = [
        lambda: finished_game(plan),
        lambda: cutaways(plan.design),
        lambda: opened(plan),
        lambda: arrangement(plan),
        lambda: {need.name: portrait(plan, need) for need in shown},
        lambda: [scene_picture(plan, scene) for scene in plan.guide.scenes()],
        lambda: [scene_picture(plan, other.scene) for other in plan.guide.alternatives()],
    ]
    pictures = []
    for done, paint in enumerate(painters):
        progress(Status("drawing the guide", done, len(painters)))
        pictures.append(paint())
    return Illustrations(*pictures)
