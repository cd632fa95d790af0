"""`tatami solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli.boards import show, timeout_option
from tatami_maker.cli.common import json_option, overwrite_option, print_json, say
from tatami_maker.cli.declared import flags, given
from tatami_maker.cli.pictures import check_picture, picture_option
from tatami_maker.errors import InputError
from tatami_maker.language.options import LANGUAGE
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.grid import Grid
    from tatami_maker.puzzles import Puzzle, Step

_VERDICTS = {
    "none": "none: there is no solution.",
    "unique": "unique: there is exactly one solution.",
    "multiple": "multiple: there is more than one solution. Here are two.",
}


@click.command("solve")
@click.argument("file")
@flags(
    Option("explain", "switch", "Explain", "Solve it step by step, one idea at a time."),
    Option("attempt", "path", "Attempt", "Check your own grid and name its first fault.", metavar="FILE"),
    Option("hint", "switch", "Hint", "Give only the next idea, from the start or from --attempt."),
    LANGUAGE,
)
@picture_option("the solutions, the explanation or the hint")
@timeout_option
@json_option
@overwrite_option
def command(
    file: str,
    explain: bool,
    attempt: str | None,
    hint: bool,
    language: str,
    output: Path | None,
    timeout: float,
    as_json: bool,
    overwrite: bool,
) -> None:
    """Solve a puzzle, explain it, or check an attempt.

    FILE is a puzzle file, a drawn board, a starter puzzle's name or a puzzle's id.
    """
    from tatami_maker import puzzles
    from tatami_maker.language import speaking
    from tatami_maker.puzzles.storage import load_attempt
    from tatami_maker.support.notices import notify

    check_picture(output, overwrite)
    if (hint or attempt is not None) and explain:
        raise InputError("--explain gives the solution away", "use it without --hint and --attempt")
    if attempt is not None and output and not hint:
        raise InputError("checking an attempt draws nothing", "add --hint, or leave out -o")
    with speaking(language):
        if "language" in given() and not (explain or hint):
            notify("`language` has no effect without `explain` or `hint`")
        puzzle = puzzles.find_puzzle(file)
        grid = None if attempt is None else load_attempt(attempt)
        if hint:
            _hint(puzzle, grid, output, timeout, as_json, overwrite)
        elif grid is not None:
            _check(puzzle, grid, as_json)
        else:
            _solve(puzzle, explain, output, timeout, as_json, overwrite)


def _solve(
    puzzle: "Puzzle", explain: bool, output: Path | None, timeout: float, as_json: bool, overwrite: bool
) -> None:
    from tatami_maker import puzzles
    from tatami_maker.puzzles.impossible import counting_argument

    answer = puzzles.solve(puzzle, timeout)
    steps = puzzles.explain(puzzle, timeout) if explain else []
    grade = puzzles.grade(puzzle, timeout) if explain else None
    if output and steps:
        _draw_steps(puzzle, steps, None, output, overwrite)
    elif output:
        from tatami_maker.pictures.coverings import write_coverings

        title = puzzle.title if answer.solutions else f"{puzzle.title or puzzle.game}: no solution"
        say(
            f"wrote {write_coverings(answer.solutions or [puzzle.board], title, output, overwrite=overwrite)}"
        )
    is_game = puzzle.game == "noku"
    if is_game and not explain:
        say("These are coverings of the board. For the winner and a best move, use tatami noku.")
    if as_json:
        result: dict[str, Any] = {"status": answer.status, "solutions": answer.solutions}
        if explain:
            result |= {"difficulty": grade, "steps": [step.to_json() for step in steps]}
        print_json(result)
    elif explain:
        from tatami_maker.puzzles.transcript import summary, transcript

        click.echo("\n".join([*transcript(puzzle, steps), *summary("" if is_game else answer.status, grade)]))
    else:
        click.echo(_VERDICTS[answer.status])
        for solution in answer.solutions:
            show(solution)
        if not answer.solutions:
            argument = counting_argument(puzzle)
            say(argument.step.sentence if argument else "Add --explain to see why.")


def _check(puzzle: "Puzzle", grid: "Grid", as_json: bool) -> None:
    from tatami_maker.puzzles import check_attempt

    fault = check_attempt(puzzle, grid)
    if as_json:
        print_json({"correct": fault is None, "fault": fault})
    else:
        click.echo(f"Not solved: {fault}." if fault else "Correct: this solves the puzzle.")
    click.get_current_context().exit(1 if fault else 0)


def _hint(
    puzzle: "Puzzle", grid: "Grid | None", output: Path | None, timeout: float, as_json: bool, overwrite: bool
) -> None:
    from tatami_maker.puzzles import hint
    from tatami_maker.puzzles.transcript import transcript

    steps = hint(puzzle, grid, timeout)
    if output and steps:
        _draw_steps(puzzle, steps, grid, output, overwrite)
    if as_json:
        print_json({"steps": [step.to_json() for step in steps]})
    else:
        click.echo("\n".join(transcript(puzzle, steps)))


def _draw_steps(
    puzzle: "Puzzle", steps: "list[Step]", before: "Grid | None", output: Path, overwrite: bool
) -> None:
    from tatami_maker.pictures.steps import write_explanation

    say(f"wrote {write_explanation(puzzle, steps, output, before=before, overwrite=overwrite)}")
