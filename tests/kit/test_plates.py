"""Plates as slicers read them. PrusaSlicer is run; Cura's placement and Bambu's settings are only read back."""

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
from kit import prusaslicer
from PIL import Image
from tools import require

from tatami_maker.boards.base import board_of, mechanism_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.design import load_design
from tatami_maker.fabrication.printers import find_printer
from tatami_maker.kit import plan_kit
from tatami_maker.kit.bill import job_for
from tatami_maker.kit.coupon import coupon_job
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.part_cache import model_of
from tatami_maker.mesh import HeightRange, Item, Mesh, Settings, threemf_bytes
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


def test_every_light_tray_carries_its_fine_layers_and_nothing_else_does():
    jobs = job_for(plan_kit(LIGHT, 2, 2)), coupon_job(LIGHT, (250, 210), square=True)
    for job in jobs:
        items = [item for plate in job.plates for item in plate.items]
        assert {item.ranges[-1] for item in items if "tray" in item.name} == {HeightRange(4.4, 4.8, 0.1)}
        assert {item.ranges for item in items if "tray" not in item.name} == {()}


@pytest.mark.parametrize("layer, nozzle", [(0.2, 0.4), (0.16, 0.4), (0.28, 0.4), (0.3, 0.6)])
def test_prusaslicer_lays_a_tray_in_thick_layers_that_end_on_its_floor(layer, nozzle, tmp_path):
    require("prusa-slicer")
    design = LIGHT.changed({"layer_height": layer, "nozzle": nozzle})
    item = Item("block", cube(10, 8), 20, 20, ranges=board_of(design).part(Piece("tray")).height_ranges())
    (tmp_path / "tray.3mf").write_bytes(threemf_bytes([item]))
    flags = "--layer-height", layer, "--first-layer-height", layer, "--nozzle-diameter", nozzle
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
    ids=["module", "tiles", "frame", "first generation"],
)
def test_a_plates_hours_and_grams_are_near_the_slicers_on_slow_and_fast_printers(design, wanted, tmp_path):
    require("prusa-slicer")
    job = job_of(design, (180, 180), *wanted)
    (plate,) = job.record("kit").plates
    (tmp_path / "plate.3mf").write_bytes(job.files(silent)[plate.file])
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
