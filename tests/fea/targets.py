"""What the latch and the frame must bear. Each figure is a name, a value and the most that it may be."""

import math
from functools import cache

from fea import cases
from fea.elastic import Solution, Y, Z

from tatami_maker.boards.light.latch import Latch
from tatami_maker.boards.light.parts.bar import LEAD_IN, Catch
from tatami_maker.boards.light.parts.clip import barb_depth
from tatami_maker.boards.light.strength import ERROR, JOLT, TUG, ball_weight
from tatami_maker.boards.part import Piece

FRICTION = 0.5
"""More than any that the mechanism works with."""

GAME = 0.5 * 9.81
"""The weight of an 8x8 game with its balls, tiles and frame, in N. The starter's is less than half."""

pulled = cache(cases.lid_pull)


@cache
def wedged(design):
    """The shortest rail that has two jaws. A whole frame's side is longer, and has its corners to help."""
    return cases.WedgedRail(design, Piece("frame", size=(3,)))


def _pushing_in(push, slope):
    return push * math.tan(math.atan(slope) + math.atan(FRICTION))


def latch_figures(design, plastic):
    """Stresses are shares of the plastic's limit, along or across its layers, whichever is more."""
    push, bent = cases.barb(design, plastic.modulus, Catch(design).travel + ERROR)
    yield "pushing a tight bar in, N", 2 * _pushing_in(push, LEAD_IN), 20
    yield "its catch, share of the limit", bent.share(plastic), 1
    (stresses, give), fall = pulled(design), 2 * JOLT * ball_weight(design)
    worst = max(stress.share(plastic) for stress in stresses.values())
    yield "two balls at 200 g on one eye, share of the limit", fall * worst, 1
    lift = -Latch(design).floor + Latch(design).ceiling - Latch(design).thickness + 2 * ERROR
    yield "the loosest lid's lift then, mm", lift + fall * give / plastic.modulus, design.ball.diameter / 4
    yield "a 15 N pull at a corner, on two eyes, share of the limit", TUG / 2 * worst, 1
    push, bent, loaded = cases.clip(design, plastic.modulus, barb_depth(design) + ERROR, 3 * GAME)
    yield "pushing a tight clip in, N", 2 * _pushing_in(push, 1), 20
    yield "its legs, share of the limit", bent.share(plastic), 1
    yield "three 8x8 games hanging on one clip, share of the limit", loaded.share(plastic), 1


def frame_figures(design, plastic):
    """The whole load is at one wedge, and the worse of a tight and a loose print counts."""
    rail, shares = wedged(design), {}
    for error in (ERROR, -ERROR):
        contacts = rail.contacts(plastic.modulus, error)
        for name, where, force in (
            ("the wedge driven in", "foot", 0 * Z),
            ("lifted with 15 N, which is three 8x8 games", "foot", max(TUG, 3 * GAME) * Z),
            ("pulled outwards with 15 N", "kerb", TUG * Y),
            ("squeezed with 10 N", "face", -10 * Y),
        ):
            found = Solution(plastic.modulus, [(rail.finger(where), force)], contacts)
            worst = max(stress.share(plastic) for stress in rail.stresses(found).values())
            shares[name] = max(worst, shares.get(name, 0))
    for name, share in shares.items():
        yield f"the frame: {name}, share of the limit", share, 1
