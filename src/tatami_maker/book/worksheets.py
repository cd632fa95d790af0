"""Worksheets: one page for each pupil, and a key for the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from tatami_maker.book.binding import solved
from tatami_maker.book.classroom import exercise, teachers_note
from tatami_maker.book.lessons import SHORTHAND, TILES, game_figure, shorthand_figure
from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.fonts import check_text, tidy
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, NOTE, SUBHEAD, TEXT, PageLayout
from tatami_maker.drawing.paper import Size, page_size
from tatami_maker.drawing.printout import Printout, beside
from tatami_maker.drawing.theme import SOFT
from tatami_maker.errors import InputError, LimitError
from tatami_maker.language import _
from tatami_maker.pictures.boards import rule_picture
from tatami_maker.pictures.captions import (
    check_script,
    exact_needs,
    is_open_game,
    players_id,
    subtitle,
    task,
    title,
    translation_note,
)
from tatami_maker.pictures.clues import ClueStyle, paper_clues
from tatami_maker.pictures.keys import answer_blocks
from tatami_maker.pictures.puzzles import extent, fitting_unit, puzzle_picture, tile_list
from tatami_maker.puzzles import Game, Puzzle
from tatami_maker.puzzles.games import THE_RULE
from tatami_maker.puzzles.validate import Solution, best_moves
from tatami_maker.support.progress import Progress, Status, silent

MAX_PUPILS = 200
KEY = "key"

_LARGEST_SQUARE = 17.0
_GAME_SQUARES = (8.0, 12.0)  # The least and the most, on the boards of a blank sheet for two.
_MOST_ANALYSED = 25  # Squares of a board for two whose key says who wins; a larger one takes too long.
_WRITING_LINE = Style(stroke=SOFT, width=0.2)


@dataclass(frozen=True)
class _Sheets:
    """What the pupils' pages share."""

    layout: PageLayout
    clues: ClueStyle
    title: str
    _openings: dict[Game | None, Drawing] = field(default_factory=dict)

    def _opening(self, game: Game | None) -> Drawing:
        """The rule and the game's own rules, beside their pictures."""
        if game not in self._openings:
            layout, width = self.layout, self.layout.text_width * 0.42
            block, y = Drawing(layout.text_width, 0), 0.0
            paragraphs = [(_(TILES), TEXT), (_(THE_RULE), replace(TEXT, face="bold"))]
            paragraphs += [(_(words), TEXT) for words in (*(game.rules if game else ()), SHORTHAND)]
            for words, font in paragraphs:
                y = block.paragraph(0, y, layout.text_width - width - GUTTER, words, font.scaled(0.95)) + 1.2
            rule = rule_picture(6.5, replace(CAPTION, colour=SOFT))
            example = game_figure(game, self.clues, width) if game and game.has_clues else None
            example = example or shorthand_figure(width, 4.5)
            block.place(rule, layout.text_width - width, 1)
            block.place(example, layout.text_width - width, rule.height + 4)
            block.height = max(y, rule.height + 4 + example.height)
            self._openings[game] = block
        return self._openings[game]

    def _start(
        self, heading: str, aside: str, game: Game | None, footer: str, *, for_two: bool = False
    ) -> tuple[Drawing, float]:
        """A page with its heading, the lines for names, and the rules; and the y under those."""
        layout = self.layout
        page, y = layout.page(self.title or heading, aside)
        labels = [_("Name"), _("Name") if for_two else _("Date")]
        split = layout.left + layout.text_width * (0.5 if for_two else 0.68)
        for label, start, end in zip(
            labels, (layout.left, split), (split - 5, layout.left + layout.text_width), strict=True
        ):
            page.text(start, y + 4, label, TEXT)
            page.line([(start + TEXT.width(label) + 2, y + 4.6), (end, y + 4.6)], _WRITING_LINE)
        opening = self._opening(game)
        scale = min(1.0, layout.text_height * 0.42 / opening.height)
        page.place(opening, layout.left, y + 9, scale)
        page.text(layout.left, layout.bottom + 6, footer, NOTE)
        page.text(layout.left + layout.text_width, layout.bottom + 6, translation_note(), NOTE, "end")
        return page, y + 9 + opening.height * scale + 4

    def _draw_puzzle(self, page: Drawing, y: float, puzzle: Puzzle) -> None:
        layout = self.layout
        y = page.paragraph(layout.left, y, layout.text_width, task(puzzle), replace(SUBHEAD, size=4.4)) + 1
        if not puzzle.kind.has_clues:
            listing = tile_list(exact_needs(puzzle), layout.text_width, TEXT)
            page.place(listing, layout.left, y)
            y += listing.height + 1
        unit = fitting_unit(extent(puzzle, self.clues), layout.text_width, layout.bottom - y, _LARGEST_SQUARE)
        drawn = min(unit, 11.0)  # Larger squares are enlarged whole, so that their clues grow with them.
        picture = puzzle_picture(puzzle, self.clues, unit=drawn)
        scale = min(unit / drawn, layout.text_width / picture.width, (layout.bottom - y) / picture.height)
        page.place(picture, layout.left + (layout.text_width - picture.width * scale) / 2, y, scale)

    def _draw_games(self, page: Drawing, y: float, puzzle: Puzzle) -> None:
        """As many blank boards as fit, each with a line for its winner."""
        layout, label = self.layout, _("Winner")
        y = page.paragraph(layout.left, y, layout.text_width, task(puzzle), replace(SUBHEAD, size=4.4)) + 2
        for across, down in ((3, 3), (2, 4), (2, 3), (3, 2), (2, 2), (1, 3), (2, 1), (1, 2), (1, 1)):
            width, height = layout.column(across), (layout.bottom - y) / down
            unit = fitting_unit(puzzle.size[::-1], width, height - 11, _GAME_SQUARES[1])
            if unit >= _GAME_SQUARES[0]:
                break
        board = puzzle_picture(puzzle, unit=unit)
        board.text(0, board.height + 6.5, label, CAPTION)
        line = board.height + 7
        board.line(
            [(CAPTION.width(label) + 2, line), (max(board.width, min(width, 45)), line)], _WRITING_LINE
        )
        for row, column in (divmod(index, across) for index in range(across * down)):
            page.place(board, layout.left + column * (width + GUTTER), y + row * height)

    def puzzle_page(self, puzzle: Puzzle, number: int | None) -> Drawing:
        """`number` is that of its answer in the key, if the sheets differ."""
        aside = subtitle(puzzle) if number is None else f"{subtitle(puzzle)} · {_sheet_name(number)}"
        if is_open_game(puzzle):
            page, y = self._start(title(puzzle), aside, puzzle.kind, "", for_two=True)
            self._draw_games(page, y, puzzle)
        else:
            page, y = self._start(title(puzzle), aside, puzzle.kind, players_id(puzzle))
            self._draw_puzzle(page, y, puzzle)
        return self.layout.finished(page, 0, "")

    def exercise_page(self) -> Drawing:
        """The paper's opening exercise."""
        page, y = self._start(_("Find the ray"), "", None, "")
        page.place(exercise(self.layout, self.layout.bottom - y), self.layout.left, y)
        return self.layout.finished(page, 0, "")


def _sheet_name(number: int) -> str:
    return _("Sheet {number}").format(number=number)


def _opening_moves(puzzle: Puzzle, timeout: float | None) -> Solution | None:
    """The first moves that win on a blank board, if it is small enough to tell."""
    if "".join(puzzle.board).count(".") > _MOST_ANALYSED:
        return None
    try:
        return best_moves(puzzle, timeout)
    except LimitError:
        return None


def worksheet_files(
    puzzles: Sequence[Puzzle],
    name: str = "worksheet.pdf",
    *,
    pupils: int | None = None,
    title: str = "",
    page: str | Size = "a4",
    clues: ClueStyle = "pictures",
    timeout: float | None = None,
    progress: Progress = silent,
) -> Printout:
    """A PDF with a page for each pupil, and `NAME-key.pdf` with the answers and the teacher's note.

    The pupils get the puzzles in turn; without `pupils`, one each. With no puzzles it is the opening exercise.
    """
    pupils = max(1, len(puzzles)) if pupils is None else pupils
    if not 1 <= pupils <= MAX_PUPILS:
        raise InputError(f"cannot make sheets for {pupils} pupils", f"use 1 to {MAX_PUPILS}", field="pupils")
    check_text(title, "bold", "heading")
    check_script()
    layout = PageLayout.for_paper(page_size(page))
    sheets, heading = _Sheets(layout, paper_clues(clues), tidy(title)), _("Key")
    if puzzles:
        answers = [
            (number, puzzle, solution or _opening_moves(puzzle, timeout))
            for number, puzzle, solution in solved(puzzles[:pupils], timeout, progress)
        ]
        pages = []
        for number, puzzle, _solution in answers:
            progress(Status("drawing", number - 1, len(answers)))
            pages.append(sheets.puzzle_page(puzzle, number if len(answers) > 1 else None))
        blocks = list(answer_blocks(answers, layout, timeout))
        if len(blocks) <= 2:
            blocks = [_enlarged(block, layout) for block in blocks]
    else:
        pages, blocks = [sheets.exercise_page()], [exercise(layout, layout.text_height, answered=True)]
    key = [*layout.flow(blocks, heading, _("For the teacher")), teachers_note(layout, pupils)]
    printout, called = Printout(), tidy(title) or _("Worksheets")
    printout.add_pdf(name, list(islice(cycle(pages), pupils)), called, progress=progress)
    key = [layout.finished(sheet, number, called[:60]) for number, sheet in enumerate(key, 1)]
    printout.add_pdf(beside(name, KEY), key, f"{called}: {heading}")
    return printout


def _enlarged(block: Drawing, layout: PageLayout) -> Drawing:
    scale = min(1.8, layout.text_width / block.width, layout.text_height / block.height)
    larger = Drawing(block.width * scale, block.height * scale)
    larger.place(block, scale=scale)
    return larger
