"""The second generation: blunt feet with two slopes, in windows that hold them on all four sides.

Only the steep part of a foot has to drive the ball up the hump, and only the gentle part above it has to be
lifted by the ball, so neither is a compromise. The close window keeps an arriving tile from backing away from the
ball onto the ribs; under the lid the cavity is wider, so that the feet of a lifted tile can swing.
"""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import ClassVar

import shapely
from shapely import Polygon

from tatami_maker.design.light.board import LightDesign
from tatami_maker.design.shapes.geometry import Block, Point2, Point3, below, clipped
from tatami_maker.design.shapes.shape import Shape


class LightShape(Shape):
    """A foot's underside is a flat tip, then two steep faces, then from the knee up two gentle ones."""

    design: LightDesign

    tuning_steps: ClassVar = {
        "foot.ridge_angle": 1.0,
        "foot.flank_angle": 2.0,
        "foot.width": 0.1,
        "foot.skew": 0.05,
        "foot.tip_angle": 1.0,
        "foot.knee": 0.3,
        "clearance.window": 0.04,
        "hump.end_angle": 1.0,
        "hump.side_angle": 3.0,
        "hump.twist": 3.0,
    }
    # The hump's top is two printed lines wide, whatever the ball.
    ball_keys: ClassVar = (
        *(key for key in Shape.ball_keys if not key.startswith("hump.")),
        "foot.knee",
        "cavity.buttress_height",
        "clearance.pit",
    )
    smaller_pit: ClassVar = ("clearance.pit", "lower")
    back_key: ClassVar = "clearance.window"

    @property
    def ridge_angle(self) -> float:
        """The gentler of the ridge's two slopes."""
        foot = self.design.foot
        return min(foot.tip_angle, foot.ridge_angle) if foot.knee else foot.ridge_angle

    @property
    def play(self) -> float:
        """The least that the ribs, the window's back and the pit leave."""
        fits = self.design.clearance
        return min(fits.rib, fits.window, fits.back, fits.pit)

    @lru_cache(maxsize=64)  # noqa: B019  `shape_of` keeps as many shapes alive.
    def foot_faces(self, grow: float = 0.0) -> list[list[Point3]]:
        """On each side of the ridge: half of the flat, the face below the knee, and the face above it."""
        design = self.design
        near, far = design.foot_span
        near, far = near - grow / 2, far + grow / 2
        post = [(near, near, 0.0), (far, near, 0.0), (far, far, 0.0), (near, far, 0.0)]
        swell = math.hypot(1, design.foot.sweep) * grow / 2
        faces = []
        for side in (-1, 1):
            half = clipped(post, lambda p, side=side: side * design.off_ridge(p[0], p[1]))  # type: ignore[misc]
            # Within one half the lead is linear, so it can stand in for z while the bands are cut.
            rest = [(x, y, design.foot_lead(x, y) - swell) for x, y, _ in half]
            for lead in (0.0, design.foot.knee_lead):
                faces.append(below(rest, lead))
                rest = clipped(rest, lambda p, lead=lead: lead - p[2])  # type: ignore[misc]
            faces.append(rest)
        raised = [below([(x, y, design.foot.height_at(lead)) for x, y, lead in face], 0.0) for face in faces]
        return [face for face in raised if len(face) > 2]

    def foot_pieces(self, grow: float = 0.0) -> list[list[Point3]]:
        """The parts above and below the knee."""
        foot, corners = self.design.foot, self.foot_corners(grow)
        level = foot.knee - foot.depth
        # Every edge that passes the knee's level has a corner there, except the upright ones of the post.
        post = [corner[:2] for corner in corners if corner[2] < level + 1e-6]
        cut = [
            (x, y, level)
            for x, y in shapely.get_coordinates(shapely.multipoints(post).convex_hull)[1:].tolist()
        ]
        upper = [corner for corner in corners if corner[2] > level + 1e-6] + cut
        lower = [corner for corner in corners if corner[2] < level - 1e-6]
        return [upper, lower + cut] if lower else [upper]

    def window(self) -> Polygon:
        """Close round the foot, so that the lid overhangs the cavity."""
        near, wall = self.design.window_span
        far = min(self.design.foot_span[1] + self.design.clearance.window, wall)
        return shapely.box(near, near, far, far)

    def walls(self, grow: float = 0.0) -> list[Block]:
        """The cavity's walls under the lid, and the lid's edges behind the windows."""
        under_lid = -self.design.lid.thickness
        rims = self._ring(self.window().bounds[2] + grow / 2, under_lid)
        return [*(replace(wall, top=under_lid, chamfer=(0, 0)) for wall in super().walls(grow)), *rims]

    @property
    def buttress_top(self) -> float:
        """At the design's own height."""
        return round(self.design.in_layers(self.design.cavity.buttress_height) - self.design.floor_depth, 6)

    def pit(self) -> Polygon:
        """The corner of the cavity that has room for the foot at floor level."""
        design = self.design
        section = self.foot_section(-design.floor_depth)
        if section.is_empty:
            return Polygon()
        (x, y, _, _), wall = section.bounds, design.window_span[1]
        return shapely.box(x - design.clearance.pit, y - design.clearance.pit, wall, wall)

    def holds(self, squares: int) -> list[tuple[Point2, ...]]:
        """A pinch, with a nail somewhere along the notch of each long side."""
        design = self.design
        across, along = (design.pitch - design.tile.gap) / 2 - design.mat.border, design.mat.grip / 4
        return [((one, -across), (other, across)) for one, other in product((-along, 0.0, along), repeat=2)]

    def body_volume(self, squares: int) -> float:
        """A hollow mat."""
        from tatami_maker.design.light.mats import tile_volume  # It builds on the shapes.

        return tile_volume(self.design, squares)
