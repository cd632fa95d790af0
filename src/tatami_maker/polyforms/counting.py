"""Counting and listing all the tilings of a problem, in all and up to the board's symmetry.

The search holds one piece to one placement of each symmetric family, so a tiling that it meets stands for as many
as that family has: its weight. Up to symmetry, the count is the mean number of tilings that a symmetry leaves as
they are (Burnside's lemma). Copies of a piece, and monominoes, are not told apart.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from tatami_maker.errors import CheckError
from tatami_maker.polyforms.checkpoint import Checkpoint
from tatami_maker.polyforms.placements import Placement, pinning_motions, set_symmetries
from tatami_maker.polyforms.problem import Problem
from tatami_maker.polyforms.solving import checked_tiling, obstacle, out_of_time
from tatami_maker.polyforms.tiling import Tiling
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent

_STRIDE = 20_000  # Placements between two looks at the clock.

_Pieces = tuple[tuple[int, Placement], ...]
"""A tiling as its pieces' kinds and cells, sorted."""


@dataclass(frozen=True)
class TilingCount:
    """How many tilings a problem has."""

    up_to_symmetry: int
    in_all: int
    symmetries: int  # Of the board, that also keep the set of pieces.

    def __str__(self) -> str:
        tilings = "tiling" if self.in_all == 1 else "tilings"
        if self.symmetries == 1:
            return f"{self.in_all:,} {tilings}; the board has no symmetry"
        distinct = f"{self.up_to_symmetry:,} up to the board's {self.symmetries} symmetries"
        return f"{self.in_all:,} {tilings} in all; {distinct}"


class _Enumeration:
    """An exhaustive search that goes on past each tiling."""

    def __init__(self, problem: Problem, options: list[list[Placement]]) -> None:
        import numpy as np

        from tatami_maker.polyforms.encoding import encode
        from tatami_maker.polyforms.exact_cover import Search

        board, pieces = problem.board, problem.pieces
        # Colouring as it goes, the search would meet a tiling once for each colouring. So colours are tried last.
        coloured = "four-colours" in problem.require
        uncoloured = replace(problem, require=tuple(set(problem.require) - {"four-colours"}))
        self.encoding = encoding = encode(uncoloured, options)
        self.search, self.sums = Search(encoding, (0, 0)), np.zeros(2, np.int64)

        self.motions = set_symmetries(board, pieces)
        pinning, kept = pinning_motions(board, pieces.symmetry), np.bincount(encoding.kinds)
        weights = [
            len({frozenset(motion[cell] for cell in cells) for motion in pinning})
            if kept[kind] < len(options[kind])
            else 1
            for kind, cells in zip(encoding.kinds, encoding.placements, strict=True)
        ]
        largest = max(map(len, pieces.shapes))
        touching = sorted({pair for ring in board.rings.values() for pair in combinations(ring, 2)})
        self._facts = (
            np.array([(cells * largest)[:largest] for cells in encoding.placements]),
            encoding.kinds,
            np.array(weights),
            np.array([cells for cells, _ in self.motions]),
            np.array([kinds for _, kinds in self.motions]),
            np.array(touching if coloured else [], np.int64).reshape(-1, 2),
        )

    def advance(self, pause_at_each: bool) -> int:
        from tatami_maker.polyforms.tallying import tally

        return self.search.run(tally, _STRIDE, self._facts, self.sums, pause_at_each)

    def images(self) -> list[_Pieces]:
        """The tiling just met and its images, sorted, each once."""
        found = [(self.encoding.kinds[row], self.encoding.placements[row]) for row in self.search.rows]
        return sorted(
            {
                tuple(
                    sorted(
                        (kinds[kind], tuple(sorted([to[cell] for cell in cells]))) for kind, cells in found
                    )
                )
                for to, kinds in self.motions
            }
        )


def _start(problem: Problem, progress: Progress) -> _Enumeration | None:
    """The search, or None if it is plain that there is no tiling."""
    from tatami_maker.polyforms.encoding import all_placements

    options = all_placements(problem)
    if obstacle(problem, options):
        return None
    progress("starting the search, which is compiled on its first run")
    return _Enumeration(problem, options)


def count_tilings(
    problem: Problem,
    *,
    timeout: float | None = None,
    checkpoint: str | Path | None = None,
    progress: Progress = silent,
) -> TilingCount:
    """How many tilings meet the problem's challenges. Raises `LimitError` after `timeout` seconds.

    The count records its place in the file `checkpoint` every few seconds, and goes on from there if it exists.
    """
    from tatami_maker.polyforms.exact_cover import PAUSED

    clock = Deadline(timeout, "the count")
    saved = Checkpoint(checkpoint, f"count {','.join(problem.require)}")
    order = len(set_symmetries(problem.board, problem.pieces))
    if not (enumeration := _start(problem, progress)):
        return TilingCount(0, 0, order)
    saved.restore(enumeration.search, enumeration.sums)
    while enumeration.advance(pause_at_each=False) == PAUSED:
        late, share = clock.expired, enumeration.search.share_done
        saved.save(enumeration.search, enumeration.sums, now=late)
        if late:
            state = f"about {share:.1%} of the way, with {enumeration.sums[0]:,} tilings so far"
            raise out_of_time(f"the count ran out of time {state}", can_resume=bool(checkpoint))
        progress(Status(f"counting, {enumeration.sums[0]:,} tilings so far,", int(1000 * share), 1000))
    in_all, kept = enumeration.sums.tolist()
    if kept % order:
        raise CheckError("the count failed its check against the board's symmetries", "report this as a bug")
    return TilingCount(kept // order, in_all, order)


def list_tilings(
    problem: Problem,
    *,
    up_to_symmetry: bool = True,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Iterator[Tiling]:
    """The tilings that `count_tilings` counts, always in the same order. Each has passed `faults`."""
    from tatami_maker.polyforms.exact_cover import EXHAUSTED, FOUND

    clock, seen = Deadline(timeout, "listing", progress), set()
    enumeration = _start(problem, progress)
    while enumeration and (status := enumeration.advance(pause_at_each=True)) != EXHAUSTED:
        clock.check()
        if status == FOUND and (images := enumeration.images())[0] not in seen:
            seen.add(images[0])
            for pieces in images[:1] if up_to_symmetry else images:
                clock.check()
                yield checked_tiling(problem, [cells for _, cells in pieces])
