"""The values of `light` that make its mechanism."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from tatami_maker.design.classic import UPRIGHT_EDGE
from tatami_maker.design.conflicts import Conflict, less, more
from tatami_maker.design.parameters import Cavity, Design, Fits, Foot, Hump
from tatami_maker.design.schema import parameter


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


@dataclass(frozen=True, kw_only=True)
class LightMechanism(Design):
    """Feet, lid and cavity of the second generation."""

    shape: ClassVar[str] = "light"
    unused: ClassVar[tuple[str, ...]] = (
        "peg",
        "clearance.peg",
        "tile.grip",
        "tile.undercut",
        "tile.socket_depth",
    )

    foot: BluntFoot
    cavity: LowCavity
    hump: FineHump
    clearance: FootFits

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

    def foot_conflicts(self) -> Iterator[Conflict]:
        """A tip that the foot has no room for, and a buttress or a knee that reaches the lid."""
        foot = self.foot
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
        if foot.knee > foot.depth - self.lid.thickness:
            yield Conflict(
                f"foot.knee {foot.knee:g} mm is not under the lid", less("foot.knee"), more("foot.depth")
            )
        height = self.in_layers(self.cavity.buttress_height)
        if not self.hump_height < height < self.floor_depth - self.lid.thickness - 1e-9:
            tall = height > self.hump_height
            yield Conflict(
                f"cavity.buttress_height {self.cavity.buttress_height:g} mm does not end between the hump and the lid",
                (less if tall else more)("cavity.buttress_height"),
                more("cavity.depth") if tall else less("hump.height"),
            )
