"""The written overlay against the exported parts."""

import io
import math

import numpy as np
import pytest
import shapely
import trimesh
from overlay import readers
from overlay.samples import DESIGN, POND, make
from shapely import affinity

from tatami_maker.boards.module import Module
from tatami_maker.mesh import stl_bytes
from tatami_maker.overlay import Laser, OverlayOptions, write_overlay
from tatami_maker.puzzles import Puzzle, projections

TOLERANCE = 0.05
KERF = 0.2


def exported(name, solid):
    from tatami_maker.cad import Printable

    return trimesh.load_mesh(io.BytesIO(stl_bytes(Printable(name, solid).in_place)), file_type="stl")


def is_round(loop):
    return loop.area > 0.98 * math.pi * (loop.length / 2 / math.pi) ** 2


@pytest.fixture(scope="module")
def module():
    """The grid lines and registration holes under POND, as measured on the meshes of a lid and a tray."""
    from tatami_maker import cad

    shape = Module.rectangle(POND.size[0] + 1, POND.size[1] + 1)
    lid = sorted(
        readers.section(exported("lid", cad.lid(DESIGN, shape)), -DESIGN.lid.thickness / 2),
        key=lambda loop: loop.area,
    )[:-1]
    windows = np.array([loop.centroid.coords[0] for loop in lid if not is_round(loop)])
    # Four windows surround an intersection, so two rows of them flank each grid line.
    xs, ys = (
        np.sort(axis).reshape(count + 1, -1).mean(axis=1)
        for axis, count in zip(windows.T, POND.size[::-1], strict=True)
    )
    below = -(DESIGN.lid.thickness + DESIGN.peg.depth) / 2
    tray = readers.section(exported("tray", cad.tray(DESIGN, shape)), below)
    cavities = sorted((loop for loop in tray if not is_round(loop)), key=lambda loop: loop.area)[:-1]
    assert len(cavities) == len(xs) * len(ys)
    return xs, ys, [loop for loop in lid if is_round(loop)], shapely.MultiPolygon(cavities)


def pieces_in(folder, suffix):
    """The frame and its blocker, as they come off the machine."""
    files = make(folder, f"pond{suffix}", POND, page="a3", laser=Laser(kerf=KERF))
    kerf = KERF if suffix in (".svg", ".dxf") else 0
    return [piece for file in files for piece in readers.material(readers.cuts(file), kerf)]


def pegged(piece, hole):
    """The piece moved so that its top left peg hole is over `hole`."""
    first = min((peg.centroid for peg in readers.holes(piece, DESIGN)[0]), key=lambda at: at.x + at.y)
    return affinity.translate(piece, hole.centroid.x - first.x, hole.centroid.y - first.y)


@pytest.mark.parametrize("suffix", [".pdf", ".svg", ".dxf", ".stl"])
def test_pegged_to_the_lid_the_overlay_opens_exactly_the_region(module, tmp_path, suffix):
    xs, ys, lid_holes, cavities = module

    def first_hole(within):
        inside = (hole for hole in lid_holes if within.contains(hole))
        return min(inside, key=lambda hole: hole.centroid.x + hole.centroid.y)

    def square(row, column):
        return shapely.box(xs[column], ys[row], xs[column + 1], ys[row + 1])

    frame, blocker = pieces_in(tmp_path, suffix)
    frame = pegged(frame, first_hole(shapely.MultiPolygon(lid_holes).envelope.buffer(1)))
    blocker = pegged(blocker, first_hole(square(1, 2)))

    (frame_pegs, (opening,)), blocker_pegs = readers.holes(frame, DESIGN), readers.holes(blocker, DESIGN)[0]
    assert (len(frame_pegs), len(blocker_pegs)) == (4, 2)
    for peg in frame_pegs + blocker_pegs:
        assert min(peg.hausdorff_distance(hole) for hole in lid_holes) < TOLERANCE
        assert peg.distance(cavities) > 1

    squares = [square(r, c) for r, line in enumerate(POND.board) for c, at in enumerate(line) if at == "."]
    wanted = shapely.union_all(squares).buffer(DESIGN.clearance.overlay, join_style="mitre")
    found = opening - shapely.Polygon(blocker.exterior)
    assert found.boundary.hausdorff_distance(wanted.boundary) < TOLERANCE


@pytest.mark.parametrize("suffix", [".pdf", ".svg"])
def test_pegged_to_the_lid_each_strip_starts_and_ends_on_the_boards_grid_lines(module, tmp_path, suffix):
    xs, ys, lid_holes, _ = module
    covering = ("<><>o", "o<><>", "<><>o")
    puzzle = Puzzle("tomoku", (".....",) * 3, *projections(covering))
    (file,) = write_overlay(
        puzzle,
        DESIGN,
        tmp_path / f"s{suffix}",
        OverlayOptions(style="strips", solution=False, laser=Laser(kerf=KERF)),
        force=True,
    )
    rows, columns = sorted(
        readers.material(readers.cuts(file), KERF * (suffix == ".svg")), key=lambda s: s.area
    )
    if suffix == ".pdf":  # Its holes are rings to pierce.
        shapes = (s for s in readers.read_pdf(file) if np.allclose(s.size, DESIGN.peg_hole, atol=0.02))
        rings = [shapely.Point(s.middle).buffer(s.size[0] / 2) for s in shapes]
        rows, columns = (strip - shapely.MultiPolygon(rings) for strip in (rows, columns))
    left = shapely.box(xs[0] - DESIGN.pitch, ys[0], xs[0], ys[-1])
    above = shapely.box(xs[0], ys[0] - DESIGN.pitch, xs[-1], ys[0])
    for strip, side, axis in ((affinity.rotate(rows, 90), left, 1), (columns, above, 0)):
        holes = [hole for hole in lid_holes if side.contains(hole)]
        strip = pegged(strip, min(holes, key=lambda hole: hole.centroid.x + hole.centroid.y))
        assert all(
            min(map(peg.hausdorff_distance, holes)) < TOLERANCE for peg in readers.holes(strip, DESIGN)[0]
        )
        assert strip.bounds[axis::2] == pytest.approx(side.bounds[axis::2], abs=TOLERANCE)
        assert side.bounds[3 - axis] - strip.bounds[3 - axis] == pytest.approx(
            DESIGN.clearance.overlay, abs=TOLERANCE
        )


def test_a_tile_slid_to_one_side_and_tilted_clears_the_thickest_overlay(tmp_path):
    from tatami_maker import cad

    thickest = 3.0
    (file,) = make(tmp_path, "one.svg", Puzzle("oku", (".",)), laser=Laser(kerf=0))
    (opening,) = readers.holes(readers.material(readers.cuts(file))[0], DESIGN)[1]
    half_opening = (opening.bounds[2] - opening.bounds[0]) / 2

    tile = exported("monomino", cad.monomino(DESIGN))
    tile.apply_translation((-tile.bounds[:, 0].mean() + DESIGN.clearance.rib, 0, 0))
    edge = tile.bounds[1, 0]
    angle = math.asin(DESIGN.ball.diameter / 2 / tile.extents[0])  # One side lifted by a ball's radius.
    tile.apply_transform(trimesh.transformations.rotation_matrix(angle, (0, 1, 0), (edge, 0, 0)))
    assert tile.bounds[1, 2] > DESIGN.tile.thickness + 1
    widest = max(loop.bounds[2] for z in (0.5, thickest / 2, thickest) for loop in readers.section(tile, z))
    assert edge < widest < half_opening
