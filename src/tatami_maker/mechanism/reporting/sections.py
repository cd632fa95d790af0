"""Pictures of the mechanism: dimensioned sections, and a cutaway in motion."""

import io
import math
from collections.abc import Iterable

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Font, Style, png_bytes, theme
from tatami_maker.mechanism import cutaway
from tatami_maker.mechanism.cutaway import CutView, Outline
from tatami_maker.mechanism.physics.ballspace import ball_height, ball_space
from tatami_maker.solids.geometry import Point2, four_ways

_WIDTH = 100.0  # Of a picture, in mm on the page.
_FILLS = {
    "tray": theme.TILE_COLOURS["horizontal"],
    "lid": theme.TILE_SHADES["horizontal"],
    "floor": theme.WHITE,
    "ball": theme.RULE,
    "pressed": theme.TILE_COLOURS["monomino"],
    "seated": theme.TILE_COLOURS["vertical"],
    "behind": theme.WASH,
}
_LINE = Style(stroke=theme.INK, width=0.25)
_LABEL = Font(3.6, "regular", theme.INK)
_TICK = 1.0
_FRAME_MS, _HOLD_MS = 120, 1200  # On screen: each frame, and the last.
_MOST_FRAMES = 24


class _Canvas:
    """A drawing of part of the model, whose y runs up."""

    def __init__(self, left: float, bottom: float, right: float, top: float) -> None:
        self._left, self._top, self._scale = left, top, _WIDTH / (right - left)
        self.drawing = Drawing(_WIDTH, (top - bottom) * self._scale)

    def _at(self, point: Point2) -> Point2:
        return (point[0] - self._left) * self._scale, (self._top - point[1]) * self._scale

    def shape(self, area: BaseGeometry, style: Style) -> None:
        matrix = (self._scale, 0, 0, -self._scale, *self._at((0, 0)))
        self.drawing.shape(affinity.affine_transform(area, matrix), style)

    def paint(self, outlines: Iterable[Outline]) -> None:
        for outline in outlines:
            edge = theme.PENCIL if outline.part in ("floor", "behind") else theme.SOFT
            self.shape(outline.area, Style(_FILLS[outline.part], edge))

    def label(self, point: Point2, text: str) -> None:
        self.drawing.label(*self._at(point), text, _LABEL)

    def dimension(self, start: Point2, end: Point2, text: str) -> None:
        """A level or upright line with ticks. An upright one has its text on the side away from the middle."""
        (x0, y0), (x1, y1) = self._at(start), self._at(end)
        dx, dy = (_TICK, 0.0) if start[0] == end[0] else (0.0, _TICK)
        self.drawing.line([(x0, y0), (x1, y1)], _LINE)
        for x, y in ((x0, y0), (x1, y1)):
            self.drawing.line([(x - dx, y - dy), (x + dx, y + dy)], _LINE)
        if dy:
            self.drawing.text((x0 + x1) / 2, y0 - 1.5 * _TICK, text, _LABEL, "middle")
            return
        side, words = math.copysign(1.5 * _TICK, start[0]), text.split()
        for line, word in enumerate(words):
            y = (y0 + y1) / 2 + (line - (len(words) - 1) / 2) * _LABEL.size
            self.drawing.label(x0 + side, y, word, _LABEL, "start" if side > 0 else "end")


def section_drawing(design: Design) -> Drawing:
    """The diagonal section, with Q1's foot seated and the ball pushed to Q3."""
    mechanism, space, root2 = mechanism_of(design), ball_space(design), math.sqrt(2)
    half, radius, top = cutaway.plan_reach(design) * root2, design.ball.diameter / 2, design.tile.thickness
    spot = np.array(space.x[space.inside & (space.x == space.y)].min(initial=0.0))
    u, z = float(spot) * root2, float(ball_height(design, spot, spot, radius))
    foot = shapely.union_all(
        [cutaway.silhouette(cutaway.along(np.array(p))) for p in mechanism.foot_pieces()]
    )
    canvas = _Canvas(-1.45 * half, -design.board_height - 0.25 * half, 1.45 * half, top + 1)
    canvas.paint(cutaway.board_section(design))
    tile = foot | shapely.box(design.tile.gap / 2 * root2, 0, half, top)
    canvas.paint([Outline("pressed", tile), Outline("ball", shapely.Point(u, z).buffer(radius))])
    canvas.dimension((u - radius, z), (u + radius, z), f"ball {design.ball.diameter:g}")
    canvas.dimension((1.07 * half, -design.foot.depth), (1.07 * half, 0), f"foot {design.foot.depth:g}")
    canvas.dimension((1.07 * half, 0), (1.07 * half, top), f"tile {top:g}")
    canvas.dimension(
        (-1.07 * half, -design.board_height), (-1.07 * half, 0), f"board {design.board_height:g}"
    )
    canvas.label((-half / 2, 0.08 * half), f"lid {design.lid.thickness:g}")
    canvas.label(
        (0, -design.board_height - 0.12 * half),
        f"floor {design.floor_depth:g} down, hump {design.hump_height:g}, ridge {design.foot.ridge_angle:g}°",
    )
    return canvas.drawing


def plan_drawing(design: Design) -> Drawing:
    """The cavity from above, with its steps, the windows and Q1's foot."""
    mechanism, (near, far), (start, end) = mechanism_of(design), design.window_span, design.foot_span
    back = mechanism.window().bounds[2]
    edge = 1.08 * cutaway.plan_reach(design)
    canvas = _Canvas(-1.4 * edge, -edge, 1.4 * edge, 1.2 * edge)
    canvas.paint(cutaway.floor_plan(design))
    for window in four_ways(mechanism.window()):
        canvas.shape(window.exterior, Style(stroke=theme.INK, dash=(1.2, 1.0)))
    canvas.paint(
        [Outline("pressed", cutaway.silhouette(cutaway.from_above(np.array(mechanism.foot_corners()))))]
    )
    canvas.dimension((-back, edge), (-near, edge), f"window {back - near:.4g}")
    canvas.dimension((start, edge), (end, edge), f"foot {design.foot.width:g}")
    canvas.dimension((-edge, -far), (-edge, far), f"cavity {2 * far:.4g}")
    canvas.dimension((edge, -near), (edge, near), f"rib {design.lid.rib:g}")
    return canvas.drawing


def frame_drawing(view: CutView, frame: int) -> Drawing:
    """One view of a cutaway at one of its times."""
    canvas = _Canvas(*view.bounds)
    canvas.paint([*view.fixed, *view.frames[frame]])
    return canvas.drawing


def animation(view: CutView) -> bytes:
    """One view of a cutaway, slowed down and looping, as an animated PNG."""
    from PIL import Image

    numbers = np.unique(np.linspace(0, len(view.frames) - 1, _MOST_FRAMES).round().astype(int))
    first, *rest = (Image.open(io.BytesIO(png_bytes(frame_drawing(view, n), dpi=90))) for n in numbers)
    file = io.BytesIO()
    first.save(file, "PNG", save_all=True, append_images=rest, duration=[_FRAME_MS] * len(rest) + [_HOLD_MS])
    return file.getvalue()
