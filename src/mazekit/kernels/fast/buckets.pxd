cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.native cimport (
    BATCH, CAME_BY, GOAL, SETTLED, START, check_signals, lowest_bit, prefetch, prefetch_float,
)
from mazekit.kernels.scratch cimport Scratch
from mazekit.kernels.queues cimport CellList, Heap

@cython.final
cdef class Ring:
    cdef Py_ssize_t[::1] tops
    cdef CellList pool
    cdef double scale
    cdef Py_ssize_t mask, spare, size, horizon
    cdef int reserve(self, Py_ssize_t extra) except -1 nogil
    @cython.locals(bucket=Py_ssize_t, top=Py_ssize_t)
    cdef inline void add(self, double cost, Py_ssize_t cell) noexcept nogil
    @cython.locals(chunk=Py_ssize_t)
    cdef Py_ssize_t extend(self, Py_ssize_t top) noexcept nogil
    cdef Py_ssize_t lowest(self, Py_ssize_t bucket) noexcept nogil
    @cython.locals(top=Py_ssize_t, chunk=Py_ssize_t, size=Py_ssize_t, place=Py_ssize_t)
    cdef void take(self, Py_ssize_t bucket, CellList into, Py_ssize_t most) noexcept nogil
    @cython.locals(bucket=Py_ssize_t)
    cdef bint is_near(self, double cost, Py_ssize_t heap_size) noexcept nogil
    @cython.locals(few=bint)
    cdef int advance(self, CellList into) except -1 nogil
    @cython.locals(index=Py_ssize_t)
    cdef int relieve(self, Heap heap) except -1 nogil
    cdef int drain(self, Py_ssize_t bucket, CellList into) except -1 nogil

@cython.locals(index=Py_ssize_t, least=double, most=double)
cpdef tuple price_range(const double[::1] prices, const uint8_t[::1] payable)

@cython.locals(bucket=Py_ssize_t, found=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t search(Scratch scratch, Ring ring, const int[::1] starts, double[::1] spent) except -2

@cython.locals(found=Py_ssize_t, rounds=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t)
cpdef Py_ssize_t search_coarse(Scratch scratch, Ring ring, const int[::1] starts, double[::1] spent) except -2

@cython.locals(index=Py_ssize_t)
cdef int _begin(Scratch scratch, Ring ring, const int[::1] starts, double[::1] spent) except -1 nogil

@cython.locals(index=Py_ssize_t, cell=Py_ssize_t)
cdef int _sort(Scratch scratch, Ring ring, double[::1] spent) except -1 nogil

@cython.locals(side=Py_ssize_t, near=Py_ssize_t)
cdef void _fetch_around(Scratch scratch, double[::1] spent, Py_ssize_t cell) noexcept nogil

@cython.locals(ways=Py_ssize_t, better=Py_ssize_t, neighbour=Py_ssize_t, cost=double)
cdef void _settle(Scratch scratch, Ring ring, double[::1] spent, Py_ssize_t cell, bint coarse) noexcept nogil

@cython.locals(place=Py_ssize_t)
cdef double _price(Scratch scratch, Py_ssize_t cell, Py_ssize_t move) noexcept nogil

@cython.final
cdef class EntrySearch:
    cdef Ring ring
    cdef uint8_t[::1] unreached
    cdef double[::1] spent
    cdef int[::1] fresh
    cdef Py_ssize_t line, plane
    cdef double deflation
    cdef readonly CellList trail
    cdef readonly bint dropped

    @cython.locals(bucket=Py_ssize_t, explored=Py_ssize_t, rounds=Py_ssize_t, index=Py_ssize_t)
    cpdef Py_ssize_t run(self, const int[::1] starts, Py_ssize_t goal) except -1
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, ahead=Py_ssize_t, side=Py_ssize_t)
    cdef Py_ssize_t _discover(
        self, int[::1] cells, Py_ssize_t first, Py_ssize_t last, uint8_t[::1] unreached, int[::1] fresh
    ) noexcept nogil
    @cython.locals(index=Py_ssize_t, cell=Py_ssize_t, ahead=Py_ssize_t, side=Py_ssize_t, least=double, cost=double)
    cdef void _price(self, Ring ring, int[::1] fresh, Py_ssize_t count, double[::1] spent) noexcept nogil
    @cython.locals(cells=CellList, cell=Py_ssize_t, here=Py_ssize_t, axis=Py_ssize_t, stride=Py_ssize_t)
    cpdef route(self, Py_ssize_t goal)

@cython.locals(before=Py_ssize_t, after=Py_ssize_t)
cdef Py_ssize_t _visit(
    uint8_t[::1] unreached, int[::1] fresh, Py_ssize_t count, Py_ssize_t cell, Py_ssize_t stride
) noexcept nogil
