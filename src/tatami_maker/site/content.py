"""The site's puzzles, to play and to print, in every language."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from tatami_maker.book import worksheet_files, worksheet_puzzles
from tatami_maker.book.options import EXERCISE
from tatami_maker.book.selection import extra_puzzles
from tatami_maker.language import LANGUAGES, speaking
from tatami_maker.overlay.deck import challenges, deck_files
from tatami_maker.player.deck import deck_data
from tatami_maker.player.page import with_hints
from tatami_maker.puzzles import GAMES, Puzzle
from tatami_maker.puzzles.picking import pick
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status

PAPERS = {"a4": "A4", "letter": "Letter"}

# Each grade's size and count. No board is too large for a phone, and the grade None is an open game for two.
_MORE_PUZZLES: dict[str, dict[str | None, tuple[str, int]]] = {
    "tomoku": {"easy": ("6x6", 50), "medium": ("6x6", 50), "hard": ("6x6", 25)},
    "oku": {"easy": ("6x6", 20), "medium": ("6x6", 20), "hard": ("7x7", 15)},
    "lazy-paver": {"easy": ("7x7", 15), "medium": ("7x7", 15), "hard": ("8x8", 15)},
    "consultant": {"easy": ("6x6", 25), "medium": ("7x7", 15), "hard": ("8x8", 5)},
    "noku": {"easy": ("6x6", 9), "medium": ("6x6", 9), "hard": ("6x6", 9), None: ("5x5", 3)},
}
_SHEETS = 10  # For each game, so that neighbours at a table have different ones.


def _more_puzzles(seed: int, progress: Progress) -> Iterator[Puzzle]:
    for game, grades in _MORE_PUZZLES.items():
        for grade, (size, count) in grades.items():
            yield from pick(game, size, count, grades=[grade], seed=seed, progress=progress)


def books(seed: int, *, progress: Progress) -> dict[str, list[dict[str, Any]]]:
    """For each language, the deck and then more puzzles, as the player takes them."""
    deck = challenges(seed=seed, progress=progress)
    more, found = list(_more_puzzles(seed, progress)), {}
    for done, code in enumerate(LANGUAGES):
        progress(Status("working out the hints", done, len(LANGUAGES)))
        with speaking(code):
            found[code] = [
                with_hints(one.puzzle) | entry for one, entry in zip(deck, deck_data(deck), strict=True)
            ] + list(map(with_hints, more))
    return found


def printouts(seed: int, *, progress: Progress) -> dict[str, bytes]:
    """The deck and each game's worksheets, as `print/LANGUAGE/PAPER/NAME.pdf`."""
    sheets = {EXERCISE: list[Puzzle]()} | {
        game: worksheet_puzzles(game, (6, 6), _SHEETS, difficulty="easy", seed=seed) for game in GAMES
    }
    extras = {
        name: extra_puzzles(puzzles, Deadline(None, "making the worksheets"))
        for name, puzzles in sheets.items()
    }
    editions = list(product(LANGUAGES, PAPERS))
    files: dict[str, bytes] = {}
    for done, (code, paper) in enumerate(editions):
        progress(Status("drawing the PDFs", done, len(editions)))
        with speaking(code):
            made = deck_files(seed=seed, page=paper).files
            for name, puzzles in sheets.items():
                made |= worksheet_files(puzzles, f"{name}.pdf", page=paper, extra=extras[name]).files
        files |= {
            f"print/{code}/{paper}/{name}": data for name, data in made.items() if name.endswith(".pdf")
        }
    return files
