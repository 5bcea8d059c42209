"""The growing tree: extend the newest cell that is still active, or a random one.

Always the newest is the backtracker, and always a random one is much like Prim's algorithm.
"""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver

NEWEST = 0.75
_CERTAIN = 1 << 30  # chances are whole numbers out of this
_GAP = -1


def carve(carver: Carver, newest: float = NEWEST) -> bool:
    """``active`` must stay in order of age, so a finished cell leaves a gap until half the list is gaps."""
    active, chance = carver.work, int(newest * _CERTAIN)
    with cython.nogil:
        active[0], size, gaps = carver.any_cell(), 1, 0
        carver.claim(active[0])
        while size:
            carver.tick()
            index = size - 1
            if carver.rng.below(_CERTAIN) >= chance:
                index = carver.rng.below(size)
                while active[index] == _GAP:
                    index = carver.rng.below(size)
            cell = active[index]
            free = carver.ways[cell] & ~carver.marks[cell]
            if free:
                active[size] = carver.link(cell, carver.pick(free))
                carver.claim(active[size])
                size += 1
                continue
            active[index], gaps = _GAP, gaps + 1
            while size and active[size - 1] == _GAP:
                size, gaps = size - 1, gaps - 1
            if 2 * gaps > size:
                size, gaps = _close_gaps(active, size), 0
    return True


def _close_gaps(active: memoryview, size: int) -> int:
    kept = 0
    for index in range(size):
        active[kept] = active[index]
        kept += active[index] != _GAP
    return kept
