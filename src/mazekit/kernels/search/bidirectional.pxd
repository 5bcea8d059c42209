cimport cython
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, SETTLED, START
from mazekit.kernels.scratch cimport Scratch

@cython.locals(head=Py_ssize_t, found=Py_ssize_t, cell=Py_ssize_t, queued=Py_ssize_t, queued_forwards=Py_ssize_t)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start) except -2
cdef Py_ssize_t entered_from(Grid grid, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
@cython.locals(ways=Py_ssize_t, move=Py_ssize_t, neighbour=Py_ssize_t)
cdef Py_ssize_t _spread_forwards(Scratch scratch, Py_ssize_t cell) noexcept nogil
@cython.locals(move=Py_ssize_t, neighbour=Py_ssize_t)
cdef Py_ssize_t _spread_backwards(Scratch scratch, Py_ssize_t cell) noexcept nogil
@cython.locals(mark=cython.int)
cdef Py_ssize_t _join(Scratch scratch, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
