"""Distance fields of block mazes with one cost for every move, flooded 64 cells at a time."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast import bricks

WORTH_IT = 10_000  # cells
LAST_WAVE = 2**16 - 1  # so many waves are thin ones, which a plain search takes faster
_BRICKS = {2: (1, 8, 8), 3: (2, 4, 8)}  # a brick's row is a byte, so NumPy can pack it


def flood(
    solid: NDArray[np.bool_], starts: NDArray[np.int32], step: float, kind: np.dtype[Any], max_cost: float
) -> Any:
    """The flat field; or None if the maze is too small, too thin or too winding for bricks to pay."""
    shape, brick = (1, *solid.shape)[-3:], _BRICKS[solid.ndim]
    # Shut bricks end each row and level, and form a margin at both ends, so none lacks a neighbour.
    counts = [
        -(-side // size) + (axis > 0) for axis, (side, size) in enumerate(zip(shape, brick, strict=True))
    ]
    if solid.size < WORTH_IT or 64 * prod(counts) > 3 * solid.size:
        return None
    strides = (counts[1] * counts[2], counts[2], 1)
    margin = strides[-solid.ndim]
    total = prod(counts) + 2 * margin
    state, planes = _aligned_zeros(4 * total), _aligned_zeros(8 * total)
    unreached, front = state[::4], state[2::4]
    unreached[margin:-margin] = _open_words(solid.reshape(shape), counts, brick)
    outer, inner = np.divmod(np.unravel_index(starts, shape), np.array(brick)[:, None])
    homes, bits = margin + np.dot(strides, outer), np.dot((32, 8, 1), inner)
    np.bitwise_or.at(front, homes, np.uint64(1) << bits.astype(np.uint64))
    active, first = np.empty(total, np.int32), np.flatnonzero(front != 0)
    active[: len(first)] = first
    level_stride = strides[0] if solid.ndim == 3 else 0
    memory = bricks.Bricks(shape, brick[1], (level_stride, strides[1]), state.data, planes.data, step)
    field: Any = np.empty(solid.size, kind)
    return field if bricks.flood(memory, active.data, len(first), field.data, max_cost, LAST_WAVE) else None


def _aligned_zeros(count: int) -> NDArray[np.uint64]:
    """Words that begin on a cache line, so that no brick's lie across two."""
    words = np.zeros(count + 7, np.uint64)
    return words[-words.ctypes.data // 8 % 8 :][:count]


def _open_words(solid: NDArray[np.bool_], counts: list[int], brick: tuple[int, ...]) -> NDArray[np.uint64]:
    packed = ~np.packbits(solid, axis=-1, bitorder="little")
    packed[..., -1] &= 255 >> -solid.shape[2] % 8
    rows = np.zeros((counts[0] * brick[0], counts[1] * brick[1], counts[2]), np.uint8)
    rows[tuple(map(slice, packed.shape))] = packed
    by_brick = rows.reshape(counts[0], brick[0], counts[1], brick[1], counts[2]).transpose(0, 2, 4, 1, 3)
    return by_brick.ravel().view("<u8")
