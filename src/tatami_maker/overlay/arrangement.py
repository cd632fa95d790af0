"""Which modules go under an overlay, and where."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Font, Style
from tatami_maker.drawing.theme import ACCENT, INK, RULE, SOFT, TILE_COLOURS, WASH, WHITE
from tatami_maker.fabrication.layout import Placement, largest_module, split_board
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.grid import Grid
from tatami_maker.overlay.plan import Plan
from tatami_maker.pictures.boards import grid_lines, region_shape
from tatami_maker.support.notices import notify

_USUAL_BOARD = (8, 8)
_PATIENCE = 20_000  # Placements to try before giving up on a new arrangement.


def _as_built(modules: Sequence[Placement], rows: int, columns: int) -> list[Placement] | None:
    """The modules under the top left of a kit's own board, if they cover the intersections."""
    used = [module for module in modules if module.row < rows and module.column < columns]
    covered = sum(row < rows and column < columns for module in used for row, column in module.cells)
    return used if covered == rows * columns else None


def _choices(stock: Counter[tuple[int, int]], skyline: list[int], rows: int) -> Iterator[Placement]:
    """The modules that can go on the first bare intersection, the most useful first."""
    row = min(skyline)
    column = skyline.index(row)
    room = next((at for at in range(column, len(skyline)) if skyline[at] != row), None)
    sizes = {turned for size, count in stock.items() if count for turned in (size, size[::-1])}

    def merit(size: tuple[int, int]) -> tuple[int, ...]:
        useful = min(size[0], rows - row) * min(size[1], len(skyline) - column)
        return size[0] * size[1] - useful, -useful, *size

    for height, width in sorted(sizes, key=merit):
        if room is None or column + width <= room:
            yield Placement(row, column, height, width)


def _rebuilt(modules: Sequence[Placement], rows: int, columns: int) -> list[Placement] | None:
    """Another way to join the modules that covers the intersections; they may reach past right and bottom."""
    stock, laid = Counter(module.size for module in modules), list[Placement]()
    skyline = [0] * columns
    trail = [(_choices(stock, skyline, rows), skyline)]
    for _ in range(_PATIENCE):
        choices, skyline = trail[-1]
        if (module := next(choices, None)) is None:
            trail.pop()
            if not trail:
                break
            stock[laid.pop().size] += 1
            continue
        span = range(module.column, module.column + module.columns)
        skyline = [depth + module.rows * (at in span) for at, depth in enumerate(skyline)]
        stock[module.size] -= 1
        laid.append(module)
        bare = sum(max(0, rows - depth) for depth in skyline)
        if not bare:
            return laid
        enough = sum(a * b * count for (a, b), count in stock.items()) >= bare
        trail.append((_choices(stock, skyline, rows) if enough else iter(()), skyline))
    return None


def _turned(modules: Iterable[Placement]) -> list[Placement]:
    return [Placement(module.column, module.row, module.columns, module.rows) for module in modules]


def arrange(modules: Sequence[Placement], rows: int, columns: int) -> list[Placement] | None:
    """How to lay a kit's modules under `rows` x `columns` squares, or None if no way was found.

    The kit's own arrangement comes first, so that its owner need not take the board apart.
    """
    rows, columns = rows + 1, columns + 1
    rectangles = [module for module in modules if not module.gaps]
    return (
        _as_built(modules, rows, columns)
        or _as_built(_turned(rectangles), rows, columns)
        or _rebuilt(rectangles, rows, columns)
        or _turned(_rebuilt(rectangles, columns, rows) or ())
        or None
    )


def usual_arrangement(design: Design, rows: int, columns: int) -> list[Placement]:
    """For a user who names no kit: the default kit's modules, or else those of a kit for this board."""
    largest = largest_module(design, PRINTERS["generic"], None)
    if found := arrange(split_board(*_USUAL_BOARD, largest), rows, columns):
        return found
    notify(
        f"the usual 8x8 kit is too small for {rows}x{columns} squares, so the sheet shows the modules of a "
        f"{rows}x{columns} kit; give `kit` to see yours"
    )
    return split_board(rows, columns, largest)


def arrangement_picture(modules: Sequence[Placement], board: Grid, plan: Plan, pitch: float) -> Drawing:
    """The modules from above, with the opening, the pegs and the blockers on them."""
    rows, columns = max(m.row + m.rows for m in modules), max(m.column + m.columns for m in modules)
    unit = max(min(6.0, 31 / rows, 52 / columns), 3.4 if plan.blockers else 1.5)
    picture, on_board = Drawing(columns * unit, rows * unit), Drawing(0, 0)
    frames = [
        (m.column * unit + 0.3, m.row * unit + 0.3, m.columns * unit - 0.6, m.rows * unit - 0.6)
        for m in modules
    ]
    for frame in frames:
        picture.box(*frame, Style(fill=WASH), radius=0.8)
    on_board.shape(region_shape(board, unit), Style(TILE_COLOURS["horizontal"], SOFT, 0.2))
    on_board.items += grid_lines(board, unit, Style(stroke=RULE, width=0.1))
    picture.place(on_board, unit / 2, unit / 2)
    pegs = [((x / pitch + 0.5) * unit, (y / pitch + 0.5) * unit) for x, y in plan.corner_pegs]
    for module, (x, y, width, height) in zip(modules, frames, strict=True):
        picture.box(x, y, width, height, Style(stroke=INK, width=0.35), radius=0.8)
        if not plan.blockers:  # Their letters need the room; the caption names the modules too.
            name = module.name.replace("x", "×")
            font = Font(min(3.4, 1.6 * width / len(name), height), "semibold", INK)
            x, y, half = x + width / 2, y + height / 2, font.width(name) / 2 + 0.4
            if any(abs(x - a) < half + 0.6 and abs(y - b) < 0.5 * font.size + 0.6 for a, b in pegs):
                y += math.copysign(font.size, y - min((b for _, b in pegs), key=lambda b: abs(b - y)))
            picture.box(x - half, y - 0.5 * font.size, 2 * half, font.size, Style(fill=WHITE), radius=0.6)
            picture.label(x, y, name, font)
    for blocker in plan.blockers:
        y, x = ((index + 1) * unit for index in blocker.first)
        picture.box(x - 0.45 * unit, y - 0.45 * unit, 0.9 * unit, 0.9 * unit, Style(fill=WHITE))
        picture.label(x, y, blocker.name, Font(unit * 0.85 / len(blocker.name), "bold", INK))
    for x, y in pegs:
        picture.circle(x, y, 0.7, Style(fill=ACCENT))
    return picture
