"""Worked examples: the explaining solver's steps, each with a picture."""

from collections.abc import Sequence
from typing import Any

from tatami_maker.book.selection import LOOK_AHEADS
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import PageLayout
from tatami_maker.language import N_, _, speaking
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.steps import Panel, panel_blocks, panels_of
from tatami_maker.puzzles import Game, Puzzle, explain, generate_batch
from tatami_maker.puzzles.puzzle import symmetry_key

_CANDIDATES = 4
_PANELS = 6  # Two rows of three.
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


def _effort(panels: Sequence[Panel]) -> int:
    """Least for an example that fills its page with short steps."""
    over, trials = len(panels) - _PANELS, [panel.trial for panel in panels if panel.trial]
    bare = 1000 if trials and not any(trial.tiles for trial in trials) else 0  # It would show nothing forced.
    return bare + (150 * over if over > 0 else -100 * over) + max(len(panel.words) for panel in panels)


def _choose(game: Game, grade: str, taken: set[tuple]) -> tuple[Puzzle, list[Panel]] | None:
    """Of a few small puzzles that the book does not have, the one that is easiest to follow."""
    options: dict[str, Any] = {
        "trim": "trim" in game.options,
        "look_aheads": LOOK_AHEADS,
        "allow_fewer": True,
    }
    candidates = [
        puzzle
        for size in (((4, 5), (4, 6), (5, 5)) if game.has_clues else ((5, 6), (6, 6)))
        for puzzle in generate_batch(game.name, size, _CANDIDATES, difficulty=grade, **options)
        if symmetry_key(puzzle) not in taken
    ]
    with speaking("en"):  # So that every language has the same example.
        best = min(candidates, key=lambda one: _effort(panels_of(one, explain(one))), default=None)
    return (best, panels_of(best, explain(best))) if best else None


def example_pages(layout: PageLayout, puzzles: Sequence[Puzzle], clues: ClueStyle) -> list[Drawing]:
    """An easy example of the book's main game and, if the book needs look-ahead, one of that."""
    deduced = [puzzle for puzzle in puzzles if puzzle.kind.is_deduced]
    if not deduced:
        return []
    game = max((puzzle.kind for puzzle in deduced), key=lambda game: (game.has_clues, game.gives_tiles))
    harder = any(puzzle.difficulty in ("medium", "hard") for puzzle in deduced)
    taken, pages = set(map(symmetry_key, puzzles)), []
    for grade in ("easy", "medium") if harder else ("easy",):
        if example := _choose(game, grade, taken):
            heading, words = map(_, _OPENINGS[grade])
            pages += layout.flow(
                [layout.paragraph(words), *panel_blocks(*example, clues, layout)], heading, _(game.title)
            )
    return pages
