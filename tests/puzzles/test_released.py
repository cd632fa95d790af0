"""`released/files.json` has ids of every game, grade and option, each with the file that release 0.1 wrote for it."""

import json
import tomllib
from pathlib import Path

import pytest

from tatami_maker.puzzles import parse_puzzle, puzzle_to_toml, remake
from tatami_maker.support.notices import listening

FILES = json.loads((Path(__file__).parent / "released" / "files.json").read_text())


@pytest.mark.parametrize("puzzle_id", FILES)
def test_a_released_id_gives_its_released_file_and_that_file_opens_unchanged(puzzle_id):
    notices = []
    with listening(notices.append):
        opened = parse_puzzle(FILES[puzzle_id])
    assert puzzle_to_toml(remake(puzzle_id)) == FILES[puzzle_id]
    assert tomllib.loads(puzzle_to_toml(opened)) == tomllib.loads(FILES[puzzle_id]) and not notices
