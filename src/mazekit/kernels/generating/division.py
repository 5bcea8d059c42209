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
    near_levels, near_rows, near_cols = levels, rows, cols  # the part before the wall
    if cols == longest and (rows < longest or carver.rng.below(2)):
        move, col, near_cols = 3, cut - 1, cut
        cols -= cut
    elif rows == longest:
        move, row, near_rows = 1, cut - 1, cut
        rows -= cut
    else:
        move, level, near_levels = 4, cut - 1, cut
        levels -= cut
    door = first + (level * carver.rows + row) * carver.cols + col
    if carver.room:
        _note_wall(carver, first + (cut - 1) * carver.offsets[move], levels, rows, cols, move, door)
    lost = _divide(carver, first, near_levels, near_rows, near_cols)
    if carver.ways[door] >> move & 1:
        carver.open(door, move)
    else:
        lost += 1
    return lost + _divide(carver, first + cut * carver.offsets[move], levels, rows, cols)


def _note_wall(carver: Carver, first: int, levels: int, rows: int, cols: int, move: int, door: int) -> None:
    """Record a wall across a box, on the side ``move`` of the layer of cells that begins at ``first``."""
    for level in range(1 if move == 4 else levels):
        for row in range(1 if move == 1 else rows):
            for col in range(1 if move == 3 else cols):
                cell = first + (level * carver.rows + row) * carver.cols + col
                if cell != door and carver.ways[cell] >> move & 1:
                    carver.note(cell, move)
