cimport cython
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH, SETTLED, START
from mazekit.kernels.scratch cimport Scratch
from mazekit.kernels.search.bidirectional cimport entered_from

@cython.locals(head=Py_ssize_t, cell=Py_ssize_t, side=Py_ssize_t, neighbour=Py_ssize_t)
cpdef fill(Scratch scratch, Py_ssize_t start)
cdef void _queue(Scratch scratch, Py_ssize_t cell) noexcept nogil
cdef Py_ssize_t _joined(Grid grid, Py_ssize_t cell, Py_ssize_t side) noexcept nogil
@cython.locals(count=Py_ssize_t, side=Py_ssize_t, neighbour=Py_ssize_t)
cdef Py_ssize_t _ways_left(Scratch scratch, Py_ssize_t cell) noexcept nogil
