"""`tatami solve`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tatami_maker.cli.common import print_json, say, seconds_option
from tatami_maker.cli.declared import flags, given
from tatami_maker.cli.pictures import answer_options, check_picture, show
from tatami_maker.errors import InputError
from tatami_maker.language.options import LANGUAGE
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.grid import Grid
    from tatami_maker.puzzles import Puzzle, Step

_VERDICTS = {
    "none": "none: there is no solution.",
    "unique": "unique: there is exactly one solution.",
    "multiple": "multiple: there is more than one solution. Here are two.",
}
_MOST_JSON_SQUARES = 5_000_000  # In all the steps' boards together.


class _Output(NamedTuple):
    """Where the answer goes, and the one time limit of the whole command."""

    picture: Path | None
    overwrite: bool
    as_json: bool
    clock: Deadline


@click.command("solve")
@click.argument("file")
@flags(
    Option("explain", "switch", "Explain", "Solve it step by step, one idea at a time."),
    Option("attempt", "path", "Attempt", "Check your own grid and name its first fault.", metavar="FILE"),
    Option("hint", "switch", "Hint", "Give only the next idea, from the start or from --attempt."),
    LANGUAGE,
)
@answer_options("the solutions, the explanation or the hint")
@seconds_option(120)
def command(file: str, explain: bool, attempt: str | None, hint: bool, **values: Any) -> None:
    """Solve a puzzle, explain it, or check an attempt.

    FILE is a puzzle file, a drawn board, a starter puzzle's name or a puzzle's id.
    """
    from tatami_maker.language import speaking
    from tatami_maker.puzzles import find_puzzle
    from tatami_maker.puzzles.storage import load_attempt
    from tatami_maker.support.notices import notify

    clock = Deadline(values["timeout"], "explaining" if explain else "solving")
    out = _Output(values["output"], values["overwrite"], values["as_json"], clock)
    check_picture(out.picture, out.overwrite)
    if (hint or attempt is not None) and explain:
        raise InputError("--explain gives the solution away", "use it without --hint and --attempt")
    if attempt is not None and out.picture and not hint:
        raise InputError("checking an attempt draws nothing", "add --hint, or leave out -o")
    with speaking(values["language"]):
        if "language" in given() and not (explain or hint):
            notify("`language` has no effect without `explain` or `hint`")
        puzzle = find_puzzle(file)
        grid = None if attempt is None else load_attempt(attempt)
        if hint:
            _hint(puzzle, grid, out)
        elif grid is not None:
            _check(puzzle, grid, out.as_json)
        elif explain:
            _explain(puzzle, out)
        else:
            _solve(puzzle, out)


def _solve(puzzle: "Puzzle", out: _Output) -> None:
    from tatami_maker.puzzles.impossible import counting_argument
    from tatami_maker.puzzles.solving import answer_of

    answer = answer_of(puzzle, out.clock)
    if out.picture:
        from tatami_maker.pictures.coverings import write_coverings

        title = puzzle.title if answer.solutions else f"{puzzle.title or puzzle.game}: no solution"
        grids = answer.solutions or [puzzle.board]
        say(f"wrote {write_coverings(grids, title, out.picture, overwrite=out.overwrite)}")
    if puzzle.kind.solving_note:
        say(puzzle.kind.solving_note)
    if out.as_json:
        print_json({"status": answer.status, "solutions": answer.solutions})
        return
    click.echo(_VERDICTS[answer.status])
    for solution in answer.solutions:
        show(solution)
    if not answer.solutions:
        argument = counting_argument(puzzle)
        say(argument.step.sentence if argument else "Add --explain to see why.")


def _kept(puzzle: "Puzzle", steps: "Iterable[Step]") -> "list[Step]":
    """All the steps at once. Each holds a whole board, so only plain text can show any number of them."""
    from itertools import islice

    most = _MOST_JSON_SQUARES // (puzzle.size[0] * puzzle.size[1])
    kept = list(islice(steps, most + 1))
    if len(kept) > most:
        raise InputError(
            f"the steps' boards have more squares in all than the limit of {_MOST_JSON_SQUARES:,}",
            "leave out --json and -o to read the steps as text, or ask for one with --hint",
        )
    return kept


def _explain(puzzle: "Puzzle", out: _Output) -> None:
    from tatami_maker.puzzles.solving import answer_of
    from tatami_maker.puzzles.transcript import summary, transcript

    steps: Iterable[Step] = puzzle.kind.explain(puzzle, out.clock)
    if out.picture:
        from tatami_maker.pictures.puzzles import check_size

        check_size(puzzle.board)
        _draw_steps(puzzle, steps := _kept(puzzle, steps), None, out)
    answer, grade = answer_of(puzzle, out.clock), puzzle.kind.grade(puzzle, out.clock)
    if out.as_json:
        told = [step.to_json() for step in out.clock.watched(_kept(puzzle, steps))]
        print_json(
            {"status": answer.status, "solutions": answer.solutions, "difficulty": grade, "steps": told}
        )
        return
    for line in transcript(puzzle, steps):
        click.echo(line)
    for line in summary(None if puzzle.kind.solving_note else answer.status, grade):
        click.echo(line)


def _check(puzzle: "Puzzle", grid: "Grid", as_json: bool) -> None:
    from tatami_maker.puzzles import check_attempt

    fault = check_attempt(puzzle, grid)
    if as_json:
        print_json({"correct": fault is None, "fault": fault})
    else:
        click.echo(f"Not solved: {fault}." if fault else "Correct: this solves the puzzle.")
    click.get_current_context().exit(1 if fault else 0)


def _hint(puzzle: "Puzzle", grid: "Grid | None", out: _Output) -> None:
    from tatami_maker.puzzles import hint
    from tatami_maker.puzzles.transcript import transcript

    steps = hint(puzzle, grid, out.clock.timeout)
    if steps:
        _draw_steps(puzzle, steps, grid, out)
    if out.as_json:
        print_json({"steps": [step.to_json() for step in steps]})
    else:
        click.echo("\n".join(transcript(puzzle, steps)))


def _draw_steps(puzzle: "Puzzle", steps: "list[Step]", before: "Grid | None", out: _Output) -> None:
    if out.picture:
        from tatami_maker.pictures.steps import write_explanation

        path = write_explanation(
            puzzle, steps, out.picture, before=before, overwrite=out.overwrite, clock=out.clock
        )
        say(f"wrote {path}")
