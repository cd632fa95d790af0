"""Loading, listing and saving the design of any board."""

from tatami_maker.boards.parameters import Design
from tatami_maker.design.storage import (
    design_from_dict,
    design_to_toml,
    list_values,
    load_design,
    parse_design,
    preset_names,
)

__all__ = ["design_to_toml", "list_values", "load_design", "parse_design"]
