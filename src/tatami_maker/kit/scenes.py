"""The real meshes, put together as they are in use, for pictures."""

from collections.abc import Iterable

from tatami_maker.design import Design
from tatami_maker.mesh.render import Body, sphere
from tatami_maker.solids.geometry import Point2

TRAY = "#7d8f84"
LID = "#e4e0d4"
STEEL = "#a9b0ba"
WOOD = "#8a5f3c"
BORDER = "#27382f"
PAINTS = {"monomino": "#c9553f", "horizontal": "#dcc57c", "vertical": "#9db56c"}

_FILAMENTS = {
    "board": TRAY,
    "tray": TRAY,
    "lid": LID,
    "accent": PAINTS["monomino"],
    "frame": WOOD,
    "box": WOOD,
    "given": PAINTS["monomino"],
    **PAINTS,
}


def paint_for(colour: str) -> str:
    """A likely look for one of a kit's filaments, or for a part that a picture sets apart."""
    return _FILAMENTS.get(colour, PAINTS["horizontal"])


def ball_height(design: Design) -> float:
    """Of a ball's middle, in the middle of its cavity."""
    return design.hump_height - design.floor_depth + design.ball.diameter / 2


def balls(design: Design, points: Iterable[Point2], lift: float = 0) -> list[Body]:
    """A ball in the middle of each cavity, or `lift` above that."""
    ball = sphere(design.ball.diameter)
    return [Body(ball.moved(x, y, ball_height(design) + lift), STEEL, gloss=1) for x, y in points]
