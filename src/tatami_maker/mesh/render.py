"""Pictures of meshes from a small depth-buffer renderer, which needs no GPU and no display."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter
from PIL.PngImagePlugin import PngInfo

from tatami_maker.mesh.triangles import Floats, Mesh
from tatami_maker.support.files import MARK

_SAMPLES = 2  # Each way, in a pixel.
_BORDER = 0.03  # Of the picture's width.
_DEPTH_STEP = 1e-3  # mm.
_BATCH = 20_000  # Faces drawn at a time, which bounds the memory.
_CREASE = math.cos(math.radians(22))
_EYE = 2.6  # A photograph is taken from this many times the scene's size away.
_HOLLOWS = ((1.2, 0.3), (4.0, 0.25), (14.0, 0.35))  # Their size in mm, and how much of the sky each can hide.
_SUN = (-0.5, 0.45, 0.74)  # Right, up and toward the viewer.


@dataclass(frozen=True)
class Body:
    """A mesh with a colour such as `#c9b26b`. `gloss` runs from 0 for matt plastic to 1 for steel."""

    mesh: Mesh
    colour: str
    gloss: float = 0.0


def two_tone(mesh: Mesh, height: float, above: str, below: str) -> list[Body]:
    """A mesh as it looks when the filament is changed at a height where its walls have an edge."""
    upper = mesh.vertices[mesh.faces, 2].mean(axis=1) > height
    return [
        Body(Mesh(mesh.vertices, mesh.faces[part]), paint)
        for part, paint in ((upper, above), (~upper, below))
    ]


def sphere(diameter: float, steps: int = 16) -> Mesh:
    """A ball at the origin, with its corners on the sphere and `steps` facets from pole to pole."""
    polar, around = np.meshgrid(np.linspace(0, np.pi, steps + 1), np.linspace(0, 2 * np.pi, 2 * steps + 1))
    grid = np.dstack([np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar)])
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return Mesh.from_triangles(np.stack([a, b, c, a, c, d], axis=2) * diameter / 2).welded()


def _view(azimuth: float, elevation: float) -> Floats:
    """Rows: the picture's right and up, and the direction toward the viewer."""
    turn, tilt = math.radians(azimuth), math.radians(elevation)
    right = np.array([math.cos(turn), math.sin(turn), 0])
    toward = np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
    return np.array([right, np.cross(toward, right), toward])


def _spread(first: NDArray[np.int64], last: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every integer of each range [first, last), with the number of its range."""
    counts = np.maximum(last - first, 0)
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + np.repeat(first - np.cumsum(counts) + counts, counts)


def _ceil(values: Floats) -> NDArray[np.int64]:
    return np.ceil(values).astype(np.int64)


def _rasterise(corners: Floats, shape: tuple[int, int]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The nearest face (or -1) and its depth at each pixel, for corners in (column, row, nearness)."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facing = np.flatnonzero(normals[:, 2] > 1e-9)
    nearest = np.full(shape[0] * shape[1], -1, dtype=np.int64)
    for start in range(0, len(facing), _BATCH):
        faces = facing[start : start + _BATCH]
        rank = np.argsort(corners[faces, :, 1], axis=1)
        low, middle, high = corners[faces[:, None], rank].transpose(1, 0, 2)
        face, row = _spread(_ceil(low[:, 1]), _ceil(high[:, 1]))
        low, middle, high, faces = low[face], middle[face], high[face], faces[face]
        early = (row < middle[:, 1])[:, None]
        ends = [
            a[:, 0] + (row - a[:, 1]) * (b[:, 0] - a[:, 0]) / (b[:, 1] - a[:, 1])
            for a, b in ((low, high), (np.where(early, low, middle), np.where(early, middle, high)))
        ]
        slope = -normals[faces, :2] / normals[faces, 2:] / _DEPTH_STEP
        base = low[:, 2] / _DEPTH_STEP + (row - low[:, 1]) * slope[:, 1] - low[:, 0] * slope[:, 0]
        span, column = _spread(_ceil(np.minimum(*ends)), _ceil(np.maximum(*ends)))
        depth = (base[span] + column * slope[:, 0][span]).astype(np.int64)
        np.maximum.at(nearest, (row * shape[1])[span] + column, depth << 32 | faces[span])
    nearest = nearest.reshape(shape)
    return np.where(nearest < 0, -1, nearest & 0xFFFFFFFF), ((nearest >> 32) * _DEPTH_STEP).astype(np.float32)


@dataclass(frozen=True)
class _Frame:
    """Scales a view's coordinates to pixels, so that the scene fills a picture."""

    scale: Floats
    shift: Floats
    shape: tuple[int, int]

    @classmethod
    def around(cls, points: Floats, width: int, tallest: int, margin: float = _BORDER) -> "_Frame":
        low, size, border = points.min(axis=0), np.ptp(points, axis=0), margin * width
        zoom = min((width - 2 * border) / size[0], (tallest - 2 * border) / size[1])
        height = _SAMPLES * math.ceil((size[1] * zoom + 2 * border) / _SAMPLES)
        scale = np.array([zoom, zoom, 1])
        return cls(scale, np.array([(width - size[0] * zoom) / 2, border, 1]) - low * scale, (height, width))

    def place(self, points: Floats) -> Floats:
        return points * self.scale + self.shift


def _blurred(values: NDArray[np.floating], radius: float) -> NDArray[np.float32]:
    """A picture of values from 0 to 1, blurred."""
    grey = Image.fromarray((values * 255).astype(np.uint8))
    return (np.asarray(grey.filter(ImageFilter.GaussianBlur(radius))) / 255).astype(np.float32)


def _in_perspective(points: Floats, eye: float) -> Floats:
    """Points as seen from `eye` mm along z. Planes stay planes, and -`eye` undoes it."""
    return points if math.isinf(eye) else points * (eye / (eye - points[..., 2:]))


class _Sun:
    """The scene drawn again from the sun. A point is lit if it is no deeper than what the sun sees."""

    def __init__(self, corners: Floats, width: int) -> None:
        sun = np.array(_SUN) / np.linalg.norm(_SUN)
        right = np.cross((0, 1, 0), sun) / math.hypot(sun[0], sun[2])
        self._view = np.array([right, np.cross(sun, right), sun]).T
        self._frame = _Frame.around(corners.reshape(-1, 3) @ self._view, width, 2 * width)
        self._faces, self._depth = _rasterise(self._frame.place(corners @ self._view), self._frame.shape)

    def on(self, points: Floats, normals: Floats, blur: float) -> NDArray[np.float32]:
        """How much sun each pixel's point gets."""
        lifted = points + normals * 1.5 / self._frame.scale[0]  # Or a face would shade itself.
        x, y, z = np.moveaxis(self._frame.place(lifted @ self._view), 2, 0)
        row, column = (
            np.clip(np.round(v).astype(int), 0, n - 1) for v, n in zip((y, x), self._frame.shape, strict=True)
        )
        lit = (self._faces[row, column] < 0) | (z > self._depth[row, column] - 0.05)
        return _blurred(lit.astype(np.float32), blur)


def _skylit(heights: Floats, zoom: float) -> NDArray[np.float32]:
    """How much of the sky each pixel sees: less where it lies lower than the pixels round it."""
    from scipy.ndimage import uniform_filter  # Slow to import, and only this needs it.

    seen = np.ones(heights.shape, dtype=np.float32)
    for reach, share in _HOLLOWS:
        size = max(3, round(reach * zoom))
        around = uniform_filter(uniform_filter(heights.astype(np.float32), size), size)
        seen *= 1 - share * np.clip((around - heights) / (0.4 * reach), 0, 1).astype(np.float32)
    return seen


def _creases(
    face: NDArray[np.int64], depth: NDArray[np.float32], normals: Floats, zoom: float
) -> NDArray[np.bool_]:
    """The pixels where the surface folds or steps."""
    lines = np.zeros(face.shape, dtype=bool)
    for axis, (down, right) in enumerate(((0, 1), (1, 0))):
        rows, columns = np.nonzero(np.diff(face, axis=1 - axis))
        here, there = normals[face[rows, columns]], normals[face[rows + down, columns + right]]
        slope = here[:, axis] / np.maximum(here[:, 2], 0.05) / zoom
        step = np.abs(depth[rows + down, columns + right] - depth[rows, columns] + slope)
        folded = ((here * there).sum(axis=1) < _CREASE) | (step > 0.1 + np.abs(slope))
        lines[rows[folded], columns[folded]] = True
    return lines


def _normals(corners: Floats) -> Floats:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)


def _on_table(points: Floats, up: Floats, height: float, eye: float) -> Floats:
    """Where the lines of sight through some pixels' points meet a level plane."""
    rays = np.dstack([points[..., :2], np.full(points.shape[:2], -eye)])
    along = (height - eye * up[2]) / np.minimum(rays @ up, -1e-3)
    return rays * along[..., None] + (0, 0, eye)


def render(
    bodies: Sequence[Body],
    width: int = 640,
    *,
    azimuth: float = 25,
    elevation: float = 38,
    shadows: bool = False,
    photo: bool = False,
) -> bytes:
    """A PNG of some bodies on a clear background, `width` pixels wide and at most as high.

    The view is from `elevation` degrees above the horizon, and `azimuth` degrees to the right of the front.
    A `photo` is in perspective, with dark hollows and a shadow on the table, and takes three times as long.
    """
    view = _view(azimuth, elevation)
    corners = np.concatenate([(body.mesh.vertices @ view.T)[body.mesh.faces] for body in bodies])
    eye = math.inf
    if photo:
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        corners, eye = corners - (low + high) / 2, _EYE * float((high - low).max())
    seen = _in_perspective(corners, eye)
    frame = _Frame.around(
        seen.reshape(-1, 3), width * _SAMPLES, width * _SAMPLES, (2 if photo else 1) * _BORDER
    )
    face, depth = _rasterise(frame.place(seen), frame.shape)

    # One more face, numbered -1, stands for the background.
    normals = np.vstack([_normals(corners), view[:, 2] if photo else (0, 0, 1)])
    counts = [*(len(body.mesh.faces) for body in bodies), 1]
    colours = np.repeat(
        [*(ImageColor.getrgb(body.colour)[:3] for body in bodies), (90, 90, 90)], counts, axis=0
    )
    gloss = np.repeat([*(body.gloss for body in bodies), 0], counts)

    halfway = np.add(_SUN, (0, 0, 1)) / np.linalg.norm(np.add(_SUN, (0, 0, 1)))
    sky = 0.5 + 0.14 * normals @ view[:, 2] + 0.06 * normals[:, 2]
    sun = 0.42 * np.maximum(normals @ _SUN, 0) + 0.9 * gloss * np.maximum(normals @ halfway, 0) ** 24
    light, ambient = sun.astype(np.float32)[face], sky.astype(np.float32)[face]
    cover = (face >= 0).astype(np.float32)
    if shadows or photo:
        rows, columns = np.indices(frame.shape)
        placed = (np.dstack([columns, rows, depth]) - frame.shift) / frame.scale
        points = _in_perspective(placed, -eye)
        shine = _Sun(corners, frame.shape[1])
        light *= shine.on(points, normals[face], 2)
        if photo:
            up = view[:, 2]
            table = _on_table(placed, up, float((corners @ up).min()), eye)
            open_sky = _skylit(np.where(face < 0, table @ up, points @ up), frame.scale[0])
            ambient, light = 1.08 * ambient * open_sky, light * open_sky
            near, wide = (shine.on(table, up, width / share) for share in (250, 60))
            cover = np.maximum(cover, 0.5 - 0.2 * near - 0.3 * wide)
    light += ambient
    folds = np.vstack([_normals(seen), (0, 0, 1)]) if photo else normals
    light[_creases(face, depth, folds, frame.scale[0])] *= 0.85 if photo else 0.5
    if photo:
        light[face < 0] = 0.2

    pixels = np.empty((*frame.shape, 4), dtype=np.uint8)
    pixels[..., :3] = np.minimum(colours.astype(np.float32)[face] * light[..., None], 255)
    pixels[..., 3] = 255 * cover
    info, out = PngInfo(), io.BytesIO()
    info.add_text("Software", MARK)
    Image.fromarray(pixels[::-1]).reduce(_SAMPLES).save(out, "png", pnginfo=info)
    return out.getvalue()
