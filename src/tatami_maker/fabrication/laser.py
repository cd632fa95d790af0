"""Files for a laser cutter: kerf, the three operations and their order, and a strip that measures the kerf."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import shapely
from shapely import Polygon

from tatami_maker.drawing import Drawing, Font, Style, drawing_bytes
from tatami_maker.drawing.formats import LASER_FORMATS
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.marks import Marks, marks_of
from tatami_maker.support.files import check_suffix, write_file
from tatami_maker.support.options import Option

MATERIALS = {"paper": 0.08, "card": 0.08, "cardboard": 0.15, "plywood": 0.2, "acrylic": 0.18}
"""The usual kerf in mm, from laser guides. The kerf strip measures your own."""

BORDER = 2.0
"""Left free round the pieces, on the sheet and on the laser's bed."""

_USUAL_KERF = "give the beam's width in mm, usually 0.1 to 0.3"
_LASER = ("svg", "dxf")

LASER_LINES = (
    *(
        Option(
            operation, "text", f"{operation.capitalize()} colour", "Laser: a name or #rrggbb.", default=colour,
            flags=(f"--{operation}-colour", f"--{operation}-color"), metavar="COLOUR", only=_LASER,
        )
        for operation, colour in (("cut", "red"), ("score", "blue"), ("engrave", "black"))
    ),
    Option("line_width", "length", "Line width", "Laser: of SVG cuts and scores.", default=0.1, only=("svg",)),
)  # fmt: skip
"""What a laser's driver expects, named as the fields of `Laser`."""

_SLOTS = 9  # In the kerf strip.
_KEY = 12.0  # Drawn width of its key.
_TOOTH = 6.0
_SLOT_DEPTH = 12.0
_HEIGHT = 36.0
_ADVICE = (
    "KERF STRIP. Cut it with no kerf offset in the laser's software. "
    "Find the narrowest slot that takes the key by hand. Its number is your kerf, in mm."
)


def _colour(text: str, operation: str) -> str:
    word = text.strip().lower()
    if re.fullmatch(r"#?[0-9a-f]{6}", word):
        return "#" + word.removeprefix("#")
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(word)[:3]).hex()
    except ValueError:
        raise InputError(
            f"the {operation} colour is {text!r}", "write one such as red or #ff0000", field=operation
        ) from None


@dataclass(frozen=True)
class Laser:
    """How a laser cutter wants its file. Colours are names or `#rrggbb`."""

    kerf: float = MATERIALS["card"]  # The full width of what the beam removes, in mm.
    cut: str = "#ff0000"
    score: str = "#0000ff"
    engrave: str = "#000000"
    line_width: float = 0.1  # Of cut and score lines in SVG. Drivers that go by width want 0.025 or less.

    def __post_init__(self) -> None:
        if not 0 <= self.kerf < math.inf:
            raise InputError(
                f"the kerf is {self.kerf:g} mm", "give the width of the beam's cut, 0 or more", field="kerf"
            )
        if not 0.001 <= self.line_width <= 2:
            raise InputError(
                f"the line width is {self.line_width:g} mm", "use 0.001 to 2", field="line_width"
            )
        for operation in ("cut", "score", "engrave"):
            object.__setattr__(self, operation, _colour(getattr(self, operation), operation))
        if self.cut in (self.score, self.engrave):
            raise InputError(
                f"a laser would cut the markings too, as both are {self.cut}", "use two colours", field="cut"
            )

    @classmethod
    def for_material(cls, material: str, **changes: Any) -> "Laser":
        """The settings for one of `MATERIALS`, with any fields changed."""
        name = material.strip().lower()
        if name not in MATERIALS:
            raise InputError(
                f"there is no material {material!r}",
                f"{suggest(name, MATERIALS)}, or give `kerf`",
                field="material",
            )
        return cls(**{"kerf": MATERIALS[name], **changes})


def _narrowest_gap(pieces: Sequence[Polygon]) -> float:
    """The least distance between two pieces that lie side by side."""
    distances = shapely.STRtree(pieces).query_nearest(pieces, exclusive=True, return_distance=True)[1]
    return float(min(distances, default=math.inf))


def _beam_paths(pieces: Sequence[Polygon], kerf: float) -> list[Polygon]:
    """Where the middle of the beam runs: half the kerf outside each piece."""
    grown = [piece.buffer(kerf / 2, join_style="mitre") if kerf else piece for piece in pieces]
    holes = [Polygon(ring) for piece in pieces for ring in piece.interiors]
    hole = min((2 * shapely.maximum_inscribed_circle(hole, 0.01).length for hole in holes), default=math.inf)
    features = {"hole": hole, "gap between two pieces": _narrowest_gap(pieces)}
    if kerf >= min(features.values()):
        name = min(features, key=features.__getitem__)
        raise InputError(
            f"a kerf of {kerf:g} mm is wider than the narrowest {name}, {features[name]:.1f} mm",
            _USUAL_KERF,
            field="kerf",
        )
    if any(len(a.interiors) != len(b.interiors) for a, b in zip(pieces, grown, strict=True)):
        raise InputError(
            f"a kerf of {kerf:g} mm is wider than a gap in the outline", _USUAL_KERF, field="kerf"
        )
    return grown


def laser_drawing(pieces: Sequence[Polygon], marks: Marks, laser: Laser) -> Drawing:
    """Engraving, then scores, then cuts, each on its own layer, on a sheet just large enough.

    `pieces` are the shapes that should be left once the beam has taken its kerf. A cut always comes before
    any cut that encloses it, so nothing is worked on after it has come loose.
    """
    paths = _beam_paths(pieces, laser.kerf)
    left, top, right, bottom = shapely.total_bounds(pieces).tolist()
    drawing = Drawing(0, 0)
    for area in marks.areas:
        drawing.shape(area, Style(fill=laser.engrave, layer="engrave"))
    for outline in marks.outlines:
        drawing.shape(Polygon(outline), Style(stroke=laser.score, width=laser.line_width, layer="score"))
    rings = (Polygon(ring) for path in paths for ring in shapely.get_rings(path))
    for ring in sorted(rings, key=lambda ring: (round(ring.area, 3), ring.bounds)):
        drawing.shape(ring, Style(stroke=laser.cut, width=laser.line_width, layer="cut"))
    sheet = Drawing(right - left + 2 * BORDER, bottom - top + 2 * BORDER)
    sheet.place(drawing, BORDER - left, BORDER - top)
    return sheet


def laser_bytes(drawing: Drawing, suffix: str, title: str, note: str) -> bytes:
    """A laser's drawing as SVG or DXF."""
    return drawing_bytes(drawing, suffix, title=title, note=note)


def write_kerf_strip(
    path: str | Path, *, step: float = 0.04, laser: Laser | None = None, overwrite: bool = False
) -> Path:
    """Write a comb and a key as .svg or .dxf. The slots are labelled 0, `step`, 2 x `step` and so on.

    The beam takes one kerf off the key and adds one to a slot. So the slot labelled k is drawn 2k narrower
    than the key, and the two fit exactly when the kerf is k. `laser` gives the colours; its kerf is ignored.
    """
    suffix = check_suffix(path, LASER_FORMATS)
    if not 0.005 <= step <= 0.25:
        raise InputError(f"the step is {step:g} mm", "use 0.005 to 0.25", field="step")
    width = _SLOTS * (_KEY + _TOOTH) + _TOOTH
    comb, ink = shapely.box(0, 0, width, _HEIGHT), Drawing(width, _HEIGHT)
    for index in range(_SLOTS):
        middle, half = (index + 0.5) * (_KEY + _TOOTH) + _TOOTH / 2, _KEY / 2 - index * step
        comb -= shapely.box(middle - half, -1, middle + half, _SLOT_DEPTH)
        ink.text(
            middle, _SLOT_DEPTH + 5.5, f"{index * step:.3f}".removesuffix("0"), Font(5, "bold"), "middle"
        )
    ink.paragraph(_TOOTH, _SLOT_DEPTH + 9, width - 2 * _TOOTH, _ADVICE, Font(4))
    key = shapely.box(width + 4, 0, width + 4 + _KEY, _HEIGHT)
    ink.label(key.centroid.x, key.centroid.y, "KEY", Font(5, "bold"))
    drawing = laser_drawing([comb, key], marks_of(ink), replace(laser or Laser(), kerf=0))
    return write_file(
        path,
        laser_bytes(drawing, suffix, "Kerf strip", f"step {step:g} mm"),
        overwrite=overwrite,
        kind="kerf strip",
    )
