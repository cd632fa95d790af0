"""The coupon's pieces to measure: gauges, ladders of clearances, and the sled with its track. Each is labelled."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import shapely
from shapely import Polygon, affinity

from tatami_maker import solids
from tatami_maker.boards.module import TAB_DEPTH
from tatami_maker.boards.parameters import MIN_WALL, Design
from tatami_maker.solids.geometry import APART, BED_INSET, BED_RISE, Point2
from tatami_maker.solids.numerals import HEIGHT, lettering

GAUGE = 10.0
"""The drawn size of the post and of the square hole that the user measures."""

JOINT_FITS = (0.05, 0.1, 0.15, 0.2, 0.3)
QUICK_JOINT_FITS = (0.1, 0.2, 0.3)
_SQUEEZE = 0.3  # How much narrower than the ball a sled's clip is: more than a printer's error.
_CLIP_MOUTH = 0.55  # In ball diameters: wide enough for the clip to spring, too narrow for the ball to leave.
_SLIDE = 4.0  # How far the sled can slide on the track before it meets the stop.
_GAUGE_HEIGHT = 1.6
_RELIEF = 0.25  # Of the letters: one layer, which reads well and prints in half the time of two.
_MARGIN = 0.6  # Of a label, round its letters.
LABEL_HEIGHT = HEIGHT + 2 * _MARGIN
_FLANGE = 2.5  # How far the track's sides reach behind its face. They steady it on the bed and in use.


def thin_wall(design: Design) -> float:
    """Two printed lines."""
    return 2 * design.line_width


def sled_balls(design: Design) -> list[Point2]:
    """Where the sled holds its three balls: one ahead, towards -x, and two behind."""
    # Between two clips: the tail, with a slit on each side that leaves them free to spring.
    apart = design.ball.diameter + 3 * thin_wall(design) + 1
    reach = apart / math.sqrt(3)
    return [(-reach, 0.0), (reach / 2, apart / 2), (reach / 2, -apart / 2)]


def sled_outline(design: Design) -> Polygon:
    """Three springy clips round a hub. Each grips a ball so that it must slide, and cannot roll."""
    bore, points = (design.ball.diameter - _SQUEEZE) / 2, sled_balls(design)
    hub = shapely.Point(0, 0).buffer(-points[0][0] - bore + thin_wall(design), quad_segs=3)
    clips = shapely.MultiPoint(points).buffer(bore + thin_wall(design), quad_segs=6)
    mouths = shapely.MultiLineString([[(x, y), (3 * x, 3 * y)] for x, y in points])
    bores = shapely.MultiPoint(points).buffer(bore, quad_segs=6)
    hollow = bores | mouths.buffer(_CLIP_MOUTH * bore, cap_style="flat")
    tail = shapely.box(0, -design.line_width, clips.bounds[2] + 1.5, design.line_width)
    return ((hub | clips | tail) - hollow).simplify(0.01)


def labelled(
    outline: Polygon, height: float, labels: Mapping[Point2, str], chamfer: float = 0.0
) -> solids.Solid:
    """A prism on a thin base, which floors its holes and reaches out under labels that start at the given points."""
    base, raised = [Polygon(outline.exterior).buffer(APART, join_style="mitre")], []
    for (x, y), text in labels.items():
        letters = lettering(text)
        end = x + letters[-1].bounds[2] + _MARGIN
        base.append(
            shapely.box(x - 2 * _MARGIN, y - LABEL_HEIGHT / 2 - APART, end, y + LABEL_HEIGHT / 2 + APART)
        )
        raised += [
            solids.Inlay(solids.prism(letter, (BED_RISE, 0), (BED_RISE + _RELIEF, 0)), [(x, y)], raised=True)
            for letter in letters
        ]
    raised.append(solids.Inlay(solids.prism(outline, (BED_RISE, 0), (height, 0)), raised=True))
    foot = Polygon(shapely.union_all(base).exterior)
    return solids.inlaid(solids.prism(foot, (0, chamfer), (BED_RISE, 0)), raised)


def _square_tube(outer: float, inner: float, label: str) -> solids.Solid:
    outside, inside = (shapely.box(-side / 2, -side / 2, side / 2, side / 2) for side in (outer, inner))
    return labelled(outside - inside, _GAUGE_HEIGHT, {(outer / 2 + _MARGIN, 0): label}, BED_INSET)


def post() -> solids.Solid:
    """A square post, to measure across its outside."""
    return _square_tube(GAUGE, GAUGE - 2 * MIN_WALL, "POST")


def hole() -> solids.Solid:
    """A frame round a square hole, to measure across its inside."""
    return _square_tube(GAUGE + 2 * MIN_WALL, GAUGE, "HOLE")


def ladder_labels(rail: Polygon, spacing: float, fits: Sequence[float], title: str) -> dict[Point2, str]:
    """A label such as `.15` beside each step of a ladder, and a title across its end."""
    left, _, right, top = rail.bounds
    steps = {(right + _MARGIN, step * spacing): f"{fit:.2f}"[1:] for step, fit in enumerate(fits)}
    return steps | {(left + 3 * _MARGIN, top + LABEL_HEIGHT / 2 - 0.1): title}


def _key(dovetail: Sequence[Point2]) -> Polygon:
    """The modules' dovetail on a handle, pointing along x from the origin."""
    tab = Polygon(dovetail)
    tab = affinity.translate(tab, 0, -tab.centroid.y)
    side = max(tab.bounds[3] + 1, LABEL_HEIGHT / 2 + 0.5)
    return (tab | shapely.box(-2 * MIN_WALL, -side, 0, side)).simplify(0.001)


def joint_key(tab: Sequence[Point2]) -> solids.Solid:
    """One dovetail at its nominal size, to try in the joint ladder."""
    key = affinity.rotate(_key(tab), 180, origin=(0, 0))
    return labelled(key, _GAUGE_HEIGHT, {(key.bounds[2] + _MARGIN, 0): "KEY"}, BED_INSET)


def joint_ladder(tab: Sequence[Point2], fits: Sequence[float] = JOINT_FITS) -> solids.Solid:
    """A row of dovetail sockets, each labelled with the clearance of the seam that it stands for."""
    key = _key(tab)
    spacing, edge = 2 * key.bounds[3] + 1, TAB_DEPTH + MIN_WALL + BED_INSET
    sockets = [
        affinity.translate(key.buffer(fit, join_style="mitre"), -max(fits), step * spacing)
        for step, fit in enumerate(fits)
    ]
    rail = shapely.box(0.01, -spacing / 2, edge, (len(fits) - 0.5) * spacing)
    labels = ladder_labels(rail, spacing, fits, "JOINT")
    return labelled(rail - shapely.union_all(sockets), _GAUGE_HEIGHT, labels, BED_INSET)


def sled(design: Design) -> solids.Solid:
    """Three clips for balls. Its label is its tail."""
    outline = sled_outline(design)
    # Under half a ball, so that a sled which grips the balls' middles cannot touch the track.
    height = design.in_layers(max(0.25 * design.ball.diameter, 1.6))
    return labelled(outline, height, {(outline.bounds[2] + _MARGIN, 0): "SLED"})


def track(design: Design) -> solids.Solid:
    """A channel that prints on end, so its face is layer edges, as a foot's is. The label stops the sled."""
    (ahead, _), (behind, side), _ = sled_balls(design)
    width, wall = 2 * side + 4, thin_wall(design)
    height = design.in_layers(behind - ahead + design.ball.diameter / 2 + _SLIDE + 1)  # Its length in use.
    outline = shapely.box(0, -wall - _FLANGE, width, 0) - shapely.box(wall, -2 * _FLANGE, width - wall, -wall)
    return labelled(outline, height, {(0, LABEL_HEIGHT / 2 - 0.1): "TRACK"})


def gauges(design: Design, tab: Sequence[Point2], *, joints: bool) -> list[tuple[solids.Printable, int]]:
    """One of each, for a board whose modules join by this `tab`."""
    named = {
        "post": post(),
        "hole": hole(),
        "sled": sled(design),
        "track": track(design),
        "joint-ladder": joint_ladder(tab, JOINT_FITS if joints else QUICK_JOINT_FITS),
        "joint-key": joint_key(tab),
    }
    return [(solids.Printable(name, solid), 1) for name, solid in named.items()]
