"""What a kit's guide says about one board. A board's own `guide.py` overrides what differs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from tatami_maker.boards.part import AnyDesign, Game, Need


class Guide(Generic[AnyDesign]):
    """The words for one game. `needs` are all of its pieces; it is `grown` if some modules are printed already."""

    filaments: ClassVar[Mapping[str, str]] = {}
    """What a colour of filament is for, where its name does not say."""
    grip: ClassVar[str] = "its edge"
    """Where a fingernail lifts a tile."""

    def __init__(self, design: AnyDesign, game: Game, needs: Sequence[Need], *, grown: bool) -> None:
        self.design, self.game, self.needs, self.grown = design, game, needs, grown

    def assembly(self) -> list[str]:
        """The steps from printed parts to a board."""
        return ["Drop a ball into each cavity that has a dot in the diagram, and put each lid on its tray."]

    def set_up(self) -> str:
        """How a printed puzzle goes on the board."""
        return "Lay it beside the board."
