"""What the kit's guide and the coupon's sheet both say."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from tatami_maker.boards.base import board_of
from tatami_maker.design import Design
from tatami_maker.drawing.page import Page
from tatami_maker.fabrication.filament import SPEEDS, settings_for
from tatami_maker.kit.job import Job
from tatami_maker.mechanism.balls import BALLS

_BALL_SCATTER = 0.1  # Between the size on the bag and the size by calipers, in mm.
_FAN = {"PLA": "Full fan after the first layer.", "PETG": "About half fan after the first layers."}
_HEIGHT_RANGE = (
    "Each has a height range, with {}, which gives the balls smaller steps to climb. The plates carry it; to an "
    "STL file, add a height range modifier yourself. Any thicker layers outside that range only save time."
)


def warn_of_choking(page: Page) -> None:
    page.warning(
        "WARNING: CHOKING HAZARD.",
        "This game contains small balls and small parts. Not for children under 3 years. Keep loose balls "
        "in a closed bag, never use magnetic ones, and stop using a module whose lid is loose or cracked.",
    )


def describe_ball(design: Design) -> str:
    """The ball as it is sold, such as "8 mm steel", even if the design has a measured diameter."""
    ball = design.ball
    alike = (kind for kind in BALLS if math.isclose(kind.density, ball.density, rel_tol=0.1))
    nearest = min(alike, key=lambda kind: abs(kind.diameter - ball.diameter), default=None)
    if nearest and abs(nearest.diameter - ball.diameter) <= _BALL_SCATTER:
        return nearest.name
    return f"{round(ball.diameter, 1):g} mm " + (
        "steel" if 7.5 <= ball.density <= 8.1 else f"({ball.density:g} g/cm³)"
    )


def counted(number: int, thing: str) -> str:
    """Such as "1 plate" or "3 plates"."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def describe_hours(hours: float) -> str:
    """Such as "45 min", "3.2 h" or "41 h"."""
    if hours < 0.96:
        return f"{5 * max(1, round(hours * 12))}\xa0min"
    return f"{hours:.1f}\xa0h" if hours < 9.95 else f"{hours:.0f}\xa0h"


def describe_kit(manifest: Mapping[str, Any]) -> str:
    """What there is to print and buy, in one line."""
    board = "{}x{} squares".format(*manifest["board"])
    if "region" in manifest:
        board = f"{''.join(manifest['region']).count('.')} drawn squares"
    if not manifest["plates"]:
        return f"a guide and puzzles for {board}; you have every printed part already"
    slow, fast = (
        describe_hours(manifest["hours_by_speed"][speed]).replace("\xa0", " ") for speed in ("slow", "fast")
    )
    hours = fast if manifest["speed"] == "fast" else f"{slow} ({fast} on a fast printer)"
    return (
        f"{'what your kit lacks' if 'have' in manifest else 'a kit'} for {board}: "
        f"{counted(len(manifest['plates']), 'plate')}, about {manifest['grams']:.0f} g of filament and {hours}, "
        f"{counted(manifest['balls'], 'ball')}"
    )


def list_settings(page: Page, design: Design) -> None:
    """The print settings, which the plates carry and an STL file does not."""
    settings, fine = settings_for(design), board_of(design).fine_layers()
    page.table(
        ("Setting", "Value"),
        [
            ("Material", f"{design.material}, through a {design.nozzle:g} mm nozzle"),
            (
                "Layer height",
                f"{design.layer_height:g} mm, the first layer too, and no adaptive layers. The steps in each "
                "cavity's floor are drawn on these layer lines.",
            ),
            *([("Trays", _HEIGHT_RANGE.format(fine.describe()))] if fine else []),
            ("Shell", f"{settings.walls} walls, {settings.solid_layers} solid layers top and bottom"),
            ("Infill", f"{settings.infill:.0%}"),
            ("Seam", "Aligned. A rear seam lands on the faces of the feet that push the ball."),
            (
                "Cooling",
                f"{_FAN[design.material]} The tips of the feet are tiny, so keep the least layer time at 6 s or "
                "more, and print at least four tiles at once.",
            ),
            ("Supports", "None. Every part is already the right way up."),
            ("Scale", "100%. Edges on the bed are already chamfered against first-layer bulge."),
        ],
    )


def list_plates(page: Page, job: Job) -> None:
    """A row for each plate, or for each run of equal plates."""
    rows = []
    for _, equal in groupby(job.plates, key=lambda plate: (plate.colour, plate.contents)):
        first, *others = equal
        files = f"`{first.file}`" + (f" to `{others[-1].file}`, each" if others else "")
        contents = ", ".join(f"{count}\xa0×\xa0{name}" for name, count in first.contents.items())
        hours = (describe_hours(job.plate_hours(first, speed)) for speed in SPEEDS)
        rows.append((files, contents, f"{job.plate_grams(first):.0f}\xa0g", *hours))
    total = ("Total", "", f"{job.grams:.0f} g", *(describe_hours(job.hours(speed)) for speed in SPEEDS))
    page.table(("Plate", "Parts", "Filament", "Slow printer", "Fast printer"), [*rows, total])
    page.text(
        "The times are estimates, without heating up. Slow is PrusaSlicer's default speeds, as on a MK3 or an "
        "Ender-3 V2; fast is a current printer with input shaping."
    )
