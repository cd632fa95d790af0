"""What the Make screen prints: one declaration for each kind, over the library's own options."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from tatami_maker.book.options import BOOK, EXERCISE, WORKSHEET, book_printout, worksheet_printout
from tatami_maker.design import Design, load_design, preset_names
from tatami_maker.drawing.printout import Printout
from tatami_maker.errors import InputError, suggest
from tatami_maker.language import LANGUAGES
from tatami_maker.overlay.options import OVERLAY, overlay_printout
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.puzzle import ALL_GAMES
from tatami_maker.studio import store
from tatami_maker.studio.calls import file, form_fields, form_values
from tatami_maker.studio.drafts import design_of
from tatami_maker.support.files.archive import zip_bytes
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress

Own = Callable[[], tuple[Puzzle, str]]
"""Gives the puzzle on the drawing board, and a name for its files."""

_BUILT = "build"  # In place of a preset: the design that the Build screen has saved.
_TITLES = {
    "design": {_BUILT: "As set in Build"},
    "language": LANGUAGES,
    "format": {"pdf": "PDF", "svg": "SVG", "dxf": "DXF", "stl": "STL", "html": "One playable web page"},
    "puzzles": {"new": "New puzzles", "own": "The puzzle above"},
    "game": {name: game.title for name, game in ALL_GAMES.items()}
    | {EXERCISE: "Find the ray (an opening exercise)"},
    "style": {"strips": "Strips or a card", "full": "A full overlay"},
}
_DESIGN = Option(
    "design", "choice", "Board", "The one that you printed.", default=_BUILT,
    choices=(_BUILT, *preset_names()),
)  # fmt: skip
_ON_FORMS: dict[str, dict[str, Any]] = {
    "pupils": {"default": 28, "help": ""},
    "game": {"help": ""},
    "size": {"help": ""},
    "count": {"help": ""},
}
_PUZZLES = Option("puzzles", "choice", "Made from", "", default="new", choices=("new", "own"))
_FOR_NEW = ("game", "size", "same", "difficulty", "count", "games", "difficulties", "sizes", "seed")


def _formats(*choices: str) -> Option:
    return Option("format", "choice", "Format", "", default=choices[0], choices=choices)


def _on_form(options: Iterable[Option], *left_out: str) -> tuple[Option, ...]:

    kept = [option for option in options if option.name not in left_out]
    return tuple(replace(option, **_ON_FORMS.get(option.name, {})) for option in kept)


def _design(name: str) -> Design:
    if name != _BUILT:
        return load_design(name)
    draft = store.load("design")["value"]
    try:
        return design_of(draft) if isinstance(draft, dict) else load_design("light")
    except InputError as error:
        cause = f"the design in Build cannot be used: {error.cause}"
        raise InputError(cause, "mend it there, or choose another", field="design") from None


def _overlay(values: dict[str, Any], own: Own, progress: Progress, **fixed: Any) -> Printout:
    (puzzle, stem), design = own(), _design(values.pop("design"))
    values |= fixed
    name = f"{stem}-{values['style'] or 'laser'}.{values.pop('format')}"
    return overlay_printout([puzzle], design, name, progress=progress, **values)


def _paper(
    maker: Callable[..., Printout], stem: str, values: dict[str, Any], own: Own, progress: Progress
) -> Printout:
    puzzles = [own()[0]] if values.pop("puzzles") == "own" else []
    return maker(f"{stem}.{values.pop('format', 'pdf')}", puzzles=puzzles, progress=progress, **values)


@dataclass(frozen=True)
class PrintoutKind:
    """`main` names the options that show without asking for more."""

    label: str
    about: str
    options: tuple[Option, ...]
    main: tuple[str, ...]
    make: Callable[[dict[str, Any], Own, Progress], Printout]


_SHEET = (_DESIGN, _formats("pdf", "stl"), *_on_form(OVERLAY, "style", "title"))
KINDS = {
    "strips": PrintoutKind(
        "Strips",
        "Clue strips for the board's frame, or a card that shows how to set the puzzle up.",
        _SHEET,
        ("design", "format", "page", "language"),
        partial(_overlay, style="strips"),
    ),
    "overlay": PrintoutKind(
        "Overlay",
        "A full-size sheet that lies on the board.",
        _SHEET,
        ("design", "format", "page", "language"),
        partial(_overlay, style="full"),
    ),
    "laser": PrintoutKind(
        "Laser files",
        "The strips or the overlay, for a laser cutter.",
        (_DESIGN, _formats("svg", "dxf"), *_on_form(OVERLAY, "title")),
        ("design", "format", "style", "material"),
        _overlay,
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
        "A book to print, or one web page that plays on a phone with no network.",
        (_PUZZLES, _formats("pdf", "html"), *_on_form(BOOK)),
        ("puzzles", "format", "count", "games", "language"),
        partial(_paper, book_printout, "book"),
    ),
}


def declared() -> list[dict[str, Any]]:
    """The kinds, as the page takes them."""
    return [
        {
            "name": name,
            "label": kind.label,
            "about": kind.about,
            "main": kind.main,
            "fields": [
                field | {"titles": _TITLES.get(field["name"], {}), "forNew": field["name"] in _FOR_NEW}
                for field in form_fields(kind.options)
            ],
        }
        for name, kind in KINDS.items()
    ]


def make_printout(name: str, typed: Mapping[str, Any], own: Own, progress: Progress) -> dict[str, Any]:
    """A printout's files, a zip of them if there are several, and pictures of the first pages."""
    if name not in KINDS:
        raise InputError(f"there is no printout {name!r}", suggest(name, KINDS))
    made = KINDS[name].make(form_values(KINDS[name].options, typed), own, progress)
    progress("drawing the preview")
    files = [file(each, data) | {"about": made.described(each)} for each, data in made.files.items()]
    stem = PurePath(next(iter(made.files))).stem
    return {
        "files": files,
        "zip": file(f"{stem}.zip", zip_bytes(made.files)) if len(files) > 1 else None,
        "previews": [
            file(*picture) for picture in made.previews(most=6 if len(files) == 1 else 2, dpi=70).items()
        ],
    }
