"""Triangles, patterns and two colours, against a brute force that works from the cells' corners."""

import cmath
import random
from itertools import pairwise, permutations

import pytest

from tatami_maker.errors import InputError
from tatami_maker.polyforms import Avoid, dekking_staircase, find_largest
from tatami_maker.polyforms.constraints import parse_pattern
from tatami_maker.polyforms.growth import EveryShape
from tatami_maker.polyforms.tessellation import CENTRES, Site, Tessellation
from tatami_maker.polyforms.unbounded import Staircase, endless_shape, five_equally_spaced
from tatami_maker.support.deadline import Deadline

SQUARE = [0, 1, 1 + 1j, 1j]
CORNERS = ["nw", "ne", "se", "sw"]
FOREVER = Deadline(None, "")


def vertices(site):
    """A triangle's right angle, then its other two corners."""
    first = CORNERS.index(site.corner)
    return [complex(site.column, site.row) + SQUARE[(first + turn) % 4] for turn in (0, 1, -1)]


def position(row, column, family):
    return column + row * (cmath.rect(1, cmath.pi / 3) if family == "polyhex" else 1j)


def centre(site, cells):
    if not site.corner:
        return position(site.row, site.column, cells.family)
    weights = {
        "centroid": (1, 1, 1),
        "incentre": (2**0.5, 1, 1),
        "circumcentre": (0, 1, 1),
        "orthocentre": (1, 0, 0),
    }
    return sum(w * z for w, z in zip(weights[cells.centre], vertices(site), strict=True)) / sum(
        weights[cells.centre]
    )


def breaks(sites, cells, avoid):
    patterns = [[position(*point, cells.family) for point in pattern] for pattern in avoid.patterns]
    patterns += [[z.conjugate() for z in pattern] for pattern in patterns]
    patterns += [list(range(avoid.k))] if avoid.spaced else []
    for colour in (0, 1):
        points = [centre(site, cells) for site in sites if site.colour == colour]
        for p, q in permutations(points, 2):
            if abs(p - q) < 1e-9:
                continue
            if (
                avoid.k
                and not avoid.spaced
                and sum(abs(((z - p) / (q - p)).imag) < 1e-9 for z in points) >= avoid.k
            ):
                return True
            for a, b, *rest in patterns:
                if all(any(abs(p + (c - a) / (b - a) * (q - p) - z) < 1e-9 for z in points) for c in rest):
                    return True
        if avoid.k and not avoid.spaced and len(points) >= avoid.k and len(set(points)) == 1:
            return True
    return False


def additions(sites, cells):
    if not cells.has_triangles:
        taken = {site[:2] for site in sites}
        return {near for site in sites for near in cells.neighbours(site) if near[:2] not in taken}

    def overlap(one, other):
        return one[:2] == other[:2] and (CORNERS.index(one.corner) - CORNERS.index(other.corner)) % 4 != 2

    around = [
        Site(site.row + down, site.column + right, corner, colour)
        for site in sites
        for down, right in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
        for corner in CORNERS
        for colour in range(cells.colours)
    ]
    return {
        near
        for near in set(around)
        if not any(overlap(near, site) for site in sites)
        and any(len(set(vertices(near)) & set(vertices(site))) == 2 for site in sites)
    }


def levels(cells, avoid):
    """The allowed fixed shapes of each size, in every colouring."""
    level = {frozenset([site]) for site in cells.variants}
    while level:
        yield level
        grown = (sites | {near} for sites in level for near in additions(sites, cells))
        moved = {
            frozenset(
                site._replace(row=site.row - first.row, column=site.column - first.column) for site in sites
            )
            for sites in grown
            for first in [min(sites)]
        }
        level = {sites for sites in moved if not breaks(sites, cells, avoid)}


@pytest.mark.parametrize(
    ("cells", "avoid"),
    [
        (Tessellation("polyabolo", "circumcentre"), Avoid(4)),
        (Tessellation("polyabolo", "circumcentre"), Avoid(3, spaced=True)),
        (Tessellation("polyabolo", "orthocentre"), Avoid(3)),
        (Tessellation("polyabolo", "centroid"), Avoid(3, patterns=("XX/X.",))),
        (Tessellation("polyabolo", "incentre"), Avoid(3, patterns=("XX/X.",))),
        (Tessellation("polyabolo", "orthocentre", 2), Avoid(2)),
        (Tessellation("polyomino"), Avoid(patterns=tuple("ILNVWZ"))),
        (Tessellation("polyking"), Avoid(3, True, ("XX/X.", "XX./..X"))),
        (Tessellation("polyhex"), Avoid(3, True, ("XX/X.",))),
        (Tessellation("polyhex", colours=2), Avoid(2)),
        (Tessellation("polyking", colours=2), Avoid(2, True)),
        (
            Tessellation(colours=2),
            Avoid(3, patterns=("XX/X.", "XX./..X", "XXX/X..", "X.X/X..", "X..X/X...", "XX../...X")),
        ),
    ],
    ids=str,
)
def test_the_exhaustive_search_visits_every_shape_that_brute_force_builds(cells, avoid):
    search = EveryShape(cells, avoid)
    assert search.advance(10**8)
    built = list(levels(cells, avoid))
    assert (len(search.best), search.visited * cells.colours) == (len(built), sum(map(len, built)))


def test_triangles_are_neighbours_when_they_share_a_side_and_do_not_overlap():
    cells, counts = Tessellation("polyabolo"), []
    for level, _ in zip(levels(cells, Avoid(12)), range(4), strict=False):
        counts.append(len(level))
        for sites in level if len(counts) < 4 else ():
            free = {near for site in sites for near in cells.neighbours(site)}
            assert free - {rival for site in sites for rival in cells.rivals(site)} == additions(sites, cells)
    # The 3 diabolos lie in 2 (square), 4 (triangle) and 4 (parallelogram) ways.
    assert counts[:2] == [4, 10]


@pytest.mark.parametrize("name", [*CENTRES, "polyhex", "polyomino"])
def test_the_exact_check_agrees_with_floating_point_geometry(name):
    chance, verdicts = random.Random(name), set()
    cells = Tessellation("polyabolo", name, 2) if name in CENTRES else Tessellation(name, colours=2)
    for _ in range(150):
        avoid = chance.choice(
            [Avoid(3), Avoid(3, True), Avoid(patterns=(chance.choice(["XX./..X", "XXX/X.."]),))]
        )
        sites = {
            chance.choice(cells.variants)._replace(row=chance.randrange(4), column=chance.randrange(4))
            for _ in range(chance.randint(5, 14))
        }
        verdicts.add(allowed := avoid.allows(sites, cells))
        assert allowed != breaks(sites, cells, avoid)
    assert verdicts == {True, False}


def test_a_pattern_counts_at_any_scale_and_angle():
    square = Avoid(patterns=(parse_pattern("xx/xx"),))
    assert not square.allows([(0, 1), (1, 3), (3, 2), (2, 0)])  # With knight's moves for sides.
    assert square.allows([(0, 0), (0, 2), (1, 0), (1, 2)])


@pytest.mark.parametrize(
    ("family", "options", "rule", "verdict"),
    [
        ("polyabolo", {"centre": "incentre"}, Avoid(3), "proved"),
        ("polyomino", {"colours": 2}, Avoid(3), "best found"),
        ("polyabolo", {"centre": "centroid"}, Avoid(3, True), "stopped at the limit"),
        ("polyabolo", {"centre": "incentre"}, Avoid(5, True), "unbounded"),
        ("polyomino", {}, Avoid(patterns=("XX/XX",)), "unbounded"),
        ("polyhex", {}, Avoid(patterns=("I", "XX/X.")), "unbounded"),
    ],
)
def test_each_direction_says_what_its_result_is(family, options, rule, verdict):
    record = find_largest(family, rule, effort=1, **options)
    assert record.verdict == verdict and verdict in record.summary
    assert not breaks(record.sites[:60], record.tessellation, rule)


def test_nothing_is_called_unbounded_if_the_staircase_could_hold_the_pattern():
    squares = Tessellation()
    endless = [name for name in "FLNPTUVWXYZ" if endless_shape(squares, Avoid(patterns=("I", name)))]
    assert endless == list("FPTUXY")  # The others are themselves staircases.
    assert not endless_shape(squares, Avoid(12)) and not endless_shape(squares, Avoid(4, True))


def test_dekkings_staircase_has_four_equally_spaced_cells_but_never_five():
    cells = dekking_staircase(300).cells
    assert len(set(cells)) == 300 and all(abs(r - s) + abs(c - d) == 1 for (r, c), (s, d) in pairwise(cells))
    assert Avoid(5, spaced=True).allows(cells) and not Avoid(4, spaced=True).allows(cells)
    assert len(dekking_staircase(20_000).cells) == 20_000 and dekking_staircase(1).cells == ((0, 0),)


def test_the_staircase_check_finds_five_equally_spaced_cells_just_when_there_are_some():
    chance, verdicts = random.Random(1), set()
    for _ in range(300):
        cells = Staircase("".join(chance.choices("RU", k=chance.randint(0, 24)))).cells
        five = five_equally_spaced(cells, FOREVER)
        verdicts.add(five is None)
        assert (five is None) == Avoid(5, spaced=True).allows(cells)
        assert five is None or not Avoid(5, spaced=True).allows(five)
    assert verdicts == {True, False}
    with pytest.raises(InputError, match="not a staircase"):
        five_equally_spaced([(0, 0), (1, 0), (1, 1), (0, 1)], FOREVER)


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ("staircase 600 -o {}/a.svg", 0, "Checked"),
        ("staircase 0", 2, "limit"),
        ("staircase 2000000", 2, "limit"),
        ("staircase 100000 --timeout 0.01", 1, "ran out of time"),
        ("largest triangles --center circumcenter --spaced 3 -o {}/a.pdf", 0, "8 cells, proved"),
    ],
)
def test_the_commands_answer_or_refuse(tatami, tmp_path, words, code, said):
    result = tatami("polyform", *(word.format(tmp_path) for word in words.split()))
    assert result.exit_code == code and said in result.output
