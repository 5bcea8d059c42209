cimport cython
from mazekit.kernels.generating.carving cimport Carver
from mazekit.kernels.native cimport lowest_bit

cdef Py_ssize_t _BLOCK, _VISITED

@cython.locals(block=Py_ssize_t, cell=Py_ssize_t, first=Py_ssize_t, free=Py_ssize_t, rest=Py_ssize_t, beyond=Py_ssize_t)
cpdef bint carve(Carver carver) except -1
@cython.locals(block=Py_ssize_t, end=Py_ssize_t, candidate=Py_ssize_t)
cdef Py_ssize_t _hunt(Carver carver, Py_ssize_t cell) noexcept nogil
