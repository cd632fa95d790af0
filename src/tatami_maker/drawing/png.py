"""PNG previews."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tatami_maker.drawing.fonts import Ring
from tatami_maker.drawing.geometry import polygons, stroked_area
from tatami_maker.drawing.model import Drawing, Item, Path, Picture, Style, Window
from tatami_maker.support.files import MARK

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_PIXELS = 4000  # Along the longer side.
_SAMPLES = 4  # Each way within a pixel, for smooth edges.
_MAX_MASK = 40e6  # Samples; a shape that would need more gets fewer to the pixel.


def _fill(image: "Image", rings: Sequence[Ring], colour: str) -> None:
    """Paint the even-odd inside of rings given in pixels."""
    from PIL import Image, ImageChops, ImageDraw

    x0, y0, x1, y1 = Path(tuple(rings), Style()).bounds
    left, top = max(0, math.floor(x0)), max(0, math.floor(y0))
    width, height = min(image.width, math.ceil(x1)) - left, min(image.height, math.ceil(y1)) - top
    if width <= 0 or height <= 0:
        return
    samples = max(1, min(_SAMPLES, int(math.sqrt(_MAX_MASK / (width * height)))))
    mask = None
    for ring in rings:
        inside = Image.new("1", (width * samples, height * samples))
        ImageDraw.Draw(inside).polygon([((x - left) * samples, (y - top) * samples) for x, y in ring], fill=1)
        mask = inside if mask is None else ImageChops.logical_xor(mask, inside)
    if mask is not None:
        image.paste(colour, (left, top), mask.convert("L").reduce(samples))


def _paint_path(image: "Image", path: Path) -> None:
    if path.style.fill:
        _fill(image, path.rings, path.style.fill)
    if path.style.stroke:
        for area in polygons(stroked_area(path, least_width=0.6)):
            _fill(image, [tuple(ring.coords) for ring in (area.exterior, *area.interiors)], path.style.stroke)


def _paint(image: "Image", items: Iterable[Item]) -> None:
    from PIL import Image

    for item in items:
        if isinstance(item, Picture | Window):
            left, top, right, bottom = map(round, item.bounds)
            if isinstance(item, Window):
                part = image.crop((left, top, right, bottom))
                _paint(part, (inner.moved(-left, -top, 1) for inner in item.items))
            else:
                part = Image.open(io.BytesIO(item.png)).convert("RGBA")
                part = part.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.LANCZOS)
            image.paste(part, (left, top), part.convert("RGBA"))
        else:
            for path in item.paths():
                _paint_path(image, path)


def png_bytes(drawing: Drawing, *, dpi: float = 110, note: str = "") -> bytes:
    """A PNG file. The resolution drops if a side would pass 4,000 pixels."""
    from PIL import Image, PngImagePlugin

    scale = min(dpi / 25.4, _MAX_PIXELS / max(drawing.width, drawing.height))
    size = (max(1, round(drawing.width * scale)), max(1, round(drawing.height * scale)))
    image = Image.new("RGB", size, "#ffffff")
    _paint(image, (item.moved(0, 0, scale) for item in drawing.items))
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", MARK)
    if note:
        notes.add_text("Comment", note)
    image.save(file, "PNG", pnginfo=notes, dpi=(scale * 25.4, scale * 25.4))
    return file.getvalue()
