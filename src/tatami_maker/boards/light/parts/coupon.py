"""The light coupon: a real module of two cups with its bars, a rail with its wedge, and a lid that takes four tiles."""

from __future__ import annotations

from typing import ClassVar

from tatami_maker import solids
from tatami_maker.boards.coupon import (
    Coupon,
    CouponTest,
    Picture,
    Shown,
    across_square,
    arm_outline,
    coupon_tile,
    far_frame,
)
from tatami_maker.boards.coupon_gauges import gauges
from tatami_maker.boards.light.cups import cup_outline
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.light.parts.frame import WEDGE_TAPER, Frame
from tatami_maker.boards.light.parts.lid import Lid, window_hole
from tatami_maker.boards.light.parts.tile import Mats
from tatami_maker.boards.light.parts.tray import Tray, tab_end
from tatami_maker.boards.light.parts.wedge import Wedges
from tatami_maker.boards.module import Module, tab_corners
from tatami_maker.boards.part import Piece

MODULE = Module.rectangle(1, 2)
"""The smallest that has the real latch, and a side for a rail."""

_WEDGE_OUT, _WEDGE_IN = 3, 2  # How far from flush a wedge may end and still bear its load, in mm.


class LightCoupon(Coupon[LightDesign]):
    fits: ClassVar = {**Coupon.fits, "latch_fit": "clearance.bar", "frame_fit": "clearance.wedge"}

    def bar_fits(self) -> dict[str, float]:
        """The design's own bar, and those a layer thicker and thinner that the design allows, by name."""
        fit, layer = self.design.clearance.bar, self.design.layer_height
        allowed = self.design.parameters()["clearance.bar"]
        fits = {"bar-thick": round(fit - layer, 3), "bar": fit, "bar-thin": round(fit + layer, 3)}
        return {name: fit for name, fit in fits.items() if allowed.low <= fit <= allowed.high}

    def _with_arms(self, lid: solids.Solid) -> solids.Solid:
        """An arm for each tile's far foot. A far window is as deep as a rib's end, so a tile pivots truly."""
        design, mechanism = self.design, LightMechanism(self.design)
        far, sunk = far_frame(mechanism), -design.line_width
        span = arm_outline(mechanism) - cup_outline(design, sunk) - far.buffer(sunk)
        opening = window_hole(design, across_square(design, mechanism.window()), design.rib_depth)
        frame = solids.inlaid(solids.prism(far, (-design.rib_depth, 0), (0, 0)), [solids.Inlay(opening)])
        arm = frame, solids.prism(span, (-design.lid.thickness, 0), (0, 0))
        return solids.combined("coupon's lid", lid, add=[solids.turned(s, n) for s in arm for n in range(4)])

    def parts(self, *, joints: bool) -> list[tuple[solids.Printable, int]]:
        design = self.design
        tray, lid = Tray(design), Lid(design).build(MODULE)
        bars = [
            solids.Printable(name, Bars(design.draft({"clearance.bar": fit})).solid(Piece("bar", size=(1,))))
            for name, fit in self.bar_fits().items()
        ]
        singles = [
            solids.Printable("coupon-tray", tray.build(MODULE), ranges=tray.height_ranges()),
            solids.Printable("coupon-lid", self._with_arms(lid), flip=True),
            solids.Printable("plain-lid", lid, flip=True),
            *bars,
            Frame(design).printable(Piece("frame", size=(1,))),
            Wedges(design).printable(Piece("wedge")),
            Mats(design).printable(Piece("monomino")),
        ]
        return [
            *((part, 1) for part in singles),
            (solids.Printable("coupon-tile", coupon_tile(LightMechanism(design)), flip=True), 3),
            *gauges(design, tab_corners(tab_end(design)), joints=joints),
        ]

    def tests(self) -> list[CouponTest]:
        return [self._top_test(), self._latch_test(), self._frame_test(), self._opening_test()]

    def _top_test(self) -> CouponTest:
        cure = "Clean the bed, and print the first layer slower or a little lower."
        if self.design.mat.top != "plain":
            cure += " If it fails again, choose plain tops: add `--set mat.top=plain` to the commands under What next."
        return CouponTest(
            "The tile's top",
            (
                "Look at the top of the whole tile, which printed against the bed. Drag a thumbnail across it.",
            ),
            (("No strand is missing, loose or curled, and the nail lifts none.", cure),),
            (Picture("A real tile", (Shown("monomino"),)),),
        )

    def _latch_test(self) -> CouponTest:
        fit, bars, half = self.design.clearance.lid, self.bar_fits(), self.design.pitch / 2
        steps = (
            "Drop a ball into one cup of the tray, and lay the plain lid on it.",
            f"Sort the bars with the calipers. From the thickest, their latch fits are "
            f"{', '.join(f'{fit:g}' for fit in bars.values())}; the board's is {bars['bar']:g}.",
            "Slide the board's bar in between the cups at the lid's arrow, point first and tab up, until it clicks.",
            "Hold the lid, and shake it hard over a bowl. Then try to pull the tray off.",
        )
        marks = (
            ("The lid drops on with no force.", f"Tune, with a lid fit of {fit + 0.1:g}."),
            (
                "The lid slides less than 0.4 mm on the tray.",
                f"Tune, with a lid fit of {max(fit - 0.1, 0):g}.",
            ),
            (
                "The bar goes in under one thumb.",
                "Try a thinner bar. Tune, with the latch fit of the one that passes.",
            ),
            (
                "Bar and ball stay in, and the lid lifts less than 0.8 mm, which is a bank card.",
                "Try a thicker bar. Tune, with the latch fit of the one that passes.",
            ),
        )
        shown = Shown("tray"), Shown("plain-lid", z=1.2 * half), Shown("bar", half, -2.2 * half, turn=90)
        picture = Picture("Tray, plain lid and bar", shown, azimuth=35, elevation=25)
        return CouponTest("The lid and its latch", steps, marks, (picture,), ("lid_fit", "latch_fit"))

    def _frame_test(self) -> CouponTest:
        design, fit = self.design, self.design.clearance.wedge
        steps = (
            "Lay the rail on a long side of the closed lid, with its two studs in the windows.",
            "Push the wedge into the slot in the rail's side, flat side up and thin end first, until it is firm. "
            f"Its frame fit is {fit:g}.",
            "Lift the tray by the rail, and shake it. Then slide a strip of thin card under the rail's lip.",
        )
        marks = (
            (
                f"The wedge stands out no more than {_WEDGE_OUT}\xa0mm.",
                f"Tune, with a frame fit {WEDGE_TAPER:g} higher for each mm: {fit + 4 * WEDGE_TAPER:g} for 4\xa0mm.",
            ),
            (
                f"The wedge sinks in no more than {_WEDGE_IN}\xa0mm, and the rail neither rocks nor comes off.",
                f"Tune, with a frame fit {WEDGE_TAPER:g} lower for each mm: {fit - 3 * WEDGE_TAPER:g} for 3\xa0mm.",
            ),
            (
                "The card goes under the lip all along.",
                f"Clear any sagging strands. If it still binds, add `--set frame.slot={design.frame.slot + 0.2:g}` "
                "to the commands under What next.",
            ),
        )
        shown = Shown("tray"), Shown("plain-lid"), Shown("frame-1"), Shown("wedge", y=design.pitch, turn=90)
        picture = Picture("The rail, and its wedge", shown, azimuth=150, elevation=22)
        return CouponTest("The frame", steps, marks, (picture,), ("frame_fit",))

    def _opening_test(self) -> CouponTest:
        steps = (
            "Turn it over, push the wedge out by its notch with a spare bar, and lift the rail off.",
            "Push the bar's point back with a spare bar, then pull its tab. Lift the lid off.",
            "Put the lid with four arms on, with the ball under the middle of the arms, and slide the bar in again.",
        )
        cure = "If a part split between its layers, print hotter or with less fan, or use another filament."
        return CouponTest(
            "Opening it", steps, (("Nothing cracks or turns white, and the bar clicks again.", cure),)
        )
