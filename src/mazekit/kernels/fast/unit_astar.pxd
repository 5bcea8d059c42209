cimport cython
from mazekit.kernels.native cimport BATCH, CAME_BY, START, lowest_bit
from mazekit.kernels.scratch cimport Scratch

@cython.locals(
    turned=Py_ssize_t, found=Py_ssize_t, room=Py_ssize_t, _=Py_ssize_t, neighbour=cython.uint,
    cell=cython.uint, goal=cython.uint, rows=cython.uint, cols=cython.uint,
    level=cython.uint, row=cython.uint, col=cython.uint,
    goal_level=cython.uint, goal_row=cython.uint, goal_col=cython.uint,
    mark=cython.int, ways=cython.uint, fresh=cython.int, advancing=cython.bint, has_levels=cython.bint,
)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start) except -2
