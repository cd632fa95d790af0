"""The classic board, put together from its parts."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tatami_maker.boards.base import Board
from tatami_maker.boards.classic.guide import ClassicGuide
from tatami_maker.boards.classic.layout import cavity_conflicts, dovetail, peg_conflicts, room_conflicts
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.classic.parts.coupon import ClassicCoupon
from tatami_maker.boards.classic.parts.lid import Lid
from tatami_maker.boards.classic.parts.peg import Peg
from tatami_maker.boards.classic.parts.tile import HoledTiles, tile_conflicts
from tatami_maker.boards.classic.parts.tray import Tray
from tatami_maker.boards.conflicts import Conflict
from tatami_maker.boards.module import Cell, corners_of
from tatami_maker.boards.mounts import PegHoles


class ClassicBoard(Board[ClassicDesign]):
    design_type = ClassicDesign
    mechanism_type = ClassicMechanism
    part_types = (Tray, Lid, Peg, HoledTiles)
    coupon_type = ClassicCoupon
    guide_type = ClassicGuide
    walls = 3
    successor = "light"  # It was made to a kinder check, and its owners need parts that match.

    def conflicts(self) -> Iterator[Conflict]:
        yield from cavity_conflicts(self.design)
        yield from tile_conflicts(self.design)
        yield from self.mechanism.conflicts()
        yield from peg_conflicts(self.design)
        yield from room_conflicts(self.design)

    def ball_points(self, squares: Collection[Cell]) -> list[Cell]:
        """Every intersection, those on the edge too."""
        return sorted(corners_of(squares))

    def shared_sizes(self) -> dict[str, float]:
        width = max(along for _, along in dovetail(self.design))
        return {"the joint's width": width, "peg.diameter": self.design.peg.diameter}

    def sheet_mount(self) -> PegHoles:
        return PegHoles(self.design.peg_offset, self.design.peg_hole)
