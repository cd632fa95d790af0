"""The clip that keeps two joined modules level. Their dovetails stop them from parting, but not from sliding down.

It is pushed up into a gap on the seam. Its head then meets both lids, and a barb stands on a web of each tray:

          ======= =======    the lids
               ,---.
               | | |         its legs spring along their layers
              /  |  \\
            #<   |   >#      the webs
"""

from __future__ import annotations

import math

from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.light.cups import cup_margin, plate_thickness
from tatami_maker.boards.light.latch import OVERHANG, SIDE_PLAY, Latch
from tatami_maker.boards.light.parameters import LEAST_WALL, LightDesign
from tatami_maker.boards.light.parts.tray import web_top
from tatami_maker.boards.part import Game, Need, Orientation, Part, Piece, Size

WIDTH = 4.0
"""Along the seam."""

HEAD = 1.4
"""Thickness of the bar that joins the legs."""

_PLAY = 0.15  # Under the lids, and over the webs.
_TO_A_SEAM = 2


def leg_length(design: LightDesign) -> float:
    """From the head to the barbs."""
    return -plate_thickness(design) - web_top(design) - 2 * _PLAY - HEAD


def barb_depth(design: LightDesign) -> float:
    """How far a barb reaches over its web. A shorter leg is bent less."""
    return min(0.6, 0.008 * leg_length(design) ** 2)


def clip_profile(design: LightDesign) -> Polygon:
    """The clip across a seam at x = 0, as (x, z). Its upper part passes between the ends of two lids' bars."""
    web, top, catch = cup_margin(design), -plate_thickness(design) - _PLAY, web_top(design) + _PLAY
    narrow = max(web - OVERHANG - SIDE_PLAY, LEAST_WALL + 0.35)
    knee, tip = max(Latch(design).floor - 0.2, catch + 3.0), 0.4 - design.board_height
    tail, barb, bend = web - 0.1, web + barb_depth(design), (catch + tip) / 2
    outer = [(narrow - 0.6, top), (narrow, top - 0.6), (narrow, knee), (barb, catch + 0.4), (barb, catch)]
    outer += [(tail, catch), (tail, bend), (tail - 0.8, tip)]
    inner = [
        (tail - 0.8, tip),
        (tail, bend),
        (tail, catch + 0.4),
        (narrow - 0.001, knee - 0.4),
        (narrow, top - HEAD),
    ]
    east = [*outer, *((x - LEAST_WALL, z) for x, z in inner)]
    return Polygon([*east, *((-x, z) for x, z in east[::-1])])


class Clips(Part[LightDesign]):
    kinds = (("clip", ""),)
    ignores = ("tile.", "mat.", "clearance.stack", "frame.", "clearance.wedge", "hump.", "cavity.buttress")

    def footprint(self, piece: Piece) -> Size:
        left, bottom, right, top = clip_profile(self.design).bounds
        return right - left, top - bottom

    def orientation(self, piece: Piece) -> Orientation:
        return "on its side"

    def needs(self, game: Game) -> list[Need]:
        modules = len(game.modules)
        seams = math.ceil(2 * modules - 2 * math.sqrt(modules))  # As in a square of modules.
        return [Need(Piece("clip"), "board", _TO_A_SEAM * seams)] if seams else []

    def solid(self, piece: Piece) -> solids.Solid:
        return solids.turned(solids.bar(clip_profile(self.design), -WIDTH / 2, WIDTH / 2), 1)
