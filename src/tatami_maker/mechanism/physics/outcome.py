"""What one simulated press did, and the thresholds that it is judged by."""

from dataclasses import dataclass
from enum import StrEnum

from tatami_maker.mechanism.physics.scene import Intersection
from tatami_maker.solids.geometry import Point3

FLUSH = 0.1
"""A tile is flush when no corner stands higher than this, in mm."""
MAX_FORCE = 3.0
"""The hardest press, in N. A press starts at 1 N and rises to this if the tile stops short."""
LEAST_LIFT = 1.5
"""An illegal move must leave a corner at least this high, in mm, however it is pressed."""
ORDINARY_LIFT = 2.5
"""And this high after a press in the tile's middle, so that the player sees it."""


class Ending(StrEnum):
    """How a press ended."""

    SEATED = "seated"
    STUCK = "stuck"  # The pressed tile stayed up.
    NEIGHBOUR_UP = "neighbour-up"  # The pressed tile went down, and left another raised.


@dataclass(frozen=True)
class Outcome:
    """What one press did. A lift is the height of a tile's highest corner, in mm."""

    flush: bool  # Every tile, after the single press.
    lift: float  # Of the highest tile, after letting go.
    least_lift: float  # Of the highest tile, at the moment when that was lowest.
    peak_lifts: tuple[float, ...]  # Of each piece.
    force: float  # N: the most that the finger needed before its tile was down.
    penetration: float
    balls: dict[Intersection, Point3]
    frames: tuple[tuple[float, ...], ...]  # Joint positions at each sample, if recorded.
    ending: Ending = Ending.SEATED
    pat_clears: bool | None = None  # Whether a flat hand then seats a raised neighbour, if that was tried.
    frame_time: float = 0.01  # Seconds between frames.
