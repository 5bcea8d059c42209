cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START, lowest_bit
from mazekit.kernels.scratch cimport Scratch

@cython.locals(chalk=uint8_t[::1], cell=Py_ssize_t, move=Py_ssize_t, steps=Py_ssize_t, unmarked=Py_ssize_t)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start) except -2
