"""A step of an explanation or a hint, as data that a terminal, a page or a player can draw.

Rows and columns count from 0 here, and from 1 in sentences and in `to_json`. A point is named by the square
above and to the left of it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tatami_maker.grid.board import Cell, Grid, Kind, Tile

Line = Literal["row", "column", "set"]


def tile_json(tile: Tile) -> dict[str, Any]:
    """A tile as JSON, with rows and columns counted from 1."""
    return {"kind": tile.kind, "row": tile.row + 1, "column": tile.column + 1}


def _tiles_json(tiles: Iterable[Tile]) -> list[dict[str, Any]]:
    return [tile_json(tile) for tile in tiles]


def _cells_json(cells: Iterable[Cell]) -> list[list[int]]:
    return [[row + 1, column + 1] for row, column in cells]


class ClueRef(NamedTuple):
    """The clue of one row or column, or with `line` "set" the puzzle's list of tiles, for one kind of tile."""

    line: Line
    at: int
    kind: Kind

    @property
    def is_shown(self) -> bool:
        """Whether the clue pictures this kind. Dominoes that cross a line are only the squares that it leaves."""
        return (self.line, self.kind) not in (("row", "vertical"), ("column", "horizontal"))

    def to_json(self) -> dict[str, Any]:
        """As plain data."""
        return {"line": self.line, "number": self.at + 1, "kind": self.kind}


@dataclass(frozen=True)
class Clash:
    """Something on a board that cannot be, and where it is."""

    kind: Literal["four tiles", "no tile", "too many", "no room"]
    sentence: str
    squares: tuple[Cell, ...] = ()
    points: tuple[Cell, ...] = ()
    clues: tuple[ClueRef, ...] = ()
    rays_cross: bool = False  # Two rays run into each other here.

    def to_json(self) -> dict[str, Any]:
        """As plain data."""
        return {
            "kind": self.kind,
            "sentence": self.sentence,
            "squares": _cells_json(self.squares),
            "points": _cells_json(self.points),
            "clues": [clue.to_json() for clue in self.clues],
            "rays_cross": self.rays_cross,
        }


@dataclass(frozen=True)
class LookAhead:
    """A tile tried in pencil, what it forces, and the clash that shows it to be wrong."""

    tile: Tile
    sentence: str  # All of it in brief. `forced` has the reason for each tile.
    forced: tuple["Step", ...]  # In order, and only those that the clash needs.
    clash: Clash
    grid: Grid  # The board with the tried tile and the forced ones.

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The forced tiles in order."""
        return tuple(tile for step in self.forced for tile in step.tiles)

    @property
    def clues(self) -> tuple[ClueRef, ...]:
        """The clues that its forced tiles and its clash use."""
        return tuple(
            dict.fromkeys((*(clue for step in self.forced for clue in step.clues), *self.clash.clues))
        )

    def to_json(self) -> dict[str, Any]:
        """As plain data."""
        return {
            "tile": tile_json(self.tile),
            "sentence": self.sentence,
            "tiles": _tiles_json(self.tiles),
            "forced": [step.to_json(grids=False) for step in self.forced],
            "clash": self.clash.to_json(),
        }


@dataclass(frozen=True)
class Step:
    """One idea. Its `sentence` is `opening`, the sentence of each of its `trials`, then `conclusion`."""

    deduction: str  # The kind of step that a grade counts, such as "ray" or "long look-ahead".
    sentence: str
    grid: Grid  # The board after the step.
    tiles: tuple[Tile, ...] = ()  # The tiles that it lays, in order.
    trial: Grid | None = None  # The board of its longest trial.
    idea: str = ""  # A key of `ideas.IDEAS`.
    name: str = ""  # The idea's name, in the language of the sentence.
    opening: str = ""  # For a look-ahead, why this place is worth trying.
    conclusion: str = ""  # For a look-ahead, what its trials show.
    trials: tuple[LookAhead, ...] = ()
    clues: tuple[ClueRef, ...] = ()  # The clues that it uses, those of its trials included.
    squares: tuple[Cell, ...] = ()  # The squares to look at,
    points: tuple[Cell, ...] = ()  # and the points.
    rays: tuple[tuple[Tile, ...], ...] = ()  # Each ray that it lays, from its start, earlier tiles included.
    feature: tuple[Tile, ...] = ()  # The loner, vee, bidimer or vortex that the rays start from.
    ruled_out: tuple[Tile, ...] = ()  # To be remembered, by a look-ahead that lays nothing.
    lifted: tuple[Tile, ...] = ()  # The player's tiles to take back.
    winning: tuple[Tile, ...] = ()  # In Noku, every move known to win. `tiles` has the first.
    clash: Clash | None = None  # Why the puzzle, or the player's board, cannot be finished.

    def to_json(self, *, grids: bool = True) -> dict[str, Any]:
        """As plain data. Without `grids` it leaves out the boards and every empty value, to be small."""
        plain = {
            "deduction": self.deduction,
            "sentence": self.sentence,
            "idea": self.idea,
            "name": self.name,
            "opening": self.opening,
            "conclusion": self.conclusion,
            "tiles": _tiles_json(self.tiles),
            "trials": [trial.to_json() for trial in self.trials],
            "clues": [clue.to_json() for clue in self.clues],
            "squares": _cells_json(self.squares),
            "points": _cells_json(self.points),
            "rays": [_tiles_json(ray) for ray in self.rays],
            "feature": _tiles_json(self.feature),
            "ruled_out": _tiles_json(self.ruled_out),
            "lifted": _tiles_json(self.lifted),
            "winning": _tiles_json(self.winning),
            "clash": self.clash and self.clash.to_json(),
        }
        if grids:
            return plain | {"grid": self.grid, "trial": self.trial}
        return {key: value for key, value in plain.items() if value}
