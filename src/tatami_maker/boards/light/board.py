"""The light board, put together from its parts."""

from __future__ import annotations

from collections.abc import Iterator

from tatami_maker.boards.base import Board
from tatami_maker.boards.conflicts import Conflict
from tatami_maker.boards.light.guide import LightGuide
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.light.parts.blank import Blank
from tatami_maker.boards.light.parts.box import Box
from tatami_maker.boards.light.parts.clip import Clips
from tatami_maker.boards.light.parts.coupon import LightCoupon
from tatami_maker.boards.light.parts.frame import Frame, Rail
from tatami_maker.boards.light.parts.lid import Lid
from tatami_maker.boards.light.parts.tile import Mats, tile_conflicts
from tatami_maker.boards.light.parts.tray import Tray, tab_depth, tab_end, tray_conflicts
from tatami_maker.boards.light.parts.wedge import Wedges
from tatami_maker.boards.light.strength import reinforcement, weaknesses
from tatami_maker.boards.mounts import Channel


class LightBoard(Board[LightDesign]):
    design_type = LightDesign
    mechanism_type = LightMechanism
    guide_type = LightGuide
    coupon_type = LightCoupon
    part_types = (Tray, Lid, Bars, Clips, Mats, Frame, Wedges, Blank, Box)
    optional_keys = frozenset(
        {
            "hump.layer",
            "foot.waist",
            "cavity.guide",
            "clearance.bar",
            "clearance.wedge",
            "snap.bar",
            "mat.top",
        }
    )

    def conflicts(self) -> Iterator[Conflict]:
        yield from self.mechanism.conflicts()
        yield from tray_conflicts(self.design)
        yield from tile_conflicts(self.design)

    def shared_sizes(self) -> dict[str, float]:
        return {"the joint's width": tab_end(self.design), "the joint's depth": tab_depth(self.design)}

    def border(self, *, framed: bool) -> float:
        return Rail(self.design).width if framed else super().border(framed=False)

    def sheet_mount(self) -> Channel:
        return Rail(self.design).channel()

    def weaknesses(self) -> list[str]:
        return weaknesses(self.design)

    def reinforcement(self) -> dict[str, float]:
        return reinforcement(self.design)
