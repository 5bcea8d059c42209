cimport cython
from libc.stdint cimport uint8_t, uint64_t
from mazekit.kernels.native cimport CAME_BY, check_signals

cdef uint64_t _INFINITY

@cython.final
cdef class Arrows:
    cdef Py_ssize_t ndim, rows, cols
    cdef const uint8_t[::1] marks
    cdef const int[::1] back, offsets
    cdef bint tiled

    @cython.locals(mark=Py_ssize_t)
    cdef inline Py_ssize_t _following(self, Py_ssize_t cell) noexcept nogil
    cdef inline Py_ssize_t _coordinate(self, Py_ssize_t cell, Py_ssize_t axis) noexcept nogil
    @cython.locals(
        size=Py_ssize_t, part=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, cell=Py_ssize_t, place=Py_ssize_t,
        axis=Py_ssize_t, down=cython.int, across=cython.int, following=Py_ssize_t, change=Py_ssize_t,
    )
    cpdef write_steps(self, int[::1] steps)
    @cython.locals(
        ndim=Py_ssize_t, cell=Py_ssize_t, count=Py_ssize_t, path=cython.int[:, ::1], level=Py_ssize_t,
        row=Py_ssize_t, col=Py_ssize_t, index=Py_ssize_t, place=Py_ssize_t, axis=Py_ssize_t,
    )
    cpdef route(self, Py_ssize_t start)

@cython.locals(
    size=Py_ssize_t, layer=Py_ssize_t, line=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, row=Py_ssize_t,
    north=Py_ssize_t, south=Py_ssize_t, up=Py_ssize_t, down=Py_ssize_t, cell=Py_ssize_t,
    first_moves=uint8_t[::1],
)
cpdef mark_slopes(const uint64_t[::1] field, Py_ssize_t rows, Py_ssize_t cols, uint8_t[::1] marks)

@cython.locals(cost=uint64_t, lower=uint64_t)
cdef uint64_t _slope(
    const uint64_t[::1] field, Py_ssize_t cell, Py_ssize_t north, Py_ssize_t south, Py_ssize_t west,
    Py_ssize_t east, Py_ssize_t up, Py_ssize_t down,
) noexcept nogil
