"""The print settings that a design asks for, and the filament and the time that parts take with them.

The estimates cut a mesh into layers and measure each one: its area, its outline and its corners. They take
a hundredth of a slicer's time, and the tests hold them to PrusaSlicer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from tatami_maker.boards.base import board_of
from tatami_maker.boards.parameters import DENSITIES, LINE_WIDTH, Design
from tatami_maker.fabrication.printers import Speed
from tatami_maker.mesh.layers import loops
from tatami_maker.mesh.slicers import HeightRange, Settings
from tatami_maker.mesh.triangles import Floats, Mesh

SPEEDS: tuple[Speed, Speed] = ("slow", "fast")

Ranges = Mapping[Mesh, Sequence[HeightRange]]

_OVERLAP = 2  # How sharply the inner walls' share of a layer levels off as the layer gets thin.
_FULLER = 1.1  # Solid infill overlaps the walls, and its bridges are thicker than a layer.
_SOLID_BELOW = 70.0  # mm². PrusaSlicer fills a smaller area solid.
_SHORT_LOOP = 41.0  # mm. It prints a shorter loop slowly.
_ANCHORS = 0.6  # Sparse infill also runs along the walls, for this share of their length.
_MOST_ANCHORED = 0.3  # But that fills no more than this share of the space.


def settings_for(design: Design) -> Settings:
    """What the guide prescribes and the plates carry."""
    return Settings(design.layer_height, walls=board_of(design).walls)


@dataclass(frozen=True)
class Pace:
    """Seconds for each column of `plate_work`, fitted to PrusaSlicer by `benchmarks/slicing.py --fit`."""

    seconds: tuple[float, ...]
    least_layer: float  # The slicer slows a quicker layer to this many seconds, so that it can cool.

    def hours(self, work: Floats) -> float:
        """The time for a plate's work."""
        return float(np.maximum(work @ self.seconds, self.least_layer).sum() / 3600)


PACES = {
    "slow": Pace((0.0369, 0.0297, 0.0345, 0.0402, 0.0132, 0.00351, 0.0388, 0.365, 0.0024, 0.109), 5),
    "fast": Pace((0.00363, 0.0171, 0.00308, 0.012, 0.0005, 0.00244, 0.0376, 0.205, 0.00147, 0.0331), 6),
}


@lru_cache(maxsize=64)
def _work(mesh: Mesh, settings: Settings, nozzle: float) -> tuple[Floats, float]:
    """What the nozzle does for a part on the bed, with a row for each layer; and the mm³ that it lays.

    The columns are mm of outer wall, of inner wall, of the walls of small loops, of solid infill, of sparse
    infill and of tops; then corners, loops, mm of first layer and mm of bridge.
    """
    height, found = settings.layer_height, loops(mesh, settings.layer_height)
    rounding = height * (1 - np.pi / 4)  # What a line's round sides take from its width.
    line = LINE_WIDTH * nozzle - rounding
    layers = int(mesh.bounds[1, 2] / height) + 1

    def each_layer(values: ArrayLike) -> Floats:
        return np.bincount(found.layer, np.broadcast_to(values, found.layer.shape), layers).astype(np.float64)

    outline = each_layer(found.length)
    area = np.maximum(each_layer(found.area) - outline * rounding / 2, 1e-9)
    outer = np.minimum(outline * line, area)
    wanted, rest = outline * line * (settings.walls - 1), np.maximum(area - outer, 1e-9)
    walls = outer + wanted / (1 + (wanted / rest) ** _OVERLAP) ** (1 / _OVERLAP)
    inside, vectors = area - walls, mesh.area_vectors
    level = mesh.vertices[mesh.faces, 2].mean(axis=1) / height
    tops, bottoms = (
        np.bincount(np.clip(level - way / 2, 0, layers - 1).astype(np.int64), facing.clip(min=0), layers)
        for way, facing in ((1, vectors[:, 2]), (-1, -vectors[:, 2]))
    )
    shell = np.ones(settings.solid_layers)
    skins = np.convolve(tops, shell)[len(shell) - 1 :] + np.convolve(bottoms, shell)[:layers]
    is_small = (found.area > 0) & (found.area - found.length * line * settings.walls < _SOLID_BELOW)
    solid = inside * np.minimum((skins + each_layer(found.area * is_small)) / area, 1)
    sparse = (inside - solid) * settings.infill + np.minimum(
        _ANCHORS * outline * line, _MOST_ANCHORED * (inside - solid)
    )
    short = each_layer(found.length * (found.length < _SHORT_LOOP)) / np.maximum(outline, 1e-9)
    lengths = np.stack(
        [outer, walls - outer, walls * short, solid, sparse, inside * np.minimum(tops / area, 1)]
    )
    rings = walls / np.maximum(outer, 1e-9)
    counts = (
        each_layer(found.corners) * rings,
        each_layer(1),
        np.where(np.arange(layers) == 0, area / line, 0),
        np.where(np.arange(layers) > 0, np.minimum(bottoms, inside) / line, 0),
    )
    return np.vstack([lengths / line, *counts]).T, float((walls + _FULLER * solid + sparse).sum() * height)


def part_grams(mesh: Mesh, design: Design) -> float:
    """The mass of a part as printed. `mesh` lies on the bed."""
    return _work(mesh, settings_for(design), design.nozzle)[1] * DENSITIES[design.material] / 1000


def plate_work(copies: Mapping[Mesh, int], design: Design, ranges: Ranges | None = None) -> Floats:
    """What the nozzle does for a plate, with a row for each layer. A height range scales its rows."""
    parts = {
        mesh: count * _work(mesh, settings_for(design), design.nozzle)[0] for mesh, count in copies.items()
    }
    total = np.zeros_like(max(parts.values(), key=len))
    for mesh, part in parts.items():
        for span in (ranges or {}).get(mesh, ()):
            rows = slice(round(span.bottom / design.layer_height), round(span.top / design.layer_height))
            part[rows] *= design.layer_height / span.layer_height
        total[: len(part)] += part
    return total


def plate_hours(
    copies: Mapping[Mesh, int], design: Design, speed: Speed, ranges: Ranges | None = None
) -> float:
    """The time to print a plate with so many copies of each mesh, heating up not included."""
    return PACES[speed].hours(plate_work(copies, design, ranges))
