"""Finished files in memory, with the drawings behind them for previews."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from tatami_maker.drawing.formats import drawing_bytes
from tatami_maker.drawing.model import Drawing
from tatami_maker.drawing.pdf import pdf_bytes
from tatami_maker.support.files import write_files
from tatami_maker.support.progress import Progress, Status, silent


@dataclass
class Printout:
    """Files by name, the main one first, and the pages that each shows."""

    files: dict[str, bytes] = field(default_factory=dict)
    pages: dict[str, Sequence[Drawing]] = field(default_factory=dict)

    def add(self, name: str, data: bytes, pages: Sequence[Drawing] = ()) -> None:
        """Add a file of any format."""
        self.files[name], self.pages[name] = data, pages

    def add_pdf(
        self,
        name: str,
        pages: Sequence[Drawing],
        title: str,
        note: str = "",
        bookmarks: Mapping[int, str] | None = None,
        progress: Progress = silent,
    ) -> None:
        """Add a PDF of these pages."""

        def counted() -> Iterator[Drawing]:
            for done, page in enumerate(pages):
                progress(Status("writing the pages", done, len(pages)))
                yield page

        self.add(name, pdf_bytes(counted(), title=title, note=note, bookmarks=bookmarks), pages)

    def previews(self, suffix: str = ".png", most: int = 4, dpi: float = 60) -> dict[str, bytes]:
        """Pictures, as .png or .svg, of the first `most` pages of each file, named as `book-page-1.png`."""
        return {
            f"{PurePath(name).stem}-page-{number}{suffix}": drawing_bytes(page, suffix, dpi=dpi)
            for name, pages in self.pages.items()
            for number, page in enumerate(pages[:most], 1)
        }

    def described(self, name: str) -> str:
        """What to add when naming a file to the user: a PDF's number of pages."""
        count = len(self.pages[name])
        if not name.lower().endswith(".pdf"):
            return ""
        return " (1 page)" if count == 1 else f" ({count} pages)"

    def write(self, folder: Path, kind: str, *, overwrite: bool, stale: Iterable[Path] = ()) -> list[Path]:
        """Write all the files or none, and return their paths."""
        contents = {folder / name: data for name, data in self.files.items()}
        write_files(contents, overwrite=overwrite, kind=kind, stale=stale)
        return list(contents)


def beside(name: str, extra: str, suffix: str = "") -> str:
    """The name of a further file: `a-key.pdf` for `a.pdf` and `key`. With no `extra`, the name itself."""
    path = PurePath(name)
    return f"{path.stem}-{extra}{suffix or path.suffix}" if extra else name
