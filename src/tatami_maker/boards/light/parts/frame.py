"""The frame: rails that push on to the board's edge, in a pinwheel, each with a channel for a clue strip.

A rail is drawn on the board's top edge, from the intersection at the origin towards +x; y is outward. A corner
rail also has the corner block, at x < 0. It prints lying on its outer face. A cut through it:

          kerb                 lip
           __                 ____
          |  \\_______________ ___ |   the strip lies on the deck, under the lip
          |______________________ |
      lid  ====\\_/====|_/       | |   a bead snaps into a window; a stop meets the lid's edge
                    ---.........| |   a finger reaches under the lid
                                |_|   the skirt hides the joints
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.light.cups import cup_reach, lid_setback, plate_thickness, window_edges
from tatami_maker.boards.light.parameters import BULGE, RAMP, LightDesign
from tatami_maker.boards.light.parts.tile import crest
from tatami_maker.boards.module import TAB_DEPTH
from tatami_maker.boards.mounts import STRIP_PLAY, Channel
from tatami_maker.boards.part import Game, Need, Orientation, Part, Piece, Placed, Size

MAX_RAIL = 12
"""The most squares along one rail; a longer one would warp."""

BEAD = 0.6
"""How far a bead reaches into its window, and so how far the deck bends as a rail goes on."""

PLAY = 0.1
"""Between a rail and the board or the next rail."""

_INNER = 0.6  # From the grid line to the kerb, so that a tile has as much room to tilt as beside another.
_LIP = 2.0  # How far the lip reaches over the channel.
_SKIRT_GAP = 0.8  # Above the table: a line of shadow, and enough that the board stands on its cups.
_STOP = 0.8  # Depth of the stop.
_FINGER = (5.0, 2.6)  # Width, and thickness at the skirt.
_UP, _DOWN, _INWARD = (0, 0, 1), (0, 0, -1), (0, -1, 0)


@dataclass(frozen=True)
class Rail:
    """The measurements of the frame's rails."""

    design: LightDesign

    @property
    def skirt(self) -> float:
        """Thickness of the outer face, which prints as whole layers."""
        return max(self.design.in_layers(0.8), 2 * self.design.layer_height)

    @property
    def kerb_foot(self) -> float:
        return _INNER + self.design.wall + RAMP * self.design.frame.slot

    @property
    def width(self) -> float:
        """From the outermost grid line to the frame's outer face."""
        for_strip = self.kerb_foot + self.design.frame.strip + STRIP_PLAY
        for_tabs = self.design.pitch / 2 + TAB_DEPTH + 3 * PLAY
        return round(max(for_strip, for_tabs) + self.skirt, 6)

    @property
    def top(self) -> float:
        return 2 * self.design.wall + self.design.frame.slot

    @property
    def bottom(self) -> float:
        return _SKIRT_GAP - self.design.board_height

    @property
    def lid_edge(self) -> float:
        return self.design.pitch / 2 - lid_setback(self.design)

    def channel(self) -> Channel:
        """Where a strip lies."""
        design = self.design
        width = round(self.width - self.skirt - self.kerb_foot - STRIP_PLAY, 6)
        thickness = round(design.frame.slot - STRIP_PLAY, 6)
        return Channel(design.pitch, width, thickness, _LIP, self.kerb_foot + STRIP_PLAY / 2, design.wall)

    def _top_edge(self) -> list[tuple[float, float]]:
        """The chamfer between the outer face and the top."""
        cut = 0.8 * self.skirt
        return [(self.width, self.top - cut / RAMP), (self.width - cut, self.top)]

    def profile(self) -> Polygon:
        """The cut through a rail between its beads and fingers, as (y, z)."""
        wall, slot, inside = self.design.wall, self.design.frame.slot, self.width - self.skirt
        stop = self.lid_edge + PLAY
        under = [(stop, 0), (stop, -_STOP), (stop + wall, -_STOP), (stop + wall + RAMP * _STOP, 0)]
        skirt = [(inside, 0), (inside, self.bottom), (self.width, self.bottom), *self._top_edge()]
        lip = [(inside - _LIP, self.top), (inside - _LIP, wall + slot), (inside, wall + slot), (inside, wall)]
        kerb = [(self.kerb_foot, wall), (_INNER + wall, wall + slot), (_INNER, wall + slot)]
        return Polygon([(_INNER, 0), *under, *skirt, *lip, *kerb])

    def corner_profiles(self) -> tuple[Polygon, Polygon]:
        """The cuts through a corner block's top, and through the wall that ends it."""
        block, end_wall = (
            Polygon([(PLAY / 2, self.top), (PLAY / 2, z), (self.width, z), *self._top_edge()])
            for z in (0, self.bottom)
        )
        return block | self.profile(), end_wall

    def crest(self) -> list[Polygon]:
        """The diamonds sunk in a corner block's top. They are drawn out in y, so that they print unsupported."""
        middle, half = self.width / 2, self.width / 7
        return [
            affinity.translate(affinity.scale(diamond, 1, RAMP, origin=(0, 0)), -middle, middle)
            for diamond in crest(half, self.design.wall)
        ]

    def bead_profile(self) -> Polygon:
        """A bead, as (y, z). Its outer slope bears on the far edge of a window."""
        edge = window_edges(self.design)[1] + self.design.lid.flare - PLAY / 2
        crest = edge - RAMP * BEAD
        start = crest - self.design.wall
        return Polygon([(edge, 0), (start - 2 * BEAD, 0), (start, -BEAD), (crest, -BEAD)])

    def bead_spans(self) -> list[tuple[float, float]]:
        """Where the two beads of a square start and end in x. Each fills a window, which sets the rail's place."""
        design, (near, far) = self.design, window_edges(self.design)
        spread = min(design.flare_at(BEAD), max(design.lid.flare - BULGE, 0)) - PLAY / 2
        return [(near - spread, far + spread), (design.pitch - far - spread, design.pitch - near + spread)]

    def finger_profile(self) -> Polygon:
        """A finger, as (y, z), with a sloping tip that finds its way under the lid."""
        top, inside = -plate_thickness(self.design) - PLAY, self.width - self.skirt
        tip, wall = cup_reach(self.design) + self.design.snap.depth + 3 * PLAY, self.design.wall
        lead = [(tip + 1, top), (tip, top - 0.4), (tip, top - 0.4 - wall)]
        return Polygon([(inside, top), *lead, (inside, top - max(_FINGER[1], 0.4 + wall))])

    def finger_span(self) -> tuple[float, float]:
        """Where a square's finger starts and ends in x: astride the place where two modules may meet."""
        middle = self.design.pitch / 2
        return middle - _FINGER[0] / 2, middle + _FINGER[0] / 2

    def length(self, squares: int, *, corner: bool) -> float:
        """The length of a rail."""
        return squares * self.design.pitch - PLAY / 2 + (self.width if corner else -PLAY / 2)


class Frame(Part[LightDesign]):
    """A rail's size is its squares."""

    kinds = (("frame", ""), ("frame", "corner"))
    level = 3
    must_match = ("frame.",)
    ignores = ("tile.", "mat.", "clearance.stack", "hump.", "cavity.buttress", "clearance.lid")

    def footprint(self, piece: Piece) -> Size:
        rail = Rail(self.design)
        return rail.length(piece.size[0], corner=piece.variant == "corner"), rail.top - rail.bottom

    def orientation(self, piece: Piece) -> Orientation:
        return "on its side"

    def size_limits(self, piece: Piece) -> tuple[int, ...]:
        return (MAX_RAIL,)

    def _longest(self, variant: str, squares: int, room: Size | None, spare: Counter[str]) -> Piece:
        """The longest rail of at most `squares` that is spare, or else that can be printed."""
        rails = [Piece("frame", variant, (n,)) for n in range(min(squares, MAX_RAIL), 0, -1)]
        for rail in [*(r for r in rails if spare[r.name] > 0), *(r for r in rails if self.fits(r, room))]:
            spare[rail.name] -= 1
            return rail
        raise self.too_big(rails[-1])

    def needs(self, game: Game) -> list[Need]:
        if not game.frame:
            return []
        (rows, columns), pitch, spare = game.rectangles[0], self.design.pitch, Counter(game.have)
        sides = (  # Clockwise: the first intersection, the step along the side, the turn, and the squares.
            ((0, 0), (1, 0), 0, columns),
            ((columns, 0), (0, -1), 270, rows),
            ((columns, -rows), (-1, 0), 180, columns),
            ((0, -rows), (0, 1), 90, rows),
        )
        places: dict[Piece, list[Placed]] = defaultdict(list)
        for (x, y), (dx, dy), turn, squares in sorted(sides, key=lambda side: side[3]):
            done = 0
            while done < squares:
                rail = self._longest("" if done else "corner", squares - done, game.room, spare)
                places[rail].append(Placed(rail, (x + done * dx) * pitch, (y + done * dy) * pitch, turn))
                done += rail.size[0]
        return [Need(rail, "frame", len(at), tuple(at)) for rail, at in places.items()]

    def solid(self, piece: Piece) -> solids.Solid:
        design, (squares,), corner = self.design, piece.size, piece.variant == "corner"
        sizes = Rail(design)
        start = -PLAY / 2 if corner else PLAY / 2
        body = solids.bar(sizes.profile(), start, squares * design.pitch - PLAY / 2)
        points = [(square * design.pitch, 0.0) for square in range(squares)]
        features = [
            *(
                solids.Inlay(solids.bar(sizes.bead_profile(), *span), points, True, _DOWN)
                for span in sizes.bead_spans()
            ),
            solids.Inlay(solids.bar(sizes.finger_profile(), *sizes.finger_span()), points, True, _INWARD),
        ]
        if corner:
            (block, end_wall), inside = sizes.corner_profiles(), design.wall - sizes.width
            body = solids.combined(
                "frame",
                body,
                add=[solids.bar(block, inside, start), solids.bar(end_wall, -sizes.width, inside)],
            )
            sunk = [
                solids.prism(area, (sizes.top - design.relief, 0), (sizes.top, 0)) for area in sizes.crest()
            ]
            features += [solids.Inlay(diamond, facing=_UP) for diamond in sunk]
        return solids.inlaid(body, features)
