"""A physical polyform puzzle: pieces and a tray, to print or to cut."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from shapely import affinity

from tatami_maker.drawing.geometry import polygons
from tatami_maker.errors import InputError, LimitError, suggest
from tatami_maker.fabrication.flat import FlatPart, sheets_of
from tatami_maker.fabrication.laser import BORDER, LASER_LINES, Laser, laser_bytes, laser_drawing
from tatami_maker.fabrication.marks import Marks
from tatami_maker.fabrication.packing import check_fits
from tatami_maker.fabrication.printers import Printer, Size, printer_for
from tatami_maker.fabrication.splitting import split
from tatami_maker.pictures.gallery import picture_bytes
from tatami_maker.pictures.polyforms import tiling_picture
from tatami_maker.polyforms import Board, PieceSet, Problem, find_tiling, shape_rows
from tatami_maker.polyforms.options import SET
from tatami_maker.polyforms.outlines import Dimensions, piece_outline, tray_outlines
from tatami_maker.polyforms.pieces import Shape
from tatami_maker.polyforms.tiling import Tiling
from tatami_maker.support.files import MARK, check_writable, write_files
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, Status, silent

_SOLIDS, _SHEETS = ("stl", "3mf", "step"), ("svg", "dxf")
_SHEET_WIDTH = 290.0  # When no bed is given: across a sheet of A4, laid wide.
_LIST = "parts.json"
_SEAM_GAP = 0.15  # Between the parts of a tray that is split: a snug fit.

MAKE = (
    *SET,
    Option("formats", "text", "Formats", "Any of stl, 3mf, step, svg, dxf.", default="stl,svg", flags=("--format",)),
    Option("pitch", "length", "Pitch", "From one cell to the next.", default=Dimensions.pitch),
    Option("thickness", "length", "Thickness", "Of a printed piece.", default=Dimensions.thickness),
    Option("clearance", "length", "Clearance", "The gap between two pieces.", default=Dimensions.clearance),
    Option("bridge", "length", "Bridge", "The width of a diagonal bridge.", default=Dimensions.bridge),
    Option("printer", "text", "Printer", "Such as prusa-mk4; tatami kit --help lists them all.", metavar="NAME"),
    Option("bed", "extent", "Bed", "Split the tray, or make sheets, to fit this bed, in mm."),
    Option("material", "text", "Material", "Laser: card, plywood, acrylic and others.", default="plywood"),
    Option("kerf", "length", "Kerf", "Laser: the full width of a cut.  [default: the material's]"),
    *LASER_LINES,
    Option(
        "solution", "switch", "Solution", "Check that the tray can be filled.  [default: yes]", default=True,
        flags=("--solution/--no-solution",),
    ),
)  # fmt: skip
"""The options of `tatami polyform make`."""


class _Piece(NamedTuple):
    name: str
    shape: Shape
    quantity: int


def _pieces(pieces: PieceSet) -> list[_Piece]:
    found = [_Piece(f"piece-{number:02}", *item) for number, item in enumerate(pieces.stock.items(), 1)]
    return [*found, _Piece("monomino", ((0, 0),), pieces.monominoes)] if pieces.monominoes else found


def _parse_formats(formats: Iterable[str]) -> list[str]:
    names = [name.strip(" .").lower() for name in formats]
    for name in names or [""]:
        if name not in _SOLIDS + _SHEETS:
            raise InputError(
                f"there is no format {name!r}", suggest(name, _SOLIDS + _SHEETS), field="formats"
            )
    return list(dict.fromkeys(names))


def _solution(problem: Problem, seed: int, timeout: float | None, progress: Progress) -> Tiling:
    outcome = find_tiling(problem, seed=seed, timeout=timeout, progress=progress)
    if outcome.status == "timeout":
        raise LimitError(
            f"the search for a solution {outcome.reason}",
            "raise `timeout`, or turn `solution` off",
            field="timeout",
        )
    if outcome.tiling is None:
        raise InputError(
            f"the pieces cannot fill this tray without crossing bridges ({outcome.reason})",
            "use another board, or turn `solution` off to make it anyway",
            field="board",
        )
    return outcome.tiling


def _flat_parts(pieces: list[_Piece], board: Board | None, sizes: Dimensions) -> Iterator[FlatPart]:
    """The tray is two layers to glue: a base, scored where the walls go, and the walls."""
    if board:
        base, opening = tray_outlines(board.squares, sizes)
        yield FlatPart("tray", base, Marks([], list(shapely.get_rings(polygons(opening)))))
        yield from (FlatPart("tray's wall", wall, Marks([], [])) for wall in polygons(base - opening))
    for name, shape, quantity in pieces:
        yield from [FlatPart(name, piece_outline(shape, sizes), Marks([], []))] * quantity


def _sheets(parts: list[FlatPart], bed: tuple[float, float] | None) -> list[list[FlatPart]]:
    if bed is None:
        return sheets_of(parts, (max(_SHEET_WIDTH, *(part.size[0] for part in parts)), math.inf))
    room = bed[0] - 2 * BORDER, bed[1] - 2 * BORDER
    for part in parts:
        if not part.turned_for(room).fits(room):
            raise InputError(
                f"the {part.name} is {part.size[0]:.0f} x {part.size[1]:.0f} mm and does not fit the bed of "
                f"{bed[0]:g} x {bed[1]:g} mm",
                "use a smaller `pitch`",
                field="bed",
            )
    return sheets_of(parts, room)


def _laser_files(
    sheets: list[list[FlatPart]], formats: list[str], sizes: Dimensions, laser: Laser
) -> Iterator[tuple[str, bytes]]:
    note = ", ".join(f"{key} {value:g} mm" for key, value in (asdict(sizes) | {"kerf": laser.kerf}).items())
    for number, parts in enumerate(sheets, 1):
        scores = Marks([], [line for part in parts for line in part.marks.outlines])
        drawing = laser_drawing([part.shape for part in parts], scores, laser)
        for name in formats:
            yield (
                f"laser-{number}.{name}",
                laser_bytes(drawing, f".{name}", f"Polyforms, sheet {number}", note),
            )


def _tray_pieces(
    board: Board, sizes: Dimensions, printer: Printer | None
) -> dict[str, shapely.Polygon | None]:
    """The plan of each piece of the printed tray, by name; None for a tray in one piece."""
    base = tray_outlines(board.squares, sizes)[0]
    plans = split(base, printer.room) if printer else [base]
    if len(plans) == 1:
        return {"tray": None}
    return {
        f"tray-{number}": plan.buffer(-_SEAM_GAP / 2, join_style="mitre")
        for number, plan in enumerate(plans, 1)
    }


def _solid_files(
    pieces: list[_Piece],
    board: Board | None,
    trays: Mapping[str, shapely.Polygon | None],
    formats: list[str],
    sizes: Dimensions,
    progress: Progress,
) -> Iterator[tuple[str, bytes]]:
    progress("loading CadQuery")
    from tatami_maker.cad import Printable
    from tatami_maker.cad.polyforms import piece, tray
    from tatami_maker.solids.kernel import prism

    def solids() -> Iterator[tuple[str, Any]]:
        yield from ((name, piece(shape, sizes)) for name, shape, _ in pieces)
        if board is None:
            return
        whole = tray(board.squares, sizes)
        for name, plan in trays.items():
            if plan is None:
                yield name, whole
            else:
                from_above = affinity.scale(plan, 1, -1, origin=(0, 0))
                (solid,) = whole.intersect(
                    prism(from_above, (-sizes.pitch, 0), (sizes.thickness, 0))
                ).Solids()
                yield name, solid

    for done, (name, solid) in enumerate(solids()):
        progress(Status("modelling the parts", done, len(pieces) + len(trays)))
        part = Printable(name, solid)
        for kind in formats:
            yield f"{name}.{kind}", part.export(f".{kind}")


def _earlier_files(folder: Path, written: Iterable[Path]) -> list[Path]:
    """What an earlier set may have left in the same formats, which would not fit this one."""
    suffixes = {path.suffix for path in written} | {".pdf"}
    patterns = "piece-[0-9][0-9].*", "laser-[0-9]*.*", "monomino.*", "tray.*", "tray-[0-9]*.*", "solution.pdf"
    found = (path for pattern in patterns for path in folder.glob(pattern))
    return [path for path in found if path.suffix in suffixes and len(path.suffixes) == 1]


def write_polyform_set(
    pieces: PieceSet,
    board: Board | None,
    folder: str | Path,
    sizes: Dimensions | None = None,
    *,
    formats: Iterable[str] = ("stl", "svg"),
    laser: Laser | None = None,
    bed: Size | Printer | None = None,
    solution: bool = True,
    seed: int = 0,
    timeout: float | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> list[Path]:
    """Write the pieces, a tray for `board` if there is one, and `parts.json`. Returns the files, all or none.

    `formats` are stl, 3mf and step for a printer, and svg and dxf for a laser. With a `bed`, or a printer in its
    place, sheets fit it and a printed tray is split into pieces that lock together.
    With `solution`, the tray must have a tiling with no crossed bridges, which is drawn in `solution.pdf`.
    """
    sizes, target, kinds = sizes or Dimensions(), Path(folder), _parse_formats(formats)
    if set(pieces.moves) - set("WF"):
        raise InputError(
            f"the moves {pieces.moves} join cells that do not touch",
            "only W and F pieces can be made",
            field="moves",
        )
    pieces.check_whole("made")
    if board and (board.wraps or not board.squares):
        raise InputError(
            "a tray is flat and its pieces are rigid", "use a rectangle or a drawn region", field="board"
        )
    problem = board and Problem(board, pieces, ("no-crossed-bridges",))
    check_writable(target / _LIST, overwrite=overwrite)
    listed, files = _pieces(pieces), dict[str, bytes | str]()
    solid = [kind for kind in kinds if kind in _SOLIDS]
    printer = printer_for(bed) if bed and solid else None
    trays = _tray_pieces(board, sizes, printer) if board else {}
    if printer:
        for name, shape, _ in listed:
            left, top, right, bottom = piece_outline(shape, sizes).bounds
            check_fits(name, (right - left, bottom - top), printer)
    if flat := [kind for kind in kinds if kind in _SHEETS]:
        sheets = _sheets(
            list(_flat_parts(listed, board, sizes)), bed.bed if isinstance(bed, Printer) else bed
        )
        files.update(_laser_files(sheets, flat, sizes, laser or Laser.for_material("plywood")))
    if problem and solution:
        picture = tiling_picture(_solution(problem, seed, timeout, progress), pieces.moves)
        files["solution.pdf"] = picture_bytes([picture], "One solution", ".pdf")
    if solid:
        files.update(_solid_files(listed, board, trays, solid, sizes, progress))
    parts = [
        {"name": name, "quantity": quantity, "shape": shape_rows(shape)} for name, shape, quantity in listed
    ]
    parts += (
        [{"name": name, "quantity": 1, "shape": shape_rows(board.squares)} for name in trays] if board else []
    )
    record = {"note": MARK, "format": 1, "dimensions": asdict(sizes), "parts": parts, "files": sorted(files)}
    contents = {
        target / name: data for name, data in (files | {_LIST: json.dumps(record, indent=1) + "\n"}).items()
    }
    write_files(contents, overwrite=overwrite, kind="polyform set", stale=_earlier_files(target, contents))
    return list(contents)
