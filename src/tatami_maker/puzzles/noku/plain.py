"""Noku under the plain rule: either player lays any tile that does not make four meet.

A position is the squares that can still be covered and the points that could still see four tiles. It falls
apart into independent parts as play goes on, and by Sprague-Grundy theory each part is worth one Nim heap.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from tatami_maker.errors import LimitError
from tatami_maker.grid.bitboard import Frame, Lattice, Options, bits, each
from tatami_maker.grid.board import Grid
from tatami_maker.puzzles.noku.masks import first_part, unblocked
from tatami_maker.support.deadline import Deadline

if TYPE_CHECKING:
    from tatami_maker.puzzles.noku.compiled import CompiledSearch

Position = tuple[int, int]
"""The free squares, and the points at which the rule could yet block one."""

_WORTH_COMPILING = 17  # Squares. A smaller part is solved before Numba would have loaded.
LARGEST_PART = 120  # Squares. No search of a larger part would finish.
_MOST_REMEMBERED = 4_000_000  # Under 1 GB.


class PlainGame:
    """The moves and the winner of the positions that follow from a board."""

    def __init__(self, board: Grid, clock: Deadline) -> None:
        self.lattice, self.clock = Lattice(board), clock
        self._stride = self.lattice.stride
        self._size = (self.lattice.rows + 1) * self._stride
        self._shapes: dict[Position, int] = {}
        self._numbers: dict[Position, int] = {}
        self._wins: dict[tuple[int, int], bool] = {}
        self._heaps: dict[int, int] = {}
        self.start = self.play((self.lattice.squares, self.lattice.points), self.lattice.given)

    def play(self, position: Position, tiles: Options) -> Position:
        """The position after some tiles are laid."""
        stride = self._stride
        h, v, m = tiles
        free = position[0] ^ (h | h << 1 | v | v << stride | m)
        waiting = position[1] & ~(h | h >> stride | v | v >> 1)
        return unblocked(free, waiting, stride)

    def fitting(self, position: Position) -> Options:
        """Every legal tile."""
        free = position[0]
        return free & free >> 1, free & free >> self._stride, free

    def moves(self, position: Position) -> Iterator[tuple[Options, Position]]:
        """Each legal tile, with the position that it leaves."""
        for tile in each(self.fitting(position)):
            self.clock.check()
            yield tile, self.play(position, tile)

    def promising(self, position: Position) -> Iterator[tuple[Options, Position]]:
        """The moves in the order to search them: first any that wins by mirroring."""
        free = position[0]
        if not free:
            return
        # A tile in the middle mirrors a symmetrical board, and trying those first spares a scan of a huge one.
        for tile in each(Frame(free & self._middle(free), 0, self._stride).placements):
            if self.is_mirrored(after := self.play(position, tile)):
                yield tile, after
        ranked = []
        for tile, after in self.moves(position):
            if self.is_mirrored(after):
                yield tile, after
            ranked.append((after[0].bit_count(), after[1].bit_count(), self.lattice.tiles(tile)[0]))
        for _, _, named in sorted(ranked):
            yield (tile := self.lattice.mask(named)), self.play(position, tile)

    def wins(self, position: Position, heap: int = 0) -> bool:
        """Whether the player to move wins, with a Nim heap of this size beside the board."""
        if not position[0] or self.is_mirrored(position):
            return heap > 0
        *small, large = self._parts(position)
        for part in small:
            heap ^= self._heap(part)
        return self._part_wins(large, heap)

    def _middle(self, free: int) -> int:
        """A block of squares round the point about which the free squares could be symmetrical."""
        first, last = self.lattice.cell(free & -free), self.lattice.cell(free)
        row, column = ((near + far) // 2 for near, far in zip(first, last, strict=True))
        line = (63 << column) >> 2 & self.lattice.first_row
        return sum(line << at * self._stride for at in range(max(0, row - 2), row + 4))

    def _turns_in_place(self, free: int) -> bool:
        """Whether a half turn keeps every free square in the board's columns. Bits would wrap into the next row."""
        lattice = self.lattice
        both = lattice.cell(free & -free)[1] + lattice.cell(free)[1]
        left, right = max(0, both - lattice.columns + 1), min(both, lattice.columns - 1)
        return not free & ~(((1 << right + 1) - (1 << left)) * lattice.first_column)

    def is_mirrored(self, position: Position) -> bool:
        """Whether the second player wins by answering each tile with its image under a half turn."""
        free, waiting = position
        if not free:
            return True
        stride = self._stride
        size = free.bit_length() + (free & -free).bit_length() - 1

        def turned(mask: int) -> int:
            return int(f"{mask:0{size + stride + 1}b}"[::-1], 2) >> stride + 1

        def corners(squares: int) -> int:
            squares |= squares >> 1
            return (squares | squares >> stride) & waiting

        if not self._turns_in_place(free) or turned(free) != free or turned(waiting) != waiting << stride + 1:
            return False
        for tile in each(Frame(free & self._middle(free), 0, stride).placements):
            under = self.lattice.covered(tile)
            image = turned(under)
            if under & image or corners(under) & corners(image):
                return False
        return True

    def _parts(self, position: Position) -> list[Position]:
        """The parts that do not affect each other, largest last."""
        free, waiting = position
        parts = []
        while free:
            part, points = first_part(free, waiting, self._stride)
            parts.append((part, points))
            free ^= part
        return sorted(parts, key=lambda part: part[0].bit_count()) if len(parts) > 1 else parts

    def _images(self, mask: int) -> tuple[int, int, int, int]:
        text = f"{mask:0{self._size}b}"
        flipped = "".join(
            [text[at : at + self._stride] for at in range(self._size - self._stride, -1, -self._stride)]
        )
        return mask, int(flipped, 2), int(flipped[::-1], 2), int(text[::-1], 2)

    def _shape(self, part: Position) -> int:
        """A number shared by parts that are shifts, mirror images or half turns of each other."""
        shape = self._shapes.get(part)
        if shape is None:
            stride = self._stride
            # Shifted so that each image of a point is marked at its lower right square.
            shifts = (stride + 1, 1, stride, 0)
            views = []
            for free, waiting, shift in zip(
                self._images(part[0]), self._images(part[1]), shifts, strict=True
            ):
                low = (free & -free).bit_length() - 1
                views.append((free >> low, waiting << shift >> low))
            shape = self._shapes[part] = self._numbers.setdefault(min(views), len(self._numbers))
        return shape

    def _heap(self, part: Position) -> int:
        shape = self._shape(part)
        if shape not in self._heaps:
            size = 0
            while self._part_wins(part, size):
                size += 1
        return self._heaps[shape]

    def _part_wins(self, part: Position, heap: int) -> bool:
        shape = self._shape(part)
        if shape in self._heaps:
            return self._heaps[shape] != heap
        if (shape, heap) not in self._wins:
            if self._search(part, heap):
                self._wins[shape, heap] = True
            else:
                self._heaps[shape] = heap
                return False
        return True

    @cached_property
    def _compiled(self) -> "CompiledSearch":
        from tatami_maker.puzzles.noku.compiled import CompiledSearch

        return CompiledSearch()

    def _packed(self, part: Position) -> tuple[int, int, int, int] | None:
        """The part cropped and laid the long way, with its stride and rows; None if that overflows a word."""
        squares, points = ([self.lattice.cell(bit) for bit in bits(mask)] for mask in part)
        # A point at the edge of the part has its bit one row or column outside the squares.
        reach = squares + points + [(row + 1, column + 1) for row, column in points]
        (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*reach, strict=True))
        rows, columns = sorted((bottom - top + 1, right - left + 1))
        stride = columns + 1
        if rows * stride > 62:
            return None
        down, across = (stride, 1) if rows == bottom - top + 1 else (1, stride)
        free, waiting = (
            sum(1 << (row - top) * down + (column - left) * across for row, column in cells)
            for cells in (squares, points)
        )
        return free, waiting, stride, rows

    def _search(self, part: Position, heap: int) -> bool:
        if len(self._shapes) * (1 + self._size // 600) > _MOST_REMEMBERED:
            raise LimitError("the search ran out of memory, so the winner is unknown", "use a smaller board")
        if part[0].bit_count() > LARGEST_PART:
            if not heap and any(self.is_mirrored(after) for _, after in self.moves(part)):
                return True
            raise LimitError(
                "the board is too large to search, so the winner is unknown", "use a smaller board"
            )
        if part[0].bit_count() >= _WORTH_COMPILING and (packed := self._packed(part)):
            return self._compiled.wins(*packed[:2], heap, *packed[2:], self.clock)
        undecided = []
        for _, after in self.moves(part):
            known = self._heaps.get(self._shapes.get(after, -1))
            if known == heap:
                return True
            if known is None:
                undecided.append(after)
        undecided.sort(key=lambda after: (after[0].bit_count(), after[1].bit_count()))
        return any(not self._part_wins(part, less) for less in range(heap)) or any(
            not self.wins(after, heap) for after in undecided
        )
