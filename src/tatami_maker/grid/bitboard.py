"""A region as bits of one integer, so that a deduction is made on every square at once.

Square (row, column) is bit `row * stride + column`. Each row ends in a spare bit, which keeps shifts from
wrapping. A tile has the bit of its top left square, and so has the point at that square's lower right corner.
"""

from collections.abc import Iterator

from tatami_maker.grid.board import KINDS, Grid, Tile

Options = tuple[int, int, int]
"""Where a horizontal domino, a vertical domino and a monomino may still go. A tile with no rival is laid."""

NOTHING: Options = (0, 0, 0)

_DIGITS = [
    str.maketrans({letter: "01"[letter in letters] for letter in ".#o<>^v"})
    for letters in (".o<>^v", "<", "^", "o")
]
_LETTERS = str.maketrans("0123456", "#.<>^vo")


def bits(mask: int) -> Iterator[int]:
    """Each set bit of a mask, as a mask, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def without(options: Options, tiles: Options) -> Options:
    """The options less some tiles."""
    return options[0] & ~tiles[0], options[1] & ~tiles[1], options[2] & ~tiles[2]


def each(tiles: Options) -> Iterator[Options]:
    """The tiles one at a time, monominoes first because they force the most."""
    yield from ((0, 0, bit) for bit in bits(tiles[2]))
    yield from ((bit, 0, 0) for bit in bits(tiles[0]))
    yield from ((0, bit, 0) for bit in bits(tiles[1]))


def holds(options: Options, tile: Options) -> bool:
    """Whether a tile is among the options."""
    return bool(options[0] & tile[0] or options[1] & tile[1] or options[2] & tile[2])


def union(*groups: Options) -> Options:
    """The tiles that are in any of the groups."""
    h = v = m = 0
    for group in groups:
        h, v, m = h | group[0], v | group[1], m | group[2]
    return h, v, m


class Frame:
    """Squares to cover, and the points among them that need a domino."""

    def __init__(self, squares: int, points: int, stride: int) -> None:
        self.squares, self.points, self.stride = squares, points, stride
        self.placements: Options = (squares & squares >> 1, squares & squares >> stride, squares)

    def covered(self, tiles: Options) -> int:
        """The squares under some tiles."""
        h, v, m = tiles
        return h | h << 1 | v | v << self.stride | m

    def served(self, tiles: Options) -> int:
        """The points that lie on the long side of one of the dominoes, where four tiles cannot meet."""
        h, v, _ = tiles
        return (h | h >> self.stride | v | v >> 1) & self.points

    def lay(self, options: Options, tiles: Options) -> Options:
        """The options without the rivals of some tiles."""
        free = self.squares ^ self.covered(tiles)
        return (
            options[0] & free & free >> 1 | tiles[0],
            options[1] & free & free >> self.stride | tiles[1],
            options[2] & free | tiles[2],
        )

    def contested(self, options: Options) -> int:
        """The squares that more than one option covers."""
        h, v, m = options
        right, lower = h << 1, v << self.stride
        across, down = h | right, v | lower
        return h & right | v & lower | across & down | (across | down) & m

    def laid(self, options: Options) -> Options:
        """The options that have no rival."""
        h, v, m = options
        sure = self.squares ^ self.contested(options)
        return h & sure & sure >> 1, v & sure & sure >> self.stride, m & sure

    def over(self, options: Options, square: int) -> list[Options]:
        """Each option that covers a square."""
        h, v, m = options
        found = [(bit, 0, 0) for bit in (square >> 1, square) if h & bit]
        found += [(0, bit, 0) for bit in (square >> self.stride, square) if v & bit]
        return [*found, (0, 0, square)] if m & square else found

    def beside(self, options: Options, point: int) -> list[Options]:
        """Each option that has a point on its long side."""
        h, v, _ = options
        found = [(bit, 0, 0) for bit in (point, point << self.stride) if h & bit]
        return found + [(0, bit, 0) for bit in (point, point << 1) if v & bit]

    def next_square(self, free: int, served: int, within: int = -1) -> int:
        """The free square to decide next: the loose end of a ray if there is one, or else the first.

        A ray forces tiles only away from its source. Tracing it back at once keeps rays that would cross
        from piling up unnoticed, which is what makes a row-by-row search exponential.
        """
        stride = self.stride
        covered, waiting = self.squares ^ free, self.points ^ served
        left_notch = covered << 1 & (served << stride & waiting << 1 | waiting << stride & served << 1)
        right_notch = covered >> 1 & (served << stride + 1 & waiting | waiting << stride + 1 & served)
        choices = within & free & covered << stride & (left_notch | right_notch) or free
        return choices & -choices


class Lattice(Frame):
    """A grid's region, and the tiles given on it."""

    def __init__(self, grid: Grid) -> None:
        self.rows, self.columns = len(grid), len(grid[0])
        stride = self.columns + 1
        text = "#".join(grid)[::-1]
        squares, h, v, m = (int(text.translate(table), 2) for table in _DIGITS)
        pairs = squares & squares >> 1
        super().__init__(squares, pairs & pairs >> stride, stride)
        self.given: Options = (h, v, m)
        self.is_rectangle = squares.bit_count() == self.rows * self.columns
        self.first_row = (1 << self.columns) - 1
        self.first_column = ((1 << stride * self.rows) - 1) // ((1 << stride) - 1)

    def start(self, *, monominoes: bool = True) -> Options:
        """The options once the given tiles are laid."""
        h, v, m = self.placements
        return self.lay((h, v, m if monominoes else 0), self.given)

    def cell(self, bit: int) -> tuple[int, int]:
        """The row and column of a bit."""
        return divmod(bit.bit_length() - 1, self.stride)

    def tiles(self, masks: Options) -> list[Tile]:
        """The tiles that three masks hold."""
        return [
            Tile(kind, *self.cell(bit)) for kind, mask in zip(KINDS, masks, strict=True) for bit in bits(mask)
        ]

    def mask(self, tile: Tile) -> Options:
        """The three masks that hold one tile."""
        bit = 1 << tile.row * self.stride + tile.column
        h, v, m = (bit if kind == tile.kind else 0 for kind in KINDS)
        return h, v, m

    def grid(self, tiles: Options) -> Grid:
        """The region with some tiles on it, which must not overlap."""
        # Reading binary digits as hexadecimal gives every square a digit of its own to add into.
        squares, h, v, m = (int(f"{mask:b}", 16) for mask in (self.squares, *tiles))
        digits = squares + h + (h << 5) + 3 * v + (v << 4 * self.stride + 2) + 5 * m
        size = self.rows * self.stride
        text = f"{digits:0{size}x}"[::-1].translate(_LETTERS)
        return tuple(text[start : start + self.columns] for start in range(0, size, self.stride))
