"""Frozen parameters in mm, their presets, and the shapes derived from them."""

from tatami_maker.boards.parameters import Design
from tatami_maker.design.storage import (
    design_from_dict,
    design_to_toml,
    list_values,
    load_design,
    parse_design,
    preset_names,
)

__all__ = [
    "Design",
    "design_from_dict",
    "design_to_toml",
    "list_values",
    "load_design",
    "parse_design",
    "preset_names",
]
