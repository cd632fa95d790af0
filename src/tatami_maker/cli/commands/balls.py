"""`tatami balls`: which balls work."""

from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.declared import Declared
from tatami_maker.errors import LimitError


@click.command("balls", cls=Declared, options="tatami_maker.mechanism.options:BALLS")
@common.design_argument
@common.set_option
@common.json_option
def command(
    design: str, settings: tuple[str, ...], as_json: bool, rounds: int, seed: int, workers: int, **values: Any
) -> None:
    """List which balls work, from BBs to marbles.

    DESIGN, a file or a preset (light if left out), is tuned to each ball and checked in simulation. That takes
    minutes; Ctrl-C prints the balls that are finished.
    """
    from tatami_maker.design import load_design
    from tatami_maker.mechanism.balls import BALLS, ball_rows, try_balls
    from tatami_maker.mechanism.optimizer import Effort
    from tatami_maker.mechanism.options import tolerances_from
    from tatami_maker.mechanism.reporting.tables import aligned

    loaded, errors, effort = load_design(design, settings), tolerances_from(values), Effort(rounds)
    with common.progress() as progress:
        results = try_balls(
            loaded, BALLS, progress, tolerances=errors, effort=effort, seed=seed, workers=workers
        )
    if as_json:
        common.print_json({"balls": [result.to_dict() for result in results]})
    else:
        click.echo(aligned(ball_rows(results)))
    if len(results) < len(BALLS):
        raise LimitError(f"the table stopped after {len(results)} balls", "run it for longer to get the rest")
