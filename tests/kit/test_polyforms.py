import json
import random
import re
from itertools import combinations, product

import numpy as np
import pytest
import shapely
import trimesh
from manifold3d import Manifold, Mesh64

from tatami_maker.errors import InputError
from tatami_maker.kit.polyforms import write_polyform_set
from tatami_maker.mesh import read_stl
from tatami_maker.overlay import Laser
from tatami_maker.polyforms import Board, PieceSet, Problem, find_tiling, list_polyforms
from tatami_maker.polyforms.outlines import Dimensions, piece_outline, tray_outlines

SIZES = Dimensions()
PIECES = PieceSet(4, proper=True, monominoes=2)
BOARD = Board.rectangle(5, 10)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("set")
    write_polyform_set(PIECES, BOARD, path, solution=False, laser=Laser(kerf=0.2))
    return path


def solid(mesh):
    return Manifold(Mesh64(np.array(mesh.vertices), mesh.faces.astype(np.uint64)))


def laid(mesh, squares):
    """The exported mesh, turned or turned over until it covers the middles of the squares."""
    middles = np.array([(c + 0.5, -r - 0.5) for r, c in squares]) * SIZES.pitch
    for face, degrees in product((mesh, mesh.flipped()), (0, 90, 180, 270)):
        turned = face.turned(degrees).on_bed()
        body = solid(turned.moved(*(middles.min(axis=0) - (SIZES.pitch - SIZES.clearance) / 2)))
        if all(
            (body ^ Manifold.cube((8, 8, 2), True).translate((x, y, 2))).volume() > 127 for x, y in middles
        ):
            return body
    raise AssertionError(f"no turn of the mesh covers {squares}")


def assembled(folder, tiling):
    bodies = []
    for first, cells in tiling.pieces.items():
        label = tiling.labels[first]
        name = "monomino" if label == "o" else f"piece-{ord(label) - ord('A') + 1:02}"
        bodies.append(
            laid(read_stl((folder / f"{name}.stl").read_bytes()), [BOARD.squares[c] for c in cells])
        )
    tray = read_stl((folder / "tray.stl").read_bytes())
    floor = sorted(set(tray.vertices[:, 2]))[-2]
    return [*bodies, solid(tray.moved(-SIZES.rim, SIZES.rim - tray.size[1], -floor))]


def test_a_tiling_with_no_crossed_bridges_assembles_from_the_meshes(folder):
    bodies = assembled(folder, find_tiling(Problem(BOARD, PIECES, ("no-crossed-bridges",))).tiling)
    assert len(bodies) == 15
    assert max((a ^ b).volume() for a, b in combinations(bodies, 2)) < 1e-6
    gaps = [a.min_gap(b, 1) for a, b in combinations(bodies[:-1], 2)]
    assert min(gaps) == pytest.approx(SIZES.clearance, abs=0.005)
    assert (bodies[0].translate((0, 0, -0.1)) ^ bodies[-1]).volume() > 100  # It rests on the floor.


def test_crossed_bridges_collide_once_for_each_crossing(folder):
    tiling = find_tiling(Problem(BOARD, PIECES)).tiling
    grid = tiling.grid
    crossings = sum(
        grid[r][c] == grid[r + 1][c + 1] != grid[r + 1][c] == grid[r][c + 1]
        for r, c in product(range(4), range(9))
    )
    overlap = sum((a ^ b).volume() for a, b in combinations(assembled(folder, tiling), 2))
    assert crossings > 0
    assert overlap == pytest.approx(crossings * SIZES.bridge**2 * SIZES.thickness, rel=0.05)


def test_another_library_reads_each_stl_as_one_watertight_body(folder):
    record = json.loads((folder / "parts.json").read_text())
    assert sum(part["quantity"] for part in record["parts"]) == 15
    for part in record["parts"]:
        mesh = trimesh.load(folder / f"{part['name']}.stl")
        assert mesh.is_volume
        assert mesh.body_count == 1


def test_the_laser_sheet_has_each_cut_once_and_allows_for_kerf(folder):
    cuts = re.findall(
        r'<path d="M([^"]+)Z" fill="none" stroke="#ff0000"', (folder / "laser-1.svg").read_text()
    )
    shapes = [shapely.Polygon([tuple(map(float, point.split())) for point in cut.split("L")]) for cut in cuts]
    sizes = [tuple(np.ptp(shape.exterior.coords, axis=0).round(2)) for shape in shapes]
    assert len(shapes) == 12 + 2 + 3  # The base, and the wall's inside and outside.
    assert sizes.count((19.8, 19.8)) == 2  # Pitch, less clearance, plus kerf.
    assert sizes.count((200.2, 100.2)) == 1  # The opening: plus clearance, less kerf.
    assert not any(a.exterior.intersects(b.exterior) for a, b in combinations(shapes, 2))


@pytest.mark.parametrize("seed", range(12))
def test_any_piece_keeps_its_clearance_from_a_tray_that_hugs_it(seed):
    rng = random.Random(seed)
    sizes = Dimensions(rng.uniform(19, 40), 3, rng.uniform(0.05, 1), rng.uniform(1.2, 5))
    for shape in rng.sample(list_polyforms(5), 5):
        piece, (base, opening) = piece_outline(shape, sizes), tray_outlines(shape, sizes)
        assert piece.geom_type == "Polygon"
        assert piece.buffer(-0.49 * sizes.bridge).geom_type == "Polygon"
        assert piece.distance(base - opening) == pytest.approx(sizes.clearance, abs=0.01)


def test_a_tray_with_an_island_and_a_ring_shaped_piece_are_sound_in_every_format(tatami, tmp_path):
    (tmp_path / "board.txt").write_text("#...\n.#..\n....\n....\n")
    options = "--cells", 3, "--moves", "W", "--monominoes", 8, "--format", "stl,3mf,step,svg,dxf"
    result = tatami("polyform", "make", "--board", tmp_path / "board.txt", *options, "-o", tmp_path / "set")
    assert result.exit_code == 0, result.stderr
    assert len(list((tmp_path / "set").iterdir())) == 4 * 3 + 2 + 2
    write_polyform_set(PieceSet(4, "F"), None, tmp_path / "set", formats=["stl"])
    meshes = [trimesh.load(path) for path in (tmp_path / "set").glob("*.stl")]
    assert sorted(mesh.euler_number for mesh in meshes) == [
        0,
        2,
        2,
        2,
        2,
    ]  # The old tray and monomino are gone.


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--moves WN --cells 2", "only W and F"),
        ("--board hexagon --proper", "rigid"),
        ("--pitch 10", "--pitch 11.9"),
        ("--thickness 0", "thickness"),
        ("--format obj", "no format"),
        ("--rectangle 6x8 --proper", "parity"),
        ("--rectangle 5x10 --proper --monominoes 2 --bed 100x100", "smaller --pitch"),
    ],
)
def test_a_set_that_cannot_be_made_writes_nothing(tatami, tmp_path, arguments, message):
    result = tatami("polyform", "make", *arguments.split(), "-o", tmp_path / "set")
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "set").exists()


def test_a_torus_has_no_tray(tmp_path):
    with pytest.raises(InputError, match="flat"):
        write_polyform_set(PieceSet(4, proper=True, monominoes=1), Board.torus(7, 7), tmp_path)


def test_the_smallest_pitch_that_the_error_offers_gives_sound_solids(tmp_path):
    files = write_polyform_set(PieceSet(3), None, tmp_path, Dimensions(11.9, 1.5), formats=["stl"])
    assert [trimesh.load(path).is_volume for path in files if path.suffix == ".stl"] == [True] * 5
