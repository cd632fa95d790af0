"""Two pages that need no puzzle: the paper's opening exercise, and the teacher's note on sharing a board."""

import math
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from tatami_maker.book.lessons import RAY, section
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, SUBHEAD, TEXT, PageLayout
from tatami_maker.drawing.theme import HAIRLINE, PENCIL, SOFT
from tatami_maker.grid import Grid, features, is_covering
from tatami_maker.language import N_, _
from tatami_maker.pictures.boards import INDEX, board_picture, numbered
from tatami_maker.pictures.captions import translation_note
from tatami_maker.pictures.puzzles import fitting_unit
from tatami_maker.pictures.steps import draw_clash, draw_ray
from tatami_maker.puzzles import Puzzle, explain
from tatami_maker.puzzles.ideas import IDEAS

FINISH: Grid = (
    ".............",
    "o............",
    "o....<>....^^",
    "......o....vv",
    ".<>..........",
    ".o...........",
)
"""Like Figure 2a of the paper: a vee, a vortex, a bidimer and a loner, which force the whole covering."""
CROSSING: Grid = ("..^...^..", "<>v...v<>", ".........", ".........", ".........")
"""Like its Figure 2c: two rays that would have to cross."""

_GROUP = 4
_PLAY_MINUTES = 35
_TURNS = (5, 10)  # Minutes. A shorter turn is all changing places.
_USUAL_CLASS = 28  # For sheets that are to be photocopied.
_MOST_LISTED = 9


class _Task(NamedTuple):
    board: Grid
    question: str
    answer: str


_TASKS = (
    _Task(
        RAY[0],
        N_(
            "Look at the point under the two dark dominoes. Draw the domino that must come next, and the next."
        ),
        N_("The dominoes make a staircase, called a ray."),
    ),
    _Task(
        CROSSING,
        N_("Can this covering be finished? Follow both rays, and say what happens."),
        N_("It cannot be finished. The two rays run into each other, and rays cannot cross."),
    ),
    _Task(
        FINISH,
        N_("Finish this covering. Every tile is forced. Then find the rays, and colour them."),
        N_(
            "There is one way to finish it. The blue staircases follow the rays, which start at a vee, a loner, a "
            "vortex and a bidimer."
        ),
    ),
)


def _exercise_picture(board: Grid, unit: float, answered: bool) -> Drawing:
    """The board, and if `answered` every step that needs no choice."""
    steps = explain(Puzzle("consultant", board)) if answered else []
    steps = list(takewhile(lambda step: IDEAS[step.idea].grade, steps))
    forced = steps[-1].grid if steps else board
    picture, rays = board_picture(board, unit, forced, PENCIL), [ray for step in steps for ray in step.rays]
    if is_covering(forced):
        rays = [ray for feature in features(forced) for ray in feature.rays]
    for ray in rays:
        draw_ray(picture, ray, unit)
    if steps and steps[-1].clash:
        draw_clash(picture, steps[-1].clash, unit)
    return numbered(picture, (len(board), len(board[0])), unit)


def exercise(layout: PageLayout, height: float, *, answered: bool = False) -> Drawing:
    """Two small tasks side by side over a large one, within `height`."""
    left = layout.text_width * 0.42 - GUTTER
    widths = (left, layout.text_width - left - GUTTER, layout.text_width)
    texts = [_(task.answer if answered else task.question) for task in _TASKS]
    depths = [
        len(TEXT.wrap(text, width - 5)) * TEXT.leading + 1 for text, width in zip(texts, widths, strict=True)
    ]
    upper = max(depths[:2])
    room = height - upper - depths[2] - GUTTER - INDEX
    unit = fitting_unit((len(CROSSING[0]), len(CROSSING) + len(FINISH)), widths[1], room, 12)
    lower = upper + INDEX + len(CROSSING) * unit + GUTTER
    places = ((0, 0, upper), (left + GUTTER, 0, upper), (0, lower, lower + depths[2]))
    block = Drawing(layout.text_width, lower + depths[2] + INDEX + len(FINISH) * unit)
    for index, (x, y, under) in enumerate(places):
        block.text(x, y + 0.95 * TEXT.size, str(index + 1), replace(SUBHEAD, size=4.4))
        block.paragraph(x + 5, y, widths[index] - 5, texts[index], TEXT)
        block.place(_exercise_picture(_TASKS[index].board, unit, answered), x, under)
    return block


def _turns(pupils: int) -> tuple[int, int]:
    """How many groups there are, and the minutes that each has at the board."""
    groups = math.ceil(pupils / _GROUP)
    return groups, min(_TURNS[1], max(_TURNS[0], _PLAY_MINUTES // groups))


def _rota_words(pupils: int) -> str:
    groups, minutes = _turns(pupils)
    words = _(
        "For {pupils} pupils, make {groups} groups of up to four. Each has {minutes} minutes at the board, "
        "{total} in all, while the others use their sheets."
    )
    return words.format(pupils=pupils, groups=groups, minutes=minutes, total=groups * minutes)


def _rota(pupils: int, width: float) -> Drawing:
    """A table of turns, to fill in."""
    groups, minutes = _turns(pupils)
    table, font = Drawing(width, 0), replace(CAPTION, face="semibold", colour=SOFT)
    lines = [(_("Group"), _("Minutes"), _("Names"), _("Puzzle"))]
    lines += [
        (str(n + 1), f"{n * minutes}–{(n + 1) * minutes}", "", "") for n in range(min(groups, _MOST_LISTED))
    ]
    for line in lines:
        table.height += 6.5
        for share, words in zip((0, 0.12, 0.26, 0.82), line, strict=True):
            table.text(share * width, table.height - 1.6, words, font)
        table.line([(0, table.height), (width, table.height)], HAIRLINE)
    return table


def teachers_note(layout: PageLayout, pupils: int) -> Drawing:
    """One page on running a lesson with a single board."""
    pupils = pupils if pupils > _GROUP else _USUAL_CLASS
    parts = {
        _("Before the lesson"): [
            _(
                "Print the sheets, and keep this key. Put the board on a flat table that a group can stand round. "
                "For the board's own puzzles, print the strips and cards that came with the kit."
            )
        ],
        _("Start together"): [
            _(
                "Let one pupil lay three small tiles round a point, and another try a fourth. It will not lie "
                "flat. Ask the class to put the rule into words. Then lay a sideways domino against an upright "
                "one, and ask what must come next: that is a ray."
            )
        ],
        _("Share the board"): [
            _rota_words(pupils),
            _(
                "Give everyone a job: one reads the clues, one lays the tiles, one watches for a raised corner, "
                "and one copies the result. The board checks the rule, but not the clues."
            ),
        ],
        _("When someone is stuck"): [
            _(
                "Ask, and do not tell. Is there a point that already has two corners? Which row or column has "
                "the fewest tiles in its clue? What can go along the edge? Pupils who finish early can play Noku "
                "in pairs, or draw a covering and write its clues for a friend."
            )
        ],
        _("Finish together"): [
            _(
                "Compare solutions. Where do the small tiles lie? Where does each ray start and end? Could you "
                "rebuild a covering from the tiles at its edge alone? On a rectangle you always can."
            )
        ],
        _("Safety"): [
            _(
                "The board holds small balls, which are a choking hazard. Keep it away from children under three, "
                "and stop using it if a lid comes loose."
            )
        ],
    }
    page, y = layout.page(_("Sharing one board"), _("For the teacher"))
    column = Drawing(layout.text_width, 0)
    for heading, paragraphs in parts.items():
        column.append(section(layout, heading, paragraphs), gap=3.5)
    column.append(_rota(pupils, layout.text_width), gap=2)
    column.height = column.paragraph(0, column.height, layout.text_width, translation_note(), CAPTION)
    page.place(column, layout.left, y, min(1.0, (layout.bottom - y) / column.height))
    return page
