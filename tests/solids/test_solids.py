import io
import random

import cadquery as cq
import lib3mf
import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold, Mesh
from printed import model
from shapely import affinity

from tatami_maker import cad
from tatami_maker.boards import coupon_gauges
from tatami_maker.boards.base import mechanism_of
from tatami_maker.boards.classic.mechanism import ClassicMechanism
from tatami_maker.boards.classic.parts import coupon
from tatami_maker.boards.classic.parts.coupon import pin_ladder
from tatami_maker.boards.classic.parts.tray import hollowed, tray_block
from tatami_maker.boards.coupon import coupon_tile
from tatami_maker.boards.module import Module
from tatami_maker.design import load_design
from tatami_maker.errors import CheckError, InputError
from tatami_maker.solids.geometry import Terrace
from tatami_maker.solids.primitives import combined, hull, prism
from tatami_maker.solids.terraces import terraced


def exported(solid):
    mesh = trimesh.load(io.BytesIO(cad.Printable("test", solid).stl()), file_type="stl")
    assert solid.isValid() and mesh.is_volume and mesh.body_count == 1
    return mesh


def stack_volume(terraces, top):
    tops = [terrace.z for terrace in terraces[1:]] + [top]
    return sum(terrace.area.area * (z - terrace.z) for terrace, z in zip(terraces, tops, strict=True))


@pytest.mark.parametrize("seed", range(25))
def test_random_terraces_make_one_solid_with_the_volume_of_their_prisms(seed):
    dice, room = random.Random(seed), shapely.box(-6, -6, 6, 6)
    area, terraces = shapely.Polygon(), []
    for level in range(dice.randint(1, 7)):
        for _ in range(3):  # Whole numbers and right angles make walls coincide and corners touch.
            x, y = dice.randint(-7, 4), dice.randint(-7, 4)
            pit = shapely.box(x, y, x + dice.randint(2, 5), y + dice.randint(2, 5))
            area |= affinity.rotate(pit, dice.choice([0, 0, 45, dice.uniform(0, 90)])) & room
        terraces.append(Terrace(0.2 * level, area))
    terraces.append(Terrace(2, room))
    assert exported(terraced(terraces, 5)).volume == pytest.approx(stack_volume(terraces, 5), abs=0.05)


def test_pits_that_touch_at_a_corner_still_make_a_sound_solid():
    terraces = [
        Terrace(0, shapely.box(0, 0, 2, 2) | shapely.box(-2, -2, 0, 0)),
        Terrace(1, shapely.box(-2, -2, 2, 2)),
    ]
    assert exported(terraced(terraces, 3)).volume == pytest.approx(8 + 32, abs=0.01)


def test_a_tray_equals_what_booleans_cut_from_a_block_even_with_a_pillar_in_the_cavity(monkeypatch):
    design = load_design("classic")
    room = shapely.box(-5, -5, 5, 5) - shapely.box(-1, -1, 1, 1)
    terraces = [Terrace(-6, room & shapely.box(0, 0, 5, 5)), Terrace(-5, room)]
    monkeypatch.setattr(ClassicMechanism, "cavity_terraces", lambda _: terraces)
    plan, centres = shapely.box(-8, -8, 28, 8), [(0, 0), (20, 0)]
    block = tray_block(design, plan, -8)
    tools = [prism(t.area, (t.z, 0), (1, 0)).moved(x=x) for t in terraces for x, _ in centres]
    tray = hollowed(design, block, centres, [], [])
    assert exported(tray).volume == pytest.approx(block.cut(*tools).Volume(), abs=0.01)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_hull_has_the_volume_that_trimesh_finds(seed):
    dice = random.Random(seed)
    points = [[dice.randint(0, 4) * 1.1 for _ in range(3)] for _ in range(30)]  # Many are coplanar.
    assert exported(hull(points)).volume == pytest.approx(trimesh.convex.convex_hull(points).volume, rel=1e-5)


def test_a_boolean_that_leaves_two_pieces_is_refused():
    with pytest.raises(CheckError, match="one valid solid"):
        combined("bar", cq.Solid.makeBox(3, 1, 1), cut=[cq.Solid.makeBox(1, 1, 1, (1, 0, 0))])


@pytest.mark.parametrize("mask, joint", [(".", 0), (".#\n..", 0.5), ("#.#\n...", 0.2), ("...\n.#.\n..#", 0)])
def test_any_mask_makes_a_lid_with_four_windows_and_four_holes_for_each_intersection(mask, joint):
    design, module = load_design("classic", settings=[f"clearance.joint={joint}"]), Module.from_mask(mask)
    assert exported(cad.tray(design, module)).euler_number == 2
    assert exported(cad.lid(design, module)).euler_number == 2 - 2 * 8 * mask.count(".")


@pytest.mark.parametrize("seed", range(10))
def test_a_random_design_is_refused_or_gives_sound_parts(seed):
    dice, design = random.Random(seed), load_design("classic")
    for key, value in dice.sample(sorted(design.values().items()), 12):
        try:
            design = design.changed({key: value * dice.uniform(0.7, 1.4) + dice.uniform(-0.1, 0.1)})
        except InputError:
            continue
    single = Module.rectangle(1, 1)
    makers = [
        lambda d: cad.tray(d, single),
        lambda d: cad.lid(d, single),
        cad.monomino,
        coupon.tray,
        lambda d: coupon_tile(mechanism_of(d)),
        coupon.lid,
    ]
    made = 0
    for make in makers:
        try:
            made += exported(make(design)).volume > 0
        except InputError as error:
            assert "use " in str(error)
    assert made >= 2


@pytest.mark.parametrize("role", ["tray", "lid", "monomino", "domino", "peg"])
def test_all_three_formats_hold_the_same_solid_and_repeat_byte_for_byte(role, tmp_path):
    part, again = (model(role, load_design("classic"), Module.rectangle(1, 1)) for _ in range(2))
    stl, threemf, step = part.stl(), part.threemf(), part.step()
    assert (stl, threemf, step) == (again.stl(), again.threemf(), again.step())

    mesh = trimesh.load(io.BytesIO(stl), file_type="stl")
    (tmp_path / "part.step").write_bytes(step)
    solid = cq.importers.importStep(str(tmp_path / "part.step")).val()
    assert solid.isValid() and solid.ShapeType() == "Solid"
    assert solid.Volume() == pytest.approx(mesh.volume, rel=0.01)
    assert solid.Center().toTuple() == pytest.approx(mesh.center_mass, abs=0.02)

    package = lib3mf.get_wrapper().CreateModel()
    reader = package.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromBuffer(threemf)
    assert list(package.GetOutbox().MaxCoordinate) == pytest.approx(mesh.bounds[1], abs=1e-3)


def test_the_coupons_gauges_and_ladder_have_the_sizes_on_its_sheet():
    design = load_design("classic")

    def widths(solid):
        mesh = exported(solid)
        body = Manifold(Mesh(np.float32(mesh.vertices), np.uint32(mesh.faces)))
        loops = body.slice(mesh.bounds[1, 2] - 0.5).to_polygons()
        return sorted(loop[:, 0].max() - loop[:, 0].min() for loop in loops)

    assert widths(coupon_gauges.post())[-1] == pytest.approx(10, abs=1e-4)
    assert widths(coupon_gauges.hole())[0] == pytest.approx(10, abs=1e-4)
    fits = [width - design.peg.diameter for width in widths(pin_ladder(design))[:-1]]
    assert fits == pytest.approx([0.05, 0.1, 0.15, 0.2, 0.3], abs=0.015)
