"""The light mechanism: blunt feet with two slopes, in windows that hold them on all four sides.

Only the steep part of a foot has to drive the ball up the hump, and only the gentle part above it has to be
lifted by the ball, so neither is a compromise. An arriving tile tilts as far as the play behind its feet lets it,
which makes a ridge that much gentler. So windows and guides hold the backs of the feet closely, until the tile is
nearly down and their waists give it room to pivot.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

import shapely
from shapely import Polygon

from tatami_maker.boards.conflicts import Conflict, less, more
from tatami_maker.boards.light.parameters import RAMP, LightDesign
from tatami_maker.boards.mechanism import Mechanism
from tatami_maker.solids.geometry import QUARTER_TURNS, Block, Point3, below, clipped

_SLICES = 60
_HAUNCH_RUN = 1.5  # For each mm of its fall. A steeper end would catch a foot that swings under the rib.
_HAUNCH_SETBACK = 0.5  # From the cup's wall, at least.
_GUIDE_FACE = 0.6  # Height of a guide's upright face.
_GUIDE_SPARE = 0.8  # How far a guide reaches along the wall beyond the flat tip of a foot.


class LightMechanism(Mechanism):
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
    passing_angle: ClassVar = 20
    passing_balls: ClassVar = (6.9, 10.1)
    hopeless_angle: ClassVar = 24  # At 25° feet stick, and a blocked tile sinks too low.
    # The hump's top is two printed lines wide, whatever the ball.
    ball_keys: ClassVar = (
        *(key for key in Mechanism.ball_keys if not key.startswith("hump.")),
        "foot.knee",
        "foot.waist",
        "cavity.guide",
        "cavity.buttress_height",
        "clearance.pit",
    )
    pit_key: ClassVar = "cavity.buttress_depth"  # A closer pit would steer the tile.
    back_key: ClassVar = "clearance.window"

    @property
    def ridge_angle(self) -> float:
        """The gentler of the ridge's two slopes."""
        foot = self.design.foot
        return min(foot.tip_angle, foot.ridge_angle) if foot.knee else foot.ridge_angle

    def plays(self) -> dict[str, tuple[str, float]]:
        """Also the window's back, whose guides slip with the tray under the lid."""
        fits = self.design.clearance
        slip = fits.lid / 2 if self.guides() else 0.0
        return super().plays() | {"clearance.window": ("the back of its window", fits.window - slip)}

    @property
    def play(self) -> float:
        """The least that the ribs, the window's back, the cup and the pit leave."""
        return min(super().play, self.design.clearance.back, self.design.clearance.pit)

    @lru_cache(maxsize=64)  # noqa: B019  A mechanism holds nothing but its design.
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
        if design.foot.waist:
            root, lean = far - design.foot.waist, design.foot.waist / (design.foot.depth - design.foot.knee)
            raised = [clipped(face, lambda p: p[0] + lean * p[2] - root) for face in raised]
            raised = [clipped(face, lambda p: p[1] + lean * p[2] - root) for face in raised]
        return [face for face in raised if len(face) > 2]

    def foot_corners(self, grow: float = 0.0) -> list[Point3]:
        """The root is narrower than the rest by the waist."""
        root = self.design.foot_span[1] + grow / 2 - self.design.foot.waist
        corners = super().foot_corners(grow)
        return list(dict.fromkeys((x, y, z) if z else (min(x, root), min(y, root), z) for x, y, z in corners))

    def foot_pieces(self, grow: float = 0.0) -> list[list[Point3]]:
        """The parts above and below the knee."""
        foot, corners = self.design.foot, self.foot_corners(grow)
        level = foot.knee - foot.depth
        # Every edge that passes the knee's level has a corner there, except the upright ones of the post.
        post = [corner[:2] for corner in corners if corner[2] < level + 1e-6]
        # A waist starts at that level too, which gives some corners twice, a rounding error apart.
        outline = shapely.multipoints(post).convex_hull.simplify(1e-7)
        cut = [(x, y, level) for x, y in shapely.get_coordinates(outline)[1:].tolist()]
        upper = [corner for corner in corners if corner[2] > level + 1e-6] + cut
        lower = [corner for corner in corners if corner[2] < level - 1e-6]
        return [upper, lower + cut] if lower else [upper]

    def foot_volume(self) -> float:
        """By slices, since a waist undercuts the foot."""
        step = self.design.foot.depth / _SLICES
        return step * sum(cut.area for cut in self.foot_sections([-step * (n + 0.5) for n in range(_SLICES)]))

    def window(self) -> Polygon:
        """Close round the foot, so that the lid overhangs the cavity."""
        near, far = self.design.window_span[0], self.design.window_back
        return shapely.box(near, near, far, far)

    def haunches(self, grow: float = 0.0) -> list[Block]:
        """Under the ends of the ribs, east first. Each slopes down clear of the ball, and ends in a flat."""
        design, lid = self.design, self.design.lid
        drop = design.rib_depth - lid.thickness
        if drop < 1e-6:
            return []
        run = _HAUNCH_RUN * drop
        end = min(design.window_back, design.window_span[1] - _HAUNCH_SETBACK)
        length = run + design.wall + design.layer_height
        flare = design.flare_at(lid.thickness), max(lid.flare_depth - lid.thickness, 1e-3)
        haunch = Block(
            (0, 0), length, lid.rib - grow, 0, -design.rib_depth, -lid.thickness, flare, taper=(run, drop)
        )
        return [
            replace(haunch, centre=(c * (end - length / 2), s * (end - length / 2)), angle=90 * turn)
            for turn, (c, s) in enumerate(QUARTER_TURNS)
        ]

    def ribs(self, grow: float = 0.0) -> list[Block]:
        """The cross and its haunches."""
        return [*super().ribs(grow), *self.haunches(grow)]

    def guides(self, grow: float = 0.0) -> list[Block]:
        """Two in each corner, half sunk in the wall: a slope to lead a foot in, a face, and a ramp to print on."""
        design, drop = self.design, self.design.in_layers(self.design.cavity.guide)
        wall, proud = design.window_span[1] + grow / 2, design.window_span[1] - design.window_back
        if not drop or proud < design.layer_height / 2:
            return []
        length, top = design.clearance.back + design.foot.tip + _GUIDE_SPARE, -design.lid.thickness
        lead_in, ramp = (proud, max(drop - _GUIDE_FACE, drop / 2)), (proud, RAMP * proud)
        guide = Block((0, 0), length, 2 * proud, 0, top - drop - ramp[1], top, lead_in, ramp)
        return [
            replace(guide, centre=(c * wall - s * along, s * wall + c * along), angle=90 * turn + 90)
            for turn, (c, s) in enumerate(QUARTER_TURNS)
            for along in (wall - length / 2, length / 2 - wall)
        ]

    def walls(self, grow: float = 0.0) -> list[Block]:
        """The cavity's walls under the lid, and the lid's edges behind the windows."""
        under_lid = -self.design.lid.thickness
        rims = self._surround(self.design.window_back + grow / 2, under_lid)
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

    def conflicts(self) -> Iterator[Conflict]:
        """A tip that the foot has no room for, and a buttress or a knee that reaches the lid."""
        yield from super().conflicts()
        design, foot = self.design, self.design.foot
        if foot.tip > foot.width / 2:
            yield Conflict(
                f"foot.tip {foot.tip:g} mm leaves a foot {foot.width:g} mm wide no ridge",
                less("foot.tip"),
                more("foot.width"),
            )
        if foot.waist > foot.width / 3:
            yield Conflict(
                f"foot.waist {foot.waist:g} mm leaves a foot {foot.width:g} mm wide too thin a root",
                less("foot.waist"),
                more("foot.width"),
            )
        if foot.knee > foot.depth - design.lid.thickness:
            yield Conflict(
                f"foot.knee {foot.knee:g} mm is not under the lid", less("foot.knee"), more("foot.depth")
            )
        height = design.in_layers(design.cavity.buttress_height)
        if not design.hump_height < height < design.floor_depth - design.lid.thickness - 1e-9:
            tall = height > design.hump_height
            yield Conflict(
                f"cavity.buttress_height {design.cavity.buttress_height:g} mm "
                "does not end between the hump and the lid",
                (less if tall else more)("cavity.buttress_height"),
                more("cavity.depth") if tall else less("hump.height"),
            )
