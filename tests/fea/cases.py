"""Load cases on the light board's exported parts. Each is cut down by symmetry."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from fea.elastic import Body, Contact, Solution, X, Y, Z, cut, region
from fea.parts import used

from tatami_maker.boards.light.cups import cup_reach, plate_thickness, window_edges
from tatami_maker.boards.light.latch import WEDGE_REACH, Latch
from tatami_maker.boards.light.parts.bar import Catch
from tatami_maker.boards.light.parts.blank import stud_outline
from tatami_maker.boards.light.parts.clip import barb_depth
from tatami_maker.boards.light.parts.frame import PLAY, Rail, jaw_cups
from tatami_maker.boards.light.parts.tray import tab_end, web_top
from tatami_maker.boards.module import TAB_START, Module
from tatami_maker.boards.part import Piece

PAIR, SQUARE = Module.rectangle(2, 1), Module.rectangle(2, 2)
ANY = 1.0
"""A modulus, for cases whose stresses under a given force do not depend on it."""


def at(value):
    return value, value


def lid_pull(design):
    """Each part's stress when two balls pull 1 N through one eye, and the give for a modulus of 1."""
    half, reach, latch = design.pitch / 2, cup_reach(design), Latch(design)
    quarter, seam = region((0, half), (-half, half)), [(region(x=at(0)), "x"), (region(y=at(-half)), "y")]
    lid = Body(cut(used(Piece("lid", module=PAIR), design), quarter), 0.8, seam)
    ball = lid.patch(region((0, 1), (-1, 1)), -Z)
    floor = lid.patch(region(y=(-half, 1.6 - half), z=at(latch.floor)), Z)
    in_lid = Solution(ANY, [(ball, Z / 4)], [Contact(floor)])

    upper = region((0, reach + 0.1), (-half, 0), (design.board_height / -1.4, 0))
    walls = [*seam, (region(y=at(0)), "y"), (region(z=at(upper[0, 2])), "z")]
    tray = Body(cut(used(Piece("tray", module=PAIR), design), upper), 0.5, walls)
    tie = tray.patch(region(y=(-half, 1.1 - half), z=(latch.ceiling - 0.1, latch.ceiling + 0.1)), -Z)
    in_tray = Solution(ANY, [(tie, Z / 4)])

    bar, eye = _bar(design), latch.eye_thickness / 2
    spine = -Catch(design).width / 2, Catch(design).spine - Catch(design).width / 2
    middle = bar.patch(region((-eye, eye), spine), -Z)
    ends = [
        bar.patch(region((s * (reach - 0.9), s * reach), (y, y + 1.1)), Z)
        for s in (-1, 1)
        for y in (spine[0], spine[1] - 1.1)
    ]
    in_bar = Solution(ANY, [(middle, Z)], [Contact(end) for end in ends])
    give = in_lid.move(ball)[2] + in_tray.move(tie)[2] + in_bar.move(middle)[2]
    return {"lid": in_lid.stress(lid), "tray": in_tray.stress(tray), "bar": in_bar.stress(bar)}, give


@cache
def _bar(design):
    return Body(used(Piece("bar", size=(1,)), design), [0.45, 0.45, 0.6])


def barb(design, modulus, travel):
    """The force that presses a bar's barb in by `travel` as it passes an eye, and the stress."""
    bar, catch = _bar(design), Catch(design)
    crest = bar.patch(region((catch.crest - 0.5, catch.crest + 0.5), (catch.width / 2, 9)), Y)
    back = [bar.patch(region((x, x + 1), (-9, 0)), -Y) for x in (catch.crest - 2.5, catch.crest + 1)]
    found = Solution(modulus, contacts=[Contact(crest, gap=-travel), *map(Contact, back)])
    return found.reactions[0], found.stress(bar)


def clip(design, modulus, travel, load):
    """The force that presses a clip's leg in by `travel`, the stress then, and the stress with `load` on a barb."""
    half, catch = cut(used(Piece("clip"), design), region((0, 99), (0, 99))), web_top(design) + 0.15
    web, top = design.pitch / 2 - cup_reach(design), half.bounding_box()[5]
    held = [(region(x=at(0)), "x"), (region(y=at(0)), "y"), (region((0, 0.5), z=at(top)), "z")]
    body = Body(half, [0.15, 1.0, 0.25], held, layers=Y)
    tip = body.patch(region((web + barb_depth(design) - 0.2, 99)), X)
    pressed = Solution(modulus, contacts=[Contact(tip, gap=-travel)])
    tail = body.patch(region((web - 0.3, web), z=(catch - 1, catch)), X)
    under = body.patch(region((web, 99), z=at(catch)), -Z)
    loaded = Solution(modulus, [(under, load / 2 * Z)], [Contact(tail, gap=0.25)])
    return 2 * pressed.reactions[0], pressed.stress(body), loaded.stress(body)


class WedgedRail:
    """One side of a frame with one wedge, and the lid's edge. The tray is rigid, and the other sides give no help."""

    def __init__(self, design, piece):
        self.design, self.sizes, self.piece, pitch = design, Rail(design), piece, design.pitch
        self.squares = piece.size[-1]
        side = cut(used(piece, design), region((0, self.squares * pitch), (0, 99)))
        self.rail = Body(side.translate((self.along(0), 0, 0)), [0.8, 0.6, 0.6])  # Coarser hides a peak.
        wedge = used(Piece("wedge"), design).rotate((0, 0, 90))
        self.wedge = Body(wedge, [0.65, 0.28, 0.11], layers=X)
        lid = used(Piece("lid", module=Module.rectangle(2, 4)), design).translate((-pitch, 0, 0))
        plate = cut(lid, region(z=(-design.lid.thickness, 0)))
        self.lid = Body(plate, 0.9)

    def along(self, cup):
        """Where a cup is. The wedge's square starts at the origin."""
        return (cup - self.squares // 2) * self.design.pitch

    def _on_the_tray(self, error):
        """The lid lies on its cups and is held down at its eyes. Ribs and jaws meet the tabs, and studs the windows."""
        design, rail, lid, sizes, pitch = self.design, self.rail, self.lid, self.sizes, self.design.pitch
        reach, pad, half = cup_reach(design), at(-design.lid.thickness), pitch / 2
        for x in np.arange(-1, 3) * pitch:
            for y in (reach, -reach, reach - pitch, -reach - pitch):
                yield Contact(lid.patch(region((x - reach, x + reach), (y - 1.3, y + 1.3), pad), -Z))
            eye = lid.patch(region((x - 1, x + 1), (-3.4 - half, 3.4 - half), (-0.5, 0)), Z)
            yield Contact(eye, gap=design.clearance.bar + error)
        near, _, far, _ = stud_outline(design).bounds
        for x in ((near, far), (pitch - far, pitch - near)):
            yield Contact(rail.patch(region(x, (far - 0.1, far + 0.1), (-1, 0)), Y), gap=0.15 + error)
        tabs = (-99, web_top(design))
        for x in map(self.along, range(1, self.squares + 1)):
            foot = region((x - tab_end(design), x), (half + 2, sizes.beyond_tabs + 0.1), tabs)
            yield Contact(rail.patch(foot, -Y), gap=PLAY + error)
        for x in map(self.along, jaw_cups(self.squares, self.piece.variant)):
            middle, play = x - (tab_end(design) + TAB_START) / 2, design.clearance.joint + 0.05 + error
            for way in (-1, 1):  # A shoulder at 45° pushes the jaw open as hard as it pulls.
                hook = rail.patch(region((middle, middle + 3 * way), (half, half + 2), tabs), -way * X)
                yield Contact(replace(hook, normal=(Y - way * X) / math.sqrt(2)), gap=play)
        for x in (-half, half), (half, pitch + half):
            against_lid = region(x, at(sizes.lid_edge + PLAY), (-plate_thickness(design), 0))
            yield Contact(rail.patch(against_lid, -Y), gap=PLAY + error)

    def contacts(self, modulus, error, clamp=10):
        """With every size out by `error` towards loose, and the wedge driven in until its sill bears `clamp` N."""
        rail, wedge, lid, sizes, pitch = self.rail, self.wedge, self.lid, self.sizes, self.design.pitch
        (sill, level), edge, half = sizes.sill, sizes.lid_edge, pitch / 2
        tip, lip = (edge - WEDGE_REACH + 0.5, edge - WEDGE_REACH + 1.5), (edge - 1.6, edge)

        def pair(one, other, x, y, normal, gap=0.0, z=(-99, 99)):
            return Contact(one.patch(region(x, y, z), normal), other.patch(region(x, y, z), -normal), gap)

        found = list(self._on_the_tray(error))
        low, high = half - sizes.wedge_width / 2, half + sizes.wedge_width / 2
        for x in ((low, half - 0.3), (half + 0.3, high)):
            found += [
                pair(wedge, lid, x, (tip[0] - 0.5, tip[1] + 0.5), Z, error - 0.15),
                pair(wedge, lid, x, lip, Z, error),
                pair(wedge, rail, x, (sizes.width - 1.5, sizes.width), Z, z=(-0.1, 0.1)),
            ]
        for x in (n * pitch + half + way * 3 for n in (-1, 0, 1) for way in (-1, 1)):
            for y in ((0.6, 2.4), (tip[0] - 0.5, tip[1] + 0.5), lip):
                found.append(pair(lid, rail, (x - 1.5, x + 1.5), y, Z, z=(-0.01, 0.01)))
        seat = pair(wedge, rail, (low, high), (sill - 1, sill), -Z, z=(level - 0.3, level + 0.3))
        driven = Solution(modulus, [(seat.patch, clamp * Z), (seat.other, -clamp * Z)], found)
        return [replace(seat, gap=driven.move(seat.other)[2] - driven.move(seat.patch)[2]), *found]

    def finger(self, where):
        """A fingertip's patch on the skirt's `foot`, its `face` or the `kerb`, at the wedge."""
        sizes, x = self.sizes, self.design.pitch / 2
        span, outer = (x - 6, x + 6), (sizes.width - 1, sizes.width)
        return {
            "foot": lambda: self.rail.patch(region(span, outer, at(sizes.bottom)), -Z),
            "face": lambda: self.rail.patch(region(span, outer, (sizes.bottom, sizes.bottom + 8)), Y),
            "kerb": lambda: self.rail.patch(region(span, (0, 1), (0, sizes.top)), -Y),
        }[where]()

    def stresses(self, found):
        return {
            "frame": found.stress(self.rail),
            "wedge": found.stress(self.wedge),
            "lid": found.stress(self.lid),
        }


def ribs(design):
    """The worst stress in the lid's ribs under a push of 1 N, anywhere along one, on a pencil's tip."""
    reach, far = cup_reach(design), window_edges(design)[1]
    rim = [region((s * (reach - design.wall), s * reach), z=at(-design.lid.thickness)) for s in (-1, 1)]
    rim.append(region(y=(reach - design.wall, reach), z=at(-design.lid.thickness)))
    half = cut(used(Piece("lid", module=SQUARE), design), region((-reach, reach), (0, reach)))
    lid = Body(half, [0.5, 0.5, 0.4], [(region(y=at(0)), "y"), *((side, "z") for side in rim)])
    tips = [lid.patch(region((x - 0.6, x + 0.6), (0, 0.6), at(0)), Z) for x in np.linspace(0, 0.75 * far, 4)]
    return max(Solution(ANY, [(tip, -Z / 2)]).stress(lid).along for tip in tips)


def foot(design):
    """The worst stress in a monomino's foot under 1 N sideways on its tip, from any of eight directions."""
    corner = cut(used(Piece("monomino"), design), region((0, 9), (0, 9), (-99, 1)))
    body = Body(corner, [0.35, 0.35, 0.6], [(region(z=at(1)), "xyz")])
    tip = body.patch(region(z=at(-design.foot.depth)), -Z)
    turns = np.radians(np.arange(0, 360, 45))
    found = [Solution(ANY, [(tip, math.cos(turn) * X + math.sin(turn) * Y)]).stress(body) for turn in turns]
    return max(found, key=lambda stress: stress.across)
