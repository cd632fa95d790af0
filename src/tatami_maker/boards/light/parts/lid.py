"""The lid: a thin plate with a thick pad of four windows over each cup, hooks, and grooves along the grid lines."""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.light.cups import (
    cup_outline,
    edge_points,
    hook_profile,
    hook_span,
    inner_points,
    lid_setback,
    plate_thickness,
    window_edges,
)
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import BULGE, LightDesign
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import ModulePart
from tatami_maker.solids.geometry import APART, QUARTER_TURNS, Point2, copies_at, four_ways, welded_union

_GRID_LINE = 1.6  # Width of the grooves that show the squares.


def hook_points(design: LightDesign, module: Module) -> list[list[Point2]]:
    """The intersections with a hook to the east, north, west and south.

    Two hooks hold a cup, turned from one cup to the next so that the lid cannot slide either way. They keep off
    the module's edge if they can, which leaves more room for a neighbour's tabs as two modules are joined.
    """
    found: list[list[Point2]] = [[], [], [], []]
    for (row, column), point in zip(sorted(module.cells), intersections(design, module), strict=True):
        inner = [n for n, (dx, dy) in enumerate(QUARTER_TURNS) if (row - dy, column + dx) in module.cells]
        pairs = [[side, side + 2] for side in ((row + column) % 2, (row + column + 1) % 2)]
        other = inner if len(inner) == 2 else range(4)
        for side in next((pair for pair in pairs if set(pair) <= set(inner)), other):
            found[side].append(point)
    return found


def lid_outline(design: LightDesign, module: Module) -> Polygon:
    """The lid's outline, which is straight."""
    half = design.pitch / 2
    cells = copies_at(shapely.box(-half, -half, half, half), intersections(design, module))
    return welded_union(cells).buffer(-lid_setback(design), join_style="mitre").normalize()


def grid_lines(design: LightDesign) -> tuple[Polygon, Polygon]:
    """The groove east from the origin's ribs: to a neighbour's, and to the lid's edge. Either may be empty."""
    start = window_edges(design)[1] + design.lid.flare + design.wall
    ends = design.pitch - start, design.pitch / 2 - lid_setback(design) - design.wall - BULGE
    to_neighbour, to_edge = (
        shapely.box(start, -_GRID_LINE / 2, end, _GRID_LINE / 2) if end > start + design.wall else Polygon()
        for end in ends
    )
    return to_neighbour, to_edge


def window_hole(design: LightDesign, opening: Polygon, depth: float) -> solids.Solid:
    """A window through a plate this thick, with as much of the flare as there is room for."""
    upright = [(-design.lid.flare_depth, 0.0)] if design.lid.flare_depth < depth else []
    return solids.prism(opening, (-depth, -design.flare_at(depth)), *upright, (0, -design.lid.flare))


def _haunches(design: LightDesign) -> list[solids.Inlay]:
    """A hair narrower than their ribs, so that their roots lie within the ribs' undersides."""
    found = []
    for side, block in enumerate(LightMechanism(design).haunches(2 * APART)):
        middle = math.hypot(*block.centre), 0, (block.top + block.bottom) / 2
        found.append(
            solids.Inlay(solids.turned(solids.hull(np.add(block.corners(), middle)), side), raised=True)
        )
    return found


class Lid(ModulePart[LightDesign]):
    kinds = (("lid", ""),)
    level = 2
    ignores = ("tile.", "mat.", "clearance.stack", "frame.", "hump.", "cavity.buttress")

    def margin(self) -> float:
        return -2 * lid_setback(self.design)

    def build(self, module: Module) -> solids.Solid:
        design = self.design
        sizes, under = design.lid, -plate_thickness(design)
        # The windows pass through the pad's top, and end in the plate's.
        windows = [
            solids.Inlay(window_hole(design, opening, sizes.thickness))
            for opening in four_ways(LightMechanism(design).window())
        ]
        block = solids.prism(cup_outline(design), (-sizes.thickness, 0), (under, 0))
        pad = solids.inlaid(block, [*windows, *_haunches(design)])
        features = [solids.Inlay(pad, intersections(design, module), raised=True)]

        start, end = hook_span(design)
        north_hook = solids.bar(hook_profile(design), -end, -start)
        for side, points in enumerate(hook_points(design, module)):
            features.append(solids.Inlay(solids.turned(north_hook, side - 1), points, raised=True))

        places = inner_points(design, module), edge_points(design, module)
        for line, sides in zip(grid_lines(design), places, strict=True):
            if line.is_empty:
                continue
            groove = solids.prism(line, (-design.relief, 0), (0, 0))
            features += [
                solids.Inlay(solids.turned(groove, side), points) for side, points in enumerate(sides)
            ]

        plate = solids.prism(lid_outline(design, module), (under, 0), (-design.relief, 0), (0, BULGE))
        return solids.inlaid(plate, features)
