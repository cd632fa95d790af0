"""The shapes of driveways: lanes and parking aprons joined up, with the odd doorstep or gatepost."""

from tatami_maker.grid.bitboard import Frame, Lattice, bits
from tatami_maker.grid.board import Grid
from tatami_maker.grid.sampling import Rng

_LEAST_PAVED = 0.45  # Of the plot's squares.


class Plot:
    """The region in which a driveway is laid out. A shape is a mask of its squares."""

    def __init__(self, region: Grid, rng: Rng) -> None:
        self._lattice = lattice = Lattice(region)
        self._rng, self._stride, self.whole = rng, lattice.stride, lattice.squares
        rows, columns = lattice.rows, lattice.columns
        edges = (
            lattice.first_row,
            lattice.first_row << (rows - 1) * self._stride,
            lattice.first_column,
            lattice.first_column << columns - 1,
        )
        self._sides = edges if self.whole.bit_count() == rows * columns else ()
        self._dark = sum(bit for bit in bits(self.whole) if sum(lattice.cell(bit)) % 2)
        self._most_narrow = 2 + (rows + columns) // 20
        self._most_slits = 1 + rows * columns // 70

    def frame(self, shape: int) -> Frame:
        """The squares and inner points of a shape."""
        pairs = shape & shape >> 1
        return Frame(shape, pairs & pairs >> self._stride, self._stride)

    def grid(self, shape: int) -> Grid:
        """A shape as a region."""
        rows, columns = range(self._lattice.rows), range(self._lattice.columns)
        return tuple("".join("#."[shape >> row * self._stride + at & 1] for at in columns) for row in rows)

    def is_finished(self, shape: int) -> bool:
        """Whether a shape fills enough of the plot and, on a rectangle, reaches all four sides."""
        large = shape.bit_count() >= _LEAST_PAVED * self.whole.bit_count()
        return large and all(shape & side for side in self._sides)

    def extended(self, shape: int) -> int | None:
        """The shape with one more lane or apron, or None if this try makes an unsightly one.

        It has as many dark squares as light ones, so chequering never shows that it cannot be paved.
        """
        added = self._block(self._any(self._around(shape) & self.whole & ~shape or self.whole)) & ~shape
        larger = shape | added
        for _ in range(2):
            excess = 2 * (larger & self._dark).bit_count() - larger.bit_count()
            if excess or self._rng.between(0, 7) == 0:
                surplus = self._dark if excess > 0 else ~self._dark
                doorsteps = self._around(added) & self.whole & ~larger & ~surplus
                gateposts = added & surplus & ~self._inner(larger)
                larger ^= self._any((doorsteps if self._rng.between(0, 1) else gateposts) or gateposts)
        balanced = 2 * (larger & self._dark).bit_count() == larger.bit_count()
        tidy = (
            self._narrow(larger).bit_count() <= self._most_narrow and self._slits(larger) <= self._most_slits
        )
        return larger if balanced and larger != shape and tidy and self._is_joined(larger) else None

    def _any(self, squares: int) -> int:
        """One of the squares, or 0 if there are none."""
        for _ in range(self._rng.between(0, max(0, squares.bit_count() - 1))):
            squares &= squares - 1
        return squares & -squares

    def _block(self, square: int) -> int:
        """A random lane or apron that takes in a square."""
        lattice, between = self._lattice, self._rng.between
        lane = between(0, 2)  # The axis along which it is narrow, if either.
        spans = []
        for axis, (side, at) in enumerate(
            zip((lattice.rows, lattice.columns), lattice.cell(square), strict=True)
        ):
            longest = max(3, side // 5) if axis == lane else max(4, side // 2 if lane < 2 else side // 3)
            length = min(side, between(2, longest))
            spans.append((min(max(0, at - between(0, 1) * (length - 1)), side - length), length))
        (row, height), (column, width) = spans
        return (
            sum(((1 << width) - 1) << (row + step) * self._stride + column for step in range(height))
            & self.whole
        )

    def _around(self, shape: int) -> int:
        return shape | shape << 1 | shape >> 1 | shape << self._stride | shape >> self._stride

    def _inner(self, shape: int) -> int:
        return shape & shape << 1 & shape >> 1 & shape << self._stride & shape >> self._stride

    def _narrow(self, shape: int) -> int:
        """The squares that lie in no 2x2 block."""
        blocks = self.frame(shape).points
        blocks |= blocks << 1
        return shape & ~(blocks | blocks << self._stride)

    def _slits(self, shape: int) -> int:
        """How many squares of lawn are squeezed between two of paving."""
        between = shape << 1 & shape >> 1 | shape << self._stride & shape >> self._stride
        return (between & self.whole & ~shape).bit_count()

    def _is_joined(self, shape: int) -> bool:
        piece = shape & -shape
        while (grown := self._around(piece) & shape) != piece:
            piece = grown
        return piece == shape != 0
