"""Regions, coverings and the tatami rule: reading, checking, counting and taking apart."""

from tatami_maker.grid.board import (
    Cell,
    Grid,
    Kind,
    Tile,
    TileSet,
    area,
    cells,
    images,
    place,
    rectangle,
    region,
    tile_set,
    tiles,
    transpose,
)
from tatami_maker.grid.check import Fault, first_fault, is_covering
from tatami_maker.grid.counting import census, count_coverings, list_coverings
from tatami_maker.grid.flood import components
from tatami_maker.grid.parser import Sketch, is_drawing, read_sketch
from tatami_maker.grid.structure import Feature, boundary, features, lay_forced, rebuild
from tatami_maker.grid.terminal import draw
from tatami_maker.grid.text import parse_grid

__all__ = [
    "Cell",
    "Fault",
    "Feature",
    "Grid",
    "Kind",
    "Sketch",
    "Tile",
    "TileSet",
    "area",
    "boundary",
    "cells",
    "census",
    "components",
    "count_coverings",
    "draw",
    "features",
    "first_fault",
    "images",
    "is_covering",
    "is_drawing",
    "lay_forced",
    "list_coverings",
    "parse_grid",
    "place",
    "read_sketch",
    "rebuild",
    "rectangle",
    "region",
    "tile_set",
    "tiles",
    "transpose",
]
