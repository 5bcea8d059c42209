cimport cython
from mazekit.kernels.generating.carving cimport Carver

cdef Py_ssize_t _WEST, _EAST, _EARLIER_ROWS

@cython.locals(
    trees=Py_ssize_t, row=Py_ssize_t, first=Py_ssize_t, run=Py_ssize_t, count=Py_ssize_t, cell=Py_ssize_t,
    length=Py_ssize_t, seam=Py_ssize_t, step=Py_ssize_t, door=Py_ssize_t,
)
cpdef bint carve(Carver carver) except -1
