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
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)
_MESSAGE = re.compile(r'\b_\(\s*"([^"]+)"')


def bundle(entry: str) -> str:
    """A module of the player as one script, after all that it imports.

    A file opened from a phone cannot import others. The modules end up in one scope, so no two may use the
    same name at the top level.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_STATIC / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if imported not in sources:
                add(imported)
        sources[name] = _COMMENT.sub("", _IMPORT.sub("", source))

    add(entry)
    return re.sub(r"^export ", "", "\n".join(sources.values()), flags=re.MULTILINE)


def texts_in(script: str) -> list[str]:
    """The texts that a script asks to have translated."""
    return _MESSAGE.findall(script)


def _with_hints(puzzle: Puzzle) -> dict[str, Any]:
    steps, unique = puzzle.kind.stored_hints(puzzle)
    hints = [hint_data(step) for step in steps]
    return puzzle_data(puzzle, puzzle.kind.is_solvable(puzzle)) | {"unique": unique, "hints": hints}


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
        entries.append(_with_hints(puzzle))
    script = bundle("page.js")
    style = "".join(
        (_STATIC / f"{name}.css").read_text(encoding="utf-8") for name in ("base", "player", "page")
    )
    language = current_language()
    book = {
        "title": title or _("Tatami puzzles"),
        "messages": {text: _(text) for text in texts_in(script) if _(text) != text},
        "machineMade": language.machine_made,
        "puzzles": entries,
    }
    return render_html(
        Path(__file__).with_name("page.html"),
        book=book,
        language=language.code,
        script=script,
        style=style,
        policy=f"default-src 'none'; img-src data:; script-src {_allowed(script)}; style-src {_allowed(style)}",
        no_script=_("To play, open this file in a web browser with JavaScript turned on."),
    )
