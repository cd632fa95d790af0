"""One part, by name, in one file."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Game, ModulePart, Part, Piece
from tatami_maker.boards.registry import BOARDS, board_class
from tatami_maker.design import Design
from tatami_maker.errors import InputError, suggest
from tatami_maker.fabrication.contents import MAX_BOARD, STARTER, Contents
from tatami_maker.fabrication.packing import check_fits
from tatami_maker.fabrication.printers import Printer, Size, printer_for
from tatami_maker.kit.part_cache import model_of
from tatami_maker.support.files import check_suffix, check_writable, write_files
from tatami_maker.support.notices import notify

SUFFIXES = (".stl", ".3mf", ".step", ".stp")

_PAPERS_MODULE = (4, 4)


class PartFile(NamedTuple):
    """A piece's file, its size on the bed in mm, and how many of it to print."""

    name: str
    path: Path
    size: tuple[float, float, float]
    quantity: int


def _parse(name: str, kit: Contents | None) -> Piece:
    """The piece of a name such as `frame-corner-5`, whatever the order and the case of its words."""
    parts = (part for board in BOARDS for part in board_class(board).part_types)
    kinds = {Piece(*kind).name: kind for part in parts for kind in part.kinds}
    text = name.strip().lower().replace("×", "x").removesuffix(".stl")
    sized = re.fullmatch(r"(.*?)[-_ ]*(\d{1,4}(?:x\d{1,4})?)(-of-\d+-\w+)?", text)
    words = re.split(r"[-_ ]+", sized[1] if sized else text)
    if not (kind := kinds.get("-".join(words)) or kinds.get("-".join(reversed(words)))):
        raise InputError(f"there is no part {name!r}", suggest("-".join(words), kinds))
    role, variant = kind
    if not (sized and sized[3]):
        return Piece(role, variant, tuple(map(int, sized[2].split("x"))) if sized else ())
    drawn, known = sized[2] + sized[3], (placement.module for placement in (kit.modules if kit else ()))
    if not (module := Module.named(drawn) or next((one for one in known if drawn == one.short_name), None)):
        raise InputError(
            f"the name {text} does not tell that module's shape", "give its kit's folder as `kit`"
        )
    return Piece(role, variant, module=module)


def _check_size(piece: Piece, limits: tuple[int, ...]) -> None:
    if piece.size and not limits:
        raise InputError(f"a {piece.role} has only one size", "leave the size out of its name")
    if len(piece.size) != len(limits) or not all(
        1 <= n <= m for n, m in zip(piece.size, limits, strict=True)
    ):
        least, most = (Piece(piece.role, piece.variant, size).name for size in ((1,) * len(limits), limits))
        raise InputError(f"there is no part {piece.name}", f"use {least} to {most}")


def _game(design: Design, board: tuple[int, int], room: Size | None) -> Game:
    """A game that has every optional part."""
    if not all(1 <= side <= MAX_BOARD for side in board):
        raise InputError(
            "a board of {}x{} is out of range".format(*board),
            f"use 1x1 to {MAX_BOARD}x{MAX_BOARD}",
            field="size",
        )
    return replace(Contents.usual(design, *board).game(), box=True, room=room)


def _pieces_in(game: Game, part: Part[Design], kind: Piece) -> Counter[Piece]:
    needs = [
        need
        for need in part.needs(game)
        if need.role == kind.role and kind.variant in ("", need.piece.variant)
    ]
    if not needs:
        raise InputError(f"that board has no {kind.name}", "give a rectangular board's squares as `size`")
    return Counter({need.piece: need.quantity for need in needs})


def named_pieces(
    name: str,
    design: Design,
    *,
    size: tuple[int, int] | None = None,
    module: Module | None = None,
    bed: Size | Printer | None = None,
    kit: Contents | None = None,
) -> Counter[Piece]:
    """What a name asks for, and how many of each.

    A tray or a lid has a `size` in intersections, or the shape `module`. Any other part that comes in sizes, named
    without one, stands for its pieces in a game of `size` squares, split to the `bed`. With neither, a name
    stands for the pieces of the `kit`. "module" in place of "tray" adds the rest of that module.
    Every piece must fit the bed.
    """
    if (tray := re.sub(r"(?i)^\s*module", "tray", name)) != name:
        found = Counter[Piece]()
        for one, count in named_pieces(tray, design, size=size, module=module, bed=bed, kit=kit).items():
            assert one.module
            found.update([place.piece for place in board_of(design).in_module(one.module)] * count)
        return found
    piece = _parse(name, kit)
    part, room = board_of(design).part(piece), printer_for(bed).room if bed else None
    modular, has_size = isinstance(part, ModulePart), bool(piece.size or piece.module)
    if size and module:
        raise InputError("a mask has its own size", "give `size` or `mask`, not both", field="size")
    if has_size and (size or module):
        raise InputError(
            f"the name {piece.name} has its own size", "leave out `size` and `mask`", field="size"
        )
    if kit and kit.board and not (has_size or size or module) and (modular or part.size_limits(piece)):
        found = _pieces_in(
            replace(kit.game(kit.parts), frame=not kit.region, box=True, room=room), part, piece
        )
    elif modular:
        if len(piece.size) == 1:
            raise InputError(f"there is no part {piece.name}", f"give rows and columns: {piece.role}-4x5")
        module = piece.module or module or Module.rectangle(*(piece.size or size or _PAPERS_MODULE))
        found = Counter([Piece(piece.role, piece.variant, module=module)])
    elif part.size_limits(piece) and not has_size:
        if module:
            raise InputError(
                f"a {piece.role} is for a rectangular board", "give its squares as `size`", field="mask"
            )
        found = _pieces_in(_game(design, size or STARTER, room), part, piece)
    elif size or module or piece.module:
        raise InputError(
            f"a {piece.role} has only one size", "give `size` or `mask` for a tray or a lid", field="size"
        )
    else:
        _check_size(piece, part.size_limits(piece))
        found = Counter([piece])
    if bed:
        for one in found:
            check_fits(f"{one.module.name} {one.role}" if one.module else one.name, part.footprint(one), bed)
    return found


def write_pieces(
    design: Design, pieces: Counter[Piece], path: str | Path, *, overwrite: bool = False
) -> list[PartFile]:
    """Write the first piece to `path` and any others beside it, all or none. The suffix is their format."""
    path, suffix, board = Path(path), check_suffix(path, SUFFIXES), board_of(design)
    first, *others = pieces
    paths = {first: path} | {
        piece: path.with_stem(f"{path.stem}-{piece.name.removeprefix(first.role + '-')}") for piece in others
    }
    for place in paths.values():
        check_writable(place, overwrite=overwrite)
    for weakness in board.weaknesses() if first.module else ():
        notify(weakness)
    models = {place: model_of(design, piece) for piece, place in paths.items()}
    for place, model in models.items():
        if model.ranges and suffix != ".3mf" and (fine := board.fine_layers()):
            notify(
                f"in the slicer, give {place.name} a height range with {fine.describe()}; "
                "a .3mf file carries that range"
            )
    write_files(
        {place: model.export(suffix) for place, model in models.items()}, overwrite=overwrite, kind="part"
    )
    return [
        PartFile(piece.name, place, models[place].mesh.size, pieces[piece]) for piece, place in paths.items()
    ]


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
