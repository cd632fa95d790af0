"""Binding the player, its puzzles and their hints into one HTML file."""

import base64
import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tatami_maker.errors import InputError
from tatami_maker.language import _, current_language
from tatami_maker.player.data import hint_data, puzzle_data
from tatami_maker.puzzles import Puzzle
from tatami_maker.support.progress import Progress, Status, silent

_STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'^import \{[^}]*\} from "(?:\.|/player)/(\w+\.js)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)
_MESSAGE = re.compile(r'\b_\(\s*"([^"]+)"')


def bundle(entry: Path) -> str:
    """A module as one script, after all that it imports from the player.

    A file opened from a disk cannot import others. The modules end up in one scope, so no two may use the
    same name at the top level.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if _STATIC / imported not in sources:
                add(_STATIC / imported)
        sources[path] = _COMMENT.sub("", _IMPORT.sub("", source))

    add(entry)
    return re.sub(r"^export ", "", "\n".join(sources.values()), flags=re.MULTILINE)


def style_sheet() -> str:
    """The style of a page that holds a book."""
    return "".join(
        (_STATIC / f"{name}.css").read_text(encoding="utf-8") for name in ("base", "player", "page")
    )


def texts_in(script: str) -> list[str]:
    """The texts that a script asks to have translated."""
    return _MESSAGE.findall(script)


def with_hints(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle for a page that has no solver."""
    steps, unique = puzzle.kind.stored_hints(puzzle)
    hints = [hint_data(step) for step in steps]
    return puzzle_data(puzzle, puzzle.kind.is_solvable(puzzle)) | {"unique": unique, "hints": hints}


def book_data(puzzles: Sequence[dict[str, Any]], script: str, title: str = "") -> dict[str, Any]:
    """What static/book.js opens: the puzzles, and the script's texts in the current language."""
    return {
        "title": title or _("Tatami puzzles"),
        "messages": {text: _(text) for text in texts_in(script) if _(text) != text},
        "machineMade": current_language().machine_made,
        "puzzles": puzzles,
    }


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def playable_page(puzzles: Sequence[Puzzle], *, title: str = "", progress: Progress = silent) -> bytes:
    """One HTML file that plays these puzzles, with hints, in the current language."""
    from tatami_maker.drawing.page import render_html

    if not puzzles:
        raise InputError("a playable page needs a puzzle", "give at least one", field="puzzles")
    entries: list[dict[str, Any]] = []
    for puzzle in puzzles:
        progress(Status("working out the hints", len(entries), len(puzzles)))
        entries.append(with_hints(puzzle))
    script, style = bundle(_STATIC / "page.js"), style_sheet()
    return render_html(
        Path(__file__).with_name("page.html"),
        book=book_data(entries, script, title),
        language=current_language().code,
        script=script,
        style=style,
        policy=f"default-src 'none'; img-src data:; script-src {_allowed(script)}; style-src {_allowed(style)}",
        no_script=_("To play, open this file in a web browser with JavaScript turned on."),
    )
