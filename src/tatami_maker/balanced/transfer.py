"""The compiled inner loop: the weighted sum over all domino placements, modulo a prime, for many weights at once.

A state has a bit for each column, set where the latest cell of that column waits for a partner. The states of
the top half of the board are also those of the bottom half, so only half the rows are swept.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tatami_maker.support.jit import compiled

LANES = 16
"""Weights summed in one sweep: the innermost index, so that the processor's vector units take them together."""

_Array = NDArray[Any]
_U32: Any = np.uint32
_U64: Any = np.uint64


@compiled()
def _reduced(value: int, prime: int) -> int:
    """`value` modulo a prime below 2^31, if it is less than twice the prime."""
    return _U32(min(_U32(value), _U32(_U32(value) - _U32(prime))))


@compiled()
def _times(value: int, factor: int, scaled: int, prime: int) -> int:
    """Shoup's multiplication, which needs no division; `scaled` is factor * 2^32 // prime."""
    quotient = _U64(value) * _U64(scaled) >> _U64(32)
    return _reduced(_U32(_U64(value) * _U64(factor) - quotient * _U64(prime)), prime)


@compiled()
def _bits(state: int) -> int:
    total = 0
    while state:
        total, state = total + 1, state & state - 1
    return total


@compiled()
def _powers(weights: _Array, most: int, prime: int) -> tuple[_Array, _Array]:
    powers = np.ones((most + 1, LANES), np.int64)
    for power in range(most):
        powers[power + 1] = powers[power] * weights % prime
    return powers.astype(_U32), ((powers << 32) // prime).astype(_U32)


@compiled(nogil=True)
def _sweep_row(sums: _Array, width: int, across: _Array, down: _Array, prime: int) -> None:
    """Add a row in place. The vertical dominoes that enter it are weighed first."""
    factor, scaled = _powers(down, width, prime)
    for state in range(len(sums)):
        power = _bits(state)
        for lane in range(LANES):
            sums[state, lane] = _times(sums[state, lane], factor[power, lane], scaled[power, lane], prime)
    for state in range(0, len(sums), 2):
        for lane in range(LANES):
            free = sums[state, lane]
            sums[state, lane], sums[state + 1, lane] = _reduced(free + sums[state + 1, lane], prime), free
    factor, scaled = _powers(across, 1, prime)
    factor, scaled = factor[1], scaled[1]
    flat, block = sums.reshape(-1), np.empty((4, LANES), _U32)
    for column in range(1, width):
        gap = LANES << column - 1  # From a state to the same with the cell on the left waiting.
        for base in range(0, len(flat), 4 * gap):
            for start in range(base, base + gap, LANES):
                for part in range(4):
                    for lane in range(LANES):
                        block[part, lane] = flat[_U64(start + part * gap + lane)]
                for lane in range(LANES):
                    neither = block[0, lane]
                    left = block[1, lane]
                    above = block[2, lane]
                    both = block[3, lane]
                    paired = _times(left, factor[lane], scaled[lane], prime)
                    block[0, lane] = _reduced(_reduced(neither + above, prime) + paired, prime)
                    block[1, lane] = _reduced(left + both, prime)
                    block[2, lane], block[3, lane] = neither, left
                for part in range(4):
                    for lane in range(LANES):
                        flat[_U64(start + part * gap + lane)] = block[part, lane]


@compiled(nogil=True)
def _join(top: _Array, bottom: _Array, width: int, down: _Array, prime: int) -> _Array:
    factor, scaled = _powers(down, width, prime)
    total = np.zeros(LANES, np.int64)
    for state in range(len(top)):
        power = _bits(state)
        for lane in range(LANES):
            weighed = _times(top[state, lane], factor[power, lane], scaled[power, lane], prime)
            total[lane] += _U64(weighed) * _U64(bottom[state, lane]) % _U64(prime)
    return total % prime


def weighted_sums(
    length: int, width: int, across: list[int], down: list[int], prime: int, tick: Callable[[], None]
) -> list[int]:
    """For up to `LANES` pairs of weights, the sum of across^horizontal * down^vertical. Calls `tick` each row."""
    weights = np.zeros((2, LANES), np.int64)
    weights[:, : len(across)] = across, down
    sums = np.zeros((1 << width, LANES), _U32)
    sums[0] = 1
    shorter = sums
    for row in range((length + 1) // 2):
        tick()
        if row == length // 2:
            shorter = sums.copy()
        _sweep_row(sums, width, weights[0], weights[1], prime)
    return _join(sums, shorter, width, weights[1], prime)[: len(across)].tolist()
