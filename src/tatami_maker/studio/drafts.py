"""The design that Build and Tune share, as the page keeps it: a preset, a kind of ball, and typed changes."""

import shlex
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tatami_maker.design import Design, load_design, preset_names
from tatami_maker.errors import InputError, suggest
from tatami_maker.mechanism.balls import BALLS
from tatami_maker.mechanism.scaling import for_ball
from tatami_maker.support.options import Option

Draft = Mapping[str, Any]


@lru_cache(maxsize=32)
def _starting_design(preset: str, ball: str) -> Design:
    if preset not in preset_names():  # Never a file's path.
        raise InputError(f"there is no preset {preset!r}", suggest(preset, preset_names()), field="preset")
    design = load_design(preset)
    if not ball:
        return design
    kinds = {kind.name: kind for kind in BALLS}
    if ball not in kinds:
        raise InputError(f"there are no balls called {ball!r}", suggest(ball, kinds), field="balls")
    try:
        return for_ball(design, kinds[ball].diameter, kinds[ball].density)
    except InputError as error:
        raise InputError(
            f"these balls do not fit this design: {error.cause}", "choose others", field="balls"
        ) from None


def starting_design(draft: Draft) -> Design:
    """The preset, fitted to the kind of ball, without the typed changes."""
    return _starting_design(draft["preset"], draft["balls"])


def design_of(draft: Draft) -> Design:
    """The design that a draft stands for."""
    return starting_design(draft).changed(draft["changes"])


def _differences(design: Design, preset: str) -> dict[str, str]:
    usual = load_design(preset).settings()
    return {key: str(value) for key, value in design.settings().items() if value != usual[key]}


def draft_of(design: Design) -> dict[str, Any]:
    """A design as the nearest preset and its changes."""
    kin = [name for name in preset_names() if load_design(name).shape == design.shape]
    preset = min(kin, key=lambda name: len(_differences(design, name)))
    return {"preset": preset, "balls": "", "changes": _differences(design, preset)}


def command_for(
    command: str, draft: Draft, options: Iterable[Option], typed: Mapping[str, Any], output: str
) -> str:
    """The command line that does what a form asks for."""
    words = ["tatami", command, draft["preset"]]
    for option in options:
        value = typed.get(option.name)
        if value in (None, "", []) or option.read(value) == option.read(None):
            continue
        if option.kind == "switch":
            words.append(option.flag if value else option.flags[0].partition("/")[2])
        else:
            words += [
                word
                for each in (value if isinstance(value, list) else [value])
                for word in (option.flag, each)
            ]
    for key, value in _differences(design_of(draft), draft["preset"]).items():
        words += ["--set", f"{key}={value}"]
    return shlex.join(map(str, [*words, "-o", output]))
