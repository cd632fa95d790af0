"""Many answers to a page, with the reason wherever a puzzle cannot be done."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tatami_maker.drawing import Drawing, Font
from tatami_maker.drawing.page_layout import NOTE, PageLayout
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.theme import ACCENT, INK
from tatami_maker.language import _
from tatami_maker.pictures.answers import answer_picture, verdict
from tatami_maker.pictures.boards import INDEX
from tatami_maker.pictures.puzzles import extent, fitting_unit
from tatami_maker.pictures.steps import Panel, panel_picture, panels_of
from tatami_maker.puzzles import Puzzle, Step, explain
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.words import joined

Answer = tuple[int | str, Puzzle, Solution | None]
"""A puzzle's label, the puzzle, and its solution if it is not an open game."""

_LABEL = Font(3.6, "bold", ACCENT)
_WORDS = replace(NOTE, colour=INK)
_MOST_PANELS = 4  # For one puzzle that cannot be done.
_LARGEST_SQUARE = 12.0


def _reasons(puzzle: Puzzle, timeout: float | None) -> list[Panel]:
    """The last pictures of why a puzzle cannot be done. Each run of forced tiles shares one."""
    panels: list[Panel] = []
    shown = (
        one
        for one in panels_of(puzzle, explain(puzzle, timeout))
        if one.trial or one.step.tiles or one.step.clash
    )
    for is_forced, group in groupby(shown, lambda one: not one.trial):
        run = list(group)
        if not is_forced:
            panels += [panel._replace(heading="") for panel in run]
            continue
        last, laid = run[-1].step, tuple(tile for panel in run for tile in panel.step.tiles)
        rays = tuple(ray for panel in run for ray in panel.step.rays)
        step = Step("forced tile", "", last.grid, laid, rays=rays, clash=last.clash)
        panels.append(Panel("", _("The coloured tiles are forced.") if laid else "", run[0].before, step))
    if len(panels) > _MOST_PANELS:
        panels = panels[-_MOST_PANELS:]
        panels[0] = panels[0]._replace(
            words=joined(_("The dots and dashes come from earlier steps."), panels[0].words)
        )
    return panels


def _figures(
    puzzle: Puzzle, solution: Solution | None, unit: float, timeout: float | None
) -> Iterator[tuple[Drawing, str]]:
    """An answer's pictures, each with its caption."""
    if solution is None or solution.status != "none":
        yield (
            answer_picture(puzzle, solution, unit),
            "" if solution and solution.status == "unique" else verdict(solution),
        )
        return
    *earlier, last = _reasons(puzzle, timeout)
    for panel in (*earlier, last._replace(words=solution.reason)):
        yield panel_picture(puzzle, panel, "pictures", unit), panel.words


def answer_blocks(
    answers: Sequence[Answer], layout: PageLayout, timeout: float | None = None
) -> Iterator[Drawing]:
    """The blocks of each answer, all with squares of one size: the fewer the answers, the larger."""
    across = min(3 if layout.is_narrow else 4, math.ceil(math.sqrt(len(answers) / 1.5)))
    sides = sorted(max(puzzle.size) for _label, puzzle, _solution in answers)
    usual_side = min(10, sides[len(sides) * 4 // 5])  # A few larger boards take two columns instead.
    usual_unit = min(_LARGEST_SQUARE, (layout.column(across) - INDEX) / usual_side)
    for label, puzzle, solution in answers:
        is_impossible = solution is not None and solution.status == "none"
        squares = extent(puzzle, "pictures") if is_impossible else puzzle.size[::-1]
        unit = fitting_unit(squares, layout.text_width, layout.text_height - 40, usual_unit)
        heading = _("{number}: it cannot be done").format(number=label) if is_impossible else str(label)
        for picture, words in _figures(puzzle, solution, unit, timeout):
            widths = [layout.column(across, span) for span in range(1, across + 1)]
            roomy = (
                one for one in widths if one + 0.01 >= picture.width and len(_WORDS.wrap(words, one)) <= 5
            )
            block = Drawing(next(roomy, widths[-1]), 0)
            block.height = block.paragraph(0, -1, block.width, heading, _LABEL)
            block.append(picture, gap=0.5)
            block.height = block.paragraph(0, block.height, block.width, words, _WORDS)
            heading = _("{number}, continued").format(number=label)
            yield block


def answer_pages(answers: Sequence[Answer], paper: Size) -> list[Drawing]:
    """Pages of numbered answers."""
    layout, heading = PageLayout.for_paper(paper), _("Solutions")
    pages = layout.flow(list(answer_blocks(answers, layout, None)), heading)
    return [layout.finished(page, number, heading) for number, page in enumerate(pages, 1)]
