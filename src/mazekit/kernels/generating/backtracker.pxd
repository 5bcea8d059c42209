cimport cython
from mazekit.kernels.generating.carving cimport Carver

@cython.locals(cell=Py_ssize_t, size=Py_ssize_t, free=Py_ssize_t)
cpdef bint carve(Carver carver) except -1
