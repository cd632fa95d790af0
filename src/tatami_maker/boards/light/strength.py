"""Quick sums that warn about a weak design: beam theory for ribs, latch and frame. Forces are N, stresses MPa.

tests/boards/light/test_strength.py holds each to finite elements, and docs/strength.md has the figures.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tatami_maker.boards.light.cups import cup_margin, cup_reach, plate_thickness, window_edges
from tatami_maker.boards.light.latch import WEDGE_REACH, Latch
from tatami_maker.boards.light.mechanism import LightMechanism
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.bar import Catch
from tatami_maker.boards.light.parts.frame import Rail

PENCIL = 25.0
"""The push that a rib must bear: a pencil leant on with 2.5 kg. It is our own allowance, from no standard."""

JOLT = 200.0
"""The deceleration, in g, at which a cup must keep its ball: a fall of 1 m stopped within 5 mm."""

TUG = 15.0
"""The pull that must not take the frame off."""

ERROR = 0.15
"""How much tighter or looser than drawn a fit may print, in mm."""

_GRAVITY = 9.81e-3  # N for each gram.
_ROOM = 3.5  # From a cup to its cell's edge. With less, bars and eyes are made narrower.
_SAFETY = 1.2
_MOST_STEPS = 40
_ROOT = 0.44  # A beam's built-in end turns as if it were this many depths longer (O'Donnell, 1960).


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

    The two ribs are beams with built-in ends, and the one that is not pushed is a spring under the other's middle.
    The worst place is about halfway along an arm, and the worst moment is at that arm's end. A haunch adds to
    that moment by its stiffness, and takes none of it, since only the lid's own thickness joins the rib's end.
    """
    span = 2 * window_edges(design)[1]
    at = np.linspace(0, span, 101)
    inertias = [_rib_section(design, depth)[0] for depth in _rib_depths(design, np.abs(at - span / 2))]
    give = np.r_[0.5, np.ones(len(at) - 2), 0.5] / inertias
    give[[0, -1]] += _ROOT * design.lid.thickness / at[1] / _rib_section(design, design.lid.thickness)[0]
    # The moments along the rib from one end's moment and force, from a force at the crossing, and from each push.
    unknown = np.array([np.ones(len(at)), at, np.maximum(at - span / 2, 0)])
    pushes = np.maximum(at - at[:, None], 0)
    flexibility = unknown * give @ unknown.T
    flexibility[2, 2] += 1 / np.linalg.inv(flexibility)[2, 2]  # The other rib's own, at its middle.
    moments = np.linalg.solve(flexibility, unknown * give @ pushes.T).T @ unknown - pushes
    bending = float(np.abs(moments).max()) / rib_modulus(design)
    shear = 1 / (design.lid.rib * design.lid.thickness)
    crushing = 1 / (design.lid.rib - 2 * design.lid.flare)  # Under a tip 1 mm long.
    return PLASTICS[design.material].along / max(math.sqrt(bending**2 + 3 * shear**2), crushing)


def eye_loads(design: LightDesign) -> dict[str, float]:
    """The pull through one eye at which the bar, the tray's ties, the eye and the lid over it give way."""
    latch, plastic = Latch(design), PLASTICS[design.material]
    tie, leg = design.bridge_width(design.wall), (latch.eye_width - latch.opening) / 2
    in_tie = 0.75 * cup_margin(design) / (tie * latch.beam**2)
    # The cup's wall takes a tie's shear, and its moment over twice the tie's height.
    in_wall = 0.25 / design.wall**2 + in_tie / 4
    # The eye's legs take a share of its floor's moment, as in a portal frame.
    legs, floor = leg**3 / (latch.ceiling - latch.floor), latch.beam**3 / (latch.opening + leg)
    corner = (latch.opening + leg) / 8 * 2 * legs / (2 * legs + floor)
    tension = 0.5 / (leg * latch.eye_thickness)
    in_block = 3 * cup_reach(design) / ((2 * latch.eye_base + design.wall) * design.lid.thickness**2)
    return {
        "bar": plastic.along * Catch(design).spine * latch.thickness**2 / (3 * cup_reach(design) - 1.5 * tie),
        "tray": min(plastic.along / in_tie, plastic.across / in_wall),
        "eye": plastic.across / (tension + 6 * corner / leg**2 / latch.eye_thickness),
        "lid": plastic.across / (tension + in_block),
    }


def catch_travel(design: LightDesign) -> float:
    """How far a bar's barb can be pressed in before its finger, a cantilever, yields."""
    catch, plastic = Catch(design), PLASTICS[design.material]
    length = catch.crest - catch.root
    # Its root and the spine bend too.
    give = 1 + 3 * _ROOT * catch.finger / length + (catch.finger / catch.spine) ** 3
    return plastic.along / plastic.modulus * length**2 / (1.5 * catch.finger) * give


def frame_loads(design: LightDesign) -> dict[str, float]:
    """The lift through one wedge at which it gives way over its sill, and the lid's plate does behind two cups."""
    rail, plate, along = Rail(design), plate_thickness(design), PLASTICS[design.material].along
    (sill, level), tip = rail.sill, rail.lid_edge - WEDGE_REACH + 0.5
    return {
        "wedge": along * rail.wedge_width * (level + plate) ** 2 / 6 / (sill - tip),
        "lid": along * 2 * design.pitch * plate**2 / 6 / (tip + cup_reach(design)),
    }


def _shortfalls(design: LightDesign, safety: float = 1.0) -> Iterator[tuple[str, str, float]]:
    """Each weakness in words, with the value that limits it and a step that would help."""
    eye, frame, layer = eye_loads(design), frame_loads(design), design.layer_height
    jolt, fall, tug = 2 * JOLT * ball_weight(design), "a fall pulls its balls", "a tug may lift the frame"
    cramped = cup_margin(design) < _ROOM
    for part, load, needed, cause, key, step in (
        ("the lid's ribs yield", rib_load(design), PENCIL, "a pencil may push", "lid.thickness", layer),
        ("a bar yields", eye["bar"], jolt, fall, "pitch" if cramped else "snap.bar", 0.2),
        ("the tray's ties yield", eye["tray"], jolt, fall, "snap.bar", 0.2),
        ("the lid's eyes yield", eye["eye"], jolt, fall, "pitch" if cramped else "snap.hook", 0.2),
        ("the lid yields over its eyes", eye["lid"], jolt, fall, "lid.thickness", layer),
        ("the lid's edge yields", frame["lid"], TUG, tug, "shell.plate", layer),
    ):
        if load < needed * safety:
            yield f"{part} at {load:.1f} N, and {cause} with {needed:.1f}", key, step
    if frame["wedge"] < TUG:
        yield f"a wedge yields at {frame['wedge']:.1f} N, and {tug} with {TUG:.1f}", "pitch", 0.2
    if catch_travel(design) < Catch(design).travel + ERROR:
        yield "a bar's catches may yield as it goes in", "snap.depth", -0.05


def weaknesses(design: LightDesign) -> list[str]:
    """In words, each part that may fail, with its remedy."""
    return [f"{text}; {'raise' if step > 0 else 'lower'} {key}" for text, key, step in _shortfalls(design)]


def reinforcement(design: LightDesign) -> dict[str, float]:
    """The changes that mend the weaknesses, as far as the values' ranges allow, with some to spare for tuning."""
    changes: dict[str, float] = {}
    for _ in range(_MOST_STEPS):
        now, limits = design.draft(changes), design.parameters()
        steps = {key: round(now.values()[key] + step, 2) for _, key, step in _shortfalls(now, _SAFETY)}
        steps = {key: value for key, value in steps.items() if limits[key].low <= value <= limits[key].high}
        if not steps:
            break
        changes |= steps
    return changes
