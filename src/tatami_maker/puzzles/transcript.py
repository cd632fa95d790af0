"""Steps as text for a terminal, each with a picture of its clues, its trial tiles, what they force and the clash."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, zip_longest

from tatami_maker.grid.board import Cell, Grid, tiles
from tatami_maker.grid.terminal import draw_compact
from tatami_maker.language import N_, _
from tatami_maker.puzzles import words
from tatami_maker.puzzles.faults import round_point
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.steps import Clash, ClueRef, LookAhead, Step

_VERDICTS = {
    "none": N_("there is no solution."),
    "unique": N_("there is exactly one solution."),
    "multiple": N_("there is more than one solution."),
}
_GRADES = {"easy": N_("Grade: easy."), "medium": N_("Grade: medium."), "hard": N_("Grade: hard.")}

_WIDEST_LINE = 100  # Characters. Pictures stand side by side up to this.
_WIDEST_BOARD = 30  # Squares. A wider picture would wrap, so only the last board is shown.
_STEPS_A_PICTURE = 4
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _picture(puzzle: Puzzle, grid: Grid, labels: dict[Cell, str], used: Sequence[ClueRef]) -> list[str]:
    lines = {(clue.line, clue.at) for clue in used}
    rows, columns = ([tuple(map(str, clue or "??")) for clue in clues] for clues in puzzle.printed_clues)
    beside = [" ".join(clue) + (" <" if ("row", at) in lines else "") for at, clue in enumerate(rows)]
    under = [(*clue, "^" if ("column", at) in lines else "") for at, clue in enumerate(columns)]
    return draw_compact(grid, labels, beside, under)


def _clash_labels(clash: Clash | None, grid: Grid) -> dict[Cell, str]:
    if clash is None or not (clash.points or clash.kind == "no tile"):
        return {}
    squares = round_point(clash.points[0]) if clash.points else clash.squares
    return dict.fromkeys([(row, at) for row, at in squares if grid[row][at] == "."] or squares, "X")


def _trial_picture(puzzle: Puzzle, trial: LookAhead) -> list[str]:
    labels = {trial.tile.cells[0]: "?"}
    for index, step in enumerate(trial.forced):
        labels |= {tile.cells[0]: _LETTERS[index % len(_LETTERS)] for tile in step.tiles}
    return _picture(puzzle, trial.grid, labels | _clash_labels(trial.clash, trial.grid), trial.clues)


def _side_by_side(pictures: list[list[str]], abreast: int) -> Iterator[str]:
    width = max((len(line) for picture in pictures for line in picture), default=0) + 3
    for at in range(0, len(pictures), abreast):
        for lines in zip_longest(*pictures[at : at + abreast], fillvalue=""):
            yield "".join(line.ljust(width) for line in lines).rstrip()


def _trial_lines(trial: LookAhead) -> Iterator[str]:
    yield "   ? " + _("Try this: {tile}.").format(tile=words.tile_name(trial.tile))
    for index, forced in enumerate(trial.forced):
        yield f"   {_LETTERS[index % len(_LETTERS)]} {forced.sentence}"
    yield f"   X {trial.clash.sentence}"


def _board(puzzle: Puzzle, run: list[tuple[int, Step]]) -> list[str]:
    """The board after some steps, with each one's number on its tiles."""
    last = run[-1][1]
    if puzzle.size[1] > _WIDEST_BOARD:
        return list(last.grid)
    shown = set(tiles(last.grid))
    labels = {
        tile.cells[0]: f"{number % 100}" for number, step in run for tile in step.tiles if tile in shown
    }
    labels |= {square: "X" for tile in last.lifted for square in tile.cells}
    used = [clue for _number, step in run if not step.trials for clue in step.clues]
    return _picture(puzzle, last.grid, _clash_labels(last.clash, last.grid) | labels, used)


def transcript(puzzle: Puzzle, steps: Iterable[Step]) -> Iterator[str]:
    """The lines that tell some steps, in the current language. It holds only a few steps at a time."""
    steps = iter(steps)
    if (first := next(steps, None)) is None:
        yield _("Correct: this solves the puzzle.")
        return
    if puzzle.rows:
        yield _("A clue is two numbers: dominoes, then small tiles. < and ^ point at the clues in use.")
    is_drawn = puzzle.size[1] <= _WIDEST_BOARD
    abreast = max(1, _WIDEST_LINE // (4 * puzzle.size[1] + 14))
    run: list[tuple[int, Step]] = []  # The steps since the board was last drawn,
    tried: list[list[str]] = []  # and the pictures of trials that wait for a neighbour.
    for number, (step, following) in enumerate(pairwise(chain([first], steps, [None])), 1):
        assert step is not None
        name = _(IDEAS["clash"].name) if step.deduction == "clash" else step.name
        yield f"{number}. {words.capital(name)}: {step.opening if step.trials else step.sentence}"
        for trial in step.trials:
            yield from _trial_lines(trial)
            if is_drawn:
                caption = _("The trial that fails in step {number}:").format(number=number)
                tried.append([f"   {caption}", *_trial_picture(puzzle, trial)])
        if step.trials:
            yield f"   {step.conclusion}"
        next_trials = len(following.trials) if following else 0
        if not next_trials or len(tried) + next_trials > abreast:
            yield from _side_by_side(tried, abreast)
            tried = []
        run = [*run, (number, step)] if is_drawn else [(number, step)]
        plain = sum(not one.trials for _number, one in run)
        if not following or (is_drawn and (plain == _STEPS_A_PICTURE or (plain and next_trials))):
            yield from _board(puzzle, run)
            run = []


def summary(status: str | None, grade: str | None) -> Iterator[str]:
    """The lines that end an explanation: how many solutions there are, and the grade."""
    if status:
        yield f"{status}: {_(_VERDICTS[status])}"
    if grade:
        yield _(_GRADES[grade])
