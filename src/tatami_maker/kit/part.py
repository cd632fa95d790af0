"""One part, by name, in one file."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Game, Part, Piece
from tatami_maker.boards.registry import BOARDS, board_class
from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.packing import check_fits
from tatami_maker.fabrication.printers import Printer, Size, printer_for
from tatami_maker.grid.board import rectangle
from tatami_maker.support.files import check_suffix, check_writable, write_files
from tatami_maker.support.notices import notify

if TYPE_CHECKING:
    from tatami_maker.cad import Printable

ROLES = ("tray", "lid", "monomino", "domino", "peg")
"""The parts of the first generation. `board_of(design).kinds` lists any design's."""

SUFFIXES = (".stl", ".3mf", ".step", ".stp")

_PAPERS_MODULE = (4, 4)
_STARTER = (5, 5)
_MAX_BOARD = 64
_KINDS = {
    Piece(*kind).name: kind for name in BOARDS for part in board_class(name).part_types for kind in part.kinds
}


@dataclass(frozen=True)
class PartFile:
    """A file of one piece, its size on the bed in mm, and how many of it to print."""

    path: Path
    data: bytes
    size: tuple[float, float, float]
    quantity: int


def printable(design: Design, piece: Piece) -> "Printable":
    """A piece, the way up that it prints. This is where CadQuery is loaded."""
    return board_of(design).part(piece).printable(piece)


def model(role: str, design: Design, module: Module | None = None) -> "Printable":
    """A part by name, the way up that it prints. Trays and lids are 4x4 unless a `module` is given."""
    pieces = named_pieces(role, design, module=module if role in ("tray", "lid") else None)
    return printable(design, next(iter(pieces)))


def _parse(name: str) -> Piece:
    """The piece of a name such as `frame-corner-5`, whatever the order and the case of its words."""
    text = name.strip().lower().replace("×", "x").removesuffix(".stl")
    sized = re.fullmatch(r"(.*?)[-_ ]*(\d{1,4}(?:x\d{1,4})?)", text)
    words = re.split(r"[-_ ]+", sized[1] if sized else text)
    kind = _KINDS.get("-".join(words)) or _KINDS.get("-".join(reversed(words)))
    if kind is None:
        raise InputError(f"there is no part {name!r}", suggest("-".join(words), _KINDS))
    return Piece(kind[0], kind[1], tuple(map(int, sized[2].split("x"))) if sized else ())


def _check_size(part: Part[Design], piece: Piece) -> None:
    limits = part.size_limits(piece)
    if not limits:
        raise InputError(f"a {piece.role} has only one size", "leave the size out of its name")
    if len(piece.size) != len(limits) or not all(
        1 <= n <= m for n, m in zip(piece.size, limits, strict=True)
    ):
        least, most = (Piece(piece.role, piece.variant, size).name for size in ((1,) * len(limits), limits))
        raise InputError(f"there is no part {piece.name}", f"use {least} to {most}")


def _for_board(design: Design, piece: Piece, board: tuple[int, int], room: Size | None) -> list[Piece]:
    """The rails of a board's frame, or the boxes for its tiles."""
    if not all(1 <= side <= _MAX_BOARD for side in board):
        raise InputError(
            "a board of {}x{} is out of range".format(*board),
            f"use 1x1 to {_MAX_BOARD}x{_MAX_BOARD}",
            field="size",
        )
    game = Game(rectangle(*board), (board,), frame=True, box=True, room=room)
    found = [need.piece for need in board_of(design).part(piece).needs(game) for _ in range(need.quantity)]
    return [one for one in found if piece.variant in ("", one.variant)]


def named_pieces(
    name: str,
    design: Design,
    *,
    size: tuple[int, int] | None = None,
    module: Module | None = None,
    bed: Size | Printer | None = None,
) -> Counter[Piece]:
    """What a name asks for, and how many of each. `frame` and `box` are split to the `bed`; the rest must fit it.

    `size` is a tray's or a lid's in intersections, or the squares of the board that a frame or a box is for.
    `module` is a tray's or a lid's shape, in place of a size.
    """
    piece = _parse(name)
    part = board_of(design).part(piece)
    if piece.size and (size or module):
        raise InputError(
            f"the name {piece.name} has its own size", "leave out `size` and `mask`", field="size"
        )
    if piece.role in ("tray", "lid"):
        if len(piece.size) == 1:
            raise InputError(f"there is no part {piece.name}", f"give rows and columns: {piece.role}-4x5")
        found = [
            Piece(piece.role, module=module or Module.rectangle(*(piece.size or size or _PAPERS_MODULE)))
        ]
    elif piece.role in ("frame", "box") and not piece.size:
        if module:
            raise InputError(
                f"a {piece.role} is for a rectangular board",
                "give its squares as `size`, and mask the rest with blanks",
                field="mask",
            )
        found = _for_board(design, piece, size or _STARTER, printer_for(bed).room if bed else None)
    elif size or module:
        raise InputError(
            f"a {piece.role} has only one size", "give `size` or `mask` for a tray or a lid", field="size"
        )
    else:
        if piece.size:
            _check_size(part, piece)
        found = [piece]
    for one in dict.fromkeys(found) if bed else ():
        check_fits(
            f"{one.module.name} {one.role}" if one.module else one.name, part.footprint(one), bed or (0, 0)
        )
    return Counter(found)


def _paths(pieces: Counter[Piece], path: Path) -> dict[Piece, Path]:
    """The first piece goes in `path`, and any others beside it, each with its name added."""
    first, *others = pieces
    return {first: path} | {
        piece: path.with_stem(f"{path.stem}-{piece.name.removeprefix(piece.role + '-')}") for piece in others
    }


def part_files(design: Design, pieces: Counter[Piece], path: str | Path) -> list[PartFile]:
    """The files of some pieces, in memory. The suffix of `path` is their format."""
    suffix, files = check_suffix(path, SUFFIXES), []
    if any(piece.module for piece in pieces):
        for weakness in board_of(design).weaknesses():
            notify(weakness)
    for piece, place in _paths(pieces, Path(path)).items():
        part = printable(design, piece)
        if part.ranges and suffix != ".3mf" and (fine := board_of(design).fine_layers()):
            notify(
                f"in the slicer, give {place.name} a height range with {fine.describe()}; "
                "a .3mf file carries that range"
            )
        files.append(PartFile(place, part.export(suffix), part.mesh.size, pieces[piece]))
    return files


def write_pieces(
    design: Design, pieces: Counter[Piece], path: str | Path, *, overwrite: bool = False
) -> list[PartFile]:
    """Write `part_files`, all of them or none."""
    check_suffix(path, SUFFIXES)
    for place in _paths(pieces, Path(path)).values():
        check_writable(place, overwrite=overwrite)
    files = part_files(design, pieces, path)
    write_files({file.path: file.data for file in files}, overwrite=overwrite, kind="part")
    return files


def write_part(
    name: str,
    design: Design,
    path: str | Path,
    *,
    module: Module | None = None,
    bed: Size | Printer | None = None,
    overwrite: bool = False,
) -> tuple[float, float, float]:
    """Write a part as .stl, .3mf or .step, and return its size in mm.

    The part lies as it prints, without supports. `module` is the shape of a tray or lid, 4x4 by default.
    With a `bed`, a part too big for it is refused. The mechanism is not checked.
    """
    pieces = named_pieces(name, design, module=module, bed=bed)
    return write_pieces(design, pieces, path, overwrite=overwrite)[0].size
