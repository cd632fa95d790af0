"""A mechanism as a nozzle makes it: in layers, with round corners, and without what is thinner than a line.

A slicer cuts the model through the middle of each layer and leads the nozzle round the cut, half a line inside
it. Where the cut has no such inside, nothing is printed.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.solids.geometry import Block, sections

Floats = NDArray[np.float64]

_PIT_WALL = 1.0  # How much of the floor beside a pit is simulated, in mm; a foot never gets further.
_CHAMFER = 2 - math.sqrt(2)  # In radii, along each side: the cut that just touches a square corner's arc.


@dataclass(frozen=True)
class Layer:
    """One layer of a foot: the height of its middle, and the path of the nozzle round it."""

    z: float
    path: Polygon


@dataclass(frozen=True)
class PrintedFoot:
    """Q1's foot. The ball meets its beads; the board's long edges meet its outline, which ends where it does."""

    layers: tuple[Layer, ...]  # From the root to the tip.
    pieces: tuple[Floats, ...]  # The corners of each convex piece of the outline.
    beads: Floats  # [bead, end, xyz]: the axes of the layers' rounded edges, on the slopes and the tip.


def _edges(path: Polygon) -> tuple[Floats, Floats]:
    """The two ends of each edge of a convex path, and its outward normal."""
    ring = shapely.get_coordinates(shapely.orient_polygons(path))
    along = ring[1:] - ring[:-1]
    normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    return np.stack([ring[:-1], ring[1:]], axis=1), normals


@lru_cache(maxsize=32)
def _foot_layers(design: Design) -> tuple[tuple[Layer, ...], Floats, Floats]:
    """The layers of Q1's foot, and the ends and the normals of those edges of their paths that a ball can meet.

    The tile prints top down, so layers count from its top.
    """
    mechanism, height, radius = mechanism_of(design), design.layer_height, design.line_width / 2
    middles = design.tile.thickness - np.arange(height / 2, design.tile.thickness + design.foot.depth, height)
    middles = middles[middles < 0]
    paths = shapely.buffer(mechanism.foot_sections(list(middles)), -radius, join_style="mitre")
    layers = tuple(Layer(float(z), path) for z, path in zip(middles, paths, strict=True) if path.area > 0)

    post, all_ends, all_normals = design.foot_span[0] + radius + 1e-3, [], []
    for layer in layers:
        ends, normals = _edges(layer.path)
        sloping = (normals.sum(axis=1) < 0) & (ends.mean(axis=1).min(axis=1) > post)
        met = sloping | (layer is layers[-1])
        all_ends.append(np.pad(ends[met], ((0, 0), (0, 0), (0, 1)), constant_values=layer.z))
        all_normals.append(np.pad(normals[met], ((0, 0), (0, 1))))
    return layers, np.concatenate(all_ends), np.concatenate(all_normals)


@lru_cache(maxsize=256)
def printed_foot(design: Design, grow: float = 0.0) -> PrintedFoot:
    """The foot, printed `grow` too wide."""
    mechanism, height = mechanism_of(design), design.layer_height
    layers, ends, normals = _foot_layers(design)
    beads = ends + (design.line_width / 2 + grow / 2 - height / 2) * normals[:, None]
    end = layers[-1].z - height / 2
    pieces = [piece for piece in mechanism.foot_pieces(grow) if max(z for *_, z in piece) > end + height / 2]
    tip = [(x, y, end) for x, y in shapely.get_coordinates(sections(pieces[-1], [end + 1e-6]))[:-1]]
    pieces[-1] = [corner for corner in pieces[-1] if corner[2] > end + 1e-3] + tip
    return PrintedFoot(layers, tuple(map(np.array, pieces)), beads)


def printed_hump(design: Design) -> list[Block]:
    """The hump's bars that are wide enough to print, each as two boxes that leave its corners off."""
    line = design.line_width
    cut = _CHAMFER * line
    return [
        box
        for bar in mechanism_of(design).hump_steps()
        if min(bar.length, bar.width) >= line
        for box in (replace(bar, length=bar.length - cut), replace(bar, width=bar.width - cut))
    ]


@lru_cache(maxsize=32)
def _pit_edges(design: Design) -> list[tuple[Floats, Floats, float]]:
    """The middle, the run and the floor's height for each edge of Q1's pit that is not along a wall."""
    mechanism = mechanism_of(design)
    if mechanism.pit().is_empty:
        return []
    terraces, edges = mechanism.cavity_terraces(), []
    for (start, end), normal in zip(*_edges(mechanism.pit()), strict=True):
        if normal.sum() < 0:
            outside = shapely.linestrings([start + 0.01 * normal, end + 0.01 * normal])
            beside = outside & mechanism.cavity_outline()
            top = next((t.z for t in terraces if t.area.buffer(1e-3).covers(beside)), -design.floor_depth)
            edges.append(((start + end) / 2, end - start, top))
    return edges


def pit_walls(design: Design, grow: float = 0.0) -> list[Block]:
    """The floor round Q1's pit, which is printed `grow` too wide: a box along each edge that a foot can meet."""
    blocks = []
    for middle, along, top in _pit_edges(design):
        length = math.hypot(*along)
        x, y = middle + (_PIT_WALL + grow) / 2 * np.array([along[1], -along[0]]) / length
        angle = math.degrees(math.atan2(along[1], along[0]))
        blocks.append(Block((x, y), length + _PIT_WALL, _PIT_WALL, angle, -design.board_height, top))
    return blocks
