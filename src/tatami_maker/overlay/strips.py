"""A Tomoku as two clue strips: one for its rows and one for its columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely
from shapely import Polygon

from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.fonts import Point
from tatami_maker.drawing.model import Bounds
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.theme import INK, SOFT, WASH
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import Contents
from tatami_maker.fabrication.flat import FlatPart
from tatami_maker.fabrication.marks import marks_of
from tatami_maker.language import _
from tatami_maker.overlay.mounts import Mount, mount_of
from tatami_maker.overlay.sheet import CUT_LINE, round_hole
from tatami_maker.overlay.tiling import impose, page_room
from tatami_maker.overlay.wording import fit_note, needs_setting_up
from tatami_maker.pictures.captions import subtitle, title
from tatami_maker.pictures.clues import Bands, ClueLayout, ClueStyle, shallow_bands
from tatami_maker.pictures.coverings import tint
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.ids import discreet_id

_CAPTION = Font(2.8, "semibold", INK)
_CAPTION_ROOM = 3.2
_NUMBER = Font(2.9, "semibold", SOFT)
_TICK = Style(stroke=INK, width=0.25)
_PIERCE = Style(stroke=INK, width=0.1)


@dataclass(frozen=True)
class Slip:
    """A rectangle to cut out: a strip, part of one, or a card. A strip lies with its length across."""

    name: str
    ink: Drawing
    holes: tuple[Point, ...] = ()
    hole_size: float = 0.0
    caption: str = ""

    @property
    def part(self) -> FlatPart:
        """The rectangle less its peg holes, for a laser or a 3D printer."""
        holes = [round_hole(centre, self.hole_size).exterior for centre in self.holes]
        outline = Polygon(shapely.box(0, 0, self.ink.width, self.ink.height).exterior, holes)
        return FlatPart(self.name, outline, marks_of(self.ink))

    def on_paper(self) -> Drawing:
        """With a line for scissors round it, and a cross to pierce for each peg."""
        paper, radius = Drawing(self.ink.width, self.ink.height, list(self.ink.items)), self.hole_size / 2
        paper.box(0, 0, paper.width, paper.height, CUT_LINE)
        for x, y in self.holes:
            paper.circle(x, y, radius, _PIERCE)
            paper.line([(x - radius, y), (x + radius, y)], _PIERCE)
            paper.line([(x, y - radius), (x, y + radius)], _PIERCE)
        return paper


def slip_room(paper: Size) -> Size:
    """The largest slip that a page holds. Pages of slips lie on their side."""
    return page_room((max(paper), min(paper)))


def slip_pages(groups: Sequence[Sequence[Slip]], paper: Size, name: str, advice: str) -> list[Drawing]:
    """Pages with each puzzle's slips, in order."""
    return impose(
        [[slip.on_paper() for slip in group] for group in groups], (max(paper), min(paper)), name, advice
    )


def _runs(count: int, pitch: float, mount: Mount, longest: float) -> list[range]:
    """The lines on each part of a strip, which is divided at grid lines if it is longer than `longest`."""
    if count * pitch + sum(mount.ends) <= longest:
        return [range(count)]
    most = math.floor((longest - max(mount.ends)) / pitch)
    if most < 1:
        raise InputError(f"no strip fits a length of {longest:.0f} mm", "use a bigger bed", field="bed")
    parts = max(2, math.ceil(count / most))
    return [range(*ends) for ends in pairwise(math.ceil(count * part / parts) for part in range(parts + 1))]


def _zones(mount: Mount) -> tuple[float, float, float]:
    """The depths at which the numbers, the clues and the caption start. Only pegs leave the numbers a zone."""
    near, far = mount.shown
    return near, max(near, mount.past_pegs), far - _CAPTION_ROOM


def _caption(facts: list[str], width: float) -> str:
    """The first fact, which pairs a puzzle's strips, and as many of the others as fit."""
    words, *others = filter(None, facts)
    for fact in others:
        if _CAPTION.width(f"{words} · {fact}") <= width:
            words += f" · {fact}"
    return words


def _middle(bounds: Bounds, axis: int) -> float:
    return (bounds[axis] + bounds[axis + 2]) / 2


def _strip(bands: Bands, run: range, is_rows: bool, mount: Mount, pitch: float) -> tuple[Drawing, float]:
    """The lines in `run` with their numbers, lying across, and where the first of them starts.

    A strip of rows is drawn upright, as it is played, and then turned.
    """
    lead = mount.ends[0] if run.start == 0 else 0.0
    length = lead + len(run) * pitch + (mount.ends[1] if run.stop == len(bands.bands) else 0.0)
    numbers, _clues, caption = _zones(mount)

    def at(along: float, depth: float) -> Point:
        across = mount.width - depth
        return (across, along) if is_rows else (along, across)

    strip = Drawing(*((mount.width, length) if is_rows else (length, mount.width)))
    is_whole = len(run) == len(bands.bands)
    own = (item for item in bands.drawing.items if is_whole or _middle(item.bounds, is_rows) // pitch in run)
    corner = at(lead - run.start * pitch, caption)
    strip.place(Drawing(0, 0, list(own)), *corner)
    font, share = (_NUMBER.scaled(1.6), 0.5) if mount.pegs else (_NUMBER, 0.11)
    for index, line in enumerate(run):
        strip.label(*at(lead + (index + share) * pitch, numbers + 0.7 * font.size), str(line + 1), font)
    for index in range(len(run) + 1):
        if 0.5 < (along := lead + index * pitch) < length - 0.5:
            strip.line([at(along, numbers), at(along, caption)], _TICK)
    return (strip.turned() if is_rows else strip), lead


def clue_strips(
    puzzle: Puzzle, design: Design, clues: ClueStyle, label: str, longest: float, colour: str | None = None
) -> list[Slip]:
    """The strip of the rows, then that of the columns, each in parts no longer than `longest`.

    `label` is printed on all of them, to tell them from another puzzle's. A `colour` tints them.
    """
    mount, pitch, slips = mount_of(design), design.pitch, []
    _numbers, start, end = _zones(mount)
    layout = ClueLayout(clues, pitch, tint=tint(colour, 0.14) if colour else WASH)
    rows, columns = shallow_bands(puzzle, layout, end - start)
    font = replace(_CAPTION, colour=colour or INK)
    facts = [fit_note(design), _("Set up from its card") if needs_setting_up(puzzle) else ""]
    facts += [title(puzzle), subtitle(puzzle), discreet_id(puzzle.id)]
    for name, word, bands in (("rows", _("Rows"), rows), ("columns", _("Columns"), columns)):
        is_rows = bands is rows  # Once it lies across, the board is above it; it is below the columns' strip.
        for number, run in enumerate(_runs(len(bands.bands), pitch, mount, longest), 1):
            ink, lead = _strip(bands, run, is_rows, mount, pitch)
            middle, part = end + _CAPTION_ROOM / 2 - 0.1, f"{word} {run.start + 1}–{run.stop}"
            words = _caption([f"{label} · {part}" if label else part, *facts], len(run) * pitch - 4)
            ink.label(lead + 2, middle if is_rows else mount.width - middle, words, font, "start")
            holes: tuple[Point, ...] = ()
            if mount.pegs:
                inset, depth = mount.pegs
                y = depth if is_rows else mount.width - depth
                holes = (inset, y), (ink.width - inset, y)
            slips.append(
                Slip(name if number == 1 else f"{name}-piece-{number}", ink, holes, mount.hole, words)
            )
    return slips


def strip_advice(kit: Contents) -> str:
    """Where the strips go on a kit's board."""
    if mount_of(kit.design).pegs:
        return _("Pierce the crosses, and peg the rows left of the squares and the columns above them.")
    if kit.region or not kit.choices.frame:
        return _("Lay the rows along the board's left edge and the columns along its top.")
    return _("Tuck the rows into the frame's left side and the columns into its top, tight in the corner.")
