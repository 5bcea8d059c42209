cimport cython
from mazekit.kernels.queues cimport CellList

@cython.final
cdef class Ring:
    cdef Py_ssize_t[::1] tops
    cdef CellList pool
    cdef Py_ssize_t mask, spare, size
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    @cython.locals(top=Py_ssize_t)
    cdef void add(self, Py_ssize_t bucket, Py_ssize_t cell) noexcept nogil
    @cython.locals(chunk=Py_ssize_t)
    cdef Py_ssize_t extend(self, Py_ssize_t top) noexcept nogil
    cdef Py_ssize_t lowest(self, Py_ssize_t bucket) noexcept nogil
    @cython.locals(top=Py_ssize_t, chunk=Py_ssize_t, size=Py_ssize_t, place=Py_ssize_t)
    cdef void take(self, Py_ssize_t bucket, CellList into, Py_ssize_t most) noexcept nogil
    cdef int drain(self, Py_ssize_t bucket, CellList into) except -1 nogil
