"""Worksheets: one page for each pupil, and a key for the teacher."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, cycle, islice, repeat

from tatami_maker.book.binding import solved
from tatami_maker.book.blocks import PuzzleBlock, PuzzleGrid
from tatami_maker.book.classroom import exercise, teachers_note
from tatami_maker.book.lessons import SHORTHAND, TILES, rules_needed, shorthand_figure, solved_figure
from tatami_maker.book.selection import extra_puzzles
from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.fonts import check_text, tidy
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, NOTE, SUBHEAD, TEXT, PageLayout
from tatami_maker.drawing.paper import Size, page_size
from tatami_maker.drawing.printout import Printout, beside
from tatami_maker.drawing.theme import HAIRLINE, SOFT
from tatami_maker.errors import InputError, LimitError
from tatami_maker.language import _
from tatami_maker.pictures.boards import rule_picture
from tatami_maker.pictures.captions import subtitle, title, translation_note
from tatami_maker.pictures.clues import ClueStyle, paper_clues
from tatami_maker.pictures.keys import Answer, answer_blocks
from tatami_maker.pictures.puzzles import fitting_unit, puzzle_picture
from tatami_maker.puzzles import THE_RULE, Game, Puzzle
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent

MAX_PUPILS = 200
KEY = "key"

_RULES_SHARE = 0.36  # Of the page's width, for the rules in a column.
_AMPLE_SQUARE = 10.0
_TASK = replace(SUBHEAD, size=4.4)
_GAME_SQUARES = (8.0, 12.0)  # The least and the most, on the boards of a blank sheet for two.
_MOST_ANALYSED = 25  # Squares of a board for two whose key says who wins; a larger one takes too long.
_WRITING_LINE = Style(stroke=SOFT, width=0.2)


class _Task(PuzzleBlock):
    """A puzzle under what it asks, or under the invitation to try a second one."""

    def head(self, width: float) -> Drawing:
        head = Drawing(width, 0)
        head.height = head.paragraph(0, -1, width, self.label, _TASK) + 1.5
        return head

    def foot(self, width: float) -> Drawing:
        return Drawing(width, 1.5)


class _Sheets:
    """What the pupils' pages share."""

    def __init__(self, layout: PageLayout, clues: ClueStyle, title: str) -> None:
        self.layout, self.clues, self.title = layout, clues, title
        self._rules = cache(self._draw_rules)

    def _draw_rules(self, game: Game | None, rules: tuple[str, ...], *, in_column: bool) -> Drawing:
        """The rule and the game's own rules with their pictures: in a narrow column, or across the page."""
        whole = self.layout.text_width
        width = whole * (_RULES_SHARE if in_column else 0.42)
        rule = rule_picture(min(8.0 if in_column else 6.5, width / 7.2), replace(CAPTION, colour=SOFT))
        shorthand = shorthand_figure(width, 5.5 if in_column else 4.5)
        # Only clues need an example to be understood.
        sample = (
            game and game.sample and game.sample[0].rows and solved_figure(*game.sample, self.clues, width)
        )
        parts = [([_(TILES), _(THE_RULE)], rule), (list(rules), sample), ([_(SHORTHAND)], shorthand)]
        text, figures = Drawing(width if in_column else whole - width - GUTTER, 0), Drawing(width, 0)
        for paragraphs, figure in parts:
            for words in paragraphs:
                font = replace(TEXT, face="bold" if words == _(THE_RULE) else "regular").scaled(0.92)
                text.height = text.paragraph(0, text.height, text.width, words, font) + 1.2
            if figure and in_column:
                text.height += 1
                text.append(figure, gap=4)
            elif figure and not (sample and figure is shorthand):
                figures.append(figure, gap=3)
        text.place(figures, whole - width, 1)
        text.height = max(text.height, figures.height)
        return text

    def _start(self, heading: str, aside: str, *, for_two: bool = False) -> tuple[Drawing, float]:
        """A page with its heading and the lines for names, and the y under those."""
        layout, right = self.layout, self.layout.left + self.layout.text_width
        page, y = layout.page(self.title or heading, aside)
        labels = [_("Name"), _("Name") if for_two else _("Date")]
        split = layout.left + layout.text_width * (0.5 if for_two else 0.68)
        for label, start, end in zip(labels, (layout.left, split), (split - 5, right), strict=True):
            page.text(start, y + 4, label, TEXT)
            page.line([(start + TEXT.width(label) + 2, y + 4.6), (end, y + 4.6)], _WRITING_LINE)
        page.text(right, layout.bottom + 6, translation_note(), NOTE, "end")
        return page, y + 11

    def _rules_across(self, game: Game | None, rules: Sequence[str]) -> Drawing:
        block = self._rules(game, tuple(rules), in_column=False)
        return block.scaled(min(1.0, self.layout.text_height * 0.42 / block.height))

    def _draw_puzzles(self, page: Drawing, y: float, tasks: Sequence[_Task]) -> None:
        """The rules beside the puzzles, or above them if that leaves the squares too small."""
        layout, game = self.layout, tasks[0].puzzle.kind
        rules, height = rules_needed(task.puzzle for task in tasks), layout.bottom - y
        column, across = self._rules(game, tuple(rules), in_column=True), self._rules_across(game, rules)
        side_by_side = PuzzleGrid(tasks, layout.text_width - column.width - GUTTER, height)
        stacked = PuzzleGrid(tasks, layout.text_width, height - across.height - 4)
        if side_by_side.unit >= min(stacked.unit, _AMPLE_SQUARE) and column.height <= 1.15 * height:
            x = layout.left + column.width + GUTTER
            page.place(column, layout.left, y - 1, min(1.0, height / column.height))
            page.line([(x - GUTTER / 2, y), (x - GUTTER / 2, layout.bottom)], HAIRLINE)
            page.place(side_by_side.draw(), x, y)
        else:
            page.place(across, layout.left, y - 1)
            page.place(stacked.draw(), layout.left, y + across.height + 4)

    def _draw_games(self, page: Drawing, y: float, puzzle: Puzzle) -> None:
        """As many blank boards as fit, each with a line for its winner."""
        layout, label = self.layout, _("Winner")
        y = page.paragraph(layout.left, y, layout.text_width, puzzle.kind.task_of(puzzle), _TASK) + 2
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

    def puzzle_page(self, puzzle: Puzzle, number: int | None, extra: Puzzle | None, letter: str) -> Drawing:
        """`number` is that of its answer in the key, if the sheets differ, and `letter` that of the `extra` one's."""
        aside = subtitle(puzzle)
        if number is not None:
            aside += " · " + _("Sheet {number}").format(number=number)
        game = puzzle.kind
        page, y = self._start(title(puzzle), aside, for_two=game.is_open(puzzle))
        if game.is_open(puzzle):
            page.place(rules := self._rules_across(game, game.rules_of(puzzle)), self.layout.left, y - 1)
            self._draw_games(page, y + rules.height + 2, puzzle)
        else:
            # The heading has the puzzle's title, unless the teacher has given another.
            tasks = [
                _Task(game.task_of(puzzle), puzzle if self.title else replace(puzzle, title=""), self.clues)
            ]
            if extra:
                invitation = _("Finished early? Try puzzle {letter}.").format(letter=letter)
                task = "" if game.task_of(extra) == game.task_of(puzzle) else game.task_of(extra)
                tasks.append(_Task(f"{invitation} {task}", extra, self.clues))
            self._draw_puzzles(page, y, tasks)
        return self.layout.finished(page, 0, "")

    def exercise_page(self) -> Drawing:
        """The paper's opening exercise."""
        page, y = self._start(_("Find the ray"), "")
        page.place(rules := self._rules_across(None, ()), self.layout.left, y - 1)
        y += rules.height + 2
        page.place(exercise(self.layout, self.layout.bottom - y), self.layout.left, y)
        return self.layout.finished(page, 0, "")


def _letter(index: int) -> str:
    """A to Z, then A2 to Z2, and so on."""
    lap, place = divmod(index, 26)
    return chr(ord("A") + place) + (str(lap + 1) if lap else "")


def _opening_moves(puzzle: Puzzle, timeout: float | None) -> Solution | None:
    """The first moves that win on a blank board, if it is small enough to tell."""
    if "".join(puzzle.board).count(".") > _MOST_ANALYSED:
        return None
    try:
        return puzzle.kind.answer(replace(puzzle, difficulty="easy"), timeout)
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
    extra: bool | Sequence[Puzzle | None] = True,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Printout:
    """A PDF with a page for each pupil, and `NAME-key.pdf` with the answers and the teacher's note.

    The pupils get the puzzles in turn; without `pupils`, one each. With no puzzles it is the opening exercise.
    With `extra`, each sheet has a second, harder puzzle for those who finish early; or give one for each puzzle.
    """
    pupils = max(1, len(puzzles)) if pupils is None else pupils
    if not 1 <= pupils <= MAX_PUPILS:
        raise InputError(f"cannot make sheets for {pupils} pupils", f"use 1 to {MAX_PUPILS}", field="pupils")
    check_text(title, "bold", "heading")
    layout = PageLayout.for_paper(page_size(page))
    sheets, heading = _Sheets(layout, paper_clues(clues), tidy(title)), _("Key")
    if puzzles:
        answers: list[Answer] = [
            (number, puzzle, solution or _opening_moves(puzzle, timeout))
            for number, puzzle, solution in solved(puzzles[:pupils], timeout, progress)
        ]
        puzzles = puzzles[:pupils]
        if isinstance(extra, bool):
            extra = extra_puzzles(puzzles, Deadline(timeout, "making the worksheets")) if extra else ()
        letters = {one: _letter(index) for index, one in enumerate(dict.fromkeys(filter(None, extra)))}
        answers += [(letter, one, one.kind.answer(one, timeout)) for one, letter in letters.items()]
        pages = []
        for number, (puzzle, second) in enumerate(zip(puzzles, chain(extra, repeat(None)), strict=False), 1):
            progress(Status("drawing", number - 1, len(puzzles)))
            label = letters[second] if second else ""
            pages.append(sheets.puzzle_page(puzzle, number if len(puzzles) > 1 else None, second, label))
        blocks = list(answer_blocks(answers, layout, timeout))
    else:
        pages, blocks = [sheets.exercise_page()], [exercise(layout, layout.text_height, answered=True)]
    key = [*layout.flow(blocks, heading, _("For the teacher")), teachers_note(layout, pupils)]
    printout, called = Printout(), tidy(title) or _("Worksheets")
    printout.add_pdf(name, list(islice(cycle(pages), pupils)), called, progress=progress)
    key = [layout.finished(sheet, number, heading) for number, sheet in enumerate(key, 1)]
    printout.add_pdf(beside(name, KEY), key, f"{called}: {heading}")
    return printout
