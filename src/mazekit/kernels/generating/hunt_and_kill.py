"""Hunt and kill: walk at random until stuck, then go on from the first new cell that touches the maze."""

from __future__ import annotations

try:
    import cython
except ImportError:
    from mazekit.kernels import no_cython as cython

if not cython.compiled:
    from mazekit.kernels.generating.carving import Carver
    from mazekit.kernels.native import lowest_bit

_BLOCK = 256  # cells
_VISITED = 64  # a bit of a mark, above those that `Carver.claim` sets


def carve(carver: Carver) -> bool:
    """A hunt skips the cells before ``first``, and the blocks that no walk has touched since the last."""
    touched, claimed = carver.work, carver.marks
    with cython.nogil:
        for block in range((carver.size - 1) // _BLOCK + 1):
            touched[block] = 0
        cell, first = carver.any_cell(), carver.size
        while cell < carver.size:
            carver.tick()
            carver.claim(cell)
            claimed[cell] |= _VISITED
            free = rest = carver.ways[cell] & ~claimed[cell]
            while rest:
                beyond = carver.beyond(cell, lowest_bit(rest))
                touched[beyond // _BLOCK], first = 1, min(first, beyond)
                rest &= rest - 1
            if free:
                cell = carver.link(cell, carver.pick(free))
            else:
                cell = first = _hunt(carver, first)
                if cell < carver.size:
                    carver.link(cell, carver.pick(claimed[cell]))
    return True


def _hunt(carver: Carver, cell: int) -> int:
    """The next cell that is beside the maze and not in it, or the number of cells."""
    while cell < carver.size:
        block = cell // _BLOCK
        end = min((block + 1) * _BLOCK, carver.size)
        if carver.work[block]:
            for candidate in range(cell, end):
                if 0 < carver.marks[candidate] < _VISITED:
                    return candidate
            carver.work[block] = 0
        cell = end
    return cell
