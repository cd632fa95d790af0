"""The frame: a rim that is lowered over the board and wedged to it, with a channel for a clue strip on each side.

It is one piece if the bed takes it, and otherwise rails that dovetail into a ring. A rail is drawn on the board's
top edge, from the intersection at the origin towards +x; y is outward. A corner rail also has the corner block, at
x < 0. It prints top down, so the deck is a bridge from the kerb to the outer wall. A cut through a wedge:

          kerb                  lip
           __                 _____
          |  \\_______________ ___  |   the strip lies on the deck, under the lip
          |________________________|
      lid  ====|_|=======       ___    a stud stands in a window
               <---------------'___|   the wedge clamps the lid's edge to the deck
                         ##       ||   its sill
                            |     ||   ribs bear on the tray's tabs, and the skirt hides them

The deck is too thin to stop a lifted rail from twisting. So the ribs beside a wedge end in jaws, which hold their tabs
as another module would.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.light.cups import cup_margin, lid_setback, plate_thickness
from tatami_maker.boards.light.parameters import RAMP, LightDesign
from tatami_maker.boards.light.parts.blank import stud_outline, stud_solid
from tatami_maker.boards.light.parts.tile import crest
from tatami_maker.boards.light.parts.tray import tab_depth, tab_end
from tatami_maker.boards.module import MAX_SIDE, TAB_DEPTH, TAB_START, tab_corners
from tatami_maker.boards.mounts import STRIP_PLAY, Channel
from tatami_maker.boards.part import Game, Need, Part, Piece, Placed, Size
from tatami_maker.solids.geometry import four_ways

MAX_RAIL = 12
"""The most squares along one rail; a longer one would warp."""

PLAY = 0.2
"""Between the frame and the board, and between two rails."""

WEDGE_TAPER = 0.1
"""Less than twice the least friction of printed plastic, so a wedge holds itself in."""

_INNER = 0.6  # From the grid line to the kerb, so that a tile has as much room to tilt as beside another.
_KERB = 1.2  # Width of the kerb's top.
_LIP = 2.0  # How far the lip reaches over the channel.
_ANCHOR = 1.5  # The wall behind the channel. A bridge needs more than its two perimeters to start from.
_SAG = 0.2  # What a bridge's first layer takes from the slot.
_CHAMFER = (0.4, 0.8)  # Its width and its height. It is steep enough to print where two meet at a corner.
_SKIRT_GAP = 0.8  # Above the table: a line of shadow, and enough that the board stands on its cups.
_SILL = 1.6  # Its depth and its height.
_WEDGE_WIDTH = 5.6
_CHEEK = 1.35  # The walls beside a wedge.
_POST = 2.25  # They are thicker beside the sill, where they bear the wedge's pull.
_POST_LENGTH = 3.6
_SOCKET_WALL = 1.35  # Round a dovetail.
_END_WALL = 1.8
_TONGUE = (2.2, 4.2, 2.4)  # A rail's dovetail: the width of its neck and of its head, and its length.
_JOINT_ROOM = 6.8  # Across a dovetail and the walls of its socket.
_SQUARES_TO_A_WEDGE = {"whole": 5, "corner": 3, "": 3}

Shapes = tuple[list["solids.Solid"], list["solids.Solid"]]


def _box(x: tuple[float, float], y: tuple[float, float], z: tuple[float, float]) -> solids.Solid:
    return solids.prism(shapely.box(x[0], y[0], x[1], y[1]), (z[0], 0), (z[1], 0))


def wedge_squares(squares: int, variant: str) -> list[int]:
    """Which squares of a rail, or of a whole frame's side, have a wedge."""
    count = math.ceil(squares / _SQUARES_TO_A_WEDGE[variant])
    return [math.floor((n + 0.5) * squares / count) for n in range(count)]


def jaw_cups(squares: int, variant: str) -> list[int]:
    """Which cups along it are held by a jaw: those beside a wedge, but for the ones at its ends."""
    return [n for square in wedge_squares(squares, variant) for n in (square, square + 1) if 0 < n < squares]


@dataclass(frozen=True)
class Rail:
    """The frame's cross-section, and the solids that a side of it is made of."""

    design: LightDesign

    @property
    def deck(self) -> float:
        """Thickness of the deck, and of the lip."""
        return max(self.design.in_layers(0.8), 3 * self.design.layer_height)

    @property
    def kerb_foot(self) -> float:
        return _INNER + self.design.wall + RAMP * self.design.frame.slot

    @property
    def back(self) -> float:
        """From the outermost grid line to the back of the channel."""
        for_strip = self.kerb_foot + self.design.frame.strip + STRIP_PLAY
        return round(max(for_strip, self.design.pitch / 2 + TAB_DEPTH + 0.3), 6)

    @property
    def beyond_tabs(self) -> float:
        """From that line to the ribs."""
        return self.design.pitch / 2 + tab_depth(self.design) - self.design.clearance.joint / 2 + PLAY

    @property
    def width(self) -> float:
        """From that line to the frame's outer face."""
        return round(max(self.back + max(_ANCHOR, 1.6 * self.design.wall), self.beyond_tabs + _JOINT_ROOM), 6)

    @property
    def top(self) -> float:
        return round(2 * self.deck + self.design.in_layers(self.design.frame.slot + _SAG), 6)

    @property
    def bottom(self) -> float:
        return -self.design.in_layers(self.design.board_height - _SKIRT_GAP)

    @property
    def lid_edge(self) -> float:
        return self.design.pitch / 2 - lid_setback(self.design)

    @property
    def sill(self) -> tuple[float, float]:
        """The edge on which a wedge bears, as (y, z)."""
        return self.lid_edge + PLAY + self.design.bridge_width(_SILL), -self.design.in_layers(
            plate_thickness(self.design) + 1.8
        )

    @property
    def wedge_width(self) -> float:
        """A wedge passes between two cups."""
        return self.design.in_layers(min(_WEDGE_WIDTH, 2 * cup_margin(self.design) - 4 * PLAY))

    @property
    def socket_length(self) -> float:
        """Of the block that takes the dovetail of the rail before."""
        return _TONGUE[2] + self.design.clearance.joint + 0.05 + _SOCKET_WALL

    def channel(self) -> Channel:
        """Where a strip lies."""
        width = round(self.back - self.kerb_foot - STRIP_PLAY, 6)
        thickness = round(self.design.frame.slot - STRIP_PLAY, 6)
        return Channel(self.design.pitch, width, thickness, _LIP, self.kerb_foot + STRIP_PLAY / 2, self.deck)

    def profile(self) -> Polygon:
        """The cut through a rail between its ribs, as (y, z)."""
        width, top, back, deck = self.width, self.top, self.back, self.deck
        inside = width - self.design.wall
        skirt = [(inside, 0), (inside, self.bottom), (width, self.bottom), (width, top - _CHAMFER[1])]
        lip = [(width - _CHAMFER[0], top), (back - _LIP, top), (back - _LIP, top - deck), (back, top - deck)]
        kerb = [(back, deck), (self.kerb_foot, deck), (_INNER + _KERB, top), (_INNER, top)]
        return Polygon([(_INNER, 0), *skirt, *lip, *kerb])

    def rib(self, start: float, end: float) -> solids.Solid:
        """A wall across the rail, from the skirt to a tab. Its foot is sloped to find its way past the tab."""
        near, far, bottom = self.beyond_tabs, self.width, self.bottom
        profile = Polygon([(near, 0), (near, bottom + 1.0), (near + 0.6, bottom), (far, bottom), (far, 0)])
        return solids.bar(profile, start, end)

    def jaw(self, at: float) -> solids.Solid:
        """A socket for the tab of the cup `at` mm along. It ends above the ribs, which lead it on."""
        design, end, seam = self.design, tab_end(self.design), self.design.pitch / 2
        play = design.clearance.joint / 2 + 0.05
        tab = [(at - along, seam + out) for out, along in tab_corners(end, tab_depth(design))]
        side = play + _SOCKET_WALL
        block = shapely.box(
            at - end - side, self.lid_edge + PLAY, at - TAB_START + side, self.beyond_tabs + _SOCKET_WALL
        )
        outline = block - Polygon(tab).buffer(play, join_style="mitre")
        return solids.prism(outline, (self.bottom + design.in_layers(0.6), 0), (0, 0))

    def corner_block(self, gap: float) -> solids.Solid:
        """The corner at x < 0, hollow underneath, with a crest in its top. It stops `gap` short of the side before."""
        design, width, top, wall = self.design, self.width, self.top, self.design.wall

        def section(z: float, inset: float) -> list[list[tuple[float, float, float]]]:
            far = width - inset
            corners = (-far, gap), (-_INNER, gap), (-_INNER, _INNER), (0, _INNER), (0, far), (-far, far)
            return [[(x, y, z) for x, y in corners]]

        block = solids.loft(
            [section(self.bottom, 0), section(top - _CHAMFER[1], 0), section(top, _CHAMFER[0])]
        )
        skin, rim = top - self.deck - design.relief, _INNER + wall
        hollows = [
            _box((wall - width, 1), (-1, width - wall), (self.bottom - 1, 0)),
            _box((rim - width, -rim), (self.socket_length, width - rim), (-1, skin)),
        ]
        diamonds = [affinity.translate(one, -width / 2, width / 2) for one in crest(width / 7, wall)]
        sunk = [solids.prism(diamond, (top - design.relief, 0), (top + 1, 0)) for diamond in diamonds]
        return solids.combined("frame's corner", block, cut=[*hollows, *sunk])

    def wedge_seat(self, square: int) -> Shapes:
        """What to add and to cut for a wedge: cheeks, a sill, a hole in the skirt, and two studs in the windows."""
        design, (edge, level), middle = self.design, self.sill, (square + 0.5) * self.design.pitch
        half, near, far = self.wedge_width / 2 + PLAY, self.lid_edge + PLAY, self.width
        under = level - design.in_layers(_SILL)
        hole = level - design.in_layers(WEDGE_TAPER * (far - edge) + 0.6)
        foot = min(under, hole - design.wall)
        short_of_tabs = design.pitch / 2 - tab_end(design) - design.clearance.joint - PLAY
        to_post = min(half + _POST, short_of_tabs)
        posts = shapely.box(middle - to_post, near, middle + to_post, near + _POST_LENGTH)
        cheeks = shapely.box(middle - (half + _CHEEK), near, middle + (half + _CHEEK), far)
        seat = solids.prism((posts | cheeks).simplify(0), (foot, 0), (0, 0))
        across, inside = (middle - half, middle + half), far - design.bridge_width(_SILL)
        cuts = [
            _box(across, (near - 1, edge), (level, 0)),
            _box(across, (edge, inside), (foot - 1, 0)),
            _box(across, (inside, far + 1), (hole, 0)),
        ]
        first, second, *_ = four_ways(stud_outline(design))
        areas = (
            affinity.translate(first, square * design.pitch),
            affinity.translate(second, (square + 1) * design.pitch),
        )
        return [seat, *(stud_solid(design, area) for area in areas)], cuts

    def _dovetail(self) -> Polygon:
        (neck, head, length), middle = _TONGUE, (self.beyond_tabs + self.width) / 2
        side = [(-PLAY, neck / 2), (PLAY, neck / 2), (length, head / 2)]
        return Polygon([*((x, middle - y) for x, y in side), *((x, middle + y) for x, y in side[::-1])])

    def tongue(self, end: float) -> solids.Solid:
        """The dovetail beyond a rail's end. It starts halfway down, on a slope that prints without support."""
        outline, top = affinity.translate(self._dovetail(), end), self.bottom / 3
        upright = solids.prism(outline, (self.bottom, 0), (top, 0))
        reach = _TONGUE[2] + 1
        slope = (end - PLAY / 2, top), (end + reach, top), (end + reach, top - RAMP * (reach + PLAY / 2))
        above = solids.hull((x, y, z) for x, z in slope for y in (0, self.width))
        return solids.combined("frame's dovetail", upright, cut=[above])

    def socket(self) -> tuple[solids.Solid, solids.Solid]:
        """The block at a rail's start, and the hole in it for the dovetail of the rail before."""
        play = self.design.clearance.joint + 0.05
        hole = self._dovetail().buffer(play, join_style="mitre")
        return self.rib(PLAY / 2, self.socket_length), solids.prism(hole, (self.bottom - 1, 0), (0, 0))

    def side(self, squares: int, variant: str) -> Shapes:
        """What to add and to cut for a rail, or for one side of a whole frame."""
        design, whole = self.design, variant == "whole"
        gap, length = 0 if whole else PLAY / 2, squares * design.pitch
        add = [solids.bar(self.profile(), 0 if variant else gap, length - gap)]
        cut: list[solids.Solid] = []
        tabs = [n * design.pitch - (tab_end(design) + TAB_START) / 2 for n in range(1, squares + whole)]
        add += [self.rib(x - design.wall / 2, x + design.wall / 2) for x in tabs]
        add += [self.jaw(n * design.pitch) for n in jaw_cups(squares, variant)]
        for square in wedge_squares(squares, variant):
            seat, holes = self.wedge_seat(square)
            add, cut = add + seat, cut + holes
        if variant:
            add.append(self.corner_block(gap))
        if not whole:
            block, hole = (solids.turned(solid, variant == "corner") for solid in self.socket())
            add += [block, self.rib(length - gap - _END_WALL, length - gap), self.tongue(length)]
            cut.append(hole)
        return add, cut


def _sides(rows: int, columns: int) -> list[tuple[tuple[int, int], tuple[int, int], int, int]]:
    """Clockwise from the top: each side's first intersection, the step along it, its turn, and its squares."""
    return [
        ((0, 0), (1, 0), 0, columns),
        ((columns, 0), (0, -1), 270, rows),
        ((columns, -rows), (-1, 0), 180, columns),
        ((0, -rows), (0, 1), 90, rows),
    ]


class Frame(Part[LightDesign]):
    """A rail's size is its squares, and a whole frame's is its rows and columns."""

    kinds = (("frame", ""), ("frame", "corner"), ("frame", "whole"))
    level = 3
    revision = 2
    must_match = ("frame.",)
    ignores = (
        *("tile.thickness", "mat.", "snap.", "hump.", "cavity.buttress"),
        *("clearance.stack", "clearance.lid", "clearance.bar", "clearance.wedge"),
    )

    def footprint(self, piece: Piece) -> Size:
        pitch, width, tongue = self.design.pitch, Rail(self.design).width, _TONGUE[2]
        if piece.variant == "whole":
            return piece.size[1] * pitch + 2 * width, piece.size[0] * pitch + 2 * width
        if piece.variant == "corner":
            return piece.size[0] * pitch + width + tongue, width - PLAY / 2
        return piece.size[0] * pitch - PLAY / 2 + tongue, width - _INNER

    def size_limits(self, piece: Piece) -> tuple[int, ...]:
        return (MAX_SIDE, MAX_SIDE) if piece.variant == "whole" else (MAX_RAIL,)

    def _longest(self, variant: str, squares: int, room: Size | None, spare: Counter[str]) -> Piece:
        """The longest rail of at most `squares` that is spare, or else that can be printed."""
        rails = [Piece("frame", variant, (n,)) for n in range(min(squares, MAX_RAIL), 0, -1)]
        for rail in [*(r for r in rails if spare[r.name] > 0), *(r for r in rails if self.fits(r, room))]:
            spare[rail.name] -= 1
            return rail
        raise self.too_big(rails[-1])

    def places(self, game: Game) -> list[Placed]:
        """The frame in one piece, unless that is too big or the owner has rails to use again."""
        if not game.frame:
            return []
        (rows, columns), pitch, spare = game.rectangles[0], self.design.pitch, Counter(game.have)
        whole = Piece("frame", "whole", (rows, columns))
        has_rails = any(name.startswith("frame-corner") for name in +spare)
        if max(rows, columns) <= MAX_SIDE and self.fits(whole, game.room) and not has_rails:
            return [Placed(whole, 0, 0)]
        places = []
        for (x, y), (dx, dy), turn, squares in sorted(_sides(rows, columns), key=lambda side: side[3]):
            done = 0
            while done < squares:
                rail = self._longest("" if done else "corner", squares - done, game.room, spare)
                places.append(Placed(rail, (x + done * dx) * pitch, (y + done * dy) * pitch, turn))
                done += rail.size[0]
        return places

    def wedge_places(self, place: Placed) -> list[Placed]:
        """The wedges of a piece of the frame."""
        piece, pitch = place.piece, self.design.pitch
        if piece.variant == "whole":
            sides = _sides(*piece.size)
        else:
            step = next(step for _, step, turn, _ in _sides(0, 0) if turn == place.turn)
            sides = [((0, 0), step, place.turn, piece.size[0])]
        return [
            Placed(
                Piece("wedge"),
                place.x + (x + n * dx) * pitch,
                place.y + (y + n * dy) * pitch,
                (turn + 90) % 360,
            )
            for (x, y), (dx, dy), turn, squares in sides
            for n in wedge_squares(squares, piece.variant)
        ]

    def needs(self, game: Game) -> list[Need]:
        places: dict[Piece, list[Placed]] = defaultdict(list)
        for place in self.places(game):
            places[place.piece].append(place)
        return [Need(piece, "frame", len(at), tuple(at)) for piece, at in places.items()]

    def solid(self, piece: Piece) -> solids.Solid:
        rail, pitch = Rail(self.design), self.design.pitch

        def side(squares: int) -> solids.Solid:
            (body, *add), cut = rail.side(squares, piece.variant)
            return solids.combined("frame", body, add=add, cut=cut)

        sides = {squares: side(squares) for squares in set(piece.size)}
        if piece.variant != "whole":
            return sides[piece.size[0]]
        return solids.glued(
            sides[squares].moved(x=x * pitch, y=y * pitch, rz=turn)
            for (x, y), _, turn, squares in _sides(*piece.size)
        )
