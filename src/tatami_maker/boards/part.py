"""What a printed part declares: its footprint, the way up that it prints, how many a kit needs, and its solid."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, TypeVar

from tatami_maker import solids
from tatami_maker.boards.module import Module, extent
from tatami_maker.boards.parameters import Design
from tatami_maker.errors import InputError
from tatami_maker.mesh.slicers import HeightRange

Size = tuple[float, float]
Orientation = Literal["upright", "top down", "on its side"]
AnyDesign = TypeVar("AnyDesign", bound=Design)


@dataclass(frozen=True)
class Piece:
    """The name of one thing to print. `size` is in squares; a tray or a lid has a `module` instead."""

    role: str
    variant: str = ""
    size: tuple[int, ...] = ()
    module: Module | None = None

    @property
    def name(self) -> str:
        """Such as `tray-4x5`, `domino-given` or `frame-corner-5`. `tatami part` takes these names."""
        size = self.module.name if self.module else "x".join(map(str, self.size))
        return "-".join(word for word in (self.role, self.variant, size) if word)


@dataclass(frozen=True)
class Placed:
    """A piece in use: its model, turned counterclockwise by `turn` degrees, then moved to (x, y)."""

    piece: Piece
    x: float
    y: float
    turn: int = 0


@dataclass(frozen=True)
class Game:
    """What a maker asks for, from which each part works out its quantity."""

    squares: tuple[str, ...]  # A row of text for each row: `.` a square, `#` none.
    rectangles: tuple[tuple[int, int], ...]  # Rows and columns of those that make it up, the biggest first.
    modules: tuple[Module, ...] = ()
    colours: tuple[str, ...] = ()  # Tiles with a colour of their own: vertical, horizontal, given.
    frame: bool = False
    box: bool = False
    room: Size | None = None  # The usable part of the bed.
    have: Mapping[str, int] = field(default_factory=dict)  # Pieces that are printed already, by name.
    earlier: tuple[
        Module, ...
    ] = ()  # Those of `modules` that were printed to an earlier revision, and are whole.


@dataclass(frozen=True)
class Need:
    """Copies of a piece in one filament. `places` is where they stay in the finished game, if they have places."""

    piece: Piece
    colour: str
    quantity: int
    places: tuple[Placed, ...] = ()
    revision: int = 1

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def role(self) -> str:
        return self.piece.role

    @property
    def given(self) -> bool:
        """Whether they are a puzzle's given tiles, by their mark or by their colour."""
        return "given" in (self.piece.variant, self.colour)


class Part(ABC, Generic[AnyDesign]):
    """A kind of part, for one design. Only `solid` may use CadQuery, through `tatami_maker.solids`."""

    kinds: ClassVar[tuple[tuple[str, str], ...]]
    """The role and the variant of each of its pieces."""
    level: ClassVar[int] = 0
    """Its place in an exploded view, counted up from the trays."""
    ignores: ClassVar[tuple[str, ...]] = ()
    """Beginnings of design keys that never change it, so that its model can be kept when they change."""
    revision: ClassVar[int] = 1
    """Raise it when pieces that are already printed no longer go with new ones.

    A kit that grows replaces them; but it keeps whole modules, which still join.
    """
    must_match: ClassVar[tuple[str, ...]] = ()
    """Beginnings of design keys. If one of them changes, a kit that grows replaces its printed pieces too."""

    def __init__(self, design: AnyDesign) -> None:
        self.design = design

    @abstractmethod
    def footprint(self, piece: Piece) -> Size:
        """The room that a piece takes on the bed."""

    @abstractmethod
    def needs(self, game: Game) -> list[Need]:
        """The pieces that a whole game has."""

    @abstractmethod
    def solid(self, piece: Piece) -> solids.Solid:
        """A piece in its position of use."""

    def in_module(self, module: Module) -> list[Placed]:
        """Its pieces that belong to a module, whose top left intersection is the origin."""
        return []

    def orientation(self, piece: Piece) -> Orientation:
        """Which way up a piece needs no supports."""
        return "top down"

    def size_limits(self, piece: Piece) -> tuple[int, ...]:
        """The most that each number of a piece's `size` may be. Empty if it has only one size."""
        return ()

    def height_ranges(self) -> tuple[HeightRange, ...]:
        """Where it prints in other layers than the design's."""
        return ()

    def filament_change(self) -> float | None:
        """How high it prints in a pale filament before changing to a dark one, if that improves it."""
        return None

    def printable(self, piece: Piece) -> solids.Printable:
        """A piece as it lies on the bed."""
        way, ranges = self.orientation(piece), self.height_ranges()
        return solids.Printable(
            piece.name, self.solid(piece), flip=way == "top down", lay=way == "on its side", ranges=ranges
        )

    def fits(self, piece: Piece, room: Size | None) -> bool:
        """Whether a piece fits in the usable part of a bed, turned if need be."""
        sides = zip(sorted(self.footprint(piece)), sorted(room or (math.inf, math.inf)), strict=True)
        return all(side <= most + 1e-9 for side, most in sides)

    def too_big(self, smallest: Piece) -> InputError:
        """The error for a bed that takes no size of this part."""
        width, depth = self.footprint(smallest)
        cause = f"the smallest {smallest.role} needs {width:.0f} x {depth:.0f} mm of the bed"
        return InputError(cause, "use a bigger bed", field="bed")


class ModulePart(Part[AnyDesign]):
    """A part of which each module has one, in the module's outline."""

    def margin(self) -> float:
        """How much longer each side is than the module's cells."""
        return extent(self.design, 0)

    @abstractmethod
    def build(self, module: Module) -> solids.Solid:
        """The solid for a module."""

    def footprint(self, piece: Piece) -> Size:
        assert piece.module
        pitch, margin = self.design.pitch, self.margin()
        return piece.module.columns * pitch + margin, piece.module.rows * pitch + margin

    def needs(self, game: Game) -> list[Need]:
        counts = Counter(game.modules).items()
        return [Need(Piece(*self.kinds[0], module=module), "board", count) for module, count in counts]

    def in_module(self, module: Module) -> list[Placed]:
        return [Placed(Piece(*self.kinds[0], module=module), 0, 0)]

    def solid(self, piece: Piece) -> solids.Solid:
        assert piece.module
        return self.build(piece.module)
