"""Tomoku with blanks, given tiles and hidden clues, against brute force."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from grid import oracle

from tatami_maker.errors import InputError
from tatami_maker.grid import images, list_coverings, place, rectangle, region, tiles
from tatami_maker.language import speaking
from tatami_maker.puzzles import (
    DIFFICULTIES,
    Coverings,
    Play,
    Puzzle,
    check_attempt,
    explain,
    generate,
    generate_batch,
    grade,
    hint,
    parse_puzzle,
    puzzle_to_toml,
    remake,
    solve,
    tomoku_of,
)
from tatami_maker.puzzles.puzzle import turned_copies
from tatami_maker.support.notices import listening

SETTLED_BY_BRUTE_FORCE = {
    "o^^o^/^vvov/v^#<>/ov^o^/<>v#v": """
        board = [".....", ".....", "..#..", ".....", "...#."]
        rows = [[0, 2], [0, 1], [1, 0], [0, 2], [1, 0]]
        columns = [[1, 2], [2, 0], [2, 0], [0, 3], [2, 0]]""",
    "^o^o#/v^v^^/^v^vv/v^v<>/ov<>o": """
        board = [".o..#", ".....", ".....", ".....", "....."]
        rows = ["?", [0, 0], [0, 0], [1, 0], "?"]
        columns = [[2, 1], "?", [2, 0], "?", [1, 1]]""",
    "<>^<>/^ov^o/v<>v^/<><>v/o<><>": """
        rows = [[2, 0], [0, 2], "?", "?", "?"]
        columns = ["?", [0, 1], "?", "?", "?"]""",
}


def tomoku(text):
    return parse_puzzle('game = "tomoku"\n' + text)


def brute_force(puzzle):
    def matches(grid):
        found = [clue for clues in oracle.clues(grid) for clue in clues]
        return all(clue in (None, has) for clue, has in zip(puzzle.rows + puzzle.columns, found, strict=True))

    return set(filter(matches, oracle.coverings(puzzle.board)))


def random_puzzles(count):
    """Each line takes its clue from one of two coverings, or has none, so many are ambiguous or impossible."""
    chance = random.Random(5)
    while count:
        board = oracle.random_board(chance, given=2, gaps=0.1)
        if every := oracle.coverings(board):
            one, other = (oracle.clues(chance.choice(every)) for _ in range(2))
            hidden, foreign = chance.choice([0, 0.2, 0.6]), chance.choice([0, 0, 0.3])
            clues = [
                [
                    None if chance.random() < hidden else pair[chance.random() < foreign]
                    for pair in zip(*axis, strict=True)
                ]
                for axis in zip(one, other, strict=True)
            ]
            yield Puzzle("tomoku", board, *clues)
            count -= 1


@pytest.mark.parametrize("answer", SETTLED_BY_BRUTE_FORCE)
def test_a_file_with_blanks_given_tiles_or_hidden_clues_has_its_known_answer(answer):
    puzzle = tomoku(SETTLED_BY_BRUTE_FORCE[answer])
    assert solve(puzzle).solutions == (tuple(answer.split("/")),)
    assert parse_puzzle(puzzle_to_toml(puzzle)) == puzzle
    for language in ("es", "fr", "de"):
        with speaking(language):
            assert not any("The " in step.sentence or "Only " in step.sentence for step in explain(puzzle))


def test_solving_counting_checking_and_explaining_agree_with_brute_force():
    seen = Counter()
    for puzzle in random_puzzles(500):
        every, steps = brute_force(puzzle), explain(puzzle)
        seen[min(len(every), 2)] += 1
        assert set(Coverings(puzzle)) == every and len(solve(puzzle).solutions) == min(len(every), 2)
        assert {grid for grid in oracle.coverings(puzzle.board) if not check_attempt(puzzle, grid)} == every
        assert (grade(puzzle) is None) == (len(every) > 1)
        if steps:
            assert steps[-1].grid in every if every else steps[-1].clash
        shown = {(clue.line, clue.at) for clue, _number in puzzle.clues}
        assert all((clue.line, clue.at) in shown for step in steps for clue in step.clues)
    assert min(seen[0], seen[1], seen[2]) > 20


@pytest.mark.parametrize(("blanks", "regions", "known"), [(0, 1, 22), (1, 6, 1591)])
def test_5x5_has_the_known_number_of_tomoku(blanks, regions, known):
    """With one solution and at most five monominoes, turns and mirrors counted once, by exhaustive search."""
    boards = {
        min(images(tuple("".join(".#"[5 * row + at in gaps] for at in range(5)) for row in range(5))))
        for gaps in combinations(range(25), blanks)
    }
    unique = {
        min(images(grid))
        for board in boards
        for grid in list_coverings(board)
        if "".join(grid).count("o") <= 5
        and solve(Puzzle("tomoku", board, *oracle.clues(grid))).status == "unique"
    }
    assert (len(boards), len(unique)) == (regions, known)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_generated_tomoku_has_what_was_asked_for_and_one_solution(difficulty):
    for puzzle in generate_batch("tomoku", "5x5", 2, difficulty=difficulty, blanks=1, given=1, hide=6):
        assert "".join(puzzle.board).count("#") == 1 and len(tiles(puzzle.board)) == 1
        assert (puzzle.rows + puzzle.columns).count(None) == 6 and len(brute_force(puzzle)) == 1
        assert remake(puzzle.id) == puzzle == parse_puzzle(puzzle_to_toml(puzzle))
        assert {grade(copy) for copy in [puzzle, *turned_copies(puzzle)]} == {difficulty}


def test_a_drawn_region_can_give_every_tomoku_that_it_has():
    board = ("#...", "....", "....", "...#")
    clues = Counter(map(oracle.clues, oracle.coverings(board)))
    unique = {min(images(grid)) for grid in oracle.coverings(board) if clues[oracle.clues(grid)] == 1}
    batch = generate_batch("tomoku", board, 999, allow_fewer=True)
    assert {min(images(solve(puzzle).solutions[0])) for puzzle in batch} == unique


def test_an_own_tomoku_keeps_its_blanks_given_tiles_and_hidden_clues_in_its_id():
    chance = random.Random(2)
    for answer in SETTLED_BY_BRUTE_FORCE:
        covering = tuple(answer.split("/"))
        given = chance.sample(tiles(covering), 2)
        with listening(lambda notice: None):
            puzzle = tomoku_of(covering, given=given, hidden=[("row", 4), ("column", 0)])
        assert puzzle.board == place(region(covering), given) and puzzle.rows[4] is puzzle.columns[0] is None
        assert remake(puzzle.id) == puzzle
        chosen = generate("tomoku", covering, given=1, hide=3)
        assert brute_force(chosen) == {covering} and remake(chosen.id) == chosen


def test_hints_finish_a_game_and_a_hidden_clue_is_never_broken():
    play = Play(generate("tomoku", "6x6", difficulty="medium", blanks=2, given=1, hide=5))
    while play.status == "playing":
        play.lay(*play.hint()[-1].tiles)
    assert play.status == "solved" and len(play.clues()) == 3 * (12 - 5) and not hint(play.puzzle, play.grid)


def test_the_tiles_are_known_only_if_every_row_or_every_column_is_shown():
    puzzle = Puzzle("tomoku", rectangle(2, 3), *oracle.clues(("<>^", "<>v")))
    assert replace(puzzle, rows=(None, None)).exact_tiles == (0, 1, 2)
    assert replace(puzzle, rows=(None, None), columns=(None, *puzzle.columns[1:])).exact_tiles is None


@pytest.mark.parametrize(
    ("board", "rows", "columns", "words"),
    [
        ('[".#.", "..."]', '[[1, 0], "?"]', '["?", "?", "?"]', "row 1"),  # The blank splits the row.
        ('[".#.", "..."]', '["?", "?"]', '["?", [1, 0], "?"]', "column 2"),
        (
            '[".#.", "..."]',
            '["?", [0, 0]]',
            '["?", "?", "?"]',
            "row 2",
        ),  # No upright domino fits in column 2.
        ('["o..", "..."]', '["?", "?"]', '[[1, 0], "?", "?"]', "column 1"),
        ('["...", "..."]', '["?"]', '["?", "?", "?"]', "the board is 2x3"),
        ('["...", "..."]', '["?", ["?", 1]]', '["?", "?", "?"]', "row 2"),
    ],
)
def test_a_clue_that_cannot_fit_is_refused_with_its_line(board, rows, columns, words):
    with pytest.raises(InputError, match=words):
        tomoku(f"board = {board}\nrows = {rows}\ncolumns = {columns}")
