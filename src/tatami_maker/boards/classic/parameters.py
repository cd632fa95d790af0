"""The values of a classic design."""

import math
from dataclasses import dataclass, field
from typing import ClassVar

from tatami_maker.boards.parameters import Design, Fits, TileBody
from tatami_maker.boards.schema import parameter

PEG_MARGIN = 1.75
"""From a peg to the module's edge: about `MIN_WALL`, and half each of the loosest peg and joint clearances."""


@dataclass(frozen=True)
class HoledTileBody(TileBody):
    grip: float = parameter(5, 25, "mm", "Width of the finger hole at the tile's top")
    undercut: float = parameter(1, 4, "mm", "How far the finger hole widens on each side underneath")
    socket_depth: float = parameter(1, 6, "mm", "Depth of the sockets that take a stacked monomino's feet")


@dataclass(frozen=True)
class PegFits(Fits):
    peg: float = parameter(
        0, 0.6, "mm", "Hole less peg, across the diameter, for overlay pegs", before="stack"
    )


@dataclass(frozen=True)
class PegSizes:
    diameter: float = parameter(2, 6, "mm", "Diameter of the overlay's pegs and the lid's pins")
    depth: float = parameter(2, 10, "mm", "Depth of a registration hole below the board's top")


@dataclass(frozen=True, kw_only=True)
class ClassicDesign(Design):
    shape: ClassVar[str] = "classic"

    tile: HoledTileBody
    clearance: PegFits
    peg: PegSizes = field(metadata={"before": "measured"})

    def foot_underside(self, x: float, y: float) -> float:
        """Height of the sloping faces of Q1's seated foot above the point (x, y)."""
        foot = self.foot
        from_corner = (2 * self.foot_span[1] - x - y) / math.sqrt(2)
        off_ridge = abs((y - x) / math.sqrt(2) - foot.skew)
        at_tip = abs(foot.skew) * min(foot.ridge_slope, foot.flank_slope)
        return foot.ridge_slope * from_corner + foot.flank_slope * off_ridge - at_tip - foot.depth

    @property
    def peg_hole(self) -> float:
        """Diameter of a registration hole."""
        return self.peg.diameter + self.clearance.peg

    @property
    def peg_offset(self) -> float:
        """Registration holes are at (±this, ±this) from every intersection, whichever way a module is turned."""
        return self.pitch / 2 - self.peg.diameter / 2 - PEG_MARGIN
