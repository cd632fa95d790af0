"""A self-contained HTML page that also prints well. All text is escaped; `backticks` mark code."""

import base64
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from tatami_maker.drawing import theme
from tatami_maker.support.files import MARK


def render_html(template: Path, **values: Any) -> bytes:
    """A Jinja template filled in, with every value escaped. It is also given `mark` and the palette, `theme`."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(template.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template.name).render(mark=MARK, theme=theme, **values).encode()


@dataclass(frozen=True)
class Figure:
    """A PNG or SVG picture with its caption."""

    picture: bytes
    caption: str

    @property
    def source(self) -> str:
        """The picture as a data URL."""
        kind = "png" if self.picture.startswith(b"\x89PNG") else "svg+xml"
        return f"data:image/{kind};base64,{base64.b64encode(self.picture).decode()}"


def _spans(text: str) -> Iterable[tuple[str, str | None]]:
    """Plain text and the code that follows it, in pairs."""
    parts = re.split(r"`([^`]+)`", text)
    return zip_longest(parts[::2], parts[1::2])


class Page:
    """Collects headings, text, tables and pictures in order."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._blocks: list[tuple[str, object]] = []

    def heading(self, text: str) -> None:
        self._blocks.append(("h2", text))

    def text(self, *paragraphs: str) -> None:
        self._blocks += [("p", paragraph) for paragraph in paragraphs]

    def warning(self, lead: str, text: str) -> None:
        self._blocks.append(("warning", (lead, text)))

    def steps(self, *steps: str) -> None:
        self._blocks.append(("ol", steps))

    def bullets(self, *points: str) -> None:
        self._blocks.append(("ul", points))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        self._blocks.append(("table", [header, *rows]))

    def figures(self, *figures: Figure) -> None:
        """Pictures side by side."""
        self._blocks.append(("figures", figures))

    def encode(self) -> bytes:
        """The page as a file."""
        template = Path(__file__).with_name("templates") / "page.html"
        return render_html(template, title=self._title, blocks=self._blocks, spans=_spans)
