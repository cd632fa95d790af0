"""The outline of a module, for `write_part`, `cad.tray` and `cad.lid`."""

from tatami_maker.boards.module import Module

__all__ = ["Module"]
