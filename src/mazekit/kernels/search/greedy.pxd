cimport cython
from mazekit.kernels.native cimport BATCH, CAME_BY, GOAL, START, lowest_bit
from mazekit.kernels.scratch cimport Scratch
from mazekit.kernels.search.best_first cimport _distance_left

@cython.locals(found=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t, neighbour=Py_ssize_t)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start) except -2
