"""What a sheet for the board tells the player, and the parts that it asks for."""

from dataclasses import dataclass

from tatami_maker.design import Design
from tatami_maker.fabrication.contents import Contents
from tatami_maker.grid import Kind, cells, rectangle, tile_set, tiles
from tatami_maker.language import _, ngettext
from tatami_maker.overlay.mounts import mount_of
from tatami_maker.pictures.captions import TileLine, exact_needs, size_name, small_tiles
from tatami_maker.pictures.clues import ClueStyle
from tatami_maker.puzzles import THE_RULE, Puzzle


def least_tiles(puzzle: Puzzle) -> dict[str, int]:
    """How many monominoes and dominoes a puzzle cannot be played without, as far as it says."""
    known = puzzle.exact_tiles or tile_set(puzzle.board)
    dominoes = known.vertical + known.horizontal
    if not (puzzle.exact_tiles or puzzle.kind.has_monominoes):
        dominoes += "".join(puzzle.board).count(".") // 2
    return {"monomino": known.monominoes, "domino": dominoes}


def needs_setting_up(puzzle: Puzzle) -> bool:
    """Whether it starts with blanks or given tiles."""
    return set("".join(puzzle.board)) != {"."}


def blanks_needed(puzzle: Puzzle, kit: Contents) -> int:
    """How many of a puzzle's masked squares lie on the kit's board."""
    masked = set(cells(rectangle(*puzzle.size))) - set(cells(puzzle.board))
    return len(masked & set(cells(kit.board)) if kit.board else masked)


def fit_note(design: Design) -> str:
    """Which board a sheet fits."""
    return _("For design {board}, pitch {pitch} mm").format(board=design.shape, pitch=f"{design.pitch:g}")


def _dominoes(count: int) -> str:
    return ngettext("{count} domino", "{count} dominoes", count).format(count=count)


@dataclass(frozen=True)
class Wording:
    """The words for one puzzle on one kit. Without a kit's colours, it speaks of none."""

    puzzle: Puzzle
    kit: Contents
    clues: ClueStyle = "pictures"

    @property
    def is_short(self) -> bool:
        """Whether the kit has too few tiles."""
        return any(self.kit.has(role, count) < count for role, count in least_tiles(self.puzzle).items())

    @property
    def stacks(self) -> bool:
        """Whether the real tiles start in bays, so that each monomino comes from its row and its column."""
        twice = 2 * least_tiles(self.puzzle)["monomino"]
        has_bays = self.clues == "bays" and self.puzzle.rows and all(self.puzzle.rows + self.puzzle.columns)
        return (
            bool(has_bays)
            and not tiles(self.puzzle.board)
            and not self.is_short
            and self.kit.has("monomino", twice) == twice
        )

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

    def setting_up(self) -> list[str]:
        """For a card: where to play, and what goes on the squares that are no part of the puzzle."""
        puzzle, kit, steps = self.puzzle, self.kit, []
        if kit.board and (len(kit.board), len(kit.board[0])) != puzzle.size:
            steps.append(
                _("Play in the top left corner, on {size} squares.").format(size=size_name(puzzle.size))
            )
        gaps = blanks_needed(puzzle, kit)
        if gaps and not mount_of(kit.design).pegs and kit.has("blank", gaps) == gaps:
            words = ngettext(
                "Put a blank on the striped square.", "Put blanks on the {count} striped squares.", gaps
            )
            steps.append(words.format(count=gaps))
        elif gaps:
            steps.append(_("Leave the striped squares empty."))
        return steps

    def _given_step(self) -> str:
        step = _("Lay the given tiles as in the picture, and leave them there.")
        if not self.kit.marks(self.puzzle.board):
            return step
        if mount_of(self.kit.design).pegs:
            return step + " " + _("Use the second colour for them.")
        return step + " " + _("Use the tiles with a diamond for them.")

    def _clue_steps(self) -> list[str]:
        if self.stacks:
            return [
                _("Put a tile on every shape beside and above the board."),
                _("Move each tile onto the board, in its own row or column, without turning it."),
                _("Stack the small tiles two high: one comes from the row and one from the column."),
            ]
        steps = [
            _("Cover the board. Each row gets the sideways dominoes and small tiles in its clue."),
            _("Each column gets the upright dominoes and small tiles in its clue."),
        ]
        if tiles(self.puzzle.board):
            steps.append(_("The clues count the given tiles too."))
        if not all(self.puzzle.rows + self.puzzle.columns):
            steps.append(_("A question mark hides a clue. You can do without it."))
        return steps

    def _game_steps(self) -> list[str]:
        puzzle = self.puzzle
        game = puzzle.kind
        if puzzle.rows:
            return self._clue_steps()
        if game.is_open(puzzle):
            return game.rules_of(puzzle)
        if not (game.is_deduced or game.takes_tile_set):
            return [*game.rules_of(puzzle), _(game.task)]
        if puzzle.tiles and self.kit.colours_directions:
            return [game.task_of(puzzle), _("Sideways and upright dominoes have different colours.")]
        if puzzle.tiles or puzzle.kind.is_deduced:
            return [game.task_of(puzzle)]
        return [_("Cover the whole board with any tiles you like. Then find another way!")]

    def steps(self) -> list[str]:
        """The steps of play, short enough for a child."""
        steps = [self._given_step()] if any(tile_set(self.puzzle.board)) else []
        steps += self._game_steps()
        if self.is_short:
            steps.append(_("This puzzle is bigger than the kit. Cut the other tiles from paper."))
        return [*steps, _(THE_RULE) + " " + _("If a tile will not lie flat, try another way.")]
