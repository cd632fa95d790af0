"""`tatami polyform tile` and `tatami polyform challenges`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli.common import print_json, progress, say, seed_option
from tatami_maker.cli.declared import given
from tatami_maker.cli.pictures import check_picture
from tatami_maker.cli.polyform.options import (
    answer_options,
    set_options,
    take_board,
    take_pieces,
    timeout_option,
)
from tatami_maker.errors import InputError
from tatami_maker.pictures.selection import MOST_LISTED, first_few, first_few_title
from tatami_maker.support.notices import notify

if TYPE_CHECKING:
    from tatami_maker.polyforms import Problem


@click.command("tile")
@click.option("--torus", metavar="ROWSxCOLUMNS", help="The board is a rectangle with opposite sides joined.")
@set_options
@click.option(
    "--require",
    multiple=True,
    metavar="LIST",
    help="Any of no-fault-lines, no-four-corners, no-crossed-bridges and four-colours, or 1 to 4, or all.",
)
@click.option("--count", is_flag=True, help="Count the tilings, up to the board's symmetry.")
@click.option("--list", "listing", is_flag=True, help="Count them and print them.")
@click.option("--all", "in_all", is_flag=True, help="Count or list symmetric copies too.")
@click.option("--limit", type=click.IntRange(1, MOST_LISTED), help="List or draw only the first so many.")
@click.option("--checkpoint", type=Path, help="Save the search's place in this file, and resume from it.")
@seed_option
@timeout_option
@answer_options
def command(
    require: tuple[str, ...],
    count: bool,
    listing: bool,
    in_all: bool,
    limit: int | None,
    seed: int,
    **options: Any,
) -> None:
    """Tile a board with a set of polyforms, prove that it cannot be done, or count the ways.

    \b
      tatami polyform tile --rectangle 6x10 --cells 5 --moves W -o one.png
      tatami polyform tile --rectangle 6x10 --cells 5 --moves W --count
    """
    from tatami_maker.polyforms import Problem

    if (board := take_board(options)) is None:
        raise InputError("no board is given", "use `rectangle` 6x10, `torus` 7x7 or `board` FILE")
    problem = Problem(board, take_pieces(options), require)
    check_picture(options["output"], options["overwrite"])
    if limit and not (listing or ((count or in_all) and options["output"])):
        notify("`limit` has no effect without `list`, or `count` and `output`")
    if count or listing or in_all:
        if "seed" in given():
            notify("`seed` has no effect on a count")
        _count(problem, listing, in_all, limit, **options)
    else:
        _find(problem, seed=seed, **options)


def _find(problem: "Problem", output: Path | None, overwrite: bool, as_json: bool, **options: Any) -> None:
    from tatami_maker.polyforms import challenges_met, find_tiling

    with progress() as show:
        outcome = find_tiling(problem, progress=show, **options)
    tiling = outcome.tiling
    if tiling and output:
        from tatami_maker.pictures.polyforms import write_tiling

        say(f"Wrote {write_tiling(tiling, output, moves=problem.pieces.moves, overwrite=overwrite)}")
    met = challenges_met(tiling) if tiling else ()
    if as_json:
        facts = {"status": outcome.status, "reason": outcome.reason, "meets": met, "tried": outcome.tried}
        print_json({"tiling": tiling and tiling.grid, **facts})
    elif tiling:
        click.echo("\n".join(tiling.grid))
        say(f"Checked. Challenges met: {', '.join(met) or 'none'}")
    elif outcome.status == "impossible":
        click.echo(f"Impossible: {outcome.reason}")
    outcome.raise_if_late(can_resume=bool(options["checkpoint"]))


def _count(
    problem: "Problem",
    listing: bool,
    in_all: bool,
    limit: int | None,
    output: Path | None,
    overwrite: bool,
    as_json: bool,
    checkpoint: Path | None,
    timeout: float,
) -> None:
    from dataclasses import asdict

    from tatami_maker.polyforms import count_tilings, list_tilings

    with progress() as show:
        counted = count_tilings(problem, timeout=timeout, checkpoint=checkpoint, progress=show)
        total, shown = counted.in_all if in_all else counted.up_to_symmetry, []
        if listing or output:
            found = list_tilings(problem, up_to_symmetry=not in_all, timeout=timeout, progress=show)
            # A tiling's picture, with its rounded pieces, is about five times the work of a covering's.
            shown = first_few(
                found, total, problem.board.area * (5 if output else 1), limit, drawn=bool(output)
            )
        if output:
            from tatami_maker.pictures.polyforms import write_tilings

            title = first_few_title(len(shown), total, "tiling") + ("" if in_all else ", up to symmetry")
            write_tilings(
                shown, title, output, moves=problem.pieces.moves, overwrite=overwrite, progress=show
            )
    if output:
        say(f"Wrote {output}")
    grids = [tiling.grid for tiling in shown if listing]
    if as_json:
        print_json({"count": total, **asdict(counted)} | ({"tilings": grids} if listing else {}))
    else:
        click.echo("".join("\n".join(grid) + "\n\n" for grid in grids) + str(total))
        say(str(counted))


@click.command("challenges")
@answer_options
def challenges(output: Path | None, overwrite: bool, as_json: bool) -> None:
    """Show which of Problem 51's challenges can be met together.

    The results are stored. Each witness is checked again, and each search comes with the command that repeats it.
    """
    from tatami_maker.polyforms import problem51_findings

    check_picture(output, overwrite)
    findings = problem51_findings()
    if output:
        from tatami_maker.pictures.polyforms import write_witnesses

        say(f"Wrote {write_witnesses(findings, output, overwrite=overwrite)}")
    if as_json:
        rows = [
            {"require": row.require, "status": row.status, "tiling": row.witness and row.witness.grid}
            | {"tried": row.tried, "command": row.command}
            for row in findings
        ]
        print_json({"subsets": rows})
        return
    click.echo("1 no fault lines, 2 no four-piece corners, 3 no crossed bridges, 4 four colours")
    for row in findings:
        click.echo(
            f"{row.numbers:<9}{row.status:<12}{' '.join(row.witness.grid) if row.witness else row.command}"
        )
