cimport cython
from mazekit.kernels.generating.carving cimport Carver

@cython.locals(parents=cython.int[::1], walls=cython.int[::1], index=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t)
cpdef bint carve(Carver carver) except -1
