"""Help for a player who is part of the way through. A hint is one idea."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid, Tile, place, tiles
from tatami_maker.grid.propagation import settle
from tatami_maker.language import _
from tatami_maker.puzzles import words
from tatami_maker.puzzles.attempts import shape_fault
from tatami_maker.puzzles.explaining import deduced_steps
from tatami_maker.puzzles.faults import faults
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.impossible import counting_argument
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.hint_text import tell, trial, with_trials
from tatami_maker.puzzles.reasoning.position import Setting
from tatami_maker.puzzles.reasoning.walk import Walk
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

MOST_OPEN_SQUARES = 100 * 100
"""A hint solves the puzzle first, which past this can take many seconds."""


def _own_tiles(puzzle: Puzzle, attempt: Grid) -> list[Tile]:
    given = set(tiles(puzzle.board))
    return [tile for tile in tiles(attempt) if tile not in given]


def _take_back(puzzle: Puzzle, attempt: Grid, wrong: Tile) -> Step:
    kept = [tile for tile in _own_tiles(puzzle, attempt) if tile != wrong]
    sentence = _("Take this back: {tile}.").format(tile=words.tile_name(wrong))
    return Step(
        "mistake", sentence, place(puzzle.board, kept), idea="mistake", name=_(IDEAS["mistake"].name),
        squares=wrong.cells, lifted=(wrong,),
    )  # fmt: skip


def _can_finish(puzzle: Puzzle, laid: Iterable[Tile], clock: Deadline) -> bool:
    grid = place(puzzle.board, laid)
    return not faults(puzzle, grid) and bool(find_solutions(replace(puzzle, board=grid), clock, 1))


def _first_wrong(puzzle: Puzzle, laid: list[Tile], clock: Deadline) -> int:
    """The index of the first tile that no solution has together with those before it."""
    sound, unsound = 0, len(laid)
    while unsound - sound > 1:
        middle = (sound + unsound) // 2
        if _can_finish(puzzle, laid[:middle], clock):
            sound = middle
        else:
            unsound = middle
    return sound


def _wrong_turn(puzzle: Puzzle, attempt: Grid, clock: Deadline) -> Step:
    """The tile to take back and, if forced tiles alone show it, why."""
    laid = _own_tiles(puzzle, attempt)
    at = _first_wrong(puzzle, laid, clock)
    step, sound = _take_back(puzzle, attempt, laid[at]), replace(puzzle, board=place(puzzle.board, laid[:at]))
    setting = Setting(sound)
    frame, options, quotas = model(sound, setting.lattice)
    tile = setting.lattice.mask(laid[at])
    trials = () if settle(frame, frame.lay(options, tile), quotas) else (trial(setting.start, tile),)
    return with_trials(step, _("This cannot be finished."), trials, step.sentence)


def _culprit(puzzle: Puzzle, attempt: Grid, suspects: list[Tile], clock: Deadline) -> Tile:
    """Of the player's tiles at a fault, one that the solver finds to be wrong."""
    solutions = find_solutions(puzzle, clock, 2)
    if len(solutions) < 2:
        ending = solutions or [step.grid for step in deduced_steps(puzzle, clock)]
        return next((tile for tile in suspects if tile not in tiles(ending[-1])), suspects[-1])
    own = _own_tiles(puzzle, attempt)
    in_none = (tile for tile in suspects if not _can_finish(puzzle, [tile], clock))
    in_the_way = (tile for tile in suspects if _can_finish(puzzle, set(own) - {tile}, clock))
    return next(chain(in_none, in_the_way), None) or suspects[_first_wrong(puzzle, suspects, clock)]


def _broken_rule(puzzle: Puzzle, attempt: Grid, clock: Deadline) -> Step | None:
    """The first fault that can be seen on the board, and a tile there to take back."""
    fault = next(iter(faults(puzzle, attempt)), None)
    there = [tile for tile in _own_tiles(puzzle, attempt) if fault and set(tile.cells) & set(fault.squares)]
    if fault is None or not there:
        return None
    step = _take_back(puzzle, attempt, _culprit(puzzle, attempt, there, clock))
    sentence = words.joined(fault.sentence, step.sentence)
    return replace(step, sentence=sentence, clash=fault, clues=fault.clues, points=fault.points)


def _towards_the_clash(walk: Walk, attempt: Grid) -> list[Step]:
    """The first step of the proof that a puzzle is impossible that the player has not made yet."""
    puzzle, steps = walk.setting.puzzle, []
    own = _own_tiles(puzzle, attempt)
    for move in walk.moves():
        steps.append(step := tell(move))
        squares = {square for tile in step.tiles if tile not in own for square in tile.cells}
        if in_the_way := [tile for tile in own if squares & set(tile.cells)]:
            return [_take_back(puzzle, attempt, in_the_way[0])]
        if squares:
            steps[-1] = replace(step, grid=place(attempt, step.tiles))
            return steps
        if step.tiles:
            steps.clear()
    return steps


def hint(puzzle: Puzzle, attempt: Grid | None = None, timeout: float | None = None) -> list[Step]:
    """The next idea, from the start or from a player's grid; nothing if the grid is a solution.

    That is one step, except in the few puzzles where tiles must be ruled out first. If the player has gone wrong,
    the step says which tile to take back. In Noku it says who is winning.
    """
    clock, attempt = Deadline(timeout, "finding a hint"), attempt or puzzle.board
    if fault := shape_fault(puzzle, attempt):
        sentence = words.capital(f"{fault}.")
        return [Step("mistake", sentence, puzzle.board, idea="mistake", name=_(IDEAS["mistake"].name))]
    if (left := "".join(attempt).count(".")) > MOST_OPEN_SQUARES:
        raise InputError(
            f"the board has {left:,} open squares, past the limit of {MOST_OPEN_SQUARES:,} for a hint",
            "use a smaller board, or solve it without `hint`",
        )
    if step := _broken_rule(puzzle, attempt, clock):
        return [step]
    return puzzle.kind.hint(puzzle, attempt, timeout)


def next_idea(puzzle: Puzzle, attempt: Grid, clock: Deadline) -> list[Step]:
    """The hint of a puzzle for one player, on a grid that breaks no rule."""
    if argument := counting_argument(puzzle):
        return [replace(argument.step, grid=attempt)]
    walk = Walk(replace(puzzle, board=attempt), clock)
    if walk.solutions:
        return [tell(move) for move in next(walk.hints(), [])]
    walk = walk if attempt == puzzle.board else Walk(puzzle, clock)
    return [_wrong_turn(puzzle, attempt, clock)] if walk.solutions else _towards_the_clash(walk, attempt)
