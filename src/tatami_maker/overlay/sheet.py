"""The one drawing of a full overlay, from which every format is made."""

from dataclasses import dataclass, replace

import shapely
from shapely import Polygon, affinity

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.fonts import Point
from tatami_maker.drawing.geometry import polygons
from tatami_maker.drawing.model import Bounds, Box, shifted
from tatami_maker.drawing.paper import PAGES
from tatami_maker.drawing.theme import CUT, INK, RULE, SOFT
from tatami_maker.overlay.header import figures, header
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.overlay.plan import Plan, plan_cuts
from tatami_maker.overlay.tiling import page_room
from tatami_maker.overlay.wording import Wording, fit_note
from tatami_maker.pictures.boards import grid_lines
from tatami_maker.pictures.clues import ClueLayout, clue_bands, longest_clue

CUT_LINE = Style(stroke=CUT, width=0.3)

_BORDER = 6.0  # From the sheet's edge to the header.
_PEG_ROOM = 4.5  # From a peg's centre to the sheet's edge or the header; a peg's head covers 3.5 mm of it.
_LEAST_WIDTH = 186.0
_WIDEST_HEADER = 330.0
_CLUE_GAP = 2.0  # From the opening to the clues, and from them to the sheet's edge.
_CLUE_UNIT = 7.0  # A square in the clues' pictures.
_CLUE_DEPTH = 21.0  # Up to 5x5, pictures shrink to this depth, so that the overlay fits one page.
_ONE_PAGE = page_room((PAGES["a4"][0], PAGES["letter"][1]))  # What both papers hold.
_HEADER_SCALES = (1.0, 0.92, 0.85, 0.78, 0.72)  # The last leaves the smallest type at 6.5 pt.


@dataclass(frozen=True)
class Overlay:
    """An overlay at its finished size, in mm from the top left corner of the sheet."""

    frame: Polygon  # The sheet less its opening and peg holes.
    blockers: dict[str, Polygon]  # By letter, each where it lies on the board.
    ink: Drawing  # What is printed, engraved or raised on frame and blockers.
    waste: Drawing  # What paper shows on the parts that are cut away.
    origin: Point  # The top left intersection of the board.
    bands: list[Bounds]  # Behind each clue on paper,
    clues: list[Bounds]  # and round its ink.

    @property
    def pieces(self) -> list[Polygon]:
        return [self.frame, *self.blockers.values()]

    def on_paper(self) -> Drawing:
        """The overlay with its cuts as lines for scissors."""
        sheet = Drawing(self.ink.width, self.ink.height, [*self.waste.items, *self.ink.items])
        for piece in self.pieces:
            sheet.shape(piece, CUT_LINE)
        return sheet


def _rounded(width: float, height: float) -> Polygon:
    return Polygon(Box(0, 0, width, height, 4, Style()).ring())


def round_hole(centre: Point, diameter: float) -> Polygon:
    """A circle with a corner at each end of both axes, and sides within 0.005 mm of it."""
    return shapely.Point(centre).buffer(diameter / 2, quad_segs=16)


def _labels(size: tuple[int, int], plan: Plan, pitch: float, start: float, *, after: bool) -> Drawing:
    """The numbers of the rows and columns, `start` before the board or `after` it, and the blockers' letters."""
    labels, font = Drawing(0, 0), Font(min(4.0, pitch / 4), "semibold", SOFT)
    x, y = (size[1] * pitch + start, size[0] * pitch + start + font.cap_height) if after else (-start, -start)
    for row in range(size[0]):
        labels.label(x, (row + 0.5) * pitch, str(row + 1), font, "start" if after else "end")
    for column in range(size[1]):
        labels.text((column + 0.5) * pitch, y, str(column + 1), font, "middle")
    for blocker in plan.blockers:
        (row, column), font = blocker.first, Font(0.26 * pitch / len(blocker.name) ** 0.5, "bold", INK)
        labels.label((column + 0.78) * pitch, (row + 0.22) * pitch, blocker.name, font)
    return labels


def _panel(wording: Wording, diagrams: list[Drawing], width: float, room: float, face: str) -> Drawing:
    """The header, a little smaller if that keeps it within a height of `room`."""
    full_size = None
    for scale in _HEADER_SCALES:
        panel = header(wording, diagrams, width / scale, face)
        full_size = full_size or panel
        if panel.height * scale <= room:
            scaled = Drawing(width, panel.height * scale)
            scaled.place(panel, scale=scale)
            return scaled
        if panel.height * _HEADER_SCALES[-1] ** 2 > room:
            break
    assert full_size
    return full_size


def compose(wording: Wording, face: str) -> Overlay:
    """Lay out the overlay of a puzzle whose board is trimmed, over the kit's modules as they are arranged."""
    puzzle, design = wording.puzzle, wording.kit.design
    pitch, plan = design.pitch, plan_cuts(puzzle.board, design)
    height, width = (count * pitch for count in puzzle.size)
    mount = mount_of(design)
    margin = left = above = mount.pegs[0] + _PEG_ROOM if mount.pegs else pitch / 2
    start = design.clearance.overlay + _CLUE_GAP
    on_board, bands, inks = _labels(puzzle.size, plan, pitch, start, after=bool(puzzle.rows)), [], []
    if puzzle.rows:
        is_tight = wording.clues == "pictures" and max(puzzle.size) <= 5
        unit = min(_CLUE_UNIT, _CLUE_DEPTH / longest_clue(puzzle)) if is_tight else _CLUE_UNIT
        rows, columns = clue_bands(puzzle, ClueLayout(wording.clues, pitch, unit, design.tile.gap))
        left, above = start + rows.drawing.width, start + columns.drawing.height
        for each, corner in ((rows, (-left, 0.0)), (columns, (0.0, -above))):
            on_board.place(each.drawing, *corner)
            bands += shifted(each.bands, *corner)
            inks += shifted(each.inks, *corner)
        left, above = max(margin, left + _CLUE_GAP), max(margin, above + _CLUE_GAP)

    diagrams = figures(wording, plan)
    widest = max(diagram.width for diagram in diagrams)
    total = max(_LEAST_WIDTH, left + width + margin, widest + 2 * _BORDER)
    room = _ONE_PAGE[1] - (_BORDER + above + height + margin) if total <= _ONE_PAGE[0] else 0
    panel = _panel(wording, diagrams, max(widest, min(total - 2 * _BORDER, _WIDEST_HEADER)), room, face)
    x, y = (total - width - margin + left) / 2, _BORDER + panel.height + above
    ink = Drawing(total, y + height + margin)
    ink.place(panel, _BORDER, _BORDER)
    ink.place(on_board, x, y)
    ink.text(total / 2, ink.height - 1.3, fit_note(design), Font(2.7, "regular", SOFT), "middle")

    waste = replace(ink, items=[])
    waste.items += [
        line.moved(x, y, 1) for line in grid_lines(puzzle.board, pitch, Style(stroke=RULE, width=0.15))
    ]
    pegs, radius = [(x + across, y + down) for across, down in plan.pegs], mount.hole / 2
    holes = [round_hole(peg, mount.hole) for peg in pegs]
    for across, down in pegs:
        waste.line([(across - radius, down), (across + radius, down)], Style(stroke=INK, width=0.1))
        waste.line([(across, down - radius), (across, down + radius)], Style(stroke=INK, width=0.1))
    removed = shapely.union_all([affinity.translate(plan.opening, x, y), *holes])
    pieces = polygons(_rounded(ink.width, ink.height) - removed)
    tree = shapely.STRtree(pieces)

    def piece_at(across: float, down: float) -> Polygon:
        return pieces[tree.query(shapely.Point(across, down), "within")[0]]

    blockers = {
        blocker.name: piece_at(x + (blocker.first[1] + 0.5) * pitch, y + (blocker.first[0] + 0.5) * pitch)
        for blocker in plan.blockers
    }
    return Overlay(
        piece_at(_BORDER, _BORDER), blockers, ink, waste, (x, y), shifted(bands, x, y), shifted(inks, x, y)
    )
