"""The tray: a solid slab with an open cavity under each intersection."""

from __future__ import annotations

from collections.abc import Sequence

from shapely import Polygon

from tatami_maker import solids
from tatami_maker.boards.classic.layout import outline, peg_points, pin_points
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.module import Module, intersections
from tatami_maker.boards.part import ModulePart, Orientation, Piece
from tatami_maker.solids.geometry import BED_INSET, BED_RISE, Point2

PIN_SPARE = 0.4
"""Left under a pin in its hole, so that the lid always closes."""

_PIN_LENGTH = 3.6


def pin_length(design: ClassicDesign) -> float:
    """How far the lid's pins reach into the tray."""
    return min(_PIN_LENGTH, design.board_height - design.lid.thickness - PIN_SPARE - design.cavity.base)


def tray_block(design: ClassicDesign, area: Polygon, bottom: float) -> solids.Solid:
    """A tray before it is hollowed."""
    return solids.prism(area, (bottom, BED_INSET), (bottom + BED_RISE, 0), (-design.lid.thickness, 0))


def hollowed(
    design: ClassicDesign,
    block: solids.Solid,
    centres: Sequence[Point2],
    pins: Sequence[Point2],
    pegs: Sequence[Point2],
) -> solids.Solid:
    """A block made into a tray, with cavities, pin holes and registration holes at the given points."""
    top, pin_hole = -design.lid.thickness, design.peg.diameter + design.clearance.lid
    features = [
        solids.Inlay(solids.terraced(ClassicMechanism(design).cavity_terraces(), top), centres),
        solids.Inlay(
            solids.revolved((top - pin_length(design) - PIN_SPARE, pin_hole), (top, pin_hole)), pins
        ),
        solids.Inlay(solids.revolved((-design.peg.depth, design.peg_hole), (top, design.peg_hole)), pegs),
    ]
    return solids.inlaid(block, features)


class Tray(ModulePart[ClassicDesign]):
    kinds = (("tray", ""),)
    ignores = ("tile.", "clearance.stack", "lid.flare")

    def orientation(self, piece: Piece) -> Orientation:
        return "upright"

    def build(self, module: Module) -> solids.Solid:
        design = self.design
        points = intersections(design, module), pin_points(design, module), peg_points(design, module)
        return hollowed(design, tray_block(design, outline(design, module), -design.board_height), *points)
