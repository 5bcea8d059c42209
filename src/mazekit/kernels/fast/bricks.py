"""Bit-parallel breadth-first search, for a distance field when every move is straight and costs the same.

The maze is cut into bricks: boxes of 64 cells, each a word with a bit for every cell. A few shifts then move
a whole brick's frontier one step. A wave is all the cells at one distance from the starts.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import check_signals, lowest_bit, prefetch_short


def flood(
    state: memoryview,
    axes: memoryview,
    active: memoryview,
    count: int,
    fronts: memoryview,
    waves: memoryview,
    last_wave: int,
) -> int:
    """Number in ``waves``, from 1, the wave that reaches each cell. Returns how many, or -1 if too many.

    Args:
        state: for each brick, its open cells not yet reached, and the cells of the coming wave.
        axes: for each axis, the distance to the next brick, the shift to the next cell, the shift
            between a brick's two faces, and the cells of its first face.
        active: two rows for lists of bricks; the first holds the ``count`` that have a start.
        fronts: room for a word a brick.
    """
    wave, work = 0, 0
    with cython.nogil:
        while count:
            if wave == last_wave:
                return -1
            now, later, size = wave & 1, ~wave & 1, 0
            wave += 1
            for index in range(count):
                fronts[index] = state[active[now, index], 1]
                state[active[now, index], 1] = 0
            for index in range(count):
                prefetch_short(waves, 64 * active[now, min(index + 8, count - 1)])
                prefetch_short(waves, 64 * active[now, min(index + 8, count - 1)] + 32)
                brick, front = active[now, index], fronts[index]
                inside = 0
                for axis in range(len(axes)):
                    stride, shift, across, face = axes[axis, 0], axes[axis, 1], axes[axis, 2], axes[axis, 3]
                    inside |= (front & ~face) >> shift | (front & ~(face << across)) << shift
                    active[later, size] = brick - stride
                    size += _enter(state, brick - stride, (front & face) << across)
                    active[later, size] = brick + stride
                    size += _enter(state, brick + stride, front >> across & face)
                active[later, size] = brick
                size += _enter(state, brick, inside)
                while front:
                    waves[64 * brick + lowest_bit(front)] = wave
                    front &= front - 1
                work += 1
                if work & 0xFFFF == 0:
                    with cython.gil:
                        check_signals()
            count = size
    return wave


def _enter(state: memoryview, brick: int, cells: int) -> bool:
    """Add the unreached among ``cells`` to the coming wave. Says whether they are the brick's first."""
    unreached, coming = state[brick, 0], state[brick, 1]
    cells &= unreached
    state[brick, 0] = unreached ^ cells
    state[brick, 1] = coming | cells
    return (coming == 0) & (cells != 0)


def unpack(
    waves: memoryview, firsts: memoryview, cols: int, values: memoryview[float], field: memoryview[float]
) -> None:
    """Write the value of each cell's wave, row by row. ``firsts`` has each row's first place in ``waves``."""
    with cython.nogil:
        for row in range(len(firsts)):
            first, cell = firsts[row], row * cols
            for col in range(0, cols - 7, 8):
                for bit in range(8):
                    field[cell + col + bit] = values[waves[first + 8 * col + bit]]
            for col in range(cols & ~7, cols):
                field[cell + col] = values[waves[first + 8 * (col & ~7) + (col & 7)]]
            if row & 255 == 255:
                with cython.gil:
                    check_signals()
