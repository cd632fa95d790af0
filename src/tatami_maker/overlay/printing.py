"""Checked puzzles as files in memory, in either style and any format."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from tatami_maker import __version__
from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, drawing_bytes
from tatami_maker.drawing.paper import Size, page_size
from tatami_maker.drawing.printout import Printout, beside
from tatami_maker.language import _
from tatami_maker.overlay import machines
from tatami_maker.overlay.cards import card, shrunk
from tatami_maker.overlay.checking import CheckedPuzzle
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.settings import OverlayOptions
from tatami_maker.overlay.strips import Slip, clue_strips, slip_pages, slip_room, strip_advice
from tatami_maker.overlay.tiling import tile_pages
from tatami_maker.overlay.wording import fit_note, needs_setting_up
from tatami_maker.pictures.answers import solution_page
from tatami_maker.pictures.captions import title, translation_note
from tatami_maker.puzzles import THE_RULE
from tatami_maker.support.progress import Progress, Status

SOLUTION = "solution"


def tag(extra: str) -> str:
    """Put in each further file of an overlay, to tell it from an overlay that only has a similar name."""
    return f"[{extra}]" if extra else ""


def _with_border(drawing: Drawing) -> Drawing:
    sheet = Drawing(drawing.width + 6, drawing.height + 6)
    sheet.place(drawing, 3, 3)
    return sheet


@dataclass(frozen=True)
class SheetRenderer:
    """Puzzles that were checked with the same design and options. With several, each is numbered."""

    puzzles: Sequence[CheckedPuzzle]
    design: Design
    options: OverlayOptions
    progress: Progress

    @property
    def _title(self) -> str:
        return title(self.puzzles[0].puzzle) if len(self.puzzles) == 1 else _("Tatami puzzles")

    def _note(self, extra: str = "", *more: str) -> str:
        design, hole = self.design, mount_of(self.design).hole
        facts = [tag(extra), f"tatami-maker {__version__}", design.shape, f"pitch {design.pitch:g} mm"]
        facts += [f"peg holes {hole:g} mm" if hole else "", f"clearance {design.clearance.overlay:g} mm"]
        return ", ".join(filter(None, [*facts, *more]))

    def _each(self) -> Iterator[tuple[str, CheckedPuzzle]]:
        """Each puzzle with the number printed on it."""
        for number, checked in enumerate(self.puzzles, 1):
            self.progress(Status("drawing", number - 1, len(self.puzzles)))
            yield str(number) if len(self.puzzles) > 1 else "", checked

    def _slips(self, label: str, checked: CheckedPuzzle, room: Size | None) -> list[Slip]:
        options, room = self.options, room or (math.inf, math.inf)
        puzzle, slips = checked.puzzle, []
        if puzzle.rows:
            called = _("Puzzle {number}").format(number=label) if label else ""
            slips = clue_strips(puzzle, self.design, options.clues, called, max(room))
        shows_title = not puzzle.title or any(title(puzzle) in slip.caption for slip in slips)
        if not slips or needs_setting_up(puzzle) or not shows_title or options.font:
            slips.append(shrunk(card(checked.wording, label, options.face), room))
        return slips

    def _strip_advice(self) -> str:
        words = [_("Cut on the red lines.")]
        if any(checked.puzzle.rows for checked in self.puzzles):
            words += [
                strip_advice(self.puzzles[0].kit),
                _("Each row and column gets the tiles in its clue."),
                _(THE_RULE),
            ]
        return " ".join([*words, translation_note()])

    def pages(self) -> list[Drawing]:
        """True-scale pages for scissors."""
        paper, fits = page_size(self.options.page), fit_note(self.design)
        if self.options.style == "strips":
            slips = [self._slips(label, checked, slip_room(paper)) for label, checked in self._each()]
            # Strips first, then cards: slips of one height waste the least paper.
            groups = [
                [slip for slip in each if (slip.name == "card") == last]
                for last in (False, True)
                for each in slips
            ]
            return slip_pages(groups, paper, fits, self._strip_advice())
        advice = _("Cut on the red lines, keep any lettered pieces, and pierce the peg holes.")
        if not mount_of(self.design).pegs:
            advice = _("Cut on the red lines.")
        pages = []
        for label, checked in self._each():
            overlay, name = checked.overlay, f"{label} {_(checked.puzzle.kind.title)} · {fits}"
            keep = shapely.MultiPolygon(overlay.pieces)
            pages += tile_pages(
                overlay.on_paper(), paper, name, f"{advice} {translation_note()}", keep, overlay.bands
            )
        return pages

    def _pictures(self) -> list[Drawing]:
        if self.options.style == "strips":
            return self.pages()
        return [_with_border(checked.overlay.on_paper()) for _label, checked in self._each()]

    def laser_sheets(self) -> list[Drawing]:
        """Sheets that each fit the bed."""
        room = self.options.room(".svg")
        if self.options.style == "strips":
            slips = [slip for label, checked in self._each() for slip in self._slips(label, checked, room)]
            sheets = machines.packed([slip.part for slip in slips], room)
        else:
            sheets = [
                one
                for _label, checked in self._each()
                for one in machines.overlay_sheets(checked.overlay, room)
            ]
        return [machines.laser_sheet(sheet, self.options.laser) for sheet in sheets]

    def _add_solids(self, printout: Printout, name: str) -> None:
        design, options, room = self.design, self.options, self.options.room(".stl")
        for label, checked in self._each():
            own_name = "" if label in ("", "1") else f"puzzle-{label}"
            if options.style == "strips":
                slips = self._slips(label, checked, room)
                parts = [slip.part for slip in slips]
                shown = [_with_border(slip.on_paper()) for slip in slips]
            else:
                parts = machines.overlay_parts(checked.overlay, room, design.clearance.joint)
                shown = [_with_border(checked.overlay.on_paper())]
            for index, part in enumerate(parts):
                extra = f"{own_name}-{part.name}".strip("-") if printout.files else ""
                most = mount_of(design).thickness if part.name.startswith(("rows", "columns")) else None
                data = machines.solid(
                    part.turned_for(room), design, options.thickness, most, f"overlay {tag(extra)}"
                )
                printout.add(beside(name, extra), data, shown[index : index + 1])

    def add_sheets(self, printout: Printout, name: str, suffix: str) -> None:
        """Add the file `name` in the format `suffix`, and any further ones beside it."""
        if suffix == ".pdf":
            printout.add_pdf(name, self.pages(), self._title, self._note())
        elif suffix == ".stl":
            self._add_solids(printout, name)
        else:
            more = () if suffix == ".png" else (f"kerf {self.options.laser.kerf:g} mm",)
            for number, sheet in enumerate(self._pictures() if suffix == ".png" else self.laser_sheets(), 1):
                extra = f"sheet-{number}" if number > 1 else ""
                data = drawing_bytes(sheet, suffix, title=self._title, note=self._note(extra, *more))
                printout.add(beside(name, extra), data, [sheet])

    def add_solutions(self, printout: Printout, name: str) -> None:
        """Add a PDF of the answers, unless no puzzle has one."""
        paper = page_size(self.options.page)
        answered = [
            (number, one.puzzle, one.answer) for number, one in enumerate(self.puzzles, 1) if one.answer
        ]
        if len(self.puzzles) > 1 and answered:
            from tatami_maker.pictures.keys import answer_pages

            pages = answer_pages(answered, paper)
        else:
            pages = [
                solution_page(puzzle, answer, paper, self.options.face) for _n, puzzle, answer in answered
            ]
        if pages:
            printout.add_pdf(name, pages, self._title + ": " + _("Solution"), self._note(SOLUTION))
