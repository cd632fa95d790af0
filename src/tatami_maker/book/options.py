"""The options of the book and of worksheets, declared once for the command line and for forms."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tatami_maker.book.binding import book_file
from tatami_maker.book.blocks import MAX_PER_PAGE
from tatami_maker.book.selection import VARIANTS, book_puzzles, extra_puzzles, worksheet_puzzles
from tatami_maker.book.worksheets import MAX_PUPILS, worksheet_files
from tatami_maker.drawing.fonts import title_face
from tatami_maker.drawing.paper import PAGE, page_size
from tatami_maker.drawing.printout import Printout
from tatami_maker.errors import InputError
from tatami_maker.language import _, speaking
from tatami_maker.language.options import LANGUAGE
from tatami_maker.pictures.options import FONT, PAPER_CLUES, notify_unused_clues, with_defaults
from tatami_maker.puzzles import DIFFICULTIES, GAMES, Puzzle, choose, find_puzzle
from tatami_maker.puzzles.finding import is_size
from tatami_maker.puzzles.options import GAME, PUZZLE, SIZE
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.files import check_suffix
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option, notify_unused
from tatami_maker.support.progress import Progress, silent
from tatami_maker.support.shell import command_line

BOOK_FORMATS = (".pdf", ".html")
EXERCISE = "ray"
"""What stands in place of a game for the paper's opening exercise."""

_SEED = Option("seed", "integer", "Seed", "Same seed, same puzzles.", default=0, low=0)
_TIMEOUT = Option(
    "timeout", "number", "Time limit", "Give up if choosing the puzzles takes more seconds.", low=0.001,
    metavar="SECONDS",
)  # fmt: skip

# The printouts' own keyword `given` names the options that were typed, so this one has another name here.
_VARIANTS = {
    option.name: replace(
        option, name=option.name.replace("given", "given_tiles"), flags=(option.flag,),
        help=f"{option.help} Default: it varies.",
    )
    for option in PUZZLE
    if option.name in VARIANTS
}  # fmt: skip

_CHOOSERS = (
    Option("count", "integer", "Puzzles", "How many puzzles.", default=80, flags=("--puzzles",)),
    Option(
        "games", "text", "Games", f"Any of {', '.join(GAMES)}, with commas; or all.", default="tomoku",
        choices=(*GAMES, "all"), multiple=True, flags=("--games", "--game"),
    ),
    Option(
        "difficulties", "text", "Grades", "Any of easy, medium and hard, with commas.", default="all",
        choices=(*DIFFICULTIES, "all"), multiple=True, flags=("--difficulty",),
    ),
    Option(
        "sizes", "text", "Sizes", "Such as 6x6,5x12. Default: growing with the grade.", multiple=True,
        flags=("--size",),
    ),
    *(replace(option, only=()) for option in _VARIANTS.values()),
    _SEED,
)  # fmt: skip
BOOK = (
    *_CHOOSERS,
    Option("title", "text", "Title", "For the cover."),
    LANGUAGE,
    Option(
        "answers", "switch", "Answers", "End with the solutions, from a new sheet.", default=True,
        flags=("--answers/--no-answers",), only=("pdf",),
    ),
    Option(
        "per_page", "integer", "Puzzles to a page", "1 or 2 make the whole book large print. Default: what fits.",
        low=1, high=MAX_PER_PAGE, only=("pdf",),
    ),
    *(replace(option, only=("pdf",)) for option in (PAGE, PAPER_CLUES, FONT)),
    _TIMEOUT,
)  # fmt: skip
"""`only` names the formats on which an option has an effect."""

_SHEETS = (*GAMES, EXERCISE)
WORKSHEET_FLAGS = (
    Option("pupils", "integer", "Pupils", "One page for each. Default: one for each puzzle.", low=1, high=MAX_PUPILS),
    Option(
        "same", "switch", "Same for all", "One puzzle for everyone, or a different one each (the default).",
        flags=("--same/--different",), only=GAMES,
    ),
    Option(
        "difficulty", "text", "Grades", "easy, medium or hard; several with commas; or mixed. Default: easy; for "
        "Noku, blank boards to play on.", choices=(*DIFFICULTIES, "mixed"), multiple=True, only=GAMES,
    ),
    Option(
        "extra", "switch", "Second puzzle", "A harder puzzle for those who finish early.  [default: yes]",
        default=True, flags=("--extra/--no-extra",), only=GAMES,
    ),
    *_VARIANTS.values(),
    replace(_SEED, only=GAMES),
    Option("title", "text", "Title", "The heading of each page. Default: the game's name."),
    LANGUAGE,
    PAGE,
    PAPER_CLUES,
    _TIMEOUT,
)  # fmt: skip
WORKSHEET = (
    replace(
        GAME, help="A game, or ray for the opening exercise.", choices=_SHEETS,
        parser=lambda word: choose(str(word), _SHEETS, "game"),
    ),
    replace(SIZE, only=GAMES),
    *WORKSHEET_FLAGS,
)  # fmt: skip
"""`only` names the games on which an option has an effect."""


def _recipe(values: dict[str, Any]) -> str:
    flags = {option.flag[2:]: values[option.name] for option in _CHOOSERS}
    return _("For the same puzzles again: {command}").format(command=command_line("book", **flags))


def book_printout(
    name: str = "book.pdf",
    *,
    puzzles: Sequence[Puzzle] = (),
    given: Collection[str] = (),
    progress: Progress = silent,
    **values: Any,
) -> Printout:
    """The book as .pdf or .html, for the values that `read_options(BOOK, ...)` gives.

    It has `puzzles` if there are any. `given` names the values that were typed.
    """
    values, suffix = with_defaults(BOOK, values), check_suffix(name, BOOK_FORMATS)
    choice = {option.name: values[option.name] for option in _CHOOSERS}
    if puzzles and choice.keys() & set(given):
        raise InputError(
            "a book of your own files has no puzzles to choose", "leave out the files or the options"
        )
    page_size(values["page"])
    title_face(values["font"])
    with speaking(values["language"]):
        note, title = "" if puzzles else _recipe(values), values["title"] or ""
        choice["given"] = choice.pop("given_tiles")
        puzzles = puzzles or book_puzzles(**choice, timeout=values["timeout"], progress=progress)
        notify_unused(BOOK, given, suffix[1:])
        for key, option in _VARIANTS.items():
            if option.name in given and not any(key in puzzle.kind.options for puzzle in puzzles):
                notify(f"`{option.name}` has no effect on these games; it is for {', '.join(option.only)}")
        if suffix == ".html":
            from tatami_maker.player import playable_page

            return Printout({name: playable_page(puzzles, title=title, progress=progress)}, {name: ()})
        notify_unused_clues(puzzles, given)
        looks = {key: values[key] for key in ("page", "clues", "font", "answers", "per_page", "timeout")}
        return book_file(puzzles, name, title=title, note=note, progress=progress, **looks)


def worksheet_subject(words: Sequence[str]) -> dict[str, Any]:
    """The game and size that some words name, or else the puzzles, as arguments of `worksheet_printout`."""
    game, size = WORKSHEET[:2]
    if len(words) == 2 and any(map(is_size, words)):
        name, sides = sorted(words, key=is_size)
        return {"game": game.read(name), "size": size.read(sides)}
    if len(words) == 1 and not Path(words[0]).exists() and not re.search(r"[\d./]", words[0]):
        return {"game": game.read(words[0])}  # Every starter's name and every id has a size in it.
    return {"puzzles": list(map(find_puzzle, words))}


def worksheet_printout(
    name: str = "worksheet.pdf",
    *,
    puzzles: Sequence[Puzzle] = (),
    given: Collection[str] = (),
    progress: Progress = silent,
    **values: Any,
) -> Printout:
    """The sheets and their key, for the values that `read_options(WORKSHEET, ...)` gives.

    They have `puzzles` if there are any. `given` names the values that were typed.
    """
    values = with_defaults(WORKSHEET, values)
    check_suffix(name, (".pdf",))
    page_size(values["page"])
    with speaking(values["language"]):
        if puzzles:
            for unused in sorted(
                {"difficulty", *(option.name for option in _VARIANTS.values())} & set(given)
            ):
                notify(f"`{unused}` has no effect on puzzles of your own")
        else:
            notify_unused(WORKSHEET, given, values["game"])
        clock = Deadline(values["timeout"], "making the worksheets")
        choice: dict[str, Any] = {
            key: None if puzzles else values[option.name] for key, option in _VARIANTS.items()
        }
        choice |= {"seed": values["seed"], "progress": progress}
        if not puzzles and values["game"] != EXERCISE:
            if values["same"] and "".join(values["difficulty"]).lower() not in ("", *DIFFICULTIES):
                notify("with `same`, everyone gets the easiest grade of `difficulty`")
            puzzles = worksheet_puzzles(
                values["game"], values["size"], 1 if values["same"] else values["pupils"] or 1,
                difficulty=values["difficulty"], timeout=values["timeout"], **choice,
            )  # fmt: skip
        extra = extra_puzzles(puzzles[: values["pupils"]], clock, **choice) if values["extra"] else ()
        notify_unused_clues(puzzles, given)
        looks = {key: values[key] for key in ("pupils", "page", "clues", "timeout")}
        return worksheet_files(
            puzzles, name, title=values["title"] or "", extra=extra, progress=progress, **looks
        )
