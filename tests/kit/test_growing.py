"""Kits from a drawing, and kits that grow round what is printed already. Only plans: nothing is modelled."""

import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tatami_maker.boards.base import board_of
from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.fabrication.manifest import Manifest, PartEntry, load_manifest
from tatami_maker.grid import cells, components, list_coverings, tile_set
from tatami_maker.kit import plan_kit

LIGHT, CLASSIC = load_design("light"), load_design("classic")
RELEASED_KIT = Path(__file__).parents[1] / "fabrication/released/kit.json"
RELEASED_LIGHT = RELEASED_KIT.with_name("light-kit")


def printed(plan):
    """The plan's manifest, after a trip through JSON values."""
    parts = [
        PartEntry(need.name, "", need.role, need.quantity, need.colour, revision=need.revision)
        for need in plan.missing
    ]
    kit = Manifest(
        parts=tuple(parts),
        design=plan.design,
        board=(plan.rows, plan.columns),
        region=plan.region,
        printer=plan.printer.name,
        bed=plan.printer.bed,
        choices=plan.choices,
        modules=plan.modules,
        balls=plan.balls,
        have=plan.have,
    )
    return Manifest.from_dict(kit.to_dict())


def by_name(parts):
    counts = Counter()
    for part in parts:
        counts[part.name] += part.quantity
    return counts


def assert_modules_cover_each_corner_once(plan):
    corners = {(r + i, c + j) for r, c in cells(plan.board) for i, j in product((0, 1), repeat=2)}
    assert sorted(cell for module in plan.modules for cell in module.cells) == sorted(corners)


def blob(rng, squares):
    found = {(0, 0)}
    while len(found) < squares:
        (row, column), (down, right) = (
            rng.choice(sorted(found)),
            rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)]),
        )
        found.add((row + down, column + right))
    span = range(-squares, squares + 1)
    return tuple("".join("." if (row, column) in found else "#" for column in span) for row in span)


def test_the_starter_is_one_module_with_a_ball_only_where_four_squares_meet():
    plan = plan_kit(LIGHT, 5, 5)
    assert ([module.name for module in plan.modules], plan.balls) == (["6x6"], 16)
    assert {need.piece.role for need in plan.parts} == {
        "tray",
        "lid",
        "monomino",
        "domino",
        "frame",
        "blank",
        "bar",
        "wedge",
    }


def test_growing_the_starter_to_8x8_prints_only_the_difference():
    grown = plan_kit(LIGHT, 8, 8, have=printed(plan_kit(LIGHT, 5, 5)))
    new = by_name(grown.missing)
    assert [(module.name, module.row, module.column) for module in grown.reused] == [("6x6", 0, 0)]
    assert sum(len(module.cells) for module in grown.modules if module not in grown.reused) == 81 - 36
    assert (grown.balls, new["domino"], new["wedge"]) == (49 - 16, 31 - 12, 3 * 4 - 4)
    assert not new.keys() & {"tray-6x6", "lid-6x6"}


def test_a_kit_of_the_release_can_be_grown():
    grown = plan_kit(CLASSIC, 5, 5, have=RELEASED_KIT)
    new = by_name(grown.missing)
    assert (len(grown.reused), grown.balls, new["peg"]) == (4, 36 - 20, 0)
    assert {need.colour: need.quantity for need in grown.missing if need.role == "domino"} == {
        "tiles": 12 - 6,
        "given": 12 - 6,
    }


@pytest.mark.parametrize("seed", range(12))
def test_through_a_chain_of_kits_the_owner_has_every_part_and_nothing_is_printed_twice(seed):
    rng, kit, owned, balls = random.Random(seed), None, Counter(), 0
    design = rng.choice([LIGHT, CLASSIC])
    for _ in range(4):
        shape = {"region": blob(rng, rng.randint(4, 40))} if rng.random() < 0.3 else {}
        size, printer = (
            (rng.randint(1, 14), rng.randint(1, 14)),
            rng.choice(["generic", "p1s", "solidoodle"]),
        )
        plan = plan_kit(design, *size, printer=printer, have=kit, fit=False, **shape)
        assert_modules_cover_each_corner_once(plan)
        assert by_name(plan.missing) == by_name(plan.parts) - owned
        assert Counter(f"tray-{module.name}" for module in plan.reused) <= owned
        kit, owned, balls = printed(plan), owned + by_name(plan.missing), balls + plan.balls
        assert by_name(kit.stock.parts) == owned and kit.stock.balls == balls >= len(plan.ball_points)
        trays = Counter(f"tray-{module.name}" for module in (*kit.modules, *kit.stock.spare_modules))
        assert trays == Counter({name: count for name, count in owned.items() if name.startswith("tray")})


def test_the_same_board_again_lacks_nothing():
    plan = plan_kit(LIGHT, 8, 8, box=True, have=printed(plan_kit(LIGHT, 8, 8, box=True)))
    assert (plan.missing, plan.balls) == ([], 0)


@pytest.mark.parametrize(
    "design, changes, difference",
    [
        (CLASSIC, {"pitch": 31}, "pitch is 30"),
        (CLASSIC, {"peg.diameter": 2.8}, "peg.diameter|joint's width"),
        (LIGHT, {"pitch": 24.1}, "pitch is 24"),
        (LIGHT, {"ball.diameter": 7.5}, "ball.diameter is 8"),
        (LIGHT, {"ball.density": 2.5}, "ball.density"),
        (LIGHT, {"foot.width": 4.7}, "feet"),
        (LIGHT, {"foot.ridge_angle": 58}, "feet"),
        (LIGHT, {"foot.depth": 15.4}, "height"),
        (LIGHT, {"tile.thickness": 4}, "tile.thickness"),
    ],
)
def test_a_design_whose_parts_would_not_mate_is_refused(design, changes, difference):
    with pytest.raises(InputError, match=f"another design.*({difference})") as refusal:
        plan_kit(design.changed(changes), have=printed(plan_kit(design)))
    assert refusal.value.field == "have"


def test_another_board_is_refused():
    with pytest.raises(InputError, match="its board is classic"):
        plan_kit(LIGHT, have=RELEASED_KIT)


@pytest.mark.parametrize("design", [LIGHT, CLASSIC], ids=["light", "classic"])
@pytest.mark.parametrize(
    "setting",
    [
        "clearance.lid=0.2",
        "clearance.joint=0.25",
        "clearance.rib=0.27",
        "ball.diameter=7.98",
        "material=PETG",
        "measured.friction=0.3",
        "hump.twist=-20",
    ],
)
def test_a_design_whose_parts_still_mate_grows_a_kit(design, setting):
    plan = plan_kit(design.changed(dict([setting.split("=")])), have=printed(plan_kit(design)))
    assert plan.reused == plan.modules and not plan.missing


def test_growing_keeps_the_printer_and_the_choices_unless_told_otherwise():
    first = plan_kit(LIGHT, colours="vertical,horizontal", frame=False, module=(3, 3), bed=(200, 190))
    grown = plan_kit(LIGHT, 8, 8, have=printed(first))
    assert (grown.choices, grown.printer) == (first.choices, first.printer)
    dominoes = {need.colour: need.quantity for need in grown.missing if need.name == "domino"}
    assert dominoes == {"vertical": 32 - 10, "horizontal": 32 - 10}
    assert "frame" not in {need.role for need in grown.missing}
    other = plan_kit(LIGHT, have=printed(first), frame=True, printer="mk4")
    assert {need.role for need in other.missing} == {"frame", "wedge"} and other.printer.name == "prusa-mk4"


def test_a_changed_frame_is_replaced_whole_and_the_rest_is_kept():
    plan = plan_kit(LIGHT.changed({"frame.strip": 24}), have=printed(plan_kit(LIGHT)))
    assert plan.missing == [need for need in plan.parts if need.role in ("frame", "wedge")]
    assert plan_kit(plan.design, have=printed(plan)).missing == []


@pytest.mark.parametrize("seed", range(12))
def test_a_drawn_board_gets_whole_modules_and_tiles_for_every_covering(seed):
    rng = random.Random(seed)
    plan = plan_kit(rng.choice([LIGHT, CLASSIC]), region=blob(rng, rng.randint(3, 16)), module=(3, 4))
    assert_modules_cover_each_corner_once(plan)
    assert all(
        len(list(components(m.cells))) == 1 and m.size[0] <= 3 and m.size[1] <= 4 for m in plan.modules
    )
    plain = by_name(plan.parts)
    for covering in list_coverings(plan.board):
        used = tile_set(covering)
        borrowed = 0 if used.monominoes else min(1, plain["domino-given"])
        assert used.monominoes <= plain["monomino"]
        assert used.vertical + used.horizontal <= plain["domino"] + borrowed


def test_a_drawn_rectangle_is_that_rectangle():
    assert plan_kit(LIGHT, region=("#####", "#...#", "#...#")) == plan_kit(LIGHT, 2, 3)


def test_a_released_light_kit_keeps_its_module_and_tiles_and_gets_a_whole_new_frame():
    old = load_manifest(RELEASED_LIGHT)
    plan = plan_kit(old.design, 8, 8, have=RELEASED_LIGHT)
    new = by_name(plan.missing)
    assert [module.name for module in plan.reused] == ["6x6"] and not new.keys() & {"tray-6x6", "lid-6x6"}
    for role in ("frame", "wedge", "clip"):
        assert (
            [need for need in plan.missing if need.role == role]
            == [n for n in plan.parts if n.role == role]
            != []
        )
    new_modules = [module.module for module in plan.modules if module not in plan.reused]
    bars = [
        at
        for module in new_modules
        for at in board_of(plan.design).in_module(module)
        if at.piece.role == "bar"
    ]
    assert sum(need.quantity for need in plan.missing if need.role == "bar") == len(bars)
    assert "hooks in place of bars" in " ".join(plan.guide.assembly())
    assert plan_kit(old.design, have=printed(plan)).missing == []


def test_a_released_light_kit_of_the_same_size_gets_only_the_frame_and_stays_closed():
    plan = plan_kit(load_manifest(RELEASED_LIGHT).design, have=RELEASED_LIGHT)
    assert {need.role for need in plan.missing} == {"frame", "wedge"} and not plan.reopened
    assert "hooks" not in " ".join(plan.guide.assembly())
