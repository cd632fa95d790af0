"""Deriving one design from another: for other balls, for a printer's bias, or from the nearest preset."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.design import Design, load_design, preset_names
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import Tolerances, find_printer
from tatami_maker.mechanism.conditions import Conditions, conditions_for
from tatami_maker.mechanism.physics.clearances import blocking_height, clearances_hold, static_clearances

SAME_BALL = 0.05
"""A ball that differs by no more than this, in mm, gets the same mechanism."""
_HEADROOM = 0.3  # Over a ball on top of the hump, before rounding up to a whole layer.
_MECHANISM: tuple[str, ...] = ("ball.diameter", "foot.", "lid.", "cavity.", "hump.")
_MECHANISM += ("clearance.rib", "clearance.window", "clearance.back", "clearance.pit")
_MEASURED = ("layer_height", "nozzle", "ball.", "measured.")
_NEAREST_PRESETS = 2
_MOST_OPENINGS = 7
_SPARE = 0.03  # Beyond what a clearance needs, in mm.


@dataclass(frozen=True)
class Start:
    """A design to start tuning from, and the preset that gave its mechanism if the user's own design did not."""

    design: Design
    preset: str | None = None


def printed_blocking_height(design: Design) -> float:
    """The blocking height with feet as the user's printer makes them."""
    return blocking_height(design, 0.0, design.measured.post_error)


def within_range(design: Design, key: str, value: float) -> float:
    """The nearest value, to a hundredth, that the key allows."""
    spec = design.parameters()[key]
    return min(max(round(value, 2), spec.low), spec.high)


def _with_depths(design: Design, changes: Mapping[str, Any], block: float) -> dict[str, Any]:
    """The changes, with a cavity just deep enough and feet that block at the height `block`."""
    found = {**changes, "cavity.depth": mechanism_of(design.draft(changes)).depth_for_ball(_HEADROOM)}
    # The blocking height follows the foot's depth one for one, as long as the foot has its whole post.
    deep = design.draft(found | {"foot.depth": design.parameters()["foot.depth"].high})
    return found | {"foot.depth": round(deep.foot.depth + block - printed_blocking_height(deep), 2)}


def reshaped(design: Design, changes: Mapping[str, float], block: float) -> Design:
    """The design with these changes, a cavity just deep enough, and feet that block at the height `block`."""
    return design.changed(_with_depths(design, changes, block))


def users_values(design: Design) -> dict[str, Any]:
    """What the user's printer, balls and taste decide. These go into any design, and tuning never moves them."""
    words = design.declared().keys() - design.parameters().keys()  # Such as the material.
    kept = {*words, *board_of(design).coupon_type.fits.values()}
    return {k: value for k, value in design.settings().items() if k in kept or k.startswith(_MEASURED)}


def _board_values(design: Design) -> dict[str, float]:
    """The values of the board round the mechanism."""
    fixed = (*_MECHANISM, *users_values(design))
    return {key: value for key, value in design.values().items() if not key.startswith(fixed)}


def _with_room(design: Design, changes: Mapping[str, Any]) -> Design:
    """The changes made, and the board round the mechanism grown if it has to be."""
    try:
        return design.fitted(changes, _board_values(design))
    except InputError:
        return design.fitted(changes, design.parameters().keys() - users_values(design).keys())


def scaled_to(source: Design, measured: Mapping[str, Any], block_share: float = 1.0) -> Design:
    """A design with the `measured` values: its mechanism scaled to the ball and drawn against the printer's bias.

    It blocks a fourth foot at `block_share` of the source's height.
    """
    old, new = source, source.draft(measured)
    values, scale = source.values(), new.ball.diameter / old.ball.diameter
    if round(abs(new.ball.diameter - old.ball.diameter), 6) <= SAME_BALL:
        scale = 1.0
    changes = dict(measured)
    for key in mechanism_of(source).ball_keys:
        changes[key] = within_range(source, key, values[key] * scale)
    post = new.measured.post_error - old.measured.post_error
    hole = new.measured.hole_error - old.measured.hole_error
    for key in mechanism_of(source).plays():
        changes[key] = within_range(source, key, values[key] + (post - hole) / 2)
    changes["clearance.rib"] = max(changes["clearance.rib"], round((new.tile.gap - new.lid.rib) / 2, 3))
    # The foot gives way to the wider play, so that the cavity keeps its size.
    width = changes["foot.width"] - changes["clearance.rib"] + values["clearance.rib"]
    changes["foot.width"] = within_range(source, "foot.width", width)
    drawn = [key for key in changes if key.startswith((*_MECHANISM, "layer_height", "measured.post"))]
    if all(changes[key] == values[key] for key in drawn if key != "ball.diameter"):
        return _with_room(source, changes)  # New parts then mix with printed ones.
    block = block_share * printed_blocking_height(source)
    scaled = _with_room(source, _with_depths(source, changes, block))
    # With another size of ball no printed part will fit, so the board is free to suit its size and weight.
    if scale != 1 and (stronger := board_of(scaled).reinforcement()):
        return _with_room(source, _with_depths(source, changes | stronger, block))
    return scaled


def with_clearances(design: Design, conditions: Conditions, *, depths: bool = False) -> Design:
    """The design with each clearance that is too small opened by its own parameter; unchanged if that fails.

    An angle stays, and without `depths` so does a depth: those trade one case against another.
    """
    trying = design
    tried: Counter[str] = Counter()
    with suppress(InputError):
        for _ in range(_MOST_OPENINGS):
            short = (c for c in static_clearances(trying, conditions) if not c.passed and c.unit == "mm")
            tight = next((c for c in short if depths or not c.fix.key.endswith(".depth")), None)
            if tight is None:
                return trying
            tried[tight.name] += 1  # An overlap reads as 0 however deep it is, so the steps grow.
            step = tried[tight.name] * (tight.least - tight.value + _SPARE) * tight.fix.way
            value = within_range(trying, tight.fix.key, trying.values()[tight.fix.key] + step)
            if value == trying.values()[tight.fix.key]:
                break
            trying = _with_room(trying, {tight.fix.key: value})
    return design


def _sources(
    design: Design, board: str, ball: float
) -> Iterator[tuple[Design, dict[str, float], str | None]]:
    """Mechanisms, each with the board to put round it. Those that change the user's board least come first."""
    presets = {name: preset for name in preset_names() if (preset := load_design(name)).shape == board}
    names = sorted(presets, key=lambda name: abs(math.log(presets[name].ball.diameter / ball)))
    del names[_NEAREST_PRESETS:]
    if board == design.shape:
        yield design, {}, None
        yield from ((presets[name], _board_values(design), name) for name in names)
        if ball > design.ball.diameter:
            yield design, _in_proportion(design, ball), None
    for name in names:
        yield presets[name], {}, name
        if ball > presets[name].ball.diameter:
            yield presets[name], _in_proportion(presets[name], ball), name


def _in_proportion(design: Design, ball: float) -> dict[str, float]:
    """A pitch grown with the ball, since a short tile tilts too far on a big one."""
    return {"pitch": within_range(design, "pitch", round(design.pitch * ball / design.ball.diameter))}


def starting_points(
    design: Design, measured: Mapping[str, Any], board: str, errors: Tolerances
) -> list[Start]:
    """The design and the presets nearest to the user's ball, of one board, each scaled to the user."""
    found: dict[Design, str | None] = {}
    for source, around, preset in _sources(design, board, measured["ball.diameter"]):
        known = {key: value for key, value in {**around, **measured}.items() if key in source.declared()}
        # A smaller ball may have no room beside feet that block as high as before.
        scale = round(measured["ball.diameter"] / source.ball.diameter, 1)
        for share in (1.0, scale) if scale < 1 else (1.0,):
            with suppress(InputError):
                scaled = scaled_to(source, known, share)
                found.setdefault(with_clearances(scaled, conditions_for(scaled, errors)), preset)
    return [Start(*pair) for pair in found.items()]


def for_ball(design: Design, diameter: float, density: float | None = None) -> Design:
    """The nearest design for another ball whose clearances hold, without simulating it."""
    typed = {"ball.diameter": diameter, "ball.density": density or design.ball.density}
    ball = design.parse(typed, "the ball")
    for key, value in ball.items():
        design.parameters()[key].check(key, value)
    errors = find_printer("generic").tolerances
    for start in starting_points(design, users_values(design) | ball, design.shape, errors):
        if clearances_hold(start.design, conditions_for(design, errors)):
            return start.design
    raise InputError(
        f"no {design.shape} design has room for {diameter:g} mm balls as it stands",
        "tune the design to them, or use other balls",
        field="ball.diameter",
    )
