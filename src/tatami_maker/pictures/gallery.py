"""Writing a picture, or many small ones in rows, as SVG, PDF or PNG."""

import math
from collections.abc import Sequence
from pathlib import Path

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.formats import PICTURE_FORMATS, drawing_bytes
from tatami_maker.drawing.theme import INK, WHITE
from tatami_maker.errors import InputError
from tatami_maker.support.files import check_output, write_file

_MOST_PICTURES = 2000
_MARGIN = 6.0
_CAPTION = Font(4.5, "bold", INK)


def check_count(count: int) -> None:
    """Refuse more pictures than one sheet can show."""
    if count > _MOST_PICTURES:
        raise InputError(
            f"{count:,} pictures are past the limit of {_MOST_PICTURES:,}", "draw a smaller case"
        )


def gallery(pictures: Sequence[Drawing], caption: str) -> Drawing:
    """The pictures in even rows on a white sheet, under a caption."""
    width = max((picture.width for picture in pictures), default=0) + _MARGIN
    height = max((picture.height for picture in pictures), default=0) + _MARGIN
    across = max(1, min(len(pictures), math.ceil(math.sqrt(1.4 * len(pictures) * height / width))))
    inner = max(across * width - _MARGIN, min(_CAPTION.width(caption) + 1, 110))
    top = 1.7 * _MARGIN + _CAPTION.leading * len(_CAPTION.wrap(caption, inner))
    sheet = Drawing(inner + 2 * _MARGIN, top + height * math.ceil(len(pictures) / across))
    sheet.box(0, 0, sheet.width, sheet.height, Style(fill=WHITE))
    sheet.paragraph(_MARGIN, _MARGIN, inner, caption, _CAPTION)
    for number, picture in enumerate(pictures):
        row, column = divmod(number, across)
        sheet.place(picture, _MARGIN + column * width, top + row * height)
    return sheet


def picture_bytes(pictures: Sequence[Drawing], caption: str, suffix: str) -> bytes:
    """A gallery in one format."""
    return drawing_bytes(gallery(pictures, caption), suffix, title=caption, dpi=150)


def write_gallery(pictures: Sequence[Drawing], caption: str, path: str | Path, overwrite: bool) -> Path:
    """Write a gallery in the format that `path` names."""
    suffix = check_output(path, PICTURE_FORMATS, overwrite=overwrite)
    return write_file(path, picture_bytes(pictures, caption, suffix), overwrite=overwrite, kind="picture")
