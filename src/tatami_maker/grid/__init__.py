"""Regions, coverings and the tatami rule: reading, checking, counting and taking apart."""

from tatami_maker.grid.board import (
    Cell,
    Grid,
    Kind,
    Tile,
    area,
    cells,
    images,
    place,
    rectangle,
    region,
    tile_set,
    tiles,
)
from tatami_maker.grid.check import first_fault, is_covering
from tatami_maker.grid.counting import census, count_coverings, list_coverings
from tatami_maker.grid.flood import components
from tatami_maker.grid.parser import is_drawing, read_sketch
from tatami_maker.grid.structure import Feature, boundary, features, lay_forced, rebuild
from tatami_maker.grid.terminal import draw
from tatami_maker.grid.text import parse_grid

__all__ = [
    "boundary",
    "census",
    "count_coverings",
    "draw",
    "features",
    "is_covering",
    "lay_forced",
    "list_coverings",
    "parse_grid",
    "read_sketch",
    "rebuild",
]
