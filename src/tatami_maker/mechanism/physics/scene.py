"""What one trial starts from: a piece of board as printed, with its balls, tiles and fingers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import TIME_STEP
from tatami_maker.solids.geometry import Point2, Point3

Intersection = tuple[int, int]


@dataclass(frozen=True)
class Hand:
    """How a tile is pressed. The finger is rigid sideways, which is harsher than a real one."""

    speed: float = 50.0  # mm/s, when the press meets no resistance.
    grip: float = 0.0  # Friction between the finger and the tile.
    lean: Point2 = (0.0, 0.0)  # Of the press, as sines.


@dataclass(frozen=True)
class Piece:
    """A tile, by its lower left intersection and its extent in squares; x is right and y is up."""

    x: int
    y: int
    wide: int = 1
    tall: int = 1
    foot_error: float = 0.0
    offset: Point2 = (0.0, 0.0)
    height: float = 0.0  # Of its underside at the start.

    @property
    def corners(self) -> list[Intersection]:
        """The intersections at which it has a foot in Q1, Q2, Q3 and Q4, in that order."""
        right, top = self.x + self.wide, self.y + self.tall
        return [(self.x, self.y), (right, self.y), (right, top), (self.x, top)]

    def half_size(self, design: Design) -> Point2:
        """Half the body's extent in x and y."""
        pitch, gap = design.pitch, design.tile.gap
        return (self.wide * pitch - gap) / 2, (self.tall * pitch - gap) / 2


@dataclass(frozen=True)
class Scene:
    """Everything that one trial starts from."""

    design: Design
    friction: float  # Of plastic on plastic.
    pieces: tuple[Piece, ...]
    balls: Mapping[Intersection, Point3]  # Each centre, measured from its own intersection.
    fingers: Mapping[int, Point2]  # By piece: where it is touched, measured from the middle of its top.
    pulling: bool = False
    ball_error: float = 0.0
    window_error: float = 0.0
    tilt: Point2 = (0.0, 0.0)  # Of the table, as sines.
    shifts: Mapping[Intersection, Point2] = field(default_factory=dict)  # Play between modules.
    time_step: float = TIME_STEP  # For the fastest press; a slower one takes longer steps.
    ball_friction: float | None = None  # At the balls' contacts, if it is not `friction`.
    hand: Hand = Hand()
    nails: tuple[Point2, ...] = ()  # More places at which the same hand holds the tile that it pulls.
    lid_slip: Point2 = (0.0, 0.0)  # How far the tray's guides are out of line with the lid's windows.

    def origin(self, at: Intersection) -> Point2:
        """Where an intersection is."""
        dx, dy = self.shifts.get(at, (0.0, 0.0))
        return at[0] * self.design.pitch + dx, at[1] * self.design.pitch + dy

    def middle(self, piece: Piece) -> Point2:
        """Where the middle of a piece starts."""
        (left, bottom), (right, top) = self.origin(piece.corners[0]), self.origin(piece.corners[2])
        return (left + right) / 2 + piece.offset[0], (bottom + top) / 2 + piece.offset[1]
