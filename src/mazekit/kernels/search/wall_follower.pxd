cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START
from mazekit.kernels.scratch cimport Scratch

@cython.locals(
    cell=Py_ssize_t, came_by=Py_ssize_t, steps=Py_ssize_t, move=Py_ssize_t, first_cell=Py_ssize_t,
    first_move=Py_ssize_t,
)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start, Py_ssize_t hand, const uint8_t[::1] clockwise) except -2
