"""The pages of rules: the tatami rule, each game, the shorthand and the grades."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tatami_maker.drawing import Drawing
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, SUBHEAD, TEXT, PageLayout
from tatami_maker.drawing.theme import PENCIL, SOFT
from tatami_maker.grid import Grid, region, tiles
from tatami_maker.language import N_, _
from tatami_maker.pictures.boards import board_picture, draw_shorthand, rule_picture
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, fitting_unit, puzzle_picture
from tatami_maker.puzzles import THE_RULE, Game, Puzzle, solve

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


def solved_figure(puzzle: Puzzle, solution: Grid, clues: ClueStyle, width: float) -> Drawing:
    """A small puzzle beside its solution."""
    unit = fitting_unit(extent(puzzle, clues), (width - GUTTER / 2) / 2, width, _UNIT)
    pictures = [puzzle_picture(puzzle, clues, shown, unit) for shown in (None, solution)]
    return figure_pair(pictures, (_("A puzzle"), _("A solution")), width)


def rules_needed(puzzles: Iterable[Puzzle]) -> list[str]:
    """Every paragraph of rules that one of the puzzles needs, once."""
    return list(dict.fromkeys(rule for puzzle in puzzles for rule in puzzle.kind.rules_of(puzzle)))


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
    """A figure, and to its right a heading over some text and a `remark` on the figure."""
    block, x = Drawing(layout.text_width, 0), figure.width + GUTTER * 0.75 if figure else 0
    y = block.paragraph(x, -1.5, block.width - x, heading, SUBHEAD) + 0.5
    for paragraph in paragraphs:
        y = block.paragraph(x, y, block.width - x, paragraph, TEXT) + 1.6
    if remark:
        y = block.paragraph(
            x, y, block.width - x, _("In the picture: {sentence}").format(sentence=remark), _UNDER
        )
    if figure:
        block.place(figure)
    block.height = max(y, figure.height if figure else 0)
    return block


def _game_sections(
    layout: PageLayout, puzzles: Sequence[Puzzle], examples: Sequence[Puzzle], clues: ClueStyle
) -> Iterator[Drawing]:
    """The rules of one game, and then any that only some of its puzzles need."""
    game, width = puzzles[0].kind, layout.text_width / 2
    if not game.sample:
        yield section(layout, _(game.title), rules_needed(puzzles))
        return
    usual = game.rules_of(game.sample[0])
    yield section(layout, _(game.title), usual, solved_figure(*game.sample, clues, width))
    if more := [rule for rule in rules_needed(puzzles) if rule not in usual]:
        shown = max(examples, key=lambda one: len(set(more) & set(game.rules_of(one))), default=None)
        figure = solved_figure(shown, solve(shown).solutions[0], clues, width) if shown else None
        yield section(layout, _("Some puzzles add a twist"), more, figure)


def rule_pages(
    layout: PageLayout, by_game: Mapping[Game, Sequence[Puzzle]], examples: Sequence[Puzzle], clues: ClueStyle
) -> list[Drawing]:
    """The rule, the games that the book has, and the shorthand. `examples` are small puzzles for the figures."""
    width = layout.text_width / 2
    origin = _("The one rule comes from the way that straw tatami mats are laid in Japan.")
    rule = [_("Cover the board with tiles, leaving no gaps.") + " " + _(TILES), f"{origin} {_(THE_RULE)}"]
    figure = rule_picture(min(11.5, width / 7.2), _UNDER)
    figure.width = width
    sections = [section(layout, _("The tatami rule"), rule, figure)]
    for game, puzzles in by_game.items():
        solvable = [one for one in examples if one.kind is game and not one.unsolvable]
        sections += _game_sections(layout, puzzles, solvable, clues)
    check = _(
        "To check the rule, look at any point where four squares meet: a dash must pass right beside it."
    )
    sections.append(section(layout, _("Dots and dashes"), [_(SHORTHAND), check], shorthand_figure(width)))
    if any(game.is_deduced for game in by_game):
        grades = _(
            "An easy puzzle, with one dot, needs only counting and forced tiles. In a medium one you must "
            "sometimes try a tile and look a few steps ahead. A hard one, with three dots, needs a long look. "
            "None needs luck."
        )
        sections.append(section(layout, _("Three grades"), [grades]))
    return layout.flow(sections, _("How to play"))
