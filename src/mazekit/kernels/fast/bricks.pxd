cimport cython
from libc.stdint cimport uint64_t
from mazekit.kernels.native cimport check_signals, lowest_bit, prefetch_word

cdef uint64_t _WRITTEN, _WEST_FACE
cdef double _INFINITY

@cython.final
cdef class Bricks:
    cdef Py_ssize_t levels, rows, cols, height, depth, level_stride, row_stride
    cdef int across
    cdef uint64_t face
    cdef double step
    cdef uint64_t[::1] state, planes
    cdef const uint64_t[::1] masks

@cython.locals(
    entered=cython.int[::1], wave=Py_ssize_t, work=Py_ssize_t, level=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t,
    brick=Py_ssize_t,
)
cpdef bint flood(
    Bricks bricks, int[::1] active, Py_ssize_t count, cython.floating[::1] field, double max_cost,
    Py_ssize_t last_wave
) except -1

@cython.locals(
    level_stride=Py_ssize_t, row_stride=Py_ssize_t, north=uint64_t, across=cython.int, west=uint64_t,
    size=Py_ssize_t, index=Py_ssize_t, brick=Py_ssize_t, front=uint64_t, inside=uint64_t, lower=uint64_t,
    upper=uint64_t, now=Py_ssize_t, coming=Py_ssize_t, place=Py_ssize_t,
)
cdef Py_ssize_t _advance(
    Bricks bricks, Py_ssize_t wave, uint64_t[::1] state, int[::1] active, Py_ssize_t count,
    int[::1] entered, cython.floating[::1] field,
) noexcept nogil

@cython.locals(place=Py_ssize_t, before=uint64_t, after=uint64_t)
cdef Py_ssize_t _enter(
    uint64_t[::1] state, Py_ssize_t brick, uint64_t cells, Py_ssize_t coming, int[::1] entered, Py_ssize_t size
) noexcept nogil

@cython.locals(
    words=uint64_t[8], first=Py_ssize_t, age=Py_ssize_t, place=Py_ssize_t, row=Py_ssize_t, plane=Py_ssize_t
)
cdef bint _record(Bricks bricks, Py_ssize_t brick, uint64_t front, Py_ssize_t wave) noexcept nogil

@cython.locals(
    words=uint64_t[8], values=cython.double[256], plane=cython.int, before=cython.int, age=cython.int,
    stage=cython.int, span=cython.int, mask=uint64_t, swapped=uint64_t, width=Py_ssize_t, line=cython.int,
    up=Py_ssize_t, down=Py_ssize_t, cell=Py_ssize_t, bit=cython.int,
)
cdef void _write(
    Bricks bricks, Py_ssize_t brick, Py_ssize_t level, Py_ssize_t row, Py_ssize_t col, cython.floating[::1] field
) noexcept nogil

@cython.locals(
    level=Py_ssize_t, place=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t, bit=Py_ssize_t, up=Py_ssize_t,
    down=Py_ssize_t,
)
cdef void _write_late(
    Bricks bricks, Py_ssize_t brick, uint64_t front, Py_ssize_t wave, cython.floating[::1] field
) noexcept nogil
