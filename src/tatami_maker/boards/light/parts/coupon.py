"""The light coupon: one real cup, and its lid with an arm for each tile's far foot."""

from __future__ import annotations

from tatami_maker import solids
from tatami_maker.boards.coupon import Coupon, CouponTest, across_square, arm_outline, coupon_tile, far_frame
from tatami_maker.boards.coupon_gauges import gauges
from tatami_maker.boards.light.cups import cup_outline, cup_sections
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.lid import Lid, window_hole
from tatami_maker.boards.light.parts.tile import Mats
from tatami_maker.boards.light.parts.tray import Tray, cavity, tab_end
from tatami_maker.boards.module import Module, tab_corners
from tatami_maker.boards.part import Piece


def _tray(design: LightDesign) -> solids.Solid:
    """One real cup."""
    outside = solids.loft([[ring] for ring in cup_sections(design, -design.board_height)])
    return solids.inlaid(outside, [solids.Inlay(cavity(design))])


def _lid(design: LightDesign) -> solids.Solid:
    """A real lid for one cup, with the arms added. A far window is as deep as a rib's end, so a tile pivots truly."""
    far, sunk = far_frame(LightMechanism(design)), -design.line_width
    span = arm_outline(LightMechanism(design)) - cup_outline(design, sunk) - far.buffer(sunk)
    opening = window_hole(design, across_square(design, LightMechanism(design).window()), design.rib_depth)
    frame = solids.inlaid(solids.prism(far, (-design.rib_depth, 0), (0, 0)), [solids.Inlay(opening)])
    arm = frame, solids.prism(span, (-design.lid.thickness, 0), (0, 0))
    real = Lid(design).build(Module.rectangle(1, 1))
    return solids.combined(
        "coupon's lid", real, add=[solids.turned(solid, n) for solid in arm for n in range(4)]
    )


class LightCoupon(Coupon[LightDesign]):
    def parts(self, *, joints: bool) -> list[tuple[solids.Printable, int]]:
        design = self.design
        return [
            (solids.Printable("coupon-tray", _tray(design), ranges=Tray(design).height_ranges()), 1),
            (solids.Printable("coupon-lid", _lid(design), flip=True), 1),
            (solids.Printable("coupon-tile", coupon_tile(LightMechanism(design)), flip=True), 3),
            (Mats(design).printable(Piece("monomino")), 1),
            *gauges(design, tab_corners(tab_end(design)), joints=joints),
        ]

    def tests(self) -> list[CouponTest]:
        fit = self.design.clearance.lid
        steps = (
            "Drop a ball into the tray, and press the lid on. Hold the lid, and shake it hard over a bowl.",
        )
        marks = (
            ("The lid clicks on under one thumb.", f"Give a lid fit of {fit + 0.1:g}."),
            ("Neither tray nor ball comes off.", f"Give a lid fit of {max(fit - 0.1, 0):g}."),
        )
        return [CouponTest("The lid", steps, marks, readings=("lid_fit",))]


def coupon_parts(design: LightDesign, *, joints: bool) -> list[tuple[solids.Printable, int]]:
    return LightCoupon(design).parts(joints=joints)
