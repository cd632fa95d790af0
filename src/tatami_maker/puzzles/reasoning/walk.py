"""A puzzle's line of reasoning: always the plainest idea there is."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from tatami_maker.grid.bitboard import NOTHING, Lattice, each, union, without
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.reasoning.causes import again, grounds, needed, refutation, replay
from tatami_maker.puzzles.reasoning.lookahead import MOST_TRIALS, LookaheadSearch
from tatami_maker.puzzles.reasoning.moves import Move, clash_move, easy_move
from tatami_maker.puzzles.reasoning.position import Demand, Fact, Position, Setting, size
from tatami_maker.puzzles.solving import find_solutions
from tatami_maker.support.deadline import Deadline

FEW_TRIALS = 2
"""As many trials as a hint should ask a player to follow."""

_OPEN_BUDGET = 150  # Trials to spend on a puzzle with several solutions, where most can show nothing.
_ENDS_COMPARED = 4  # Look-aheads to compare for the one that needs fewest tiles ruled out first.


def _rulings_used(look: Move) -> int:
    """The trials of a look-ahead, and the tiles ruled out earlier that it leans on directly."""
    proofs = [refutation(look.before, tile).ruled_out for tile in look.failing]
    return size(union(*proofs, grounds(look.facts[0]).ruled_out))


def _leading_to(end: Move, rulings: list[Move], start: Position) -> list[Move]:
    """A move, after only those of the rulings that it needs."""
    kept, position = [], start
    for move in needed([*rulings, end])[1]:
        if move is not end:
            kept.append(move._replace(before=position, after=position.excluding(move.failing[0])))
            position = kept[-1].after
    last = again(end, position) if end.failing else clash_move(position) or easy_move(position)
    return [*kept, last] if last else [*rulings, end]


class TooLong(Exception):
    """A hint would need more trials than were allowed."""


class Walk:
    """The moves that solve a puzzle. With `most_trials`, a hint that needs more raises `TooLong`."""

    def __init__(self, puzzle: Puzzle, clock: Deadline, most_trials: int | None = None) -> None:
        self.setting, self._clock, self._most_trials = Setting(puzzle), clock, most_trials
        self.solutions = [Lattice(grid).given for grid in find_solutions(puzzle, clock, 2)]
        self._solution = self.solutions[0] if self.solutions else NOTHING
        self._has_chosen = False
        kinds = product((True, False), range(1, min(MOST_TRIALS, most_trials or MOST_TRIALS) + 1))
        # Short trials come first, so that no step is above the puzzle's grade. A hard puzzle is free to prefer
        # few trials, and then more tiles on the board never make a hint longer than FEW_TRIALS.
        is_hard = puzzle.difficulty == "hard"
        self._kinds = sorted(kinds, key=lambda kind: is_hard and kind[1] > FEW_TRIALS)
        if most_trials and puzzle.difficulty == "medium":
            self._kinds = [(short, trials) for short, trials in self._kinds if short]

    def hints(self) -> Iterator[list[Move]]:
        """The moves of each hint in turn. All but the last of a hint's moves only rule a tile out."""
        position = self.setting.start
        while position.free or not self.solutions:
            self._clock.check()
            moves = self._next(position)
            yield moves
            if moves[-1].after is position:
                return
            position = moves[-1].after

    def moves(self) -> Iterable[Move]:
        """Every move. If they end in a clash, only those that lead to it."""
        found = (move for hint in self.hints() for move in hint)
        if self.solutions:
            return found
        moves = list(found)
        return replay(self.setting.start, *needed(moves)) if moves[-1].idea == "clash" else moves

    def _next(self, position: Position) -> list[Move]:
        if move := self._plain(position):
            return [move]
        if self._has_chosen:
            return [self._guess(position)]
        is_open = len(self.solutions) > 1
        lookout = LookaheadSearch(position, self._solution, self._clock, _OPEN_BUDGET if is_open else None)
        for short, trials in self._kinds:
            if move := lookout.best(trials, short=short):
                return [move]
        if self._most_trials:
            raise TooLong
        return ([] if is_open else self._with_rulings(position, lookout)) or [self._guess(position)]

    def _plain(self, position: Position) -> Move | None:
        return (None if self.solutions else clash_move(position)) or easy_move(position)

    def _with_rulings(self, start: Position, lookout: LookaheadSearch) -> list[Move]:
        """Rule out every tile that fails until a tile can be laid, then keep only the rulings that it needs."""
        position, moves = start, list[Move]()
        while rulings := lookout.rulings():
            moves += rulings
            position = position.excluding(union(*(move.failing[0] for move in rulings)))
            if plain := self._plain(position):
                return _leading_to(plain, moves, start)
            lookout = LookaheadSearch(position, self._solution, self._clock)
            found = (
                move for trials in range(1, MOST_TRIALS + 1) for move in lookout.find(trials, short=False)
            )
            if ends := list(islice(found, _ENDS_COMPARED)):
                return _leading_to(min(ends, key=_rulings_used), moves, start)
        return []

    def _guess(self, position: Position) -> Move:
        """What is left when reasoning stops: a free choice, or the word of the solver."""
        if not self.solutions:
            return Move("search", position, position)
        square = Demand("square", position.free & -position.free)
        tile = next(each(position.ways(square, without(self._solution, position.laid))))
        self._has_chosen = len(self.solutions) > 1
        idea = "choice" if self._has_chosen else "search"
        return Move(idea, position, position.after(tile), (Fact(square, tile, position),))


def is_within(puzzle: Puzzle, most_trials: int, clock: Deadline) -> bool:
    """Whether no hint of a puzzle tries more tiles than this."""
    try:
        return all(Walk(puzzle, clock, most_trials).hints())
    except TooLong:
        return False
