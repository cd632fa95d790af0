"""What the first generation, `classic`, cannot build. Its parameters are `Design`'s own."""

import math
from collections.abc import Iterator

from tatami_maker.design.conflicts import Conflict, less, more
from tatami_maker.design.parameters import MIN_WALL, Design

_ROUNDING = 1e-9
_THIN_WALL = 0.8  # Two printed lines or four layers: enough where a wall is thin at one spot only.
_JOINT_RIM = 4.2  # From a seam to the cavity: a dovetail's socket, 2.9 mm deep, its play, and a wall.
_BALL_TRAVEL = (
    0.75  # In diameters, from the intersection to a wall: the ball's radius and half as much again.
)
_LEAST_CAVITY = 2.0  # Between the hump and the lid: the smallest ball that a design may name.
_LEAST_RIB = 0.5  # One printed line of a 0.4 mm nozzle.
UPRIGHT_EDGE = 0.2  # One layer under the flare, for the feet to bear on.
_PEG_HOLD = 0.4  # Two layers of the tray under the lid.


def cavity_conflicts(design: Design) -> Iterator[Conflict]:
    """A cavity that leaves no room, at the module's edge, for a joint's socket or a registration hole."""
    to_hole = (design.peg_hole / 2 + _THIN_WALL) / math.sqrt(2)  # The hole faces the cavity's corner.
    rim = max(_JOINT_RIM, design.pitch / 2 - design.peg_offset + to_hole)
    room, too_big = design.pitch / 2 - rim + _ROUNDING, f"is too big for pitch {design.pitch:g} mm"
    if _BALL_TRAVEL * design.ball.diameter > room:
        yield Conflict(
            f"the cavity for ball.diameter {design.ball.diameter:g} mm {too_big}",
            more("pitch"),
            less("ball.diameter"),
            less("peg.diameter"),
        )
    if design.window_span[1] > room:
        yield Conflict(
            f"the cavity, which the feet and their play make {2 * design.window_span[1]:.3g} mm wide, {too_big}",
            more("pitch"),
            less("clearance.back"),
            less("foot.width"),
            less("peg.diameter"),
        )


def tile_conflicts(design: Design) -> Iterator[Conflict]:
    """Feet, finger hole and sockets that do not fit in the tile."""
    tile = design.tile
    if tile.gap / 2 > design.foot_span[0] + _ROUNDING:
        yield Conflict(
            f"tile.gap {tile.gap:g} mm leaves the feet hanging over the tile's edge",
            less("tile.gap"),
            more("lid.rib"),
            more("clearance.rib"),
        )
    to_foot = (design.pitch / 2 - design.foot_span[1]) * math.sqrt(2)
    if tile.grip > 2 * (min(to_foot, (design.pitch - tile.gap) / 2) - MIN_WALL - tile.undercut):
        yield Conflict(
            f"tile.grip {tile.grip:g} mm cuts into the feet or the rim",
            less("tile.grip"),
            more("pitch"),
            less("tile.undercut"),
        )
    if tile.socket_depth > tile.thickness - _THIN_WALL + _ROUNDING:
        yield Conflict(
            f"tile.socket_depth {tile.socket_depth:g} mm goes through a tile {tile.thickness:g} mm thick",
            less("tile.socket_depth"),
            more("tile.thickness"),
        )


def mechanism_conflicts(design: Design) -> Iterator[Conflict]:
    """A cavity, lid or foot that has lost one of its features."""
    lid, foot = design.lid, design.foot
    if design.cavity.depth < lid.thickness + design.hump.height + _LEAST_CAVITY:
        yield Conflict(
            f"cavity.depth {design.cavity.depth:g} mm leaves no cavity under the lid",
            more("cavity.depth"),
            less("lid.thickness"),
            less("hump.height"),
        )
    if lid.flare_depth > design.rib_depth - UPRIGHT_EDGE + _ROUNDING:
        yield Conflict(
            f"lid.flare_depth {lid.flare_depth:g} mm leaves no upright edge in a lid {lid.thickness:g} mm thick",
            less("lid.flare_depth"),
            more("lid.thickness"),
        )
    if lid.rib - 2 * lid.flare < max(_LEAST_RIB, design.nozzle) - _ROUNDING:
        yield Conflict(
            f"lid.rib {lid.rib:g} mm, less its flare, is under one line of a {design.nozzle:g} mm nozzle",
            more("lid.rib"),
            less("lid.flare"),
            less("nozzle"),
        )
    if abs(foot.skew) > foot.width / 4:
        yield Conflict(
            f"foot.skew {foot.skew:g} mm puts the ridge off the foot",
            less("foot.skew") if foot.skew > 0 else more("foot.skew"),
            more("foot.width"),
        )


def peg_conflicts(design: Design) -> Iterator[Conflict]:
    """A registration hole that does not end inside the tray."""
    depth = design.peg.depth
    if depth < design.lid.thickness + _PEG_HOLD - _ROUNDING:
        yield Conflict(
            f"peg.depth {depth:g} mm does not pass the lid", more("peg.depth"), less("lid.thickness")
        )
    if depth > design.board_height - _THIN_WALL + _ROUNDING:
        yield Conflict(
            f"peg.depth {depth:g} mm goes through the tray", less("peg.depth"), more("cavity.base")
        )


def conflicts(design: Design) -> Iterator[Conflict]:
    """All of them. Those between the features of a whole module are in `module.room_conflicts`."""
    yield from cavity_conflicts(design)
    yield from tile_conflicts(design)
    yield from mechanism_conflicts(design)
    yield from peg_conflicts(design)
