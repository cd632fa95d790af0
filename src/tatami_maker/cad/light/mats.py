"""Light tiles and blanks, lying on the squares that start at the origin."""

from collections.abc import Sequence

import cadquery as cq
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tatami_maker.cad.inlay import Inlay, inlaid
from tatami_maker.cad.solids import hull, loft, prism
from tatami_maker.cad.tiles import at_corners
from tatami_maker.design.light import mats
from tatami_maker.design.light.board import LightDesign
from tatami_maker.design.shapes import shape_of

_ONCE = [(0.0, 0.0)]
_STUD_TAPER = 0.3  # Leads a blank's studs into their windows.


def _tile(body: mats.MatBody, foot: cq.Solid, keep: BaseGeometry, relief: Sequence[Inlay]) -> cq.Solid:
    feet = at_corners(foot, body.squares * body.design.pitch, body.design.pitch)
    hollows = [area for area in shapely.get_parts(body.hollow(keep)) if not area.is_empty]
    features = [
        *(Inlay(solid, _ONCE, raised=True) for solid in feet),
        *(Inlay(prism(area, (0, 0), (body.thickness - body.skin, 0)), _ONCE) for area in hollows),
        *relief,
    ]
    return inlaid(loft([[ring] for ring in body.levels()]), features)


def mat(design: LightDesign, squares: int, *, given: bool = False) -> cq.Solid:
    """A monomino or a domino. A `given` one has crests in place of the weave."""
    top = design.tile.thickness

    def groove(area: Polygon) -> cq.Solid:
        return prism(area, (top - design.relief, 0), (top, 0))

    if given:
        relief = [Inlay(groove(diamond), _ONCE) for diamond in mats.crests(design, squares)]
    else:
        strand, points = mats.weave(design, squares)
        relief = [Inlay(groove(strand), points)]
    if squares == 1:
        dimple = hull(np.add(mats.socket_corners(design), (0, 0, top)))
        relief += [Inlay(solid, _ONCE) for solid in at_corners(dimple, design.pitch, design.pitch)]
    foot = hull(*shape_of(design).foot_pieces())
    return _tile(mats.mat_body(design, squares), foot, mats.solid_corner(design, squares), relief)


def blank(design: LightDesign) -> cq.Solid:
    """A plain plate that masks a square. Its studs stay within the lid, so it never moves a ball."""
    plan, depth = mats.stud_plan(design), mats.stud_depth(design)
    stud = prism(plan, (-depth, _STUD_TAPER), (-depth / 2, 0), (0, 0))
    return _tile(mats.blank_body(design), stud, plan.buffer(design.line_width / 10), [])
