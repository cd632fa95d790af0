"""Solving, hints, counting, generating and Noku, beside their peers. Needs the `bench` extra.

Run: python benchmarks/puzzles.py [commands] [solving] [regions] [picking] [hints] [counting] [grades]

- solving: median CPU time to solve the Tomoku of a random covering and decide whether it is unique, model building
  included. The peers have a Boolean for each placement, a clause for each inner point and the counts for each line.
  Part of our lead is a count that they lack (`model.tightened`), which nearly fixes the boundary.
- regions: the same for generated Tomoku of every grade with blanks, given tiles and hidden clues.
- picking: CPU time to pick the puzzles of a deck, a book and a class.
- hints: CPU time in process for every hint from the empty board to the solution, on four 12x12 Tomoku of each
  grade, once as the book and the studio make them (two look-aheads at most) and once with no such limit.
- grades: how much reasoning each grade takes.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from puzzle_peers import row_transfer, with_cadical, with_clingo, with_cp_sat
from timing import report, tatami, unit

from tatami_maker.grid import count_coverings, rectangle, region
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.puzzles import (
    ALL_GAMES,
    DIFFICULTIES,
    Puzzle,
    generate_batch,
    hint,
    line_of_reasoning,
    projections,
    solve,
)
from tatami_maker.puzzles.picking import Supply, pick
from tatami_maker.support.deadline import Deadline

PEERS = {"clingo": with_clingo, "CaDiCaL": with_cadical, "CP-SAT": with_cp_sat}
REGIONS = (
    ("5x5", 2, 0, 0),
    ("5x5", 1, 1, 4),
    ("8x8", 3, 0, 0),
    ("8x8", 2, 1, 5),
    ("12x12", 4, 0, 0),
    ("12x12", 4, 2, 6),
    ("20x20", 4, 0, 0),
)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def ours(puzzle: Puzzle) -> int:
    return len(solve(puzzle).solutions)


def solving(size: tuple[int, int]) -> bool:
    """On the clues of random coverings, so that the grader has not picked out the ones that deduction suits."""
    tries = (random_covering(rectangle(*size), Rng(seed), Deadline(None, "sampling")) for seed in range(9))
    puzzles = [Puzzle("tomoku", region(grid), *projections(grid)) for grid in tries if grid]
    return compared("{}x{}".format(*size), puzzles)


def regions(size: str, blanks: int, given: int, hide: int) -> bool:
    puzzles = generate_batch("tomoku", size, 9, blanks=blanks, given=given, hide=hide)
    return compared(f"{size}, {blanks} blanks, {given} given, {hide} hidden", puzzles)


def compared(what: str, puzzles: list[Puzzle]) -> bool:
    medians, verdicts = {}, set()
    for name, solver in {"tatami": ours, **PEERS}.items():
        solver(puzzles[0])
        seconds, found = zip(*(timed(partial(solver, puzzle)) for puzzle in puzzles), strict=True)
        medians[name] = statistics.median(seconds)
        verdicts.add(found)
    if len(verdicts) > 1:
        raise SystemExit(f"the solvers disagree at {what}: {verdicts}")
    print(", ".join(f"{name} {1000 * median:.2f} ms" for name, median in medians.items()))
    best = min(medians[name] for name in PEERS)
    return report(f"Tomoku {what}: best peer / tatami", best / medians["tatami"], at_least=10)


def picking() -> list[bool]:
    starter = Supply(monominoes=10, dominoes=14, blanks=4, given_monominoes=5, given_dominoes=2)
    jobs = {"30 Tomoku for the starter": partial(pick, "tomoku", "5x5", 30, supply=starter)}
    jobs["80 Tomoku on 7x7"] = partial(pick, "tomoku", "7x7", 80)
    jobs |= {f"30 easy {game} on 6x6": partial(pick, game, "6x6", 30, grades=["easy"]) for game in ALL_GAMES}
    return [report(f"pick {name}, imports", timed(job)[0] / unit().seconds) for name, job in jobs.items()]


def counting() -> list[bool]:
    plain, total = timed(partial(row_transfer, 16, 16))
    if total != count_coverings(rectangle(16, 16)):
        raise SystemExit("row transfer and tatami disagree at 16x16")
    wide, short, long = (
        timed(partial(count_coverings, rectangle(*size)))[0] for size in ((20, 24), (12, 50), (12, 200))
    )
    print(
        f"row transfer 16x16 {plain:.1f} s; tatami 20x24 {wide:.1f} s, 12x50 {short:.1f} s, 12x200 {long:.1f} s"
    )
    return [
        report("count 20x24 / row transfer 16x16", wide / plain, at_most=1),
        report("count 12x200 / count 12x50 (linear is a little over 4)", long / short, at_most=6),
    ]


def commands() -> list[bool]:
    # A child's peak memory starts from its parent's, so this goes before the row transfer fills that.
    met = [
        report("count 20x24, MB", tatami("count", "coverings", "20x24", repeats=1).megabytes, at_most=1000)
    ]
    for grade in DIFFICULTIES:
        cost = tatami("generate", "tomoku", "8x8", "--difficulty", grade)
        met.append(
            report(f"generate a {grade} 8x8 Tomoku, imports", cost.seconds / unit().seconds, at_most=0.25)
        )
        cost = tatami("generate", "tomoku", "8x8", "--difficulty", grade, "--blanks", 3)
        met.append(report("  with 3 blanks, imports", cost.seconds / unit().seconds, at_most=0.2))
    with tempfile.TemporaryDirectory() as empty:
        os.environ["NUMBA_CACHE_DIR"] = empty
        cost = tatami("noku", "4x6", "--timeout", 600, repeats=1)
    return [*met, report("Noku 4x6, compiling included, imports", cost.seconds / unit().seconds, at_most=20)]


def hint_times(puzzle: Puzzle) -> Iterator[float]:
    grid = puzzle.board
    while "." in "".join(grid):
        seconds, steps = timed(partial(hint, puzzle, grid))
        grid = steps[-1].grid
        yield 1000 * seconds


def hints() -> list[bool]:
    met = []
    for look_aheads in (2, None):
        batch = generate_batch("tomoku", "12x12", 12, look_aheads=look_aheads)
        hint(batch[0])
        times = sorted(time for puzzle in batch for time in hint_times(puzzle))
        name = f"12x12 hints, {'at most 2 look-aheads' if look_aheads else 'any puzzle'}"
        late = sum(time > 50 for time in times)
        print(f"{name}: median {statistics.median(times):.1f} ms; {late} of {len(times)} take over 50 ms")
        met.append(report(f"{name}: the slowest, ms", times[-1], at_most=50))
    return met


def grades() -> list[bool]:
    print(
        "20 puzzles of each grade at 8x8: mean steps, mean tiles tried, and how many need over two in a hint"
    )
    for game in ("tomoku", "lazy-paver", "consultant"):
        for grade in DIFFICULTIES:
            lines = [line_of_reasoning(one) for one in generate_batch(game, "8x8", 20, difficulty=grade)]
            steps, trials = (
                statistics.mean(getattr(line, name) for line in lines) for name in ("steps", "trials")
            )
            long = sum(line.look_aheads > 2 for line in lines)
            print(f"  {game:<12}{grade:<8}{steps:6.1f}{trials:6.1f}{long:4}", flush=True)
    return []


PARTS = {
    "commands": commands,
    "solving": lambda: [solving(size) for size in ((5, 12), (12, 12), (20, 20), (30, 30))],
    "regions": lambda: [regions(*case) for case in REGIONS],
    "picking": picking,
    "hints": hints,
    "counting": counting,
    "grades": grades,
}

if __name__ == "__main__":
    results = [met for name in sys.argv[1:] or PARTS for met in PARTS[name]()]
    sys.exit(not all(results))
