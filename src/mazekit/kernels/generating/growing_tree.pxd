cimport cython
from mazekit.kernels.generating.carving cimport Carver

cdef Py_ssize_t _CERTAIN, _GAP

@cython.locals(chance=Py_ssize_t, size=Py_ssize_t, gaps=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, free=Py_ssize_t)
cpdef bint carve(Carver carver, double newest=*) except -1
@cython.locals(kept=Py_ssize_t, index=Py_ssize_t)
cdef Py_ssize_t _close_gaps(int[::1] active, Py_ssize_t size) noexcept nogil
