cimport cython
from mazekit.kernels.native cimport BATCH, lowest_bit
from mazekit.kernels.scratch cimport Scratch

@cython.locals(head=Py_ssize_t, _=Py_ssize_t, cell=Py_ssize_t, neighbour=Py_ssize_t, ways=cython.uint)
cpdef flood(Scratch scratch, Py_ssize_t start, int label)
