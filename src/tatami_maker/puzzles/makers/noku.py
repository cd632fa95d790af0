"""Noku: an empty board for two players, or with a grade, an endgame that the player to move can win.

The grade is the length of the quickest sure win: easy is 2 of the winner's moves, medium 3, hard more.
"""

from functools import cache

from tatami_maker.grid.bitboard import NOTHING, Lattice, Options, each, holds, union
from tatami_maker.grid.board import Grid, cells, tiles
from tatami_maker.grid.sampling import Rng, random_covering
from tatami_maker.puzzles.makers import Maker
from tatami_maker.puzzles.noku import start_game
from tatami_maker.puzzles.noku.plain import PlainGame
from tatami_maker.puzzles.puzzle import DIFFICULTIES, Puzzle
from tatami_maker.puzzles.recipe import Recipe
from tatami_maker.support.deadline import Deadline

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

    winning = sum(not game.wins(after) for after in following(game.start))
    if not 0 < 3 * winning <= len(following(game.start)) or wins_within(game.start, 1):
        return None
    return DIFFICULTIES[0 if wins_within(game.start, 2) else 1 if wins_within(game.start, 3) else 2]


def _position(recipe: Recipe, left: int, dice: Rng, clock: Deadline) -> Grid | None:
    """Random play that closes in on one spot, until about `left` squares can still be covered."""
    game = PlainGame(recipe.region, clock)
    lattice, position, laid = game.lattice, game.start, NOTHING
    # Most of the board follows one covering, so that it looks like a floor and has few dead squares.
    covering = random_covering(recipe.region, dice, clock)
    if covering is None:
        return None
    # Under the completable rule, only the squares near a monomino can be covered in more than one way.
    spots = [tile.cells[0] for tile in tiles(covering) if tile.kind == "monomino" and recipe.completable]
    row, column = dice.shuffled(spots or cells(covering))[0]

    def distance(tile: Options) -> float:
        at = lattice.cell(lattice.covered(tile))
        return abs(at[0] - row) + abs(at[1] - column) + 3 * dice.fraction()

    strays = [] if recipe.completable else dice.shuffled(each(lattice.placements))[: dice.between(0, 2)]
    for tile in strays + sorted(each(Lattice(covering).given), key=distance, reverse=True):
        if position[0].bit_count() > left and holds(game.fitting(position), tile):
            position, laid = game.play(position, tile), union(laid, tile)
    return lattice.grid(laid) if position[0].bit_count() <= left else None


def make(recipe: Recipe, dice: Rng, clock: Deadline) -> Puzzle | None:
    """One try."""
    rule = "completable" if recipe.completable else "plain"
    if recipe.difficulty is None:
        return Puzzle("noku", recipe.region, rule=rule)
    board = _position(recipe, dice.between(*_OPEN_SQUARES[recipe.difficulty]), dice, clock)
    if board is None or grade_endgame(board, rule, clock) != recipe.difficulty:
        return None
    return Puzzle("noku", board, difficulty=recipe.difficulty, rule=rule)


MAKER = Maker(make, tries=1500, grade=lambda puzzle, clock: grade_endgame(puzzle.board, puzzle.rule, clock))
