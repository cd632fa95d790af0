"""Seeded printer errors, ball positions and finger positions, put together into scenes."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tatami_maker.boards.base import mechanism_of
from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import Conditions
from tatami_maker.mechanism.physics.ballspace import ball_height, ball_space, foot_lift
from tatami_maker.mechanism.physics.scene import Hand, Intersection, Piece, Scene
from tatami_maker.solids.geometry import QUARTER_TURNS, Point2, Point3

FINGER_SPREAD = 0.12  # How far off a tile's middle a finger lands, as a share of the pitch.
PRESS_SPEEDS = (8.0, 60.0)  # mm/s: from a careful press to a brisk one.
GRIPS = (0.05, 0.7)  # Friction of a finger on a tile, from a nail's to dry skin's.
LEAN = 10.0  # Degrees by which a press may be off the vertical.

_START_GAP = 0.1  # mm between the arriving tile and the first ball that it will meet.
_LEAST_DROP = 1.0  # mm that a tile is pressed even if it meets no ball.


class SceneSampler:
    """Draws one printed set's errors, then sets up tiles, balls and fingers on it, all from one seed."""

    def __init__(self, design: Design, conditions: Conditions, seed: str) -> None:
        self.design, self.conditions, self.random = design, conditions, random.Random(seed)
        errors = conditions.tolerances
        self.ball_error = self._uniform(errors.ball)
        self.window_error = design.measured.hole_error + self._uniform(errors.window)
        self.tilt = self._slant(errors.tilt)
        self.space = ball_space(design, 0.0, design.measured.post_error)

    def _uniform(self, half: float) -> float:
        return self.random.uniform(-half, half)

    def _slant(self, most: float) -> Point2:
        """A direction up to `most` degrees off the vertical, as sines."""
        slope, heading = math.sin(math.radians(self._uniform(most))), self._uniform(math.pi)
        return slope * math.cos(heading), slope * math.sin(heading)

    def hand(self) -> Hand:
        """One way of pressing. A speed that the conditions fix changes no other draw."""
        speed = self.random.uniform(*PRESS_SPEEDS)
        return Hand(self.conditions.press_speed or speed, self.random.uniform(*GRIPS), self._slant(LEAN))

    def lid_slip(self) -> Point2:
        """Where a tray with guides lies within its lid's play."""
        if not mechanism_of(self.design).guides():
            return 0.0, 0.0
        play = self.design.clearance.lid / 2
        return self._uniform(play), self._uniform(play)

    def printed(self, piece: Piece, slack: float = 0.0) -> Piece:
        """The piece with its own foot error, somewhere within the play that the board leaves it."""
        error = self.design.measured.post_error + self._uniform(self.conditions.tolerances.foot)
        error = round(error, 2)  # So that few different feet have to be worked out.
        play = max(mechanism_of(self.design).play + (self.window_error - error) / 2 - slack, 0.0)
        return replace(piece, foot_error=error, offset=(self._uniform(play), self._uniform(play)))

    def ball(self, quadrant: int | None, seated: Sequence[int]) -> Point3:
        """A ball at rest: let go anywhere clear of the seated feet, and in the way of a quadrant's foot if given."""
        space = self.space
        free = space.clear_of(list(seated))
        starts = np.argwhere(free if quadrant is None else free & (space.lifts[quadrant] > 0))
        if not len(starts):
            starts = np.argwhere(free)
        draw = self.random.random()
        if len(starts):
            spot = space.roll(tuple(starts[int(draw * len(starts))]), free)
        else:  # No room at all: start where the ball is least in the way.
            spot = np.unravel_index(space.lifts[list(seated)].max(axis=0, initial=-99).argmin(), free.shape)
        radius = (self.design.ball.diameter + self.ball_error) / 2
        # Move in from walls that would overlap it.
        squeeze = max(self.ball_error - self.window_error, 0.0) / 2
        x, y = (float(v - np.clip(v, -squeeze, squeeze)) for v in (space.x[spot], space.y[spot]))
        return x, y, float(ball_height(self.design, np.array(x), np.array(y), radius))

    def finger(self) -> Point2:
        """Where a finger aimed at a tile's middle lands."""
        spread = FINGER_SPREAD * self.design.pitch
        return self._uniform(spread), self._uniform(spread)

    def _clearing_height(self, piece: Piece, balls: dict[Intersection, Point3]) -> float:
        """How high a level piece must be to clear the balls at its corners."""
        radius, heights = (self.design.ball.diameter + self.ball_error) / 2, [-math.inf]
        for (c, s), at in zip(QUARTER_TURNS, piece.corners, strict=True):
            if at in balls:
                x, y = (balls[at][k] - piece.offset[k] for k in (0, 1))
                centre = c * x + s * y, c * y - s * x, balls[at][2]
                heights.append(foot_lift(self.design, piece.foot_error, centre, radius))
        return max(heights)

    def seated(self, piece: Piece, balls: dict[Intersection, Point3]) -> Piece:
        """The piece on the board: moved off any ball that its foot would overlap, as the ball would move it."""
        for _ in range(4):
            if self._clearing_height(piece, balls) <= 0:
                break
            piece = replace(piece, offset=(piece.offset[0] / 2, piece.offset[1] / 2))
        return replace(piece, height=max(self._clearing_height(piece, balls), 0.0))

    def cleared(self, scene: Scene) -> Scene:
        """The scene with any piece raised off a ball that the play between modules has moved it into."""
        pieces = []
        for piece in scene.pieces:
            x, y = np.subtract(scene.middle(piece), replace(scene, shifts={}).middle(piece)) + piece.offset
            needed = self._clearing_height(replace(piece, offset=(x, y)), dict(scene.balls))
            pieces.append(replace(piece, height=max(piece.height, needed)))
        return replace(scene, pieces=tuple(pieces))

    def scene(
        self, arriving: Piece, seated: Sequence[Piece], balls: dict[Intersection, Point3], finger: Point2
    ) -> Scene:
        """The moment before a press: the arriving tile, which is piece 0, is level and just above the balls."""
        height = max(self._clearing_height(arriving, balls), _LEAST_DROP) + _START_GAP
        return Scene(
            self.design,
            self.conditions.friction,
            (replace(arriving, height=height), *(self.seated(piece, balls) for piece in seated)),
            balls,
            {0: finger},
            ball_error=self.ball_error,
            window_error=self.window_error,
            tilt=self.tilt,
            time_step=self.conditions.time_step,
            ball_friction=self.conditions.at_ball,
            hand=self.hand(),
            lid_slip=self.lid_slip(),
        )
