"""`tatami structure`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import print_json, progress, say, seconds_option
from tatami_maker.cli.declared import flags
from tatami_maker.cli.pictures import answer_options, check_picture, show
from tatami_maker.support.options import Option

_COLOURS = {"loner": "blue", "vee": "green", "bidimer": "yellow", "vortex": "magenta", "corner": "cyan"}


@click.command("structure")
@click.argument("file")
@flags(
    Option("solve", "switch", "Solve", "Take the puzzle's solution apart, as is done for any Tomoku."),
    Option("rebuild", "switch", "Rebuild", "Find the one covering that has these boundary tiles."),
    Option("boundary", "switch", "Boundary", "Keep only the tiles that touch the boundary."),
)
@answer_options("the result")
@seconds_option(120)
def command(file: str, output: Path | None, as_json: bool, overwrite: bool, **options: Any) -> None:
    """Lay the forced tiles, and colour a covering's rays and features.

    FILE is a drawn board or a puzzle. A Tomoku is solved first. On any other board, only the tatami rule is used.
    """
    from tatami_maker.puzzles import find_puzzle
    from tatami_maker.puzzles.features import dissect
    from tatami_maker.puzzles.steps import tile_json

    check_picture(output, overwrite)
    puzzle = find_puzzle(file)
    with progress() as report:
        found = dissect(puzzle, progress=report, **options)
    features = found.features
    if output:
        from tatami_maker.pictures.coverings import write_features

        say(f"Wrote {write_features(found.grid, features, puzzle.title, output, overwrite=overwrite)}")
    if as_json:
        described = [
            {
                "kind": one.kind,
                "tiles": list(map(tile_json, one.tiles)),
                "rays": [list(map(tile_json, ray)) for ray in one.rays],
            }
            for one in features
        ]
        answer = {"grid": found.grid, "complete": found.complete, "clash": found.clash, "features": described}
        print_json(answer | ({"status": found.status} if found.status else {}))
        return
    colours = {tile: f"bright_{_COLOURS[one.kind]}" for one in features for ray in one.rays for tile in ray}
    show(found.grid, colours | {tile: _COLOURS[one.kind] for one in features for tile in one.tiles})
    if found.summary:
        click.echo(found.summary)
    for feature in features:
        click.echo(str(feature))
    if found.complete and not options["boundary"] and not features:
        click.echo("Plain bond: no features and no rays.")
