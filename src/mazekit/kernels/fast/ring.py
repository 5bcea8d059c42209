"""The bucket queue of the searches with costs."""

from __future__ import annotations

import numpy as np

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.queues import CellList


class Ring:
    """A circular bucket queue. Cells wait only a limited way ahead, so buckets are reused.

    Each bucket is a chain of 64-place chunks from one pool, so memory grows only with the frontier.

    A chunk starts with the previous top of its bucket or, if it is spare, the next spare chunk. Chunk 0 is
    never used, so 0 means none. Reserve room first; adding never checks for it.
    """

    def __init__(self, span: int) -> None:
        """No cell will wait more than ``span`` buckets beyond the lowest."""
        self.mask = (1 << span.bit_length()) - 1
        self.tops = np.zeros(self.mask + 1, np.intp).data
        self.pool = CellList()
        self.pool.reserve(64)
        self.pool.size = 64
        self.spare = 0
        self.size = 0

    def reserve(self, extra: int) -> int:
        return self.pool.reserve(64 * (min(extra, self.mask + 1) + (extra >> 5)))

    def add(self, bucket: int, cell: int) -> None:
        top = self.tops[bucket & self.mask]
        if top & 63 == 0:
            top = self.extend(top)
        self.pool.cells[top] = cell
        self.tops[bucket & self.mask] = top + 1
        self.size += 1

    def extend(self, top: int) -> int:
        """Chain a chunk to a bucket that is full or empty. Returns the chunk's first place."""
        chunk = self.spare
        if chunk:
            self.spare = self.pool.cells[chunk]
        else:
            chunk = self.pool.size
            self.pool.size += 64
        self.pool.cells[chunk] = top
        return chunk + 1

    def lowest(self, bucket: int) -> int:
        """The first bucket from this one on that holds a cell. There must be one."""
        while self.tops[bucket & self.mask] == 0:
            bucket += 1
        return bucket

    def take(self, bucket: int, into: CellList, most: int) -> None:
        """Move whole chunks of a bucket, up to ``most`` cells, to the end of a list that has the room."""
        top, size = self.tops[bucket & self.mask], into.size
        while top and size - into.size + 63 <= most:
            chunk = (top - 1) & ~63
            for place in range(chunk + 1, top):
                into.cells[size] = self.pool.cells[place]
                size += 1
            top = self.pool.cells[chunk]
            self.pool.cells[chunk] = self.spare
            self.spare = chunk
        self.tops[bucket & self.mask] = top
        self.size -= size - into.size
        into.size = size

    def drain(self, bucket: int, into: CellList) -> int:
        """Move every cell to the end of a list."""
        into.reserve(self.size)
        while self.size:
            bucket = self.lowest(bucket)
            self.take(bucket, into, self.size + 63)
        return 0
