"""What a player can see on a board of whole tiles: where it breaks a rule, and the state of each clue."""

from collections import Counter
from typing import Literal, NamedTuple

from tatami_maker.grid.bitboard import Lattice, bits
from tatami_maker.grid.board import Cell, Grid, Tile, tiles
from tatami_maker.language import _
from tatami_maker.puzzles import words
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.steps import Clash, ClueRef


class ClueState(NamedTuple):
    """How many tiles of a kind a clue asks for, and how many lie in its line or cross it."""

    clue: ClueRef
    wanted: int
    laid: int

    @property
    def state(self) -> Literal["open", "met", "over"]:
        """Whether the clue still lacks tiles, has them all, or has too many."""
        return "open" if self.laid < self.wanted else "met" if self.laid == self.wanted else "over"


def _clues_of(tile: Tile) -> set[ClueRef]:
    lines = {ClueRef("row", row, tile.kind) for row, _column in tile.cells}
    lines |= {ClueRef("column", column, tile.kind) for _row, column in tile.cells}
    return lines | {ClueRef("set", 0, tile.kind)}


def clue_states(puzzle: Puzzle, grid: Grid) -> list[ClueState]:
    """The state of each clue on a player's board."""
    laid = Counter(clue for tile in tiles(grid) for clue in _clues_of(tile))
    return [ClueState(clue, count, laid[clue]) for clue, count in puzzle.clues]


def crowded_points(grid: Grid) -> list[Cell]:
    """The points at which four tiles meet."""
    lattice = Lattice(grid)
    covered = lattice.covered(lattice.given)
    pairs = covered & covered >> 1
    return [
        lattice.cell(bit) for bit in bits(pairs & pairs >> lattice.stride & ~lattice.served(lattice.given))
    ]


def round_point(point: Cell) -> tuple[Cell, ...]:
    """The four squares that meet at a point."""
    return tuple((point[0] + down, point[1] + across) for down in (0, 1) for across in (0, 1))


def square_fault(board: Grid, tile: Tile) -> str | None:
    """Why a tile does not fit on a board's open squares, or None if it does."""
    for row, column in tile.cells:
        if not (0 <= row < len(board) and 0 <= column < len(board[0])) or board[row][column] == "#":
            return _("{square} is off the board").format(square=words.square_name((row, column)))
        if board[row][column] != ".":
            return _("{square} is already covered").format(square=words.square_name((row, column)))
    return None


def faults(puzzle: Puzzle, grid: Grid) -> list[Clash]:
    """Every place at which a board of whole tiles breaks the rule or a clue."""
    found = [Clash("four tiles", words.four_meet(at), round_point(at), (at,)) for at in crowded_points(grid)]
    laid = tiles(grid)
    if not puzzle.kind.has_monominoes:
        small = (tile for tile in laid if tile.kind == "monomino")
        found += [
            Clash("too many", words.joined(_("this game has no small tiles") + "."), one.cells)
            for one in small
        ]
    for clue, wanted, count in clue_states(puzzle, grid):
        if count > wanted:
            sentence = words.joined(
                words.clue_says(clue, wanted), _("You have laid {count}.").format(count=count)
            )
            sentence = sentence if clue.is_shown else words.too_many_cross(clue)
            squares = tuple(cell for tile in laid if clue in _clues_of(tile) for cell in tile.cells)
            found.append(Clash("too many", sentence, squares, clues=(clue,)))
    return found
