"""The pages that teach: the rule, each game, the shorthand, and every idea that an explanation uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, SUBHEAD, TEXT, PageLayout
from tatami_maker.drawing.theme import PENCIL, SOFT
from tatami_maker.grid import Grid, place, region, tiles
from tatami_maker.language import N_, _
from tatami_maker.pictures.boards import INDEX, board_picture, draw_shorthand, rule_picture
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, fitting_unit, puzzle_picture
from tatami_maker.pictures.steps import panel_picture, picture_key, step_panels
from tatami_maker.puzzles import DIFFICULTIES, Game, Puzzle, projections
from tatami_maker.puzzles.examples import example
from tatami_maker.puzzles.games import THE_RULE
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.words import capital

RAY: tuple[Grid, Grid] = (("..^..", "<>v..", ".....", "....."), ("..^..", "<>v^.", ".<>v^", "..<>v"))
"""Two dominoes, and the ray that they force."""
EXAMPLE: Grid = ("o<>^", "<>^v", "^ov^", "v<>v")
"""A covering to illustrate the shorthand with."""

TILES = N_("A small tile covers one square. A domino covers two squares, and lies sideways or upright.")
SHORTHAND = N_(
    "You need not draw whole tiles. Put a dot in a square for a small tile, and join the middles of two "
    "squares with a dash for a domino."
)

_UNIT = 7.5
_UNDER = replace(CAPTION, colour=SOFT)


def figure_pair(pictures: Sequence[Drawing], captions: Sequence[str], width: float) -> Drawing:
    """Two pictures, each in its half of `width` and over its caption."""
    half, top = (width - GUTTER / 2) / 2, max(picture.height for picture in pictures) + 0.5
    pair = Drawing(width, 0)
    for x, picture, caption in zip((0, width - half), pictures, captions, strict=True):
        pair.place(picture, x, 0)
        pair.height = max(pair.height, pair.paragraph(x, top, half, caption, _UNDER))
    return pair


def game_figure(game: Game, clues: ClueStyle, width: float) -> Drawing | None:
    """A small puzzle beside its solution, for a game that has solutions to deduce."""
    if not game.is_deduced:
        return None
    board = place(region(game.example), tiles(game.example)[3:7:3] if game.gives_tiles else ())
    puzzle = Puzzle(game.name, board, *(projections(game.example) if game.has_clues else ()))
    unit = fitting_unit(extent(puzzle, clues), (width - GUTTER / 2) / 2, width, _UNIT)
    pictures = [puzzle_picture(puzzle, clues, shown, unit) for shown in (None, game.example)]
    return figure_pair(pictures, (_("A puzzle"), _("A solution")), width)


def shorthand_figure(width: float, unit: float = _UNIT) -> Drawing:
    """One covering drawn both ways."""
    pencilled = board_picture(region(EXAMPLE), unit, lines=PENCIL)
    draw_shorthand(pencilled, tiles(EXAMPLE), unit)
    pictures = board_picture(region(EXAMPLE), unit, EXAMPLE), pencilled
    return figure_pair(pictures, (_("In tiles"), _("In dots and dashes")), width)


def section(
    layout: PageLayout,
    heading: str,
    paragraphs: Sequence[str],
    figure: Drawing | None = None,
    remark: str = "",
) -> Drawing:
    """A heading over some text, with a figure at the right and a `remark` on it under the text."""
    block = Drawing(layout.text_width, 0)
    width = layout.text_width - (figure.width + GUTTER * 0.75 if figure else 0)
    y = block.paragraph(0, -1.5, width, heading, SUBHEAD) + 0.5
    for paragraph in paragraphs:
        y = block.paragraph(0, y, width, paragraph, TEXT) + 1.6
    if remark:
        y = block.paragraph(0, y, width, _("In the picture: {sentence}").format(sentence=remark), _UNDER)
    if figure:
        block.place(figure, layout.text_width - figure.width, 1)
    block.height = max(y, 1 + figure.height if figure else 0)
    return block


def rule_pages(layout: PageLayout, games: Sequence[Game], clues: ClueStyle) -> list[Drawing]:
    """The rule, the games that the book has, and the shorthand."""
    width = layout.text_width / 2
    origin = _("The one rule comes from the way that straw tatami mats are laid in Japan.")
    rule = [_("Cover the board with tiles, leaving no gaps.") + " " + _(TILES), f"{origin} {_(THE_RULE)}"]
    sections = [section(layout, _("The tatami rule"), rule, rule_picture(min(11.5, width / 7.2), _UNDER))]
    sections += [
        section(layout, _(game.title), [_(words) for words in game.rules], game_figure(game, clues, width))
        for game in games
    ]
    check = _(
        "To check the rule, look at any point where four squares meet: a dash must pass right beside it."
    )
    sections.append(section(layout, _("Dots and dashes"), [_(SHORTHAND), check], shorthand_figure(width)))
    if any(game.is_deduced for game in games):
        grades = _(
            "An easy puzzle, with one dot, needs only counting and forced tiles. In a medium one you must "
            "sometimes try a tile and look a few steps ahead. A hard one, with three dots, needs a long look. "
            "None needs luck."
        )
        sections.append(section(layout, _("Three grades"), [grades]))
    return layout.flow(sections, _("How to play"))


def ideas_taught(puzzles: Sequence[Puzzle]) -> list[str]:
    """The ideas that the explanations of these puzzles may use."""
    solved = [puzzle for puzzle in puzzles if puzzle.kind.players == 1]
    if not solved:
        return []
    hardest = max(
        DIFFICULTIES.index(p.difficulty if p.kind.is_deduced and p.difficulty else "hard") for p in solved
    )
    counts = any(puzzle.kind.has_clues or puzzle.tiles for puzzle in solved)
    return [
        key
        for key, idea in IDEAS.items()
        if idea.grade and DIFFICULTIES.index(idea.grade) <= hardest and (counts or not idea.needs_clues)
    ]


def _idea_sections(layout: PageLayout, keys: Sequence[str], clues: ClueStyle) -> Iterator[Drawing]:
    for key in keys:
        puzzle, before, step = example(key)
        width = layout.text_width * 0.36
        unit = fitting_unit(extent(puzzle, clues), width, 44 + INDEX, 6.5)
        panel = step_panels(before, step, "")[0]
        picture = panel_picture(puzzle, panel, clues, unit)
        picture.width = width
        yield section(layout, capital(_(IDEAS[key].name)), [_(IDEAS[key].lesson)], picture, panel.words)


def idea_pages(layout: PageLayout, puzzles: Sequence[Puzzle], clues: ClueStyle) -> list[Drawing]:
    """A lesson and a picture for each idea."""
    if not (keys := ideas_taught(puzzles)):
        return []
    return layout.flow(
        [layout.paragraph(picture_key()), *_idea_sections(layout, keys, clues)], _("Ideas that help")
    )
