"""The player's JavaScript against the library, on seeded random play."""

import json
import random
from dataclasses import replace

import pytest

from tatami_maker.grid.board import KINDS, Tile, rectangle, tiles
from tatami_maker.player.data import puzzle_data
from tatami_maker.puzzles import Puzzle, check_attempt, generate, noku, solve, starter_puzzles
from tatami_maker.puzzles.play import Play

REPLAY = """async ([puzzle, moves]) => {
  const { Play } = await import("/player/rules.js");
  let play = new Play(puzzle);
  return moves.map(([verb, tile]) => {
    const refused = verb === "lay" && play.refusal(tile) !== null;
    if (verb === "undo" || verb === "redo") play[verb]();
    else if (verb === "reload") play = new Play(puzzle, JSON.parse(JSON.stringify(play.progress)));
    else if (verb === "clear") play.make([verb]);
    else if (!refused) play.make([verb, tile]);
    const { grid, raised, crowded, clues, finished } = play.status();
    return {
      refused, grid, finished, laid: play.laid, raised: raised.map(String).sort(), crowded: crowded.length,
      clues: clues.map((clue) => [clue.has, clue.state]), turn: puzzle.twoPlayers ? play.turn : 1,
    };
  });
}"""

SEARCH = """async ([name, cases]) => {
  const search = (await import("/player/search.js"))[name];
  return cases.map(([puzzle, grid]) => {
    const found = search(puzzle, grid);
    return found === undefined ? "gave up" : found;
  });
}"""

STARTERS = starter_puzzles()
PUZZLES = {
    name: STARTERS[name]
    for name in (
        "oku-4x4",
        "oku-6x6-easy",
        "tomoku-4x4-easy",
        "lazy-paver-6x6-easy",
        "consultant-6x6-easy",
        "noku-4x4",
    )
} | {
    "tomoku with a blank, a given tile and hidden clues": generate(
        "tomoku", "5x5", blanks=1, given=1, hide=3
    ),
    "noku with a hole": Puzzle("noku", ("....", ".#..", "...o")),
    "completable noku": Puzzle("noku", rectangle(4, 4), rule="completable"),
}


@pytest.fixture
def script(page, studio):
    page.goto(studio.link("/play/tutorial"))
    return lambda source, *arguments: page.evaluate(source, json.loads(json.dumps(arguments)))


def any_tile(puzzle, dice, margin=0):
    return Tile(dice.choice(KINDS), *(dice.randrange(-margin, side + margin) for side in puzzle.size))


def random_moves(play, dice):
    """Careless play, and then a solution laid over it. The moves are made by the caller."""
    solo = play.puzzle.kind.players == 1
    for _ in range(250):
        verb = dice.choices(["lay", "lift", "undo", "redo", "reload", "clear"], [40, 3 * solo, 5, 4, 1, 0.5])[
            0
        ]
        if verb == "lay":
            tile = any_tile(play.puzzle, dice, margin=dice.random() < 0.2)
            if play.laid[-1:] != (tile,):
                yield verb, tile
        elif verb in ("lift", "clear"):
            if play.laid:
                yield verb, dice.choice(play.laid)
        else:
            yield verb, None
    if solo:
        yield from (("lay", tile) for tile in tiles(solve(play.puzzle).solutions[0]))


def after(play, verb, tile):
    refused = verb == "lay" and play.refusal(tile) is not None
    if verb == "lay" and not refused:
        play.lay(tile)
    elif verb == "lift":
        play.lift(tile.cells[-1])
    elif verb in ("undo", "redo", "clear"):
        {"undo": play.undo, "redo": play.redo, "clear": play.restart}[verb]()
    return {
        "refused": refused,
        "grid": list(play.grid),
        "finished": play.status in ("solved", "won"),
        "laid": [list(tile) for tile in play.laid],
        "raised": sorted(",".join(map(str, tile)) for tile in play.raised()),
        "crowded": sum(fault.kind == "four tiles" for fault in play.faults()),
        "clues": [[one.laid, one.state] for one in play.clues() if one.clue.is_shown],
        "turn": play.player,
    }


def test_the_players_rules_are_the_librarys(script):
    for name, puzzle in PUZZLES.items():
        play, moves, expected = Play(puzzle), [], []
        for move in random_moves(play, random.Random(name)):
            moves.append(move)
            expected.append(after(play, *move))
        found = script(REPLAY, puzzle_data(puzzle, True), moves)
        for number, (state, wanted) in enumerate(zip(found, expected, strict=True)):
            assert state == wanted, (name, number, moves[number])
        assert any(state["finished"] for state in expected), name
        assert any(state["refused"] for state in expected), name
        assert any(state["raised"] for state in expected) == (puzzle.kind.players == 1), name


def position(puzzle, dice, count):
    play = Play(puzzle)
    for _ in range(200):
        tile = any_tile(puzzle, dice)
        if len(play.laid) < count and not play.refusal(tile):
            play.lay(tile)
            if play.faults():
                play.undo()
    return play.grid


def test_the_pages_search_finishes_just_the_boards_that_the_solver_can(script):
    dice = random.Random(1)
    solo = [puzzle for puzzle in PUZZLES.values() if puzzle.kind.players == 1]
    cases = [(puzzle, position(puzzle, dice, count % 4)) for puzzle in solo for count in range(16)]
    found = script(SEARCH, "completion", [(puzzle_data(puzzle, True), grid) for puzzle, grid in cases])
    for (puzzle, grid), covering in zip(cases, found, strict=True):
        so_far = replace(puzzle, board=grid)
        assert (covering is None) == (solve(so_far).status == "none"), grid
        assert covering is None or check_attempt(so_far, tuple(covering)) is None
    assert 10 < found.count(None) < len(found) - 10


def test_the_pages_noku_wins_whenever_the_library_can(script):
    dice = random.Random(2)
    games = [puzzle for puzzle in PUZZLES.values() if puzzle.kind.players == 2]
    cases = [(puzzle, position(puzzle, dice, 3 + count % 3)) for puzzle in games for count in range(12)]
    found = script(SEARCH, "winningMove", [(puzzle_data(puzzle, True), grid) for puzzle, grid in cases])
    for (puzzle, grid), move in zip(cases, found, strict=True):
        assert (move is None) == (noku.analyse(grid, puzzle.rule).winner == 2), grid
        if move:
            play = Play(replace(puzzle, board=grid))
            play.lay(Tile(*move))
            assert noku.analyse(play.grid, puzzle.rule).winner == 2
    assert 0 < found.count(None) < len(found)
