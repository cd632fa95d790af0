"""The peg, which holds an overlay in a registration hole."""

from __future__ import annotations

from tatami_maker import solids
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.part import Game, Need, Part, Piece, Size

_LEAD_IN = 0.6  # The tapered end of a pin or peg: this long, and this much thinner at its tip.
_PEG_HEAD = 1.6  # Its thickness.
_PEG_SPARE = 1.0  # A peg is this much longer than its hole, so that it holds through 3 mm plywood too.
_LEAST_HEAD = 7.0  # Across; big enough for fingers to pull on.
_PER_KIT = 12  # Four hold an overlay, and the rest hold its blockers.


def tapered_pin(design: ClassicDesign, tip: float, root: float) -> list[tuple[float, float]]:
    """The profile of a peg's shank or a lid's pin, as (height, diameter)."""
    diameter = design.peg.diameter
    return [(tip, diameter - _LEAD_IN), (tip + _LEAD_IN, diameter), (root, diameter)]


class Peg(Part[ClassicDesign]):
    kinds = (("peg", ""),)

    def footprint(self, piece: Piece) -> Size:
        head = max(_LEAST_HEAD, self.design.peg.diameter + 2)
        return head, head

    def needs(self, game: Game) -> list[Need]:
        return [Need(Piece("peg"), "board", _PER_KIT)]

    def solid(self, piece: Piece) -> solids.Solid:
        head, shank = self.footprint(piece)[0], tapered_pin(self.design, -self.design.peg.depth, _PEG_SPARE)
        return solids.revolved(*shank, (_PEG_SPARE, head), (_PEG_SPARE + _PEG_HEAD, head))
