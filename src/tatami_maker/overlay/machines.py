"""Overlays, strips and cards as a laser's sheets and as printable solids."""

import math
from collections.abc import Sequence

from tatami_maker.design import Design
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.paper import Size
from tatami_maker.errors import InputError
from tatami_maker.fabrication.flat import FlatPart, parts_of, relief_mesh, sheets_of
from tatami_maker.fabrication.laser import Laser, laser_drawing
from tatami_maker.fabrication.marks import Marks, marks_of
from tatami_maker.mesh import stl_bytes
from tatami_maker.overlay.sheet import Overlay
from tatami_maker.support.notices import notify

_OPEN_SHEET = 280.0  # The width that parts are laid out in when no bed is given.
_RAISED = 0.6  # How far a solid's print stands above its plate.
_RAISED_SHARE = 0.4  # Of a solid's whole height, where that is limited.


def overlay_parts(overlay: Overlay, room: Size | None, play: float = 0.0) -> list[FlatPart]:
    """The frame, then the blockers, split to fit `room` between the clues."""
    wholes = {"": overlay.frame} | {f"blocker-{name}": shape for name, shape in overlay.blockers.items()}
    marks = marks_of(overlay.ink)
    try:
        return parts_of(wholes, marks, room, play, overlay.clues)
    except InputError:
        parts = parts_of(wholes, marks, room, play)
        notify("the clues leave no room for a seam, so one crosses them; use a bigger `bed` or other `clues`")
        return parts


def overlay_sheets(overlay: Overlay, room: Size | None) -> list[list[FlatPart]]:
    """An overlay's parts on a laser's sheets. If it fits whole, blockers are cut out of the opening's waste."""
    parts = overlay_parts(overlay, room)
    if room is None:
        return [parts]
    if len(parts) > len(overlay.pieces):
        return sheets_of(parts, room)
    return [parts if parts[0].fits(room) else [part.turned() for part in parts]]


def packed(parts: Sequence[FlatPart], room: Size | None) -> list[list[FlatPart]]:
    """Parts on sheets that fit `room`, or on one sheet as long as they need."""
    return sheets_of(parts, room or (max(_OPEN_SHEET, *(part.size[0] for part in parts)), math.inf))


def laser_sheet(parts: Sequence[FlatPart], laser: Laser) -> Drawing:
    """The drawing that a laser follows."""
    areas = [area for part in parts for area in part.marks.areas]
    outlines = [line for part in parts for line in part.marks.outlines]
    return laser_drawing([part.shape for part in parts], Marks(areas, outlines), laser)


def solid(part: FlatPart, design: Design, thickness: float, most: float | None, header: str) -> bytes:
    """An STL of a plate with its print raised, both in whole layers, and together no higher than `most`."""
    layer = design.layer_height
    plate, raised = (max(1, round(height / layer)) for height in (thickness, _RAISED))
    if most is not None and plate + raised > (layers := math.floor(most / layer + 1e-9)):
        raised = max(1, round(_RAISED_SHARE * layers))
        plate = max(1, min(plate, layers - raised))
    return stl_bytes(relief_mesh(part, plate * layer, raised * layer), header)
