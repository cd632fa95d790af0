"""From puzzles to the files of their overlays."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tatami_maker.design import Design
from tatami_maker.drawing.printout import Printout, beside
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import Contents
from tatami_maker.language import speaking
from tatami_maker.overlay.checking import prepare
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.printing import SOLUTION, SheetRenderer, tag
from tatami_maker.overlay.settings import FORMATS, OverlayOptions
from tatami_maker.puzzles import Puzzle
from tatami_maker.support.files import check_output, check_suffix
from tatami_maker.support.progress import Progress, Status, silent

MAX_PUZZLES = 200

_EXTRA = r"(?:-(?:(?:puzzle|piece|sheet)-\d+|blocker-[A-Z]+|rows|columns|card))+"


def _settled(options: OverlayOptions, design: Design, kit: Contents | None, suffix: str) -> OverlayOptions:
    """The options with what the design and the kit decide."""
    style = options.style or ("full" if mount_of(design).pegs else "strips")
    if style == "strips" and options.clues == "bays":
        raise InputError("bays are too deep for a strip", "use pictures or numbers", field="clues")
    if suffix == ".stl" and kit and not (options.bed or options.printer):
        options = replace(options, printer=kit.printer)
    return replace(options, style=style)


def overlay_files(
    puzzles: Sequence[Puzzle],
    design: Design,
    name: str,
    options: OverlayOptions | None = None,
    *,
    kit: Contents | None = None,
    force: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Printout:
    """The files of `write_overlay`, in memory. The extension of `name` picks the format."""
    suffix = check_suffix(name, FORMATS)
    if not 1 <= len(puzzles) <= MAX_PUZZLES:
        raise InputError(f"cannot draw {len(puzzles)} puzzles at once", f"give 1 to {MAX_PUZZLES}")
    options = _settled(options or OverlayOptions(), design, kit, suffix)
    with speaking(options.language):
        checked = []
        for number, puzzle in enumerate(puzzles, 1):
            progress(Status("checking", number - 1, len(puzzles)))
            called = f"puzzle {number}" if len(puzzles) > 1 else ""
            checked.append(
                prepare(puzzle, design, options, kit=kit, force=force, timeout=timeout, name=called)
            )
        printout, renderer = Printout(), SheetRenderer(checked, design, options, progress)
        renderer.add_sheets(printout, name, suffix)
        if options.solution:
            renderer.add_solutions(printout, beside(name, SOLUTION, ".pdf"))
    return printout


def _leftovers(path: Path) -> Iterator[Path]:
    """The further files that an earlier overlay at `path` left beside it."""
    stem, suffix = re.escape(path.stem), re.escape(path.suffix)
    with contextlib.suppress(OSError):
        for other in path.parent.iterdir():
            if match := re.fullmatch(f"{stem}({_EXTRA}){suffix}", other.name):
                signs = [tag(match[1][1:]).encode()]
            elif other.name == beside(path.name, SOLUTION, ".pdf"):
                signs = [tag(SOLUTION).encode(), b": solution)"]  # Release 0.1's title ends so.
            else:
                continue
            if other.is_file() and any(sign in other.read_bytes() for sign in signs):
                yield other


def save_overlay(printout: Printout, path: Path, *, overwrite: bool = False) -> list[Path]:
    """Write an overlay's files beside `path`, and remove what is left of the one before."""
    return printout.write(path.parent, "overlay", overwrite=overwrite, stale=list(_leftovers(path)))


def write_overlay(
    puzzle: Puzzle | Sequence[Puzzle],
    design: Design,
    path: str | Path,
    options: OverlayOptions | None = None,
    *,
    kit: Contents | None = None,
    force: bool = False,
    overwrite: bool = False,
    timeout: float | None = None,
) -> list[Path]:
    """Write one puzzle's overlay, or several, as .pdf, .svg, .dxf, .stl or .png, and return the files, `path` first.

    Further pieces and the solution sheet go beside it, as `NAME-piece-2.stl` or `NAME-solution.pdf`. Either all
    are written or none is. `kit` supplies the modules, and an STL's bed. An unsolvable or ambiguous puzzle, or
    one too large for the kit, raises `InputError` unless `force` is set.
    """
    target, puzzles = Path(path), [puzzle] if isinstance(puzzle, Puzzle) else puzzle
    check_output(target, FORMATS, overwrite=overwrite)
    printout = overlay_files(puzzles, design, target.name, options, kit=kit, force=force, timeout=timeout)
    return save_overlay(printout, target, overwrite=overwrite)
