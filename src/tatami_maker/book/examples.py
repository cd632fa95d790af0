"""The ideas and the worked examples, shown on small puzzles of the book's own games."""

from collections.abc import Iterator, Mapping, Sequence

from tatami_maker.book.lessons import rules_needed, section
from tatami_maker.book.selection import pick_within
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import CAPTION, PageLayout
from tatami_maker.language import N_, _
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, fitting_unit
from tatami_maker.pictures.steps import Panel, panel_blocks, panel_picture, panels_of, picture_key
from tatami_maker.puzzles import Game, Puzzle, explain
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.words import capital
from tatami_maker.support.deadline import Deadline

Explained = Mapping[Puzzle, Sequence[Panel]]

_CANDIDATES = 6  # Of each game and grade.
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
        grades = (
            {"easy", *(puzzle.difficulty or "medium" for puzzle in puzzles)} if game.is_deduced else {"easy"}
        )
        size, rules, made = game.sizes["easy"][0], set(rules_needed(puzzles)), list[Puzzle]()
        for grade in sorted(grades):
            made += pick_within(clock, game, size, _CANDIDATES, grade, avoid=puzzles)
        if "hide" in game.options:  # The first example is of the plain game.
            made += pick_within(
                clock, game, size, _CANDIDATES, "easy", avoid=puzzles, blanks=0, given=0, hide=0
            )
        found += [one for one in made if rules.issuperset(game.rules_of(one))]
    return {one: panels_of(one, explain(one, clock.left)) for one in found}


def _ideas_shown(panel: Panel) -> list[str]:
    if not panel.trial:
        return [] if panel.step.trials else [panel.step.idea]
    return [panel.step.idea, "crossing" if panel.trial.clash.rays_cross else "clash"]


def _clutter(puzzle: Puzzle, panel: Panel) -> tuple[bool, bool, int]:
    """Least for a picture that shows a few new tiles, in a puzzle with few rules, with few clues to look at."""
    new = len(panel.trial.tiles if panel.trial else panel.step.tiles)
    return (
        new < 2 and panel.step.idea not in ("only tile", "point"),
        bool(panel.trial),
        (len(puzzle.kind.rules_of(puzzle)) + len(panel.step.clues) + abs(new - 4) // 3),
    )


def ideas_used(puzzles: Sequence[Puzzle], clock: Deadline) -> list[str]:
    """The ideas in the puzzles' explanations, in the order to teach them."""
    steps = [step for puzzle in puzzles if puzzle.kind.ideas for step in explain(puzzle, clock.left)]
    trials = [trial for step in steps for trial in step.trials]
    used = {step.idea for step in steps} | {step.idea for trial in trials for step in trial.forced}
    used |= {"crossing" if trial.clash.rays_cross else "clash" for trial in trials}
    return [key for key, idea in IDEAS.items() if idea.grade and key in used]


def _idea_sections(
    layout: PageLayout, keys: Sequence[str], examples: Explained, clues: ClueStyle
) -> Iterator[Drawing]:
    width, taken = layout.text_width * 0.36, []
    for key in keys:
        shown = [
            (one, panel) for one, panels in examples.items() for panel in panels if key in _ideas_shown(panel)
        ]
        figure = None
        if shown:
            puzzle, panel = min(shown, key=lambda pair: (pair in taken, _clutter(*pair)))
            taken.append((puzzle, panel))
            figure = panel_picture(puzzle, panel, clues, fitting_unit(extent(puzzle, clues), width, 54, 7.5))
            figure.width = width
        yield section(
            layout, capital(_(IDEAS[key].name)), [_(IDEAS[key].lesson)], figure, panel.words if shown else ""
        )


def idea_pages(
    layout: PageLayout, keys: Sequence[str], examples: Explained, clues: ClueStyle
) -> list[Drawing]:
    """A picture and a lesson for each idea."""
    blocks = [layout.paragraph(picture_key(), CAPTION), *_idea_sections(layout, keys, examples, clues)]
    return layout.flow(blocks, _("Ideas that help")) if keys else []


def _effort(puzzle: Puzzle, panels: Sequence[Panel]) -> tuple[int, ...]:
    """Least for an example that can be solved, needs few rules, and fills one page."""
    length = _BEST_LENGTHS.index(len(panels)) if len(panels) in _BEST_LENGTHS else 6 + abs(len(panels) - 6)
    twists = len(puzzle.kind.rules_of(puzzle)) if puzzle.difficulty == "easy" else 0
    return puzzle.unsolvable, twists, length, sum(len(panel.step.clues) for panel in panels)


def example_pages(layout: PageLayout, examples: Explained, clues: ClueStyle) -> list[Drawing]:
    """An easy example of each game that is solved step by step, and one of look-ahead if the book needs it."""
    easy = dict.fromkeys(
        (one.kind, "easy") for one in examples if one.kind.is_deduced and one.difficulty == "easy"
    )
    medium = [(one.kind, "medium") for one in examples if one.kind.is_deduced and one.difficulty == "medium"]
    pages = []
    for game, grade in (*easy, *medium[:1]):
        fitting = [one for one in examples if (one.kind, one.difficulty) == (game, grade)]
        puzzle = min(fitting, key=lambda one: _effort(one, examples[one]))
        heading, words = map(_, _OPENINGS[grade])
        blocks = [layout.paragraph(words), *panel_blocks(puzzle, examples[puzzle], clues, layout)]
        pages += layout.flow(blocks, heading, _(game.title))
    return pages
