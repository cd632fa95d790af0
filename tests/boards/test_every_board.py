"""What holds for every board in the registry."""

import numpy as np
import pytest
from printed import read

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Game
from tatami_maker.boards.registry import BOARDS
from tatami_maker.design import design_to_toml, load_design, parse_design

GAME = Game(("...",) * 2, ((2, 3),), (Module.rectangle(3, 2),) * 2, frame=True, box=True, room=(170, 170))


@pytest.fixture(params=BOARDS)
def board(request):
    return board_of(load_design(request.param))


def test_its_preset_is_saved_and_read_whole_and_every_value_can_be_reached(board):
    assert parse_design(design_to_toml(board.design)) == board.design
    assert None not in board.design.settings().values()
    for name, member in vars(type(board.design)).items():
        assert not isinstance(member, property) or getattr(board.design, name) is not None


def test_its_preset_has_no_conflict_and_no_weakness(board):
    assert list(board.conflicts()) == board.weaknesses() == []


def test_every_piece_is_one_solid_that_lies_flat_within_its_footprint(board):
    for need in board.needs(GAME):
        part = board.part(need.piece)
        solid = read(part.printable(need.piece))
        size = np.ptp(np.reshape(solid.bounding_box(), (2, 3)), axis=0)[:2]
        assert sorted(size) == pytest.approx(sorted(part.footprint(need.piece)), abs=0.05), need.piece.name
        assert solid.slice(0.1).area() > 0.2 * solid.volume() / solid.bounding_box()[5], need.piece.name


def test_each_module_has_a_tray_and_a_lid_and_there_are_tiles_to_cover_the_board(board):
    count = {role: 0 for role, _ in board.kinds}
    for need in board.needs(GAME):
        count[need.piece.role] += need.quantity
    assert count["tray"] == count["lid"] == 2 and count["domino"] >= 3 and count["monomino"] >= 4
