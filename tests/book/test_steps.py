import pytest

from tatami_maker.errors import InputError, LimitError
from tatami_maker.pictures.steps import explanation_bytes
from tatami_maker.puzzles import explain, generate
from tatami_maker.support.deadline import Deadline


def test_an_explanation_too_large_to_draw_is_refused_with_the_limit():
    puzzle = generate("tomoku", "30x30", seed=1)
    with pytest.raises(InputError, match="limit of 80,000 squares"):
        explanation_bytes(puzzle, explain(puzzle), ".pdf")


@pytest.mark.parametrize("suffix", [".pdf", ".svg", ".png"])
def test_the_time_limit_holds_while_the_file_is_written(suffix):
    puzzle = generate("tomoku", "5x5")
    steps = explain(puzzle)

    class LateAfterTheLayout(Deadline):
        def watched(self, items):
            if isinstance(items, list):
                self._end = 0
            return super().watched(items)

    with pytest.raises(LimitError):
        explanation_bytes(puzzle, steps, suffix, clock=LateAfterTheLayout(30, "drawing"))
