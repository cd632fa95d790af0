"""What a shape must avoid, and the check that it does. The check is exact, and shares nothing with the searches."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from tatami_maker.errors import InputError
from tatami_maker.polyforms.pieces import Cell, Shape, normalised, shape_rows
from tatami_maker.polyforms.tessellation import Exact, Site, Tessellation

_MOST_POINTS = 12
_MOST_PATTERNS = 12
_WIDEST_PATTERN = 12
_PENTOMINOES = {
    "F": ".XX/XX./.X.",
    "I": "XXXXX",
    "L": "XXXX/X...",
    "N": "XXX./..XX",
    "P": "XXX/XX.",
    "T": "XXX/.X./.X.",
    "U": "X.X/XXX",
    "V": "X../X../XXX",
    "W": "X../XX./.XX",
    "X": ".X./XXX/.X.",
    "Y": "XXXX/.X..",
    "Z": "XX./.X./.XX",
}
_SQUARES = Tessellation()

_Surd = tuple[int, int]  # a + b√2.


def parse_pattern(text: str) -> Shape:
    """A pattern from a pentomino's letter, or from rows of `X` for a point and `.` for a gap, parted by `/`."""
    word = text.strip().upper()
    rows = re.split(r"[/\n]", _PENTOMINOES.get(word, word))
    if "X" not in "".join(rows) or set("".join(rows)) - {"X", "."}:
        raise InputError(
            f"cannot read the pattern {text[:40]!r}",
            f"write rows of X for a point and . for a gap, as in XX/X., or a pentomino: {' '.join(_PENTOMINOES)}",
            field="pattern",
        )
    return normalised((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "X")


def pattern_name(pattern: Shape) -> str:
    """The pattern as `parse_pattern` reads it."""
    rows = "/".join(shape_rows(pattern))
    return next((letter for letter, drawn in _PENTOMINOES.items() if drawn == rows), rows)


def _less(one: Exact, other: Exact) -> Exact:
    return one[0] - other[0], one[1] - other[1], one[2] - other[2], one[3] - other[3]


def _direction(step: Exact) -> tuple[int, ...]:
    """The same for parallel steps and for no others: their slope, with √2 cleared from its denominator."""
    a, b, c, d = step
    slope = (a * c - 2 * b * d, b * c - a * d, c * c - 2 * d * d)
    divisor = math.gcd(*slope) * (1 if slope[2] > 0 else -1)
    return tuple(part // divisor for part in slope) if slope[2] else ()


def _square_distance(one: Exact, other: Exact, slanted: bool) -> _Surd:
    a, b, c, d = _less(one, other)
    return a * a + 2 * b * b + c * c + 2 * d * d + (a * c if slanted else 0), 2 * (a * b + c * d)


def _completes_line(new: Exact, points: Sequence[Exact], k: int) -> bool:
    lines = Counter(_direction(_less(point, new)) for point in points if point != new)
    return 1 + points.count(new) + max(lines.values(), default=0) >= k


def _completes_run(new: Exact, points: Collection[Exact], k: int) -> bool:
    for point in points:
        step, run = _less(new, point), 2
        for at, stride in ((point, step), (new, _less(point, new))):
            while run < k and (at := _less(at, stride)) in points:
                run += 1
        if run >= k:
            return True
    return False


def _completes_copy(new: Exact, points: Collection[Exact], pattern: Shape, slanted: bool) -> bool:
    """Whether `new` and some of the points have all their distances in proportion to the pattern's."""
    by_distance: dict[tuple[float, float], list[Exact]] = defaultdict(list)
    for point in points:
        by_distance[_square_distance(new, point, slanted)].append(point)

    def extends(chosen: list[Exact], sizes: list[list[int]], unit: tuple[float, float]) -> bool:
        if len(chosen) == len(sizes):
            return True
        wanted = [(size * unit[0] / sizes[0][1], size * unit[1] / sizes[0][1]) for size in sizes[len(chosen)]]
        return any(
            all(
                _square_distance(point, earlier, slanted) == size
                for earlier, size in zip(chosen, wanted, strict=False)
            )
            and extends([*chosen, point], sizes, unit)
            for point in by_distance.get(wanted[0], ())
        )

    for first in range(len(pattern)):
        order = [(row, 0, column, 0) for row, column in pattern[first:] + pattern[:first]]
        sizes = [[_square_distance(one, other, slanted)[0] for other in order] for one in order]
        if any(extends([new, point], sizes, unit) for unit, ring in by_distance.items() for point in ring):
            return True
    return False


@dataclass(frozen=True)
class Avoid:
    """No `k` cells whose centres are on one line, of any slope; if `spaced`, only equally spaced ones count.

    Also no copy of any of the `patterns` among the centres, at any scale and any angle, mirrored or not.
    `k` is None to avoid only patterns. In a shape of two colours, only cells of one colour count together.
    """

    k: int | None = None
    spaced: bool = False
    patterns: tuple[Shape, ...] = ()

    def __post_init__(self) -> None:
        patterns = (
            parse_pattern(one) if isinstance(one, str) else normalised(set(one)) for one in self.patterns
        )
        object.__setattr__(self, "patterns", tuple(dict.fromkeys(patterns)))
        if self.k is None and not self.patterns:
            raise InputError(
                "no rule is given", "give one: `collinear` 4, say, `spaced` 3 or `pattern` XX/X."
            )
        if self.k is not None and not 2 <= self.k <= _MOST_POINTS:
            field = "spaced" if self.spaced else "collinear"
            raise InputError(
                f"{self.k} cells in a line is past the limit", f"use 2 to {_MOST_POINTS}", field=field
            )
        if len(self.patterns) > _MOST_PATTERNS or any(
            not 2 <= len(pattern) <= _MOST_POINTS or max(map(max, pattern)) >= _WIDEST_PATTERN
            for pattern in self.patterns
        ):
            raise InputError(
                "the patterns are past the limit",
                f"use up to {_MOST_PATTERNS}, each of 2 to {_MOST_POINTS} points, "
                f"within {_WIDEST_PATTERN}x{_WIDEST_PATTERN}",
                field="pattern",
            )

    @classmethod
    def of(
        cls, collinear: int | None = None, spaced: int | None = None, patterns: Iterable[str] = ()
    ) -> "Avoid":
        """The rule with at most one of the two kinds of line, and patterns as `parse_pattern` reads them."""
        if collinear is not None and spaced is not None:
            raise InputError(
                "`collinear` and `spaced` are both given", "give one rule for lines", field="spaced"
            )
        return cls(
            collinear if spaced is None else spaced, spaced is not None, tuple(map(parse_pattern, patterns))
        )

    def __str__(self) -> str:
        parts = [f"no {self.k} cells {'equally spaced' if self.spaced else 'collinear'}"] if self.k else []
        if self.patterns:
            *others, last = map(pattern_name, self.patterns)
            parts.append(f"no copy of {', '.join(others)} or {last}" if others else f"no copy of {last}")
        return " and ".join(parts)

    def excludes(self, site: Site, others: Iterable[Site], cells: Tessellation) -> bool:
        """Whether `site` would complete a line or a pattern with some of the others."""
        new = cells.centre_of(site)
        points = [cells.centre_of(one) for one in others if one.colour == site.colour]
        apart = set(points) - {new}
        if self.k and (
            _completes_run(new, apart, self.k) if self.spaced else _completes_line(new, points, self.k)
        ):
            return True
        return any(
            _completes_copy(new, apart, pattern, cells.family == "polyhex") for pattern in self.patterns
        )

    def allows(
        self, cells: Collection[Cell] | Collection[Site], tessellation: Tessellation = _SQUARES
    ) -> bool:
        """Whether the cells obey the rule, tested straight from its definition."""
        sites = list(dict.fromkeys(Site(*cell) for cell in cells))
        return not any(self.excludes(site, sites[:number], tessellation) for number, site in enumerate(sites))
