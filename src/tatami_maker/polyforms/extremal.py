"""The largest polyomino, polyking, polyhex or polyabolo that avoids lines or patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from tatami_maker.errors import CheckError, InputError
from tatami_maker.grid.flood import reached
from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.pieces import Shape
from tatami_maker.polyforms.tessellation import MAX_CELLS, Site, Tessellation
from tatami_maker.polyforms.unbounded import endless_shape
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent

_STRIDE = 250_000
_MOST_EFFORT = 1_000_000
_LETTERS = {"": "XO", "nw": "◤◸", "ne": "◥◹", "se": "◢◿", "sw": "◣◺"}  # For each corner, in each colour.


def _places(sites: Sequence[Site]) -> list[tuple]:
    return [site[:3] if site.corner else site[:2] for site in sites]


@dataclass(frozen=True)
class Record:
    """The largest shape that a search met, or the start of an endless one."""

    family: str
    avoid: Avoid
    cells: Shape  # A square that holds two triangles is here twice.
    proved: bool  # Every allowed shape was visited.
    timed_out: bool = False
    visited: int = 0  # Fixed shapes that the exhaustive search met.
    endless: str = ""  # Why there is no largest shape, if that is known.
    centre: str = "centroid"
    colours: int = 1
    variants: tuple[tuple[str, int], ...] = ()  # The corner and colour of each cell, unless all are plain.

    @cached_property
    def tessellation(self) -> Tessellation:
        return Tessellation(self.family, self.centre, self.colours)

    @cached_property
    def sites(self) -> list[Site]:
        """The cells with their corners and colours."""
        variants = self.variants or [("", 0)] * len(self.cells)
        return [Site(*cell, *variant) for cell, variant in zip(self.cells, variants, strict=True)]

    @property
    def verdict(self) -> str:
        """What the size is: "proved", "best found", "stopped at the limit" or "unbounded"."""
        if self.endless:
            return "unbounded"
        if self.proved:
            return "proved"
        return "stopped at the limit" if len(self.cells) >= MAX_CELLS else "best found"

    @property
    def summary(self) -> str:
        """The size and the verdict in words."""
        size = f"{len(self.cells)} {'cell' if len(self.cells) == 1 else 'cells'}"
        if self.endless:
            return f"unbounded, since {self.endless}"
        if len(self.cells) >= MAX_CELLS:
            return f"{size}, {self.verdict} on size, so the largest is unknown"
        return f"{size}, {self.verdict}"

    @cached_property
    def excluded_sites(self) -> list[Site]:
        """The free neighbours that would break the rule in any colour. An endless shape shows none."""
        cells, sites = self.tessellation, self.sites
        near = {other._replace(colour=0) for site in sites for other in cells.neighbours(site)}
        free = near - {rival for site in sites for rival in cells.rivals(site)}
        return [
            site
            for site in sorted(() if self.endless else free)
            if all(self.avoid.excludes(site._replace(colour=n), sites, cells) for n in range(self.colours))
        ]

    @property
    def excluded(self) -> list[tuple]:
        """The row and column of each of `excluded_sites`, and a triangle's corner."""
        return _places(self.excluded_sites)

    @property
    def rows(self) -> list[str]:
        """The shape as text: `X` for a cell, `O` for one of the second colour and `-` for an excluded neighbour.

        A triangle is drawn as itself, hollow in the second colour.
        """
        slant = 1 if self.family == "polyhex" else 0
        placed = {(r, 2 * c + r * slant): "-" for r, c, corner, _ in self.excluded_sites if not corner}
        for r, c, corner, colour in self.sites:
            placed[r, 2 * c + r * slant + corner.endswith("e")] = _LETTERS[corner][colour]
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*placed, strict=True))
        return ["".join(placed.get((r, c), " ") for c in columns).rstrip() for r in rows]

    def as_json(self) -> dict[str, object]:
        """The facts that `--json` gives."""
        facts = {"size": len(self.cells), "status": self.verdict, "summary": self.summary}
        facts |= {"timed_out": self.timed_out, "visited": self.visited}
        facts |= {"cells": _places(self.sites), "excluded": self.excluded}
        return facts | ({"colours": [site.colour for site in self.sites]} if self.colours > 1 else {})


def _checked(found: Sequence[Site], cells: Tessellation, avoid: Avoid) -> list[Site]:
    """The sites moved up against row 0 and column 0, once they are known to be one shape that obeys the rule."""
    top, left = min(site.row for site in found), min(site.column for site in found)
    sites = sorted(site._replace(row=site.row - top, column=site.column - left) for site in found)
    taken = set(sites)
    overlaps = any(len(taken.intersection(cells.rivals(site))) > 1 for site in sites)
    joined = reached(sites[0], cells.neighbours, set(sites))
    if overlaps or len(joined) < len(sites) or not avoid.allows(sites, cells):
        raise CheckError(f"the {cells} {sites} failed its check", "report this as a bug")
    return sites


def _search(
    cells: Tessellation,
    avoid: Avoid,
    effort: int,
    prove: bool,
    seed: int,
    clock: Deadline,
    progress: Progress,
) -> tuple[list[Site], bool, bool, int]:
    """The best shape, whether it is proved, whether time ran out, and how many shapes were visited."""
    from tatami_maker.polyforms.growth import EveryShape, FattenedPaths

    progress("starting the search, which is compiled on its first run")
    every, paths = EveryShape(cells, avoid), FattenedPaths(cells, avoid, seed)
    strides = range(1, effort * 1_000_000 // _STRIDE + 1)
    stages = ((every, strides), (paths, strides), (every, count(strides.stop) if prove else ()))
    proved = late = False
    best = every.best
    for search, numbers in stages:
        for number in numbers:
            if proved or late or len(best) == MAX_CELLS:
                break
            finished = search.advance(_STRIDE)
            best = max(best, search.best, key=len)
            proved = finished and search is every and len(best) < MAX_CELLS
            late = not proved and len(best) < MAX_CELLS and clock.expired
            work = f"trying {'every shape' if search is every else 'paths'}, best {len(best)} cells,"
            progress(
                Status(work, number, len(strides))
                if number in strides
                else f"{work} {every.visited:,} shapes so far"
            )
            if finished:
                break
    return best, proved, late, every.visited


def find_largest(
    family: str,
    avoid: Avoid,
    *,
    centre: str = "centroid",
    colours: int = 1,
    effort: int = 10,
    prove: bool = False,
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Record:
    """Search for the largest shape of a family that obeys a rule, up to a limit of 250 cells.

    An exhaustive search and then a heuristic one each get `effort` million steps, so the result does not depend on
    the machine. With `prove`, the exhaustive one then goes on until it ends or `timeout` seconds have passed.
    Where shapes of every size are known to exist, there is no search. The triangles of a polyabolo count by their
    `centre`. With two `colours`, the search colours the cells too.
    """
    cells, clock = Tessellation(family, centre, colours), Deadline(timeout, "the search")
    if not 1 <= effort <= _MOST_EFFORT:
        raise InputError(f"the effort is {effort}", f"use 1 to {_MOST_EFFORT:,}", field="effort")
    best, endless = endless_shape(cells, avoid) or ([], "")
    proved, late, visited = False, False, 0
    if not endless:
        best, proved, late, visited = _search(cells, avoid, effort, prove, seed, clock, progress)
    progress("checking the shape")
    sites = _checked(best, cells, avoid)
    places = tuple(site[:2] for site in sites)
    variants = tuple(site[2:] for site in sites) if len(cells.variants) > 1 else ()
    return Record(
        cells.family, avoid, places, proved, late, visited, endless, cells.centre, colours, variants
    )
