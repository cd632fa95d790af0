"""The ideas and the worked examples, shown on small puzzles of the book's own games."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tatami_maker.book.lessons import rules_needed, section
from tatami_maker.book.selection import pick_within
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import CAPTION, PageLayout
from tatami_maker.grid import region
from tatami_maker.language import N_, _
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, fitting_unit
from tatami_maker.pictures.steps import (
    Panel,
    panel_blocks,
    panel_picture,
    panels_of,
    picture_key,
    step_panels,
)
from tatami_maker.puzzles import DIFFICULTIES, Game, Puzzle, explain, solve
from tatami_maker.puzzles.examples import example
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.words import capital
from tatami_maker.support.deadline import Deadline

Explained = Mapping[Puzzle, Sequence[Panel]]

_CANDIDATES = 5  # Of each game and grade.
_BEST_LENGTHS = (6, 9, 8, 5, 7, 4)  # In pictures, which stand three to a row.
_OPENINGS = {
    "easy": (
        N_("A worked example"),
        N_(
            "Here is a whole puzzle, one idea at a time. Rows are numbered from the top and columns from the left."
        ),
    ),
    "medium": (
        N_("Looking ahead"),
        N_("In this puzzle there comes a moment when nothing is forced. Then you try a tile and follow it."),
    ),
}


def small_examples(by_game: Mapping[Game, Sequence[Puzzle]], clock: Deadline) -> Explained:
    """Small puzzles that the book does not have and that need none but its rules, each with its pictures."""
    found: list[Puzzle] = []
    for game, puzzles in by_game.items():
        if not game.ideas:
            continue
        picked = partial(pick_within, clock, game, game.sizes["easy"][0], avoid=puzzles)
        if "hide" in game.options:  # The plain game comes first, and one puzzle shows every twist.
            made = picked(_CANDIDATES, "easy", blanks=0, given=0, hide=0) + picked(
                2, "easy", blanks=1, given=1, hide=2
            )
        else:
            made = picked(_CANDIDATES, "easy")
        if any(puzzle.difficulty != "easy" for puzzle in puzzles):
            made += picked(_CANDIDATES, "medium")
        rules = set(rules_needed(puzzles))
        found += [one for one in made if rules.issuperset(game.rules_of(one))]
    return {one: panels_of(one, explain(one, clock.left)) for one in found}


def _ideas_shown(panel: Panel) -> list[str]:
    if not panel.trial:
        return [] if panel.step.trials else [panel.step.idea]
    return [panel.step.idea, "crossing" if panel.trial.clash.rays_cross else "clash"]


def _clutter(puzzle: Puzzle, panel: Panel) -> tuple[bool, int]:
    """Least for a picture of about four new tiles, in a puzzle with few rules, with few clues to look at."""
    new = len(panel.trial.tiles if panel.trial else panel.step.tiles)
    return new == 0, len(puzzle.kind.rules_of(puzzle)) + len(panel.step.clues) + abs(new - 4) // 3


def _ideas_needed(by_game: Mapping[Game, Sequence[Puzzle]]) -> dict[str, Game]:
    """Each idea that a hint in this book can use, with a game that has it."""
    needed: dict[str, Game] = {}
    for game, puzzles in by_game.items():
        grades = DIFFICULTIES[: 1 + max(DIFFICULTIES.index(one.difficulty or "hard") for one in puzzles)]
        needed |= {key: game for key in game.ideas if IDEAS[key].grade in grades and key not in needed}
    return {key: needed[key] for key in IDEAS if key in needed}


def _stock_picture(key: str, game: Game) -> list[tuple[Puzzle, Panel]]:
    """The idea's own example as a moment in a puzzle of `game`, if the rule alone makes the step."""
    puzzle, before, step = example(key)
    if puzzle.kind is not game:
        solutions, has_clues = solve(puzzle).solutions, "own" in game.options
        has_wrong_tiles = "o" in "".join(step.grid) and not game.has_monominoes
        if step.trials or puzzle.rows or has_wrong_tiles or (has_clues and not solutions):
            return []
        puzzle = game.from_drawing(solutions[0] if has_clues else region(before))
    return [(puzzle, next(panel for panel in step_panels(before, step, "") if _ideas_shown(panel)))]


def _idea_sections(
    layout: PageLayout, ideas: Mapping[str, Game], examples: Explained, clues: ClueStyle
) -> Iterator[Drawing]:
    width, taken = layout.text_width * 0.36, []
    for key, game in ideas.items():
        shown = [
            (one, panel) for one, panels in examples.items() for panel in panels if key in _ideas_shown(panel)
        ]
        figure, remark = None, ""
        if shown := shown or _stock_picture(key, game):
            puzzle, panel = min(shown, key=lambda pair: (pair in taken, _clutter(*pair)))
            taken.append((puzzle, panel))
            figure = panel_picture(puzzle, panel, clues, fitting_unit(extent(puzzle, clues), width, 50, 7.5))
            figure.width, remark = width, panel.words
        yield section(layout, capital(_(IDEAS[key].name)), [_(IDEAS[key].lesson)], figure, remark)


def idea_pages(
    layout: PageLayout, by_game: Mapping[Game, Sequence[Puzzle]], examples: Explained, clues: ClueStyle
) -> list[Drawing]:
    """A picture and a lesson for each idea."""
    sections = list(_idea_sections(layout, _ideas_needed(by_game), examples, clues))
    return (
        layout.flow([layout.paragraph(picture_key(), CAPTION), *sections], _("Ideas that help"))
        if sections
        else []
    )


def _excerpt(panels: Sequence[Panel]) -> Sequence[Panel]:
    """All the pictures, or if there is a look-ahead, a page of them from there on."""
    start = next((at for at, panel in enumerate(panels) if panel.step.trials), None)
    return panels if start is None else panels[start : start + _BEST_LENGTHS[0]]


def _effort(puzzle: Puzzle, panels: Sequence[Panel]) -> tuple[int, ...]:
    """Least for an example that can be solved, needs few rules, and fills one page."""
    length = _BEST_LENGTHS.index(len(panels)) if len(panels) in _BEST_LENGTHS else 6 + abs(len(panels) - 6)
    is_bare = any(panel.trial and not panel.trial.tiles for panel in panels)
    clues_used = sum(len(panel.step.clues) for panel in panels)
    return puzzle.unsolvable, is_bare, len(puzzle.kind.rules_of(puzzle)), length, clues_used


def example_pages(layout: PageLayout, examples: Explained, clues: ClueStyle) -> list[Drawing]:
    """An easy example of each game that is solved step by step, and one of look-ahead if the book needs it."""
    easy = dict.fromkeys(
        (one.kind, "easy") for one in examples if one.kind.is_deduced and one.difficulty == "easy"
    )
    medium = [(one.kind, "medium") for one in examples if one.kind.is_deduced and one.difficulty == "medium"]
    pages = []
    for game, grade in (*easy, *medium[:1]):
        fitting = [one for one in examples if (one.kind, one.difficulty) == (game, grade)]
        puzzle = min(fitting, key=lambda one: _effort(one, _excerpt(examples[one])))
        heading, words = map(_, _OPENINGS[grade])
        blocks = [layout.paragraph(words), *panel_blocks(puzzle, _excerpt(examples[puzzle]), clues, layout)]
        pages += layout.flow(blocks, heading, _(game.title))
    return pages
