"""What a sheet for the board tells the player, and the parts that it asks for."""

from dataclasses import dataclass

from tatami_maker.grid import Kind, tile_set
from tatami_maker.language import _, ngettext
from tatami_maker.overlay.inventory import Inventory
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.pictures.captions import TileLine, exact_needs, is_open_game, small_tiles, task
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.puzzles import Puzzle
from tatami_maker.puzzles.games import COMPLETABLE_RULE, THE_RULE


def least_tiles(puzzle: Puzzle) -> dict[str, int]:
    """How many monominoes and dominoes a puzzle cannot be played without, as far as it says."""
    known = puzzle.exact_tiles or tile_set(puzzle.board)
    dominoes = known.vertical + known.horizontal
    if not (puzzle.exact_tiles or puzzle.kind.has_monominoes):
        dominoes += "".join(puzzle.board).count(".") // 2
    return {"monomino": known.monominoes, "domino": dominoes}


def _dominoes(count: int) -> str:
    return ngettext("{count} domino", "{count} dominoes", count).format(count=count)


@dataclass(frozen=True)
class Wording:
    """The words for one puzzle on one kit. Without a kit's colours, it speaks of none."""

    puzzle: Puzzle
    kit: Inventory
    may_stack: bool = True  # Strips leave no room to explain stacking.

    @property
    def is_short(self) -> bool:
        """Whether the kit has too few tiles."""
        return any(self.kit.has(role, count) < count for role, count in least_tiles(self.puzzle).items())

    @property
    def stacks(self) -> bool:
        """Whether monominoes go two high, one for the row and one for the column, as in the paper."""
        twice = 2 * least_tiles(self.puzzle)["monomino"]
        return self.may_stack and self.puzzle.kind.has_clues and self.kit.has("monomino", twice) == twice

    def needs(self) -> list[TileLine]:
        """The tiles to take out of the box: the given ones, then the player's."""
        puzzle, kit, given = self.puzzle, self.kit, tile_set(self.puzzle.board)
        if self.is_short:
            least = {role: kit.has(role, count) for role, count in least_tiles(puzzle).items()}
            return [
                TileLine("horizontal", _dominoes(least["domino"])),
                TileLine("monomino", small_tiles(least["monomino"])),
            ]
        laid, empty = given.horizontal + given.vertical, "".join(puzzle.board).count(".")
        counts: dict[Kind, int] = {"horizontal": laid, "monomino": given.monominoes}
        lines = [
            # Translators: this counts tiles, and stands beside a picture of one.
            TileLine(kind, ngettext("{count} given", "{count} given", count).format(count=count), given=True)
            for kind, count in counts.items()
            if count
        ]
        if puzzle.exact_tiles:
            return lines + exact_needs(puzzle, 2 if self.stacks else 1)
        if not puzzle.kind.has_monominoes:
            return [*lines, TileLine("horizontal", _dominoes(empty // 2))]
        most = _("up to {count}").format(count=kit.has("domino", laid + empty // 2) - laid)
        return [*lines, TileLine("horizontal", most), TileLine("monomino", _("as needed"))]

    def _given_step(self) -> str:
        step = _("Lay the given tiles as in the picture, and leave them there.")
        if not self.kit.marks(self.puzzle.board):
            return step
        if mount_of(self.kit.design).pegs:
            return step + " " + _("Use the second colour for them.")
        return step + " " + _("Use the tiles with a diamond for them.")

    def _clue_steps(self, clues: ClueStyle) -> list[str]:
        if clues == "bays" and self.stacks and not self.is_short:
            return [
                _("Put a tile on every shape beside and under the board."),
                _("Move each tile onto the board, in its own row or column, without turning it."),
                _("Stack the small tiles two high: one comes from the row and one from the column."),
            ]
        steps = [
            _("Cover the board. Each row gets the sideways dominoes and small tiles in its clue."),
            _("Each column gets the upright dominoes and small tiles in its clue."),
        ]
        if self.stacks:
            steps.append(_("Stack the small tiles two high: each counts in its row and in its column."))
        return steps

    def _game_steps(self, clues: ClueStyle) -> list[str]:
        puzzle = self.puzzle
        if puzzle.kind.has_clues:
            return self._clue_steps(clues)
        if puzzle.kind.players == 2:
            steps = [_(rule) for rule in puzzle.kind.rules]
            if puzzle.rule == "completable":
                steps.append(_(COMPLETABLE_RULE))
            return steps if is_open_game(puzzle) else [*steps, _(puzzle.kind.task)]
        if puzzle.tiles and self.kit.colours_directions:
            return [task(puzzle), _("Sideways and upright dominoes have different colours.")]
        if puzzle.tiles or puzzle.kind.is_deduced:
            return [task(puzzle)]
        return [_("Cover the whole board with any tiles you like. Then find another way!")]

    def steps(self, clues: ClueStyle = "pictures") -> list[str]:
        """The steps of play, short enough for a child."""
        steps = [self._given_step()] if any(tile_set(self.puzzle.board)) else []
        steps += self._game_steps(clues)
        if self.is_short:
            steps.append(_("This puzzle is bigger than the kit. Cut the other tiles from paper."))
        return [*steps, _(THE_RULE) + " " + _("If a tile will not lie flat, try another way.")]
