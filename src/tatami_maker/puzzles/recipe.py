"""What to generate, and what there is to play it with."""

from dataclasses import dataclass
from typing import NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid
from tatami_maker.grid.text import check_board

MAX_SIDE = 30

SWITCHES = {"unsolvable": "unsolvable", "trim": "trim", "completable": "rule", "equal": "equal", "own": "own"}
"""A recipe's switches in the order that an id has them, each with the option that sets it."""
COUNTS = {"monominoes": "m", "vertical": "v", "horizontal": "h", "blanks": "b", "given": "g", "hide": "x"}
"""Its numbers, each with its letter in an id."""


class Supply(NamedTuple):
    """The parts that a box has, or that a puzzle needs. None is plenty."""

    monominoes: int | None = None
    dominoes: int | None = None
    blanks: int | None = None
    given_monominoes: int | None = None  # Of `monominoes`, those that are marked as given.
    given_dominoes: int | None = None

    def has(self, needs: "Supply") -> bool:
        """Whether there is enough of everything."""
        return all(most is None or (needed or 0) <= most for most, needed in zip(self, needs, strict=True))


PLENTY = Supply()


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
    blanks: int = 0  # Squares to take out of the region at random.
    given: int = 0  # Tiles that are laid at the start.
    hide: int = 0  # Clues that are not shown.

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
        for name, number in self.counts.items():
            if not 0 <= number <= MAX_SIDE**2:
                raise InputError(
                    f"`{name}` is {number}", f"give a number from 0 to {MAX_SIDE**2}", field=name
                )

    @property
    def counts(self) -> dict[str, int]:
        """The numbers that it sets."""
        return {name: getattr(self, name) for name in COUNTS if getattr(self, name) != getattr(Recipe, name)}

    @property
    def options(self) -> list[str]:
        """The options that it sets."""
        return [*(option for name, option in SWITCHES.items() if getattr(self, name)), *self.counts]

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
        return self.equal or (self.monominoes, self.vertical, self.horizontal) != (None, None, None)
