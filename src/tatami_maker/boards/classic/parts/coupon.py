"""The classic coupon: one intersection cut down to what its mechanism needs, and a ladder of holes for a pin."""

from __future__ import annotations

import shapely
from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.classic.layout import dovetail
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.classic.parts.lid import lid_over
from tatami_maker.boards.classic.parts.peg import Peg
from tatami_maker.boards.classic.parts.tray import PIN_SPARE, hollowed, pin_length, tray_block
from tatami_maker.boards.coupon import (
    Coupon,
    CouponTest,
    Picture,
    Shown,
    arm_outline,
    coupon_tile,
    far_frame,
    window_rim,
)
from tatami_maker.boards.coupon_gauges import LABEL_HEIGHT, gauges, labelled, ladder_labels, thin_wall
from tatami_maker.boards.parameters import MIN_WALL
from tatami_maker.boards.part import Piece
from tatami_maker.solids.geometry import BED_RISE, Point2, four_ways

LID_FITS = (0.05, 0.1, 0.15, 0.2, 0.3)
_BASE = 0.6  # Under the cavity.
_BRACKET_SLOPE = 1.15  # Rise over run: 49°.
_RAIL_HEIGHT = 2.6


def _around_cavity(design: ClassicDesign, wall: float) -> Polygon:
    mechanism = ClassicMechanism(design)
    hollow = shapely.union_all([mechanism.cavity_terraces()[-1].area, *four_ways(mechanism.window())])
    return hollow.envelope.buffer(wall, join_style="mitre")


def pin_points(design: ClassicDesign) -> list[Point2]:
    """Two pins, one each side of the cavity."""
    x = _around_cavity(design, MIN_WALL).bounds[2] + (design.peg.diameter + design.clearance.lid) / 2
    return [(x, 0.0), (-x, 0.0)]


def lug_outline(design: ClassicDesign) -> Polygon:
    """A strip that holds both pins."""
    half = (design.peg.diameter + design.clearance.lid) / 2 + thin_wall(design)
    end = pin_points(design)[0][0] + half
    return shapely.box(-end, -half, end, half)


def lid(design: ClassicDesign) -> solids.Solid:
    """A cover for the tray, with an arm along each diagonal that ends in a window for a tile's far foot."""
    mechanism, far = ClassicMechanism(design), design.pitch
    arms = four_ways(arm_outline(mechanism) | far_frame(mechanism))
    outline = shapely.union_all([_around_cavity(design, window_rim(design)), lug_outline(design), *arms])
    windows = [[(0.0, 0.0), corner] for corner in ((-far, -far), (far, -far), (far, far), (-far, far))]
    return lid_over(design, outline.simplify(0.01), windows, pin_points(design), [])


def tray(design: ClassicDesign) -> solids.Solid:
    """One real cavity in the least wall that prints, with pin holes in sloping brackets."""
    cup, lugs = _around_cavity(design, thin_wall(design)), lug_outline(design)
    bottom = ClassicMechanism(design).cavity_terraces()[0].z - design.in_layers(_BASE)
    top = -design.lid.thickness
    wall, (_, front, end, back) = cup.bounds[2], lugs.bounds
    knee = top - pin_length(design) - PIN_SPARE
    toe = knee - (end - wall) * _BRACKET_SLOPE
    if toe > bottom + BED_RISE:
        side = ((wall, top), (end, top), (end, knee), (wall, toe))
        bracket = solids.hull((x, y, z) for x, z in side for y in (front, back))
        block = solids.combined(
            "coupon's tray", tray_block(design, cup, bottom), add=[bracket, bracket.moved(rz=180)]
        )
    else:
        block = tray_block(design, cup | lugs, bottom)
    return hollowed(design, block, [(0, 0)], pin_points(design), [])


def pin_ladder(design: ClassicDesign) -> solids.Solid:
    """A row of holes for a lid's pin, each labelled with its clearance."""
    fits = LID_FITS
    spacing = max(design.peg.diameter + max(fits) + 2 * MIN_WALL, LABEL_HEIGHT)
    holes = [
        shapely.Point(0, step * spacing).buffer((design.peg.diameter + fit) / 2, quad_segs=8)
        for step, fit in enumerate(fits)
    ]
    rail = shapely.box(-spacing / 2, -spacing / 2, spacing / 2, (len(fits) - 0.5) * spacing)
    labels = ladder_labels(rail, spacing, fits, "LID")
    return labelled(rail - shapely.union_all(holes), _RAIL_HEIGHT, labels)


class ClassicCoupon(Coupon[ClassicDesign]):
    def parts(self, *, joints: bool) -> list[tuple[solids.Printable, int]]:
        design = self.design
        return [
            (solids.Printable("coupon-tray", tray(design)), 1),
            (solids.Printable("coupon-lid", lid(design), flip=True), 1),
            (solids.Printable("coupon-tile", coupon_tile(ClassicMechanism(design)), flip=True), 4),
            *gauges(design, dovetail(design), joints=joints),
            (solids.Printable("pin-ladder", pin_ladder(design)), 1),
            (Peg(design).printable(Piece("peg")), 1),
        ]

    def tests(self) -> list[CouponTest]:
        steps = (
            "Push the peg into each hole of LID, the biggest number first. Note the label of the first that holds "
            "it firmly, yet takes it under one thumb.",
            "Drop a ball into the tray, and press the lid on. Hold the lid, and shake it hard over a bowl.",
        )
        mark = "The lid goes on under your thumbs, and neither tray nor ball comes off."
        cure = f"Tune, with that label as the lid fit. This lid has {self.design.clearance.lid:g}."
        pictures = Picture("LID", (Shown("pin-ladder"),)), Picture("The peg", (Shown("peg"),))
        return [CouponTest("The lid", steps, ((mark, cure),), pictures, ("lid_fit",))]
