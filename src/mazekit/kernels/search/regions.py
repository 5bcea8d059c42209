"""Flood fill: label everything that a cell can reach."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.native import BATCH, lowest_bit
    from mazekit.kernels.scratch import Scratch


def flood(scratch: Scratch, start: int, label: int) -> None:
    """Mark with ``label`` all that ``start`` reaches through unmarked cells."""
    trail, marks, moves, offsets = scratch.trail, scratch.marks, scratch.grid.moves, scratch.grid.offsets
    head = trail.size = 0
    stride = scratch.grid.stride
    with cython.nogil:
        marks[start] = label
        trail.add(start)
        while head < trail.size:
            head -= scratch.make_room(head, 6 * BATCH)
            for _ in range(BATCH):
                if head == trail.size:
                    break
                cell = trail.cells[head]
                head += 1
                ways = moves[cell]
                while ways:
                    neighbour = cell + offsets[cell * stride + lowest_bit(ways)]
                    ways &= ways - 1
                    if not marks[neighbour]:
                        marks[neighbour] = label
                        trail.add(neighbour)
