"""Plates as slicers read them. PrusaSlicer and Cura's reader and engine are run; Bambu Studio is not."""

import io
import re
import zipfile
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
import trimesh
from kit import cura, prusaslicer
from PIL import Image
from tools import require

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.fabrication.printers import find_printer
from tatami_maker.kit import plan_kit
from tatami_maker.kit.coupon import coupon_job
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.part_cache import model_of
from tatami_maker.mesh import FilamentChange, HeightRange, Item, Mesh, Settings, threemf_bytes
from tatami_maker.mesh.layers import loops
from tatami_maker.support.progress import silent

LIGHT, CLASSIC = load_design("light"), load_design("classic")


def job_of(design, bed, *wanted):
    return Job(
        design, [Part(piece.role, model_of(design, piece), count, "tiles") for piece, count in wanted], bed
    )


def opened(job):
    return zipfile.ZipFile(io.BytesIO(job.files(silent)[job.plates[0].file]))


def placements(package):
    """The vertices and the 4x3 transform of each item."""
    model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
    objects = {entry.get("id"): entry for entry in model.findall(".//{*}object")}
    for item in model.findall(".//{*}item"):
        points = [
            [float(vertex.get(axis)) for axis in "xyz"]
            for vertex in objects[item.get("objectid")].findall(".//{*}vertex")
        ]
        yield (
            np.array(points),
            np.array(item.get("transform", "1 0 0 0 1 0 0 0 1 0 0 0").split(), float).reshape(4, 3),
        )


def box_of(points):
    return shapely.box(*points.min(axis=0)[:2], *points.max(axis=0)[:2])


def cube(side, height):
    shape = trimesh.creation.box((side, side, height))
    return Mesh(np.array(shape.vertices), np.array(shape.faces)).on_bed()


def test_turned_dominoes_land_clear_of_each_other_where_cura_4_puts_them():
    job = job_of(CLASSIC, (180, 180), (Piece("domino"), 12))
    assert {item.degrees for item in job.plates[0].items} == {0, 90}
    boxes = []
    for points, move in placements(opened(job)):
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        in_cura = (points - middle) @ move[:3] + move[3] + middle  # It adds the middle without turning it.
        assert in_cura == pytest.approx(points @ move[:3] + move[3], abs=1e-3)
        boxes.append(box_of(in_cura))
    assert min(one.distance(other) for one, other in combinations(boxes, 2)) > 2.99


def test_a_plate_for_a_printer_whose_origin_is_in_the_middle_lies_round_the_origin():
    ((points, move),) = placements(
        opened(job_of(CLASSIC, find_printer("adventurer-5m"), (Piece("domino"), 1)))
    )
    assert box_of(points @ move[:3] + move[3]).centroid.coords[0] == pytest.approx((0, 0), abs=1e-3)


def test_every_copy_has_the_settings_under_the_names_of_bambu_studio_and_the_plate_has_a_thumbnail():
    package = opened(job_of(LIGHT.changed({"layer_height": 0.16}), (180, 180), (Piece("blank"), 3)))
    model = ElementTree.fromstring(package.read("3D/3dmodel.model"))
    entries = ElementTree.fromstring(package.read("Metadata/model_settings.config")).findall("object")
    ids = [item.get("objectid") for item in model.findall(".//{*}item")]
    assert [entry.get("id") for entry in entries] == ids and len(set(ids)) == 3
    wanted = {
        "layer_height": "0.16",
        "wall_loops": "2",
        "sparse_infill_density": "15%",
        "seam_position": "aligned",
    }
    for entry in entries:
        assert wanted.items() <= {(line.get("key"), line.get("value")) for line in entry.findall("metadata")}
    assert b'name="slic3rpe:Version3mf">1<' in package.read("3D/3dmodel.model")
    assert b"/Metadata/thumbnail.png" in package.read("_rels/.rels")
    assert len(Image.open(package.open("Metadata/thumbnail.png")).getcolors()) > 5


def toolpaths(code):
    """The mm³ laid for each kind of path, and where each outer wall starts, by the layer's height."""
    laid, starts, z, kind, at, e = {}, {}, 0, "", {}, 0
    for line in code.splitlines():
        if line.startswith(";Z:"):
            z = float(line[3:])
        elif line.startswith(";TYPE:"):
            kind = line[6:]
            if kind == "External perimeter":
                starts.setdefault(z, []).append((at["X"], at["Y"]))
        elif line.startswith(("G1 ", "G92 ")):
            words = {axis: float(value) for axis, value in re.findall(r"([XYE])(-?[\d.]+)", line)}
            if words.keys() >= {"X", "E"}:
                laid.setdefault(z, Counter())[kind] += (words["E"] - e) * np.pi * 1.75**2 / 4
            at, e = at | words, words.get("E", e)
    return laid, starts


@pytest.mark.parametrize(
    "settings", [Settings(0.2, 2), Settings(0.25, 4, infill=0.4, seam="random")], ids=["light's", "others"]
)
def test_prusaslicer_with_no_flags_follows_the_settings_on_every_copy(settings, tmp_path):
    require("prusa-slicer")  # Its own defaults are 0.3 mm layers, 3 walls and 20% infill.
    block = cube(40, 4)
    items = [Item("block", block, 20, 20), Item("block", block, 120, 20, degrees=90)]
    (tmp_path / "plate.3mf").write_bytes(threemf_bytes(items, settings=settings))
    laid, starts = toolpaths(prusaslicer.run(tmp_path / "plate.3mf").code)
    heights = sorted(laid)
    assert np.diff(heights) == pytest.approx(settings.layer_height, abs=1e-3)
    middle = laid[heights[len(heights) // 2]]
    assert round(1 + middle["Perimeter"] / middle["External perimeter"]) == settings.walls
    inside = 2 * (40 - 0.8 * settings.walls) ** 2 * settings.layer_height
    assert middle["Internal infill"] / inside == pytest.approx(settings.infill, rel=0.25)
    seams = {(round(x), round(y)) for z in heights[1:] for x, y in starts[z]}
    assert (len(seams) <= 2) == (settings.seam == "aligned")


@pytest.mark.parametrize("settings", [Settings(0.2, 2), None], ids=["a plate", "a part"])
def test_prusaslicer_gives_fine_layers_to_the_one_object_that_has_them(settings, tmp_path):
    require("prusa-slicer")
    block = cube(10, 2)
    items = [
        Item("block", block, x, 20, ranges=(HeightRange(1, 1.4, 0.1),) if x == 60 else ())
        for x in (20, 40, 60, 80)
    ]
    (tmp_path / "plate.3mf").write_bytes(threemf_bytes(items, settings=settings))
    flags = "--dont-arrange", "--layer-height", 0.2, "--first-layer-height", 0.2
    _, starts = toolpaths(prusaslicer.run(tmp_path / "plate.3mf", *flags).code)
    blocks = {round(z * 10): sorted(round((x - 5) / 20) for x, _ in points) for z, points in starts.items()}
    assert blocks == {z: [1, 2, 3, 4] for z in range(2, 21, 2)} | {11: [3], 13: [3]}


@pytest.mark.parametrize("layer", [0.08, 0.12, 0.16, 0.2, 0.24, 0.28, 0.3])
def test_a_tray_s_fine_layers_fill_whole_ones_and_have_a_line_at_each_step(layer):
    design = LIGHT.changed({"layer_height": layer})
    fine = board_of(design).fine_layers()
    if layer < 0.15:
        assert (fine, design.hump_layer) == (None, layer)
    else:
        steps = np.array([design.board_height + step.top for step in mechanism_of(design).hump_steps()])
        counts = [(fine.top - fine.bottom) / layer, fine.bottom / layer, *(steps / fine.layer_height)]
        assert counts == pytest.approx(np.round(counts), abs=1e-3)
        assert fine.bottom < steps.min() <= steps.max() <= fine.top + 1e-6
        assert 0.07 < fine.layer_height < 0.13


def test_every_light_tray_carries_its_fine_layers():
    for job in (plan_kit(LIGHT, 2, 2).job(), coupon_job(LIGHT, (250, 210), square=True)):
        trays = [item for plate in job.plates for item in plate.items if "tray" in item.name]
        assert trays and all(HeightRange(4.4, 4.8, 0.1) in item.ranges for item in trays)


MMU = (
    *(
        "--nozzle-diameter=0.4,0.4",
        "--single-extruder-multi-material",
        "--wipe-tower",
        "--gcode-flavor=marlin",
    ),
    *("--use-relative-e-distances", "--layer-gcode=G92 E0"),
)
MK4 = "--bed-shape=0x0,250x0,250x210,0x210", "--first-layer-height=0.2", "--dont-arrange"


def sliced_plates(job, folder, *flags):
    require("prusa-slicer")
    files = job.files(silent)
    for plate in job.plates:
        (folder / "plate.3mf").write_bytes(files[plate.file])
        yield prusaslicer.run(folder / "plate.3mf", *MK4, *flags).code


def test_the_coupon_and_a_board_with_room_to_spare_slice_on_a_prusa_with_an_mmu(tmp_path):
    mk4, module = find_printer("prusa-mk4"), Module.rectangle(1, 1)
    board = job_of(LIGHT, mk4, (Piece("tray", module=module), 2), (Piece("lid", module=module), 2))
    for job in (coupon_job(LIGHT, mk4), board):
        heights = {z for code in sliced_plates(job, tmp_path, *MMU) for z in toolpaths(code)[0]}
        assert {45, 47} <= {round(10 * z, 1) for z in heights}


def tiles_in_two_tones(how, printer="prusa-mk4", count=2):
    parts = [Part(role, model_of(LIGHT, Piece(role)), count, "tiles") for role in ("domino", "monomino")]
    return Job(LIGHT, parts, find_printer(printer), two_tone=how)


def first_layer_after(code, command):
    """The height of each layer that starts to print a part just after `command`."""
    found, z, waiting, kind = [], 0, False, ""
    for line in code.splitlines():
        z = float(line[3:]) if line.startswith(";Z:") else z
        kind = line[6:] if line.startswith(";TYPE:") else kind
        waiting = waiting or line == command
        if waiting and "erimeter" in kind and re.match(r"G1 X.* E[\d.]", line):
            found.append(z)
            waiting = False
    return found


def test_a_pause_comes_once_as_soon_as_the_weave_is_closed(tmp_path):
    (code,) = sliced_plates(tiles_in_two_tones("pause"), tmp_path)
    assert first_layer_after(code, "M600") == [0.8]  # Two layers of weave and one over it are pale.


def test_a_second_filament_takes_over_there_and_its_tower_has_room(tmp_path):
    job = tiles_in_two_tones("multi")
    (code,) = sliced_plates(job, tmp_path, *MMU, "--no-single-extruder-multi-material-priming")
    assert first_layer_after(code, "T1") == [0.8] and first_layer_after(code, "T0") == [0.2]
    moves = "".join(re.findall(r";TYPE:Wipe tower\n(.*?)(?=;TYPE:|;LAYER_CHANGE)", code, re.DOTALL))
    xs, ys = (list(map(float, re.findall(rf"^G1.* {axis}([\d.]+).* E[\d.]", moves, re.M))) for axis in "XY")
    tower = shapely.box(min(xs), min(ys), max(xs), max(ys))
    for plate in tiles_in_two_tones("multi", count=20).plates:
        assert all(tower.distance(box_of(item.placed().vertices)) > 3 for item in plate.items)


def test_what_bambu_studios_import_keeps_is_enough_for_the_settings_and_both_filaments(tmp_path):
    """It keeps only the ranges and each object's extruder. PrusaSlicer, its ancestor, is given just those."""
    require("prusa-slicer")
    change, settings = FilamentChange(0.6, "multi"), Settings(0.2, 2)
    package = zipfile.ZipFile(
        io.BytesIO(threemf_bytes([Item("block", cube(40, 4), 20, 20)], settings=settings, change=change))
    )
    files = {name: package.read(name) for name in package.namelist()}
    ranges = files["Metadata/layer_config_ranges.xml"].replace(b"_shell_", b"_solid_")
    ranges = ranges.replace(b"wall_loops", b"perimeters").replace(b"sparse_infill", b"fill")
    files["Metadata/Prusa_Slicer_layer_config_ranges.xml"] = ranges
    extruder = re.search(rb'key="extruder" value="\d"', files["Metadata/model_settings.config"])[0]
    kept = b'<metadata type="object" ' + extruder + b"/>"
    config = "Metadata/Slic3r_PE_model.config"
    files[config] = re.sub(rb'(<metadata type="object"[^>]*>\s*)+', kept, files[config])
    with zipfile.ZipFile(tmp_path / "imported.3mf", "w") as imported:
        for name, data in files.items():
            imported.writestr(name, data)
    code = prusaslicer.run(tmp_path / "imported.3mf", *MK4, *MMU, "--no-wipe-tower").code
    laid, _ = toolpaths(code)
    assert np.diff(sorted(laid)) == pytest.approx(0.2, abs=1e-3)
    assert re.findall(r";TYPE:(.*erimeter)", code.split(";Z:2\n")[1].split(";Z:")[0]) == [
        "Perimeter",
        "External perimeter",
    ]
    assert first_layer_after(code, "T1") == [0.8]


@pytest.mark.parametrize(
    "settings", [Settings(0.2, 2), Settings(0.2, 4, infill=0.4)], ids=["light's", "others"]
)
def test_cura_reads_the_settings_of_every_copy_and_its_engine_follows_them(settings, tmp_path):
    items = [Item("block", cube(40, 4), x, 20) for x in (20, 80)]  # Its own are 2 walls and 20% infill.
    (tmp_path / "plate.3mf").write_bytes(threemf_bytes(items, settings=settings))
    lengths = cura.path_lengths(cura.run(tmp_path / "plate.3mf"), layer=10)
    assert round(1 + lengths["WALL-INNER"] / lengths["WALL-OUTER"]) == settings.walls
    inside = 2 * (40 - 0.8 * settings.walls) ** 2
    assert 0.4 * lengths["FILL"] / inside == pytest.approx(settings.infill, rel=0.15)


def test_cura_slices_a_module_and_its_tiles_to_their_full_height_with_the_guides_filament(tmp_path):
    module = Module.rectangle(1, 2)
    job = job_of(
        LIGHT,
        (180, 180),
        (Piece("tray", module=module), 1),
        (Piece("lid", module=module), 1),
        (Piece("domino"), 2),
    )
    files = job.files(silent)
    for plate in job.plates:
        (tmp_path / "plate.3mf").write_bytes(files[plate.file])
        code = cura.run(tmp_path / "plate.3mf")
        height = max(item.mesh.size[2] for item in plate.items)
        assert code.count("\n;LAYER:") == pytest.approx(height / 0.2, abs=1)
        assert cura.volume(code) * LIGHT.plastic_density / 1000 == pytest.approx(
            job.plate_grams(plate), rel=0.2
        )


@pytest.mark.parametrize("layer, nozzle", [(0.2, 0.4), (0.16, 0.4), (0.28, 0.4), (0.3, 0.6)])
def test_prusaslicer_lays_a_tray_in_thick_layers_that_end_on_its_floor(layer, nozzle, tmp_path):
    require("prusa-slicer")
    design = LIGHT.changed({"layer_height": layer, "nozzle": nozzle})
    item = Item("block", cube(10, 8), 20, 20, ranges=board_of(design).part(Piece("tray")).height_ranges())
    (tmp_path / "tray.3mf").write_bytes(threemf_bytes([item]))
    flags = "--layer-height", layer, "--first-layer-height", layer, "--nozzle-diameter", nozzle
    flags += "--max-layer-height", max(0.25, layer)  # As in the profiles of the MK3 and the MINI.
    heights = np.array(sorted(toolpaths(prusaslicer.run(tmp_path / "tray.3mf", *flags).code)[1]))
    floor = design.board_height - design.floor_depth
    for z in (floor, *(design.board_height + step.top for step in mechanism_of(design).hump_steps())):
        assert np.abs(heights - z).min() < 0.005
    assert np.diff(heights).max() < 0.7 * nozzle + 0.005
    assert ((heights < floor + 0.01).sum() < round(floor / layer)) == (layer < 0.69 * nozzle)


MODULE = Module.rectangle(2, 2)


@pytest.mark.parametrize(
    "design, wanted",
    [
        (LIGHT, [(Piece("tray", module=MODULE), 1), (Piece("lid", module=MODULE), 1)]),
        (LIGHT, [(Piece("domino"), 1), (Piece("monomino", "given"), 1)]),
        (LIGHT, [(Piece("frame", "corner", (2,)), 2)]),
        (CLASSIC, [(Piece("tray", module=Module.rectangle(1, 2)), 1), (Piece("domino"), 1)]),
    ],
    ids=["module", "tiles", "frame", "classic"],
)
def test_a_plates_hours_and_grams_are_near_the_slicers_on_slow_and_fast_printers(design, wanted, tmp_path):
    require("prusa-slicer")
    job = job_of(design, (180, 180), *wanted)
    files = job.files(silent)
    for plate in job.record("kit").plates:
        (tmp_path / "plate.3mf").write_bytes(files[plate.file])
        for speed, hours in plate.hours_by_speed.items():
            sliced = prusaslicer.slice_plate(tmp_path / "plate.3mf", design, job.bed, speed)
            assert hours == pytest.approx(sliced.hours, rel=0.2)
            assert plate.grams == pytest.approx(sliced.grams, rel=0.1)


def test_the_layers_of_a_part_have_the_loops_that_trimesh_cuts():
    mesh = model_of(LIGHT, Piece("monomino")).mesh
    found, judge = loops(mesh, 0.2), trimesh.Trimesh(mesh.vertices, mesh.faces)
    for layer in (0, 6, 30):
        segments = trimesh.intersections.mesh_plane(judge, (0, 0, 1), (0, 0, 0.2 * layer + 0.1))[:, :, :2]
        rings = shapely.line_merge(shapely.MultiLineString(list(segments.round(5))))
        here = found.layer == layer
        assert here.sum() == len(shapely.get_parts(rings))
        assert found.length[here].sum() == pytest.approx(rings.length, rel=1e-3)
        assert found.area[here].sum() == pytest.approx(shapely.build_area(rings).area, rel=1e-3)
