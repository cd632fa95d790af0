"""Digits, and the capitals of the coupon's labels, in single strokes.

A nozzle prints them legibly at a size where a font would blur.
"""

from itertools import pairwise

import shapely
from shapely import Polygon, affinity

HEIGHT = 4.4
"""Of a character, in mm."""

_STROKE = 0.7
_STEP = (HEIGHT - _STROKE) / 4  # Strokes run on a grid of 2 x 4 steps.
_ADVANCE = 2 * _STEP + _STROKE + 0.6
_POINT = 1.4  # Advance of the decimal point.
_PATHS = {  # Each corner is an x digit and a y digit.
    "0": "10 20 24 04 00 10",
    "1": "10 14",
    "2": "04 24 22 02 00 20",
    "3": "04 24 22 12 22 20 00",
    "4": "04 02 22 24 20",
    "5": "24 04 02 22 20 00",
    "6": "24 04 00 20 22 02",
    "7": "04 24 20",
    "8": "02 04 24 20 00 02 22",
    "9": "22 02 04 24 20 00",
    "A": "00 04 24 20 22 02",
    "C": "24 04 00 20",
    "D": "00 04 14 23 21 10 00",
    "E": "24 04 02 12 02 00 20",
    "H": "04 00 02 22 24 20",
    "I": "04 24 14 10 00 20",
    "J": "24 20 00 01",
    "K": "04 00 02 12 24 12 20",
    "L": "04 00 20",
    "N": "00 04 24 20",
    "O": "10 20 24 04 00 10",
    "P": "00 04 24 22 02",
    "R": "00 04 24 22 02 12 20",
    "S": "24 04 02 22 20 00",
    "T": "04 24 14 10",
    "Y": "04 02 12 10 12 22 24",
}


def lettering(text: str) -> list[Polygon]:
    """The outlines of digits, capitals and points, starting at x = 0 and centred on y = 0."""
    shapes, x = [], _STROKE / 2
    for character in text:
        if character == ".":
            shape = shapely.Point(0, 0).buffer(_STROKE / 2 + 0.05, cap_style="square")
        else:
            corners = [(int(xy[0]) * _STEP, int(xy[1]) * _STEP) for xy in _PATHS[character].split()]
            strokes = shapely.MultiLineString(list(pairwise(corners)))
            cell = shapely.box(0, 0, 2 * _STEP, 4 * _STEP).buffer(_STROKE / 2, join_style="mitre")
            shape = (strokes.buffer(_STROKE / 2, cap_style="square") & cell).simplify(0.05)
        shapes.append(affinity.translate(shape, x, -2 * _STEP))
        x += _POINT if character == "." else _ADVANCE
    return shapes
