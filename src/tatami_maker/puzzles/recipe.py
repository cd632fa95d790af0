"""What to generate."""

from dataclasses import dataclass

from tatami_maker.errors import InputError
from tatami_maker.grid import Grid
from tatami_maker.grid.text import check_board
from tatami_maker.puzzles.games import ALL_GAMES, Game, games_with

MAX_SIDE = 30

SWITCHES = {"unsolvable": "unsolvable", "trim": "trim", "completable": "rule", "equal": "equal", "own": "own"}
"""A recipe's switches in the order that an id has them, each with the option that sets it."""
COUNTS = ("monominoes", "vertical", "horizontal")


@dataclass(frozen=True)
class Recipe:
    """Everything that decides a generated puzzle, apart from the number of the candidate."""

    game: str
    region: Grid
    difficulty: str | None = None
    unsolvable: bool = False
    trim: bool = False  # The Lazy Paver's driveway may be cut out of the region.
    completable: bool = False  # Noku's second rule.
    equal: bool = False  # As many horizontal dominoes as vertical ones.
    monominoes: int | None = None
    vertical: int | None = None
    horizontal: int | None = None
    own: bool = False  # The number stands for a covering that the user drew.

    def __post_init__(self) -> None:
        check_board(self.region, "the region")
        if max(len(self.region), len(self.region[0])) > MAX_SIDE:
            raise InputError(
                f"{self.size} is past the limit for generating",
                f"use at most {MAX_SIDE}x{MAX_SIDE}",
                field="size",
            )
        if "".join(self.region).strip(".#"):
            raise InputError("the region has tiles on it", "draw it with only . and #", field="size")
        if self.kind.has_clues and self.is_drawn:
            raise InputError(
                f"{self.game} is played on a rectangle", "give a size such as 5x12", field="size"
            )
        numbers = {name: getattr(self, name) for name in COUNTS if getattr(self, name) is not None}
        for option in [*(option for name, option in SWITCHES.items() if getattr(self, name)), *numbers]:
            if option not in self.kind.options:
                games = " and ".join(games_with(option))
                raise InputError(
                    f"`{option}` is an option of {games}, not of {self.game}", "leave it out", field=option
                )
        for name, number in numbers.items():
            if not 0 <= number <= MAX_SIDE**2:
                raise InputError(
                    f"`{name}` is {number}", f"give a number from 0 to {MAX_SIDE**2}", field=name
                )

    @property
    def kind(self) -> Game:
        """The declaration of its game."""
        return ALL_GAMES[self.game]

    @property
    def size(self) -> str:
        """Rows x columns."""
        return f"{len(self.region)}x{len(self.region[0])}"

    @property
    def is_drawn(self) -> bool:
        """Whether the region is anything but a full rectangle."""
        return any("#" in line for line in self.region)

    @property
    def fixes_tiles(self) -> bool:
        """Whether it says anything about an Oku's tiles."""
        return self.equal or any(getattr(self, name) is not None for name in COUNTS)

    @property
    def keeps_driveway(self) -> bool:
        """Whether it is a Lazy Paver on a region exactly as drawn."""
        return "trim" in self.kind.options and self.is_drawn and not self.trim

    @property
    def has_one_puzzle(self) -> bool:
        """Whether the puzzle is simply the region."""
        return self.keeps_driveway or (not self.kind.is_deduced and not (self.difficulty or self.fixes_tiles))
