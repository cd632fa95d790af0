"""Whole games: a covering laid tile by tile on a simulated board whose balls stay where they were left."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import Conditions
from tatami_maker.mechanism.physics.outcome import FLUSH, LEAST_LIFT
from tatami_maker.mechanism.physics.scene import Piece
from tatami_maker.mechanism.physics.scene_sampler import SceneSampler

SIDE = 4
_DETOUR_CHANCE = 0.5  # The chance of a detour before each move, where there is one.


@dataclass(frozen=True)
class GameResult:
    """How many moves of each kind the board got right, and the first that it got wrong, which ends the game."""

    legal_moves: int
    illegal_moves: int
    fault: str | None


def _squares(piece: Piece) -> set[tuple[int, int]]:
    return {(piece.x + i, piece.y + j) for i in range(piece.wide) for j in range(piece.tall)}


def open_moves(laid: Sequence[Piece], side: int = SIDE) -> list[Piece]:
    """Every tile that fits on the free squares, legal or not."""
    free = {(x, y) for x in range(side) for y in range(side)}.difference(*map(_squares, laid))
    pieces = (Piece(x, y, *size) for x, y in sorted(free) for size in ((1, 1), (2, 1), (1, 2)))
    return [piece for piece in pieces if _squares(piece) <= free]


def is_legal(piece: Piece, laid: Sequence[Piece]) -> bool:
    """The tatami rule: the piece's corner is nowhere the fourth at an intersection."""
    return all(sum(corner in other.corners for other in laid) < 3 for corner in piece.corners)


def random_covering(rng: random.Random, side: int = SIDE, laid: Sequence[Piece] = ()) -> list[Piece] | None:
    """A tatami covering that extends `laid`, by backtracking in random order."""
    moves = open_moves(laid, side)
    if not moves:
        return list(laid)
    options = [m for m in moves if (m.x, m.y) == (moves[0].x, moves[0].y) and is_legal(m, laid)]
    rng.shuffle(options)
    return next(filter(None, (random_covering(rng, side, [*laid, option]) for option in options)), None)


def _detours(laid: Sequence[Piece]) -> list[tuple[Piece, Piece]]:
    """A legal move that brings three corners together, with an illegal move that would be the fourth.

    No three corners meet in a covering, so a player who follows one is never offered an illegal move.
    """
    return [
        (third, fourth)
        for third in open_moves(laid)
        if is_legal(third, laid)
        for fourth in open_moves([*laid, third])
        if not is_legal(fourth, [*laid, third])
    ]


def play_game(design: Design, conditions: Conditions, seed: int, number: int) -> GameResult:
    """Lay a random covering in random order, with detours that end in an illegal move and are taken back."""
    from tatami_maker.mechanism.physics.simulation import UnstableError, simulate  # MuJoCo is slow to import.

    sampler = SceneSampler(design, conditions, f"game {seed} {number}")
    covering = random_covering(sampler.random) or []
    sampler.random.shuffle(covering)
    balls = {(x, y): sampler.ball(None, ()) for x in range(SIDE + 1) for y in range(SIDE + 1)}
    right = {True: 0, False: 0}  # By whether the move was legal.

    def attempt(move: Piece, board: Sequence[Piece]) -> str | None:
        legal = is_legal(move, board)
        where = f"game {number + 1}, a {move.wide}x{move.tall} tile at ({move.x}, {move.y})"
        try:
            outcome = simulate(sampler.scene(move, board, dict(balls), sampler.finger()), pat=False)
        except UnstableError as error:
            return f"{where}: {error}"
        if legal and not outcome.flush:
            return f"{where}: a legal move left a tile raised"
        if not legal and outcome.least_lift < LEAST_LIFT:
            return f"{where}: an illegal move was not blocked"
        balls.update(outcome.balls)
        right[legal] += 1
        return None

    def moves() -> Iterator[tuple[Piece, Sequence[Piece]]]:
        laid: list[Piece] = []
        for planned in map(sampler.printed, covering):
            if (detours := _detours(laid)) and sampler.random.random() < _DETOUR_CHANCE:
                third, fourth = map(sampler.printed, sampler.random.choice(detours))
                yield third, laid
                yield fourth, [*laid, third]
                # Forcing the fourth tile can drive the ball under a neighbour, which the player presses back.
                highest = max(laid, key=lambda piece: sampler.seated(piece, balls).height)
                if sampler.seated(highest, balls).height > FLUSH:
                    yield highest, [piece for piece in laid if piece is not highest]
            yield planned, laid
            laid = [*laid, planned]

    for move, board in moves():
        if fault := attempt(move, board):
            return GameResult(right[True], right[False], fault)
    return GameResult(right[True], right[False], None)
