"""`tatami generate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared, given
from tatami_maker.errors import InputError

if TYPE_CHECKING:
    from tatami_maker.puzzles import Puzzle


@click.command("generate", cls=Declared, options="tatami_maker.puzzles.options:PUZZLE")
@click.argument("game")
@click.argument("size", required=False)
@common.output_option(
    "The puzzle file (.toml), or a picture of the puzzle (.svg, .pdf or .png). Default: print it."
)
@common.seconds_option(None)
@common.json_option
@common.overwrite_option
def command(game: str, size: str | None, output: Path | None, overwrite: bool, **values: Any) -> None:
    """Make a puzzle, or remake one from its id.

    GAME is tomoku, oku, lazy-paver, consultant or noku, or a puzzle's id. SIZE is rows x columns up to 30x30,
    or a file in which a region is drawn with . and #. For tomoku it may be a drawn covering, which becomes the
    answer.

    \b
      tatami generate tomoku 5x12 --difficulty hard -o puzzle.toml
      tatami generate tomoku 5x5 --blanks 2 --given 1 --hide 4 -o puzzle.png
      tatami generate tomoku my-covering.txt -o mine.toml
      tatami generate consultant yard.txt --count 20 -o yards
    """
    from tatami_maker.puzzles.finding import find_drawing
    from tatami_maker.puzzles.options import make_puzzles, remake_puzzle
    from tatami_maker.puzzles.storage import puzzle_to_toml, save_puzzle, save_puzzles

    is_batch, as_json, timeout = values["count"] is not None, values.pop("as_json"), values.pop("timeout")
    _check_output(output, is_batch, as_json, overwrite)
    if size is None:
        made = [
            remake_puzzle(game, {name: values[name] for name in given() & values.keys()}, timeout=timeout)
        ]
    else:
        with common.progress() as report:
            made = make_puzzles(game, find_drawing(size, game), values, timeout=timeout, progress=report)
    paths: list[Path] = []
    if output is not None and is_batch:
        paths = save_puzzles(made, output, overwrite=overwrite)
        common.say(f"wrote {output}: {len(made)} puzzles")
    elif output is not None:
        if output.suffix.lower() == ".toml":
            paths = [save_puzzle(made[0], output, overwrite=overwrite)]
        else:
            from tatami_maker.pictures.puzzles import write_puzzle

            paths = [write_puzzle(made[0], output, overwrite=overwrite)]
        common.say(f"wrote {output}: {_summary(made[0])}")
    if as_json:
        listed = [{"id": one.id, "difficulty": one.difficulty, "toml": puzzle_to_toml(one)} for one in made]
        common.print_json({"puzzles": listed, "files": [str(path) for path in paths]})
    elif output is None:
        click.echo(puzzle_to_toml(made[0]).encode(), nl=False)


def _summary(puzzle: "Puzzle") -> str:
    name = puzzle.id or puzzle.game
    return (
        f"{name}, graded {puzzle.difficulty}" if puzzle.difficulty and puzzle.difficulty not in name else name
    )


def _check_output(output: Path | None, is_batch: bool, as_json: bool, overwrite: bool) -> None:
    from tatami_maker.support.files import check_folder, check_output

    if output is None:
        if is_batch and not as_json:
            raise InputError("--count makes several files", "name a folder for them with -o", field="output")
    elif is_batch:
        check_folder(output)
    else:
        check_output(output, (".toml", ".svg", ".pdf", ".png"), overwrite=overwrite)
