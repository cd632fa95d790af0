"""What a kit's guide says about one board. A board's own `guide.py` overrides what differs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from tatami_maker.boards.part import AnyDesign, Game, Need


@dataclass(frozen=True)
class Remedy:
    """A poor fit, and its cure: reprinting the parts of these `roles` with the design value `key` moved by `step`."""

    symptom: str
    roles: tuple[str, ...]
    key: str
    step: float


class Guide(Generic[AnyDesign]):
    """The words for one game. `needs` are all of its pieces; it is `grown` if some modules are printed already."""

    filaments: ClassVar[Mapping[str, str]] = {}
    """What a colour of filament is for, where its name does not say."""
    grip: ClassVar[str] = "its edge"
    """Where a fingernail lifts a tile."""
    remedies: ClassVar[tuple[Remedy, ...]] = ()

    def __init__(self, design: AnyDesign, game: Game, needs: Sequence[Need], *, grown: bool) -> None:
        self.design, self.game, self.needs, self.grown = design, game, needs, grown

    def assembly(self) -> list[str]:
        """The steps from printed parts to a board."""
        return ["Drop a ball into each cavity that has a dot in the diagram, and put each lid on its tray."]

    def set_up(self) -> str:
        """How a card's striped squares and dark tiles go on the board."""
        return "Leave each striped square empty, and lay the dark tiles."

    def hold_strips(self) -> str:
        """Where a Tomoku's two clue strips go."""
        return "lay them beside the board"
