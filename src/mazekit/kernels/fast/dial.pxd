cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.fast.buckets cimport Ring
from mazekit.kernels.native cimport BATCH, check_signals, lowest_bit, prefetch, prefetch_float
from mazekit.kernels.queues cimport CellList, Heap

cdef enum:
    ENTERED = 248
    WALL = 255

cdef class Dial:
    cdef Ring ring
    cdef uint8_t[::1] box
    cdef const int[::1] offsets
    cdef int[::1] fresh
    cdef Py_ssize_t rounds
    cdef readonly CellList trail
    cdef readonly bint dropped

    @cython.locals(cost=Py_ssize_t, explored=Py_ssize_t, last_price=Py_ssize_t, move=Py_ssize_t)
    cpdef tuple run(self, Py_ssize_t start, Py_ssize_t goal)
    cdef int _make_room(self, Py_ssize_t extra) except -1 nogil
    @cython.locals(cells=CellList, cell=Py_ssize_t)
    cpdef route(self, Py_ssize_t goal)

cdef class CoarseDial(Dial):
    cdef double[::1] spent
    cdef Heap heap

    @cython.locals(
        explored=Py_ssize_t, ways=Py_ssize_t, move=Py_ssize_t, near=Py_ssize_t,
        index=Py_ssize_t, cost=double,
    )
    cpdef tuple run(self, Py_ssize_t start, Py_ssize_t goal)
    @cython.locals(index=Py_ssize_t)
    cdef int _sort(self) except -1 nogil
    @cython.locals(move=Py_ssize_t)
    cdef void _fetch_around(self, Py_ssize_t cell) noexcept nogil

@cython.locals(count=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t)
cdef Py_ssize_t _discover(
    uint8_t[::1] box, int[::1] cells, Py_ssize_t first, Py_ssize_t last, Py_ssize_t offset, int[::1] fresh
) noexcept nogil

@cython.locals(index=Py_ssize_t, cell=Py_ssize_t, slot=Py_ssize_t, top=Py_ssize_t)
cdef void _enter(
    uint8_t[::1] box, int[::1] fresh, Py_ssize_t count, uint8_t mark, Ring ring, Py_ssize_t[::1] tops,
    int[::1] pool, Py_ssize_t cost,
) noexcept nogil
