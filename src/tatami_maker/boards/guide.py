"""What a kit's guide says and shows of one board. A board's own `guide.py` overrides what differs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from tatami_maker.boards.module import Module
from tatami_maker.boards.parameters import Design
from tatami_maker.boards.part import AnyDesign, Game, Need, Placed


@dataclass(frozen=True)
class Remedy:
    """A fault, and its cure: reprinting the parts of these `roles` with one value changed."""

    symptom: str
    roles: tuple[str, ...]
    key: str
    value: float


@dataclass(frozen=True)
class Pose:
    """A piece in a picture, moved from its place by `shift` along its own axes, in the look of a `colour`."""

    place: Placed
    colour: str
    shift: tuple[float, float, float] = (0, 0, 0)
    design: Design | None = None  # If not the kit's.


@dataclass(frozen=True)
class Scene:
    """A picture, seen from `elevation` degrees above the horizon and `azimuth` to the right of the front."""

    caption: str
    poses: Sequence[Pose]
    azimuth: float = 25
    elevation: float = 38


@dataclass(frozen=True)
class Alternative:
    """A `key=value` setting to consider before printing."""

    reason: str
    setting: str
    scene: Scene


@dataclass(frozen=True)
class Guide(Generic[AnyDesign]):
    """The words and pictures for one game, of which `needs` are all the pieces."""

    filaments: ClassVar[Mapping[str, str]] = {}
    """What a colour of filament is for, where its name does not say."""
    grip: ClassVar[str] = "its edge"
    """Where a fingernail lifts a tile."""

    design: AnyDesign
    game: Game
    needs: Sequence[Need]
    reused: Sequence[Module] = ()  # The modules that are put together already.
    reopened: Sequence[Module] = ()  # Those of them that now lack balls.

    def alternatives(self) -> list[Alternative]:
        """Other ways to make the kit."""
        return []

    def assembly(self) -> list[str]:
        """The steps from printed parts to a board."""
        return ["Drop a ball into each cavity that has a dot in the diagram, and put each lid on its tray."]

    def scenes(self) -> list[Scene]:
        """Pictures of those steps."""
        return []

    def set_up(self) -> str:
        """How a card's striped squares and dark tiles go on the board."""
        return "Leave each striped square empty, and lay the dark tiles."

    def hold_strips(self) -> str:
        """Where a Tomoku's two clue strips go."""
        return "lay them beside the board"

    def remedies(self) -> list[Remedy]:
        """The guide leaves out any whose value is not allowed, or whose parts the game lacks."""
        return []
