"""The lid: a thin plate with a thick pad of four windows over each cup, and grooves along the grid lines.

Under it hang the eyes for its bars, and fins outside the outermost cups that set its place on the tray.
"""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.light.cups import (
    cup_margin,
    cup_outline,
    cup_reach,
    edge_points,
    inner_points,
    lid_setback,
    plate_thickness,
    window_edges,
)
from tatami_maker.boards.light.latch import SIDE_PLAY, Latch, bar_runs
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import BULGE, LightDesign
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import ModulePart
from tatami_maker.solids.geometry import APART, copies_at, four_ways, welded_union

_GRID_LINE = 1.6  # Width of the grooves that show the squares.
_FIN = (4.0, 1.35, 1.4)  # Its width, its thickness, and how far down the cup it reaches.
_ARROW = 2.4  # Length and width of the mark that shows where a bar goes in.
_LOOP = 1.6  # Thickness of a loop for a lone cup's pin.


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


def _fin(design: LightDesign) -> solids.Solid:
    """On the north side of the cup at the origin. Its end is sloped, to lead the cup in."""
    (width, thickness, depth), reach, pad = _FIN, cup_reach(design), -design.lid.thickness
    face, root, tip = reach + max(design.clearance.lid / 2, APART), -plate_thickness(design), pad - depth
    back = min(face + max(thickness, design.wall), design.pitch / 2 - lid_setback(design) - APART)
    inner = [(reach + APART, root), (reach + APART, pad), (face, pad), (face, tip + 0.6), (face + 0.4, tip)]
    return solids.bar(Polygon([*inner, (back, tip), (back, root)]), -width / 2, width / 2)


def _eye(design: LightDesign) -> solids.Solid:
    """An eye for a bar along x. It hangs from a block that joins two pads, under the groove between them."""
    latch, half, pad = Latch(design), Latch(design).eye_thickness / 2, -design.lid.thickness
    side, hole, bottom = latch.eye_width / 2, latch.opening / 2, latch.floor - latch.beam
    tip = min(0.5, (side - hole) / 2)
    outline = [(side, pad), (side, bottom + tip), (side - tip, bottom)]
    profile = Polygon([*outline, *((-y, z) for y, z in outline[::-1])])
    ring = solids.bar(profile - shapely.box(-hole, latch.floor, hole, latch.ceiling + 0.4), -half, half)
    base, gap = max(latch.eye_base, _GRID_LINE / 2 + design.wall), cup_margin(design) - APART
    block = solids.prism(shapely.box(-base, -gap, base, gap), (pad, 0), (-plate_thickness(design), 0))
    return solids.combined("lid's eye", block, add=[ring])


def _loops(design: LightDesign) -> list[solids.Inlay]:
    """For a lone cup's pins: one beside each of its corners."""
    latch, near, root = Latch(design), cup_reach(design) + SIDE_PLAY / 2, -plate_thickness(design)
    start, end, outside = latch.pin_hole
    profile = shapely.box(start - (outside - end), latch.floor - latch.beam, outside, root)
    profile -= shapely.box(start, latch.floor, end, latch.ceiling + 0.4)
    loops = [solids.bar(profile, near, near + _LOOP), solids.bar(profile, -near - _LOOP, -near)]
    return [solids.Inlay(solids.turned(loop, side), raised=True) for loop in loops for side in (0, 2)]


def _latch(design: LightDesign, module: Module) -> list[solids.Inlay]:
    """The eyes, and an arrow in the top where each bar goes in."""
    point = -min(cup_reach(design), design.pitch / 2 - lid_setback(design) - design.wall - BULGE - _ARROW)
    outline = Polygon([(point, 0), (point - _ARROW, _ARROW / 2), (point - _ARROW, -_ARROW / 2)])
    eye, arrow, features = _eye(design), solids.prism(outline, (-design.relief, 0), (0, 0)), []
    for crosswise in (False, True):
        runs = [run.points(design.pitch) for run in bar_runs(module) if run.crosswise == crosswise]
        features += [
            solids.Inlay(
                solids.turned(eye, crosswise), [point for run in runs for point in run], raised=True
            ),
            solids.Inlay(solids.turned(arrow, crosswise), [run[0] for run in runs]),
        ]
    return features if len(module.cells) > 1 else _loops(design)


class Lid(ModulePart[LightDesign]):
    kinds = (("lid", ""),)
    level = 2
    revision = 2
    ignores = (
        *("tile.", "mat.", "frame.", "hump.", "cavity.buttress", "snap.depth"),
        *("clearance.stack", "clearance.bar", "clearance.wedge"),
    )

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
        features = [solids.Inlay(pad, intersections(design, module), raised=True), *_latch(design, module)]

        fin = _fin(design)
        for side, points in enumerate(edge_points(design, module)):
            features.append(solids.Inlay(solids.turned(fin, side - 1), points, raised=True))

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
