"""Printers by the names that people type, and plates that keep to their usable area."""

import random
from itertools import combinations

import pytest
import shapely

from tatami_maker.boards.module import extent
from tatami_maker.design import load_design
from tatami_maker.fabrication.packing import check_fits, pack, pack_sheets
from tatami_maker.fabrication.printers import PRINTERS, find_printer
from tatami_maker.kit import plan_kit

# From the vendors' profiles: the excluded corner, and the ends of the purge line.
P1_AND_X1 = shapely.box(0, 0, 18, 28) | shapely.LineString([(18, 1), (240, 1), (240, 11)])
BARRED = {
    "bambu": P1_AND_X1,
    "bambu-p1s": P1_AND_X1,
    "bambu-x1": P1_AND_X1,
    "centauri-carbon": shapely.box(246, 0, 256, 20),
    "adventurer-5m": shapely.LineString([(55, 0.4), (165, 0.4)]),
    "bambu-p2s": shapely.box(153, 235, 216, 256),
    "bambu-h2d": shapely.box(0, 0, 25, 320) | shapely.box(325, 0, 350, 320),
    "creality-hi": shapely.LineString([(0, 150), (0, 0), (150, 0)]),
    "snapmaker-u1": shapely.LineString([(85, 1), (185, 1)]),
    "neptune-4": shapely.LineString([(65, 0.5), (165, 0.5)]),
    "flashforge-ad5x": shapely.LineString([(130, 219.6), (200, 219.6)]),
    "ender-3": shapely.box(0, 0, 5, 220),
}


def boxes(spots, sizes):
    turned = [(spot, sizes[spot.index][:: -1 if spot.turned else 1]) for spot in spots]
    return [shapely.box(spot.x, spot.y, spot.x + width, spot.y + depth) for spot, (width, depth) in turned]


@pytest.mark.parametrize(
    "name, typed",
    [
        ("bambu-a1", "A1|A1 Combo|Bambu Lab A1 with AMS lite|Bambu Lab A1|bambulab_a1"),
        ("bambu-a1-mini", "a1 mini|Bambu Lab A1 mini"),
        ("bambu-p1s", "P1S|bambu p1p|Bambu Lab P1S"),
        ("bambu-x1", "X1C|bambu-x1c|Bambu Lab X1 Carbon"),
        ("bambu", "Bambu|Bambu Lab|bambulab"),
        ("prusa-mini", "MINI+|Original Prusa MINI"),
        ("prusa-mk3", "Original Prusa i3 MK3S+|mk3"),
        ("prusa-mk4", "MK4S|Prusa MK4|MK3.9S|MK4S + MMU3"),
        ("prusa-core-one-l", "CORE One L|Prusa Core One L"),
        ("bambu-p2s", "P2S|Bambu Lab P2S Combo"),
        ("creality-hi", "Hi|Creality Hi Combo"),
        ("creality-k1", "K1|Creality K1C"),
        ("kobra-s1", "Anycubic Kobra S1 Combo"),
        ("flashforge-ad5x", "AD5X"),
        ("prusa-core-one", "CORE One|coreone|Prusa Core One+"),
        ("prusa-xl", "XL|prusa xl"),
        ("ender-3", "ender3|Creality Ender 3 Pro|Ender-3 V2"),
        ("ender-3-v3", "Ender 3 V3|ender3v3se|Creality Ender-3 V3 KE"),
        ("centauri-carbon", "Elegoo Centauri Carbon|elegoo-centauri-carbon|centauri"),
        ("adventurer-5m", "Flashforge Adventurer 5M|AD5M|adventurer 5m pro"),
    ],
)
def test_a_printer_is_found_by_the_names_that_people_type(name, typed):
    assert {find_printer(text).name for text in typed.split("|")} == {name}


@pytest.mark.parametrize("printer", PRINTERS.values(), ids=PRINTERS)
def test_a_default_skirt_round_any_plate_stays_on_the_bed_and_off_what_is_barred(printer):
    dice = random.Random(printer.name)
    sizes = [(dice.uniform(3, 130), dice.uniform(3, 60)) for _ in range(40)]
    sizes += [] if printer.name == "generic" else [printer.room]
    for plate in pack(sizes, printer):
        skirt = shapely.union_all(boxes(plate, sizes)).convex_hull.buffer(6.5)
        assert shapely.box(0, 0, *printer.bed).contains(skirt)
        assert not skirt.intersects(BARRED.get(printer.name, shapely.Point()))


@pytest.mark.parametrize("printer", PRINTERS.values(), ids=PRINTERS)
def test_every_square_boards_modules_fit_the_printer(printer):
    for design in (load_design("classic"), load_design("light")):
        for side in range(1, 13):
            for rows, columns in {
                module.size for module in plan_kit(design, side, side, printer=printer).modules
            }:
                check_fits("tray", (extent(design, columns), extent(design, rows)), printer)


def test_a_7x7_board_is_split_for_a_bambu_as_its_one_tray_would_reach_the_corner():
    assert len(plan_kit(load_design("classic"), 7, 7, printer="bambu").modules) > 1


@pytest.mark.parametrize("depth", [120, float("inf")])
def test_sheets_hold_each_part_once_and_apart(depth):
    dice = random.Random(0)
    sizes = [(dice.uniform(3, 200), dice.uniform(3, 100)) for _ in range(40)]
    sheets = pack_sheets(sizes, (200, depth), 4)
    assert sorted(spot.index for sheet in sheets for spot in sheet) == list(range(40))
    assert (len(sheets) == 1) == (depth > 120)
    for laid in (boxes(sheet, sizes) for sheet in sheets):
        assert all(box.bounds[2] <= 200.01 and box.bounds[3] <= depth + 0.01 for box in laid)
        assert all(one.distance(other) > 3.99 for one, other in combinations(laid, 2))


def test_the_last_plate_has_enough_tiles_for_each_layer_to_cool():
    assert [len(plate) for plate in pack([(50, 50)] * 10, (180, 180))] == [6, 4]


@pytest.mark.parametrize("name", ["Voron 2.4", "bambu-p3s"])
def test_an_unknown_printers_error_points_to_the_bed(name, tatami):
    result = tatami("kit", "--printer", name)
    assert result.exit_code == 2 and "--bed" in result.stderr


@pytest.mark.parametrize("printer", PRINTERS.values(), ids=PRINTERS)
def test_a_plate_of_tiles_fits_beside_a_tower(printer):
    assert min(map(len, pack([(46.4, 22.4)] * 14, printer.with_tower()))) >= 4
