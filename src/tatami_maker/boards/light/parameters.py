"""The values of a light design."""

import math
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from tatami_maker.boards.parameters import UPRIGHT_EDGE, Cavity, Design, Fits, Foot, Hump
from tatami_maker.boards.schema import choice, parameter

RAMP = 1.15
"""Rise over run of every overhang as it prints: 49°, so that no slicer asks for support."""

LEAST_WALL = 0.9
"""Two lines of a 0.4 mm nozzle. A finer nozzle makes no wall thinner, since it would be too weak."""

BULGE = 0.2
"""How far a first layer spreads. Bed edges that meet another part are chamfered by as much."""


@dataclass(frozen=True)
class BluntFoot(Foot):
    """A foot with a flat tip, whose ridge is steeper from the tip up to a knee.

    Every level cut through it is the same wedge, pushed along the diagonal towards the intersection. How far is
    the cut's *lead*: 0 at the tip.
    """

    tip: float = parameter(0.8, 4, "mm", "Side of the square that the flat at the foot's tip holds")
    tip_angle: float = parameter(10, 75, "°", "Slope of the ridge below the knee")
    knee: float = parameter(0, 20, "mm", "Height above the tip at which the ridge turns gentler")
    waist: float = parameter(
        0, 1.5, "mm", "How far the foot's backs lean in from the knee to the root", default=0.0
    )

    @property
    def tip_slope(self) -> float:
        """Rise over run along the ridge below the knee."""
        return math.tan(math.radians(self.tip_angle))

    @property
    def knee_lead(self) -> float:
        """The lead at the knee."""
        return self.knee / self.tip_slope

    @property
    def sweep(self) -> float:
        """How far the wedge's sides fall back for each mm away from the ridge."""
        return self.flank_slope / self.ridge_slope

    def height_at(self, lead: float) -> float:
        """The height of the seated foot's cut with this lead."""
        if lead > self.knee_lead:
            return self.knee + self.ridge_slope * (lead - self.knee_lead) - self.depth
        return max(0.0, self.tip_slope * lead) - self.depth


@dataclass(frozen=True)
class LowCavity(Cavity):
    """A cavity whose buttresses stay under the swinging feet, with a guide for a foot in each top corner."""

    buttress_height: float = parameter(1, 14, "mm", "Height of the blocks between the X's arms")
    guide: float = parameter(
        0, 6, "mm", "How far below the lid the cup's corners hold the backs of the feet", default=0.0
    )


@dataclass(frozen=True)
class FineHump(Hump):
    """A hump in layers of its own. An 8 mm ball meets a step of 0.2 mm at 18°, and one of 0.1 mm at 13°."""

    layer: float = parameter(
        0.05, 0.4, "mm", "Layer height of the hump; rounded to a whole part of layer_height", default=0.4
    )


@dataclass(frozen=True)
class FootFits(Fits):
    """The fits, with a foot's in its window and its pit."""

    window: float = parameter(0.05, 4, "mm", "From a foot's back to its window; at most clearance.back")
    pit: float = parameter(0.05, 2, "mm", "From a seated foot to the edges of its pit")
    bar: float = parameter(
        0, 1, "mm", "Over a lid's bars, in whole layers; only the bars change", default=0.4
    )
    wedge: float = parameter(
        -0.5, 0.5, "mm", "How much thinner the frame's wedges are; only the wedges change", default=0.0
    )


@dataclass(frozen=True)
class Shell:
    web: float = parameter(3, 8, "mm", "Greatest height of the webs and joints", default=3.6)
    plate: float = parameter(0.6, 3, "mm", "Thickness of the lid between the cups", default=0.8)


@dataclass(frozen=True)
class Snap:
    depth: float = parameter(
        0.25, 0.8, "mm", "How far a bar's barbs reach behind the lid's eyes", default=0.4
    )
    hook: float = parameter(1.2, 3, "mm", "Thickness of the lid's eyes; rounded to whole lines", default=2.0)
    bar: float = parameter(
        2, 5, "mm", "Height of the passage for a bar; ties and eyes grow with it", default=2.2
    )


@dataclass(frozen=True)
class Mat:
    top: str = choice(
        ("woven", "plain"), "A tile's top; plain suits a first layer that lifts", default="woven"
    )
    skin: float = parameter(0.8, 3, "mm", "Thickness of a tile's top", default=1.0)
    border: float = parameter(0.5, 4, "mm", "Greatest width of a tile's dark, bevelled borders", default=1.8)
    weave: float = parameter(1.6, 8, "mm", "Distance between the strands of a tile's weave", default=2.2)
    grip: float = parameter(5, 25, "mm", "Greatest width of the nail notch in each border", default=10.0)
    socket: float = parameter(0.6, 3, "mm", "Depth of the dimples for a stacked monomino's feet", default=0.8)


@dataclass(frozen=True)
class FrameSizes:
    strip: float = parameter(
        12, 40, "mm", "Least width of a clue strip; the frame grows with it", default=18.0
    )
    slot: float = parameter(0.4, 3.6, "mm", "Height of the slot that takes a clue strip", default=1.2)


@dataclass(frozen=True, kw_only=True)
class LightDesign(Design):
    shape: ClassVar[str] = "light"

    foot: BluntFoot
    cavity: LowCavity
    hump: FineHump
    clearance: FootFits
    shell: Shell
    snap: Snap
    mat: Mat
    frame: FrameSizes

    @property
    def board_height(self) -> float:
        """The pits go right through the tray, which saves a seventh of it; `cavity.base` is under the floor."""
        return round(max(self.pit_depth, self.floor_depth + self.in_layers(self.cavity.base)), 6)

    @property
    def wall(self) -> float:
        """Two printed lines: the thinnest that anything is."""
        return max(2 * self.line_width, LEAST_WALL)

    def bridge_width(self, width: float) -> float:
        """The nearest width of two lines, four, or six and more. Slicers leave a gap in a bridge of any other."""
        line = max(self.nozzle, 0.4)
        return round(
            2.1 * line if width < 3 * line else 4 * line if width < 5 * line else max(width, 6 * line), 6
        )

    @property
    def relief(self) -> float:
        """Depth of the grooves in a face that prints on the bed."""
        return max(self.layer_height, self.in_layers(0.4))

    @property
    def hump_layer(self) -> float:
        """A layer, or a whole part of one, so that the layers above the hump are where they would have been."""
        return self.layer_height / max(1, round(self.layer_height / self.hump.layer))

    @property
    def rib_depth(self) -> float:
        """A flare that goes through the lid runs on down a haunch at each end of the ribs."""
        short = self.lid.flare_depth + UPRIGHT_EDGE - self.lid.thickness
        layers = max(0, math.ceil(short / self.layer_height - 1e-6))
        return round(self.lid.thickness + layers * self.layer_height, 6)

    def flare_at(self, depth: float) -> float:
        """How much of the flare is left this far below the board's top."""
        return self.lid.flare * max(1 - depth / self.lid.flare_depth, 0)

    @property
    def window_back(self) -> float:
        """From a grid line to the back of a window, and to the guide under it."""
        return min(self.foot_span[1] + self.clearance.window, self.window_span[1])

    def off_ridge(self, x: float, y: float) -> float:
        """How far the point (x, y) is from the ridge of Q1's foot, counterclockwise."""
        return (y - x) / math.sqrt(2) - self.foot.skew

    def foot_lead(self, x: float, y: float) -> float:
        """The least lead at which Q1's foot covers the point (x, y)."""

        def setback(x: float, y: float) -> float:
            return (x + y) / math.sqrt(2) - self.foot.sweep * abs(self.off_ridge(x, y))

        far = self.foot_span[1]
        flat = product((far - self.foot.tip, far), repeat=2)
        return min(setback(*corner) for corner in flat) - setback(x, y)

    def foot_underside(self, x: float, y: float) -> float:
        """Height of the underside of Q1's seated foot above the point (x, y)."""
        return self.foot.height_at(self.foot_lead(x, y))
