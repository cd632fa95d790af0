"""Balanced placements: equally many horizontal and vertical dominoes on a board (OEIS A330658).

They need not cover the board, and the tatami rule does not apply.
"""

from tatami_maker.balanced.counting import count_balanced, count_by_dominoes, list_balanced

__all__ = ["count_balanced", "count_by_dominoes", "list_balanced"]
