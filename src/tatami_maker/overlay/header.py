"""The panel above an overlay's opening: title, instructions, tiles, and diagrams."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.theme import ACCENT, BODY, HEADING, INK, SMALL
from tatami_maker.fabrication.contents import Contents
from tatami_maker.grid import tiles
from tatami_maker.language import _, ngettext
from tatami_maker.overlay.arrangement import arrangement_picture
from tatami_maker.overlay.plan import Plan
from tatami_maker.overlay.wording import Wording
from tatami_maker.pictures.boards import board_picture, draw_tile, numbered, rule_picture, tile_span
from tatami_maker.pictures.captions import title_block
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.ids import discreet_id

_GUTTER = 6.0
_UNDER_HEADING = 5.0
_TEXT_WIDTHS = (56.0, 150.0)  # The narrowest and the widest column of instructions.


def _masthead(puzzle: Puzzle, width: float, face: str) -> Drawing:
    """The title block and the picture of the rule, over a line."""
    rule = rule_picture(5.2, SMALL)
    block = title_block(replace(puzzle, id=discreet_id(puzzle.id)), width - rule.width - _GUTTER, face)
    block.width = width
    block.place(rule, width - rule.width, block.height - rule.height - 2)
    block.line([(0, block.height), (width, block.height)], Style(stroke=INK, width=0.4))
    return block


def _figure(heading: str, picture: Drawing, caption: str = "") -> Drawing:
    heading = heading.upper()
    figure = Drawing(max(picture.width, HEADING.width(heading), 42 if caption else 0), 0)
    figure.text(0, HEADING.cap_height, heading, HEADING)
    figure.place(picture, 0, _UNDER_HEADING)
    figure.height = figure.paragraph(0, _UNDER_HEADING + picture.height + 0.8, figure.width, caption, SMALL)
    return figure


def step_list(steps: Sequence[str], width: float, font: Font = BODY) -> Drawing:
    """Numbered sentences in a column."""
    column, y, indent = Drawing(width, 0), -1.0, 1.1 * font.size
    for number, step in enumerate(steps, 1):
        column.paragraph(0, y, 5, str(number), replace(font, face="bold", colour=ACCENT))
        y = column.paragraph(indent, y, width - indent, step, font) + 0.2 * font.size
    column.height = y
    return column


def _tile_list(wording: Wording, plan: Plan) -> Drawing:
    lines, unit = wording.needs(), 4.6
    pegs, blockers, others = wording.kit.has("peg", len(plan.pegs)), len(plan.blockers), {}
    if pegs:
        others[""] = ngettext("{count} peg", "{count} pegs", pegs).format(count=pegs)
    if blockers:
        others["A"] = ngettext("{count} blocker", "{count} blockers", blockers).format(count=blockers)
    indent, y = 2 * unit + 2, 0.0
    listing = Drawing(indent + max(map(BODY.width, [*others.values(), *(need.words for need in lines)])), 0)
    for need in lines:
        across, down = tile_span(need.kind)
        draw_tile(listing, need.kind, (2 - across) * unit / 2, y, unit, given=need.given)
        listing.label(indent, y + down * unit / 2, need.words, BODY, "start")
        y += down * unit + 1.4
    for letter, words in others.items():  # A peg is a ring, and a blocker a lettered box.
        side = unit - 0.6 if letter else 3.0
        style, radius = Style(stroke=INK, width=0.3), 0 if letter else side
        listing.box(unit - side / 2, y + (unit - side) / 2, side, side, style, radius)
        listing.label(unit, y + unit / 2, letter, Font(3.4, "bold", INK))
        listing.label(indent, y + unit / 2, words, BODY, "start")
        y += unit + 1.4
    listing.height = y - 1.4
    return _figure(_("You need"), listing)


def _module_caption(kit: Contents, plan: Plan) -> str:
    if not plan.pegs:
        return _("Take the frame off, and tape this sheet down.")
    if not plan.blockers:
        return _("Pegs go at the dots.")
    counts = Counter(module.name.replace("x", "×") for module in kit.modules)
    listed = ", ".join(
        _("{count} of {size}").format(count=count, size=name) for name, count in counts.items()
    )
    if kit.has("peg", len(plan.pegs)) < len(plan.pegs):
        return f"{listed}. " + _("Peg the corners, and tape down each lettered blocker.")
    return f"{listed}. " + _("Peg the corners and each lettered blocker.")


def figures(wording: Wording, plan: Plan) -> list[Drawing]:
    """The diagrams that go with the instructions, the player's first. The kit's modules lie as arranged."""
    puzzle, kit, found = wording.puzzle, wording.kit, [_tile_list(wording, plan)]
    if tiles(puzzle.board):
        unit = max(4.0, min(7.0, 44 / max(puzzle.size)))
        found.insert(
            0, _figure(_("Given tiles"), numbered(board_picture(puzzle.board, unit), puzzle.size, unit))
        )
    picture = arrangement_picture(kit.modules, puzzle.board, plan, kit.design.pitch)
    return [*found, _figure(_("Modules"), picture, _module_caption(kit, plan))]


def _row(panel: Drawing, blocks: Sequence[Drawing]) -> None:
    """Add blocks side by side under what the panel has."""
    spare = panel.width - sum(block.width for block in blocks)
    gutter = min(3 * _GUTTER, spare / max(1, len(blocks) - 1))
    x, y = 0.0, panel.height + 4
    for block in blocks:
        panel.place(block, x, y)
        x += block.width + gutter
    panel.height = y + max(block.height for block in blocks)


def _take(waiting: list[Drawing], room: float) -> list[Drawing]:
    """Remove and return the leading blocks that fit side by side, each with a gutter."""
    taken = []
    while waiting and (room := room - waiting[0].width - _GUTTER) >= 0:
        taken.append(waiting.pop(0))
    return taken


def _body(steps: Sequence[str], diagrams: Sequence[Drawing], width: float, beside: int) -> Drawing:
    """The instructions with the first `beside` diagrams next to them, and the others in rows below."""
    body, waiting = Drawing(width, 0), list(diagrams[beside:])
    text_width = min(_TEXT_WIDTHS[1], width - sum(block.width + _GUTTER for block in diagrams[:beside]))
    _row(body, [_figure(_("How to play"), step_list(steps, text_width)), *diagrams[:beside]])
    while waiting:
        _row(body, _take(waiting, width + _GUTTER) or [waiting.pop(0)])
    return body


def header(wording: Wording, diagrams: Sequence[Drawing], width: float, face: str) -> Drawing:
    """The whole panel, `width` wide and as low as its parts allow."""
    panel, steps = _masthead(wording.puzzle, width, face), wording.steps()
    most = len(_take(list(diagrams), width - _TEXT_WIDTHS[0]))
    body = min(
        (_body(steps, diagrams, width, count) for count in range(most + 1)), key=lambda one: one.height
    )
    panel.place(body, 0, panel.height)
    panel.height += body.height
    return panel
