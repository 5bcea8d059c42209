cimport cython
from libc.stdint cimport uint8_t
from mazekit.kernels.fast.ring cimport Ring
from mazekit.kernels.grid cimport Grid
from mazekit.kernels.native cimport (
    FAR, GOAL, SETTLED, START, check_signals, lowest_bit, prefetch, prefetch_float,
)
from mazekit.kernels.scratch cimport Scratch

cdef enum:
    EXPLORED = 0x20
    SPAN = 2047
    GROUP = 64
    REVIEW = 4096

@cython.final
cdef class BucketSearch:
    cdef Ring ring
    cdef double[::1] spent, tolls
    cdef int[::1] group
    cdef Py_ssize_t[::1] lowered
    cdef double first_scale, scale, base, best, last_price
    cdef Py_ssize_t bucket, found, work, reviewed, steps
    cdef readonly Py_ssize_t repeats
    cdef bint stale, finishing

    @cython.locals(
        cell=Py_ssize_t, index=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, count=Py_ssize_t, plain=bint
    )
    cpdef Py_ssize_t run(self, Scratch scratch, const int[::1] starts, double last_price) except -2
    @cython.locals(index=Py_ssize_t)
    cpdef forget(self, Scratch scratch)
    @cython.locals(place=double, bucket=Py_ssize_t)
    cdef int _advance(self, Scratch scratch) except -1 nogil
    @cython.locals(work=Py_ssize_t, repeats=Py_ssize_t, steps=Py_ssize_t, span=double)
    cdef int _review(self, Scratch scratch) except -1 nogil
    @cython.locals(first=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, least=double, most=double)
    cdef double _empty_ring(self, Scratch scratch) except? -1 nogil
    @cython.locals(
        count=Py_ssize_t, fresh=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, mark=uint8_t, side=Py_ssize_t,
    )
    cdef inline Py_ssize_t _select(
        self, Scratch scratch, int[::1] cells, Py_ssize_t first, Py_ssize_t last, uint8_t[::1] marks,
        double[::1] spent, int[::1] group,
    ) except -1 nogil
    @cython.locals(
        stride=Py_ssize_t, added=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, move=Py_ssize_t,
        slot=Py_ssize_t, top=Py_ssize_t, mark=uint8_t, base=double, scale=double, horizon=double, cost=double,
        place=double, ahead=Py_ssize_t,
    )
    cdef int _queue(
        self, Scratch scratch, Py_ssize_t count, uint8_t[::1] marks, double[::1] spent, Py_ssize_t[::1] lowered
    ) except -1 nogil

@cython.locals(
    cols=Py_ssize_t, plane=Py_ssize_t, stride=Py_ssize_t, moves=Py_ssize_t, line=Py_ssize_t, sheet=Py_ssize_t,
    count=Py_ssize_t, margin=Py_ssize_t, index=Py_ssize_t, cell=Py_ssize_t, place=Py_ssize_t, ways=Py_ssize_t,
    move=Py_ssize_t, cost=double, root=double, price=double, mean=bint, half=double, own=double,
    side=Py_ssize_t, tall=double, wide=double, deep=double,
)
cdef Py_ssize_t _relax(
    Grid grid, int[::1] group, Py_ssize_t size, double[::1] spent, double[::1] tolls, Py_ssize_t[::1] lowered,
    bint plain,
) noexcept nogil

@cython.locals(known=double)
cdef Py_ssize_t _offer(
    double[::1] spent, Py_ssize_t[::1] lowered, Py_ssize_t count, Py_ssize_t cell, Py_ssize_t move, double cost
) noexcept nogil

@cython.locals(north=Py_ssize_t, south=Py_ssize_t, west=Py_ssize_t, east=Py_ssize_t, first_steps=Py_ssize_t)
cdef Py_ssize_t _flat_diagonals(Grid grid, Py_ssize_t cell, Py_ssize_t ways) noexcept nogil

@cython.locals(index=Py_ssize_t, least=double, most=double)
cpdef tuple price_range(const double[::1] prices, const uint8_t[::1] barred)
