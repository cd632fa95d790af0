"""The site's pages, with the script, the style and the service worker that keeps them for use offline."""

import base64
import gzip
import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tatami_maker.book.options import EXERCISE
from tatami_maker.drawing.page import render_html
from tatami_maker.fabrication.manifest import Manifest
from tatami_maker.fabrication.printers import Printer
from tatami_maker.language import LANGUAGES, _, speaking
from tatami_maker.player.page import book_data, bundle, style_sheet
from tatami_maker.puzzles import ALL_GAMES
from tatami_maker.site.content import PAPERS
from tatami_maker.support.files.ownership import digest

_HERE = Path(__file__).parent
_STATIC = _HERE / "static"
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')  # In JSON.

Puzzles = Sequence[dict[str, Any]]


class KitLink(NamedTuple):
    """A kit that the site offers. `path` takes .zip or, for the guide, .html."""

    path: str
    printer: Printer
    manifest: Manifest
    size: int  # Of the zip, in bytes.


def _folder(code: str) -> str:
    return "" if code == "en" else f"{code}/"


def _packed(book: Mapping[str, Any]) -> str:
    """The book, compressed, since a plain host may not do it. static/site.js unpacks it.

    Hints repeat their sentences too far apart for gzip to see, so each long string is stored once and numbered.
    """
    dump = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    text = dump(book)
    strings = sorted({string for string in _STRING.findall(text) if len(string) > 20})
    numbers = {string: f"@{number}" for number, string in enumerate(strings)}
    outline = _STRING.sub(lambda match: numbers.get(match[0], match[0]), text)
    return base64.b64encode(gzip.compress(dump([strings, outline]).encode(), mtime=0)).decode()


def _game_card(game: str, puzzles: Puzzles) -> dict[str, Any]:
    """A game's first puzzle to link to, and for the picture a later one, half done."""
    own = [puzzle for puzzle in puzzles if puzzle["game"] == game]
    shown = next(puzzle for puzzle in own if "chapter" not in puzzle and puzzle["solvable"])
    laid = [tile for hint in shown["hints"] for tile in hint["sketches"][-1].get("lay", ())]
    scene = {"board": shown["board"], "laid": laid[: len(laid) * 2 // 3], "clues": shown["clues"]}
    return {"number": puzzles.index(own[0]) + 1, "name": shown["name"], "task": shown["task"], "scene": scene}


def _service_worker(files: Mapping[str, bytes], addresses: Mapping[str, str]) -> bytes:
    """Any change to the files changes the worker, which is how a browser learns of it."""
    site = {
        "version": digest(b"".join(files.values()))[:12],
        "files": [addresses.get(name, name) for name in files],
    }
    return (_STATIC / "sw.js").read_text(encoding="utf-8").replace('"THE SITE"', json.dumps(site)).encode()


def pages(
    books: Mapping[str, Puzzles], kits: Sequence[KitLink], pictures: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Every file that a visitor's browser keeps."""
    script = bundle(_STATIC / "site.js")
    files = {
        "site.js": f'"use strict";\n{{\n{script}}}\n'.encode(),  # No module, so that it also runs from a disk.
        "site.css": (style_sheet() + (_STATIC / "site.css").read_text(encoding="utf-8")).encode(),
        "icon.svg": (_STATIC / "icon.svg").read_bytes(),
        **pictures,
    }
    # An address that changes with the file keeps a browser from using an old script on a new page.
    addresses = {name: f"{name}?{digest(files[name])[:8]}" for name in ("site.js", "site.css")}
    shared = {
        "_": _,
        "addresses": addresses,
        "languages": {code: (name, _folder(code)) for code, name in LANGUAGES.items()},
    }
    for code, puzzles in books.items():
        with speaking(code) as language:
            values = shared | {"language": language, "root": "../" if _folder(code) else ""}
            book = _packed(book_data(puzzles, script))
            files[_folder(code) + "play.html"] = render_html(
                _HERE / "templates/play.html", book=book, **values
            )
            files[_folder(code) + "index.html"] = render_html(
                _HERE / "templates/index.html",
                games=[_game_card(game, puzzles) for game in ALL_GAMES],
                count=len(puzzles),
                challenges=sum("chapter" in puzzle for puzzle in puzzles),
                papers=PAPERS,
                worksheets={EXERCISE: _("The ray")}
                | {name: _(game.title) for name, game in ALL_GAMES.items()},
                kits=kits,
                **values,
            )
    return files | {"sw.js": _service_worker(files, addresses)}
