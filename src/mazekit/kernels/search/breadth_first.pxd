cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START, lowest_bit, prefetch
from mazekit.kernels.queues cimport CellList
from mazekit.kernels.scratch cimport Scratch

@cython.locals(
    head=Py_ssize_t, tail=Py_ssize_t, found=Py_ssize_t, cell=Py_ssize_t, neighbour=Py_ssize_t,
    mark=cython.int, ways=cython.uint, fresh=cython.int, offset=Py_ssize_t, stride=Py_ssize_t,
)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start, Py_ssize_t other_start=*) except -2

@cython.locals(
    head=Py_ssize_t, tail=Py_ssize_t, depth=Py_ssize_t, cell=Py_ssize_t, neighbour=Py_ssize_t, ways=cython.uint,
    fresh=cython.int, stride=Py_ssize_t,
)
cpdef fill(Scratch scratch, const int[::1] starts, double[::1] field, double step, double most)
