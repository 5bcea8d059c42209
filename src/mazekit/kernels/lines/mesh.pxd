cimport cython
from libc.stdint cimport int8_t
from mazekit.kernels.native cimport check_signals

@cython.final
cdef class Mesh:
    cdef const int[::1] starts, stops
    cdef int[::1] owners, regions, first_door, door_count, ys, xs, beyond
    cdef int8_t[::1] juts
    cdef readonly int cols, doors

    @cython.locals(
        width=cython.int, passed=Py_ssize_t, run=Py_ssize_t, upper=Py_ssize_t, end=Py_ssize_t, row=cython.int,
        left=cython.int, right=cython.int, upper_left=cython.int, upper_right=cython.int,
    )
    cdef int _join(self) except -1 nogil
    @cython.locals(door=Py_ssize_t, ceiling=Py_ssize_t, floor=Py_ssize_t)
    cdef void _add_door(self, Py_ssize_t above, Py_ssize_t below) noexcept nogil
    cdef Py_ssize_t _root(self, Py_ssize_t rectangle) noexcept nogil
    @cython.locals(place=Py_ssize_t, low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cdef Py_ssize_t rectangle(self, Py_ssize_t cell) noexcept nogil
