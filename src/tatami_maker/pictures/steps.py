"""The steps of an explanation as pictures: the clues that each uses, its trials, and their clashes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, cast

from tatami_maker.drawing import Drawing, Font, Style, drawing_bytes, pdf_bytes
from tatami_maker.drawing.formats import PICTURE_FORMATS
from tatami_maker.drawing.model import Box
from tatami_maker.drawing.page_layout import CAPTION, NOTE, ROW_GAP, PageLayout
from tatami_maker.drawing.paper import PAGES
from tatami_maker.drawing.theme import ACCENT, INK, LEAST_TYPE, SERIES, WHITE
from tatami_maker.errors import InputError
from tatami_maker.grid import Grid, Tile, tiles
from tatami_maker.language import _
from tatami_maker.pictures.boards import draw_cross, draw_shorthand, draw_tile, tile_span
from tatami_maker.pictures.captions import subtitle, title
from tatami_maker.pictures.clues import BROKEN, USED, ClueStyle
from tatami_maker.pictures.gallery import gallery
from tatami_maker.pictures.puzzles import board_origin, check_size, extent, fitting_unit, puzzle_picture
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.steps import Clash, LookAhead, Step
from tatami_maker.puzzles.words import capital, joined
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.files import check_output, write_file

_UNITS = (4.6, 9.0)  # The smallest square that holds a number, and the largest worth its paper.
_HEADING = Font(3.8, "bold", ACCENT)
_INTRODUCTION = 16.0  # The height kept for a paragraph on the same page.
_LEAST_WIDTH = 52.0  # Of a panel, so that its caption is a few lines.
_RAY = SERIES[0]
_MOST_SQUARES = {".pdf": 80_000, ".svg": 20_000, ".png": 20_000}  # In all the pictures: about 200 MB to draw.


class Panel(NamedTuple):
    """One picture: a step on the board `before` it, or one of its trials."""

    heading: str
    words: str
    before: Grid
    step: Step
    trial: LookAhead | None = None


def step_panels(before: Grid, step: Step, heading: str) -> list[Panel]:
    """One panel; or for a look-ahead, one for the place, one for each trial, and one for what it lays."""
    if not step.trials:
        return [Panel(heading, step.sentence, before, step)]
    place = replace(step, tiles=(), rays=(), clash=None, clues=())
    panels = [Panel("", step.opening, before, place)] if step.opening else []
    for trial in step.trials:
        words = joined(_("Try the tile with the question mark."), trial.clash.sentence)
        panels.append(Panel("", words, before, replace(step, clues=trial.clues), trial))
    if step.tiles:
        panels.append(Panel("", step.conclusion, before, replace(step, clues=())))
    else:
        panels[-1] = panels[-1]._replace(words=joined(panels[-1].words, step.conclusion))
    panels[0] = panels[0]._replace(heading=heading)
    return panels


def panels_of(puzzle: Puzzle, steps: Sequence[Step], before: Grid | None = None) -> list[Panel]:
    """The panels of an explanation that starts from the board `before`, or from the puzzle's own."""
    panels, before = [], before or puzzle.board
    for number, step in enumerate(steps, 1):
        heading = _("Step {number}: {idea}").format(number=number, idea=step.name)
        panels += step_panels(before, step, heading if len(steps) > 1 else capital(step.name))
        before = step.grid
    return panels


def _middle(tile: Tile, unit: float) -> tuple[float, float]:
    across, down = tile_span(tile.kind)
    return (tile.column + across / 2) * unit, (tile.row + down / 2) * unit


def _draw_pencilled(board: Drawing, tile: Tile, label: str, unit: float, style: Style) -> None:
    across, down = tile_span(tile.kind)
    x, y, gap = tile.column * unit, tile.row * unit, 0.16
    board.items.append(
        Box(
            x + gap * unit / 2,
            y + gap * unit / 2,
            (across - gap) * unit,
            (down - gap) * unit,
            unit / 8,
            style,
        )
    )
    if unit >= LEAST_TYPE:
        board.label(
            *_middle(tile, unit), label, Font(max(LEAST_TYPE, 0.55 * unit), "bold", style.stroke or INK)
        )


def draw_clash(board: Drawing, clash: Clash, unit: float) -> None:
    """A ring round each point where four tiles meet, or a cross on each square that no tile can cover."""
    style = Style(stroke=ACCENT, width=0.1 * unit)
    for row, column in clash.points:
        board.circle((column + 1) * unit, (row + 1) * unit, 0.3 * unit, style)
    if clash.kind == "no tile":
        for row, column in clash.squares:
            draw_cross(board, (column + 0.5) * unit, (row + 0.5) * unit, 0.26 * unit, style)


def _shared_edge(one: Tile, other: Tile) -> list[tuple[int, int]]:
    """The ends of the edge along which two tiles touch, as (column, row) of grid points."""
    corners = [
        {(column + right, row + down) for row, column in tile.cells for right in (0, 1) for down in (0, 1)}
        for tile in (one, other)
    ]
    return sorted(corners[0] & corners[1])


def draw_ray(board: Drawing, ray: Sequence[Tile], unit: float) -> None:
    """The staircase between a ray's sideways dominoes and its upright ones."""
    for pair in pairwise(ray):
        if len(ends := _shared_edge(*pair)) > 1:
            board.line([(x * unit, y * unit) for x, y in ends], Style(stroke=_RAY, width=0.17 * unit))


def _draw_trial(board: Drawing, trial: LookAhead, unit: float) -> None:
    for number, tile in enumerate(trial.tiles, 1):
        _draw_pencilled(board, tile, str(number), unit, Style(WHITE, INK, 0.2, (0.7, 0.5)))
    _draw_pencilled(board, trial.tile, "?", unit, Style(WHITE, ACCENT, 0.45))


def _draw_step(board: Drawing, step: Step, unit: float) -> None:
    for tile in step.tiles:
        draw_tile(board, tile.kind, tile.column * unit, tile.row * unit, unit)
    for ray in step.rays:
        draw_ray(board, ray, unit)
    for tile in step.lifted:
        _draw_pencilled(board, tile, "×", unit, Style(WHITE, ACCENT, 0.45))
    draw_shorthand(board, step.winning[1:], unit, Style(stroke=ACCENT, width=0.3))
    if not step.rays:
        for row, column in step.points:
            board.circle((column + 1) * unit, (row + 1) * unit, 0.13 * unit, Style(fill=_RAY))


def panel_picture(puzzle: Puzzle, panel: Panel, clues: ClueStyle, unit: float) -> Drawing:
    """Earlier tiles are dots and dashes, and new ones are in colour. A trial's are in pencil, and numbered."""
    step, trial = panel.step, panel.trial
    clash = trial.clash if trial else step.clash
    lit = dict.fromkeys(step.clues, USED) | dict.fromkeys(clash.clues if clash else (), BROKEN)
    squares = [*step.squares, *(cell for tile in step.feature for cell in tile.cells)]
    picture = puzzle_picture(puzzle, clues, unit=unit, squares=squares, lit=lit)
    board = Drawing(0, 0)
    draw_shorthand(board, sorted(set(tiles(panel.before)) - set(tiles(puzzle.board))), unit)
    if trial:
        _draw_trial(board, trial, unit)
    else:
        _draw_step(board, step, unit)
    if clash:
        draw_clash(board, clash, unit)
    picture.place(board, *board_origin(puzzle, clues, unit))
    return picture


def _arrangement(
    squares: tuple[float, float], panels: Sequence[Panel], layout: PageLayout
) -> tuple[float, float]:
    """The width of a panel and the side of a square: as large as fits on the fewest pages."""
    choices, least = [], max(3.6, _UNITS[0] / max(1, layout.scale))
    for across in range(1, int(layout.text_width // _LEAST_WIDTH) + 1):
        width = layout.column(across)
        rows = [panels[at : at + across] for at in range(0, len(panels), across)]
        lines = sorted(
            (max(len(CAPTION.wrap(one.words, width)) for one in row) for row in rows), reverse=True
        )
        for down in range(1, min(4, len(rows)) + 1):
            height = layout.text_height - _INTRODUCTION if down == len(rows) else layout.bottom - layout.top
            room = (height - sum(lines[:down]) * CAPTION.leading) / down
            unit = fitting_unit(squares, width, room - _HEADING.leading - ROW_GAP - 1, _UNITS[1])
            pages = (
                1 if down == len(rows) else math.ceil((len(rows) + 1) / down)
            )  # The heading takes a row's room.
            choices.append((pages if unit >= least else math.inf, -unit, -across, width, unit))
    return min(choices)[3:] if choices else (0, 0)


def panel_blocks(
    puzzle: Puzzle, panels: Sequence[Panel], clues: ClueStyle, layout: PageLayout
) -> Iterator[Drawing]:
    """Each picture over its caption."""
    width, unit = _arrangement(extent(puzzle, clues), panels, layout)
    for panel in panels:
        block = Drawing(width, 0)
        block.append(panel_picture(puzzle, panel, clues, unit), gap=1)
        y = block.paragraph(0, block.height, width, panel.heading, _HEADING)
        block.height = block.paragraph(0, y, width, panel.words, CAPTION)
        yield block


def picture_key() -> str:
    """How to read the pictures."""
    return _(
        "In each picture the new tiles are in colour, and the earlier ones are dots and dashes. Yellow shows "
        "the squares and clues to look at, and a blue staircase follows a ray. A tile that is only being tried has "
        "a question mark, and the tiles that it forces are numbered. A red ring, cross or clue is the clash."
    )


def explanation_bytes(
    puzzle: Puzzle,
    steps: Sequence[Step],
    suffix: str,
    before: Grid | None = None,
    clock: Deadline | None = None,
) -> bytes:
    """An explanation or a hint in pictures: A4 pages as .pdf, or one sheet as .svg or .png."""
    check_size(puzzle.board)
    layout, panels = PageLayout.for_paper(PAGES["a4"]), panels_of(puzzle, steps, before)
    squares, clock = math.prod(puzzle.size), clock or Deadline(None, "drawing")
    if len(panels) * squares > _MOST_SQUARES[suffix]:
        raise InputError(
            f"{len(panels):,} pictures of {squares:,} squares are past the limit of {_MOST_SQUARES[suffix]:,} "
            f"squares in a {suffix} file",
            "leave out `output` to read the steps as text, or draw one step with `hint`",
            field="output",
        )
    blocks = list(clock.watched(panel_blocks(puzzle, panels, "pictures", layout)))
    name = f"{title(puzzle)} · {subtitle(puzzle)}"
    if suffix != ".pdf":
        sheet = gallery(blocks, name)
        sheet.items = cast(list, clock.watched(sheet.items))  # A writer goes through them once.
        return drawing_bytes(sheet, suffix, title=name, dpi=150)
    pages = layout.flow([*blocks, layout.paragraph(picture_key(), NOTE)], title(puzzle), subtitle(puzzle))
    return pdf_bytes(
        (layout.finished(page, n, puzzle.id or " ") for n, page in enumerate(clock.watched(pages), 1)),
        title=name,
    )


def write_explanation(
    puzzle: Puzzle,
    steps: Sequence[Step],
    path: str | Path,
    *,
    before: Grid | None = None,
    overwrite: bool = False,
    clock: Deadline | None = None,
) -> Path:
    """Write `explanation_bytes` in the format that `path` names. `clock` is the whole command's time limit."""
    data = explanation_bytes(
        puzzle, steps, check_output(path, PICTURE_FORMATS, overwrite=overwrite), before, clock
    )
    return write_file(path, data, overwrite=overwrite, kind="picture")
