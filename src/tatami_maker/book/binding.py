"""Putting the book's pages in order and writing it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tatami_maker import __version__
from tatami_maker.book.blocks import MAX_PER_PAGE, PuzzleBlock, puzzle_pages
from tatami_maker.book.examples import example_pages, idea_pages, small_examples
from tatami_maker.book.front import contents, cover, spare_grid
from tatami_maker.book.lessons import rule_pages
from tatami_maker.book.selection import MAX_PUZZLES
from tatami_maker.drawing import Drawing
from tatami_maker.drawing.fonts import check_text, tidy, title_face
from tatami_maker.drawing.page_layout import PageLayout
from tatami_maker.drawing.paper import Size, page_size
from tatami_maker.drawing.printout import Printout
from tatami_maker.errors import InputError
from tatami_maker.language import Language, _, ngettext, speaking
from tatami_maker.pictures.captions import GRADES, translation_note
from tatami_maker.pictures.clues import ClueStyle, paper_clues
from tatami_maker.pictures.keys import answer_blocks
from tatami_maker.pictures.puzzles import check_size
from tatami_maker.puzzles import ALL_GAMES, DIFFICULTIES, Puzzle
from tatami_maker.puzzles.puzzle import Solution
from tatami_maker.puzzles.validate import vet
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.files import check_output
from tatami_maker.support.progress import Progress, Status, silent

_FRONT_PAGES = 2  # The cover and the contents.


class _Chapter(NamedTuple):
    name: str
    remark: str
    pages: list[Drawing]
    starts_a_sheet: bool = False


def solved(
    puzzles: Sequence[Puzzle], timeout: float | None, progress: Progress
) -> Iterator[tuple[int, Puzzle, Solution | None]]:
    """Each puzzle with its number and its answer, once it has been found fit to print."""
    for number, puzzle in enumerate(puzzles, 1):
        progress(Status("solving", number - 1, len(puzzles)))
        check_size(puzzle.board)
        check_text(puzzle.title + puzzle.id, "regular", f"title or id of puzzle {number}")
        yield number, puzzle, vet(puzzle, force=None, timeout=timeout, name=f"puzzle {number}")


def _puzzle_chapters(
    puzzles: Sequence[Puzzle], layout: PageLayout, clues: ClueStyle, per_page: int | None, progress: Progress
) -> Iterator[_Chapter]:
    """A chapter for each grade if the puzzles are in order of grade, and otherwise one for all."""
    grades = [grade for grade, _group in groupby(puzzle.difficulty for puzzle in puzzles)]
    in_order = grades == [grade for grade in DIFFICULTIES if grade in grades]
    for grade, group in groupby(enumerate(puzzles, 1), key=lambda item: in_order and item[1].difficulty):
        numbered = list(group)
        first, last = numbered[0][0], numbered[-1][0]
        progress(Status("drawing", first - 1, len(puzzles)))
        name = _(GRADES[grade]) if grade else _("Puzzles")
        remark = _("Puzzles {first} to {last}") if first < last else _("Puzzle {number}")
        remark = remark.format(first=first, last=last, number=first)
        blocks = [PuzzleBlock(str(number), puzzle, clues) for number, puzzle in numbered]
        yield _Chapter(name, remark, list(puzzle_pages(blocks, layout, name, remark, per_page)))


def _subtitle(puzzles: Sequence[Puzzle]) -> str:
    grades = [
        _(GRADES[grade]).lower() for grade in DIFFICULTIES if any(p.difficulty == grade for p in puzzles)
    ]
    count = ngettext("{count} puzzle", "{count} puzzles", len(puzzles)).format(count=len(puzzles))
    if len(grades) > 1:
        return _("{puzzles} from {easiest} to {hardest}").format(
            puzzles=count, easiest=grades[0], hardest=grades[-1]
        )
    return f"{count} · {grades[0]}" if all(puzzle.difficulty for puzzle in puzzles) else count


def _bound(
    chapters: Sequence[_Chapter], layout: PageLayout
) -> tuple[list[tuple[Drawing, str]], list[tuple[str, str, int]]]:
    """An even number of pages, each with its footer, and the entries of the contents."""
    body: list[tuple[Drawing, str]] = []
    entries = []
    for chapter in (chapter for chapter in chapters if chapter.pages):
        if chapter.starts_a_sheet and len(body) % 2:
            body.append((spare_grid(layout), _("Notes")))
        entries.append((chapter.name, chapter.remark, _FRONT_PAGES + len(body) + 1))
        body += [(sheet, chapter.name) for sheet in chapter.pages]
    if len(body) % 2:
        body.append((spare_grid(layout), _("Notes")))
    return body, entries


def book_file(
    puzzles: Sequence[Puzzle],
    name: str = "book.pdf",
    *,
    title: str = "",
    page: str | Size = "a4",
    clues: ClueStyle = "pictures",
    font: str | Path | None = None,
    note: str = "",
    answers: bool = True,
    per_page: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Printout:
    """The PDF of `write_book`, in memory and in the current language."""
    paper, clues, face = page_size(page), paper_clues(clues), title_face(font)
    layout = PageLayout.for_paper(paper, large_print=per_page in (1, 2))
    if per_page is not None and not 1 <= per_page <= MAX_PER_PAGE:
        raise InputError(
            f"cannot put {per_page} puzzles on a page", f"use 1 to {MAX_PER_PAGE}", field="per_page"
        )
    if not 1 <= len(puzzles) <= MAX_PUZZLES:
        raise InputError(f"cannot make a book of {len(puzzles)} puzzles", f"give 1 to {MAX_PUZZLES}")
    games = sorted({puzzle.kind for puzzle in puzzles}, key=lambda game: list(ALL_GAMES).index(game.name))
    by_game = {game: [puzzle for puzzle in puzzles if puzzle.kind is game] for game in games}
    title = tidy(title) or (_(games[0].title) if len(games) == 1 else _("Tatami puzzles"))
    check_text(title, face, "title")
    foot = _("For pencil and paper, with solutions") if answers else _("For pencil and paper")
    front = cover(PageLayout.for_paper(paper), title, _subtitle(puzzles), foot, face)
    solutions = list(solved(puzzles, timeout, progress))
    clock = Deadline(timeout, "writing the lessons", progress)
    examples = small_examples(by_game, clock)
    chapters = [
        _Chapter(
            _("How to play"),
            _("The rule and a shorthand"),
            rule_pages(layout, by_game, list(examples), clues),
        ),
        _Chapter(
            _("Ideas that help"), _("All that a hint uses"), idea_pages(layout, by_game, examples, clues)
        ),
        _Chapter(_("Worked examples"), _("Step by step"), example_pages(layout, examples, clues)),
        *_puzzle_chapters(puzzles, layout, clues, per_page, progress),
    ]
    if answers:
        pages = layout.flow(list(answer_blocks(solutions, layout, timeout)), _("Solutions"))
        chapters.append(_Chapter(_("Solutions"), "", pages, starts_a_sheet=True))
    body, entries = _bound(chapters, layout)
    made = _("Made by tatami-maker {version}, whose solver checked every puzzle.").format(version=__version__)
    colophon = " ".join([made, translation_note(), note])
    body.insert(0, (contents(layout, entries, colophon), ""))
    pages = [
        front,
        *(
            layout.finished(sheet, number, footer, len(body) + 1)
            for number, (sheet, footer) in enumerate(body, 2)
        ),
    ]
    printout, bookmarks = Printout(), {number: chapter for chapter, _remark, number in entries}
    printout.add_pdf(name, pages, title, colophon, bookmarks, progress)
    return printout


def write_book(
    puzzles: Sequence[Puzzle],
    path: str | Path,
    *,
    title: str = "",
    page: str | Size = "a4",
    clues: ClueStyle = "pictures",
    font: str | Path | None = None,
    note: str = "",
    answers: bool = True,
    per_page: int | None = None,
    language: str | Path | Language | None = None,
    overwrite: bool = False,
    timeout: float | None = None,
    progress: Progress = silent,
) -> int:
    """Write `puzzles`, in the order given, as a PDF book, and return its number of pages, which is even.

    `book_puzzles` chooses them, but any will do: each is solved and checked first, within `timeout` seconds.
    `font` is a file for the cover's title, and `note` is added to the credits. With `per_page` 1 or 2, the whole
    book is in large print.
    """
    target = Path(path)
    check_output(target, (".pdf",), overwrite=overwrite)
    with speaking(language):
        printout = book_file(
            puzzles, target.name, title=title, page=page, clues=clues, font=font, note=note, answers=answers,
            per_page=per_page, timeout=timeout, progress=progress,
        )  # fmt: skip
        printout.write(target.parent, "book", overwrite=overwrite)
    return len(printout.pages[target.name])
