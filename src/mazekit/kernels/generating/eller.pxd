cimport cython
from mazekit.kernels.generating.carving cimport Carver

cdef Py_ssize_t _EAST, _LATER_ROWS, _SHUT_IN, _CAN_GO_ON, _GONE_ON

@cython.locals(waiting=cython.int[::1], sets=Py_ssize_t, cell=Py_ssize_t, row=Py_ssize_t)
cpdef bint carve(Carver carver) except -1
@cython.locals(end=Py_ssize_t, cell=Py_ssize_t, here=Py_ssize_t, there=Py_ssize_t)
cdef int _merge(Carver carver, Py_ssize_t first) except -1 nogil
@cython.locals(count=Py_ssize_t, again=cython.bint, cell=Py_ssize_t, tried=Py_ssize_t, index=Py_ssize_t)
cdef void _go_on(Carver carver, Py_ssize_t first, int[::1] waiting) noexcept nogil
cdef Py_ssize_t _state(Carver carver, Py_ssize_t cell) noexcept nogil
cdef void _join(Carver carver, Py_ssize_t cell, Py_ssize_t move) noexcept nogil
