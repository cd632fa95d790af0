"""The tray: a thin cup for each ball on a lattice of low webs, with a joint on each exposed side.

Over each web a tie bridges the same gap. The ties stiffen the tray, and hold the lid's bars down. The
joints are as low as the webs and lie under the lid. One cup is modelled and then repeated.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import shapely
from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.light.cups import (
    cup_margin,
    cup_outline,
    cup_reach,
    edge_points,
    inner_points,
    plate_thickness,
)
from tatami_maker.boards.light.latch import Latch
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import BULGE, RAMP, LightDesign
from tatami_maker.boards.module import LEAST_TAB_END, TAB_DEPTH, Module, intersections, tab_corners
from tatami_maker.boards.part import ModulePart, Orientation, Piece
from tatami_maker.mesh.slicers import HeightRange
from tatami_maker.solids.geometry import (
    APART,
    QUARTER_TURNS,
    Point3,
    Terrace,
    copies_at,
    four_ways,
    inset_polygon,
    welded_union,
)

_TAB_END = 5.3  # Along the seam. A wider tab would only add plastic.
_SOCKET_WALL = 1.6  # Beside a socket; the chamfer and the clearance leave over two lines.
_LEAST_WEB = 2.0
_LEAST_TAB = 2.0  # Its shoulders, and a line or so before and after them.
_HEADROOM = (
    2.06  # Under the lid's pads, kept for what hangs at a module's edge: fins, or the hooks of release 0.1.
)
_EAR = (2.9, 4.5)  # Where a lone cup's ear starts and ends along its side: past the fin, and off the socket.
_HAIR = 0.002  # A joint's root must lie inside its cup's side, if only just.
_PROUD = 0.005  # Each step of the hump is this much higher, so that its top never lies on a slicing plane.
_THICKEST = 0.7  # In nozzles: the thickest layer that common printers' profiles allow.


def web_height(design: LightDesign) -> float:
    """Height of the webs and joints.

    To join two closed modules, one is raised until its tabs clear the other's, and slid under that one's lid.
    """
    room = (design.board_height - design.lid.thickness - _HEADROOM - 2 * design.layer_height) / 2
    under_bars = design.board_height + Latch(design).floor
    return design.in_layers(min(design.shell.web, min(room, under_bars) - design.layer_height / 2))


def web_top(design: LightDesign) -> float:
    """Height of the top of the webs and joints."""
    return web_height(design) + APART - design.board_height


def _has_pits(design: LightDesign) -> bool:
    return design.pit_depth > design.floor_depth and not LightMechanism(design).pit().is_empty


def cup_terraces(design: LightDesign) -> list[Terrace]:
    """The cavity, with its pits carried on through the tray's underside."""
    terraces = LightMechanism(design).cavity_terraces()
    if design.hump_layer < design.layer_height:
        steps = {step.top for step in LightMechanism(design).hump_steps()}
        terraces = [Terrace(level.z + _PROUD * (level.z in steps), level.area) for level in terraces]
    if not _has_pits(design):
        return terraces
    pits, *others = terraces
    return [Terrace(-design.board_height, pits.area), *others]


def guide_sections(design: LightDesign) -> list[list[Point3]]:
    """Loft sections of the guide in Q1's corner, from the bottom up. Its back and its thin ends are within the wall."""
    mechanism, wall, sections = LightMechanism(design), design.window_span[1], []
    for face, z in mechanism.guide_profile():
        start = wall - mechanism.guides()[0].length
        back = wall + 2 * APART
        front = face + APART * (face == wall)
        outline = (back, start), (back, back), (start, back), (start, front), (front, front), (front, start)
        sections.append([(x, y, z) for x, y in outline])
    return sections


def tab_end(design: LightDesign) -> float:
    """How far a tab reaches along the seam from the middle of a cell's edge."""
    return min(_TAB_END, cup_reach(design) - _SOCKET_WALL)


def tab_depth(design: LightDesign) -> float:
    """How far a tab reaches across the seam: less than usual if thick walls leave its socket less room."""
    return round(min(TAB_DEPTH, cup_margin(design) - design.clearance.joint / 2 - BULGE - 0.1), 6)


def joint_sections(design: LightDesign) -> list[list[Point3]]:
    """Loft sections of the joint on the east side of the cup at the origin, from the bed up.

    It has a tab and a socket in pinwheel order, so that any two edges mate.
    """
    end, seam, root = tab_end(design), design.pitch / 2, cup_reach(design) + APART
    tab = [(seam + out, along) for out, along in tab_corners(end, tab_depth(design))]
    socket = [(seam - out, -along) for out, along in tab_corners(end, tab_depth(design))[::-1]]
    start = -end - _SOCKET_WALL
    nominal = [(root, start), (seam, start), *socket, *tab, (seam, end), (root, end)]

    def section(z: float, chamfer: float) -> list[Point3]:
        inset = inset_polygon(nominal, design.clearance.joint / 2 + chamfer)
        return [(root if n in (0, len(inset) - 1) else x, y, z) for n, (x, y) in enumerate(inset)]

    # An inset shortens the tab's neck by √2 times as much, and must leave some of it.
    neck = tab[1][0] - seam
    chamfer = min(BULGE, (neck - APART) / math.sqrt(2) - design.clearance.joint / 2)
    bottom = _HAIR - design.board_height
    return [section(bottom, chamfer), section(bottom + 2 * BULGE, 0), section(web_top(design) - _HAIR, 0)]


def web_outline(design: LightDesign, module: Module) -> Polygon:
    """The tray up to `web_top`: the cups, and between neighbours two webs in line with their walls."""
    inner, outer = design.window_span[1], cup_reach(design) + APART
    pair = shapely.MultiPolygon([shapely.box(0, s * inner, design.pitch, s * outer) for s in (-1, 1)])
    areas = copies_at(cup_outline(design, APART), intersections(design, module))
    for webs, points in zip(four_ways(pair), inner_points(design, module), strict=False):
        areas += copies_at(webs, points)
    return welded_union(areas).normalize()


@lru_cache(maxsize=4)  # Cutting the guides is slow, and every tray of a kit has the same cavity.
def _hollow(
    terraces: tuple[Terrace, ...], top: float, sections: tuple[tuple[Point3, ...], ...]
) -> solids.Solid:
    hollow = solids.terraced(terraces, top)
    if not sections:
        return hollow
    guide = solids.loft([[section] for section in sections])
    return solids.combined(
        "cup's cavity", hollow, cut=[solids.turned(guide, quarters) for quarters in range(4)]
    )


def cavity(design: LightDesign) -> solids.Solid:
    """The hollow of one cup."""
    sections = tuple(map(tuple, guide_sections(design)))
    return _hollow(tuple(cup_terraces(design)), -design.lid.thickness, sections)


def _pocket(design: LightDesign) -> solids.Solid | None:
    """A hollow cross under the floor, between the pits. Three layers bridge it, as they would bridge infill."""
    if not _has_pits(design):
        return None
    x, y, wall, _ = LightMechanism(design).pit().bounds
    skin = max(design.cavity.base, 3 * _THICKEST * design.nozzle)
    quarter = shapely.box(0, 0, wall, wall) - shapely.box(x - design.wall, y - design.wall, wall, wall)
    ceiling = -design.floor_depth - skin
    if min(x, y) < design.wall + 1 or ceiling < 1 - design.board_height:
        return None
    return solids.prism(welded_union(four_ways(quarter)), (-design.board_height, 0), (ceiling, 0))


def _ties(design: LightDesign, module: Module) -> list[solids.Inlay]:
    """Two between each pair of neighbours, in line with their walls."""
    latch, reach = Latch(design), cup_reach(design)
    areas = [
        shapely.box(
            reach,
            s * (reach - design.bridge_width(design.wall) - APART),
            design.pitch - reach,
            s * (reach - APART),
        )
        for s in (-1, 1)
    ]
    ties = [solids.prism(area, (latch.ceiling, 0), (latch.tie_top, 0)) for area in areas]
    return [
        solids.Inlay(solids.turned(tie, side), points, facing=(*QUARTER_TURNS[side], 0))
        for side, points in enumerate(inner_points(design, module))
        for tie in ties
    ]


def _ears(design: LightDesign) -> list[solids.Inlay]:
    """For a lone cup's pins, on its north and south sides. Each grows out of the wall on a ramp."""
    latch = Latch(design)
    (start, end, outside), floor = latch.pin_hole, latch.floor - design.in_layers(0.2)
    foot = min(max(floor - RAMP * (outside - start), web_top(design) + APART), floor - APART)
    outline = Polygon(
        [(start, latch.tie_top), (start, foot), (outside, floor - APART), (outside, latch.tie_top)]
    )
    ear = solids.bar(outline - shapely.box(start + APART, floor, end, latch.ceiling), -_EAR[1], -_EAR[0])
    return [solids.Inlay(solids.turned(ear, 1 - way), raised=True, facing=(0, way, 0)) for way in (1, -1)]


class Tray(ModulePart[LightDesign]):
    kinds = (("tray", ""),)
    revision = 2
    ignores = (
        *("tile.", "mat.", "frame.", "snap.hook", "snap.depth", "lid.flare"),
        *("clearance.stack", "clearance.lid", "clearance.bar", "clearance.wedge"),
    )

    def margin(self) -> float:
        return 2 * tab_depth(self.design) - self.design.clearance.joint

    def orientation(self, piece: Piece) -> Orientation:
        return "upright"

    def height_ranges(self) -> tuple[HeightRange, ...]:
        """The hump's fine layers; and thick ones wherever all that matters is upright."""
        design, layer = self.design, self.design.layer_height
        if design.hump_layer == layer or not design.hump_height:
            return ()
        floor = round(design.board_height - design.floor_depth, 6)
        top = round(floor + math.ceil(design.hump_height / layer - 1e-3) * layer, 6)
        mechanism = LightMechanism(design)
        buttresses = round(design.board_height + mechanism.buttress_top, 6)
        guides = design.board_height + min(
            [Latch(design).ceiling, *(z for _, z in mechanism.guide_profile())]
        )
        ranges = [HeightRange(floor, top, design.hump_layer)]
        for low, high in (
            (layer, floor),
            (top, buttresses),
            (buttresses, design.in_layers(guides - layer / 2)),
        ):
            count = math.ceil((high - low) / (_THICKEST * design.nozzle) - 1e-6)
            if 0 < count < round((high - low) / layer):
                ranges.append(HeightRange(low, high, (high - low) / count))
        return tuple(sorted(ranges, key=lambda span: span.bottom))

    def build(self, module: Module) -> solids.Solid:
        design = self.design
        webs = solids.prism(web_outline(design, module), (-design.board_height, 0), (web_top(design), 0))
        joint = solids.loft([[section] for section in joint_sections(design)])
        joints = [
            solids.Inlay(solids.turned(joint, side), points, raised=True, facing=(*QUARTER_TURNS[side], 0))
            for side, points in enumerate(edge_points(design, module))
        ]
        # The cavity goes through the cup's underside, which is only the rim by which it is set on the webs.
        outside = solids.prism(cup_outline(design), (web_top(design), 0), (-design.lid.thickness, 0))
        cup = solids.inlaid(outside, [solids.Inlay(cavity(design))])
        points, pocket = intersections(design, module), _pocket(design)
        pockets = [solids.Inlay(pocket, points)] if pocket else []
        tray = solids.inlaid(webs, [solids.Inlay(cup, points, raised=True), *joints, *pockets])
        if len(module.cells) == 1:
            return solids.inlaid(tray, _ears(design))
        return solids.bridged(tray, _ties(design, module))


def tray_conflicts(design: LightDesign) -> Iterator[Conflict]:
    """Cups, eyes and joints that have no room."""
    smaller = more("pitch"), less("clearance.back"), less("foot.width"), less("nozzle")
    if tab_depth(design) < _LEAST_TAB:
        yield Conflict(
            f"the cavity, which the feet and their play make {2 * design.window_span[1]:.3g} mm wide, "
            f"leaves no room for the joints at pitch {design.pitch:g} mm",
            *smaller,
        )
    if design.ball.diameter > design.window_span[1] / 0.75:
        yield Conflict(
            f"ball.diameter {design.ball.diameter:g} mm leaves the ball no room to roll in its cup",
            less("ball.diameter"),
            more("clearance.back"),
        )
    if tab_end(design) < LEAST_TAB_END:
        yield Conflict("the cups are too narrow for a joint", more("clearance.back"), more("foot.width"))
    if _has_pits(design) and min(LightMechanism(design).pit().bounds[:2]) < design.line_width:
        yield Conflict(
            "the pits for the feet's tips cut the cup's floor off from its walls",
            less("clearance.pit"),
            more("cavity.depth"),
            less("foot.depth"),
        )
    mechanism = LightMechanism(design)
    if any(
        haunch.plan.intersects(other.plan)
        for haunch, other in pairwise(mechanism.haunches(-2 * design.line_width))
    ):
        yield Conflict(
            f"lid.flare_depth {design.lid.flare_depth:g} mm makes the ribs' haunches meet over the ball",
            less("lid.flare_depth"),
            more("lid.thickness"),
        )
    if any(z < mechanism.buttress_top + design.layer_height for _, z in mechanism.guide_profile()):
        yield Conflict(
            f"cavity.guide {design.cavity.guide:g} mm, with the ramp under it, reaches down to the buttresses",
            less("cavity.guide"),
            less("cavity.buttress_height"),
            less("clearance.back"),
        )
    if web_height(design) < _LEAST_WEB:
        yield Conflict(
            f"cavity.depth {design.cavity.depth:g} mm leaves the joints no room under the lid and its bars",
            more("cavity.base"),
            more("cavity.depth"),
            less("snap.bar"),
        )
    if Latch(design).floor - Latch(design).beam < -design.board_height:
        yield Conflict(
            f"snap.bar {design.snap.bar:g} mm makes the lid's eyes reach under the tray",
            less("snap.bar"),
            more("cavity.base"),
        )
    if plate_thickness(design) < design.relief + design.layer_height - 1e-9:
        yield Conflict(
            f"shell.plate {design.shell.plate:g} mm leaves nothing under the lid's grid lines",
            more("shell.plate"),
            less("layer_height"),
            more("lid.thickness"),
        )
