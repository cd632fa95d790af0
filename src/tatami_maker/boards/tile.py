"""What the tiles of every board share: their footprint, and how many it takes to lay any covering."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from tatami_maker.boards.part import AnyDesign, Game, Need, Part, Piece, Size
from tatami_maker.solids.geometry import Point2

MAIN_COLOUR = "tiles"
_STACK = 2  # Tomoku stacks monominoes two high: one for the row and one for the column.
_SQUARES_TO_A_MARKED_DOMINO = 32
_FEWEST_MARKED_DOMINOES = 2


def most_monominoes(rows: int, columns: int) -> int:
    """No covering has more.

    The bound of one more than the long side is due to Erickson, Ruskey, Schurch and Woodcock, and the tests
    confirm it by exhaustive search. The number also has the parity of the board's area.
    """
    bound = min(max(rows, columns) + 1, rows * columns)
    return bound - (bound - rows * columns) % 2


def _most_along(lines: Iterable[Iterable[str]]) -> int:
    """The most dominoes that lie along these rows or columns."""
    return sum(len(run) // 2 for line in lines for run in "".join(line).split("#"))


def squares_of(piece: Piece) -> int:
    """How many squares a tile covers."""
    return 2 if piece.role == "domino" else 1


class Tiles(Part[AnyDesign]):
    """Monominoes and dominoes, lying along x on the squares that start at the origin."""

    kinds: ClassVar[tuple[tuple[str, str], ...]] = (("monomino", ""), ("domino", ""))
    level = 4
    ignores: ClassVar[tuple[str, ...]] = ("cavity.", "hump.", "clearance.lid", "clearance.joint")

    @abstractmethod
    def body_volume(self, squares: int) -> float:
        """How much plastic a slicer puts into a tile's body, without its feet, in mm³."""

    @abstractmethod
    def holds(self, squares: int) -> list[tuple[Point2, ...]]:
        """The ways to lift a tile: each nail's place, measured from the middle of its top."""

    def footprint(self, piece: Piece) -> Size:
        pitch, gap = self.design.pitch, self.design.tile.gap
        return squares_of(piece) * pitch - gap, pitch - gap

    def needs(self, game: Game) -> list[Need]:
        """Enough tiles for any covering, and for any given tiles if those have a colour.

        A board with marked tiles always gets a few, to be a puzzle's given ones. Within a rectangle of a drawn
        board a covering is still one, with half dominoes as monominoes, so the rectangles' bounds add up.
        """
        area, colours = "".join(game.squares).count("."), game.colours
        bounds = [most_monominoes(*size) for size in game.rectangles]
        monominoes, dominoes = sum(bounds), area // 2
        mark = "given" if ("domino", "given") in self.kinds else ""
        few_marked = bool(mark) and "given" not in colours
        plain = monominoes if few_marked else max(_STACK * bounds[0], monominoes)
        needs = [Need(Piece("monomino"), MAIN_COLOUR, plain)]
        lines: dict[str, Iterable[Iterable[str]]] = {
            "vertical": zip(*game.squares, strict=True),
            "horizontal": game.squares,
        }
        if lines.keys() & colours:
            for way in lines:
                needs.append(
                    Need(Piece("domino"), way if way in colours else MAIN_COLOUR, _most_along(lines[way]))
                )
        else:
            # Beside a given tile, a player has a square less to cover. Without one, a marked domino may stand in.
            needs.append(Need(Piece("domino"), MAIN_COLOUR, (area - 1) // 2 if few_marked else dominoes))
        if few_marked:
            few = min(dominoes, max(_FEWEST_MARKED_DOMINOES, area // _SQUARES_TO_A_MARKED_DOMINO))
            needs.append(Need(Piece("monomino", mark), MAIN_COLOUR, bounds[0]))
            needs.append(Need(Piece("domino", mark), MAIN_COLOUR, few))
        elif "given" in colours:
            needs.append(Need(Piece("monomino", mark), "given", monominoes))
            needs.append(Need(Piece("domino", mark), "given", dominoes))
        return [need for need in needs if need.quantity]
