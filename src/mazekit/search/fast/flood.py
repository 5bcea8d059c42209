"""Distance fields of block mazes with one cost for every move, flooded 64 cells at a time."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazekit.kernels.fast import bricks

WORTH_IT = 10_000  # cells
LAST_WAVE = 2**16 - 1  # a wave's number is kept in two bytes
_BRICKS = {2: (1, 8, 8), 3: (2, 4, 8)}  # a brick's row is a byte, so NumPy can pack it


def flood(solid: NDArray[np.bool_], starts: NDArray[np.int32], step: float, kind: np.dtype[Any]) -> Any:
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

    def places(*cell: Any) -> Any:
        """Cells' bricks times 64, plus their bits."""
        return 64 * margin + sum(
            index // size * 64 * stride + index % size * shift
            for index, size, stride, shift in zip(cell, brick, strides, (32, 8, 1), strict=True)
        )

    state = np.zeros((prod(counts) + 2 * margin, 2), np.uint64)
    state[margin:-margin, 0] = _open_words(solid.reshape(shape), counts, brick)
    homes, bits = np.divmod(places(*np.unravel_index(starts, shape)), 64)
    np.bitwise_or.at(state[:, 1], homes, np.uint64(1) << bits.astype(np.uint64))
    state[homes, 0] &= ~state[homes, 1]
    active, first = np.empty((2, len(state)), np.int32), np.flatnonzero(state[:, 1])
    active[0, : len(first)] = first
    axes = np.array([*map(_axis, strides, brick, (32, 8, 1))][-solid.ndim :], np.uint64)
    fronts, waves = np.empty(len(state), np.uint64), np.zeros(64 * len(state), np.uint16)
    count = bricks.flood(state.data, axes.data, active.data, len(first), fronts.data, waves.data, LAST_WAVE)
    if count < 0:
        return None
    values: Any = np.append(np.inf, np.arange(count) * step).astype(kind)
    field: Any = np.empty(solid.size, kind)
    firsts = places(*np.ogrid[: shape[0], : shape[1]], 0).ravel().astype(np.int64)
    bricks.unpack(waves.data, firsts.data, shape[2], values.data, field.data)
    return field


def _axis(stride: int, size: int, shift: int) -> tuple[int, int, int, int]:
    """A row of the kernel's ``axes``."""
    face = sum(1 << bit for bit in range(64) if bit // shift % size == 0)
    return stride, shift, shift * (size - 1), face


def _open_words(solid: NDArray[np.bool_], counts: list[int], brick: tuple[int, ...]) -> NDArray[np.uint64]:
    packed = ~np.packbits(solid, axis=-1, bitorder="little")
    packed[..., -1] &= 255 >> -solid.shape[2] % 8
    rows = np.zeros((counts[0] * brick[0], counts[1] * brick[1], counts[2]), np.uint8)
    rows[tuple(map(slice, packed.shape))] = packed
    by_brick = rows.reshape(counts[0], brick[0], counts[1], brick[1], counts[2]).transpose(0, 2, 4, 1, 3)
    return by_brick.ravel().view("<u8")
