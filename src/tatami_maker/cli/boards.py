"""What the puzzle commands share: their time limit, and printing grids."""

from typing import TYPE_CHECKING

import click

from tatami_maker.cli.common import seconds_option

if TYPE_CHECKING:
    from tatami_maker.grid import Grid, Tile

timeout_option = seconds_option(120)


def show(grid: "Grid", colours: "dict[Tile, str] | None" = None) -> None:
    """Print a grid, with some tiles in colour on a terminal."""
    from tatami_maker.grid import draw

    shades = {cell: colour for tile, colour in (colours or {}).items() for cell in tile.cells}

    def paint(cell: tuple[int, int], text: str) -> str:
        return click.style(text, bg=shades[cell]) if cell in shades else text

    click.echo(draw(grid, paint=paint))
