"""`tatami polyform largest` and `tatami polyform staircase`."""

from pathlib import Path
from typing import Any

import click

from tatami_maker.cli.common import print_json, progress, say, seed_option
from tatami_maker.cli.declared import given
from tatami_maker.cli.pictures import check_picture
from tatami_maker.cli.polyform.options import answer_options, timeout_option
from tatami_maker.errors import LimitError
from tatami_maker.support.notices import notify

_LONGEST_PRINTED = 120  # Cells of a staircase that still fits a terminal.


@click.command("largest")
@click.argument("family")
@click.option("--collinear", type=int, metavar="K", help="Allow no K cells on a line.")
@click.option("--spaced", type=int, metavar="K", help="Allow no K equally spaced cells on a line.")
@click.option(
    "--pattern",
    multiple=True,
    metavar="ROWS",
    help="Allow no scaled, turned or mirrored copy of this: rows such as XX/X., or a pentomino's letter. Repeatable.",
)
@click.option(
    "--centre",
    "--center",
    default="centroid",
    show_default=True,
    help="Of a triangle: centroid, incentre, circumcentre or orthocentre.",
)
@click.option(
    "--colours",
    "--colors",
    type=int,
    default=1,
    show_default=True,
    help="With 2, only cells of one colour count.",
)
@click.option("--effort", type=int, default=10, show_default=True, help="Millions of steps for each method.")
@click.option("--prove", is_flag=True, help="Go on through every shape, until the timeout.")
@seed_option
@timeout_option
@answer_options
def command(
    family: str,
    collinear: int | None,
    spaced: int | None,
    pattern: tuple[str, ...],
    output: Path | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the largest shape that avoids lines or patterns.

    FAMILY is polyomino, polyking, polyhex or polyabolo (right triangles). The size is marked proved, best found,
    stopped at the limit, or unbounded. In the answer, X is a cell, O is one of the second colour, and - is a
    neighbour that the rule excludes.
    """
    from tatami_maker.polyforms import Avoid, find_largest

    check_picture(output, overwrite)
    with progress() as show:
        record = find_largest(family, Avoid.of(collinear, spaced, pattern), progress=show, **options)
    if "centre" in given() and not record.tessellation.has_triangles:
        notify(f"`centre` has no effect on a {record.family}")
    if output:
        from tatami_maker.pictures.records import write_record

        say(f"Wrote {write_record(record, output, overwrite=overwrite)}")
    if as_json:
        print_json(record.as_json())
    else:
        click.echo("\n".join([*([] if record.endless else record.rows), record.summary]))
    if record.endless and not (output or as_json):
        say(f"--json or -o gives its first {len(record.cells)} cells; see also tatami polyform staircase.")
    if record.timed_out:
        raise LimitError("the search ran out of time, so a larger shape may exist", "raise `timeout`")


@click.command("staircase")
@click.argument("length", type=int)
@timeout_option
@answer_options
def staircase(length: int, timeout: float, output: Path | None, overwrite: bool, as_json: bool) -> None:
    """Build a polyomino of LENGTH cells with no five equally spaced on a line.

    It follows Dekking's word, R for a step right and U for a step up, and is checked before it is shown.
    """
    from tatami_maker.polyforms import dekking_staircase, shape_rows

    check_picture(output, overwrite)
    with progress() as show:
        stairs = dekking_staircase(length, timeout=timeout, progress=show)
    if output:
        from tatami_maker.pictures.records import write_staircase

        say(f"Wrote {write_staircase(stairs, output, overwrite=overwrite)}")
    if as_json:
        print_json({"size": length, "status": "unbounded", "steps": stairs.steps, "cells": stairs.cells})
        return
    drawn = shape_rows(stairs.cells) if length <= _LONGEST_PRINTED else []
    click.echo("\n".join([*drawn, stairs.steps]))
    say(f"Checked: no five of the {length:,} cells are equally spaced on a line.")
