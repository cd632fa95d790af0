"""The lid, which keeps the balls in and locates the feet. Its pins press into the tray."""

from __future__ import annotations

from collections.abc import Sequence

from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.classic.layout import outline, peg_points, pin_points
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.classic.parts.peg import tapered_pin
from tatami_maker.boards.classic.parts.tray import pin_length
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import ModulePart
from tatami_maker.solids.geometry import BED_INSET, BED_RISE, Point2, four_ways


def lid_over(
    design: ClassicDesign,
    area: Polygon,
    windows: Sequence[Sequence[Point2]],
    pins: Sequence[Point2],
    pegs: Sequence[Point2],
) -> solids.Solid:
    """A lid of any outline. `windows` lists, for each quadrant, the intersections with a window there."""
    bottom, hole = -design.lid.thickness, design.peg_hole
    features = [
        solids.Inlay(
            solids.prism(opening, (bottom, 0), (-design.lid.flare_depth, 0), (0, -design.lid.flare)), points
        )
        for opening, points in zip(four_ways(ClassicMechanism(design).window()), windows, strict=True)
    ]
    features += [
        solids.Inlay(solids.revolved((bottom, hole), (-BED_RISE, hole), (0, hole + 2 * BED_INSET)), pegs),
        solids.Inlay(
            solids.revolved(*tapered_pin(design, bottom - pin_length(design), bottom)), pins, raised=True
        ),
    ]
    return solids.inlaid(solids.prism(area, (bottom, 0), (-BED_RISE, 0), (0, BED_INSET)), features)


class Lid(ModulePart[ClassicDesign]):
    kinds = (("lid", ""),)
    level = 2
    ignores = ("tile.", "clearance.stack", "hump.", "cavity.buttress")

    def build(self, module: Module) -> solids.Solid:
        design = self.design
        points = [intersections(design, module)] * 4, pin_points(design, module), peg_points(design, module)
        return lid_over(design, outline(design, module), *points)
