"""The two ways in which a board can hold a printed sheet."""

from dataclasses import dataclass

STRIP_PLAY = 0.2
"""Round a strip in its channel, in width and in thickness."""


@dataclass(frozen=True)
class Channel:
    """Where a clue strip lies. All four sides of the frame have one, as long as the side.

    A strip for n squares is `width` by `length(n)`, and at most `thickness` thick. Pushed against the corner,
    it starts on the first grid line. The lip hides `hidden` of its outer edge. Its inner edge is
    `offset` from the squares, and its underside `height` above the board's top.
    """

    pitch: float
    width: float
    thickness: float
    hidden: float
    offset: float
    height: float

    def length(self, squares: int) -> float:
        """The length of a strip for this many squares."""
        return squares * self.pitch - STRIP_PLAY


@dataclass(frozen=True)
class PegHoles:
    """Registration holes of this `diameter`, at (±`offset`, ±`offset`) from every intersection."""

    offset: float
    diameter: float
