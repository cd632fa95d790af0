"""A new part and a new board, declared here and nowhere else, reach everything that a kit has."""

import json
from contextlib import nullcontext
from dataclasses import dataclass

import pytest
import shapely
import trimesh

from tatami_maker import mechanism, solids
from tatami_maker.boards.base import Board, board_of
from tatami_maker.boards.classic.board import ClassicBoard
from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.guide import Guide
from tatami_maker.boards.module import intersections
from tatami_maker.boards.mounts import PegHoles
from tatami_maker.boards.part import ModulePart, Need, Part, Piece, Placed
from tatami_maker.boards.registry import BOARDS, board_class
from tatami_maker.boards.tile import Tiles
from tatami_maker.design import load_design
from tatami_maker.kit import build, plan_kit, preview_kit, verdict_cache
from tatami_maker.support import workers


def slab(area, bottom, top):
    return solids.prism(area, (bottom, 0), (top, 0))


class Flag(Part):
    """A post beside each row."""

    kinds = (("flag", ""),)

    def footprint(self, piece):
        return 6, 6

    def orientation(self, piece):
        return "upright"

    def needs(self, game):
        places = [Placed(Piece("flag"), -60, -row * self.design.pitch) for row in range(len(game.squares))]
        return [Need(Piece("flag"), "flags", len(places), tuple(places))]

    def solid(self, piece):
        return slab(shapely.box(0, 0, 6, 6), 0, 20)


@dataclass(frozen=True, kw_only=True)
class ToyDesign(ClassicDesign):
    shape = "toy"


class ToyTray(ModulePart):
    kinds = (("tray", ""),)

    def heights(self):
        return -self.design.board_height, -self.design.floor_depth

    def build(self, module):
        cells = shapely.MultiPoint(intersections(self.design, module))
        return slab(
            cells.envelope.buffer(self.design.pitch / 2 - 0.1, cap_style="square", join_style="mitre"),
            *self.heights(),
        )


class ToyLid(ToyTray):
    kinds = (("lid", ""),)

    def heights(self):
        return -self.design.lid.thickness, 0


class ToyTiles(Tiles):
    def solid(self, piece):
        return slab(shapely.box(0, 0, *self.footprint(piece)), 0, self.design.tile.thickness)

    def body_volume(self, squares):
        return squares * self.design.pitch**2 * self.design.tile.thickness

    def holds(self, squares):
        return [((0, 0),)]


class ToyGuide(Guide):
    def assembly(self):
        return ["Plant a flag beside each row."]


class ToyBoard(Board):
    """It borrows a mechanism and a coupon, and has its own parts and words."""

    design_type = ToyDesign
    mechanism_type = ClassicBoard.mechanism_type
    coupon_type = ClassicBoard.coupon_type
    guide_type = ToyGuide
    part_types = (ToyTray, ToyLid, ToyTiles, Flag)

    def conflicts(self):
        return self.mechanism.conflicts()

    def sheet_mount(self):
        return PegHoles(self.design.peg_offset, self.design.peg_hole)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Another process would not know the toys. The mechanism is not theirs, so only its clearances are checked."""

    def no_process(**_):
        raise OSError

    def static(design, printer):
        return nullcontext(lambda progress: mechanism.check(design, printer, trials=0))

    monkeypatch.setattr(workers, "Worker", no_process)
    monkeypatch.setattr(verdict_cache, "check_aside", static)
    board_of.cache_clear()
    yield
    board_of.cache_clear()


def assert_has_flags(design, tatami, folder):
    """Build a kit of two rows, and look for its two flags everywhere."""
    result = tatami("kit", design, "--board", "2x2", "-o", folder, "--json")
    assert result.exit_code == 0, result.stderr
    manifest = json.loads(result.stdout)
    (entry,) = (part for part in manifest["parts"] if part["role"] == "flag")
    assert (entry["quantity"], entry["size"]) == (2, [6, 6, 20])
    assert [plate["parts"] for plate in manifest["plates"] if plate["colour"] == "flags"] == [{"flag": 2}]
    guide = (folder / "guide.html").read_text(encoding="utf-8")
    assert "2 × flag" in guide and "for the flags" in guide

    plan = plan_kit(load_design(design), 3, 2, have=folder)
    assert [need.quantity for need in plan.missing if need.role == "flag"] == [1]
    places = [copy.matrix[:2, 3].tolist() for copy in preview_kit(plan).game if copy.role == "flag"]
    assert places == [[-60, -row * plan.design.pitch] for row in range(3)]

    assert tatami("part", "flag", "--kit", folder, "-o", folder / "flag.stl").exit_code == 0
    assert trimesh.load(folder / "flag.stl").volume == pytest.approx(6 * 6 * 20)
    return manifest, guide


@pytest.mark.parametrize("name", BOARDS)
def test_a_part_that_a_board_lists_reaches_its_kit(name, tatami, tmp_path, monkeypatch):
    board = board_class(name)
    monkeypatch.setattr(board, "part_types", (*board.part_types, Flag))
    monkeypatch.setattr(build, "_deck", lambda plan, progress: ({}, b""))
    assert_has_flags(name, tatami, tmp_path)


def test_a_board_that_the_registry_lists_gets_a_whole_kit(tatami, tmp_path, monkeypatch):
    preset = tmp_path / "toy.toml"
    preset.write_text(
        ClassicBoard.preset_file().read_text(encoding="utf-8").replace('"classic"', '"toy"'), "utf-8"
    )
    monkeypatch.setattr(ToyBoard, "preset_file", lambda: preset)
    monkeypatch.setitem(BOARDS, "toy", f"{__name__}:ToyBoard")
    manifest, guide = assert_has_flags(preset, tatami, tmp_path / "kit")
    assert manifest["design"]["shape"] == "toy" and "Plant a flag" in guide
    assert {part["role"] for part in manifest["parts"]} == {"tray", "lid", "monomino", "domino", "flag"}
    assert manifest["coupon"] and "overlays/cards.pdf" in manifest["overlays"]
