"""Printer profiles: where on the bed parts may lie, how fast they print, and how far they are from the drawing.

Beds, excluded corners and purge lines are those of the vendors' profiles in PrusaSlicer, Bambu Studio,
Creality Print, OrcaSlicer, ElegooSlicer, Orca-Flashforge and Cura.
"""

import re
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from tatami_maker.errors import InputError, suggest

Size = tuple[float, float]
Speed = Literal["slow", "fast"]
"""PrusaSlicer's default speeds, or those of a printer with input shaping."""

SKIRT_ROOM = 7.0
"""Left round the parts, in mm. PrusaSlicer's default skirt is 6 mm out; the vendors' profiles draw it closer."""

BED_MARGIN = 5.0
"""What a bed that is known only by its size keeps free round a part that is too big for `SKIRT_ROOM`."""

MAX_BED = 2000.0

_TOWER_STRIP = 45.0  # Along the back of the bed, where Bambu Studio, Orca and their kin put a prime tower.


@dataclass(frozen=True)
class Tolerances:
    """Errors in mm. A trial draws each evenly within ± its size, measured across the feature."""

    foot: float = 0.0
    window: float = 0.0
    ball: float = 0.0
    tilt: float = 0.0  # Of the table, in degrees, in any direction.

    def __post_init__(self) -> None:
        if not all(0 <= size <= 0.6 for size in (self.foot, self.window, self.ball)):
            raise InputError("a printer error must be from 0 to 0.6 mm", "0.15 is usual", field="error")
        if not 0 <= self.tilt <= 10:
            raise InputError(f"a tilt of {self.tilt:g}° is out of range", "use 0 to 10°")

    @classmethod
    def within(cls, error: float) -> "Tolerances":
        """Feet, windows and balls all off by up to `error`, on a table up to 1° out of level."""
        return cls(foot=error, window=error, ball=error, tilt=1.0 if error else 0.0)


class Area(NamedTuple):
    """A rectangle on a bed, in mm from its front left corner."""

    left: float
    front: float
    right: float
    back: float

    @property
    def size(self) -> Size:
        return self.right - self.left, self.back - self.front

    def grown(self, by: float) -> "Area":
        """A copy that reaches `by` further on every side."""
        return Area(self.left - by, self.front - by, self.right + by, self.back + by)

    def contains(self, other: "Area") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.front <= other.front and other.back <= self.back

    def around(self, other: "Area") -> list["Area"]:
        """The biggest rectangles within this one that keep out of `other`. They overlap each other."""
        if other.left >= self.right or other.right <= self.left:
            return [self]
        if other.front >= self.back or other.back <= self.front:
            return [self]
        sides = [
            self._replace(right=other.left),
            self._replace(left=other.right),
            self._replace(back=other.front),
            self._replace(front=other.back),
        ]
        return [side for side in sides if min(side.size) > 0]


def without(areas: list[Area], taken: Area) -> list[Area]:
    """The biggest rectangles that are left of some when `taken` is no longer free."""
    left = list(dict.fromkeys(side for area in areas for side in area.around(taken)))
    return [area for area in left if not any(other != area and other.contains(area) for other in left)]


@dataclass(frozen=True)
class Printer:
    """A printer preset. Its tolerances are starting guesses, not measurements: the coupon gives those."""

    name: str
    title: str
    bed: Size
    tolerances: Tolerances
    _: KW_ONLY
    speed: Speed = "slow"
    keep_clear: tuple[Area, ...] = ()  # Excluded corners, clips and purge lines.
    least_margin: float = BED_MARGIN
    origin: tuple[float, float] = (0, 0)  # The machine's coordinates of the bed's front left corner.
    models: tuple[str, ...] = ()  # Other names for it, without the maker's.

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        """The rectangles in which a plate may lie, the one to prefer first.

        That one is centred on the bed, because slicers centre a plate that they import.
        """
        width, depth = self.bed
        mirrored = [
            Area(width - zone.right, depth - zone.back, width - zone.left, depth - zone.front)
            for zone in self.keep_clear
        ]
        centred = [
            area
            for area in self._free([*self.keep_clear, *mirrored], SKIRT_ROOM)
            if abs(area.left + area.right - width) + abs(area.front + area.back - depth) < 1e-6
        ]
        return tuple(dict.fromkeys([*centred[:1], *self._free(list(self.keep_clear), self.least_margin)]))

    def _free(self, zones: list[Area], margin: float) -> list[Area]:
        """The biggest rectangles that keep `margin` from the zones and the bed's edges, the squarest first."""
        areas = [Area(0, 0, *self.bed).grown(-margin)]
        for zone in zones:
            areas = without(areas, zone.grown(margin))
        return sorted(areas, key=lambda area: -min(area.size))

    @property
    def room(self) -> Size:
        """Width and depth of the area that takes the biggest square part."""
        return max((area.size for area in self.areas), key=min)

    def with_tower(self) -> "Printer":
        """A copy that also keeps clear of where its maker's slicer first puts the tower for a second filament."""
        width, depth = self.bed
        if self.name.startswith("prusa"):
            tower = Area(170, 125, 240, 175)  # PrusaSlicer's, at its own default and at the MMU profiles'.
        else:
            tower = Area(0, depth - min(_TOWER_STRIP, depth / 4), width, depth)
        return replace(self, keep_clear=(*self.keep_clear, tower))


_FINE = Tolerances(foot=0.1, window=0.1, ball=0.02, tilt=1.0)
_TYPICAL = Tolerances(foot=0.15, window=0.15, ball=0.02, tilt=1.0)
_COARSE = Tolerances(foot=0.2, window=0.2, ball=0.02, tilt=1.0)

_CUTTER_AND_PURGE = (Area(0, 0, 18, 28), Area(18, 0, 241, 12))
_CORNER_PURGE = (Area(0, 0, 1, 150), Area(0, 0, 150, 1))
_CLIPS = (Area(0, 0, 5, 220), Area(0, 0, 210, 14), Area(0, 206, 210, 220))  # With Cura's wide skirt, 21 mm.


def _preset(
    name: str,
    title: str,
    bed: Size,
    tolerances: Tolerances,
    speed: Speed,
    models: str,
    *keep_clear: Area,
) -> Printer:
    return Printer(
        name,
        title,
        bed,
        tolerances,
        speed=speed,
        keep_clear=keep_clear,
        least_margin=SKIRT_ROOM,
        models=tuple(models.split(", ")),
    )


# A purge line that is not listed lies off the bed: that of every Prusa, and of the Centauri Carbon and the H2S.
# fmt: off
_PRESETS = (
    Printer("generic", "Any printer with a 180 mm bed", (180, 180), _TYPICAL),
    _preset("solidoodle", "Solidoodle 2, as in the paper", (150, 150), _COARSE, "slow", "solidoodle 2"),
    _preset("prusa-mini", "Prusa MINI", (180, 180), _FINE, "slow", "MINI"),
    _preset("prusa-mk3", "Prusa MK3", (250, 210), _FINE, "slow", "MK3, MK3S"),
    _preset("prusa-mk4", "Prusa MK4", (250, 210), _FINE, "fast", "MK4, MK4S, MK3.5, MK3.5S, MK3.9, MK3.9S"),
    _preset("prusa-core-one", "Prusa CORE One", (250, 220), _FINE, "fast", "CORE One, CORE 1"),
    _preset("prusa-core-one-l", "Prusa CORE One L", (300, 300), _FINE, "fast", "CORE One L"),
    _preset("prusa-xl", "Prusa XL", (360, 360), _FINE, "fast", "XL"),
    _preset("ender-3", "Creality Ender-3 V2", (210, 220), _COARSE, "slow",
            "Ender-3 V2, Ender-3 Pro, Ender-3 V2 Neo, Ender-3 S1", *_CLIPS),
    _preset("ender-3-v3", "Creality Ender-3 V3, SE or KE", (220, 220), _TYPICAL, "fast",
            "Ender-3 V3 SE, Ender-3 V3 KE"),
    _preset("creality-k1", "Creality K1 or K1C", (220, 220), _TYPICAL, "fast", "K1, K1C", Area(0, 215, 220, 220)),
    _preset("creality-hi", "Creality Hi", (260, 260), _TYPICAL, "fast", "Hi", *_CORNER_PURGE),
    _preset("creality-k2-pro", "Creality K2 Pro", (300, 300), _TYPICAL, "fast", "K2 Pro", *_CORNER_PURGE),
    _preset("creality-k2-plus", "Creality K2 Plus", (350, 350), _TYPICAL, "fast", "K2 Plus", *_CORNER_PURGE),
    _preset("bambu-a1-mini", "Bambu Lab A1 mini", (180, 180), _FINE, "fast", "A1 mini"),
    _preset("bambu-a1", "Bambu Lab A1", (256, 256), _FINE, "fast", "A1", Area(108, 0, 158, 2)),
    _preset("bambu-p1s", "Bambu Lab P1S or P1P", (256, 256), _FINE, "fast", "P1S, P1P, P1", *_CUTTER_AND_PURGE),
    _preset("bambu-p2s", "Bambu Lab P2S", (256, 256), _FINE, "fast", "P2S", Area(153, 235, 216, 256)),
    _preset("bambu-x1", "Bambu Lab X1, X1 Carbon or X1E", (256, 256), _FINE, "fast",
            "X1, X1C, X1 Carbon, X1E", *_CUTTER_AND_PURGE),
    _preset("bambu-h2d", "Bambu Lab H2D", (350, 320), _FINE, "fast", "H2D",
            Area(0, 0, 25, 320), Area(325, 0, 350, 320)),  # Where only one of its nozzles reaches.
    _preset("bambu-h2s", "Bambu Lab H2S", (340, 320), _FINE, "fast", "H2S"),
    _preset("bambu", "Bambu Lab A1, P1 or X1", (256, 256), _FINE, "fast", "Bambu Lab", *_CUTTER_AND_PURGE),
    _preset("centauri-carbon", "Elegoo Centauri Carbon or Carbon 2", (256, 256), _TYPICAL, "fast",
            "Centauri, Centauri Carbon 2, CC2", Area(246, 0, 256, 20)),
    _preset("neptune-4", "Elegoo Neptune 4", (230, 230), _TYPICAL, "fast", "Neptune 4", Area(65, 0, 165, 1)),
    _preset("kobra-3", "Anycubic Kobra 3", (255, 255), _TYPICAL, "fast", "Kobra 3",
            Area(0, 0, 2.5, 255), Area(252.5, 0, 255, 255), Area(0, 0, 255, 2.5), Area(0, 252.5, 255, 255)),
    _preset("kobra-s1", "Anycubic Kobra S1", (250, 250), _TYPICAL, "fast", "Kobra S1"),
    _preset("snapmaker-u1", "Snapmaker U1", (270, 270), _TYPICAL, "fast", "U1", Area(85, 0, 185, 2)),
    _preset("sovol-sv06", "Sovol SV06", (220, 220), _TYPICAL, "slow", "SV06", Area(0, 10, 1, 150)),
    _preset("flashforge-ad5x", "Flashforge AD5X", (220, 220), _TYPICAL, "fast", "AD5X", Area(50, 219, 200, 220)),
    replace(_preset("adventurer-5m", "Flashforge Adventurer 5M", (220, 220), _TYPICAL, "fast",
                    "Adventurer 5M Pro, AD5M, AD5M Pro, 5M", Area(55, 0, 165, 1)), origin=(-110, -110)),
)
# fmt: on

PRINTERS = {printer.name: printer for printer in _PRESETS}

_MAKER = re.compile(
    r"^(original|prusa(research)?|i3|bambu(labs?)?|creality|elegoo|flashforge|anycubic|snapmaker|sovol)+(?=.)"
)
_EXTRAS = re.compile(r"(?<=.)(combo|kit|with|ams(lite|2pro)?|cfs|mmu\d?s?)+$")


def _model(name: str) -> str:
    """A printer's name without its maker, accessories, spaces, punctuation or capitals."""
    return _EXTRAS.sub("", _MAKER.sub("", re.sub(r"[^a-z0-9]", "", name.lower())))


_BY_MODEL = {_model(name): printer for printer in _PRESETS for name in (printer.name, *printer.models)}


def find_printer(name: str) -> Printer:
    """The preset of that name, as people type it: `bambu-p1s`, `P1S` and `Bambu Lab P1S` are the same."""
    if _model(name) not in _BY_MODEL:
        near = suggest(re.sub(r"[\s_]+", "-", name.strip()), PRINTERS)
        near += "" if near.endswith("?") else "."
        raise InputError(
            f"there is no printer preset {name!r}",
            f"{near} For any other printer, give its `bed` in mm",
            field="printer",
        )
    return _BY_MODEL[_model(name)]


def printer_for(bed: Size | Printer) -> Printer:
    """A printer as it is, or a generic one with a bed of that size."""
    if isinstance(bed, Printer):
        return bed
    size = f"{bed[0]:g} x {bed[1]:g} mm"
    if not all(0 < side <= MAX_BED for side in bed):
        raise InputError(
            f"a bed of {size} is out of range", f"give each side in mm, at most {MAX_BED:g}", field="bed"
        )
    return Printer("custom", f"A printer with a {size} bed", bed, _TYPICAL)


def choose_printer(printer: str | Printer | None, bed: Size | None) -> Printer:
    """The printer of that name, or a generic one with that bed."""
    if printer is not None and bed is not None:
        raise InputError("a printer preset has its own bed", "give `printer` or `bed`, not both", field="bed")
    if bed is not None:
        return printer_for(bed)
    if isinstance(printer, Printer):
        return printer
    return find_printer("generic" if printer is None else printer)
