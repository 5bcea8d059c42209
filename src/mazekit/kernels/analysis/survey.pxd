cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport lowest_bit

cdef class Survey:
    cdef const uint8_t[::1] moves
    cdef readonly uint8_t[::1] back
    cdef readonly int[::1] depths
    cdef int[::1] queue
    cdef const int[::1] offsets
    cdef Py_ssize_t stride

    @cython.locals(back=uint8_t[::1], move=cython.int, offset=Py_ssize_t, cell=Py_ssize_t)
    cdef _reverse(self)

    @cython.locals(counts=cython.int[::1], cell=Py_ssize_t, index=Py_ssize_t)
    cpdef list kinds(self)

    @cython.locals(size=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t, neighbour=Py_ssize_t)
    cpdef flood(self, uint8_t[::1] marks, bint backward)

    @cython.locals(
        earlier=cython.int, size=cython.int, cell=Py_ssize_t, ways=Py_ssize_t, other=Py_ssize_t, parent=cython.int,
    )
    cpdef list group_sizes(self, const uint8_t[::1] members, int directions)

    @cython.locals(
        depths=cython.int[::1], nearest=Py_ssize_t, head=Py_ssize_t, size=Py_ssize_t, cell=Py_ssize_t, ways=Py_ssize_t,
        neighbour=Py_ssize_t,
    )
    cpdef Py_ssize_t stray(self, Py_ssize_t start, const uint8_t[::1] goals, uint8_t[::1] astray) except -2
