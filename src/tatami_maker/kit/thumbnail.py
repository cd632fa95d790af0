"""A plate seen from above, for its 3MF file and the guide."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw

from tatami_maker.fabrication.printers import Printer
from tatami_maker.kit.scenes import paint_for
from tatami_maker.mesh import Item, Mesh
from tatami_maker.mesh.render import Body, render

_PIXELS = 256
_BED, _KEEP_CLEAR = "#33363a", "#55585d"


@lru_cache(maxsize=64)
def _from_above(mesh: Mesh, colour: str, scale: float) -> Image.Image:
    """One part, drawn once however many copies there are."""
    width, depth = (max(1, round(side * scale)) for side in mesh.size[:2])
    picture = Image.open(
        io.BytesIO(render([Body(mesh, colour)], max(width, depth, 16), azimuth=0, elevation=90))
    )
    return picture.crop(picture.getbbox()).resize((width, depth), Image.Resampling.LANCZOS)


@lru_cache(maxsize=16)
def plate_picture(items: tuple[Item, ...], colour: str, printer: Printer) -> bytes:
    """A PNG of the bed with the plate's parts on it."""
    scale = _PIXELS / max(printer.bed)
    width, depth = (round(side * scale) for side in printer.bed)
    picture = Image.new("RGB", (width, depth), _BED)
    for zone in printer.keep_clear:
        corners = zone.left * scale, depth - zone.back * scale, zone.right * scale, depth - zone.front * scale
        ImageDraw.Draw(picture).rectangle(corners, _KEEP_CLEAR)
    for item in items:
        part = _from_above(item.mesh, paint_for(colour), scale)
        part = part.rotate(item.degrees, expand=True)
        left = round(item.x * scale) - (part.width if item.degrees else 0)
        picture.paste(part, (left, depth - round(item.y * scale) - part.height), part)
    out = io.BytesIO()
    picture.quantize(64).save(out, "png")
    return out.getvalue()
