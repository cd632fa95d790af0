"""Whether the balls stay in: beam theory for the lid's snap, its ribs and the tray's webs. Forces are N, stresses MPa.

These are sums, not measurements. docs/parts.md works through them.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tatami_maker.boards.light.cups import (
    cup_reach,
    window_edges,
)
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.tray import web_height

PENCIL = 25.0
"""The push that a rib must bear: a pencil leant on with 2.5 kg. It is our own allowance, from no standard."""

JOLT = 200.0
"""The deceleration, in g, at which a cup must keep its ball: a fall of 1 m stopped within 5 mm."""

ERROR = 0.15
"""How much more or less than drawn a barb may overlap its ridge, in mm."""

_GRAVITY = 9.81e-3  # N for each gram.
_SLIPPERY = 0.12  # The least friction reported for PLA on PLA (doi:10.1177/1464420720978997).


@dataclass(frozen=True)
class Plastic:
    """Stiffness, and the stress that a print bears along its layers and across them."""

    modulus: float
    along: float
    across: float


PLASTICS = {"PLA": Plastic(2300, 51, 17), "PETG": Plastic(1500, 47, 18)}
"""Tensile modulus, yield strength and interlayer adhesion, as quoted from Prusament's data sheets."""


def ball_weight(design: LightDesign) -> float:
    """The weight of one ball."""
    return _GRAVITY * design.ball.density * math.pi * design.ball.diameter**3 / 6000


def _rib_section(design: LightDesign, depth: float) -> tuple[float, float]:
    """The second moment of area, and the depth of the centroid, of a rib this deep. The flare narrows its top."""
    lid, slices = design.lid, 200
    depths = (np.arange(slices) + 0.5) * depth / slices
    widths = lid.rib - 2 * lid.flare * np.maximum(1 - depths / lid.flare_depth, 0)
    centre = float(np.average(depths, weights=widths))
    return float((widths * (depths - centre) ** 2).sum()) * depth / slices, centre


def rib_modulus(design: LightDesign) -> float:
    """A rib's section modulus in mm³, where it is as deep as the lid."""
    inertia, centre = _rib_section(design, design.lid.thickness)
    return inertia / centre


def _rib_depths(design: LightDesign, reaches: NDArray[np.float64]) -> NDArray[np.float64]:
    """How deep a rib bends, at these distances from the intersection. Stress spreads at 45° from a free end."""
    depths = np.full(len(reaches), design.lid.thickness)
    for haunch in LightMechanism(design).haunches()[:1]:
        along = reaches - haunch.centre[0] + haunch.length / 2
        run, drop = haunch.taper
        depths += np.clip(np.minimum(along * drop / run, haunch.length - along), 0, drop)
    return depths


def rib_load(design: LightDesign) -> float:
    """The push at which a rib starts to yield, wherever on the cross it is made.

    The two ribs are beams with fixed ends, and the one that is not pushed is a spring under the other's middle.
    The worst place is about halfway along an arm, and the worst moment is at that arm's end. A haunch adds to
    that moment by its stiffness, and takes none of it, since only the lid's own thickness joins the rib's end.
    """
    span = 2 * window_edges(design)[1]
    at = np.linspace(0, span, 101)
    inertias = [_rib_section(design, depth)[0] for depth in _rib_depths(design, np.abs(at - span / 2))]
    give = np.r_[0.5, np.ones(len(at) - 2), 0.5] / inertias
    # The moments along the rib from one end's moment and force, from a force at the crossing, and from each push.
    unknown = np.array([np.ones(len(at)), at, np.maximum(at - span / 2, 0)])
    pushes = np.maximum(at - at[:, None], 0)
    flexibility = unknown * give @ unknown.T
    flexibility[2, 2] += 1 / np.linalg.inv(flexibility)[2, 2]  # The other rib's own, at its middle.
    moments = np.linalg.solve(flexibility, unknown * give @ pushes.T).T @ unknown - pushes
    return PLASTICS[design.material].along * rib_modulus(design) / float(np.abs(moments).max())


def sag(design: LightDesign, squares: int, grams: float) -> float:
    """How far the middle of a module drops, in mm, when it is held by two edges and each cell weighs `grams`.

    Only the webs bend, two to a row. The lid and the frame would help, and are left out.
    """
    bending = 1 - 2 * cup_reach(design) / design.pitch
    inertia = 2 * design.wall * web_height(design) ** 3 / 12 / bending
    load, span = _GRAVITY * grams / design.pitch, squares * design.pitch
    return 5 * load * span**4 / (384 * PLASTICS[design.material].modulus * inertia)


def weaknesses(design: LightDesign) -> list[str]:
    """In words, each way in which a design might let a ball out."""
    found = []
    if rib_load(design) < PENCIL:
        found.append(
            f"the lid's ribs yield at {rib_load(design):.0f} N, and a pencil may push with {PENCIL:g}; "
            "raise lid.thickness or lid.rib"
        )
    return found
