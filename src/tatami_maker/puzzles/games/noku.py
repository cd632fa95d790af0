"""Noku: an empty board for two players, or with a grade, an endgame that the player to move can win.

The grade is the length of the quickest sure win: easy is 2 of the winner's moves, medium 3, hard more.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import filterfalse, islice

from tatami_maker.errors import InputError, LimitError
from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, bits, each, holds, union
from tatami_maker.grid.board import Grid, Tile, area, cells, images, place, tile_set, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.language import N_, _
from tatami_maker.puzzles.explaining import graded_score
from tatami_maker.puzzles.noku import analyse, is_over, legal_moves, move_fault, start_game, winning_moves
from tatami_maker.puzzles.noku.advice import advise
from tatami_maker.puzzles.noku.plain import PlainGame
from tatami_maker.puzzles.puzzle import DIFFICULTIES, Game, LineOfReasoning, Puzzle, Solution, Stage
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.puzzles.steps import Step
from tatami_maker.support.deadline import Deadline

COMPLETABLE_RULE = N_("After your move it must still be possible to cover the whole board.")

_THINKING_SECONDS = 3.0  # A large board can never be searched to the end, so a hint always has a limit.
_FEWEST_FREE = 6  # Squares. With fewer, a game is over in a moment.
_MOST_COUNTED = 64  # Squares. Past this, any of them is taken to need a monomino.
_OPEN_SQUARES = {"easy": (4, 7), "medium": (6, 10), "hard": (9, 13)}


def grade_endgame(board: Grid, rule: str, clock: Deadline) -> str | None:
    """The grade of a position; None unless it takes two moves or more to win, and at most a third of the moves do."""
    game = start_game(board, rule, clock)

    @cache
    def following(position: tuple[int, int]) -> list[tuple[int, int]]:
        clock.check()
        return [after for _, after in game.moves(position)]

    @cache
    def wins_within(position: tuple[int, int], moves: int) -> bool:
        return moves > 0 and any(
            not game.wins(after) and all(wins_within(reply, moves - 1) for reply in following(after))
            for after in following(position)
        )

    first, most = following(game.start), len(following(game.start)) // 3
    if not all(map(following, first)):  # One move wins.
        return None
    if not 0 < len(list(islice(filterfalse(game.wins, first), most + 1))) <= most:
        return None
    return DIFFICULTIES[0 if wins_within(game.start, 2) else 1 if wins_within(game.start, 3) else 2]


def _position(recipe: Recipe, left: int, rng: Rng, clock: Deadline) -> Grid | None:
    """Random play that closes in on one spot, until about `left` squares can still be covered."""
    game = PlainGame(recipe.region, clock)
    lattice, position, laid = game.lattice, game.start, NOTHING
    # Most of the board follows one covering, so that it looks like a floor and has few dead squares.
    covering = random_covering(recipe.region, rng, clock)
    if covering is None:
        return None
    # Under the completable rule, only the squares near a monomino can be covered in more than one way.
    spots = [tile.cells[0] for tile in tiles(covering) if tile.kind == "monomino" and recipe.completable]
    row, column = rng.shuffled(spots or cells(covering))[0]

    def distance(tile: Options) -> float:
        at = lattice.cell(lattice.covered(tile))
        return abs(at[0] - row) + abs(at[1] - column) + 3 * rng.fraction()

    strays = [] if recipe.completable else rng.shuffled(each(lattice.placements))[: rng.between(0, 2)]
    for tile in strays + sorted(each(Lattice(covering).given), key=distance, reverse=True):
        if position[0].bit_count() > left and holds(game.fitting(position), tile):
            position, laid = game.play(position, tile), union(laid, tile)
    return lattice.grid(laid) if position[0].bit_count() <= left else None


def _opening(recipe: Recipe, rng: Rng, clock: Deadline) -> Grid | None:
    """The region with the recipe's number of dominoes laid, those furthest from a random square."""
    covering = random_covering(recipe.region, rng, clock, thrift=1)
    spot, count = rng.shuffled(cells(recipe.region))[0], recipe.given
    dominoes = [tile for tile in tiles(covering or ()) if tile.kind != "monomino"]
    dominoes.sort(key=lambda tile: -math.dist(tile.cells[0], spot))
    return place(recipe.region, dominoes[:count]) if count < len(dominoes) else None


def _most_monominoes(game: PlainGame) -> int:
    """The most that any game can lay: all the free squares, less the fewest that keep every point legal."""
    (free, waiting), stride = game.start, game.lattice.stride

    @cache
    def left_empty(points: int) -> int:
        if not points:
            return 0
        block = (points & -points) * (3 | 3 << stride)
        rows = (square | square >> 1 for square in bits(block & free))
        return 1 + min(left_empty(points & ~(row | row >> stride)) for row in rows)

    return free.bit_count() - (left_empty(waiting) if free.bit_count() <= _MOST_COUNTED else 0)


def _is_symmetric(position: tuple[int, int]) -> bool:
    """Whether the free squares look the same after a half turn."""
    digits = f"{position[0]:b}".rstrip("0")
    return digits == digits[::-1]


def _has_mirror_strategy(game: PlainGame, is_open: bool) -> bool:
    """Whether a player can win by copying the other, at once or after one move. A last pair of squares is no trick.

    On an open board, copying goes a long way even where it fails at the centre, so any symmetry counts.
    """
    positions = (game.start, *(after for _tile, after in game.moves(game.start)))
    can_copy = _is_symmetric if is_open else game.is_mirrored
    return any(position[0].bit_count() > 2 and can_copy(position) for position in positions)


class Noku(Game):
    """Two players take turns, and whoever lays the last tile wins."""

    name, title = "noku", "Noku"
    task = N_("It is your move. Find one that wins.")
    rules = (
        N_("Two players take turns. On your turn, lay one small tile or one domino on empty squares."),
        N_("Whoever lays the last tile wins: if you cannot move, you lose."),
    )
    solving_note = "These are coverings of the board. For the winner and a best move, use tatami noku."
    options = ("rule", "blanks", "given")
    players = 2
    grades = (None, *DIFFICULTIES)
    gives_tiles = True
    takes_tile_set = is_deduced = False
    example = ideas = ()
    sizes = {"easy": ((4, 5), (5, 5)), "medium": ((5, 5), (5, 6)), "hard": ((5, 6), (6, 6))}  # noqa: RUF012

    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        rule = "completable" if recipe.completable else "plain"
        if recipe.difficulty is None:
            board = _opening(recipe, rng, clock) if recipe.given else recipe.region
            return Puzzle("noku", board, rule=rule) if board else None
        board = _position(recipe, rng.between(*_OPEN_SQUARES[recipe.difficulty]), rng, clock)
        if board is None or grade_endgame(board, rule, clock) != recipe.difficulty:
            return None
        return Puzzle("noku", board, difficulty=recipe.difficulty, rule=rule)

    def grade(self, puzzle: Puzzle, clock: Deadline) -> str | None:
        return grade_endgame(puzzle.board, puzzle.rule, clock)

    def measure(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning:
        return LineOfReasoning(1, 0, 0, graded_score(puzzle.difficulty, len(legal_moves(puzzle.board))))

    def measure_if_good(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning | None:
        """A good board has room for a few moves, no symmetry and no mirror strategy."""
        game = PlainGame(puzzle.board, clock)
        outline = tuple("".join("." if square == "." else "#" for square in line) for line in puzzle.board)
        is_cramped = game.start[0].bit_count() < min(_FEWEST_FREE, area(puzzle.board) // 2)
        if is_cramped or outline in images(outline)[1:] or _has_mirror_strategy(game, self.is_open(puzzle)):
            return None
        return self.measure(puzzle, clock)

    def needs(self, puzzle: Puzzle) -> Supply:
        """Enough for any game from the position. Nothing is ever lifted, so no tile needs a mark."""
        game, laid = PlainGame(puzzle.board, Deadline(None, "Noku")), tile_set(puzzle.board)
        dominoes = laid.vertical + laid.horizontal + game.start[0].bit_count() // 2
        return Supply(
            laid.monominoes + _most_monominoes(game), dominoes, "".join(puzzle.board).count("#"), 0, 0
        )

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        if recipe.difficulty:
            fewest = _OPEN_SQUARES[recipe.difficulty][0] + 4  # A few tiles are laid too.
            return [
                replace(recipe, blanks=blanks)
                for blanks in (0, 1, 2)
                if fewest + blanks <= area(recipe.region)
            ]
        # An open game may use a monomino on about three squares in four, so dominoes take up any more room.
        squares = area(recipe.region)
        extra = 0 if supply.monominoes is None else squares - 4 * supply.monominoes // 3 - 1
        return [
            replace(recipe, blanks=blanks, given=max(0, (extra - blanks + 1) // 2) + more)
            for blanks in range(4)
            for more in (0, 1)
        ]

    def check_recipe(self, recipe: Recipe) -> None:
        super().check_recipe(recipe)
        if recipe.given and recipe.difficulty:
            raise InputError(
                "an endgame chooses its own tiles", "leave out `given` or `difficulty`", field="given"
            )

    def status(self, puzzle: Puzzle, grid: Grid) -> Stage:
        return "won" if is_over(grid, puzzle.rule) else "playing"

    def refusal(self, puzzle: Puzzle, grid: Grid, tile: Tile) -> str | None:
        return move_fault(grid, tile, puzzle.rule)

    def check_move(self, laid: int, lifted: int) -> None:
        if lifted:
            raise InputError("a tile that has been played stays on the board", "undo the move instead")
        if laid != 1:
            raise InputError("a turn is one tile", "lay one at a time")

    def is_open(self, puzzle: Puzzle) -> bool:
        return puzzle.difficulty is None

    def answer(self, puzzle: Puzzle, timeout: float | None = None) -> Solution | None:
        if self.is_open(puzzle):
            return None
        moves = tuple(winning_moves(puzzle.board, puzzle.rule, timeout=timeout))
        return Solution("moves", place(puzzle.board, moves[:1]), moves)

    def explain(self, puzzle: Puzzle, clock: Deadline) -> Iterator[Step]:
        yield advise(puzzle.board, puzzle.rule, clock.left)

    def hint(self, puzzle: Puzzle, grid: Grid, timeout: float | None) -> list[Step]:
        return [advise(grid, puzzle.rule, timeout or _THINKING_SECONDS, certain=False)]

    def stored_hints(self, puzzle: Puzzle) -> tuple[list[Step], bool]:
        return [] if self.is_open(puzzle) else self.hint(puzzle, puzzle.board, None), False

    def task_of(self, puzzle: Puzzle) -> str:
        task = _("Take turns. Whoever lays the last tile wins.") if self.is_open(puzzle) else _(self.task)
        return f"{task} {_(COMPLETABLE_RULE)}" if puzzle.rule == "completable" else task

    def rules_of(self, puzzle: Puzzle) -> list[str]:
        return super().rules_of(puzzle) + ([_(COMPLETABLE_RULE)] if puzzle.rule == "completable" else [])

    def remark(self, puzzle: Puzzle, status: str) -> str:
        try:
            winner = analyse(puzzle.board, puzzle.rule, timeout=_THINKING_SECONDS).winner
        except LimitError:
            return "This board is too large to say at once who wins."
        return f"With perfect play, the {'first' if winner == 1 else 'second'} player wins."
