"""The faces and backs of the deck's cards."""

from collections.abc import Sequence
from itertools import groupby

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.model import Anchor
from tatami_maker.drawing.theme import INK, SOFT, WHITE
from tatami_maker.fabrication.contents import Contents
from tatami_maker.grid.board import Grid, TileSet, cells, rectangle, tile_set, tiles
from tatami_maker.language import _, ngettext
from tatami_maker.overlay.deck import art
from tatami_maker.overlay.deck.answers import answer_page_numbers
from tatami_maker.overlay.deck.art import INDIGO
from tatami_maker.overlay.deck.course import LEVELS, Challenge, Level
from tatami_maker.overlay.deck.lessons import LESSONS, Example, Lesson
from tatami_maker.pictures.captions import GRADES, size_name, translation_note
from tatami_maker.pictures.clues import ClueLayout, draw_count
from tatami_maker.pictures.coverings import tint
from tatami_maker.pictures.puzzles import board_origin, extent, fitting_unit, with_clues
from tatami_maker.puzzles import Puzzle, projections

CARD = (96.0, 86.0)
"""Six fit a page of A4 or of Letter."""

_EDGE = 3.0  # White round each card, which hides a cut or a back that is a little off.
_RIGHT, _BOTTOM = CARD[0] - _EDGE, CARD[1] - _EDGE
_WIDTH, _HEIGHT = _RIGHT - _EDGE, _BOTTOM - _EDGE
_MIDDLE = CARD[0] / 2
_CORNER = 4.0
_BAR = 20.0  # The width of a challenge's side bar.
_TEXT = Font(3.4, "regular", INK)
_SMALL = Font(2.8, "semibold", SOFT)
_TITLE = Font(5.4, "bold", INK)


def _framed(colour: str) -> Drawing:
    card = Drawing(*CARD)
    card.box(_EDGE, _EDGE, _WIDTH, _HEIGHT, Style(stroke=colour, width=0.8), _CORNER)
    return card


def _line(
    card: Drawing, x: float, y: float, room: float, text: str, font: Font, anchor: Anchor = "start"
) -> None:
    """One line with its middle at height `y`, smaller if it is longer than `room`."""
    card.label(x, y, text, font.scaled(min(1.0, room / max(room, font.width(text)))), anchor)


def _words(
    lines: Sequence[str], width: float, height: float, font: Font = _TEXT, anchor: Anchor = "start"
) -> Drawing:
    """Short paragraphs, in smaller type if a translation needs more than `height`."""
    block = Drawing(width, -0.3 * font.size)
    for line in lines:
        block.height = block.paragraph(0, block.height + 0.3 * font.size, width, line, font, anchor)
    return block if block.height <= height else _words(lines, width, height, font.scaled(0.96), anchor)


def _centred(card: Drawing, picture: Drawing, left: float, top: float, width: float, height: float) -> None:
    card.place(picture, left + (width - picture.width) / 2, top + (height - picture.height) / 2)


def _draw_pips(card: Drawing, level: Level, x: float, y: float) -> None:
    for other in LEVELS:
        style = Style(level.colour if other <= level else WHITE, level.colour, 0.3)
        card.circle(x + (other.number - 3) * 2.9, y, 1.0, style)


def _tile_counts(counts: TileSet, unit: float) -> Drawing:
    """A set of tiles, each kind with its number on it."""
    block = Drawing(2.2 * unit, 3.2 * unit)
    draw_count(block, "horizontal", 0.1 * unit, 0, unit, counts.horizontal)
    draw_count(block, "vertical", 0, 1.2 * unit, unit, counts.vertical)
    draw_count(block, "monomino", 1.2 * unit, 1.7 * unit, unit, counts.monominoes)
    return block


def _draw_side_bar(card: Drawing, level: Level, heading: str) -> None:
    x = _EDGE + _BAR / 2
    for height, colour in ((_HEIGHT, tint(level.colour, 0.12)), (14, level.colour)):
        card.box(_EDGE, _EDGE, _BAR, height, Style(fill=colour), _CORNER)
        card.box(x, _EDGE, _BAR / 2, height, Style(fill=colour))
    card.box(_EDGE, _EDGE + 7, _BAR, 7, Style(fill=level.colour))
    card.label(x, _EDGE + 7, heading, Font(11.5, "bold", WHITE))
    art.draw_animal(card, level, x, 27.5, 15.5)
    _line(card, x, 38.6, _BAR - 3, _(level.name).upper(), Font(3.7, "bold", level.colour), "middle")
    _draw_pips(card, level, x, 42.8)


def _draw_parts(card: Drawing, puzzle: Puzzle, kit: Contents) -> None:
    """At the foot of the side bar: the tiles to use, and what to put on the board first."""
    y, left, font = _BOTTOM - 4.8, _EDGE + 1.3, Font(2.7, "semibold", INK)

    def caption(words: str) -> None:
        lines = words.split(" ", 1) if font.width(words) > _BAR - 6.4 else [words]
        for index, line in enumerate(lines):
            _line(card, left + 4.8, y + (index - (len(lines) - 1) / 2) * font.size, _BAR - 6.4, line, font)

    if given := len(tiles(puzzle.board)):
        art.draw_mat(card, "monomino", left, y - 2.2, 4.4, given=True)
        caption(ngettext("{count} given", "{count} given", given).format(count=given))
        y -= 6.2
    if blanks := "".join(puzzle.board).count("#"):
        art.draw_blank(card, left, y - 2.2, 4.4)
        words = ngettext("{count} blank", "{count} blanks", blanks)
        if not kit.has("blank", 1):
            words = ngettext("{count} empty", "{count} empty", blanks)
        caption(words.format(count=blanks))
        y -= 6.2
    if puzzle.tiles:
        counts = TileSet(
            *(total - laid for total, laid in zip(puzzle.tiles, tile_set(puzzle.board), strict=True))
        )
        _centred(card, _tile_counts(counts, min(7.0, (y - 44) / 3.2)), _EDGE, 46, _BAR, y - 44)


def _place_to_play(board: Grid, kit: Contents) -> str:
    """Where a puzzle goes on the kit's board. Empty if it fills it."""
    size = len(board), len(board[0])
    squares, available = set(cells(rectangle(*size))), set(cells(kit.board or rectangle(*size)))
    if squares == available:
        return ""
    words = _("{size}, top left") if squares < available else _("{size}, where it fits")
    return words.format(size=size_name(size))


def _picture(puzzle: Puzzle, colour: str, unit: float, laid: Grid | None = None) -> Drawing:
    layout = ClueLayout("numbers", unit, tint=tint(colour, 0.12))
    return with_clues(art.board_art(puzzle.board, unit, colour, laid), puzzle, layout)


def _task(challenge: Challenge) -> str:
    puzzle = challenge.puzzle
    if challenge.is_practice:
        return _("Cover the rest of the board.")
    if puzzle.tiles:
        return _("Cover the rest with exactly the tiles on the left. Do not turn them.")
    if not all(puzzle.rows + puzzle.columns):
        return _("Match every clue. The ? ones are secret.")
    return _(LESSONS[puzzle.game].lines[0]) if puzzle.rows else puzzle.kind.task_of(puzzle)


def _draw_foot(
    card: Drawing, challenge: Challenge, kit: Contents, total: int, left: float, width: float
) -> None:
    """The grade and the pages of the answers. Where to play stands out, if that is not the whole board."""
    puzzle, (hint, solution) = challenge.puzzle, answer_page_numbers(challenge.number, total)
    place, font = _place_to_play(puzzle.board, kit), Font(2.5, "regular", SOFT)
    if place:
        bold = Font(2.8, "bold", challenge.level.colour)
        card.label(left, _BOTTOM - 2.9, place, bold, "start")
        left, width = left + bold.width(place) + 1.5, width - bold.width(place) - 0.5
    pages = _("Hint: page {hint} · Solution: page {solution}").format(hint=hint, solution=solution)
    words = f"{_(GRADES[puzzle.difficulty or 'easy'])} · {pages}"
    _line(
        card,
        left + width / 2,
        _BOTTOM - 2.9,
        width,
        words if font.width(words) <= width else pages,
        font,
        "middle",
    )


def challenge_card(challenge: Challenge, kit: Contents, total: int) -> Drawing:
    """The face of a challenge in a deck of `total`: a board to set up, beside a bar in its level's colour."""
    puzzle, level = challenge.puzzle, challenge.level
    topic = challenge.lessons[-1] if challenge.is_practice else LESSONS[puzzle.game]
    title = _(topic.title)
    card, left, width = Drawing(*CARD), _EDGE + _BAR + 2.5, _WIDTH - _BAR - 5
    _draw_side_bar(card, level, str(challenge.number))
    _draw_parts(card, puzzle, kit)
    card.place(_framed(level.colour))
    under = _words([_task(challenge)], width, 8.2, _TEXT.scaled(0.94), "middle")
    bottom = _BOTTOM - 4.8 - under.height
    card.place(under, left, bottom)
    top = _EDGE + 2.4 if puzzle.rows else 13.6
    room = bottom - top - (0 if puzzle.rows else 1.8)
    unit = fitting_unit(extent(puzzle, "numbers"), width + 1.5, room, 12)
    picture = _picture(puzzle, level.colour, unit)
    x = left + (width - picture.width) / 2 + (0.4 if puzzle.rows else -1.5)
    y = top + (room - picture.height) / 2
    card.place(picture, x, y)
    if puzzle.rows:  # The title goes in the corner between the clues, to leave the board more height.
        across, down = board_origin(puzzle, "numbers", unit)
        across += x - left + 1
        art.draw_icon(card, topic.key, level.colour, left - 1.5 + across / 2, y + 0.3 * down, 0.46 * down)
        _line(card, left - 1.5 + across / 2, y + 0.74 * down, across - 1, title, _TITLE, "middle")
    else:
        art.draw_icon(card, topic.key, level.colour, left + 3.6, 9.0, 7.2)
        _line(card, left + 9, 9.0, width - 9, title, _TITLE)
    _draw_foot(card, challenge, kit, total, left, width)
    return card


def _headed(key: str, title: str) -> Drawing:
    """A card with a title on a dark band, which tells it from a challenge."""
    card = _framed(INDIGO)
    card.box(_EDGE, _EDGE, _WIDTH, 11, Style(fill=INDIGO), _CORNER)
    card.box(_EDGE, _EDGE + 6, _WIDTH, 5, Style(fill=INDIGO))
    card.circle(_EDGE + 9, _EDGE + 7.2, 6.2, Style(WHITE, INDIGO, 0.8))
    art.draw_icon(card, key, INDIGO, _EDGE + 9, _EDGE + 7.2, 7.6)
    _line(card, _EDGE + 18, _EDGE + 5.5, _WIDTH - 21, title, Font(6.2, "bold", WHITE))
    return card


def _example(example: Example, side: float) -> Drawing:
    unit = min(side / len(example.board), 33 / len(example.board[0]))
    picture = art.board_art(example.board, unit, INDIGO, example.laid)
    if example.point:
        art.draw_ring(picture, example.point, unit)
    if example.is_right is not None:
        art.draw_verdict(picture, example.is_right, picture.width + 1, picture.height - 1)
    return picture


def lesson_card(lesson: Lesson, field: tuple[int, int]) -> Drawing:
    """A rule in pictures and words, and something to try if a board of size `field` has room."""
    card, left, width = _headed(lesson.key, _(lesson.title)), _EDGE + 4, _WIDTH - 8
    lines, first = [_(line) for line in lesson.lines], lesson.examples[0]
    if lesson.key == "tomoku" and first.laid:
        puzzle = Puzzle(lesson.key, first.board, *projections(first.laid))
        _centred(card, _picture(puzzle, INDIGO, 6.8, first.laid), left - 1, 18, 46, 49)
        _centred(card, _words(lines, width - 46, 49), left + 47, 17, width - 46, 49)
    else:
        words = _words(lines, width, 19, _TEXT.scaled(1.3 if lesson.key == "rule" else 1), "middle")
        card.place(words, left, 66.5 - words.height)
        side = min(30.0, 44 - words.height)
        pictures = [_example(example, side) for example in lesson.examples]
        if lesson.key == "oku" and first.laid:
            pictures.insert(0, _tile_counts(tile_set(first.laid), side / 3.4))
        for index, picture in enumerate(pictures):
            _centred(card, picture, _MIDDLE - 39 + 39 * index, 18, 39, 47 - words.height)
    if len(first.board) > field[0] or len(first.board[0]) > field[1]:
        return card
    card.box(left - 1.5, 68.5, width + 3, 12, Style(fill=tint(LEVELS[0].colour, 0.14)), 2.5)
    art.draw_animal(card, LEVELS[0], left + 4.6, 74.5, 9.6)
    _line(card, left + 17.5, 74.5, 13, _("Try it!"), Font(4, "bold", LEVELS[0].colour), "middle")
    _centred(
        card,
        _words([_(lesson.exercise)], width - 26, 11.4, _TEXT.scaled(0.9)),
        left + 25.5,
        68.3,
        width - 25,
        12,
    )
    return card


def duel_card(boards: Sequence[Grid], kit: Contents) -> Drawing:
    """Boards on which two play Noku from the start."""
    card, room = _headed("noku", _("Noku for two")), 80 / len(boards)
    for index, board in enumerate(boards):
        _centred(card, _example(Example(board), 33), _MIDDLE - 40 + room * index, 19, room, 35)
    lines = [
        _("Set up one of these boards.")
        + (f" ({place})" if (place := _place_to_play(boards[0], kit)) else ""),
        _(LESSONS["noku"].lines[0]),
        _("Take turns to start, too."),
    ]
    _centred(card, _words(lines, _WIDTH - 8, 25, anchor="middle"), _EDGE + 4, 56, _WIDTH - 8, 25)
    return card


def cover_card(deck: Sequence[Challenge], field: tuple[int, int]) -> Drawing:
    """The top of the deck."""
    card = Drawing(*CARD)
    art.draw_mats(card, _EDGE + 0.9, _EDGE + 0.8, (8, 9), 9.8, LEVELS[2].colour)
    card.place(_framed(INDIGO))
    card.box(_EDGE + 5, 11, _WIDTH - 10, 35, Style(WHITE, INDIGO, 0.5), _CORNER)
    art.draw_logo(card, _MIDDLE, 22.5, 11.2)
    _line(card, _MIDDLE, 34.6, 74, _("Never let four tiles meet!"), Font(5.4, "bold", INDIGO), "middle")
    words = ngettext(
        "{count} challenge for a {size} board", "{count} challenges for a {size} board", len(deck)
    )
    _line(card, _MIDDLE, 41, 74, words.format(count=len(deck), size=size_name(field)), _TEXT, "middle")
    for level in LEVELS:
        x, y = _MIDDLE + (level.number - 3) * 16.8, 68 - 2.6 * level.number
        card.circle(x, y, 7.9, Style(WHITE, level.colour, 0.6))
        art.draw_animal(card, level, x, y, 11.6)
        _line(card, x, y + 11, 16, _(level.name).upper(), Font(3.2, "bold", INK), "middle")
    _line(card, _RIGHT - 3, _BOTTOM - 2.8, 64, translation_note(), Font(2.4, "regular", SOFT), "end")
    return card


def start_card(kit: Contents) -> Drawing:
    """How to set a challenge up, and where to find help."""
    card = _headed("", _("How to play"))
    blank = (
        _("Put a blank on each striped square.")
        if kit.has("blank", 1)
        else _("Leave each striped square empty.")
    )
    given = _("Lay a tile on each dark shape, and leave it there.")
    if kit.count("domino", given=True):
        given += " " + _("Use the marked tiles first.")
    steps = (
        _("Take the cards in order. Those with a dark top teach you as you go."),
        blank + " " + _("It does not count as a tile."),
        given,
        _("Do what the card says, with small tiles and with dominoes, sideways or upright."),
        _("Stuck? The foot of the card says which page of the answers has a hint."),
    )
    for index, step in enumerate(steps):
        _centred(card, _words([step], _WIDTH - 22, 12), _EDGE + 19, 18.5 + 12.4 * index, _WIDTH - 22, 12)
    x = _EDGE + 9
    card.box(x - 4.4, 20.7, 8.8, 8, Style(fill=LEVELS[0].colour), 1.6)
    card.label(x, 24.7, "1", Font(6.5, "bold", WHITE))
    art.draw_blank(card, x - 4, 33, 8)
    art.draw_mat(card, "horizontal", x - 6, 46.4, 6, given=True)
    art.draw_icon(card, "oku", LEVELS[1].colour, x, 61.8, 11)
    art.draw_animal(card, LEVELS[3], x, 74.2, 10.5)
    return card


def progress_card(deck: Sequence[Challenge]) -> Drawing:
    """Each level's numbers, to colour in."""
    card = _headed("", _("Colour in what you solve"))
    for level, group in groupby(deck, lambda challenge: challenge.level):
        numbers, y = [challenge.number for challenge in group], 11.8 + 12.8 * level.number
        art.draw_animal(card, level, _EDGE + 9, y, 11)
        _line(card, _EDGE + 17.5, y - 3.3, 40, _(level.name).upper(), Font(3.4, "bold", level.colour))
        step = min(5.8, (_WIDTH - 20) / len(numbers))
        for index, number in enumerate(numbers):
            x = _EDGE + 17 + (index + 0.5) * step
            card.circle(x, y + 1.8, 0.45 * step, Style(stroke=level.colour, width=0.35))
            _line(card, x, y + 1.8, 0.7 * step, str(number), _SMALL, "middle")
    return card


def card_back(level: Level | None, game: str = "") -> Drawing:
    """A level's back with the rules of a game, or the plain back of the other cards."""
    colour = level.colour if level else INDIGO
    card, panel = Drawing(*CARD), Style(WHITE, colour, 0.5)
    art.draw_mats(card, _EDGE + 0.2, _EDGE + 1.6, (6, 7), 12.8, colour)
    if level is None:
        card.circle(_MIDDLE, 35, 19, panel)
        art.draw_icon(card, "", colour, _MIDDLE, 35, 24)
        art.draw_logo(card, _MIDDLE, 66, 9)
        return card
    card.circle(_MIDDLE, 22.5, 15, panel)
    art.draw_animal(card, level, _MIDDLE, 22.5, 22)
    card.box(_EDGE + 4, 41, _WIDTH - 8, 38, panel, _CORNER)
    _line(card, _MIDDLE, 46, 70, _(LESSONS[game].title), Font(4.6, "bold", colour), "middle")
    lines = [" ".join(map(_, LESSONS[game].lines)), _(LESSONS["rule"].lines[0])]
    _centred(card, _words(lines, _WIDTH - 16, 28, anchor="middle"), _EDGE + 8, 49, _WIDTH - 16, 28)
    return card
