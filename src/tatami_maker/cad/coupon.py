"""The coupon's working intersection: a cut-down tray, lid and tiles, for each generation."""

import cadquery as cq
import shapely

from tatami_maker.cad import parts
from tatami_maker.cad.gauges import hole, joint_key, joint_ladder, pin_ladder, post, sled, track
from tatami_maker.cad.inlay import Inlay, inlaid
from tatami_maker.cad.light.modules import cavity, window_hole
from tatami_maker.cad.modules import PIN_SPARE, hollowed, lid_from_plan, pin_length, tray_block
from tatami_maker.cad.solids import BED_RISE, combined, hull, loft, prism, turned
from tatami_maker.cad.tiles import at_corners
from tatami_maker.design import Design
from tatami_maker.design import coupon as plans
from tatami_maker.design.light import cups
from tatami_maker.design.light.board import APART, LightDesign
from tatami_maker.design.module import Module
from tatami_maker.design.shapes import cavity_terraces, shape_of, window

__all__ = ["hole", "joint_key", "joint_ladder", "lid", "pin_ladder", "post", "sled", "tile", "track", "tray"]

_BASE = 0.6  # Under the cavity.
_BRACKET_SLOPE = 1.15  # Rise over run: 49°.
_STUB = 0.2  # How far a tile's far foot reaches below the ribs.


def _light_tray(design: LightDesign) -> cq.Solid:
    """One real cup."""
    outside = loft([[ring] for ring in cups.cup_floors(design, -design.board_height)])
    return inlaid(outside, [Inlay(cavity(design), [(0, 0)])])


def _light_lid(design: LightDesign) -> cq.Solid:
    """A real lid for one cup, with the arms added. A far window is as deep as a rib's end, so a tile pivots truly."""
    far, sunk = plans.far_frame(design), -design.line_width
    span = plans.arm_plan(design) - cups.cup_plan(design, sunk) - far.buffer(sunk)
    opening = window_hole(design, plans.across_square(design, window(design)), design.rib_depth)
    frame = inlaid(prism(far, (-design.rib_depth, 0), (0, 0)), [Inlay(opening, [(0, 0)])])
    arm = frame, prism(span, (-design.lid.thickness, 0), (0, 0))
    real = parts.lid(design, Module.rectangle(1, 1))
    return combined("coupon's lid", real, add=[turned(solid, n) for solid in arm for n in range(4)])


def tray(design: Design) -> cq.Solid:
    """One real cavity in the least wall that prints. The first generation's has pin holes in sloping brackets."""
    if isinstance(design, LightDesign):
        return _light_tray(design)
    cup, lugs = plans.tray_plan(design), plans.lug_plan(design)
    bottom, top = cavity_terraces(design)[0].z - design.in_layers(_BASE), -design.lid.thickness
    wall, (_, front, end, back) = cup.bounds[2], lugs.bounds
    knee = top - pin_length(design) - PIN_SPARE
    toe = knee - (end - wall) * _BRACKET_SLOPE
    if toe > bottom + BED_RISE:
        side = ((wall, top), (end, top), (end, knee), (wall, toe))
        bracket = hull((x, y, z) for x, z in side for y in (front, back))
        block = combined(
            "coupon's tray", tray_block(design, cup, bottom), add=[bracket, bracket.moved(rz=180)]
        )
    else:
        block = tray_block(design, cup | lugs, bottom)
    return hollowed(design, block, [(0, 0)], plans.pin_points(design), [])


def lid(design: Design) -> cq.Solid:
    """Four real windows, and one more across each square to carry and locate a tile's far end."""
    if isinstance(design, LightDesign):
        return _light_lid(design)
    return lid_from_plan(
        design, plans.lid_plan(design), plans.far_windows(design), plans.pin_points(design), []
    )


def tile(design: Design) -> cq.Solid:
    """The diagonal of a monomino: a real foot at one end, and at the other the top of one, to locate it."""
    shape, end = shape_of(design), -min(design.rib_depth + _STUB, 0.9 * design.foot.depth)
    cut = [(x, y, end) for x, y in shapely.get_coordinates(shape.foot_section(end)).tolist()]
    stub = hull([*(corner for corner in shape.foot_corners() if corner[2] > end + APART), *cut])
    feet = [*map(hull, shape.foot_pieces()), at_corners(stub, design.pitch, design.pitch)[2]]
    return combined(
        "coupon's tile", prism(plans.bar_plan(design), (0, 0), (plans.TILE_THICKNESS, 0)), add=feet
    )
