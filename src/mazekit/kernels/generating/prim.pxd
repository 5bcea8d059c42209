cimport cython
from mazekit.kernels.generating.carving cimport Carver

@cython.locals(cell=Py_ssize_t, size=Py_ssize_t, free=Py_ssize_t, move=Py_ssize_t, beyond=Py_ssize_t, index=Py_ssize_t)
cpdef bint carve(Carver carver) except -1
