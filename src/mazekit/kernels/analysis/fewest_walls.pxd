cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport lowest_bit
from mazekit.kernels.queues cimport CellList

@cython.locals(
    broken=cython.int[::1], came_by=uint8_t[::1], now=CellList, soon=CellList, later=CellList, bucket=CellList,
    walls=Py_ssize_t, head=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t, move=Py_ssize_t, neighbour=Py_ssize_t,
    extra=Py_ssize_t,
)
cpdef list search(
    const uint8_t[::1] inward, const uint8_t[::1] gaps, const uint8_t[::1] solid, const uint8_t[::1] goals,
    const int[::1] offsets, Py_ssize_t stride, Py_ssize_t start,
)
