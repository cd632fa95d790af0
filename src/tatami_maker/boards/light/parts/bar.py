"""The bars that lock a lid to its tray. They print flat, so that they bend along their layers."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.light.cups import cup_reach
from tatami_maker.boards.light.latch import OVERHANG, SIDE_PLAY, Latch, bar_runs
from tatami_maker.boards.light.parameters import LEAST_WALL, RAMP, LightDesign
from tatami_maker.boards.module import MAX_SIDE, Module
from tatami_maker.boards.part import Game, Need, Orientation, Part, Piece, Placed, Size
from tatami_maker.solids.geometry import APART

LEAD_IN = 0.5
CATCH = 1.73
"""Slopes of a barb's two faces: 27° going in, and 60° coming out."""

_FINGER = 1.2  # Width of the spring that carries a barb.
_SLIT_SPARE = 0.3  # Left of the slit behind a finger that is pressed in.
_POINT = 0.9  # Width of a bar's tip.
_TAB = 1.2  # Height of the tab that stops a bar at its first tie.
_BED_INSET = 0.15  # Keeps a bulging first layer out of the slits.
_BOW = 0.35  # How far a pin is bent in its holes.


@dataclass(frozen=True)
class Catch:
    """A finger on the side of a bar, whose barb clicks past an eye. The eye's middle is the origin.

       ________________/\\_   ___
      /   _______________| |    \\      the finger, with a slit behind it
    _/   |_________________|     \\__
    ________________________________   the spine
    """

    design: LightDesign

    @property
    def width(self) -> float:
        """Of the spine, the slit and the finger."""
        return Latch(self.design).opening - SIDE_PLAY

    @property
    def finger(self) -> float:
        """The finger's width."""
        return max(min(_FINGER, self.width / 3), LEAST_WALL)

    @property
    def slit(self) -> float:
        return min(self.design.snap.depth + _SLIT_SPARE, self.width - self.finger - LEAST_WALL)

    @property
    def spine(self) -> float:
        return self.width - self.finger - self.slit

    @property
    def travel(self) -> float:
        """How far an eye presses the barb in."""
        return self.slit - _SLIT_SPARE

    @property
    def root(self) -> float:
        """Where the finger starts."""
        return 2.1 - min(cup_reach(self.design), 8.3)

    @property
    def crest(self) -> float:
        """Where the barb is highest."""
        return Latch(self.design).eye_thickness / 2 + 0.3 + (self.travel + SIDE_PLAY) / CATCH

    @property
    def end(self) -> float:
        """Where the slit ends."""
        return self.crest + (self.travel + SIDE_PLAY) / LEAD_IN + 0.8

    def outline(self, point: float) -> Polygon:
        """The catch and the spine beside it, tapering to `point` ahead."""
        side, height, end = self.width / 2, self.travel + SIDE_PLAY, self.end
        spine = self.spine - side
        finger = [(self.root - 0.9, side), (self.crest - height / CATCH, side), (self.crest, side + height)]
        finger += [(end - 0.8, side), (end - 0.6, side), (end - 0.6, side - self.finger)]
        slit = [(self.root, side - self.finger), (self.root, spine), (end, spine), (end, side)]
        ahead = [(end + 0.9, side), (point, spine), (point, -side)]
        return Polygon([(self.root - 2.0, -side), (self.root - 2.0, spine), *finger, *slit, *ahead])


def bar_ends(design: LightDesign, eyes: int) -> tuple[float, float]:
    """Where a bar starts and ends. Its first eye is at the origin."""
    reach = cup_reach(design) + OVERHANG
    return -reach, (eyes - 1) * design.pitch + max(reach, Catch(design).end + 2.0)


def bar_outline(design: LightDesign, eyes: int) -> Polygon:
    """A spine with a catch at its first and its last eye."""
    catch, (start, end), last = Catch(design), bar_ends(design, eyes), (eyes - 1) * design.pitch
    side, spine = catch.width / 2, catch.spine - catch.width / 2
    shape = catch.outline(end - last)
    whole = shapely.union_all([shapely.box(start, -side, end, spine), shape, affinity.translate(shape, last)])
    taper = Polygon([(last + catch.end + 0.9, -side), (end, -side), (end, max(spine - _POINT, -side))])
    return (whole - taper).simplify(1e-4)


def pin_outline(design: LightDesign) -> Polygon:
    """A pin along the north side of a lone cup. It is bowed, so that friction keeps it in."""
    (start, end, _), half = Latch(design).pin_hole, cup_reach(design) + 2.4
    width = max(end - start - 0.6, LEAST_WALL)
    inner = [
        (x, start + (end - start - width + _BOW) * (1 - (x / half) ** 2)) for x in np.linspace(-half, half, 7)
    ]
    return Polygon([*inner, *((x, y + width) for x, y in inner[::-1])])


class Bars(Part[LightDesign]):
    """A bar's size is the number of eyes that it passes through."""

    kinds = (("bar", ""), ("bar", "pin"))
    level = 1
    ignores = (
        "tile.",
        "mat.",
        "clearance.stack",
        "frame.",
        "clearance.wedge",
        "clearance.joint",
        "hump.",
        "cavity.buttress",
    )

    def _outline(self, piece: Piece) -> Polygon:
        return pin_outline(self.design) if piece.variant else bar_outline(self.design, *piece.size)

    def footprint(self, piece: Piece) -> Size:
        left, front, right, back = self._outline(piece).bounds
        return right - left, back - front

    def orientation(self, piece: Piece) -> Orientation:
        return "upright"

    def size_limits(self, piece: Piece) -> tuple[int, ...]:
        return () if piece.variant else (MAX_SIDE,)

    def in_module(self, module: Module) -> list[Placed]:
        """The bars of a module whose top left intersection is the origin. Each slides in along its own x axis."""
        bars = [
            Placed(Piece("bar", size=(run.eyes,)), *run.points(self.design.pitch)[0], 90 * run.crosswise)
            for run in bar_runs(module)
        ]
        return bars or [Placed(Piece("bar", "pin"), 0, 0, turn) for turn in (0, 180)]

    def needs(self, game: Game) -> list[Need]:
        counts: Counter[Piece] = Counter()
        for module in (Counter(game.modules) - Counter(game.earlier)).elements():
            counts.update(place.piece for place in self.in_module(module))
        return [Need(piece, "board", count) for piece, count in counts.items()]

    def solid(self, piece: Piece) -> solids.Solid:
        design, latch, outline = self.design, Latch(self.design), self._outline(piece)
        bottom, top = latch.floor, latch.floor + latch.thickness
        if piece.variant:
            return solids.prism(outline, (bottom, 0), (top, 0))
        body = solids.prism(outline, (bottom, _BED_INSET), (bottom + 2 * _BED_INSET, 0), (top, 0))
        (start, end), catch = bar_ends(design, *piece.size), Catch(design)
        side, drop = catch.width / 2, latch.thickness / 3
        # The point is tapered above and below, to find its way under a tie and into an eye.
        above = [(end - 2.0, top + APART), (end + APART, top + APART), (end + APART, top - drop)]
        below = [
            (end - drop / RAMP - _BED_INSET, bottom - APART),
            (end + APART, bottom - APART),
            (end + APART, bottom + drop),
        ]
        tapers = [
            solids.hull((x, y, z) for x, z in cut for y in (-2 * side, 2 * side)) for cut in (above, below)
        ]
        tab = shapely.box(start, -side, start + OVERHANG - 0.15, catch.spine - side)
        return solids.combined(
            "bar", body, add=[solids.prism(tab, (top, 0), (top + design.in_layers(_TAB), 0))], cut=tapers
        )
