"""What a drawing consists of: paths, boxes, text and pictures, painted in order."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, cast

import shapely
from shapely.geometry.base import BaseGeometry

from tatami_maker.drawing.fonts import Font, Point, Ring, glyph_rings, shape, tidy

Bounds = tuple[float, float, float, float]
Anchor = Literal["start", "middle", "end"]

DIRECTIONS = ((1, 0), (0, -1), (-1, 0), (0, 1))
"""Of a line of text, after each number of quarter turns."""

_ARC_ERROR = 0.005  # mm between an arc and the lines that stand for it.
_SHIFT = {"start": 0.0, "middle": 0.5, "end": 1.0}


@dataclass(frozen=True)
class Style:
    """Colours are `#rrggbb`, or None for no paint. `layer` names a group in SVG and a layer in DXF."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.25
    dash: tuple[float, ...] = ()
    layer: str = ""

    def scaled(self, factor: float) -> "Style":
        """The style of a drawing enlarged by `factor`."""
        return self if factor == 1 or self.stroke is None else _scaled(self, factor)


@lru_cache(maxsize=256)
def _scaled(style: Style, factor: float) -> Style:
    return replace(style, width=style.width * factor, dash=tuple(step * factor for step in style.dash))


@dataclass(frozen=True)
class Path:
    """Polylines. Closed ones fill by the even-odd rule, so a ring inside another is a hole."""

    rings: tuple[Ring, ...]
    style: Style
    closed: bool = True

    @property
    def bounds(self) -> Bounds:
        xs, ys = zip(*(point for ring in self.rings for point in ring), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, x: float, y: float, scale: float) -> "Path":
        rings = tuple(tuple([(x + a * scale, y + b * scale) for a, b in ring]) for ring in self.rings)
        return Path(rings, self.style.scaled(scale), self.closed)

    def turned(self) -> "Path":
        return Path(tuple(tuple((y, -x) for x, y in ring) for ring in self.rings), self.style, self.closed)

    def paths(self) -> list["Path"]:
        return [self]


@dataclass(frozen=True)
class _Frame:
    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> Bounds:
        return self.x, self.y, self.x + self.width, self.y + self.height

    def _frame(self, x: float, y: float, scale: float) -> Bounds:
        return x + self.x * scale, y + self.y * scale, self.width * scale, self.height * scale


@dataclass(frozen=True)
class Box(_Frame):
    """A rectangle with rounded corners; with the largest radius, a circle or a slot."""

    radius: float
    style: Style

    def moved(self, x: float, y: float, scale: float) -> "Box":
        return Box(*self._frame(x, y, scale), self.radius * scale, self.style.scaled(scale))

    def turned(self) -> "Box":
        return Box(self.y, -self.x - self.width, self.height, self.width, self.radius, self.style)

    def ring(self) -> Ring:
        """The outline as a polygon."""
        left, top, right, bottom = self.bounds
        if (r := self.radius) <= _ARC_ERROR:
            return (left, top), (right, top), (right, bottom), (left, bottom)
        steps = math.ceil(math.pi / 4 / math.acos(1 - _ARC_ERROR / r))
        centres = ((right - r, bottom - r), (left + r, bottom - r), (left + r, top + r), (right - r, top + r))
        points = (
            (round(x + r * math.cos(angle), 6), round(y + r * math.sin(angle), 6))
            for quarter, (x, y) in enumerate(centres)
            for angle in ((quarter + step / steps) * math.pi / 2 for step in range(steps + 1))
        )
        return tuple(dict.fromkeys(points))

    def paths(self) -> list[Path]:
        return [Path((self.ring(),), self.style)]


@dataclass(frozen=True)
class Text:
    """One line of text, starting at `x` on the baseline `y`, and turned to the left by `turns` quarters."""

    x: float
    y: float
    text: str
    font: Font
    turns: int = 0

    def _placed(self, path: Path, scale: float = 1, x: float = 0, y: float = 0) -> Path:
        for _ in range(self.turns):
            path = path.turned()
        return path.moved(self.x + x, self.y + y, scale)

    @property
    def bounds(self) -> Bounds:
        size = self.font.size
        corners = (0, -0.8 * size), (self.font.width(self.text), 0.25 * size)
        return self._placed(Path((corners,), Style())).bounds

    def moved(self, x: float, y: float, scale: float) -> "Text":
        font = self.font if scale == 1 else self.font.scaled(scale)
        return Text(x + self.x * scale, y + self.y * scale, self.text, font, self.turns)

    def turned(self) -> "Text":
        return Text(self.y, -self.x, self.text, self.font, (self.turns + 1) % 4)

    def paths(self) -> list[Path]:
        """The outline of each glyph that has one."""
        font, style = self.font, Style(fill=self.font.colour)
        dx, dy = (font.size * step for step in DIRECTIONS[self.turns])
        return [
            self._placed(
                Path(rings, style), font.size, dx * glyph.x + dy * glyph.y, dy * glyph.x - dx * glyph.y
            )
            for glyph in shape(font.face, self.text)[0]
            if (rings := glyph_rings(glyph.face, glyph.number, font.curve_steps))
        ]


@dataclass(frozen=True)
class Picture(_Frame):
    """A PNG image, stretched over its frame."""

    png: bytes

    def moved(self, x: float, y: float, scale: float) -> "Picture":
        return Picture(*self._frame(x, y, scale), self.png)


@dataclass(frozen=True)
class Window(_Frame):
    """Items of which only what lies inside the frame shows."""

    items: tuple["Item", ...]

    def moved(self, x: float, y: float, scale: float) -> "Window":
        return Window(*self._frame(x, y, scale), tuple(item.moved(x, y, scale) for item in self.items))


Item = Path | Box | Text | Picture | Window


def shifted(boxes: Iterable[Bounds], x: float, y: float) -> list[Bounds]:
    """Bounding boxes, moved as `Drawing.place` moves what they bound."""
    return [(left + x, top + y, right + x, bottom + y) for left, top, right, bottom in boxes]


def overlaps(one: Bounds, other: Bounds, margin: float = 0.0) -> bool:
    """Whether two bounding boxes come within `margin` of each other."""
    return all(one[i] <= other[i + 2] + margin and other[i] <= one[i + 2] + margin for i in (0, 1))


@dataclass
class Drawing:
    """A sheet of `width` x `height` mm. The origin is its top left corner, and y runs down."""

    width: float
    height: float
    items: list[Item] = field(default_factory=list)

    @property
    def bounds(self) -> Bounds:
        """The box round everything drawn."""
        lefts, tops, rights, bottoms = zip(*(item.bounds for item in self.items), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def line(self, points: Iterable[Point], style: Style) -> None:
        """An open polyline."""
        self.items.append(Path((tuple(points),), style, closed=False))

    def polygon(self, points: Iterable[Point], style: Style) -> None:
        """A closed polyline."""
        self.items.append(Path((tuple(points),), style))

    def box(self, x: float, y: float, width: float, height: float, style: Style, radius: float = 0) -> None:
        """A rectangle from its top left corner."""
        self.items.append(Box(x, y, width, height, min(radius, width / 2, height / 2), style))

    def circle(self, x: float, y: float, radius: float, style: Style) -> None:
        """A circle round its centre."""
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, style, radius)

    def shape(self, geometry: BaseGeometry, style: Style) -> None:
        """The polygons and lines of a shapely geometry."""
        if geometry.is_empty:
            return
        if isinstance(geometry, shapely.Polygon):
            rings = (shapely.get_coordinates(ring)[:-1].tolist() for ring in shapely.get_rings(geometry))
            self.items.append(Path(tuple(tuple((x, y) for x, y in ring) for ring in rings), style))
        elif isinstance(geometry, shapely.LineString):
            self.line(geometry.coords, style)
        else:
            for part in getattr(geometry, "geoms", ()):
                self.shape(part, style)

    def text(self, x: float, y: float, text: str, font: Font, anchor: Anchor = "start") -> None:
        """One line on the baseline `y`, with its start, middle or end at `x`."""
        if line := tidy(text):
            self.items.append(Text(x - _SHIFT[anchor] * font.width(line), y, line, font))

    def label(self, x: float, y: float, text: str, font: Font, anchor: Anchor = "middle") -> None:
        """One line with the middle of its capitals at height `y`."""
        self.text(x, y + font.cap_height / 2, text, font, anchor)

    def paragraph(
        self, x: float, y: float, width: float, text: str, font: Font, anchor: Anchor = "start"
    ) -> float:
        """Wrapped text in a column whose top left corner is (x, y). Returns the y just under it."""
        for line in font.wrap(text, width):
            self.text(x + _SHIFT[anchor] * width, y + 0.95 * font.size, line, font, anchor)
            y += font.leading
        return y

    def picture(self, x: float, y: float, width: float, height: float, png: bytes) -> None:
        """A PNG image from its top left corner."""
        self.items.append(Picture(x, y, width, height, png))

    def place(self, other: "Drawing", x: float = 0, y: float = 0, scale: float = 1) -> None:
        """Another drawing, with its top left corner at (x, y)."""
        self.items += (
            [item.moved(x, y, scale) for item in other.items] if (x, y, scale) != (0, 0, 1) else other.items
        )

    def append(self, other: "Drawing", gap: float = 0) -> None:
        """Grow downward by another drawing, and a `gap` under it."""
        self.place(other, 0, self.height)
        self.height += other.height + gap

    def scaled(self, factor: float) -> "Drawing":
        """The drawing at `factor` times its size."""
        return Drawing(
            self.width * factor, self.height * factor, [item.moved(0, 0, factor) for item in self.items]
        )

    def turned(self) -> "Drawing":
        """The drawing after a quarter turn to the left. It may hold only paths, boxes and text."""
        items = [cast(Path | Box | Text, item).turned().moved(0, self.width, 1) for item in self.items]
        return Drawing(self.height, self.width, list(items))

    def cropped(self, x: float, y: float, width: float, height: float) -> "Drawing":
        """The part inside a frame, as a drawing of that size."""
        seen = (item for item in self.items if overlaps(item.bounds, (x, y, x + width, y + height), 1))
        return Drawing(width, height, [Window(x, y, width, height, tuple(seen)).moved(-x, -y, 1)])
