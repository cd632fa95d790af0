"""The options of check, tune, sweep, the table of balls and the cutaway, and the calls that they stand for.

Each `run_` function takes what `read_options` gives for its options.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tatami_maker.boards.base import board_of
from tatami_maker.boards.coupon_gauges import GAUGE
from tatami_maker.boards.parameters import DENSITIES
from tatami_maker.design import Design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.printers import PRINTERS, Tolerances, find_printer
from tatami_maker.mechanism import conditions as limits
from tatami_maker.mechanism.checker import MAX_TRIALS, Interrupted, check
from tatami_maker.mechanism.conditions import CASES, Conditions, conditions_for
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, silent
from tatami_maker.support.units import parse_number

if TYPE_CHECKING:
    from tatami_maker.mechanism.cutaway import Cutaway
    from tatami_maker.mechanism.sweeping import Sweep
    from tatami_maker.mechanism.tuning import Tuning

Values = Mapping[str, Any]

FULL_TRIALS, FULL_GAMES = 200, 20
_LIMIT_TRIALS, _FULL_LIMIT_TRIALS = 3, 20
_LIMIT_CASES = ("critical",)  # It jams first, so it sets the design's limit.


def _degrees(typed: object) -> float:
    return parse_number(str(typed).strip().removesuffix("°"), "`slide_angle`")


_HAND = (
    Option(
        "friction",
        "number",
        "Friction",
        f"Friction at every contact, {limits.MIN_FRICTION:g} to {limits.MAX_FRICTION:g}. Without it, the design's: "
        "0.25 in presets.",
        metavar="MU",
    ),
    Option(
        "ball_friction", "number", "Ball friction", "Friction at the ball's contacts alone.", metavar="MU"
    ),
    Option(
        "press_speed",
        "number",
        "Press speed",
        f"One speed for the finger, {limits.MIN_PRESS_SPEED:g} to {limits.MAX_PRESS_SPEED:g} mm/s. Without it, "
        "each trial draws its own, 8 to 60.",
        metavar="MM_S",
    ),
)
_PRINT = (
    Option(
        "printer",
        "text",
        "Printer",
        "The printer profile that sets the size of the errors.",
        default="generic",
        choices=tuple(PRINTERS),
        metavar="NAME",
    ),
    Option(
        "error",
        "length",
        "Error",
        "Vary feet, windows and balls by this much, in place of the profile. 0 is exact.",
    ),
    Option("seed", "integer", "Seed", "Same seed, same result.", default=0, low=0),
)
_WORKERS = Option(
    "workers",
    "integer",
    "Workers",
    "Cores to use; it never changes the result. Without it, every core.",
    low=1,
    high=256,
)
_TIMEOUT = Option(
    "timeout",
    "number",
    "Time limit",
    "Stop after about this long and keep what is done.",
    low=0.001,
    metavar="SECONDS",
)
_ROUNDS = Option(
    "rounds",
    "integer",
    "Rounds",
    "The most rounds of the search. It stops at a design with margin.",
    default=8,
    low=0,
    high=1000,
)

CHECK = (
    *_HAND,
    *_PRINT,
    Option(
        "trials",
        "integer",
        "Trials",
        "Trials for each case. Without it, 4 to 20, and more where the verdict is in doubt.",
        low=1,
        high=MAX_TRIALS,
    ),
    Option(
        "cases",
        "choice",
        "Cases",
        "Try only this case. Repeatable.",
        choices=tuple(CASES),
        multiple=True,
        flags=("--case",),
        metavar="NAME",
    ),
    Option("games", "integer", "Games", "Whole 4x4 games to play.", low=0, high=10_000),
    Option(
        "full", "switch", "Full study", f"The full study: {FULL_TRIALS} trials a case and {FULL_GAMES} games."
    ),
    Option("static", "switch", "Clearances only", "Test the clearances only, without simulating."),
    _WORKERS,
)

READINGS = (
    Option("ball", "length", "Ball", "A ball's diameter, by calipers. Repeatable.", multiple=True),
    Option(
        "post",
        "length",
        "Post",
        f"The coupon's {GAUGE:g} mm post, across its outside. Repeatable.",
        multiple=True,
    ),
    Option(
        "hole",
        "length",
        "Hole",
        f"The coupon's {GAUGE:g} mm hole, across its inside. Repeatable.",
        multiple=True,
    ),
    Option(
        "slide_angle",
        "number",
        "Slide angle",
        "The tilt, in degrees, at which the coupon's sled starts to slide on its three balls. Repeatable.",
        multiple=True,
        metavar="DEG",
        parser=_degrees,
    ),
    Option("lid_fit", "length", "Lid fit", "The lid's clearance on its tray, as the coupon's sheet says."),
    Option("latch_fit", "length", "Latch fit", "The clearance of the coupon's bar that locks the lid best."),
    Option(
        "frame_fit", "length", "Frame fit", "The clearance of the frame's wedges, as the coupon's sheet says."
    ),
    Option(
        "joint_fit",
        "length",
        "Joint fit",
        "The label of the joint ladder's tightest socket that takes the key without force.",
    ),
    Option("nozzle", "length", "Nozzle", "The nozzle's width, if it is not the design's."),
    Option(
        "material",
        "choice",
        "Material",
        "The filament. Default: the design's.",
        choices=tuple(map(str.lower, DENSITIES)),
    ),
)
TUNE = (*READINGS, *_PRINT, _ROUNDS, _TIMEOUT, _WORKERS)
BALLS = (*_PRINT, replace(_ROUNDS, default=2), _WORKERS)

SWEEP = (
    Option(
        "vary",
        "text",
        "Vary",
        "A design key, friction or ball_friction, and its range. Give it once or twice.",
        multiple=True,
        metavar="KEY=FROM:TO:POINTS",
    ),
    *_HAND,
    *_PRINT,
    Option("trials", "integer", "Trials", "For each case and point.", default=10, low=1, high=MAX_TRIALS),
    _TIMEOUT,
    _WORKERS,
)

CUTAWAY = (
    *_HAND,
    *_PRINT,
    Option(
        "case",
        "choice",
        "Case",
        "Which tiles are seated already.",
        default="critical",
        choices=limits.BASIC_CASES,
    ),
    Option(
        "trial", "integer", "Trial", "Each has its own errors and hand.", default=0, low=0, high=MAX_TRIALS
    ),
)


def tune_options(design: Design) -> tuple[Option, ...]:
    """`TUNE` without the fits that the design's board does not have."""
    own = board_of(design).coupon_type.fits
    return tuple(option for option in TUNE if option.name in own or not option.name.endswith("_fit"))


def tolerances_from(values: Values) -> Tolerances:
    """The printing errors that `printer` and `error` ask for."""
    profile = find_printer(values["printer"] or "generic")  # A kit for a bare bed names no printer.
    try:
        return profile.tolerances if values["error"] is None else Tolerances.within(values["error"])
    except InputError as error:
        error.field = "error"
        raise


def _hand(values: Values) -> dict[str, Any]:
    return {option.name: values[option.name] for option in _HAND}


def _conditions(design: Design, values: Values) -> Conditions:
    return conditions_for(design, tolerances_from(values), **_hand(values))


def run_check(design: Design, values: Values, progress: Progress = silent) -> Verdict:
    """The verdict for `CHECK`, with a remedy if it fails. After Ctrl-C it has the trials so far, and fails."""
    full = values["full"]
    if values["static"] and (full or values["trials"] or values["games"]):
        raise InputError(
            "`static` simulates nothing", "drop it, or `full`, `trials` and `games`", field="static"
        )
    try:
        verdict = check(
            design,
            progress=progress,
            tolerances=tolerances_from(values),
            trials=0 if values["static"] else values["trials"] or (FULL_TRIALS if full else None),
            cases=values["cases"] or tuple(CASES),
            games=(FULL_GAMES if full else 0) if values["games"] is None else values["games"],
            limit_trials=_FULL_LIMIT_TRIALS if full else _LIMIT_TRIALS,
            limit_cases=CASES if full else values["cases"] or _LIMIT_CASES,
            seed=values["seed"],
            workers=values["workers"],
            **_hand(values),
        )
    except Interrupted as stop:
        return stop.verdict
    if verdict.passed or values["static"]:
        return verdict
    from tatami_maker.mechanism.remedy import with_remedy  # A static check has no time for this import.

    return with_remedy(verdict, progress, workers=values["workers"])


def run_tune(design: Design, values: Values, progress: Progress = silent) -> "Tuning":
    """The tuning for `TUNE`."""
    from tatami_maker.mechanism.readings import Readings
    from tatami_maker.mechanism.tuning import Effort, tune

    return tune(
        design,
        Readings(**{option.name: values[option.name] for option in READINGS if option.name in values}),
        progress,
        tolerances=tolerances_from(values),
        effort=Effort(rounds=values["rounds"]),
        **{name: values[name] for name in ("seed", "timeout", "workers")},
    )


def run_sweep(design: Design, values: Values, progress: Progress = silent) -> "Sweep":
    """The sweep for `SWEEP`."""
    from tatami_maker.mechanism.sweeping import Axis, sweep

    axes = [Axis.parse(text) for text in values["vary"]]
    budget = {name: values[name] for name in ("trials", "seed", "timeout", "workers")}
    return sweep(design, axes, _conditions(design, values), progress, **budget)


def run_cutaway(design: Design, values: Values) -> "Cutaway":
    """The recorded trial for `CUTAWAY`."""
    from tatami_maker.mechanism.cutaway import cutaway

    conditions = _conditions(design, values)
    return cutaway(design, conditions, values["case"], seed=values["seed"], trial=values["trial"])
