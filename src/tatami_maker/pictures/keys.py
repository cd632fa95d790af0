"""Many answers to a page, with the reason in pictures wherever a puzzle cannot be done."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from tatami_maker.drawing import Drawing, Font
from tatami_maker.drawing.page_layout import NOTE, PageLayout
from tatami_maker.drawing.paper import Size
from tatami_maker.drawing.theme import ACCENT
from tatami_maker.language import _
from tatami_maker.pictures.answers import answer_picture, verdict
from tatami_maker.pictures.boards import INDEX
from tatami_maker.pictures.captions import players_id
from tatami_maker.pictures.puzzles import fitting_unit
from tatami_maker.pictures.steps import Panel, panel_blocks, panels_of
from tatami_maker.puzzles import Puzzle, Step, explain
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.words import joined

_LABEL = Font(4, "bold", ACCENT)
_MOST_REASONS = 12  # Pictures for one puzzle that cannot be done.


def _answer_block(label: str, puzzle: Puzzle, solution: Solution | None, layout: PageLayout) -> Drawing:
    """A small picture, a quarter of the page wide or more. Noku's list of moves takes half."""
    (rows, columns), across = puzzle.size, 3 if layout.is_narrow else 4
    spans = range(2 if solution and len(solution.moves) > 2 else 1, across)
    span = next((span for span in spans if (layout.column(across, span) - INDEX) / columns >= 3), across)
    block = Drawing(layout.column(across, span), 0)
    picture = answer_picture(
        puzzle, solution, fitting_unit((columns, rows), block.width, layout.text_height - 40, 5.5)
    )
    block.text(0, _LABEL.cap_height, label, _LABEL)
    block.place(picture, 0, 3.6)
    block.height = 3.6 + picture.height
    if solution is None or solution.status != "unique":
        block.height = block.paragraph(0, block.height + 1, block.width, verdict(solution), NOTE)
    if puzzle.id != players_id(puzzle):
        block.height = block.paragraph(0, block.height + 0.5, block.width, puzzle.id, NOTE)
    return block


def _reasons(puzzle: Puzzle, timeout: float | None) -> list[Panel]:
    """Why a puzzle cannot be done. Each run of forced tiles shares one picture."""
    panels: list[Panel] = []
    for is_plain, group in groupby(
        panels_of(puzzle, explain(puzzle, timeout)), lambda one: not one.step.trials
    ):
        run = list(group)
        if not is_plain or len(run) == 1:
            panels += [panel._replace(heading="") for panel in run]
            continue
        last, laid = run[-1].step, tuple(tile for panel in run for tile in panel.step.tiles)
        rays = tuple(ray for panel in run for ray in panel.step.rays)
        step = Step("forced tile", "", last.grid, laid, rays=rays, clash=last.clash)
        words = joined(_("The coloured tiles are forced."), last.sentence if last.clash else "")
        panels.append(Panel("", words, run[0].before, step))
    return panels


def _why_not(label: str, puzzle: Puzzle, layout: PageLayout, timeout: float | None) -> Iterator[Drawing]:
    panels = _reasons(puzzle, timeout)
    if len(panels) > _MOST_REASONS:
        panels = panels[-_MOST_REASONS:]
        panels[0] = panels[0]._replace(
            words=joined(_("The dots and dashes come from earlier steps."), panels[0].words)
        )
    panels[0] = panels[0]._replace(heading=_("{number}: it cannot be done").format(number=label))
    panels[-1] = panels[-1]._replace(words=f"{panels[-1].words} {puzzle.id}")
    return panel_blocks(puzzle, panels, "pictures", layout)


def answer_blocks(
    answers: Iterable[tuple[int | str, Puzzle, Solution | None]],
    layout: PageLayout,
    timeout: float | None = None,
) -> Iterator[Drawing]:
    """A block for each numbered answer, or the pictures that show why there is none."""
    for label, puzzle, solution in answers:
        if solution and solution.status == "none":
            yield from _why_not(str(label), puzzle, layout, timeout)
        else:
            yield _answer_block(str(label), puzzle, solution, layout)


def answer_pages(
    answers: Iterable[tuple[int, Puzzle, Solution]], paper: Size, timeout: float | None = None
) -> list[Drawing]:
    """Pages of numbered answers."""
    layout, heading = PageLayout.for_paper(paper), _("Solutions")
    pages = layout.flow(list(answer_blocks(answers, layout, timeout)), heading)
    return [layout.finished(page, number, heading) for number, page in enumerate(pages, 1)]
