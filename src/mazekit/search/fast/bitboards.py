"""The walls of a flat maze of blocks, in the forms that the searches with diagonal moves read."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from mazekit.search.prepared import PreparedMaze

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint64]


def bordered(prepared: PreparedMaze) -> Bytes:
    walls = np.ones(np.add(prepared.solid.shape, 2), np.uint8)
    walls[1:-1, 1:-1] = prepared.solid
    return walls


def bits(cells: Bytes) -> tuple[Words, Words]:
    """A bit for each cell: in rows of words, and in columns of words."""
    by_column = np.zeros((-(-len(cells) // 8), cells.shape[1]), np.uint8)
    for bit in range(8):  # packed before it is turned, which is the slow part
        by_column[: len(cells[bit::8])] |= cells[bit::8] * np.uint8(1 << bit)
    return _words(np.packbits(cells, axis=1, bitorder="little")), _words(by_column.T)


def _words(lines: Bytes) -> Words:
    whole = np.zeros((len(lines), -(-lines.shape[1] // 8) * 8), np.uint8)
    whole[:, : lines.shape[1]] = lines
    return whole.view("<u8").astype(np.uint64, copy=False)
