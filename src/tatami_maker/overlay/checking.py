"""Checking a puzzle against a kit, before anything is drawn."""

from dataclasses import dataclass, replace
from functools import cached_property

from tatami_maker.design import Design
from tatami_maker.drawing.fonts import check_text
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import Contents
from tatami_maker.grid import cells
from tatami_maker.overlay.arrangement import arrange, usual_arrangement
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.plan import plan_cuts, trimmed
from tatami_maker.overlay.settings import OverlayOptions
from tatami_maker.overlay.sheet import Overlay, compose
from tatami_maker.overlay.wording import Wording, blanks_needed, least_tiles
from tatami_maker.pictures.captions import title
from tatami_maker.pictures.puzzles import check_size
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.validate import vet
from tatami_maker.support.notices import notify

_PLURALS = {"monomino": "monominoes", "domino": "dominoes", "peg": "pegs", "blank": "blanks"}


@dataclass(frozen=True)
class CheckedPuzzle:
    """A trimmed puzzle that has passed its checks, with the kit as it is laid out for it."""

    puzzle: Puzzle
    kit: Contents
    options: OverlayOptions
    answer: Solution | None

    @property
    def wording(self) -> Wording:
        return Wording(self.puzzle, self.kit, self.options.clues)

    @cached_property
    def overlay(self) -> Overlay:
        """Its full overlay."""
        return compose(self.wording, self.options.face)


def _shortages(puzzle: Puzzle, kit: Contents, style: str | None) -> list[str]:
    """The parts of which a kit has too few for a puzzle, as far as the puzzle says what it needs."""
    needed = least_tiles(puzzle)
    if style != "strips":
        needed["peg"] = len(plan_cuts(puzzle.board, kit.design).pegs)
    elif not mount_of(kit.design).pegs:
        needed["blank"] = blanks_needed(puzzle, kit)
    return [
        f"{count} {role if count == 1 else _PLURALS[role]} where the kit has {kit.count(role)}"
        for role, count in needed.items()
        if kit.has(role, count) < count
    ]


def _as_built(puzzle: Puzzle, kit: Contents) -> bool:
    """Whether the puzzle lies on the kit's board, from its top left corner."""
    return kit.board is not None and set(cells(puzzle.board)) <= set(cells(kit.board))


def _without_a_kit(puzzle: Puzzle, design: Design, style: str | None) -> Contents:
    modules = () if style == "strips" else tuple(usual_arrangement(design, *puzzle.size))
    return Contents(design, modules)


def _laid_out(puzzle: Puzzle, kit: Contents, style: str | None) -> Contents | None:
    """The kit with its modules under the puzzle, or None if it is too small."""
    if style == "strips" and _as_built(puzzle, kit):
        return kit
    if style == "strips" and kit.board and not mount_of(kit.design).pegs:
        return None  # Its frame goes round no other board.
    found = arrange(kit.modules, *puzzle.size)
    if found and style == "strips" and kit.board:
        notify("turn the board or join its modules another way for this puzzle; a full overlay shows how")
    return replace(kit, modules=tuple(found), board=None) if found else None


def _fitted(puzzle: Puzzle, design: Design, kit: Contents, style: str | None, force: bool) -> Contents:
    if (design.pitch, mount_of(design).pegs) != (kit.design.pitch, mount_of(kit.design).pegs):
        raise InputError(
            f"the design would not fit the kit, a {kit.design.shape} board of pitch {kit.design.pitch:g} mm: "
            "its pitch or its pegs differ",
            "use the kit's own design",
            field="design",
        )
    if found := _laid_out(puzzle, replace(kit, design=design), style):
        if short := _shortages(puzzle, kit, style):
            notify(
                f"the puzzle needs {' and '.join(short)}, so the sheet makes do; the kit's guide says how to print more"
            )
        return found
    rows, columns = puzzle.size
    cause = f"the kit is too small for a puzzle of {rows}x{columns} squares"
    if not force:
        raise InputError(cause, "use a smaller puzzle, or grow the kit as its guide says", field="kit")
    notify(f"{cause}; the sheet is for a larger kit")
    return _without_a_kit(puzzle, design, style)


def prepare(
    puzzle: Puzzle,
    design: Design,
    options: OverlayOptions,
    *,
    kit: Contents | None = None,
    force: bool = False,
    timeout: float | None = None,
    name: str = "",
) -> CheckedPuzzle:
    """Check a puzzle, and that the kit can play it. `name` is what a message calls the puzzle."""
    check_text(title(puzzle), options.face, "title")
    check_text(puzzle.id, "regular", "id")
    if not puzzle.rows:  # A clue belongs to its line, even if that is all blanks.
        puzzle = replace(puzzle, board=trimmed(puzzle.board))
    check_size(puzzle.board)
    style = options.style
    kit = _fitted(puzzle, design, kit, style, force) if kit else _without_a_kit(puzzle, design, style)
    return CheckedPuzzle(puzzle, kit, options, vet(puzzle, force=force, timeout=timeout, name=name))
