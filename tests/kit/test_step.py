"""The game as a CadQuery assembly, read back from its STEP file."""

import runpy
from collections import Counter
from itertools import combinations
from pathlib import Path

import cadquery
import pytest

from tatami_maker import cad, mechanism
from tatami_maker.boards.registry import BOARDS
from tatami_maker.design import load_design
from tatami_maker.kit import build_kit, plan_kit


@pytest.mark.parametrize("board", BOARDS)
def test_the_step_file_has_each_part_named_coloured_and_in_its_own_place(board, tmp_path, quick_deck):
    plan = plan_kit(load_design(board), 2, 2)
    kit = build_kit(plan, step=True, verdict=mechanism.check(plan.design, trials=0))
    (tmp_path / "game.step").write_bytes(kit.files["assembly.step"])
    copies = cadquery.Assembly.importStep(str(tmp_path / "game.step")).children
    names = Counter(copy.name.rpartition("_")[0] for copy in copies)
    assert (names["tray-3x3"], names["lid-3x3"], names["ball"]) == (1, 1, kit.manifest.balls)
    assert names["monomino"] + 2 * names["domino"] == 4
    assert len({copy.color.toTuple() for copy in copies}) >= 3
    middles = [copy.obj.moved(copy.loc).BoundingBox().center for copy in copies]
    frames = [at for copy, at in zip(copies, middles, strict=True) if copy.name.startswith("frame")]
    inside = [at for copy, at in zip(copies, middles, strict=True) if not copy.name.startswith("frame")]
    assert min((one - other).Length for one, other in combinations(inside, 2)) > 1
    for at in frames:  # It is one piece, round the middle of the board.
        assert (at.x, at.y) == pytest.approx((plan.design.pitch, -plan.design.pitch), abs=0.01)
    tray = next(at for copy, at in zip(copies, middles, strict=True) if copy.name.startswith("tray"))
    assert (tray.x, tray.y) == pytest.approx((plan.design.pitch, -plan.design.pitch), abs=0.01)


def test_the_script_in_models_shows_the_game_and_a_remixed_part():
    shown = {}
    script = Path(__file__).parents[2] / "models/show_game.py"
    runpy.run_path(str(script), {"show_object": lambda thing, name: shown.update({name: thing})})
    assert "tray-6x6_1" in shown["game"].objects
    assert 0 < cad.monomino(load_design()).Volume() - shown["charm"].val().Volume() < 40
