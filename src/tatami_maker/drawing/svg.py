"""SVG at true scale: one user unit is a millimetre, and text is outlines."""

import base64
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from tatami_maker.drawing.fonts import tidy
from tatami_maker.drawing.model import Box, Drawing, Item, Path, Picture, Style, Window
from tatami_maker.support.files import MARK

_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _paint(style: Style) -> str:
    paint = f'fill="{escape(style.fill)}" fill-rule="evenodd"' if style.fill else 'fill="none"'
    if style.stroke:
        paint += f' stroke="{escape(style.stroke)}" stroke-width="{_number(style.width)}"'
        paint += ' stroke-linecap="round" stroke-linejoin="round"'
    if style.dash:
        paint += f' stroke-dasharray="{" ".join(map(_number, style.dash))}"'
    return paint


def _path(path: Path) -> str:
    end = "Z" if path.closed else ""
    data = "".join("M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in ring) + end for ring in path.rings)
    return f'<path d="{data}" {_paint(path.style)}/>'


def _frame(item: Picture | Window) -> str:
    return " ".join(f'{key}="{_number(getattr(item, key))}"' for key in ("x", "y", "width", "height"))


def _elements(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Picture):
            link = f"data:image/png;base64,{base64.b64encode(item.png).decode()}"
            yield f'<image {_frame(item)} preserveAspectRatio="none" xlink:href="{link}"/>'
        elif isinstance(item, Window):
            view = " ".join(map(_number, (item.x, item.y, item.width, item.height)))
            yield from (f'<svg {_frame(item)} viewBox="{view}">', *_elements(item.items), "</svg>")
        else:
            yield from map(_path, item.paths())


def _layer(item: Item) -> str:
    return item.style.layer if isinstance(item, Path | Box) else ""


def svg_bytes(drawing: Drawing, *, title: str = "", note: str = "") -> bytes:
    """An SVG file. Each run of items on one layer is a group; `note` goes in the description."""
    width, height = _number(drawing.width), _number(drawing.height)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<!-- {MARK} -->",
        f'<svg {_NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
    ]
    lines += [
        f"<{tag}>{escape(tidy(text))}</{tag}>" for tag, text in (("title", title), ("desc", note)) if text
    ]
    named: set[str] = set()
    for layer, items in groupby(drawing.items, key=_layer):
        if layer:
            name = escape(layer)
            identity = "" if layer in named else f'id="{name}" '
            named.add(layer)
            lines.append(f'<g {identity}inkscape:groupmode="layer" inkscape:label="{name}">')
        lines += _elements(items)
        if layer:
            lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""]).encode()
