"""Values that cannot be built together, and the search for the nearest ones that can.

A board states only the cause and which values would help. The numbers that an error suggests are found
here, by trying them, so a suggestion is always accepted.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from tatami_maker.boards.schema import Spec
from tatami_maker.errors import InputError

_MOST_CHANGES = 6  # In one suggestion.
_MOST_TRIES = 400  # Designs tried for each move of the first conflict, so that a refusal stays quick.


@dataclass(frozen=True)
class Adjustment:
    """A value by its dotted key, and the way to change it: 1 or -1."""

    key: str
    way: int


def more(key: str) -> Adjustment:
    """Raising this value helps."""
    return Adjustment(key, 1)


def less(key: str) -> Adjustment:
    """Lowering this value helps."""
    return Adjustment(key, -1)


class Conflict:
    """Why a design cannot be built, and the moves that would each help, the most natural first."""

    def __init__(self, cause: str, *moves: Adjustment) -> None:
        self.cause, self.moves = cause, moves


FirstConflict = Callable[[Mapping[str, Any]], Conflict | None]
"""The first conflict of the design with some values changed, if it has any."""


class ConflictError(InputError):
    """A design that cannot be built. Each of `suggestions` is a set of changes that makes it one that can."""

    suggestions: tuple[dict[str, float], ...] = ()


class _FixSearch:
    def __init__(self, values: Mapping[str, float], specs: Mapping[str, Spec], first: FirstConflict) -> None:
        self._values, self._specs, self._first, self._tries = values, specs, first, 0

    def _conflict(self, changes: Mapping[str, float]) -> Conflict | None:
        self._tries += 1
        return self._first(changes)

    def _edge(self, conflict: Conflict, move: Adjustment, changes: dict[str, float]) -> float | None:
        """The nearest round value at which this conflict gives way, to none or to another."""
        spec, now = self._specs[move.key], changes.get(move.key, self._values[move.key])
        per_unit = 10 if spec.high - spec.low > 20 else 100  # Tenths of a pitch, hundredths of a clearance.
        start = math.floor(move.way * now * per_unit + 1e-6)
        end = math.floor(max(move.way * spec.low, move.way * spec.high) * per_unit + 1e-6)

        def holds(step: int) -> bool:
            found = self._conflict(changes | {move.key: move.way * step / per_unit})
            return found is not None and found.moves == conflict.moves

        bad, good = start, min(start + 4, end)
        while bad < end and holds(good):
            bad, good = good, min(start + 2 * (good - start), end)
        if bad >= end:
            return None
        while good - bad > 1:
            middle = (good + bad) // 2
            bad, good = (middle, good) if holds(middle) else (bad, middle)
        return move.way * good / per_unit

    def mend(
        self, conflict: Conflict, move: Adjustment, changes: dict[str, float]
    ) -> dict[str, float] | None:
        """Changes, starting with this move, after which no conflict is left. No value moves back."""
        went = changes.get(move.key, self._values[move.key]) - self._values[move.key]
        if went * move.way < 0 or len({*changes, move.key}) > _MOST_CHANGES or self._tries > _MOST_TRIES:
            return None
        value = self._edge(conflict, move, changes)
        if value is None:
            return None
        changes = changes | {move.key: value}
        following = self._conflict(changes)
        if following is None:
            return changes
        moves = sorted(
            (m for m in following.moves if m.key in self._specs), key=lambda m: m.key not in changes
        )
        return next(filter(None, (self.mend(following, further, changes) for further in moves)), None)


def _worded(changes: Mapping[str, float], values: Mapping[str, float], cause: str) -> str:
    (key, value), *others = changes.items()
    if others:
        return " with ".join(f"{name} = {number:g}" for name, number in changes.items())
    if value < values[key] and cause.startswith(f"{key} "):
        return f"at most {value:g}"
    return f"{key} {'>=' if value > values[key] else '<='} {value:g}"


def refusal(
    conflict: Conflict,
    values: Mapping[str, float],
    specs: Mapping[str, Spec],
    first: FirstConflict,
    typed: Collection[str] = (),
) -> ConflictError:
    """The error for a conflict, with up to two ways out. Its field is a value in `typed` if one is at fault."""
    moves = [move for move in conflict.moves if move.key in specs]
    # The most natural move leads; after it, undoing what the user has just typed is the likeliest wish.
    moves[1:] = sorted(moves[1:], key=lambda move: move.key not in typed)
    found: list[dict[str, float]] = []
    for move in moves:
        if changes := _FixSearch(values, specs, first).mend(conflict, move, {}):
            found.append(changes)
        if sum(len(way) == 1 for way in found) == 2:
            break
    best = [changes for changes in found if len(changes) == min(map(len, found))][:2]
    ways = ", or ".join(_worded(changes, values, conflict.cause) for changes in best)
    keys = [*(key for changes in best for key in changes), *(move.key for move in moves)]
    error = ConflictError(
        conflict.cause,
        f"use {ways}" if best else "use values nearer to a preset's",
        field=next((key for key in keys if key in typed), keys[0] if keys else None),
    )
    error.suggestions = tuple(best)
    return error
