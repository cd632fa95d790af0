import pytest

from tatami_maker.drawing.model import Text
from tatami_maker.drawing.page_layout import CAPTION, PageLayout
from tatami_maker.errors import InputError, LimitError
from tatami_maker.pictures.steps import explanation_bytes, panel_blocks, panels_of
from tatami_maker.puzzles import explain, generate
from tatami_maker.puzzles.picking import pick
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


def test_each_caption_is_a_few_lines_under_its_picture():
    layout = PageLayout.for_paper((210, 297))
    for puzzle in pick("tomoku", (6, 6), 6):
        panels = panels_of(puzzle, explain(puzzle))
        assert max(len(CAPTION.wrap(panel.words, layout.column(3))) for panel in panels) <= 6
        for block in panel_blocks(puzzle, panels, "pictures", layout):
            words = [item.y for item in block.items if isinstance(item, Text) and " " in item.text]
            assert min(words) > max(item.bounds[3] for item in block.items if not isinstance(item, Text))
