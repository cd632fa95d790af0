"""Puzzles on a page: in rows and columns, with squares of one size."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.page_layout import CAPTION, GUTTER, NOTE, ROW_GAP, PageLayout, title_box
from tatami_maker.drawing.theme import ACCENT, INK, SOFT
from tatami_maker.errors import InputError
from tatami_maker.language import _
from tatami_maker.pictures.boards import INDEX
from tatami_maker.pictures.captions import exact_needs, size_name
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.pictures.puzzles import extent, puzzle_picture, tile_list
from tatami_maker.puzzles import DIFFICULTIES, Puzzle
from tatami_maker.puzzles.ids import discreet_id

MAX_PER_PAGE = 12

_PENCIL_SQUARE = 7.0  # The smallest square that suits a pencil.
_LEAST_SQUARE = 4.0  # On the paper, for a page of several puzzles.
_LARGEST_DRAWN = (
    11.0  # A picture with larger squares is enlarged whole, so that its clues and numbers grow too.
)
_LARGEST_SQUARE = 20.0
_PAGE_COSTS = {6: 1.0, 4: 1.0, 5: 1.3, 2: 1.3, 3: 1.6, 1: 2.5}  # By its puzzles: a page with gaps costs more.
_NUMBER = Font(6.4, "bold", ACCENT)
_FACTS = Font(3.4, "semibold", SOFT)
_TITLE = Font(4.2, "semibold", INK)


class PuzzleBlock:
    """A puzzle in the book, between a head and a foot."""

    def __init__(self, label: str, puzzle: Puzzle, clues: ClueStyle) -> None:
        self.label, self.puzzle, self.clues = label, puzzle, clues
        self.squares = extent(puzzle, clues)
        self.framed = cache(self._frame)

    @property
    def above(self) -> float:
        """The height of the clues over the board, in squares."""
        return self.squares[1] - self.puzzle.size[0]

    def head(self, width: float) -> Drawing:
        """The number, the game and size, a dot for each step of the grade, and any title."""
        head, puzzle, baseline = Drawing(width, 6), self.puzzle, _NUMBER.cap_height
        head.text(0, baseline, self.label, _NUMBER)
        x, game = _NUMBER.width(self.label) + 2.5, _(puzzle.kind.title)
        texts = (f"{game} · {size_name(puzzle.size)}", game)
        facts = next((text for text in texts if _FACTS.width(text) <= width - x - 10), "")
        head.text(x, baseline, facts, _FACTS)
        if puzzle.difficulty:
            x += _FACTS.width(facts) + 3.2
            for step in range(len(DIFFICULTIES)):
                fill = INK if step <= DIFFICULTIES.index(puzzle.difficulty) else None
                head.circle(x + 2.8 * step, baseline - 1.1, 0.95, Style(fill, INK, 0.2))
        return head

    def foot(self, width: float) -> Drawing:
        """What a puzzle without clues asks."""
        foot = Drawing(width, 1)
        if not self.puzzle.rows:
            foot.height = foot.paragraph(0, 1.5, width, self.puzzle.kind.task_of(self.puzzle), CAPTION)
        return foot

    def _frame(self, width: float) -> tuple[Drawing, Drawing]:
        """All that stands above the picture, and all that stands under it."""
        head, foot, puzzle = self.head(width), self.foot(width), self.puzzle
        if puzzle.title.strip():
            head.append(title_box(puzzle.title, _TITLE, width, 20), gap=1)
        if not puzzle.rows:
            foot.append(tile_list(exact_needs(puzzle), width, CAPTION))
        foot.height = foot.paragraph(0, foot.height, width, discreet_id(puzzle.id), NOTE)
        return head, foot


class PuzzleGrid:
    """Blocks within `width` x `height`, in the number of columns that gives the largest squares."""

    def __init__(self, blocks: Sequence[PuzzleBlock], width: float, height: float) -> None:
        self._blocks, self._width, self._height = blocks, width, height
        counts = [count for count in range(1, len(blocks) + 1) if count == 1 or self._column(count) >= 36]
        self._across = max(counts, key=self._fitting_unit)
        self.unit = self._fitting_unit(self._across)

    def _column(self, across: int) -> float:
        return (self._width + GUTTER) / across - GUTTER

    def _rows(self, across: int) -> Iterator[tuple[Sequence[PuzzleBlock], float, float, float]]:
        """Each row's blocks; its height in mm above the pictures and under them; and theirs in squares."""
        for start in range(0, len(self._blocks), across):
            row = self._blocks[start : start + across]
            heads, feet = zip(*(block.framed(self._column(across)) for block in row), strict=True)
            squares = max(block.above for block in row) + max(block.puzzle.size[0] for block in row)
            yield row, max(head.height for head in heads), max(foot.height for foot in feet), squares

    def _fitting_unit(self, across: int) -> float:
        rows = list(self._rows(across))
        room = self._height + ROW_GAP - sum(head + foot + ROW_GAP for _row, head, foot, _squares in rows)
        widest = max(block.squares[0] for block in self._blocks)
        limits = (self._column(across), widest, INDEX), (room, sum(row[3] for row in rows), INDEX * len(rows))
        unit = min((length - index) / squares for length, squares, index in limits)
        if unit > _LARGEST_DRAWN:
            unit = min(length / (squares + index / _LARGEST_DRAWN) for length, squares, index in limits)
        return min(unit, _LARGEST_SQUARE)

    def draw(self) -> Drawing:
        """The blocks, with the boards of a row level and the rows spread down the height."""
        sheet, unit, column = Drawing(self._width, self._height), self.unit, self._column(self._across)
        rows, scale = list(self._rows(self._across)), max(1.0, unit / _LARGEST_DRAWN)
        heights = [head + squares * unit + INDEX * scale + foot for _row, head, foot, squares in rows]
        gap = (self._height - sum(heights)) / (len(rows) - 0.5)
        y = min(gap, 20) if len(rows) == 1 else 0.0
        for (row, head_height, _foot, _squares), height in zip(rows, heights, strict=True):
            board_top = y + head_height + max(block.above for block in row) * unit
            for place, block in enumerate(row):
                head, foot = block.framed(column)
                picture = puzzle_picture(block.puzzle, block.clues, unit=unit / scale)
                x, top = place * (column + GUTTER), board_top - block.above * unit
                indent = (column - picture.width * scale) / 2 if self._across == 1 else 0
                sheet.place(head, x, y)
                sheet.place(picture, x + indent, top, scale)
                sheet.place(foot, x, top + picture.height * scale)
            y += height + max(gap, ROW_GAP)
        return sheet


def _best_breaks(blocks: Sequence[PuzzleBlock], layout: PageLayout) -> list[int]:
    """Where each page starts, for few and full pages whose squares suit a pencil."""
    best: dict[int, tuple[float, list[int]]] = {len(blocks): (0.0, [])}
    for start in reversed(range(len(blocks))):
        height, choices = layout.bottom - layout.top if start else layout.text_height, []
        for count, cost in _PAGE_COSTS.items():
            if start + count in best:
                unit = PuzzleGrid(blocks[start : start + count], layout.text_width, height).unit
                if count == 1 or unit >= _PENCIL_SQUARE:
                    choices.append((cost + best[start + count][0], count))
        cost, count = min(choices)
        best[start] = cost, [start, *best[start + count][1]]
    return best[0][1]


def puzzle_pages(
    blocks: Sequence[PuzzleBlock], layout: PageLayout, heading: str, aside: str, per_page: int | None
) -> Iterator[Drawing]:
    """A chapter of puzzles, `per_page` to a page or else as many as suit a pencil."""
    starts = range(0, len(blocks), per_page) if per_page else _best_breaks(blocks, layout)
    for start, stop in pairwise([*starts, len(blocks)]):
        page, y = layout.page("" if start else heading, aside)
        grid = PuzzleGrid(blocks[start:stop], layout.text_width, layout.bottom - y)
        if stop - start > 1 and grid.unit * layout.scale < _LEAST_SQUARE:
            raise InputError(
                f"with {per_page} on a page, puzzle {blocks[start].label} has squares under {_LEAST_SQUARE:g} mm",
                "use a smaller `per_page`, or a larger `page`",
                field="per_page",
            )
        page.place(grid.draw(), layout.left, y)
        yield page
