"""The lid's lock: flat bars slide in between the cups, under the tray's ties and through the lid's eyes.

Nothing bends to hold the lid, so closing takes no force. A cut along a bar, past two cups:

        ==========+=====================+=========   lid
            #     |     #         #     |     #      the tray's ties
          |_______|_____________________|________>   the bar, with its tab and its point
                  U                     U            the lid's eyes

A module of one cup has no room for a bar. It takes a pin on two sides, through an ear of the tray and two loops
of the lid.
"""

from dataclasses import dataclass

from tatami_maker.boards.light.cups import cup_margin, cup_reach, lid_setback, plate_thickness
from tatami_maker.boards.light.parameters import LEAST_WALL, LightDesign
from tatami_maker.boards.module import Cell, Module
from tatami_maker.solids.geometry import APART, Point2

SIDE_PLAY = 0.3
"""Between a bar and its eye, and between an eye and the cups beside it."""

OVERHANG = 1.3
"""How far a bar reaches beyond its first and its last tie."""

WEDGE_REACH = 7.0
"""How far a wedge of the frame goes in under the lid."""

_OPENING = 4.4
_LEG = 1.2  # Beside an eye's opening.
_WEDGE_ROOM = 1.6  # Between the lid's plate and the ties, for the frame's wedges.
_PIN_HOLE = 2.0


@dataclass(frozen=True)
class Latch:
    """The sizes that tray, lid and bars share. Heights are whole layers of the part that they are in."""

    design: LightDesign

    @property
    def beam(self) -> float:
        """Height of a tie, and of an eye's floor."""
        return self.design.in_layers(0.64 * self.design.snap.bar)

    @property
    def tie_top(self) -> float:
        design = self.design
        depth = max(design.lid.thickness + 0.4, plate_thickness(design) + _WEDGE_ROOM)
        return round(design.in_layers(design.board_height - depth) - design.board_height, 6)

    @property
    def ceiling(self) -> float:
        """Height of the ties' undersides."""
        return round(self.tie_top - self.beam, 6)

    @property
    def floor(self) -> float:
        """Height at which a bar lies in the eyes."""
        return -self.design.in_layers(self.design.snap.bar - self.ceiling)

    @property
    def thickness(self) -> float:
        """Of a bar."""
        return self.design.in_layers(self.ceiling - self.floor - self.design.clearance.bar)

    @property
    def eye_thickness(self) -> float:
        return self.design.bridge_width(self.design.snap.hook)

    @property
    def eye_base(self) -> float:
        """Half the width of the block that an eye hangs from: as much as a wedge that sinks in leaves."""
        return max(self.eye_thickness / 2 + APART, self.design.pitch / 2 - WEDGE_REACH - 2.5)

    @property
    def eye_width(self) -> float:
        return min(_OPENING + 2 * max(_LEG, self.design.wall), 2 * cup_margin(self.design) - SIDE_PLAY)

    @property
    def opening(self) -> float:
        """Width of the opening in an eye."""
        return min(_OPENING, self.eye_width - 2 * LEAST_WALL)

    @property
    def pin_hole(self) -> tuple[float, float, float]:
        """From the middle of a lone cup to the near and far sides of a pin's hole, and to the outside of its loop."""
        start = cup_reach(self.design)
        outside = min(start + _PIN_HOLE + _LEG, self.design.pitch / 2 - lid_setback(self.design) - 0.05)
        return start, min(start + _PIN_HOLE, outside - LEAST_WALL), outside


@dataclass(frozen=True)
class Run:
    """A bar's place: between the cup `first` and the next one down, or if it is `crosswise` the next to the right."""

    first: Cell
    eyes: int
    crosswise: bool = False

    def points(self, pitch: float) -> list[Point2]:
        """Where its eyes are."""
        row, column = self.first
        if self.crosswise:
            return [((column + 0.5) * pitch, -row * pitch)]
        return [((column + n) * pitch, -(row + 0.5) * pitch) for n in range(self.eyes)]


def bar_runs(module: Module) -> list[Run]:
    """Bars that put an eye beside every cup: along every other row, and crosswise where a module is one cup wide."""
    cells = module.cells
    eyes = {(row, column) for row, column in cells if row % 2 == 0 and (row + 1, column) in cells}
    crosswise: list[Cell] = []
    for row, column in sorted(cells):
        above, left = (row - 1, column), (row, column - 1)
        if (row, column) in eyes or above in eyes:
            continue
        if above in cells or (row + 1, column) in cells:
            eyes.add(above if above in cells else (row, column))
        elif left not in crosswise and (left in cells or (row, column + 1) in cells):
            crosswise.append((row, column) if (row, column + 1) in cells else left)
    runs = [
        Run((row, column), next(n for n in range(module.columns + 1) if (row, column + n) not in eyes))
        for row, column in sorted(eyes)
        if (row, column - 1) not in eyes
    ]
    return runs + [Run(cell, 1, crosswise=True) for cell in crosswise]
