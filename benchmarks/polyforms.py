"""Balanced counts, Problem 51 and counts of tilings against general tools, in one run. Needs the `bench` extra.

    python benchmarks/polyforms.py [balanced] [pairs] [tilings] [--full]

Times are CPU seconds in one process, after the compiled code has been loaded, with seed 0.

- balanced: clingo counts the models of the usual program, and a profile recurrence in big integers the placements.
- pairs: each pair of Problem 51's challenges, from scratch. CaDiCaL gets a direct encoding with the same piece
  pinned. It is stopped at 60 s, or once it has had 10 s and three times our time; --full always gives it the 60 s.
- tilings: the pentominoes in 6x10. Clingo gets the placements ready made, with the same piece pinned, and an exact
  cover program. It is stopped once it has had 25 times our time, so the ratio is then a lower bound; --full lets it
  finish.
"""

import math
import multiprocessing
import resource
import sys
import time
from collections import defaultdict
from itertools import combinations, product

import clingo
from timing import report, tatami

from tatami_maker.balanced import count_balanced
from tatami_maker.polyforms import Board, PieceSet, Problem, count_tilings, faults, find_tiling
from tatami_maker.polyforms.encoding import all_placements, encode
from tatami_maker.polyforms.problem import CHALLENGES, LABELS, MONOMINO
from tatami_maker.polyforms.problem51 import problem51
from tatami_maker.polyforms.tiling import Tiling

CAP = 60
BALANCED = """
{ across(R, C) : R = 1..n, C = 1..n-1 }.
{ down(R, C) : R = 1..n-1, C = 1..n }.
:- R = 1..n, C = 1..n, 2 { across(R, C); across(R, C-1); down(R, C); down(R-1, C) }.
:- #sum { 1, a, R, C : across(R, C); -1, d, R, C : down(R, C) } != 0.
"""
EXACT_COVER = """
{ use(R) : kind(R, K) } = 1 :- kind(_, K).
:- covers(_, C), not 1 { use(R) : covers(R, C) } 1.
"""


def timed(function, *arguments, repeats=1):
    start = time.process_time()
    answers = [function(*arguments) for _ in range(repeats)]
    return answers[0], (time.process_time() - start) / repeats


def count_with_clingo(n):
    control = clingo.Control(["0", "-c", f"n={n}"], logger=lambda code, message: None)
    control.add(BALANCED)
    control.ground()
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"])


def count_plainly(n):
    """The profile recurrence, cell by cell. One big integer holds a state's counts for every excess."""
    digit = n * n + 1
    profiles = {0: 1 << digit * (n * n // 2)}
    for row, column in product(range(n), repeat=2):
        here, following = 1 << column, defaultdict(int)
        for profile, counts in profiles.items():
            if profile & here:
                following[profile ^ here] += counts
                continue
            following[profile] += counts
            if row + 1 < n:
                following[profile | here] += counts >> digit
            if column + 1 < n and not profile & here << 1:
                following[profile | here << 1] += counts << digit
        profiles = following
    return profiles[0] >> digit * (n * n // 2) & (1 << digit) - 1


def balanced():
    count_balanced(2)
    met = []
    for n, rival, name, repeats, target in (
        (5, count_with_clingo, "clingo", 100, 1000),
        (13, count_plainly, "a big-integer recurrence", 1, 5),
    ):
        (ours, our_time), (theirs, their_time) = timed(count_balanced, n, repeats=repeats), timed(rival, n)
        if ours != theirs:
            raise SystemExit(f"n = {n}: we count {ours}, and {name} counts {theirs}")
        print(f"n = {n}: {our_time:.3g} s against {their_time:.3g} s")
        met.append(
            report(f"balanced n = {n}, times faster than {name}", their_time / our_time, at_least=target)
        )
    cost = tatami("count", "balanced", 16, repeats=1)
    print(f"n = 16: {cost.seconds:.1f} s by the clock, whole command")
    return [*met, report("balanced n = 16, peak MB", cost.megabytes, at_most=2000)]


def direct_encoding(problem, encoding):
    """A Boolean for each placement, with one piece pinned as in our search, and for each piece and colour."""
    from pysat.card import CardEnc
    from pysat.formula import IDPool

    board, rows = problem.board, list(enumerate(map(set, encoding.placements), 1))
    pool, kinds = IDPool(start_from=len(rows) + 1), encoding.kinds.tolist()

    def covering(*cells, but=()):
        return [var for var, row in rows if row.issuperset(cells) and row.isdisjoint(but)]

    groups = [covering(cell) for cell in range(board.area)]
    for group in groups + [[var for var, _ in rows if kinds[var - 1] == kind] for kind in set(kinds)]:
        yield from CardEnc.equals(group, 1, vpool=pool).clauses
    for line in board.lines if "no-fault-lines" in problem.require else ():
        yield [var for pair in line for var in covering(*pair)]
    for corner, ring in board.rings.items():
        if "no-four-corners" in problem.require:
            yield [var for pair in combinations(ring, 2) for var in covering(*pair)]
        if "no-crossed-bridges" in problem.require:
            yield from ([-var, pool.id(("slope", corner))] for var in covering(*ring[::2], but=ring[1::2]))
            yield from ([-var, -pool.id(("slope", corner))] for var in covering(*ring[1::2], but=ring[::2]))
    if "four-colours" in problem.require:
        for var, row in rows:
            corners = {corner for cell in row for corner in board.quads[cell]}
            yield from ([-var, pool.id(("at", kinds[var - 1], corner))] for corner in sorted(corners))
        yield from ([pool.id(("colour", kind, colour)) for colour in range(4)] for kind in set(kinds))
        for a, b in combinations(set(kinds), 2):
            touch = pool.id(("touch", a, b))
            yield from ([-pool.id(("at", a, c)), -pool.id(("at", b, c)), touch] for c in board.rings)
            yield from ([-touch, -pool.id(("colour", a, c)), -pool.id(("colour", b, c))] for c in range(4))


def solve_with_cadical(pair, seconds, pipe):
    from pysat.solvers import Cadical195

    problem, start = problem51(pair), time.process_time()
    resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(start + seconds),) * 2)
    encoding = encode(problem, all_placements(problem))
    solver = Cadical195(bootstrap_with=direct_encoding(problem, encoding))
    solver.solve()
    spent, marks = time.process_time() - start, {}
    for row, (cells, kind) in enumerate(zip(encoding.placements, encoding.kinds, strict=True)):
        if solver.get_model()[row] > 0:
            marks |= dict.fromkeys(cells, LABELS[kind] if len(cells) > 1 else MONOMINO)
    pipe.send((spent, faults(problem, Tiling(problem.board, "".join(marks[cell] for cell in sorted(marks))))))


def cadical_seconds(pair, seconds):
    """How long CaDiCaL took, or None if it was stopped."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=solve_with_cadical, args=(pair, seconds, theirs))
    process.start()
    process.join()
    if process.exitcode < 0:
        return None
    spent, wrong = ours.recv() if ours.poll() else (0, ["it crashed"])
    if wrong:
        raise SystemExit(f"CaDiCaL's answer for {pair} is wrong: {wrong[0]}")
    return spent


def pairs():
    find_tiling(problem51())
    met = []
    for pair in combinations(CHALLENGES, 2):
        outcome, ours = timed(lambda pair: find_tiling(problem51(pair)), pair)
        cap = CAP if "--full" in sys.argv else min(CAP, max(10, math.ceil(3 * ours)))
        theirs = cadical_seconds(pair, cap)
        name = ",".join(str(CHALLENGES.index(challenge) + 1) for challenge in pair)
        rival = f"stopped at {cap} s" if theirs is None else f"{theirs:.2f} s"
        print(f"{name}: {outcome.status} in {ours:.2f} s; CaDiCaL {rival}")
        label = f"challenges {name}, times faster than CaDiCaL" + " (at least)" * (theirs is None)
        met.append(report(label, (theirs or cap) / ours, at_least=1) and outcome.status == "tiled")
    return met


def covers_with_clingo(problem, seconds):
    """How many tilings clingo met, and whether that was all of them."""
    start, encoding = time.process_time(), encode(problem, all_placements(problem))
    facts = [f"kind({row}, {kind})." for row, kind in enumerate(encoding.kinds)]
    facts += [f"covers({row}, {cell})." for row, cells in enumerate(encoding.placements) for cell in cells]
    control = clingo.Control(["0"], logger=lambda code, message: None)
    control.add(EXACT_COVER + "".join(facts))
    control.ground()
    with control.solve(async_=True) as search:
        while not search.wait(0.1):
            if time.process_time() > start + seconds:
                search.cancel()
        finished = not search.get().interrupted
    return int(control.statistics["summary"]["models"]["enumerated"]), finished


def tilings():
    pentominoes = PieceSet(5, "W")
    count_tilings(Problem(Board.rectangle(3, 20), pentominoes))
    problem = Problem(Board.rectangle(6, 10), pentominoes)
    counted, ours = timed(count_tilings, problem)
    (models, finished), theirs = timed(
        covers_with_clingo, problem, math.inf if "--full" in sys.argv else 25 * ours
    )
    if counted.up_to_symmetry != 2339:
        raise SystemExit(f"6x10: we count {counted}")
    print(
        f"6x10: {ours:.2f} s; clingo {'finished' if finished else 'stopped'} at {theirs:.1f} s with {models} models"
    )
    label = "pentominoes in 6x10, times faster than clingo" + ("" if finished else " (at least)")
    return [report(label, theirs / ours, at_least=20)]


if __name__ == "__main__":
    every = [balanced, pairs, tilings]
    results = [
        met for part in [part for part in every if part.__name__ in sys.argv] or every for met in part()
    ]
    sys.exit(not all(results))
