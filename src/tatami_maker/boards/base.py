"""The interface of a board. Nothing outside `boards` asks which board it has: it asks the board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic

from tatami_maker.boards.conflicts import Conflict
from tatami_maker.boards.coupon import Coupon
from tatami_maker.boards.guide import Guide
from tatami_maker.boards.mechanism import Mechanism
from tatami_maker.boards.module import Cell, Module, extent, inner_intersections
from tatami_maker.boards.mounts import Channel, PegHoles
from tatami_maker.boards.parameters import Design
from tatami_maker.boards.part import AnyDesign, Game, Need, Part, Piece, Placed, Size
from tatami_maker.boards.registry import BOARDS, board_class
from tatami_maker.boards.tile import Tiles
from tatami_maker.errors import InputError
from tatami_maker.mesh.slicers import HeightRange
from tatami_maker.support.resources import data_folder


class Board(ABC, Generic[AnyDesign]):
    """One design's mechanism and parts. Get one from `board_of`."""

    design_type: ClassVar[type[Design]]
    mechanism_type: ClassVar[type[Mechanism]]
    part_types: ClassVar[tuple[type[Part[Any]], ...]]
    """In the order to print them. One is a subclass of `Tiles`."""
    coupon_type: ClassVar[type[Coupon[Any]]]
    guide_type: ClassVar[type[Guide[Any]]] = Guide
    walls: ClassVar[int] = 2
    """How many perimeters its parts are drawn for."""
    successor: ClassVar[str | None] = None
    """The board that replaces it. If there is one, a design that fails in simulation is built with a warning."""
    optional_keys: ClassVar[frozenset[str]] = frozenset()
    """A file that gives every value but these is a whole design without such features, and takes none from a preset."""

    def __init__(self, design: AnyDesign) -> None:
        self.design = design
        self.mechanism = self.mechanism_type(design)
        self.parts = [part(design) for part in self.part_types]

    @classmethod
    def preset_file(cls) -> Path:
        """The preset that fills in what a design file leaves out."""
        return data_folder("models") / f"{cls.design_type.shape}.toml"

    @abstractmethod
    def conflicts(self) -> Iterator[Conflict]:
        """Combinations of values that cannot be built. Whether the rest work is the checker's question.

        Only the first is ever taken, so each may assume that those before it do not arise.
        """

    @property
    def kinds(self) -> list[tuple[str, str]]:
        """The role and the variant of every piece."""
        return [kind for part in self.parts for kind in part.kinds]

    @property
    def tiles(self) -> Tiles[AnyDesign]:
        """The part that is its monominoes and dominoes."""
        return next(part for part in self.parts if isinstance(part, Tiles))

    def part(self, piece: Piece) -> Part[AnyDesign]:
        """The part that a piece is one of."""
        kind = piece.role, piece.variant
        for part in self.parts:
            if kind in part.kinds:
                return part
        others = [name for name in BOARDS if any(kind in part.kinds for part in board_class(name).part_types)]
        roles = ", ".join(dict.fromkeys(role for role, _ in self.kinds))
        raise InputError(
            f"a {self.design.shape} board has no {Piece(*kind).name}",
            f"it is a part of the design {others[0]}" if others else f"choose from {roles}",
        )

    def needs(self, game: Game) -> list[Need]:
        """Every printed piece of a game, in the order to print them: module by module, and then the rest."""
        order: dict[Module | None, int] = {module: n for n, module in enumerate(dict.fromkeys(game.modules))}
        needs = [replace(need, revision=part.revision) for part in self.parts for need in part.needs(game)]
        return sorted(needs, key=lambda need: order.get(need.piece.module, len(order)))

    def frame(self, rows: int, columns: int, room: Size | None = None) -> list[Placed]:
        """The pieces of the frame round so many squares, if the board has one. Each fits in `room`."""
        game = Game(("." * columns,) * rows, ((rows, columns),), frame=True, room=room)
        return [place for need in self.needs(game) if need.role == "frame" for place in need.places]

    def in_module(self, module: Module) -> list[Placed]:
        """The pieces that make up one module. They must all be of one revision."""
        return [place for part in self.parts for place in part.in_module(module)]

    def fine_layers(self) -> HeightRange | None:
        """The height range without which the mechanism is worse, if it has one."""
        ranges = (span for part in self.parts for span in part.height_ranges())
        return next((span for span in ranges if span.layer_height < self.design.layer_height), None)

    def ball_points(self, squares: Collection[Cell]) -> list[Cell]:
        """The intersections of a region that get a ball, row by row."""
        return inner_intersections(squares)

    def border(self, *, framed: bool) -> float:
        """How far the finished game reaches beyond its outermost grid lines."""
        return extent(self.design, 1) / 2

    @abstractmethod
    def sheet_mount(self) -> Channel | PegHoles:
        """What holds clue strips and overlays."""

    def shared_sizes(self) -> dict[str, float]:
        """The sizes that two designs must share, besides pitch, height, feet and ball, for their parts to mate."""
        return {}

    def weaknesses(self) -> list[str]:
        """Each way in which the strength calculations say that a part may fail, with its remedy."""
        return []

    def reinforcement(self) -> dict[str, float]:
        """The changes to the design that its weaknesses call for."""
        return {}


@lru_cache(maxsize=64)
def board_of(design: Design) -> Board[Design]:
    """The board that a design describes."""
    return board_class(design.shape)(design)


def mechanism_of(design: Design) -> Mechanism:
    """Short for `board_of(design).mechanism`."""
    return board_of(design).mechanism
