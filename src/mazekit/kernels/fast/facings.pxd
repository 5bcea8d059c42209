cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport START

@cython.final
cdef class Facings:
    cdef int[::1] places, cells
    cdef uint8_t[::1] marks, came_by
    cdef double[::1] spent
    cdef double unreached
    cdef Py_ssize_t count, size, blank

    @cython.locals(needed=Py_ssize_t, place=Py_ssize_t, label=Py_ssize_t)
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    cdef Py_ssize_t add(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(place=Py_ssize_t, label=Py_ssize_t)
    cdef Py_ssize_t add_start(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(place=Py_ssize_t)
    cdef void forget(self) noexcept nogil
