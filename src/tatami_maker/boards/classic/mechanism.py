"""The classic mechanism: pointed feet that the lid's ribs hold."""

import math
from typing import ClassVar

import shapely
from shapely import Polygon

from tatami_maker.boards.mechanism import Mechanism
from tatami_maker.boards.parameters import TIP_ROOM
from tatami_maker.solids.geometry import Point3, below

_TIP_PLAY = 0.1  # Round a tip in its pit, besides the play that the ribs leave it.


class ClassicMechanism(Mechanism):
    """A foot's underside is two faces, which meet in the ridge and end in a point."""

    tuning_steps: ClassVar = {
        "foot.ridge_angle": 1.5,
        "foot.flank_angle": 2.5,
        "foot.width": 0.15,
        "clearance.rib": 0.03,
        "clearance.back": 0.12,
        "hump.length": 0.4,
        "hump.width": 0.1,
        "hump.side_angle": 3.0,
    }

    def foot_faces(self, grow: float = 0.0) -> list[list[Point3]]:
        """The two faces beside the ridge."""
        design, foot = self.design, self.design.foot
        near, far = design.foot_span
        near, far = near - grow / 2, far + grow / 2
        shift = foot.skew * math.sqrt(2)  # The ridge runs along y = x + shift.
        across, along = max(shift, 0.0), max(-shift, 0.0)
        ridge = [(near + along, near + across), (far - across, far - along)]
        left, right = [(near, far)], [(far, near)]
        if shift > 0:
            right = [(far, far), *right, (near, near)]
        elif shift < 0:
            left = [(far, far), *left, (near, near)]
        drop = math.hypot(foot.ridge_slope, foot.flank_slope) * grow / 2
        faces = [
            [(x, y, design.foot_underside(x, y) - drop) for x, y in ridge + side] for side in (left, right)
        ]
        return [below(face, 0.0) for face in faces]

    def pit(self) -> Polygon:
        """All that the tip sweeps as it swings back, so that nothing touches it."""
        design = self.design
        level = design.hump_height + TIP_ROOM - design.floor_depth
        tip = [corner[:2] for face in self.foot_faces() for corner in below(face, level)]
        if len(tip) < 3:
            return Polygon()
        play, wall = design.clearance.rib + _TIP_PLAY, design.window_span[1]
        swept = [(a, b) for x, y in tip for a in (x - play, wall) for b in (y - play, wall)]
        pit: Polygon = shapely.MultiPoint(swept).convex_hull
        return pit
