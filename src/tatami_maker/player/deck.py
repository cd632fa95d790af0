"""The deck's challenges as the player takes them."""

import base64
from typing import Any

from tatami_maker.drawing import Drawing, svg_bytes
from tatami_maker.language import _
from tatami_maker.overlay.deck import Challenge
from tatami_maker.overlay.deck.art import draw_animal
from tatami_maker.overlay.deck.course import Level


def _animal(level: Level) -> str:
    drawing = Drawing(22, 22)
    draw_animal(drawing, level, 11, 11, 20)
    return f"data:image/svg+xml;base64,{base64.b64encode(svg_bytes(drawing)).decode()}"


def deck_data(deck: tuple[Challenge, ...]) -> list[dict[str, Any]]:
    """What each challenge adds to its puzzle's data: its level and its lessons, in the current language."""
    entries, seen = [], set[Level]()
    for challenge in deck:
        level = challenge.level
        entry: dict[str, Any] = {
            "chapter": _("Level {number}: {name}").format(number=level.number, name=_(level.name)),
            "lessons": [[_(lesson.title), *map(_, lesson.lines)] for lesson in challenge.lessons],
        }
        entries.append(entry if level in seen else entry | {"colour": level.colour, "emblem": _animal(level)})
        seen.add(level)
    return entries
