"""Rules that are known to allow shapes of every size, each with a shape that shows it."""

from itertools import permutations

from tatami_maker.polyforms.constraints import Avoid
from tatami_maker.polyforms.pieces import Shape
from tatami_maker.polyforms.staircase import Staircase, dekking_word
from tatami_maker.polyforms.tessellation import MAX_CELLS, Site, Tessellation

_STAIRCASE = "Dekking's staircase obeys the rule at any length"
_STRIP = "a straight strip obeys the rule at any length"


def _steps(pattern: Shape) -> set[tuple[int, int]]:
    return {(r - row, c - column) for (row, column), (r, c) in permutations(pattern, 2)}


def _is_straight(pattern: Shape) -> bool:
    (down, along), *others = _steps(pattern)
    return all(down * c == along * r for r, c in others)


def _within_a_right_angle(pattern: Shape, slanted: bool) -> bool:
    """Whether the pattern can be turned so that all its lines rise to the right, as those of a staircase do."""
    steps = _steps(pattern)

    def is_first(down: int, along: int) -> bool:
        dots = (2 * (down * r + along * c) + (down * c + along * r if slanted else 0) for r, c in steps)
        return all(dot * (down * c - along * r) >= 0 for dot, (r, c) in zip(dots, steps, strict=True))

    return any(is_first(*step) for step in steps)


def endless_shape(cells: Tessellation, avoid: Avoid) -> tuple[list[Site], str] | None:
    """`MAX_CELLS` cells of an endless shape that obeys the rule, and why it does; or None if we know of none.

    Halving each square of a shape gives a polyabolo. Its circumcentres are the squares' centres. Its centroids or
    incentres are two shifted copies of them, and three equally spaced points cannot mix the copies.
    """
    as_squares = not cells.has_triangles or cells.centre == "circumcentre"
    slanted, squares = cells.family == "polyhex", MAX_CELLS // 2 if cells.has_triangles else MAX_CELLS

    def misses_staircase(pattern: Shape) -> bool:
        has_five_spaced = not Avoid(5, spaced=True).allows(pattern)
        return has_five_spaced or (as_squares and not _within_a_right_angle(pattern, slanted))

    if avoid.k is None and as_squares and not any(map(_is_straight, avoid.patterns)):
        steps, reason = "R" * (squares - 1), _STRIP
    elif (
        (avoid.k is None or (avoid.spaced and avoid.k >= 5))
        and (as_squares or cells.centre != "orthocentre")
        and all(map(misses_staircase, avoid.patterns))
    ):
        steps, reason = dekking_word(squares - 1), _STAIRCASE
    else:
        return None
    # Among hexagons, right and down are the two steps that lie within a right angle.
    path = [(-row if slanted else row, column) for row, column in Staircase(steps).cells]
    corners = ("nw", "se") if cells.has_triangles else ("",)
    return [Site(*cell, corner) for cell in path for corner in corners], reason
