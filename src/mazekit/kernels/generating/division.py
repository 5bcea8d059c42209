"""Recursive division: a wall with one door across the longest side, then the same in both halves."""

from __future__ import annotations

from mazekit.kernels.generating import kruskal

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver


def carve(carver: Carver) -> bool:
    with cython.nogil:
        lost = _divide(carver, 0, carver.size // carver.offsets[4], carver.rows, carver.cols)
    return kruskal.carve(carver) if lost else True


def _divide(carver: Carver, first: int, levels: int, rows: int, cols: int) -> int:
    """Divide the box that begins at a cell. Returns how many doors fell outside the mask."""
    carver.tick()
    longest = max(levels, rows, cols)
    if longest == 1:
        return 0
    cut = 1 + carver.rng.below(longest - 1)
    level, row, col = carver.rng.below(levels), carver.rng.below(rows), carver.rng.below(cols)
    if cols == longest and (rows < longest or carver.rng.below(2)):
        move, col = 3, cut - 1
        lost = _divide(carver, first, levels, rows, cut)
        cols -= cut
    elif rows == longest:
        move, row = 1, cut - 1
        lost = _divide(carver, first, levels, cut, cols)
        rows -= cut
    else:
        move, level = 4, cut - 1
        lost = _divide(carver, first, cut, rows, cols)
        levels -= cut
    door = first + (level * carver.rows + row) * carver.cols + col
    if carver.ways[door] >> move & 1:
        carver.link(door, move)
    else:
        lost += 1
    return lost + _divide(carver, first + cut * carver.offsets[move], levels, rows, cols)
