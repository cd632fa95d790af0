"""What the Make screen prints: one declaration for each kind, over the library's own options."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from tatami_maker.book.options import BOOK, EXERCISE, WORKSHEET, book_printout, worksheet_printout
from tatami_maker.drawing.printout import Printout
from tatami_maker.errors import InputError, suggest
from tatami_maker.kit.plan import KitPlan
from tatami_maker.language import LANGUAGES
from tatami_maker.overlay.deck.files import DECK, deck_files
from tatami_maker.overlay.options import OVERLAY, overlay_printout
from tatami_maker.puzzles import DIFFICULTIES, Puzzle
from tatami_maker.puzzles.options import SIZE
from tatami_maker.puzzles.picking import grades_on
from tatami_maker.puzzles.puzzle import ALL_GAMES
from tatami_maker.studio.calls import Typed, file, form_fields, form_values
from tatami_maker.studio.drafts import Draft, file_stem, finished
from tatami_maker.studio.my_board import MyBoard, outside_build, plan_of
from tatami_maker.support.files.archive import zip_bytes
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress

Values = dict[str, Any]

_TITLES = {
    "page": {"a4": "A4", "letter": "Letter"},
    "language": LANGUAGES,
    "format": {"pdf": "PDF", "svg": "SVG", "dxf": "DXF", "stl": "STL", "html": "One playable web page"},
    "puzzles": {"new": "New puzzles", "own": "The puzzle above"},
    "game": {name: game.title for name, game in ALL_GAMES.items()}
    | {EXERCISE: "Find the ray (an opening exercise)"},
    "style": {"strips": "Strips or a card", "full": "A full overlay"},
}
_ON_FORMS: dict[str, dict[str, Any]] = {
    "pupils": {"default": 28, "help": ""},
    "game": {"help": ""},
    "size": {"help": ""},
    "count": {"help": ""},
    "games": {"help": ""},
    "difficulties": {"help": ""},
    "style": {"default": "strips", "help": ""},
}
_PUZZLES = Option("puzzles", "choice", "Made from", "", default="new", choices=("new", "own"))
_SEED = Option("seed", "integer", "Seed", "", default=1, low=0)  # A kit comes with the deck of seed 0.
_FOR_NEW = {"game", "games", "size", "sizes", "difficulty", "difficulties", "count", "same", "extra", "seed"}
_FOR_NEW |= {"blanks", "given_tiles", "hide"}


@dataclass(frozen=True)
class Order:
    """What a printout is made from: the puzzle on the drawing board if it is wanted, and the user's board."""

    puzzles: Sequence[Puzzle]
    stem: str  # Of the puzzle's files.
    board: MyBoard

    @property
    def kit(self) -> KitPlan:
        """What the user's board holds."""
        with outside_build():
            return plan_of(self.board)


def _formats(*choices: str) -> Option:
    return Option("format", "choice", "Format", "", default=choices[0], choices=choices)


def _on_form(options: Iterable[Option], *left_out: str) -> tuple[Option, ...]:
    kept = [option for option in options if option.name not in (*left_out, "timeout")]  # Cancel does its job.
    return tuple(replace(option, **_ON_FORMS.get(option.name, {})) for option in kept)


def _overlay(values: Values, order: Order, progress: Progress, **fixed: Any) -> Printout:
    kit, values = order.kit, values | fixed
    suffix = values.pop("format")
    if suffix == "stl" and not values["bed"]:
        values["bed"] = kit.printer.bed
    name = f"{order.stem}-{values['style']}.{suffix}"
    return overlay_printout(order.puzzles, kit.design, name, kit=kit, progress=progress, **values)


def _paper(
    maker: Callable[..., Printout], stem: str, values: Values, order: Order, progress: Progress
) -> Printout:
    del values["puzzles"]
    return maker(f"{stem}.{values.pop('format', 'pdf')}", puzzles=order.puzzles, progress=progress, **values)


def _deck(values: Values, order: Order, progress: Progress) -> Printout:
    return deck_files(order.kit, count=values.pop("challenges"), progress=progress, **values)


@dataclass(frozen=True)
class PrintoutKind:
    """`main` names the options that show without asking for more."""

    label: str
    about: str
    options: tuple[Option, ...]
    main: tuple[str, ...]
    make: Callable[[Values, Order, Progress], Printout]
    uses: tuple[Literal["draft", "board"], ...] = ()  # Whatever its options say.


_SHEET = (_formats("pdf", "stl"), *_on_form(OVERLAY, "style", "title", "printer"))
KINDS = {
    "strips": PrintoutKind(
        "Strips",
        "Clue strips for the board's frame, or a card that shows how to set the puzzle up.",
        _SHEET,
        ("format", "page", "language"),
        partial(_overlay, style="strips"),
        ("draft", "board"),
    ),
    "overlay": PrintoutKind(
        "Overlay",
        "A full-size sheet that lies on the board.",
        _SHEET,
        ("format", "page", "language"),
        partial(_overlay, style="full"),
        ("draft", "board"),
    ),
    "laser": PrintoutKind(
        "Laser files",
        "The strips or the overlay, for a laser cutter.",
        (_formats("svg", "dxf"), *_on_form(OVERLAY, "title", "printer")),
        ("format", "style", "material"),
        _overlay,
        ("draft", "board"),
    ),
    "deck": PrintoutKind(
        "Deck",
        "Challenge cards like those that come with a kit, with hints and answers. Another seed deals others.",
        (*_on_form(DECK, "board", "seed"), _SEED),
        ("challenges", "seed", "page", "language"),
        _deck,
        ("board",),
    ),
    "worksheet": PrintoutKind(
        "Worksheets",
        "One page for each pupil, and a key.",
        (_PUZZLES, *_on_form(WORKSHEET)),
        ("puzzles", "pupils", "game", "size", "difficulty", "language"),
        partial(_paper, worksheet_printout, "worksheet"),
    ),
    "book": PrintoutKind(
        "Book",
        "A book to print, or one web page that plays in a browser with no network.",
        (_PUZZLES, _formats("pdf", "html"), *_on_form(BOOK)),
        ("puzzles", "format", "count", "games", "language"),
        partial(_paper, book_printout, "book"),
    ),
}


def kinds() -> list[dict[str, Any]]:
    """The kinds, as the page takes them."""
    return [
        {
            "name": name,
            "label": kind.label,
            "about": kind.about,
            "main": kind.main,
            "uses": kind.uses,
            "fields": [
                field | {"titles": _TITLES.get(field["name"], {}), "forNew": field["name"] in _FOR_NEW}
                for field in form_fields(kind.options)
            ],
        }
        for name, kind in KINDS.items()
    ]


def _kind(name: str) -> PrintoutKind:
    if name not in KINDS:
        raise InputError(f"there is no printout {name!r}", suggest(name, KINDS))
    return KINDS[name]


def possible(kind: str, typed: Typed) -> dict[str, list[str]]:
    """The grades that can be made for the games and sizes on a form, under the name of their field."""
    values = form_values(_kind(kind).options, typed)
    if values.get("game") in ALL_GAMES:
        return {"difficulty": list(grades_on(values["game"], values["size"]))}
    if not values.get("sizes"):
        return {"difficulties": list(DIFFICULTIES)}
    sizes = [SIZE.read(size) for sizes in values["sizes"] for size in sizes.split(",")]
    found = {grade for game in values["games"] for size in sizes for grade in grades_on(game, size)}
    return {"difficulties": sorted(found)}


def make(kind: str, typed: Typed, draft: Draft, board: MyBoard, progress: Progress) -> dict[str, Any]:
    """A printout's files, a zip of them if there are several, and pictures of the first pages.

    The page sends an empty `draft` or `board` for a printout that does not use it.
    """
    order = Order([finished(draft)], file_stem(draft), board) if draft else Order([], kind, board)
    made = _kind(kind).make(form_values(_kind(kind).options, typed), order, progress)
    progress("drawing the preview")
    files = [
        file(each, data) | {"about": made.described(each)}
        for each, data in made.files.items()
        if "/" not in each
    ]
    return {
        "files": files,
        "zip": file(f"{order.stem}.zip", zip_bytes(made.files)) if len(files) > 1 else None,
        "previews": [
            file(*picture) for picture in made.previews(most=6 if len(files) == 1 else 2, dpi=70).items()
        ],
    }


CALLS = {"kinds": kinds, "possible": possible}
JOBS = {"make": make}
