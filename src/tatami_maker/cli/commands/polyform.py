"""`tatami polyform` and its subcommands."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared, given
from tatami_maker.cli.pictures import answer_options, check_picture, first_few, first_few_title, limit_option
from tatami_maker.errors import InputError, LimitError
from tatami_maker.support.notices import notify

if TYPE_CHECKING:
    from tatami_maker.polyforms import Problem

_LONGEST_PRINTED = 120  # Cells of a staircase that still fits a terminal.
_timeout_option = common.seconds_option(600)
_answer_options = answer_options("the answer")


@click.group("polyform")
def command() -> None:
    """List, tile with and make pieces joined by chess moves."""


@command.command("list", cls=Declared, options="tatami_maker.polyforms.options:LIST")
@click.argument("cells", type=int)
@_timeout_option
@_answer_options
def list_pieces(
    cells: int, count: bool, output: Path | None, overwrite: bool, as_json: bool, **values: Any
) -> None:
    """List the polyforms of CELLS cells."""
    from tatami_maker.polyforms import list_polyforms, shape_rows

    check_picture(output, overwrite)
    with common.progress() as show:
        shapes = list_polyforms(cells, progress=show, **values)
    if output:
        from tatami_maker.pictures.polyforms import write_polyforms

        common.say(f"Wrote {write_polyforms(shapes, values['moves'], output, overwrite=overwrite)}")
    drawn = [] if count else [shape_rows(shape) for shape in shapes]
    if as_json:
        common.print_json({"count": len(shapes)} | ({} if count else {"shapes": drawn}))
    else:
        click.echo("".join("\n".join(rows) + "\n\n" for rows in drawn) + str(len(shapes)))


@command.command(cls=Declared, options="tatami_maker.polyforms.options:TILE")
@limit_option
@common.seed_option
@_timeout_option
@_answer_options
def tile(output: Path | None, overwrite: bool, **values: Any) -> None:
    """Tile a board with a set of polyforms, prove that it cannot be done, or count the ways.

    \b
      tatami polyform tile --rectangle 6x10 --cells 5 --moves W -o one.png
      tatami polyform tile --rectangle 6x10 --cells 5 --moves W --count
    """
    from tatami_maker.polyforms import Problem
    from tatami_maker.polyforms.options import board_named, pieces_named

    if (board := board_named(values)) is None:
        raise InputError("no board is given", "use `rectangle` 6x10, `torus` 7x7 or `board` FILE")
    problem = Problem(board, pieces_named(values, given()), values["require"])
    check_picture(output, overwrite)
    counts = values["count"] or values["list"] or values["all"]
    if values["limit"] and not (values["list"] or (counts and output)):
        notify("`limit` has no effect without `list`, or `count` and `output`")
    if counts and "seed" in given():
        notify("`seed` has no effect on a count")
    (_count if counts else _find)(problem, output, overwrite, values)


def _find(problem: "Problem", output: Path | None, overwrite: bool, values: dict[str, Any]) -> None:
    from tatami_maker.polyforms import challenges_met, find_tiling

    with common.progress() as show:
        result = find_tiling(
            problem, progress=show, **{key: values[key] for key in ("seed", "timeout", "checkpoint")}
        )
    tiling = result.tiling
    if tiling and output:
        from tatami_maker.pictures.polyforms import write_tiling

        common.say(f"Wrote {write_tiling(tiling, output, moves=problem.pieces.moves, overwrite=overwrite)}")
    met = challenges_met(tiling) if tiling else ()
    if values["as_json"]:
        facts = {"status": result.status, "reason": result.reason, "meets": met, "tried": result.tried}
        common.print_json({"tiling": tiling and tiling.grid, **facts})
    elif tiling:
        click.echo("\n".join(tiling.grid))
        common.say(f"Checked. Challenges met: {', '.join(met) or 'none'}")
    elif result.status == "impossible":
        click.echo(f"Impossible: {result.reason}")
    result.raise_if_late(can_resume=bool(values["checkpoint"]))


def _count(problem: "Problem", output: Path | None, overwrite: bool, values: dict[str, Any]) -> None:
    from tatami_maker.polyforms import count_tilings, list_tilings

    listing, in_all, timeout = values["list"], values["all"], values["timeout"]
    with common.progress() as show:
        counted = count_tilings(problem, timeout=timeout, checkpoint=values["checkpoint"], progress=show)
        total, shown = counted.in_all if in_all else counted.up_to_symmetry, []
        if listing or output:
            from tatami_maker.pictures.polyforms import write_tilings

            found = list_tilings(problem, up_to_symmetry=not in_all, timeout=timeout, progress=show)
            # A tiling's picture, with its rounded pieces, is about five times the work of a covering's.
            squares = problem.board.area * (5 if output else 1)
            shown = first_few(found, total, squares, values["limit"], drawn=bool(output))
        if output:
            title = first_few_title(len(shown), total, "tiling") + ("" if in_all else ", up to symmetry")
            write_tilings(
                shown, title, output, moves=problem.pieces.moves, overwrite=overwrite, progress=show
            )
    if output:
        common.say(f"Wrote {output}")
    grids = [tiling.grid for tiling in shown if listing]
    if values["as_json"]:
        common.print_json({"count": total, **asdict(counted)} | ({"tilings": grids} if listing else {}))
    else:
        click.echo("".join("\n".join(grid) + "\n\n" for grid in grids) + str(total))
        common.say(str(counted))


@command.command()
@_answer_options
def challenges(output: Path | None, overwrite: bool, as_json: bool) -> None:
    """Show which of Problem 51's challenges can be met together.

    The results are stored. Each witness is checked again, and each search comes with the command that repeats it.
    """
    from tatami_maker.polyforms import problem51_findings

    check_picture(output, overwrite)
    findings = problem51_findings()
    if output:
        from tatami_maker.pictures.polyforms import write_witnesses

        common.say(f"Wrote {write_witnesses(findings, output, overwrite=overwrite)}")
    if as_json:
        rows = [
            {"require": row.require, "status": row.status, "tiling": row.witness and row.witness.grid}
            | {"tried": row.tried, "command": row.command}
            for row in findings
        ]
        common.print_json({"subsets": rows})
        return
    click.echo("1 no fault lines, 2 no four-piece corners, 3 no crossed bridges, 4 four colours")
    for row in findings:
        click.echo(
            f"{row.numbers:<9}{row.status:<12}{' '.join(row.witness.grid) if row.witness else row.command}"
        )


@command.command(cls=Declared, options="tatami_maker.polyforms.options:LARGEST")
@click.argument("family")
@common.seed_option
@_timeout_option
@_answer_options
def largest(family: str, output: Path | None, overwrite: bool, as_json: bool, **values: Any) -> None:
    """Find the largest shape that avoids lines or patterns.

    FAMILY is polyomino, polyking, polyhex or polyabolo (right triangles). The size is marked proved, best found,
    stopped at the limit, or unbounded. In the answer, X is a cell, O is one of the second colour, and - is a
    neighbour that the rule excludes.
    """
    from tatami_maker.polyforms import Avoid, find_largest

    check_picture(output, overwrite)
    avoid = Avoid.of(*map(values.pop, ("collinear", "spaced", "pattern")))
    with common.progress() as show:
        record = find_largest(family, avoid, progress=show, **values)
    if "centre" in given() and not record.tessellation.has_triangles:
        notify(f"`centre` has no effect on a {record.family}")
    if output:
        from tatami_maker.pictures.records import write_record

        common.say(f"Wrote {write_record(record, output, overwrite=overwrite)}")
    if as_json:
        common.print_json(record.as_json())
    else:
        click.echo("\n".join([*([] if record.endless else record.rows), record.summary]))
    if record.endless and not (output or as_json):
        common.say(
            f"--json or -o gives its first {len(record.cells)} cells; see also tatami polyform staircase 100"
        )
    if record.timed_out:
        raise LimitError("the search ran out of time, so a larger shape may exist", "raise `timeout`")


@command.command()
@click.argument("length", type=int)
@_timeout_option
@_answer_options
def staircase(length: int, timeout: float, output: Path | None, overwrite: bool, as_json: bool) -> None:
    """Build a polyomino of LENGTH cells with no five equally spaced on a line.

    It follows Dekking's word, R for a step right and U for a step up, and is checked before it is shown.
    """
    from tatami_maker.polyforms import dekking_staircase, shape_rows

    check_picture(output, overwrite)
    with common.progress() as show:
        stairs = dekking_staircase(length, timeout=timeout, progress=show)
    if output:
        from tatami_maker.pictures.records import write_staircase

        common.say(f"Wrote {write_staircase(stairs, output, overwrite=overwrite)}")
    if as_json:
        common.print_json(
            {"size": length, "status": "unbounded", "steps": stairs.steps, "cells": stairs.cells}
        )
        return
    drawn = shape_rows(stairs.cells) if length <= _LONGEST_PRINTED else []
    click.echo("\n".join([*drawn, stairs.steps]))
    common.say(f"Checked: no five of the {length:,} cells are equally spaced on a line.")


@command.command(cls=Declared, options="tatami_maker.kit.polyforms:MAKE")
@common.output_option("A folder.", "output/polyforms", "DIR")
@common.seed_option
@_timeout_option
@common.overwrite_option
def make(output: Path, formats: str, printer: str | None, bed: Any, material: str, **values: Any) -> None:
    """Make W and F pieces, and a tray if a board is given, to print or to cut."""
    from tatami_maker.fabrication.laser import Laser
    from tatami_maker.fabrication.printers import choose_printer
    from tatami_maker.kit.polyforms import write_polyform_set
    from tatami_maker.polyforms.options import board_named, pieces_named
    from tatami_maker.polyforms.outlines import Dimensions

    def arguments_of(kind: Any) -> dict[str, Any]:
        return {
            field.name: values[field.name] for field in fields(kind) if values.get(field.name) is not None
        }

    pieces, board = pieces_named(values, given()), board_named(values)
    sizes = Dimensions(**arguments_of(Dimensions))
    options = {key: values[key] for key in ("solution", "seed", "timeout", "overwrite")}
    options["laser"] = Laser.for_material(material, **arguments_of(Laser))
    options["bed"] = bed if printer is None else choose_printer(printer, bed)
    with common.progress() as show:
        files = write_polyform_set(
            pieces, board, output, sizes, formats=formats.split(","), progress=show, **options
        )
    common.say(f"Wrote {len(files)} files in {output}; parts.json says how many of each part to make.")
