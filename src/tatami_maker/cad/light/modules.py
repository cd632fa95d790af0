"""A light module's tray and lid. One cup, and one cup's cover, is modelled and then repeated."""

import math
from functools import lru_cache

import cadquery as cq
import numpy as np
from shapely import Polygon

from tatami_maker.cad.inlay import Inlay, inlaid
from tatami_maker.cad.solids import bar, combined, hull, loft, prism, turned
from tatami_maker.cad.terraced import terraced
from tatami_maker.design.light import cups
from tatami_maker.design.light.board import APART, BULGE, LightDesign
from tatami_maker.design.module import Module, intersections
from tatami_maker.design.shapes import QUARTER_TURNS, Point3, Terrace, four_ways, shape_of, window


@lru_cache(maxsize=4)  # Cutting the guides is slow, and every tray of a kit has the same cavity.
def _hollow(terraces: tuple[Terrace, ...], top: float, floors: tuple[tuple[Point3, ...], ...]) -> cq.Solid:
    hollow = terraced(terraces, top)
    if not floors:
        return hollow
    guide = loft([[ring] for ring in floors])
    return combined("cup's cavity", hollow, cut=[turned(guide, quarters) for quarters in range(4)])


def cavity(design: LightDesign) -> cq.Solid:
    """The hollow of one cup."""
    floors = tuple(map(tuple, cups.guide_floors(design)))
    return _hollow(tuple(cups.cup_terraces(design)), -design.lid.thickness, floors)


def window_hole(design: LightDesign, opening: Polygon, depth: float) -> cq.Solid:
    """A window through a plate this thick, with as much of the flare as there is room for."""
    upright = [(-design.lid.flare_depth, 0.0)] if design.lid.flare_depth < depth else []
    return prism(opening, (-depth, -design.flare_at(depth)), *upright, (0, -design.lid.flare))


def _haunches(design: LightDesign) -> list[Inlay]:
    """A hair narrower than their ribs, so that their roots lie within the ribs' undersides."""
    found = []
    for side, block in enumerate(shape_of(design).haunches(2 * APART)):
        middle = math.hypot(*block.centre), 0, (block.top + block.bottom) / 2
        found.append(Inlay(turned(hull(np.add(block.corners(), middle)), side), [(0, 0)], raised=True))
    return found


def tray(design: LightDesign, module: Module) -> cq.Solid:
    """Cups on a lattice of low webs, with a joint on each exposed side."""
    webs = prism(cups.web_plan(design, module), (-design.board_height, 0), (cups.web_top(design), 0))
    joint = loft([[ring] for ring in cups.joint_floors(design)])
    joints = [
        Inlay(turned(joint, side), points, raised=True, facing=(*QUARTER_TURNS[side], 0))
        for side, points in enumerate(cups.edge_points(design, module))
    ]
    # The cavity goes through the cup's underside, which is only the rim by which it is set on the webs.
    outside = loft([[ring] for ring in cups.cup_floors(design, cups.web_top(design))])
    cup = inlaid(outside, [Inlay(cavity(design), [(0, 0)])])
    return inlaid(webs, [Inlay(cup, intersections(design, module), raised=True), *joints])


def lid(design: LightDesign, module: Module) -> cq.Solid:
    """A thin plate with a thick pad of four windows over each cup, hooks, and grooves along the grid lines."""
    sizes, under = design.lid, -cups.plate_thickness(design)
    # The windows pass through the pad's top, and end in the plate's.
    windows = [
        Inlay(window_hole(design, opening, sizes.thickness), [(0, 0)])
        for opening in four_ways(window(design))
    ]
    block = prism(cups.cup_plan(design), (-sizes.thickness, 0), (under, 0))
    pad = inlaid(block, [*windows, *_haunches(design)])
    features = [Inlay(pad, intersections(design, module), raised=True)]

    start, end = cups.hook_span(design)
    north_hook = bar(cups.hook_profile(design), -end, -start)
    for side, points in enumerate(cups.hook_points(design, module)):
        features.append(Inlay(turned(north_hook, side - 1), points, raised=True))

    places = cups.inner_points(design, module), cups.edge_points(design, module)
    for line, sides in zip(cups.grid_lines(design), places, strict=True):
        if line.is_empty:
            continue
        groove = prism(line, (-design.relief, 0), (0, 0))
        features += [Inlay(turned(groove, side), points) for side, points in enumerate(sides)]

    plate = prism(cups.lid_plan(design, module), (under, 0), (-design.relief, 0), (0, BULGE))
    return inlaid(plate, features)
