"""Counting the coverings of wide rectangles: its cost, and its agreement with Theorem 1 and the general counter.

    python benchmarks/coverings.py [speed] [agreement] [--full]

- speed: whole commands, by the clock, against one `import cadquery`.
- agreement: the diagonal sweep against the counter for any region, an independent method, on every rectangle
  up to 14x14, for each set of tiles. --full takes the totals on to every rectangle up to 24x24, to 200 long for widths
  up to 12, and to each wider square until the general counter runs out of its default time. That takes about ten
  minutes. Theorem 1 is checked on 100x100 in all and on 60x60 by monominoes.
"""

import sys
from itertools import combinations_with_replacement, count

from timing import report, tatami, unit

from tatami_maker.errors import LimitError
from tatami_maker.grid import census, count_coverings, rectangle
from tatami_maker.grid.counting import census_of_any_board, count_any_board
from tatami_maker.support.deadline import Deadline

DEFAULT_TIMEOUT = 120


def speed():
    met = []
    for words, repeats, target in (
        ("40x50", 3, 5),
        ("40x50 --monominoes 20", 1, 5),
        ("40x50 --vertical 500", 1, 5),
        ("40x50 --table", 1, None),
        ("100x100", 1, 5),
    ):
        cost = tatami("count", "coverings", *words.split(), repeats=repeats)
        met.append(report(f"count coverings {words}, imports", cost.seconds / unit().seconds, at_most=target))
        met.append(report(f"count coverings {words}, peak MB", cost.megabytes, at_most=1000))
    return met


def totals_differ(rows, columns):
    board = rectangle(rows, columns)
    return count_coverings(board) != count_any_board(board, None, None, Deadline(DEFAULT_TIMEOUT, "counting"))


def agreement():
    small = [rectangle(*size) for size in combinations_with_replacement(range(2, 15), 2)]
    wrong = sum(census(board) != census_of_any_board(board, Deadline(None, "counting")) for board in small)
    wrong += count_coverings(rectangle(100, 100)) != 2**99 * (3 * 100 - 4) + 2
    wrong += count_coverings(rectangle(60, 60), monominoes=40) != 40 * 2**40 + 41 * 2**41
    if "--full" in sys.argv:
        sizes = [size for size in combinations_with_replacement(range(2, 25), 2) if size[1] > 14]
        wrong += sum(totals_differ(*size) for size in sizes + [(rows, 200) for rows in range(2, 13)])
        for side in count(25):
            try:
                wrong += totals_differ(side, side)
            except LimitError:
                print(f"the general counter gives up at {side}x{side}")
                break
    return [report("counts that disagree", wrong, at_most=0)]


if __name__ == "__main__":
    every = [speed, agreement]
    results = [
        met for part in [part for part in every if part.__name__ in sys.argv] or every for met in part()
    ]
    sys.exit(not all(results))
