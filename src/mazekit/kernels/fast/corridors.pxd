cimport cython
from mazekit.kernels.native cimport BATCH, GOAL, START
from mazekit.kernels.scratch cimport Scratch

@cython.locals(
    head=Py_ssize_t, tail=Py_ssize_t, found=Py_ssize_t, repeats=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t,
    here=Py_ssize_t, row=Py_ssize_t, level=Py_ssize_t, move=cython.uint, ways=cython.uint, has_levels=cython.bint,
)
cpdef Py_ssize_t search(Scratch scratch, Py_ssize_t start, Py_ssize_t other_start=*) except -2
cpdef tuple solve(Scratch scratch, Py_ssize_t start, Py_ssize_t goal)
