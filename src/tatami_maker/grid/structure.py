"""The structure of a covering: its rays, the features that they start from, and its boundary.

The names are those of Erickson, Ruskey, Schurch and Woodcock, "Monomer-dimer tatami tilings of rectangular
regions" (2011), as Erickson's "Tatami Maker" (2013) reports them.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from tatami_maker.errors import InputError
from tatami_maker.grid.bitboard import Lattice
from tatami_maker.grid.board import Cell, Grid, Tile, cells, place, region, tiles
from tatami_maker.grid.check import first_fault
from tatami_maker.grid.propagation import NO_QUOTAS, force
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


def _other(tile: Tile, cell: Cell) -> Cell:
    return tile.cells[tile.cells[0] == cell]


def _moved(cell: Cell, start: Cell, end: Cell) -> Cell:
    return cell[0] + end[0] - start[0], cell[1] + end[1] - start[1]


def _rays(owner: dict[Cell, Tile]) -> list[tuple[Cell, Ray]]:
    """Each ray, with the square in the crook of its first two dominoes, where its source lies."""
    links: dict[Cell, Cell] = {}
    for cell, tile in owner.items():
        if tile.kind != "monomino":
            beyond = _moved(cell, _other(tile, cell), cell)
            if beyond in owner and owner[beyond].kind not in ("monomino", tile.kind):
                links[cell] = beyond
    crooks = {cell: _moved(cell, beyond, _other(owner[beyond], beyond)) for cell, beyond in links.items()}
    # One link carries on into the next when its own end square lies in the next one's crook.
    onward = {cell: beyond for cell, beyond in links.items() if crooks.get(beyond) == cell}
    rays = []
    for start in sorted(links.keys() - onward.values()):
        ray, cell = [owner[start], owner[links[start]]], start
        while cell in onward:
            cell = onward[cell]
            ray.append(owner[links[cell]])
        rays.append((crooks[start], tuple(ray)))
    return rays


def _bidimers(owner: dict[Cell, Tile]) -> list[tuple[Tile, ...]]:
    pairs: list[tuple[Tile, ...]] = []
    for tile in dict.fromkeys(owner.values()):
        twin = Tile(
            tile.kind, tile.row + (tile.kind == "horizontal"), tile.column + (tile.kind == "vertical")
        )
        if tile.kind != "monomino" and owner.get(twin.cells[0]) == twin:
            pairs.append((tile, twin))
    return pairs


def _source(owner: dict[Cell, Tile], crook: Cell, first: Tile) -> tuple[Tile, ...]:
    if crook not in owner:
        return ()
    tile = owner[crook]
    if tile.kind != "monomino":
        return tuple(sorted((tile, first)))
    # A vee's two monominoes lie along one side of the ray's first domino.
    end = min(first.cells, key=lambda cell: abs(cell[0] - crook[0]) + abs(cell[1] - crook[1]))
    partner = owner.get(_moved(crook, end, _other(first, end)))
    return tuple(sorted((tile, partner))) if partner and partner.kind == "monomino" else (tile,)


def features(covering: Grid) -> list[Feature]:
    """The features of a covering, each with its rays, in reading order. All other tiles lie in plain bond."""
    if fault := first_fault(covering):
        raise InputError(f"features need a whole covering, but at {fault}")
    owner = {cell: tile for tile in tiles(covering) for cell in tile.cells}
    sources: dict[tuple[Tile, ...], list[Ray]] = {pair: [] for pair in _bidimers(owner)}
    found = []
    for crook, ray in _rays(owner):
        if source := _source(owner, crook, ray[0]):
            sources.setdefault(source, []).append(ray)
        else:
            found.append(Feature("corner", (), (ray,)))
    for source, rays in sources.items():
        kind: FeatureKind = "vortex" if len(rays) == 4 else "loner"
        if len(source) == 2:
            kind = "vee" if source[0].kind == "monomino" else "bidimer"
        found.append(Feature(kind, source, tuple(rays)))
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
