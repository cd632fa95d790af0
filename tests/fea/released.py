"""The hook and the rail of release 0.1.0, which another model found too weak. They check this one."""

import math

from fea.elastic import Body, Contact, Solution, X, Y, Z, cut, region
from fea.parts import released

PLA = 2300


def hook(size=0.5, friction=0.27):
    """One hook at its drawn overlap of 0.35 mm: its push, and the stresses in the wall and at its root on opening.

    It is half of the hook on the east of a cup, and a quarter of the cup, which a second hook pushes from the west.
    """
    middle = [(region(x=(0, 0)), "x"), (region(y=(0, 0)), "y")]
    cup = Body(
        cut(released("tray-2x2"), region((0, 9), (0, 8.33))), size, [*middle, (region(z=(-15, -15)), "z")]
    )
    lid = Body(
        cut(released("lid-2x2"), region((0, 24), (0, 11.8)))
        - cut(released("lid-2x2"), region((12, 15.6), (-3, 3), (-9, -0.8))),
        size,
        [
            *middle,
            (region(x=(24, 24)), "x"),
            (region((16, 24), z=(-2, -2)), "z"),
            (region((0, 1), (7.4, 8.3)), "z"),
        ],
    )
    ridge, barb = (
        cup.patch(region((8.4, 9), (0, 2.5)), X),
        lid.patch(region((8, 8.8), (0, 2.5), (-3.8, -3)), -X),
    )
    closing = Solution(PLA, contacts=[Contact(ridge, barb, -0.35)])
    pull = closing.reactions[0] * math.tan(math.atan(1 / 1.15) + math.atan(friction))
    opening = Solution(PLA, [(barb, -pull * Z), (ridge, pull * Z)], [Contact(ridge, barb, -0.35)])
    return (
        2 * closing.reactions[0],
        closing.stress(cup),
        opening.stress(lid, region((8, 12), (0, 2.5), (-4, -0.81))),
    )


def rail(height, size=0.5):
    """The stress in a rail when a fingertip squeezes its skirt with 10 N, at this height."""
    solid = cut(released("frame-corner-5"), region(x=(60, 120)))
    body = Body(solid, (4 * size, 2 * size, size * 1.5), [(region(x=(60, 60)), "x")], layers=Y)
    grips = []
    for x in (60, 84, 108):
        grips += [
            Contact(body.patch(region((x - 2.5, x + 2.5), (9.5, 11), (-1.3, -0.8)), Z), gap=0.1),
            Contact(body.patch(region((x - 12, x + 12), (11, 11.9), (0, 0)), -Z)),
            Contact(body.patch(region((x - 12, x + 12), (11.9, 12.1), (-0.8, 0)), -Y), gap=0.1),
        ]
    finger = body.patch(region((60, 67), (21.5, 23), (height - 2, height + 2)), Y)
    return Solution(PLA, [(finger, -5 * Y)], grips).stress(body)
