"""How a clue strip is held beside the board: in the frame's channel, or on two pegs."""

from dataclasses import dataclass

from tatami_maker.boards.base import board_of
from tatami_maker.boards.mounts import Channel
from tatami_maker.design import Design

_PEGGED_WIDTH = 40.0  # Four strips and the footer fit across A4.
_PEG_HEAD = 3.8  # What a peg's head hides round its hole, with a little to spare.


@dataclass(frozen=True)
class Mount:
    """A strip's size and place. Depths are measured from its edge nearest the board."""

    width: float
    shown: tuple[float, float]  # The depths between which nothing hides it.
    ends: tuple[float, float] = (0.0, 0.0)  # Its length before the first grid line and after the last.
    pegs: tuple[float, float] | None = None  # Each hole's distance from the nearer end, and its depth.
    hole: float = 0.0  # Across a peg hole.
    thickness: float | None = None  # The most that a channel takes, raised print included.

    @property
    def past_pegs(self) -> float:
        """The depth from which no peg hides it."""
        return self.pegs[1] + _PEG_HEAD if self.pegs else 0.0


def mount_of(design: Design) -> Mount:
    """How strips are held on a design's board."""
    held = board_of(design).sheet_mount()
    if isinstance(held, Channel):
        short = held.length(1) - design.pitch
        shown = 0.3, held.width - held.hidden
        return Mount(held.width, shown, ends=(0, short), thickness=held.thickness)
    offset = held.offset
    return Mount(
        _PEGGED_WIDTH,
        (0.5, _PEGGED_WIDTH - 0.5),
        pegs=(offset, offset - design.clearance.overlay),
        hole=held.diameter,
    )
