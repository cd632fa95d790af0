"""What there is to print for a design, without loading CadQuery."""

from tatami_maker.boards.base import board_of as pieces_of

__all__ = ["pieces_of"]
