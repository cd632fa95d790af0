"""Exact counts of balanced placements, and for small boards the placements themselves.

Give a horizontal domino the weight t·x and a vertical one t/x. The balanced placements are then the terms of the
weighted sum that have no x, and averaging over roots of unity leaves only those. The power of t counts their
dominoes. All this is done modulo several primes, and the Chinese remainder theorem gives the integers.
"""

import math
from collections.abc import Iterator
from itertools import count, product

from tatami_maker.errors import InputError
from tatami_maker.grid import Grid
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, Status, silent

_MAX_WIDTH = 20
_MAX_AREA = 1000
_MAX_AREA_BY_DOMINOES = 256
_MAX_AREA_LISTED = 20


def _check_size(rows: int, columns: int, most_area: int = _MAX_AREA) -> None:
    """Refuse a board that is past the limits."""
    if min(rows, columns) < 0:
        raise InputError(f"the size {rows}x{columns} is negative", "use sides of 0 or more", field="size")
    if min(rows, columns) > _MAX_WIDTH or rows * columns > most_area:
        side = min(_MAX_WIDTH, math.isqrt(most_area))
        raise InputError(
            f"the size {rows}x{columns} is past the limit",
            f"use at most {most_area} squares, with the shorter side at most {side}",
            field="size",
        )


def _is_prime(number: int) -> bool:
    """Miller and Rabin's test, with bases that make it exact for odd numbers from 63 to 2^32 (Jaeschke, 1993)."""
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in (2, 7, 61):
        power = pow(base, number >> twos, number)
        if power != 1 and all(pow(power, 1 << i, number) != number - 1 for i in range(twos)):
            return False
    return True


def _fields(order: int, bound: int) -> Iterator[tuple[int, list[int]]]:
    """Primes whose product passes `bound`, each with its roots of unity of an odd order, as powers of one."""
    modulus, candidates = 1, count(2**31 // (2 * order) * 2 * order + 1 - 2 * order, -2 * order)
    while modulus <= bound:
        prime = next(filter(_is_prime, candidates))
        for base in count(2):
            root = pow(base, prime // order, prime)
            roots = [pow(root, power, prime) for power in range(order)]
            if len(set(roots)) == order:
                break
        modulus *= prime
        yield prime, roots


def _coefficients(
    rows: int, columns: int, split: bool, timeout: float | None, progress: Progress
) -> list[int]:
    """The counts for 0, 1, 2... pairs of dominoes if `split`, or else only their total."""
    width, length = sorted((rows, columns))
    if width < 2:
        return [1]
    from tatami_maker.balanced.transfer import LANES, weighted_sums

    clock, most = Deadline(timeout, "the count"), rows * columns // 2
    # The order of x passes any excess of one direction. That of t divides it, passes the most pairs, and is odd
    # so that t squared has the same order.
    terms = (most // 2 + 1) | 1 if split else 1
    order = terms * ((most // terms + 1) | 1)
    turns = range(order // 2 + 1 if rows == columns else order)  # On a square, x and 1/x give the same sum.
    points = list(product(range(0, order, order // terms), turns))
    fields = list(_fields(order, 5 ** ((rows * columns + 1) // 2)))  # A dark square has 4 partners, or none.
    counts, modulus = [0] * terms, 1
    for number, (prime, roots) in enumerate(fields):
        by_t = dict.fromkeys(range(0, order, order // terms), 0)
        for start in range(0, len(points), LANES):
            batch = points[start : start + LANES]
            across = [roots[(t + x) % order] for t, x in batch]
            down = [roots[(t - x) % order] for t, x in batch]
            sums = weighted_sums(length, width, across, down, prime, clock.check)
            for (t, x), value in zip(batch, sums, strict=True):
                by_t[t] += value * (2 if x and rows == columns else 1)
            if number or start:  # The first sweep includes loading the compiled code.
                progress(Status("counting", number * len(points) + start, len(fields) * len(points)))
        for pairs in range(terms):
            residue = sum(value * roots[-2 * pairs * t % order] for t, value in by_t.items())
            residue *= pow(order * terms, -1, prime)
            counts[pairs] += (residue - counts[pairs]) * pow(modulus, -1, prime) % prime * modulus
        modulus *= prime
    return counts


def count_balanced(
    rows: int, columns: int | None = None, *, timeout: float | None = None, progress: Progress = silent
) -> int:
    """The ways to place equally many horizontal and vertical dominoes. The board is square without `columns`.

    The limit is 1,000 squares, with the shorter side at most 20. Raises `LimitError` after `timeout` seconds.
    """
    columns = rows if columns is None else columns
    _check_size(rows, columns)
    return _coefficients(rows, columns, False, timeout, progress)[0]


def count_by_dominoes(
    rows: int, columns: int | None = None, *, timeout: float | None = None, progress: Progress = silent
) -> dict[int, int]:
    """The same count by the number of dominoes in all, which is even. The limit is 256 squares."""
    columns = rows if columns is None else columns
    _check_size(rows, columns, _MAX_AREA_BY_DOMINOES)
    counts = _coefficients(rows, columns, True, timeout, progress)
    return {2 * pairs: number for pairs, number in enumerate(counts) if number}


def _placements(marks: list[str], columns: int, at: int, excess: int) -> Iterator[str]:
    if 2 * abs(excess) > len(marks) - at:
        return
    if at == len(marks):
        yield "".join(marks)
        return
    if marks[at] == ".":
        right, below = at + 1 if (at + 1) % columns else len(marks), at + columns
        for partner, halves, change in ((right, "<>", 1), (below, "^v", -1)):
            if partner < len(marks) and marks[partner] == ".":
                marks[at], marks[partner] = halves[0], halves[1]
                yield from _placements(marks, columns, at + 1, excess + change)
                marks[at] = marks[partner] = "."
    yield from _placements(marks, columns, at + 1, excess)


def list_balanced(rows: int, columns: int | None = None, *, dominoes: int | None = None) -> list[Grid]:
    """Every balanced placement as a grid, fewest dominoes first; or only those with so many `dominoes` in all.

    The limit is 20 squares.
    """
    columns = rows if columns is None else columns
    if min(rows, columns) < 0 or max(rows, columns, rows * columns) > _MAX_AREA_LISTED:
        raise InputError(
            f"the size {rows}x{columns} is past the limit for a list",
            f"use 0 to {_MAX_AREA_LISTED} squares",
            field="size",
        )
    found = sorted(_placements(["."] * (rows * columns), columns, 0, 0), key=lambda marks: marks.count("<"))
    return [
        tuple(marks[row * columns : (row + 1) * columns] for row in range(rows))
        for marks in found
        if dominoes in (None, 2 * marks.count("<"))
    ]
