"""The values that every board has. A board's own `Design` subclass adds to them, and `models/` gives the reasons.

The board's top is z = 0, and an intersection is the origin.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Self

from tatami_maker.boards.conflicts import Conflict, ConflictError, less, more, refusal
from tatami_maker.boards.registry import board_class
from tatami_maker.boards.schema import Choice, Spec, arguments, choice, nested, parameter, parse_values, specs
from tatami_maker.errors import InputError

MIN_WALL = 1.2
"""The thinnest wall that a 0.4 mm nozzle prints soundly: three lines."""

TIP_ROOM = 0.5
"""Least room under a seated foot, so that a tile rests on its body whatever the printer's error."""

UPRIGHT_EDGE = 0.2
"""One layer under a window's flare, for the feet to bear on."""
LINE_WIDTH = 1.125
"""A printed line's width in nozzle widths, as PrusaSlicer sets it."""

DENSITIES = {"PLA": 1.24, "PETG": 1.27}
"""Of each material, in g/cm³, as in PrusaSlicer's generic profiles."""


@dataclass(frozen=True)
class Ball:
    diameter: float = parameter(2, 25, "mm", "Diameter of the balls, as measured")
    density: float = parameter(0.5, 20, "g/cm³", "Density of the balls: steel 7.85, glass 2.5, airsoft 1.8")


@dataclass(frozen=True)
class TileBody:
    thickness: float = parameter(3, 10, "mm", "Thickness of a tile's body")
    gap: float = parameter(0.4, 4, "mm", "Gap between neighbouring tiles")


@dataclass(frozen=True)
class Foot:
    width: float = parameter(2, 15, "mm", "Side of the foot's post")
    depth: float = parameter(2, 30, "mm", "How far the foot's tip reaches below the board's top")
    ridge_angle: float = parameter(10, 75, "°", "Slope of the ridge that pushes the ball along the diagonal")
    flank_angle: float = parameter(10, 75, "°", "Slope of the two faces, measured across the ridge")
    skew: float = parameter(-2, 2, "mm", "How far the ridge is off the diagonal, counterclockwise")

    @property
    def ridge_slope(self) -> float:
        """Rise over run along the ridge."""
        return math.tan(math.radians(self.ridge_angle))

    @property
    def flank_slope(self) -> float:
        """Rise over run across the ridge."""
        return math.tan(math.radians(self.flank_angle))


@dataclass(frozen=True)
class Lid:
    thickness: float = parameter(1.2, 5, "mm", "Thickness of the lid")
    rib: float = parameter(0.8, 4, "mm", "Width of the ribs between windows, which lie on the grid lines")
    flare: float = parameter(0.05, 1, "mm", "How much wider a window is on each side at the lid's top")
    flare_depth: float = parameter(0.2, 4.8, "mm", "How far down the flare goes; a lifted tile pivots there")


@dataclass(frozen=True)
class Cavity:
    depth: float = parameter(4, 35, "mm", "Depth of the floor below the board's top")
    buttress_depth: float = parameter(
        0.2, 5, "mm", "How far the blocks between the X's arms stand in from the walls"
    )
    buttress_width: float = parameter(1.4, 14, "mm", "Width of those blocks")
    base: float = parameter(0.8, 5, "mm", "Thickness of the tray under the cavity's lowest point")


@dataclass(frozen=True)
class Hump:
    height: float = parameter(0, 3, "mm", "Height of the stepped cross on the floor; rounded to whole layers")
    length: float = parameter(0.6, 12, "mm", "Length of the cross's two bars at the top")
    width: float = parameter(0.6, 6, "mm", "Width of the bars at the top")
    end_angle: float = parameter(2, 89, "°", "Slope of the steps at the bars' ends")
    side_angle: float = parameter(2, 89, "°", "Slope of the steps at the bars' sides")
    twist: float = parameter(-45, 45, "°", "How far the bars are turned off the diagonals, counterclockwise")


@dataclass(frozen=True)
class Fits:
    rib: float = parameter(0.05, 1, "mm", "From a foot to the ribs that locate it")
    back: float = parameter(0.1, 4, "mm", "Behind a foot, so that a lifted tile can tilt")
    lid: float = parameter(0, 0.5, "mm", "Hole less pin, across the diameter, for the lid's press fit")
    joint: float = parameter(0, 0.6, "mm", "Between neighbouring modules, all along the seam")
    stack: float = parameter(0.05, 0.6, "mm", "Around a stacked monomino's feet in their sockets")
    overlay: float = parameter(0, 2, "mm", "From the region's grid lines out to the overlay's opening")


@dataclass(frozen=True)
class Measured:
    """What the coupon showed of the user's printer. The checker reads it; no part depends on it."""

    friction: float = parameter(0.01, 1.5, "", "Friction of plastic on plastic; given alone, also the ball's")
    post_error: float = parameter(-0.6, 0.6, "mm", "How much wider than drawn a post prints")
    hole_error: float = parameter(-0.6, 0.6, "mm", "How much wider than drawn a hole prints")
    ball_friction: float = parameter(0.01, 1.5, "", "Friction of a ball on a printed face", default=None)

    def __post_init__(self) -> None:
        if self.ball_friction is None:
            object.__setattr__(self, "ball_friction", self.friction)


@dataclass(frozen=True, kw_only=True)
class Design:
    """Every number that fixes the parts. Get one from `load_design`; vary it with `changed`."""

    shape: ClassVar[str]
    """The board's name, as a design file gives it."""

    pitch: float = parameter(12, 80, "mm", "Distance between grid lines")
    layer_height: float = parameter(0.05, 0.4, "mm", "Layer height to print at, the first layer included")
    nozzle: float = parameter(0.2, 0.8, "mm", "Width of the printer's nozzle", default=0.4)
    material: str = choice(DENSITIES, "What the parts are printed in", default="PLA")
    ball: Ball
    tile: TileBody
    foot: Foot
    lid: Lid
    cavity: Cavity
    hump: Hump
    clearance: Fits
    measured: Measured

    def __post_init__(self) -> None:
        self._check(typed=())

    def _check(self, typed: Collection[str]) -> None:
        settings = self.settings()
        for key, spec in self.declared().items():
            if settings[key] is None:
                raise InputError(f"the design has no {key}", f"add it: {spec.meaning.lower()}", field=key)
            spec.check(key, settings[key])
        if error := self._refusal(settings, self.parameters(), typed):
            raise error

    @classmethod
    def _refusal(
        cls, settings: dict[str, Any], movable: Mapping[str, Spec], typed: Collection[str] = ()
    ) -> ConflictError | None:
        def first(changes: Mapping[str, Any]) -> Conflict | None:
            return cls._unchecked(settings | dict(changes))._first_conflict()

        conflict = first({})
        return None if conflict is None else refusal(conflict, settings, movable, first, typed)

    def _first_conflict(self) -> Conflict | None:
        if self.layer_height > self.nozzle:
            cause = f"layer_height {self.layer_height:g} mm is more than a {self.nozzle:g} mm nozzle can lay"
            return Conflict(cause, less("layer_height"), more("nozzle"))
        return next(board_class(self.shape)(self).conflicts(), None)

    @classmethod
    def _unchecked(cls, settings: Mapping[str, Any]) -> Self:
        design = object.__new__(cls)
        vars(design).update(arguments(cls, settings))
        return design

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any], typed: Collection[str] = ()) -> Self:
        """The design with these parsed values, by dotted key. An error blames a key in `typed` if it can."""
        design = cls._unchecked(settings)
        design._check(typed)
        return design

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Spec | Choice]:
        """The declaration of every value, by dotted key."""
        return specs(cls)

    @classmethod
    @cache
    def parameters(cls) -> Mapping[str, Spec]:
        """The declaration of every number, by dotted key."""
        return {key: spec for key, spec in cls.declared().items() if isinstance(spec, Spec)}

    @classmethod
    def parse(cls, typed: Mapping[str, object], source: str) -> dict[str, Any]:
        """Values by dotted key from what a user wrote. `source` is what an error calls the writing."""
        shapes = {
            key: str(word).strip().lower() for key, word in typed.items() if key.strip().lower() == "shape"
        }
        for shape in set(shapes.values()) - {cls.shape}:
            raise InputError(
                f"{source} asks for the shape {shape!r}, but starts from a {cls.shape} design",
                "start from a preset of that shape",
                field="shape",
            )
        values = parse_values(
            (item for item in typed.items() if item[0] not in shapes), cls.declared(), source
        )
        if "measured.friction" in values:
            values.setdefault("measured.ball_friction", values["measured.friction"])
        return values

    def settings(self) -> dict[str, Any]:
        """Every number and word by its dotted key, such as `ball.diameter`."""
        return {key: attrgetter(key)(self) for key in self.declared()}

    def values(self) -> dict[str, float]:
        """Every number by its dotted key."""
        return {key: attrgetter(key)(self) for key in self.parameters()}

    def to_dict(self) -> dict[str, Any]:
        """The shape and every value in nested tables, as in a design file."""
        return {"shape": self.shape, **nested(self.settings())}

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A validated copy with some values, named by dotted key, replaced."""
        parsed = self.parse(changes, "the change")
        return self.from_settings(self.settings() | parsed, parsed)

    def draft(self, changes: Mapping[str, float]) -> Self:
        """An unchecked copy, for working out what other values must be. Never build or save one."""
        return self._unchecked(self.settings() | dict(changes))

    def fitted(self, changes: Mapping[str, object], free: Collection[str]) -> Self:
        """As `changed`, but if the changes conflict, values among `free` move as little as they must."""
        settings = self.settings() | self.parse(changes, "the change")
        try:
            return self.from_settings(settings, changes)
        except ConflictError:
            error = self._refusal(
                settings, {key: spec for key, spec in self.parameters().items() if key in free}
            )
            if error is None or not error.suggestions:
                raise
            return self.from_settings(settings | error.suggestions[0])

    @property
    def line_width(self) -> float:
        """Width of one printed line."""
        return round(LINE_WIDTH * self.nozzle, 6)

    @property
    def plastic_density(self) -> float:
        """Of the material, in g/cm³."""
        return DENSITIES[self.material]

    @property
    def foot_span(self) -> tuple[float, float]:
        """Where a foot's post starts and ends, measured from a grid line."""
        near = self.lid.rib / 2 + self.clearance.rib
        return near, near + self.foot.width

    @property
    def window_span(self) -> tuple[float, float]:
        """Where a window starts and ends, measured from a grid line."""
        return self.lid.rib / 2, self.foot_span[1] + self.clearance.back

    @property
    def rib_depth(self) -> float:
        """How far the ribs reach below the board's top, where they are deepest."""
        return self.lid.thickness

    def foot_underside(self, x: float, y: float) -> float:
        """Height of the underside of Q1's seated foot above the point (x, y)."""
        raise NotImplementedError

    @property
    def board_height(self) -> float:
        """From the underside of the tray to the top of the lid."""
        return round(self.pit_depth + self.in_layers(self.cavity.base), 6)

    @property
    def floor_depth(self) -> float:
        """Depth of the floor as printed: the tray's part of it is a whole number of layers."""
        return round(self.lid.thickness + self.in_layers(self.cavity.depth - self.lid.thickness), 6)

    @property
    def pit_depth(self) -> float:
        """Depth of the pits under the feet's tips; the floor's own depth if the tips need none."""
        short = self.foot.depth + TIP_ROOM - self.floor_depth
        return round(
            self.floor_depth + max(0, math.ceil(short / self.layer_height - 1e-6)) * self.layer_height, 6
        )

    def in_layers(self, height: float) -> float:
        """The whole number of layers nearest to `height`, in mm."""
        return round(round(height / self.layer_height) * self.layer_height, 6)

    @property
    def hump_layer(self) -> float:
        """Thickness of the layers that the hump is printed in, and so the height of each of its steps."""
        return self.layer_height

    @property
    def hump_height(self) -> float:
        """Height of the hump as printed."""
        return round(round(self.hump.height / self.hump_layer) * self.hump_layer, 6)
