import io
import locale
import subprocess
import sys
import time

import lib3mf
import numpy as np
import pytest
import trimesh

from tatami_maker.errors import CheckError
from tatami_maker.mesh import Item, Mesh, read_stl, stl_bytes, threemf_bytes, verify
from tatami_maker.support.files import is_ours


def as_mesh(shape):
    return Mesh(np.array(shape.vertices), np.array(shape.faces))


BOX = as_mesh(trimesh.creation.box((2, 3, 5))).on_bed()


def joined(*meshes):
    return Mesh.from_triangles(np.concatenate([mesh.triangles for mesh in meshes]))


BROKEN = {
    "empty": Mesh(BOX.vertices, BOX.faces[:0]),
    "open": Mesh(BOX.vertices, BOX.faces[1:]),
    "consistently wound": Mesh(BOX.vertices, np.vstack([BOX.faces[:1, ::-1], BOX.faces[1:]])),
    "inside out": Mesh(BOX.vertices, BOX.faces[:, ::-1]),
    "2 pieces": joined(BOX, BOX.moved(2, 3, 5)),
    "more than two": joined(BOX, BOX.moved(2, 3, 0)),
    "degenerate": joined(BOX, Mesh.from_triangles([[(0, 0, 0), (1, 0, 0), (2, 0, 0)]])),
    "finite": BOX.moved(float("nan")),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_each_kind_of_broken_mesh_is_named_and_never_written(fault):
    with pytest.raises(CheckError, match=fault):
        verify(BROKEN[fault])
    with pytest.raises(CheckError):
        stl_bytes(BROKEN[fault])
    with pytest.raises(CheckError):
        threemf_bytes([Item("broken", BROKEN[fault])])


@pytest.mark.parametrize("seed", range(10))
def test_an_stl_has_the_volume_of_its_random_hull(seed):
    hull = trimesh.convex.convex_hull(np.random.default_rng(seed).uniform(-50, 50, (40, 3)))
    data = stl_bytes(as_mesh(hull).turned(37).flipped())
    loaded = trimesh.load(io.BytesIO(data), file_type="stl")
    assert loaded.is_volume
    assert loaded.volume == pytest.approx(hull.volume, rel=1e-5)
    assert read_stl(data).volume == pytest.approx(hull.volume, rel=1e-5)


def test_collapsed_facets_are_dropped_on_writing():
    a, b = BOX.triangles[0, :2]
    assert len(read_stl(stl_bytes(joined(BOX, Mesh.from_triangles([[a, a + 1e-9, b]])))).faces) == 12


def test_a_plate_shares_one_object_and_puts_its_copies_where_asked():
    name = 'a <b> & "ō"'
    data = threemf_bytes([Item(name, BOX, 10, 0), Item(name, BOX, 30, 20, degrees=90)])
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromBuffer(data)
    solids, box = model.GetMeshObjects(), model.GetOutbox()
    assert (solids.Count(), model.GetBuildItems().Count()) == (1, 2)
    assert solids.MoveNext() and solids.GetCurrentMeshObject().GetName() == name
    assert (list(box.MinCoordinate), list(box.MaxCoordinate)) == ([10, 0, 0], [30, 22, 5])


def test_files_are_marked_as_ours_and_do_not_depend_on_the_clock(tmp_path):
    first = stl_bytes(BOX), threemf_bytes([Item("box", BOX)])
    time.sleep(2.1)  # A zip keeps time in steps of two seconds.
    assert (stl_bytes(BOX), threemf_bytes([Item("box", BOX)])) == first
    for data in first:
        (tmp_path / "file").write_bytes(data)
        assert is_ours(tmp_path / "file")


def test_writing_3mf_leaves_the_programs_locale_alone():
    before = locale.setlocale(locale.LC_ALL)
    try:
        locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
        threemf_bytes([Item("box", BOX)])
        assert locale.getencoding() == "UTF-8"
    finally:
        locale.setlocale(locale.LC_ALL, before)


def test_importing_mesh_loads_nothing_heavy():
    code = (
        "import sys, tatami_maker.mesh; print({'cadquery', 'trimesh', 'scipy', 'lib3mf'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
