import random
from dataclasses import replace
from functools import cache

import pytest
from grid import oracle

from tatami_maker.grid import Tile, features, first_fault, images, place, rectangle, region, tiles
from tatami_maker.puzzles import (
    DIFFICULTIES,
    Play,
    Puzzle,
    check_attempt,
    explain,
    find_puzzle,
    generate,
    generate_batch,
    grade,
    hint,
    line_of_reasoning,
    solve,
)  # fmt: skip
from tatami_maker.puzzles.ideas import IDEAS

KINDS = [
    ("tomoku", False),
    ("lazy-paver", False),
    ("lazy-paver", True),
    ("consultant", False),
    ("consultant", True),
]
DEDUCTIONS = dict.fromkeys(["forced tile", "ray", "line count", "tile count", "clash"], "easy")
DEDUCTIONS |= {"short look-ahead": "medium", "long look-ahead": "hard", "choice": None, "search": None}


def hardest(steps):
    return max((DEDUCTIONS[step.deduction] for step in steps), key=[*DIFFICULTIES, None].index)


@cache
def explained(game, unsolvable, difficulty):
    batch = generate_batch(game, "7x9", 3, difficulty=difficulty, unsolvable=unsolvable)
    return [(puzzle, explain(puzzle)) for puzzle in batch]


def every_explained():
    return [pair for kind in KINDS for difficulty in DIFFICULTIES for pair in explained(*kind, difficulty)]


def solutions_with(puzzle, grid):
    return () if first_fault(grid, complete=False) else solve(replace(puzzle, board=grid)).solutions


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(("game", "unsolvable"), KINDS)
def test_the_hardest_step_is_the_grade(game, unsolvable, difficulty):
    for puzzle, steps in explained(game, unsolvable, difficulty):
        assert hardest(steps) == difficulty and len(steps) > 1
        if unsolvable:
            assert steps[-1].clash and len(tiles(steps[-1].grid)) > len(tiles(puzzle.board))
        else:
            assert check_attempt(puzzle, steps[-1].grid) is None


def test_no_deduction_loses_a_solution_and_every_failed_trial_is_a_dead_end():
    chance, seen = random.Random(7), set()
    for _ in range(250):
        board = oracle.random_board(chance, given=3, gaps=0.08)
        every, steps = oracle.coverings(board), explain(Puzzle("consultant", board))
        for step in steps:
            seen.add(step.deduction)
            if step.deduction == "choice":
                assert oracle.coverings(step.grid)
                break
            assert not every or sorted(oracle.coverings(step.grid)) == sorted(every)
            assert not any(trial.tile in tiles(covering) for trial in step.trials for covering in every)
        if steps:
            assert steps[-1].grid in every if every else steps[-1].deduction == "clash"
    assert seen >= {"ray", "forced tile", "short look-ahead", "choice", "clash"}


def ways_left(puzzle, grid, step, marks):
    """The tiles that could meet a step's square or point, using only the board, its cited clues and the marks."""
    kinds = {"horizontal": "<", "vertical": "^", "monomino": "o"}
    if not puzzle.kind.has_monominoes:
        del kinds["monomino"]
    open_squares = {(r, c) for r, line in enumerate(grid) for c, at in enumerate(line) if at == "."}
    fitting = [
        tile for kind in kinds for at in open_squares if set((tile := Tile(kind, *at)).cells) <= open_squares
    ]
    if step.squares:
        ways = [tile for tile in fitting if step.squares[0] in tile.cells]
    else:
        block = {(step.points[0][0] + down, step.points[0][1] + over) for down in (0, 1) for over in (0, 1)}
        ways = [tile for tile in fitting if len(block & set(tile.cells)) == 2]

    def breaks_a_cited_clue(tile):
        rows, columns = oracle.clues(place(grid, [tile]))
        has, wants = {"row": rows, "column": columns}, {"row": puzzle.rows, "column": puzzle.columns}
        field = ("vertical", "horizontal", "monomino").index
        return any(has[line][at][field(kind)] > wants[line][at][field(kind)] for line, at, kind in step.clues)

    return {tile for tile in ways if tile not in marks and not breaks_a_cited_clue(tile)}


def test_the_reason_that_a_step_gives_is_enough_on_the_board_that_it_shows():
    checked = 0
    for puzzle, steps in every_explained():
        marks = set()
        lines = [(puzzle.board, steps)]
        for before, step in zip([puzzle.board, *(step.grid for step in steps)], steps, strict=False):
            lines += [(place(before, [trial.tile]), trial.forced) for trial in step.trials]
            marks |= set(step.ruled_out)
        for grid, line in lines:
            for step in line:
                if (step.squares or step.points) and step.tiles and "share" not in step.sentence:
                    tried = {trial.tile for trial in step.trials}
                    assert ways_left(puzzle, grid, step, marks) - tried <= {step.tiles[0]}, step.sentence
                    checked += 1
                assert step.grid == place(grid, step.tiles)
                grid = step.grid
    assert checked > 500


def test_every_trial_is_wrong_and_its_clash_is_where_it_says():
    for puzzle, steps in every_explained():
        for before, step in zip([puzzle.board, *(step.grid for step in steps)], steps, strict=False):
            assert step.idea in IDEAS and IDEAS[step.idea].grade
            for trial in step.trials:
                assert not solutions_with(puzzle, place(before, [trial.tile]))
                assert trial.grid == place(before, [trial.tile, *trial.tiles])
                assert trial.clash.squares or trial.clash.points or trial.clash.clues
                assert trial.sentence in step.sentence and set(trial.clash.clues) <= set(step.clues)


def test_a_named_ray_or_feature_is_one_of_the_solution():
    named = set()
    for puzzle, steps in every_explained():
        for solution in solve(puzzle).solutions:
            found = features(solution)
            for step in steps:
                if step.feature:
                    assert (step.idea, set(step.feature)) in [(one.kind, set(one.tiles)) for one in found]
                for ray in step.rays:
                    assert any(ray == whole[-len(ray) :] for one in found for whole in one.rays)
                    named.add(step.idea)
    assert named >= {"ray", "loner", "bidimer"}


def test_every_5x5_tomoku_is_explained_to_a_solution_or_a_clash():
    every = oracle.coverings(rectangle(5, 5))
    by_clues = {}
    for grid in every:
        by_clues.setdefault(oracle.clues(grid), []).append(grid)
    for one, other in zip(every[::2], every[3::2], strict=False):
        for clues in (oracle.clues(one), (oracle.clues(one)[0], oracle.clues(other)[1])):
            last = explain(Puzzle("tomoku", rectangle(5, 5), *clues))[-1]
            assert last.grid in by_clues[clues] if clues in by_clues else last.deduction == "clash"


def test_clues_that_no_dominoes_could_share_are_a_clash_with_the_sum_shown():
    puzzle = Puzzle("tomoku", rectangle(3, 2), [(2, 0, 0), (1, 0, 1), (1, 0, 1)], [(2, 0, 1), (2, 0, 1)])
    assert solve(puzzle).status == "none" and explain(puzzle)[-1].clash.clues


def test_a_grade_is_the_same_in_every_orientation():
    for puzzle in generate_batch("tomoku", "6x8", 9):
        for image in images(solve(puzzle).solutions[0]):
            assert grade(Puzzle("tomoku", region(image), *oracle.clues(image))) == puzzle.difficulty


def test_a_puzzle_with_two_solutions_has_no_grade():
    assert grade(Puzzle("tomoku", rectangle(3, 3), *oracle.clues(("<>^", "^ov", "v<>")))) is None


def test_a_clash_is_told_without_the_tiles_that_play_no_part():
    last = explain(Puzzle("lazy-paver", ("..#...", "######")))[-1]
    assert last.deduction == "clash" and last.grid[0].startswith("..#")


def test_the_measure_counts_what_the_explanation_shows():
    for puzzle, steps in every_explained():
        line = line_of_reasoning(puzzle)
        assert (line.steps, line.trials) == (len(steps), sum(len(step.trials) for step in steps))


def test_following_hints_solves_a_puzzle_one_idea_at_a_time():
    puzzle = generate("tomoku", "6x6", difficulty="hard", look_aheads=2)
    grid, followed = puzzle.board, []
    while steps := hint(puzzle, grid):
        followed += steps
        grid = steps[-1].grid
    assert followed == explain(puzzle) and oracle.clues(grid) == (puzzle.rows, puzzle.columns)


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_with_two_look_aheads_at_most_no_correct_board_gets_a_longer_hint(difficulty):
    chance = random.Random(3)
    for puzzle in generate_batch("tomoku", "8x8", 4, difficulty=difficulty, look_aheads=2):
        right = tiles(solve(puzzle).solutions[0])
        for count in (0, 1, 1, 2, 2, 3, 5):
            (step,) = hint(puzzle, place(puzzle.board, chance.sample(right, count)))
            assert len(step.trials) <= 2 and set(step.tiles) <= set(right)


def test_a_hint_names_the_tile_to_take_back():
    puzzle = generate("consultant", "6x6", difficulty="medium")
    right = next(tile for tile in tiles(solve(puzzle).solutions[0]) if tile not in tiles(puzzle.board))
    attempt = next(
        grid for grid in reversed(oracle.moves(place(puzzle.board, [right]))) if not oracle.coverings(grid)
    )
    (wrong,) = set(tiles(attempt)) - {right, *tiles(puzzle.board)}
    (step,) = hint(puzzle, attempt)
    assert step.deduction == "mistake" and step.lifted == (wrong,)


def test_hints_lead_from_any_board_to_a_solution_or_to_the_clash():
    chance = random.Random(5)
    for puzzle, _ in every_explained()[::3]:
        play = Play(puzzle)
        for _ in range(6):
            kind = chance.choice(["horizontal", "vertical", "monomino"])
            tile = Tile(kind, chance.randrange(7), chance.randrange(9))
            if not play.refusal(tile):
                play.lay(tile)
        for _ in range(100):
            steps = play.hint()
            if not steps or steps[-1].deduction == "clash":
                break
            for tile in steps[-1].lifted:
                play.lift(tile.cells[0])
            play.lay(*steps[-1].tiles)
        assert steps[-1].deduction == "clash" if puzzle.unsolvable else play.status == "solved"


def test_the_hard_starter_driveway_takes_few_steps():
    assert line_of_reasoning(find_puzzle("lazy-paver-8x8-hard")).steps <= 16
