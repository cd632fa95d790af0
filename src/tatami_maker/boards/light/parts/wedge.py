"""The wedge that clamps the frame to the lid. It goes in until it is tight, so a printer's error leaves no play."""

from __future__ import annotations

from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.light.cups import plate_thickness
from tatami_maker.boards.light.latch import WEDGE_REACH
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.frame import WEDGE_TAPER, Frame, Rail
from tatami_maker.boards.part import Game, Need, Orientation, Part, Piece, Size

_PROUD = 0.15  # Its tip meets the lid first, so that the clamp is well inside the lid's edge.
_HEEL = 2.5  # Length of the part that bears on the deck.
_NOTCH = (1.6, 0.6)  # Length and depth of the notch by which it is pushed out.


def wedge_profile(design: LightDesign) -> Polygon:
    """A wedge that is flush with the frame, as (y, z)."""
    rail, plate = Rail(design), plate_thickness(design)
    (edge, level), tip, end = rail.sill, rail.lid_edge - WEDGE_REACH, rail.width

    def under(y: float, rise: float = 0.0) -> tuple[float, float]:
        return y, level - WEDGE_TAPER * (y - edge) + design.clearance.wedge + rise

    (length, depth), notch = _NOTCH, max(end - 3.6, edge + 2.4)
    top = [(end, 0), (end - _HEEL, 0), (end - _HEEL - 1.5, -plate), (rail.lid_edge, -plate)]
    top += [(tip + 1, _PROUD - plate), (tip, -plate - 0.1)]
    point = tip, min(under(tip)[1], -plate - 0.9)
    bottom = [point, (tip + 3, min(under(tip + 3)[1], point[1])), under(edge - 2.4)]
    bottom += [under(notch), under(notch + length, depth), under(notch + length), under(end)]
    return Polygon([*top, *bottom])


class Wedges(Part[LightDesign]):
    """A wedge is drawn on the board's right edge, beside the square below the origin."""

    kinds = (("wedge", ""),)
    level = Frame.level
    must_match = Frame.must_match
    ignores = tuple(key for key in Frame.ignores if key != "clearance.wedge")

    def footprint(self, piece: Piece) -> Size:
        near, bottom, far, top = wedge_profile(self.design).bounds
        return far - near, top - bottom

    def orientation(self, piece: Piece) -> Orientation:
        return "on its side"

    def needs(self, game: Game) -> list[Need]:
        frame = Frame(self.design)
        places = tuple(wedge for place in frame.places(game) for wedge in frame.wedge_places(place))
        return [Need(Piece("wedge"), "frame", len(places), places)] if places else []

    def solid(self, piece: Piece) -> solids.Solid:
        middle, half = self.design.pitch / 2, Rail(self.design).wedge_width / 2
        return solids.turned(solids.bar(wedge_profile(self.design), middle - half, middle + half), 3)
