import json
import random

import pytest
from grid import oracle

from tatami_maker.errors import InputError
from tatami_maker.grid import Tile, rectangle, tiles
from tatami_maker.puzzles import ALL_GAMES, Play, Puzzle, check_attempt, generate, hint, solve
from tatami_maker.puzzles.noku import winning_moves

TOMOKU = Puzzle("tomoku", rectangle(2, 2), [(0, 2, 0), (0, 0, 2)], [(0, 1, 1), (0, 1, 1)])


def small(row, column):
    return Tile("monomino", row, column)


@pytest.mark.parametrize("game", [game.name for game in ALL_GAMES.values() if game.players == 1])
def test_random_play_is_faulty_exactly_when_the_independent_check_finds_a_fault(game):
    chance, puzzle, seen = random.Random(1), generate(game, "5x6", difficulty="easy"), set()
    play = Play(puzzle)
    for move in range(400):
        tile = Tile(
            chance.choice(["horizontal", "vertical", "monomino"]), chance.randrange(5), chance.randrange(6)
        )
        if move % 100 == 0:
            play.restart()
        elif chance.random() < 0.1:
            play.lift(tile.cells[0])
        elif not play.refusal(tile):
            play.lay(tile)
        assert (play.status == "faulty") == bool(check_attempt(puzzle, play.grid, complete=False))
        assert bool(play.raised()) == bool(oracle.four_meet(play.grid))
        seen.add(play.status)
    play.restart()
    play.lay(*set(tiles(solve(puzzle).solutions[0])) - set(tiles(puzzle.board)))
    assert play.status == "solved" and seen >= {"playing", "faulty"}
    assert all(clue["state"] == "met" for clue in json.loads(json.dumps(play.to_json()))["clues"])


def test_a_fourth_tile_stands_raised_until_a_neighbour_is_lifted():
    play = Play(Puzzle("oku", rectangle(2, 3)))
    for tile in (small(1, 1), small(0, 0), small(1, 0), small(0, 1)):
        play.lay(tile)
    assert play.raised() == [small(0, 1)] and [fault.points for fault in play.faults()] == [((0, 0),)]
    play.lift((1, 1))
    assert not play.raised() and play.status == "playing"


def test_undo_and_redo_restore_the_board_and_the_state_of_its_clues():
    play = Play(TOMOKU)
    start = play.to_json()
    play.lay(small(0, 0))
    play.lay(Tile("horizontal", 0, 0))
    assert play.grid == ("<>", "..") and play.undo() and play.grid == ("o.", "..")
    assert [one.clue for one in play.clues() if one.state == "over"] == [("row", 0, "monomino")]
    assert play.undo() and not play.undo() and play.to_json() == start | {"can_redo": True}
    assert play.redo(2) and play.grid == ("<>", "..") and not play.redo()
    play.undo()
    play.lay(small(1, 1))
    assert not play.redo()


def test_a_given_tile_stays_and_the_lazy_paver_has_no_small_tiles():
    with pytest.raises(InputError, match="row 1, column 1 is already covered"):
        Play(Puzzle("consultant", ("o.",))).lay(Tile("horizontal", 0, 0))
    with pytest.raises(InputError, match="no small tiles"):
        Play(Puzzle("lazy-paver", ("..",))).lay(small(0, 0))


def test_noku_takes_turns_refuses_a_fourth_tile_and_is_won_by_the_last_one():
    play = Play(Puzzle("noku", rectangle(2, 2)))
    for player, tile in zip((1, 2, 1), (small(0, 0), small(0, 1), small(1, 0)), strict=True):
        assert (play.player, play.winner) == (player, None)
        play.lay(tile)
    assert play.refusal(small(1, 1)) == "four tiles would meet" and (play.status, play.winner) == ("won", 1)
    assert play.undo() and play.status == "playing"


@pytest.mark.parametrize("rule", ["plain", "completable"])
def test_a_noku_hint_says_who_is_winning_and_lists_the_moves_that_win_by_brute_force(rule):
    for board in (rectangle(2, 3), rectangle(3, 3), ("o...", "....", "...."), ("<>..", "...."), ("o.", "..")):
        wins = [after for after in oracle.moves(board, rule) if not oracle.mover_wins(after, rule)]
        expected = {tile for after in wins for tile in tiles(after)} - set(tiles(board))
        (step,) = hint(Puzzle("noku", board, rule=rule))
        assert set(winning_moves(board, rule)) == set(step.winning) == expected
        assert ("is winning" if wins else "is losing") in step.sentence


def test_with_four_tiles_meeting_a_hint_lifts_one_that_is_wrong_by_brute_force():
    chance, tried = random.Random(8), 0
    while tried < 60:
        board = oracle.random_board(chance, given=1, gaps=0.05)
        every, grid = oracle.coverings(board), board
        while not oracle.four_meet(grid) and "." in "".join(grid):
            squares = [(r, c) for r, line in enumerate(grid) for c, at in enumerate(line) if at == "."]
            grid = oracle.lay(grid, chance.choice(list(oracle.SHAPES)), *chance.choice(squares)) or grid
        if every and oracle.four_meet(grid):
            tried += 1
            (step,) = hint(Puzzle("consultant", board), grid)
            there = {tile for tile in tiles(grid) if set(tile.cells) & set(step.clash.squares)}
            in_none = there - {tile for covering in every for tile in tiles(covering)}
            assert step.lifted[0] in (in_none or there) and step.lifted[0] not in tiles(board)
