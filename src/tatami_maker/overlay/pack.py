"""The pack of puzzles that goes into a kit."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tatami_maker.design import Design
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.printout import Printout
from tatami_maker.fabrication.layout import Placement
from tatami_maker.grid import rectangle
from tatami_maker.language import speaking
from tatami_maker.overlay.checking import prepare
from tatami_maker.overlay.choosing import full_overlays, strips_and_cards
from tatami_maker.overlay.inventory import Batch, Inventory
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.printing import SheetRenderer
from tatami_maker.overlay.settings import OverlayOptions
from tatami_maker.pictures.captions import subtitle, title
from tatami_maker.puzzles import Puzzle, puzzle_to_toml
from tatami_maker.support.files import MARK
from tatami_maker.support.progress import Progress, Status, silent

CONTENTS = "README.txt"
LASER_BED = (495.0, 279.0)
"""The pack's laser files fit this bed, which is a Glowforge's."""


def _name(puzzle: Puzzle) -> str:
    return "-".join(filter(None, (puzzle.game, puzzle.difficulty)))


def _line(name: str, puzzle: Puzzle) -> str:
    with speaking("en"):
        return f"{name:<22}{title(puzzle)}, {subtitle(puzzle).replace(' ·', ',').replace('×', 'x')}"


def _full_pack(
    puzzles: Sequence[Puzzle], kit: Inventory, options: OverlayOptions, progress: Progress
) -> tuple[dict[str, bytes], list[str]]:
    printout = Printout()
    for done, puzzle in enumerate(puzzles):
        progress(Status("drawing the overlays", done, len(puzzles)))
        name, renderer = (
            _name(puzzle),
            SheetRenderer([prepare(puzzle, kit.design, options, kit=kit if kit.modules else None)]),
        )
        for suffix in (".pdf", ".svg"):
            renderer.add_sheets(printout, name + suffix, suffix)
        printout.add(f"{name}.toml", puzzle_to_toml(puzzle).encode())
        renderer.add_solutions(printout, f"{name}-solution.pdf")
    return printout.files, [
        *(_line(_name(puzzle), puzzle) for puzzle in puzzles),
        "",
        "NAME.pdf           Print it at actual size, cut it out and peg it to the board.",
        "NAME.svg           For a laser. A large one is in pieces, some of them on NAME-sheet-2.svg.",
        "NAME-solution.pdf  Keep it away from the players.",
    ]


def _strip_pack(
    puzzles: Sequence[Puzzle], kit: Inventory, options: OverlayOptions, progress: Progress
) -> tuple[dict[str, bytes], list[str]]:
    checked = [prepare(puzzle, kit.design, options, kit=kit) for puzzle in puzzles]
    printout, renderer = Printout(), SheetRenderer(checked, progress)
    renderer.add_sheets(printout, "puzzles.pdf", ".pdf")
    renderer.add_solutions(printout, "solutions.pdf")
    if strips := [
        one for one in checked if one.puzzle.kind.has_clues
    ]:  # They come first, so their numbers hold.
        SheetRenderer(strips, progress).add_sheets(printout, "laser.svg", ".svg")
    names = [f"{number:02}-{_name(puzzle)}" for number, puzzle in enumerate(puzzles, 1)]
    for name, puzzle in zip(names, puzzles, strict=True):
        printout.add(f"{name}.toml", puzzle_to_toml(puzzle).encode())
    return printout.files, [
        *map(_line, names, puzzles),
        "",
        "puzzles.pdf        Every strip and card. Print it at actual size and cut on the red lines.",
        "laser.svg          The strips, for a laser.",
        "solutions.pdf      Keep it away from the players.",
    ]


def kit_overlays(
    design: Design,
    rows: int,
    columns: int,
    *,
    modules: Iterable[Placement] | None = None,
    parts: Iterable[Batch] = (),
    seed: int = 0,
    page: str | Size = "a4",
    language: str | None = None,
    progress: Progress = silent,
) -> dict[str, bytes]:
    """Puzzles of all five games for a board of `rows` x `columns` squares, by file name. Play the first first.

    A board with a frame gets strips and cards, all in `puzzles.pdf`; any other gets a few full overlays.
    `README.txt` lists them, and any game that does not exist on so small a board. `modules` are the kit's,
    and `parts` are all that it has.
    """
    kit = Inventory.of(design, modules or (), parts, rectangle(rows, columns))
    options = OverlayOptions(page=page, bed=LASER_BED, style="full")
    with speaking(language):
        if mount_of(design).pegs:
            puzzles, left_out = full_overlays(kit, (rows, columns), seed, progress)
            files, listed = _full_pack(puzzles, kit, options, progress)
        else:
            puzzles, left_out = strips_and_cards(kit, (rows, columns), seed, progress)
            files, listed = _strip_pack(puzzles, kit, replace(options, style="strips"), progress)
    lines = [
        f"Puzzles for a board of {rows}x{columns} squares. {MARK}.",
        "",
        *listed,
        "NAME.toml          The puzzle. For another material or format: tatami overlay NAME.toml --kit ..",
        "",
        "The laser files are for card (kerf {:g} mm) on a bed of {:g} x {:g} mm.".format(
            options.laser.kerf, *LASER_BED
        ),
        *(f"Left out: found no {kind} puzzle on so small a board." for kind in left_out),
    ]
    return files | {CONTENTS: "\n".join([*lines, ""]).encode()}
