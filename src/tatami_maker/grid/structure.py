"""The structure of a covering: its rays, the features that they start from, and its boundary.

The names are those of Erickson, Ruskey, Schurch and Woodcock, "Monomer-dimer tatami tilings of rectangular
regions" (2011), as Erickson's "Tatami Maker" (2013) reports them.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice, bits
from tatami_maker.grid.board import Grid, Tile, cells, place, region, tiles
from tatami_maker.grid.check import first_fault
from tatami_maker.grid.propagation import NO_QUOTAS, force
from tatami_maker.grid.rays import Floor, Source
from tatami_maker.grid.search import search
from tatami_maker.grid.text import check_board
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

FeatureKind = Literal["loner", "vee", "bidimer", "vortex", "corner"]
Ray = tuple[Tile, ...]
"""Dominoes that lie each way in turn, in order from the ray's source."""


@dataclass(frozen=True)
class Feature:
    """A source of rays. A "corner" is an inward corner of the region, and has no tiles."""

    kind: FeatureKind
    tiles: tuple[Tile, ...]
    rays: tuple[Ray, ...]

    def __str__(self) -> str:
        first = self.tiles[0] if self.tiles else self.rays[0][0]
        rays = f"{len(self.rays) or 'no'} ray{'' if len(self.rays) == 1 else 's'}"
        return f"{self.kind} {'at' if self.tiles else 'by'} row {first.row + 1}, column {first.column + 1}, with {rays}"


class Forced(NamedTuple):
    """A board with its forced tiles laid, and whether they end in a clash."""

    grid: Grid
    clash: bool


def lay_forced(board: Grid) -> Forced:
    """Complete a partial covering as far as the tatami rule forces it, or up to the clash."""
    check_board(board)
    lattice = Lattice(board)
    history = [lattice.start()]
    if settled := force(lattice, history[0]):
        return Forced(lattice.grid(lattice.laid(settled)), clash=False)
    while options := force(lattice, history[-1], 1):
        history.append(options)
    grids = (lattice.grid(lattice.laid(options)) for options in reversed(history))
    return Forced(next((grid for grid in grids if not first_fault(grid, complete=False)), board), clash=True)


def features(covering: Grid) -> list[Feature]:
    """The features of a covering, each with its rays, in reading order. All other tiles lie in plain bond."""
    if fault := first_fault(covering):
        raise InputError(f"features need a whole covering, but at {fault}")
    lattice = Lattice(covering)
    floor, (h, v, _), stride = Floor(lattice, lattice.given), lattice.given, lattice.stride
    # A bidimer in a narrow place has no rays, so these are found first.
    pairs = [(bit | bit << stride, 0, 0) for bit in bits(h & h >> stride)]
    pairs += [(0, bit | bit << 1, 0) for bit in bits(v & v >> 1)]
    sources: dict[Source, list[Ray]] = {Source("bidimer", pair): [] for pair in pairs}
    found = []
    for first in floor.first_links():
        ray = tuple(lattice.tiles(domino)[0] for domino in floor.ray(first))
        if source := floor.source(first):
            sources.setdefault(source, []).append(ray)
        else:
            found.append(Feature("corner", (), (ray,)))
    found += [
        Feature(one.kind, tuple(lattice.tiles(one.tiles)), tuple(rays)) for one, rays in sources.items()
    ]
    return sorted(found, key=lambda feature: (feature.tiles or feature.rays[0])[0][1:])


def boundary(covering: Grid, *, corners: bool = False) -> Grid:
    """The grid with only the tiles that share an edge with the outside, or with `corners`, even a corner."""
    inside = set(cells(covering))
    steps = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if corners or not down * across]

    def touches(tile: Tile) -> bool:
        return any(
            (row + down, at + across) not in inside for row, at in tile.cells for down, across in steps
        )

    return place(region(covering), filter(touches, tiles(covering)))


def rebuild(edge: Grid, *, timeout: float | None = None, progress: Progress = silent) -> Grid:
    """The one covering that has these tiles. On a rectangle, the boundary tiles are always enough (Lemma 1)."""
    check_board(edge)
    lattice = Lattice(edge)
    found = list(
        islice(search(lattice, lattice.start(), NO_QUOTAS, Deadline(timeout, "rebuilding", progress)), 2)
    )
    if not found:
        raise InputError("no covering has these tiles", "solve the board as a puzzle to see why")
    if len(found) > 1:
        raise InputError(
            "more than one covering has these tiles",
            "give every boundary tile, or more if it is not a rectangle",
        )
    return lattice.grid(found[0])
