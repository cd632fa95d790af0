"""New parts must fit printed ones.

`released/` was written by the first release (commit 3ee8702), and is never regenerated: each preset as saved,
its parts' extents and volumes, their cross-sections, and the values that its partial design files resolved to.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import shapely
from manifold3d import Manifold, Mesh
from printed import model, section

from tatami_maker.boards.module import Module
from tatami_maker.design import load_design

RELEASED = Path(__file__).parent / "released"
PARTS, SECTIONS, RESOLVED = (
    json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("parts", "sections", "resolved")
)
ROUNDING = 0.03  # mm: facets of a round hole stay within 0.02, and the pin has two decimals.


@cache
def in_place(design, role):
    mesh = model(role, design, Module.rectangle(1, 1)).in_place
    return Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))


def strays(design, name, role):
    """The heights at which a part's cross-section is not the released one."""
    pinned = {float(z): shapely.from_wkt(text) for z, text in SECTIONS[name][role].items()}
    made = {z: section(in_place(design, role), z) for z in pinned}
    return [
        z
        for z, area in pinned.items()
        if not (area.buffer(ROUNDING).covers(made[z]) and made[z].buffer(ROUNDING).covers(area))
    ]


@pytest.mark.parametrize("name", PARTS)
def test_a_released_preset_stays_and_keeps_its_values(name):
    assert load_design("classic" if name == "default" else name) == load_design(RELEASED / f"{name}.toml")


@pytest.mark.parametrize("name", RESOLVED)
def test_the_values_that_a_released_file_leaves_out_never_change(name):
    values = load_design(RELEASED / f"{name}.toml").values()
    assert {key: values[key] for key in RESOLVED[name]} == RESOLVED[name]


@pytest.mark.parametrize("name", PARTS)
def test_a_saved_design_gives_the_parts_that_it_was_released_with(name):
    design = load_design(RELEASED / f"{name}.toml")
    for role, (*extent, volume) in PARTS[name].items():
        mesh = model(role, design, Module.rectangle(1, 2)).mesh
        assert np.ptp(mesh.vertices, axis=0) == pytest.approx(extent, abs=0.01), role
        assert mesh.volume == pytest.approx(volume, abs=0.5), role


@pytest.mark.parametrize("name", SECTIONS)
def test_a_saved_design_gives_the_cross_sections_that_it_was_released_with(name):
    design = load_design(RELEASED / f"{name}.toml")
    for role in SECTIONS[name]:
        assert strays(design, name, role) == [], role


@pytest.mark.parametrize(
    "key, role", [("foot.skew", "monomino"), ("foot.skew", "domino"), ("hump.twist", "tray")]
)
def test_the_cross_sections_catch_a_mirror_image_of_the_foot_or_the_hump(key, role):
    design = load_design(RELEASED / "default.toml")
    mirrored = design.changed({key: -design.values()[key]})
    assert in_place(mirrored, role).volume() == pytest.approx(in_place(design, role).volume(), abs=0.5)
    assert strays(mirrored, "default", role)
