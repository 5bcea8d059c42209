cimport cython
from libc.stdint cimport uint8_t

cdef class Grid:
    cdef readonly Py_ssize_t ndim, levels, rows, cols, move_count
    cdef readonly bint diagonal
    cdef Py_ssize_t price_stride
    cdef const uint8_t[::1] moves
    cdef const double[::1] prices, lengths
    cdef const int[::1] price_offsets, offsets
    cdef const int[:, ::1] steps
    cdef const int[:, :, ::1] parts

    @cython.locals(ways=Py_ssize_t, move=Py_ssize_t, axis=Py_ssize_t, before=Py_ssize_t)
    cdef Py_ssize_t ways(self, Py_ssize_t cell) noexcept nogil
    cdef double price(self, Py_ssize_t cell, Py_ssize_t move) noexcept nogil

cdef class Locator:
    cdef tuple shape
    cdef const uint8_t[::1] solid
    @cython.locals(number=Py_ssize_t, axis=Py_ssize_t, side=Py_ssize_t, index=Py_ssize_t, value=object)
    cpdef Py_ssize_t open_cell(self, object cell) except -2
