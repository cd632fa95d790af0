"""How an overlay looks, and what it is made on."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tatami_maker.drawing.fonts import title_face
from tatami_maker.drawing.paper import Size, page_size
from tatami_maker.errors import InputError
from tatami_maker.fabrication.laser import BORDER, Laser
from tatami_maker.fabrication.printers import Printer, printer_for
from tatami_maker.language import Language
from tatami_maker.pictures.clues import CLUE_STYLES, ClueStyle
from tatami_maker.puzzles import choose

STYLES = ("full", "strips")
FORMATS = (".pdf", ".svg", ".dxf", ".stl", ".png")

_THICKNESSES = (0.4, 3.0)  # A peg reaches through no more.


@dataclass(frozen=True)
class OverlayOptions:
    """Each format reads only what concerns it."""

    clues: ClueStyle = "pictures"  # Tomoku: pictures, numbers, or full-size bays for the real tiles.
    page: str | Size = "a4"  # PDF, and the solution sheet: a name, "300x400", or width and height in mm.
    laser: Laser = field(default_factory=Laser)  # SVG and DXF.
    bed: Size | None = None  # SVG, DXF and STL: split what does not fit. None never splits.
    thickness: float = 1.2  # STL: of the plate under the raised print, in mm.
    font: str | Path | None = None  # A .ttf or .otf file for the title.
    solution: bool = True  # Whether to add the solution sheet.
    style: Literal["full", "strips"] | None = None  # None is strips for a board with a frame, and else full.
    printer: Printer | None = None  # In place of `bed`, so that an STL keeps out of its excluded corners.
    language: str | Path | Language | None = None  # None is the current language.

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", choose(self.clues, CLUE_STYLES, "style of clue", "clues"))
        if self.style is not None:
            object.__setattr__(self, "style", choose(self.style, STYLES, "style", "style"))
        page_size(self.page)
        title_face(self.font)
        if self.bed and self.printer:
            raise InputError("`bed` and `printer` both give the bed", "leave one out", field="bed")
        if not _THICKNESSES[0] <= self.thickness <= _THICKNESSES[1]:
            raise InputError(
                f"the thickness is {self.thickness:g} mm",
                f"use {_THICKNESSES[0]:g} to {_THICKNESSES[1]:g}, so that it prints and the pegs reach through it",
                field="thickness",
            )

    @property
    def face(self) -> str:
        """The title's face, as `Font` names it."""
        return title_face(self.font)

    def room(self, suffix: str) -> Size | None:
        """The largest part that the bed takes in this format, or None if there is no bed."""
        bed = self.printer or self.bed
        if bed is None:
            return None
        if suffix == ".stl":
            return printer_for(bed).room
        width, depth = bed.bed if isinstance(bed, Printer) else bed
        if min(width, depth) <= 4 * BORDER:
            raise InputError(
                f"a bed of {width:g} x {depth:g} mm holds nothing", "use a bigger bed", field="bed"
            )
        return width - 2 * BORDER, depth - 2 * BORDER
