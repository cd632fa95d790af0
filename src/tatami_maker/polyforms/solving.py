"""Finding a tiling, or proving that there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tatami_maker.errors import CheckError, LimitError
from tatami_maker.polyforms.checking import faults
from tatami_maker.polyforms.checkpoint import Checkpoint
from tatami_maker.polyforms.parity import parity_reason
from tatami_maker.polyforms.placements import Placement
from tatami_maker.polyforms.problem import LABELS, MONOMINO, Problem
from tatami_maker.polyforms.tiling import Tiling
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent

if TYPE_CHECKING:
    from tatami_maker.polyforms.encoding import Encoding

_RESTARTS = 150
_STRIDE = 5_000  # Placements between two looks at the clock.


@dataclass(frozen=True)
class TilingResult:
    """What a search learned. "timeout" says nothing about whether a tiling exists."""

    status: Literal["tiled", "impossible", "timeout"]
    tiling: Tiling | None = None
    reason: str | None = None  # Why there is no tiling here.
    tried: int = 0  # Placements, in the exhaustive search.

    def raise_if_late(self, *, can_resume: bool = False) -> None:
        """Raise `LimitError` if the search ran out of time."""
        if self.status == "timeout":
            raise out_of_time(f"the search {self.reason}", can_resume)


def out_of_time(cause: str, can_resume: bool) -> LimitError:
    """The error for a search that stopped early, with or without a checkpoint."""
    fix = "run the same command to go on" if can_resume else "raise `timeout`, or use `checkpoint`"
    return LimitError(f"{cause}, so the answer is unknown", fix, field="timeout")


def checked_tiling(problem: Problem, placed: Sequence[Placement]) -> Tiling:
    """The tiling with these placements, which are in order of kind, once it has passed `faults`."""
    marks = [MONOMINO] * problem.board.area
    for label, cells in zip(problem.pieces.labelled, placed, strict=False):
        for cell in cells:
            marks[cell] = label
    tiling = Tiling(problem.board, "".join(marks))
    if wrong := faults(problem, tiling):
        raise CheckError(f"the tiling {tiling.labels} failed its check ({wrong[0]})", "report this as a bug")
    return tiling


def _checked(problem: Problem, encoding: "Encoding", rows: list[int]) -> Tiling:
    return checked_tiling(problem, [encoding.placements[row] for row in sorted(rows)])


def obstacle(problem: Problem, options: list[list[Placement]]) -> str | None:
    """Why there is no tiling, if that can be seen without a search."""
    from tatami_maker.polyforms.encoding import stock_of

    if [] in options:
        return f"piece {LABELS[sum(stock_of(problem)[: options.index([])])]} fits nowhere on the board"
    return parity_reason(problem.board, options, stock_of(problem))


def _restarts(problem: Problem, encoding: "Encoding", seed: int) -> Iterator[list[int] | None]:
    """Short random searches, run in turn with the exhaustive one, that often find a tiling first. They prove nothing.

    Tilings come in clusters, so many short searches beat one long one. And four colours come more easily with no
    four-piece corners, a challenge that also makes the search far smaller.
    """
    from tatami_maker.polyforms.encoding import all_placements, encode
    from tatami_maker.polyforms.exact_cover import FOUND, PAUSED, Search

    for attempt in range(1, _RESTARTS + 1):
        search = Search(encoding, (seed, attempt))
        yield search.rows if search.advance(2 * _STRIDE) == FOUND else None
    if "four-colours" in problem.require and "no-four-corners" not in problem.require:
        stricter = replace(problem, require=(*problem.require, "no-four-corners"))
        search = Search(encode(stricter, all_placements(stricter)), (seed, 0))
        while (status := search.advance(8 * _STRIDE)) == PAUSED:
            yield None
        yield search.rows if status == FOUND else None


def _search(
    problem: Problem,
    encoding: "Encoding",
    seed: int,
    clock: Deadline,
    checkpoint: Checkpoint,
    progress: Progress,
) -> TilingResult:
    from tatami_maker.polyforms.exact_cover import FOUND, PAUSED, Search

    progress("starting the search, which is compiled on its first run")
    search = Search(encoding, (seed, 0))
    restarts = iter(()) if checkpoint.restore(search) else _restarts(problem, encoding, seed)
    while (status := search.advance(_STRIDE)) == PAUSED:
        if rows := next(restarts, None):
            return TilingResult("tiled", _checked(problem, encoding, rows), tried=search.tried)
        state = f"{search.tried:,} placements tried, about {search.share_done:.1%} of the whole search"
        late = clock.expired
        checkpoint.save(search, now=late)
        if late:
            return TilingResult("timeout", reason=f"ran out of time with {state}", tried=search.tried)
        progress(
            Status(f"searching, {search.tried:,} placements tried,", int(1000 * search.share_done), 1000)
        )
    if status == FOUND:
        return TilingResult("tiled", _checked(problem, encoding, search.rows), tried=search.tried)
    reason = f"an exhaustive search of {search.tried:,} placements found no tiling"
    return TilingResult("impossible", reason=reason, tried=search.tried)


def find_tiling(
    problem: Problem,
    *,
    seed: int = 0,
    timeout: float | None = None,
    checkpoint: str | Path | None = None,
    progress: Progress = silent,
) -> TilingResult:
    """Search until there is a tiling, which has then passed `faults`, or a proof that there is none.

    The search records its place in the file `checkpoint` every few seconds, and goes on from there if it exists.
    """
    from tatami_maker.polyforms.encoding import all_placements, encode

    clock, saved = Deadline(timeout, "the search"), Checkpoint(checkpoint)
    options = all_placements(problem)
    if reason := obstacle(problem, options):
        return TilingResult("impossible", reason=reason)
    return _search(problem, encode(problem, options), seed, clock, saved, progress)
