"""Exact counts and listings of the coverings that complete a board.

An empty rectangle goes to `rectangles`, which takes polynomial time. Any other board goes through `decision_diagram`.
"""

from collections import Counter
from collections.abc import Iterator

from tatami_maker.errors import CheckError, InputError
from tatami_maker.grid.bitboard import NOTHING, Lattice, Options
from tatami_maker.grid.board import Grid, TileSet, area, pieces, transpose
from tatami_maker.grid.check import first_fault, is_covering
from tatami_maker.grid.decision_diagram import END, START, nodes, out_of_memory
from tatami_maker.grid.rectangles import Rectangle
from tatami_maker.grid.text import MAX_SIDE
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.progress import Progress, silent

MAX_LENGTH = 5000
MAX_WIDTH_BY_VERTICAL = 100
MAX_WIDTH_BY_BOTH = 50

_WIDEST_LISTED_BY_ROWS = 24  # The order of a listing is fixed, and up to here it is that of `nodes`.
_MAX_TERMS = 6_000_000
_MAX_STORED_BYTES = 700_000_000


def check_count_size(rows: int, columns: int) -> None:
    """Refuse a board that is past the limit for counting."""
    if min(rows, columns) > MAX_SIDE or max(rows, columns) > MAX_LENGTH:
        raise InputError(
            f"{rows}x{columns} is past the limit for counting", f"use at most {MAX_SIDE}x{MAX_LENGTH}"
        )


def _check_question(board: Grid, monominoes: int | None, vertical: int | None) -> None:
    if fault := first_fault(board, complete=False):
        raise fault.error("the board")
    check_count_size(len(board), len(board[0]))
    for name, number in (("monominoes", monominoes), ("vertical", vertical)):
        if number is not None and number < 0:
            raise InputError("a number of tiles cannot be negative", "give 0 or more", field=name)


def _is_open_rectangle(board: Grid) -> bool:
    return min(len(board), len(board[0])) > 1 and not any(line.strip(".") for line in board)


def _check_width(board: Grid, monominoes: int | None, vertical: int | None) -> None:
    """Refuse a rectangle whose counts by vertical dominoes would not fit in memory."""
    widest = MAX_WIDTH_BY_VERTICAL if monominoes is None else MAX_WIDTH_BY_BOTH
    if vertical is not None and min(len(board), len(board[0])) > widest:
        asked = "vertical dominoes" if monominoes is None else "both monominoes and vertical dominoes"
        raise InputError(
            f"{len(board)}x{len(board[0])} is past the limit for counting by {asked}",
            f"use a board whose shorter side is at most {widest}",
        )


class _Question:
    """A board turned so that its rows are the short way, and how far each tile moves a covering's tally.

    The tally is `monominoes * span + vertical`, leaving out whichever is not asked about.
    """

    def __init__(self, board: Grid, monominoes: int | None, vertical: int | None) -> None:
        _check_question(board, monominoes, vertical)
        self.turn_to(board)
        self._asked = (monominoes is not None, vertical is not None)
        self.monominoes = min(monominoes or 0, area(board) + 1)
        self.vertical = min(vertical or 0, area(board) // 2 + 1)
        self.span = 2 * self.vertical + 1
        self.goal = self.monominoes * self.span + self.vertical
        self.any_monominoes = monominoes != 0

    def turn_to(self, board: Grid) -> None:
        """Ask the same of another board."""
        self.turned = len(board[0]) > len(board)
        self.board = transpose(board) if self.turned else board

    def add(self, total: dict[int, int], tallies: dict[int, int], gain: int, times: int = 1) -> int:
        """Add the ways to reach some tallies, each raised by `gain`, into `total`. Returns how much it grew."""
        before, span, goal, vertical = len(total), self.span, self.goal, self.vertical
        for tally, ways in tallies.items():
            tally += gain
            if tally <= goal and tally % span <= vertical:
                total[tally] = total.get(tally, 0) + ways * times
        return len(total) - before

    def gain(self, laid: Options) -> int | None:
        """What some tiles add to the tally; None if they overshoot on their own."""
        small = laid[2].bit_count() if self._asked[0] else 0
        upright = laid[not self.turned].bit_count() if self._asked[1] else 0
        return small * self.span + upright if small <= self.monominoes and upright <= self.vertical else None

    def within(self) -> int:
        """A bit for each tally that does not overshoot."""
        return int(("0" * self.vertical + "1" * (self.vertical + 1)) * (self.monominoes + 1), 2)


def _piece_tallies(question: _Question, clock: Deadline) -> dict[int, int]:
    reaching: dict[int, dict[int, int]] = {START: {0: 1}}
    terms = 1
    for node in nodes(question.board, clock, monominoes=question.any_monominoes):
        here = reaching.pop(node.number, {})
        terms -= len(here)
        for following, laid in node.edges:
            if (gain := question.gain(laid)) is not None:
                terms += question.add(reaching.setdefault(following, {}), here, gain)
        if terms > _MAX_TERMS:
            raise out_of_memory()
    return reaching.get(END, {})


def _tallies(board: Grid, question: _Question, clock: Deadline) -> dict[int, int]:
    """How many coverings end on each tally that does not overshoot. Separate pieces are counted separately."""
    total = {0: 1}
    for piece in pieces(board):
        question.turn_to(piece)
        before, total = total, {}
        for gain, ways in _piece_tallies(question, clock).items():
            clock.check()
            question.add(total, before, gain, ways)
    return total


def count_any_board(board: Grid, monominoes: int | None, vertical: int | None, clock: Deadline) -> int:
    """`count_coverings` by the method that takes any region and given tiles, and is slow on wide ones."""
    question = _Question(board, monominoes, vertical)
    return _tallies(board, question, clock).get(question.goal, 0)


def count_coverings(
    board: Grid,
    *,
    monominoes: int | None = None,
    vertical: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> int:
    """How many coverings complete the board, with exactly so many monominoes or vertical dominoes if given."""
    _check_question(board, monominoes, vertical)
    clock = Deadline(timeout, "counting", progress)
    if monominoes == 0 or not _is_open_rectangle(board):  # Dominoes alone leave few choices, however wide.
        return count_any_board(board, monominoes, vertical, clock)
    _check_width(board, monominoes, vertical)
    return Rectangle(len(board), len(board[0]), monominoes, vertical).count(clock)


def census(board: Grid, *, timeout: float | None = None, progress: Progress = silent) -> Counter[TileSet]:
    """How many coverings use each set of tiles."""
    _check_question(board, None, None)
    clock = Deadline(timeout, "counting", progress)
    if not _is_open_rectangle(board):
        return census_of_any_board(board, clock)
    _check_width(board, area(board), area(board))
    return Rectangle.census(len(board), len(board[0]), clock)


def census_of_any_board(board: Grid, clock: Deadline) -> Counter[TileSet]:
    """`census` by the method of `count_any_board`."""
    squares = area(board)
    question = _Question(board, squares, squares // 2)
    found: Counter[TileSet] = Counter()
    for tally, ways in sorted(_tallies(board, question, clock).items()):
        monominoes, vertical = divmod(tally, question.span)
        found[TileSet(monominoes, vertical, (squares - monominoes) // 2 - vertical)] = ways
    return found


class _Paths:
    """The whole graph, with the tallies that can still be gained from each node as bits of one integer."""

    def __init__(self, question: _Question, clock: Deadline) -> None:
        self.edges: dict[int, list[tuple[int, int, int, Options]]] = {}
        stored = 0
        for node in nodes(question.board, clock, monominoes=question.any_monominoes):
            gains = [(following, question.gain(laid), laid) for following, laid in node.edges]
            self.edges[node.number] = [
                (to, gain, node.top, laid) for to, gain, laid in gains if gain is not None
            ]
            stored += 200 + len(gains) * (300 + len(question.board[0]) ** 2 // 3)
            if stored > _MAX_STORED_BYTES:
                raise out_of_memory()
        within = question.within()
        self.gainable = {END: 1}
        for number, edges in reversed(self.edges.items()):
            clock.check()
            reach = 0
            for following, gain, _, _ in edges:
                reach |= self.gainable[following] << gain
            self.gainable[number] = reach = reach & within
            stored += reach.bit_length() // 7
            if stored > _MAX_STORED_BYTES:
                raise out_of_memory()


def tile_sets(board: Grid, clock: Deadline) -> list[TileSet]:
    """Every set of tiles that covers the board. Much quicker than `census`."""
    squares = area(board)
    question = _Question(board, squares, squares // 2)
    reaching = {START: 1}
    for node in nodes(question.board, clock):
        here = reaching.pop(node.number)
        for following, laid in node.edges:
            reaching[following] = reaching.get(following, 0) | here << (question.gain(laid) or 0)
    tallies = [
        divmod(at, question.span) for at, bit in enumerate(f"{reaching.get(END, 0):b}"[::-1]) if bit == "1"
    ]
    return [TileSet(small, upright, (squares - small) // 2 - upright) for small, upright in tallies]


def walk_coverings(
    board: Grid, monominoes: int | None, vertical: int | None, clock: Deadline
) -> Iterator[Grid]:
    """`list_coverings`, on a clock that is already running."""
    _check_question(board, monominoes, vertical)
    rows, columns = len(board), len(board[0])
    if monominoes != 0 and min(rows, columns) > _WIDEST_LISTED_BY_ROWS and _is_open_rectangle(board):
        _check_width(board, monominoes, vertical)
        found = Rectangle(rows, columns, monominoes, vertical).coverings(clock)
    else:
        found = _walk_any_board(board, monominoes, vertical, clock)
    for covering in found:
        if not is_covering(covering):
            raise CheckError("a listed covering failed the independent check", "report this bug")
        yield covering


def _walk_any_board(
    board: Grid, monominoes: int | None, vertical: int | None, clock: Deadline
) -> Iterator[Grid]:
    question = _Question(board, monominoes, vertical)
    paths, lattice = _Paths(question, clock), Lattice(question.board)
    stack = [(START, question.goal, NOTHING)]
    while stack:
        clock.check()
        number, wanted, (h, v, m) = stack.pop()
        if wanted < 0 or not paths.gainable[number] >> wanted & 1:
            continue
        if number == END:
            covering = lattice.grid((h, v, m))
            yield transpose(covering) if question.turned else covering
            continue
        for following, gain, top, laid in reversed(paths.edges[number]):
            shift = top * lattice.stride
            stack.append(
                (following, wanted - gain, (h | laid[0] << shift, v | laid[1] << shift, m | laid[2] << shift))
            )


def list_coverings(
    board: Grid,
    *,
    monominoes: int | None = None,
    vertical: int | None = None,
    timeout: float | None = None,
    progress: Progress = silent,
) -> Iterator[Grid]:
    """The coverings that `count_coverings` counts, one at a time and always in the same order."""
    return walk_coverings(board, monominoes, vertical, Deadline(timeout, "listing", progress))
